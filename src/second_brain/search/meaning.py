"""Which notes are close in meaning to a question."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from tantivy import Occur, Query

from second_brain.models.encoder import Encoder, Vectors
from second_brain.models.vectors import VectorCache
from second_brain.search.boilerplate import Boilerplate, boilerplate_in
from second_brain.search.changes import identity
from second_brain.search.fields import MEMORIES, Filters, marked, narrowed, to_note, with_content
from second_brain.search.pieces import QuestionPieces
from second_brain.search.readable import passages_of, prose_of
from second_brain.search.scoring import Match
from second_brain.search.vector_file import (
    SHORTLIST,
    Keys,
    Rows,
    VectorFile,
    hashes,
    is_among,
    path_of,
    rows_of,
    similarities,
    units,
)
from second_brain.search.view import View
from second_brain.storage import cache
from second_brain.storage.home import Home
from second_brain.vault.note import Note
from second_brain.vault.places import PUBLISHED, RAW

NEWEST, AT_ONCE = 16, 2_000
"""A search encodes the openings of so many notes that have no vectors, up to so many characters."""
SAMPLE = 1_000
"""So many notes are read to tell which lines came from a template."""
STUB_CHARACTERS, STUB_WEIGHT = 120, 0.06
"""A note of a few words is close to too many questions, so its cosines are lowered."""
BRIEF_CHARACTERS, TYPICAL_WEIGHT, LONG_WEIGHT = 240, 0.4, 0.02
CLOSEST_PASSAGES = 3
"""So many of a note's passages are compared with the question word by word."""


class Closeness(NamedTuple):
    cosine: float
    """The cosine of the note's closest passage."""
    whole: float
    """That of the mean of its passages."""
    opening: float
    hubness: float
    """How much closer than others it is to any question, for being brief, typical or long."""
    passage: int
    """Which passage is the closest."""
    pieces: float | None
    """How close the question's words are to those of one passage, where these are stored."""


class NoteVectors:
    """The vectors of one brain's notes, as one process sees them."""

    def __init__(self, home: Home, encoder: Encoder) -> None:
        self.encoder = encoder
        self.cache = VectorCache(home, encoder)
        self._path = path_of(home, encoder)
        self._file = VectorFile(self._path, encoder.dimensions)
        self._boilerplate_path = self._path.with_name("boilerplate")
        self._openings: dict[int, Rows] = {}
        self._stored: tuple[object, Keys, Keys] = None, self._file.keys[:0], self._file.keys[:0]
        self._compared: tuple[object, tuple[Keys, Keys]] | None = None

    @property
    def file(self) -> VectorFile:
        if identity(self._path) != self._file.identity:
            self._file = VectorFile(self._path, self.encoder.dimensions)
        return self._file

    def boilerplate(self) -> Boilerplate:
        """As it was last learnt."""
        kept = cache.read_json(self._boilerplate_path, SAMPLE)
        return frozenset(kept["lines"] if kept else ())

    def learn_boilerplate(self, view: View) -> Boilerplate:
        """Afresh, if the number of notes has changed by a tenth."""
        kept = cache.read_json(self._boilerplate_path, SAMPLE)
        if kept and abs(view.size - kept["notes"]) <= view.size / 10:
            return frozenset(kept["lines"])
        others = narrowed(Query.all_query(), [(Occur.MustNot, marked("place", PUBLISHED))])
        sample = view.top(others, SAMPLE, order_by="content")  # a hash, so as good as random
        found = boilerplate_in([prose_of(to_note(one).text, 1) for one in sample])
        cache.write_json(self._boilerplate_path, SAMPLE, {"notes": view.size, "lines": [*found]})
        return found

    def backlog(self, view: View) -> tuple[Keys, Keys]:
        """The notes that wait for vectors, memories and the newest first; and those now gone."""
        file = self.file
        if self._stored[0] != (view.stored, file):
            keys = np.array(view.stored_keys(), np.int64)
            self._stored = (view.stored, file), keys[~file.holds(keys)], file.others(keys)
        if not self._compared or self._compared[0] != (view.version, file):
            # An edit changes only a few keys, so the rest are not compared again.
            _, lacking, unused = self._stored
            outdated, edited = (np.array(keys, np.int64) for keys in view.edited_keys())
            first = np.array([*dict.fromkeys([*view.keys(MEMORIES), *edited])], np.int64)
            lacking = lacking[~is_among(lacking, np.concatenate([outdated, first]))]
            unused = np.concatenate([unused, outdated[file.holds(outdated)]])
            lacking = np.concatenate([first[~file.holds(first)], lacking])
            self._compared = (view.version, file), (lacking, unused[~is_among(unused, first)])
        return self._compared[1]

    def openings(self, view: View) -> Rows:
        """So that what was saved a moment ago is found by meaning too. These are not stored."""
        newest = self.backlog(view)[0][:NEWEST].tolist()
        self._openings = {key: self._openings[key] for key in newest if key in self._openings}
        room = AT_ONCE
        for key in newest:
            if room > 0 and key not in self._openings:
                for document in view.top(with_content([key]), 1)[:1]:
                    opening = passages_of(to_note(document), 1, self.boilerplate())
                    self._openings[key] = rows_of({key: opening}, self.encoder.encode(opening))
                    room -= len(opening[0])
        return np.concatenate([self._file.rows[:0], *self._openings.values()])


