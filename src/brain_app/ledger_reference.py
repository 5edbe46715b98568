"""The reference page for the ledger, from the declarations of its entries."""

import ast
import inspect
from itertools import pairwise

from brain_schemas import ledger

OPENING = """\
# Ledger entries

<!-- Generated from schemas/brain_schemas/ledger.py by `make docs`. -->

`ledger/` holds one JSON Lines file for each machine. Every line has `v` (the format), `id`, `at`
(UTC) and `type`, then the fields below. Dates are ISO text, and a `?` marks a field that can be
null or absent. A line with `document_id` is erased when that document is forgotten.

Entries are ordered by their place in their file and by `follows`, which has the last ids of the
other machines' files at the time of writing. Clocks settle only writes that knew nothing of each
other. An entry that was erased keeps its place, with the type `erased` and no fields.
"""


def page() -> str:
    module = ast.parse(inspect.getsource(ledger))
    declared = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
    lines = [OPENING]
    for name, entry in ledger.ENTRY_TYPES.items():
        own = [kind for kind in reversed(entry.__mro__) if kind not in ledger.Entry.__mro__]
        rows = [row for kind in own for row in _fields(declared[kind.__name__])]
        lines += [f"## {name}", "", inspect.getdoc(entry) or "", ""]
        lines += ["| Field | Type | Meaning |", "|---|---|---|", *rows, ""]
    return "\n".join(lines)


def _fields(declaration: ast.ClassDef) -> list[str]:
    """A field's meaning is the string below it, which only the source has."""
    rows = []
    for node, below in pairwise([*declaration.body, None]):
        if isinstance(node, ast.AnnAssign):
            kind = ast.unparse(node.annotation).removesuffix(" | None") + "?" * bool(node.value)
            meaning = ast.literal_eval(below.value) if isinstance(below, ast.Expr) else ""
            rows.append(f"| `{ast.unparse(node.target)}` | `{kind}` | {meaning} |")
    return rows
