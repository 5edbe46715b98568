"""Notes that are copies of each other, rather than pages made from one template."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from second_brain.recall.lint_vault import DATED
from second_brain.storage import cache
from second_brain.storage.filters import among
from second_brain.storage.frame_cache import per_document
from second_brain.storage.home import Home
from second_brain.storage.release import code_signature
from second_brain.text.prose import length
from second_brain.text.similarity import are_near, buckets, near_pairs, suspects
from second_brain.vault.note import Note
from second_brain.vault.syntax import without_comments

FEWEST_WORDS = 15
"""Stubs and one-line bookmarks are alike without being copies."""
TEMPLATE_USES = 5
"""A line that is in this many notes came from a template."""


def duplicates(home: Home, notes: list[Note]) -> list[tuple[str, str]]:
    """The path of each copy, and of what it copies. Kept until a suspected note changes."""
    texts = _frame({note.path: note.text for note in notes})
    versions = texts.with_columns(version=pl.struct("id", "text").hash())
    pairs = suspects(texts, per_document(home, "note-buckets", versions, buckets))
    suspected = versions.filter(among("id", pl.concat([pairs["id"], pairs["other_id"]])))
    file = home.derived / "duplicates.json"
    inputs = code_signature(), suspected["version"].to_list()
    if (found := cache.read_json(file, inputs)) is None:
        alike = {path for pair in pairs.filter(are_near(texts, pairs)).rows() for path in pair}
        found = [*_copies([note for note in notes if note.path in alike])] if alike else []
        cache.write_json(file, inputs, found)
    return [(copy, original) for copy, original in found]


def _copies(alike: list[Note]) -> Iterator[tuple[str, str]]:
    lines = {note.path: _lines(note) for note in alike}
    uses = Counter(line for some in lines.values() for line in set(some))
    own = {
        path: "\n".join(line for line in some if uses[line] < TEMPLATE_USES)
        for path, some in lines.items()
    }
    originals: dict[str, str] = {}
    for first, second in sorted(map(sorted, near_pairs(_frame(own, FEWEST_WORDS)).rows())):
        # One day's note carries over the tasks of the day before.
        days = [DATED.findall(path.rpartition("/")[2]) for path in (first, second)]
        if not all(days) or days[0] == days[1]:
            originals.setdefault(second, originals.get(first, first))
    copies = Counter(originals.values())
    # So many alike are a template that fills in a word on each line.
    yield from (pair for pair in originals.items() if copies[pair[1]] < TEMPLATE_USES - 1)


def _lines(note: Note) -> list[str]:
    return [line.strip() for line in without_comments(note.text).split("\n")]


def _frame(texts: dict[str, str], fewest_words: int = 0) -> pl.DataFrame:
    frame = pl.DataFrame(
        {"id": list(texts), "text": list(texts.values())}, {"id": pl.String, "text": pl.String}
    )
    text = pl.col("text")
    if fewest_words:
        frame = frame.filter(length(text) >= fewest_words)
    # Similarity skips web addresses, but two bookmarks differ in nothing else.
    return frame.with_columns(text.str.replace_all("://", " ", literal=True))
