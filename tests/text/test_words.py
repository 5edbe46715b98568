"""Sentences, folding and words, which are the same for a string and for a column."""

import random

import polars as pl
import pytest

from second_brain.text import prose
from second_brain.text.frequencies import frequencies
from second_brain.text.language import LANGUAGES
from second_brain.text.sentences import sentences, unwrapped
from second_brain.text.words import fold, fold_name, words

SPLIT = [
    "I met Prof. Lee at Acme Inc. on Friday.| It went well.",
    "I joined Acme Inc.| It went well.",
    "J. K. Okafor runs Fern Co. Ltd in the U.S. and abroad.| So do I.| We use C.| Fine.",
    "It took 3.5 ms.| See example.org, e.g. Today's page (No. 4, Jan. 5).| I said no.| Really!",
    "A year as a manager, pt. 1.| See Fig. 2 and vol. 3.",
    "“Why?” she asked.| Well...| Maybe.| He said “Go.”| We went.",
    "i quit.| it feels good|\nno stop here|\n\n- An item",
    "我住在上海。|我喜欢茶！|मैं दिल्ली में हूँ।| ठीक है।",
]


def in_a_column(function, texts):
    return pl.DataFrame({"text": texts}).select(function(pl.col("text")))["text"].to_list()


@pytest.mark.parametrize("marked", SPLIT)
def test_a_sentence_ends_at_a_stop_that_is_no_abbreviations(marked):
    text, expected = marked.replace("|", ""), [one.strip() for one in marked.split("|")]
    assert sentences(text) == expected
    assert in_a_column(prose.sentences, [text]) == [expected]


def test_strings_and_columns_agree_on_any_text():
    pieces = [
        *" ".join(SPLIT).split(),
        *["𝗕𝗼𝗹𝗱", "C++", "c#", "a_b", "İ", "ΟΔΟΣ", "Straße", "½", "ไทย", "한국", "it’s", "🎉"],
    ]
    pieces += [*" " * 60, *'\n\n\t\u00a0.!?…")(*']
    draw = random.Random(0)
    texts = ["".join(draw.choices(pieces, k=draw.randrange(30))) for _ in range(2000)]
    assert in_a_column(prose.sentences, texts) == list(map(sentences, texts))
    assert in_a_column(prose.fold, texts) == list(map(fold, texts))
    assert in_a_column(prose.words, texts) == [words(fold(text)) for text in texts]
    assert all("".join("".join(sentences(one)).split()) == "".join(one.split()) for one in texts)


def test_only_a_line_break_inside_a_sentence_is_unwrapped():
    assert unwrapped("I work at\nAcme\nI like it") == "I work at Acme\nI like it"


@pytest.mark.parametrize(
    ("name", "folded"),
    [("Søren & Þór, S.A.", "soren and þor sa"), ("C++/C#", "c++ c#"), ("Straße’s", "strasses")],
)
def test_the_names_that_ids_are_made_of_stay_as_they_are(name, folded):
    assert fold_name(name) == folded


def test_every_language_has_frequencies():
    assert all(frequencies([language], 5).height > 100 for language in LANGUAGES)
    assert dict(frequencies(["en", "unknown"]).rows())["the"] == pytest.approx(7.73)
