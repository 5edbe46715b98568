"""Each kind of suggestion, from a few invented posts, and what rightly gives none."""

from datetime import date, datetime

import polars as pl
import pytest

from second_brain.studio.ideas import ranking
from second_brain.studio.ideas.archive import IdeaSources
from second_brain.studio.ideas.finding import find
from second_brain.studio.items import StudioStore
from second_brain.studio.passages import COLUMNS, Posts
from second_brain.studio.remarks import remarks

TODAY = date(2026, 6, 15)
LATELY = [(f"2026-05-{day:02}", f"Walk {chr(96 + day) * 4}", "A walk.") for day in range(1, 13)]
TEXT, DAY = pl.String, pl.Datetime("us")
CITED = dict.fromkeys(("subject_id", "evidence_id", "document_id", "slot", "event"), TEXT)
CITED |= dict.fromkeys(("relation", "quote", "said", "subject"), TEXT)
CITED |= {"observed_at": DAY, "happened_on": pl.Date}
PLACED = dict.fromkeys(("document_id", "pillar_id", "pillar"), TEXT) | {"closeness": pl.Float64}
FIGURES = {"document_id": TEXT, "measure": TEXT, "value": pl.Int64, "times_usual": pl.Float64}


@pytest.fixture
def suggested(home):
    """The kind and text of each, for posts `doc_0`, `doc_1`, … given as day, title and text."""

    def run(
        *posts,
        cited=(),
        pillar=None,
        standouts=(),
        links=None,
        items=(),
        kind="article",
        shown="text",
        hidden=frozenset(),
    ):
        rows = [
            {"id": f"doc_{n}", "story_id": f"story_{n}", "title": title, "text": text}
            | {"kind": "article" if title else kind, "published_at": datetime.fromisoformat(day)}
            for n, (day, title, text) in enumerate([*posts, *LATELY])
        ]
        frame = pl.DataFrame(rows, schema=COLUMNS).with_columns(
            is_about=False, version=pl.col("text").hash().cast(TEXT) + pl.col("id")
        )
        evidence = [
            {"subject_id": f"fact_{n}", "evidence_id": f"ev_{n}", "relation": "supports"}
            | {"document_id": f"doc_{n}", "event": "holds", "quote": rows[n]["text"]}
            | {"observed_at": rows[n]["published_at"], **one}
            for n, one in enumerate(cited)
        ]
        placed = [(f"doc_{n}", "pillar_0", pillar, 0.5) for n in range(len(posts)) if pillar]
        sources = IdeaSources(
            Posts(frame),
            remarks(home, frame),
            pl.DataFrame(evidence, schema=CITED),
            pl.DataFrame(placed, schema=PLACED, orient="row"),
            pl.DataFrame(list(standouts), schema=FIGURES, orient="row"),
            pl.DataFrame(
                list((links or {}).items()), {"id": TEXT, "links": pl.List(TEXT)}, orient="row"
            ),
            items,
        )
        return [(row["kind"], row[shown]) for row in find(sources, TODAY, hidden)]

    return run


def test_a_promise_stands_until_a_post_keeps_it(suggested):
    promise = ("2026-01-05", "Kilns", "I plan to write about firing porcelain in winter.")
    assert suggested(promise) == [("promise", "The follow-up to “Kilns”")]
    assert not suggested(promise, ("2026-03-01", "Firing porcelain in winter", "It cracks."))


def test_a_promise_is_kept_by_a_post_that_dwells_on_its_name_under_any_title(suggested):
    promise = ("2026-01-05", "Kilns", "I plan to write about selling porcelain through Potmart.")
    told = "The year went well. " * 50 + "Potmart took a tenth. " * 5
    assert suggested(promise) and not suggested(promise, ("2026-03-01", "Accounts", told))


def test_a_teaser_is_no_promise(suggested):
    assert not suggested(("2026-01-05", None, "Hoy visité el taller y pronto habrá novedades!"))


def test_a_goal_is_asked_after_once_its_time_is_up(suggested):
    def goal(year):
        post = ("2025-01-05", "Plans", f"My goal is to run a marathon in {year}.")
        return suggested(post, cited=[{"slot": "goal", "said": f"Run a marathon in {year}"}])

    assert goal(2025) == [("goal", "How it went: Run a marathon in 2025")]
    assert not goal(2027)


