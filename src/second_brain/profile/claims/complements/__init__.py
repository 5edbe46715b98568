"""What follows a frame. `{joined}` in frames.toml is the function `joined` here.

Each takes a clause and returns what it finds from `clause.at` on, or nothing.
"""

from collections.abc import Callable

from second_brain.profile.claims.clauses import Clause
from second_brain.profile.claims.complements import (
    background,
    beliefs,
    endings,
    homes,
    positions,
    ventures,
    workplaces,
    works,
)
from second_brain.profile.claims.slot_value import SlotValue

COMPLEMENTS: dict[str, Callable[[Clause], list[SlotValue]]] = {
    name: function
    for module in (positions, workplaces, ventures, endings, homes, background, works, beliefs)
    for name, function in vars(module).items()
    if getattr(function, "__module__", "") == module.__name__ and not name.startswith("_")
}
