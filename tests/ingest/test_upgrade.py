"""Stores as format 1 left them, with the faults that it had."""

import json
import os
from datetime import datetime

import pytest

from brain_schemas.ledger import Forget
from brain_schemas.records import Document
from second_brain.ingest import store
from second_brain.storage import ledger
from second_brain.storage.ids import make_id

OLD, NEW = "The ferry runs at dawn. Call me on 555 0199.", "The ferry runs at dawn."


@pytest.fixture
def imported(home):
    def write(name, text, *, read_on, file_time=None, day="2024-01-01", provenance="published"):
        slug = name.rpartition("/")[2].removesuffix(".md")
        document = Document(
            id=make_id("doc", "markdown", slug, day or "blog"),
            source="markdown",
            kind="article",
            provenance=provenance,
            title="Ferry",
            text=text,
            published_at=day and datetime.fromisoformat(day),
            site="blog",
        )
        version, line = store.encode(document)
        store.write(home, "documents", [line], is_private=document.is_private)
        at = f"{file_time or read_on}T00:00:00"
        fields = {"v": 1, "id": make_id("imp", name, version), "revision": 1, "halves": 1}
        fields |= {"name": name, "archive": "blog", "archive_id": "arc_0", "source": "markdown"}
        fields |= {"reader": "markdown 1", "exported_at": at, "modified_at": at}
        fields |= {"place": make_id("place", name), "holds": [version]}
        path = (home.private if document.is_private else home.published) / "imports" / "new"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(fields) + "\n")
        os.utime(path, (datetime.fromisoformat(read_on).timestamp(),) * 2)
        path.rename(path.with_name(f"{version}.jsonl"))

    return write


@pytest.fixture
def published(load, home):
    def after_two_runs():
        first, second = (
            [row["text"] for row in load().documents if not row["is_private"]] for _ in "12"
        )
        stored = b"".join(path.read_bytes() for path in home.published.rglob("*.jsonl"))
        assert (first, b"Call me" in stored) == (second, OLD in first)
        return first

    return after_two_runs


@pytest.mark.parametrize("file_time", [None, "2031-01-01"])
def test_wording_that_was_edited_out_is_erased(imported, published, file_time):
    imported("a.md", OLD, read_on="2025-01-01", file_time=file_time)
    imported("a.md", NEW, read_on="2025-02-01")
    assert published() == [NEW]


@pytest.mark.parametrize(("drafted_on", "expected"), [("2025-02-01", []), ("2024-12-01", [OLD])])
def test_a_move_into_drafts_is_told_from_one_out_of_them(imported, published, drafted_on, expected):
    same = {"file_time": "2024-01-01"}
    imported("_posts/2024-01-01-a.md", OLD, read_on="2025-01-01", **same)
    imported("_drafts/a.md", OLD, read_on=drafted_on, day=None, provenance="human", **same)
    assert published() == expected


def test_the_earlier_copy_of_a_forgotten_post_goes(imported, published, home):
    imported("a.md", OLD, read_on="2025-01-01")
    corrected = make_id("doc", "markdown", "a", "2024-02-03")
    ledger.append(home, Forget(target=corrected, ids=[corrected]))
    assert published() == []
