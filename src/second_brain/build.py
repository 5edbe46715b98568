"""One run's work in progress: its tables and pages stay private until all of them are ready."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self, TypeVar, cast

import polars as pl
from pandera.errors import SchemaErrors

from brain_schemas.ledger import Entry
from brain_schemas.tables.base import Table, all_tables
from brain_schemas.tables.profile import Evidence
from second_brain.errors import BrainError
from second_brain.ingest import quotations
from second_brain.ingest.catalog import Catalog
from second_brain.ingest.erasing import erase_withdrawn
from second_brain.ingest.importing import import_paths
from second_brain.ingest.report import ImportReport
from second_brain.profile import current, live
from second_brain.profile.items import Item
from second_brain.profile.rules.resolution import Resolution
from second_brain.storage import clock, files, ledger, pages, stamp, warehouse, warehouse_writer
from second_brain.storage.home import Home
from second_brain.storage.settings import load_settings

T = TypeVar("T")
ReadAhead = Callable[[], Catalog] | None
"""Gives a reading of `ingest/` that was begun before the run, under the same lock."""


class InvalidTableError(BrainError):
    """A table broke its schema, so it was not written."""

    def __init__(self, name: str, errors: SchemaErrors) -> None:
        self.failures: pl.DataFrame = errors.failure_cases.select("column", "check", "index")
        first = self.failures.row(0, named=True)
        super().__init__(
            f"The table {name} failed the check {first['check']} on {first['column']}, at row "
            f"{first['index']}. The last good brain is unchanged."
        )


class Build:
    """The caller holds the "run" lock from before this is made until after `publish`."""

    def __init__(self, home: Home, read_ahead: ReadAhead = None) -> None:
        self.home = home
        self._read_ahead = read_ahead
        self._inputs = (stamp.inputs(home), current.inputs_signature(home))
        self.settings = load_settings(home)
        self.now = clock.now()
        self.today = self.now.date()
        self.rescued: dict[Path, Path] = {}
        """Each edited page, and where its edit was saved."""
        self.inbox_report = ImportReport()
        self._built: dict[type[Table], pl.DataFrame] = {}
        self._loaded: dict[type[Table], pl.DataFrame] = {}
        self._pages: dict[Path, str | None] = {}
        self._memo: dict[object, object] = {}

        self._staging = ExitStack()
        folders = (home.pages, home.published, home.derived / "frames")
        private = (path for path in home.private.glob("*/.*.tmp") if path.parent != home.drafts)
        for path in chain(
            home.root.glob(".*.tmp*"), private, *(f.rglob(".*.tmp") for f in folders)
        ):
            path.unlink(missing_ok=True)  # left by a run that was killed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Throw away whatever was not published."""
        self._staging.__exit__(GeneratorExit, GeneratorExit(), None)

    def import_inbox(self) -> ImportReport:
        """Bring `ingest/` up to date."""
        home = self.home
        before = self.catalog
        self.inbox_report = import_paths(home, [home.inbox], catalog=before)
        if before.is_outdated():
            self.catalog = Catalog(home)
        erase_withdrawn(home, self.catalog)
        return self.inbox_report

    @cached_property
    def catalog(self) -> Catalog:
        return self._read_ahead() if self._read_ahead else Catalog(self.home)

    @cached_property
    def resolution(self) -> Resolution:
        """The rules of evidence, applied to `evidence` and the ledger."""
        stored = self.table(Evidence).filter(pl.col("origin").is_in(live.STORED))
        return live.with_ledger(self.home, list(map(Item._make, stored.iter_rows()))).resolution

    def record(self, entry: Entry) -> None:
        """Add a ledger entry that this run takes account of, so that it calls for no other."""
        home = self.home
        with ledger.holding(home):
            is_undisturbed = stamp.inputs(home) == self._inputs[0]
            ledger.append_held(home, entry)
            if is_undisturbed:
                self._inputs = (stamp.inputs(home), current.inputs_signature(home))

    def table(self, table: type[Table]) -> pl.DataFrame:
        """A table as this run built it, or else as it was last published."""
        if table in self._built:
            return self._built[table]
        if table not in self._loaded:
            found = warehouse.frame(self.home, f'FROM "{table.table_name()}"')
            self._loaded[table] = table.conform(found)
        return self._loaded[table]

    def once(self, compute: Callable[["Build"], T]) -> T:
        """Work out once what several assets share."""
        if compute not in self._memo:
            self._memo[compute] = compute(self)
        return cast(T, self._memo[compute])

    def save_table(self, table: type[Table], content: pl.DataFrame) -> None:
        content = table.conform(content)
        try:
            table.validate(content, lazy=True)
        except SchemaErrors as errors:
            raise InvalidTableError(table.table_name(), errors) from None
        self._built[table] = content
        self._stage(table, content)

    @cached_property
    def _stage(self) -> Callable[[type[Table], pl.DataFrame], None]:
        return self._staging.enter_context(warehouse_writer.staging(self.home))

    def save_pages(self, owned: str, content: Mapping[str, str]) -> None:
        """Stage files by their path in `brain/`. Others that match the glob `owned` will go."""
        self._pages |= dict.fromkeys(self.home.pages.glob(owned))
        self._pages |= {self.home.pages / name: body for name, body in content.items()}

    def publish(self, *, is_whole: bool) -> None:
        """Swap in the warehouse, then the pages. A partial run keeps the other tables."""
        if self._built:
            can_keep = not is_whole and self.home.warehouse.exists()
            for table in all_tables().values():
                if table not in self._built:
                    self._stage(table, self.table(table) if can_keep else table.from_rows())
            self._staging.close()
        for path, body in self._pages.items():
            if saved := pages.rescue(self.home, path):
                self.rescued[path] = saved
            if body is None:
                path.unlink(missing_ok=True)
            else:
                files.write(path, pages.sign(body))
        if is_whole:
            claims = [*self.resolution.facts, *self.resolution.candidates]
            quotations.erase_lost_facts(self.home, {claim["id"] for claim in claims})
            published = files.signature(self.home.warehouse)
            current.remember(self.home, self.resolution, self._inputs[1], published)
            stamp.save(self.home, self._inputs[0])
