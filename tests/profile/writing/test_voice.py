from datetime import datetime

import polars as pl
import pytest

from brain_schemas.ledger import Sample, Unsample
from second_brain.profile.evidence import published
from second_brain.profile.voice import channel_for, departures, measure
from second_brain.profile.voice.channels import recent_voice, unrecorded_echoes
from second_brain.render.voice import voice_page
from second_brain.storage import ledger
from second_brain.studio import draft_files

SUBJECTS = ["kiln", "glaze", "wheel", "clay", "mould", "brush", "sponge", "apron"]
OWN = [f"The {one} broke. To be fair, it was old.\n\nI fixed the {one}." for one in SUBJECTS]
SLICK = (
    "In today's fast-paced world, pottery is not just a craft — it is a journey of resilience. 🚀 "
    "Here are the lessons that every leader can take from the humble wheel."
)


def voice_of(home, documents):
    texts = [draft_files.plain(one.body) for one in draft_files.read_all(home).values()]
    for entry in unrecorded_echoes(published(documents), documents, texts, ledger.read(home)):
        ledger.append(home, entry)
    return recent_voice(published(documents), ledger.read(home))


def private(**columns):
    return {"provenance": "ai-draft", "is_private": True, **columns}


def test_measures_count_prose_and_not_code_or_quotes():
    text = "Why? Ask Dr. Lee!\n\n- one 🎉\n- two\n\n> Not mine? No.\n\n```\nx = 1?\n```\n\n#clay"
    row, empty = measure(pl.DataFrame({"text": [text, ""]})).to_dicts()
    counts = {name: row[name] for name in ("words", "sentences", "questions", "emoji", "hashtags")}
    assert counts == {"words": 6, "sentences": 4, "questions": 1, "emoji": 1, "hashtags": 1}
    assert row["opens_with_question"] and row["lists"] and row["code"]
    assert empty["words"] == 0


def test_voice_is_recent_and_split_by_language(home, posts):
    old = posts(["Wow!!! 🎉 So good!"] * 30, datetime(2019, 1, 1), prefix="b")
    spanish = [f"Hoy se rompió el horno número {n} y no hay nada que hacer." for n in range(6)]
    voice = voice_of(home, pl.concat([old, posts(OWN + spanish)]))
    assert voice.select("language", "texts", "emoji").rows() == [("en", 8, 0), ("es", 6, 0)]


def test_pet_phrases_are_found_and_shown_in_brief(home, posts):
    documents = posts([f"The {one} broke. To be fair, the {one} was old." for one in SUBJECTS])
    page = voice_page(voice_of(home, documents), documents)
    assert page.split("\n## ")[1].startswith("In brief")
    assert "“To be fair”" in page.split("\n## ")[1]


def test_departures_name_what_is_unlike_the_author(home, posts):
    voice = voice_of(home, posts(OWN))
    found = " ".join(departures(SLICK, row := channel_for(SLICK, voice.to_dicts())))
    assert "emoji" in found and "long dashes" in found and "sentences average" in found
    assert departures("The shelf fell. To be fair, it was cheap.\n\nI got a new one.", row) == []
    assert departures(SLICK, voice_of(home, posts(OWN[:3])).row(0, named=True)) == []


@pytest.mark.parametrize("held_in", ["story", "chat", "file"])
def test_a_copy_of_an_ai_draft_is_left_out_even_in_a_clone(home, posts, held_in):
    chat = f"Sure! Here is a post:\n\n{SLICK}\n\n" + "Let me know what to change. " * 40
    drafts = {
        "story": [private(text=SLICK, story_id="story_a00008")],
        "chat": [private(text=chat, kind="chat", source="claude")],
        "file": [],
    }[held_in]
    path = home.drafts / "wheel.md"
    if held_in == "file":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\nprovenance: ai-draft\n---\n{SLICK}\n")
    public = posts([*OWN, SLICK.replace("humble", "old")])
    voice = voice_of(home, pl.concat([public, posts(drafts, prefix="b")]))
    assert voice.select("texts", "echoes", "emoji").row(0) == (8, 1, 0)
    path.unlink(missing_ok=True)
    assert voice_of(home, public).equals(voice)
    assert "pottery" not in str(ledger.read(home))


def test_an_assistant_that_repeats_the_author_takes_nothing_from_them(home, posts):
    turn = private(text=SLICK, kind="chat", source="claude")
    afterwards = posts([turn], datetime(2025, 9, 1), prefix="b")
    proofread = posts([turn | {"provenance": "human"}, turn], prefix="c")
    for chats in (afterwards, proofread):
        assert voice_of(home, pl.concat([posts([*OWN, SLICK]), chats]))["echoes"].to_list() == [0]


def test_picked_samples_come_first_however_old(home, posts):
    documents = pl.concat([posts(OWN[:1], datetime(2015, 1, 1), prefix="b"), posts(OWN)])
    ledger.append(home, Sample(document_id="doc_b00000"))
    row = voice_of(home, documents).row(0, named=True)
    assert (row["examples"][0], row["picked"], row["texts"]) == ("doc_b00000", 1, 8)
    ledger.append(home, Unsample(document_id="doc_b00000"))
    assert "doc_b00000" not in voice_of(home, documents)["examples"][0]


def test_the_summary_carries_the_signature(home, posts):
    texts = [
        f"𝗦𝘁𝘂𝗱𝗶𝗼 𝗻𝗼𝘁𝗲𝘀\n\nThe {one} broke.\n\nIs your {one} safe?\n\n"
        "Keep your hands muddy, Ines #clay"
        for one in SUBJECTS
    ]
    documents = posts([*texts, "A plain one."])
    summary = voice_page(voice_of(home, documents), documents).split("\n## ")[1]
    assert "Unicode bold or italic letters in 8" in summary
    assert "8 sign off “Keep your hands muddy, Ines”" in summary
    assert "headline in Unicode bold (89%)" in summary and "hashtags last" in summary


@pytest.mark.parametrize(
    ("line", "left_out"),
    [
        ("This post was entirely written by Claude.", 1),
        ("ChatGPT wrote this post.", 1),
        ("PS: written by AI.", 1),
        ("Este post fue escrito por ChatGPT.", 1),
        ("This post was not written by AI.", 0),
        ("Most code written by AI needs a review before it ships.", 0),
    ],
)
def test_a_post_that_says_a_model_wrote_it_is_no_sample(home, posts, line, left_out):
    voice = voice_of(home, posts([*OWN, f"The shelf is up and it holds.\n\n{line}"]))
    assert voice["echoes"].to_list() == [left_out]


def test_a_draft_is_taken_for_a_comment_only_if_told():
    rows = [
        {"channel": f"LinkedIn {kind}s", "source": "linkedin", "kind": kind, "words": words}
        | {"texts": 50, "language": "en"}
        for kind, words in (("post", 200), ("comment", 5))
    ]
    assert channel_for("A very short draft.", rows)["kind"] == "post"
    assert channel_for("A very short draft.", rows, "comments")["kind"] == "comment"


def test_a_hashtag_in_a_title_is_a_habit_too():
    post = pl.DataFrame({"title": ["Ferns for #PlantMonday"], "text": ["They like the shade."]})
    assert measure(post)["hashtags"].to_list() == [1]
