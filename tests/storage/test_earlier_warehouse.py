"""Between an upgrade and the next run, the warehouse has only the columns that 0.1.0 wrote."""

import shlex
from pathlib import Path

from second_brain.storage import files, warehouse

LISTING = Path(__file__).with_name("first_warehouse.txt")
"""One line for each table of 0.1.0: its name, then its columns."""
WORKING = [
    *("search warehouse", "status", "profile", "review", "context", "lint", "unread", "queue"),
    *("sql 'FROM facts'", "brief data", "check 'Notes on watering ferns in winter.'"),
]
REPLAYING = ["profile --as-of 2025-01-01", "freeze"]


def test_each_read_works_or_asks_for_a_run_which_mends_it(built, brain):
    with files.replacing(built.warehouse) as new, warehouse.attach(new, "READ_WRITE") as connection:
        connection.execute(f"ATTACH {warehouse.literal(str(built.warehouse))} AS later (READ_ONLY)")
        for table, *columns in map(str.split, LISTING.read_text().splitlines()):
            kept = f"COLUMNS(lambda name: name IN {columns})"
            connection.execute(f'CREATE TABLE "{table}" AS SELECT {kept} FROM later."{table}"')
    tables = ("facts", "candidates", "contradictions", "documents", "imports")
    whys = [f"why {warehouse.rows(built, f'FROM {name}')[0]['id']}" for name in tables]
    for line in (*WORKING, *whys):
        done = brain(*shlex.split(line))
        assert done.status == 0, (line, done.err)
    for line in REPLAYING:
        [message] = brain(*line.split()).err.splitlines()
        assert "earlier release. Run `brain run`" in message
    assert brain("run").status == 0
    assert brain(*REPLAYING[0].split()).status == 0
