"""The journal: what was published each month, and what the brain concluded from it."""

from collections import defaultdict
from datetime import date

import polars as pl

from brain_schemas.slots import SLOTS
from second_brain.profile.items import STRENGTHS
from second_brain.profile.milestones import milestones
from second_brain.render.templating import link, render
from second_brain.storage.frame_cache import per_document
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio.citing import OPENING, headline
from second_brain.studio.periods import news, writing_by_period

MOST_POSTS = 40
MONTH = pl.col("published_at").dt.truncate("1mo").dt.date().alias("month")


def journal_pages(
    documents: pl.DataFrame,
    listed: pl.DataFrame,
    facts: pl.DataFrame,
    cited: pl.DataFrame,
    document_pillars: pl.DataFrame,
    standouts: pl.DataFrame,
    remarks: pl.DataFrame,
) -> dict[str, str]:
    """One page for each month, from the published `documents`, `listed_posts` and `citing`."""
    months: dict[date, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for change in _changes(facts, cited).iter_rows(named=True):
        months[change["day"].replace(day=1)]["changes"].append(change)
    for count in documents.group_by(MONTH, "source", "kind").len().sort("*").iter_rows(named=True):
        months[count["month"]]["counts"].append(count)
    for post in listed.iter_rows(named=True):
        months[post["month"]]["posts"].append(post)
    told = cited.filter(
        pl.col("subject_id").is_in(facts.filter(pl.col("slot") != "topic")["id"].implode())
    )
    events = [one for one in milestones(facts.to_dicts(), told.to_dicts()) if one["is_dated"]]
    for event in events + news(documents, remarks, {one["document_id"] for one in events}):
        if "-" in event["when"] and event["day"].replace(day=1) in months:
            months[event["day"].replace(day=1)]["events"].append(event)
    writing = writing_by_period(documents, document_pillars, standouts, remarks, MONTH)
    return {
        f"journal/{month:%Y-%m}.md": render(
            "journal.md.jinja",
            month=month,
            slots=SLOTS,
            writing=writing.get(month),
            **{part: content[part] for part in ("events", "changes", "counts", "posts")},
        )
        for month, content in months.items()
    }


def months_with_entries(documents: pl.DataFrame, facts: pl.DataFrame) -> list[str]:
    days = pl.concat(
        [documents["published_at"].dt.date(), facts["promoted_on"], facts["valid_to"].drop_nulls()]
    )
    return days.dt.truncate("1mo").unique().sort().dt.to_string("%Y-%m").to_list()


def citing(
    citations: pl.DataFrame, evidence: pl.DataFrame, documents: pl.DataFrame
) -> pl.DataFrame:
    """Each citation with its evidence, and the title and address of its document."""
    return (
        citations.join(evidence.rename({"value": "said"}), left_on="evidence_id", right_on="id")
        .join(
            documents.select("title", "url", "source", document_id="id"),
            on="document_id",
            how="left",
        )
        .sort("observed_at", "evidence_id")
    )


def best_quotes(cited: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
    """For each fact, the latest of its strongest quotes that name it; else what ended it.

    A topic is shown best by a title.
    """
    merits = [
        pl.col("relation") == "supports",
        pl.col("origin") != "owner",
        pl.col("said").str.to_lowercase() == pl.col("value").str.to_lowercase(),
        pl.col("strength").cast(pl.Enum(STRENGTHS)),
        (pl.col("strength") == "inferred") & pl.col("quote").eq_missing(pl.col("title")),
    ]
    return (
        cited.filter(pl.col("relation") != "opposes")
        .join(facts.select("value", subject_id="id"), on="subject_id", maintain_order="left")
        .sort(merits, maintain_order=True)
        .unique("subject_id", keep="last")
    )


def _changes(facts: pl.DataFrame, cited: pl.DataFrame) -> pl.DataFrame:
    claims = facts.select("id", "slot", "value", "promoted_on", "valid_to", "is_end_known")
    causes = cited.drop("slot").join(
        claims, left_on="subject_id", right_on="id", maintain_order="left"
    )
    is_decisive = pl.col("observed_at").dt.date() <= pl.col("promoted_on")
    promoted = causes.filter(pl.col("relation") == "supports", is_decisive)
    ended = causes.filter(pl.col("relation") == "ends")
    cause = ["quote", "strength", "observer", "title", "url", "source", "observed_at"]

    def events(name: str, day: str, reasons: pl.DataFrame) -> pl.DataFrame:
        last = reasons.unique("subject_id", keep="last").select(*cause, id="subject_id")
        happened = claims.drop_nulls(day).with_columns(day=day, change=pl.lit(name))
        return happened.join(last, on="id", how="left")

    return pl.concat(
        [
            events("promoted", "promoted_on", promoted).drop_nulls("quote"),
            events("superseded", "valid_to", ended),
        ]
    ).sort("day", "slot", "change", "value", "id", descending=[False, False, True, False, False])


def listed_posts(documents: pl.DataFrame, cache_in: Home | None = None) -> pl.DataFrame:
    """Each month's longest posts, in the order that they came out, each with a `link` to it."""
    size = pl.col("text").str.len_bytes()
    posts = (
        documents.filter(pl.col("kind") != "comment")
        .select("id", "version", "url", "title", "text", "published_at", MONTH, size=size)
        .filter(pl.col("size").rank("ordinal", descending=True).over("month") <= MOST_POSTS)
    )
    links = per_document(cache_in, "journal-links", posts, _links) if cache_in else _links(posts)
    found = posts.join(links, left_on="id", right_on="document_id")
    return found.select("id", "published_at", "month", "link").sort("published_at", "id")


def _links(posts: pl.DataFrame) -> pl.DataFrame:
    rows = posts.select("title", pl.col("text").str.head(OPENING), "url").iter_rows()
    links = [link(headline(title, text), url) for title, text, url in rows]
    return posts.select(document_id="id", link=pl.Series(links, dtype=pl.String))
