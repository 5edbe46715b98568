"""Running a reader over one file, and sorting its rows into what is public and what is not."""

from collections.abc import Container
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from brain_schemas.records import Document, Record, Unpublished
from brain_schemas.vocabulary import Provenance
from second_brain.ingest import store
from second_brain.readers.archive import Archive, Entry
from second_brain.readers.base import Doubt, Reader, Rejected, Skipped
from second_brain.storage.ids import make_id

# A post dated today with no zone is out already somewhere.
ZONE_SLACK = timedelta(hours=14)


@dataclass
class Reading:
    about: dict[str, Any] = field(default_factory=dict)
    """The fields of `Import` that both halves share."""
    lines: dict[str, tuple[str, bool, bytes]] = field(default_factory=dict)
    """By version: the folder, whether it is private, and the line."""
    rows: set[str] = field(default_factory=set)
    """The versions that count as rows of the file."""
    rows_repeated: int = 0
    rows_skipped: int = 0
    rejected: list[Rejected] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def keep(self, record: Record, *, is_row: bool) -> None:
        version, line = store.encode(record)
        self.lines[version] = (record.folder, record.is_private, line)
        if is_row:
            self.rows_repeated += version in self.rows
            self.rows.add(version)

    def halves(self) -> dict[bool, dict[str, Any]]:
        """The import's private and public lines. Counts and the name go with the published rows."""
        held: dict[bool, dict[str, Any]] = {}
        for version, (_, is_private, _) in self.lines.items():
            half = held.setdefault(is_private, {"holds": [], "also_holds": []})
            half["holds" if version in self.rows else "also_holds"].append(version)
        has_public_rows = bool(held.get(False, {}).get("holds"))
        held.setdefault(not has_public_rows, {}).update(
            left_out=self.left_out,
            rows_repeated=self.rows_repeated,
            rows_skipped=self.rows_skipped,
            rejected=[row._asdict() for row in self.rejected],
        )
        if False in held and not has_public_rows:
            held[False].update(name="", archive="")
        return {key: self.about | half | {"halves": len(held)} for key, half in held.items()}


def read_file(
    entry: Entry,
    archive: Archive,
    reader: Reader,
    provenance: Provenance | None,
    now: datetime,
    forgotten: Container[str],
) -> Reading:
    reading = Reading()
    dates: list[datetime] = []
    title = None
    for row in reader.read(entry, archive):
        if isinstance(row, Rejected):
            reading.rejected.append(row)
            continue
        if isinstance(row, Doubt):
            reading.doubts.append(row.reason)
            continue
        records = () if isinstance(row, Skipped) else (row,) if isinstance(row, Record) else row
        if not records or records[0].id in forgotten:
            reading.rows_skipped += 1
            reading.left_out += [record.id for record in records[:1]]
            continue
        for index, record in enumerate(records):
            if isinstance(record, Document):
                dates += filter(None, [record.published_at])
                record, title = _settle(record, provenance, entry, now), record.title
                if record.is_private and record.kind != "chat":
                    mark = Unpublished(id=record.id, updated_at=record.updated_at)
                    reading.keep(mark, is_row=False)
            if record.id not in forgotten:
                reading.keep(record, is_row=index == 0)
            if record.is_private:
                break  # its figures would be kept in git
    name, location = archive.export_of(entry)
    in_place = reader.is_edited_in_place
    horizon = now + ZONE_SLACK
    newest = [*filter(None, [archive.date_in_name(entry)]), *(d for d in dates if d <= horizon)]
    reading.about = {
        "name": entry.name,
        "archive": name,
        "archive_id": make_id("arc", location),
        "source": reader.source,
        "reader": f"{reader.name} {reader.version}",
        "provenance": provenance,
        "exported_at": entry.modified if in_place else max(newest, default=entry.modified),
        "modified_at": entry.modified,
        "place": make_id("place", entry.location) if in_place else None,
        "lineage": make_id("place", entry.location, title) if in_place and title else None,
        "reread_at": min((d - ZONE_SLACK for d in dates if d > horizon and in_place), default=None),
    }
    return reading


def _settle(document: Document, asked: Provenance | None, entry: Entry, now: datetime) -> Document:
    """Apply the user's `--provenance`. It never publishes a draft, a chat or a model's words."""
    provenance, published_at = document.provenance, document.published_at
    can_publish = not document.is_draft and document.kind != "chat"
    if asked and provenance != "ai-draft" and (asked != "published" or can_publish):
        provenance = asked
    if provenance == "published" and not document.is_about:
        published_at = published_at or min(entry.modified, now)
        # Only a site's source can hold a post that is not out yet. An export's are all out.
        if document.source == "markdown" and published_at > now + ZONE_SLACK:
            provenance = "human"
    if (provenance, published_at) == (document.provenance, document.published_at):
        return document
    return document.model_copy(update={"provenance": provenance, "published_at": published_at})
