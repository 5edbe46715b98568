"""What a TypeScript or JavaScript file defines, as an ES module or in CommonJS."""

import posixpath
import re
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

# Top-level calls and functions are opened too: that is how older modules wrap themselves.
WRAPPERS = word_set(
    "ambient_declaration expression_statement statement_block if_statement else_clause "
    "try_statement lexical_declaration variable_declaration parenthesized_expression "
    "unary_expression call_expression member_expression arguments function_expression "
    "arrow_function sequence_expression ERROR"
)
NAMED = word_set(
    "function_declaration generator_function_declaration function_signature class_declaration "
    "abstract_class_declaration interface_declaration type_alias_declaration enum_declaration "
    "internal_module module variable_declarator"
)
VALUES = word_set(
    "as_expression satisfies_expression parenthesized_expression call_expression arguments "
    "intersection_type union_type type_annotation"
)
BODIES = ("class_body", "interface_body", "enum_body", "object", "object_type")
PATTERNS = frozenset({"object_pattern", "array_pattern", "rest_pattern"})
EXTENSION = re.compile(r"\.[cm]?[jt]sx?$")


def outline(file: str, root: SgNode) -> Symbol:
    statements = list(within(root.named_children(), WRAPPERS))
    stars = [
        _module(file, node.field("source"))
        for node in statements
        if node.kind() == "export_statement" and any(c.kind() == "*" for c in node.children())
    ]
    for node in statements:
        if text_at(node, "left") == "module.exports" and (target := _alias(file, node, "right")):
            stars.append(target)
    return Symbol(
        "", file, root, lambda: _defined(file, statements), bases=tuple(stars), is_module=True
    )


def _defined(file: str, statements: Iterable[SgNode]) -> Iterator[Symbol]:
    for node in statements:
        kind = node.kind()
        if kind in NAMED:
            yield from _declared(file, node)
        elif kind == "export_statement":
            yield from _exported(file, node)
        elif kind == "import_statement":
            yield from _specified(file, node)
        elif kind == "assignment_expression":
            yield from _assigned(file, node)


def _declared(file: str, node: SgNode) -> Iterator[Symbol]:
    name = node.field("name")
    if name and name.kind() in PATTERNS:
        for item in within([name], PATTERNS):
            bound = text_at(item, "value") or text_at(item, "left") or item.text()
            source = _alias(file, node, "value")
            key = text_at(item, "key") or bound
            target = source._replace(names=(*source.names, key)) if source else None
            is_import = text_at(node, "value").startswith("require(")
            yield Symbol(bound, file, node, target=target if is_import else None)
    elif text_at(node, "value").startswith("require("):
        yield Symbol(text_at(node), file, node, target=_alias(file, node, "value"))
    elif name:
        *outer, last = name.text().split(".")  # namespace A.B
        symbol = _holder(last, file, node, node.field("value") or node)
        for part in reversed(outer):
            symbol = Symbol(part, file, node, [symbol].copy)
        yield symbol
        if (value := node.field("value")) and value.kind() == "assignment_expression":
            yield from _assigned(file, value)  # var app = module.exports = {}


def _exported(file: str, node: SgNode) -> Iterator[Symbol]:
    yield from _defined(file, within(node.field_children("declaration"), WRAPPERS))
    yield from _specified(file, node)
    if any(child.kind() == "default" for child in node.children()):
        value = node.field("value") or node.field("declaration") or node
        named = text_at(value) or (value.text() if value.kind() == "identifier" else "")
        default = _holder("default", file, node, value)
        default.target = Reference("file", (named,)) if named else None
        yield default
        if not named:
            yield from default.members


def _specified(file: str, node: SgNode) -> Iterator[Symbol]:
    source = node.field("source")
    start, module = _module(file, source) if source else Reference("file", ())
    lists = frozenset({"import_clause", "named_imports", "export_clause"})
    for item in within(node.named_children(), lists):
        if item.kind().endswith("_specifier"):
            target = Reference(start, (*module, text_at(item)))
            yield Symbol(text_at(item, "alias") or text_at(item), file, target=target)
        elif item.kind() in ("namespace_import", "namespace_export"):
            yield Symbol(item.children()[-1].text(), file, target=Reference(start, module))
        elif item.kind() == "identifier" and source:
            yield Symbol(item.text(), file, target=Reference(start, (*module, "default")))


