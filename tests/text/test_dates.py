from datetime import datetime

import pytest

from second_brain.text.dates import is_day_first, parse_time


@pytest.mark.parametrize(
    "value",
    ["2024-3-15", "2024/03/15", "15.03.2024", "15/03/2024", "3/15/24", "15-Mar-24", "Mar 15, 2024"],
)
def test_a_date_with_one_reading_is_read(value):
    assert parse_time(value) == datetime(2024, 3, 15)


@pytest.mark.parametrize(
    ("value", "readings"),
    [
        ("24-03-05", "2005-03-24 or 2024-03-05"),
        ("24/03/05 10:00 +0100", "2005-03-24 or 2024-03-05"),
        ("24.03.05", "2005-03-24 or 2024-03-05"),
        ("240305", "2005-03-24 or 2024-03-05"),
        ("03/07/2026", "2026-03-07 or 2026-07-03"),
        ("03 07 2026", "2026-03-07 or 2026-07-03"),
        ("Tue 03/07/2026", "2026-03-07 or 2026-07-03"),
    ],
)
def test_a_date_with_two_readings_is_refused_with_both_and_the_fix(value, readings):
    with pytest.raises(ValueError, match="write it as YYYY-MM-DD") as error:
        parse_time(value)
    assert value in str(error.value)
    assert readings in str(error.value)


@pytest.mark.parametrize("value", ["202-03-05", "2024-13-05", "Mar 24", "10:30"])
def test_a_mistyped_or_partial_date_is_not_repaired(value):
    with pytest.raises(ValueError, match="is not a date"):
        parse_time(value)


def test_a_column_shows_at_which_end_its_short_years_are():
    assert is_day_first(["15-03-24", "02-04-24"]) is True
    assert parse_time("02-04-24", day_first=True) == datetime(2024, 4, 2)
    assert is_day_first(["24-03-15", "24-04-02"]) is None
