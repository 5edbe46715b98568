from brain_schemas.team import NewOpinion, NewThread
from second_brain.models import installed
from second_brain.project.repository import find_project
from second_brain.recall.searching import WEAK, everything, search
from second_brain.search.lookup import get_note
from second_brain.storage import files
from second_brain.storage.git import git
from second_brain.team import opinions, threads

DECISIONS = """# Decisions

## D1: Queue in Redis (2026-01-05)
Jobs wait in a Redis list.

## D2: Queue in a table (2026-02-09)
Jobs wait in a table. Supersedes D1.
"""


def test_this_repositorys_standing_decisions_are_found_and_opened(
    home, tmp_path, brain, monkeypatch
):
    repository = tmp_path / "fern"
    repository.mkdir()
    git(repository, "init")
    monkeypatch.chdir(repository)
    brain("project", "init")
    project = find_project(repository)
    server = everything(home, repository, watch=True)
    assert search(server, "jobs")[0] == []
    files.write(project.path(project.name("decisions")), DECISIONS)
    [hit], _ = search(server, "where do jobs wait?")
    assert (hit["title"], hit["place"], hit["date"]) == (
        "D2: Queue in a table",
        "project",
        "2026-02-09",
    )
    assert "in a table" in get_note(server, hit["path"])["text"]
    assert "in a table" in brain("note", hit["path"]).out
    assert search(everything(home, tmp_path), "jobs")[0] == []


def test_the_teams_standing_opinions_are_found_as_they_change(home, tmp_path):
    token = threads.join(home, NewThread(name="ada", scope="blog"))["token"]
    server = everything(home, tmp_path, watch=True)
    assert search(server, "posts")[0] == []
    new = NewOpinion(subject="Short posts do better", rationale="Nine of ten")
    opinions.post(home, threads.authenticate(home, token), new)
    [hit], _ = search(server, "posts", place="team")
    assert (hit["path"], hit["provenance"]) == ("team:opinion_1", "ai-draft")


def test_a_weak_answer_and_a_missing_encoder_are_told(home, tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_ENCODER", "nobody/no-model")
    files.write(home.wiki / "kiln.md", "The kiln cracked on Monday.")
    index = everything(home, tmp_path)
    assert search(index, "kiln", words=True)[1] == []
    assert search(index, "kiln")[1] == [installed.MISSING]
    assert search(index, "flights to Reykjavik on Monday")[1] == [WEAK]


def test_brain_index_encodes_everything(home, encoder, brain):
    files.write(home.wiki / "kiln.md", "The kiln cracked.")
    assert brain("index", "--json").json == {"entries": 1, "by_meaning": True}
    assert list(home.derived.glob("search-vectors/*"))
