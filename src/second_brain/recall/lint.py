"""What needs tending in the notes. Nothing here changes a file."""

import gc
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.recall.lint_ignore import IgnoredFindings
from second_brain.recall.lint_vault import LintedVault, NoteFault
from second_brain.search import index
from second_brain.search.fields import at_paths
from second_brain.search.links import LinkResolver
from second_brain.search.succession import Succession
from second_brain.search.view import SearchIndex, View
from second_brain.storage import cache, files
from second_brain.storage.home import Home
from second_brain.storage.release import code_signature
from second_brain.vault.conflicts import any_original_of
from second_brain.vault.note import Note
from second_brain.vault.places import DRAFTS, RAW, file_of, is_note, missing, place_of, places
from second_brain.vault.syntax import has_merge_markers

Findings = Iterable[tuple[str, str]]
"""The path and the message of each."""


class VaultRule(NamedTuple):
    about: str
    check: Callable[[LintedVault], Findings]


class Habit(NamedTuple):
    """What is a slip where few notes do it, and a way of working where many do."""

    faults: Callable[[LintedVault], list[NoteFault]]
    slip: str
    """The rule that lists it where it is a slip."""


class LintReport(NamedTuple):
    findings: list[dict[str, str]]
    """`rule`, `path` and `message`: the worst rule first, and in it the commonest message."""
    unlisted: dict[str, int]
    """How many more each rule gives if it is asked for by name."""


def _conflicts(vault: LintedVault) -> Findings:
    for note in vault.notes:
        if original := any_original_of(note.path):
            yield note.path, f"a conflict copy of {original}"
        elif "<<<<<<< " in note.text and has_merge_markers(note.text):
            yield note.path, "it holds git's <<<<<<< markers"


def _name_clashes(vault: LintedVault) -> Findings:
    for prefix, listing in vault.scan.items():
        if len({*map(str.casefold, listing.notes)}) < len(listing.notes):
            first: dict[str, str] = {}
            for name in sorted(listing.notes):
                if (other := first.setdefault(name.casefold(), name)) != name:
                    yield prefix + name, f"its name differs from {other} only in letter case"


def _problems(rule: str, notes: Iterable[Note]) -> Findings:
    return ((note.path, text) for note in notes for name, text in note.problems if name == rule)


def _unreadable(vault: LintedVault) -> Findings:
    yield from _problems("unreadable", vault.notes)
    for place in missing(vault.places):
        yield place.prefix, f"brain.toml adds {place.folder}, which is not a folder"
    for prefix, listing in vault.scan.items():
        for path in (prefix + name for name in listing.links):
            holder = place_of(vault.places, path)
            if is_note(path) or (holder and file_of(holder, path).is_dir()):
                yield path, "symbolic links are not followed; add its folder to [vault] folders"


def _dangling(vault: LintedVault) -> Findings:
    slips = (_slips(vault, habit) for habit in HABITS.values() if habit.slip == "dangling")
    unknown = (
        NoteFault(note, f"it supersedes {name}, which is no note")
        for note in vault.written
        for name in vault.succession.unknown_predecessors(note)
    )
    return _findings(chain(vault.unresolved.broken, unknown, *slips))


def _duplicates(vault: LintedVault) -> Findings:
    from second_brain.recall.lint_duplicates import duplicates

    notes = [note for note in vault.written if not note.kind and not any_original_of(note.path)]
    found = duplicates(vault.home, notes)
    return ((copy, f"nearly the same as {original}") for copy, original in found)


def _unfolded(vault: LintedVault) -> Findings:
    for note in vault.notes:
        if note.place == RAW and not _is_folded(note, vault.link_resolver, vault.succession):
            yield note.path, "no curated note links to this capture"


def _slips(vault: LintedVault, habit: Habit) -> Iterator[NoteFault]:
    faults = habit.faults(vault)
    habits = vault.habits(faults)
    return (fault for fault in faults if fault.note.place not in habits)


def _findings(faults: Iterable[NoteFault]) -> Findings:
    return ((note.path, message) for note, message in faults)


def _all_of(rule: str) -> Callable[[LintedVault], Findings]:
    return lambda vault: _findings(HABITS[rule].faults(vault))


