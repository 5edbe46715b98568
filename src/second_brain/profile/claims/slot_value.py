"""What the reader of a frame's complement returns."""

from typing import NamedTuple


class SlotValue(NamedTuple):
    """A slot and a value. The clause supplies the event and the strength, within these limits."""

    slot: str
    value: str
    event: str = ""
    """In place of the frame's: what was moved from `ends`, though the frame `starts`."""
    at_most: str = "announced"
    is_alongside: bool = False
    is_passing: bool = False


def capped(values: list[SlotValue], strength: str) -> list[SlotValue]:
    return [pair._replace(at_most=strength) for pair in values]


def in_passing(values: list[SlotValue]) -> list[SlotValue]:
    return [pair._replace(is_passing=True) for pair in values]
