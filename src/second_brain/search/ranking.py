"""Finding the best notes: tantivy picks the candidates, and each is then scored closely."""

from datetime import date
from itertools import chain

import tantivy
from tantivy import FieldType, Occur, Query

from second_brain.search.feedback import with_feedback
from second_brain.search.fields import SCHEMA, TEXT_FIELDS, marked, phrase
from second_brain.search.question import Question
from second_brain.search.scoring import Match, Scorer
from second_brain.search.view import View

Filters = list[tuple[Occur, Query]]
SPARE_CANDIDATES = 26


def rank(view: View, question: Question, filters: Filters, limit: int) -> list[Match]:
    scorer = Scorer(view, question)
    phrases = [(Occur.Must, phrase(quoted)) for quoted in question.phrases]
    found = _candidates(view, question, scorer, filters + phrases, limit)
    if not found and phrases and question.has_loose_words:
        found = _candidates(view, question, scorer, filters, limit)  # perhaps it is misquoted
    matches = [scorer.match(found[path]) for path in sorted(found)]  # ties stay in path order
    return _best_first(with_feedback(view, question, _best_first(matches)))[:limit]


def newest(view: View, filters: Filters, limit: int) -> list[Match]:
    found = view.top(_narrowed(Query.all_query(), filters), limit, order_by="day")
    found.sort(key=lambda document: (-document["day"][0], document["path"][0]))
    return [Match(0.0, document, -1) for document in found[:limit]]


def dated(first: date, last: date) -> Query:
    return Query.range_query(SCHEMA, "day", FieldType.Unsigned, first.toordinal(), last.toordinal())


def _candidates(
    view: View, question: Question, scorer: Scorer, filters: Filters, limit: int
) -> dict[str, tantivy.Document]:
    """The best by plain BM25, and the best of each kind that scoring lifts above them."""
    by_field = {
        field: [Query.term_query(SCHEMA, field, term, "freq") for term in scorer.weights]
        for field in TEXT_FIELDS
    }
    respelt = [phrase(form.split()) for form in sorted(scorer.other_spellings)]
    anywhere = _joined(Occur.Should, [*chain(*by_field.values()), *respelt])
    lifted = [
        _joined(Occur.Should, [marked("name", name) for name in question.names]),
        _joined(Occur.Must, by_field["names"]),
        _joined(Occur.Must, by_field["tags"]),
    ]
    if period := question.period:
        then = dated(*period)
        lifted.append(
            then if question.is_about_period else _narrowed(anywhere, [(Occur.Must, then)])
        )
    found = view.top(_narrowed(anywhere, filters), max(limit, 10) + SPARE_CANDIDATES)
    for query in lifted:
        found += view.top(_narrowed(query, filters), max(limit, 10))
    return {document["path"][0]: document for document in found}


def _best_first(matches: list[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.score)


def _narrowed(query: Query, filters: Filters) -> Query:
    silent = [(occur, Query.const_score_query(one, 0.0)) for occur, one in filters]
    return Query.boolean_query([(Occur.Must, query), *silent]) if filters else query


def _joined(occur: Occur, queries: list[Query]) -> Query:
    return Query.boolean_query([(occur, query) for query in queries])
