"""topics.md: what the author writes about."""

from collections import defaultdict

import polars as pl

from brain_schemas.ledger import Entry
from second_brain.profile.pillars.choices import rejected_topics
from second_brain.profile.pillars.encoding import own_posts
from second_brain.render.templating import render
from second_brain.storage.rows import Row
from second_brain.studio.citing import headline
from second_brain.text.prose import fold, own_prose
from second_brain.text.shortening import shortened

EXAMPLES, LABEL = 3, 80


def topics_page(
    pillars: pl.DataFrame,
    document_pillars: pl.DataFrame,
    topics: pl.DataFrame,
    about: pl.DataFrame,
    published: pl.DataFrame,
    entries: list[Entry],
) -> str:
    """With too few posts for pillars, the phrases stand in. What was rejected is left out."""
    rejected = list(rejected_topics(entries))
    is_kept = ~fold(pl.element()).is_in(rejected)
    pillars = pillars.filter(~fold(pl.col("pillar")).is_in(rejected))
    pillars = pillars.with_columns(pl.col("phrases").list.filter(is_kept))
    topics = topics.filter(~fold(pl.col("topic")).is_in(rejected))
    if pillars.height:
        posts, main = own_posts(published), pillars.rename({"pillar": "topic"})
        ranked = document_pillars.select("document_id", topic="pillar", fit="closeness")
    else:
        posts, main = published.filter(~pl.col("is_about")), topics
        ranked = about.with_columns(fit=4 * pl.col("is_in_title") + pl.col("mentions").clip(0, 3))
    examples = _examples(main, ranked, posts)
    told = posts.group_by("story_id").agg(day=pl.min("published_at").dt.date())["day"]
    since = main["recent_since"].first()
    return render(
        "topics.md.jinja",
        main=[row | {"examples": examples[row["topic"]]} for row in main.to_dicts()],
        has_pillars=bool(pillars.height),
        phrases=topics.to_dicts(),
        stories=len(told),
        strays=len(told) - pillars["stories"].sum(),
        recent=(told >= since).sum() if since else 0,
        since=since,
        newest=posts["published_at"].max(),
    )


def _examples(
    main: pl.DataFrame, ranked: pl.DataFrame, posts: pl.DataFrame
) -> dict[str, list[Row]]:
    """Recent before old, then those most plainly about it, one from each story."""
    is_recent = pl.col("published_at") >= pl.col("recent_since")
    is_typical = pl.col("fit") >= pl.col("fit").quantile(1 / 3).over("topic")
    best = (
        ranked.join(posts.select("story_id", "published_at", document_id="id"), on="document_id")
        .join(main.select("topic", "recent_since"), on="topic")
        .sort(is_typical, is_recent, "fit", "published_at", "document_id", descending=True)
        .unique(["topic", "story_id"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("topic") < EXAMPLES)
        .join(posts.select("title", "text", "url", document_id="id"), on="document_id")
        .with_columns(own_prose(pl.col("text")))
        .sort("published_at", "document_id", descending=True)
    )
    found = defaultdict(list)
    for row in best.iter_rows(named=True):
        label = shortened(headline(row["title"], row["text"]), LABEL)
        found[row["topic"]].append(row | {"label": label})
    return found