HABITS = {
    "misspelt": Habit(lambda vault: vault.unresolved.misspelt, "dangling"),
    "orphan": Habit(lambda vault: vault.orphans, "orphan"),
    "unwritten": Habit(lambda vault: vault.unresolved.unwritten, "dangling"),
}
RULES = {
    "conflict": VaultRule("two versions to combine", _conflicts),
    "unreadable": VaultRule("files that cannot be searched", _unreadable),
    "name-clash": VaultRule("notes of which macOS and Windows keep only one", _name_clashes),
    "front-matter": VaultRule(
        "headers that cannot be read", lambda vault: _problems("front-matter", vault.written)
    ),
    "dangling": VaultRule("broken links", _dangling),
    "duplicate": VaultRule("notes that say the same", _duplicates),
    "unfolded": VaultRule("captures not yet worked into a note", _unfolded),
    "misspelt": VaultRule("links that miss a note by a hyphen or an accent", _all_of("misspelt")),
    "orphan": VaultRule("notes that nothing links to", _all_of("orphan")),
    "unwritten": VaultRule("links to notes not yet written", _all_of("unwritten")),
}


def lint(home: Home, rules: Sequence[str] = ()) -> LintReport:
    """Without `rules`, leaves out what a place does by habit. Kept until a file changes."""
    if unknown := set(rules) - RULES.keys():
        raise BrainError(f"There is no rule {min(unknown)!r}. Use one of: {', '.join(RULES)}.")
    ignored = IgnoredFindings(home, RULES)

    def read(view: View) -> LintReport:
        file, inputs = home.derived / "lint", (code_signature(), sorted(rules), _state(home, view))
        kept = cache.read_json(file, inputs)
        if kept and all(os.path.lexists(path) == was for path, was in kept["looked_for"].items()):
            return LintReport(*kept["report"])
        vault = LintedVault(home, view)
        report = _report(vault, rules, ignored)
        cache.write_json(file, inputs, {"report": report, "looked_for": vault.looked_for})
        return report

    with _without_collection():
        return SearchIndex(home).read(read)


def _state(home: Home, view: View) -> object:
    folders = [(prefix, one.checksum, one.others, one.links) for prefix, one in view.scan.items()]
    pages = [name for name, _, _ in files.signature(home.pages)]
    return home.read_settings(), pages, sorted(folders)


@contextmanager
def _without_collection() -> Iterator[None]:
    """Every note is held at once, and looking among them for cycles takes a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _report(vault: LintedVault, rules: Sequence[str], ignored: IgnoredFindings) -> LintReport:
    report = LintReport([], {})
    chosen = [rule for rule in RULES if rule in (rules or RULES.keys() - ignored.rules)]
    for rule, findings in _checked(vault, chosen).items():
        is_ignored = ignored.matcher(rule, vault.places)
        found = {one for one in findings if not is_ignored(one[0])}
        if not rules and (habit := HABITS.get(rule)):
            slips = set(_findings(_slips(vault, habit)))
            if count := len(found - slips):
                report.unlisted[rule] = count
            found &= slips if habit.slip == rule else set()
        counts = Counter(message for _, message in found)
        report.findings.extend(
            {"rule": rule, "path": path, "message": message}
            for path, message in sorted(found, key=lambda one: (-counts[one[1]], one))
        )
    return report


def _checked(vault: LintedVault, rules: list[str]) -> dict[str, list[tuple[str, str]]]:
    """Duplicates are found in Polars, which leaves Python free to follow the links meanwhile."""

    def check(rule: str) -> list[tuple[str, str]]:
        return list(RULES[rule].check(vault))

    with ThreadPoolExecutor(1) as pool:
        apart = {rule: pool.submit(check, rule) for rule in rules if rule == "duplicate"}
        found = {rule: check(rule) for rule in rules if rule not in apart}
        return {rule: apart[rule].result() if rule in apart else found[rule] for rule in rules}


def _is_folded(capture: Note, link_resolver: LinkResolver, succession: Succession) -> bool:
    """Or has no need to be: it is a standing memory, or it was retired or superseded."""
    return bool(
        capture.kind
        or capture.is_past
        or succession.successor(capture)
        or any(source.place not in (RAW, DRAFTS) for source in link_resolver.incoming(capture))
    )


def folded_captures(home: Home, paths: list[str], *, as_indexed: bool = False) -> list[str] | None:
    """Those of some captures that a curated note links to, or that are marked `folded`.

    `as_indexed` looks at no note, and gives None where there is no index to ask.
    """

    def read(view: View) -> list[str]:
        link_resolver, succession = LinkResolver(home, view), Succession(home, view)
        return [
            note.path
            for note in view.notes(at_paths(*paths))
            if _is_folded(note, link_resolver, succession)
        ]

    if not as_indexed:
        return SearchIndex(home).read(read)
    known = places(home)
    stored = index.as_it_stands(home, known)
    return read(View(known, stored)) if stored else None
