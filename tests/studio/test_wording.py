import polars as pl
import pytest

from second_brain.studio import wording
from second_brain.studio.passages import any_form, telling
from second_brain.studio.suggestions import form_of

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


@pytest.mark.parametrize(
    ("new", "old", "is_opposed"),
    [
        ("Data contracts are paperwork.", "Data contracts are not paperwork.", True),
        ("Batch pipelines aren’t easy to replay.", "Batch pipelines are easy to replay.", True),
        ("Batch pipelines are hard to replay.", "Batch pipelines are easy to replay.", True),
        ("Batch pipelines are not hard to replay.", "Batch pipelines are easy to replay.", False),
        ("I use Airflow.", "I no longer use Airflow.", True),
        ("Remote work is best.", "I used to believe that remote work is best.", True),
        ("Whatever vendors say, dashboards do not build trust.", "Dashboards build trust.", True),
        ("Are data contracts paperwork?", "Data contracts are not paperwork.", False),
        ("Data contracts are not only promises.", "Data contracts are promises.", False),
        ("The nightly job did not finish.", "The nightly job did finish.", False),
        ("Data contracts are not paperwork.", "Data contracts need owners.", False),
    ],
)
def test_a_statement_is_opposed_by_a_denial_or_an_opposite(new, old, is_opposed):
    assert wording.opposes(new, old) is is_opposed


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
    ("sentence", "form"),
    [
        ("We deleted 31 alerts that nobody had acted on.", "number"),
        ("A customer asked why the report was always late.", "case"),
        ("Last year, I lost a whole weekend to one comma.", "story"),
        ("If we deleted 31 alerts, we would all sleep better.", None),
        ("Brightwater hired 40 engineers over the spring.", None),
        ("I upgraded the cluster to version 3.11 in 2024.", None),
    ],
)
def test_only_what_happened_to_the_author_is_suggested(sentence, form):
    assert form_of(sentence) == form


@pytest.mark.parametrize(
    "sentence", ["Using TWELVE hives.", "We used 12 of them.", "𝗛𝗶𝘃𝗲𝘀, in 𝘂𝘀𝗲.", "All 1,200 hives."]
)
def test_a_sentence_is_found_by_its_terms_however_they_are_written(sentence):
    passage = f"Bees again.\n\nOne hive swarmed. {sentence}"
    assert list(wording.SentenceFinder().sharing(passage, ["use", "12", "1200", "hive"])) == [
        sentence
    ]
