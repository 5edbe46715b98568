"""A short draft beside its closest post, a sentence at a time.

A passage's vector tells its subject. Whether the draft says the same of that subject, the opposite
or something new shows only between single sentences.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from second_brain.recall.closest import FOREIGN_COSINE, ClosePassage
from second_brain.studio.passages import Passage
from second_brain.text import wording
from second_brain.text.sentences import unwrapped

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder

MOST_QUOTES, MOST_READ, FEWEST_WORDS = 24, 30_000, 3


class SentencePair(NamedTuple):
    sentence: str
    quote: str
    cosine: float
    """Less `FOREIGN_COSINE` outside English."""


class SentencePairs:
    """Nothing is encoded until it is asked for."""

    def __init__(
        self, sentences: Sequence[str], post: Passage, close: ClosePassage, encoder: "Encoder"
    ) -> None:
        self.sentences, self.post, self.close, self._encoder = sentences, post, close, encoder

    @cached_property
    def all(self) -> list[SentencePair]:
        quotes, count = self._likeliest(), len(self.sentences)
        vectors = self._encoder.encode([*self.sentences, *quotes])
        cosines = vectors[:count] @ vectors[count:].T - FOREIGN_COSINE * (not self.close.is_english)
        return [
            SentencePair(sentence, quote, cosine)
            for sentence, row in zip(self.sentences, cosines.tolist(), strict=True)
            for quote, cosine in zip(quotes, row, strict=True)
        ]

    @property
    def beyond_the_subject(self) -> float:
        """How near the post the draft still is without its nearest sentence, or nearest third.

        Something new on an old subject has one sentence that names it. A repeat has more.
        """
        nearest = {one.sentence: one.cosine for one in sorted(self.all, key=lambda one: one.cosine)}
        ranked = sorted(nearest.values(), reverse=True)
        return ranked[: max(2, len(ranked) // 3)][-1] if ranked else 0

    def _likeliest(self) -> list[str]:
        """The title, and the sentences that have the draft's rarer words or are in its passage."""
        wanted = set(wording.terms(" ".join(self.sentences)))
        shared = {
            one: wanted.intersection(wording.terms(one))
            for one in wording.statements(unwrapped(self.post.text[:MOST_READ]))
            if len(wording.tokens(one)) >= FEWEST_WORDS
        }
        uses = Counter(term for terms in shared.values() for term in terms)

        def likelihood(quote: str) -> float:
            rarity = sum(uses[term] ** -0.5 for term in sorted(shared[quote]))
            return float(rarity + (quote in self.close.passage.text))

        ranked = sorted(shared, key=likelihood, reverse=True)
        return list(dict.fromkeys(filter(None, [self.post.title, *ranked])))[:MOST_QUOTES]
