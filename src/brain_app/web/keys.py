"""The keys in the owner's links, which last across restarts until they are revoked."""

import hashlib
import secrets
from pathlib import Path

from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.paths import state_folder


def local_state(home: Home) -> Path:
    """What the server keeps for one brain, where neither git nor an agent's tools reach."""
    folder = state_folder() / "web" / digest(bytes(home.root))[:16]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


class OwnerKeys:
    """An empty file is named by each key's hash, so nothing that can be read lets anyone in."""

    def __init__(self, home: Home) -> None:
        self._folder = local_state(home) / "keys"

    def issue(self) -> str:
        key = secrets.token_urlsafe(24)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._file(key).touch()
        return key

    def opens(self, key: str) -> bool:
        return self._file(key).exists()

    def revoke(self) -> None:
        """End every key, in a running server too."""
        for file in self._folder.glob("*"):
            file.unlink(missing_ok=True)

    def _file(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()
