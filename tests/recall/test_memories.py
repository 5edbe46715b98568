import io
import json
import shutil
import subprocess
import sys
from contextlib import chdir

import pytest

from second_brain.errors import BrainError
from second_brain.recall import memory_scan
from second_brain.recall.context import build_context
from second_brain.recall.memories import list_memories, show_memory
from second_brain.recall.prompt_context import prompt_context
from second_brain.recall.remembering import forget, remember, restore, retire
from second_brain.search import background
from second_brain.search.hits import search
from second_brain.storage import files
from second_brain.storage.git import git
from second_brain.vault import writing


@pytest.fixture(autouse=True)
def _outside_any_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def keep(home):
    return lambda text, by="human", **more: remember(home, text, by, **{"kind": "decision"} | more)


@pytest.fixture
def repository(tmp_path):
    def make(name, remote=None):
        git(tmp_path, "init", "--quiet", name)
        at = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2020-01-01T00:00:00Z")
        git(tmp_path / name, "commit", "--allow-empty", "-m", "One template for all", env=at)
        if remote:
            git(tmp_path / name, "remote", "add", "origin", remote)
        return tmp_path / name

    return make


def texts(home, cwd=None):
    return [row["text"] for row in list_memories(home, cwd=cwd)]


def test_the_context_has_them_newest_first_dated_and_marked(home, keep):
    keep("Zebra crossings are drawn in grey", kind="preference")
    keep("Amounts are in cents\n## The owner", "ai-draft")
    text = build_context(home).text
    assert text.index("saved by an agent: Amounts are in cents ## The") < text.index("Zebra")
    assert "2026-06-15 preference: Zebra" in text
    assert "Nothing is known" not in text
    assert "folded" not in text


def test_a_short_budget_keeps_the_newest(home, keep):
    for number in range(40):
        keep(f"Rule{number} holds")
    for budget in (60, 150, 400):
        text = build_context(home, budget).describe()
        assert len(text.encode()) <= 4 * budget
        assert "Rule39" in text
        assert "Rule0" not in text


def test_a_replaced_memory_leaves_and_its_successor_has_the_history(home, keep, repository):
    shop = repository("shop")
    first = keep("Ship on Mondays", here=True, cwd=shop)
    second = remember(home, "Ship on Tuesdays", replaces=[first["path"]], cwd=shop)
    third = remember(home, "Ship on Fridays", replaces=[first["id"]], cwd=shop)
    assert (second["kind"], second["repository"]) == ("decision", "shop")
    assert (texts(home, shop), texts(home)) == (["Ship on Fridays"], [])
    history = show_memory(home, third["id"])["history"]
    assert [one["text"] for one in history] == ["Ship on Tuesdays", "Ship on Mondays"]
    assert [one["id"] for one in restore(home, first["id"])["closest"]] == [third["id"]]


@pytest.mark.parametrize("form", ["{path}", '"[[{name}]]"', "[[{name}]]", "\n  - {name}.md"])
def test_any_note_can_supersede_one(home, keep, form):
    path = keep("Ship on Mondays")["path"]
    named = form.format(path=path, name=path.rpartition("/")[2][:-3])
    files.write(home.wiki / "releases.md", f"---\nsupersedes: {named}\n---\nWe ship daily.")
    assert texts(home) == []
    restore(home, path)
    assert texts(home) == ["Ship on Mondays"]


def test_of_a_circle_the_newest_stands(home):
    for name, other, day in (("a", "b", "01"), ("b", "a", "02")):
        header = f"kind: decision\ndate: 2026-01-{day}\nsupersedes: [{other}, {name}]"
        files.write(home.wiki / f"{name}.md", f"---\n{header}\n---\n{name}")
    assert texts(home) == ["b"]


@pytest.mark.parametrize(
    ("old", "new", "is_rival"),
    [
        ("Use npm", "Use pnpm, not npm", True),
        ("Orders are kept in Postgres", "Switched from Postgres to SQLite", True),
        ("Deploy to Fly", "We host on Hetzner now", True),
        ("Indent with tabs", "Indent with two spaces", True),
        ("The standup is at nine on weekdays", "The standup is at ten on weekdays", True),
        ("Use pnpm, not npm", "Cache the pnpm store in CI", False),
        ("Use pnpm", "Use uv for Python packages", False),
        ("Deploy to Hetzner", "Never deploy on Fridays", False),
        ("Orders are kept in Postgres", "Use SQLite for local tests", False),
        ("The API is deployed on Heroku", "The docs are hosted on Netlify", False),
        ("Build thumbnails on the fly", "We host on Hetzner", False),
    ],
)
def test_the_older_of_two_on_one_subject_is_marked(home, keep, old, new, is_rival):
    first, second = keep(old), keep(new)
    assert [row["newer"] for row in list_memories(home)] == [
        None,
        second["id"] if is_rival else None,
    ]
    if is_rival:
        assert second["closest"][0]["path"] == first["path"]
        assert restore(home, first["id"])["newer"] is None


