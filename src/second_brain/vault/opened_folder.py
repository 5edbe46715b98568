"""The one folder of an attached vault that the owner has opened for writing."""

from pathlib import Path

from second_brain.errors import BrainError
from second_brain.storage.home import Home
from second_brain.storage.paths import given_path
from second_brain.vault.places import VaultPlace, is_listed


def opened_folder(home: Home, known: list[VaultPlace]) -> tuple[VaultPlace, Path] | None:
    """`[vault] writable` and its vault. None if it is unset, or the vault is not on this disk."""
    setting = home.read_settings().get("vault", {}).get("writable")
    if not setting:
        return None
    folder = given_path(setting, home.root) if isinstance(setting, str) else home.root
    holders = [place for place in known if place.root and folder.is_relative_to(place.folder)]
    place = max(holders, key=lambda place: len(place.folder), default=None)
    if (
        place is None
        or folder.is_relative_to(home.root.resolve())
        or not all(map(is_listed, folder.relative_to(place.folder).parts))
    ):
        raise BrainError(
            f"{home.settings}: vault.writable is not a folder inside one of vault.folders. "
            'Write it like writable = "~/Notes/Agent".'
        )
    return (place, folder) if Path(place.folder).is_dir() else None


def path_in(place: VaultPlace, file: Path) -> str:
    """A file's path as hits give it."""
    return place.prefix + "/".join(file.relative_to(place.folder).parts)
