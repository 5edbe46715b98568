"""What mxcli is given: an MDL script that documents an entity, and Starlark lint rules."""

import json
import re
from collections.abc import Sequence

from second_brain.errors import BrainError
from second_brain.project.anchors.mendix import Element
from second_brain.project.anchors.syntax import Anchor, listing

SCRIPTS = ".brain/mdl"
NOTE_MARK = "-- note: "

QUERIES = {"Entity": "entities", "Microflow": "microflows", "Page": "pages"}
REFERENCES = """\
def check():
    found = []
    for ref in refs_to(TARGET):
        module = ref.source_name.split(".")[0]
        if module not in ALLOWED:
            found.append(report(ref.source_name, module, ref.source_type))
    return found
"""
EACH = """\
def check():
    found = []
    for item in {query}():
        if item.module_name == TARGET.split(".")[0] and not {test}:
            found.append(report(item.qualified_name, item.module_name, "{kind}"))
    return found
"""
# name: (how it is written, what it demands, the test that each item of the module must pass)
TEMPLATES = {
    "no-references": ("no-references", "nothing uses the anchor", None),
    "only-from": ("only-from[:Module,…]", "only its own and these modules use it", None),
    "prefix": (
        "prefix:ACT_,…",
        "names of its kind in its module start so",
        "any([item.name.startswith(prefix) for prefix in ALLOWED])",
    ),
    "documented": (
        "documented",
        "all of its kind in its module have documentation",
        "item.description.strip()",
    ),
}
RULE = """\
# Anchors: {anchors}

RULE_ID = {id}
RULE_NAME = {name}
DESCRIPTION = {note}
CATEGORY = "architecture"
SEVERITY = "error"

TARGET = {target}
ALLOWED = {allowed}

def report(name, module, kind):
    where = location(module = module, document_type = kind, document_name = name)
    return violation(message = name + ": " + DESCRIPTION, location = where)

{check}"""


def documentation_script(element: Element, note: str, earlier_script: str) -> str:
    """The statement replaces the text, so it repeats the model's and that of notes not yet run."""
    if element.kind != "Entity":
        raise BrainError(
            f"@{element.name} is no entity, and mxcli can safely document only those. "
            "Anchor the note to an entity, or promote it to a gotcha."
        )
    existing = " ".join(element.documentation.splitlines())  # a literal cannot hold a line break
    earlier = re.findall(rf"(?m)^{NOTE_MARK}(.*)$", earlier_script)
    notes = [one for one in dict.fromkeys([*earlier, note]) if one not in existing]
    literal = " ".join([existing, *notes]).strip().replace("\\", "\\\\").replace("'", "''")
    statement = f"ALTER ENTITY {element.name} SET DOCUMENTATION '{literal}';"
    return "\n".join([*(NOTE_MARK + one for one in notes), statement, ""])


def starlark_rule(
    rule_id: str, element: Element, note: str, template: str, anchors: Sequence[Anchor]
) -> str:
    name, _, listed = template.strip().partition(":")
    allowed = re.findall(r"[^\s,]+", listed)
    if name not in TEMPLATES or (name == "prefix" and not allowed):
        choices = "; ".join(f"{usage} ({meaning})" for usage, meaning, _ in TEMPLATES.values())
        raise BrainError(f"A Mendix rule needs a template. Give --pattern one of: {choices}.")
    test = TEMPLATES[name][2]
    if element.name.count(".") != 1 or (test and element.kind not in QUERIES):
        kinds = "an entity, a microflow or a page" if test else "an entity or a document"
        raise BrainError(f"{name} cannot apply to @{element.name}. Anchor it to {kinds}.")
    if name == "only-from":
        allowed.insert(0, element.name.partition(".")[0])
    check = REFERENCES
    if test:
        check = EACH.format(query=QUERIES[element.kind], test=test, kind=element.kind)
    values = {
        "id": rule_id,
        "name": f"{name} {element.name}",
        "note": note,
        "target": element.name,
        "allowed": allowed,
    }
    literals = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    return RULE.format(anchors=listing(anchors), check=check, **literals)
