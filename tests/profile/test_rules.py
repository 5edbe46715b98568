"""The rules of evidence, on what posts say."""

import random
from datetime import date

import pytest
from tests.profile.given import (
    active,
    doubts,
    holding,
    joined,
    left,
    outcome,
    said,
)

from brain_schemas.settings import Settings


def test_the_newest_sufficient_evidence_wins_not_the_most_frequent():
    often = [said(f"2024-01-{day:02}", "employer", "Acme") for day in range(1, 21)]
    found = outcome(*often, joined("2025-03-01", "Birch"))
    birch, acme = found.facts
    assert (birch["value"], birch["status"], birch["layer"]) == ("Birch", "active", "dynamic")
    assert (acme["status"], acme["valid_to"]) == ("superseded", date(2025, 3, 1))
    assert acme["evidence_count"] == 20


def test_one_statement_fills_an_empty_slot_but_only_contests_a_fresh_fact():
    items = [said("2025-01-01", "location", "Oslo"), said("2026-01-01", "location", "Lima")]
    found = outcome(*items)
    assert (active(found, "location"), doubts(found)) == (["Oslo"], [("Oslo", "Lima")])
    assert found.facts[0]["is_contested"]
    assert [(c["value"], c["evidence_count"], c["needed"]) for c in found.candidates] == [
        ("Lima", 1, 2)
    ]
    found = outcome(*items, said("2026-02-01", "location", "Lima"))
    assert (active(found, "location"), doubts(found)) == (["Lima"], [])


def test_one_statement_replaces_a_stale_fact():
    assert active(
        outcome(joined("2015-01-01", "Acme"), said("2025-01-01", "employer", "Birch"))
    ) == ["Birch"]


def test_one_statement_replaces_an_employer_after_nine_silent_months_and_is_contested():
    acme = joined("2024-01-01", "Acme")
    assert active(outcome(acme, said("2024-08-01", "employer", "Birch"))) == ["Acme"]
    found = outcome(acme, said("2024-12-01", "employer", "Birch"))
    assert [(f["value"], f["is_contested"]) for f in found.facts if f["status"] == "active"] == [
        ("Birch", True)
    ]


def test_a_value_that_gave_way_comes_back_when_stated_after_its_successor_ended():
    over = said("2023-04-01", "employer", "Birch", "announced", event="ends")
    history = [joined("2021-11-01", "Acme"), joined("2022-06-01", "Birch"), over]
    assert active(outcome(*history)) == []
    assert active(outcome(*history, said("2023-06-30", "employer", "Acme"))) == ["Acme"]


def test_a_recalled_start_is_news_where_its_story_puts_the_current_job_in_the_past():
    acme = [joined("2024-01-01", "Acme"), said("2025-03-01", "employer", "Acme")]
    birch = said("2025-04-20", "employer", "Birch", event="past", story="a")._replace(
        recalls="start"
    )
    parting = said("2025-04-20", "employer", "Acme", event="past", story="a")
    assert active(outcome(*acme, birch)) == ["Acme"]
    assert active(outcome(*acme, birch, parting)) == ["Birch"]


def test_one_story_counts_once():
    copies = [said(f"2026-01-0{day}", "tool", "Vim", story="one") for day in (1, 2, 3)]
    assert outcome(*copies).facts == []


def test_an_inference_needs_three_different_days_and_the_count_is_a_setting():
    days = ["2026-01-01", "2026-01-01", "2026-01-02"]
    items = [said(day, "topic", "ferns", "inferred") for day in days]
    assert outcome(*items).facts == []
    assert outcome(*items, said("2026-01-03", "topic", "ferns", "inferred")).facts
    assert outcome(*items, settings=Settings(thresholds={"inferred": 2})).facts


def test_a_reminiscence_is_about_the_past():
    found = outcome(joined("2020-01-01", "Birch"), joined("2026-01-01", "Acme", on="2011-01-01"))
    assert active(found) == ["Birch"]


def test_an_ending_that_names_nobody_closes_the_job_but_its_retelling_does_not():
    items = [joined("2020-01-01", "Acme"), left("2022-01-01", "", story="quit")]
    assert active(outcome(*items)) == []
    later = [joined("2023-01-01", "Birch"), left("2025-01-01", "", story="quit")]
    assert active(outcome(*items, *later)) == ["Birch"]


