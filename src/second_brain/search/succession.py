"""Which notes have given way to others: superseded, outdated by a newer one, or a conflict copy."""

from functools import cached_property
from typing import TYPE_CHECKING

from second_brain.search.fields import at_paths, marked, target_of
from second_brain.search.view import View
from second_brain.storage.home import Home
from second_brain.vault.note import Note
from second_brain.vault.places import last_part, name_key, original_of

if TYPE_CHECKING:
    from second_brain.search.links import LinkResolver


class Succession:
    def __init__(self, home: Home, view: View) -> None:
        self._home = home
        self._view = view

    def successor(self, note: Note) -> Note | None:
        """The note that supersedes it. Two notes that supersede each other both stand."""
        others = self._naming(note, "supersedes")
        return next((one for one in others if one not in self.predecessors(note)), None)

    def predecessors(self, note: Note) -> list[Note]:
        return self._named(note, "supersedes")

    def history(self, note: Note) -> list[Note]:
        """All that it supersedes, directly or not, nearest first."""
        found = [note]
        for one in found:
            found += [older for older in self.predecessors(one) if older not in found]
        return found[1:]

    def newer(self, note: Note) -> Note | None:
        """A standing note on the same subject that came later."""
        others = self._naming(note, "may_replace")
        return next((one for one in others if not one.is_past and not self.successor(one)), None)

    def original(self, note: Note) -> Note | None:
        """What it is a conflict copy of."""
        path = original_of(note.path)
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
        return sorted(found, key=lambda one: (one.date or "", one.path), reverse=True)

    def _named(self, note: Note, field: str) -> list[Note]:
        found = (self._links.find(target_of(one), note.path) for one in getattr(note, field))
        return [one for one in found if one and one.path != note.path]

    @cached_property
    def _links(self) -> "LinkResolver":
        from second_brain.search.links import LinkResolver  # most searches need no parser

        return LinkResolver(self._home, self._view)
