"""The stories that pillars are made of, and one vector for each."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from second_brain.errors import BrainError
from second_brain.models.installed import encoder_for
from second_brain.profile.pillars.backlog import note_encoding
from second_brain.profile.pillars.space import PostVectors
from second_brain.storage.home import Home
from second_brain.text.passages import summary_passage

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder

PER_RUN = 600
"""Posts encoded in one run: about five seconds of one core."""
NEWEST, SAMPLE = 300, 1200
"""Of a large archive, the newest stories and a fixed draw of the others are grouped."""


class EncodedStories(NamedTuple):
    frame: pl.DataFrame
    """The first post of each story, newest first, and whether it `is_sampled`."""
    vectors: PostVectors
    encoder: "Encoder | None" = None

    @property
    def waiting(self) -> int:
        return int((~self.vectors.is_known).sum()) if self.encoder else 0


def own_posts(published: pl.DataFrame) -> pl.DataFrame:
    """A comment is on someone else's subject, and an About page has no date of its own."""
    return published.filter(~pl.col("is_about"), pl.col("kind") != "comment")


def by_words(published: pl.DataFrame) -> EncodedStories:
    is_old = pl.int_range(pl.len()) >= NEWEST
    draw = pl.when(is_old).then("id").otherwise(pl.lit("")).rank("ordinal")
    frame = (
        own_posts(published)
        .sort("published_at", "id")
        .unique("story_id", keep="first", maintain_order=True)
        .reverse()
        .with_columns(is_sampled=draw <= SAMPLE)
    )
    count = frame.height
    return EncodedStories(
        frame, PostVectors(np.zeros((count, 0), np.float32), np.zeros(count, bool))
    )


def encoded(home: Home, published: pl.DataFrame, most: int = 0) -> EncodedStories:
    """With the vectors that are cached, and up to `most` new ones: the sample's first."""
    stories, encoder = by_words(published), None
    with suppress(BrainError):  # a damaged encoder must not cost the profile
        encoder = encoder_for(home)
    if encoder:
        from second_brain.models.vectors import VectorCache

        frame, cache = stories.frame, VectorCache(home, encoder)
        texts = [summary_passage(*row) for row in frame.select("title", "text").iter_rows()]
        rows, is_known = cache.known(texts)
        order = np.argsort(~frame["is_sampled"].to_numpy(), kind="stable")
        new = order[~is_known[order]][:most]
        rows[new] = cache.get([texts[n] for n in new], frame["id"].gather(new).to_list())
        is_known[new] = True
        stories = EncodedStories(frame, PostVectors(rows, is_known), encoder)
    if most:
        note_encoding(home, bool(encoder) and not stories.waiting)
    return stories
