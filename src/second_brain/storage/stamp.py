"""Knowing, from file times alone, that a run would change nothing."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from second_brain.storage import clock, files
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.release import code_signature


def inputs(home: Home) -> str:
    """What others can write while a run works. Take it before the run reads them."""
    watched = [home.drafts, home.ledger, home.settings, home.user_profile]
    state = files.signature(*watched, home.team, Path(f"{home.team}-wal"))
    state += files.import_signature(home.inbox, is_alone=True)
    # Merely reading SQLite leaves an empty log behind.
    return _digest([file for file in state if file[1]], clock.today(), code_signature())


def offer(path: Path, provenance: str | None) -> str:
    """A path as it is now, offered for import."""
    return _digest(path, files.import_signature(path), provenance)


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


def _outputs(home: Home) -> object:
    return files.signature(home.published, home.private, home.pages, home.warehouse)


def _digest(*state: object) -> str:
    return digest(ascii(state).encode())


def _path(home: Home) -> Path:
    return home.cache / "last-run.json"
