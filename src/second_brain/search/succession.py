"""Which notes have given way to others: superseded, outdated by a newer one, or a conflict copy."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from second_brain.search.fields import at_paths, marked
from second_brain.search.view import View
from second_brain.storage.home import Home
from second_brain.vault.conflicts import any_original_of
from second_brain.vault.note import Note
from second_brain.vault.places import PROJECT, TEAM, last_part, name_key

if TYPE_CHECKING:
    from second_brain.search.links import LinkResolver

LONGEST_REMARK = 300


class Succession:
    def __init__(self, home: Home, view: View, here: Path | None = None) -> None:
        self._home = home
        self._here = here or Path.cwd()
        self._view = view
        self._overtaken: dict[str, Note] = {}

    def compare(self, notes: list[Note]) -> None:
        """Among these, a memory or a short note gives way to a later one that chooses otherwise.

        Memories are compared more closely when they are saved, and say so in `may_replace`.
        """
        short = (note for note in notes if len(note.text) <= LONGEST_REMARK)
        remarks = [one for one in short if not one.document_id and one.place not in (PROJECT, TEAM)]
        if len(remarks) < 2:
            return
        from second_brain.vault.choosing import choices_of, purpose_of
        from second_brain.vault.subjects import choices_in, compete, have_one_purpose

        def chosen(note: Note) -> dict[str, list[str]]:
            """A note may be an event: "Met Ida on Monday" stays true after Friday's."""
            return choices_of(note.text) if note.kind else choices_in(note.text)

        here = (note for note in remarks if not self.is_for_elsewhere(note))
        for later, earlier in combinations(sorted(here, key=_written_at, reverse=True), 2):
            may_give_way = not earlier.kind or (later.kind and not _is_confirmed(earlier))
            if (
                may_give_way
                and _written_at(later) > _written_at(earlier)
                and compete(chosen(later), chosen(earlier))
                and have_one_purpose(purpose_of(later.text), purpose_of(earlier.text))
            ):
                self._overtaken.setdefault(earlier.path, later)

    def successor(self, note: Note) -> Note | None:
        """The note that supersedes it. Two notes that supersede each other both stand."""
        others = self._naming(note, "supersedes")
        return next((one for one in others if one not in self.predecessors(note)), None)

    def last(self, note: Note) -> Note:
        """What has taken its place by now."""
        line = [note]
        while (later := self.successor(line[-1])) and later not in line:
            line.append(later)
        return line[-1]

    def predecessors(self, note: Note) -> list[Note]:
        return self._named(note, "supersedes")

    def unknown_predecessors(self, note: Note) -> list[str]:
        """What its `supersedes` names that is no note. A link there is checked as links are."""
        plain = (one for one in note.supersedes if not one.startswith("[["))
        return [one for one in plain if not self._links.find(one, note.path)]

    def history(self, note: Note) -> list[Note]:
        """All that it supersedes, directly or not, nearest first."""
        found = [note]
        for one in found:
            found += [older for older in self.predecessors(one) if older not in found]
        return found[1:]

    def newer(self, note: Note) -> Note | None:
        """A standing note on the same subject that came later."""
        others = [*self._naming(note, "may_replace"), *self._later_forks(note)]
        standing = (one for one in others if not one.is_past and not self.successor(one))
        return next(standing, self._overtaken.get(note.path))

    def _later_forks(self, note: Note) -> list[Note]:
        """Memories that replaced the same one on another machine, unless the owner kept both."""
        if not note.kind or _is_confirmed(note):
            return []
        forks = (one for old in self.predecessors(note) for one in self._naming(old, "supersedes"))
        return [one for one in forks if one.kind and _written_at(one) > _written_at(note)]

    def is_for_elsewhere(self, note: Note) -> bool:
        """Whether it is another repository's memory."""
        return bool(note.repository) and not self._holds(*note.repository)

    def original(self, note: Note) -> Note | None:
        """What it is a conflict copy of."""
        path = any_original_of(note.path)
        return next(iter(self._view.notes(at_paths(path))), None) if path else None

    def _naming(self, note: Note, field: str) -> list[Note]:
        """The notes that name this one in that field, newest first."""
        names = {last_part(note.path), *map(name_key, note.aliases)}
        found = [
            other
            for name in sorted(names)
            if self._view.frequency_in("marks", f"{field}:{name}")
            for other in self._view.notes(marked(field, name))
            if not other.is_draft and note.path in [one.path for one in self._named(other, field)]
        ]
        if note.kind and not note.repository:  # one repository's exception counts only there
            found = [one for one in found if self._holds(*one.repository)]
        return sorted(found, key=lambda one: (one.date or "", one.path), reverse=True)

    @cached_property
    def _holds(self) -> Callable[..., bool]:
        from second_brain.vault.repositories import holds_in

        return holds_in(self._here)

    def _named(self, note: Note, field: str) -> list[Note]:
        from second_brain.vault.memory_note import target_of

        found = (self._links.find(target_of(one), note.path) for one in getattr(note, field))
        return [one for one in found if one and one.path != note.path]

    @cached_property
    def _links(self) -> "LinkResolver":
        from second_brain.search.links import LinkResolver  # most searches need no parser

        return LinkResolver(self._home, self._view)


def _is_confirmed(note: Note) -> bool:
    return bool(re.search(r"(?m)^confirmed:", note.properties))


def _written_at(note: Note) -> tuple[str, list[str]]:
    return note.date or "", re.findall(r"(?m)^created: (.*)", note.properties)
