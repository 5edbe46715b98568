"""Finding the notes that are memories or supersede one, quickly enough for every prompt."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path

from second_brain.search.changes import identity
from second_brain.storage import cache
from second_brain.storage.home import Home
from second_brain.vault.conflicts import any_original_of
from second_brain.vault.memory_note import FOLDER, MEMORIES, MemoryNote, read_memory
from second_brain.vault.opened_folder import opened_folder, path_in
from second_brain.vault.places import DRAFTS, VaultPlace, file_of, is_note, place_of, walk

FORMAT = 6
"""Raise it with any change to what `read_memory` gives."""
SCANNED_FILES = 1000
"""A place with more is not looked over: its index answers, as the last search left it."""


def memory_folders(home: Home, known: list[VaultPlace]) -> list[tuple[Path, str]]:
    """Where memories are saved, on disk and as a path in hits. New ones go to the first."""
    folders = [(home.raw / FOLDER, MEMORIES)]
    if opened := opened_folder(home, known):
        place, folder = opened
        folders.insert(0, (folder / FOLDER, f"{path_in(place, folder / FOLDER)}/"))
    return folders


def scan_memories(home: Home, known: list[VaultPlace]) -> list[MemoryNote]:
    """Only notes that changed are read. Drafts and conflict copies count for nothing."""
    prefixes = [prefix for _, prefix in memory_folders(home, known)]
    file = home.derived / "memories.json"
    before = cache.read_json(file, FORMAT) or {}
    found: dict[str, str] = {}
    has_large = False
    for place in known:
        listed = [] if place.name == DRAFTS else list(islice(walk(place), SCANNED_FILES + 1))
        if len(listed) > SCANNED_FILES:
            has_large = True
            own = [prefix for prefix in prefixes if place_of(known, prefix) == place]
            listed = [entry for prefix in own for entry in walk(place, prefix)]
        found |= {path: at.path for path, at in listed if at.is_file(follow_symlinks=False)}
    if has_large:
        for path in (*_indexed(home, known), *(path for path in before if before[path][1])):
            holder = place_of(known, path)
            if path not in found and holder and holder.name != DRAFTS:
                found[path] = os.fspath(file_of(holder, path))
    now = {}
    for path, name in found.items():
        if is_note(path) and not any_original_of(path) and (stamp := identity(name)):
            is_same = path in before and before[path][0] == stamp
            fields = before[path][1] if is_same else list(read_memory(Path(name), path) or ())
            now[path] = [stamp, fields]
    if now != before:
        cache.write_json(file, FORMAT, now)
    # An attached vault may use `kind: decision` for its own ends, or hold other people's notes.
    opened = tuple(prefix.removesuffix(f"{FOLDER}/") for prefix in prefixes)
    notes = [MemoryNote(*fields) for _, fields in now.values() if fields]
    return [
        note if note.path.startswith(("wiki/", *opened)) else note._replace(kind="")
        for note in notes
    ]


def index_identity(home: Home) -> str:
    """Changes whenever the search index does."""
    return identity(home.derived / "search" / ".manifest")


def _indexed(home: Home, known: list[VaultPlace]) -> list[str]:
    file, state = home.derived / "indexed-memories.json", index_identity(home)
    paths: list[str] | None = cache.read_json(file, state) if state else []
    if paths is None:
        from second_brain.search import index
        from second_brain.search.fields import marked
        from second_brain.search.view import View

        paths = []
        with suppress(ValueError):  # a damaged index is for the next search to repair
            if stored := index.as_it_stands(home, known):
                paths = [note.path for note in View(known, stored).notes(marked("is", "standing"))]
        cache.write_json(file, state, paths)
    return paths
