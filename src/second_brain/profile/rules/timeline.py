"""The rules of evidence: replay everything in the order that it happened, and see what stands."""

import re
from datetime import date

from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile import places
from second_brain.profile.items import Item
from second_brain.profile.names import SELF_EMPLOYED, refines
from second_brain.profile.rules.endings import is_long_unstated
from second_brain.profile.rules.intervals import NOTICE, Interval, shortfall
from second_brain.profile.rules.retellings import redate
from second_brain.profile.rules.spells import Spells
from second_brain.profile.rules.standing import Key
from second_brain.profile.rules.steps import with_news

# Within one document, endings come before beginnings, and a job before its role.
EVENT_ORDER = {"ends": 0, "starts": 1, "holds": 1, "signal": 2, "past": 3}
ONE_VALUE = [name for name, slot in SLOTS.items() if slot.holds_one]
CAMPUS = re.compile(r"\b(?:universi\w+|college)\b")


class Timeline(Spells):
    """Every interval and conflict that follows from the evidence."""

    def __init__(self, items: list[Item], key: Key, settings: Settings, today: date) -> None:
        super().__init__(items, key, settings)
        self._finished = {
            (i.slot, i.story_id) for i in items if (i.origin, i.event) == ("export", "ends")
        }

        rules = {"starts": self._assert, "holds": self._assert, "ends": self._end}
        rules |= {"signal": self._signal, "past": self._look_back}
        for item in sorted(redate(with_news(items, key), key), key=_in_order):
            if SLOTS[item.slot].holds_one:
                self._lapse(ONE_VALUE, min(_day(item), today))
                if item.origin == "owner":  # the owner answers the profile as it was shown
                    self._replace_what_went_stale(item.seen)
            if item.id in self._spell_ends or self._add_earlier_spell(item):
                continue
            if not _waits_for_its_day(item) or item.when <= max(today, item.seen):
                rules[item.event](self._beside_the_job(item))
        self._lapse(list(SLOTS), today)
        self._replace_what_went_stale(today)
        last_post = max((item.seen for item in items if item.document_id), default=today)
        self._expire(last_post)
        self._doubt_the_unrepeated(last_post, today)

    def _beside_the_job(self, item: Item) -> Item:
        """A freelancer has a team and a last day at a client's, and an employee may teach."""
        jobs = self._active["employer"]
        if not item.is_quoted or not item.value or not jobs:
            return item
        if item.is_teaching and item.event == "holds" and self._is_sideline(item):
            slot = "affiliation" if item.slot == "employer" else item.slot
            return item._replace(slot=slot, is_alongside=True)
        if item.slot != "employer" or item.value == SELF_EMPLOYED:
            return item
        if self.key(item) in jobs or not any(map(self._is_own, jobs.values())):
            return item
        client = item._replace(slot="client")
        is_known = self.key(client) in self._active["client"] | self._pending["client"]
        is_client = item.is_contract or (is_known and item.event != "starts")
        return client if is_client else item

    def _is_sideline(self, teaching: Item) -> bool:
        return self.key(teaching) not in self._active[teaching.slot] and any(
            self._is_firm(job, teaching.when) and not job.latest.is_teaching
            for job in self._active["employer"].values()
        )

    def _is_own(self, job: Interval) -> bool:
        return job.name == SELF_EMPLOYED or job.key in self._own

    def _assert(self, item: Item) -> None:
        key = self.key(item)
        if item.origin == "owner" and item.happened_on:
            self._reopen(item, key)
        if fact := self._supported_by(item, key):
            if item.recalls and item.strength == "inferred" and item.origin == "post":
                return  # "when I joined Acme" does not say that I am still there
            if (
                item.slot == "location"
                and item.is_quoted
                and refines("location", fact.name, item.value)
            ):
                return  # nor does "I live in England" say that it is still Leeds
            if _is_a_new_post(fact, item):
                self._signal(item._replace(slot="role", value="", event="signal"))
            self._support(fact, item)
            self._restate(fact, "restated" if item.origin != "owner" else "confirmed by the owner")
            if item.origin == "owner":
                fact.valid_from = item.happened_on or fact.valid_from
                self._close_rivals(fact, item)
            return
        earlier = self._closed.get((item.slot, key))
        if earlier and self._repeats_what_ended(earlier, item):
            return
        if (
            earlier
            and SLOTS[item.slot].holds_one
            and item.event == "starts"
            and item.is_recollection
        ):
            jobs = self._active["employer"].values() if item.slot == "role" else ()
            if not any(job.supports[0].story_id == item.story_id for job in jobs):
                return
        if earlier and self._is_a_lasting_trade(earlier, item):
            return
        interval = self._pending[item.slot].get(key) or self._begin(item, key)
        self._support(interval, item)
        rivals = self._rivals(interval, item)
        if rivals and all(
            _retells_the_start(item, r) or _retells_the_move(item, r) for r in rivals
        ):
            return
        firm = [rival for rival in rivals if self._is_firm(rival, item.when)]
        if item.strength == "inferred" and firm:
            # "As a developer, I…" says nothing against a fresh title, nor a visit against a home.
            blockers = [rival for rival in firm if self._state(rival, item.seen) != "fresh"]
            if not blockers:
                return
        else:
            blockers = [rival for rival in rivals if rival.outranks(item)]
        if not blockers and self._is_enough(interval, item, rivals):
            self._promote(interval, item)
            return
        for rival in blockers or rivals:
            is_farewell = rival.supports[0].story_id == item.story_id and item.event == "holds"
            if not is_farewell and not refines(item.slot, item.value, rival.latest.value):
                self._doubt(rival, item, interval)

    def _repeats_what_ended(self, earlier: Interval, item: Item) -> bool:
        """Whether this only repeats what is over: a bio left in a footer, or a notice period."""
        if item.story_id in earlier.stories and item.origin != "owner":
            return True
        if item.event == "starts" or item.strength == "declared" or earlier.valid_to is None:
            return False
        return not self._has_new_job(earlier) and item.when <= earlier.valid_to + NOTICE

    def _is_a_lasting_trade(self, earlier: Interval, item: Item) -> bool:
        """ "I am a public servant", as before: it does not replace the title of a new job."""
        if (item.slot, item.event) != ("role", "holds") or not item.is_quoted:
            return False
        titles = [one for one in self._active["role"].values() if one.job is not earlier.job]
        is_announced = any(one.job and one.supports[0].event == "starts" for one in titles)
        return is_announced and not any(one.event == "starts" for one in earlier.supports)

    def _has_new_job(self, role: Interval) -> bool:
        """Whether a role ended only because its job did, and there is another job now."""
        cause = role.closed_by
        return bool(cause and cause.slot != role.slot and self._active["employer"])

    def _was_displaced(self, fact: Interval) -> bool:
        """Whether it ended only by giving way to another value, which has ended in its turn."""
        cause = fact.closed_by
        is_rival = cause and cause.slot == fact.slot and cause.event in ("holds", "starts")
        return bool(is_rival) and not self._active[fact.slot]

    def _support(self, interval: Interval, item: Item) -> None:
        interval.add(item)
        interval.endings.clear()
        is_listed = item.origin == "export" and (item.slot, item.story_id) not in self._finished
        if is_listed:
            interval.listed_until = item.seen
        if item.slot == "role":
            jobs = list(self._active["employer"].values())
            named = [job for job in jobs if item.story_id in job.stories] or jobs
            interval.job = named[0] if len(named) == 1 else interval.job
            job = interval.job
            if job and item.lasts_days and job.supports[0].story_id == item.story_id:
                job.lapses_on = interval.lapses_on  # an intern's job ends with the internship

    def _is_enough(self, interval: Interval, item: Item, rivals: list[Interval]) -> bool:
        if len(interval.stories) == 1 and any(self._may_lie_within(item, r) for r in rivals):
            return False
        if not shortfall(interval.supports, self.settings.thresholds):
            return True
        if not rivals and self._is_lived_in(interval):
            return True
        is_alone = not self._active[item.slot]  # "I am also at Acme", with no other job known
        is_plain = item._replace(
            is_alongside=item.is_alongside and not is_alone,
            is_passing=item.is_passing and not item.is_guess,
        ).is_plain
        if item.strength != "stated" or not SLOTS[item.slot].holds_one or not is_plain:
            return False
        earlier = self._closed.get((interval.slot, interval.key))
        if earlier and (item.is_return or not (earlier.closed_by or rivals)):
            return True
        if earlier and not self._has_new_job(earlier) and not self._was_displaced(earlier):
            return False  # one passing mention does not undo an ending
        return all(
            (self._is_stale(rival, item.when) and not _is_only_a_trade(item, rival))
            or self._is_giving_way(rival, item)
            or refines(item.slot, item.value, rival.name)
            or (rival.name == SELF_EMPLOYED and interval.key in self._own)
            for rival in rivals
        )

    def _is_lived_in(self, place: Interval) -> bool:
        """ "Here in Leeds", twice and further apart than one visit lasts."""
        days = [one.seen for one in place.supports if not one.recalls]
        if place.slot != "location" or (place.slot, place.key) in self._closed or not days:
            return False
        is_nearly = shortfall(place.supports, self.settings.thresholds) == 1
        return is_nearly and len(place.stories) > 1 and max(days) - min(days) > NOTICE / 3

    def _is_giving_way(self, fact: Interval, item: Item) -> bool:
        """One statement is enough if it tells of a start, follows a sign of change, or stands
        against a fact that silence has already put in doubt."""
        is_vaguer = refines(item.slot, fact.name, item.value) or _is_only_a_trade(item, fact)
        signs = self._open[fact].get(None)
        is_shaken = signs and any(one.event not in ("starts", "holds") for one in signs.items)
        is_worn = fact.is_slight and self._state(fact, item.when) != "fresh"
        is_worn = is_worn or is_long_unstated(fact, item.when)
        is_worn = is_worn or (item.slot == "employer" and fact.last_seen < item.when - 3 * NOTICE)
        is_news = item.event == "starts" and (item.slot, self.key(item)) not in self._closed
        quiet = NOTICE if is_news else 2 * NOTICE
        is_displaced = (is_shaken or is_worn or is_news) and fact.last_seen < item.when - quiet
        return bool(is_displaced) and not (fact.is_declared or is_vaguer)

    def _may_lie_within(self, item: Item, home: Interval) -> bool:
        """A place that the gazetteer lacks is as likely a part of the town as a move from it."""
        if (item.slot, item.event) != ("location", "holds") or not item.is_quoted:
            return False
        is_unknown = places.find(home.name) and not places.find(item.value)
        return bool(is_unknown) and not self._is_stale(home, item.when)

    def _is_firm(self, fact: Interval, day: date) -> bool:
        is_said = any(item.strength != "inferred" for item in fact.supports)
        return is_said and not self._is_stale(fact, day)

    def _promote(self, interval: Interval, item: Item) -> None:
        del self._pending[interval.slot][interval.key]
        since = max((rival.latest.when for rival in self._rivals(interval, item)), default=date.min)
        starts = [one.when for one in interval.supports if one.when >= since]
        interval.valid_from = min(starts) if starts and item.event != "starts" else item.when
        if item.origin == "owner" and item.happened_on:
            interval.valid_from = item.happened_on
        interval.promoted_on = item.seen
        interval.is_successor = any(
            self._is_firm(rival, item.when) and not refines(item.slot, item.value, rival.name)
            for rival in self._rivals(interval, item)
        )
        self.intervals.append(interval)
        self._close_rivals(interval, item)
        self._active[interval.slot][interval.key] = interval
        is_change = item.event == "starts" and item.origin != "owner"
        if interval.slot == "employer" and item.event == "holds":
            self._promote_role(interval)
        if item.is_alongside or not SLOTS[interval.slot].holds_one:
            return
        # What was only hinted at before a change does not count towards anything after it.
        for old in list(self._pending[interval.slot].values()) if is_change else ():
            if old.last_seen < item.when - NOTICE:
                self._discard(old)
        if interval.slot == "employer":
            self._follow_the_job(interval, item, is_change=is_change)

    def _follow_the_job(self, job: Interval, item: Item, *, is_change: bool) -> None:
        """What a new employer means for a role that had none, and for the home."""
        homes = self._active["location"].values()
        is_local = any(home.name.split(",")[0] in job.name for home in homes)
        if is_change and item.is_quoted and CAMPUS.search(job.key) and not is_local:
            self._signal(item._replace(slot="location"))  # a post at a university is seldom remote
        for role in self._roles_at(None):
            if item.story_id in role.stories or item.origin == "owner":
                continue
            if is_change:
                self._end_role(role, item, item.when)
            elif self._state(role, item.when) != "fresh":
                self._contest(role, item, None)  # it may be the title of an earlier job
            else:
                role.job = job

    def _promote_role(self, job: Interval) -> None:
        """A title that waited for its employer to be believed is believed with it."""
        waiting = [r for r in self._pending["role"].values() if r.stories & job.stories]
        for role in waiting[-1:] if not self._active["role"] else ():
            if role.latest.strength == "stated":
                role.job = job
                self._promote(role, role.latest)
                role.promoted_on = job.promoted_on

    def _close_rivals(self, interval: Interval, item: Item) -> None:
        for rival in self._rivals(interval, item):
            is_new = interval.key not in self._active[interval.slot]
            if item.origin != "export" and not refines(item.slot, item.value, rival.name):
                self._contest(rival, item, interval)
            self._close(rival, item, interval.valid_from if is_new else item.when)

    def _replace_what_went_stale(self, today: date) -> None:
        """One statement is enough against a fact that has gone stale since it was made."""
        waiting = [one for slot in ONE_VALUE for one in self._pending[slot].values()]
        for interval in sorted(waiting, key=lambda one: _in_order(one.latest)):
            item = interval.latest
            rivals = self._rivals(interval, item)
            if (
                rivals
                and item.strength == "stated"
                and item.is_plain
                and (interval.slot, interval.key) not in self._closed
                and all(interval in self._open[rival] and not rival.is_told for rival in rivals)
                and all(self._is_stale(rival, today) for rival in rivals)
                and not any(_is_only_a_trade(item, rival) for rival in rivals)
            ):
                self._promote(interval, item)


