"""The rules of evidence: replay everything in the order that it happened, and see what stands."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile.items import Item
from second_brain.profile.names import SELF_EMPLOYED, refines
from second_brain.profile.rules.intervals import NOTICE, Interval, shortfall
from second_brain.profile.rules.retellings import redate
from second_brain.profile.rules.standing import Standing
from second_brain.profile.rules.steps import with_news

# Within one document, endings come before beginnings, and a job before its role.
EVENT_ORDER = {"ends": 0, "starts": 1, "holds": 2, "signal": 3, "past": 4}
ONE_VALUE = [name for name, slot in SLOTS.items() if slot.holds_one]
CAMPUS = re.compile(r"\b(?:universi\w+|college)\b")
FOUNDER = re.compile(r"\b(?:founder|owner)$")

Key = Callable[[Item], str]


class Timeline(Standing):
    """Every interval and conflict that follows from the evidence."""

    def __init__(self, items: list[Item], key: Key, settings: Settings, today: date) -> None:
        super().__init__(settings)
        self.key = key
        self._endings_told: set[tuple[str, str]] = set()
        exported = [item for item in items if item.origin == "export"]
        self._exported = {(item.slot, key(item)) for item in exported}
        self._finished = {(i.slot, i.story_id) for i in exported if i.event == "ends"}

        founding = {i.quote for i in items if i.slot == "role" and FOUNDER.search(key(i))}
        self._own = {key(i) for i in items if i.slot == "employer" and i.quote in founding}

        rules = {"starts": self._assert, "holds": self._assert, "ends": self._end}
        rules |= {"signal": self._signal, "past": self._look_back}
        for item in sorted(redate(with_news(items, key), key), key=_in_order):
            if SLOTS[item.slot].holds_one:
                self._lapse(ONE_VALUE, min(_day(item), today))
                if item.origin == "owner":  # the owner answers the profile as it was shown
                    self._replace_what_went_stale(item.seen)
            if item.event != "ends" or item.when <= max(today, item.seen):
                rules[item.event](self._beside_the_job(item))
        self._lapse(list(SLOTS), today)
        self._replace_what_went_stale(today)
        self._expire(max((item.seen for item in items if item.document_id), default=today))

    def keep_ended(self, rejected: Item, day: date) -> None:
        """Rejecting a value does not bring back one that it replaced and that is stale by then."""
        if not SLOTS[rejected.slot].holds_one or not _is_plain(rejected):
            return
        for fact in list(self._active[rejected.slot].values()):
            if fact.last_seen < rejected.when and self._is_stale(fact, day) and not fact.is_told:
                self._close(fact, None, fact.last_seen)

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
            self._support(fact, item)
            self._restate(fact, "restated" if item.origin != "owner" else "confirmed by the owner")
            if item.origin == "owner":
                fact.valid_from = item.happened_on or fact.valid_from
                self._close_rivals(fact, item)
            return
        earlier = self._closed.get((item.slot, key))
        if earlier and self._repeats_what_ended(earlier, item):
            return
        if earlier and SLOTS[item.slot].holds_one and item.event == "starts" and _is_recalled(item):
            jobs = self._active["employer"].values() if item.slot == "role" else ()
            if not any(job.supports[0].story_id == item.story_id for job in jobs):
                return
        interval = self._pending[item.slot].get(key) or self._begin(item, key)
        self._support(interval, item)
        rivals = self._rivals(interval, item)
        if item.strength == "inferred" and (
            firm := [r for r in rivals if self._is_firm(r, item.when)]
        ):
            # "As a developer, I…" says nothing against a job title, nor a visit against a home.
            is_weighty = item.slot != "role" or item.recalls
            blockers = [r for r in firm if is_weighty and self._state(r, item.seen) != "fresh"]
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

    def _reopen(self, told: Item, key: str) -> None:
        """A start that the owner dates within a spell that is over is the start of that spell."""
        spell = self._closed.get((told.slot, key))
        if (
            spell
            and key not in self._active[told.slot]
            and told.when <= (spell.valid_to or date.min)
        ):
            spell.valid_to = spell.closed_by = None
            self._active[told.slot][key] = self._closed.pop((told.slot, key))

    def _supported_by(self, item: Item, key: str) -> Interval | None:
        """The active fact that says the same, or says it more exactly."""
        active = self._active[item.slot]
        if key in active or not SLOTS[item.slot].holds_one or item.strength == "declared":
            return active.get(key)
        return next((fact for fact in active.values() if self._implies(fact, item)), None)

    def _implies(self, fact: Interval, item: Item) -> bool:
        """Running one's own company is a more exact way of being self-employed."""
        if item.value == SELF_EMPLOYED and item.event == "holds":
            return fact.key in self._own
        return refines(fact.slot, fact.name, item.value)

    def _repeats_what_ended(self, earlier: Interval, item: Item) -> bool:
        """Whether this only repeats what is over: a bio left in a footer, or a notice period."""
        if item.story_id in earlier.stories and item.origin != "owner":
            return True
        if item.event == "starts" or item.strength == "declared" or earlier.valid_to is None:
            return False
        return not self._has_new_job(earlier) and item.when <= earlier.valid_to + NOTICE

    def _has_new_job(self, role: Interval) -> bool:
        """Whether a role ended only because its job did, and there is another job now."""
        cause = role.closed_by
        return bool(cause and cause.slot != role.slot and self._active["employer"])

    def _was_displaced(self, fact: Interval) -> bool:
        """Whether it ended only by giving way to another value, which has ended in its turn."""
        cause = fact.closed_by
        is_rival = cause and cause.slot == fact.slot and cause.event == "holds"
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

    def _rivals(self, interval: Interval, item: Item) -> list[Interval]:
        """The active facts that this one would replace. Only the same slot can conflict."""
        if item.subject:
            held = self._active[item.slot].values()
            return [fact for fact in held if fact is not interval and _is_revised(fact, item)]
        if not SLOTS[item.slot].holds_one or item.is_alongside:
            return []
        is_exported = (item.slot, interval.key) in self._exported
        return [
            fact
            for fact in self._active[item.slot].values()
            if fact is not interval
            and not (item.is_quoted and fact.latest.quote == item.quote and item.event == "holds")
            and not (is_exported and item.origin != "owner" and fact.is_listed(item.when))
        ]

    def _is_enough(self, interval: Interval, item: Item, rivals: list[Interval]) -> bool:
        if not shortfall(interval.supports, self.settings.thresholds):
            return True
        if item.strength != "stated" or not SLOTS[item.slot].holds_one or not _is_plain(item):
            return False
        earlier = self._closed.get((interval.slot, interval.key))
        if earlier and (item.is_return or not (earlier.closed_by or rivals)):
            return True
        if earlier and not self._has_new_job(earlier) and not self._was_displaced(earlier):
            return False  # one passing mention does not undo an ending
        return all(
            self._is_stale(rival, item.when)
            or refines(item.slot, item.value, rival.name)
            or (rival.name == SELF_EMPLOYED and interval.key in self._own)
            for rival in rivals
        )

    def _is_firm(self, fact: Interval, day: date) -> bool:
        is_said = any(item.strength != "inferred" for item in fact.supports)
        return is_said and not self._is_stale(fact, day)

    def _is_stale(self, fact: Interval, day: date) -> bool:
        return self._state(fact, day) == "stale"

    def _promote(self, interval: Interval, item: Item) -> None:
        del self._pending[interval.slot][interval.key]
        since = max((rival.latest.when for rival in self._rivals(interval, item)), default=date.min)
        starts = [one.when for one in interval.supports if one.when >= since]
        interval.valid_from = min(starts) if starts and item.event != "starts" else item.when
        if item.origin == "owner" and item.happened_on:
            interval.valid_from = item.happened_on
        interval.promoted_on = item.seen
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
        if is_change and item.is_quoted and CAMPUS.search(job.key):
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

    def _end(self, item: Item) -> None:
        if not item.value:
            self._end_unnamed(item)
            return
        key = self.key(item)
        fact = self._supported_by(item, key) or self._by_another_name(item, key)
        if fact:
            self._end_fact(fact, item)
        elif (over := self._closed.get((item.slot, key))) and _dates_the_end(item):
            over.valid_to, over.closed_by = item.when, item
            over.valid_from = min(item.when, over.valid_from or item.when)
        elif item.origin != "export" and (
            key in self._pending[item.slot] or (item.slot, key) not in self._closed
        ):
            self._end_unknown(item, key)

    def _by_another_name(self, item: Item, key: str) -> Interval | None:
        """The job at Acme Health, for someone who is "leaving Acme"."""
        if item.slot != "employer" or not item.is_quoted or (item.slot, key) in self._closed:
            return None
        jobs = self._active["employer"].values()
        return next((job for job in jobs if job.key.startswith(f"{key} ")), None)

    def _end_fact(self, fact: Interval, item: Item) -> None:
        if item.origin == "export" and item.story_id not in fact.stories:
            return  # an earlier spell at the same place
        fact.endings.append(item)
        is_enough = not shortfall(fact.endings, self.settings.thresholds)
        if is_enough and not fact.outranks(item):
            if not SLOTS[fact.slot].holds_one and item.origin != "export":
                self._contest(fact, item, None)  # a change of mind is worth a record
            if _dates_the_end(item):
                fact.valid_from = min(item.when, fact.valid_from or item.when)
            self._close(fact, item, item.when)
        else:
            self._doubt(fact, item)

    def _end_unknown(self, item: Item, key: str) -> None:
        """Leaving something that was never a fact shows that it once was one."""
        is_aside = item.is_passing and key not in self._pending[item.slot]
        if is_aside or shortfall([item], self.settings.thresholds):
            return
        interval = self._pending[item.slot].get(key) or self._begin(item, key)
        del self._pending[item.slot][key]
        interval.valid_from = min(one.when for one in [*interval.supports, item])
        held = [one.when for one in interval.supports if one.strength != "inferred"]
        if item.origin != "owner" or not interval.supports:
            interval.add(item)
        interval.promoted_on, interval.valid_to, interval.closed_by = item.seen, item.when, item
        self.intervals.append(interval)
        self._closed[item.slot, key] = interval
        for fact in self._rivals(interval, item):
            if interval in self._open[fact] and held and not fact.is_declared:
                self._close(fact, interval.supports[0], held[0])  # it had given way to this one
            elif item.origin == "owner":
                if conflict := self._open[fact].pop(interval, None):
                    conflict.resolution = "settled by the owner"
            elif fact.last_seen < item.when - NOTICE:
                self._doubt(fact, item)
        if item.slot == "employer" and item.is_quoted:
            for role in self._roles_at(None):
                if role.last_seen < item.when:
                    self._contest(role, item, None)

    def _end_unnamed(self, item: Item) -> None:
        """ "I quit" closes the only job. Telling it again closes nothing."""
        tellings = {(item.slot, item.story_id), (item.slot, item.quote.casefold())}
        is_retold = bool(tellings & self._endings_told)
        is_doubtful = bool(self._endings_told) and _is_recalled(item)
        self._endings_told |= tellings
        # The last day at a job may come a whole notice period after the news of the next.
        causes = (old.closed_by for old in self._closed.values() if old.slot == item.slot)
        is_leaving = any(c and c.event == "starts" and c.when > item.when - NOTICE for c in causes)
        facts = [] if is_retold else self._established(item, NOTICE if is_leaving else NOTICE / 3)
        if not item.is_own_business:  # the job that a freelancer quit is the one before
            facts = [fact for fact in facts if fact.name != SELF_EMPLOYED]
        if len(facts) == len(self._active[item.slot]) == 1 and not is_doubtful:
            self._end_fact(facts[0], item)
        else:
            for fact in facts:
                self._doubt(fact, item)
        for role in [] if is_retold else self._unplaced_roles(item):
            if is_doubtful or shortfall([item], self.settings.thresholds):
                self._contest(role, item, None)
            else:
                self._end_role(role, item, item.when)

    def _signal(self, item: Item) -> None:
        for fact in self._established(item, 3 * NOTICE) + self._unplaced_roles(item):
            if item.strength != "stated" or item.origin != "post" or not _is_new(fact, item):
                self._doubt(fact, item)

    def _look_back(self, item: Item) -> None:
        """ "When I worked at Acme" suggests that Acme is over."""
        fact = self._active[item.slot].get(self.key(item)) if item.recalls == "spell" else None
        if fact and fact.last_seen < item.when - NOTICE and not _is_new(fact, item):
            self._doubt(fact, item)

    def _established(self, item: Item, grace: timedelta) -> list[Interval]:
        """The slot's facts, less any that this same story names or that only just began."""
        return [
            fact
            for fact in self._active[item.slot].values()
            if item.story_id not in fact.stories
            and not any(s.event == "starts" and s.when > item.when - grace for s in fact.supports)
        ]

    def _unplaced_roles(self, item: Item) -> list[Interval]:
        """Where no employer is known, news of the job can only be about the role."""
        if item.slot != "employer" or self._active["employer"]:
            return []
        return [role for role in self._roles_at(None) if role.last_seen < item.when - NOTICE / 3]

    def _replace_what_went_stale(self, today: date) -> None:
        """One statement is enough against a fact that has gone stale since it was made."""
        waiting = [one for slot in ONE_VALUE for one in self._pending[slot].values()]
        for interval in sorted(waiting, key=lambda one: _in_order(one.latest)):
            item = interval.latest
            rivals = self._rivals(interval, item)
            if (
                rivals
                and item.strength == "stated"
                and _is_plain(item)
                and (interval.slot, interval.key) not in self._closed
                and all(interval in self._open[rival] and not rival.is_told for rival in rivals)
                and all(self._is_stale(rival, today) for rival in rivals)
            ):
                self._promote(interval, item)

    def _lapse(self, slots: list[str], day: date) -> None:
        """End what ends by itself: an internship, a stay, work in hand."""
        for fact in [fact for slot in slots for fact in self._active[slot].values()]:
            if fact.lapses_on and fact.lapses_on < day and not (fact.is_declared or fact.valid_to):
                self._close(fact, None, fact.last_seen)

    def _expire(self, last_post: date) -> None:
        """End what the author has written on without, for long enough."""
        for name, slot in SLOTS.items():
            for fact in list(self._active[name].values()) if slot.expires or slot.fades else ():
                silence = (last_post - fact.last_seen) / (2 if slot.fades else 1)
                is_kept = fact.is_declared if slot.fades else fact.is_told
                if self._is_stale(fact, fact.last_seen + silence) and not is_kept:
                    self._close(fact, None, fact.last_seen)


