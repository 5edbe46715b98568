"""Knowing, without reading any file, that a run would change nothing."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from second_brain.storage import clock, files
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.release import code_signature


def fingerprint(*paths: Path) -> list[tuple[str, int, int, int]]:
    """Changes when any file at or under the paths does."""
    return _with_ctime(files.signature(*paths))


def inputs(home: Home) -> str:
    """What others can write while a run works. Take it before the run reads them."""
    state = [
        *fingerprint(home.drafts, home.ledger, home.settings, home.user_profile, home.team),
        *_with_ctime(files.import_signature(home.inbox, is_alone=True)),
        *files.signature(Path(f"{home.team}-wal")),
    ]
    # Merely reading SQLite can touch its log's ctime, and leaves an empty log behind.
    return _digest([file for file in state if file[1]], clock.today(), code_signature())


def offer(path: Path, provenance: str | None) -> str:
    """A path as it is now, offered for import."""
    return _digest(path, _with_ctime(files.import_signature(path)), provenance)


def save(home: Home, inputs_before: str) -> None:
    stamp = {"brain": _digest(inputs_before, _outputs(home)), "offers": []}
    files.write(_path(home), json.dumps(stamp))


def remember(home: Home, offers: Sequence[str]) -> None:
    """Note that the last run has these paths in it too."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        stamp = json.loads(_path(home).read_bytes())
        files.write(_path(home), json.dumps(stamp | {"offers": [*stamp["offers"], *offers]}))


def discard(home: Home) -> None:
    """Make the next run a real one."""
    with suppress(OSError):
        _path(home).unlink()


def is_current(home: Home, offers: Sequence[str] = ()) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        stamp = json.loads(_path(home).read_bytes())
        is_known = set(offers) <= set(stamp["offers"])
        return is_known and bool(stamp["brain"] == _digest(inputs(home), _outputs(home)))
    return False


def _with_ctime(listed: files.Signature) -> list[tuple[str, int, int, int]]:
    """An edit can keep a file's size, and `cp -p` or `unzip` its time. Nothing keeps its ctime."""
    found = []
    for name, size, modified in listed:
        with suppress(OSError):
            found.append((name, size, modified, os.stat(name).st_ctime_ns))  # noqa: PTH116
    return found


def _outputs(home: Home) -> object:
    return fingerprint(home.published, home.private, home.pages, home.warehouse)


def _digest(*state: object) -> str:
    return digest(ascii(state).encode())


def _path(home: Home) -> Path:
    return home.cache / "last-run.json"
