"""Which post a row of LinkedIn's analytics is about.

The archive names a post by its share id, and most workbooks by its activity id, which is a
different number. Each way of matching is tried in turn, and a post that none settles stays
unmatched.
"""

from datetime import timedelta

import polars as pl

from second_brain.text.prose import fold

LONGEST_GAP_MS = 5000
LONGEST_SCHEDULE = timedelta(days=93)  # LinkedIn schedules up to three months ahead
FEWEST_LETTERS = 15
NUMBER_IN_LINK = r"(\d{6,20})/?(?:\?.*)?$"
SLUG_IN_LINK = r"/posts/[^/_]*_(.+)-(?:share|ugcPost|activity)-\d+"


def match_posts(figures: pl.DataFrame, shares: pl.DataFrame) -> pl.DataFrame:
    """`post_id`, `document_id` and `matched_by` for each post in `figures` that is found."""
    posts = figures.sort("id").unique("post_id", keep="first")
    shares = shares.select(
        "text", document_id="id", shared_at="published_at", share_id=_extract(NUMBER_IN_LINK)
    )
    by_id = posts.join(shares, left_on="post_id", right_on="share_id")
    found = pl.concat([_matches(by_id, "id"), _matches(_by_pair(figures, shares), "pair")]).unique(
        "post_id", keep="first", maintain_order=True
    )
    for name, find in (("time", _by_time), ("words", _by_words)):
        # A share has one activity. It may also be listed under its own id, in a newer workbook.
        taken = found.join(posts.filter("is_activity"), on="post_id", how="semi")
        candidates = find(posts.join(found, on="post_id", how="anti").filter("is_activity"), shares)
        free = candidates.join(taken, on="document_id", how="anti")
        found = pl.concat([found, _matches(free, name)])
    return found


def _by_pair(figures: pl.DataFrame, shares: pl.DataFrame) -> pl.DataFrame:
    twins = figures.drop_nulls("twin_id")
    pairs = pl.concat(
        twins.select(post_id=one, share_id=other)
        for one, other in (("post_id", "twin_id"), ("twin_id", "post_id"))
    )
    return pairs.join(shares, on="share_id").sort("post_id", "document_id")


def _by_time(posts: pl.DataFrame, shares: pl.DataFrame) -> pl.DataFrame:
    """An activity is made just after its share. Of two that follow one share, the nearer has it."""
    timed = shares.with_columns(at=_millisecond("share_id")).drop_nulls("at").sort("at")
    return (
        posts.with_columns(at=_millisecond("post_id"))
        .drop_nulls("at")
        .sort("at", "post_id")
        .join_asof(timed, on="at", tolerance=LONGEST_GAP_MS)
        .drop_nulls("document_id")
        .unique("document_id", keep="first")
    )


def _by_words(posts: pl.DataFrame, shares: pl.DataFrame) -> pl.DataFrame:
    """A scheduled post goes out long after its share was made, but its link has its first words."""
    slugs = posts.with_columns(slug=_letters(_extract(SLUG_IN_LINK).str.replace_all("%..", "")))
    slugs = slugs.filter(pl.col("slug").str.len_chars() >= FEWEST_LETTERS)
    openings = shares.head(shares.height if slugs.height else 0).with_columns(
        opening=_letters(pl.col("text").str.head(300))
    )
    wait = pl.col("published_at") - pl.col("shared_at")
    return (
        slugs.with_columns(start=pl.col("slug").str.head(FEWEST_LETTERS))
        .join(openings.with_columns(start=pl.col("opening").str.head(FEWEST_LETTERS)), on="start")
        .filter(
            pl.col("opening").str.starts_with(pl.col("slug")),
            wait.is_between(timedelta(days=-1), LONGEST_SCHEDULE),
        )
        .filter(pl.col("post_id").is_unique(), pl.col("document_id").is_unique())
    )


def _matches(found: pl.DataFrame, matched_by: str) -> pl.DataFrame:
    return found.select("post_id", "document_id").with_columns(matched_by=pl.lit(matched_by))


def _extract(pattern: str) -> pl.Expr:
    return pl.col("url").str.extract(pattern)


def _millisecond(column: str) -> pl.Expr:
    """The upper bits of a 19-digit id are Unix time. Shorter ids were counters."""
    number = pl.col(column).cast(pl.Int64, strict=False)
    return pl.when(number >= 10**18).then(number // 2**22)


def _letters(text: pl.Expr) -> pl.Expr:
    """Plain letters and digits. A link escapes any others, so they are left out of both sides."""
    return fold(text).str.replace_all("[^a-z0-9]", "")
