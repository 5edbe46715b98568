"""What stands at one moment of the replay, and how a fact begins, is doubted and ends."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, timedelta

from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile.items import Item
from second_brain.profile.names import SELF_EMPLOYED, is_short_for, refines
from second_brain.profile.rules.intervals import NOTICE, Conflict, Interval
from second_brain.storage.ids import make_id

RECENT = timedelta(days=365)
"""A profile export that leaves out something announced this recently may just be out of date."""
FOUNDER = re.compile(r"\b(?:founder|owner)$")
DEPARTMENT = re.compile(
    r"(?:college|school|faculty|department|laboratory|center|centre) (?:of|for) "
)

Key = Callable[[Item], str]


class Standing:
    """Facts and candidates by slot and key, and the conflicts about them."""

    def __init__(self, items: list[Item], key: Key, settings: Settings) -> None:
        self.settings = settings
        self.key = key
        self.intervals: list[Interval] = []
        self.conflicts: list[Conflict] = []
        self._active: dict[str, dict[str, Interval]] = defaultdict(dict)
        self._pending: dict[str, dict[str, Interval]] = defaultdict(dict)
        self._closed: dict[tuple[str, str], Interval] = {}
        self._times_begun: Counter[tuple[str, str]] = Counter()
        self._open: dict[Interval, dict[object, Conflict]] = defaultdict(dict)
        self._exported = {(item.slot, key(item)) for item in items if item.origin == "export"}
        founding = {i.quote for i in items if i.slot == "role" and FOUNDER.search(key(i))}
        self._own = {key(i) for i in items if i.slot == "employer" and i.quote in founding}

    def candidates(self) -> list[Interval]:
        return [interval for slot in self._pending.values() for interval in slot.values()]

    def _state(self, fact: Interval, day: date) -> str:
        return self.settings.state_at(fact.slot, (day - fact.last_seen).days)

    def _is_stale(self, fact: Interval, day: date) -> bool:
        return self._state(fact, day) == "stale"

    def _supported_by(self, item: Item, key: str) -> Interval | None:
        """The active fact that says the same, or says it more exactly."""
        active = self._active[item.slot]
        if key in active or not SLOTS[item.slot].holds_one or item.strength == "declared":
            return active.get(key)
        return next((fact for fact in active.values() if self._implies(fact, item)), None)

    def _implies(self, fact: Interval, item: Item) -> bool:
        """Running one's own company is a more exact way of being self-employed. An employer goes
        by shorter and longer names, though to start at a longer one is a move."""
        if item.value == SELF_EMPLOYED and item.event == "holds":
            return fact.key in self._own
        if item.slot == "employer":
            name = self.key(item)
            is_a_part = is_short_for(fact.key, name) and item.event == "holds"
            is_a_part |= bool(DEPARTMENT.match(name)) and item.story_id in fact.stories
            return is_short_for(name, fact.key) or (is_a_part and item.event != "ends")
        return refines(fact.slot, fact.name, item.value)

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
            and not (item.origin != "owner" and self._is_side_business(fact))
        ]

    def _is_side_business(self, fact: Interval) -> bool:
        """One that began beside a job goes on beside the next, until it is taken up as the job."""
        first = fact.supports[0]
        is_own = first.is_own_business or (fact.slot == "employer" and fact.key in self._own)
        is_taken_up = any(one.is_plain and one.event == "starts" for one in fact.supports)
        return first.is_alongside and is_own and not is_taken_up

    def _begin(self, item: Item, key: str) -> Interval:
        self._times_begun[item.slot, key] += 1
        interval_id = make_id("fact", item.slot, key, self._times_begun[item.slot, key])
        interval = self._pending[item.slot][key] = Interval(interval_id, item.slot, key, item.seen)
        return interval

    def _discard(self, candidate: Interval) -> None:
        del self._pending[candidate.slot][candidate.key]
        if all(item.recalls and item.strength == "inferred" for item in candidate.supports):
            self._times_begun[candidate.slot, candidate.key] -= 1  # a memory uses up no id

    def _roles_at(self, job: Interval | None) -> list[Interval]:
        """A job's roles; with None, the roles whose employer is not known."""
        return [role for role in self._active["role"].values() if role.job is job]

    def _close(self, fact: Interval, cause: Item | None, day: date | None) -> None:
        """Without a cause, it has lapsed."""
        del self._active[fact.slot][fact.key]
        fact.valid_to = max(filter(None, [day, fact.valid_from]))
        fact.closed_by = cause
        self._closed[fact.slot, fact.key] = fact
        by_owner = cause and cause.origin == "owner"
        for conflict in self._open.pop(fact, {}).values():
            is_borne_out = cause and (conflict.rival is None or cause in conflict.rival.supports)
            found = "superseded by newer evidence" if is_borne_out else "it ended in another way"
            conflict.resolution = "settled by the owner" if by_owner else found
        self._cut_roles_short(fact)
        for role in self._roles_at(fact):
            if cause:
                self._end_role(role, cause, fact.valid_to)
            elif not role.is_declared:
                self._close(role, None, role.last_seen)

    def _cut_roles_short(self, job: Interval) -> None:
        """A role that ended with its job still does, once the job is known to have ended sooner."""
        if job.slot != "employer" or not (end := job.valid_to):
            return
        for role in (one for one in self.intervals if one.job is job and not one.is_told):
            if role.valid_from and role.valid_to and role.valid_from <= end < role.valid_to:
                role.valid_to, role.closed_by = end, job.closed_by

    def _end_role(self, role: Interval, cause: Item, day: date) -> None:
        if _goes_with_the_next_job(role, cause, day):
            role.job = None
        elif not role.outranks(cause):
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
        if not fact.is_told and fact.is_listed(item.when) and not is_news:
            self._open[fact].pop(rival).resolution = "a later profile export still lists it"

    def _doubt(self, fact: Interval, item: Item, rival: Interval | None = None) -> None:
        """Contest a fact that stays. A role is in doubt with its job."""
        self._contest(fact, item, rival)
        is_aside = rival and item.is_passing
        for role in self._roles_at(fact) if rival in self._open[fact] and not is_aside else ():
            if item.story_id not in role.stories and not role.is_declared:
                self._contest(role, item, None)

    def _settle(self, fact: Interval, resolution: str) -> None:
        for conflict in self._open.pop(fact, {}).values():
            conflict.resolution = resolution

    def _restate(self, fact: Interval, resolution: str) -> None:
        """Settle the doubts about a fact, and those that its roles only shared."""
        self._settle(fact, resolution)
        for role in self._roles_at(fact):
            shared = self._open[role].get(None)
            if shared and all(item.slot == fact.slot for item in shared.items):
                self._open[role].pop(None).resolution = resolution


