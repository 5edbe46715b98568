"""How facts end: by an ending that is told, by a sign of change, or by themselves."""

from collections import defaultdict
from datetime import date, timedelta

from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile.items import Item
from second_brain.profile.names import SELF_EMPLOYED
from second_brain.profile.rules.intervals import NOTICE, Interval, shortfall
from second_brain.profile.rules.standing import Key, Standing

UNREPEATED_DAYS = {"employer": (90, 1095), "role": (180, 365), "location": (730, None)}
"""How long the author may write on without a fact before it is in doubt: for one that rests on a
single remark, and for any other. Promotions are seldom written about, and moves mostly are."""


class Endings(Standing):
    """The rules that close a fact or put it in doubt, with no other value to take its place."""

    def __init__(self, items: list[Item], key: Key, settings: Settings) -> None:
        super().__init__(items, key, settings)
        self._endings_told: set[tuple[str, str]] = set()
        self._held_in: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            if (item.slot, item.event) == ("employer", "holds") and item.is_plain:
                self._held_in[item.story_id].append(item)

    def keep_ended(self, rejected: Item, day: date) -> None:
        """Rejecting a value leaves nothing stale behind: not what it replaced, nor a job's role."""
        if not SLOTS[rejected.slot].holds_one or not rejected.is_plain:
            return
        for role in self._roles_at(None) if rejected.slot == "employer" else ():
            if self._is_stale(role, day) and not role.is_declared:
                self._close(role, None, role.last_seen)
        for fact in list(self._active[rejected.slot].values()):
            if fact.last_seen < rejected.when and self._is_stale(fact, day) and not fact.is_told:
                self._close(fact, None, fact.last_seen)

    def _end(self, item: Item) -> None:
        if not item.value:
            self._end_unnamed(item)
            return
        key = self.key(item)
        fact = self._supported_by(item, key)
        if fact:
            self._end_fact(fact, item)
        elif (over := self._closed.get((item.slot, key))) and _dates_the_end(item):
            over.valid_to, over.closed_by = item.when, item
            over.valid_from = min(item.when, over.valid_from or item.when)
            self._cut_roles_short(over)
        elif item.origin != "export" and (
            key in self._pending[item.slot] or (item.slot, key) not in self._closed
        ):
            self._end_unknown(item, key)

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
        if is_aside or shortfall([item], self.settings.thresholds) or self._keeps_the_job(item):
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
            elif self._is_stale(fact, item.when) and not (fact.is_declared or item.is_recollection):
                self._close(fact, None, fact.last_seen)
            elif fact.last_seen < item.when - NOTICE:
                self._doubt(fact, item)
        if item.slot == "employer" and item.is_quoted:
            for role in self._roles_at(None):
                if role.last_seen < item.when:
                    self._contest(role, item, None)

    def _keeps_the_job(self, ending: Item) -> bool:
        """Whether the story of leaving something also says that the present job goes on."""
        held = self._held_in[ending.story_id] if ending.is_quoted and not ending.happened_on else []
        return ending.slot == "employer" and any(self._supported_by(i, self.key(i)) for i in held)

    def _end_unnamed(self, item: Item) -> None:
        """ "I quit" closes the only job. Telling it again closes nothing."""
        tellings = {(item.slot, item.story_id), (item.slot, item.quote.casefold())}
        is_retold = bool(tellings & self._endings_told)
        # A reader marks a memory as `past`; the grammar has only the tense to go by.
        is_doubtful = bool(self._endings_told) and item.is_recollection and item.origin != "agent"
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
        if item.strength == "inferred" and item.origin == "post":
            self._hint(item)
            return
        if item.value:  # a note that was added to the news of this value
            if fact := self._supported_by(item, self.key(item)):
                self._doubt(fact, item)
            return
        facts = self._established(item, 3 * NOTICE) + self._held_beside(item)
        for fact in facts + self._unplaced_roles(item):
            if item.strength != "stated" or item.origin != "post" or not _is_new(fact, item):
                self._doubt(fact, item)

    def _held_beside(self, signal: Item) -> list[Interval]:
        """What the story of a change only says to hold may be what is being left.

        The grammar's "my new job" beside a name that is new too is about that name.
        """
        return [
            fact
            for fact in self._active[signal.slot].values()
            if signal.story_id in fact.stories
            and not _has_just_begun(fact, signal, 3 * NOTICE)
            and (signal.origin == "agent" or not _is_new(fact, signal))
        ]

    def _hint(self, item: Item) -> None:
        """Words of change count against what was learned, and has not been stated lately."""
        for fact in self._established(item, 3 * NOTICE) + self._unplaced_roles(item):
            quiet = NOTICE / 3 if fact.is_slight else NOTICE
            is_unrivalled = not any(self._open[fact])
            if is_unrivalled and not fact.is_declared and fact.last_seen < item.when - quiet:
                self._doubt(fact, item)

    def _doubt_the_unrepeated(self, last_post: date, today: date) -> None:
        """Silence is a doubt too, as are a guess and a change that only one remark shows."""
        for slot, (if_slight, otherwise) in UNREPEATED_DAYS.items():
            for fact in self._active[slot].values():
                if self._open[fact] or fact.is_declared or self._is_stale(fact, today):
                    continue  # it is asked about already, or needs no asking
                limit = if_slight if fact.is_slight else otherwise
                is_unrepeated = limit and (last_post - fact.last_seen).days > limit
                is_change = fact.is_successor or fact.latest.event == "starts"
                if is_unrepeated or (fact.is_slight and is_change) or fact.is_guessed:
                    self._contest(fact, fact.latest, None)

    def _look_back(self, item: Item) -> None:
        """ "When I worked at Acme" suggests that Acme is over, as does a later spell at Birch."""
        if item.happened_on and item.slot in UNREPEATED_DAYS and item.value:
            same = self._supported_by(item, self.key(item))
            for other in self._established(item, NOTICE):
                if other is not same and other.last_seen < item.when - NOTICE:
                    self._doubt(other, item)
        fact = self._active[item.slot].get(self.key(item)) if item.recalls == "spell" else None
        if fact and fact.last_seen < item.when - NOTICE and not _is_new(fact, item):
            self._doubt(fact, item)

    def _established(self, item: Item, grace: timedelta) -> list[Interval]:
        """The slot's facts, less any that this same story names or that only just began."""
        return [
            fact
            for fact in self._active[item.slot].values()
            if item.story_id not in fact.stories or _is_dated_after(item, fact)
            if not _has_just_begun(fact, item, grace)
        ]

    def _unplaced_roles(self, item: Item) -> list[Interval]:
        """Where no employer is known, news of the job can only be about the role."""
        if item.slot != "employer" or self._active["employer"]:
            return []
        return [role for role in self._roles_at(None) if role.last_seen < item.when - NOTICE / 3]

    def _lapse(self, slots: list[str], day: date) -> None:
        """End what ends by itself: an internship, a stay, work in hand."""
        for fact in [fact for slot in slots for fact in self._active[slot].values()]:
            if fact.lapses_on and fact.lapses_on < day and not (fact.is_declared or fact.valid_to):
                self._close(fact, None, fact.last_seen)

    def _expire(self, last_post: date) -> None:
        """End what the author has written on without, for long enough."""
        for name, slot in SLOTS.items():
            side_by_side = list(self._active[name].values()) if slot.holds_one else []
            newest = max((fact.last_seen for fact in side_by_side), default=date.min)
            for fact in side_by_side:
                if self._is_stale(fact, newest) and not (fact.is_declared or fact.valid_to):
                    self._close(fact, None, fact.last_seen)
            for fact in list(self._active[name].values()) if slot.expires or slot.fades else ():
                silence = (last_post - fact.last_seen) / (2 if slot.fades else 1)
                is_kept = fact.is_declared if slot.fades else fact.is_told
                if self._is_stale(fact, fact.last_seen + silence) and not is_kept:
                    self._close(fact, None, fact.last_seen)


def is_long_unstated(fact: Interval, day: date) -> bool:
    limit = UNREPEATED_DAYS[fact.slot][1]
    return limit is not None and (day - fact.last_seen).days > limit


def _has_just_begun(fact: Interval, item: Item, grace: timedelta) -> bool:
    return any(one.event == "starts" and one.when > item.when - grace for one in fact.supports)


def _is_dated_after(ending: Item, fact: Interval) -> bool:
    """As in one post's "I began in April. It ended in June"."""
    days = [one.when for one in fact.supports if one.story_id == ending.story_id]
    return ending.event == "ends" and bool(ending.happened_on) and max(days) < ending.when


def _is_new(fact: Interval, item: Item) -> bool:
    return fact.supports[0].when > item.when - 2 * NOTICE


def _dates_the_end(item: Item) -> bool:
    return item.origin == "owner" and item.happened_on is not None
