"""Which export a declaration is dated by."""

from datetime import datetime
from itertools import permutations

import pytest


def export(save, day, skills):
    return save(f"Basic_LinkedInDataExport_{day}/Skills.csv", f"Name\n{skills}\n").parent


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("at_once", [True, False])
def test_a_list_that_comes_back_unchanged_is_dated_by_its_newest_export(load, save, order, at_once):
    lists = [("01-10-2024", "SQL"), ("01-10-2025", "Rust"), ("01-10-2026", "SQL")]
    folders = [export(save, *lists[number]) for number in order]
    found = load(*folders) if at_once else [load(folder) for folder in folders][-1]
    standing = [(d["value"], d["declared_at"]) for d in found.declarations if not d["withdrawn_at"]]
    assert standing == [("SQL", datetime(2026, 1, 10))]
    assert load(*folders).report.files_read == 0


def test_an_archives_name_outranks_the_time_of_a_loose_copy(load, save):
    load(save("Skills.csv", "Name\nSQL\n", at="2026-05-01"))
    [skill] = load(export(save, "01-10-2024", "SQL")).declarations
    assert skill["declared_at"] == datetime(2024, 1, 10)
