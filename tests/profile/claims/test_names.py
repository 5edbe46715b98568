import pytest

from second_brain.profile.names import aliases, key, refines, short_name


@pytest.mark.parametrize(
    ("slot", "one", "other"),
    [
        ("employer", "Norvane", "the NORVANE, Inc."),
        ("employer", "Café Élan Pvt. Ltd.", "Cafe Elan"),
        ("employer", "University of Dundee", "Dundee University"),
        ("employer", "Freelance", "self-employed"),
        ("role", "Sr. Front-End Dev", "senior frontend developer"),
        ("role", "CTO", "Chief Technology Officer"),
        ("location", "NYC", "New York"),
        ("location", "Bangalore", "Bengaluru, India"),
        ("location", "Greater Boston Area", "Boston, MA"),
        ("work", "Launched Fern 2.0", "Built Fern, a plant app"),
    ],
)
def test_spellings_of_one_thing_share_a_key(slot, one, other):
    assert key(slot, one) == key(slot, other)


@pytest.mark.parametrize(
    ("slot", "one", "other"),
    [
        ("location", "Portland, Oregon", "Portland, Maine"),
        ("tool", "C++", "C#"),
        ("employer", "東芝", "日立"),
        ("employer", "🙂", "🙃"),
    ],
)
def test_different_things_do_not(slot, one, other):
    assert key(slot, one) != key(slot, other)


@pytest.mark.parametrize(
    ("slot", "specific", "vague"),
    [
        ("location", "Spokane", "Washington"),
        ("location", "Leeds", "UK"),
        ("location", "Scotland", "United Kingdom"),
        ("location", "South London", "London"),
        ("role", "Senior Engineer", "engineer"),
    ],
)
def test_the_specific_refines_the_vague_and_not_the_reverse(slot, specific, vague):
    assert refines(slot, specific, vague)
    assert not refines(slot, vague, specific)


def test_a_namesake_or_another_rank_refines_nothing():
    assert not refines("location", "London", "Canada")
    assert not refines("role", "Vice President", "President")


def test_initials_are_an_alias_once_introduced():
    full = (
        "employer",
        "Harbour Works",
        short_name("employer", "Harbour Works", "I joined Harbour Works (HW)."),
    )
    short = ("employer", "HW", None)
    assert aliases([full, short]) == {("employer", "hw"): "harbour works"}
    assert aliases([("employer", "Harbour Works", None), short]) == {}
