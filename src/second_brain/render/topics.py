"""topics.md: what the author writes about."""

from collections import defaultdict
from typing import Any

import polars as pl

from second_brain.render.templating import render
from second_brain.text.prose import own_prose

Row = dict[str, Any]
EXAMPLES, LABEL = 3, 80
TRENDS = {"rising": "Rising", "steady": "Steady", "fading": "Fading", "unclear": "Too little data"}


def topics_page(topics: pl.DataFrame, about: pl.DataFrame, published: pl.DataFrame) -> str:
    posts = published.filter(~pl.col("is_about"))
    examples = _examples(topics, about, posts)
    rows = [row | {"examples": examples[row["topic"]]} for row in topics.to_dicts()]
    told = posts.group_by("story_id").agg(day=pl.min("published_at").dt.date())["day"]
    since = rows[0]["recent_since"] if rows else None
    return render(
        "topics.md.jinja",
        topics=rows,
        groups=[(TRENDS[t], [row for row in rows if row["trend"] == t]) for t in TRENDS],
        stories=len(told),
        recent=(told >= since).sum() if since else 0,
        since=since,
        newest=posts["published_at"].max(),
    )


def _examples(
    topics: pl.DataFrame, about: pl.DataFrame, posts: pl.DataFrame
) -> dict[str, list[Row]]:
    """Recent before old, then those most plainly about it, one from each story."""
    best = (
        about.join(posts.select("story_id", "published_at", document_id="id"), on="document_id")
        .join(topics.select("topic", "recent_since"), on="topic")
        .sort(
            pl.col("published_at") >= pl.col("recent_since"),
            "is_in_title",
            pl.col("mentions").clip(upper_bound=3),
            "published_at",
            "document_id",
            descending=True,
        )
        .unique(["topic", "story_id"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("topic") < EXAMPLES)
        .join(posts.select("title", "text", "url", document_id="id"), on="document_id")
        .with_columns(label=pl.coalesce("title", own_prose(pl.col("text")).str.head(4 * LABEL)))
        .sort("published_at", "document_id", descending=True)
    )
    found = defaultdict(list)
    for row in best.select("topic", "label", "url", "published_at").iter_rows(named=True):
        found[row["topic"]].append(row | {"label": _cut(" ".join(row["label"].split()), LABEL)})
    return found


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + "…"
