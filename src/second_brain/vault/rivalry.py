"""How likely it is that a newer rule takes back an older one, though nobody said so.

No one sign of that is sure, so a logistic regression weighs them all.
`python -m benchmarks.memory_weights` fits its weights to the model-labelled memories.
"""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from second_brain.vault.statements import statement_of
from second_brain.vault.word_signs import Signs, gives_up, word_signs

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder

WEIGHTS = Path(__file__).with_name("rivalry_weights.json")
HARDLY = -5.0


def odds_of_change(newer: str, older: str, encoder: "Encoder | None" = None) -> float:
    """As a logarithm. Above 0, the older is worth marking."""
    new, old = statement_of(newer), statement_of(older)
    if new.is_addition or not (new.terms and old.terms):
        return HARDLY
    if gives_up(new, old):  # the encoder knows only that the rest of the two is unlike
        encoder = None
    weights = _weights()["meaning" if encoder else "words"]
    return sum(weights[name] * value for name, value in signs_of(newer, older, encoder).items())


def signs_of(newer: str, older: str, encoder: "Encoder | None") -> Signs:
    signs = {"to begin with": 1.0} | word_signs(newer, older)
    if encoder:
        from second_brain.vault.meaning_signs import meaning_signs

        signs |= meaning_signs(newer, older, encoder)
        for name in ("closeness of topics", "likeness of what differs, in context"):
            for case in ("a value differs", "worded alike"):
                signs[f"{name}, where {case}"] = (signs[name] - 0.4) * signs[case]
    return signs


@cache
def _weights() -> dict[str, Signs]:
    found: dict[str, Signs] = json.loads(WEIGHTS.read_bytes())
    return found
