import math
import random
import re
from datetime import date, datetime, timedelta
from xml.etree import ElementTree

import polars as pl
import pytest

from brain_app.web.reports import read_report
from brain_schemas.tables.figures import DailyMetrics, Demographics, PostMetrics
from brain_schemas.tables.ingest import Documents
from brain_schemas.tables.writing import DocumentTopics
from second_brain.render.operations import StudioStatus, operations_page
from second_brain.render.performance import performance_pages
from second_brain.studio import attention, statistics
from second_brain.studio.performance import analyse

TOPIC = "R&D <script>|x"


def history(count, impressions, *, seed=0, is_on_topic=lambda n: n % 4 == 0, top=None):
    """A post a day, with log-normal noise on what `impressions(n)` gives."""
    rng = random.Random(seed)
    documents = [
        {"id": f"doc_{n}", "story_id": f"story_{n}", "source": "linkedin", "kind": "post"}
        | {"provenance": "published", "is_private": False, "text": "word " * rng.randint(5, 200)}
        | {"published_at": datetime(2025, 1, 1) + timedelta(n)}
        for n in range(count)
    ]
    figures = [
        {"document_id": f"doc_{n}", "source": "linkedin", "is_best": True, "covers_launch": True}
        | {"impressions": round(impressions(n) * rng.lognormvariate(0, 0.6))}
        | {"window_start": date(2025, 1, 1), "window_end": date(2026, 1, 1)}
        for n in range(count)
    ]
    figures = sorted(figures, key=lambda row: -row["impressions"])[:top]
    topics = [{"document_id": f"doc_{n}", "topic": TOPIC} for n in range(count) if is_on_topic(n)]
    return (
        Documents.from_rows(documents),
        PostMetrics.from_rows(figures),
        DocumentTopics.from_rows(topics),
    )


def pages(*tables):
    return performance_pages(analyse(*tables), DailyMetrics.from_rows(), Demographics.from_rows())


def topic_row(*tables):
    return analyse(*tables)[0].groups.filter(group=TOPIC).row(0, named=True)


@pytest.mark.parametrize(("effect", "verdict"), [(2.5, "better"), (0.4, "worse")])
def test_a_real_difference_is_found_with_an_interval_that_holds_it(effect, verdict):
    row = topic_row(*history(120, lambda n: 1000 * (effect if n % 4 == 0 else 1)))
    assert (row["verdict"], row["posts"]) == (verdict, 30)
    assert row["low"] < effect < row["high"]


def test_noise_seldom_gives_any_finding():
    found = [analyse(*history(50, lambda n: 1000, seed=seed))[0].groups for seed in range(100)]
    assert all(groups["ratio"].count() >= 10 for groups in found)
    assert sum(groups["verdict"].is_in(["better", "worse"]).any() for groups in found) <= 7


def test_a_late_topic_gains_nothing_from_a_growing_audience():
    tables = history(120, lambda n: 100 * 1.04**n, is_on_topic=lambda n: n > 60 and n % 2)
    row = topic_row(*tables)
    assert row["median"] > 2 * tables[1]["impressions"].median()
    assert row["verdict"] == "unclear"


def test_one_viral_post_proves_nothing():
    assert topic_row(*history(60, lambda n: 10**7 if n == 20 else 1000))["verdict"] == "unclear"


def test_a_few_posts_are_too_little_data_and_get_no_chart():
    made = pages(*history(12, lambda n: 1000 * (9 if n % 4 == 0 else 1)))
    assert list(made) == ["performance.md"]
    assert "Too little data to compare" in made["performance.md"]


def test_unclear_figures_still_give_the_extremes_and_an_experiment():
    tables = history(24, lambda n: 1000 * (1.6 if n % 4 == 0 else 1), seed=3)
    (found,) = analyse(*tables)
    assert not found.groups["verdict"].is_in(["better", "worse"]).any()
    assert found.experiment.group == TOPIC
    assert found.best.posts[0]["times_usual"] > 1 > found.worst.posts[0]["times_usual"]
    assert f"**{found.experiment.each} such posts and" in pages(*tables)["performance.md"]


def test_an_experiment_is_small_enough_to_run_and_says_how_sure_it_is():
    tables = history(24, lambda n: 1000 * (1.6 if n % 4 == 0 else 1), seed=3)
    (found,) = analyse(*tables)
    test, page = found.experiment, pages(*tables)["performance.md"]
    assert test.each <= 8 < test.proof and 1 < test.bar < test.sought
    assert f"right call {int(10 * test.odds)} times in 10" in page
    assert f"would take {test.proof} posts of each kind" in page


@pytest.mark.parametrize("real", [0, 0.8])
def test_a_trial_makes_the_right_call_as_often_as_it_says(real):
    draw = random.Random(0).gauss
    gaps = [sum(draw(real, 1) - draw(0, 1) for _ in range(6)) / 6 for _ in range(4000)]
    right = sum((gap > 0.4) == bool(real) for gap in gaps) / len(gaps)
    assert right == pytest.approx(statistics.chance_of_right_call(0.8, 6), abs=0.03)


