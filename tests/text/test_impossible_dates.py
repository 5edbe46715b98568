"""What only looks like a date is none."""

import pytest

from second_brain.text.dates import parse_time


def test_a_date_with_an_endless_number_is_no_date():
    with pytest.raises(ValueError, match="not a date"):
        parse_time("5 Mar 2024 10:" + "9" * 40)


def test_hugos_zero_time_is_no_date(load, save):
    [found] = load(save("a.md", "---\ndate: 0001-01-01T00:00:00Z\n---\nWords.")).documents
    assert (found["published_at"], found["provenance"]) == (None, "human")
