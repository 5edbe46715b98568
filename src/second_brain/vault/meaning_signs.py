"""What the encoder adds to the signs that one rule takes back another.

A change of mind says the same thing but for one part, and that part is of a kind in both: a tool
and a tool, a day and a day. So each word looks for its closest word in the other rule, and what is
left over on the two sides is compared.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from second_brain.models.encoder import Encoder, Vectors
from second_brain.text.words import stem
from second_brain.vault.statements import FILLERS, RuleWord, statement_of
from second_brain.vault.word_signs import Signs, named, topics


class Encoded(NamedTuple):
    vector: Vectors
    terms: list[str]
    """For each word, its stem, or nothing if it only frames the rule."""
    words: Vectors


def meaning_signs(newer: str, older: str, encoder: Encoder) -> Signs:
    new, old = named(statement_of(newer), statement_of(older))
    ours, theirs = _encoded(encoder, new.text), _encoded(encoder, old.text)
    whole = float(ours.vector @ theirs.vector)

    def closeness(words: list[RuleWord], other: Vectors) -> float:
        return float(_encoded(encoder, _text(words)).vector @ other) if words else whole

    first, second = topics(new, old)
    about = _encoded(encoder, _text(second) or old.text).vector
    denied = [closeness(one, theirs.vector) for one in new.denials]
    denied += [closeness(one, ours.vector) for one in old.denials]
    signs = {
        "closeness": whole,
        "closeness of topics": closeness(first, about),
        "closeness of what is denied": max(denied, default=0.3) - 0.3,
    }
    for name, share in (("in context", 0), ("apart", 1)):
        # Each word's vector also carries its whole sentence, which can be taken out.
        vectors = [one.words - share * one.words.mean(axis=0) for one in (ours, theirs)]
        cosines = _units(vectors[0]) @ _units(vectors[1]).T
        left = [(1 - cosines.max(axis=1 - at)) ** 2 @ vectors[at] for at in (0, 1)]
        signs[f"likeness of what differs, {name}"] = float(_units(left[0]) @ _units(left[1]))
        found = [_matched(cosines, ours, theirs), _matched(cosines.T, theirs, ours)]
        signs |= {f"{key}, {name}": max(one[key] for one in found) for key in found[0]}
    return signs


def _matched(cosines: Vectors, one: Encoded, other: Encoded) -> Signs:
    """How well its words are matched in the other; and its own words, by the other's own."""
    telling = cosines[_telling(one, [])].max(axis=1)
    own = cosines[_telling(one, other.terms)][:, _telling(other, one.terms)].max(axis=1)
    return {
        "mean match": float(telling.mean()),
        "worst match": float(telling.min()),
        "worst match of what differs": float(own.min()),
    }


def _telling(one: Encoded, shared: list[str]) -> list[int]:
    """Where its words are that say something and are not shared. All, if there are none."""
    found = [at for at, term in enumerate(one.terms) if term and term not in shared]
    return found or [*range(len(one.terms))]


@lru_cache(maxsize=256)
def _encoded(encoder: Encoder, text: str) -> Encoded:
    vector, pieces, vectors = encoder.encoding(text)
    starts = [at for at, piece in enumerate(pieces) if not at or not piece.startswith("##")]
    words = " ".join(pieces).replace(" ##", "").split(" ")
    means = np.array([part.mean(axis=0) for part in np.split(vectors, starts[1:])], np.float32)
    kept = [at for at, word in enumerate(words) if word.isalnum()] or [0]
    return Encoded(
        vector, [stem(words[at]) * (words[at] not in FILLERS) for at in kept], means[kept]
    )


def _units(vectors: Vectors) -> Vectors:
    found: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return found


def _text(words: list[RuleWord]) -> str:
    return " ".join(word.text for word in words)
