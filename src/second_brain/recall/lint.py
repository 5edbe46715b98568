"""What needs tending in the notes. Nothing here changes a file."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from tantivy import Occur, Query

from second_brain.errors import BrainError
from second_brain.search import index
from second_brain.search.fields import at_paths, marked
from second_brain.search.links import LinkResolver, ResolvedLink
from second_brain.search.view import SearchIndex, View, search_index_of
from second_brain.storage.home import Home
from second_brain.vault.note import Note
from second_brain.vault.places import DRAFTS, PUBLISHED, RAW, is_note, missing, places, walk

FEWEST_COMPARED_WORDS = 8
"""Stubs and one-line bookmarks are alike without being copies."""

Findings = Iterator[tuple[str, str]]
"""The path and the message of each."""


class LintedVault:
    """Every note, with its links resolved."""

    def __init__(self, home: Home, view: View) -> None:
        self.places = view.places
        others = [(Occur.Must, Query.all_query()), (Occur.MustNot, marked("place", PUBLISHED))]
        everything = view.notes(Query.boolean_query(others))
        self.notes = [note for note in everything if note.place != DRAFTS]
        self.link_resolver = LinkResolver(home, view, everything)

    @cached_property
    def links(self) -> dict[str, list[ResolvedLink]]:
        return {note.path: self.link_resolver.outgoing(note) for note in self.notes}


def _dangling(vault: LintedVault) -> Findings:
    for path, links in vault.links.items():
        for link, target, is_anchor_missing in links:
            if target is None:
                yield path, f"[[{link.target}]] leads nowhere"
            elif is_anchor_missing:
                yield path, f"[[{link.target}#{link.anchor}]] names no heading or block in {target}"


def _orphans(vault: LintedVault) -> Findings:
    linked = {one.path for path, links in vault.links.items() for one in links if one.path != path}
    for note in vault.notes:
        if note.place != RAW and note.path not in linked:
            yield note.path, "no note links to it"


def _duplicates(vault: LintedVault) -> Findings:
    import polars as pl

    from second_brain.text.similarity import near_pairs

    # Similarity skips web addresses, but two bookmarks differ in nothing else.
    rows = [(note.path, note.text.replace("://", " ")) for note in vault.notes]
    rows = [(path, text) for path, text in rows if len(text.split()) >= FEWEST_COMPARED_WORDS]
    texts = pl.DataFrame(rows, schema={"id": pl.String, "text": pl.String}, orient="row")
    originals: dict[str, str] = {}
    for first, second in sorted(map(sorted, near_pairs(texts).select("id", "other_id").rows())):
        originals.setdefault(second, first)
    for copy, original in originals.items():
        yield copy, f"nearly the same as {original}"


def _problems(rule: str, vault: LintedVault) -> Findings:
    for note in vault.notes:
        yield from ((note.path, message) for name, message in note.problems if name == rule)


def _unreadable(vault: LintedVault) -> Findings:
    yield from _problems("unreadable", vault)
    for place in missing(vault.places):
        yield place.prefix, f"brain.toml adds {place.folder}, which is not a folder"
    for place in vault.places:
        for path, entry in walk(place):
            if entry.is_symlink() and (is_note(path) or Path(entry.path).is_dir()):
                yield path, "symbolic links are not followed; add its folder to [vault] folders"


def _unfolded(vault: LintedVault) -> Findings:
    for note in vault.notes:
        if note.place == RAW and not _is_folded(note, vault.link_resolver):
            yield note.path, "no curated note links to this capture"


def _is_folded(capture: Note, link_resolver: LinkResolver) -> bool:
    return capture.is_folded or any(
        source.place not in (RAW, DRAFTS) for source in link_resolver.incoming(capture)
    )


RULES: dict[str, Callable[[LintedVault], Findings]] = {
    "unreadable": _unreadable,
    "front-matter": lambda vault: _problems("front-matter", vault),
    "unfolded": _unfolded,
    "duplicate": _duplicates,
    "dangling": _dangling,
    "orphan": _orphans,
}


def lint(source: Home | SearchIndex, rules: Sequence[str] = ()) -> list[dict[str, str]]:
    """Findings as `rule`, `path` and `message`, the most pressing rule first."""
    if unknown := set(rules) - RULES.keys():
        raise BrainError(f"There is no rule {min(unknown)!r}. Use one of: {', '.join(RULES)}.")
    search_index = search_index_of(source)

    def read(view: View) -> list[dict[str, str]]:
        vault = LintedVault(search_index.home, view)
        return [
            {"rule": rule, "path": path, "message": message}
            for rule, check in RULES.items()
            if not rules or rule in rules
            for path, message in sorted(set(check(vault)))
        ]

    return search_index.read(read)


def folded_captures(home: Home, paths: list[str], *, as_indexed: bool = False) -> list[str] | None:
    """Those of some captures that a curated note links to, or that are marked `folded`.

    `as_indexed` looks at no note, and gives None where there is no index to ask.
    """

    def read(view: View) -> list[str]:
        link_resolver = LinkResolver(home, view)
        return [
            note.path for note in view.notes(at_paths(*paths)) if _is_folded(note, link_resolver)
        ]

    if not as_indexed:
        return SearchIndex(home).read(read)
    known = places(home)
    stored = index.as_it_stands(home, known)
    return read(View(known, stored)) if stored else None
