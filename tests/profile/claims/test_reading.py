"""Dates, strengths, quotes and what sentences say of each other. Posts are of 11 June 2025."""

import re
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from second_brain.profile.claims import lexicon
from second_brain.profile.claims.complements import COMPLEMENTS
from second_brain.text.quoting import is_borrowed

ARTICLE = {"source": "markdown", "kind": "article"}
FILLER = "The weather stayed mild all week.\n\n" * 20


def said(claims):
    return {(claim["slot"], claim["event"], claim["value"]) for claim in claims}


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I joined Norvane last February.", date(2025, 2, 1)),
        ("Starting on October 15, I will join Norvane.", date(2025, 10, 15)),
        ("I joined Norvane on 3rd March.", date(2025, 3, 3)),
        ("I joined Norvane in November.", date(2024, 11, 1)),
        ("I am joining Norvane in January.", date(2026, 1, 1)),
        ("I joined Norvane two weeks ago.", date(2025, 5, 28)),
        ("Yesterday I joined Norvane.", date(2025, 6, 10)),
        ("I will join Norvane on Monday.", date(2025, 6, 16)),
        ("Last Friday was my last day at Norvane.", date(2025, 6, 6)),
        ("I left Norvane in March 2019.", date(2019, 3, 1)),
        ("I have joined Norvane, and I may stay.", None),
    ],
)
def test_a_date_in_the_sentence_is_when_it_happened(read, text, day):
    assert [claim["happened_on"] for claim in read(text)] == [day]


@pytest.mark.parametrize(
    ("text", "strength"),
    [
        ("I have joined Norvane.", "announced"),
        ("I launched Fern.", "announced"),
        ("I work at Norvane.", "stated"),
        ("My first day at Norvane was odd.", "stated"),
        ("My colleagues here at Norvane agree.", "stated"),
        ("It is raining here in Leeds.", "inferred"),
        ("I firmly believe that small teams write better software.", "inferred"),
    ],
)
def test_strength_is_how_plainly_it_is_said(read, text, strength):
    assert [claim["strength"] for claim in read(text)] == [strength]


def test_a_second_job_is_beside_the_first(read):
    assert [claim["is_alongside"] for claim in read("I also teach at Calder College.")] == [True]
    assert [claim["is_alongside"] for claim in read("I teach at Calder College.")] == [False]


def test_an_ending_takes_its_employer_from_the_next_sentence(read):
    text = "I have resigned. That ends eleven years at Norvane."
    (claim,) = read(text)
    assert (claim["event"], claim["value"], claim["quote"]) == ("ends", "Norvane", text)


def test_a_role_starts_with_the_job_that_the_document_dates(read):
    claims = read("I will join Norvane on July 1.\n\nI will be starting as a data engineer.")
    assert {claim["happened_on"] for claim in claims} == {date(2025, 7, 1)}
    assert len(claims) == 2


def test_a_link_bounds_a_name(read):
    text = "I have joined Salt and Signal as a designer."
    assert ("employer", "starts", "Salt and Signal") in said(read(text, links=["Salt and Signal"]))


def test_the_title_of_a_linked_work_is_not_the_authors_news(read):
    title = "How I moved to Lisbon"
    assert read(f"Today I enjoyed {title} a lot.", links=[title], **ARTICLE) == []


def test_a_documents_own_title_is_read_in_any_case(read):
    (claim,) = read("It was time to go from Norvane.", title="Why I Left Norvane", **ARTICLE)
    assert (claim["value"], claim["quote"]) == ("Norvane", "Why I Left Norvane")


def test_an_undated_move_is_news_only_where_an_article_opens(read):
    assert said(read("I joined Norvane.", **ARTICLE)) == {("employer", "starts", "Norvane")}
    buried = read(FILLER + "I joined Norvane.", **ARTICLE)
    assert said(buried) == {("employer", "past", "Norvane")}


def test_an_about_page_may_speak_of_its_author_by_name(read):
    text = "Ines Calloway is a data analyst at Norvane."
    assert ("employer", "holds", "Norvane") in said(read(text, is_about=True, **ARTICLE))
    assert read(text, **ARTICLE) == []


