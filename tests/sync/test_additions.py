import pytest

from second_brain.recall.context import build_context
from second_brain.recall.memories import list_memories
from second_brain.recall.remembering import forget, remember, restore, retire
from second_brain.search.hits import search
from second_brain.sync import exchange
from second_brain.sync.additions import merged_text
from second_brain.vault import writing


def test_two_machines_that_append_to_one_note_merge(pair):
    desk, laptop = pair
    for home in pair:
        writing.append(home, "wiki/plan.md", f"From the {home.root.name}")
    assert [exchange.commit(home).conflicts for home in (desk, laptop, desk)] == [[], [], []]
    text = (desk.wiki / "plan.md").read_text()
    assert text.endswith("five\n\nFrom the desk\n\nFrom the laptop\n")
    assert text.count("provenance") == 1


def test_choices_made_apart_meet_with_the_older_marked(pair, monkeypatch):
    desk, laptop = pair
    remember(desk, "Use npm", kind="preference")
    monkeypatch.setenv("BRAIN_NOW", "2026-06-16")
    newer = remember(laptop, "Use pnpm", kind="preference")
    for home in (desk, laptop, desk):
        exchange.commit(home)
    assert f"outdated by the newer {newer['id']}: Use npm" in build_context(desk).text


@pytest.mark.parametrize("receive", [exchange.commit, lambda home: exchange.catch_up(home, print)])
def test_a_memory_forgotten_on_one_machine_leaves_the_others_caches(pair, receive):
    desk, laptop = pair
    saved = remember(desk, "Ship when zugzwang says so", kind="decision")
    for home in pair:
        exchange.commit(home)
    assert search(laptop, "zugzwang")
    assert "zugzwang" in build_context(laptop).text
    forget(desk, saved["id"])
    exchange.commit(desk)
    receive(laptop)
    kept = [file for file in laptop.cache.rglob("*") if file.is_file()]
    assert not any(b"zugzwang" in file.read_bytes() for file in kept)


@pytest.fixture
def shared(pair):
    """A memory that both machines have, with as long a name as any."""
    saved = remember(
        pair[0], "Ship when zugzwang says so, and never on a feast day", kind="decision"
    )
    for home in pair:
        exchange.commit(home)
    return saved


def words_left(home):
    kept = (file for file in home.root.rglob("*") if ".git" not in file.parts and file.is_file())
    return [file for file in kept if b"zugzwang" in file.read_bytes()]


@pytest.mark.parametrize("order", [1, -1])
def test_a_change_on_another_machine_brings_no_forgotten_memory_back(pair, shared, order):
    desk, laptop = pair
    forget(desk, shared["id"])
    writing.append(laptop, shared["path"], "Or on a Monday.")
    for home in 2 * pair[::order]:
        exchange.commit(home)
    assert words_left(desk) == words_left(laptop) == []


def test_forgetting_takes_a_conflict_copy_too(pair, shared):
    for home in pair:
        writing.replace_passage(home, shared["path"], "day\n", f"day at the {home.root.name}\n")
        outcome = exchange.commit(home)
    assert outcome.conflicts[0].copy
    forget(home, shared["id"])
    assert words_left(home) == []


@pytest.mark.parametrize(
    ("first", "then", "stands"), [(retire, retire, 0), (retire, restore, 1), (restore, retire, 0)]
)
def test_of_two_machines_that_retire_or_restore_the_later_holds(
    pair, shared, monkeypatch, first, then, stands
):
    desk, laptop = pair
    first(desk, shared["id"])
    monkeypatch.setenv("BRAIN_NOW", "2026-06-16")
    then(laptop, shared["id"])
    assert [exchange.commit(home).conflicts for home in (laptop, desk, laptop)] == [[], [], []]
    assert [len(list_memories(home)) for home in pair] == [stands, stands]


def test_a_session_starts_with_what_another_machine_has_pushed(pair, shared, brain, monkeypatch):
    desk, laptop = pair
    remember(desk, "Ship on any day", replaces=[shared["id"]])
    exchange.commit(desk)
    monkeypatch.setenv("BRAIN_DIR", str(laptop.root))
    context = brain("hook", "session-start", "--json").json["text"]
    assert "Ship on any day" in context
    assert "zugzwang" not in context


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        (b"a", b"a\nb", b"a\nc", b"a\nc\nb\n"),
        (b"a\r\n", b"a\r\nb\r\n", b"a\nc\n", b"a\r\nc\r\nb\r\n"),
        (b"a\nz\n", b"a\nb\nz\n", b"a\nc\nz\n", b"a\nc\nb\nz\n"),
        (b"a\n", b"a\nb\nc\n", b"a\nb\n", b"a\nb\nc\n"),
        (b"a\n", b"b\n", b"c\n", None),
        (b"---\na: 1\n---\n", b"---\na: 1\nb: 2\n---\n", b"---\na: 1\nb: 3\n---\n", None),
        (b"a\n", b"---\nb: 2\n---\na\n", b"c\na\n", b"---\nb: 2\n---\nc\na\n"),
        (b"a\nb\n", b"a\nB\n", b"a\nb\nc\n", b"a\nB\nc\n"),
        (b"a\nb\n", b"a\nx\nb\ny\n", b"a\nB\ny\n", b"a\nx\nB\ny\n"),
        (b"a\nb\n", b"a\n", b"a\nb\nc\n", b"a\nc\n"),
        (b"a\nb\n", b"a\nB\n", b"a\nab\nc\n", None),
        (b"a\0\n", b"a\0\nb\n", b"a\0\nc\n", None),
    ],
)
def test_only_additions_to_a_body_are_combined(home, base, ours, theirs, merged):
    assert merged_text(home, "wiki/a.md", base, ours, theirs) == merged


@pytest.mark.parametrize(
    ("name", "ours", "theirs", "merged"),
    [
        ("2026-06-15", b"- ours", b"- other\n", b"- other\n- ours\n"),
        ("2026-06-15", b"---\na: 1\n---\nb\n", b"---\na: 1\n---\nc\n", b"---\na: 1\n---\nc\nb\n"),
        ("2026-06-15", b"---\na: 1\n---\nb\n", b"---\na: 2\n---\nc\n", None),
        ("plan", b"b\n", b"c\n", None),
    ],
)
def test_a_daily_note_that_both_began_keeps_the_lines_of_both(home, name, ours, theirs, merged):
    assert merged_text(home, f"wiki/{name}.md", b"", ours, theirs) == merged
