"""Published near-copies of known AI drafts. They count for facts, but not for voice."""

from datetime import timedelta

import polars as pl

from second_brain.text.prose import words

CONTAINED = 0.6
"""The share of a post's three-word runs that one draft must have."""
LEAST_WORDS = 8
PROBE, PROBES, SUSPECTS = r"[^\n*_`#'’\"“”]{24}", 12, 8
CLOCK_SLACK = timedelta(days=1)


def find_echoes(posts: pl.DataFrame, documents: pl.DataFrame, ai_drafts: list[str]) -> set[str]:
    """The ids of those `posts` that an AI draft, or an assistant's turn in a chat, already had."""
    is_chat, is_ai = pl.col("kind") == "chat", pl.col("provenance") == "ai-draft"
    told = documents.filter(is_ai & ~is_chat)["story_id"]
    found = set(posts.filter(pl.col("story_id").is_in(told.implode()))["id"])
    stored = documents.filter(is_ai | is_chat).select(
        "text", is_ai=is_ai, said_at=pl.when(is_chat).then("published_at")
    )
    files = pl.DataFrame([(text, True, None) for text in ai_drafts], stored.schema, orient="row")
    sources = pl.concat([stored, files])
    if not sources["is_ai"].any():
        return found
    # Whoever had the words first wrote them: an assistant may only be repeating the author.
    first = (
        _containing(posts, sources)
        .filter((pl.col("said_at") <= pl.col("published_at") + CLOCK_SLACK).fill_null(True))
        .sort("said_at", "is_ai")
        .unique("id", keep="first")
    )
    return found | set(first.filter("is_ai")["id"])


def _containing(posts: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """Each post beside each source that contains it. A few literal probes find the suspects."""
    place = pl.int_range(pl.len()).over("id")
    probes = (
        posts.select("id", probe=pl.col("text").str.extract_all(PROBE))
        .explode("probe")
        .drop_nulls()
        .filter(place % (pl.len().over("id") // PROBES).clip(1) == 0)
    )
    sought = pl.lit(probes["probe"].unique()).implode()
    numbered = sources.with_row_index("source")
    suspects = (
        numbered.select("source", probe=pl.col("text").str.extract_many(sought, overlapping=True))
        .explode("probe")
        .unique()
        .join(probes, on="probe")
        .group_by("id", "source")
        .len()
        .sort("len", "source", descending=[True, False])
        .filter(place < SUSPECTS)
    )
    pairs = suspects.join(posts.select("id", "published_at", post="text"), on="id").join(
        numbered, on="source"
    )
    shares = [
        _share(post, source)
        for post, source in pairs.select(words(pl.col("post")), words(pl.col("text"))).iter_rows()
    ]
    return pairs.filter(pl.Series(shares, dtype=pl.Float64) >= CONTAINED)


def _share(post: list[str], source: list[str]) -> float:
    if len(post) < LEAST_WORDS:
        return 0
    own, other = (set(zip(text, text[1:], text[2:], strict=False)) for text in (post, source))
    return len(own & other) / len(own)
