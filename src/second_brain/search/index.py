"""The index on disk: shared by every process, and brought up to date by whoever finds it behind.

A manifest beside it records the index's own files and what they were made from. An index that does
not match its manifest was damaged, or its writer was killed, and it is built again.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tantivy import Index, Query, Searcher

from second_brain.search.changes import OnFolder, Scan, identity, scan
from second_brain.search.fields import SCHEMA, Fields, fields_of, to_document
from second_brain.storage import cache, files
from second_brain.storage.home import Home
from second_brain.vault.note import DOCUMENTS, Note
from second_brain.vault.places import VaultPlace, place_of

FORMAT = 9
"""Raise the number with any change to what is indexed. An index of another format is rebuilt."""
WRITER_BYTES = 96_000_000
FEW_FOLDERS = 20

Stamps = dict[str, str]
"""For each path, a text that changes whenever its content does."""


def folder_of(home: Home) -> Path:
    return home.derived / "search"


def current(
    home: Home, known: list[VaultPlace], on_folder: OnFolder | None = None, *, rebuild: bool = False
) -> tuple[Searcher, Scan]:
    """A view of everything as it is now. Where nothing has changed, no lock is taken."""
    if manifest := None if rebuild else _read_manifest(home, known):
        sizes = {prefix: checksum[0] for prefix, checksum in manifest["folders"].items()}
        found = scan(known, on_folder, sizes)
        if manifest == _manifest(home, found):
            searcher = _open(home).searcher()
            if _read_manifest(home, known) == manifest:
                return searcher, found
    with files.locked(home.lock("search")):
        if not manifest or _read_manifest(home, known) != manifest:
            found = scan(known, on_folder)  # an older scan could undo another writer's work
        return _update(home, known, found, rebuild=rebuild), found


def in_memory(
    home: Home, known: list[VaultPlace], on_folder: OnFolder | None = None
) -> tuple[Searcher, Scan]:
    """`current`, for a disk that is read-only or full. Even to open an index takes a lock file."""
    found = scan(known, on_folder)
    wanted = _stamps(found, found) | (_published(home) if home.warehouse.exists() else {})
    return _of_fields(_read(home, known, wanted)), found


def of_notes(notes: Iterable[Note]) -> Searcher:
    """An index of them alone, in memory."""
    return _of_fields(fields_of(note, "") for note in notes)


def _of_fields(entries: Iterator[Fields]) -> Searcher:
    index = Index(SCHEMA)
    index.config_reader("manual")
    _write(index, [], entries)
    return index.searcher()


def discard_unfinished(home: Home, known: list[VaultPlace]) -> None:
    """Give back the room that a failed update took."""
    with suppress(OSError), files.locked(home.lock("search")):
        if not _read_manifest(home, known):
            files.remove_tree(folder_of(home))


def as_it_stands(home: Home, known: list[VaultPlace]) -> Searcher | None:
    """The index as the last search left it, without a look at any note. None if there is none."""
    with suppress(OSError, ValueError):
        if _read_manifest(home, known):
            return _open(home).searcher()
    return None


def is_current(home: Home, known: list[VaultPlace]) -> bool:
    return bool(_read_manifest(home, known) == _manifest(home, scan(known)))


def has_current_documents(home: Home, known: list[VaultPlace]) -> bool:
    return (_read_manifest(home, known) or {}).get("warehouse") == identity(home.warehouse)


def _manifest(home: Home, found: Scan) -> dict[str, Any]:
    folders = {prefix: listing.checksum for prefix, listing in found.items() if listing.notes}
    return {"folders": folders, "warehouse": identity(home.warehouse)}


def _update(home: Home, known: list[VaultPlace], found: Scan, *, rebuild: bool) -> Searcher:
    folder = folder_of(home)
    manifest = None if rebuild else _read_manifest(home, known)
    if manifest is None:
        files.remove_tree(folder)
        folder.unlink(missing_ok=True)
        folder.mkdir(parents=True)
        Index(SCHEMA, str(folder))
    index = _open(home)
    now = _manifest(home, found)
    before, after = manifest["folders"] if manifest else {}, now["folders"]
    changed = {one for one in {*before, *after} if before.get(one) != after.get(one)}
    wanted, held = _stamps(found, changed), _held(index.searcher(), changed)
    if manifest is None or manifest["warehouse"] != now["warehouse"]:
        wanted |= _published(home) if now["warehouse"] else {}
        documents = _held(index.searcher(), {DOCUMENTS})
        if documents.keys() - wanted.keys():
            # A deleted note's text stays in its segment, and this one may have been forgotten.
            return _update(home, known, found, rebuild=True)
        held |= documents
    stale = [path for path, stamp in held.items() if wanted.get(path) != stamp]
    fresh = {path: stamp for path, stamp in wanted.items() if held.get(path) != stamp}
    if stale or fresh:
        _write(index, stale, _read(home, known, fresh))
    cache.write_json(folder / ".manifest", _layout(home, known), now)
    return index.searcher()


def _stamps(found: Scan, folders: Iterable[str]) -> Stamps:
    return {
        prefix + name: str(stamp)
        for prefix in sorted(found.keys() & folders)
        for name, stamp in zip(found[prefix].notes, found[prefix].stamps, strict=True)
    }


def _held(searcher: Searcher, folders: set[str]) -> Stamps:
    """What the index has of these folders."""
    starts = [f"{one}\0" for one in folders] if len(folders) <= FEW_FOLDERS else [""]
    terms = (
        term.split("\0")
        for start in starts
        for term, _ in searcher.terms_with_prefix("stamp", start, Query.all_query())
    )
    return {folder + name: stamp for folder, name, stamp in terms if folder in folders}


def _write(index: Index, stale: list[str], fresh: Iterator[Fields]) -> None:
    writer = index.writer(WRITER_BYTES, num_threads=1)
    if stale:
        writer.delete_documents_by_query(Query.term_set_query(SCHEMA, "path", stale))
    for fields in fresh:
        writer.add_document(to_document(fields))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()


def _published(home: Home) -> Stamps:
    from second_brain.search import published

    return published.stamps(home)


def _read(home: Home, known: list[VaultPlace], stamps: Stamps) -> Iterator[Fields]:
    if notes := [path for path in stamps if not path.startswith(DOCUMENTS)]:
        from second_brain.search.workers import read_all

        placed = ((place_of(known, path), path) for path in notes)
        yield from read_all([(place, path, stamps[path]) for place, path in placed if place])
    if documents := [path for path in stamps if path.startswith(DOCUMENTS)]:
        from second_brain.search import published

        yield from (fields_of(one, stamps[one.path]) for one in published.notes(home, documents))


def _open(home: Home) -> Index:
    index = Index.open(str(folder_of(home)))
    index.config_reader("manual")
    return index


def _layout(home: Home, known: list[VaultPlace]) -> object:
    return FORMAT, files.signature(folder_of(home)), [(one.name, one.prefix) for one in known]


def _read_manifest(home: Home, known: list[VaultPlace]) -> Any:
    return cache.read_json(folder_of(home) / ".manifest", _layout(home, known))
