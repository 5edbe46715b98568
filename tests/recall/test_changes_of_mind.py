"""A change of mind that nobody announced, on any subject and from any machine."""

import shutil
import sys

import pytest

from second_brain.errors import BrainError
from second_brain.recall import remembering
from second_brain.recall.context import build_context
from second_brain.recall.lint import lint
from second_brain.recall.memories import list_memories
from second_brain.recall.prompt_context import prompt_context
from second_brain.recall.remembering import forget, remember, restore, retire
from second_brain.search.hits import search
from second_brain.search.lookup import get_note
from second_brain.search.readable import readable
from second_brain.storage import files
from second_brain.storage.git import git


@pytest.fixture
def keep(home, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda text, **more: remember(home, text, kind="decision", **more)


def marks(home):
    return [row["newer"] for row in list_memories(home)]


@pytest.mark.parametrize(
    ("old", "new", "is_outdated"),
    [
        ("Use Plotly for charts", "Draw graphs with Altair", True),
        ("Errors are reported to Sentry", "Use Rollbar for error tracking", True),
        ("Reply in German", "Answer in English from now on", True),
        ("Transactional email goes through Mailgun", "Send email with Postmark", True),
        ("Write commit messages in English", "Write commit messages in the imperative mood", False),
        ("Background jobs run on Celery", "Background jobs must be idempotent", False),
        ("Pro plan costs 12 euros a month", "Team plan costs 40 euros a month", False),
        ("Background jobs run on Celery with Redis as the broker", "We dropped Celery", True),
        ("Style components with Tailwind", "We stopped using Tailwind", True),
        ("Run the dev environment in Docker", "No more Docker", True),
        ("The code is hosted on GitHub", "Don't push to GitHub without asking", False),
    ],
)
def test_another_value_for_one_topic_or_giving_it_up_is_a_change_of_mind(
    home, keep, encoder, old, new, is_outdated
):
    keep(old)
    second = keep(new)
    assert marks(home) == [None, second["id"] if is_outdated else None]


def test_the_newer_value_comes_first_for_a_question_in_the_old_words(home, keep, encoder):
    keep("Use Plotly for charts"), keep("Draw graphs with Altair")
    assert "Altair" in search(home, "what library for plotting")[0]["title"]
    assert "Altair" in prompt_context(home, "plot revenue per month").splitlines()[1]


def reminded(home, prompt):
    return [line.partition(": ")[2] for line in prompt_context(home, prompt).splitlines()[1:]]


@pytest.fixture
def unmarked(home, keep, encoder):
    """A change of mind that is not marked, and a later memory that is closer to the old one."""
    texts = (
        "Sprints are two weeks long",
        "We do kanban, pulling work as it comes",
        "Each sprint ends with a demo",
    )
    saved = [keep(text) for text in (*texts, "Fire the kiln slowly")]
    assert marks(home) == [None] * 4
    return saved[:3]


def test_a_prompt_gets_no_old_memory_without_the_later_words_on_it(home, unmarked):
    assert reminded(home, "how long is a sprint?") == [one["text"] for one in unmarked[::-1]]


def test_a_later_word_that_has_no_room_is_named(home, keep, unmarked):
    later = [*unmarked[1:], keep("Sprints are planned on Mondays")]
    added = prompt_context(home, "are sprints two weeks long?")
    assert len(added.splitlines()) == 4
    assert unmarked[0]["text"] in added
    assert all(one["id"] in added for one in later)


def test_a_hit_and_an_opened_memory_come_with_the_later_words(home, brain, unmarked):
    old, *later = unmarked
    [hit] = brain("search", "sprints two weeks", "--limit", "1", "--json").json
    for found in (hit, brain("note", old["id"], "--json").json):
        assert found["path"] == old["path"]
        assert {one["text"] for one in found["later"]} == {one["text"] for one in later}
    assert "kanban" in brain("search", "sprints two weeks", "--limit", "1").out
    restore(home, old["id"])
    assert "later" not in brain("note", old["id"], "--json").json


def test_a_filter_does_not_part_a_memory_from_what_marks_it(home, keep, brain, monkeypatch):
    keep("Install with npm")
    monkeypatch.setenv("BRAIN_NOW", "2026-07-01")
    keep("Install with pnpm")
    [hit] = brain("search", "install", "--until", "2026-06", "--json").json
    assert [one["text"] for one in hit["later"]] == ["Install with pnpm"]


def test_the_last_of_several_changes_comes_with_the_first(home, keep):
    for day in ("Mondays", "Tuesdays", "Thursdays", "Fridays"):
        keep(f"Fire the kiln on {day}")
    assert reminded(home, "do we fire the kiln on Mondays?")[0] == "Fire the kiln on Fridays"


def test_the_words_of_a_replaced_memory_find_what_replaced_it(home, keep):
    old = keep("Mugs are glazed with tenmoku")
    middle = keep("Celadon from now on", replaces=[old["id"]])
    new = keep("Shino, after all", replaces=[middle["id"]])
    assert [hit["path"] for hit in search(home, "mugs glazed")] == [new["path"]]
    assert reminded(home, "glaze these mugs") == [new["text"]]
    retire(home, new["id"])
    assert (search(home, "mugs glazed"), reminded(home, "glaze these mugs")) == ([], [])


@pytest.mark.parametrize(
    ("memory", "pun", "meant"),
    [
        ("Format Python with Black", "make the button black", "run black on this module"),
        ("Team chat is Slack", "leave some slack in the plan", "send the summary to slack"),
        ("The driver is written in Rust", "get the rust off my bike", "add a rust module"),
    ],
)
@pytest.mark.parametrize("has_encoder", [True, False])
def test_a_tools_name_as_a_plain_word_brings_nothing(
    home, keep, request, has_encoder, memory, pun, meant
):
    if has_encoder:
        request.getfixturevalue("encoder")
    keep(memory)
    assert reminded(home, pun) == []
    assert reminded(home, meant) == [memory] or not has_encoder


def test_the_context_asks_to_settle_what_is_marked_until_it_is(home, keep, brain):
    old = [keep("Install with npm"), keep("Deploy to Fly"), keep("Orders are in MySQL")]
    new = [keep("Install with pnpm"), keep("Deploy to Hetzner"), keep("Orders are in SQLite")]
    ids = [one["id"] for one in old]
    assert f"3 memories may be outdated ({', '.join(ids[::-1])})" in build_context(home).text
    listed = brain("memory", "list", "--marked").out.splitlines()
    assert [line.partition(": ")[2] for line in listed[:2]] == [new[2]["text"], old[2]["text"]]
    assert brain("memory", "retire", ids[0], "nothing").status == 1
    assert len(list_memories(home)) == 6
    retired = brain("memory", "retire", ids[0], ids[1], old[0]["path"], "--json").json
    assert [(row["id"], row["state"]) for row in retired] == [(one, "retired") for one in ids[:2]]
    assert "1 memory may be outdated" in build_context(home).text
    remembering.keep(home, ids[2])
    assert "outdated" not in build_context(home).text
    with pytest.raises(BrainError, match="is retired"):
        remembering.keep(home, ids[0])


def test_clearing_a_mark_leaves_a_repositorys_exception(home, keep, tmp_path):
    git(tmp_path, "init", "--quiet", "shop")
    rule = keep("Install with npm")
    keep("Install with yarn", replaces=[rule["id"]], here=True, cwd=tmp_path / "shop")
    remembering.keep(home, rule["id"])
    assert [row["text"] for row in list_memories(home, cwd=tmp_path / "shop")] == [
        "Install with yarn"
    ]


def test_search_marks_what_the_context_marks_however_well_the_older_matches(home, brain):
    for day, text in enumerate(("Background jobs run on Celery", "We use Dramatiq"), 1):
        header = f"---\nkind: decision\ntitle: {text}\ndate: 2026-01-0{day}\n---"
        files.write(home.wiki / f"{day}.md", f"{header}\n{text}")
    assert marks(home) == [None, "wiki/2.md"]
    assert [hit["path"] for hit in search(home, "background jobs")] == ["wiki/2.md", "wiki/1.md"]
    [hit] = brain("search", "Celery", "--json").json
    assert hit["newer"] == hit["later"][0]["path"] == "wiki/2.md"


def test_a_known_tool_answers_for_its_job_though_the_encoder_sees_no_likeness(home, keep, encoder):
    keep("Orders are stored in SQLite"), keep("We use pnpm for dependencies now")
    assert "SQLite" in search(home, "which database do we use?")[0]["title"]
    assert "SQLite" in prompt_context(home, "write a migration that adds a refunds table")


def test_the_english_encoder_judges_no_other_language(home, keep, encoder):
    keep("Las facturas se envían con Holded"), keep("Los errores se registran en Sentry")
    keep("提交信息用中文"), keep("回答要简短")
    assert marks(home) == [None] * 4
    for prompt in ("¿por qué es tan lenta esta función?", "这个函数为什么这么慢"):
        assert prompt_context(home, prompt) == ""
    assert "Holded" in prompt_context(home, "envían las facturas de junio")
    assert keep("Los errores se registran en Rollbar")["id"] in marks(home)


@pytest.mark.parametrize(
    ("old", "new"), [("Errors go to Sentry", "Errors go to Rollbar"), ("Use npm", "Use pnpm")]
)
def test_memories_written_by_hand_or_apart_are_compared_too(home, keep, old, new):
    for day, text in enumerate((old, new), 1):
        files.write(
            home.wiki / f"{day}.md", f"---\nkind: decision\ndate: 2026-01-0{day}\n---\n{text}"
        )
    assert marks(home) == [None, "wiki/2.md"]
    hits = search(home, "errors packages")
    assert [(hit["path"], hit.get("newer")) for hit in hits] == [
        ("wiki/2.md", None),
        ("wiki/1.md", "wiki/2.md"),
    ]
    restore(home, "wiki/1.md")
    assert marks(home) == [None, None]
    assert not any("newer" in hit for hit in search(home, "errors packages"))


def test_a_mark_passes_to_what_replaces_the_newer(home, keep):
    keep("Fire the kiln on Mondays")
    newer = keep("Fire the kiln on Fridays")
    last = keep("Whenever it is full", replaces=[newer["id"]])
    assert marks(home) == [None, last["id"]]


def test_words_alone_tell_another_value_from_another_thing(home, keep):
    keep("Small mugs cost 8 euros"), keep("Large mugs cost 12 euros"), keep("Use Glazy for glazes")
    assert marks(home) == [None] * 3
    assert keep("Glazes are in Insight")["id"] == marks(home)[1]


def test_saying_an_older_one_again_makes_it_the_newest(home, keep):
    keep("Fire the kiln slowly"), keep("The kiln stands in the yard")
    by_agent = keep("Fire the kiln slowly", provenance="ai-draft")
    assert (by_agent["provenance"], len(by_agent["closest"])) == ("human", 1)
    assert keep("Fire the kiln slowly")["is_new"]
    assert not keep("Fire the kiln slowly")["is_new"]
    texts = [row["text"] for row in list_memories(home)]
    assert texts == ["Fire the kiln slowly", "The kiln stands in the yard"]


def test_of_two_machines_that_replaced_one_memory_the_later_leads(home, keep, monkeypatch):
    first = keep("Invoices are due in 30 days")
    here = keep("Invoices are due in 14 days", replaces=[first["id"]])
    aside = (home.root / here["path"]).rename(home.root / "aside")
    monkeypatch.setenv("BRAIN_NOW", "2026-06-16")
    there = keep("Customers get two months to pay", replaces=[first["id"]])
    aside.rename(home.root / here["path"])
    assert marks(home) == [None, there["id"]]
    assert [hit["path"] for hit in search(home, "invoices")] == [there["path"], here["path"]]
    restore(home, here["id"])
    assert marks(home) == [None, None]
    assert search(home, "14 days")[0]["path"] == here["path"]


@pytest.mark.parametrize("mark", [".sync-conflict-20260615-1-AB", " (Conflicted copy 2026-06-15)"])
def test_another_programs_conflict_copy_is_no_second_memory(home, keep, mark):
    saved = keep("Ship on Mondays")
    copy = shutil.copy(home.root / saved["path"], home.root / f"{saved['path'][:-3]}{mark}.md")
    retire(home, saved["id"])
    assert list_memories(home) == []
    assert "1 sync conflict" in build_context(home).text
    forget(home, saved["id"])
    assert not copy.exists()


def test_lint_calls_a_copy_a_conflict_and_nothing_else(home):
    files.write(home.wiki / "index.md", "[[plan]] [[disk_backup_2026]]")
    for name in ("plan", "plan.conflict-1a2b3c", "disk_backup_2026"):
        files.write(home.wiki / f"{name}.md", "Words.")
    assert [one["rule"] for one in lint(home).findings] == ["conflict"]


def test_the_id_in_the_context_opens_the_memory(home, keep):
    saved = keep("Ship on Mondays")
    assert get_note(home, saved["id"])["path"] == saved["path"]


@pytest.mark.parametrize("title", ["", ' "Kiln"', " 'Kiln'", " (Kiln)"])
def test_a_link_definition_is_not_shown_with_a_prompt(title):
    assert readable(f"Fire it.\n[kiln]: kiln.md{title}\n").split() == ["Fire", "it."]


def test_an_agent_in_a_shell_is_not_taken_for_the_owner(home, brain, monkeypatch):
    def saved_as(*words):
        return brain("capture", *words, "--json").json["provenance"]

    monkeypatch.setenv("CLAUDECODE", "1")
    assert saved_as("A thought") == saved_as("Use pnpm", "--kind", "decision") == "ai-draft"
    assert saved_as("Dictated", "--provenance", "human") == "human"
    retired = brain("memory", "retire", list_memories(home)[0]["id"], "--json").json
    assert retired["is_retired_by_agent"]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert saved_as("Typed in an editor's terminal") == "human"
