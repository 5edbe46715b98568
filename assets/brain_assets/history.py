"""Taking previews out of a brain's run history, as they may repeat text that is now withdrawn.

Dagster can only delete whole runs, and leaves their bytes in its files, so this edits its SQLite.
"""

import json
import sqlite3
from contextlib import closing
from typing import Any

from brain_assets.metadata import WORDED
from second_brain.storage.home import Home

COLUMNS = {
    "event_logs": "event",
    "asset_keys": "last_materialization",
    "asset_check_executions": "evaluation_event",
}


def erase_words(home: Home) -> None:
    for path in (home.cache / "dagster" / "history" / "runs").glob("*.db"):
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
            database.create_function("erased", 1, _erased)
            present = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            for table in present.intersection(COLUMNS):
                column = COLUMNS[table]
                has_words = " OR ".join(f"""{column} LIKE '%"label": "{one}"%'""" for one in WORDED)
                database.execute(
                    f"UPDATE {table} SET {column} = erased({column}) WHERE {has_words}"
                )
            if database.total_changes:
                database.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


def _erased(event: str) -> str:
    def without_words(part: dict[str, Any]) -> dict[str, Any]:
        if entries := part.get("metadata_entries"):
            part["metadata_entries"] = [one for one in entries if one["label"] not in WORDED]
        return part

    return json.dumps(json.loads(event, object_hook=without_words))
