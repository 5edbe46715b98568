"""Which preferences and decisions stand, where, and what each replaced."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from second_brain.errors import BrainError, NotFoundError
from second_brain.recall.memory_scan import scan_memories
from second_brain.storage.home import Home
from second_brain.vault.memory_note import MemoryNote, refers_to, target_of
from second_brain.vault.places import file_of, last_part, locate, place_of, places
from second_brain.vault.repositories import holds_in
from second_brain.vault.subjects import compete, have_one_purpose

STANDING, SUPERSEDED, RETIRED = "standing", "superseded", "retired"
SHOWN_CHARACTERS = 400
MOST_COMPARED = 20
"""Of the newer memories that make a choice on one subject."""


class Memories:
    """A brain's memories as they are now, seen from one working directory."""

    def __init__(self, home: Home, cwd: Path | None = None) -> None:
        self.home, self.cwd = home, cwd or Path.cwd()
        self.places = places(home)
        self.notes = sorted(scan_memories(home, self.places), key=_age, reverse=True)
        """Newest first, with the other notes that supersede something."""
        self._by_name: dict[str, list[MemoryNote]] = defaultdict(list)
        for note in self.notes:
            self._by_name[last_part(note.path)].append(note)
        self.successors: dict[str, list[MemoryNote]] = {}
        for note in self.notes:  # newest first, so that of a circle the newest stands
            for old in self.named(note.supersedes):
                if note.is_exception_to(old) and note not in self.here:
                    continue
                if old not in (note, *self._following(note, self.successors)):
                    self.successors.setdefault(old.path, []).append(note)

    def named(self, references: list[str]) -> list[MemoryNote]:
        return [
            note
            for reference in references
            for note in self._by_name.get(target_of(reference).rpartition("/")[2], ())
            if refers_to(reference, note.path)
        ]

    def state(self, note: MemoryNote) -> str:
        if note.path in self.successors:
            return SUPERSEDED
        return RETIRED if note.is_retired else STANDING

    @cached_property
    def here(self) -> list[MemoryNote]:
        """Those for everywhere and for this repository, in any state."""
        memories = [note for note in self.notes if note.kind]
        holds = holds_in(self.cwd)
        return [note for note in memories if holds(*note.repository)]

    @cached_property
    def standing(self) -> list[MemoryNote]:
        """What an agent working here should follow."""
        return [note for note in self.here if self.state(note) == STANDING]

    @cached_property
    def rivals(self) -> dict[str, MemoryNote]:
        """For a standing memory, the newest one on its subject, where nobody said which holds.

        Plain choices are compared here as well as on saving, for what was written by hand or apart.
        So are two memories that replaced the same one, each on its own machine.
        """
        found: dict[str, MemoryNote] = {}
        choosing: dict[str, list[MemoryNote]] = defaultdict(list)
        for note in self.standing:
            forked = (old for old in self.history(note) if len(self.successors[old.path]) > 1)
            forks = [one for old in forked for one in self.current(old) if _age(one) < _age(note)]
            for old in (*self.named(note.may_replace), *forks):
                if (note.created if old in forks else note.affirmed) > old.confirmed:
                    found.setdefault(old.path, note)
            for subject in filter(note.choices.get, note.choices):
                for newer in choosing[subject][:MOST_COMPARED]:
                    if newer.created > note.confirmed and _chooses_otherwise(newer, note):
                        found.setdefault(note.path, newer)
                choosing[subject].append(note)
        return found

    def history(self, note: MemoryNote) -> list[MemoryNote]:
        """All that a memory replaced, newest first."""
        return sorted(self._following(note, self._predecessors), key=_age, reverse=True)

    @cached_property
    def _predecessors(self) -> dict[str, list[MemoryNote]]:
        found = defaultdict(list)
        for old in self.notes:
            for note in self.successors.get(old.path, ()):
                found[note.path].append(old)
        return found

    def current(self, note: MemoryNote) -> list[MemoryNote]:
        """What has taken a memory's place by now."""
        later = self._following(note, self.successors)
        return [one for one in later if one.path not in self.successors]

    def in_force(self, note: MemoryNote) -> list[MemoryNote]:
        """The memory itself if it stands, or else what stands here in its place."""
        found = self.current(note) if note.path in self.successors else [note]
        return [one for one in found if one.path in self._standing_paths]

    @cached_property
    def _standing_paths(self) -> set[str]:
        return {note.path for note in self.standing}

    @staticmethod
    def _following(start: MemoryNote, edges: dict[str, list[MemoryNote]]) -> list[MemoryNote]:
        found, seen = [start], {start.path}
        for note in found:
            new = {one.path: one for one in edges.get(note.path, ()) if one.path not in seen}
            found += new.values()
            seen.update(new)
        return found[1:]

    def find(self, name: str) -> MemoryNote:
        """A memory by its id, its path or its file's name."""
        name = name.strip("` ")
        memories = [note for note in self.notes if note.kind]
        path = locate(self.home, name) or name
        found = [note for note in memories if path in (note.path, note.id)]
        found = found or [note for note in self.named([name]) if note.kind]
        if not found:
            raise NotFoundError(
                f"There is no memory {name[:200]!r}. Give its id or path: "
                "`brain memory list --all` shows them."
            )
        if len(found) > 1:
            raise BrainError(f"{name} names {found[0].path} and {found[1].path}. Give the path.")
        return found[0]

    def file(self, path: str) -> Path:
        return file_of(place_of(self.places, path) or self.places[0], path)

    def row(self, note: MemoryNote) -> dict[str, Any]:
        """A memory as commands and tools give it."""
        rival = self.rivals.get(note.path) if self.state(note) == STANDING else None
        return {
            "id": note.id,
            "path": note.path,
            "kind": note.kind or "note",
            "text": note.text,
            "date": note.created[:10],
            "provenance": note.provenance,
            "repository": note.repository[0] if note.repository else None,
            "state": self.state(note),
            "superseded_by": [one.id for one in self.successors.get(note.path, ())],
            "is_retired_by_agent": note.is_retired and note.retired_by == "agent",
            "newer": rival.id if rival else None,
        }