def _day(item: Item) -> date:
    """When it takes effect. The owner's word does when it is given, whatever dates it has."""
    return item.seen if item.origin == "owner" else item.when


def _in_order(item: Item) -> tuple[object, ...]:
    # The owner's own entries keep the order that they were made in, since sorting is stable.
    if item.origin == "owner":
        return (item.seen, item.observed_at, 1)
    kind = (EVENT_ORDER[item.event], item.slot != "employer", item.slot, item.is_alongside)
    return (item.when, item.observed_at, 0, kind, item.id)


def _is_plain(item: Item) -> bool:
    """Whether it says outright that its value is the slot's one value."""
    is_aside = item.is_passing or item.is_alongside or item.strength == "inferred"
    return item.event in ("starts", "holds") and not is_aside


def _is_recalled(item: Item) -> bool:
    return item.is_quoted and item.is_recollection


def _is_new(fact: Interval, item: Item) -> bool:
    return fact.supports[0].when > item.when - 2 * NOTICE


def _is_revised(stance: Interval, item: Item) -> bool:
    """Whether this is a later word on the same subject."""
    is_same = (stance.subject or "").casefold() == (item.subject or "").casefold()
    return is_same and item.story_id not in stance.stories


def _dates_the_end(item: Item) -> bool:
    return item.origin == "owner" and item.happened_on is not None
