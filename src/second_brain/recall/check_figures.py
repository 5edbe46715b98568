"""Figures that a draft gives differently from the post that told the same thing."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from second_brain.recall.check_news import OF_NOW
from second_brain.recall.closest import FOREIGN_COSINE
from second_brain.storage import clock
from second_brain.storage.rows import Row
from second_brain.studio.figures import Figure, figures, has_grown_with_time
from second_brain.studio.passages import Passage
from second_brain.text import wording
from second_brain.text.words import fold

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder

SAME_SENTENCE, SAME_STORY = 0.6, 0.35
"""The share of a sentence's words that an earlier one must have: alone, or in the same story."""
RUNNER_UP = 0.2
MOST_READ = 30_000
SAME_MATTER, SAME_UNIT = 0.45, 0.3
"""The cosine of two sentences that give one figure, and what it gains if they name one unit."""
ANOTHER_YEAR = -0.1
"""A post names many years, so their sentences must be nearer."""
MOST_PAIRED, MOST_RIVALS, MOST_GROWTH = 4, 4, 20
PLAINLY_THE_SAME = 5
"""The words to share, in a long draft. Reports reuse short sentences with new figures."""


class Telling(NamedTuple):
    share: float
    passage: Passage
    quote: str
    figures: list[Figure]


def changed(
    sentence: str, by_words: list[Passage], same_story: list[Passage], *, is_long: bool
) -> Iterator[Row]:
    """For each figure, the likeliest earlier telling, unless one as likely has the same figure."""
    new, words = figures(sentence), _words(sentence)
    earlier = [
        *(one for passage in same_story for one in _tellings(words, passage, is_same_story=True)),
        *(one for passage in by_words for one in _tellings(words, passage, is_same_story=False)),
    ]
    last_year = _last_year(new)
    earlier = [one for one in earlier if one.passage.published_at.year >= last_year]
    if is_long:
        earlier = [one for one in earlier if _shared(sentence, one.quote) >= PLAINLY_THE_SAME]
    earlier.sort(key=lambda one: (one.share, one.passage.published_at), reverse=True)
    earlier = [one for one in earlier if one.share >= earlier[0].share - RUNNER_UP]
    for figure in new:
        if any(_agrees(figure, old, one.passage) for one in earlier for old in one.figures):
            continue
        for share, passage, quote, old in earlier:
            if figure.is_years and share < SAME_SENTENCE:
                continue  # one story has many spans of years
            if rival := _rival(
                figure, new, old, is_retold=share >= SAME_SENTENCE and len(words) > 3
            ):
                pair = {"sentence": sentence, "quote": quote, "by": "words"}
                yield pair | {"figure": figure.text, "was": rival.text} | passage.citation()
                break


def changed_in_retelling(
    sentences: list[str], posts: list[Passage], encoder: "Encoder", is_english: bool
) -> Iterator[Row]:
    """Figures that the posts which a draft retells lack, where one has another of the kind.

    A story in other words shares too few with any one sentence for `changed` to pair them, so the
    sentences are paired by meaning.
    """
    new = [(one, figure) for one in sentences for figure in figures(one)]
    last_year = _last_year(figure for _, figure in new)
    old = [
        (post, quote, figure)
        for post in posts
        if post.published_at.year >= last_year
        for quote in wording.statements(post.text[:MOST_READ])
        for figure in _dated_figures(quote, post)
    ]
    dropped = [one for one in old if not any(_is_kept(one[2], figure) for _, figure in new)]
    years = sum(figure.unit == ("date",) for _, figure in new)
    vector = cache(lambda text: encoder.encode([text])[0])
    for sentence, figure in new[:MOST_PAIRED]:
        is_one_of_years = figure.unit == ("date",) and years > 1  # a timeline, and no one story
        if is_one_of_years or any(_agrees(figure, one, post) for post, _, one in old):
            continue
        rivals = [one for one in dropped if _may_stand_for(figure, one[2])]
        rivals.sort(key=lambda one: (figure.counts_the_same(one[2]), _shared(sentence, one[1])))
        nearness = {
            (post, quote, one): vector(sentence) @ vector(quote)
            + (ANOTHER_YEAR if _sort(one) == "date" else SAME_UNIT * figure.counts_the_same(one))
            for post, quote, one in rivals[-MOST_RIVALS:]
        }
        if max(nearness.values(), default=0) >= SAME_MATTER + FOREIGN_COSINE * (not is_english):
            post, quote, rival = max(nearness, key=nearness.__getitem__)
            pair = {"sentence": sentence, "quote": quote, "by": "meaning"}
            yield pair | {"figure": figure.text, "was": rival.text} | post.citation()


