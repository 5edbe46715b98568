"""The index as one process sees it: always current, and repaired when it is found broken."""

import threading
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

import tantivy
from tantivy import Index, Occur, Query, Searcher

from second_brain.errors import BrainError
from second_brain.search import index
from second_brain.search.changes import Watcher, identity
from second_brain.search.fields import SCHEMA, TEXT_FIELDS, at_paths, to_document, to_note
from second_brain.storage import files
from second_brain.storage.home import Home
from second_brain.vault.note import Note
from second_brain.vault.places import VaultPlace, file_of, places

T = TypeVar("T")

MAX_RECENT = 200
"""How many edited notes a server keeps in memory before it writes them to the index."""
SCAN_SHARE = 0.001
"""The share of its time that a server spends on scans: network disks send no events."""
SMALLEST_WRITER = 15_000_000
ATTEMPTS = ("open", "open", "rebuild", "rebuild", "memory")
"""Twice each on disk, where another process may be replacing the index."""


class View:
    """The index on disk as it was opened, under the notes that were edited since.

    Those are held in memory, because a commit can set off a merge that takes a second.
    """

    def __init__(self, known: list[VaultPlace], stored: Searcher) -> None:
        self.places = known
        self.edited: set[str] = set()
        self._stored = stored
        self._recent: Index | None = None
        self._searchers = [stored]

    def overlay(self, touched: dict[str, VaultPlace]) -> None:
        from second_brain.vault.reading import read_note

        if self._recent is None:
            self._recent = Index(SCHEMA)
            self._recent.config_reader("manual")
        writer = self._recent.writer(SMALLEST_WRITER, num_threads=1)
        for path, place in touched.items():
            writer.delete_documents_by_term("path", path)
            file = file_of(place, path)
            if file.is_file() and not file.is_symlink():
                writer.add_document(to_document(read_note(file, path, place.name), ""))
        writer.commit()
        writer.wait_merging_threads()
        self._recent.reload()
        self._searchers = [self._stored, self._recent.searcher()]
        self.edited.update(touched)

    def top(self, query: Query, limit: int, order_by: str | None = None) -> list[tantivy.Document]:
        """The best `limit` of the stored notes, then of the edited ones."""
        found = _top(self._stored, query, limit, order_by)
        if self._recent is None:
            return found
        if any(document["path"][0] in self.edited for document in found):
            rest = [(Occur.Must, query), (Occur.MustNot, at_paths(*self.edited))]
            found = _top(self._stored, Query.boolean_query(rest), limit, order_by)
        return found + _top(self._searchers[1], query, limit, order_by)

    def notes(self, query: Query) -> list[Note]:
        """Every match, sorted by path."""
        found = self.top(query, 16)
        if len(found) >= 16:
            found = self.top(query, self.size)
        return sorted(map(to_note, found), key=lambda note: note.path)

    @property
    def size(self) -> int:
        return self._stored.num_docs + len(self.edited)

    def frequency(self, term: str) -> int:
        """About how many notes hold a term."""
        return max(self.frequency_in(field, term) for field in TEXT_FIELDS)

    def count(self, query: Query) -> int:
        results: list[Any] = [searcher.search(query, 1) for searcher in self._searchers]
        return sum(result.count for result in results)

    def has(self, term: str) -> bool:
        return self.frequency_in("body", term) > 0

    def frequency_in(self, field: str, term: str) -> int:
        return sum([searcher.doc_freq(field, term) for searcher in self._searchers])

    @cached_property
    def mean_length(self) -> float:
        found = self._stored.aggregate(Query.all_query(), {"mean": {"avg": {"field": "length"}}})
        return float(found["mean"]["value"] or 1_000)


def _top(
    searcher: Searcher, query: Query, limit: int, order_by: str | None
) -> list[tantivy.Document]:
    limit = max(1, min(limit, searcher.num_docs))
    hits = searcher.search(query, limit, count=False, order_by_field=order_by).hits
    return [searcher.doc(address) for _, address in hits]


class SearchIndex:
    """With `watch`, it follows change events instead of scanning for each read. Thread-safe."""

    def __init__(self, home: Home, *, watch: bool = False) -> None:
        self.home = home
        self._watch = watch
        self._lock = threading.Lock()
        self._watcher: Watcher | None = None
        self._view: View | None = None
        self._sources: list[str] = []
        self._index_files: dict[str, tuple[int, int]] | None = None
        """None while the index is in memory."""
        self._next_scan = 0.0

    def read(self, query: Callable[[View], T]) -> T:
        """Call `query` on a current view; again, on a repaired one, if the index fails under it."""
        with self._lock:
            for attempt in ATTEMPTS:
                try:
                    return query(self._current(attempt))
                except BaseException as error:
                    if not isinstance(error, BrainError):
                        self._view = None
                    # tantivy reports damage as ValueError, or as a panic that has no public class.
                    is_panic = type(error).__name__ == "PanicException"
                    if not is_panic and not isinstance(error, ValueError | OSError):
                        raise
                    cause = " ".join(str(error).split())
        raise BrainError(
            f"The search index cannot be built ({cause}). Check that the notes can be read."
        )

    def _current(self, attempt: str) -> View:
        view, self._view = self._view, None
        if view and self._watcher and self._is_sound(view):
            touched = self._watcher.drain()
            if touched is not None and len(view.edited | touched.keys()) <= MAX_RECENT:
                if touched:
                    view.overlay(touched)
                self._view = view
                return view
        began = time.monotonic()
        settings = identity(self.home.settings)
        known = places(self.home)
        self._sources = [settings, *self._identities(known)]
        self._watcher = Watcher() if self._watch else None
        on_folder = self._watcher.add if self._watcher else None
        if attempt == "memory":
            index.discard_unfinished(self.home, known)
            stored, self._index_files = index.in_memory(self.home, known, on_folder), None
        else:
            stored = index.current(self.home, known, on_folder, rebuild=attempt == "rebuild")
            self._index_files = self._list_index()
        self._view = View(known, stored)
        self._next_scan = began + min((time.monotonic() - began) / SCAN_SHARE, 600)
        return self._view

    def _identities(self, known: Iterable[VaultPlace]) -> list[str]:
        return [identity(self.home.warehouse), *(identity(place.folder) for place in known)]

    def _is_sound(self, view: View) -> bool:
        """Whether the view needs nothing but the watcher's events."""
        sources = [identity(self.home.settings), *self._identities(view.places)]
        if sources != self._sources or time.monotonic() > self._next_scan:
            return False
        if self._index_files is None:
            return True
        # Segments are mapped into memory: one that was merged away stays readable, but one that
        # was overwritten does not. An emptied folder means that something was forgotten.
        now = self._list_index()
        return bool(now) and all(
            now.get(name, was) == was for name, was in self._index_files.items()
        )

    def _list_index(self) -> dict[str, tuple[int, int]]:
        found = files.signature(index.folder_of(self.home))
        return {name: (size, at) for name, size, at in found if not name.endswith(".json")}


def search_index_of(source: Home | SearchIndex) -> SearchIndex:
    return source if isinstance(source, SearchIndex) else SearchIndex(source)
