"""Decisions and other small records: append-only JSON Lines, one file for each machine.

An entry has `v` (the format), `id`, `at` and `type`, then its own fields. One that repeats a
document's text names it in `document_id`, which is how `forget` finds it. `follows` has the ids
of the last entries of the other machines' files when it was written: see `ledger_order`.
"""

import json
import mmap
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from second_brain.errors import NewerFormatError
from second_brain.storage import clock, files, ledger_order
from second_brain.storage.home import FORMAT, Home
from second_brain.storage.ids import make_id

Entry = dict[str, Any]
ERASED = "erased"
"""The type of what is left of an erased entry: its place in the order, and none of its fields."""


def holding(home: Home) -> AbstractContextManager[None]:
    """The ledger's lock: for a check that must hold until `append_held`, and for `git pull`."""
    return files.locked(home.lock("ledger"))


def append(home: Home, entry_type: str, **fields: object) -> Entry:
    """Record an entry. It is on disk when this returns."""
    with holding(home.require()):
        return append_held(home, entry_type, **fields)


def append_held(home: Home, entry_type: str, **fields: object) -> Entry:
    """`append`, for a caller that is `holding` the lock."""
    path = home.ledger / f"{home.machine}.jsonl"
    at = clock.now().isoformat(timespec="microseconds")
    offset = path.stat().st_size if path.exists() else 0
    entry_id = make_id("ent", path.name, offset, at, entry_type, fields)
    entry = {"v": FORMAT, "id": entry_id, "at": at, "type": entry_type, **fields}
    if follows := [one for other in _paths(home) if other != path for one in _last_ids(other)]:
        entry["follows"] = follows
    line = json.dumps(entry, ensure_ascii=False, default=str)
    files.append_line(path, line)
    stored: Entry = json.loads(line)
    return stored


def read(home: Home, *types: str) -> list[Entry]:
    """Entries of the given types (default: all), less those of forgotten text.

    They are in the order that they were written, whatever the clocks said. `at` agrees with that
    order and is never in the future: one that a wrong clock wrote is corrected, and kept in
    `clock_said`.
    """
    logs = [[entry for _, entry in _lines(path) if entry] for path in _paths(home)]
    entries: dict[str, Entry] = {}
    for entry in ledger_order.merged(logs):
        # A merge can double a line, or bring back an erased one, which must be seen to go again.
        if entries.setdefault(entry["id"], entry)["type"] == ERASED:
            entries[entry["id"]] = entry
    now = clock.now().isoformat(timespec="microseconds")
    times = ledger_order.steadied([entry["at"] for entry in entries.values()], now)
    for entry, at in zip(entries.values(), times, strict=True):
        if at != entry["at"]:
            entry["clock_said"], entry["at"] = entry["at"], at
    ordered = [entry for entry in entries.values() if entry["type"] != ERASED]
    gone = tombstones(ordered)
    return [
        entry
        for entry in ordered
        if (not types or entry["type"] in types) and entry.get("document_id") not in gone
    ]


def tombstones(entries: list[Entry]) -> set[str]:
    """The ids that are forgotten. A merge can bring their lines back, so readers check."""
    standing: dict[str, set[str]] = {}
    for entry in entries:
        if entry["type"] == "forget":
            standing.setdefault(entry["target"], set()).update(entry["ids"])
        elif entry["type"] == "unforget":
            standing.pop(entry["target"], None)
    return set().union(*standing.values())


def erase(home: Home, is_doomed: Callable[[Entry], bool]) -> None:
    """Empty entries, in every file: the one exception to append-only, for `forget`."""
    with holding(home):
        for path in _paths(home):
            kept = dict.fromkeys(
                _erased(entry) if entry and entry["type"] != ERASED and is_doomed(entry) else line
                for line, entry in _lines(path)
            )
            files.write(path, b"".join(line + b"\n" for line in kept))


def _erased(entry: Entry) -> bytes:
    place = {name: entry[name] for name in ("v", "id", "at", "follows") if name in entry}
    return json.dumps(place | {"type": ERASED}).encode()


def _paths(home: Home) -> list[Path]:
    return sorted(home.ledger.glob("*.jsonl"))


def _last_ids(path: Path) -> list[str]:
    """Where a file ends, read from its end. A merge can put an erased line below newer ones."""
    found: list[str] = []
    if not (end := path.stat().st_size):
        return found
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        while end > 0:
            start = data.rfind(b"\n", 0, end)
            entry, end = _parse(path, data[start + 1 : end]), start
            if entry and entry["type"] != ERASED:
                return [*found, entry["id"]]
            if entry and not found:
                found.append(entry["id"])
    return found


def _lines(path: Path) -> Iterator[tuple[bytes, Entry | None]]:
    return ((line, _parse(path, line)) for line in path.read_bytes().split(b"\n") if line)


def _parse(path: Path, line: bytes) -> Entry | None:
    try:
        entry = json.loads(line)
    except ValueError:
        return None  # cut short by a crash, so never acknowledged
    if not isinstance(entry, dict) or not entry.keys() >= {"v", "id", "at", "type"}:
        return None
    if not isinstance(entry["v"], int) or entry["v"] > FORMAT:
        raise NewerFormatError(path, entry["v"], FORMAT)
    return entry
