"""One score from a note's words and its meaning.

Fusing by rank would let the best of some poor keyword matches tie with a good match by meaning.
Here words count by the cube of how well they answer the question. So a stray word adds next to
nothing, and a note of the very name asked for scores far more than meaning can ever add.
"""

from math import log
from typing import TYPE_CHECKING

from second_brain.search.scoring import Match

if TYPE_CHECKING:
    from second_brain.search.meaning import Meaning

WORDS_WEIGHT = 0.6
STUB_LENGTH, STUB_WEIGHT = 120, 0.06
"""A note of a few words is close to too many questions, so its cosine is lowered."""
UNRELATED = 0.2
"""Below this cosine, one that has none of the words is no hit."""
MOST_WORDS = 0.7


def fused(matches: list[Match], meaning: "Meaning", ideal: float) -> list[Match]:
    """`ideal` is about what a passage with all of the question's words would score by them."""
    known = meaning.closeness({match.key for match in matches})
    found = []
    for match in matches:
        if close := known.get(match.key):
            cosine = close.cosine - (0 if match.is_memory else _stub_penalty(match))
            match = match._replace(cosine=cosine, passage=close.passage)
        else:  # it has no vectors, and is taken to be as close as its words suggest
            cosine = 0.15 + 0.4 * match.coverage
        if match.score or cosine >= UNRELATED:
            score = WORDS_WEIGHT * (match.score / ideal) ** 3 + max(cosine, 0)
            found.append(match._replace(score=score))
    return found


def by_chance(size: int) -> float:
    """About the highest cosine that an unrelated question reaches among so many notes."""
    return 0.25 + 0.022 * log(size + 1)


def is_good(match: Match, size: int) -> bool:
    return match.coverage >= MOST_WORDS or (match.cosine or 0) >= by_chance(size)


def _stub_penalty(match: Match) -> float:
    return STUB_WEIGHT * max(log(STUB_LENGTH / (len(match.document["body"][0]) + 10)), 0)
