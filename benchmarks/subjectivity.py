"""Fit the weights that tell a view by its meaning, and write studio/subjectivity_weights.json.

It reads labelled/views.txt, and prints how each subject there fares under weights that were fitted
to the other subjects. It needs the default encoder.
"""

import json
import tempfile
from pathlib import Path

import numpy as np

from second_brain.models.encoder import Vectors
from second_brain.models.installed import encoder_for
from second_brain.storage.home import Home
from second_brain.studio.subjectivity import WEIGHTS

LABELLED = Path(__file__).with_name("labelled") / "views.txt"
RIDGE = 1.0


def fit(vectors: Vectors, labels: Vectors) -> tuple[Vectors, float]:
    """Ridge regression: the weights and the bias."""
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    weights = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(len(mean)), centred.T @ labels)
    return weights, float(labels.mean() - mean @ weights)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if not (encoder := encoder_for(Home(Path(folder)))):
            raise SystemExit("There is no encoder. Run `brain model fetch`.")
    paragraphs = LABELLED.read_text(encoding="utf-8").split("\n\n")[1:]
    lines = [(at, line) for at, one in enumerate(paragraphs) for line in one.splitlines()]
    subjects = np.array([at for at, _ in lines])
    labels = np.array([1 if line[0] == "+" else -1 for _, line in lines], np.float32)
    vectors = encoder.encode([line[2:] for _, line in lines])
    right = 0
    for is_aside in (subjects == at for at in range(len(paragraphs))):
        weights, bias = fit(vectors[~is_aside], labels[~is_aside])
        right += (np.sign(vectors[is_aside] @ weights + bias) == labels[is_aside]).sum()
    print(f"{right} of {len(lines)} sentences are told right, on subjects that were set aside.")
    weights, bias = fit(vectors, labels)
    fitted = {"bias": round(bias, 3), "weights": [round(one, 3) for one in weights.tolist()]}
    WEIGHTS.write_text(json.dumps(fitted) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
