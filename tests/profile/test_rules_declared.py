"""The rules of evidence, where the owner or a profile export has spoken."""

from datetime import date, datetime

import pytest
from tests.profile.given import (
    LONG_AGO,
    TODAY,
    active,
    answered,
    doubts,
    holding,
    joined,
    left,
    outcome,
    positions,
    said,
    told,
)

from brain_schemas.settings import Settings
from second_brain.profile.owner import Rejection
from second_brain.profile.rules.resolution import resolve


def test_a_role_ends_as_early_as_the_owner_says_that_its_job_did():
    job = [joined("2020-01-01", "Acme", story="a"), joined("2020-01-01", "Chef", "role", story="a")]
    end = told("2026-01-01", "employer", "Acme", "ends", "2023-02-28")
    found = outcome(*job, left("2025-04-01", "Acme"), end)
    assert {f["valid_to"] for f in found.facts} == {date(2023, 2, 28)}


def test_a_role_announced_after_a_told_start_is_the_role_in_that_job():
    history = [joined("2010-01-01", "Acme"), joined("2012-01-15", "Chef", "role")]
    found = outcome(*history, told("2026-01-01", "employer", "Birch", on="2012-01-01"))
    assert (active(found), active(found, "role")) == (["Birch"], ["Chef"])


def test_what_the_owner_told_is_contested_but_never_replaced():
    found = outcome(told("2025-01-01", "employer", "Acme"), joined("2026-01-01", "Birch"))
    assert (active(found), doubts(found)) == (["Acme"], [("Acme", "Birch")])
    assert (found.facts[0]["layer"], found.facts[0]["provenance"]) == ("static", "human")


def test_an_export_is_replaced_by_a_later_announcement_but_not_an_earlier_one():
    export = positions("2025-06-01", ("Acme", "Chef", "2018-01-01", None))
    found = outcome(*export, joined("2026-01-01", "Birch"))
    assert (active(found), active(found, "role")) == (["Birch"], [])
    found = outcome(*export, joined("2025-05-01", "Birch"))
    assert (active(found), doubts(found)) == (["Acme"], [("Acme", "Birch")])
    found = outcome(*export, joined("2019-05-01", "Birch"))
    assert (active(found), doubts(found)) == (["Acme"], [])


def test_positions_overlap_and_a_promotion_is_one_spell():
    found = outcome(
        *positions(
            "2026-01-01",
            ("Acme", "Cook", "2018-01-01", "2020-01-01"),
            ("Acme", "Chef", "2020-01-01", None),
            ("Birch", "Adviser", "2022-01-01", None),
            ("Cedar", "Judge", "2023-01-01", "2023-06-01"),
        )
    )
    assert (active(found), active(found, "role")) == (["Acme", "Birch"], ["Adviser", "Chef"])
    assert [f["valid_from"].year for f in found.facts if f["value"] == "Acme"] == [2018]
    assert doubts(found) == []


def test_a_long_job_in_a_new_export_is_not_stale():
    export = positions("2026-06-01", ("Acme", "Chef", "2005-01-01", None))
    assert {fact["freshness"] for fact in outcome(*export).facts} == {"fresh"}


def test_ending_a_fact_does_not_revive_an_older_one():
    assert holding(LONG_AGO) == {"Birch"}
    assert holding([*LONG_AGO, answered("employer", "Birch", "ends")]) == set()


def test_rejecting_a_fact_revives_an_older_one_only_if_that_is_not_stale():
    rejection = Rejection("employer", "Birch", datetime(2026, 6, 15), date.min, frozenset())
    assert active(resolve(LONG_AGO, [rejection], Settings(), TODAY)) == []
    misread = [joined("2025-01-01", "Acme"), joined("2026-01-01", "Birch")]
    assert active(resolve(misread, [rejection], Settings(), TODAY)) == ["Acme"]


def test_rejecting_initials_leaves_the_full_name_that_the_owner_gave():
    own = told("2026-06-01", "employer", "Port Royal Labs")
    rejection = Rejection("employer", "PRL", datetime(2026, 6, 15), date.min, frozenset([own.id]))
    items = [joined("2020-01-01", "PRL"), own]
    assert active(resolve(items, [rejection], Settings(), TODAY)) == ["Port Royal Labs"]


