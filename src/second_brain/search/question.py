"""What was asked for. No character is an operator, except a pair of quotation marks."""

import re
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.search.english import LIGHT_WORDS, STOP_WORDS
from second_brain.search.terms import analyse, term_of, tokens
from second_brain.text.periods import Period, split_period
from second_brain.text.words import is_unspaced

QUOTED = re.compile(r'["“„«「]([^"“”„«»「」]*)["”“»」]')
MAX_CHARACTERS = 100_000
LIGHT_TERMS = frozenset(map(term_of, LIGHT_WORDS))
EMPTY_TERMS = LIGHT_TERMS.union(map(term_of, [*STOP_WORDS, "write", "note", "capture", "work"]))


class Question(NamedTuple):
    words: list[str]
    terms: list[str]
    """What is scored: the distinct terms, less stop words where there are others."""
    wording: list[str]
    """All of its terms, in order."""
    names: frozenset[str]
    """The titles that it asks for outright, as `analyse` gives them."""
    phrases: list[list[str]]
    has_loose_words: bool
    period: Period | None
    is_about_period: bool
    """Whether it names nothing but a time, as "what did I write yesterday?" does."""


def parse(query: str) -> Question:
    if len(query) > MAX_CHARACTERS:
        raise BrainError(f"A query holds up to {MAX_CHARACTERS:,} characters. Shorten it.")
    query = " ".join(query.split())
    found = tokens(query)
    telling = [word for word in found if word not in STOP_WORDS] or found
    terms = [term for word in telling for term in _terms_of(word)]
    phrases = [phrase for quoted in QUOTED.findall(query) if (phrase := analyse(quoted).split())]
    period, rest = split_period(query)
    return Question(
        words=found,
        terms=list(dict.fromkeys(terms)),
        wording=[term for word in found for term in _terms_of(word)],
        names=frozenset(f" {' '.join(map(term_of, some))} " for some in (found, telling) if some),
        phrases=phrases,
        has_loose_words=bool(tokens(QUOTED.sub(" ", query))),
        period=period,
        is_about_period=bool(period)
        and not phrases
        and set(map(term_of, tokens(rest))) <= EMPTY_TERMS,
    )


def _terms_of(word: str) -> list[str]:
    if is_unspaced(word) and len(word) > 1:
        return term_of(word).split()[1::2]  # the pairs: single characters match far too much
    return [term_of(word)]
