"""Whether two paths, as agents write them, name any of the same files."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

ABSOLUTE = re.compile(r"[/~]|[a-z]:/")
PLACE_IN_FILE = re.compile(r"(\.[a-z]\w{0,9})(?::\d[\d:-]*|::.*|#.*)$")
ALTERNATIVES = re.compile(r"\{([^{},]*,[^{}]*)\}")
FILE_NAME = re.compile(r"[^/]\.[a-z]\w{0,9}$")


class NamedPath(NamedTuple):
    is_absolute: bool
    names: tuple[str, ...]
    """Up to any `**`."""
    file: str
    """Its last name, where that has an extension."""


def normal(path: str) -> str:
    """One spelling for `./src/`, `SRC` and `lib\\..\\src`. Many disks ignore case, so this does."""
    return posixpath.normpath(path.strip().replace("\\", "/")).casefold()


@lru_cache(maxsize=20_000)
def overlap(one: str, other: str) -> bool:
    """Whether they are the same, or one holds the other. `*` matches within a name.

    Nothing says which folder a relative path starts from, so it may start anywhere in a full one.
    """
    return any(_meet(mine, theirs) for mine in _named(one) for theirs in _named(other))


@lru_cache(maxsize=20_000)
def _named(text: str) -> tuple[NamedPath, ...]:
    """The paths in `a.py, b.py` or `src/{a,b}.py`, each without a line number or a test's name."""
    if found := ALTERNATIVES.search(text):
        listed = [text[: found.start()] + one + text[found.end() :] for one in found[1].split(",")]
    elif all("/" in one or "." in one for one in text.split(",")):
        listed = text.split(",")
    else:
        listed = [text]
    return tuple(map(_parse, listed))


def _parse(path: str) -> NamedPath:
    plain = PLACE_IN_FILE.sub(r"\1", normal(path))
    names = [name for name in plain.split("/") if name not in ("", ".", "~")]
    is_file = FILE_NAME.search(plain) and not path.rstrip().endswith(("/", "\\"))
    return NamedPath(
        bool(ABSOLUTE.match(plain)),
        tuple(names[: names.index("**") if "**" in names else None]),
        names[-1] if is_file else "",
    )


def _meet(one: NamedPath, other: NamedPath) -> bool:
    first, second = sorted([one, other], reverse=True)
    if (
        "*" in one.file + other.file
        and one.file
        and other.file
        and not _alike(one.file, other.file)
    ):
        return False
    is_anywhere = first.is_absolute != second.is_absolute and second.names
    starts = range(len(first.names) if is_anywhere else 1)
    return any(all(map(_alike, first.names[start:], second.names)) for start in starts)


def _alike(one: str, other: str) -> bool:
    """Whether some name fits both. Brackets are literal, as in the route folder `[id]`."""
    if "*" in one and "*" in other:
        mine, theirs = one.split("*"), other.split("*")
        ends = zip(mine[-1][::-1], theirs[-1][::-1], strict=False)
        return all(a == b for a, b in (*zip(mine[0], theirs[0], strict=False), *ends))
    name, pattern = (other, one) if "*" in one else (one, other)
    return fnmatchcase(name, pattern.replace("[", "[[]")) if "*" in pattern else name == pattern
