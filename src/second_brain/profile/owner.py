"""The owner's word, from user-profile.md and the ledger, as evidence and rejections."""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import NamedTuple

from brain_schemas.ledger import Confirm, Entry, Reject, Tell, Undo, UserProfileChange
from second_brain.profile import names
from second_brain.profile.items import CONFIRMATION, Item, declared
from second_brain.storage.ids import make_id

USER_PROFILE = "user-profile.md"


class Rejection(NamedTuple):
    """The owner said that a claim is wrong."""

    slot: str
    value: str
    at: datetime
    since: date
    """Where the claim had an earlier, true interval: the day that the wrong one began."""
    voids: frozenset[str]
    """The owner's own earlier statements."""
    until: date = date.max
    """Where the claim has a later, true interval: the day that that one began."""

    def covers(self, item: Item) -> bool:
        """Everything so far, and passing mentions to come. Only real news reopens it."""
        if item.origin == "owner":
            day = item.happened_on
            if day and item.event == "ends":  # the next interval may begin on that very day
                day -= timedelta(1)
            is_within = self.since <= day < self.until if day else item.when < self.until
            is_same = names.key(item.slot, item.value) == names.key(self.slot, self.value)
            return item.id in self.voids and is_within and is_same
        is_news = item.strength == "announced" and item.observed_at > self.at
        return self.since <= item.when < self.until and not is_news


class OwnersWord(NamedTuple):
    items: list[Item]
    rejections: list[Rejection]


def owners_word(values: list[tuple[str, str]], entries: list[Entry], now: datetime) -> OwnersWord:
    """`values` are those of user-profile.md, and `entries` is the whole ledger, oldest first."""
    unrecorded = UserProfileChange(at=now, marks=marks(values))
    entries = [*in_force(entries), unrecorded]
    first_listed = _first_listed(entries)
    listed_by = [first_listed[mark] for mark in marks(values)]
    items: list[Item] = []
    rejections: list[Rejection] = []
    for entry in entries:
        at = entry.at
        if isinstance(entry, UserProfileChange):
            items += _declarations(values, [one is entry for one in listed_by], at)
        elif isinstance(entry, Reject):
            since = entry.since or date.min
            voids = frozenset(item.id for item in items if item.slot == entry.slot)
            rejections.append(
                Rejection(entry.slot, entry.value, at, since, voids, entry.until or date.max)
            )
        elif isinstance(entry, Tell | Confirm):
            items += _decision(entry)
            claim = (entry.slot, names.key(entry.slot, entry.value))
            began = (isinstance(entry, Tell) and entry.since) or at.date()
            rejections = [
                one
                for one in rejections
                if (one.slot, names.key(one.slot, one.value)) != claim or one.until <= began
            ]
    return OwnersWord(items, rejections)


def in_force(entries: list[Entry]) -> list[Entry]:
    """The ledger, less the decisions that were taken back."""
    undone = {one for entry in entries if isinstance(entry, Undo) for one in entry.ids}
    return [entry for entry in entries if entry.id not in undone]


def marks(values: list[tuple[str, str]]) -> list[str]:
    return [make_id("line", slot, value) for slot, value in values]


def unrecorded_changes(values: list[tuple[str, str]], entries: list[Entry]) -> list[Entry]:
    """An entry that dates the lines of user-profile.md, if they have changed since the last."""
    recorded = [entry.marks for entry in entries if isinstance(entry, UserProfileChange)]
    is_same = set(marks(values)) == set(recorded[-1] if recorded else ())
    return [] if is_same else [UserProfileChange(marks=marks(values))]


def _first_listed(entries: list[Entry]) -> dict[str, Entry]:
    """For each line of user-profile.md, the entry since which it has been there."""
    since: dict[str, Entry] = {}
    for entry in entries:
        if isinstance(entry, UserProfileChange):
            since = {mark: since.get(mark, entry) for mark in entry.marks}
    return since


def _declarations(values: list[tuple[str, str]], is_new: list[bool], at: datetime) -> list[Item]:
    slots = Counter(slot for slot, _ in values)
    items = [
        declared(
            make_id("own", slot, value),
            slot,
            value,
            value,
            at,
            origin="owner",
            observer=USER_PROFILE,
            is_alongside=slots[slot] > 1,
        )
        for (slot, value), wanted in zip(values, is_new, strict=True)
        if wanted
    ]
    return sorted(items, key=lambda item: item.slot != "employer")


def _decision(entry: Tell | Confirm) -> list[Item]:
    """That a value holds, that it ends, or for a spell with both dates, one and then the other."""
    observer = "tell" if isinstance(entry, Tell) else CONFIRMATION
    since, until = (entry.since, entry.until) if isinstance(entry, Tell) else (None, None)
    events = {"holds": since} if since or not entry.ended else {}
    events |= {"ends": until} if until or entry.ended else {}
    return [
        declared(
            entry.id,
            entry.slot,
            entry.value,
            entry.value,
            entry.at,
            origin="owner",
            observer=observer,
            event=event,
            happened_on=day,
            is_alongside=entry.also or entry.ended,
            # Saying the same thing twice renews it, but is not more evidence.
        )._replace(story_id=make_id("own", observer, entry.slot, entry.value.casefold()))
        for event, day in events.items()
    ]