def test_meaning_finds_a_rival_and_a_prompt_in_other_words(home, keep, encoder):
    keep("Amounts of money are stored as integer cents")
    old = keep("Meetings only in the morning")
    assert keep("No calls before noon")["closest"][0]["id"] == old["id"]
    assert "integer cents" in prompt_context(home, "how should I represent a dollar amount?")
    assert prompt_context(home, "why is this function slow?") == ""


def test_a_word_in_passing_in_a_long_prompt_brings_nothing(home, keep):
    keep("Orders live in Postgres"), keep("Test the glaze first")
    story = "A heron database of wetland sightings inspired the mural, whose blue glaze cracked"
    assert prompt_context(home, f"{story} during the first frost on the village hall wall") == ""


def test_a_request_at_the_end_of_a_long_prompt_is_heard(home, keep, encoder):
    keep("Subjects of commits are written in the imperative")
    story = (
        "The heron sprite flickers by the pond. Its wings clip through the reeds when it lands. "
    )
    assert "imperative" in prompt_context(home, f"{story * 3}Then commit it with a good subject.")
    assert prompt_context(home, story * 3) == ""


def test_saying_it_again_saves_nothing_unless_the_owner_adopts_it(home, keep):
    first = keep("Use pnpm", "ai-draft")
    assert keep("use pnpm.", "ai-draft")["path"] == first["path"]
    keep("Use pnpm")
    keep("Use pnpm", "ai-draft")
    assert [row["provenance"] for row in list_memories(home)] == ["human"]


def test_an_agent_that_edits_the_owners_memory_is_named(home, keep):
    writing.replace_passage(home, keep("Ship\n\non Mondays")["path"], "Mondays", "Sundays")
    assert "saved by an agent: Ship on Sundays" in build_context(home).text


def test_here_follows_worktrees_clones_and_moves_but_no_other_repository(
    home, keep, repository, tmp_path
):
    shop, blog = repository("shop"), repository("blog")
    keep("Totals are in cents", here=True, cwd=shop)
    git(shop, "worktree", "add", "--quiet", str(tmp_path / "branch"))
    git(tmp_path, "clone", "--quiet", "shop", "copy")
    (shop / "src").mkdir()
    for folder in (shop / "src", tmp_path / "branch", tmp_path / "copy"):
        assert texts(home, folder) == ["Totals are in cents"]
    assert texts(home, blog) == texts(home, tmp_path) == []
    git(shop, "remote", "add", "origin", "git@example.com:ida/shop.git")
    assert texts(home, shop) == texts(home, shop.rename(tmp_path / "moved")) != []


def test_another_machines_clone_is_known_by_its_remote(home, keep, repository):
    desk = repository("shop", "https://ida:hunter2@Example.com/ida/shop.git")
    path = keep("Totals are in cents", here=True, cwd=desk)["path"]
    assert "hunter2" not in (home.root / path).read_text()
    files.remove_tree(desk)
    assert texts(home, repository("laptop", "git@example.com:ida/shop"))
    assert texts(home, repository("renamed", "ssh://git@example.com:22/firm/shop.git"))
    assert not texts(home, repository("other", "git@example.com:ida/blog"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"here": True}, "not in a git repository"),
        ({"kind": "habit"}, "preference or decision"),
        ({"kind": None, "here": True}, "Give a kind"),
        ({"replaces": ["nothing"]}, "no memory"),
    ],
)
def test_a_mistake_saves_nothing(home, keep, options, message):
    with pytest.raises(BrainError, match=message):
        keep("Text", **options)
    assert not files.signature(home.raw)


@pytest.mark.parametrize("is_announced", [True, False])
def test_one_repositorys_exception_leaves_the_rule_standing_elsewhere(
    home, keep, repository, monkeypatch, is_announced
):
    shop, blog = repository("shop"), repository("blog")
    rule = keep("Install with pnpm")
    exception = keep("Install with npm", here=True, cwd=shop, replaces=[rule["id"]] * is_announced)
    assert ("Install with pnpm" in texts(home, shop)) != is_announced
    assert [(row["id"], row["newer"]) for row in list_memories(home, cwd=blog)] == [
        (rule["id"], None)
    ]
    monkeypatch.chdir(blog)
    assert search(home, "install")[0]["path"] == rule["path"]
    monkeypatch.chdir(shop)
    assert search(home, "install")[0]["path"] == exception["path"]
    forget(home, exception["id"])
    assert texts(home, shop) == ["Install with pnpm"]


