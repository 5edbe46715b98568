"""Committing, merging and pushing."""

import threading

import pytest

from brain_schemas.ledger import Sample
from second_brain.errors import BrainError
from second_brain.storage import files, ledger, pages
from second_brain.storage.git import git
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out
from second_brain.sync import exchange, merging, remote, status


def converge(first, second):
    exchange.commit(first)
    outcome = exchange.commit(second)
    exchange.commit(first)
    heads = {git(home.root, "rev-parse", "HEAD").stdout for home in (first, second)}
    assert len(heads) == 1
    assert not git(second.root, "status", "--porcelain").stdout
    return outcome


def test_without_a_remote_a_commit_is_local_and_the_users_own(home, brain):
    files.write(home.wiki / "a.md", "A")
    assert "this machine only" in brain("commit", "-m", "#1 idea").out
    assert git(home.root, "log", "--format=%an %ae %s").stdout == (
        "Test Owner owner@example.com #1 idea\n"
    )
    assert brain("commit", "--json").json["committed"] == []


def test_a_missing_identity_is_explained(home, monkeypatch, tmp_path):
    (tmp_path / "config").write_text("[user]\nuseConfigOnly = true\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    with pytest.raises(BrainError, match=r"git config --global user\.name"):
        exchange.commit(home)


def test_private_files_stay_out_whatever_the_ignore_file_says(home):
    (home.root / ".gitignore").write_text("")
    (home.root / "ingest" / ".gitignore").write_text("!private\n!inbox\n")
    for path in (home.drafts / "d.md", home.inbox / "export.zip", home.team):
        files.write(path, "secret")
    git(home.root, "add", "--force", "team.sqlite")
    exchange.commit(home)
    assert git(home.root, "grep", "secret", "HEAD", check=False).returncode == 1
    assert home.team.read_text() == "secret"


@pytest.mark.posix
def test_any_command_clones_on_first_use(pair, brain, tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_DIR", str(tmp_path / "third"))
    assert brain("note", "plan").status == 0
    assert (tmp_path / "third").stat().st_mode & 0o777 == 0o700


def test_a_clone_needs_no_identity_and_follows_the_default_branch(origin, machine, monkeypatch):
    first = machine("first")
    lay_out(first)
    git(first.root, "add", "--all")
    git(first.root, "commit", "-m", "Begin")
    git(first.root, "push", str(origin), "HEAD:trunk")
    git(origin, "symbolic-ref", "HEAD", "refs/heads/trunk")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
    exchange.prepare(second := machine("second"))
    assert status.git_state(second)["branch"] == "trunk"


def test_first_use_merges_a_brain_that_was_already_here(pair, machine, origin):
    desk, _ = pair
    files.write(desk.user_profile, "- **Name:** Mara Quill\n")
    exchange.commit(desk)
    lay_out(old := machine("old"))
    files.write(old.wiki / "mine.md", "mine")
    warnings = []
    exchange.prepare(old, warnings.append)
    assert {path.name for path in old.wiki.iterdir()} == {"mine.md", "plan.md"}
    assert "Mara Quill" in old.user_profile.read_text()
    assert not warnings
    assert "mine.md" not in git(origin, "ls-tree", "-r", "main").stdout


def test_the_setting_never_applies_to_a_named_brain(origin, tmp_path, brain):
    lay_out(named := Home(tmp_path / "named"))
    assert brain("commit", "--dir", named.root, "--json").json["remote"] is None
    assert not git(origin, "for-each-ref").stdout


def test_an_existing_remote_is_never_replaced(origin, machine, tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "other.git")
    lay_out(home := machine("desk"))
    git(home.root, "remote", "add", "backup", str(tmp_path / "other.git"))
    exchange.prepare(home)
    assert exchange.commit(home).remote == str(tmp_path / "other.git")
    assert not git(origin, "for-each-ref").stdout
    assert "is not used" in status.git_state(home)["remote_note"]


def test_an_unreachable_remote_stops_only_a_brain_that_is_missing(origin, machine):
    files.remove_tree(origin)
    with pytest.raises(BrainError, match="fix its address"):
        exchange.prepare(home := machine("desk"))
    assert not home.root.exists()
    lay_out(home)
    warnings = []
    exchange.prepare(home, warnings.append)
    exchange.prepare(home, warnings.append)
    assert len(warnings) == 1
    with pytest.raises(BrainError, match="Committed here, but not synced"):
        exchange.commit(home)
    assert remote.saved(home) is None


@pytest.mark.parametrize(
    ("repo", "host", "url"),
    [
        ("mara/brain", "", "https://github.com/mara/brain.git"),
        ("github.com/mara/brain.git", "${BRAIN_GIT_HOST}", "https://github.com/mara/brain.git"),
        ("team/mara/brain", "git.example.org/", "https://git.example.org/team/mara/brain.git"),
        ("mara/brain", "http://localhost:3000", "http://localhost:3000/mara/brain.git"),
        ("git@example.org:mara/brain.git", "", "git@example.org:mara/brain.git"),
        ("${BRAIN_REPO}", "", None),
    ],
)
def test_the_address_is_a_short_name_or_any_url(repo, host, url, machine, monkeypatch):
    monkeypatch.setenv("BRAIN_REPO", repo)
    monkeypatch.setenv("BRAIN_GIT_HOST", host)
    assert remote.requested(machine("desk")) == url


def test_two_machines_that_both_wrote_converge(pair):
    desk, laptop = pair
    files.write(desk.wiki / "plan.md", "ONE\ntwo\nthree\nfour\nfive\n")
    files.write(laptop.wiki / "plan.md", "one\ntwo\nthree\nfour\nFIVE\n")
    for home in pair:
        ledger.append(home, Sample(document_id=home.root.name))
        files.append_line(home.published / "posts.jsonl", f'{{"id": "{home.root.name}"}}')
    assert converge(desk, laptop).conflicts == []
    assert (desk.wiki / "plan.md").read_text() == "ONE\ntwo\nthree\nfour\nFIVE\n"
    assert len(ledger.read(desk)) == 2
    assert len((desk.published / "posts.jsonl").read_text().splitlines()) == 4


@pytest.mark.parametrize("name", ["wiki/plan.md", "wiki/né [1] *.md", "wiki/a.png", "brain.toml"])
@pytest.mark.posix
def test_a_real_conflict_keeps_both_sides_byte_for_byte(pair, name):
    desk, laptop = pair
    binary = b"\0\xff" if name.endswith("png") else b""
    files.write(desk.root / name, b"# desk\r\n" + binary)
    files.write(laptop.root / name, b"# laptop\r\n" + binary)
    outcome = converge(desk, laptop)
    [conflict] = outcome.conflicts
    assert (desk.root / name).read_bytes() == b"# laptop\r\n" + binary
    assert (desk.root / conflict.copy).read_bytes() == b"# desk\r\n" + binary
    assert conflict.copy in outcome.describe()
    assert status.git_state(desk)["conflicts"] == [conflict.copy]


def test_a_change_outlives_a_deletion(pair):
    desk, laptop = pair
    (desk.wiki / "plan.md").unlink()
    files.write(laptop.wiki / "plan.md", "still wanted")
    files.append_line(desk.published / "posts.jsonl", '{"id": 3}')
    (laptop.published / "posts.jsonl").unlink()
    assert [one.path for one in converge(desk, laptop).conflicts] == ["wiki/plan.md"]
    assert (desk.wiki / "plan.md").read_text() == "still wanted"
    assert '{"id": 3}' in (laptop.published / "posts.jsonl").read_text()


def test_different_renames_and_a_file_against_a_folder_lose_nothing(pair):
    desk, laptop = pair
    (desk.wiki / "plan.md").rename(desk.wiki / "a.md")
    (laptop.wiki / "plan.md").rename(laptop.wiki / "b.md")
    files.write(desk.wiki / "x.md", "a file")
    files.write(laptop.wiki / "x.md" / "y.md", "in a folder")
    converge(desk, laptop)
    texts = [path.read_text() for path in desk.wiki.rglob("*") if path.is_file()]
    assert sorted(texts) == ["a file", "in a folder", "one\ntwo\nthree\nfour\nfive\n"]


@pytest.mark.parametrize("editor", [0, 1])
def test_a_generated_page_is_taken_whole_and_an_edit_to_it_is_rescued(pair, editor):
    for number, home in enumerate(pair):
        edit = "my own line\n" if number == editor else ""
        files.write(home.pages / "profile.md", edit + pages.sign(f"version {number}\n"))
    assert converge(*pair).conflicts == []
    assert not pages.is_edited((pair[0].pages / "profile.md").read_bytes())
    [rescued] = pair[0].raw.iterdir()
    assert rescued.read_text().startswith("my own line")


def test_a_merge_that_was_killed_is_finished_and_a_persons_is_left(pair, monkeypatch):
    desk, laptop = pair
    for home in pair:
        files.write(home.wiki / "plan.md", home.root.name)
    exchange.commit(desk)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(merging, "_settle", lambda _: 1 / 0)
        exchange.commit(laptop)
    message = laptop.root / ".git" / "MERGE_MSG"
    ours = message.read_text()
    message.write_text("Merge branch 'idea'")
    with pytest.raises(BrainError, match="unfinished"):
        exchange.commit(laptop)
    message.write_text(ours)
    assert len(exchange.commit(laptop).conflicts) == 1
    assert (laptop.wiki / "plan.md").read_text() == "laptop"


def test_a_history_that_was_purged_is_not_pushed_back(pair, origin):
    desk, laptop = pair
    git(desk.root, "rm", "--quiet", "wiki/plan.md")
    git(desk.root, "commit", "--amend", "-m", "Without the plan")
    git(desk.root, "push", "--force")
    for _ in range(2):
        with pytest.raises(BrainError, match="rewritten"):
            exchange.commit(laptop)
    assert git(origin, "rev-list", "--count", "main").stdout == "1\n"


def test_machines_that_push_at_once_all_arrive(origin, machine):
    homes = [machine(f"m{number}") for number in range(4)]
    for home in homes:
        exchange.prepare(home)
        files.write(home.wiki / f"{home.root.name}.md", home.root.name)
    threads = [threading.Thread(target=exchange.commit, args=[home]) for home in homes]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(git(origin, "ls-tree", "main:wiki").stdout.splitlines()) == 4


@pytest.mark.parametrize("lock", ["run", "ledger"])
def test_a_pull_waits_for_a_run_and_for_a_ledger_write(pair, lock):
    desk, laptop = pair
    files.write(desk.wiki / "new.md", "new")
    exchange.commit(desk)
    pulling = threading.Thread(target=exchange.catch_up, args=[laptop, pytest.fail])
    with files.locked(laptop.lock(lock)):
        pulling.start()
        pulling.join(0.5)
        assert not (laptop.wiki / "new.md").exists()
    pulling.join()
    assert (laptop.wiki / "new.md").exists()


def test_notes_in_a_repository_inside_the_wiki_reach_the_other_machine(pair):
    desk, laptop = pair
    names = ["old/a.md", "old/deeper/b.md"]
    for name in names:
        files.write(desk.wiki / name, name)
        git((desk.wiki / name).parent, "init", "--quiet")
    git(desk.wiki / "old", "commit", "--quiet", "--allow-empty", "-m", "Begin")
    assert exchange.commit(desk).committed == [f"wiki/{name}" for name in names]
    converge(desk, laptop)
    assert [(laptop.wiki / name).read_text() for name in names] == names
