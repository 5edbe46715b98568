"""Whether a later post took a subject up, judged by its rarer words, in any language."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

import polars as pl

from second_brain.storage.rows import Row
from second_brain.studio.passages import HEADING, Posts
from second_brain.text import prose
from second_brain.text.words import fold

OPENING, STEM, MOST_WORDS = 700, 5, 12
"""A post is about what its title and first characters say. Words are compared by their start."""
COVERED = 0.45
"""The share of a subject's words, weighted by rarity, that a post must open with."""


class FollowUps:
    def __init__(self, posts: Posts) -> None:
        self._posts = posts.latest().frame.filter(pl.col("kind") != "comment")

    def exist(self, subjects: Sequence[tuple[str, datetime]]) -> list[bool]:
        """For each text and time, whether a post after that time opens on the same subject."""
        if not subjects or self._posts.is_empty():
            return [False] * len(subjects)
        asked = pl.DataFrame(
            subjects, {"text": pl.String, "after": pl.Datetime("us")}, orient="row"
        )
        rarity = self._openings.group_by("stem").agg(
            weight=((self._posts.height + 1) / pl.len()).log()
        )
        wanted = (
            _stems(asked.with_row_index("subject"))
            .join(rarity, on="stem")  # a word that opens no post tells none from another
            .sort("weight", "stem", descending=True)
            .filter(pl.int_range(pl.len()).over("subject") < MOST_WORDS)
            .with_columns(share=pl.col("weight") / pl.sum("weight").over("subject"))
        )
        covered = (
            wanted.join(self._openings, on="stem")
            .filter(pl.col("published_at") > pl.col("after"))
            .group_by("subject", "id")
            .agg(pl.sum("share").round(6), pl.len())
            .filter(pl.col("share") >= COVERED, (pl.col("len") > 1) | (pl.col("share") == 1))
        )
        found = set(covered["subject"])
        return [number in found for number in range(len(subjects))]

    def touching(self, subject: str, after: datetime) -> list[Row]:
        """The later posts that are headed by the subject's rarest name, newest first."""
        words = (word for word in re.findall(r"\w{3,}", subject) if word[0].isupper())
        headed = sorted(
            (self._named.get(fold(one).removesuffix("s"), []) for one in words), key=len
        )
        later = ([row for row in rows if row["published_at"] > after] for rows in headed)
        return next(filter(None, later), [])

    @cached_property
    def _named(self) -> dict[str, list[Row]]:
        """For each word that mostly has a capital inside a sentence, the posts that it heads."""
        word, opening = pl.col("word"), pl.col("text").str.head(OPENING)
        key = prose.fold(word).str.strip_suffix("s")
        names = (
            self._posts.select(word=opening.str.extract_all(r"\p{Ll},? #?\pL{3,}"))
            .explode("word")
            .select(word.str.extract(r"\pL+$", 0))
            .group_by(key)
            .agg(capitals=word.str.contains(r"\p{Lu}").mean())
            .filter(pl.col("capitals") > 0.6)
        )
        return (
            self._posts.select("id", "title", "published_at", opening, word=prose.words(HEADING))
            .explode("word")
            .with_columns(key)
            .unique(["id", "word"], maintain_order=True)
            .join(names, on="word", how="semi", maintain_order="left")
            .rows_by_key("word", named=True)
        )

    @cached_property
    def _openings(self) -> pl.DataFrame:
        opening = pl.col("text").str.head(OPENING)
        text = pl.concat_str("title", opening, separator="\n", ignore_nulls=True)
        return _stems(self._posts.select("id", "published_at", text=text))


def _stems(texts: pl.DataFrame) -> pl.DataFrame:
    stems = prose.words(pl.col("text")).list.eval(pl.element().str.head(STEM)).list.unique()
    return texts.with_columns(stem=stems).drop("text").explode("stem")
