"""The rules of evidence: replay everything in the order that it happened, and see what stands."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, timedelta

from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile.items import Item
from second_brain.profile.names import SELF_EMPLOYED, refines
from second_brain.profile.rules.intervals import Conflict, Interval, shortfall
from second_brain.profile.rules.retellings import redate
from second_brain.storage.ids import make_id

# Within one document, endings come before beginnings, and a job before its role.
EVENT_ORDER = {"ends": 0, "starts": 1, "holds": 2, "signal": 3, "past": 4}
NOTICE = timedelta(days=90)
"""For this long around a change, talk of the old job or of "my new job" is about that change."""
RECENT = timedelta(days=365)
"""A profile export that leaves out something announced this recently may just be out of date."""

FOUNDER = re.compile(r"\b(?:founder|owner)$")

Key = Callable[[Item], str]


class Timeline:
    """Every interval and conflict that follows from the evidence."""

    def __init__(self, items: list[Item], key: Key, settings: Settings, today: date) -> None:
        self.settings = settings
        self.key = key
        self.intervals: list[Interval] = []
        self.conflicts: list[Conflict] = []
        self._active: dict[str, dict[str, Interval]] = defaultdict(dict)
        self._pending: dict[str, dict[str, Interval]] = defaultdict(dict)
        self._closed: dict[tuple[str, str], Interval] = {}
        self._times_begun: Counter[tuple[str, str]] = Counter()
        self._open: dict[Interval, dict[object, Conflict]] = defaultdict(dict)
        self._endings_told: set[tuple[str, str]] = set()
        exported = [item for item in items if item.origin == "export"]
        self._exported = {(item.slot, key(item)) for item in exported}
        self._finished = {(i.slot, i.story_id) for i in exported if i.event == "ends"}

        founding = {i.quote for i in items if i.slot == "role" and FOUNDER.search(key(i))}
        self._own = {key(i) for i in items if i.slot == "employer" and i.quote in founding}

        rules = {"starts": self._assert, "holds": self._assert, "ends": self._end}
        rules |= {"signal": self._signal, "past": lambda item: None}
        for item in sorted(redate(items, key), key=_in_order):
            if item.event != "ends" or item.when <= max(today, item.seen):
                rules[item.event](self._as_client(item))
        self._replace_what_went_stale(today)
        self._expire(max((item.seen for item in items if item.document_id), default=today))

    def candidates(self) -> list[Interval]:
        return [interval for slot in self._pending.values() for interval in slot.values()]

    def _as_client(self, item: Item) -> Item:
        """A freelancer has a team, a first day and a last day at a client's, and stays one."""
        if (item.slot, item.origin) != ("employer", "post") or item.value in ("", SELF_EMPLOYED):
            return item
        jobs = self._active["employer"]
        if self.key(item) in jobs or not any(map(self._is_own, jobs.values())):
            return item
        client = item._replace(slot="client")
        is_known = self.key(client) in self._active["client"] | self._pending["client"]
        is_client = item.is_contract or (is_known and item.event != "starts")
        return client if is_client else item

    def _is_own(self, job: Interval) -> bool:
        return _name(job) == SELF_EMPLOYED or job.key in self._own

    def _assert(self, item: Item) -> None:
        key = self.key(item)
        if fact := self._supported_by(item, key):
            self._support(fact, item)
            self._settle(fact, "restated" if item.origin != "owner" else "confirmed by the owner")
            if item.origin == "owner" and not item.is_alongside:
                self._close_rivals(fact, item)
            return
        earlier = self._closed.get((item.slot, key))
        if earlier and self._repeats_what_ended(earlier, item):
            return
        if earlier and SLOTS[item.slot].holds_one and item.event == "starts" and _is_recalled(item):
            return
        interval = self._pending[item.slot].get(key) or self._begin(item, key)
        self._support(interval, item)
        rivals = self._rivals(interval, item)
        if item.strength == "inferred" and any(self._is_firm(r, item.when) for r in rivals):
            return  # "as a developer, I…" says nothing against a job title
        blockers = [rival for rival in rivals if _outranks(rival, item)]
        if not blockers and self._is_enough(interval, item, rivals):
            self._promote(interval, item)
            return
        for rival in blockers or rivals:
            if not refines(item.slot, item.value, rival.latest.value):
                self._contest(rival, item, interval)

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
        return refines(fact.slot, _name(fact), item.value)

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

    def _begin(self, item: Item, key: str) -> Interval:
        self._times_begun[item.slot, key] += 1
        interval_id = make_id("fact", item.slot, key, self._times_begun[item.slot, key])
        interval = self._pending[item.slot][key] = Interval(interval_id, item.slot, key, item.seen)
        return interval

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

    def _rivals(self, interval: Interval, item: Item) -> list[Interval]:
        """The active facts that this one would replace. Only the same slot can conflict."""
        if not SLOTS[item.slot].holds_one or item.is_alongside:
            return []
        is_exported = (item.slot, interval.key) in self._exported
        return [
            fact
            for fact in self._active[item.slot].values()
            if fact is not interval
            and not (
                item.origin == "post" and fact.latest.quote == item.quote and item.event == "holds"
            )
            and not (is_exported and item.origin != "owner" and _is_listed(fact, item.when))
        ]

    def _is_enough(self, interval: Interval, item: Item, rivals: list[Interval]) -> bool:
        if not shortfall(interval.supports, self.settings.thresholds):
            return True
        if item.strength != "stated" or not SLOTS[item.slot].holds_one or item.is_alongside:
            return False
        earlier = self._closed.get((interval.slot, interval.key))
        if earlier and item.is_return:
            return True
        if earlier and not self._has_new_job(earlier) and not self._was_displaced(earlier):
            return False  # one passing mention does not undo an ending
        return all(
            self._is_stale(rival, item.when)
            or refines(item.slot, item.value, _name(rival))
            or (_name(rival) == SELF_EMPLOYED and interval.key in self._own)
            for rival in rivals
        )

    def _is_firm(self, fact: Interval, day: date) -> bool:
        is_said = any(item.strength != "inferred" for item in fact.supports)
        return is_said and not self._is_stale(fact, day)

    def _is_stale(self, fact: Interval, day: date) -> bool:
        return self.settings.state_at(fact.slot, (day - fact.last_seen).days) == "stale"

    def _promote(self, interval: Interval, item: Item) -> None:
        del self._pending[interval.slot][interval.key]
        since = max((rival.latest.when for rival in self._rivals(interval, item)), default=date.min)
        starts = [one.when for one in interval.supports if one.when >= since]
        interval.valid_from = min(starts) if starts and item.event != "starts" else item.when
        interval.promoted_on = item.seen
        self.intervals.append(interval)
        self._close_rivals(interval, item)
        self._active[interval.slot][interval.key] = interval
        if interval.slot == "employer" and item.event == "holds":
            self._promote_role(interval)
        if item.event != "starts" or item.is_alongside or not SLOTS[interval.slot].holds_one:
            return
        # What was only hinted at before a change does not count towards anything after it.
        pending = self._pending[interval.slot]
        for key in [key for key, old in pending.items() if old.last_seen < item.when - NOTICE]:
            del pending[key]
        if interval.slot == "employer":
            for role in list(self._active["role"].values()):
                if role.job is None and item.story_id not in role.stories:
                    self._end_role(role, item, item.when)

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
            if item.origin != "export" and not refines(item.slot, item.value, _name(rival)):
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
        elif item.origin != "export" and (
            key in self._pending[item.slot] or (item.slot, key) not in self._closed
        ):
            self._end_unknown(item, key)

    def _by_another_name(self, item: Item, key: str) -> Interval | None:
        """The job at Acme Health, for someone who is "leaving Acme"."""
        if (item.slot, item.origin) != ("employer", "post") or (item.slot, key) in self._closed:
            return None
        jobs = self._active["employer"].values()
        return next((job for job in jobs if job.key.startswith(f"{key} ")), None)

    def _end_fact(self, fact: Interval, item: Item) -> None:
        if item.origin == "export" and item.story_id not in fact.stories:
            return  # an earlier spell at the same place
        fact.endings.append(item)
        is_enough = not shortfall(fact.endings, self.settings.thresholds)
        if is_enough and not _outranks(fact, item):
            if not SLOTS[fact.slot].holds_one and item.origin != "export":
                self._contest(fact, item, None)  # a change of mind is worth a record
            self._close(fact, item, item.when)
        else:
            self._contest(fact, item, None)

    def _end_unknown(self, item: Item, key: str) -> None:
        """Leaving something that was never a fact shows that it once was one."""
        if shortfall([item], self.settings.thresholds):
            return
        interval = self._pending[item.slot].get(key) or self._begin(item, key)
        del self._pending[item.slot][key]
        interval.valid_from = min(one.when for one in [*interval.supports, item])
        interval.add(item)
        interval.promoted_on, interval.valid_to, interval.closed_by = item.seen, item.when, item
        self.intervals.append(interval)
        self._closed[item.slot, key] = interval
        for fact in self._active[item.slot].values() if SLOTS[item.slot].holds_one else ():
            if fact.last_seen < item.when - NOTICE:
                self._contest(fact, item, None)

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
            facts = [fact for fact in facts if _name(fact) != SELF_EMPLOYED]
        if len(facts) == len(self._active[item.slot]) == 1 and not is_doubtful:
            self._end_fact(facts[0], item)
        else:
            for fact in facts:
                self._contest(fact, item, None)

    def _signal(self, item: Item) -> None:
        for fact in self._established(item, 2 * NOTICE):
            self._contest(fact, item, None)

    def _established(self, item: Item, grace: timedelta) -> list[Interval]:
        """The slot's facts, less any that this same story names or that only just began."""
        return [
            fact
            for fact in self._active[item.slot].values()
            if item.story_id not in fact.stories
            and not any(s.event == "starts" and s.when > item.when - grace for s in fact.supports)
        ]

    def _close(self, fact: Interval, cause: Item | None, day: date | None) -> None:
        del self._active[fact.slot][fact.key]
        fact.valid_to = max(filter(None, [day, fact.valid_from]))
        fact.closed_by = cause
        self._closed[fact.slot, fact.key] = fact
        by_owner = cause and cause.origin == "owner"
        self._settle(fact, "settled by the owner" if by_owner else "superseded by newer evidence")
        for role in list(self._active["role"].values()) if cause else ():
            if cause and role.job is fact:
                self._end_role(role, cause, fact.valid_to)

    def _end_role(self, role: Interval, cause: Item, day: date) -> None:
        if cause.origin == "owner" and role.is_told and role.latest.seen == cause.seen:
            role.job = None  # told together with the new job
        elif not _outranks(role, cause):
            self._close(role, cause, day)
        elif role.is_told:
            self._contest(role, cause, None)

    def _contest(self, fact: Interval, item: Item, rival: Interval | None) -> None:
        conflict = self._open[fact].get(rival)
        if conflict is None:
            conflict = self._open[fact][rival] = Conflict(fact, fact.latest, [], rival)
            self.conflicts.append(conflict)
        conflict.items.append(item)
        is_news = item.strength == "announced" and item.when >= fact.last_seen - RECENT
        if not fact.is_told and _is_listed(fact, item.when) and not is_news:
            self._open[fact].pop(rival).resolution = "a later profile export still lists it"

    def _settle(self, fact: Interval, resolution: str) -> None:
        for conflict in self._open.pop(fact, {}).values():
            conflict.resolution = resolution

    def _replace_what_went_stale(self, today: date) -> None:
        """One statement is enough against a fact that has gone stale since it was made."""
        waiting = [t for t in self.candidates() if SLOTS[t.slot].holds_one and t.supports]
        for interval in sorted(waiting, key=lambda one: _in_order(one.latest)):
            item = interval.latest
            rivals = self._rivals(interval, item)
            if (
                rivals
                and item.strength == "stated"
                and (interval.slot, interval.key) not in self._closed
                and all(interval in self._open[rival] and not rival.is_told for rival in rivals)
                and all(self._is_stale(rival, today) for rival in rivals)
            ):
                self._promote(interval, item)

    def _expire(self, last_post: date) -> None:
        for name in [name for name, slot in SLOTS.items() if slot.expires]:
            for fact in list(self._active[name].values()):
                if self._is_stale(fact, last_post) and not fact.is_told:
                    self._close(fact, None, fact.last_seen)


def _in_order(item: Item) -> tuple[object, ...]:
    # The owner's own entries keep the order that they were made in, since sorting is stable.
    if item.origin == "owner":
        return (item.when, item.observed_at, 1)
    kind = (EVENT_ORDER[item.event], item.slot != "employer", item.slot, item.is_alongside)
    return (item.when, item.observed_at, 0, kind, item.id)


def _outranks(fact: Interval, item: Item) -> bool:
    """What the owner told yields only to the owner; what an export lists, only to later news."""
    if item.origin == "owner":
        return False
    return fact.is_told or (item.origin != "export" and _is_listed(fact, item.when))


def _is_recalled(item: Item) -> bool:
    return item.origin == "post" and item.is_recollection


def _is_listed(fact: Interval, day: date) -> bool:
    return fact.listed_until is not None and day < fact.listed_until


def _name(fact: Interval) -> str:
    return fact.supports[0].value
