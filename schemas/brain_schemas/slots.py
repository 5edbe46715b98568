"""The kinds of thing that can be true of an author. Adding a slot is one line here."""

from typing import NamedTuple


class Slot(NamedTuple):
    label: str
    holds_one: bool = False
    """Whether a new value replaces the old one."""
    aging: int | None = None
    """Days without evidence before a fact is aging; None for what stays true."""
    stale: int | None = None
    expires: bool = False
    """Whether a fact ends once the author has written on without it for the stale age."""
    fades: bool = False
    """The same, but after twice the stale age, so that there is time to ask the owner."""


YEAR = 365

SLOTS = {
    "name": Slot("Name"),
    "headline": Slot("Headline", holds_one=True, aging=YEAR, stale=3 * YEAR),
    "employer": Slot("Employer", holds_one=True, aging=2 * YEAR, stale=4 * YEAR),
    "role": Slot("Role", holds_one=True, aging=2 * YEAR, stale=4 * YEAR),
    "location": Slot("Location", holds_one=True, aging=2 * YEAR, stale=5 * YEAR),
    "industry": Slot("Industry", holds_one=True, aging=3 * YEAR, stale=6 * YEAR),
    "summary": Slot("Summary", holds_one=True, aging=YEAR, stale=3 * YEAR),
    "client": Slot("Client", aging=YEAR, stale=2 * YEAR, fades=True),
    "affiliation": Slot("Affiliation", aging=2 * YEAR, stale=4 * YEAR, fades=True),
    "education": Slot("Education"),
    "certification": Slot("Certification"),
    "expertise": Slot("Expertise", aging=2 * YEAR, stale=4 * YEAR),
    "skill": Slot("Skill", aging=3 * YEAR, stale=6 * YEAR),
    "tool": Slot("Tool", aging=YEAR, stale=3 * YEAR, fades=True),
    "work": Slot("Work"),
    "topic": Slot("Topic", aging=YEAR // 2, stale=2 * YEAR, expires=True),
    "stance": Slot("Stance", aging=2 * YEAR, stale=5 * YEAR, fades=True),
    "goal": Slot("Goal", aging=YEAR // 2, stale=YEAR, fades=True),
    "audience": Slot("Audience", aging=2 * YEAR, stale=4 * YEAR),
    "tone": Slot("Tone"),
    "theme": Slot("Signature theme", aging=2 * YEAR, stale=4 * YEAR),
    "avoid": Slot("Topic to avoid"),
    "cadence": Slot("Cadence", holds_one=True),
}
