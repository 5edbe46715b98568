"""What was written about in each period, what was said, what did best, and the news."""

from collections.abc import Collection
from datetime import date

import polars as pl

from second_brain.storage.rows import Row
from second_brain.studio.citing import OPENING, citation
from second_brain.studio.cues import cue
from second_brain.studio.remarks import IS_OF_ANOTHERS_WORK
from second_brain.text import prose, wording
from second_brain.text.prose import fold

FIRST_LINE = 120
VIEW_WORDS, TELLING_LETTERS = (8, 45), 5
FOLDED_HEADING = fold(pl.coalesce("title", pl.col("text").str.head(FIRST_LINE)))


def nothing_written() -> Row:
    return {"stories": 0, "pillars": [], "longest": None, "views": [], "best": []}


def writing_by_period(
    published: pl.DataFrame,
    document_pillars: pl.DataFrame,
    standouts: pl.DataFrame,
    remarks: pl.DataFrame,
    period: pl.Expr,
    most: int = 3,
) -> dict[object, Row]:
    """For each value of `period`: its `stories`, largest `pillars`, `views` and `best` posts.

    Each pillar has as its `example` the most typical post, of those that name it if any does, and
    `is_new` where it begins. The `longest` post on anything else is named too.
    A story counts where it first came out.
    """
    posts = (
        published.filter(pl.col("kind") != "comment", ~pl.col("is_about"))
        .drop_nulls("published_at")
        .select(
            *("id", "story_id", "source", "title", "url", "published_at"),
            pl.col("text").str.head(OPENING),
            period=period,
            size=pl.col("text").str.len_bytes(),
        )
        .sort("published_at", "id")
    )
    first = posts.unique("story_id", keep="first")
    found: dict[object, Row] = {key: nothing_written() for key in posts["period"].unique().sort()}
    for key, count in first.group_by("period").len().iter_rows():
        found[key]["stories"] = count
    is_among_first = pl.int_range(pl.len()).over("period") < most
    name = fold(pl.col("pillar").str.extract(r"^(.+?)s?(?: &|,|$)"))
    when = pl.col("period")
    placed = first.join(document_pillars, left_on="id", right_on="document_id")
    pillars = (
        placed.with_columns(stories=pl.len().over("period", "pillar_id"))
        .with_columns(is_new=(when == when.min().over("pillar_id")) & (when > when.min()))
        .with_columns(is_named=FOLDED_HEADING.str.contains(name, literal=True))
        .sort(
            ["stories", "pillar", "is_named", "closeness", "id"],
            descending=[True, False, True, True, False],
        )
        .unique(["period", "pillar_id"], keep="first", maintain_order=True)
    )
    pillars = pillars.filter(is_among_first)
    for row in pillars.iter_rows(named=True):
        pillar = {name: row[name] for name in ("pillar", "stories", "is_new")}
        found[row["period"]]["pillars"].append(pillar | {"example": citation(row)})
    listed = placed.join(pillars, on=["period", "pillar_id"], how="semi")
    others = first.join(listed, on="id", how="anti").sort("size", "id")
    for row in others.unique("period", keep="last").iter_rows(named=True):
        found[row["period"]]["longest"] = citation(row)
    for row in _views(first, remarks).filter(is_among_first).iter_rows(named=True):
        said = {"quote": wording.without_bullets(row["quote"]), "is_change": row["is_change"]}
        found[row["period"]]["views"].append(citation(row) | said)
    best = posts.join(standouts, left_on="id", right_on="document_id").sort(
        "times_usual", "id", descending=True
    )
    for row in best.filter(is_among_first).iter_rows(named=True):
        figures = {name: row[name] for name in ("measure", "value", "times_usual")}
        found[row["period"]]["best"].append(citation(row) | figures)
    return found


def _views(posts: pl.DataFrame, remarks: pl.DataFrame) -> pl.DataFrame:
    """Changes of mind, then the opinion of each post that is most plainly on its heading."""
    quote = pl.col("quote")
    start = fold(quote).str.extract(r"^(?:\S+ ?){1,6}", 0)
    telling = prose.words(FOLDED_HEADING).list.filter(
        pl.element().str.len_chars() >= TELLING_LETTERS
    )
    return (
        remarks.filter(pl.col("kind").is_in(["change", "forecast", "opinion", "judgement"]))
        .filter(prose.length(quote).is_between(*VIEW_WORDS), ~quote.str.contains("`", literal=True))
        .filter(quote.str.contains(r"[.!]\W*$"), ~start.str.contains(wording.POINTS_BACK.pattern))
        .join(posts.filter(~IS_OF_ANOTHERS_WORK), left_on="document_id", right_on="id")
        .rename({"document_id": "id"})
        .with_columns(
            is_change=pl.col("kind") == "change",
            shared=prose.words(quote).list.set_intersection(telling).list.len(),
        )
        .with_columns(pl.col("shared") + ((pl.col("kind") == "opinion") & (pl.col("shared") > 0)))
        .filter(pl.col("is_change") | (pl.col("shared") > 1), quote.ne_missing(pl.col("title")))
        .sort("is_change", "shared", "size", "id", "quote", descending=True)
        .unique("id", keep="first", maintain_order=True)
    )


def news(published: pl.DataFrame, remarks: pl.DataFrame, told: Collection[str]) -> list[Row]:
    """As milestones with a quote and no `text`, one to a post. One that `is_step` is of a career.

    A post whose id is in `told` gives only news of an earlier year.
    """
    quote = pl.col("quote")
    is_dated = ~fold(quote).str.contains(cue("remarks", "recalled")) | quote.str.contains(
        rf"\b(?:[Ii]n|[Ee]n) {wording.YEAR.pattern}\b"
    )
    said = (
        remarks.filter(is_dated, kind="news")
        .with_columns(is_step=fold(quote).str.contains(cue("remarks", "step")))
        .sort("is_step", descending=True, maintain_order=True)
        .unique("document_id", keep="first", maintain_order=True)
    )
    posts = published.filter(pl.col("kind") != "comment").join(
        said.select("quote", "is_step", id="document_id"), on="id"
    )
    found = []
    for row in posts.sort("published_at", "id").iter_rows(named=True):
        day = row["published_at"].date()
        year = min([day.year, *map(int, wording.YEAR.findall(row["quote"]))])
        when = {"day": day, "when": day.isoformat()}
        when = {"day": date(year, 1, 1), "when": str(year)} if year < day.year else when
        if row["id"] not in told or year < day.year:
            told_by = {"observed_at": row["published_at"], "observer": None}
            quoted = {"kind": "news", "text": "", "is_end": False, "is_step": row["is_step"]}
            quoted["quote"] = wording.without_bullets(row["quote"])
            found.append(citation(row) | quoted | when | told_by)
    return found
