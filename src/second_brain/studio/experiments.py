"""What to do about figures that prove nothing yet: what the extremes share, and a test to run."""

from collections.abc import Sequence
from math import ceil, exp, log
from typing import NamedTuple

import polars as pl

from second_brain.storage.rows import Row
from second_brain.studio import statistics

MOST_EXTREMES, MOST_TRAITS = 5, 3
WORTH_FINDING, MOST_EXPECTED = 1.5, 2.0
"""A test is sized for a difference between these. The largest gap seen is partly luck."""
TRIAL_SIZES, GOOD_ODDS = range(3, 9), 0.75
"""Posts a side that someone would publish. The fewest that give the right call so often will do."""
Trait = tuple[str, str, pl.Series]
"""A dimension, a group in it, and whether each post is in that group."""


class Extremes(NamedTuple):
    posts: list[Row]
    shared: list[Row]
    """Traits that most of them have, and few at the other end."""


class Experiment(NamedTuple):
    dimension: str
    group: str
    ratio: float
    """What the group's posts have had so far, against the rest."""
    posts: int
    sought: float
    """The ratio that the test would show."""
    each: int
    """Posts to publish of the group, and as many that are not."""
    bar: float
    """The ratio from which the group is taken to do better."""
    odds: float
    """The chance that this call is right, whether the real ratio is `sought` or 1."""
    proof: int
    """How many posts a side it would take to be sure."""


def extremes(posts: pl.DataFrame, traits: Sequence[Trait]) -> tuple[Extremes, Extremes]:
    """The best and the worst posts against their time."""
    count = min(MOST_EXTREMES, posts.height // 2, max(posts.height // 4, 2))
    if posts.height < 4 or posts["value"].n_unique() < 2:
        return Extremes([], []), Extremes([], [])
    order = posts.select(pl.arg_sort_by("lift", "id")).to_series()
    best, worst = order.reverse().head(count), order.head(count)

    def end(own: pl.Series, other: pl.Series) -> Extremes:
        shared = [
            {"dimension": dimension, "group": group, "own": has, "other": lacks}
            for dimension, group, inside in traits
            if (has := int(inside.gather(own).sum())) > count / 2
            and has - (lacks := int(inside.gather(other).sum())) >= 2
            and has / count > inside.sum() / len(inside)
        ]
        shared.sort(key=lambda trait: trait["other"] - trait["own"])  # type: ignore[operator]
        return Extremes(posts[own].to_dicts(), shared[:MOST_TRAITS])

    return end(best, worst), end(worst, best)


def experiment(
    posts: pl.DataFrame, traits: Sequence[Trait], groups: Sequence[Row]
) -> Experiment | None:
    """The most promising kind of post that has not been shown to do better."""
    settled = {(g["dimension"], g["group"]) for g in groups if g["verdict"] in ("better", "worse")}
    lifts, found = posts["lift"], []
    for dimension, group, inside in traits:
        count = int(inside.sum())
        if (dimension, group) not in settled and min(count, len(inside) - count) >= 3:
            gap = statistics.gap(lifts, inside)
            # Gaps are ranked by how many standard errors they are.
            found.append(
                (gap * (count * (len(inside) - count)) ** 0.5, gap, dimension, group, count)
            )
    spread = posts.select(pl.col("lift").std()).item()
    if not found or not spread or max(found)[0] <= 0:
        return None
    _, gap, dimension, group, count = max(found)
    ratio = exp(gap)
    sought = round(min(max(ratio, WORTH_FINDING), MOST_EXPECTED), 1)
    effect = log(sought) / spread
    odds = {each: statistics.chance_of_right_call(effect, each) for each in TRIAL_SIZES}
    each = next((each for each, chance in odds.items() if chance >= GOOD_ODDS), max(odds))
    proof = max(ceil(statistics.posts_needed(effect)), each)
    return Experiment(dimension, group, ratio, count, sought, each, sought**0.5, odds[each], proof)
