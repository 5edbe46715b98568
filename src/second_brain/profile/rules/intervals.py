"""The timeline's working records: a claim over one interval, and a conflict about one."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from brain_schemas.settings import Thresholds
from second_brain.profile.items import STRENGTHS, Item

NOTICE = timedelta(days=90)
"""For this long around a change, talk of the old job or of "my new job" is about that change."""


@dataclass(eq=False)
class Interval:
    """One claim over one interval: a candidate until it is promoted, then a fact."""

    id: str
    slot: str
    key: str
    last_seen: date
    supports: list[Item] = field(default_factory=list)
    endings: list[Item] = field(default_factory=list)
    """Evidence that it is over, which may not yet be enough."""
    closed_by: Item | None = None
    promoted_on: date | None = None
    valid_from: date | None = None
    valid_to: date | None = None
    is_told: bool = False
    is_declared: bool = False
    """Whether the owner or a profile export vouches for it."""
    is_successor: bool = False
    """Whether it replaced another value that was not yet stale."""
    lapses_on: date | None = None
    """For what ends by itself: the day by which it will have."""
    listed_until: date | None = None
    """The date of a profile export that lists it as current."""
    job: "Interval | None" = None
    """For a role: the employer that it ends with."""
    stories: set[str] = field(default_factory=set)

    def add(self, item: Item) -> None:
        if item.lasts_days and (self.lapses_on or not self.supports):
            self.lapses_on = max(item.when + timedelta(item.lasts_days), item.seen + NOTICE / 3)
        elif self.lapses_on:
            renewed = max(self.lapses_on, item.seen + NOTICE)
            self.lapses_on = None if self._is_for_good(item) else renewed
        self.supports.append(item)
        self.is_declared |= item.strength == "declared"
        self.stories.add(item.story_id)
        self.last_seen = max(self.last_seen, item.seen)
        self.is_told |= item.is_told

    def _is_for_good(self, item: Item) -> bool:
        """Whether work in hand is finished, or an intern is taken on."""
        is_kept_on = item.event == "starts" and item.when > self.supports[0].when + NOTICE / 2
        is_news = item.strength == "announced" and (is_kept_on or self.slot == "work")
        return is_news or item.strength == "declared"

    def outranks(self, item: Item) -> bool:
        """What the owner told yields only to the owner; what an export lists, to later news."""
        if item.origin == "owner":
            return False
        return self.is_told or (item.origin != "export" and self.is_listed(item.when))

    def is_listed(self, day: date) -> bool:
        return self.listed_until is not None and day < self.listed_until

    @property
    def is_slight(self) -> bool:
        """Whether it rests on one story, which only the grammar read, and no announcement."""
        return len(self.stories) == 1 and not any(
            i.origin != "post" or i.strength == "announced" or i.is_return for i in self.supports
        )

    @property
    def is_guessed(self) -> bool:
        """Whether the best that it rests on is a reader's guess."""
        weighty = [item for item in self.supports if item.strength != "inferred"]
        return bool(weighty) and all(item.is_guess for item in weighty)

    @property
    def name(self) -> str:
        return self.supports[0].value

    @property
    def subject(self) -> str | None:
        return next((item.subject for item in reversed(self.supports) if item.subject), None)

    @property
    def latest(self) -> Item:
        return (self.supports or self.endings)[-1]


@dataclass(eq=False)
class Conflict:
    fact: Interval
    old: Item
    items: list[Item]
    """What opposes the fact, oldest first; or its own last evidence, if silence is the doubt."""
    rival: Interval | None
    resolution: str | None = None


def shortfall(items: list[Item], thresholds: Thresholds) -> int:
    """How many more stories this evidence needs. Stronger evidence counts as weaker too."""
    if any(i.origin == "agent" and i.strength != "inferred" and not i.is_guess for i in items):
        return 0  # a reading whose quote was checked
    missing = []
    for rank in {STRENGTHS.index(item.strength) for item in items}:
        counted = [item for item in items if STRENGTHS.index(item.strength) >= rank]
        count = len({item.story_id for item in counted})
        if STRENGTHS[rank] == "inferred":
            first_days = {item.story_id: item.seen for item in reversed(counted)}
            count = len(set(first_days.values()))
        missing.append(getattr(thresholds, STRENGTHS[rank]) - count)
    return max(min(missing), 0)
