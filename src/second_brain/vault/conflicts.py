"""The names of conflict copies, which hold another machine's version of a file."""

import re

COPY_MARK = ".conflict-"
COPY = rf"{re.escape(COPY_MARK)}[0-9a-f]{{6}}"
OTHER_COPY = (
    r"(?:\.sync-conflict-[\w-]+"  # Syncthing
    r"| \([^()/]*[Cc]onflicted copy[^()/]*\)"  # Dropbox, Nextcloud, Obsidian Sync
    r"|\.conflicted[.:]\d+"  # SilverBullet
    r"|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+)(?=\.\w+$)"  # git mergetool
)


def original_of(path: str) -> str | None:
    """The file that a conflict copy lies beside. None for any other path."""
    original = re.sub(rf"(?:{COPY})+(?=\.\w+$)", "", path) if COPY_MARK in path else path
    return None if original == path else original


def any_original_of(path: str) -> str | None:
    """The same for a copy that any program made, as a vault is often synced by another."""
    other = re.sub(OTHER_COPY, "", path) if "onflict" in path or "_" in path else path
    return original_of(path) or (other if other != path else None)
