"""Searching notes, captures and published documents."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from tantivy import Occur

from second_brain.errors import BrainError
from second_brain.search.fields import marked, to_note
from second_brain.search.question import parse
from second_brain.search.ranking import dated, newest, rank
from second_brain.search.scoring import Match
from second_brain.search.snippets import shortened, snippet
from second_brain.search.view import SearchIndex, View, search_index_of
from second_brain.storage.home import Home
from second_brain.text.periods import parse_period
from second_brain.vault.places import DRAFTS, PUBLISHED, name_key

Hit = dict[str, Any]
TITLE_LENGTH = 70
MAX_TAGS_SHOWN = 10


def search(
    source: Home | SearchIndex,
    query: str,
    *,
    limit: int = 10,
    place: str | None = None,
    tags: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    include_drafts: bool = False,
) -> list[Hit]:
    """The best hits first. With filters and an empty query, the newest notes that pass them.

    A server passes one `SearchIndex(home, watch=True)` for all its searches. A hit must have every
    tag; `since` and `until` are inclusive, and each is a day, a month or a year.
    """
    if limit < 1:
        raise BrainError(f"The limit is {limit}. Ask for at least one hit.")
    question = parse(query)
    filters = [(Occur.Must, marked("tag", name_key(tag.strip("#/ ")))) for tag in tags]
    if since or until:
        first = parse_period(since).first if since else date.min
        last = parse_period(until).last if until else date.max
        if first > last:
            raise BrainError(f"{since} is after {until}. Swap the two dates.")
        filters.append((Occur.Must, dated(first, last)))
    place = name_key(place.strip("/")) if place else None
    if place:
        filters.append((Occur.Must, marked("place", place)))
    if not query.strip() and not filters:
        raise BrainError("There is nothing to search for. Give some words, or a filter.")
    if not include_drafts and place != DRAFTS:
        filters.append((Occur.MustNot, marked("is", "draft")))

    def read(view: View) -> list[Hit]:
        names = [*(name_key(one.name) for one in view.places), PUBLISHED]
        if place and place not in names:
            raise BrainError(f"There is no place called {place!r}. Use one of: {', '.join(names)}.")
        found = (
            rank(view, question, filters, limit) if query.strip() else newest(view, filters, limit)
        )
        return [_hit(match) for match in found]

    return search_index_of(source).read(read)


def _hit(match: Match) -> Hit:
    note = to_note(match.document)
    hit = {
        "path": note.path,
        "title": note.title or shortened(" ".join(note.text[:1000].split()), TITLE_LENGTH),
        "snippet": snippet(note, match.document["body"][0], match.offset) or note.title,
        "score": round(match.score, 4),
        "provenance": note.provenance,
        "place": note.place,
        "date": note.date,
        "tags": note.tags[:MAX_TAGS_SHOWN],
    }
    return hit | ({"document_id": note.document_id, "url": note.url} if note.document_id else {})
