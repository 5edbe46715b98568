"""Erasing what is left of a note once its file has gone."""

import shutil
from collections.abc import Collection

from second_brain.models.erasing import erase_vectors
from second_brain.storage import files
from second_brain.storage.home import Home
from second_brain.vault.access import history_of


def erase_traces(home: Home, paths: Collection[str]) -> None:
    """Its earlier versions, its vectors, and every cache, the search index among them."""
    for path in paths:
        shutil.rmtree(history_of(home, path), ignore_errors=True)
    with files.locked(home.lock("search")):
        erase_vectors(home, paths)
        shutil.rmtree(home.derived, ignore_errors=True)
