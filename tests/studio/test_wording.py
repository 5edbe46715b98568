import polars as pl
import pytest

from second_brain.studio.passages import any_form, telling
from second_brain.text import wording

JOBS = "We moved 212 nightly jobs to the new warehouse, and no driver noticed."
CLERK = "A ward clerk spotted a duplicated feed before any of our checks did."


@pytest.mark.parametrize(
    ("specific", "post", "is_told"),
    [
        (JOBS, "Six years, 212 nightly jobs, one depot code.", True),
        (JOBS, "Room 212 has the best view.", False),
        (JOBS, "We moved 340 nightly jobs to the new warehouse, and no driver noticed.", False),
        (JOBS, "> We moved 212 nightly jobs to the new warehouse.", False),
        ("We serve 1,250 clinics every night.", "Every night we serve 1250 clinics.", True),
        ("Schema incidents fell from 9 to 2.", "Schema incidents fell from nine to two!", True),
        ("Our bill fell by 38% in spring.", "𝗢𝘂𝗿 𝗯𝗶𝗹𝗹 𝗳𝗲𝗹𝗹 𝟯𝟴%", True),
        (CLERK, "Our checks missed it.\n\nA clerk on the ward spotted the duplicated feed.", True),
        (CLERK, "Our checks on the ward feed are fine.", False),
        ("病棟の事務員が重複データを見つけた", "先週、病棟の事務員が重複データを見つけた。", True),
    ],
)
def test_a_specific_is_told_by_its_figure_or_most_of_its_words(posts_of, specific, post, is_told):
    assert bool(telling(posts_of(post), [specific])[0]) is is_told


def test_sentences_are_verbatim_and_survive_abbreviations():
    text = "# Costs\n\n- Dr. Okafor cut 3.5%, e.g. In storage. Did it last? Yes."
    expected = ["Costs", "Dr. Okafor cut 3.5%, e.g. In storage.", "Did it last?", "Yes."]
    assert wording.statements(text) == expected


@pytest.mark.parametrize(
    ("word", "found", "missed"),
    [
        ("notes", "i noted it", "it is not"),
        ("cars", "a car", "health care"),
        ("call", "on-call weeks", "calendar"),
        ("on call", "the on-call rota", "never call it"),
        ("hiring", "we hired", "third"),
        ("queries", "one query", "quest"),
        ("c++", "in c++ code", "in c code"),
        ("ai", "ai agents", "said aid"),
        ("k8s", "on k8s", "k8"),
    ],
)
def test_a_word_finds_its_own_forms_and_no_others(word, found, missed):
    assert pl.Series([found, missed]).str.contains(any_form(word)).to_list() == [True, False]


@pytest.mark.parametrize(
    "sentence", ["Using TWELVE hives.", "We used 12 of them.", "𝗛𝗶𝘃𝗲𝘀, in 𝘂𝘀𝗲.", "All 1,200 hives."]
)
def test_a_sentence_is_found_by_its_terms_however_they_are_written(sentence):
    passage = f"Bees again.\n\nOne hive swarmed. {sentence}"
    assert list(wording.SentenceFinder().sharing(passage, ["use", "12", "1200", "hive"])) == [
        sentence
    ]


def test_a_short_sentence_is_not_retold_by_a_longer_one_that_has_its_names():
    earlier = "My talk covers how Harbour Clay Works fires porcelain teapots overnight in Leeds."
    assert not wording.retells("I am at Harbour Clay Works in Leeds.", earlier)
