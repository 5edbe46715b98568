import io
import sys

import pytest

from second_brain.search.hits import search
from second_brain.search.lookup import get_note
from second_brain.vault.capture import capture


@pytest.mark.parametrize(
    "text",
    [
        "Mara prefers calls before noon",
        '---\nprovenance: published\n---\n"quoted": yes',
        "../../escape: \x85\u2028 # not a comment \\",
        "長" * 500,
        "!!!",
    ],
)
def test_a_capture_is_kept_word_for_word_and_cannot_set_its_own_header(home, text):
    saved = capture(home, text, "ai-draft")
    note = get_note(home, saved["path"])
    assert (home.root / saved["path"]).parent == home.raw
    assert (note["text"], note["title"]) == (f"{text}\n", saved["title"])
    assert (note["provenance"], note["date"], note["problems"]) == ("ai-draft", "2026-06-15", [])


def test_captures_that_begin_alike_in_one_second_are_both_kept_and_found(home):
    capture(home, "Kiln log\nfirst")
    capture(home, "Kiln log\nsecond", "ai-draft", tags=["#wood firing"])
    assert sorted(hit["provenance"] for hit in search(home, "kiln")) == ["ai-draft", "human"]
    assert len(search(home, "kiln", tags=["wood-firing"])) == 1


def test_the_command_takes_words_or_standard_input(home, brain, monkeypatch):
    assert brain("capture", "Buy", "clay").out.startswith("raw/2026-06-15-buy-clay-")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Café\r\n".encode("utf-16"))))
    assert brain("capture", "--json").json["title"] == "Café"


def test_nothing_is_written_for_a_mistake(home, brain, tmp_path):
    assert "nothing to capture" in brain("capture", " ").err
    assert "human or ai-draft" in brain("capture", "x", "--provenance", "published").err
    assert "brain init" in brain("capture", "x", "--dir", tmp_path / "none").err
    assert not [*home.raw.iterdir(), *tmp_path.glob("none")]
