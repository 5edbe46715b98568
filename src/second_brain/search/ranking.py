"""Finding the best notes: tantivy picks the candidates, and each is then scored closely."""

from datetime import date
from itertools import chain
from typing import TYPE_CHECKING

import tantivy
from tantivy import FieldType, Occur, Query

from second_brain.search.feedback import with_feedback
from second_brain.search.fields import (
    MEMORIES,
    SCHEMA,
    TEXT_FIELDS,
    Filters,
    marked,
    narrowed,
    phrase,
    with_content,
)
from second_brain.search.fusion import fused
from second_brain.search.question import Question
from second_brain.search.scoring import Match, Scorer
from second_brain.search.view import View
from second_brain.vault.places import is_template

if TYPE_CHECKING:
    from second_brain.search.meaning import Meaning

SPARE_CANDIDATES = 26
CLOSE_CANDIDATES = 32


def rank(
    view: View, question: Question, filters: Filters, limit: int, meaning: "Meaning | None" = None
) -> list[Match]:
    """The best first: at least `limit`, where there are so many."""
    scorer = Scorer(view, question)
    phrases = [
        (Occur.Must, _joined(Occur.Should, [*map(phrase, stemmed)])) for stemmed in question.phrases
    ]
    found = _candidates(view, question, scorer, filters + phrases, limit, meaning)
    if not found and phrases and question.has_loose_words:  # perhaps it is misquoted
        found = _candidates(view, question, scorer, filters, limit, meaning)
    matches = [scorer.match(found[path]) for path in sorted(found)]  # ties stay in path order
    if memories := set(view.keys(MEMORIES)):
        matches = [one._replace(is_memory=one.key in memories) for one in matches]
    matches = _best_first(with_feedback(view, question, _best_first(matches)))
    if meaning:
        matches = _best_first(fused(matches, meaning.closeness(matches), scorer.ideal))
    if any(term.startswith("templat") for term in question.terms):
        return matches
    return _best_first([*map(_lower_if_template, matches)])


def _lower_if_template(match: Match) -> Match:
    """It has the words of all the notes that were made from it, and little else."""
    return match._replace(score=match.score / 2) if is_template(match.path) else match


def newest(view: View, filters: Filters, limit: int) -> list[Match]:
    found = view.top(narrowed(Query.all_query(), filters), limit, order_by="day")
    found.sort(key=lambda document: (-document["day"][0], document["path"][0]))
    return [Match(0.0, document, -1) for document in found[:limit]]


def dated(first: date, last: date) -> Query:
    return Query.range_query(SCHEMA, "day", FieldType.Unsigned, first.toordinal(), last.toordinal())


def _candidates(
    view: View,
    question: Question,
    scorer: Scorer,
    filters: Filters,
    limit: int,
    meaning: "Meaning | None",
) -> dict[str, tantivy.Document]:
    """The best by plain BM25, and the best of each kind that scoring lifts above them."""
    by_field = {
        field: [
            [Query.term_query(SCHEMA, field, stem, "freq") for stem in stems]
            for stems in scorer.stems
        ]
        for field in TEXT_FIELDS
    }
    respelt = [phrase(form.split()) for form in sorted(scorer.other_spellings)]
    anywhere = _joined(Occur.Should, [*chain(*chain(*by_field.values())), *respelt])
    lifted = [
        _joined(Occur.Should, [marked("name", name) for name in question.names]),
        *(
            _joined(Occur.Must, [_joined(Occur.Should, stems) for stems in by_field[field]])
            for field in ("names", "tags")
        ),
    ]
    memories = [(Occur.Must, MEMORIES)] if view.count(MEMORIES) else []
    if memories:
        lifted.append(narrowed(anywhere, memories))
    if period := question.period:
        then = dated(*period)
        lifted.append(
            then if question.is_about_period else narrowed(anywhere, [(Occur.Must, then)])
        )
    found = view.top(narrowed(anywhere, filters), max(limit, 10) + SPARE_CANDIDATES)
    for query in lifted:
        found += view.top(narrowed(query, filters), max(limit, 10))
    if meaning:
        keys = meaning.closest(filters, max(limit, CLOSE_CANDIDATES))
        keys += meaning.closest(filters + memories, limit) if memories else []
        keys = [*{*keys} - {document["content"][0] for document in found}]
        found += view.top(narrowed(with_content(keys), filters), 2 * len(keys))
    return {document["path"][0]: document for document in found}


def _best_first(matches: list[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.score)


def _joined(occur: Occur, queries: list[Query]) -> Query:
    return Query.boolean_query([(occur, query) for query in queries])
