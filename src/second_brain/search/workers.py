"""Reading many notes for the index, on several cores."""

import os
from collections.abc import Iterator
from itertools import chain

from second_brain.search.fields import Fields, fields_of
from second_brain.storage.workers import MOST_WORKERS, mapped
from second_brain.vault.places import VaultPlace
from second_brain.vault.reading import read_note

Task = tuple[VaultPlace, str, str]
"""A note's place, path and stamp."""

NOTES_A_WORKER = 1_000
"""With fewer, starting it costs more than it saves."""
BATCH = 16


def read_all(tasks: list[Task]) -> Iterator[Fields]:
    """In order."""
    batches = [tasks[at : at + BATCH] for at in range(0, len(tasks), BATCH)]
    count = min(os.cpu_count() or 1, MOST_WORKERS, len(tasks) // NOTES_A_WORKER)
    return chain.from_iterable(mapped(_read, batches, count if count > 1 else 0))


def _read(batch: list[Task]) -> list[Fields]:
    """Not by `file_of`: making a `Path` takes as long as reading a short note."""
    return [
        fields_of(read_note(f"{place.folder}/{path[len(place.prefix) :]}", path, place.name), stamp)
        for place, path, stamp in batch
    ]