def test_a_series_hangs_until_its_last_part(suggested):
    first = ("2026-01-05", "Glazes, part 1 of 2", "Blue.")
    assert suggested(first) == [("series", "Part 2, after “Glazes, part 1 of 2”")]
    assert not suggested(first, ("2026-02-05", "Glazes, part 2 of 2", "Red."))


def test_a_column_that_stopped_is_offered_but_not_a_numbered_log(suggested):
    def column(*names, **options):
        posts = [(f"2025-0{n}-05", f"Potters I know: {one}", "") for n, one in enumerate(names, 1)]
        return suggested(*posts, **options)

    assert column("Ada", "Bo", "Cy", "Di") == [("series", "Another “Potters I know”")]
    assert not column("Ada", "Bo", "Cy", "Di", hidden={f"doc_{n}" for n in range(4)})
    assert not column("Month 1", "Month 2", "Month 3", "Month 4")


def test_a_yearly_post_comes_round(suggested):
    earlier = ("2025-06-01", "My second year as a potter", "Fine.")
    assert suggested(earlier) == [("sequel", "The next edition of “My second year as a potter”")]
    assert not suggested(earlier, ("2026-06-01", "My third year as a potter", "Fine."))


def test_first_impressions_want_a_second_look(suggested):
    first = ("2025-06-01", "My first impressions of Claywise", "Neat.")
    assert suggested(first) == [("sequel", "How it has gone with “Claywise”")]
    assert not suggested(first, ("2026-01-01", "Living with Claywise", "Still neat."))


def test_a_year_in_an_announced_job_is_worth_a_post(suggested):
    news = ("2025-06-01", "News", "I have joined Quillwort.")
    cited = [{"slot": "employer", "event": "starts", "said": "Quillwort"}]
    assert [kind for kind, _ in suggested(news, cited=cited)] == ["anniversary"]
    assert not suggested(news, ("2026-06-02", "A year at Quillwort", "Good."), cited=cited)


def test_a_quiet_pillar_needs_posts_that_name_it_and_no_farewell(suggested):
    posts = [(f"2025-0{n}-05", f"Raku {'abcde'[n - 1] * 3}", "Smoke.") for n in range(1, 6)]
    assert suggested(*posts, pillar="Raku") == [("pillar", "Return to “Raku”")]
    assert not suggested(*posts, pillar="Porcelain")
    assert not suggested(*posts, ("2025-06-05", "Goodbye to raku", "Done."), pillar="Raku")


def test_an_old_success_is_revisited_unless_it_was_news(suggested):
    best = [("doc_0", "impressions", 900, 3.0)]
    found = suggested(("2024-01-05", "Centring clay", "Slowly."), standouts=best)
    assert found == [("revisit", "Revisit “Centring clay”")]
    assert not suggested(("2024-01-05", "We are hiring", "Apply."), standouts=best)


def test_a_post_that_its_author_keeps_linking_to_is_revisited(suggested):
    links = {f"doc_{n}": ["Centring wet clay"] for n in (1, 2, 3)}
    found = suggested(("2024-01-05", "Centring wet clay", "Slowly."), links=links)
    assert found == [("revisit", "Revisit “Centring wet clay”")]


def test_an_old_position_is_put_to_its_author_again(suggested):
    found = suggested(("2023-01-05", "Stop glazing every pot", "Bare clay is fine."))
    assert found == [("view", "Does it still hold? “Stop glazing every pot”")]


def test_a_change_of_mind_in_passing_deserves_a_post_of_its_own(suggested):
    change = "I used to think electric kilns ruined subtle celadon glazes."
    found = suggested(("2026-01-05", "January", "It rained all month. " * 30 + change))
    assert found == [("change", "The change of mind in “January”")]
    assert not suggested(("2026-01-05", "Kilns", change + " It rained all month." * 30))


def test_a_stance_that_denies_an_earlier_one_is_a_change(suggested):
    said = ["Electric kilns ruin celadon glazes", "Electric kilns do not ruin celadon glazes"]
    posts = [(f"202{5 + n}-01-05", f"Notes {n}", f"{one}.") for n, one in enumerate(said)]
    cited = [{"slot": "stance", "subject": "kilns", "said": one} for one in said]
    assert suggested(*posts, cited=cited) == [("change", "What changed your mind about kilns")]


