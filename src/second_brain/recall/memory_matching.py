"""Which memories a new memory, or a prompt, is about: by subject, by words and by meaning."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.models.installed import encoder_for
from second_brain.search.question import EMPTY_TERMS
from second_brain.search.terms import term_of, tokens
from second_brain.storage.home import Home
from second_brain.vault.memory_note import MemoryNote
from second_brain.vault.statements import Statement, statement_of
from second_brain.vault.subjects import choices_in, compete, rejected_in

FRAMING = """
always never not no don prefer preferred preference decide decided decision switch switched move now
instead rather only every please should must let project repo repository app code file add change
fix run over up out off more less keep yes ok okay thanks thank continue proceed sure
"""
"""Words of rules and requests, which say nothing of their subject."""
IGNORED = EMPTY_TERMS.union(map(term_of, FRAMING.split()))
SAME_MEANING, CLOSE_MEANING, RELATED_MEANING = 0.6, 0.42, 0.3
"""Cosines between short texts, for the default encoder."""
SAME_TOPIC, RESTATED = 0.48, 0.7
"""Between two topics without their values; and between texts that give no value of one type."""
MOST_TOPICS = 30


class MemoryMatch(NamedTuple):
    note: MemoryNote
    meaning: float | None
    """The cosine. None without the encoder."""
    shared: int
    """How many telling words both have."""
    overlap: float
    """Those, as a share of the shorter text's."""
    shares_subject: bool
    is_contradicted: bool
    """Whether the text chooses otherwise, or turns down what the memory names."""

    @property
    def score(self) -> float:
        signs = self.shares_subject + self.is_contradicted + self.overlap
        return (self.meaning or 0) + 0.3 * signs

    @property
    def is_reworded(self) -> bool:
        has_words = self.shared >= 2 and self.overlap > 0.6
        if self.meaning is None:
            return has_words
        return self.meaning >= (CLOSE_MEANING if has_words else SAME_MEANING)

    @property
    def is_related(self) -> bool:
        if self.meaning is None:
            return self.shares_subject or self.shared > 0
        return self.shares_subject or self.meaning >= RELATED_MEANING / (2 if self.shared else 1)

    @property
    def clearly_bears(self) -> bool:
        if self.shares_subject:
            return True
        if self.meaning is None:
            return self.shared >= 2 or self.overlap >= 0.5
        return self.meaning >= (RELATED_MEANING if self.shared else CLOSE_MEANING)


def compare(
    home: Home, text: str, notes: Sequence[MemoryNote], *, most_encoded: int = 200
) -> list[MemoryMatch]:
    """Closest first. `most_encoded` bounds the time spent on memories that have no vector yet."""
    terms, choices, rejected = telling_terms(text), choices_in(text), rejected_in(text)
    meanings = _meanings(home, text, notes, most_encoded) if terms else [None] * len(notes)
    found = []
    for note, meaning in zip(notes, meanings, strict=True):
        own = telling_terms(note.text)
        shared = len(terms & own)
        overlap = shared / max(1, min(len(terms), len(own)))
        # Naming another alternative raises a subject; a cue does so only if it names none.
        named = {subject for subject, chosen in choices.items() if chosen} or choices.keys()
        shares_subject = any(note.choices.get(subject) for subject in named)
        turned_down = {
            name for names in note.choices.values() for name in names if name.lower() in rejected
        }
        is_contradicted = compete(choices, note.choices) or bool(turned_down)
        found.append(MemoryMatch(note, meaning, shared, overlap, shares_subject, is_contradicted))
    return sorted(found, key=lambda one: -one.score)


def outdated_by(home: Home, text: str, matches: Sequence[MemoryMatch]) -> list[MemoryMatch]:
    """Those of `compare`'s matches that a new memory may replace, closest first."""
    new = statement_of(text)
    said = {one.note.path: statement_of(one.note.text) for one in matches}
    differing = [path for path, old in said.items() if new.differs_from(old)][:MOST_TOPICS]
    topics = _same_topics(home, new, [said[path] for path in differing])
    same = dict(zip(differing, topics, strict=True))

    def is_outdated(match: MemoryMatch) -> bool:
        old = said[match.note.path]
        if match.note.path in same:
            return (same[match.note.path] or match.is_reworded) and not _are_parallel(new, old)
        if new.adds_to(old):
            return match.is_reworded and (match.overlap == 1 or (match.meaning or 0) >= RESTATED)
        return match.is_reworded

    return [one for one in matches if one.is_contradicted or is_outdated(one)]


def _same_topics(home: Home, new: Statement, others: list[Statement]) -> list[bool]:
    with suppress(BrainError):
        if others and (encoder := encoder_for(home)):
            rows = encoder.encode([one.topic for one in (new, *others)])
            return [cosine >= SAME_TOPIC for cosine in (rows[1:] @ rows[0]).tolist()]
    own, theirs = telling_terms(new.topic), (telling_terms(one.topic) for one in others)
    return [2 * len(own & terms) > min(len(own), len(terms)) for terms in theirs]


def _are_parallel(first: Statement, second: Statement) -> bool:
    """One wording for two things: "Small mugs cost 8" and "Large mugs cost 12"."""
    one, other = _telling(first.topic), _telling(second.topic)
    return len(one) > 2 and one[1:] == other[1:] and one[0] != other[0]


def telling_terms(text: str) -> set[str]:
    return set(_telling(text))


def _telling(text: str) -> list[str]:
    terms = (term_of(word) for word in tokens(text) if word.strip())
    return [term for term in terms if term not in IGNORED]


def _meanings(
    home: Home, text: str, notes: Sequence[MemoryNote], most_encoded: int
) -> list[float | None]:
    with suppress(BrainError):  # a broken encoder is for `brain model status` to report
        if notes and (encoder := encoder_for(home)):
            from second_brain.models.vectors import VectorCache

            vectors = VectorCache(home, encoder)
            rows, is_known = vectors.known([note.text for note in notes])
            if new := [at for at, known in enumerate(is_known) if not known][:most_encoded]:
                texts, paths = [notes[at].text for at in new], [notes[at].path for at in new]
                rows[new], is_known[new] = vectors.get(texts, paths), True
            cosines = (rows @ encoder.encode([text])[0]).tolist()
            return [one if known else None for one, known in zip(cosines, is_known, strict=True)]
    return [None] * len(notes)
