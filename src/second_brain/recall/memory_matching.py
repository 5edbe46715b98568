"""Which memories a new memory, or a prompt, is about: by subject, by words and by meaning."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from second_brain.errors import BrainError
from second_brain.models.installed import DEFAULT, chosen, encoder_for
from second_brain.search.english import STOP_WORDS
from second_brain.search.languages import CODES, is_stop_word
from second_brain.search.question import EMPTY_TERMS
from second_brain.search.terms import term_of, tokens
from second_brain.storage.home import Home
from second_brain.vault.memory_note import MemoryNote
from second_brain.vault.rule_words import FRAMING, REQUESTING, spelled_out
from second_brain.vault.subjects import choices_in, puns_in

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder, Vectors

IGNORED = frozenset(f"{FRAMING} {REQUESTING}".split())
"""As written, not as stems: "managed" says nothing, and "manager" does."""
SHARED_WORD, SHARED_CHOICE, SHARED_SUBJECT, OVERLAP, PUN = 0.08, 0.25, 0.1, 0.3, -0.2
"""What each adds to a cosine, which is the default encoder's. Overlap counts only without one."""
FEW_TERMS = 7
RELATED, CLEARLY_BEARS, NEAR_THE_BEST = 0.2, 0.42, 0.15
MOST_JUDGED = 8
NEARLY_AS_LIKELY = 1.5
"""A new memory seldom takes back two, so a second must be about as likely as the first."""


class MemoryMatch(NamedTuple):
    note: MemoryNote
    score: float


def compare(
    home: Home, texts: Sequence[str], notes: Sequence[MemoryNote], *, most_encoded: int = 200
) -> list[MemoryMatch]:
    """The memories, closest first, each by the text that it is closest to."""
    rows = closeness(home, texts, notes, most_encoded)
    return closest_first(map(MemoryMatch, notes, map(max, zip(*rows, strict=True))))


def closest_first(matches: Iterable[MemoryMatch]) -> list[MemoryMatch]:
    return sorted(matches, key=lambda one: -one.score)


def closeness(
    home: Home, texts: Sequence[str], notes: Sequence[MemoryNote], most_encoded: int | None
) -> list[list[float]]:
    """For each text, its score with each memory.

    `most_encoded` bounds the time spent on memories that have no vector yet. With None, meaning
    plays no part.
    """
    rows: list[list[float | None]] = [[None] * len(notes)] * len(texts)
    if notes and most_encoded is not None and (encoder := _encoder(home, texts)):
        rows = _cosines(home, encoder, texts, notes, most_encoded)
    held = [_terms_and_subjects(note.text) for note in notes]
    return [
        [  # most pairs share nothing, and need no closer look
            cosine or 0 if asked.isdisjoint(own) else _score(text, note, cosine)
            for note, own, cosine in zip(notes, held, row, strict=True)
        ]
        for text, asked, row in zip(texts, map(_terms_and_subjects, texts), rows, strict=True)
    ]


@lru_cache(maxsize=4096)
def _terms_and_subjects(text: str) -> frozenset[str]:
    return telling_terms(text).union(choices_in(text))


def _score(text: str, note: MemoryNote, cosine: float | None) -> float:
    terms, own, choices = telling_terms(text), telling_terms(note.text), choices_in(text)
    shared = terms & own
    if shared and shared <= telling_terms(" ".join(puns_in(text, note.text))):
        return (cosine or 0) + PUN
    # Naming an alternative raises a subject; a cue does so only if the text names none.
    raised = [subject for subject, chosen in choices.items() if chosen] or choices
    subject = SHARED_SUBJECT * bool(choices.keys() & note.choices.keys())
    subject = SHARED_CHOICE if any(map(note.choices.get, raised)) else subject
    signs = subject + SHARED_WORD * min(len(shared), 2)
    if cosine is None:
        signs += OVERLAP * len(shared) / max(2, len(own))
    if subject or (shared and cosine is None):
        cosine = max(cosine or 0, RELATED)  # the encoder puts SQLite far from "migration"
    weight = FEW_TERMS / max(len(terms), FEW_TERMS)  # a long text shares words by chance
    return (cosine or 0) + weight * signs