def _goes_with_the_next_job(role: Interval, cause: Item, day: date) -> bool:
    """Whether a role was told along with the job that begins on `day`: by the owner, or in a
    post just before the one that names the employer."""
    if cause.origin != "owner":
        first = role.supports[0]
        is_new = first.event == "starts" and day - NOTICE / 6 < first.when < day
        is_placed = role.job and not role.stories.isdisjoint(role.job.stories)
        return (cause.slot, cause.event) == ("employer", "starts") and is_new and not is_placed
    if cause.event == "ends":
        return role.is_told and (role.latest.happened_on or date.min) > day
    is_of_the_old_job = role.job and any(
        one.is_quoted and one.story_id in role.job.stories for one in role.supports
    )
    if cause.happened_on and role.supports[0].when >= day and not is_of_the_old_job:
        return True
    began = role.latest.happened_on
    is_earlier = cause.happened_on and role.job and began and began < day
    return role.is_told and role.latest.seen == cause.seen and not is_earlier


def _is_revised(stance: Interval, item: Item) -> bool:
    """Whether this is a new view of the same subject, or one that takes the other side."""
    is_same = (stance.subject or "").casefold() == (item.subject or "").casefold()
    if not is_same or item.story_id in stance.stories:
        return False
    from second_brain.text.stances import clashes  # few profiles need its word lists

    return item.event == "starts" or clashes(item.value, stance.name)
