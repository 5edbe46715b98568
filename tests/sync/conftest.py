"""Two machines and a bare repository."""

import pytest

from second_brain.storage import files, pages
from second_brain.storage.git import git
from second_brain.storage.home import Home
from second_brain.sync import exchange


@pytest.fixture
def origin(tmp_path, monkeypatch):
    git(tmp_path, "init", "--quiet", "--bare", "--initial-branch=master", "origin.git")
    monkeypatch.setenv("BRAIN_REPO", str(tmp_path / "origin.git"))
    return tmp_path / "origin.git"


@pytest.fixture
def machine(tmp_path):
    return lambda name: Home(tmp_path / name, is_named=False)


@pytest.fixture
def pair(origin, machine):
    desk, laptop = machine("desk"), machine("laptop")
    exchange.prepare(desk)
    files.write(desk.wiki / "plan.md", "one\ntwo\nthree\nfour\nfive\n")
    files.write(desk.pages / "profile.md", pages.sign("first\n"))
    files.write(desk.published / "posts.jsonl", '{"id": 1}\n{"id": 2}\n')
    exchange.commit(desk)
    exchange.prepare(laptop)
    return desk, laptop


@pytest.fixture
def sent(origin):
    """All that the remote has ever been given: names, messages and contents."""
    return lambda: git(origin, "log", "--all", "--patch", "-m", "--text").stdout


@pytest.fixture
def commit_everything():
    """Commit the whole folder, as 0.1.0 did."""

    def run(home, message="Update", push=False):
        git(home.root, "add", "--all")
        git(home.root, "commit", "--quiet", "-m", message)
        if push:
            git(home.root, "push", "--quiet", "origin", "HEAD")

    return run
