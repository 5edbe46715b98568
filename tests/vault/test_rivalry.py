"""Whether one rule takes back another, judged by words alone."""

import pytest

from second_brain.vault.rivalry import odds_of_change


def takes_back(newer, older):
    return odds_of_change(newer, older) > 0


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Glazes are mixed in Insight", "Use Glazy for mixing glazes"),
        ("use kilnctl for firing schedules", "Firing schedules are in cone6"),
        ("Ida signs off the invoices", "Invoices are signed off by Tomas"),
        ("The kiln is fired weekly", "Fire the kiln every two days"),
        ("Labels are printed manually", "Print labels automatically"),
        ("Never ship mugs abroad", "We ship mugs abroad now"),
        ("Wrap parcels in newspaper", "Stop wrapping parcels in newspaper"),
        ("Clay comes from Valentine", "We moved our orders from Valentine to Potclays"),
        ("The market is on Tuesday at 10", "The market is on Thursday at 2"),
        ("Use Postgres for orders", "Orders go in a ledger; Postgres was overkill"),
        ("We deploy the app to Fly", "The shop runs on Hetzner"),
        ("Deposits are paid up front", "Deposits are not required"),
    ],
)
def test_another_value_or_a_denial_takes_a_rule_back(older, newer):
    assert takes_back(newer, older)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Lessons with Ida are on Mondays", "Lessons with Tomas are on Fridays"),
        ("Our contact at Fernhill is Ida", "Our contact at Oakmere is Tomas"),
        ("The bisque firing takes 9 hours", "The glaze firing takes 12 hours"),
        ("Use Glazy for glazes", "We also use Insight for glazes"),
        ("Never ship on Fridays", "Ship with Parcelwise"),
        ("Never ship on Fridays", "Never ship without a receipt"),
        ("Use Glazy for glazes", "Glazes must be food safe"),
        ("Use pnpm, not npm", "Publish the SDK to npm on every tag"),
        ("Use ruff for linting", "Use black for formatting"),
        ("Use Postgres in production", "Use SQLite in tests"),
        ("Use Docker for deployment", "Deploy to Hetzner"),
        ("Use AWS S3 for uploads", "We deploy to Hetzner"),
        ("No comments in code", "Leave review comments inline on the PR"),
        ("Mugs are in Shopify", "Mugs are gift-wrapped"),
        ("Use Redis for caching", "Never use Redis for sessions"),
    ],
)
def test_a_related_rule_that_can_hold_beside_it_does_not(older, newer):
    assert not takes_back(newer, older)


@pytest.mark.parametrize("text", ["", "…", "not", "##", "不要用 npm", "a " * 5000, "\ud800 kiln"])
def test_any_text_can_be_judged_by_meaning(encoder, text):
    assert odds_of_change(text, "Fire the kiln slowly", encoder) < 0
    assert odds_of_change("Fire the kiln slowly", text, encoder) < 0


@pytest.mark.parametrize("text", ["", "…", "not", "no, never", "1", "不要用 npm", "a " * 5000])
def test_any_text_can_be_judged(text):
    assert not takes_back(text, "Fire the kiln slowly")
    assert not takes_back("Fire the kiln slowly", text)
