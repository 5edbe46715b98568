"""Evidence as the rules see it."""

from datetime import date, datetime
from typing import NamedTuple

from second_brain.storage.ids import make_id

STRENGTHS = ("inferred", "stated", "announced", "declared")
"""Weakest first."""
CONFIRMATION = "confirm"
"""The observer of an owner's `confirm`, which newer evidence can replace, unlike `tell`."""


class Item(NamedTuple):
    """A row of `evidence`."""

    id: str
    slot: str
    value: str
    strength: str
    event: str
    origin: str
    observer: str | None
    document_id: str | None
    story_id: str
    quote: str
    observed_at: datetime
    happened_on: date | None = None
    is_alongside: bool = False
    stands_for: int = 1
    is_return: bool = False
    is_recollection: bool = False
    is_contract: bool = False
    is_own_business: bool = False
    short_name: str | None = None
    subject: str | None = None
    recalls: str | None = None
    is_passing: bool = False
    is_teaching: bool = False
    lasts_days: int | None = None

    @property
    def seen(self) -> date:
        return self.observed_at.date()

    @property
    def when(self) -> date:
        """The event's date, else the document's."""
        return self.happened_on or self.observed_at.date()

    @property
    def is_quoted(self) -> bool:
        """Whether it was read in a document, by the grammar or by a model."""
        return self.origin in ("post", "agent")

    @property
    def is_plain(self) -> bool:
        """Whether it says outright that its value is the slot's one value."""
        is_aside = self.is_passing or self.is_alongside or self.strength == "inferred"
        return self.event in ("starts", "holds") and not is_aside

    @property
    def is_guess(self) -> bool:
        """Whether a reader took it to be likely, though the quote does not say so."""
        return self.origin == "agent" and self.is_passing

    @property
    def is_told(self) -> bool:
        """Whether the owner said it to the brain directly."""
        return self.origin == "owner" and self.observer != CONFIRMATION


def declared(
    story: str,
    slot: str,
    value: str,
    quote: str,
    at: datetime,
    *,
    origin: str,
    observer: str,
    event: str = "holds",
    happened_on: date | None = None,
    is_alongside: bool = False,
) -> Item:
    return Item(
        id=make_id("ev", story, slot, value, event),
        slot=slot,
        value=value,
        strength="declared",
        event=event,
        origin=origin,
        observer=observer,
        document_id=None,
        story_id=story,
        quote=quote,
        observed_at=at,
        happened_on=happened_on,
        is_alongside=is_alongside,
    )
