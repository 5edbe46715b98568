"""Choosing the passages to read next, and dividing them among prompts."""

from collections.abc import Iterable, Iterator
from dataclasses import fields

import polars as pl

from brain_schemas.ledger import Entry, Reading
from second_brain.profile.observations import standing
from second_brain.profile.reading import prompt
from second_brain.profile.reading.excerpts import Excerpt, Post

FIRST_READING, PROMPT = 30_000, 7_500
"""In tokens, instructions included."""
OVERHEAD = prompt.tokens(prompt.prompt([]))

Batch = list[Excerpt]


class Posts:
    """Published documents, each cut into sentences when it is first asked for."""

    def __init__(self, documents: pl.DataFrame) -> None:
        self._documents = documents.select(field.name for field in fields(Post))
        self._rows = {one: row for row, one in enumerate(documents["id"])}
        self._posts: dict[str, Post] = {}

    def __contains__(self, document_id: str) -> bool:
        return document_id in self._rows

    def __getitem__(self, document_id: str) -> Post:
        if document_id not in self._posts:
            self._posts[document_id] = Post(*self._documents.row(self._rows[document_id]))
        return self._posts[document_id]


def already_read(posts: Posts, entries: list[Entry]) -> dict[str, set[int]]:
    """The positions of the sentences that have been read, in each document."""
    found: dict[str, set[int]] = {}
    for entry in standing(entries, Reading):
        if entry.document_id in posts:
            positions = posts[entry.document_id].positions(entry.marks)
            found.setdefault(entry.document_id, set()).update(positions)
    return found


def excerpts(posts: Posts, ranked: pl.DataFrame, read: dict[str, set[int]]) -> Iterator[Excerpt]:
    """The unread sentences in that order, with their neighbours. None comes twice."""
    taken = {document_id: set(positions) for document_id, positions in read.items()}
    for document_id, position in ranked.select("document_id", "position").iter_rows():
        post, done = posts[document_id], taken.setdefault(document_id, set())
        if position not in done and position < len(post.spans):
            positions = post.around(position, done)
            done.update(positions)
            yield Excerpt(post, positions)


def batches(found: Iterable[Excerpt], budget: int) -> list[Batch]:
    """As many of the first as the budget pays for, one batch to a prompt."""
    result: list[Batch] = []
    size = 0
    for excerpt in found:
        text = prompt.tokens(prompt.line(999, excerpt))
        heading = prompt.tokens(prompt.heading(excerpt.post))
        is_headed = bool(result) and any(one.post is excerpt.post for one in result[-1])
        cost = text + heading * (not is_headed)
        is_full = not result or size + cost > PROMPT
        if is_full:
            size, cost = 0, OVERHEAD + heading + text
        if cost > budget:
            break
        if is_full:
            result.append([])
        result[-1].append(excerpt)
        size, budget = size + cost, budget - cost
    return result
