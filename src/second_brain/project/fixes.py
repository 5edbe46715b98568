"""Which of the edits between a failure and a pass mended it, and what they are anchored to."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from second_brain.project.anchors.languages import GRAMMARS, UNPARSED, extension_of
from second_brain.project.anchors.naming import anchor_for, anchor_for_file, enclosing
from second_brain.project.anchors.recent_edits import Hunk, hunks_in
from second_brain.project.anchors.resolver import AnchorResolver
from second_brain.project.build_errors import BuildError, plain
from second_brain.project.snapshots import LEFT_OUT, PLAIN_DIFF, Snapshots

MOST_ANCHORS = 5
DIFF_LINES = 30
LONGEST_MESSAGE = 300
# A build's own settings can cause any of its errors.
BUILD_FILES = {
    "pytest": r"pyproject\.toml|setup\.cfg|(?:pytest|tox)\.ini|conftest\.py|requirements.*\.txt",
    "mypy": r"pyproject\.toml|setup\.cfg|\.?mypy\.ini|requirements.*\.txt",
    "tsc": r"tsconfig.*\.json|package\.json|.*\.d\.ts",
    "go": r"go\.(?:mod|work)",
    "cargo": r"Cargo\.toml|build\.rs",
    "": r"Makefile|package\.json|pyproject\.toml|pom\.xml|build\.gradle.*",
}
PROSE = ("md", "rst", "log", "lock")
MODULE_FILES = ("__init__", "index", "mod", "lib", "main")


class Fix(NamedTuple):
    changed: list[str]
    anchors: list[str]
    diff: str = ""


def describe(command: str, errors: Sequence[BuildError], fix: Fix) -> str:
    first = errors[0]
    message = first.message[:LONGEST_MESSAGE].rstrip(".")
    place = f" in {first.file}" if first.file else ""
    more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
    return (
        f"`{plain(command)[:LONGEST_MESSAGE]}` failed{place}: {message}"
        f"{more}. It passed after a change to {', '.join(fix.changed[:MOST_ANCHORS])}."
    )


def in_files(
    snapshots: Snapshots, old_tree: str, errors: Sequence[BuildError], words: set[str]
) -> Fix | None:
    """`words` are those of the failed build's output."""
    options = ("-U0", "--no-prefix", "--no-renames", *PLAIN_DIFF)
    patch = snapshots.git("diff", *options, old_tree, snapshots.take())
    resolver = AnchorResolver(snapshots.root)
    failing = [
        file
        for file in resolver.code.files
        if any(f"/{file}".endswith(f"/{error.file}") for error in errors if error.file)
    ]
    used = {
        word
        for file in failing
        for word in re.findall(r"[\w-]+", resolver.code.content(file).decode(errors="replace"))
    }
    related: list[Hunk] = []
    for file, group in groupby(hunks_in(patch), key=lambda hunk: hunk.file):
        hunks = list(group)
        names = {name for hunk in hunks for name in _enclosing(resolver, hunk)}
        if file in failing or _is_related(file, names, errors[0].tool, words, used):
            related += hunks
    if not related:
        return None
    anchors = []
    for hunk in related[:50]:
        if resolver.code.exists(hunk.file):
            inside = _enclosing(resolver, hunk)
            anchor = anchor_for(resolver, hunk.file, inside) if inside else None
            anchors.append(str(anchor or anchor_for_file(hunk.file)))
    changed = list(dict.fromkeys(hunk.file for hunk in related))
    return Fix(changed, list(dict.fromkeys(anchors))[:MOST_ANCHORS], _excerpt(related))


def _is_related(file: str, names: set[str], tool: str, printed: set[str], used: set[str]) -> bool:
    """Whether the output or the failing code speaks of this file, or of what was edited in it."""
    path = Path(file)
    if LEFT_OUT.search(file) or extension_of(file) in PROSE:
        return False
    if re.fullmatch(BUILD_FILES.get(tool, ""), path.name):
        return True
    stem = path.name.lstrip(".").partition(".")[0]
    is_source = extension_of(file) in {*GRAMMARS, *UNPARSED}
    module = path.parent.name if is_source and stem in MODULE_FILES else stem
    if not is_source and extension_of(file) and extension_of(file) not in printed | used:
        return False
    own = {name for name in names if not name.startswith("__")} | {module}
    return bool(own & (printed | used))


def _enclosing(resolver: AnchorResolver, hunk: Hunk) -> tuple[str, ...]:
    if extension_of(hunk.file) not in GRAMMARS or not resolver.code.exists(hunk.file):
        return ()
    module = resolver.code.outline(hunk.file)
    return next(filter(None, (enclosing(module, line) for line in hunk.lines[:20])), ())


def _excerpt(hunks: Sequence[Hunk]) -> str:
    lines = []
    for hunk in hunks[:DIFF_LINES]:
        lines.append(f"{hunk.file}:{hunk.lines.start}")
        for sign, side in (("-", hunk.removed), ("+", hunk.added)):
            lines += [f"{sign} {line[:200]}" for line in plain("\n".join(side)).splitlines()]
    return "\n".join(lines[:DIFF_LINES] + ["…"] * (len(lines) > DIFF_LINES))


def is_mendix(errors: Sequence[BuildError]) -> bool:
    return any(error.tool.startswith("mx") for error in errors)


def fingerprints(root: Path) -> dict[str, str]:
    """A model is binary, so its edits are found by comparing each element's checksum."""
    return {
        one.name: one.fingerprint for m in AnchorResolver(root).models for one in m.everything()
    }


def in_model(root: Path, errors: Sequence[BuildError], before: dict[str, str]) -> Fix | None:
    after = fingerprints(root) if before else {}
    changed = sorted(name for name in before | after if before.get(name) != after.get(name))
    text = " ".join(" ".join([error.message, *error.places]) for error in errors)
    named = [name for name in re.findall(r"\w+(?:\.\w+)+", text) if name in before | after]
    modules = {name.partition(".")[0] for name in before} & set(re.findall(r"\w+", text))
    changed = [name for name in changed if not modules or name.partition(".")[0] in modules]
    if not changed:
        return None
    anchors = dict.fromkeys(f"@{name}" for name in (*named, *changed) if name in after)
    return Fix(changed, list(anchors)[:MOST_ANCHORS])
