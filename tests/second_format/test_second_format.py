"""`brain/` holds an invented brain as 0.2.0 stores it: imports in format 2, and team memory in 3.

Like the first, it stands for brains on users' disks, so it is never written again.
"""

import json
import shutil
from pathlib import Path

from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home

STORED = Path(__file__).with_name("brain")
ROWS = {"documents": 80, "declarations": 14, "imports": 20, "opinions": 10, "audits": 4}


def test_a_brain_in_the_second_format_opens_whole(brain, tmp_path, monkeypatch):
    home = Home(shutil.copytree(STORED, tmp_path / "brain"))
    monkeypatch.setenv("BRAIN_DIR", str(home.root))
    written = [json.loads(line) for path in home.ledger.iterdir() for line in path.open("rb")]
    for entry, line in zip(ledger.read(home), written, strict=True):
        assert line.items() <= ledger.as_json(entry).items()

    assert brain("run").status == 0
    assert {name: len(warehouse.rows(home, f"FROM {name}")) for name in ROWS} == ROWS
    query = "SELECT text, is_private FROM documents WHERE title IN ('Ferry', 'Oars') ORDER BY title"
    assert [tuple(row.values()) for row in warehouse.rows(home, query)] == [
        ("The ferry runs at dawn.", False),  # edited
        ("Oars need oil.", True),  # moved to _drafts
    ]

    facts = {(fact["slot"], fact["value"]) for fact in brain("profile", "--json").json}
    told, observed = ("goal", "Sail to the Faroes"), ("tool", "Helecho")
    assert facts >= {("employer", "Kestrel Health"), told, observed, ("topic", "Keeping promises")}
    assert ("skill", "Juggling") not in facts  # told, and taken back

    context = brain("context").out
    assert ("with pnpm" in context, "with npm" in context) == (True, False)