def test_returning_opens_a_new_interval():
    found = outcome(
        joined("2018-01-01", "Acme"), joined("2020-01-01", "Birch"), joined("2024-01-01", "Acme")
    )
    spells = [(f["valid_from"].year, f["status"]) for f in found.facts if f["value"] == "Acme"]
    assert spells == [(2024, "active"), (2018, "superseded")]


def test_a_bio_left_in_a_footer_does_not_bring_the_old_job_back():
    bios = [said(f"{year}-06-01", "employer", "Acme", story="bio") for year in range(2018, 2026)]
    assert active(outcome(*bios, left("2020-01-01", "Acme"))) == []


def test_jobs_side_by_side_do_not_conflict():
    found = outcome(joined("2025-01-01", "Acme"), joined("2025-06-01", "Birch", also=True))
    assert active(found) == ["Acme", "Birch"]


def test_a_vaguer_value_never_replaces_a_more_specific_one():
    found = outcome(
        joined("2025-01-01", "Lyon", "location"), joined("2026-01-01", "France", "location")
    )
    assert (active(found, "location"), doubts(found)) == (["Lyon"], [])


def test_naming_the_country_does_not_keep_a_city_fresh():
    found = outcome(
        joined("2017-01-01", "Lyon", "location"), said("2026-01-01", "location", "France")
    )
    assert [(f["value"], f["freshness"]) for f in found.facts] == [("Lyon", "stale")]


def test_a_remembered_departure_after_a_long_silence_has_no_known_date():
    memory = left("2025-04-01", "Acme")._replace(is_recollection=True)
    [fact] = outcome(joined("2020-01-01", "Acme"), memory).facts
    assert (fact["status"], fact["is_end_known"]) == ("superseded", False)


def test_a_doubt_is_not_said_to_be_borne_out_when_the_fact_ends_in_another_way():
    rival = said("2025-03-01", "employer", "Birch")
    [doubt] = outcome(
        joined("2025-01-01", "Acme"), rival, left("2025-09-01", "Acme")
    ).contradictions
    assert doubt["resolution"] == "it ended in another way"


def test_a_role_ends_with_its_job():
    job = [joined("2024-01-01", "Acme", story="a"), joined("2024-01-01", "Chef", "role", story="a")]
    assert active(outcome(*job, joined("2025-01-01", "Birch")), "role") == []


def test_many_valued_slots_conflict_only_by_polarity():
    uses = [said(f"2025-0{month}-01", "tool", tool) for month in (1, 2) for tool in ("Vim", "Git")]
    assert active(outcome(*uses), "tool") == ["Git", "Vim"]
    assert active(outcome(*uses, left("2026-01-01", "Vim", "tool")), "tool") == ["Git"]


def test_a_change_that_cannot_be_read_marks_the_fact():
    found = outcome(
        joined("2024-01-01", "Acme"), said("2026-01-01", "employer", "", "stated", "signal")
    )
    assert (active(found), doubts(found)) == (["Acme"], [("Acme", None)])


@pytest.mark.parametrize(
    ("day", "state"), [("2026-01-01", "fresh"), ("2024-01-01", "aging"), ("2020-01-01", "stale")]
)
def test_facts_age(day, state):
    assert outcome(joined(day, "Acme")).facts[0]["freshness"] == state


def test_the_order_of_the_evidence_does_not_matter():
    rng = random.Random(7)
    items = [
        said(
            f"202{rng.randrange(6)}-0{rng.randint(1, 3)}-01",
            rng.choice(["employer", "role", "tool"]),
            rng.choice(["Acme", "Birch", "Cedar"]),
            rng.choice(["stated", "announced"]),
            rng.choice(["starts", "holds", "ends"]),
        )
        for _ in range(200)
    ]
    expected = outcome(*items)
    for _ in range(10):
        rng.shuffle(items)
        assert outcome(*items) == expected


def test_a_roughly_dated_ending_comes_after_the_last_word_from_the_job():
    items = [said(f"2018-0{month}-01", "employer", "Acme") for month in (6, 8, 9)]
    assert holding([*items, left("2021-05-01", "Acme", on="2018-01-01")]) == set()


def test_an_ending_waits_for_its_day():
    items = [joined("2024-01-01", "Acme"), left("2026-06-01", "Acme", on="2026-07-01")]
    assert holding(items) == {"Acme"}
    assert holding(items, today=date(2026, 7, 1)) == set()


