"""Whether two paths, as agents write them, name any of the same files."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import lru_cache

ABSOLUTE = re.compile(r"[/~]|[a-z]:/")


def normal(path: str) -> str:
    """One spelling for `./src/`, `SRC` and `lib\\..\\src`. Many disks ignore case, so this does."""
    return posixpath.normpath(path.strip().replace("\\", "/")).casefold()


@lru_cache(maxsize=20_000)
def overlap(one: str, other: str) -> bool:
    """Whether they are the same, or one holds the other. `*` matches within a name.

    Nothing says which folder a relative path starts from, so it may start anywhere in a full one.
    """
    (is_full, first), (is_also_full, second) = sorted([_parts(one), _parts(other)], reverse=True)
    if is_full == is_also_full or not second:
        return _agree(first, second)
    return any(_agree(first[start:], second) for start in range(len(first)))


@lru_cache(maxsize=20_000)
def _parts(path: str) -> tuple[bool, tuple[str, ...]]:
    """Whether it is absolute, and its names up to any `**`."""
    plain = normal(path)
    names = [name for name in plain.split("/") if name not in ("", ".", "~")]
    return bool(ABSOLUTE.match(plain)), tuple(names[: names.index("**") if "**" in names else None])


def _agree(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    return all(
        one == other or _matches(one, other) or _matches(other, one)
        for one, other in zip(first, second, strict=False)
    )


def _matches(name: str, pattern: str) -> bool:
    return "*" in pattern and fnmatchcase(name, pattern)
