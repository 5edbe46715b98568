"""One value that the owner held more than once."""

import pytest


def stints(brain, slot):
    facts = brain("profile", "--all", "--json").json
    return sorted((f["valid_from"], f["valid_to"], f["id"]) for f in facts if f["slot"] == slot)


@pytest.mark.parametrize("struck", [0, 1])
def test_never_true_strikes_out_one_stint(brain, home, struck):
    brain("tell", "role", "Analyst", "--since", "2015", "--until", "2017")
    brain("tell", "role", "Analyst", "--since", "2020-03", "--until", "2025-05")
    both = stints(brain, "role")
    brain("reject", both.pop(struck)[2])
    assert [one[:2] for one in stints(brain, "role")] == [both[0][:2]]


def test_the_same_title_in_the_next_job_is_another_stint(brain, home):
    for employer, year in (("Acme", "2019"), ("Birch", "2023")):
        brain("tell", "employer", employer, "--since", year)
        brain("tell", "role", "Engineer", "--since", year)
    periods = [one[:2] for one in stints(brain, "role")]
    assert periods == [("2019-01-01", "2023-01-01"), ("2023-01-01", None)]


def test_never_true_by_name_asks_which_of_two_stints(brain, home):
    brain("tell", "role", "Analyst", "--since", "2015", "--until", "2017")
    brain("tell", "role", "Analyst", "--since", "2020-03")
    before = stints(brain, "role")
    refused = brain("reject", "role", "Analyst")
    assert refused.status == 1 and all(stint[2] in refused.err for stint in before)
    assert stints(brain, "role") == before
