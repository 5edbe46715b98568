"""What a reader adds to `check`."""

import json
import sys

import pytest
from tests.studio.potter import REWORDED

from second_brain.errors import BrainError
from second_brain.recall.check import check
from second_brain.recall.check_report import describe


@pytest.fixture
def reader_saying(tmp_path, monkeypatch):
    """Sets up a reader with a fixed answer, and gives the file in which it keeps its prompt."""

    def set_up(**verdict):
        script, prompt = tmp_path / "reader.py", tmp_path / "prompt.txt"
        script.write_text(
            f"import sys; open({str(prompt)!r}, 'wb').write(sys.stdin.buffer.read())\n"
            f"print({json.dumps({'n': 1, **verdict})!r})"
        )
        monkeypatch.setenv("BRAIN_READER", f'"{sys.executable}" "{script}"')
        return prompt

    return set_up


def test_a_reader_sees_a_draft_only_when_asked(potter, reader_saying):
    draft, quote = "Online shops repay their fees.", "Selling online is not worth the fees."
    prompt = reader_saying(verdict="opposes", draft=draft, quote=quote)
    assert check(potter, draft)["is_clear"] and not prompt.exists()
    found = check(potter, draft, ask_reader=True)
    assert [(row["quote"], row["by"]) for row in found["opposed"]] == [(quote, "reader")]
    assert "sent to your reader" in describe(found) and not found["is_clear"]


@pytest.mark.parametrize(
    ("value", "claimed", "unverified"),
    [("Globex", ["Globex"], 0), ("Harbour Clay", [], 0), ("Initech", [], 1), ("", [], 1)],
)
def test_a_job_that_the_reader_finds_is_judged_by_the_profile(
    potter, reader_saying, value, claimed, unverified
):
    draft = "Globex, which owns Harbour Clay, gets first claim on my mornings."
    reader_saying(slot="employer", value=value, draft=draft)
    found = check(potter, draft, ask_reader=True)
    assert [row["claimed"] for row in found["facts"]] == claimed
    assert found["reader"]["unverified"] == unverified


def test_asking_a_reader_that_is_not_set_up_says_how(potter):
    with pytest.raises(BrainError, match="brain reader"):
        check(potter, "Some words.", ask_reader=True)


def test_a_reader_is_shown_a_passage_for_each_point_with_its_title(potter, reader_saying):
    prompt = reader_saying(verdict="new")
    draft = [
        "Our kiln cracked some bowls in a firing.",
        "A mug should be priced by the hours it took.",
        "We sold many cups at the harbour market.",
        "Wedging drives air out of wet clay.",
    ]
    check(potter, "\n\n".join(draft), ask_reader=True)
    titles = ("The night the kiln cracked", "What to charge", "Market day", "\nWedging\n")
    assert all(title in prompt.read_text("utf-8") for title in titles)


def test_what_a_reader_finds_opposed_is_no_longer_called_a_repeat(encoded, reader_saying):
    sentence = "These days I let it cool first."
    reader_saying(verdict="opposes", draft=sentence, quote="The night the kiln cracked")
    assert check(encoded, REWORDED)["retold"]
    found = check(encoded, REWORDED, ask_reader=True)
    assert (len(found["opposed"]), found["retold"]) == (1, [])


def test_what_a_reader_finds_new_is_no_repeat_unless_the_words_are_the_same(encoded, reader_saying):
    reader_saying(verdict="new")
    found = check(encoded, REWORDED, ask_reader=True)
    assert (found["retold"], found["closest"][0]["verdict"]) == ([], "new")
    assert check(encoded, found["closest"][0]["quote"], ask_reader=True)["retold"]


def test_a_verdict_with_an_invented_quote_is_left_out(potter, reader_saying):
    draft = "Online shops repay their fees."
    reader_saying(verdict="opposes", draft=draft, quote="I hate online shops.")
    found = check(potter, draft, ask_reader=True)
    assert found["is_clear"] and found["reader"]["unverified"] == 1
