"""The rules of evidence, on a language model's readings."""

from tests.profile.given import (
    active,
    doubts,
    holding,
    joined,
    left,
    outcome,
    read,
    read_by_a_model,
    said,
)


def test_one_checked_reading_is_enough_and_the_newest_wins():
    readings = [read("2025-01-01", "employer", "Acme"), read("2025-06-01", "employer", "Birch")]
    found = outcome(*readings)
    assert (active(found), doubts(found)) == (["Birch"], [])


def test_stances_conflict_only_on_their_subject():
    views = [
        ("2024-01-01", "estimates are useless", "estimates"),
        ("2024-06-01", "offices are dead", "remote work"),
        ("2025-01-01", "estimates help a team", "Estimates"),
    ]
    items = [read(day, "stance", view)._replace(subject=about) for day, view, about in views]
    assert holding(items, "stance") == {"estimates help a team", "offices are dead"}


def test_a_side_job_ends_once_only_the_other_is_still_stated():
    both = [
        read("2018-01-01", "employer", "Acme"),
        read("2018-02-01", "employer", "Birch", also=True),
    ]
    assert holding(both) == {"Acme", "Birch"}
    assert holding([*both, read("2025-01-01", "employer", "Acme")]) == {"Acme"}


def test_a_place_that_may_be_a_suburb_only_contests_the_city():
    found = outcome(
        read("2025-01-01", "location", "Lyon"), read("2026-01-01", "location", "Zyx Hill")
    )
    assert (active(found, "location"), doubts(found)) == (["Lyon"], [("Lyon", "Zyx Hill")])


def test_a_university_is_known_by_its_short_name():
    found = outcome(
        joined("2025-01-01", "Calder University"), read("2026-01-01", "employer", "Calder")
    )
    assert [fact["value"] for fact in found.facts] == ["Calder University"]


def test_a_move_to_a_town_is_not_undone_by_a_vaguer_word_for_it():
    town = joined("2026-05-01", "Lisbon", "location", story="move")
    continent = joined("2026-05-01", "Zuid-Europa", "location", story="move")
    assert read_by_a_model(town, continent) == [("Lisbon", False)]


def test_a_sign_of_change_marks_what_the_same_post_says_to_hold():
    home = said("2026-05-01", "location", "Leeds", story="move")
    sign = said("2026-05-01", "location", "", "announced", "signal", story="move")
    assert read_by_a_model(home, sign) == [("Leeds", True)]


def test_a_readers_second_ending_that_names_nobody_closes_the_second_job():
    first = [joined("2024-01-01", "Acme"), left("2024-09-01", "")]
    second = [joined("2025-01-01", "Birch"), left("2026-01-01", "")._replace(is_recollection=True)]
    assert read_by_a_model(*first, *second) == []


def guessed(*args, **more):
    return read(*args, **more)._replace(is_passing=True)


def test_a_guess_fills_an_empty_slot_in_doubt_until_it_is_said():
    guess = guessed("2025-01-01", "location", "Lyon")
    assert read_by_a_model(guess) == [("Lyon", True)]
    assert read_by_a_model(guess, read("2025-03-01", "location", "Lyon")) == [("Lyon", False)]


def test_one_guess_does_not_replace_what_was_said():
    found = outcome(
        read("2025-01-01", "location", "Lyon"), guessed("2025-06-01", "location", "Porto")
    )
    assert (active(found, "location"), doubts(found)) == (["Lyon"], [("Lyon", "Porto")])


def test_an_ending_that_gives_only_its_year_comes_after_that_years_start():
    start = joined("2023-12-20", "Acme", on="2024-02-01")
    assert read_by_a_model(start, left("2025-05-01", "Acme", on="2024-01-01")) == []


def test_one_post_may_date_both_the_start_and_the_end_of_a_job():
    start = joined("2025-09-20", "Acme", on="2025-04-14", story="looking back")
    end = left("2025-09-20", "", on="2025-09-14", story="looking back")
    assert read_by_a_model(start, end) == []


def test_an_employer_is_known_by_two_initials():
    found = outcome(joined("2025-01-01", "Harbour Works"), read("2025-06-01", "employer", "HW"))
    assert [fact["value"] for fact in found.facts] == ["Harbour Works"]


def test_two_views_of_a_subject_that_do_not_clash_both_stand():
    views = {
        "2024-01-01": "libraries matter more than ever",
        "2025-01-01": "librarians are brilliant",
    }
    items = [read(day, "stance", view)._replace(subject="libraries") for day, view in views.items()]
    assert holding(items, "stance") == set(views.values())


def test_an_employer_has_one_name_in_all_of_its_spells():
    found = outcome(
        read("2020-01-01", "employer", "PRL"),
        joined("2021-01-01", "Government of Zembla"),
        read("2022-01-01", "employer", "Zembla government"),
        joined("2024-01-01", "Port Royal Labs"),
    )
    names = [fact["value"] for fact in found.facts]
    assert names == ["Port Royal Labs", "Government of Zembla", "Port Royal Labs"]


def test_a_trade_that_is_said_again_leaves_the_title_of_the_new_job():
    found = outcome(
        read("2020-01-01", "employer", "Acme"),
        read("2020-01-01", "role", "Public servant"),
        joined("2025-08-01", "Birch", story="news"),
        joined("2025-08-01", "Programme manager", "role", story="news"),
        read("2026-03-01", "role", "Public servant"),
    )
    assert active(found, "role") == ["Programme manager"]


def test_a_title_announced_a_week_before_its_employer_is_one_role():
    found = outcome(
        read("2024-01-01", "employer", "Acme"),
        joined("2026-03-10", "Curator", "role"),
        joined("2026-03-17", "Birch", story="news"),
        joined("2026-03-17", "Curator", "role", story="news"),
    )
    assert [fact["status"] for fact in found.facts if fact["slot"] == "role"] == ["active"]
