"""`brain_with_reader/` holds what else 0.2.0 stores, and is likewise never written again.

That is a reader's answers, erased entries, a second machine's ledger, choices about topics, and two
snapshots of a Bluesky account with stand-ins for the posts that were deleted between them.
"""

import json
import shutil
from pathlib import Path

from brain_schemas.ledger import ENTRY_TYPES
from brain_schemas.records import Record
from second_brain.ingest import store
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home

STORED = Path(__file__).with_name("brain_with_reader")
EVERY_BRAIN = sorted(Path(__file__).parents[1].glob("*_format/brain*"))


def lines(root):
    return [
        json.loads(one)
        for path in root.glob("ledger/*")
        for one in path.read_bytes().split(b"\n")
        if one
    ]


def test_a_brain_with_a_reader_opens_whole(brain, tmp_path, monkeypatch):
    home = Home(shutil.copytree(STORED, tmp_path / "brain"))
    monkeypatch.setenv("BRAIN_DIR", str(home.root))
    written = {line["id"]: line for line in lines(home.root) if line["type"] != ledger.ERASED}
    for entry in ledger.read(home):
        line = written.pop(entry.id)
        assert line.items() <= (ledger.as_json(entry) | {"follows": line.get("follows")}).items()
    assert not written

    assert brain("run").status == 0
    query = "SELECT source, is_private, count(*) AS n FROM documents GROUP BY ALL ORDER BY ALL"
    assert [tuple(row.values()) for row in warehouse.rows(home, query)] == [
        ("bluesky", False, 8),
        ("markdown", False, 9),
        ("markdown", True, 1),
        ("x", False, 1),
        ("x", True, 1),
    ]
    jobs = warehouse.rows(home, "SELECT value, status FROM facts WHERE slot = 'employer'")
    statuses = {row["value"]: row["status"] for row in jobs}
    assert (statuses["Helecho"], statuses["Marlowe Freight"]) == ("active", "superseded")
    assert "Cedro" not in statuses  # read, and then forgotten
    assert "timetable in SQLite" in brain("context").out


def test_every_kind_of_entry_and_record_is_in_a_stored_brain():
    assert {line["type"] for root in EVERY_BRAIN for line in lines(root)} >= ENTRY_TYPES.keys()
    stored = {path.parent.name for root in EVERY_BRAIN for path in store.paths(Home(root), "*")}
    assert stored >= {record.folder for record in Record.__subclasses__()}


def test_a_post_that_was_moved_to_another_pillar_stays_there(brain, tmp_path, monkeypatch):
    stored = STORED.with_name("brain_with_moved_post")
    monkeypatch.setenv("BRAIN_DIR", str(shutil.copytree(stored, tmp_path / "brain")))
    assert brain("run").status == 0
    sizes = {
        one["name"].split()[0].strip(","): one["stories"] for one in brain("topic", "--json").json
    }
    assert sizes == {"beekeeping": 6, "pottery": 7, "sailing": 8}
