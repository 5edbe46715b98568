import pytest


def notes(repo):
    return [one["note"] for one in repo("staged", "--json").json]


@pytest.mark.parametrize("is_bare", [False, True])
def test_a_note_outlives_the_worktree_that_staged_it(repo, tmp_path, monkeypatch, is_bare):
    source = tmp_path / "bare.git" if is_bare else repo.root
    if is_bare:
        repo.git("clone", "-q", "--bare", ".", str(source))
    for name in ("one", "two"):
        repo.git("-C", str(source), "worktree", "add", "-q", str(tmp_path / name))
    monkeypatch.chdir(tmp_path / "one")
    staged = repo.capture("Refunds are negative")
    monkeypatch.chdir(tmp_path / "two")
    repo.git("-C", str(source), "worktree", "remove", str(tmp_path / "one"))
    assert notes(repo) == ["Refunds are negative"]
    repo("promote", staged, "--to", "gotcha")
    assert "Refunds" in (tmp_path / "two/docs/gotchas.md").read_text()
    assert repo.git("status", "--short") == ""


def test_notes_that_a_worktree_kept_for_itself_are_taken_in(repo, tmp_path):
    repo.git("worktree", "add", "-q", str(tmp_path / "one"))
    repo.capture("Old")
    (tmp_path / "one/.brain").mkdir()
    (repo.root / ".brain/staged.jsonl").rename(tmp_path / "one/.brain/staged.jsonl")
    assert notes(repo) == ["Old"]
    repo.git("worktree", "remove", "--force", str(tmp_path / "one"))
    assert notes(repo) == ["Old"]
