"""The lines that open profile.md."""

from datetime import date

from second_brain.render.introduction import introduction


def topic(value, stories, last_seen, freshness):
    fact = {"id": f"fact_{stories}", "slot": "topic", "status": "active", "value": value}
    return fact | {"evidence_count": stories, "last_seen": last_seen, "freshness": freshness}


def test_the_main_subject_is_not_lost_because_a_lesser_one_had_the_last_post():
    [line] = introduction(
        [
            topic("kilns", 4, date(2025, 3, 1), "aging"),
            topic("glazes", 70, date(2024, 10, 1), "stale"),
            topic("bees", 9, date(2022, 1, 1), "stale"),
        ]
    )
    assert line.startswith("Writes about **glazes** and **kilns**.")


def test_subjects_that_have_all_gone_stale_are_in_the_past_tense():
    [line] = introduction([topic("glazes", 70, date(2020, 10, 1), "stale")])
    assert line.startswith("Has written about **glazes**.")
