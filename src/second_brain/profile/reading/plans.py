"""What a reader would be sent next."""

import polars as pl

from brain_schemas.ledger import Entry
from second_brain.profile.reading import ranking, shortlist
from second_brain.profile.reading.shortlist import FIRST_READING, Batch, Posts
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.published import IS_PUBLISHED


def readable(home: Home, entries: list[Entry]) -> pl.DataFrame:
    """The published documents of the last run, less any that were forgotten since."""
    found = warehouse.frame(
        home, f"FROM documents WHERE {IS_PUBLISHED} AND published_at IS NOT NULL"
    )
    return found.filter(~pl.col("id").is_in(list(ledger.tombstones(entries))))


def next_best(home: Home, budget: int = FIRST_READING) -> list[Batch]:
    """The best passages that have not been read."""
    entries = ledger.read(home.require())
    documents = readable(home, entries)
    posts = Posts(documents)
    read = shortlist.already_read(posts, entries)
    return shortlist.batches(
        shortlist.excerpts(posts, ranking.ranked(home, documents), read), budget
    )
