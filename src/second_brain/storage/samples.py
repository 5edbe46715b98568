"""Which posts the ledger holds as voice samples."""

from collections.abc import Iterable

from brain_schemas.ledger import Entry, Sample, Unsample
from second_brain.storage import ledger
from second_brain.storage.home import Home


def sample_ids(home: Home) -> list[str]:
    return samples_among(ledger.read(home.require(), Sample, Unsample))


def samples_among(entries: Iterable[Entry]) -> list[str]:
    """In the order that they were picked."""
    picked: dict[str, None] = {}
    for entry in entries:
        if isinstance(entry, Sample | Unsample):
            picked.pop(entry.document_id, None)
        if isinstance(entry, Sample):
            picked[entry.document_id] = None
    return list(picked)