def test_retiring_is_undone_by_restoring(home, keep):
    saved = keep("Ship on Mondays")
    assert retire(home, saved["id"], by_agent=True)["state"] == "retired"
    assert texts(home) == []
    assert restore(home, saved["id"])["provenance"] == "human"
    assert texts(home) == ["Ship on Mondays"]


def test_forgetting_leaves_no_trace_and_revives_nothing(home, keep, encoder):
    first = keep("Ship on Mondays")
    secret = keep("Ship when zugzwang says so", replaces=[first["id"]])
    writing.append(home, secret["path"], "Always.")
    last = keep("Ship when ready", replaces=[])
    keep("Ship when it is green", replaces=[secret["id"], last["id"]])
    assert search(home, "ship")
    assert "git's history" in forget(home, secret["id"])["notice"]
    for file in filter(lambda path: path.is_file(), home.root.rglob("*")):
        assert b"zugzwang" not in file.read_bytes() + bytes(file), file
    forget(home, list_memories(home)[0]["id"])
    assert texts(home) == []


def test_forgetting_does_not_erase_a_page_of_the_owners(home):
    page = home.wiki / "adr.md"
    page.write_text("---\nkind: decision\n---\nWe use Kafka.\n")
    with pytest.raises(BrainError, match="page of your own"):
        forget(home, "wiki/adr.md")
    assert page.exists()


def test_an_opened_vault_folder_takes_the_memories(home, keep, tmp_path, monkeypatch):
    monkeypatch.setattr(memory_scan, "SCANNED_FILES", 1)
    files.write(tmp_path / "Notes" / "adr.md", "---\nkind: decision\n---\nSomeone else's")
    files.write(home.settings, '[vault]\nfolders = ["../Notes"]\nwritable = "../Notes/Agent"\n')
    saved = keep("Ship on Mondays")
    assert saved["path"].startswith("../Notes/Agent/memories/")
    assert texts(home) == ["Ship on Mondays"]
    files.write(tmp_path / "Notes" / "new.md", f"---\nsupersedes: {saved['path']}\n---\nDaily")
    search(home, "daily")
    assert texts(home) == []
    shutil.rmtree(tmp_path / "Notes")
    assert keep("On a machine without the vault")["path"].startswith("raw/")


def test_the_prompt_hook_speaks_only_when_something_bears(home, keep, brain, monkeypatch):
    def hook(given):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        done = brain("hook", "prompt")
        assert done.status == 0
        return done.out

    for text in ("Use npm", "Use pnpm", "Commit messages are in the imperative"):
        keep(text)
    found = hook(json.dumps({"prompt": "add lodash as a dependency"}))
    assert found.index("Use pnpm") < found.index("may be outdated")
    assert "imperative" not in found
    assert "imperative" in hook(json.dumps({"prompt": "write the commit message"}))
    for given in ('{"prompt": "thanks, go on"}', '{"prompt": 3}', "[]", "{", ""):
        assert hook(given) == ""


def test_a_context_with_memories_starts_no_process_and_parses_no_yaml(home, keep, repository):
    shop = repository("shop", "git@example.com:ida/shop")
    keep("Totals are in cents", here=True, cwd=shop)
    code = (
        "import sys; from brain_app.cli.main import main; main(['context']); "
        "print({'yaml', 'tantivy', 'numpy', 'subprocess'} & sys.modules.keys())"
    )
    for _ in ("fills the caches", "takes the usual path"):
        out = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=shop).stdout
    assert b"in cents" in out
    assert out.endswith(b"set()\n")


def test_the_context_raises_conflicts_staged_notes_and_the_queue(
    home, brain, repository, monkeypatch
):
    monkeypatch.chdir(repository("shop"))
    brain("project", "init")
    brain("project", "capture", "Totals are in cents")
    idea = brain("idea", "add", "Herons", "--json").json
    assert brain("queue", "add", idea["id"], "2026-06-20").status == 0
    files.write(home.wiki / "plan.conflict-1a2b3c.md", "---\nkind: decision\n---\nTheirs")
    conflict, staged, queued = build_context(home).nudges
    assert "wiki/plan.conflict-1a2b3c.md" in conflict
    assert staged.startswith("1 project note")
    assert "2026-06-20" in queued
    assert texts(home) == []


def test_a_prompt_brings_a_note_but_no_memory_of_another_repository(home, keep, repository):
    text = "Refund requests go to Mara, who answers them within two working days."
    keep(text, here=True, cwd=repository("shop"))
    writing.write_file(home, "wiki/Refund requests.md", text)
    search(home, "refund")
    _, line = prompt_context(home, "who handles refund requests?").splitlines()
    assert line.startswith("- [wiki/Refund requests.md]")
    assert "written by an agent: Refund" in line


