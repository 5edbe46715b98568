"""The names in files that are not source: recipes, targets, keys and headings.

Each comes with its text as lines from which comments and layout are gone.
"""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import unquote

from second_brain.project.anchors.languages import extension_of
from second_brain.project.entry_files import HEADING, lines_of, with_hash_headings

JUSTFILE = re.compile(r"(?i)\.?justfile|.*\.just")
MAKEFILE = re.compile(r"(?:GNU)?[Mm]akefile(?:\.\w+)?|.*\.mk")
JUST_NAME = re.compile(r"(?:(?:alias|export) +)?@?([A-Za-z_][\w-]*)(?: [^:]*)?:")
MAKE_VARIABLE = re.compile(r"(?:(?:export|override) +)*([\w.-]+) *[:?+!]{0,3}=|define +([\w.-]+)")
MAKE_RULE = re.compile(r"((?:[^\s:=#\\]|\\:| )+)&?:")
INCLUDE = re.compile(r"(?:import\??|[-s]?include) +(?!:?=)(.+)")
COMMENT = re.compile(r"""("[^"]*"|'[^']*')|(?:^|\s)#(?!!).*""")
MOST_KEYS = 50_000


class Sections(NamedTuple):
    named: dict[str, list[str]]
    doubt: str = ""
    """Why a name that is not listed may exist all the same."""
    patterns: tuple[str, ...] = ()
    """Names that are made on demand, as by Make's `test-%`."""
    are_nested: bool = False

    def find(self, name: str) -> list[str] | None:
        """A key may be named by the end of its path, or as a JSON pointer."""
        key = name.strip("/").replace("/", ".")
        spellings = (name, key if self.are_nested else _slug(unquote(name)))
        exact = [one for one in spellings if one and one in self.named][:1]
        ending = exact or [one for one in self.named if self.are_nested and one.endswith(f".{key}")]
        return [line for one in ending for line in self.named[one]] if ending else None

    def excuse(self, name: str) -> str:
        matching = (one for one in self.patterns if fnmatchcase(name, one))
        return "a pattern rule may make it" if any(matching) else self.doubt


def sections_of(file: str, read: Callable[[str], str]) -> Sections | None:
    """None for a kind of file whose names cannot be read."""
    name, extension = posixpath.basename(file), extension_of(file).lower()
    if extension in ("md", "markdown", "mdx"):
        return _headings(read(file))
    if extension in ("toml", "yaml", "yml", "json"):
        return _keys(file, read(file))
    if JUSTFILE.fullmatch(name) or MAKEFILE.fullmatch(name):
        return _recipes(file, read)
    return None


def plain_lines(text: str) -> list[str]:
    return [line for row in text.splitlines() if (line := " ".join(row.split()))]


def _recipes(file: str, read: Callable[[str], str]) -> Sections:
    is_just = bool(JUSTFILE.fullmatch(posixpath.basename(file)))
    named: dict[str, list[str]] = {}
    doubt, files = "", [file]
    for one in files:
        current: list[str] = []
        for row in re.sub(r"\\\r?\n", " ", read(one)).splitlines():
            line = " ".join(COMMENT.sub(r"\1", row).split())
            if not line:
                continue
            if row[0] == "\t" or (is_just and row[0] == " "):
                line = f"  {line}"
            elif included := INCLUDE.fullmatch(line):
                for path in included[1].split():
                    folder = posixpath.dirname(one if is_just else file)
                    path = posixpath.normpath(posixpath.join(folder, path.strip("'\"")))
                    if not read(path):
                        doubt = f"{one} includes {path}, which cannot be read"
                    elif path not in files:
                        files.append(path)
                continue
            elif names := _just_names(line) if is_just else _make_names(line):
                current = names
            elif not is_just and line.startswith("$(") and "eval" in line:
                doubt = f"{one} makes rules as it runs"
            for name in current:
                named.setdefault(name, []).append(line)
    made = (re.sub(r"%|\$[({].*[)}]", "*", name) for name in named)
    # A rule for any name at all would excuse every deletion.
    return Sections(named, doubt, tuple(one for one in made if "*" in one and one != "*"))


def _just_names(line: str) -> list[str]:
    found = re.match(r"mod\?? +([\w-]+)|(\[)", line) or JUST_NAME.match(line)
    return [found[1] or ""] if found else []


def _make_names(line: str) -> list[str]:
    if variable := MAKE_VARIABLE.match(line):
        return [variable[1] or variable[2]]
    rule = MAKE_RULE.match(line)
    return rule[1].replace("\\:", ":").split() if rule else []


def _keys(file: str, text: str) -> Sections:
    import tomllib

    import yaml

    try:
        if file.lower().endswith(".toml"):
            documents = [tomllib.loads(text)]
        elif file.lower().endswith(".json"):
            documents = [json.loads(text)]
        else:  # the base loader takes any tag, and leaves the key `on` a word
            documents = list(yaml.load_all(text, Loader=yaml.BaseLoader))
        named: dict[str, list[str]] = {}
        for count, (path, value) in enumerate(_leaves(documents, ())):
            if count > MOST_KEYS:
                return Sections({}, f"{file} has over {MOST_KEYS:,} keys")
            for end in range(len(path) + 1):
                named.setdefault(".".join(path[:end]), []).append(f"{'.'.join(path)} = {value}")
    except (ValueError, yaml.YAMLError, RecursionError):
        return Sections({}, f"{file} has a syntax error")
    return Sections(named, are_nested=True)


def _leaves(value: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """An item of a list goes by its `id` or `name`, if it has one."""
    if isinstance(value, dict) and value:
        merged = value.get("<<")
        value = {**merged, **value} if isinstance(merged, dict) else value
        for key in sorted(value.keys() - {"<<"}, key=str):
            yield from _leaves(value[key], (*path, str(key)))
    elif isinstance(value, list) and value:
        for item in value:
            label = item.get("id") or item.get("name") if isinstance(item, dict) else None
            yield from _leaves(item, (*path, label) if path and isinstance(label, str) else path)
    else:
        yield path, " ".join(str(value).split())


def _headings(text: str) -> Sections:
    named: dict[str, list[str]] = {}
    around: list[tuple[int, list[str]]] = []
    for line in lines_of(with_hash_headings(re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text))):
        if heading := None if line.is_code else HEADING.match(line.text):
            slug = first = _slug(re.sub(r"\]\([^)]*\)|\{#[\w-]+\}", "", heading[2]).rstrip("# "))
            repeats = 0
            while slug in named:
                slug = f"{first}-{(repeats := repeats + 1)}"
            around = [one for one in around if one[0] < len(heading[1])]
            around.append((len(heading[1]), named.setdefault(slug, [])))
        for given in re.findall(r"""(?:\{#|<\w+ (?:id|name)=["'])([\w-]+)""", line.text):
            named.setdefault(given, around[-1][1] if around else [])
        for _, lines in around:
            lines.append(line.text)
    return Sections({name: prose_lines("\n".join(lines)) for name, lines in named.items()})


def prose_lines(text: str) -> list[str]:
    """A paragraph or list item a line, however it was wrapped."""
    blocks = re.split(r"\n\s*\n|\n(?=[ \t]*(?:[-*+|#]|\d+\. ))|(?m:^(#.*)\n)", text)
    return [re.sub(r"^[*+] ", "- ", " ".join(one.split())) for one in blocks if one and one.strip()]


def _slug(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
