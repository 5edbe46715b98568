"""What a Python file defines."""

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
    word_set,
)

BLOCKS = word_set(
    "block decorated_definition expression_statement if_statement elif_clause else_clause "
    "try_statement except_clause finally_clause with_statement for_statement while_statement "
    "match_statement case_clause ERROR"
)
UNPACKING = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"})


def outline(file: str, root: SgNode) -> Symbol:
    statements = list(within(root.named_children(), BLOCKS))
    stars = tuple(
        _module(file, text_at(node, "module_name"))
        for node in statements
        if node.kind() == "import_from_statement" and node.text().endswith("*")
    )
    return Symbol("", file, root, lambda: _defined(file, statements), bases=stars, is_module=True)


def _defined(file: str, statements: Iterable[SgNode]) -> Iterator[Symbol]:
    for node in statements:
        match node.kind():
            case "function_definition":
                yield _function(file, node)
            case "class_definition":
                yield _class(file, node)
            case "type_alias_statement":
                yield Symbol(type_name(node.named_children()[0]), file, node)
            case "assignment":
                names = (target for target in _targets(node) if target.kind() == "identifier")
                yield from (Symbol(name.text(), file, node) for name in names)
            case "import_from_statement":
                start, module = _module(file, text_at(node, "module_name"))
                for item in node.field_children("name"):
                    name = text_at(item) or item.text()
                    target = Reference(start, (*module, name))
                    yield Symbol(text_at(item, "alias") or name, file, target=target)
            case "import_statement":
                for item in node.field_children("name"):
                    if alias := text_at(item, "alias"):
                        yield Symbol(alias, file, target=_module(file, text_at(item)))


def _function(file: str, node: SgNode) -> Symbol:
    def nested() -> Iterator[Symbol]:
        inner = within(children_at(node), BLOCKS)
        return _defined(file, (one for one in inner if one.kind().endswith("_definition")))

    return Symbol(text_at(node), file, node, nested)


def _class(file: str, node: SgNode) -> Symbol:
    def members() -> Iterator[Symbol]:
        statements = list(within(children_at(node), BLOCKS))
        yield from _defined(file, statements)
        for method in statements:
            for inner in within(children_at(method), BLOCKS):
                is_own = method.kind() == "function_definition" and inner.kind() == "assignment"
                for target in _targets(inner) if is_own else ():
                    if text_at(target, "object") in ("self", "cls"):
                        yield Symbol(text_at(target, "attribute"), file, inner)

    parents = [base.text().partition("[")[0] for base in children_at(node, "superclasses")]
    bases = tuple(
        Reference(start, tuple(parent.split(".")))
        for parent in parents
        for start in ("file", "anywhere")
        if start == "file" or "." in parent
    )
    return Symbol(text_at(node), file, node, members, bases=bases)


def _targets(assignment: SgNode | None) -> Iterator[SgNode]:
    while assignment and assignment.kind() == "assignment":  # a = b = 1
        yield from within(assignment.field_children("left"), UNPACKING)
        assignment = assignment.field("right")


def _module(file: str, written: str) -> Reference:
    names = tuple(filter(None, written.split(".")))
    dots = len(written) - len(written.lstrip("."))
    if dots:
        return Reference("root", (*file.split("/")[:-dots], *names))
    return Reference("anywhere", names)


PYTHON = Language("Python", {"py": "python", "pyi": "python"}, outline, ("__init__",))
