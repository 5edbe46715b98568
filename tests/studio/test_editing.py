"""Saving from an editor keeps every word, whoever else has written."""

import pytest

from second_brain.errors import BrainError
from second_brain.studio import draft_files, drafts, entries
from second_brain.studio.editing import open_draft, save_draft
from second_brain.studio.items import StudioStore

ID = "draft_00000000000000a1"


def texts(home):
    return sorted(open_draft(home, name)["text"] for name in draft_files.read_all(home))


@pytest.mark.parametrize(
    "text",
    ["Plain", "  Indented \n\n\nand spaced  ", "---\ntitle: x\n---\nA rule", '{"a": 1} 🙂', ""],
)
def test_a_draft_opens_as_it_was_typed(home, text):
    saved = save_draft(home, ID, text, None)
    opened = open_draft(home, ID)
    assert (opened["text"], opened["revision"]) == (text, saved["revision"])


def test_the_ledger_hears_of_a_draft_once_and_never_of_its_words(home):
    revision = save_draft(home, ID, "Marmalade", None)["revision"]
    before = [file.read_text() for file in home.ledger.rglob("*.jsonl")]
    assert save_draft(home, ID, "Marmalade and toast", revision)["id"] == ID
    assert [file.read_text() for file in home.ledger.rglob("*.jsonl")] == before
    assert ID in "".join(before)
    assert "marmalade" not in "".join(before).lower()
    assert texts(home) == ["Marmalade and toast"]


def test_a_save_over_an_unseen_change_keeps_both_however_often_it_is_sent(home):
    idea = entries.add_idea(home, "Tides", "human")["id"]
    first = save_draft(home, ID, "One", None, [idea])["revision"]
    save_draft(home, ID, "One, here", first)
    copy = save_draft(home, ID, "One, there", first)
    assert copy["id"] != ID
    assert save_draft(home, ID, "One, there", first) == copy
    assert save_draft(home, ID, "One, here", first)["id"] == ID
    assert texts(home) == ["One, here", "One, there"]
    assert StudioStore.read(home).by_id[copy["id"]].sources == [idea]


def test_front_matter_stays_and_an_agents_draft_stays_an_agents(home):
    added = drafts.add_draft(home, "Its words", "ai-draft", title="Kept")
    file, opened = home.root / added["path"], open_draft(home, added["id"])
    file.write_text(file.read_text().replace("title:", "# a remark\ntitle:"), newline="\r\n")
    assert save_draft(home, added["id"], "My words", opened["revision"])["id"] == added["id"]
    assert "# a remark" in file.read_text()
    copy = save_draft(home, added["id"], "Other words", opened["revision"])
    assert {open_draft(home, one["id"])["provenance"] for one in (added, copy)} == {"ai-draft"}


def test_a_file_made_by_hand_can_be_edited_and_a_deleted_one_comes_back(home):
    home.drafts.mkdir(parents=True, exist_ok=True)
    (file := home.drafts / "mine.txt").write_text("By hand")
    (name,) = draft_files.read_all(home)
    saved = save_draft(home, name, "---\na: b\n---\nBy hand", open_draft(home, name)["revision"])
    assert texts(home) == ["---\na: b\n---\nBy hand"]
    file.unlink()
    assert save_draft(home, name, "Still typing", saved["revision"])["id"] == name
    assert texts(home) == ["Still typing"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("notes", "Words"), (ID, "x" * 200_001), (ID, "a\0")],
    ids=["id", "long", "binary"],
)
def test_what_cannot_be_a_draft_is_refused(home, name, text):
    with pytest.raises(BrainError):
        save_draft(home, name, text, None)
    assert texts(home) == []
