"""Telling which notes have changed, by looking at the size and times of each."""

import os
import stat
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from second_brain.storage.files import changed_ns
from second_brain.storage.folders import entries_of
from second_brain.vault.places import VaultPlace, file_of, is_listed, is_note, place_of

OnFolder = Callable[[VaultPlace, str, str], None]
"""Told the place, the folder on disk and the prefix of its paths, before a folder is read."""

CLOCK_TICK_NS = 10_000_000
COARSE_CLOCK_TICK_NS = 2_000_000_000
MOST_CORES, NOTES_A_CORE, HEAD_START = 4, 20_000, 15_000
"""About `HEAD_START` notes are looked at in the time that a worker takes to start."""


class FolderListing(NamedTuple):
    """What one folder holds, by name."""

    notes: list[str]
    stamps: list[int]
    """For each note, a number that changes whenever its content does."""
    others: list[str]
    links: list[str]
    """Symbolic links, which are not followed."""

    @property
    def checksum(self) -> list[int]:
        """Of its notes alone, starting with their number."""
        return [len(self.notes), crc32("\0".join(self.notes).encode()), hash(tuple(self.stamps))]


Scan = dict[str, FolderListing]
"""By the prefix of each folder's paths."""
Sizes = dict[str, int]
"""The number of notes in each folder, by the same prefix."""
Listed = tuple[FolderListing, list[str]] | None
"""A folder's listing and the folders in it, if it can be read."""


def scan(
    known: Iterable[VaultPlace], on_folder: OnFolder | None = None, sizes: Sizes | None = None
) -> Scan:
    """What `places.walk` finds. Every search pays for this, so little is done for each note.

    With the `sizes` that the folders had before, other cores take a share of a large vault.
    """
    known, found = list(known), {}
    shared, delivered = _shared_out(known, sizes) if sizes and not on_folder else (set(), iter(()))
    listings: dict[str, Listed] = {}
    pending = deque((place, place.prefix) for place in known)
    while pending:
        place, prefix = pending.pop()
        folder = str(file_of(place, prefix))
        if folder != place.folder and folder in place.avoided:
            continue
        if on_folder:
            on_folder(place, folder, prefix)
        if folder in shared and not listings:
            listings = {name: one for share in delivered for name, one in share.items()}
        if listed := listings.get(folder) or _list(folder):
            found[prefix], folders = listed
            for name in folders:  # those of other cores are asked for last
                is_shared = os.path.join(folder, name) in shared  # noqa: PTH118
                (pending.appendleft if is_shared else pending.append)((place, f"{prefix}{name}/"))
    return found


def _shared_out(
    known: list[VaultPlace], sizes: Sizes
) -> tuple[set[str], Iterator[dict[str, Listed]]]:
    """The folders that workers have begun to list, and their listings.

    They get only folders that had no others in them, so that this process need not wait for any.
    """
    total = sum(sizes.values())
    if (count := min(os.cpu_count() or 1, MOST_CORES, total // NOTES_A_CORE) - 1) < 1:
        return set(), iter(())
    from second_brain.storage.workers import mapped

    room, folders = (total - HEAD_START) * count // (count + 1), []
    for prefix, following in pairwise([*sorted(sizes), ""]):
        place = place_of(known, prefix)
        is_innermost = place and prefix != place.prefix and not following.startswith(prefix)
        if place and is_innermost and sizes[prefix] <= room:
            folders.append(str(file_of(place, prefix)))
            room -= sizes[prefix]
    count = min(count, len(folders))
    return set(folders), mapped(_list_all, [folders[at::count] for at in range(count)], count)


def _list_all(folders: list[str]) -> dict[str, Listed]:
    return {folder: _list(folder) for folder in folders}


def _list(folder: str) -> Listed:
    with suppress(OSError), entries_of(folder) as entries:
        return _listed(entries)
    return None


def _listed(entries: Iterator[os.DirEntry[str]]) -> tuple[FolderListing, list[str]]:
    notes, stamps, others, links = listing = FolderListing([], [], [], [])
    folders = []
    now = time.time_ns()
    lately = now - COARSE_CLOCK_TICK_NS
    for entry in entries:
        name = entry.name
        is_usual = name.endswith(".md") and name[0] != "." and name.isascii()
        if not is_usual and not is_listed(name):
            continue
        try:
            if entry.is_symlink():
                links.append(name)
            elif entry.is_dir():
                folders.append(name)
            elif (is_usual or is_note(name)) and entry.is_file():
                status = entry.stat()
                modified, changed = status.st_mtime_ns, status.st_ctime_ns
                if (modified > lately or changed > lately) and _is_too_new(status, now):
                    changed = -time.time_ns()
                stamps.append(modified + changed + status.st_size)
                notes.append(name)
            else:
                others.append(name)
        except OSError:
            continue
    return listing, folders


def _is_too_new(status: os.stat_result, now: int) -> bool:
    """A second write within one tick of the file system's clock would leave the same times.

    So a file as new as that gets a stamp that will not match again.
    """
    changed = changed_ns(status)
    tick = CLOCK_TICK_NS if changed % 1_000_000_000 else COARSE_CLOCK_TICK_NS
    return -tick < now - changed < tick


def identity(path: Path | str) -> str:
    """A text that changes when a file is edited or replaced. Empty where there is none."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return ""
    if stat.S_ISDIR(status.st_mode):
        return str(status.st_ino)
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
