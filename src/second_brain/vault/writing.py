"""An agent's changes to a note. Each is marked, is undoable, and erases nothing unseen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from second_brain.errors import BrainError, NotFoundError
from second_brain.storage import clock, files, ledger
from second_brain.storage.home import Home
from second_brain.text.credentials import REDACTED, without_credentials
from second_brain.text.decoding import decode
from second_brain.vault.access import Versions, history_of, load, version_of, writable
from second_brain.vault.agent_mark import with_mark, without_mark

MAX_WRITE_BYTES = 10 * 1024**2
UNREAD = "This replaced a file that you had not read. If that was not meant, see earlier_version."
LIST_ITEM = ("- ", "* ", "+ ", "|")


def write_file(
    home: Home, name: str, content: str, seen: Versions | None = None, version: str | None = None
) -> dict[str, Any]:
    """Write a whole note or draft, unless it has changed since this client read or wrote it.

    `version` is from a read, for agents that share one client.
    """
    seen = {} if seen is None else seen
    path, file = writable(home.require(), name)
    kept = _accepted(home, file, content)
    with ledger.holding(home):  # as a pull does, so that neither replaces the other's file unseen
        before = file.read_bytes() if file.is_file() else None
        known = version or seen.get(path)
        is_same = before is not None and _says(decode(before), kept)
        if known and known != version_of(before) and not is_same:
            raise BrainError(
                f"{path} was {'moved or deleted' if before is None else 'changed'} since you read "
                "it, so nothing was written. Read it again and redo your change, or use edit_file."
            )
        saved = _save(home, path, file, before, kept, seen)
    warnings = [REDACTED] * (kept != content) + [UNREAD] * (bool(before) and not known)
    return saved | {"warning": " ".join(warnings)} if warnings and saved["is_changed"] else saved


def append(home: Home, name: str, text: str, seen: Versions | None = None) -> dict[str, Any]:
    """Add to the end of a note as it is now, making the note if there is none."""
    if not text.strip():
        raise BrainError("There is nothing to append. Give some text.")

    def extended(old: str | None, new: str) -> str:
        if old and not old.endswith("\n"):
            old += "\n"
        last = old[:-1].rpartition("\n")[2].lstrip() if old else ""
        goes_on = new.startswith("\n") or all(one.startswith(LIST_ITEM) for one in (last, new))
        gap = "\n" if last and not goes_on else ""
        return (old or "") + gap + new.removesuffix("\n") + "\n"

    return _edit(home, name, text, extended, seen)


def replace_passage(
    home: Home, name: str, passage: str, text: str, seen: Versions | None = None
) -> dict[str, Any]:
    """Replace words that occur exactly once in a note as it is now."""
    passage = passage.replace("\r\n", "\n")

    def replaced(old: str | None, new: str) -> str:
        if old is None:
            raise NotFoundError(f"There is no file {name}. Find it with search or list_files.")
        if passage not in old:
            raise BrainError(f"That passage is not in {name}. Read it again, and copy it exactly.")
        if old.find(passage) != old.rfind(passage):
            raise BrainError(f"That passage is in {name} more than once. Give more of its words.")
        return old.replace(passage, new)

    return _edit(home, name, text, replaced, seen)


def keep_version(home: Home, path: str, content: bytes) -> str:
    """Copy what is about to be replaced, and give the copy's path."""
    copy = history_of(home, path) / f"{clock.now():%Y-%m-%d-%H%M%S}-{version_of(content)}.md"
    files.write(copy, content)
    return copy.relative_to(home.root).as_posix()


def _edit(
    home: Home,
    name: str,
    text: str,
    change: Callable[[str | None, str], str],
    seen: Versions | None,
) -> dict[str, Any]:
    path, file = writable(home.require(), name)
    kept = _accepted(home, file, text)
    with ledger.holding(home):
        before, old = load(file) if file.is_file() else (None, None)
        content = change(old and without_mark(old), kept.replace("\r\n", "\n"))
        # An edit shows the client nothing of what others wrote, so it makes no old read current.
        is_current = seen is not None and seen.get(path, "") == version_of(before)
        saved = _save(home, path, file, before, content, seen if is_current else None)
    return saved | {"warning": REDACTED} if kept != text else saved


def _accepted(home: Home, file: Path, text: str) -> str:
    """Keys and passwords are masked, except in a draft, which never reaches git."""
    if len(text.encode()) > MAX_WRITE_BYTES:
        raise BrainError(f"The text is over {MAX_WRITE_BYTES // 1024**2} MB. Split it up.")
    if "\0" in text:
        raise BrainError("The text holds a null character. Remove it.")
    return text if file.is_relative_to(home.private) else without_credentials(text)


def _says(stored: str, content: str) -> bool:
    content = content.replace("\r\n", "\n")
    return stored == content or stored == with_mark(content)


def _save(
    home: Home, path: str, file: Path, before: bytes | None, content: str, seen: Versions | None
) -> dict[str, Any]:
    """A person's note that an agent changes is marked too: nobody can tell the voices apart."""
    after, earlier = before, None
    if before is None or not _says(decode(before), content):
        after = with_mark(content).encode()
        if before is not None:
            earlier = keep_version(home, path, before)
            if b"\r\n" in before:
                after = after.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        files.write(file, after)
    if seen is not None:
        seen[path] = version_of(after)
    return {"path": path, "is_changed": after != before, "earlier_version": earlier}
