"""What `brief` chooses from the posts."""

import polars as pl
from tests.studio.potter import KILN, REWORDED

from second_brain.recall.brief import brief
from second_brain.recall.brief_material import examples
from second_brain.storage import warehouse


def test_a_brief_chooses_by_meaning_and_quotes_whole_sentences(encoded):
    found = brief(encoded, "pricing handmade ceramics")
    assert found["posts"][0]["title"] == "What to charge"
    assert "Bees" not in found["text"]
    assert any(
        row["quote"].endswith("took, and not by what a factory asks.") for row in found["said"]
    )


def test_a_question_finds_the_post_of_that_title_and_not_all_with_its_small_words(potter):
    found = brief(potter, "¿Cómo se centra el barro?")
    assert [post["title"] for post in found["posts"]] == ["¿Cómo se centra el barro?"]


def test_part_of_a_compound_is_not_the_topic(potter):
    assert "Nothing published" in brief(potter, "in-market")["text"]


def test_a_specific_is_found_in_spanish(potter):
    [row] = brief(potter, "feria")["specifics"]
    assert row["text"] == "El año pasado vendí 300 tazas de barro en la plaza."


def test_a_post_that_a_model_wrote_is_no_example(potter):
    found = brief(potter, "glaze chemistry")
    assert "Stories on it: 1." in found["text"] and not found["posts"]


def test_an_example_is_never_a_bare_caption_and_is_named_by_its_opening(potter, posts_of):
    found = posts_of("#kilns", f"{KILN} {REWORDED}", f"Kilns are slow to cool. {REWORDED}").frame
    names = [one["title"] for one in examples(potter, found.with_columns(is_central=True))]
    assert names == ["Kilns are slow to cool.", KILN]


def test_what_a_model_wrote_is_not_quoted_as_the_authors(potter):
    assert brief(potter, "glaze chemistry")["said"] == []
    quotes = warehouse.frame(potter, "FROM remarks")["quote"]
    assert len(quotes) and not quotes.str.contains("silica").any()


def test_a_brief_says_when_it_found_little_to_quote(potter):
    assert "No opinion or figure was found to quote." in brief(potter, "wedging")["text"]


def test_a_post_that_only_touches_on_the_topic_is_named_and_not_pasted(potter, posts_of):
    found = posts_of(KILN, REWORDED).frame.with_columns(is_central=pl.col("text") == KILN)
    assert [one["text"] for one in examples(potter, found)] == [KILN, None]
