"""A note that one machine moved, and another changed meanwhile."""

import pytest

from second_brain.recall.memories import list_memories
from second_brain.recall.moving import move
from second_brain.recall.remembering import forget, remember, retire
from second_brain.storage import files
from second_brain.sync import exchange
from second_brain.vault import writing

PLAN, GOALS = "wiki/plan.md", "wiki/projects/goals.md"


def notes(home):
    found = (file for file in home.wiki.rglob("*.md") if file.name != "index.md")
    return {file.relative_to(home.root).as_posix(): file.read_text() for file in found}


def synced(first, second):
    """The conflicts, once both machines have the same notes."""
    outcomes = [exchange.commit(home) for home in (first, second, first)]
    assert notes(first) == notes(second)
    return [conflict for outcome in outcomes for conflict in outcome.conflicts]


@pytest.fixture(params=[1, -1], ids=["the mover first", "the mover last"])
def in_turn(pair, request):
    return pair[:: request.param]


@pytest.mark.parametrize("added", ["", "Six.", "A far longer paragraph than the note was. " * 9])
def test_an_append_follows_the_note(pair, in_turn, added):
    desk, laptop = pair
    move(desk, PLAN, GOALS)
    if added:
        writing.append(desk, GOALS, added)
    writing.append(laptop, PLAN, "From the laptop")
    assert synced(*in_turn) == []
    [(path, text)] = notes(desk).items()
    assert path == GOALS
    assert all(part in text for part in ("one\ntwo\n", added.strip(), "From the laptop"))


def test_an_edit_follows_a_note_whose_only_line_was_relinked(pair, in_turn):
    desk, laptop = pair
    files.write(desk.wiki / "kiln.md", "See [the plan](./plan.md) for the next firing.\n")
    synced(desk, laptop)
    move(desk, "wiki/kiln.md", "wiki/studio/oven.md")
    writing.append(laptop, "wiki/kiln.md", "Cone 6")
    assert synced(*in_turn) == []
    assert notes(desk).keys() == {PLAN, "wiki/studio/oven.md"}
    assert "(../plan.md) for the next firing.\n\nCone 6" in notes(desk)["wiki/studio/oven.md"]


def test_changes_to_one_line_of_a_moved_note_conflict_under_its_new_name(pair, in_turn):
    desk, laptop = pair
    move(desk, PLAN, GOALS)
    writing.replace_passage(desk, GOALS, "three", "drei")
    writing.append(desk, GOALS, "More words than the note had before. " * 9)
    writing.replace_passage(laptop, PLAN, "three", "trois")
    [conflict] = synced(*in_turn)
    assert notes(desk).keys() == {GOALS, conflict.copy}
    assert sorted("drei" in text for text in notes(desk).values()) == [False, True]


@pytest.mark.parametrize("added", ["Six.", "A far longer paragraph than the note was. " * 9])
def test_a_note_that_both_moved_stays_one(pair, in_turn, added):
    for home in pair:
        move(home, PLAN, path := f"wiki/{home.root.name}.md")
        writing.append(home, path, f"{home.root.name}: {added}")
    synced(*in_turn)
    [text] = notes(pair[0]).values()
    assert all(f"{home.root.name}: " in text for home in pair)
    assert "<<<" not in text


def test_a_note_that_both_gave_one_new_name_stays_one(pair, in_turn):
    for home in pair:
        move(home, PLAN, GOALS)
        writing.append(home, GOALS, f"From the {home.root.name}")
    assert synced(*in_turn) == []
    assert notes(pair[0])[GOALS].count("From the") == 2


def test_a_move_erases_no_note_that_was_given_its_name_meanwhile(pair, in_turn):
    desk, laptop = pair
    move(desk, PLAN, GOALS)
    writing.append(desk, GOALS, "From the desk")
    writing.append(laptop, PLAN, "From the laptop")
    files.write(laptop.root / GOALS, "Another note\n")
    synced(*in_turn)
    kept = "".join(notes(desk).values())
    assert all(part in kept for part in ("From the desk", "From the laptop", "Another note"))


def test_a_relinked_last_line_and_an_append_merge(pair, in_turn):
    desk, laptop = pair
    files.write(desk.wiki / "today.md", "As in [[plan]].\n")
    synced(desk, laptop)
    move(desk, PLAN, GOALS)
    writing.append(laptop, "wiki/today.md", "Done.")
    assert synced(*in_turn) == []
    assert notes(desk)["wiki/today.md"].endswith("As in [[goals]].\n\nDone.\n")


def test_a_new_memory_is_not_taken_for_a_forgotten_one(pair, in_turn):
    desk, laptop = pair
    old = remember(desk, "Ship on Mondays", kind="decision", tags=["shipping", "parcels", "shop"])
    synced(desk, laptop)
    forget(desk, old["id"])
    new = remember(desk, "Wrap in paper", kind="decision", tags=["shipping", "parcels", "shop"])
    retire(laptop, old["id"])
    synced(*in_turn)
    assert [row["id"] for row in list_memories(laptop)] == [new["id"]]


def test_a_new_note_is_not_taken_for_one_that_was_deleted(pair, in_turn):
    desk, laptop = pair
    (desk.root / PLAN).unlink()
    files.write(desk.wiki / "other.md", "one\nand nothing else of it\n")
    writing.append(laptop, PLAN, "From the laptop")
    assert [one.path for one in synced(*in_turn)] == [PLAN]
    assert notes(desk)["wiki/other.md"] == "one\nand nothing else of it\n"
