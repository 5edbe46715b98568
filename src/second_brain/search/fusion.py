"""One score from a note's words and its meaning.

Fusing by rank would let the best of some poor keyword matches tie with a good match by meaning.
Here words count by how much of the question they answer, and a note of the very name asked for
scores several times more by its words than meaning can ever add.
"""

from typing import TYPE_CHECKING

from second_brain.search.scoring import Match

if TYPE_CHECKING:
    from second_brain.search.meaning import Meaning

WORDS_WEIGHT = 0.3
WHOLE_SHARE = 0.5
"""How much the note as a whole counts, beside its closest passage."""
UNRELATED = 0.3
"""Below this cosine, a note that has none of the words is no hit."""
CLOSE, MOST_WORDS = 0.45, 0.6
"""A good match has this cosine, or this share of the question's words, weighed by rarity."""


def fused(matches: list[Match], meaning: "Meaning", ideal: float) -> list[Match]:
    """`ideal` is about what a passage with all of the question's words would score."""
    known = meaning.closeness({match.key for match in matches})
    cosines = {
        key: WHOLE_SHARE * one.whole + (1 - WHOLE_SHARE) * one.best for key, one in known.items()
    }
    found = []
    for match in matches:
        close = known.get(match.key)
        if match.score or (close and close.best >= UNRELATED):
            # A note that has no vectors is taken to be as close as its words suggest.
            cosine = cosines.get(match.key, 0.15 + 0.45 * match.coverage)
            score = WORDS_WEIGHT * match.score / ideal + max(cosine, 0)
            found.append(match._replace(score=score, closeness=close))
    return found


def is_good(match: Match) -> bool:
    return match.coverage >= MOST_WORDS or bool(match.closeness and match.closeness.best >= CLOSE)
