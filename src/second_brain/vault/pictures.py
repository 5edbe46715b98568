"""The pictures that notes show. No other file of a vault is given out, and none from outside."""

import os
from pathlib import Path

from second_brain.errors import BrainError, NotFoundError
from second_brain.storage.home import Home
from second_brain.vault.places import file_of, is_listed, place_of, places

MAX_BYTES = 30 * 1024**2
MEDIA_TYPES = {
    "avif": "image/avif",
    "bmp": "image/bmp",
    "gif": "image/gif",
    "jpeg": "image/jpeg",
    "jpg": "image/jpeg",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webp": "image/webp",
}


def media_type(path: str) -> str | None:
    """None for a file that is no picture."""
    return MEDIA_TYPES.get(path.rpartition(".")[2].lower())


def read_picture(home: Home, path: str) -> bytes:
    """A picture, by its path as links give it. As in search, no symbolic link is followed."""
    file = _listed_file(home, path) if media_type(path) else None
    try:
        if file and file.is_file():
            if file.stat().st_size > MAX_BYTES:
                raise BrainError(f"It is over {MAX_BYTES // 1024**2} MB. Open it from its folder.")
            return file.read_bytes()
    except OSError as error:
        raise NotFoundError(f"It cannot be read: {error.strerror}.") from None
    raise NotFoundError("There is no such picture among your notes.")


def _listed_file(home: Home, path: str) -> Path | None:
    if "\0" in path or not (place := place_of(places(home), path)):
        return None
    parts = path.removeprefix(place.prefix).split("/")
    if not all(part and is_listed(part) for part in parts):
        return None
    file = file_of(place, path)
    is_elsewhere = any(str(folder) in place.avoided for folder in file.parents[: len(parts) - 1])
    return None if is_elsewhere or os.path.realpath(file) != str(file) else file