def test_an_april_fool_claims_nothing(read):
    text = "I have joined Norvane.\n\nMore on that another time, though: April Fools!"
    assert read(text, published_at=datetime(2025, 4, 1)) == []


def test_no_documents_give_no_claims(read_all):
    assert read_all([]) == []


def test_every_frame_has_a_reader_and_compiles():
    for frame in lexicon.frames():
        assert frame.complement in COMPLEMENTS
        lexicon.pattern(frame.rest)


WORDS = re.split(
    r"\|",
    "I|we|I’m|I've|my|a|the|at|as|in|to|of|and|joined|left|moved|built|launched|work|use|live|am"
    "|new job|last day|book|called|Norvane|Leeds|engineer|Inc.|𝗔𝗰𝗺𝗲|🎉|İ|ß|@x|#|&|\"|“|'|`|(|)|,"
    "|.|:|-|\n|\n\n|on February 30|99 years ago|in 2011|2.0",
)


@settings(max_examples=15, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join), max_size=40))
def test_any_text_is_read_without_error_and_quoted_verbatim(read_all, texts):
    for text, claims in zip(texts, read_all({"text": text} for text in texts), strict=True):
        assert all(claim["quote"] in text for claim in claims)


def test_words_that_carry_on_from_a_picture_are_not_the_authors(read_all):
    [found] = read_all([{"text": "have written a paper on tides.", "source": "markdown"}])
    assert found == []


def test_a_role_that_begins_now_does_not_take_an_old_start_date(read_all):
    text = "A year ago today, I started at Norvane. I am stepping into a team lead role."
    [found] = read_all([{"text": text}])
    assert [claim["happened_on"] for claim in found if claim["slot"] == "role"] == [None]


def test_a_title_names_the_employer_and_the_text_only_its_parts(read):
    text = "I like Calder University. I'm thrilled to be joining the School of Tides."
    claims = read(text, title="Joining Calder University", source="blog", kind="article")
    assert [c["value"] for c in claims if c["slot"] == "employer"] == ["Calder University"]


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("My job switch has eaten my evenings.", "employer"),
        ("Our new flat has a balcony.", "location"),
    ],
)
def test_a_change_that_no_frame_reads_is_still_a_signal(read, text, slot):
    assert [(claim["slot"], claim["event"]) for claim in read(text)] == [(slot, "signal")]


QUESTIONS = "\n\nWhy did you go there?\n\nLuck.\n\nWhat do you like?\n\nMaps.\n\nWould you stay?"


@pytest.mark.parametrize(
    "interview",
    [
        "I live in Leeds.\n\nInes: Tell us who you are!\n\nMaya: Hello.\n\nI work at Norvane.",
        "Maya Lund is a surveyor. We chatted in May.\n\n# How did you start?\n\nI work at Norvane.",
    ],
)
def test_a_guests_answers_are_not_the_authors_words(read, interview):
    text = interview + QUESTIONS
    assert {claim["value"] for claim in read(text)} <= {"Leeds"}
    assert is_borrowed(text, text.index("I work"), text.index("Norvane."))


def test_an_author_who_puts_questions_to_readers_is_still_the_author(read):
    assert [claim["value"] for claim in read("I work at Norvane." + QUESTIONS)] == ["Norvane"]


def test_a_list_in_a_review_of_the_year_tells_of_its_author(read):
    text = "It was a long year, and these stand out.\n\n- Joined Birch in June\n\n- Moved to Lisbon"
    article = {"source": "markdown", "kind": "article"}
    found = read(text, title="2024 in review", **article)
    assert {(c["slot"], c["value"]) for c in found} == {
        ("employer", "Birch"),
        ("location", "Lisbon"),
    }
    assert read(text, title="What my friends did", **article) == []


def test_a_link_in_lower_case_is_a_name_only_where_a_name_would_stand(read):
    [claim] = read("On Monday I joined the team at fernwood.", links=["fernwood"])
    assert claim["value"] == "fernwood"
    assert read("On Monday I joined the team at work.", links=["work"]) == []
