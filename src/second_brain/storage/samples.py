"""Which posts the ledger holds as voice samples."""

from brain_schemas.ledger import Sample, Unsample
from second_brain.storage import ledger
from second_brain.storage.home import Home


def sample_ids(home: Home) -> list[str]:
    """In the order that they were picked."""
    picked: dict[str, None] = {}
    for entry in ledger.read(home.require(), Sample, Unsample):
        picked.pop(entry.document_id, None)
        if isinstance(entry, Sample):
            picked[entry.document_id] = None
    return list(picked)
