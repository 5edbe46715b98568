"""The figures that `check` compares."""

from datetime import datetime

import pytest
from tests.studio.potter import REWORDED

from second_brain.recall.check import check
from second_brain.recall.check_figures import changed_in_retelling
from second_brain.studio.figures import figures
from second_brain.studio.passages import Passage


def test_what_a_post_told_as_news_happened_in_its_year(encoder):
    text = "Today our pottery class is building a wood kiln in the yard."
    post = Passage("doc_1", "story_1", "blog", None, None, datetime(2018, 5, 1), text)

    def changed(year):
        draft = [f"Back in {year}, our pottery class built a wood kiln in the yard."]
        return [row["was"] for row in changed_in_retelling(draft, [post], encoder, True)]

    assert (changed(2012), changed(2018)) == (["2018"], [])


def test_a_size_is_the_same_figure_in_any_unit():
    [gigabytes], [megabytes] = figures("The photos take 1.5GB."), figures("It is 1500 megabytes.")
    assert gigabytes.equals(megabytes) and gigabytes.counts_the_same(megabytes)


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("Our kiln cracked 60 bowls in one firing last winter.", [("60", "42")]),
        ("Our kiln cracked sixty pots in one firing last winter.", [("sixty", "42")]),
        ("El año pasado vendí 900 tazas de barro en la plaza.", [("900", "300")]),
        ("Our kiln cracked about 40 bowls in one firing last winter.", []),
        ("Our kiln cracked fourteen or so bowls in one firing last winter.", [("fourteen", "42")]),
        ("We sold 1.2k cups at the harbour market.", []),
        ("I washed 60 bowls after the wedding.", []),
    ],
)
def test_a_figure_is_compared_with_the_same_story(potter, draft, expected):
    assert [(row["figure"], row["was"]) for row in check(potter, draft)["figures"]] == expected


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("85.000 vistas, 1,200.5 hours and 2,5 km", [85_000, 1200.5, 2.5]),
        ("$3m, twenty-five people and 12%", [3e6, 25, 12]),
        ("a 20$ glaze", [20]),
        ("On 16 March 2026 at 10:30 we shipped v2.1", []),
    ],
)
def test_figures_are_read_as_people_write_them(text, values):
    assert [one.value for one in figures(text)] == values


def test_a_later_year_or_a_label_is_no_changed_figure(potter):
    assert check(potter, "We sold 900 cups at the harbour market.")["figures"]
    assert not check(potter, "In 2027 we sold 900 cups at the harbour market.")["figures"]
    assert not figures("See chapter 21, week 74 and `k = 13`.")


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("That impatience cost me 60 bowls.", [("60", "42")]),
        ("The firing left 70 pots cracked.", [("70", "42")]),
        ("That impatience cost me about 40 bowls.", []),
        ("This week, that impatience cost me 60 bowls.", []),
        ("At the Globex studio, that impatience cost me 60 bowls.", []),
        ("I have 90 followers who warned me.", []),
    ],
)
def test_a_figure_is_compared_with_the_whole_post_that_a_draft_retells(encoded, told, expected):
    found = check(encoded, f"{REWORDED} {told}")["figures"]
    assert [(row["figure"], row["was"]) for row in found] == expected
