"""What agents have read in published documents: ledger entries, as evidence."""

from collections import defaultdict
from typing import TypeVar

from brain_schemas.ledger import Entry, Observation, ObservationWithdrawal
from second_brain.profile.cues import with_cues
from second_brain.profile.items import Item
from second_brain.storage.ids import make_id

E = TypeVar("E", bound=Entry)
EVENTS = ("starts", "holds", "ends", "past")
OBSERVER = "agent"
LIMIT, BUDGET, LEAST_BUDGET = 25, 24_000, 500
"""Documents in a batch, and their characters in all."""
# A paragraph is a bio, not a fresh statement, once this many stories repeat it word for word.
BIO_STORIES, LONG_BIO_STORIES, LONG_BIO_WORDS = 3, 2, 8


def standing(entries: list[Entry], kind: type[E]) -> list[E]:
    """The entries of that kind that have not been withdrawn."""
    withdrawn = {
        one for entry in entries if isinstance(entry, ObservationWithdrawal) for one in entry.ids
    }
    return [entry for entry in entries if isinstance(entry, kind) and entry.id not in withdrawn]


def item(entry: Observation) -> Item:
    """However plainly a sentence speaks, an agent's reading of it is at most `stated`."""
    row = {
        "id": make_id("ev", entry.id),
        "slot": entry.slot,
        "value": entry.value,
        "strength": "inferred" if entry.slot == "topic" else "stated",
        "event": entry.event,
        "origin": "agent",
        "observer": entry.observer,
        "document_id": entry.document_id,
        "story_id": entry.story_id,
        "quote": entry.quote,
        "observed_at": entry.published_at,
        "happened_on": entry.happened_on,
        "is_alongside": entry.is_alongside,
    }
    return Item(**with_cues(row))


def joined(stored: list[Item], entries: list[Entry]) -> list[Item]:
    """Stored evidence, with the observations that stand now in place of those that stood then.

    An entry has its document's story and date as they were; a later run knows them better.
    """
    placed = {one.id: one for one in stored if one.origin == "agent"}
    rest = [one for one in stored if one.origin != "agent"]
    observed = [placed.get(one.id, one) for one in map(item, standing(entries, Observation))]
    return rest + _counted_once(observed, rest) if observed else rest


def _counted_once(observed: list[Item], rest: list[Item]) -> list[Item]:
    """Give a sentence the story that the grammar gave it, and a pasted bio its first one."""
    read = [one for one in rest if one.origin == "post" and one.slot != "topic"]
    stories = {(one.document_id, one.slot): one.story_id for one in read}
    uses: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for one in (*read, *observed):
        uses[one.slot, one.quote].append(one)
    bios = {
        (slot, quote): min(some, key=lambda one: (one.observed_at, one.story_id)).story_id
        for (slot, quote), some in uses.items()
        if len({one.document_id for one in some})
        >= (LONG_BIO_STORIES if len(quote.split()) >= LONG_BIO_WORDS else BIO_STORIES)
    }
    return [
        one._replace(
            story_id=stories.get((one.document_id, one.slot))
            or bios.get((one.slot, one.quote), one.story_id)
        )
        for one in observed
    ]
