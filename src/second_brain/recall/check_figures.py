"""Figures that a draft gives differently from the post that told the same thing."""

from collections.abc import Iterator

from second_brain.storage import clock
from second_brain.studio import wording
from second_brain.studio.figures import Figure, figures, has_grown_with_time
from second_brain.studio.items import Row
from second_brain.studio.passages import Passage

SAME_SENTENCE, SAME_PASSAGE = 0.6, 0.3
"""The share of a sentence's words that an earlier one must have: alone, or in a close passage."""


def changed(sentence: str, by_words: list[Passage], by_meaning: list[Passage]) -> Iterator[Row]:
    """For each figure, the likeliest earlier telling, unless one of them has the same figure."""
    new = figures(sentence)
    words = _words(sentence)
    earlier = []
    for passages, needed in ((by_meaning, SAME_PASSAGE), (by_words, SAME_SENTENCE)):
        for passage in passages:
            quotes = wording.statements(passage.text)
            for at, quote in enumerate(quotes):
                if not (old := figures(quote)):
                    continue
                shared = words & _words(quote)
                # A post names its subject once, and gives the figure in the next sentence.
                around = " ".join([passage.title or "", *quotes[max(at - 1, 0) : at + 2]])
                count = (len(shared) + len(words & _words(around))) / 2
                if count >= max(needed * len(words), 2 if needed == SAME_PASSAGE else 3):
                    earlier.append((count / len(words), passage, quote, old))
    earlier.sort(key=lambda one: (one[0], one[1].published_at), reverse=True)
    for figure in new:
        if any(_agrees(figure, one, passage) for _, passage, _, old in earlier for one in old):
            continue
        for share, passage, quote, old in earlier:
            if rival := _rival(figure, new, old, is_retold=share >= SAME_SENTENCE):
                pair = {"sentence": sentence, "quote": quote, "by": "words"}
                yield pair | {"figure": figure.text, "was": rival.text} | passage.citation()
                break


def _words(sentence: str) -> set[str]:
    return {term for term in wording.terms(sentence) if not term[0].isdigit() and len(term) > 2}


def _agrees(new: Figure, old: Figure, passage: Passage) -> bool:
    years_since = (clock.today() - passage.published_at.date()).days / 365
    return new.equals(old) or has_grown_with_time(new, old, years_since)


def _rival(
    figure: Figure, new: list[Figure], old: list[Figure], *, is_retold: bool
) -> Figure | None:
    """The earlier figure that this one stands in for. Its unit may be in other words."""
    dropped = [one for one in old if not any(other.equals(one) for other in new)]
    same = [one for one in dropped if figure.counts_the_same(one)]
    if not same and is_retold:
        same = [one for one in dropped if _sort(one) == _sort(figure) != "date"]
        same = [one for one in same if len(same) == 1 or one.before == figure.before]
        return same[0] if same and len(new) <= len(old) else None
    return same[0] if same else None


def _sort(figure: Figure) -> str:
    unit = "".join(figure.unit[:1])
    return unit if unit == "date" or (unit and not unit.isalpha()) else "count"
