"""Reading a SQLite file that keeps a write-ahead log, from any disk."""

import os
import sqlite3
from pathlib import Path

PATIENCE_SECONDS = 60
UNWRITABLE = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_FULL")


def connect(database: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(
        database, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=uri
    )


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Even a reader makes two files beside the database. Where it cannot, it does without.

    They are how it keeps in step with writers, and there can be none on such a disk.
    """
    connection = connect(path)
    try:
        connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        connection.close()
        if not error.sqlite_errorname.startswith(UNWRITABLE):
            raise
    else:
        return connection
    address, log = path.absolute().as_uri(), Path(f"{path}-wal")
    if not log.exists() or not log.stat().st_size:
        return connect(f"{address}?immutable=1", uri=True)
    # `immutable` would miss what is in the log. In exclusive mode its index is kept in memory.
    unlocked = "unix-none" if os.name == "posix" else "win32-none"
    connection = connect(f"{address}?mode=ro&vfs={unlocked}", uri=True)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection
