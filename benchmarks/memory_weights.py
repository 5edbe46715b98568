"""Fit the weights that tell a change of mind, and write them to vault/rivalry_weights.json.

Run it after any change to the signs. It reads the memories that are for tuning, and prints how each
brain of them fares under weights that were fitted to the other brains.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.labelled_memories import Subject, brains_of
from second_brain.models.encoder import Encoder, load
from second_brain.storage.home import Home
from second_brain.vault.rivalry import WEIGHTS, signs_of

Numbers = NDArray[np.float64]
CHANGE, COMPATIBLE, UNRELATED = "changes", "compatible", "unrelated"
OTHERS, PENALTY, STEPS = 3, 10, 8
FALSE_MARKS = {"words": 0.04, "meaning": 0.09}
"""The share of compatible memories that may be marked by mistake."""


class Pair(NamedTuple):
    brain: int
    label: str
    newer: str
    older: str


def pairs_in(number: int, subjects: list[Subject], encoder: Encoder) -> Iterator[Pair]:
    """Each pair in both orders, and each later memory with the closest on other subjects."""
    firsts = encoder.encode([one.first for one in subjects])
    for at, one in enumerate(subjects):
        for label, newer, older in (
            (CHANGE, one.change, one.first),
            (CHANGE, one.change_worded_alike, one.first),
            (COMPATIBLE, one.compatible, one.first),
            (COMPATIBLE, one.compatible, one.change),
            (COMPATIBLE, one.compatible_reworded, one.first),
        ):
            if newer:
                yield from (Pair(number, label, newer, older), Pair(number, label, older, newer))
        for text in (one.change, one.compatible):
            cosines = firsts @ encoder.encode([text])[0]
            cosines[at] = -1
            for other in np.argsort(-cosines)[:OTHERS]:
                yield Pair(number, UNRELATED, text, subjects[other].first)


def fitted(signs: Numbers, labels: NDArray[np.str_], false_marks: float) -> Numbers:
    """By Newton's method. The first sign is always 1, and its weight then sets the threshold."""
    penalty, weights = PENALTY * np.diag(signs.var(axis=0)), np.zeros(signs.shape[1])
    for _ in range(STEPS):
        chances = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (chances - (labels == CHANGE)) + penalty @ weights
        weights -= np.linalg.solve(signs.T * chances * (1 - chances) @ signs + penalty, slope)
    weights[0] -= np.quantile(signs[labels == COMPATIBLE] @ weights, 1 - false_marks)
    return weights


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        encoder = load(Home(Path(folder)))
    if not encoder:
        raise SystemExit("This needs the encoder. Run `brain model fetch`.")
    pairs = [
        pair for at, one in enumerate(brains_of("memories")) for pair in pairs_in(at, one, encoder)
    ]
    brains, labels = np.array([one.brain for one in pairs]), np.array([one.label for one in pairs])
    found = {}
    for name, false_marks in FALSE_MARKS.items():
        used = encoder if name == "meaning" else None
        rows = [signs_of(one.newer, one.older, used) for one in pairs]
        signs, is_marked = np.array([[*row.values()] for row in rows]), np.zeros(len(rows), bool)
        for left_out in (brains == brain for brain in np.unique(brains)):
            weights = fitted(signs[~left_out], labels[~left_out], false_marks)
            is_marked[left_out] = signs[left_out] @ weights > 0
        shares = (f"{one} {is_marked[labels == one].mean():.0%}" for one in np.unique(labels))
        print(f"Marked by {name}: {', '.join(shares)}")
        weights = fitted(signs, labels, false_marks).round(2)
        found[name] = dict(zip(rows[0], weights.tolist(), strict=True))
    WEIGHTS.write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
