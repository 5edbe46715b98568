"""The repeats, opposite views and style that `check` reports."""

from datetime import datetime

import polars as pl
import pytest
from tests.studio.potter import FOOTER, KILN, REWORDED

from brain_app.cli.main import main
from second_brain.errors import BrainError
from second_brain.recall import check_repeats, closest
from second_brain.recall.check import check
from second_brain.recall.check_news import DraftNews
from second_brain.recall.check_report import describe
from second_brain.studio.passages import Passage, Posts


def test_a_repeat_in_other_words_is_found(encoded):
    [story] = check(encoded, REWORDED)["retold"]
    assert (story["title"], story["by"]) == ("The night the kiln cracked", "meaning")


def test_a_view_is_opposed_in_fewer_of_its_words_where_the_meaning_is_close(encoded):
    [row] = check(encoded, "Honestly, customers rarely value handmade pottery work.")["opposed"]
    assert row["quote"] == "Customers who value handmade work will pay."


def test_the_opposite_view_is_found_in_other_words_and_the_same_view_is_not(encoded):
    [row] = check(encoded, "Online selling is a great deal, despite the fees.")["opposed"]
    assert row["quote"] == "Selling online is not worth the fees."
    assert not check(encoded, "Online selling is a terrible deal, given the fees.")["opposed"]


def test_a_draft_that_denies_a_post_is_opposed_to_it_and_no_repeat(encoded):
    draft = "Wedging does nothing for clay. Beginners can skip the whole tedious business."
    found = check(encoded, draft)
    assert [row["title"] for row in found["opposed"]] == ["Wedging"] and not found["retold"]
    agreeing = "Wedging does wonders for clay. Beginners should make a habit of it."
    assert not check(encoded, agreeing)["opposed"]


def test_something_new_on_an_old_subject_is_no_repeat(encoded):
    draft = (
        "Our kiln fires bowls all through the winter, glaze and all. "
        "The cat has learned the timetable and sleeps against the wall on those nights."
    )
    found = check(encoded, draft)
    assert found["is_clear"] and found["closest"][0]["score"] > check_repeats.MUCH_THE_SAME


def test_a_usual_footer_in_other_words_is_no_repeat_and_brings_no_post_close(potter):
    draft = "Do follow me if you would like many more such notes from my little pottery studio."
    assert check(potter, draft)["is_clear"]
    assert closest.closest(potter, Posts.load(potter), ["follow notes"]) == [[]]


def test_a_post_with_no_title_is_named_by_its_opening(home, tmp_path):
    shares = tmp_path / "Shares.csv"
    link = "https://www.linkedin.com/feed/update/urn%3Ali%3Ashare%3A1"
    header = "Date,ShareLink,ShareCommentary,SharedUrl,MediaUrl,Visibility"
    shares.write_text(f'{header}\n2026-03-01 09:00:00,{link},"{KILN}",,,MEMBER_NETWORK\n')
    assert main(["run", str(shares), "--dir", str(home.root)]) == 0
    assert f"of the draft: {KILN[:40]}" in describe(check(home, KILN))


def test_a_name_that_another_post_has_is_no_news():
    posts = pl.Series(["a week in leeds", "the kiln"])
    assert not DraftNews(["The kiln in Leeds cracked."]).is_news_to(posts)
    assert DraftNews(["The kiln in Porto cracked."]).is_news_to(posts)


def test_a_harmless_draft_is_clear_and_still_shows_the_closest(encoded):
    found = check(encoded, f"I bought a red bicycle today. Where should I ride it?\n\n{FOOTER}")
    assert found["is_clear"] and found["closest"]
    assert found["usual_lines"] == [{"sentence": FOOTER}]
    assert "question" not in " ".join(found["voice"])
    assert "taking it for one of your blog articles" in describe(found)


def test_stock_phrasing_is_style_and_only_if_the_author_never_uses_it(potter):
    found = check(potter, "Let’s dive in: slip trailing is a game-changer.")
    assert (found["stock_phrases"], found["is_clear"]) == (["let's dive in"], True)


def test_an_unknown_channel_is_refused_with_the_known_ones(potter):
    with pytest.raises(BrainError, match="blog articles"):
        check(potter, "Some words.", channel="tiktok")


