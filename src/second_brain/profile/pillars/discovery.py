"""Finding the few groups of posts that are subjects."""

from collections.abc import Callable, Collection
from math import sqrt

import numpy as np
import polars as pl
from numpy.typing import NDArray

from second_brain.profile.pillars import space
from second_brain.profile.pillars.naming import LEAST_FIT, GroupName, Meaning, names_of
from second_brain.profile.pillars.space import Labels, Points
from second_brain.profile.topics.discovery import is_a_place

LEAST_POSTS, LEAST_IN_A_PILLAR, MOST_PILLARS = 15, 3, 10
SPARE = 3
"""More groups are made than are kept, so that stray posts have somewhere to go."""
SAME_SUBJECT = 0.4
"""Two groups whose centres are this close are one."""
LEAST_CLOSENESS, ACCIDENT = 0.15, 0.05
DESCRIBES = 0.25
"""A name that is so near a group's meaning speaks for the posts that lack it too."""
AS_CLOSE, CLOSE_ENOUGH = 0.4, 0.2
"""Beside the usual closeness of the posts that have a pillar's name, what one without it needs."""
FEWEST_PILLARS, SMALLEST_SHARE, ALIKE, MOST_TRIED = 5, 0.015, 0.3, 30
Groups = dict[str, Labels]


def discover(
    points: Points,
    terms: pl.DataFrame,
    rows: Labels,
    unfit: Collection[str],
    meaning: Meaning | None,
) -> list[Labels]:
    """The rows of each pillar, out of the rows of these points, largest first."""
    has_terms = points.any(axis=1)
    rows, own = rows[has_terms], points[has_terms]
    if len(rows) < LEAST_POSTS:
        return []
    count = min(round(sqrt(len(rows))), MOST_PILLARS + SPARE)
    labels = _joined(own, space.cluster(own, count), count)
    centres = space.centres_of(own, labels, count)
    is_near = (own * centres[labels]).sum(axis=1) >= LEAST_CLOSENESS
    groups = {str(label): rows[is_near & (labels == label)] for label in range(count)}
    place = dict(zip(rows.tolist(), range(len(rows)), strict=True))

    def at(some: Labels) -> Points:
        return own[[place[row] for row in some.tolist()]]

    def kept(groups: Groups, least: int) -> list[Labels]:
        """The groups that have a name, without their strays, the best first."""
        found = []
        for group, name in names_of(terms, _framed(groups, rows), unfit, meaning).items():
            members = _true_to(name, groups[group])
            members = members[_belongs(at(members), np.isin(members, list(name.rows)))]
            if name.fit >= LEAST_FIT and len(members) >= least:
                found.append((members, name.fit))
        return [one for one, _ in sorted(found, key=lambda pair: -len(pair[0]) * pair[1])]

    found = kept(groups, LEAST_IN_A_PILLAR)[:MOST_PILLARS]
    left = np.setdiff1d(rows, np.concatenate([rows[:0], *found]))
    if len(found) < MOST_PILLARS and len(left) >= LEAST_POSTS:
        least = max(
            LEAST_IN_A_PILLAR + (len(found) >= FEWEST_PILLARS), round(SMALLEST_SHARE * len(rows))
        )
        taken = {str(number): one for number, one in enumerate(found)}
        more = _around_terms(terms, left, at, least, unfit, meaning)
        whole = kept(taken | more, least)
        found += [one for one in whole if one[0] in left][: MOST_PILLARS - len(found)]
    return sorted(found, key=len, reverse=True)


def _framed(groups: Groups, rows: Labels) -> pl.DataFrame:
    """The `group` of each `row`, or null."""
    group_of = {row: name for name, members in groups.items() for row in members.tolist()}
    columns = {"row": rows, "group": [group_of.get(row) for row in rows.tolist()]}
    return pl.DataFrame(columns, {"row": pl.UInt32, "group": pl.String})


def _closeness(points: Points, is_core: NDArray[np.bool_]) -> Points:
    """Of each post to the centre of the core. A post has no part in the centre that it faces."""
    others = points[is_core].sum(axis=0) - points * is_core[:, None]
    closeness: Points = (points * space.unit(others)).sum(axis=1)
    return closeness


def _belongs(points: Points, is_named: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Every post has a nearest group. One that lacks its name must be like those that have it."""
    if is_named.sum() < 2:
        return np.ones(len(points), np.bool_)
    closeness = _closeness(points, is_named)
    least = np.clip(AS_CLOSE * np.median(closeness[is_named]), LEAST_CLOSENESS, CLOSE_ENOUGH)
    return is_named | (closeness >= least)


def _around_terms(
    terms: pl.DataFrame,
    left: Labels,
    at: Callable[[Labels], Points],
    least: int,
    unfit: Collection[str],
    meaning: Meaning | None,
) -> Groups:
    """Among the posts that are `left`, those that one term heads and that are alike besides.

    A wide-ranging author has subjects that are too small for k-means to give a group each.
    """
    is_left = pl.col("row").is_in(left.tolist())
    candidates = (
        terms.filter(pl.col("origin") != "opening", pl.col("is_noun"))
        .filter(~pl.col("key").is_in(list(unfit)))
        .group_by("key")
        .agg(
            pl.min("label"),
            rows=pl.col("row").filter(is_left).unique().sort(),
            all=pl.col("row").n_unique(),
        )
        .with_columns(own=pl.col("rows").list.len())
        .filter(pl.col("own") >= least, pl.col("own") >= pl.col("all") / 2)
        .sort("own", "key", descending=True)
        .head(MOST_TRIED)
    )
    found: Groups = {}
    for key, label, headed in candidates.select("key", "label", "rows").iter_rows():
        rows = np.intersect1d(headed, left)
        if len(rows) < least or (meaning and meaning([label], rows.tolist())[0] < DESCRIBES):
            continue
        if np.median(_closeness(at(rows), np.ones(len(rows), np.bool_))) >= ALIKE:
            found[f"term {key}"], left = rows, np.setdiff1d(left, rows)
    return found


def _true_to(name: GroupName, rows: Labels) -> Labels:
    """The posts of a group that can be said to be about its name: all, some or none.

    A group of leftovers is named after the few of them that share a term. So is one of
    everyday life, after the town that it is lived in.
    """
    is_vague = name.near < DESCRIBES or is_a_place(name.labels[0])
    if is_vague and 2 * len(name.rows) < len(rows):
        rows = rows[np.isin(rows, list(name.rows))]
    # A handful of posts that share a tag and no meaning is an accident.
    least = LEAST_IN_A_PILLAR * (2 if name.near <= ACCIDENT else 1)
    return rows if len(rows) >= least else rows[:0]


def _joined(points: Points, labels: Labels, count: int) -> Labels:
    """A large subject is cut into several groups, which this puts together again."""
    while True:
        centres = space.centres_of(points, labels, count)
        closeness = np.triu(centres @ centres.T, 1)
        if closeness.max() < SAME_SUBJECT:
            return labels
        kept, lost = np.unravel_index(closeness.argmax(), closeness.shape)
        labels = np.where(labels == lost, kept, labels)