def related(matches: Sequence[MemoryMatch]) -> list[MemoryNote]:
    return [one.note for one in matches if one.score >= RELATED]


def clearly_bearing(matches: Sequence[MemoryMatch]) -> list[MemoryNote]:
    """Those of `compare`'s matches that are worth interrupting a prompt for."""
    least = max(CLEARLY_BEARS, matches[0].score - NEAR_THE_BEST) if matches else 0
    return [one.note for one in matches if one.score >= least]


def outdated_by(home: Home, text: str, close: Sequence[MemoryNote]) -> list[MemoryNote]:
    """Those of the `related` memories that a new one may take back, the likeliest first."""
    from second_brain.vault.rivalry import odds_of_change

    encoder = _encoder(home, [text]) if close else None
    odds = [odds_of_change(text, note.text, encoder) for note in close[:MOST_JUDGED]]
    least = max(0, max(odds, default=0) - NEARLY_AS_LIKELY)
    return [one.note for one in closest_first(map(MemoryMatch, close, odds)) if one.score >= least]


@lru_cache(maxsize=4096)
def telling_terms(text: str) -> frozenset[str]:
    found = [word for word in tokens(spelled_out(text)) if word.strip() and word not in IGNORED]
    if _is_foreign(text):
        found = [word for word in found if not _is_foreign_stop_word(word)]
    return frozenset(term for word in found for term in term_of(word).split()) - EMPTY_TERMS


def _is_foreign(text: str) -> bool:
    """Whether a sentence is not in English, which `language_of` needs a paragraph to tell."""
    found = [word for word in tokens(text) if word.isalpha()]
    others = [word for word in found if word not in IGNORED and word not in STOP_WORDS]
    english = len(found) - len(others)
    if 3 * english > len(found):
        return False
    return sum(not word.isascii() or _is_foreign_stop_word(word) for word in others) > english


@cache
def _is_foreign_stop_word(word: str) -> bool:
    return len(word) < 7 and any(is_stop_word(word, language) for language in CODES)


def _encoder(home: Home, texts: Sequence[str]) -> "Encoder | None":
    """None for other languages too, in which the default encoder finds all sentences alike."""
    with suppress(BrainError):  # a broken encoder is for `brain model status` to report
        model = chosen(home)
        if model and (model.name != DEFAULT or not _is_foreign(" ".join(texts))):
            return encoder_for(home)
    return None


@lru_cache(maxsize=16)
def _vector(encoder: "Encoder", text: str) -> "Vectors":
    return encoder.encoding(text).vector


def _cosines(
    home: Home,
    encoder: "Encoder",
    texts: Sequence[str],
    notes: Sequence[MemoryNote],
    most_encoded: int,
) -> list[list[float | None]]:
    """For each text, its cosine with each memory that has a vector."""
    from second_brain.models.vectors import VectorCache

    vectors = VectorCache(home, encoder)
    rows, is_known = vectors.known([*(note.text for note in notes), *texts])
    if new := [at for at in range(len(notes)) if not is_known[at]][:most_encoded]:
        wording, paths = [notes[at].text for at in new], [notes[at].path for at in new]
        rows[new], is_known[new] = vectors.get(wording, paths), True
    # These are not saved: they belong to no note, so nothing would ever erase them.
    if asked := [at for at in range(len(texts)) if not is_known[len(notes) + at]]:
        rows[len(notes) :][asked] = [_vector(encoder, texts[at]) for at in asked]
    return [
        [one if known else None for one, known in zip(cosines, is_known, strict=False)]
        for cosines in (rows[len(notes) :] @ rows[: len(notes)].T).tolist()
    ]
