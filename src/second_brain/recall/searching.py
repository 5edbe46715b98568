"""One search over notes, published writing, a repository's decisions and the team's opinions."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from second_brain.errors import BrainError
from second_brain.models.installed import missing_notice
from second_brain.project.repository import Project, find_project
from second_brain.search.changes import identity
from second_brain.search.hits import Findings, Hit, find
from second_brain.search.view import SearchIndex
from second_brain.storage import cache, clock
from second_brain.storage.home import Home
from second_brain.text.periods import day_in
from second_brain.text.shortening import shortened
from second_brain.vault.note import Note
from second_brain.vault.places import PROJECT, TEAM, missing, places

if TYPE_CHECKING:
    from second_brain.vault.memory_note import MemoryNote

WEAK = "Nothing matches well. These are the closest."
MOST_LATER, LATER_CHARACTERS = 3, 240
FEW_WAITING = 16
"""A search encodes about so many itself, so they are not worth a word."""


def everything(home: Home, here: Path, *, watch: bool = False) -> SearchIndex:
    """An index that also holds the decisions of the repository around `here`, and opinions."""
    held: dict[object, list[Note]] = {}

    def guests() -> list[Note]:
        # What cannot be read is for `project check` or `team` to report. Notes are still found.
        with suppress(BrainError, OSError):
            project = find_project(here)
            state = (
                project and (*cache.fingerprint(project.path(project.name("decisions"))),),
                identity(home.team) and (identity(home.team), identity(home.team_log), _minute()),
            )
            if state not in held:
                held.clear()
                held[state] = [*(_decisions(project) if project else ()), *_opinions(home)]
            return held[state]
        return []

    return SearchIndex(home, watch=watch, guests=guests, here=here)


def search(search_index: SearchIndex, query: str, **options: Any) -> tuple[list[Hit], list[str]]:
    """The hits, and what whoever asked should be told about them. The options are `find`'s."""
    found = find(search_index, query, **options)
    notices = _notices(found)
    if found.lacks_encoder and (told := missing_notice(search_index.home)):
        notices.append(told)
    _add_later_words(search_index, found.hits, [query], words=options.get("words", False))
    return found.hits, notices


def open_note(search_index: SearchIndex, name: str) -> dict[str, Any]:
    """`get_note`, with a memory's later words."""
    from second_brain.search.lookup import get_note

    note = get_note(search_index, name)
    _add_later_words(search_index, [note], [], words=False)
    return note


def _add_later_words(
    search_index: SearchIndex, hits: list[Hit], asked: list[str], *, words: bool
) -> None:
    """Give each memory among the hits, as `later`, those that do not rank above it already."""
    if not any("kind" in hit for hit in hits):
        return
    from second_brain.recall.later_words import later_words
    from second_brain.recall.memories import Memories

    known = Memories(search_index.home, search_index.here)
    ranks = {hit["path"]: at for at, hit in enumerate(hits)}
    notes = [note for note in known.standing if note.path in ranks]
    for note, later in zip(notes, later_words(known, notes, asked, words=words), strict=True):
        at = ranks[note.path]
        if rival := known.rivals.get(note.path):  # the index knows only of those that it found
            hits[at].setdefault("newer", rival.path)
        if unseen := [one for one in later if ranks.get(one.path, at) >= at]:
            hits[at]["later"] = [*map(_briefly, unseen[:MOST_LATER])]


def _briefly(note: "MemoryNote") -> Hit:
    text = shortened(note.text, LATER_CHARACTERS)
    return {
        "path": note.path,
        "date": note.created[:10],
        "provenance": note.provenance,
        "text": text,
    }


def missing_folders(home: Home) -> list[str]:
    return [
        f"{place.folder} is not a folder, so it was not searched. Fix it in brain.toml."
        for place in missing(places(home))
    ]


def _notices(found: Findings) -> list[str]:
    notices = [WEAK] if found.hits and found.is_weak else []
    if found.waiting > FEW_WAITING:
        notices.append(
            f"{found.waiting:,} notes are found only by their words until they are encoded. "
            "`brain index` does that now."
        )
    return notices


def _minute() -> str:
    """Opinions expire with no write."""
    return clock.now().isoformat(timespec="minutes")


def _decisions(project: Project) -> list[Note]:
    from second_brain.project.entry_files import decisions

    found = []
    for entry in decisions(project):
        day = day_in(entry.text[:300])
        is_headed = entry.text.startswith("#")
        found.append(
            Note(
                f"{PROJECT}:{entry.file}:{entry.line}",
                PROJECT,
                title=re.sub(r" \(\d{4}-\d\d-\d\d\)$", "", entry.title)[:200],
                text=entry.text.partition("\n")[2] if is_headed else entry.text,
                provenance="human",  # only a person can promote one
                date=str(day) if day else None,
                is_retired=entry.is_superseded,
            )
        )
    return found


def _opinions(home: Home) -> list[Note]:
    if not home.team.exists():
        return []
    from second_brain.team import opinions

    with suppress(BrainError):
        return [
            Note(
                f"{TEAM}:{one['id']}",
                TEAM,
                title=one["subject"] + (" (contested)" if one["status"] == "contested" else ""),
                text=one["rationale"],
                provenance="ai-draft",
                date=one["refreshed_at"][:10],
                tags=one["tags"],
                properties=f"scope: {one['scope']}\nthread: {one['author']}",
                is_by_agent=True,
            )
            for one in opinions.query(home)
        ]
    return []
