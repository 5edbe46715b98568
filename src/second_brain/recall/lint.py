"""What needs tending in the notes. Nothing here changes a file."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.recall.lint_ignore import IgnoredFindings
from second_brain.recall.lint_vault import LintedVault, NoteFault
from second_brain.search import index
from second_brain.search.changes import scan
from second_brain.search.fields import at_paths
from second_brain.search.links import LinkResolver
from second_brain.search.succession import Succession
from second_brain.search.view import SearchIndex, View, search_index_of
from second_brain.storage import cache, files
from second_brain.storage.home import Home
from second_brain.storage.release import code_signature
from second_brain.vault.conflicts import any_original_of
from second_brain.vault.note import Note
from second_brain.vault.places import DRAFTS, RAW, is_note, missing, places, walk
from second_brain.vault.syntax import has_merge_markers

Findings = Iterable[tuple[str, str]]
"""The path and the message of each."""


class VaultRule(NamedTuple):
    about: str
    check: Callable[[LintedVault], Findings]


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


def _problems(rule: str, notes: Iterable[Note]) -> Findings:
    return ((note.path, text) for note in notes for name, text in note.problems if name == rule)


def _unreadable(vault: LintedVault) -> Findings:
    yield from _problems("unreadable", vault.notes)
    for place in missing(vault.places):
        yield place.prefix, f"brain.toml adds {place.folder}, which is not a folder"
    for place in vault.places:
        for path, entry in walk(place):
            if entry.is_symlink() and (is_note(path) or Path(entry.path).is_dir()):
                yield path, "symbolic links are not followed; add its folder to [vault] folders"


def _dangling(vault: LintedVault) -> Findings:
    broken, unwritten = vault.unresolved
    return _findings([*broken, *_unusual(vault, unwritten)])


def _duplicates(vault: LintedVault) -> Findings:
    from second_brain.recall.lint_duplicates import duplicates

    notes = [note for note in vault.written if not note.kind and not any_original_of(note.path)]
    return ((copy, f"nearly the same as {original}") for copy, original in duplicates(notes))


def _unfolded(vault: LintedVault) -> Findings:
    for note in vault.notes:
        if note.place == RAW and not _is_folded(note, vault.link_resolver, vault.succession):
            yield note.path, "no curated note links to this capture"


def _unusual(vault: LintedVault, faults: list[NoteFault]) -> Iterator[NoteFault]:
    habits = vault.habits(faults)
    return (fault for fault in faults if fault.note.place not in habits)


def _findings(faults: Iterable[NoteFault]) -> Findings:
    return ((note.path, message) for note, message in faults)


RULES = {
    "conflict": VaultRule("two versions to combine", _conflicts),
    "unreadable": VaultRule("files that cannot be searched", _unreadable),
    "front-matter": VaultRule(
        "headers that cannot be read", lambda vault: _problems("front-matter", vault.written)
    ),
    "dangling": VaultRule("broken links", _dangling),
    "duplicate": VaultRule("notes that say the same", _duplicates),
    "unfolded": VaultRule("captures not yet worked into a note", _unfolded),
    "orphan": VaultRule("notes that nothing links to", lambda vault: _findings(vault.orphans)),
    "unwritten": VaultRule(
        "links to notes not yet written", lambda vault: _findings(vault.unresolved[1])
    ),
}


def lint(source: Home | SearchIndex, rules: Sequence[str] = ()) -> LintReport:
    """Without `rules`, leaves out what a place does by habit. Kept until a file changes."""
    if unknown := set(rules) - RULES.keys():
        raise BrainError(f"There is no rule {min(unknown)!r}. Use one of: {', '.join(RULES)}.")
    search_index = search_index_of(source)
    home = search_index.home
    ignored = IgnoredFindings(home, RULES)
    file, inputs = home.derived / "lint", (code_signature(), sorted(rules), _state_of_files(home))
    kept = cache.read_json(file, inputs)
    if kept and all(os.path.lexists(path) == was for path, was in kept["looked_for"].items()):
        return LintReport(*kept["report"])

    def read(view: View) -> LintReport:
        vault = LintedVault(home, view)
        report = _report(vault, rules, ignored)
        cache.write_json(file, inputs, {"report": report, "looked_for": vault.looked_for})
        return report

    return search_index.read(read)


def _state_of_files(home: Home) -> object:
    known = places(home)
    others = [path for place in known for path, entry in walk(place) if _is_other(path, entry)]
    pages = [name for name, _, _ in files.signature(home.pages)]
    return home.read_settings(), len(missing(known)), others, pages, scan(known)


def _is_other(path: str, entry: os.DirEntry[str]) -> bool:
    return not is_note(path) or entry.is_symlink()


def _report(vault: LintedVault, rules: Sequence[str], ignored: IgnoredFindings) -> LintReport:
    report = LintReport([], {})
    chosen = [rule for rule in RULES if rule in (rules or RULES.keys() - ignored.rules)]
    for rule, findings in _checked(vault, chosen).items():
        is_ignored = ignored.matcher(rule, vault.places)
        found = {one for one in findings if not is_ignored(one[0])}
        if not rules and rule in ("orphan", "unwritten"):
            faults = vault.orphans if rule == "orphan" else vault.unresolved[1]
            unusual = set(_findings(_unusual(vault, faults)))
            if count := len(found - unusual):
                report.unlisted[rule] = count
            found = found & unusual if rule == "orphan" else set()  # or they are `dangling`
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
