"""Posts as points: their words, and where the encoder has read them, their meaning."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from second_brain.profile.pillars.terms import WEIGHTS

Points = NDArray[np.float32]
Labels = NDArray[np.int64]
MOST_TERMS, AT_ONCE = 600, 2000
WORDS_BESIDE_MEANING = 0.8
STARTS, ROUNDS, LEAST_FOR_A_CENTRE = 8, 25, 6


class PostVectors(NamedTuple):
    rows: Points
    """One for each post; zero where it is not known. With no encoder they have no columns."""
    is_known: NDArray[np.bool_]


class PostSpace:
    """What all of the author's posts have in common is taken out of their meaning."""

    def __init__(self, terms: pl.DataFrame, vectors: PostVectors, is_sampled: pl.Series) -> None:
        weighted = (
            terms.unique(["row", "key", "origin"])
            .with_columns(weight=pl.col("origin").replace_strict(WEIGHTS, return_dtype=pl.Float64))
            .group_by("row", "key")
            .agg(pl.sum("weight"))
        )
        kept = (
            weighted.filter(is_sampled.gather(weighted["row"]))
            .group_by("key")
            .agg(total=pl.sum("weight").round(3), rarity=(is_sampled.sum() / pl.len()).log())
            .sort("total", "key", descending=True)
            .head(MOST_TERMS)
            .with_row_index("column")
        )
        cells = weighted.join(kept, on="key")
        self._rows, self._columns = cells["row"].to_numpy(), cells["column"].to_numpy()
        self._values = (cells["weight"] * cells["rarity"].sqrt()).to_numpy()
        self._terms, self._vectors = kept.height, vectors
        self._usual = vectors.rows.sum(axis=0) / max(int(vectors.is_known.sum()), 1)

    def points(self, rows: Labels) -> Points:
        """A unit row for each of these posts."""
        place = np.full(len(self._vectors.rows), -1)
        place[rows] = np.arange(len(rows))
        places = place[self._rows]
        is_asked = places >= 0
        words = np.zeros((len(rows), self._terms), np.float32)
        words[places[is_asked], self._columns[is_asked]] = self._values[is_asked]
        meaning = (self._vectors.rows[rows] - self._usual) * self._vectors.is_known[rows, None]
        return unit(np.hstack([unit(meaning), WORDS_BESIDE_MEANING * unit(words)]))

    def theme(self, rows: list[int]) -> Points:
        """The direction in which these posts' meaning differs from the author's usual."""
        apart = (self._vectors.rows[rows] - self._usual) * self._vectors.is_known[rows, None]
        theme: Points = unit(apart.sum(axis=0, keepdims=True))[0]
        return theme

    def kinship(self, rows: Labels) -> Points:
        """How near in meaning alone each of these posts is to the others.

        It is 1 for a post that has no vector, and where they are too few to have a centre.
        """
        found, is_known = np.ones(len(rows), np.float32), self._vectors.is_known[rows]
        if is_known.sum() >= LEAST_FOR_A_CENTRE:
            meaning = unit(self._vectors.rows[rows[is_known]] - self._usual)
            found[is_known] = (meaning * unit(meaning.sum(axis=0) - meaning)).sum(axis=1)
        return found

    def closeness(self, labels: Labels, count: int) -> Points:
        """Of every post to the centre of each group. A label of -1 is no group's."""
        members = np.flatnonzero(labels >= 0)
        centres = centres_of(self.points(members), labels[members], count)
        parts = np.array_split(np.arange(len(labels)), len(labels) // AT_ONCE + 1)
        return np.vstack([self.points(rows) @ centres.T for rows in parts])


def unit(rows: Points) -> Points:
    scaled: Points = rows / np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-6)[:, None]
    return scaled


def centres_of(points: Points, labels: Labels, count: int) -> Points:
    """The direction of each group."""
    return unit((labels == np.arange(count)[:, None]).astype(np.float32) @ points)


def cluster(points: Points, count: int) -> Labels:
    """Spherical k-means: the tightest of several k-means++ starts, from a fixed seed."""
    random = np.random.RandomState(0)  # unlike `Generator`, its stream is the same in any release
    best, labels = -1.0, np.zeros(len(points), np.int64)
    for _ in range(STARTS):
        centres = points[[random.randint(len(points))]]
        while len(centres) < count:
            far = (1.001 - (points @ centres.T).max(axis=1)).astype(np.float64) ** 2
            drawn = points[random.choice(len(points), 4, p=far / far.sum())]
            # Of a few far posts, the one with most others near it.
            gain = np.maximum(points @ drawn.T, (points @ centres.T).max(axis=1)[:, None])
            centres = np.vstack([centres, drawn[gain.sum(axis=0).argmax()]])
        found = np.full(len(points), -1)
        for _ in range(ROUNDS):
            before, found = found, (points @ centres.T).argmax(axis=1)
            if (before == found).all():
                break
            centres = centres_of(points, found, count)
        if (tightness := round(float((points @ centres.T).max(axis=1).mean()), 5)) > best:
            best, labels = tightness, found
    return labels
