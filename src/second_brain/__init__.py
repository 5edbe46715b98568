"""A local memory for a person and their AI agents."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from second_brain.errors import BrainError as BrainError

if TYPE_CHECKING:
    import polars as pl
    from duckdb import DuckDBPyConnection

    from second_brain.storage.home import Home

Folder = str | os.PathLike[str] | None


def locate(folder: Folder = None) -> Home:
    """The brain in `folder`, else the one whose `notebooks/` this runs in, else the usual one.

    That is `BRAIN_DIR`, or `~/.second-brain`. A checkout's `notebooks/` falls back on its demo.
    """
    from contextlib import suppress
    from pathlib import Path

    from second_brain.storage.home import Home

    usual = Home.locate(folder)
    if folder:
        return usual
    with suppress(FileNotFoundError):  # the working directory has been deleted
        here = Path.cwd()
        for root in (path.parent for path in (here, *here.parents) if path.name == "notebooks"):
            if Home(root).exists():
                return Home.locate(root)
            if Home(root / ".demo").exists() and not (usual.exists() or os.getenv("BRAIN_DIR")):
                return Home.locate(root / ".demo")
    return usual


def connect(folder: Folder = None) -> DuckDBPyConnection:
    """Open the warehouse of `locate(folder)`, read-only, as of its last run."""
    from second_brain.storage import warehouse

    return warehouse.connect(locate(folder))


def refresh(connection: DuckDBPyConnection) -> None:
    """Let a connection see the runs that have finished since it was opened."""
    from second_brain.storage import warehouse

    warehouse.refresh(connection)


def query(sql: str, parameters: Sequence[object] = (), *, folder: Folder = None) -> pl.DataFrame:
    """The answer to one query on the latest warehouse, as a Polars frame."""
    from second_brain.storage import warehouse

    return warehouse.frame(locate(folder), sql, parameters)