def _assigned(file: str, node: SgNode | None) -> Iterator[Symbol]:
    """`exports.f = …`, `module.exports = {…}` and `Order.prototype.total = …`."""
    statement = node
    while statement and node and node.kind() == "assignment_expression":
        written = text_at(node, "left").removeprefix("module.").split(".")
        owner, *names = (name.strip() for name in written if name != "prototype")
        value = node.field("right") or node
        symbol = _holder(names[-1] if names else owner, file, statement, value)
        if owner == "exports" and not names:
            yield from symbol.members
            if text_at(value):  # module.exports = class Order {}
                yield _holder(text_at(value), file, statement, value)
        elif owner == "exports":
            symbol.target = _alias(file, node, "right")
            if len(names) == 1 and not value.text().endswith("void 0"):
                yield symbol
        elif len(names) <= 1:
            members = [symbol].copy if names else symbol.expand
            yield Symbol(owner, file, statement, members, is_extension=True)
        node = value if value.kind() == "assignment_expression" else None


def _holder(name: str, file: str, node: SgNode, value: SgNode) -> Symbol:
    """A symbol whose members are those of a class, a type, an object or a namespace."""
    clauses = frozenset(
        {"class_heritage", "extends_clause", "implements_clause", "extends_type_clause"}
    )
    heritage = (child for child in value.named_children() if child.kind() in clauses)
    bases = tuple(Reference("file", (type_name(base),)) for base in within(heritage, clauses))

    def members() -> Iterator[Symbol]:
        last = value
        while last.kind() == "assignment_expression":  # var app = module.exports = {…}
            last = last.named_children()[-1]
        for inner in within([last], VALUES):
            body = inner if inner.kind() in BODIES else inner.field("body")
            if body and body.kind() in BODIES:
                yield from _members(file, body)
            elif body and inner.kind() in ("internal_module", "module"):
                yield from _defined(file, within([body], WRAPPERS))
            elif body and "function" in inner.kind():
                nested = _defined(file, within([body], WRAPPERS))
                yield from (one for one in nested if not one.is_extension)
                yield from _set_on_this(file, body)

    return Symbol(name, file, node, members, bases=bases)


def _members(file: str, body: SgNode) -> Iterator[Symbol]:
    for node in body.named_children():
        key = node.field("name") or node.field("key") or node.field("property")
        if node.kind() == "shorthand_property_identifier":
            yield Symbol(node.text(), file, node, target=Reference("file", (node.text(),)))
        elif node.kind() == "property_identifier":
            yield Symbol(node.text(), file, node)
        elif key and "expression" not in node.kind():
            value = node.field("value") or node.field("type") or key
            yield _holder(key.text().strip("'\"#"), file, node, value)
            if key.text() == "constructor":
                for parameter in children_at(node, "parameters"):
                    if re.search(r"\b(?:public|private|protected|readonly)\s", parameter.text()):
                        yield Symbol(text_at(parameter, "pattern"), file, parameter)
                yield from _set_on_this(file, node.field("body") or key)


def _set_on_this(file: str, body: SgNode) -> Iterator[Symbol]:
    for node in within([body], WRAPPERS):
        left = text_at(node, "left")
        if node.kind() == "assignment_expression" and re.fullmatch(r"this\.#?[\w$]+", left):
            yield Symbol(left.removeprefix("this.").lstrip("#"), file, node)


def _alias(file: str, node: SgNode, field: str) -> Reference | None:
    """What a value stands for, where it is only a name or a `require`."""
    value = node.field(field)
    if value and value.kind() == "identifier":
        return Reference("file", (value.text(),))
    if value and value.kind() == "call_expression" and text_at(value, "function") == "require":
        return _module(file, next(iter(children_at(value, "arguments")), None))
    return None


def _module(file: str, source: SgNode | None) -> Reference:
    written = EXTENSION.sub("", source.text().strip("'\"") if source else "")
    if written.startswith("."):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file), written))
        return Reference("root", tuple(path.split("/")))
    return Reference("anywhere", tuple(filter(None, written.lstrip("@~#").split("/"))))


JAVASCRIPT = Language(
    "TypeScript or JavaScript",
    {
        **dict.fromkeys(("ts", "mts", "cts"), "typescript"),
        **dict.fromkeys(("js", "mjs", "cjs", "jsx"), "javascript"),
        "tsx": "tsx",
    },
    outline,
    ("index",),
    has_namesakes=True,
)