def list_memories(
    home: Home, *, include_all: bool = False, cwd: Path | None = None
) -> list[dict[str, Any]]:
    """What stands here, newest first; or every memory, of every repository and in every state."""
    known = Memories(home, cwd)
    return [
        known.row(note) for note in (known.notes if include_all else known.standing) if note.kind
    ]


def show_memory(home: Home, name: str, cwd: Path | None = None) -> dict[str, Any]:
    known = Memories(home, cwd)
    note = known.find(name)
    return known.row(note) | {"history": [known.row(old) for old in known.history(note)]}


def memory_line(row: dict[str, Any], see_also: Sequence[str] = ()) -> str:
    """One line, whose marks come first so that no text can pose as them."""
    marks = [f"{row['date']} {row['kind']}"]
    if row["repository"]:
        marks.append(f"in {row['repository'].rpartition('/')[2]}")
    if row["provenance"] == "ai-draft":
        marks.append("saved by an agent")
    if row["state"] != STANDING:
        by = ", ".join(row["superseded_by"]) or "an agent" * row["is_retired_by_agent"]
        marks.append(f"{row['state']} by {by}" if by else row["state"])
    if row["newer"]:
        marks.append(f"may be outdated by the newer {row['newer']}")
    if see_also:
        marks.append(f"see also the newer {' and '.join(see_also)}")
    text = " ".join(row["text"].split())
    if len(text) > SHOWN_CHARACTERS:
        text = f"{text[:SHOWN_CHARACTERS]}… (the rest is in {row['path']})"
    return " ".join(f"- [{row['id']}] {', '.join(marks)}: {text}".split())


def _chooses_otherwise(newer: MemoryNote, older: MemoryNote) -> bool:
    return compete(newer.choices, older.choices) and have_one_purpose(newer.purpose, older.purpose)


def _age(note: MemoryNote) -> tuple[str, str]:
    return note.created, note.path