def test_a_long_comment_that_argues_could_be_a_post(suggested):
    case = (
        "I think apprentices deserve wages from their first morning. " + "Clay costs money. " * 12
    )
    assert [kind for kind, _ in suggested(("2026-01-05", None, case), kind="comment")] == [
        "comment"
    ]
    assert not suggested(("2026-01-05", None, "Thanks so much! " * 20), kind="comment")


def test_a_specific_that_no_post_tells_is_offered(suggested):
    item = {"id": "specific_0", "kind": "specific", "provenance": "human", "state": "unused"}
    item |= {"text": "9 kilns", "dated": TODAY, "uses": 0, "last_used": None, "document_id": None}
    assert suggested(items=[item]) == [("specific", "A post around “9 kilns”")]
    assert not suggested(items=[item | {"provenance": "ai-draft"}])


def test_one_kind_does_not_fill_the_list():
    rows = [ranking.suggestion("revisit", [n], "A", "B", [], 1) | {"sources": []} for n in range(9)]
    assert len(ranking.shortlist(rows, StudioStore([]), 7)) == ranking.OF_A_KIND


def test_a_post_with_no_title_is_known_by_its_first_line(suggested):
    review = ("2025-06-01", None, "🏺 𝗠𝗶𝘀 piezas favoritas de 2025 🏺\n\nUna jarra.")
    assert [kind for kind, _ in suggested(review, kind="post")] == ["sequel"]


def test_a_hashtag_is_a_series_until_its_subject_goes_on_without_it(suggested):
    posts = [(f"2025-0{n}-05", None, f"#MugMonday {'abcd'[n - 1] * 3}") for n in range(1, 5)]
    assert suggested(*posts, kind="post") == [("series", "Another “#MugMonday”")]
    assert not suggested(*posts, ("2026-04-01", None, "A mug on Monday"), kind="post")


def test_a_subject_that_comes_round_each_summer_is_not_missed_in_spring(suggested):
    days = [f"{year}-0{month}-05" for year in (2024, 2025) for month in (6, 7, 8)]
    posts = [(day, f"Raku {chr(97 + n) * 3}", "Smoke.") for n, day in enumerate(days)]
    assert not suggested(*posts, pillar="Raku")


def test_many_posts_on_a_pillar_want_a_guide_until_there_is_one(suggested):
    posts = [(f"2026-04-{n:02}", f"Raku {chr(96 + n) * 3}", "Smoke. " * 50) for n in range(1, 11)]
    assert [kind for kind, _ in suggested(*posts, pillar="Raku")] == ["guide"]
    assert not suggested(*posts, ("2026-04-20", "Raku: start here", "All."), pillar="Raku")


def test_something_launched_wants_a_report_on_how_it_went(suggested):
    news = ("2025-06-01", "News", "I built Glazebook, a notebook for glazes.")
    cited = [{"slot": "work", "said": "Built Glazebook, a notebook for glazes"}]
    assert suggested(news, cited=cited) == [("sequel", "How it has gone with “Glazebook”")]
    assert not suggested(news, ("2026-01-01", "Glazebook has users", "Nine."), cited=cited)
    recalled = ("2025-06-01", "Tools", "Clay is patient. " * 50 + news[2])
    assert not suggested(recalled, cited=[cited[0] | {"quote": news[2]}])


def test_leaving_to_work_alone_has_no_anniversary_at_an_employer(suggested):
    cited = [{"slot": "employer", "event": "starts", "said": "self-employed"}]
    assert not suggested(("2025-06-01", "News", "I quit to be a potter."), cited=cited)


def test_a_figure_that_the_owner_never_kept_is_not_offered(suggested):
    text = "We sold 1,200 cups and made $900."
    item = {"id": "specific_0", "kind": "specific", "provenance": "published", "text": text}
    item |= {"state": "suggested", "uses": 1, "document_id": "doc_0", "last_used": date(2025, 6, 1)}
    assert not suggested(("2025-06-01", "June", text), items=[item])


def test_an_outcome_that_was_left_open_is_asked_after(suggested):
    post = ("2025-06-01", "Renting out kiln shelves", "Two are let. We'll see how it goes.")
    assert suggested(post) == [("promise", "How it turned out after “Renting out kiln shelves”")]
    assert not suggested(post, ("2026-01-01", "Renting kiln shelves paid", "It did."))


