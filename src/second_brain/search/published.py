"""Published documents, as the warehouse has them. Private ones are never selected."""

from collections.abc import Iterator

from second_brain.errors import BrainError
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.published import IS_PUBLISHED
from second_brain.vault.note import DOCUMENTS, Note
from second_brain.vault.places import PUBLISHED

PUBLIC = f"FROM documents WHERE {IS_PUBLISHED}"
STAMP = "concat_ws(' ', version, hash(title, url, published_at))"
BATCH = 2_000


def stamps(home: Home) -> dict[str, str]:
    """The stamp of each document, by path. A damaged warehouse has none: notes are still found."""
    try:
        found = warehouse.rows(home, f"SELECT id, {STAMP} AS stamp {PUBLIC}")
    except BrainError:
        return {}
    gone = ledger.forgotten(home)  # perhaps not yet rebuilt
    return {DOCUMENTS + row["id"]: row["stamp"] for row in found if row["id"] not in gone}


def notes(home: Home, paths: list[str]) -> Iterator[Note]:
    # One joined text binds far more quickly than a long list.
    wanted = "\n".join(path.removeprefix(DOCUMENTS) for path in paths)
    with warehouse.connect(home) as connection:
        cursor = connection.execute(
            f"SELECT id, title, text, url, published_at::DATE::TEXT {PUBLIC} "
            "AND id IN (SELECT unnest(string_split(?, chr(10))))",
            [wanted],
        )
        while batch := cursor.fetchmany(BATCH):
            for name, title, text, url, day in batch:
                yield Note(DOCUMENTS + name, PUBLISHED, title or "", text, PUBLISHED, day, url=url)
