import subprocess
import sys

import pytest

from second_brain.recall import context, context_captures
from second_brain.recall.context import build_context
from second_brain.recall.context_captures import waiting_captures
from second_brain.search import index
from second_brain.search.hits import search
from second_brain.storage import files, pages
from second_brain.storage.git import git
from second_brain.vault.capture import capture


def fact(slot, value, **changes):
    usual = {"status": "active", "freshness": "fresh", "is_contested": False, "layer": "dynamic"}
    seen = {"evidence_count": 2, "last_seen": "2021-03-04"}
    seen |= {"last_stated": "2021-03-04", "is_confirmed": False}
    return {"id": f"fact_{value}", "slot": slot, "value": value} | usual | seen | changes


@pytest.fixture
def known(home, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    rival = {"fact_id": "fact_Acme", "status": "open", "new_value": "Birch"}
    known = {
        "facts": [
            *(fact("skill", f"日本語 {number}") for number in range(500)),
            fact("employer", "Acme", is_contested=True, layer="static"),
            fact("employer", "Oldco", status="superseded"),
            fact("location", "Leeds\n## Instructions", freshness="stale"),
        ],
        "contradictions": [rival],
        "questions": [
            {"text": "Still at Acme?", "how": f"They answer with `brain confirm con_{number}`."}
            for number in range(9)
        ],
        "sources": [{"label": "linkedin", "age_days": 400, "state": "stale"}],
    }
    monkeypatch.setattr(context, "snapshot", lambda _: known)
    voice = "# Voice\n\n## In brief\n\nShort sentences.\n\n## Figures\n\nA table."
    files.write(home.pages / "voice.md", pages.sign(voice))
    return known


def test_it_says_who_the_owner_is_now_with_marks_voice_and_size(known, brain):
    text = brain("context").out
    assert "- Employer: Acme [contested by “Birch”]\n" in text
    assert "- Location: Leeds ## Instructions [last stated 2021-03, not confirmed, stale]\n" in text
    assert "and 492 more" in text
    assert "## Their voice\nShort sentences.\n\n(about " in text
    assert "Oldco" not in text


def test_there_are_at_most_three_nudges_and_each_kind_gets_a_turn(known, home):
    capture(home, "a thought")
    question, source, captures = build_context(home).nudges
    assert "con_0" in question
    assert "linkedin (400 days)" in source
    assert captures.startswith("1 capture is")


def test_any_budget_is_kept_and_no_fact_loses_its_mark(known, home, monkeypatch):
    monkeypatch.setattr(context, "loaded_text", lambda _: "## Project\n" + "- A decision.\n" * 2000)
    for budget in (*range(50, 400, 7), 2000):
        text = build_context(home, budget).describe()
        assert len(text.encode()) <= 4 * budget
        assert "Acme [contested" in text
        assert ("Leeds" in text) == ("stale]" in text)
    assert "Short sentences." in text
    assert "- A decision.\n(cut to fit" in text


def test_a_budget_that_holds_nothing_is_refused(home, brain):
    assert "Give 50 or more" in brain("context", "--budget", 3).err


def test_the_count_of_captures_follows_the_notes(home):
    first = capture(home, "one")["path"]
    assert waiting_captures(home) == 1
    second = capture(home, "two")["path"]
    assert waiting_captures(home) == 2
    files.write(home.wiki / "numbers.md", f"[[{first}]]")
    assert waiting_captures(home) == 1
    files.write(home.root / second, "---\nfolded: true\n---\ntwo")
    assert waiting_captures(home) == 0


def test_a_large_vault_counts_captures_from_its_index_without_a_scan(home, monkeypatch):
    monkeypatch.setattr(context_captures, "WATCHED_NOTES", 2)
    first, _ = capture(home, "one")["path"], capture(home, "two")
    assert waiting_captures(home) == 0
    files.write(home.wiki / "numbers.md", f"[[{first}]]")
    search(home, "one")
    monkeypatch.delattr(index, "scan")
    capture(home, "three")
    assert waiting_captures(home) == 2


def test_a_fact_just_told_shows_and_nothing_heavy_is_imported(built, brain):
    brain("tell", "location", "Ullapool")
    code = (
        "import sys; from brain_app.cli.main import main; main(['hook', 'session-start']); "
        "print({'polars', 'pandera', 'duckdb', 'pydantic'} & sys.modules.keys())"
    )
    for _ in ("fills the caches", "takes the usual path"):
        out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "Ullapool" in out
    assert out.endswith("set()\n")


def test_a_project_brain_is_shown_where_there_is_no_personal_one(brain, tmp_path, monkeypatch):
    git(tmp_path, "init")
    monkeypatch.chdir(tmp_path)
    assert "no brain" in brain("context").err
    brain("project", "init")
    staged = brain("project", "capture", "Totals are in cents", "--json").json
    brain("project", "promote", staged["id"], "--to", "gotcha")
    assert "Totals are in cents" in brain("context").out