def test_the_best_posts_are_said_to_share_what_they_do():
    (found,) = analyse(*history(24, lambda n: 1000 * (30 if n % 4 == 0 else 1)))
    assert found.best.shared[0] == {"dimension": "topic", "group": TOPIC, "own": 5, "other": 0}
    assert not found.experiment or found.experiment.group != TOPIC  # that is settled


@pytest.mark.parametrize(("effect", "posts"), [(0.5, 64), (0.8, 26), (1.0, 17)])
def test_an_experiment_is_as_large_as_power_tables_say(effect, posts):
    assert math.ceil(statistics.posts_needed(effect)) == posts


def test_a_top_fifty_is_called_what_it_is():
    assert "70 other posts with no" in pages(*history(120, lambda n: 900, top=50))["performance.md"]
    assert "top 50" not in pages(*history(40, lambda n: 900))["performance.md"]


def test_figures_that_are_incomplete_are_left_out_and_counted():
    documents, figures, topics = history(30, lambda n: 1000)
    figures = figures.with_columns(
        covers_launch=pl.col("document_id") != "doc_0", window_end=date(2025, 2, 3)
    )
    (found,) = analyse(documents, pl.concat([figures, figures.with_columns(is_best=False)]), topics)
    assert (found.posts.height, sorted(found.left_out.values())) == (26, [1, 3])


def test_posts_that_nobody_saw_show_no_difference():
    assert "No kind of post does clearly" in pages(*history(40, lambda n: 0))["performance.md"]


def test_with_no_figures_it_names_the_workbook():
    assert "Post impressions" in pages(*history(0, lambda n: 0))["performance.md"]


def test_a_topic_stays_text_in_the_page_and_the_chart():
    made = pages(*history(60, lambda n: 1000))
    assert "<script>" not in made["performance.md"]
    assert TOPIC in "".join(ElementTree.fromstring(made["performance-linkedin.svg"]).itertext())


def test_the_sample_shows_the_two_effects_in_its_figures_and_no_other(demo):
    page = (demo.pages / "performance.md").read_text()
    assert sorted(re.findall(r"\| ([^|]+) \|.* (better|worse) \|", page)) == [
        ("batch pipelines", "worse"),
        ("warehouse costs", "better"),
    ]


def test_every_chart_that_the_page_shows_is_valid_with_its_checksum(demo):
    names = re.findall(r"!\[.*?\]\((.*?)\)", (demo.pages / "performance.md").read_text())
    assert names
    assert all(ElementTree.parse(demo.pages / name).getroot().tag.endswith("svg") for name in names)


@pytest.mark.parametrize(("share", "freedom", "exact"), [(0.975, 12, 2.179), (0.999, 12, 3.930)])
def test_the_t_quantile_agrees_with_the_tables(share, freedom, exact):
    assert statistics.t_quantile(share, freedom) == pytest.approx(exact, rel=0.002)


@pytest.mark.parametrize(
    ("cadence", "weekly"),
    [
        ("2 posts a week", 2),
        ("Twice weekly", 2),
        ("3x/week", 3),
        ("2–3 LinkedIn posts per week", 2),
        ("every other week", 0.5),
        ("one post every two weeks", 0.5),
        ("Daily", 7),
        ("weekdays", 5),
        ("Tuesdays and Thursdays", 2),
        ("weekly on Tuesdays", 1),
        ("two posts a week and a fortnightly essay", 2.5),
        ("when I feel like it", None),
    ],
)
def test_a_cadence_is_read_as_people_write_it(cadence, weekly):
    assert attention.weekly_goal(cadence) == (weekly and pytest.approx(weekly))


def test_pace_counts_stories_up_to_the_last_export(posts_of):
    goal = [{"slot": "cadence", "status": "active", "value": "weekly"}]
    posts, until = posts_of("a", "b", "c", stories=[0, 0, 1]), date(2026, 5, 4)
    pace = attention.cadence(posts, goal, until, until)
    assert (pace["stories"], pace["goal_stories"], pace["silent_weeks"]) == (2, 12, 11)


@pytest.mark.parametrize(("age", "verdict"), [(3, "On pace"), (538, "Pace unknown")])
def test_an_old_export_is_never_on_pace(posts_of, age, verdict):
    goal, until = [{"slot": "cadence", "status": "active", "value": "quarterly"}], date(2026, 5, 4)
    pace = attention.cadence(posts_of("a", "b"), goal, until, until + timedelta(age))
    page = operations_page(studio=StudioStatus(cadence=pace))
    assert re.findall("On pace|Behind|Pace unknown", page) == [verdict]


def test_operations_has_something_to_say_in_every_section(demo):
    page = (demo.pages / "operations.md").read_text()
    assert page.startswith("# Who I am now")
    for words in (
        "“1 post a week”",
        "**overdue**",
        "back to batch",
        "ward clerk",
        "**on-call:** last",
    ):
        assert words in page
    assert "**markdown:** aging" in page
    for absent in ("Cloud bills under review", "**data quality:**", "Replay is a feature"):
        assert absent not in page


def test_a_queued_drafts_title_is_shown_to_the_owner_and_kept_out_of_git(demo):
    assert "Replay is a feature" not in (demo.pages / "operations.md").read_text()
    assert "Replay is a feature" in str(read_report(demo, "operations.md"))