class Meaning:
    """One question, against the notes of one view."""

    def __init__(self, vectors: NoteVectors, view: View, query: str) -> None:
        self._view = view
        question = vectors.encoder.encoding(query)
        self._query, self._pieces = question.vector, QuestionPieces(question, view)
        self._openings = vectors.openings(view)
        self._file = vectors.file
        self._vectors = vectors

    def closest(self, filters: Filters, limit: int) -> list[int]:
        """The content keys of the closest notes that pass the filters."""
        passing = narrowed(Query.all_query(), filters)
        is_narrow = any(occur == Occur.Must for occur, _ in filters)
        if is_narrow and self._view.count(passing) <= SHORTLIST:
            allowed = set(self._view.keys(passing))
            keys = self._ordered(self._file.of(np.array([*allowed], np.int64)))
        else:
            keys = self._near[: SHORTLIST if is_narrow else 4 * limit]
            allowed = set(self._view.keys(narrowed(with_content(keys), filters)))
        return [key for key in keys if key in allowed][:limit]

    def closeness(self, matches: list[Match]) -> dict[int, Closeness]:
        """By key, for those of these notes that have vectors."""
        keys = np.array([*{match.key for match in matches}], np.int64)
        rows = np.concatenate([self._file.of(keys), self._openings])
        if not len(rows):
            return {}
        starts = np.flatnonzero(np.diff(rows["key"], prepend=-1))
        vectors = units(rows)
        cosines = np.einsum("ij,j->i", vectors, self._query)
        best = np.maximum.reduceat(cosines, starts)
        means = np.add.reduceat(vectors, starts)
        means /= np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-6)
        whole, typical = means @ self._query, means @ self._file.centre
        # A capture is short by nature, and was saved to be found.
        saved = [one.key for one in matches if one.is_memory or one.path.startswith(f"{RAW}/")]
        may_be_stub = ~is_among(rows["key"][starts], saved)
        penalty = _brevity(rows[starts], STUB_CHARACTERS) * may_be_stub
        hubness = _brevity(rows[starts], BRIEF_CHARACTERS) * may_be_stub + TYPICAL_WEIGHT * typical
        sizes = np.diff(starts, append=len(rows))
        hubness += LONG_WEIGHT * np.log(sizes)
        closest_first = np.lexsort((-cosines, np.repeat(starts, sizes)))
        is_compared = np.arange(len(rows)) - np.repeat(starts, sizes) < CLOSEST_PASSAGES
        pieces = self._by_pieces(rows[closest_first[is_compared]])
        numbers = rows["number"][closest_first[starts]]
        measures = best - penalty, whole - penalty, cosines[starts] - penalty, hubness, numbers
        notes = rows["key"][starts].tolist()
        found = map(Closeness, *(one.tolist() for one in measures), map(pieces.get, notes))
        return dict(zip(notes, found, strict=True))

    def passage(self, note: Note, number: int) -> str:
        """As the encoder read it."""
        return passages_of(note, number + 1, self._boilerplate)[-1]

    def _by_pieces(self, rows: Rows) -> dict[int, float]:
        texts = hashes(rows)
        signs = self._vectors.cache.signs(texts)
        scores = dict(zip(signs, self._pieces.found_in([*signs.values()]).tolist(), strict=True))
        found: dict[int, float] = {}
        for key, text in zip(rows["key"].tolist(), texts, strict=True):
            if text in scores:
                found[key] = max(scores[text], found.get(key, -1))
        return found

    @cached_property
    def _boilerplate(self) -> Boilerplate:
        return self._vectors.boilerplate()

    @cached_property
    def _near(self) -> list[int]:
        return self._ordered(self._file.near(self._query))

    def _ordered(self, rows: Rows) -> list[int]:
        parts = rows, self._openings
        keys = np.concatenate([part["key"] for part in parts])
        scores = np.concatenate(
            [similarities(part, self._query) - _brevity(part, STUB_CHARACTERS) for part in parts]
        )
        # A brief note loses more in the end, unless it is a capture, which its rows do not tell.
        lowered = scores - np.concatenate([_brevity(part, BRIEF_CHARACTERS) for part in parts])
        in_turn = np.column_stack([np.argsort(-scores), np.argsort(-lowered)]).ravel()
        return list(dict.fromkeys(keys[in_turn].tolist()))


def _brevity(rows: Rows, enough: int) -> Vectors:
    """What each row loses for its note having fewer characters than are `enough`."""
    lacking = np.log(enough / (rows["note_characters"] + np.float32(10)))
    found: Vectors = STUB_WEIGHT * lacking.clip(0)
    return found