def test_an_old_account_of_how_the_author_works_wants_an_update(suggested):
    post = ("2023-06-01", "My glazing workflow", "Dip, then wait.")
    assert suggested(post) == [("sequel", "What has changed since “My glazing workflow”")]
    assert not suggested(("2025-06-01", *post[1:]))


def test_the_title_of_a_reviewed_book_is_not_the_authors_position(suggested):
    assert suggested(("2023-01-05", "The Case for Bare Clay", "It is fine."))
    assert not suggested(("2023-01-05", "The Case for Bare Clay by Ada Quill", "It is fine."))


@pytest.mark.parametrize(
    ("forecast", "is_due"),
    [
        ("I predict that printed clay will replace slip casting in small studios.", True),
        ("I predict that printed clay will replace slip casting in studios in ten years.", False),
        ("I predict that printed clay will replace slip casting in studios by 2027.", False),
    ],
)
def test_a_forecast_is_worth_a_look_once_its_time_has_come(suggested, forecast, is_due):
    found = suggested(("2023-01-01", "Printers", forecast))
    assert found == [("forecast", "Were you right? The forecast in “Printers”")] * is_due


def test_later_posts_on_the_same_name_are_not_denied(suggested):
    view = ("2023-01-01", "Why I love Raku more than ash, salt or soda", "A day of Raku at home.")
    later = ("2025-01-01", "A Raku weekend", "We fired some Raku bowls.")
    [(_, alone)] = suggested(view, shown="reason")
    [(_, reason)] = suggested(view, later, shown="reason")
    assert alone.endswith("No later title or opening takes it up.")
    assert "in 1 later post, last in “A Raku weekend”" in reason


def test_a_short_post_that_names_what_was_promised_keeps_the_promise(suggested):
    promise = "I will write about the talks and the demonstrations that I saw at Claycon."
    fair = ("2025-01-01", "The fair", promise)
    assert [kind for kind, _ in suggested(fair)] == ["promise"]
    assert suggested(fair, ("2025-03-01", "Handles", "Ida pulled these at Claycon.")) == []


def test_old_advice_wants_an_update_while_its_subject_lives(suggested):
    guide = ("2021-03-01", "Tips for firing porcelain", "Warm the kiln slowly. " * 200)
    later = ("2026-04-01", "Bottles", "A bottle.")
    wanted = [("update", "Bring “Tips for firing porcelain” up to date")]
    assert suggested(guide, later, pillar="Kilns") == wanted
    assert not suggested(guide, pillar="Kilns")
    assert not suggested((*guide[:2], "Go slowly."), later, pillar="Kilns")
    code = "\n\n```\nfire --slow\n```"
    told, advised = (
        ("2021-03-01", "Porcelain", f"{who} warm the kiln. " * 200 + code) for who in ("We", "You")
    )
    assert suggested(advised, later, pillar="Kilns") and not suggested(told, later, pillar="Kilns")


def test_a_rare_writers_old_position_outlasts_a_busy_ones(suggested):
    view = ("2018-03-01", "Gas kilns are overrated", "They cost too much.")
    busy = [(f"2025-{n // 9 + 1:02}-{n % 9 + 1:02}", f"Pot {n}", "A pot.") for n in range(50)]
    first = ("2017-01-01", "Hello", "A start.")
    assert [kind for kind, _ in suggested(first, view)] == ["view"]
    assert not suggested(first, view, *busy)


def test_a_subject_of_many_years_is_worth_a_look_back_until_a_title_takes_it(suggested):
    posts = [(f"{2018 + 2 * n}-04-05", f"Raku {'abcde'[n] * 3}", "Smoke.") for n in range(5)]
    assert [kind for kind, _ in suggested(*posts, pillar="Raku")] == ["lookback"]
    assert not suggested(*posts, ("2026-04-20", "Eight years of raku", "Hot."), pillar="Raku")


def test_a_pillar_that_was_left_years_ago_is_not_offered(suggested):
    posts = [(f"2022-0{n}-05", f"Raku {'abcde'[n - 1] * 3}", "Smoke.") for n in range(1, 6)]
    assert not suggested(*posts, pillar="Raku")
