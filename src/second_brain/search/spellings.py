"""The ways in which this collection spells a question's terms: joined up, or apart."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from second_brain.search.english import STOP_WORDS
from second_brain.search.fields import phrase
from second_brain.search.question import Question
from second_brain.search.view import View

LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
SHORTEST_PART, LONGEST_PART = 3, 12
MAX_WORDS = 32


class Spellings(NamedTuple):
    forms: list[str]
    """Each is one term, or several with spaces between."""
    frequency: int
    """About how many notes hold any of them."""


def spellings(view: View, question: Question) -> dict[str, Spellings]:
    """For each term. "UTF-8" is also "utf8", and "roadtrip" is also "road trip"."""
    found = {
        term: {form: view.frequency(form) for form in (term, *stems)}
        for term, stems in question.terms.items()
    }
    for term in [*question.terms][:MAX_WORDS]:
        for parts in _splits(view, term):
            found[term][" ".join(parts)] = view.count(phrase(parts))
    for one, two in pairwise(question.wordings[0][:MAX_WORDS]):
        is_compound = len(one) >= SHORTEST_PART <= len(two) or one.isdigit() != two.isdigit()
        if one in found and two in found and is_compound:
            found[one][one + two] = found[two][one + two] = view.frequency(one + two)
    return {
        term: Spellings([form for form in counts if counts[form]], sum(counts.values()))
        for term, counts in found.items()
    }


def _splits(view: View, term: str) -> Iterator[list[str]]:
    if not term.isalnum():
        return
    if len(parts := LETTERS_OR_DIGITS.findall(term)) > 1:
        yield parts
        return
    for cut in range(SHORTEST_PART, min(len(term) - SHORTEST_PART, LONGEST_PART) + 1):
        parts = [term[:cut], term[cut:]]
        if STOP_WORDS.isdisjoint(parts) and not term.isdigit() and all(map(view.has, parts[::-1])):
            yield parts
