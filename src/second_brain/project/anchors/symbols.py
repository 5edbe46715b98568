"""The outline of a source file or a model: named things inside named things."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ast_grep_py import SgNode

Names = tuple[str, ...]


class Reference(NamedTuple):
    """A dotted name that code uses for something defined elsewhere."""

    start: Literal["file", "root", "anywhere"]
    """Whether it starts in the same file, at the repository's root, or at any module."""
    names: Names


@dataclass(eq=False)
class Symbol:
    name: str
    file: str
    node: SgNode | None = None
    expand: Callable[[], Iterable[Symbol]] = tuple
    """Lists the members, when they are first wanted."""
    target: Reference | None = None
    """What an import or an alias stands for."""
    bases: tuple[Reference, ...] = ()
    """Where more members come from: parent classes, embedded types, `import *`."""
    is_extension: bool = False
    """Adds members to a type without defining it, as a Go method or a Rust `impl` does."""
    is_module: bool = False

    @cached_property
    def members(self) -> list[Symbol]:
        return list(self.expand())

    @property
    def span(self) -> range:
        """Its lines, counted from 1, with its decorators."""
        if not self.node:
            return range(0)
        parent = self.node.parent()
        place = (
            parent if parent and parent.kind() == "decorated_definition" else self.node
        ).range()
        return range(place.start.line + 1, place.end.line + 2)

    @cached_property
    def has_errors(self) -> bool:
        return self.node is not None and self.node.find(kind="ERROR") is not None


class Language(NamedTuple):
    name: str
    grammars: Mapping[str, str]
    """ast-grep's name for the language of each file extension."""
    outline: Callable[[str, SgNode], Symbol]
    folder_stems: tuple[str, ...] | None
    """The files that stand for their folder. None where all do, as a folder is a package."""
    has_namesakes: bool = False
    """Whether `Order.total` may mean a member of `Order` in the file `Order`."""


def word_set(words: str) -> frozenset[str]:
    """A long list of node kinds or names, written without a line for each."""
    return frozenset(words.split())


def text_at(node: SgNode, field: str = "name") -> str:
    child = node.field(field)
    return child.text() if child else ""


def children_at(node: SgNode, field: str = "body") -> list[SgNode]:
    child = node.field(field)
    return child.named_children() if child else []


def within(nodes: Iterable[SgNode], wrappers: frozenset[str]) -> Iterator[SgNode]:
    """The nodes, with each wrapper replaced by what it holds, at any depth."""
    pending = list(nodes)[::-1]
    while pending:
        node = pending.pop()
        if node.kind() in wrappers:
            pending += node.named_children()[::-1]
        else:
            yield node


def type_name(node: SgNode | None) -> str:
    """`Order`, from `*Order`, `shop::Order<T>` or `Order[T]`."""
    text = node.text() if node else ""
    for bracket in "<[(":
        text = text.partition(bracket)[0]
    return "".join(text.replace("::", ".").replace("*", " ").split()[-1:]).strip("&").split(".")[-1]
