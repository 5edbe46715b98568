"""Posts as points: their words, and where the encoder has read them, their meaning."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from second_brain.profile.pillars.terms import WEIGHTS

Points = NDArray[np.float32]
Labels = NDArray[np.int64]
MOST_TERMS = 600
WORDS_BESIDE_MEANING = 0.8
STARTS, ROUNDS = 8, 25


class PostVectors(NamedTuple):
    rows: Points
    """One for each post; zero where it is not known. With no encoder they have no columns."""
    is_known: NDArray[np.bool_]


def points_of(terms: pl.DataFrame, vectors: PostVectors) -> Points:
    """Unit rows. What all of the author's posts have in common is taken out of their meaning."""
    count = len(vectors.rows)
    weighted = terms.group_by("row", "key").agg(
        weight=pl.col("origin").unique().replace_strict(WEIGHTS, return_dtype=pl.Float64).sum()
    )
    kept = (
        weighted.group_by("key")
        .agg(total=pl.sum("weight").round(3), rarity=(count / pl.len()).log())
        .sort("total", "key", descending=True)
        .head(MOST_TERMS)
        .with_row_index("column")
    )
    cells = weighted.join(kept, on="key")
    words = np.zeros((count, kept.height), np.float32)
    values = cells["weight"] * cells["rarity"].sqrt()
    words[cells["row"].to_numpy(), cells["column"].to_numpy()] = values.to_numpy()
    meaning = vectors.rows.copy()
    if vectors.is_known.any():
        meaning[vectors.is_known] -= meaning[vectors.is_known].mean(axis=0)
    return unit(np.hstack([unit(meaning), WORDS_BESIDE_MEANING * unit(words)]))


def unit(rows: Points) -> Points:
    scaled: Points = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6)
    return scaled


def centres_of(points: Points, labels: Labels, count: int) -> Points:
    """The direction of each group. A label of -1 is no group's."""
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
