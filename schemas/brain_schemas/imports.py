"""What `ingest/` remembers of the files that were read.

`sequence` orders imports without a clock: each takes one more than the highest that its machine
had stored or merged. Lines of format 1 have 0.
"""

from datetime import datetime
from typing import ClassVar, Literal

from pydantic import BaseModel

from brain_schemas.records import Record
from brain_schemas.vocabulary import Provenance, Source


class RejectedRow(BaseModel):
    position: int
    reason: str


class Import(BaseModel):
    """One file that was read. One with published and private rows has a line in each place."""

    folder: ClassVar[str] = "imports"

    id: str
    revision: int
    """Goes up each time the same file is read again. Only the highest counts."""
    sequence: int = 0
    halves: int
    """How many lines the file has: 1 or 2."""
    name: str
    """Empty in git where the file is private, since a draft's name is its title."""
    archive: str
    archive_id: str
    source: Source | None = None
    """None for a file that could not be opened."""
    reader: str
    """Its name and version."""
    provenance: Provenance | None = None
    """What the user asked for when importing."""
    exported_at: datetime
    """The day in the archive's name, else the newest date in its content, else when it was read."""
    is_dated: bool = True
    """False where `exported_at` is only when it was read."""
    place: str | None = None
    """For a file that is edited in place: a hash of where it lies."""
    holds: list[str] = []
    """The version of each row."""
    also_holds: list[str] = []
    """The versions of any further records that those rows gave."""
    left_out: list[str] = []
    """The ids of rows that were forgotten at the time."""
    rows_read: int | None = None
    """Counted as the reader gave them, apart from what became of them."""
    rows_repeated: int = 0
    rows_skipped: int = 0
    rejected: list[RejectedRow] = []
    modified_at: datetime | None = None
    """Format 1 only: the file's time, which is all that orders those lines."""


class FileState(BaseModel):
    """One file of a site, as one machine found it changed. It holds hashes, and no text."""

    folder: ClassVar[str] = "file-states"

    sequence: int
    checkout: str
    """The machine and the site's folder or zip."""
    place: str
    """The machine and the file's path."""
    seen_at: datetime
    is_gone: bool = False
    is_alone: bool = False
    """Whether the file came by itself, as part of no site."""
    site: str | None = None
    site_dated_at: datetime | None = None
    """The date of the newest published post in the checkout."""
    import_id: str | None = None
    reader: str | None = None
    reread_at: datetime | None = None
    """When the post comes due or expires."""
    provenance: Provenance | None = None
    """What the user asked for at this import."""
    document_id: str | None = None
    document_version: str | None = None
    """None where the file gave no document."""
    content: str | None = None
    """A hash of the words and dates, which is the same in every checkout."""
    blob: str | None = None
    """The start of git's name for the file's content."""
    git_order: Literal["later", "earlier"] | None = None
    """How the site's own git history places it against the version that was current."""
    is_public: bool = False
    published_at: datetime | None = None
    updated_at: datetime | None = None
    slug: str | None = None
    title: str | None = None
    sentences: str = ""
    """Their fingerprints. Left out where an earlier state has the same content."""

    @property
    def edition(self) -> tuple[str | None, bool]:
        """Equal for two states that say the same, to the same audience."""
        return self.content, self.is_public


class Replaced(Record):
    """What stands in for a version whose text was erased, under that version's hash."""

    folder: ClassVar[str] = "replaced"