def _dated_figures(quote: str, post: Passage) -> list[Figure]:
    """What a post tells of "today" happened in its year."""
    year = post.published_at.year
    now = [Figure(str(year), year, ("date",), "", False)] if OF_NOW.search(fold(quote)) else []
    return figures(quote) + now


def _last_year(named: Iterable[Figure]) -> float:
    """A post from before a year that the draft names cannot tell the same thing."""
    return max((one.value for one in named if one.unit == ("date",)), default=0)


def _may_stand_for(new: Figure, old: Figure) -> bool:
    """The same kind of amount, and one that memory could have turned into the other."""
    smaller, larger = sorted((new.value, old.value))
    is_same_kind = _sort(new) == _sort(old) in ("count", "date")
    return new.counts_the_same(old) or (is_same_kind and larger <= MOST_GROWTH * smaller)


def _shared(sentence: str, quote: str) -> int:
    return len(_words(sentence) & _words(quote))


def _is_kept(old: Figure, new: Figure) -> bool:
    """In "30 posts in 30 days", one can change without the other."""
    return new.equals(old) and _sort(new) == _sort(old)


def _tellings(words: set[str], passage: Passage, *, is_same_story: bool) -> Iterator[Telling]:
    quotes = wording.statements(passage.text)
    for at, quote in enumerate(quotes):
        if len(shared := words & (own := _words(quote))) < 2 or not (old := figures(quote)):
            continue
        # A post names its subject once, and gives the figure in the next sentence.
        around = " ".join([passage.title or "", *quotes[max(at - 1, 0) : at + 2]])
        share = (len(shared) + len(words & _words(around))) / 2 / len(words)
        is_alike = share >= SAME_SENTENCE and len(shared) >= max(3, SAME_STORY * len(own))
        if is_alike or (is_same_story and share >= SAME_STORY):
            yield Telling(share, passage, quote, old)


def _words(sentence: str) -> set[str]:
    return {term for term in wording.terms(sentence) if not term[0].isdigit() and len(term) > 2}


def _agrees(new: Figure, old: Figure, passage: Passage) -> bool:
    years_since = (clock.today() - passage.published_at.date()).days / 365
    is_other = new.unit and old.unit and _sort(new) != _sort(old)
    return (new.equals(old) and not is_other) or has_grown_with_time(new, old, years_since)


def _rival(
    figure: Figure, new: list[Figure], old: list[Figure], *, is_retold: bool
) -> Figure | None:
    """The earlier figure that this one stands in for. Its unit may be in other words."""
    if is_retold and len(new) == len(old):
        placed = old[new.index(figure)]
        if figure.counts_the_same(placed):
            return placed
    dropped = [one for one in old if not any(other.equals(one) for other in new)]
    same = [one for one in dropped if figure.counts_the_same(one)]
    if not same and is_retold:
        same = [one for one in dropped if _sort(one) == _sort(figure) != "date"]
        same = [one for one in same if len(same) == 1 or one.before == figure.before]
        return same[0] if same and len(new) <= len(old) else None
    return same[0] if same else None


def _sort(figure: Figure) -> str:
    unit = "".join(figure.unit[:1])
    if unit == "date" or (unit and not unit.isalpha()):
        return unit
    return "time" if figure.is_time else "count"
