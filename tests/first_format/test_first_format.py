"""`brain/` holds an invented brain in stored format 1, with no derived files.

It stands for brains on users' disks, so it is never written again: a release that cannot open
it needs an upgrade step. It has no .gitignore, which would hide its private files from this
repository.
"""

import json
import shutil
from pathlib import Path

from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home

STORED = Path(__file__).with_name("brain")
ROWS = {
    "documents": 82,
    "declarations": 14,
    "imports": 23,
    "rejected_rows": 1,
    "post_metrics": 30,
    "daily_metrics": 365,
    "demographics": 13,
    "opinions": 10,
    "audits": 4,
}
ENTRY_TYPES = """
    baseline confirm dismiss draft drop echo edit forget idea link observation observation-none
    observation-withdrawal published queue reject reopen sample specific tell trend unforget
    unsample user-profile
"""


def test_a_brain_in_the_first_format_opens_whole(brain, tmp_path, monkeypatch):
    home = Home(shutil.copytree(STORED, tmp_path / "brain"))
    monkeypatch.setenv("BRAIN_DIR", str(home.root))
    written = [json.loads(line) for path in home.ledger.iterdir() for line in path.open("rb")]
    for entry, line in zip(ledger.read(home), written, strict=True):
        entry.at = entry.clock_said or entry.at  # its clock went back and forth
        assert line.items() <= ledger.as_json(entry).items()
    assert {entry["type"] for entry in written} == set(ENTRY_TYPES.split())

    assert brain("run").status == 0
    assert {name: len(warehouse.rows(home, f"FROM {name}")) for name in ROWS} == ROWS
    private = warehouse.rows(home, "SELECT kind, provenance FROM documents WHERE is_private")
    assert {tuple(row.values()) for row in private} == {
        ("article", "ai-draft"),
        ("chat", "ai-draft"),
        ("chat", "human"),
    }

    facts = {(fact["slot"], fact["value"]) for fact in brain("profile", "--json").json}
    learned, exported = ("employer", "Kestrel Health"), ("skill", "SQL")
    told, declared = ("goal", "Sail to the Faroes"), ("cadence", "1 post a week")
    assert facts >= {learned, exported, told, declared}
    assert ("skill", "Data Modeling") not in facts  # rejected
    observed = warehouse.rows(home, "SELECT value FROM evidence WHERE origin = 'agent'")
    assert observed == [{"value": "Abedul"}]  # and not the one that was withdrawn
    asked = brain("review", "--limit", 99).out
    assert ("Knots" in asked, "Juggling" in asked) == (True, False)

    assert brain("search", "zeppelin", "--json").json[0]["path"].startswith("raw/")
    assert brain("search", "airships", "--json").json[0]["path"] == "wiki/airships.md"
    assert "Lessons on contracts" in brain("draft").out
    assert "Teams moving back to batch" in brain("trend").out
    assert "Who notices bad data first?" in brain("queue").out
    assert len(list((home.pages / "baselines").iterdir())) == 2
