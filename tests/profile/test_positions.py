"""Jobs from an export's list of positions."""

from datetime import date

from second_brain.profile.exports import export_items


def test_thousands_of_positions_make_one_unbroken_job(load, save):
    months = [f"{date(1700 + n // 12, n % 12 + 1, 1):%b %Y}" for n in range(3601)]
    rows = "".join(f"Acme,Grade {n},{months[n]},{months[n + 1]}\n" for n in range(3600))
    found = load(save("Positions.csv", f"Company Name,Title,Started On,Finished On\n{rows}"))
    items = [item for item in export_items(found.declarations) if item.slot == "employer"]
    assert [item.happened_on for item in items if item.event == "ends"] == [date(2000, 1, 1)]
    assert not any(item.is_alongside for item in items)
