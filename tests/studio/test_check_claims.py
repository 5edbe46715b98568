"""The jobs and homes that `check` finds in a draft."""

import pytest

from second_brain.recall.check import check
from second_brain.recall.check_report import describe


def test_a_claim_that_no_fact_can_check_is_said_to_be_unchecked(home):
    found = check(home, "I live in Porto.")
    assert [row["claimed"] for row in found["unchecked"]] == ["Porto"]
    assert found["is_clear"] and "brain tell location" in describe(found)


@pytest.mark.parametrize(
    ("draft", "claimed"),
    [
        ("I work at Globex as a VP.", {"Globex", "VP"}),
        ("I live in Porto.", {"Porto"}),
        ("Product manager at Globex. Runner.", {"Globex", "Product manager"}),
        ("Tomas is a product manager at Globex.", set()),
        ("Trabajo en Globex y vivo en Madrid.", {"Globex", "Madrid"}),
        ("Ich wohne in Berlin.", {"Berlin"}),
        ("I work at Harbour Clay as a potter. I live in England.", set()),
        ("When I lived in Porto, I worked at Globex.", set()),
        ("My sister works at Globex. If I lived in Porto I would swim.", set()),
        ("One perk of living in Porto is the light on the river.", {"Porto"}),
        ("Having moved the wheel down to Bristol, I can throw again.", {"Bristol"}),
        ("Two weeks into the Head of Design gig and my hands are clean.", {"Head of Design"}),
        ("Being a product manager, I rarely touch clay.", {"product manager"}),
        ("I am lucky to call Porto home.", {"Porto"}),
        ("Mornings are slow now that home is Porto.", {"Porto"}),
        ("The view from my Madrid flat never gets old.", {"Madrid"}),
        ("We love raising our kids here in Lisbon.", {"Lisbon"}),
        ("We Londoners never talk on the bus.", {"London"}),
        ("People ask what we're building at Globex. My team is busy.", {"Globex"}),
        ("My job as a UX designer means I sit all day.", {"UX designer"}),
        ("As a professor of ceramics, I grade bowls.", {"professor of ceramics"}),
        ("Our place in Porto has sprung a leak.", {"Porto"}),
        ("Can anyone recommend a plumber here in Porto? My kitchen is flooding.", {"Porto"}),
        ("I'm a Madrid local these days.", {"Madrid"}),
        ("I'm now at Globex. Same apron.", {"Globex"}),
        ("Globex pays my salary, and these views are my own.", {"Globex"}),
        ("It is my first bowl since I joined Globex.", {"Globex"}),
        ("I finally got my Bristol library card.", {"Bristol"}),
        ("Our little terrace in Porto needs a new roof.", {"Porto"}),
        ("My kitchen is full of tiles from Porto.", set()),
        ("Our CEO at Globex likes a plain mug.", {"Globex"}),
        ("My Globex teammates surprised me with a cake.", {"Globex"}),
        ("Years ago my Globex teammates surprised me with a cake.", set()),
        ("I'm a quantity surveyor.", {"quantity surveyor"}),
        ("As the clinic's receptionist, I hear every excuse.", {"receptionist"}),
        ("I use Kilnlog as a project manager. As an EV owner, I charge at night.", set()),
        ("My hotel here in Porto has a kitchen. Our customers at Globex like blue.", set()),
        ("Here in Porto for a fair, and my stall opens at nine.", set()),
        ("I miss my old flat in Porto. My sister's house in Madrid has a pond.", set()),
        ("My friends at Globex are hiring, and my team is at PotCon.", set()),
        ("As a web developer, I like simple glazes.", set()),
        ("As a teacher, I like the cost of living in Porto.", set()),
        ("I envy the standard of living in Porto.", set()),
        ("I dream of living in Porto. My friends live in Madrid.", set()),
        ("Living in Porto taught me tiles. Is living in Lisbon as good for my art?", set()),
        ("I met Ines in her role as Head of Design.", set()),
        ("Trabajo en Leeds. Mi hermana trabaja en Globex.", set()),
    ],
)
def test_a_claim_is_read_against_the_profile(potter, draft, claimed):
    assert {row["claimed"] for row in check(potter, draft)["facts"]} == claimed


@pytest.mark.parametrize(("name", "count"), [("Globex", 1), ("Python", 0), ("Machine Learning", 0)])
def test_a_field_is_no_employer_in_spanish(potter, name, count):
    assert len(check(potter, f"Trabajo en {name} desde 2020.")["facts"]) == count
