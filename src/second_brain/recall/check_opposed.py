"""Sentences of a draft that say the opposite of a published one."""

from collections.abc import Mapping, Sequence
from math import exp

from second_brain.recall.check_pairs import SentencePair, SentencePairs
from second_brain.recall.closest import ALIKE, ClosePassage
from second_brain.storage.rows import Row
from second_brain.studio.passages import Passage
from second_brain.studio.remarks import is_a_step_or_pointer, stands_alone, view_in
from second_brain.text import stances, wording

RELATED, NEAR = 0.4, 0.6
"""Two sentences have a say from the first cosine on, and one whole vote at the second."""
STEEPNESS, TITLE_VOTES = 12, 2
DOUBT, MAJORITY = 2, 0.12
"""So many votes are taken to abstain, and the rest must be against by this share of all."""
LONGEST_THESIS = 22
ON_THE_POINT = 0.3
"""How near the post the rest of the draft must be."""
Quote = tuple[Passage, str]


def opposed(
    by_words: Mapping[str, Sequence[Quote]],
    close: Mapping[str, Sequence[ClosePassage]],
    pairs: SentencePairs | None,
    *,
    is_long: bool,
) -> list[Row]:
    """For each sentence, `by_words` has those that share its words, and `close` the passages."""
    found: dict[tuple[str, str], Row] = {}

    def add(sentence: str, passage: Passage, quote: str, by: str) -> None:
        pair = {"sentence": sentence, "quote": quote, "by": by}
        if _may_oppose(sentence, quote, by, is_long=is_long):
            found[sentence, passage.story_id] = pair | passage.citation()

    if is_long:
        by_words = {one: quotes for one, quotes in by_words.items() if _is_a_view(one)}
    for sentence, quotes in by_words.items():
        alike = _quotes(close.get(sentence, ()))
        for by, some in (("meaning", alike), ("words", quotes)):
            for passage, quote in some:
                # What follows a colon mostly explains the view that stands before it.
                views = {quote, quote.partition(": ")[0]}
                is_opposed = any(
                    stances.opposes(sentence, one, is_close=by == "meaning") for one in views
                )
                if is_opposed or (by == "words" and _is_reversed(sentence, quote)):
                    add(sentence, passage, quote, by)
    if pairs and not found and (against := _voted_against(pairs)):
        pair = {"sentence": against.sentence, "quote": against.quote, "by": "meaning"}
        return [pair | pairs.post.citation()]
    return list(found.values())


def _is_reversed(sentence: str, quote: str) -> bool:
    """Much the same words, but one is for and the other against."""
    return stances.leaning(sentence) * stances.leaning(quote) < 0 and wording.retells(
        sentence, quote
    )


def _may_oppose(sentence: str, quote: str, by: str, *, is_long: bool) -> bool:
    """A short draft is all thesis. In a long one, only an opinion can oppose an opinion."""
    if not stances.may_hold(quote):
        return False
    if is_long:
        return wording.shared(sentence, quote) > 2 and _is_a_view(sentence) and _is_a_view(quote)
    if not wording.is_statement(sentence):
        return False
    is_held = _is_a_view(sentence) or _is_a_view(quote)
    return by == "words" or (is_held and _clashes(sentence, quote))


def _clashes(sentence: str, quote: str) -> bool:
    """The quote must show its side on its own. A heading that names a subject has none."""
    is_a_position = _is_a_view(quote) or (
        quote.endswith((".", "!")) and _is_a_thesis(quote) and stances.is_timeless(quote)
    )
    is_whole = is_a_position and stands_alone(quote) and not is_a_step_or_pointer(quote)
    return is_whole and stances.clashes(sentence, quote)


def _is_on_one_thing(pair: SentencePair, *, is_english: bool) -> bool:
    """To praise one side of a subject and blame another is no contradiction."""
    shared = wording.shared(pair.sentence, pair.quote)
    if not is_english:
        return shared >= wording.LEAST_SHARED
    return shared > 1 or 4 * shared >= len(wording.long_terms(pair.sentence))


def _is_a_thesis(sentence: str) -> bool:
    """A long sentence has several subjects, and its verdict may be on any of them."""
    is_brief = len(sentence.split()) <= LONGEST_THESIS and "`" not in sentence
    return is_brief and wording.is_statement(sentence) and stances.may_hold(sentence)


def _is_a_view(sentence: str) -> bool:
    return wording.is_statement(sentence) and bool(
        stances.is_verdict(sentence) or view_in(sentence)
    )


def _quotes(close: Sequence[ClosePassage]) -> list[Quote]:
    passages = (one.passage for one in close if one.score >= ALIKE)
    return [(one, line) for one in passages for line in [one.title, *one.text.split("\n")] if line]


def _voted_against(pairs: SentencePairs) -> SentencePair | None:
    """The plainest disagreement, if the draft and the post disagree on the whole.

    The encoder puts a view beside its opposite, so near sentences vote, by their words.
    """
    theses = {one for one in pairs.sentences if _is_a_thesis(one)}
    if not theses or not stances.argues(pairs.sentences):
        return None
    if pairs.beyond_the_subject < ON_THE_POINT:
        return None
    weights = {
        one: exp(STEEPNESS * (one.cosine - NEAR))
        * (TITLE_VOTES if one.quote == pairs.post.title else 1)
        for one in pairs.all
        if one.cosine >= RELATED and _is_on_one_thing(one, is_english=pairs.close.is_english)
        if one.sentence in theses and stances.may_hold(one.quote)
    }
    votes = {
        one: weight * stances.disagreement(one.sentence, one.quote)
        for one, weight in weights.items()
    }
    if sum(votes.values()) < MAJORITY * (sum(weights.values()) + DOUBT):
        return None
    plain = (one for one in votes if votes[one] > 0 and _clashes(one.sentence, one.quote))
    return max(plain, key=votes.__getitem__, default=None)