def _day(item: Item) -> date:
    """When it takes effect. The owner's word does when it is given, whatever dates it has."""
    return item.seen if item.origin == "owner" else item.when


def _waits_for_its_day(item: Item) -> bool:
    """A job is spoken of as one's own from its announcement, but a home only from the move."""
    return item.event == "ends" or (item.slot == "location" and item.is_quoted)


def _in_order(item: Item) -> tuple[object, ...]:
    # The owner's own entries keep the order that they were made in, since sorting is stable.
    if item.origin == "owner":
        return (item.seen, item.observed_at, 1)
    event = (EVENT_ORDER[item.event], item.slot != "employer", item.event == "holds")
    kind = (*event, item.slot, item.is_alongside)
    return (item.when, item.observed_at, 0, kind, item.document_id or "", item.quote, item.value)


def _is_only_a_trade(item: Item, role: Interval) -> bool:
    """ "I am a historian" stays true in many jobs, so it replaces no title in one that goes on."""
    is_bare = item.origin == "post" and item.value.islower() and " " not in item.value
    return (item.slot, item.event) == ("role", "holds") and is_bare and bool(role.job)


def _is_a_new_post(job: Interval, item: Item) -> bool:
    """Whether someone starts at the employer that they have long had, so in another role."""
    is_start = (item.slot, item.event, item.strength) == ("employer", "starts", "announced")
    is_news = is_start and item.is_quoted and not (item.is_recollection or item.is_return)
    return is_news and job.supports[0].when < item.when - 4 * NOTICE and job.name != SELF_EMPLOYED


def _retells_the_move(item: Item, home: Interval) -> bool:
    """Whether the story of a move to a known place also calls it by a name that is not known."""
    if item.slot != "location" or not item.is_quoted or places.find(item.value):
        return False
    is_told = any((one.story_id, one.event) == (item.story_id, "starts") for one in home.supports)
    return is_told and bool(places.find(home.name))


def _retells_the_start(item: Item, role: Interval) -> bool:
    """Whether this is "my new marketing job", soon after its title was announced."""
    first = role.supports[0]
    if item.slot != "role" or not item.is_quoted or item.happened_on or role.lapses_on:
        return False
    is_soon = first.event == "starts" and first.seen < item.seen < first.when + NOTICE / 2
    return is_soon and not refines("role", item.value, role.name)
