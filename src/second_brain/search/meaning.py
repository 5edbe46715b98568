"""Which notes are close in meaning to a question."""

from functools import cache
from typing import NamedTuple

import numpy as np
from tantivy import Occur, Query

from second_brain.models.encoder import Encoder, Vectors
from second_brain.search.changes import identity
from second_brain.search.fields import MEMORIES, Filters, narrowed, to_note, with_content
from second_brain.search.readable import passages_of
from second_brain.search.vector_file import (
    SHORTLIST,
    Keys,
    Rows,
    VectorFile,
    path_of,
    rows_of,
    similarities,
)
from second_brain.search.view import View
from second_brain.storage.home import Home

NEWEST, AT_ONCE = 16, 2_000
"""A search encodes the openings of so many notes that have no vectors, up to so many characters."""


class Closeness(NamedTuple):
    cosine: float
    """The cosine of the note's closest passage."""
    passage: int
    """Which passage is the closest."""


class NoteVectors:
    """The vectors of one brain's notes, as one process sees them."""

    def __init__(self, home: Home, encoder: Encoder) -> None:
        self.encoder = encoder
        self._path = path_of(home, encoder)
        self._file = VectorFile(self._path, encoder.dimensions)
        self._openings: dict[int, Rows] = {}
        self._stored: tuple[object, Keys] = None, np.zeros(0, np.int64)
        self._compared: tuple[object, tuple[Keys, Keys]] | None = None

    @property
    def file(self) -> VectorFile:
        if identity(self._path) != self._file.identity:
            self._file = VectorFile(self._path, self.encoder.dimensions)
        return self._file

    def backlog(self, view: View) -> tuple[Keys, Keys]:
        """The notes that wait for vectors, memories and the newest first; and those now gone."""
        file = self.file
        state = view.version, file
        if not self._compared or self._compared[0] != state:
            if self._stored[0] is not view.stored:
                self._stored = view.stored, np.array(view.stored_keys(), np.int64)
            outdated, edited = view.edited_keys()
            stored = self._stored[1]
            first = np.array([*view.keys(MEMORIES), *edited], np.int64)
            wanted = np.concatenate([first, stored[~np.isin(stored, outdated)]])
            self._compared = state, file.compared(wanted)
        return self._compared[1]

    def openings(self, view: View) -> Rows:
        """So that what was saved a moment ago is found by meaning too. These are not stored."""
        newest = self.backlog(view)[0][:NEWEST].tolist()
        self._openings = {key: self._openings[key] for key in newest if key in self._openings}
        room = AT_ONCE
        for key in newest:
            if room > 0 and key not in self._openings:
                for document in view.top(with_content([key]), 1)[:1]:
                    [text] = passages_of(to_note(document), 1)
                    self._openings[key] = rows_of([key], [1], self.encoder.encode([text]))
                    room -= len(text)
        return np.concatenate([self._file.rows[:0], *self._openings.values()])


class Meaning:
    """One question, against the notes of one view."""

    def __init__(self, vectors: NoteVectors, view: View, query: str) -> None:
        self._view = view
        self._query: Vectors = vectors.encoder.encode([query])[0]
        self._openings = vectors.openings(view)
        self._file = vectors.file
        self._near = cache(lambda: self._ordered(self._file.near(self._query)))

    def closest(self, filters: Filters, limit: int) -> list[int]:
        """The content keys of the closest notes that pass the filters."""
        passing = narrowed(Query.all_query(), filters)
        is_narrow = any(occur == Occur.Must for occur, _ in filters)
        if is_narrow and self._view.count(passing) <= SHORTLIST:
            allowed = set(self._view.keys(passing))
            keys = self._ordered(self._file.of(np.array([*allowed], np.int64)))
        else:
            keys = self._near()[: SHORTLIST if is_narrow else 4 * limit]
            allowed = set(self._view.keys(narrowed(with_content(keys), filters)))
        return [key for key in keys if key in allowed][:limit]

    def closeness(self, keys: set[int]) -> dict[int, Closeness]:
        """For those of these notes that have vectors."""
        rows = np.concatenate([self._file.of(np.array([*keys], np.int64)), self._openings])
        cosines = similarities(rows, self._query)
        order = np.argsort(cosines)  # so each note's best comes last
        keys, numbers = rows["key"][order].tolist(), rows["number"][order].tolist()
        found = dict(zip(keys, zip(cosines[order].tolist(), numbers, strict=True), strict=True))
        return {key: Closeness(*best) for key, best in found.items()}

    def _ordered(self, rows: Rows) -> list[int]:
        parts = rows, self._openings
        keys = np.concatenate([part["key"] for part in parts])
        cosines = np.concatenate([similarities(part, self._query) for part in parts])
        return list(dict.fromkeys(keys[np.argsort(-cosines)].tolist()))