@pytest.mark.parametrize(
    ("draft", "score", "is_repeat"),
    [
        ("Este año quiero correr una maratón, y entreno cuatro veces por semana.", 0.8, False),
        ("Llevé mis tazas de barro a la feria, y volví con las cajas vacías.", 0.8, True),
        ("La semana pasada compré barro nuevo para todas mis alumnas del taller.", 0.65, False),
    ],
)
def test_outside_english_a_repeat_shares_words_as_well_as_seeming_close(draft, score, is_repeat):
    text = "La semana pasada vendí todas las tazas de barro en la feria."
    post = Passage(*[""] * len(Passage._fields))._replace(text=text)
    part = check_repeats.DraftPart([draft], [closest.ClosePassage(post, score, 0.4, 0.4, False)])
    assert bool(check_repeats._standing_out(part)) == is_repeat


def test_words_copied_from_one_post_are_not_also_laid_to_another():
    copied, alike = (
        Passage(name, name, "blog", None, None, datetime(2026, 3, 1), text)
        for name, text in (("copied", KILN), ("alike", REWORDED))
    )
    part = check_repeats.DraftPart([KILN], [closest.ClosePassage(alike, 0.8, 0.8, 0)])
    found = check_repeats._retold({KILN: [(copied, KILN)]}, [part], [], is_long=False)
    assert [row["document_id"] for row in found] == ["copied"]


@pytest.mark.parametrize(("score", "is_repeat"), [(0.48, False), (0.6, True)])
def test_the_only_post_on_a_subject_is_not_thereby_a_repeat(score, is_repeat):
    post = Passage(*[""] * len(Passage._fields))
    close = [closest.ClosePassage(post, one, one, 0) for one in (score, *[0.2] * 5)]
    part = check_repeats.DraftPart([REWORDED], close)
    assert bool(check_repeats._standing_out(part)) == is_repeat


def test_only_a_repeat_in_the_same_words_is_given_as_a_share(potter):
    found = check(potter, KILN)
    assert "100% of the draft" in describe(found)
    found["retold"][0]["by"] = "meaning"
    assert "% of the draft" not in describe(found)


def test_in_a_long_draft_only_an_opinion_opposes(potter):
    filler = " ".join(f"The {one} shelf is full." for one in "abcdefghijklm")
    assert check(potter, "Wedging does not drive the air out of clay.")["opposed"]
    assert not check(potter, f"{filler} Wedging does not drive the air out of clay.")["opposed"]
    assert check(potter, f"{filler} Selling online is worth the fees.")["opposed"]


def test_a_sequel_with_new_names_is_no_repeat_but_is_shown_the_old_post(encoded):
    sequel = (
        "Yesterday Tomas fitted a Bartlett lock to the kiln door. "
        "No more cracked bowls after a firing, as it stays shut until the glaze is cool."
    )
    found = check(encoded, sequel)
    assert found["is_clear"] and found["closest"][0]["score"] > check_repeats.MUCH_THE_SAME
    assert found["closest"][0]["title"] == "The night the kiln cracked"


def test_a_weekday_a_unit_or_a_plural_is_no_new_name():
    draft = ["On Sundays I copy 2 GB of Glazes from Dropbox with `rsync`."]
    assert DraftNews(draft).new_names("I keep each glaze somewhere.") == {"dropbox", "rsync"}


def test_a_list_of_subjects_retells_nothing(encoded):
    items = ("cracked bowls in the kiln", "cold air and hot glaze", "opening the door too early")
    assert not check(encoded, "To do:\n\n" + "\n".join(f"- {one}" for one in items))["retold"]


def test_the_same_words_with_the_verdict_reversed_are_no_repeat(home, tmp_path):
    said = "The wheel is not for everyone, but I think it is a great fit for small batch stoneware."
    post = tmp_path / "2025-01-01-wheel.md"
    post.write_text(f"---\ntitle: The wheel\n---\n{said}\n", encoding="utf-8")
    main(["run", str(post), "--provenance", "published", "--dir", str(home.root)])
    found = check(home, "The wheel is a poor fit for small batch stoneware.")
    assert [row["quote"] for row in found["opposed"]] == [said] and not found["retold"]
