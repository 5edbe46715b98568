"""The one place that opens DuckDB."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from second_brain.errors import BrainError
from second_brain.storage import stamp
from second_brain.storage.home import Home

if TYPE_CHECKING:
    import polars as pl


NO_DOWNLOADS = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}
DAMAGE = ("Corrupt database file", "Could not read enough bytes")


def connect(home: Home) -> duckdb.DuckDBPyConnection:
    """A read-only connection to the warehouse as last published. It never blocks a run."""
    if not home.require().warehouse.exists():
        raise BrainError(f"{home.root} has no warehouse yet. Build it with `brain run`.")
    try:
        return attach(home.warehouse, "READ_ONLY")
    except duckdb.Error:
        raise _damaged(home) from None


def _damaged(home: Home) -> BrainError:
    stamp.discard(home)  # or the next run, going by file times, might find nothing to do
    return BrainError(f"{home.warehouse} is damaged. Rebuild it with `brain run`.")


def attach(path: Path, options: str) -> duckdb.DuckDBPyConnection:
    # `duckdb.connect(path)` would serve a replaced file for as long as any connection is open.
    connection = duckdb.connect(":memory:", config=dict(NO_DOWNLOADS))
    connection.execute(f"ATTACH {literal(str(path))} AS brain ({options}); USE brain")
    connection.execute("SET TimeZone = 'UTC'")
    with suppress(duckdb.InvalidInputException):  # in Jupyter without ipywidgets, which has no bar
        connection.execute("SET enable_progress_bar = false")
    return connection


def rows(home: Home, query: str, parameters: Sequence[object] = ()) -> list[dict[str, Any]]:
    """The answer to a query, as one dictionary for each row."""
    with connect(home) as connection:
        try:
            if not connection.extract_statements(query):
                raise BrainError("The query is empty. Try `SHOW TABLES`.")
            return fetch(connection.execute(query, parameters))
        except duckdb.Error as error:
            if any(sign in str(error) for sign in DAMAGE):
                raise _damaged(home) from None
            raise BrainError(" ".join(str(error).split("\n\n")[0].split())) from None


def fetch(cursor: duckdb.DuckDBPyConnection, limit: int | None = None) -> list[dict[str, Any]]:
    names: list[str] = []
    for column in cursor.description or ():  # a join can name two columns alike
        name, copy = column[0], 0
        while name in names:
            copy += 1
            name = f"{column[0]}_{copy}"
        names.append(name)
    found = cursor.fetchall() if limit is None else cursor.fetchmany(limit)
    return [dict(zip(names, row, strict=True)) for row in found]


def frame(home: Home, query: str, parameters: Sequence[object] = ()) -> pl.DataFrame:
    """The answer to a query, as a Polars frame."""
    import polars as pl

    with connect(home) as connection:
        try:
            return pl.DataFrame(connection.sql(query, params=parameters or None))
        except (duckdb.Error, pl.exceptions.PolarsError, ValueError) as error:
            stamp.discard(home)
            raise BrainError(
                f"The warehouse cannot be read ({type(error).__name__}). Run `brain run`."
            ) from None


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
