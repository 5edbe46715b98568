import subprocess
import sys

import second_brain
from second_brain.profile.lines import parse_profile
from second_brain.storage import files

NEWS = "---\ntitle: News\ndate: 2026-06-10\n---\nI have joined Larchwood Robotics."


def employers(rows):
    return {row["value"]: row["status"] for row in rows if row["slot"] == "employer"}


def test_the_sample_shows_a_job_change_a_move_and_nothing_from_drafts_or_guests(brain, built):
    facts = brain("sql", "FROM facts", "--json").json
    assert employers(facts) == {
        "Kestrel Health": "active",
        "Fernhill Logistics": "superseded",
        "Marlow & Finch": "superseded",
    }
    assert {f["value"].partition(",")[0] for f in facts if f["slot"] == "location"} == {
        "Leeds",
        "Glasgow",
    }
    written = parse_profile((built.pages / "profile.md").read_text())
    assert {(f["id"], f["value"]) for f in written} == {(f["id"], f["value"]) for f in facts}


def test_every_quote_is_verbatim_and_every_fact_has_evidence(brain, built):
    invented = """FROM evidence e JOIN documents d ON d.id = e.document_id
        WHERE d.provenance != 'published'
           OR NOT (contains(d.text, e.quote) OR contains(coalesce(d.title, ''), e.quote))"""
    baseless = "FROM facts WHERE id NOT IN (SELECT subject_id FROM citations)"
    assert brain("sql", invented, "--json").json == brain("sql", baseless, "--json").json == []


def test_as_of_replays_an_earlier_day_and_writes_nothing(brain, built):
    before = files.signature(built.root, built.cache)
    assert employers(brain("profile", "--as-of", "2023-01-01", "--json").json) == {
        "Fernhill Logistics": "active"
    }
    assert files.signature(built.root, built.cache) == before


def test_init_gives_an_empty_profile_and_is_idempotent(brain, tmp_path):
    assert "brain/profile.md" in brain("init", "--dir", tmp_path, "--json").json["created"]
    assert brain("init", "--dir", tmp_path, "--json").json["created"] == []
    assert brain("profile", "--dir", tmp_path, "--json").json == []


def test_an_inbox_file_is_read_beside_an_open_notebook_and_an_edit_is_saved(brain, built):
    notebook = second_brain.connect()
    page = built.pages / "profile.md"
    page.write_text(page.read_text().replace("**Industry:** Data", "**Industry:** Health Data"))
    (built.inbox / "news.md").write_text(NEWS)

    result = brain("run")

    assert "+ employer: Larchwood Robotics" in result.out
    [copy] = built.raw.glob("*edited-profile*")
    assert str(copy) in result.out
    assert "Health Data" in copy.read_text()
    assert "Health Data" not in page.read_text()
    [edit] = [q for q in brain("review", "--json").json if q["kind"] == "edit"]
    brain("confirm", edit["id"])
    assert edit["value"] in [fact["value"] for fact in brain("profile", "--json").json]
    query = "SELECT count(*) FROM documents"
    assert (
        second_brain.connect().execute(query).fetchone()[0]
        == notebook.execute(query).fetchone()[0] + 1
    )


def test_a_run_with_nothing_new_does_not_import_dagster(brain, home, save):
    path = save("news.md", NEWS)
    home.user_profile.write_text("Name: Ada")
    brain("run", path)
    check = (
        "import sys; from brain_app.cli.main import main; main(['run', sys.argv[1]]);"
        "print({'dagster', 'polars'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", check, path], capture_output=True, text=True)
    assert done.stdout == "Nothing new.\nset()\n"


def test_a_second_run_waits_for_the_first(home):
    with files.locked(home.lock("run")):
        command = [sys.executable, "-m", "brain_app", "run"]
        second = subprocess.Popen(
            command, stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        assert "Waiting" in second.stderr.readline()
        assert not home.warehouse.exists()
    second.communicate()
    assert second.returncode == 0
    assert home.warehouse.exists()


def test_a_missing_path_is_an_error_and_builds_nothing(brain, home, tmp_path):
    result = brain("run", tmp_path / "nowhere")
    assert (result.status, "does not exist" in result.err) == (1, True)
    assert not home.warehouse.exists()


def test_a_mistyped_path_makes_no_brain(brain, tmp_path):
    failed = brain("run", tmp_path / "missing.zip", "--dir", tmp_path / "new")
    assert failed.status == 1 and "does not exist" in failed.err
    assert not (tmp_path / "new").exists()


def test_forget_erases_a_post_everywhere_with_what_followed_from_it(brain, built):
    [post] = brain("sql", "FROM documents WHERE text LIKE '%Tidewatch%'", "--json").json
    [work] = [fact for fact in brain("profile", "--json").json if "Tidewatch" in fact["value"]]
    brain("confirm", work["id"])
    assert "Git history" in brain("forget", post["id"]).out
    kept = [path for path in built.root.rglob("*") if path.is_file()]
    assert [path for path in kept if b"tidewatch" in path.read_bytes().lower()] == []


def test_a_real_blog_names_the_latest_employer_not_the_most_mentioned(
    brain, home, real_data, monkeypatch
):
    monkeypatch.setenv("BRAIN_NOW", "2027-01-01")
    brain("run", real_data("blogs") / "haacked")
    found = employers(brain("sql", "FROM facts", "--json").json)
    assert [name for name, status in found.items() if status == "active"] == ["PostHog"]
    assert found["Microsoft"] == found["GitHub"] == "superseded"
