"""Git is given the brain's own kinds of file, and no secret."""

import pytest

from second_brain.errors import BrainError
from second_brain.storage import files
from second_brain.storage.git import git
from second_brain.sync import exchange, status
from second_brain.vault import writing
from second_brain.vault.capture import capture

TOKEN = "ghp_" + "q7Zrx9Kp2Lm8" * 3
STRAYS = [
    *(".env", ".obsidian/plugins/x/data.json", ".trash/old.md", "_drafts/a.md", "README.md"),
    *("ingest/conversations.json", "ingest/published/export.zip", "ledger/notes.md"),
    *("wiki/.obsidian/app.json", "wiki/.trash/a.md", "wiki/.a.md.swp", "wiki/a.md~", "raw/id_rsa"),
    *("raw/conversations.json", "brain/dump.csv", "brain/profile (conflicted copy).md"),
]


def tracked(home):
    return set(git(home.root, "ls-tree", "-rz", "--name-only", "HEAD").stdout.split("\0"))


@pytest.mark.parametrize("is_staged_by_hand", [False, True])
def test_strays_and_links_are_named_and_never_committed(home, brain, tmp_path, is_staged_by_hand):
    own = {"wiki/né b.md", "wiki/img/map.PNG", "raw/a.md", "brain/journal/2026-01.md"}
    for name in (*STRAYS, *own):
        files.write(home.root / name, name)
    files.write(tmp_path / "diary.md", "dear diary")
    (home.wiki / "diary.md").symlink_to(tmp_path / "diary.md")
    if is_staged_by_hand:
        git(home.root, "add", "--all")
    exchange.commit(home)
    layout = {"", ".gitignore", ".gitattributes", "brain.toml", "user-profile.md"}
    assert tracked(home) - layout == own
    found = brain("status", "--json").json
    assert {".env", ".obsidian/", "wiki/diary.md", "raw/id_rsa"} < set(found["strays"])
    assert found["pending"] == []
    assert ".obsidian/" in brain("status").out


@pytest.mark.parametrize("is_edited", [False, True])
def test_untracking_a_stray_deletes_it_on_no_machine(pair, commit_everything, is_edited):
    desk, laptop = pair
    name = ".obsidian/app.json"
    files.write(desk.root / name, "key")
    commit_everything(desk, push=True)
    git(laptop.root, "pull", "--quiet")
    files.write(laptop.root / name, mine := "mine" if is_edited else "key")
    assert status.git_state(desk)["tracked_strays"] == [".obsidian/"]
    assert "history still has them" in exchange.commit(desk).describe()
    exchange.catch_up(laptop, pytest.fail)
    exchange.commit(laptop)
    assert [(home.root / name).read_text() for home in pair] == ["key", mine]
    assert name not in tracked(desk) | tracked(laptop)


def test_a_stray_from_another_machine_neither_stays_nor_overwrites(pair, commit_everything, origin):
    desk, laptop = pair
    for home in pair:
        files.write(home.root / ".env", home.root.name)
        files.write(home.wiki / f"{home.root.name}.md", "note")
    commit_everything(desk, push=True)
    assert exchange.commit(laptop).untracked == {".env"}
    exchange.commit(desk)
    assert [(home.root / ".env").read_text() for home in pair] == ["desk", "laptop"]
    assert ".env" not in git(origin, "ls-tree", "main").stdout
    assert (laptop.wiki / "desk.md").exists()


def test_what_is_given_to_capture_or_write_file_is_redacted(pair, sent):
    desk, _ = pair
    saved = capture(desk, f"{TOKEN} deploys", tags=[TOKEN])
    capture(desk, "Deploys", title=f"Use {TOKEN}")
    written = writing.write_file(desk, "wiki/ci.md", f"CI uses {TOKEN}.")
    with pytest.raises(BrainError, match="another name"):
        writing.write_file(desk, f"wiki/{TOKEN}.md", "x")
    assert "[redacted]" in saved["warning"] == written["warning"]
    assert len(exchange.commit(desk, f"Add {TOKEN}").committed) == 3
    assert "q7zr" not in sent().lower()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("wiki/plan.md", f"one\n{TOKEN}\n"),
        ("raw/windows.txt", TOKEN.encode("utf-16")),
        (f"wiki/{TOKEN}.md", "x"),
        ("user-profile.md", "- **Password:** q7Zrswordfish\n"),
        ("brain.toml", '[feeds]\nurls = ["https://example.org/feed?auth=q7Zr"]\n'),
    ],
)
def test_a_secret_holds_its_file_back_and_no_other(pair, sent, name, text):
    desk, _ = pair
    files.write(desk.root / name, text)
    files.write(desk.wiki / "fine.md", "fine")
    outcome = exchange.commit(desk)
    assert (outcome.committed, [held.path for held in outcome.held_back]) == (
        ["wiki/fine.md"],
        [name],
    )
    assert "held back" in outcome.describe()
    assert "q7Zr" not in sent() + outcome.describe() + str(status.git_state(desk))


def test_a_brain_whose_settings_were_always_held_back_can_be_cloned(origin, machine):
    exchange.prepare(desk := machine("desk"))
    files.write(desk.settings, f'[feeds]\nurls = ["https://example.org/?token={TOKEN}"]\n')
    exchange.commit(desk)
    exchange.prepare(laptop := machine("laptop"))
    assert laptop.read_settings()["feeds"] == {}


@pytest.mark.parametrize("theirs", ["ONE\ntwo\nthree\nfour\nfive\n", "other\n"])
def test_a_held_file_still_takes_the_other_machines_changes(pair, sent, theirs):
    desk, laptop = pair
    files.write(desk.wiki / "plan.md", theirs)
    exchange.commit(desk)
    files.write(laptop.wiki / "plan.md", mine := f"one\ntwo\nthree\nfour\n{TOKEN}\n")
    exchange.commit(laptop)
    texts = {path.read_text() for path in laptop.wiki.iterdir()}
    assert texts == ({mine, theirs} if theirs == "other\n" else {mine.replace("one", "ONE")})
    assert TOKEN not in sent()
