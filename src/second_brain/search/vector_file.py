"""The vectors that a search compares, in one file that is mapped into memory.

A row is one passage, filed under its note's `content_key`, so an edit leaves the old rows unused
and a move costs nothing. Rows are added at the end and erased in place, which readers can bear.
Each holds its vector twice: as signs, to shortlist by Hamming distance, and as bytes, to score.
It ends in a checksum. The rows from a damaged one on are taken to be missing, and are made again.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from second_brain.models.encoder import Encoder, Vectors
from second_brain.models.vectors import text_hash
from second_brain.search.changes import identity
from second_brain.storage import files
from second_brain.storage.home import Home

FORMAT = 3
"""Raise the number with any change to the rows, or to how notes are cut into passages."""
SHORTLIST = 2_000
ERASED = 0
SOUND = 1
"""What a row adds up to, as 64-bit numbers. Not zero, which is what a lost block would give."""
CENTRE_SAMPLE, FEW_OPENINGS = 2_000, 100

Keys = NDArray[np.int64]
Rows = NDArray[Any]


def path_of(home: Home, encoder: Encoder) -> Path:
    return home.derived / "search-vectors" / f"{encoder.id}.{FORMAT}"


def rows_of(passages: Mapping[int, Sequence[str]], vectors: Vectors) -> Rows:
    """`passages` has each note's, by its key, and `vectors` a row for each of them in turn."""
    keys, sizes = list(passages), list(map(len, passages.values()))
    rows = np.zeros(len(vectors), _layout(vectors.shape[1]))
    rows["key"] = np.repeat(keys, sizes)
    rows["number"] = [number for size in sizes for number in range(size)]
    characters = [min(sum(map(len, some)), 255) for some in passages.values()]
    rows["note_characters"] = np.repeat(characters, sizes)
    rows["is_last"][np.cumsum(sizes) - 1] = True
    rows["signs"] = _signs(vectors)
    scaled = np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True))
    rows["vector"], rows["length"] = scaled, np.linalg.norm(scaled, axis=1)
    rows["text"] = [int(text_hash(text), 16) for some in passages.values() for text in some]
    return _sealed(rows)


def hashes(rows: Rows) -> list[str]:
    """What the `VectorCache` has each passage under."""
    return [f"{number:016x}" for number in rows["text"].tolist()]


def units(rows: Rows) -> Vectors:
    found: Vectors = rows["vector"] / np.maximum(rows["length"], 1)[:, None]
    return found


def similarities(rows: Rows, query: Vectors) -> Vectors:
    found: Vectors = np.einsum("ij,j->i", rows["vector"].astype(np.float32), query)
    found /= np.maximum(rows["length"], 1)
    return found


