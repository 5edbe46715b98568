"""Comparing a group of posts with the rest, without claiming more than the data can carry."""

from math import exp, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

import polars as pl

ERA = 30
"""Posts to a stretch of the audience's growth."""
RISK = 0.05
"""The chance of any false finding, over all of one platform's comparisons together."""
POWER = 0.8
"""The chance that an experiment finds a difference which is there."""


class Ratio(NamedTuple):
    ratio: float
    low: float
    high: float


def with_lift(posts: pl.DataFrame) -> pl.DataFrame:
    """Add `lift`: the log of `value`, less what was usual then. `posts` are oldest first.

    What was usual is a straight line through each era, so that a later post does not win just
    because the audience grew, and a viral one does not outweigh all the others.
    """
    time, level = pl.col("time"), pl.col("level")
    slope = ((time * level).sum() / (time * time).sum()).over("era").fill_nan(0)
    return (
        posts.with_columns(
            era=pl.int_range(pl.len()) * eras(posts.height) // pl.len(),
            time=pl.col("published_at").dt.epoch("s") / 86400,
            level=pl.col("value").clip(lower_bound=0).log1p(),
        )
        .with_columns(time - time.mean().over("era"), level - level.mean().over("era"))
        .with_columns(lift=(level - slope * time).round(9))
        .drop("era", "time", "level")
    )


def eras(posts: int) -> int:
    return max(posts // ERA, 1)


def compare(lifts: pl.Series, is_inside: pl.Series, comparisons: int) -> Ratio:
    """The ratio of geometric means, with an interval widened for every comparison (Bonferroni).

    A small group that happens to agree with itself is given the spread of all posts instead.
    """
    sides = [lifts.filter(is_inside).to_list(), lifts.filter(~is_inside).to_list()]
    means = [sum(side) / len(side) for side in sides]
    squares = [sum((x - mean) ** 2 for x in side) for side, mean in zip(sides, means, strict=True)]
    freedom = len(lifts) - 2 * eras(len(lifts)) - 1
    pooled = sum(squares) / freedom
    variance = sum(
        max(total / (len(side) - 1), pooled) / len(side)
        for side, total in zip(sides, squares, strict=True)
    )
    middle = gap(lifts, is_inside)
    margin = t_quantile(1 - RISK / 2 / comparisons, freedom) * sqrt(variance)
    return Ratio(exp(middle), exp(middle - margin), exp(middle + margin))


def gap(lifts: pl.Series, is_inside: pl.Series) -> float:
    """The log of a group's ratio to the rest."""
    return fmean(lifts.filter(is_inside)) - fmean(lifts.filter(~is_inside))


def posts_needed(effect: float) -> float:
    """On each side of one planned comparison, to find a gap of so many standard deviations."""
    sure, likely = (NormalDist().inv_cdf(share) for share in (1 - RISK / 2, POWER))
    return 2 * ((sure + likely) / effect) ** 2 + sure**2 / 4  # the last term allows for Student's t


def chance_of_right_call(effect: float, each: int) -> float:
    """Of telling such a gap from none, by whether so many posts a side show over half of it."""
    return NormalDist().cdf(effect / 2 * sqrt(each / 2))


def t_quantile(share: float, freedom: int) -> float:
    """Student's t, by Fisher's expansion: within 1% from 8 degrees of freedom."""
    z = NormalDist().inv_cdf(share)
    return (
        z
        + (z**3 + z) / (4 * freedom)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    )
