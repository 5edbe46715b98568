"""What a Rust file defines."""

from collections.abc import Iterable, Iterator

from ast_grep_py import SgNode, SgRoot

from second_brain.project.anchors.symbols import (
    Language,
    Names,
    Reference,
    Symbol,
    children_at,
    text_at,
    type_name,
    within,
)

GROUPS = frozenset({"foreign_mod_item", "declaration_list", "expression_statement", "ERROR"})
NESTED_MACROS = 3
FOLDER_STEMS = ("mod", "lib", "main")


def outline(file: str, root: SgNode) -> Symbol:
    *folder, stem = file.removesuffix(".rs").split("/")
    module = tuple(folder) if stem in FOLDER_STEMS else (*folder, stem)
    root = _without_wrapping_macros(root)
    return _scope("", file, root, root.named_children(), module)


def _without_wrapping_macros(root: SgNode) -> SgNode:
    """Items inside `cfg_net! { … }` are parsed by blanking the macro, so positions are kept."""
    for _ in range(NESTED_MACROS):
        edges = []
        for node in within(root.named_children(), GROUPS | {"impl_item", "mod_item"}):
            tokens = node.children()[-1] if node.kind() == "macro_invocation" else None
            if tokens and tokens.text().startswith("{"):
                inner = SgRoot(tokens.text()[1:-1], "rust").root()
                if not inner.find(kind="ERROR"):
                    start, end = tokens.range().start.index, tokens.range().end.index
                    edges += [*range(node.range().start.index, start + 1), end - 1]
        if not edges:
            break
        origin = root.range().start
        text = list(("\n" * origin.line).ljust(origin.index) + root.text())
        for index in edges:
            text[index] = "\n" if text[index] == "\n" else " "
        root = SgRoot("".join(text), "rust").root()
    return root


def _scope(name: str, file: str, node: SgNode, body: list[SgNode], module: Names) -> Symbol:
    items = list(within(body, GROUPS))
    used = [
        (alias, target)
        for item in items
        if item.kind() == "use_declaration"
        for alias, path in _used(item.field("argument"), ())
        for target in _references(module, path)
    ]

    def members() -> Iterator[Symbol]:
        yield from _defined(file, items, module)
        yield from (Symbol(alias, file, target=target) for alias, target in used if alias != "*")

    globs = tuple(target for alias, target in used if alias == "*")
    is_module = node.kind() in ("source_file", "mod_item") or not name
    return Symbol(name, file, node, members, bases=globs, is_module=is_module)


def _defined(file: str, items: Iterable[SgNode], module: Names) -> Iterator[Symbol]:
    for node in items:
        name, kind = text_at(node).removeprefix("r#"), node.kind()
        if kind == "impl_item":
            block = _scope(type_name(node.field("type")), file, node, children_at(node), module)
            block.is_extension = True
            if trait := type_name(node.field("trait")):  # for its default methods
                block.bases = (Reference("file", (trait,)),)
            yield block
        elif kind == "mod_item" and not node.field("body"):
            yield Symbol(name, file, node, target=Reference("root", (*module, name)))
        elif kind == "mod_item":
            yield _scope(name, file, node, children_at(node), (*module, name))
        elif name:
            body = [] if kind == "function_item" else children_at(node)
            yield _scope(name, file, node, body, module)


def _used(node: SgNode | None, prefix: Names) -> Iterator[tuple[str, Names]]:
    """Each name that a `use` brings in, with its full path."""
    if node is None or "comment" in node.kind():
        return
    if node.kind() in ("use_list", "scoped_use_list"):
        path = (*prefix, *filter(None, text_at(node, "path").split("::")))
        for item in children_at(node, "list") or node.named_children():
            yield from _used(item, path)
        return
    written = text_at(node, "path") if node.kind() == "use_as_clause" else node.text()
    path = (*prefix, *filter(None, written.split("::")))
    name = path[-1]
    if name in ("*", "self"):
        path = path[:-1]
    if path:
        yield text_at(node, "alias") or (path[-1] if name == "self" else name), path


def _references(module: Names, path: Names) -> Iterator[Reference]:
    if path[0] == "crate":
        depth = max((index + 1 for index, name in enumerate(module) if name == "src"), default=0)
        yield Reference("root", (*module[:depth], *path[1:]))
    elif path[0] in ("self", "super"):
        above = module[: max(len(module) - path.count("super"), 0)]
        yield Reference("root", (*above, *(n for n in path if n not in ("self", "super"))))
    else:  # a module of this one, or another crate
        yield Reference("root", (*module, *path))
        yield Reference("anywhere", path)


RUST = Language("Rust", {"rs": "rust"}, outline, FOLDER_STEMS)
