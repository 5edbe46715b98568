"""A kept suggestion leaves no withdrawn or private wording in a tracked file."""

import shutil
import subprocess

import pytest

from brain_app.cli.main import main
from second_brain.recall import suggesting
from second_brain.storage.home import Home
from second_brain.studio import drafts, entries
from second_brain.studio.listing import list_store

TITLE = "Zanzibar layoffs, part 1"
BODY = "Last year I moved 14 kilns across the Quillwort estuary in one night."
UNFINISHED = "Marmalade is the reason that I am leaving the pottery. " * 6


def write(blog, title=TITLE, body=BODY, header=""):
    blog.mkdir(exist_ok=True)
    (blog / "2026-02-02-first.md").write_text(f"---\ntitle: {title}\n{header}---\n{body}\n")


def tracked(home):
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=home.root, text=True).splitlines()
    paths = (home.root / name for name in names)
    return "\n".join(one.read_text(errors="replace") for one in paths if one.is_file()).lower()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    write(folder / "blog")
    (folder / "blog" / "2026-03-03-other.md").write_text("---\ntitle: Glazes\n---\nBlue is back.\n")
    (folder / "blog" / "2026-04-04-unsent.md").write_text(
        f"---\ntitle: Marmalade plans\ndraft: true\n---\n{UNFINISHED}\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRAIN_NOW", "2026-06-01")
        patch.setenv("BRAIN_ENCODER", "off")
        assert main(["run", "--dir", str(folder / "brain"), str(folder / "blog")]) == 0
    return folder


@pytest.fixture
def own(original, tmp_path, monkeypatch):
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("BRAIN_DIR", str(tmp_path / "brain"))
    return Home(tmp_path / "brain")


def keep(home, kind):
    found = [row for row in suggesting.suggest(home) if row["kind"] == kind]
    return [suggesting.keep(home, row["id"], "human")["id"] for row in found]


@pytest.mark.parametrize(
    "change",
    [{"header": "draft: true\n"}, {"title": "A hard year, part 1", "body": "We moved the kilns."}],
    ids=["private", "reworded"],
)
def test_the_words_go_with_the_post_and_the_idea_keeps_its_day(own, brain, change):
    [idea] = keep(own, "series")
    entries.schedule(own, idea, "2026-07-01", "human")
    entries.keep_specific(own, list_store(own, "suggestion")[0]["id"], "human")
    ledger = "".join(path.read_text() for path in own.ledger.glob("*.jsonl"))
    assert "Zanzibar" in ledger and "Quillwort" in ledger
    write(own.root.parent / "blog", **change)
    assert brain("run", own.root.parent / "blog").status == 0
    assert "zanzibar" not in tracked(own) and "quillwort" not in tracked(own)
    assert [(row["id"], row["state"]) for row in list_store(own, "idea")] == [(idea, "queued")]


def test_an_edit_elsewhere_in_the_post_leaves_the_idea_as_it_is(own, brain):
    keep(own, "series")
    write(own.root.parent / "blog", body="We moved the kilns.")
    assert brain("run", own.root.parent / "blog").status == 0
    assert TITLE in list_store(own, "idea")[0]["text"]


def test_keeping_a_private_note_or_draft_stores_none_of_its_words(own, brain, save, monkeypatch):
    note = save("notes/Marmalade.md", "# Marmalade memoir\n\nPost idea: why I bottle it.\n")
    own.settings.write_text(f'[vault]\nfolders = ["{note.parent.as_posix()}"]\n')
    drafts.add_draft(own, f"# Marmalade farewell\n\n{UNFINISHED}", "human")
    monkeypatch.setenv("BRAIN_NOW", "2026-08-01")
    for_agents = suggesting.describe(suggesting.suggest(own, include_private=False))
    assert "Marmalade plans" not in for_agents
    assert (len(keep(own, "note")), len(keep(own, "draft"))) == (1, 2)
    assert brain("run").status == 0
    assert "marmalade" not in tracked(own)
