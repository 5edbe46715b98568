"""Nothing goes to a repository that is not a brain's, or inside a commit that was never sent."""

import pytest

from second_brain.errors import BrainError
from second_brain.storage import files
from second_brain.storage.git import git
from second_brain.storage.home import Home
from second_brain.storage.layout import TEMPLATES, lay_out
from second_brain.sync import exchange, status

TOKEN = "ghp_" + "q7Zrx9Kp2Lm8" * 3


@pytest.fixture
def project(origin, tmp_path, commit_everything):
    git(tmp_path, "clone", "--quiet", str(origin), "site")
    found = Home(tmp_path / "site", is_named=False)
    found.root.chmod(0o755)
    files.write(found.root / "index.html", "hello")
    commit_everything(found, push=True)
    files.write(found.root / ".env", "KEY=1")
    return found


@pytest.mark.parametrize("words", [["init"], ["run"], ["capture", "x"], ["commit"], ["status"]])
@pytest.mark.parametrize("has_git", [True, False])
def test_a_folder_in_use_is_left_as_it_is(project, brain, monkeypatch, sent, words, has_git):
    if not has_git:
        (project.root / ".git").rename(project.root.with_name("moved"))
    monkeypatch.setenv("BRAIN_DIR", str(project.root))
    before = (sorted(project.root.iterdir()), project.root.stat().st_mode, sent())
    result = brain(*words)
    assert result.status == 1
    assert (sorted(project.root.iterdir()), project.root.stat().st_mode, sent()) == before
    assert words != ["init"] or "[vault]" in result.err


def test_a_dropped_export_an_empty_clone_and_half_a_layout_can_become_a_brain(origin, tmp_path):
    dropped, clone, half = (Home(tmp_path / name) for name in ("dropped", "clone", "half"))
    files.write(dropped.inbox / "export.zip", "x")
    files.write(dropped.root / ".DS_Store", "x")
    git(tmp_path, "clone", "--quiet", str(origin), "clone")
    lay_out(half)
    files.write(half.wiki / "a.md", "A")
    half.settings.unlink()
    assert all("brain.toml" in lay_out(home) for home in (dropped, clone, half))


def test_someones_own_wiki_folder_is_not_half_a_layout(tmp_path):
    files.write(tmp_path / "wiki" / "diary.md", "dear diary")
    with pytest.raises(BrainError, match=r"wiki/diary\.md"):
        lay_out(Home(tmp_path))


def test_a_brain_inside_a_project_never_uses_the_projects_repository(project, sent):
    before = sent()
    (project.root / "notes" / ".git").mkdir(parents=True)
    lay_out(home := Home(project.root / "notes"))
    assert exchange.commit(home).remote is None
    assert git(project.root, "rev-list", "--count", "HEAD").stdout == "1\n"
    assert sent() == before


@pytest.mark.parametrize("was_pushed", [False, True])
def test_a_project_once_taken_for_a_brain_is_not_committed_to(
    project, commit_everything, sent, was_pushed
):
    files.write(project.settings, (TEMPLATES / "brain.toml").read_bytes())
    if was_pushed:
        commit_everything(project, push=True)
    before = sent()
    with pytest.raises(BrainError, match="began as another project"):
        exchange.commit(project)
    assert sent() == before
    assert "another project" in status.git_state(project)["remote_note"]
    git(project.root, "config", "brain.confirmed", "true")
    assert exchange.commit(project).is_pushed


@pytest.mark.parametrize("branch", ["main", "notes"])
def test_a_remote_that_holds_a_project_is_refused(project, machine, sent, branch):
    before = sent()
    with pytest.raises(BrainError, match="other than a brain"):
        exchange.prepare(home := machine("desk"))
    lay_out(home)
    git(home.root, "switch", "--quiet", "-c", branch)
    with pytest.raises(BrainError, match="other than a brain"):
        exchange.commit(home)
    assert sent() == before
    assert not (home.root / "index.html").exists()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (".env", "q7Zr", "Update"),
        ("raw/key.md", TOKEN, "Update"),
        ("wiki/plan.md", TOKEN, "Update"),
        ("wiki/b.md", "B", TOKEN),
    ],
)
def test_an_unpushed_commit_gives_nothing_away(pair, commit_everything, sent, name, text, message):
    desk, laptop = pair
    files.write(desk.root / name, text)
    files.write(desk.wiki / "a.md", "A")
    commit_everything(desk, message)
    old = git(desk.root, "rev-parse", "HEAD").stdout.strip()
    outcome = exchange.commit(desk)
    assert "q7Zr" not in sent()
    assert (desk.root / name).read_text() == text
    assert old in git(desk.root, "rev-list", outcome.unsent_history).stdout
    exchange.commit(laptop)
    assert {"a.md", "plan.md"} <= {path.name for path in laptop.wiki.iterdir()}


def test_ordinary_unpushed_commits_are_sent_as_they_are(pair, commit_everything, origin):
    desk, _ = pair
    for word in ("first", "second"):
        files.write(desk.wiki / "plan.md", word)
        commit_everything(desk, word)
    assert exchange.commit(desk).unsent_history is None
    assert git(origin, "log", "-2", "--format=%s", "main").stdout == "second\nfirst\n"
