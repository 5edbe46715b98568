"""Phrases that might be topics, and what can be counted about each.

A candidate is a run of up to three content words. Each story votes for the few that it repeats,
or puts in its title or tags, and that are rare in the language at large.
"""

from datetime import timedelta

import polars as pl

from second_brain.profile.topics import vocabulary
from second_brain.text.prose import TOKEN

LEAST_STORIES, VOTES, SHORTLIST = 3, 4, 200
RECENT = timedelta(days=730)
TITLE_WEIGHT, TAG_WEIGHT, PHRASE_WEIGHT = 3, 2, 1.25
PLAINEST, MOST_RARITY = 6.5, 3.5
"""A word's rarity is how far it is below the first on the Zipf scale; a phrase's, the sum."""


def candidates(sample: pl.DataFrame) -> pl.DataFrame:
    """The phrases with most votes, over all time or lately. `sample` has a row for each story."""
    tokens = tokens_of(sample)
    runs = runs_of(tokens)
    age = pl.col("published_at").max() - pl.col("published_at")
    votes = _votes(runs, sample.select(age <= RECENT).to_series())
    shortlist = pl.concat(
        votes.top_k(SHORTLIST, by=[name, "key"]) for name in ("votes", "recent_votes")
    ).unique("id")
    usage = _usage(runs.join(shortlist, on="id", how="semi"))
    own_zipf = (pl.col("uses") / tokens.height).log10() + 9
    return shortlist.join(usage, on="id").with_columns(lift=own_zipf - pl.col("zipf")).drop("id")


def tokens_of(sample: pl.DataFrame) -> pl.DataFrame:
    """Each token of each `title` and `text`, with its row as `story`."""
    tokens = pl.concat(
        sample.select(token=(pl.col(part) + "\n").str.extract_all(TOKEN), is_title=part == "title")
        .with_row_index("story")
        .explode("token")
        for part in ("title", "text")
    )
    known = vocabulary.describe(
        tokens.group_by("token").len("count"), vocabulary.languages_of(sample["text"])
    )
    return tokens.join(known, on="token", how="left", maintain_order="left")


def runs_of(tokens: pl.DataFrame) -> pl.DataFrame:
    """Each use of each candidate. Its key has no spaces, so that a hashtag is the same phrase."""
    is_content, is_tag = pl.col("is_content"), pl.col("is_tag")
    is_plain = is_content & ~is_tag
    tokens = tokens.with_columns(is_tag=pl.col("token").str.starts_with("#")).with_columns(
        is_led=pl.col("is_lead").shift(fill_value=False),
        is_inner=pl.col("is_word").shift(fill_value=False) & ~pl.col("is_title"),
        is_joined=is_content.shift(fill_value=False) & ~is_tag,
        goes_on=is_plain.shift(-1, fill_value=False),
    )
    shapes = {
        1: is_content,
        2: is_content & is_plain.shift(-1),
        3: is_content & (is_plain | pl.col("is_link")).shift(-1) & is_plain.shift(-2),
    }
    found = []
    for size, shape in shapes.items():
        starts = tokens.select(shape.arg_true()).to_series()
        keys = pl.select(key=pl.concat_str(tokens["stem"].gather(starts + n) for n in range(size)))
        found.append(keys.with_columns(start=starts, size=size, id=pl.col("key").hash()))
    runs = pl.concat(found).filter(pl.len().over("id") >= LEAST_STORIES)
    return pl.concat(_described(runs.filter(size=size), size, tokens) for size in shapes)


def _described(runs: pl.DataFrame, size: int, tokens: pl.DataFrame) -> pl.DataFrame:
    parts = [tokens[runs["start"] + n] for n in range(size)]
    first, last = parts[0], parts[-1]
    return runs.with_columns(
        *first.select("story", "is_title", "is_tag", "is_led", "is_inner"),
        token=pl.concat_str((part["token"] for part in parts), separator=" "),
        spelling=pl.concat_str((part["word"] for part in parts), separator=" "),
        rarity=pl.sum_horizontal((PLAINEST - part["zipf"]).clip(0) for part in parts),
        zipf=pl.sum_horizontal(part["zipf"] - 9 for part in parts) + 9,
        is_capital=first["is_capital"] & last["is_capital"],
        is_whole=~first["is_joined"] & ~last["goes_on"],
    )


def _votes(runs: pl.DataFrame, is_recent: pl.Series) -> pl.DataFrame:
    stress = pl.col("uses") + TITLE_WEIGHT * pl.col("titled") + TAG_WEIGHT * pl.col("tagged")
    weight = (
        stress.log1p()
        * pl.col("rarity").clip(upper_bound=MOST_RARITY)
        * pl.when(pl.col("size") > 1).then(PHRASE_WEIGHT).otherwise(1)
    )
    place = pl.col("weight").rank("max", descending=True).over("story")
    stories = (
        runs.group_by("story", "id")
        .agg(
            pl.min("rarity"),
            pl.max("size"),
            uses=pl.len(),
            titled=pl.col("is_title").any(),
            tagged=pl.col("is_tag").any(),
        )
        .filter(pl.len().over("id") >= LEAST_STORIES)
        .with_columns(stress=stress, weight=weight.round(6))
        .with_columns(place=place)
        # In hundredths, so that a sum does not depend on the order that threads add in.
        .with_columns(
            vote=(100 / pl.col("place").sqrt()).cast(pl.Int64) * (pl.col("place") <= VOTES)
        )
    )
    return (
        stories.with_columns(recent=pl.col("vote") * is_recent.gather(stories["story"]))
        .group_by("id")
        .agg(
            pl.sum("titled", "tagged"),
            stories=pl.len(),
            stressed=(pl.col("stress") > 1).sum(),
            votes=pl.sum("vote") / 100,
            recent_votes=pl.sum("recent") / 100,
            recent_stories=(pl.col("recent") > 0).sum(),
        )
        .filter(pl.col("votes") > 0)
        .join(runs.select("id", "key").unique("id"), on="id")
    )


def _usage(runs: pl.DataFrame) -> pl.DataFrame:
    """How each is used, and its best spelling: spaced out, and as it is inside a sentence."""
    is_inner = pl.col("is_inner") & ~pl.col("is_tag")
    token = pl.col("token")
    spaced_uses = pl.col("uses").filter(pl.col("size") > 1).sum().over("id")
    only_opens = (pl.col("inner") == 0) & token.str.contains(r"^\p{Lu}\p{Ll}+ [\p{Ll} ]+$")
    labels = (
        runs.with_columns(pl.col("token").str.normalize("NFKC"))
        .with_columns(pl.col("token").str.replace_all(vocabulary.AFFIXES, ""))
        .group_by("id", "token")
        .agg(pl.max("size"), inner=is_inner.sum(), uses=pl.len())
        .with_columns(is_spaced=(pl.col("size") > 1) & (spaced_uses > 1))
        .sort("is_spaced", "inner", "uses", "token")
        .with_columns(token=pl.when(only_opens).then(token.str.to_lowercase()).otherwise(token))
        .group_by("id")
        .agg(label=pl.last("token"))
    )
    return (
        runs.group_by("id")
        .agg(
            pl.max("zipf"),
            uses=pl.len(),
            spellings=pl.col("spelling").unique().sort(),
            whole=pl.mean("is_whole"),
            inner=is_inner.sum(),
            capitals=(pl.col("is_capital") & is_inner).sum(),
            led=(pl.col("is_led") & is_inner).sum(),
        )
        .join(labels, on="id")
    )
