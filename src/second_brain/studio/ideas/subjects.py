"""Suggestions from the pillars: one gone quiet, one to gather, and one to look back on."""

import re
from collections.abc import Iterator

import polars as pl

from second_brain.storage.rows import Row
from second_brain.studio.ideas.archive import YEAR, PostArchive, headed, is_closed, naming
from second_brain.studio.ideas.ranking import suggestion

LEAST_STORIES, LEAST_GATHERED, MISSED = 5, 10, 1.8
LONG_RUN = 5 * YEAR
SUBSTANTIAL = 300
"""A post of fewer characters is a caption."""


def quiet_pillars(archive: PostArchive) -> Iterator[Row]:
    """Only posts that name a pillar are shown for it: the others may merely be near it.

    After a silence of years the author has moved on, and would not go back.
    """
    for pillar_id, name, own in _pillars(archive):
        if not archive.has_gone_quiet(own):
            continue
        last, named = own["published_at"][-1], naming(own, name)
        later = archive.after(last)
        since, shown = later["story_id"].n_unique(), named.tail(2).reverse()
        is_fitting = shown.height == 2 and shown["published_at"][0] > last - 2 * YEAR
        # At its old share of the posts, it would have had so many by now.
        missed = since * own.height / (archive.after(own["published_at"][0]).height + 1 - since)
        is_silent = (
            since >= LEAST_STORIES
            and missed >= MISSED
            and naming(later, name, 0).height < since / 10
        )
        if is_fitting and is_silent and not is_closed(named):
            yield suggestion(
                "pillar",
                [pillar_id, own["id"][-1]],
                f"Return to “{name}”",
                f"You published {own.height:,} stories on it up to {last:%Y-%m-%d}, "
                f"and {since:,} on other subjects since.",
                [(one, "") for one in shown["id"]],
                archive.freshness(last) * min(1, 0.7 + own.height / 60),
                about_id=pillar_id,
            )


def guides(archive: PostArchive) -> Iterator[Row]:
    """Many recent posts on a live pillar, which a newcomer has no way into."""
    is_substantial = pl.col("text").str.len_chars() >= SUBSTANTIAL
    for pillar_id, name, own in _pillars(archive):
        named = naming(own.filter(archive.is_recent), name, 0)
        posts = named.filter(is_substantial, ~headed("occasion"), ~headed("logged"))
        is_live = posts.height and archive.newest - posts["published_at"][-1] < YEAR / 2
        if (
            is_live
            and posts.height >= LEAST_GATHERED
            and named.filter(headed("overview")).is_empty()
        ):
            yield suggestion(
                "guide",
                [pillar_id, archive.newest.year],
                f"A newcomer's guide to your posts on “{name}”",
                f"You wrote {posts.height} posts on it in three years, and none gathers them.",
                [(one, "") for one in posts.sort("closeness", "id", descending=True)["id"][:3]],
                min(1, 0.6 + posts.height / 200),
                about_id=pillar_id,
            )


def lookbacks(archive: PostArchive) -> Iterator[Row]:
    """The largest pillar that the author has named in titles for many years, and still does."""
    spans = []
    for pillar_id, name, own in _pillars(archive):
        subject = re.split("[&,]", name)[0].strip()
        named = naming(own, subject, 0).filter(~headed("occasion"), ~headed("yearly"))
        if named.height >= LEAST_STORIES and named.select(archive.is_recent.any()).item():
            first, last = named["published_at"].gather([0, -1])
            if last - first >= LONG_RUN and not named.select(headed("lookback").any()).item():
                spans.append((named.height, pillar_id, subject, first, named["id"].gather([0, -1])))
    for count, pillar_id, subject, first, ends in sorted(spans, key=lambda one: one[:2])[-1:]:
        yield suggestion(
            "lookback",
            [pillar_id],
            f"Then and now: what has changed in how you see “{subject}”",
            f"It has headed {count:,} of your stories since {first:%Y}, and no title looks back.",
            [(one, "") for one in ends],
            1,
            about_id=pillar_id,
        )


def _pillars(archive: PostArchive) -> Iterator[tuple[str, str, pl.DataFrame]]:
    """The id, name and stories, oldest first, of each that is large enough to miss."""
    placed = (
        archive.posts.join(archive.sources.document_pillars, left_on="id", right_on="document_id")
        .sort("published_at", "id")
        .unique(["pillar_id", "story_id"], keep="last", maintain_order=True)
    )
    for (pillar_id, name), own in placed.group_by("pillar_id", "pillar"):
        if own.height >= LEAST_STORIES:
            yield str(pillar_id), str(name), own
