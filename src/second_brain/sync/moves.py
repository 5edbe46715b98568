"""Finding the notes that one machine moved while another changed them.

Git takes two files for one if half their bytes agree. So it loses a short note that grew after its
move, and confuses two that share their front matter. Here a note has moved if a new one holds its
words.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from second_brain.storage.home import Home
from second_brain.sync.additions import header_and_body, is_vault_note
from second_brain.sync.repository import changed, contents
from second_brain.vault.memory_note import MEMORIES

ENOUGH, SAME_NAME = 0.6, 0.35
"""The share of a note's wording that the new one must hold, and what one file name counts for."""

Wording = set[tuple[str, str]]


class MovedNote(NamedTuple):
    """Its path in each of three commits."""

    base: str
    ours: str
    theirs: str


def moved_notes(home: Home, base: str, ours: str, theirs: str) -> Iterator[MovedNote]:
    """Those that both sides changed or moved, and at least one moved. Forgetting is no move."""
    sides = ours, theirs
    touched = set.intersection(*(set(_notes(home, "MD", base, side)) for side in sides))
    names = sorted(name for name in touched if not name.startswith(MEMORIES))
    if not names:
        return
    here, there = (_paths_in(home, base, side, names) for side in sides)
    taken = set.intersection(*(set(_notes(home, "A", base, side)) for side in sides))
    for name in sorted(here.keys() & there.keys()):
        paths = {here[name], there[name]}
        # One side may have given the new name to another note.
        if paths != {name} and (len(paths) == 1 or taken.isdisjoint(paths)):
            yield MovedNote(name, here[name], there[name])


def _paths_in(home: Home, base: str, side: str, names: list[str]) -> dict[str, str]:
    """Where each note is on one side. Two that went into one new note were not just moved."""
    gone = set(_notes(home, "D", base, side)).intersection(names)
    added = _wordings(home, side, _notes(home, "A", base, side) if gone else [])
    before = _wordings(home, base, sorted(gone))
    found = {name: name for name in names if name not in gone}
    moved = {name: _holder(name, wording, added) for name, wording in before.items()}
    targets = [*moved.values()]
    return found | {name: path for name, path in moved.items() if path and targets.count(path) == 1}


def _holder(name: str, wording: Wording, added: dict[str, Wording]) -> str | None:
    """None where two new notes hold it equally, as they hold the lines of a template."""
    shares = {
        path: len(wording & other) / max(len(wording), 1)
        + SAME_NAME * (PurePosixPath(path).name == PurePosixPath(name).name)
        for path, other in added.items()
    }
    least = max([ENOUGH, *shares.values()])
    best = [path for path, share in shares.items() if share >= least]
    return best[0] if len(best) == 1 else None


def _notes(home: Home, kinds: str, base: str, side: str) -> list[str]:
    found = changed(home, f"--diff-filter={kinds}", base, side)
    return [name for name in found if is_vault_note(name) and "\n" not in name]


def _wordings(home: Home, commit: str, names: list[str]) -> dict[str, Wording]:
    """The pairs of words in each note's body."""
    texts = contents(home, (f"{commit}:{name}" for name in names))
    bodies = (header_and_body(text)[1].decode(errors="replace") for text in texts)
    return {
        name: set(pairwise(["", *re.findall(r"\w+", body)]))
        for name, body in zip(names, bodies, strict=True)
    }
