"""Which import each file on disk was, so that an unchanged file need not be hashed again."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from second_brain.readers.archive import Entry
from second_brain.storage import files, stamp
from second_brain.storage.home import Home
from second_brain.storage.ids import digest


class SeenFiles:
    """Only loose files are remembered: times inside a zip are too coarse to trust."""

    def __init__(self, home: Home) -> None:
        self._path = home.derived / "seen-files.json"
        self._seen: dict[str, str] = {}
        self._is_changed = False
        with suppress(OSError, ValueError, TypeError):
            seal, _, body = self._path.read_bytes().partition(b"\n")
            if seal.decode() == digest(body):  # a wrong id here would be stored as a new import
                self._seen = dict(json.loads(body))

    def import_id(self, parts: list[Entry], identify: Callable[[], str]) -> str:
        if not all(part.is_loose for part in parts):
            return identify()
        state = "".join(f"{stamp.fingerprint(Path(part.location))} " for part in parts)
        known = str(self._seen.get(parts[0].location))
        if not known.startswith(state):
            known = self._seen[parts[0].location] = state + identify()
            self._is_changed = True
        return known.removeprefix(state)

    def save(self) -> None:
        if self._is_changed:
            body = json.dumps(self._seen)
            files.write(self._path, f"{digest(body.encode())}\n{body}")