def test_a_trade_named_in_passing_does_not_replace_a_job_title():
    asides = [said(f"2026-0{month}-01", "role", "developer", "inferred") for month in (2, 3, 4)]
    title = joined("2026-01-01", "Product Manager", "role")
    assert holding([title, *asides], "role") == {"Product Manager"}


def test_a_hint_from_before_a_change_does_not_count_after_it():
    items = [joined("2023-01-01", "Acme"), said("2023-02-01", "employer", "Cedar")]
    later = [joined("2025-01-01", "Birch"), said("2025-06-01", "employer", "Cedar")]
    assert holding([*items, *later]) == {"Birch"}


def test_being_self_employed_does_not_replace_ones_own_company():
    company = joined("2025-01-01", "Acme", story="launch")
    founder = joined("2025-01-01", "founder", "role", story="launch")._replace(quote=company.quote)
    asides = [said(f"2025-0{month}-01", "employer", "self-employed") for month in (5, 6)]
    assert holding([company, founder, *asides]) == {"Acme"}


def test_the_rules_read_the_cue_and_not_the_quote():
    over = [joined("2020-01-01", "Acme"), left("2021-01-01", "Acme")]
    mention = said("2023-01-01", "employer", "Acme", event="starts")
    assert holding([*over, mention._replace(quote="I am back at Acme.")]) == set()
    assert holding([*over, mention._replace(quote="Vuelvo a Acme.", is_return=True)]) == {"Acme"}


def test_a_legal_form_is_left_off_where_the_author_leaves_it_off_too():
    found = outcome(joined("2026-01-01", "Acme Inc"), said("2026-02-01", "employer", "Acme"))
    assert active(found) == ["Acme"]


def test_a_tool_that_the_author_has_long_written_on_without_is_not_current():
    uses = [said(f"{year}-05-01", "tool", "Vim") for year in (2004, 2005)]
    assert holding(uses, "tool") == {"Vim"}
    assert holding([*uses, joined("2025-01-01", "Acme")], "tool") == set()


def test_a_new_job_in_looser_words_does_not_replace_its_title():
    title = joined("2026-01-01", "Cloud Advocate", "role")
    assert holding([title, joined("2026-01-20", "marketer", "role")], "role") == {"Cloud Advocate"}
    assert holding([title, joined("2026-05-20", "marketer", "role")], "role") == {"marketer"}


def test_a_start_is_known_only_where_it_was_told():
    [first_named] = outcome(said("2024-01-01", "employer", "Acme")).facts
    [announced] = outcome(joined("2024-01-01", "Acme")).facts
    assert (first_named["is_start_known"], announced["is_start_known"]) == (False, True)


def test_a_start_retold_under_a_shorter_name_is_no_second_job():
    retold = joined("2026-01-19", "Harbour", on="2021-01-19")
    [job] = outcome(joined("2021-04-09", "Harbour Works"), retold).facts
    assert (job["value"], job["valid_from"]) == ("Harbour Works", date(2021, 4, 9))


def test_a_start_dated_by_its_year_gives_way_to_what_was_written_at_the_time():
    review = joined("2025-01-07", "Birch", on="2024-01-01")
    [job] = outcome(review, joined("2025-01-13", "Birch")).facts
    assert job["valid_from"] == date(2025, 1, 13)


@pytest.mark.parametrize(
    ("slot", "short", "full"),
    [
        ("employer", "PRC Libraries", "Port Royal College Libraries"),
        ("education", "master's degree", "master's degree in Ceramics"),
    ],
)
def test_two_names_of_one_thing_are_one_fact(slot, short, full):
    found = outcome(joined("2024-01-01", full, slot), joined("2024-03-01", short, slot))
    assert [fact["value"] for fact in found.facts] == [full]


def test_a_bare_trade_does_not_replace_even_an_old_title_in_a_job_that_goes_on():
    job = [
        joined("2018-05-01", "Acme", story="a"),
        joined("2018-05-01", "Editor", "role", story="a"),
    ]
    later = [said("2026-01-01", "employer", "Acme"), said("2026-02-01", "role", "historian")]
    assert active(outcome(*job, *later), "role") == ["Editor"]


def test_a_later_spell_elsewhere_puts_the_job_in_doubt_and_an_earlier_one_does_not():
    job = joined("2024-04-01", "Acme")
    for began, expected in (("2025-01-01", [("Acme", None)]), ("2020-01-01", [])):
        spell = said("2025-12-01", "employer", "Birch", event="past", on=began)
        assert doubts(outcome(job, spell)) == expected
