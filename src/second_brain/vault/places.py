"""Where notes lie, and which files count as notes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.storage.home import Home
from second_brain.storage.paths import caseless, given_path

WIKI, RAW, DRAFTS, PUBLISHED = "wiki", "raw", "drafts", "published"
PROJECT, TEAM = "project", "team"
"""Searched like places, but kept elsewhere."""
SUFFIXES = (".md", ".markdown")
NOT_UNICODE = re.compile("[\ud800-\udfff]")


class VaultPlace(NamedTuple):
    """A folder of notes."""

    name: str
    """`wiki`, `raw`, `drafts`, or the name of a folder that the settings add."""
    folder: str
    prefix: str
    """How its notes' paths start: the folder relative to the brain, then a slash."""
    root: str
    """The prefix that its links start from: the brain's own places make one vault."""
    avoided: frozenset[str]
    """Folders inside it that are not its own, such as the brain in a vault that holds one."""


def places(home: Home) -> list[VaultPlace]:
    """The brain's own places, then those that `[vault] folders` adds."""
    root = home.root.resolve()
    added = _added_folders(home)
    found: dict[Path, tuple[str, str, str]] = {}
    for name, folder in ((WIKI, home.wiki), (RAW, home.raw), (DRAFTS, home.drafts)):
        inside = folder.relative_to(home.root)
        real = given_path(folder)
        # A link may lead to notes elsewhere, but not to another part of the brain.
        if real == root / inside or not real.is_relative_to(root):
            found.setdefault(real, (name, f"{inside.as_posix()}/", ""))
    closed = [root / part.relative_to(home.root) for part in (home.private.parent, home.cache)]
    for folder in added:
        if folder != root and not any(map(folder.is_relative_to, closed)):
            is_near = folder.drive == root.drive
            prefix = Path(os.path.relpath(folder, root) if is_near else folder).as_posix() + "/"
            is_taken = folder.name in (WIKI, RAW, DRAFTS, PUBLISHED)
            name = f"{folder.parent.name}/{folder.name}" if is_taken else folder.name
            found.setdefault(folder, (name, prefix, prefix))
    avoided = frozenset(map(str, [root, *found]))
    return [
        VaultPlace(name, str(at), prefix, top, avoided) for at, (name, prefix, top) in found.items()
    ]


def _added_folders(home: Home) -> list[Path]:
    section = home.read_settings().get("vault", {})
    folders = section.get("folders", []) if isinstance(section, dict) else None
    if not isinstance(folders, list) or not all(isinstance(one, str) for one in folders):
        raise BrainError(
            f"{home.settings}: vault.folders is not a list of folders. "
            'Write it like folders = ["~/Notes"].'
        )
    try:
        return [given_path(folder, home.root) for folder in folders if folder]
    except BrainError as error:
        raise BrainError(f"{home.settings}: vault.folders: {error}") from None


def missing(known: Iterable[VaultPlace]) -> list[VaultPlace]:
    """Added folders that are not there: mistyped, or on a disk that is not mounted."""
    return [place for place in known if place.root and not Path(place.folder).is_dir()]


def is_note(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def name_key(name: str) -> str:
    """A name or path as links compare it: without letter case or a note's extension."""
    bare = name.rpartition(".")[0] if is_note(name) else name
    return caseless(bare).strip()


def last_part(path: str) -> str:
    return name_key(path.rpartition("/")[2])


def is_listed(name: str) -> bool:
    """Hidden files hold settings, history and the bin; a name must also be text."""
    if name[0] == "." or name == "node_modules":
        return False
    return name.isascii() or not NOT_UNICODE.search(name)


def walk(
    place: VaultPlace,
    under: str = "",
    on_folder: Callable[[VaultPlace, str, str], None] | None = None,
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The path and entry of everything but folders. Symbolic links are not followed.

    `on_folder(place, folder, prefix)` is called before each folder is read.
    """
    pending = [under or place.prefix]
    while pending:
        prefix = pending.pop()
        folder = str(file_of(place, prefix))
        if folder != place.folder and folder in place.avoided:
            continue
        if on_folder:
            on_folder(place, folder, prefix)
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if not is_listed(name := entry.name):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(f"{prefix}{name}/")
                    else:
                        yield prefix + name, entry
        except OSError:
            continue


def file_of(place: VaultPlace, path: str) -> Path:
    return Path(place.folder, path[len(place.prefix) :])


def place_of(known: Iterable[VaultPlace], path: str) -> VaultPlace | None:
    """The innermost place that a path is written under."""
    holders = [place for place in known if path.startswith(place.prefix)]
    return max(holders, key=lambda place: len(place.prefix), default=None)


def locate(home: Home, path: str) -> str | None:
    """The path that hits give for a note, from any path to it. None if it is not searched."""
    try:
        real = (home.root / path).resolve(strict=True)
    except (OSError, ValueError, RuntimeError):
        return None
    known = {place.folder: place for place in places(home)}
    for parent in real.parents:
        if place := known.get(str(parent)):
            inside = real.relative_to(parent)
            if is_note(real.name) and all(map(is_listed, inside.parts)) and real.is_file():
                return place.prefix + inside.as_posix()
        if place or parent == home.root.resolve():
            break
    return None


def is_template(path: str) -> bool:
    """Whether a note is there to start other notes from, by its folder or its name."""
    named = r"(?i)(?:^|/)[\W\d_]*templates?(?:/|\.\w+$)|[ _.-]template\.\w+$"
    return "emplate" in path.lower() and bool(re.search(named, path))
