"""Which import each file on disk was, so that an unchanged file need not be hashed again."""

from collections.abc import Callable
from pathlib import Path

from second_brain.readers.archive import ArchiveFile
from second_brain.storage import cache
from second_brain.storage.home import Home

FORMAT = 1


class SeenFiles:
    """Only loose files are remembered: times inside a zip are too coarse to trust."""

    def __init__(self, home: Home) -> None:
        self._path = home.derived / "seen-files.json"
        self._seen: dict[str, str] = cache.read_json(self._path, FORMAT) or {}
        self._is_changed = False

    def import_id(self, parts: list[ArchiveFile], identify: Callable[[], str]) -> str:
        if not all(part.is_loose for part in parts):
            return identify()
        state = "".join(f"{cache.fingerprint(Path(part.location))} " for part in parts)
        known = str(self._seen.get(parts[0].location))
        if not known.startswith(state):
            known = self._seen[parts[0].location] = state + identify()
            self._is_changed = True
        return known.removeprefix(state)

    def save(self) -> None:
        if self._is_changed:
            cache.write_json(self._path, FORMAT, self._seen)
