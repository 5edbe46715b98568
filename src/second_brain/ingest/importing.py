"""Reading exports into `ingest/`. The caller holds the "run" lock."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from pydantic import ValidationError

from brain_schemas.imports import Import
from brain_schemas.vocabulary import Provenance
from second_brain.errors import BrainError
from second_brain.ingest import store
from second_brain.ingest.catalog import Catalog
from second_brain.ingest.reading import Reading, read_file
from second_brain.ingest.seen import SeenFiles
from second_brain.readers.archive import Archive, Entry, open_archive
from second_brain.readers.base import MEGABYTE, Reader
from second_brain.readers.registry import reader_for
from second_brain.storage import clock
from second_brain.storage.home import FORMAT, Home
from second_brain.storage.ids import digest, make_id
from second_brain.storage.settings import describe

MAX_BYTES_IN_ALL = 4096 * MEGABYTE


@dataclass
class Report:
    """What happened to the paths that were offered."""

    files_read: int = 0
    files_known: int = 0
    files_forgotten: int = 0
    warnings: list[str] = field(default_factory=list)
    """Bad files and rows, beside which the rest was loaded."""
    errors: list[str] = field(default_factory=list)
    """Paths that gave nothing."""
    notices: list[str] = field(default_factory=list)
    """What was kept private or left out on purpose, and why."""


class Known(NamedTuple):
    """What deciding whether to read a file again needs of its last import."""

    revision: int
    reader: str
    provenance: Provenance | None
    reread_at: datetime | None
    exported_at: datetime
    modified_at: datetime
    is_whole: bool
    is_bad: bool
    left_out: list[str]


def import_paths(
    home: Home,
    paths: Iterable[Path],
    provenance: Provenance | None = None,
    progress: Callable[[str], None] = lambda message: None,
    catalog: Catalog | None = None,
) -> Report:
    """Import zips, folders and files. One that is bad never stops the others."""
    importer = _Importer(home, provenance, catalog or Catalog(home))
    for path in paths:
        is_inbox = path == home.inbox
        if not is_inbox:
            progress(f"Reading {path.name}")
        try:
            with open_archive(path, is_inbox=is_inbox) as archive:
                importer.add(archive)
        except BrainError as error:
            importer.report.errors.append(str(error))
    importer.save()
    return importer.report


class _Importer:
    def __init__(self, home: Home, provenance: Provenance | None, catalog: Catalog) -> None:
        self.home = home
        self.provenance = provenance
        self.now = clock.now()
        self.catalog = catalog
        self.seen = SeenFiles(home)
        self.report = Report()
        self.readings: dict[str, Reading] = {}

    def add(self, archive: Archive) -> None:
        warnings = [f"{name}: {reason}" for name, reason in archive.problems]
        readable = self._recognise(archive, warnings)
        if sum(part.size for parts, _ in readable for part in parts) > MAX_BYTES_IN_ALL:
            raise BrainError(f"{archive.name} holds over 4 GB of text. Import it in parts.")
        has_rows = False
        for parts, reader in readable:
            try:
                has_rows |= self._import(parts, archive, reader, warnings)
            except BrainError as error:
                warnings.append(f"{parts[0].name}: {error}")
        self.report.notices += archive.notices
        if has_rows or archive.is_inbox:
            self.report.warnings += warnings
        elif warnings:
            self.report.warnings += warnings[1:]
            raise BrainError(f"Nothing in {archive.name} could be read. {warnings[0]}")
        else:
            raise BrainError(
                f"Nothing in {archive.location} is a known export or a Markdown post. "
                "See docs/importing.md for what can be read."
            )

    def _recognise(self, archive: Archive, warnings: list[str]) -> list[tuple[list[Entry], Reader]]:
        """Each file that has a reader, with its companions."""
        readable = []
        understood: set[str] = set()
        for entry in archive.entries:
            try:
                if self._is_own_file(entry) or not (reader := reader_for(entry, archive)):
                    continue
                parts = [entry, *reader.companions(entry, archive)]
                understood.update(archive.export_of(part)[0] for part in parts)
                _check_size(parts, reader)
                readable.append((parts, reader))
            except BrainError as error:
                warnings.append(f"{entry.name}: {error}")
        if archive.is_inbox:
            dropped = {archive.export_of(entry)[0] for entry in archive.entries}
            for name in sorted(dropped - understood):
                warnings.append(f"{name}, in the inbox, is no known export or Markdown post")
        return readable

    def _is_own_file(self, entry: Entry) -> bool:
        """A brain that lies inside the imported folder must not feed on itself."""
        return entry.location.startswith(self._own[0]) and not entry.location.startswith(
            self._own[1]
        )

    @cached_property
    def _own(self) -> tuple[str, str]:
        return str(self.home.root / "_")[:-1], str(self.home.inbox)

    def _import(
        self, parts: list[Entry], archive: Archive, reader: Reader, warnings: list[str]
    ) -> bool:
        """Read a file unless it is known. Returns whether it is readable."""
        entry = parts[0]
        import_id = self.seen.import_id(parts, lambda: _identify(parts, reader))
        known = self._known.get(import_id)
        if import_id in self.catalog.forgotten:
            self.report.files_forgotten += 1
            return True
        if earlier := self.readings.get(import_id):
            is_known = not _is_redated(
                entry, archive, reader, earlier.about["exported_at"], earlier.about["modified_at"]
            )
        elif reader.is_edited_in_place and (left_at := self._moved(entry, archive)):
            entry.modified, is_known = left_at + timedelta(microseconds=1), False
        else:
            is_known = bool(
                known
                and self._is_settled(known, import_id, entry, reader)
                and not _is_redated(entry, archive, reader, known.exported_at, known.modified_at)
            )
        if is_known:
            self.report.files_known += 1
            return True
        provenance = self.provenance or self._asked_before(import_id, entry, reader)
        try:
            reading = read_file(
                entry, archive, reader, provenance, self.now, self.catalog.forgotten
            )
        except ValidationError as error:
            raise BrainError(describe(error)) from None
        except (ValueError, RecursionError) as error:
            raise BrainError(str(error)) from None
        except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
            # One odd file in the inbox must not stop every run from now on.
            raise BrainError(f"it is not laid out as {reader.name} is ({error!r:.80})") from None
        if reading.left_out and reader.is_edited_in_place:
            self.report.files_forgotten += 1
            return True
        self.report.notices += [f"Kept private: {entry.name}: {why}" for why in reading.doubts]
        if reading.rejected:
            first, count = reading.rejected[0], len(reading.rejected)
            others = f" (and {count - 1:,} more in rejected_rows)" if count > 1 else ""
            warnings.append(f"{entry.name}, line {first.position}: {first.reason}{others}")
        is_readable = bool(reading.lines or reading.rows_skipped)
        if not is_readable and not reading.rejected:
            raise BrainError("it has no rows")
        if known and known.is_bad and not is_readable:
            return False
        if known and reader.is_edited_in_place:  # a move stays the later version
            for name in ("exported_at", "modified_at"):
                reading.about[name] = max(entry.modified, known.modified_at)
        reading.about |= {"id": import_id, "revision": known.revision + 1 if known else 1}
        self.readings[import_id] = reading
        self.report.files_read += 1
        return is_readable

    def _asked_before(self, import_id: str, entry: Entry, reader: Reader) -> Provenance | None:
        """The `--provenance` that this file was given, which an edit to it does not undo."""
        if reader.is_edited_in_place:
            import_id = self._places.get(make_id("place", entry.location), (import_id,))[0]
        known = self._known.get(import_id)
        return known.provenance if known else None

    def _is_settled(self, known: Known, import_id: str, entry: Entry, reader: Reader) -> bool:
        if reader.is_edited_in_place:  # an edit that was undone brings back an old hash
            last = self._places.get(make_id("place", entry.location))
            if last and last[0] != import_id and last[1] < entry.modified:
                return False
        return (
            known.is_whole
            and not known.is_bad
            and self.catalog.forgotten.issuperset(known.left_out)
            and known.reader == f"{reader.name} {reader.version}"
            and self.provenance in (None, known.provenance)
            and not (known.reread_at and known.reread_at <= self.now)
        )

    def _moved(self, entry: Entry, archive: Archive) -> datetime | None:
        """The time that this file was last read with, if that was in another folder.

        Moving a file, as out of `_drafts`, keeps its time, and yet makes the later version.
        """
        last = self._saves.get(_save_key(entry.name, entry.modified))
        if not last or entry.name == last[0] or archive.has(last[0]):
            return None
        is_same_site = last[1] == make_id("arc", archive.export_of(entry)[1])
        return last[2] if is_same_site else None

    @cached_property
    def _saves(self) -> dict[tuple[str, datetime], tuple[str, str, datetime]]:
        placed = self.catalog.imports.drop_nulls("place").sort("modified_at")
        rows = placed.select("name", "archive_id", "modified_at").iter_rows()
        return {_save_key(row[0], row[2]): row for row in rows if row[0]}

    @cached_property
    def _known(self) -> dict[str, Known]:
        is_stored = pl.col("holds").is_in(self.catalog.stored["version"].implode())
        lost = self.catalog.imports.select("id", "holds").explode("holds").filter(~is_stored)
        is_intact = ~pl.col("id").is_in(lost["id"].implode())
        rows = (
            self.catalog.imports.with_columns(is_intact=is_intact)
            .group_by("id")
            .agg(
                pl.col("revision", "reader", "provenance", "reread_at").first(),
                pl.col("exported_at", "modified_at").first(),
                is_whole=(pl.len() >= pl.col("halves").first()) & pl.col("is_intact").all(),
                is_bad=(pl.col("holds").list.len() + pl.col("rows_skipped")).sum() == 0,
                left_out=pl.col("left_out").explode().drop_nulls(),
            )
        )
        return {row[0]: Known(*row[1:]) for row in rows.iter_rows()}

    @cached_property
    def _places(self) -> dict[str, tuple[str, datetime]]:
        placed = self.catalog.imports.drop_nulls("place").sort("modified_at", "provenance")
        return {p: (i, at) for p, i, at in placed.select("place", "id", "modified_at").iter_rows()}

    def save(self) -> None:
        """Write the records, then the imports that hold them: a crash between loses nothing."""
        stored = set(self.catalog.stored["version"]) if self.readings else set()
        records: dict[tuple[str, bool], list[bytes]] = defaultdict(list)
        imports: dict[bool, list[bytes]] = {True: [], False: []}
        for reading in self.readings.values():
            for version, (folder, is_private, line) in reading.lines.items():
                if version not in stored:
                    stored.add(version)
                    records[folder, is_private].append(line)
            for is_private, half in reading.halves().items():
                imports[is_private].append(_line(half))
        for (folder, is_private), lines in records.items():
            store.write(self.home, folder, lines, is_private=is_private)
        for is_private, lines in imports.items():
            store.write(self.home, store.IMPORTS, lines, is_private=is_private)
        self.seen.save()


def _save_key(name: str, modified: datetime) -> tuple[str, datetime]:
    """What a move leaves as it was: the file's or its page bundle's name, and about its time."""
    return name.removesuffix("/index.md").rpartition("/")[2], modified.replace(microsecond=0)


def _is_redated(
    entry: Entry, archive: Archive, reader: Reader, exported_at: datetime, modified_at: datetime
) -> bool:
    """Whether a known file's archive says more of its date: the same list, a year on, is news."""
    named = None if reader.is_edited_in_place else archive.date_in_name(entry)
    had_only_file_time = exported_at == modified_at
    return bool(named and named != exported_at and (named > exported_at or had_only_file_time))


def _line(half: dict[str, Any]) -> bytes:
    content = Import.model_validate(half).model_dump_json(exclude_defaults=True).encode()
    return b'{"v":%d,%s' % (FORMAT, content[1:])


def _identify(parts: list[Entry], reader: Reader) -> str:
    # A post's date and draft state can be in its path, so there the path is part of the content.
    name = parts[0].name if reader.is_edited_in_place else ""
    return make_id("imp", name, *(digest(part.read()) for part in parts))


def _check_size(parts: list[Entry], reader: Reader) -> None:
    if (size := max(part.size for part in parts)) > reader.max_bytes:
        raise BrainError(
            f"at {size / MEGABYTE:,.0f} MB it is over the limit of "
            f"{reader.max_bytes // MEGABYTE:,} MB for this format"
        )
