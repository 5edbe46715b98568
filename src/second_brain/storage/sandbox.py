"""SQL from an agent: one query, over a copy of the public rows, in a process that can be killed.

Nothing is filtered at query time. By then the private rows, the warehouse and the file system
are out of the database's reach, so no view, macro, statistic or function can lead to them.
"""

from __future__ import annotations

import faulthandler
import json
import os
import re
import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from second_brain.errors import BrainError
from second_brain.storage.home import Home

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, Statement

MAX_ROWS = 200
MAX_CHARACTERS = 50_000
MAX_QUERY = 100_000
SECONDS = 15
MEGABYTES = 1024
# `query_table` and its like can spell a table's name at run time.
DYNAMIC = re.compile("query|execute")


def query(home: Home, sql: str, *, seconds: float = SECONDS) -> dict[str, Any]:
    """The `rows` of one SELECT or PIVOT, and whether the limits cut them short (`is_truncated`)."""
    if len(sql) > MAX_QUERY:
        raise BrainError(f"The query is over {MAX_QUERY:,} characters. Shorten it.")
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(home.root)],
            input=json.dumps(sql).encode(),
            capture_output=True,
            env={name: value for name, value in os.environ.items() if "BRAIN_" not in name},
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise BrainError(f"The query took over {seconds:g} s. Narrow it.") from None
    if done.returncode:
        raise BrainError(
            f"The query failed, most likely for needing over {MEGABYTES} MB. Narrow it."
        )
    answer: dict[str, Any] = json.loads(done.stdout, parse_constant=lambda _: None)
    if "error" in answer:
        raise BrainError(answer["error"])
    return answer


def _answer(home: Home, sql: str) -> dict[str, Any]:
    import duckdb

    from second_brain.storage import warehouse

    try:
        connection = warehouse.connect(home)
        _copy_public_rows(connection, sql.lower())
        _seal(connection)
        statements = connection.extract_statements(sql)
        if len(statements) != 1 or not _is_query(connection, statements[0]):
            raise BrainError("Only one read-only query is allowed. Send a single SELECT or PIVOT.")
        found = warehouse.fetch(connection.execute(statements[0]), MAX_ROWS + 1)
    except (duckdb.Error, OverflowError) as error:
        raise BrainError(str(warehouse.explain(home, sql, error))[:1000]) from None
    rows, room = [], MAX_CHARACTERS
    for row in map(_plain, found[:MAX_ROWS]):
        room -= len(json.dumps(row, ensure_ascii=False))
        if room < 0:
            break
        rows.append(row)
    if found and not rows:
        raise BrainError(f"One row is over {MAX_CHARACTERS:,} characters. Use left(text, 2000).")
    return {"rows": rows, "is_truncated": len(rows) < len(found)}


def _is_query(connection: DuckDBPyConnection, statement: Statement) -> bool:
    import duckdb

    if statement.type.name != "MULTI":
        return statement.type == duckdb.StatementType.SELECT
    # Any statement with a PIVOT in it has this type, even an INSERT. Only a query can be described.
    try:
        return bool(connection.extract_statements(f"DESCRIBE {statement.query}"))
    except duckdb.ParserException:
        return False


def _copy_public_rows(connection: DuckDBPyConnection, sql: str) -> None:
    """Give every table to the in-memory database, and their rows to those the query can name."""
    connection.execute(f"SET temp_directory = ''; SET memory_limit = '{MEGABYTES}MB'")
    connection.execute("SET threads = 2; COPY FROM DATABASE brain TO memory (SCHEMA)")
    tables = dict(
        connection.execute(
            "SELECT table_name, list(column_name) FROM duckdb_columns() "
            "WHERE database_name = 'brain' GROUP BY ALL"
        ).fetchall()
    )
    for name, columns in tables.items():
        if name not in sql and not DYNAMIC.search(sql):
            continue
        tests = ["is_private IS NOT TRUE" if "is_private" in columns else "true"]
        if "document_id" in columns and "documents" in tables:
            tests.append(
                "NOT EXISTS (FROM brain.documents d WHERE d.is_private AND d.id = t.document_id)"
            )
        connection.execute(
            f'INSERT INTO memory."{name}" FROM brain."{name}" t WHERE {" AND ".join(tests)}'
        )


def _seal(connection: DuckDBPyConnection) -> None:
    connection.execute(
        "USE memory; DETACH brain; SET python_enable_replacements = false; "
        "SET enable_external_access = false; SET disabled_filesystems = 'LocalFileSystem'; "
        "SET lock_configuration = true"
    )


def _plain(value: object) -> object:
    """A value that JSON can hold. A map's keys can be of any type."""
    match value:
        case dict():
            return {str(_plain(key)): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [*map(_plain, value)]
        case None | str() | int() | float():
            return value
        case date():
            return value.isoformat()
        case _:
            return float(value) if isinstance(value, Decimal) else str(value)


def _serve() -> None:
    faulthandler.dump_traceback_later(2 * SECONDS, exit=True)  # should the server die first
    if sys.platform == "linux":  # DuckDB's own limit does not count every allocation
        import resource

        most = 2 * MEGABYTES * 1024**2
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    try:
        answer = _answer(Home(Path(sys.argv[1])), json.load(sys.stdin))
    except BrainError as error:
        answer = {"error": str(error)}
    print(json.dumps(answer), flush=True)
    os._exit(0)  # there is nothing to save, and tidying up takes as long as a small query


if __name__ == "__main__":
    _serve()