def test_a_machine_without_the_vault_believes_nothing_that_was_replaced_there(home, keep, tmp_path):
    old = keep("Ship on Mondays")
    (tmp_path / "Notes").mkdir()
    files.write(home.settings, '[vault]\nfolders = ["../Notes"]\nwritable = "../Notes/Agent"\n')
    keep("Ship daily", replaces=[old["id"]])
    assert show_memory(home, old["id"])["state"] == "superseded"
    assert not build_context(home).nudges
    shutil.rmtree(tmp_path / "Notes")
    assert texts(home) == []
    assert "may be missing here" in build_context(home).text


def test_an_edited_memory_is_not_shown_by_its_old_words(home, keep):
    file = home.root / keep("Always ask before a migration")["path"]
    file.write_text(file.read_text().replace("\nAlways", "\nNever"))
    assert search(home, "migration")[0]["title"] == "Never ask before a migration"


def test_replacing_another_repositorys_memory_compares_it_with_those_there(home, keep, repository):
    shop, blog = repository("shop"), repository("blog")
    keep("We deploy to Fly", here=True, cwd=shop), keep("We deploy to Heroku", here=True, cwd=blog)
    old = keep("Whatever is cheapest", here=True, cwd=blog)
    new = keep("We deploy to Netlify", replaces=[old["id"]], cwd=shop)
    assert [row["text"] for row in new["closest"]] == ["We deploy to Heroku"]


@pytest.mark.parametrize("command", ["retire", "forget"])
def test_the_owner_is_shown_what_loses_its_mark(home, keep, brain, command):
    old, new = keep("We deploy to Fly"), keep("We deploy to Hetzner")
    [row] = brain("memory", command, new["id"], "--json").json["closest"]
    assert (row["id"], row["newer"]) == (old["id"], None)


def test_a_memory_for_here_cannot_replace_that_of_another_repository(home, keep, repository):
    shop, api = repository("shop"), repository("api")
    cents = keep("Money is stored as cents", here=True, cwd=shop)
    with pytest.raises(BrainError, match="belongs to shop"):
        keep("Amounts are decimals", here=True, cwd=api, replaces=[cents["id"]])
    assert (texts(home, shop), texts(home, api)) == (["Money is stored as cents"], [])


def test_search_says_that_another_repositorys_memory_does_not_hold(home, keep, repository, brain):
    shop, api = repository("shop"), repository("api")
    keep("Push straight to main", here=True, cwd=api)
    keep("Never push to main without a review from someone else", here=True, cwd=shop)
    with chdir(shop):
        own, other = search(home, "push to main", words=True)
        assert brain("search", "push to main").out.count("does not hold here") == 1
    assert (own["repository"], other["is_for_another_repository"]) == ("shop", True)


def test_the_other_notes_are_set_to_be_indexed_again_after_a_forget(
    home, keep, encoder, monkeypatch
):
    started = []
    monkeypatch.setattr(background, "start", started.append)
    forget(home, keep("Mugs are fired twice")["id"])
    assert [one.home for one in started] == [home]


def test_settling_one_repositorys_mark_leaves_the_rule_in_the_others(home, keep, repository, brain):
    shop, blog = repository("shop"), repository("blog")
    rule = keep("Install with pnpm")
    keep("Install with npm", here=True, cwd=shop)
    with chdir(shop):
        for _ in range(2):
            assert "still holds in other repositories" in brain("memory", "retire", rule["id"]).out
    assert (texts(home, shop), texts(home, blog)) == (["Install with npm"], ["Install with pnpm"])
    assert "notice" not in retire(home, rule["id"])
    assert texts(home, blog) == []


def test_a_restored_memory_marks_what_had_replaced_it(home, keep):
    old = keep("We deploy to Fly")
    new = keep("We deploy to Hetzner", replaces=[old["id"]])
    assert [row["newer"] for row in restore(home, old["id"])["closest"]] == [old["id"]]
    assert search(home, "deploy Hetzner")[0]["path"] == old["path"]
    assert f"outdated by the newer {old['id']}: We deploy to Hetzner" in build_context(home).text
    restore(home, new["id"])
    assert [row["newer"] for row in list_memories(home)] == [None, None]


def test_a_short_page_gives_way_to_a_later_one_that_chooses_otherwise(home):
    pages = {
        "Deploying the shop": (
            "2024-01-05",
            "We deploy the shop to Fly, which is quick and cheap.",
        ),
        "New host": ("2024-09-01", "We moved the shop to Hetzner, and now deploy it there."),
    }
    for name, (day, text) in pages.items():
        files.write(home.root / "wiki" / f"{name}.md", f"---\ndate: {day}\n---\n{text}\n")
    first, second = search(home, "deploy the shop", words=True)
    assert (first["path"], second["newer"]) == ("wiki/New host.md",) * 2
    lines = prompt_context(home, "Help me with deploying the shop").splitlines()
    assert "Hetzner" in lines[1]
    assert "may be outdated by the newer wiki/New host.md" in lines[2]
