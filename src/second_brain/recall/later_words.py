"""The newer memories that whoever is given an older one must see too.

Many a change of mind goes unmarked, since nothing small can tell it from a rule that holds beside
the old one. That they are on one subject is far easier to tell, and whoever reads both can judge.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from second_brain.recall.memories import Memories
from second_brain.recall.memory_matching import MemoryMatch, closeness, closest_first
from second_brain.vault.memory_note import MemoryNote

ASKED, LIKE_A_CHANGE = 0.5, 0.05
"""What is added for a newer memory's closeness to the question, and for its `odds_of_change`."""
WORTH_JUDGING, MAY_BE_ONE_SUBJECT = 0.22, 0.27
MOST_JUDGED, MOST_ENCODED = 4, 8


def later_words(
    known: Memories, notes: Sequence[MemoryNote], asked: Sequence[str] = (), *, words: bool = False
) -> list[list[MemoryNote]]:
    """For each memory, what marks it as outdated, and then what is likeliest to be on its subject.

    `asked` is what brought these memories up.
    """
    earliest = min((note.created for note in notes), default="9")
    newer = [one for one in known.standing if one.created > earliest]
    texts = [*(note.text for note in notes), *asked]
    rows = closeness(known.home, texts, newer, None if words else MOST_ENCODED)
    found = []
    for note, row in zip(notes, rows, strict=False):
        to_question = map(max, zip(*rows[len(notes) :] or [row], strict=True))
        scores = (own + ASKED * other for own, other in zip(row, to_question, strict=True))
        close = _on_its_subject(note, zip(newer, scores, strict=True))
        chain = [one for later in (note, *close) for one in (*_marking(known, later), later)]
        found.append([*{one.path: one for one in chain if one is not note}.values()])
    return found


def _on_its_subject(
    note: MemoryNote, scored: Iterable[tuple[MemoryNote, float]]
) -> list[MemoryNote]:
    """The owner has seen whatever came before they last restored it."""
    close = (
        MemoryMatch(later, score)
        for later, score in scored
        if score >= WORTH_JUDGING and later.created > note.affirmed
    )
    judged = (
        MemoryMatch(later, score + LIKE_A_CHANGE * _odds(later.text, note.text))
        for later, score in closest_first(close)[:MOST_JUDGED]
    )
    return [one.note for one in closest_first(judged) if one.score >= MAY_BE_ONE_SUBJECT]


@lru_cache(maxsize=4096)
def _odds(newer: str, older: str) -> float:
    """By words alone, which a prompt has time for."""
    from second_brain.vault.rivalry import odds_of_change

    return odds_of_change(newer, older)


def _marking(known: Memories, note: MemoryNote) -> list[MemoryNote]:
    """What marks it, what marks that, and so on; the last of them first."""
    chain = [note]
    while (rival := known.rivals.get(chain[0].path)) and rival not in chain:
        chain.insert(0, rival)
    return chain[:-1]
