"""The files that an agent may read and write. It cannot reach evidence, decisions or settings."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from second_brain.errors import BrainError, NotFoundError
from second_brain.storage import clock, files, ledger
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.text.credentials import REDACTED, without_credentials
from second_brain.text.decoding import decode
from second_brain.vault.agent_mark import with_mark, without_mark
from second_brain.vault.places import DRAFTS, VaultPlace, is_listed, is_note, places, walk
from second_brain.vault.reading import is_ai_draft

HISTORY = "history"
PAGE = 60_000
"""Characters in one read, which is about what a client takes from one call."""
MAX_READ_BYTES = 50 * 1024**2
MAX_WRITE_BYTES = 10 * 1024**2
# Control characters, and what would keep a Windows machine from checking the brain out.
UNPORTABLE = re.compile(
    r'[\x00-\x1f\x7f<>:"|?*\\]|[. ]/|(?<=/)(?i:con|prn|aux|nul|com[1-9]|lpt[1-9])(?=[./])'
)
LONGEST_NAME = 255


def list_files(home: Home, folder: str = "", offset: int = 0, limit: int = 200) -> dict[str, Any]:
    """One page of the readable files under a folder, or of all of them, in order of path."""
    known = _places(home)
    if folder.strip("./"):
        place, path = _readable(home, folder, known)
        if not path.is_dir():
            raise NotFoundError(f"There is no folder {folder}. Leave it out to list everything.")
        walks = [(place, _name(place, path).rstrip("/") + "/")]
    else:
        walks = [(place, place.prefix) for place in known if place.name != HISTORY]
    own = [place for place in known if _is_own(home, place)]
    found = {
        name: entry
        for place, under in walks
        for name, entry in walk(place, under)
        if (is_note(name) or place in own) and entry.is_file(follow_symlinks=False)
    }
    page = sorted(found)[offset : offset + limit]
    return {
        "files": [{"path": name, "bytes": found[name].stat().st_size} for name in page],
        "total": len(found),
        "next_offset": offset + limit if offset + limit < len(found) else None,
    }


def read_file(home: Home, name: str, offset: int = 0) -> dict[str, Any]:
    """A page of a file's text. An agent's note comes as it was written, its mark beside it."""
    place, path = _readable(home, name, _places(home))
    if not path.is_file():
        raise NotFoundError(f"There is no file {name}. Find it with search or list_files.")
    text = _text(path)
    content, next_offset = page_of(without_mark(text), offset)
    return {
        "path": _name(place, path),
        "content": content,
        "is_ai_draft": is_ai_draft(text),
        "next_offset": next_offset,
    }


def page_of(text: str, offset: int) -> tuple[str, int | None]:
    """As much as a client takes at once, and where the rest begins."""
    return text[offset : offset + PAGE], offset + PAGE if offset + PAGE < len(text) else None


def write_file(home: Home, name: str, content: str) -> dict[str, Any]:
    """Write a note or a draft as `ai-draft`, keeping a copy of what it replaces.

    A person's note that an agent changes is marked too: nobody can tell the two voices apart.
    Keys and passwords are masked, except in a draft, which never reaches git.
    """
    path = _writable(home.require(), name)
    if len(content.encode()) > MAX_WRITE_BYTES:
        raise BrainError(f"The text is over {MAX_WRITE_BYTES // 1024**2} MB. Split it up.")
    if "\0" in content:
        raise BrainError("The text holds a null character. Remove it.")
    if not path.exists() and without_credentials(name) != name:
        raise BrainError("The path holds what looks like a key or password. Choose another name.")
    kept = content if path.is_relative_to(home.private) else without_credentials(content)
    marked = with_mark(kept).encode()
    earlier = None
    with ledger.holding(home):  # as a pull does, so that neither replaces the other's file unseen
        before = path.read_bytes() if path.is_file() else None
        is_changed = before is None or (
            before != marked and decode(before) != content.replace("\r\n", "\n")
        )
        if is_changed:
            if before is not None:
                earlier = _keep(home, path, before).relative_to(home.root).as_posix()
            files.write(path, marked)
    written = path.relative_to(home.root).as_posix()
    saved = {"path": written, "is_changed": is_changed, "earlier_version": earlier}
    return saved | {"warning": REDACTED} if is_changed and kept != content else saved


def _history(home: Home) -> Path:
    """Private, since drafts are overwritten too; and not derived, so a backup carries it."""
    return home.private / HISTORY


def _keep(home: Home, path: Path, content: bytes) -> Path:
    version = f"{clock.now():%Y-%m-%d-%H%M%S}-{digest(content)[:8]}.md"
    copy = _history(home) / path.relative_to(home.root) / version
    files.write(copy, content)
    return copy


def _text(path: Path) -> str:
    if path.stat().st_size > MAX_READ_BYTES:
        raise BrainError(f"{path.name} is over {MAX_READ_BYTES // 1024**2} MB. Use search instead.")
    text = decode(path.read_bytes())
    if "\0" in text:
        raise BrainError(f"{path.name} is not text. Only text files can be read.")
    return text


def _places(home: Home) -> list[VaultPlace]:
    """Every place of notes, the generated pages, and the versions that were overwritten."""
    known = places(home)
    for name, folder in (("brain", home.pages), (HISTORY, _history(home))):
        if folder.resolve() == folder:
            prefix = f"{folder.relative_to(home.root).as_posix()}/"
            known.append(VaultPlace(name, str(folder), prefix, "", frozenset()))
    return known


def _is_own(home: Home, place: VaultPlace) -> bool:
    """Whether the brain made it. In a vault that lies elsewhere, only notes are read."""
    return not place.root and Path(place.folder).is_relative_to(home.root)


def _locate(home: Home, name: str, known: list[VaultPlace]) -> tuple[VaultPlace | None, Path]:
    """Where a name really leads, once links are followed, and the place that holds it."""
    given = Path(name)
    is_long = len(name) > 1024 or any(len(os.fsencode(one)) > LONGEST_NAME for one in given.parts)
    if is_long or "\0" in name or not given.parts:
        raise BrainError("That is not a file's path. Give one like wiki/note.md.")
    if given.parts[:1] == (DRAFTS,):
        given = home.private.relative_to(home.root) / given
    path = Path(os.path.realpath(home.root / given))
    by_folder = {Path(place.folder): place for place in known}
    for folder in (path, *path.parents):
        if place := by_folder.get(folder):
            is_plain = not given.anchor and ".." not in given.parts
            is_visible = all(map(is_listed, path.relative_to(folder).parts))
            return place if is_visible and (is_plain or place.root) else None, path
        with suppress(OSError):
            if folder.samefile(home.root):  # a vault around the brain does not open the brain
                break
    return None, path


def _readable(home: Home, name: str, known: list[VaultPlace]) -> tuple[VaultPlace, Path]:
    place, path = _locate(home, name, known)
    if not place or not (_is_own(home, place) or is_note(path.name) or path.is_dir()):
        raise BrainError(
            f"{name} cannot be read. Give a path relative to the brain, in wiki/, raw/, brain/ "
            "or drafts/."
        )
    return place, path


def _writable(home: Home, name: str) -> Path:
    place, path = _locate(home, name, places(home))
    if not place or not _is_own(home, place):
        raise BrainError(
            f"{name} cannot be written. Give a path relative to the brain, in wiki/, raw/ or "
            "drafts/."
        )
    if not is_note(path.name) or (path.exists() and not path.is_file()):
        raise BrainError(f"{name} is not a Markdown file. Give a file name that ends in .md.")
    if not path.exists() and (found := UNPORTABLE.search(Path(name).as_posix())):
        raise BrainError(f"Not every machine allows {found[0]!r} in a path. Choose another name.")
    if any(folder.is_file() for folder in path.parents):
        raise BrainError(f"{name} would lie inside a file. Choose another folder.")
    return path


def _name(place: VaultPlace, path: Path) -> str:
    return place.prefix + "/".join(path.relative_to(place.folder).parts)
