"""What a Java file defines."""

from collections.abc import Iterable, Iterator

from ast_grep_py import SgNode

from second_brain.project.anchors.symbols import (
    Language,
    Reference,
    Symbol,
    children_at,
    text_at,
    type_name,
    within,
)

GROUPS = frozenset({"enum_body_declarations", "ERROR"})
HERITAGE = frozenset({"superclass", "super_interfaces", "extends_interfaces", "type_list"})


def outline(file: str, root: SgNode) -> Symbol:
    return Symbol("", file, root, lambda: _defined(file, root.named_children()), is_module=True)


def _defined(file: str, nodes: Iterable[SgNode]) -> Iterator[Symbol]:
    for node in within(nodes, GROUPS):
        for declarator in node.field_children("declarator"):
            yield Symbol(text_at(declarator), file, node)
        if node.kind().endswith(("_declaration", "enum_constant", "_parameter")) and text_at(node):
            yield _declared(file, node)


def _declared(file: str, node: SgNode) -> Symbol:
    if node.kind().endswith(("method_declaration", "constructor_declaration")):
        return Symbol(text_at(node), file, node)
    components = children_at(node, "parameters")  # of a record
    clauses = (child for child in node.named_children() if child.kind() in HERITAGE)
    bases = tuple(
        Reference(start, (type_name(parent),))
        for parent in within(clauses, HERITAGE)
        for start in ("file", "anywhere")
    )
    return Symbol(
        text_at(node),
        file,
        node,
        lambda: _defined(file, components + children_at(node)),
        bases=bases,
    )


JAVA = Language("Java", {"java": "java"}, outline, None, has_namesakes=True)
