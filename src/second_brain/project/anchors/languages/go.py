"""What a Go file defines."""

from collections.abc import Iterator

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

GROUPS = frozenset(
    {"type_declaration", "var_declaration", "var_spec_list", "const_declaration", "ERROR"}
)
TYPE_BODIES = frozenset({"struct_type", "interface_type", "field_declaration_list"})


def outline(file: str, root: SgNode) -> Symbol:
    return Symbol("", file, root, lambda: _defined(file, root), is_module=True)


def _defined(file: str, root: SgNode) -> Iterator[Symbol]:
    for node in within(root.named_children(), GROUPS):
        if node.kind() == "method_declaration":
            for receiver in children_at(node, "receiver"):
                method = [Symbol(text_at(node), file, node)]
                owner = type_name(receiver.field("type"))
                yield Symbol(owner, file, node, method.copy, is_extension=True)
        elif node.kind().endswith(("_spec", "_alias", "function_declaration")):
            yield from _named(file, node)


def _named(file: str, node: SgNode) -> Iterator[Symbol]:
    declared = node.field("type")
    has_body = declared is not None and declared.kind() in TYPE_BODIES
    fields = list(within([declared], TYPE_BODIES)) if declared and has_body else []
    embedded = [
        Symbol(type_name(field.field("type") or field), file, field)
        for field in fields
        if field.kind() != "comment" and not field.field("name")
    ]
    inherited = [symbol.name for symbol in embedded]
    if node.kind() == "type_alias":
        inherited.append(type_name(declared))
    package = file.split("/")[:-1]
    bases = tuple(Reference("root", (*package, name)) for name in inherited)

    def members() -> list[Symbol]:
        return [*embedded, *(member for field in fields for member in _named(file, field))]

    for name in node.field_children("name"):
        yield Symbol(name.text(), file, node, members, bases=bases)


GO = Language("Go", {"go": "go"}, outline, None)
