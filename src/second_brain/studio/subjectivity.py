"""How much a sentence sounds like a view, and not like a description, a story or a step.

It is one direction among the default encoder's vectors, which `python -m benchmarks.subjectivity`
fits to invented English sentences.
"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from second_brain.models.encoder import Vectors

WEIGHTS = Path(__file__).with_name("subjectivity_weights.json")


def subjectivity(vectors: "Vectors") -> list[float]:
    """For each sentence, about 1 for a plain view and about -1 for a plain fact."""
    fitted = json.loads(WEIGHTS.read_bytes())
    scores: list[float] = (vectors @ fitted["weights"] + fitted["bias"]).tolist()
    return scores