def test_a_stale_role_does_not_outlive_its_rejected_employer():
    rejection = Rejection("employer", "Acme", datetime(2026, 6, 15), date.min, frozenset())
    for day, left_over in (("2015-01-01", []), ("2026-01-01", ["nurse"])):
        job = [joined(day, "Acme", story="s"), joined(day, "nurse", "role", story="s")]
        facts = resolve(job, [rejection], Settings(), TODAY).facts
        assert [fact["value"] for fact in facts if fact["status"] == "active"] == left_over


@pytest.mark.parametrize(
    ("evidence", "is_doubted"),
    [
        (said("2026-01-01", "employer", "Acme"), True),
        (said("2026-05-20", "employer", "Acme"), False),
        (joined("2024-01-01", "Acme"), False),
        (joined("2023-01-01", "Acme"), True),
        (joined("2025-01-01", "nurse", "role"), True),
        (joined("2025-09-01", "nurse", "role"), False),
        (said("2025-01-01", "location", "Leeds"), False),
        (said("2023-01-01", "location", "Leeds"), True),
        (joined("2023-01-01", "Leeds", "location"), False),
        (told("2025-01-01", "role", "nurse"), False),
    ],
)
def test_writing_on_without_a_fact_puts_it_in_doubt(evidence, is_doubted):
    assert not outcome(evidence).contradictions
    found = outcome(evidence, said("2026-06-01", "tool", "Vim"))
    assert [row["new_quote"] for row in found.contradictions] == [evidence.quote] * is_doubted
    assert all(row["relation"] != "opposes" for row in found.citations)


def test_an_unknown_end_stays_unknown():
    uses = [said(f"{year}-05-01", "tool", "Vim") for year in (2004, 2005)]
    (fact,) = outcome(*uses, answered("tool", "Vim", "ends")).facts
    assert (fact["valid_to"], fact["is_end_known"]) == (date(2005, 5, 1), False)
    (fact,) = outcome(*uses, answered("tool", "Vim", "ends", on="2009-01-01")).facts
    assert (fact["valid_to"], fact["is_end_known"]) == (date(2009, 1, 1), True)


def test_confirming_a_fact_does_not_restate_it():
    (fact,) = outcome(joined("2020-01-01", "Acme"), answered("employer", "Acme")).facts
    assert (fact["is_confirmed"], fact["last_stated"]) == (True, date(2020, 1, 1))


def test_the_owners_dates_set_an_old_spell_and_leave_the_job_alone():
    career = [joined("2015-01-01", "Acme"), joined("2025-01-01", "Birch")]
    since = answered("employer", "Acme", on="2012-01-01", also=True)
    found = outcome(*career, since, answered("employer", "Acme", "ends", on="2019-01-01"))
    spells = [(f["value"], f["valid_from"].year, f["valid_to"]) for f in found.facts]
    assert spells == [("Birch", 2025, None), ("Acme", 2012, date(2019, 1, 1))]
    assert doubts(found) == []


def test_a_role_told_on_the_same_day_ends_with_its_job():
    job, role = joined("2025-01-01", "Acme"), told("2026-01-01", "role", "Chef")
    assert active(outcome(job, role, told("2026-01-01", "employer", "Acme", "ends")), "role") == []


def test_a_job_that_the_owner_calls_over_is_given_no_day_of_ending():
    items = [joined("2025-02-03", "Acme"), said("2026-04-01", "employer", "Acme")]
    [job] = outcome(*items, answered("employer", "Acme", "ends")).facts
    assert (job["valid_to"], job["is_end_known"]) == (date(2026, 4, 1), False)


def test_a_start_told_before_the_old_job_began_neither_dates_its_end_nor_takes_its_role():
    items = [
        joined("2025-02-03", one, slot, story="a")
        for slot, one in (("employer", "Acme"), ("role", "Nurse"))
    ]
    items += [said("2026-04-01", "employer", "Acme")]
    found = outcome(*items, told("2026-06-15", "employer", "Birch", on="2022-01-01"))
    [acme] = [fact for fact in found.facts if fact["value"] == "Acme"]
    assert (acme["valid_from"], acme["is_end_known"]) == (date(2025, 2, 3), False)
    assert (active(found), active(found, "role")) == (["Birch"], [])
