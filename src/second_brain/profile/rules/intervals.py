"""The timeline's working records: a claim over one interval, and a conflict about one."""

from dataclasses import dataclass, field
from datetime import date

from brain_schemas.settings import Thresholds
from second_brain.profile.items import STRENGTHS, Item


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
    listed_until: date | None = None
    """The date of a profile export that lists it as current."""
    job: "Interval | None" = None
    """For a role: the employer that it ends with."""
    stories: set[str] = field(default_factory=set)

    def add(self, item: Item) -> None:
        self.supports.append(item)
        self.stories.add(item.story_id)
        self.last_seen = max(self.last_seen, item.seen)
        self.is_told |= item.is_told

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
    """What opposes the fact, oldest first."""
    rival: Interval | None
    resolution: str | None = None


def shortfall(items: list[Item], thresholds: Thresholds) -> int:
    """How many more stories this evidence needs. Stronger evidence counts as weaker too."""
    missing = []
    for rank in {STRENGTHS.index(item.strength) for item in items}:
        counted = [item for item in items if STRENGTHS.index(item.strength) >= rank]
        count = len({item.story_id for item in counted})
        if STRENGTHS[rank] == "inferred":
            first_days = {item.story_id: item.seen for item in reversed(counted)}
            count = len(set(first_days.values()))
        missing.append(getattr(thresholds, STRENGTHS[rank]) - count)
    return max(min(missing), 0)
