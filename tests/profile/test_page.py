"""profile.md, as its subject reads and edits it."""

import re
from datetime import date

import pytest

from second_brain.profile import lines, wording
from second_brain.profile.user_profile import UserProfile
from second_brain.render.profile import profile_page


def fact(slot, value, start, end=None, **changes):
    day = date(start, 3, 1)
    return {
        "id": f"fact_{slot}{start}",
        "slot": slot,
        "value": value,
        "layer": "dynamic",
        "provenance": "published",
        "status": "superseded" if end else "active",
        "valid_to": end and date(end, 3, 1),
        **dict.fromkeys(("valid_from", "first_seen", "last_seen", "last_stated"), day),
        **dict.fromkeys(("is_confirmed", "is_contested"), False),
        "is_start_known": bool(end),
        **{"is_end_known": bool(end), "freshness": "fresh", "age_days": 0, "evidence_count": 1},
    } | changes


FACTS = [
    fact("role", "Analyst", 2015, 2018),
    fact("employer", "Norvane", 2015, 2021),
    fact("role", "Engineer", 2021),
    fact("role", "Lead Analyst", 2018, 2021),
    fact("employer", "Quillon", 2021, is_confirmed=True),
    fact("role", "Baker", 2010, 2012),
    fact("location", "England", 2015, 2018),
    fact("location", "Leeds", 2018),
    fact("location", "Oban", 2010, 2015),
    fact("tool", "Vim", 2021),
    fact("tool", "Perl", 2005, freshness="stale"),
    fact("topic", "glazes", 2020, freshness="stale", evidence_count=70),
]
PAGE = profile_page(UserProfile([], [], []), FACTS)


def section(heading):
    body = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^ *- .*?(?= · )", body, re.MULTILINE)


def test_a_career_reads_newest_first_with_each_role_under_its_job():
    assert section("Career") == [
        "- **Quillon**",
        "  - Engineer",
        "- **Norvane**",
        "  - Lead Analyst",
        "  - Analyst",
        "- **Baker**",
    ]


def test_a_home_that_was_only_named_more_exactly_is_not_shown_as_left():
    assert section("Home") == ["- **Leeds**", "  - England", "- **Oban**"]
    assert "2015-03 to 2018-03" not in PAGE.split("## Home")[1]


def test_an_old_tool_stands_apart_and_the_main_subject_does_not():
    assert (section("Tools"), section("Subjects")) == (["- Vim"], ["- glazes"])
    assert section("Not mentioned lately") == ["- Perl"]


def test_not_confirmed_is_said_once_and_confirmed_on_its_line():
    assert PAGE.count("not confirmed") == 1
    assert "**Quillon** · *current; last stated 2021-03, confirmed*" in PAGE


@pytest.mark.parametrize(
    ("heading", "typed", "slot"),
    [
        ("Tools", "- Fern", "tool"),
        ("Career", "* **Fern**", "employer"),
        ("Career", "  - Fern", "role"),
        ("Tools", "- Skill: Fern", "skill"),
    ],
)
def test_a_typed_line_takes_its_slot_from_its_label_or_its_place(heading, typed, slot):
    page = PAGE.replace(f"## {heading}\n", f"## {heading}\n{typed}\n")
    assert lines.edits(page, FACTS) == [{"slot": slot, "value": "Fern", "removed": False}]


def test_a_value_does_not_begin_a_list_of_its_own():
    assert lines.write_line(fact("goal", "1. Sail", 2020), "").startswith("- 1\\. Sail")


@pytest.mark.parametrize("before", [0, 25, 33, 40, 100])
@pytest.mark.parametrize("after", [0, 100])
def test_a_long_quote_is_cut_between_words_and_keeps_the_value(before, after):
    quote = "words " * before + "I joined quillon labs" + " words" * after
    cut = wording.excerpt(quote, "Quillon Labs")
    assert "quillon labs" in cut
    assert len(cut) <= wording.LONGEST_QUOTE
    assert set(cut.strip("…").split()) <= set(quote.split())


@pytest.mark.parametrize(
    ("changes", "period"),
    [
        ({}, "2015-03 to 2018-03"),
        ({"is_start_known": False}, "until 2018-03"),
        ({"is_end_known": False}, "from 2015-03, end unknown"),
        ({"is_start_known": False, "is_end_known": False}, "dates unknown"),
        ({"valid_from": date(2012, 1, 1)}, "2012 to 2018-03"),
    ],
)
def test_a_first_mention_is_not_given_as_a_start_nor_a_year_as_its_january(changes, period):
    assert wording.period(fact("employer", "Norvane", 2015, 2018, **changes)) == period


def opening(*facts):
    page = profile_page(UserProfile([], [], []), facts)
    return re.findall(r"(?m)^([A-Z].*\*\*.*?) <!--", page)


def test_the_opening_puts_only_what_is_in_doubt_in_the_past():
    job = fact("employer", "Quillon", 2021, is_start_known=True, last_stated=date(2025, 5, 1))
    role = fact("role", "Engineer", 2021, is_contested=True)
    assert opening(job, role, fact("location", "Leeds", 2012, freshness="stale")) == [
        "Works at **Quillon**, there since 2021 (as of 2025).",
        "As of 2021, worked as **Engineer**, though that may have changed.",
        "As of 2012, lived in **Leeds**.",
    ]


def test_an_old_role_is_not_said_to_be_that_of_a_job_from_another_year():
    role = fact("role", "Baker", 2010, freshness="stale")
    assert opening(role, fact("employer", "Quillon", 2010, freshness="stale")) == [
        "As of 2010, worked as **Baker** at **Quillon**."
    ]
    assert len(opening(role, fact("employer", "Quillon", 2014, freshness="stale"))) == 2


def test_an_old_book_stays_among_the_work_and_an_old_talk_does_not():
    works = ("Published Deep Roots, a book", "Spoke at Fernfest")
    facts = [fact("work", one, 2010 + n, age_days=5000) for n, one in enumerate(works)]
    current, earlier = profile_page(UserProfile([], [], []), facts).split("## Earlier")
    assert "Deep Roots" in current and "Fernfest" in earlier
