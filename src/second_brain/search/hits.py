"""Searching notes, captures and published documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from tantivy import Occur

from second_brain.errors import BrainError
from second_brain.models.installed import encoder_for
from second_brain.search.fields import Filters, at_paths, marked, narrowed, to_note
from second_brain.search.fusion import is_good
from second_brain.search.memories import FEW_MEMORIES, with_memories_lifted
from second_brain.search.question import parse
from second_brain.search.ranking import dated, newest, rank
from second_brain.search.scoring import Match
from second_brain.search.snippets import passage_snippet, snippet
from second_brain.search.succession import Succession
from second_brain.search.view import SearchIndex, View, search_index_of
from second_brain.storage.home import Home
from second_brain.text.periods import parse_period
from second_brain.text.shortening import shortened
from second_brain.vault.note import Note
from second_brain.vault.places import DRAFTS, PROJECT, PUBLISHED, TEAM, name_key

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder
    from second_brain.search.meaning import Meaning

Hit = dict[str, Any]
TITLE_LENGTH = 70
MAX_TAGS_SHOWN = 10
NO_DRAFTS = (Occur.MustNot, marked("is", "draft"))


class Findings(NamedTuple):
    hits: list[Hit]
    is_weak: bool
    """Whether none of the hits matches well."""
    waiting: int
    """How many notes were searched without all their vectors."""
    lacks_encoder: bool


def search(source: Home | SearchIndex, query: str, **options: Any) -> list[Hit]:
    """The hits of `find`."""
    return find(source, query, **options).hits


def find(
    source: Home | SearchIndex,
    query: str,
    *,
    limit: int = 10,
    place: str | None = None,
    tags: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    include_drafts: bool = False,
    include_retired: bool = False,
    words: bool = False,
) -> Findings:
    """The best hits first. With filters and an empty query, the newest notes that pass them.

    A server passes one `SearchIndex(home, watch=True)` for all its searches. A hit must have every
    tag; `since` and `until` are inclusive, and each is a day, a month or a year. With `words`, or
    with no encoder, meaning plays no part.
    """
    if limit < 1:
        raise BrainError(f"The limit is {limit}. Ask for at least one hit.")
    place = name_key(place.strip("/")) if place else None
    filters = _filters(place, tags, since, until)
    if not query.strip() and not filters:
        raise BrainError("There is nothing to search for. Give some words, or a filter.")
    if not include_drafts and place != DRAFTS:
        filters.append(NO_DRAFTS)
    search_index = search_index_of(source)
    wants_meaning = bool(query.strip()) and not words
    encoder = encoder_for(search_index.home) if wants_meaning else None

    def read(view: View) -> Findings:
        names = [*(name_key(one.name) for one in view.places), PUBLISHED, PROJECT, TEAM]
        if place and place not in names:
            raise BrainError(f"There is no place called {place!r}. Use one of: {', '.join(names)}.")
        succession = Succession(search_index.home, view, search_index.here)
        found, waiting = best(
            search_index, view, succession, query, filters, limit, encoder, include_retired
        )
        hits = [to_hit(match, succession) for match in found]
        return Findings(
            hits,
            not any(is_good(one, FEW_MEMORIES if one.is_memory else view.size) for one in found),
            waiting,
            wants_meaning and not encoder,
        )

    return search_index.read(read)


def best(
    search_index: SearchIndex,
    view: View,
    succession: Succession,
    query: str,
    filters: Filters,
    limit: int,
    encoder: "Encoder | None",
    include_retired: bool = False,
) -> tuple[list[Match], int]:
    """The matches to show, and how many notes wait for vectors. Any that do are set going."""
    question = parse(query, view.other_languages)
    meaning, waiting = None, 0
    if encoder and question.words and not question.is_about_period:
        from second_brain.search import background
        from second_brain.search.meaning import Meaning

        vectors = search_index.vectors(encoder)
        meaning = Meaning(vectors, view, question.subject)
        lacking, unused = vectors.backlog(view)
        if (waiting := len(lacking)) or len(unused):
            background.start(search_index)

    def ranked(passing: Filters) -> list[Match]:
        if query.strip():
            found = rank(view, question, passing, limit, meaning)
            return with_memories_lifted(found, query, search_index.here)
        return newest(view, passing, limit)

    if include_retired:
        found = ranked(filters)
    else:
        filters = [*filters, (Occur.MustNot, marked("is", "past"))]
        found, superseded = _standing(ranked, filters, limit, succession)
        found = _each_once([*found, *_heirs(superseded, succession, view, filters)])
    shown = _in_order(found, limit, succession, view, filters)
    return [_with_passage(one, meaning) if meaning else one for one in shown], waiting


def _with_passage(match: Match, meaning: "Meaning") -> Match:
    if match.cosine is None or match.coverage >= 0.5:
        return match
    return match._replace(passage_text=meaning.passage(to_note(match.document), match.passage))


def _filters(
    place: str | None, tags: Sequence[str], since: str | None, until: str | None
) -> Filters:
    filters = [(Occur.Must, marked("tag", name_key(tag.strip("#/ ")))) for tag in tags]
    if since or until:
        first = parse_period(since).first if since else date.min
        last = parse_period(until).last if until else date.max
        if first > last:
            raise BrainError(f"{since} is after {until}. Swap the two dates.")
        filters.append((Occur.Must, dated(first, last)))
    if place:
        filters.append((Occur.Must, marked("place", place)))
    return filters


def _standing(
    ranked: Callable[[Filters], list[Match]], filters: Filters, limit: int, succession: Succession
) -> tuple[list[Match], list[Match]]:
    """Those that stand, and the superseded ones that ranked among them.

    Only another note says that one is superseded, so that is asked of the best few alone.
    """
    hidden: list[Match] = []
    while True:
        paths = at_paths(*(match.path for match in hidden))
        kept, before = [], len(hidden)
        for match in ranked([*filters, (Occur.MustNot, paths)] if hidden else filters):
            if succession.successor(to_note(match.document)):
                hidden.append(match)
                continue
            kept.append(match)
            if len(kept) == limit:
                return kept, hidden
        if len(hidden) == before:
            return kept, hidden


def _heirs(
    superseded: list[Match], succession: Succession, view: View, filters: Filters
) -> Iterator[Match]:
    """A question may be in the words of a superseded memory. What replaced that takes its score."""
    for match in superseded:
        if match.is_memory and is_good(match, FEW_MEMORIES):
            heir = succession.last(to_note(match.document))
            for document in view.top(narrowed(at_paths(heir.path), filters), 1):
                yield Match(match.score, document, -1, is_memory=True)


def _each_once(matches: Iterable[Match]) -> list[Match]:
    found: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: -match.score):
        found.setdefault(match.path, match)
    return [*found.values()]


def _in_order(
    found: list[Match], limit: int, succession: Succession, view: View, filters: Filters
) -> list[Match]:
    """A newer note on the subject, or a copy's original, takes the place just above."""
    known = {match.path: match for match in found}
    succession.compare([to_note(match.document) for match in found[:limit]])
    placed: dict[str, Match] = {}
    for match in found[:limit]:
        chain = {match.path: match}
        note = to_note(match.document)
        while above := succession.newer(note) or succession.original(note):
            passing = view.top(narrowed(at_paths(above.path), filters), 1)
            if above.path in chain or not passing or succession.successor(above):
                break
            lifted = known.get(above.path) or Match(0, passing[0], -1, match.coverage)
            chain[above.path], note = lifted._replace(score=match.score), above
        for path in reversed(chain):
            placed.setdefault(path, chain[path])
    return [*placed.values()][:limit]


def to_hit(match: Match, succession: Succession) -> Hit:
    note = to_note(match.document)
    hit = {
        "path": note.path,
        "title": note.title or shortened(note.text[:1000], TITLE_LENGTH),
        "snippet": _snippet(note, match) or note.title,
        "score": round(match.score, 4),
        "provenance": note.provenance,
        "place": note.place,
        "date": note.date,
        "tags": note.tags[:MAX_TAGS_SHOWN],
    }
    if note.document_id:
        return hit | {"document_id": note.document_id, "url": note.url}
    others = {
        "superseded_by": succession.successor(note),
        "newer": succession.newer(note),
        "conflict_copy_of": succession.original(note),
    }
    marks = {
        "kind": note.kind,
        "repository": note.repository and note.repository[0],
        "is_for_another_repository": succession.is_for_elsewhere(note),
        "is_retired": note.is_past,
    }
    hit |= {key: value for key, value in marks.items() if value}
    return hit | {key: other.path for key, other in others.items() if other}


def _snippet(note: Note, match: Match) -> str:
    if match.passage_text:
        return passage_snippet(note, match.passage_text, is_first=not match.passage)
    return snippet(note, match.document["body"][0], match.offset)
