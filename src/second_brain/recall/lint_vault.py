"""The notes as lint sees them: which are templates, and where their links lead."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tantivy import Occur, Query

from second_brain.search.fields import marked
from second_brain.search.links import LinkResolver, ResolvedLink
from second_brain.search.succession import Succession
from second_brain.search.view import View
from second_brain.storage.home import Home
from second_brain.text.words import unaccented
from second_brain.vault.conflicts import any_original_of
from second_brain.vault.note import Note
from second_brain.vault.places import (
    DRAFTS,
    PUBLISHED,
    RAW,
    file_of,
    is_note,
    is_template,
    last_part,
    place_of,
)
from second_brain.vault.syntax import NoteLink

HABIT_SHARE, FEWEST_FOR_HABIT, ALWAYS_HABIT = 0.1, 10, 100
"""What this share of a place's notes do, between those counts, its owner does on purpose."""
PLACEHOLDER = re.compile(r"\{\{|\{%|<%|\$\{|\$[A-Z_]{4}")
ATTACHMENT = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|mp[34]|m4a|wav|ogg|flac|mov|webm|mkv|pdf|canvas|base"
    r"|excalidraw|txt|csv|zip|epub|docx?|xlsx?|pptx?)$",
    re.IGNORECASE,
)
DATED = re.compile(r"(?<!\d)(?:19|20)\d\d[-_.]?(?:[01]\d[-_.]?[0-3]\d|W\d\d)(?!\d)")
ENTRANCES = frozenset(["index", "_index", "readme", "home", "inbox", "404"])


class NoteFault(NamedTuple):
    note: Note
    message: str


class UnresolvedLinks(NamedTuple):
    broken: list[NoteFault]
    """They were meant to lead to a file, a heading or a block."""
    misspelt: list[NoteFault]
    """They miss a note's name only by hyphens, underscores or accents."""
    unwritten: list[NoteFault]


class LintedVault:
    def __init__(self, home: Home, view: View) -> None:
        self.home, self.places, self.scan = home, view.places, view.scan
        others = [(Occur.Must, Query.all_query()), (Occur.MustNot, marked("place", PUBLISHED))]
        everything = view.notes(Query.boolean_query(others))
        self.notes = [note for note in everything if note.place != DRAFTS]
        self.link_resolver = LinkResolver(home, view, everything)
        self.succession = Succession(home, view)
        self.looked_for: dict[str, bool] = {}
        """Files that the findings depend on and no walk lists, and whether each was there."""

    @cached_property
    def written(self) -> list[Note]:
        """Without templates, whose links and wording are for other notes."""
        roots = {place.name: len(place.prefix) for place in self.places}
        return [note for note in self.notes if not is_template(note.path[roots[note.place] :])]

    @cached_property
    def links(self) -> dict[str, list[ResolvedLink]]:
        return {note.path: self.link_resolver.outgoing(note) for note in self.notes}

    @cached_property
    def unresolved(self) -> UnresolvedLinks:
        broken, misspelt, unwritten = found = UnresolvedLinks([], [], [])
        for note in self.written:
            for link, target, is_anchor_missing in self.links[note.path]:
                if target and not is_anchor_missing:
                    continue
                if PLACEHOLDER.search(link.target + link.anchor):
                    continue
                if target:
                    what = "block" if link.anchor.startswith("^") else "heading"
                    where = "this note" if target == note.path else target
                    broken.append(NoteFault(note, f'there is no {what} "{link.anchor}" in {where}'))
                    continue
                message = f"[[{link.target}]] leads nowhere"
                if meant := self._by_loose_name.get(_loose(link.target)):
                    misspelt.append(NoteFault(note, f"{message}; did you mean {meant}?"))
                elif self._is_on_disk(link, note):
                    continue
                elif _names_a_file(link):
                    broken.append(NoteFault(note, f"{link.target} is linked to, but missing"))
                else:
                    unwritten.append(NoteFault(note, message))
        return found

    @cached_property
    def orphans(self) -> list[NoteFault]:
        """Captures, memories, daily notes, front pages and conflict copies need no link."""
        linked = {one.path for at, links in self.links.items() for one in links if one.path != at}
        return [
            NoteFault(note, "no note links to it")
            for note in self.written
            if note.path not in linked
            and note.place != RAW
            and not note.kind
            and not any_original_of(note.path)
            and (name := last_part(note.path)) not in ENTRANCES
            and not DATED.match(name.upper())
        ]

    def habits(self, faults: Iterable[NoteFault]) -> set[str]:
        """The places where these are too common to be mistakes."""
        counts = Counter({fault.note.path: fault.note.place for fault in faults}.values())
        return {
            place
            for place, count in counts.items()
            if count >= min(max(FEWEST_FOR_HABIT, HABIT_SHARE * self._sizes[place]), ALWAYS_HABIT)
        }

    @cached_property
    def _sizes(self) -> Counter[str]:
        return Counter(note.place for note in self.written)

    def _is_on_disk(self, link: NoteLink, note: Note) -> bool:
        """A folder, a hidden file, or a file of the repository whose docs are an added vault."""
        place = place_of(self.places, note.path) if "/" in link.target else None
        if not place:
            return False
        path = Path(os.path.normpath(file_of(place, note.path).parent / link.target))
        top = Path(place.folder).parent if place.root else place.folder
        if not path.is_relative_to(top):
            return False
        return self.looked_for.setdefault(str(path), os.path.lexists(path))

    @cached_property
    def _by_loose_name(self) -> dict[str, str]:
        found = {_loose(last_part(note.path)): note.path for note in reversed(self.written)}
        return {name: path for name, path in found.items() if name}


def _names_a_file(link: NoteLink) -> bool:
    target = link.target
    is_relative = target.startswith(("./", "../"))
    return link.is_embed or is_relative or is_note(target) or bool(ATTACHMENT.search(target))


def _loose(name: str) -> str:
    """Without case or accents, and with hyphens and underscores as spaces."""
    return " ".join(unaccented(name).replace("-", " ").replace("_", " ").split())
