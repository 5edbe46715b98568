"""Suggesting what a broken anchor is called now. A suggestion always resolves."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

from second_brain.project.anchors.codebase import module_key, module_keys
from second_brain.project.anchors.languages import GRAMMARS, extension_of
from second_brain.project.anchors.lookup import Lookup
from second_brain.project.anchors.naming import anchor_for, anchor_for_file, at_definition
from second_brain.project.anchors.recent_edits import Hunk
from second_brain.project.anchors.resolver import AnchorResolver
from second_brain.project.anchors.symbols import Names, Symbol
from second_brain.project.anchors.syntax import Anchor

WORD = re.compile(r"[\w$]+")
SAME_EDIT = 0.6
"""The share of its words that a hunk keeps, once renamed, for the edit to count as a rename."""
MOST_HOMES = 30
LONGEST_CHAIN = 3


def suggest(resolver: AnchorResolver, broken: Sequence[Anchor]) -> dict[Anchor, Anchor]:
    """New names for those of the anchors that seem to have one."""
    if not broken:
        return {}
    search = _Search(resolver, [anchor.name for anchor in broken])
    found = {anchor: next(search.resolving(anchor.name), None) for anchor in broken}
    return {anchor: Anchor(name) for anchor, name in found.items() if name}


class _Search:
    """Git is asked once about all the names together."""

    def __init__(self, resolver: AnchorResolver, broken: list[str]) -> None:
        self.resolver = resolver
        self.code = resolver.code
        self.broken = broken

    def resolving(self, name: str) -> Iterator[str]:
        for guess in self._guesses(name):
            if guess != name and self.resolver.look_up(guess).state == "resolved":
                yield guess

    def _guesses(self, name: str) -> Iterator[str]:
        """Best first: what git recorded, then the same name elsewhere, then a similar one."""
        path, mark, member = name.partition("#")
        is_file = self.resolver.is_path(name) or name in self.resolver.recent_edits.moves
        if is_file and not self.code.exists(path):
            for new in self._new_paths(path.removeprefix("./").rstrip("/")):
                yield anchor_for_file(new).name + mark + member
            return
        if mark and extension_of(path) not in GRAMMARS:
            sections = self.code.sections(path)
            close = get_close_matches(member, list(sections.named if sections else ()), cutoff=0.75)
            yield from (f"{path}#{new}" for new in close)
            return
        if self.resolver.models:
            from second_brain.project.anchors.mendix_renames import new_names

            yield from new_names(self.resolver.models, self.resolver.recent_edits, name)
        before, missing, after, owners = self._gap(name)
        files = {owner.file for owner in owners}
        names = tuple(name.split("."))
        if not mark:
            yield from self._in_moved_file(names)
        edits = sorted(self._edited_to(missing, files), key=lambda edit: -edit[0])
        yield from (before + new + after for score, new in edits if score >= SAME_EDIT)
        yield at_definition(self.resolver, Anchor(name)).name
        if not mark:
            yield from self._defined_elsewhere(names, missing)
        siblings = sorted({one.name for owner in owners for one in self._members(owner)})
        unchanged = edits or not any(missing in self._words(file) for file in files)
        for new in get_close_matches(missing, siblings, cutoff=0.7 if unchanged else 0.85):
            yield before + new + after
        yield from (before + new + after for score, new in edits if score >= SAME_EDIT / 2)

    def _gap(self, name: str) -> tuple[str, str, str, list[Symbol]]:
        """The text before the first name that is missing, that name, the rest, and its owners."""
        path, mark, member = name.partition("#")
        names = tuple((member if mark else name).split("."))
        if not mark:
            depth, owners = self.resolver.deepest(names)
        else:
            depth, owners = 0, [self.code.outline(path)]
            while found := Lookup(self.code).in_file(path, names[: depth + 1]):
                depth, owners = depth + 1, found
        before = (path + mark if mark else "") + "".join(f"{one}." for one in names[:depth])
        after = "".join(f".{one}" for one in names[depth + 1 :])
        blocks = [block for owner in owners for block in self._extensions(owner)]
        return before, names[depth], after, owners + blocks

    def _extensions(self, owner: Symbol) -> list[Symbol]:
        if owner.is_module:
            return []
        return list(Lookup(self.code).extensions(self.code.outline(owner.file), owner.name))

    def _members(self, owner: Symbol) -> list[Symbol]:
        return (self.code.outline(owner.file) if owner.node is None else owner).members

    def _new_paths(self, path: str) -> Iterator[str]:
        moves = self.resolver.recent_edits.moves
        if new := moves.get(path):
            yield new
        folders = Counter(
            new.removesuffix(old[len(path) :])
            for old, new in moves.items()
            if new and old.startswith(f"{path}/") and new.endswith(old[len(path) :])
        )
        yield from (folder for folder, _ in folders.most_common(1))
        folder, _, name = path.rpartition("/")
        listed = [known.rpartition("/") for known in sorted(self.code.paths) if known != path]
        namesakes = ["".join(parts) for parts in listed if parts[2] == name]
        yield from namesakes if len(namesakes) == 1 else ()
        beside = {parts[2]: "".join(parts) for parts in listed if parts[0] == folder}
        yield from (beside[one] for one in get_close_matches(name, beside, cutoff=0.8))

    def _in_moved_file(self, names: Names) -> Iterator[str]:
        for split in range(len(names), 0, -1):
            wanted = module_key("/".join(names[:split]))
            for key, new in self._moved_modules.get(wanted.rpartition("/")[2], ()):
                if not key.endswith(wanted):
                    continue
                stem = new.rpartition("/")[2].partition(".")[0]
                # A class that has its file's name is renamed with it.
                for rest in (names[split:], (stem, *names[split:])):
                    if anchor := anchor_for(self.resolver, new, rest, split):
                        yield anchor.name

    @cached_property
    def _moved_modules(self) -> dict[str, list[tuple[str, str]]]:
        found: dict[str, list[tuple[str, str]]] = {}
        for old, new in self.resolver.recent_edits.moves.items():
            if new and extension_of(old) in GRAMMARS and extension_of(new) in GRAMMARS:
                for key in module_keys(old):
                    found.setdefault(key.rpartition("/")[2], []).append((key, new))
        return found

    def _edited_to(self, old: str, files: set[str], step: int = 1) -> Iterator[tuple[float, str]]:
        """The words that took a name's place in a diff, each with how little else changed."""
        for hunk in (hunk for file in sorted(files) for hunk in self._hunks.get(file, ())):
            if not any(old in line for line in hunk.removed):
                continue
            removed, added = (WORD.findall("\n".join(side)) for side in (hunk.removed, hunk.added))
            if old not in removed:
                continue
            before, after = Counter(removed), Counter(added)
            others = (before & after).total() - min(before[old], after[old])
            size = max(min(len(removed), len(added)), len(removed) / 2)
            in_place = _in_place_of(old, hunk)
            for new in (word for word in after if word not in before):
                score = (others + min(before[old], after[new])) / size
                yield (score if new in in_place else score / 2), new
                if new in in_place and score >= SAME_EDIT and step < LONGEST_CHAIN:
                    later = self._edited_to(new, files, step + 1)
                    yield from ((min(score, other), name) for other, name in later)

    def _words(self, file: str) -> set[str]:
        """The words that recent edits removed from a file."""
        hunks = self._hunks.get(file, ())
        return {word for hunk in hunks for line in hunk.removed for word in WORD.findall(line)}

    @cached_property
    def _hunks(self) -> dict[str, list[Hunk]]:
        files = {owner.file for name in self._symbols for owner in self._gap(name)[3]}
        found: dict[str, list[Hunk]] = {}
        for hunk in self.resolver.recent_edits.hunks(files):
            found.setdefault(hunk.file, []).append(hunk)
        return found

    @cached_property
    def _symbols(self) -> list[str]:
        return [
            name
            for name in self.broken
            if not self.resolver.is_path(name) or self.code.exists(name.partition("#")[0])
        ]

    def _defined_elsewhere(self, names: Names, missing: str) -> Iterator[str]:
        """The one other file that defines the same object."""
        for split in range(min(names.index(missing) + 1, len(names) - 1), -1, -1):
            word = names[split].encode()
            homes = [file for file in self._mentions if word in self.code.content(file)]
            defining = [
                file
                for file in (homes if len(homes) <= MOST_HOMES else ())
                if any(one.file == file for one in Lookup(self.code).in_file(file, names[split:]))
            ]
            if len(defining) == 1:
                anchor = anchor_for(self.resolver, defining[0], names[split:], max(split, 1))
                yield from [anchor.name] if anchor else []

    @cached_property
    def _mentions(self) -> list[str]:
        """The source files in which the last name of any broken anchor appears."""
        words = "|".join({re.escape(name.rpartition(".")[2]) for name in self._symbols})
        options = ("-lzwIE", "--untracked", "--no-color", "-e", words.replace("\\-", "-"))
        listed = self.resolver.recent_edits.git("grep", *options).split("\0")
        return [file for file in listed if extension_of(file) in GRAMMARS]


def _in_place_of(old: str, hunk: Hunk) -> set[str]:
    """The words of added lines that have the neighbours which a word had in a removed line."""

    def places(lines: list[str]) -> Iterator[tuple[str, tuple[str, str]]]:
        for line in lines:
            tokens = ["", *re.findall(r"[\w$]+|\S", line), ""]
            yield from zip(tokens[1:-1], zip(tokens, tokens[2:], strict=False), strict=True)

    wanted = {place for word, place in places(hunk.removed) if word == old}
    return {word for word, place in places(hunk.added) if place in wanted}