class VectorFile:
    """The file as it was when it was opened. Whoever changes it holds the `vectors` lock."""

    def __init__(self, path: Path, dimensions: int) -> None:
        self.path = path
        self.identity = identity(path)
        layout = _layout(dimensions)
        rows: Rows = np.zeros(0, layout)
        with suppress(OSError, ValueError):  # missing or empty
            size = path.stat().st_size // layout.itemsize
            if files.IS_WINDOWS:  # where a mapped file can be neither replaced nor deleted
                rows = np.fromfile(path, layout, size)
            else:
                rows = np.asarray(np.memmap(path, layout, "r", shape=size))
        damaged = np.flatnonzero(_sums(rows) != SOUND)
        self._is_damaged = bool(len(damaged))
        rows = rows[: damaged[0]] if self._is_damaged else rows
        while len(rows) and not rows[-1]["is_last"]:  # a note that is half written
            rows = rows[:-1]
        self.rows = rows
        self.keys: Keys = rows["key"].copy()

    def of(self, keys: Keys) -> Rows:
        """All the passages of these notes, each note's in order."""
        order, ordered = self._sorted
        starts, ends = (np.searchsorted(ordered, keys, side) for side in ("left", "right"))
        sizes = ends - starts
        at = np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
        rows: Rows = self.rows.take(order[at])
        return rows

    def near(self, query: Vectors) -> Rows:
        """Passages among which the closest to the query almost surely are."""
        if len(self.rows) <= SHORTLIST:
            return self.rows
        distances = np.zeros(len(self.rows), np.uint16)
        for column, signs in zip(self._sign_columns, _signs(query[None])[0], strict=True):
            distances += np.bitwise_count(column ^ signs)
        # `argpartition` is many times slower on such small numbers.
        within = np.flatnonzero(distances <= np.partition(distances, SHORTLIST)[SHORTLIST])
        return self.rows.take(within[np.argsort(distances[within], kind="stable")[:SHORTLIST]])

    def holds(self, keys: Keys) -> NDArray[np.bool_]:
        return _is_in_sorted(keys, self._sorted[1])

    def others(self, keys: Keys) -> Keys:
        """The notes that it holds beside these."""
        held = self._sorted[1]
        found: Keys = held[~is_among(held, keys) & (held != ERASED)]
        return found

    def append(self, rows: Rows) -> None:
        if self._is_damaged:  # to shorten it would pull it from under those who have it mapped
            files.write(self.path, self.rows.tobytes())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch()
        with self.path.open("rb+") as file:
            file.seek(self.rows.nbytes)
            file.write(rows.tobytes())

    def erase(self, keys: Keys) -> None:
        is_gone = is_among(self.keys, keys)
        blank = np.zeros(1, self.rows.dtype)
        blank["is_last"] = True
        blank = _sealed(blank)
        with self.path.open("rb+") as file:
            for at in np.flatnonzero(is_gone).tolist():
                file.seek(at * blank.nbytes)
                file.write(blank.tobytes())
        is_kept = ~is_gone & (self.keys != ERASED)
        if is_kept.mean() < 0.75 or self._is_damaged:
            files.write(self.path, self.rows[is_kept].tobytes())

    @cached_property
    def centre(self) -> Vectors:
        """What a typical note's opening is like. It is shrunk where there are few to tell by."""
        sample = self.rows[:: max(len(self.rows) // CENTRE_SAMPLE, 1)]
        openings = units(sample[(sample["number"] == 0) & (sample["key"] != ERASED)])
        found: Vectors = openings.sum(axis=0) / np.float32(len(openings) + FEW_OPENINGS)
        return found

    @cached_property
    def _sorted(self) -> tuple[NDArray[np.intp], Keys]:
        order = np.argsort(self.keys, kind="stable")
        return order, self.keys[order]

    @cached_property
    def _sign_columns(self) -> NDArray[np.uint64]:
        return np.ascontiguousarray(self.rows["signs"].T)


def is_among(these: Keys, those: Keys | Sequence[int]) -> NDArray[np.bool_]:
    """`np.isin`, which takes as long to load as a search does."""
    return _is_in_sorted(these, np.sort(np.asarray(those, np.int64)))


def _is_in_sorted(these: Keys, those: Keys) -> NDArray[np.bool_]:
    if not len(those):
        return np.zeros(len(these), np.bool_)
    found: NDArray[np.bool_] = those.take(np.searchsorted(those, these), mode="clip") == these
    return found


def _layout(dimensions: int) -> np.dtype[Any]:
    fields = [("key", "<i8"), ("length", "<f4"), ("number", "<u2"), ("is_last", "?")]
    fields.append(("note_characters", "u1"))  # counted up to 255
    signs, vector = ("signs", "<u8", (dimensions // 64,)), ("vector", "i1", (dimensions,))
    return np.dtype([*fields, ("text", "<u8"), signs, vector, ("checksum", "<u8")], align=True)


def _sums(rows: Rows) -> NDArray[np.uint64]:
    found: NDArray[np.uint64] = np.einsum("ij->i", rows.view("<u8").reshape(-1, rows.itemsize // 8))
    return found


def _sealed(rows: Rows) -> Rows:
    rows["checksum"] = SOUND - _sums(rows)
    return rows


def _signs(vectors: Vectors) -> NDArray[np.uint64]:
    return np.packbits(vectors[:, : vectors.shape[1] // 64 * 64] > 0, axis=1).view(np.uint64)
