"""What was imported."""

from datetime import date, datetime

import pandera.polars as pa
import polars as pl

from brain_schemas.tables.base import Table, column
from brain_schemas.vocabulary import Kind, Provenance, Source


class Imports(Table):
    """One file that was read."""

    id: str = column("Made from the file's content.", unique=True)
    name: str = column("The file's path inside its archive.")
    archive_id: str = column("The zip, folder or single file that was imported.")
    archive: str = column("That archive's name.")
    source: str = column("The platform; null if it cannot be opened.", one_of=Source, nullable=True)
    exported_at: datetime = column("The day in its archive's name, else its newest content's date.")
    is_dated: bool = column("False where it has neither, and `exported_at` is when it was read.")
    rows_read: int = column("Rows in the file: the sum of the next four.", ge=0)
    rows_kept: int = column("Rows that are in the brain because of this file.", ge=0)
    rows_duplicate: int = column("Rows repeated, or replaced by a later file's.", ge=0)
    rows_skipped: int = column("Rows with nothing to keep, or that were forgotten.", ge=0)
    rows_rejected: int = column("Rows that could not be read; see `rejected_rows`.", ge=0)
    is_private: bool = column("Whether nothing in the file was published.")

    @pa.dataframe_check(name="rows_add_up")
    @classmethod
    def rows_add_up(cls, data: pa.PolarsData) -> pl.LazyFrame:
        parts = pl.sum_horizontal("rows_kept", "rows_duplicate", "rows_skipped", "rows_rejected")
        return data.lazyframe.select(parts == pl.col("rows_read"))


class RejectedRows(Table):
    """One record that could not be read."""

    import_id: str = column("The file, in `imports`.")
    position: int = column("The line or item number in the file; 0 for the whole file.", ge=0)
    reason: str = column("What was wrong with it.")
    is_private: bool = column("Whether nothing in the file was published.")


class Documents(Table):
    """One piece of writing that has text."""

    id: str = column("Made from stable source fields.", unique=True)
    source: str = column("The platform or format.", one_of=Source)
    kind: str = column("What sort of writing it is.", one_of=Kind)
    provenance: str = column("Only `published` text is learned from.", one_of=Provenance)
    url: str = column("Where it was published.", nullable=True)
    title: str = column("Its title.", nullable=True)
    author: str = column("Its byline, if it has one.", nullable=True)
    text: str = column("Plain text. Quoted lines start with `>`, and code is fenced.")
    links: pl.List(pl.String) = column("The words of each link in the text.")  # type: ignore[valid-type]
    tags: pl.List(pl.String) = column("The tags and categories that it is filed under.")  # type: ignore[valid-type]
    published_at: datetime = column("When it was published or written.", nullable=True)
    story_id: str = column("Shared by cross-posts, near-copies and the parts of a thread.")
    is_about: bool = column("Whether it is an About page, dated by its site's newest post.")
    is_missing: bool = column("Whether its file has gone from the folder that it came from.")
    import_id: str = column("The file that this version came from, in `imports`.")
    version: str = column("A hash of the content, which changes when it is edited.")
    is_private: bool = column("Whether it is kept out of git and away from agents.")


class Declarations(Table):
    """One line of a profile export, such as a position held or a skill."""

    id: str = column("Made from the slot, the value and the start.", unique=True)
    source: str = column("The platform.", one_of=Source)
    slot: str = column("What kind of thing it declares.")
    value: str = column("What it declares.")
    quote: str = column("The line as the export has it.")
    started_on: date = column("When it began.", nullable=True)
    ended_on: date = column("When it ended.", nullable=True)
    declared_at: datetime = column("The date of the newest archive that lists it.")
    withdrawn_at: datetime = column("When a newer export left it out.", nullable=True)
    import_id: str = column("The file, in `imports`.")
