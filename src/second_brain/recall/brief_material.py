"""What the posts on a topic give a writer: examples, specifics, and the words behind facts."""

from itertools import islice
from statistics import median

import polars as pl

from second_brain.recall.on_topic import is_about
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.storage.samples import sample_ids
from second_brain.studio.citing import citation
from second_brain.studio.items import StudioStore
from second_brain.studio.passages import WHOLE_POST, Posts, telling
from second_brain.studio.survey import suggested

STUB = 200


def examples(home: Home, found: pl.DataFrame) -> list[Row]:
    """Posts to write like: the owner's samples first, and no stub or comment.

    One that only touches on the topic is named, and has no `text`.
    """
    picked = set(sample_ids(home))
    rows = found.filter(pl.col("kind") != "comment").to_dicts()
    # A one-line caption is close to any topic that it names, and shows nothing of a voice.
    least = min(STUB, median([len(row["text"]) for row in rows] or [0]) / 2)
    rows = [row for row in rows if row["id"] in picked or len(row["text"]) >= least]
    rows.sort(key=lambda row: (not row["is_central"], row["id"] not in picked))
    return [citation(row) | {"text": row["text"] if row["is_central"] else None} for row in rows]


def specifics(
    items: StudioStore, posts: Posts, found: pl.DataFrame, subject: list[str], most: int
) -> list[Row]:
    """Those on the subject, and those that its posts suggest. The least told come first."""
    stories = set(found["id"])
    # A long article covers many subjects, so there the sentence itself must be on this one.
    brief_posts = found.filter(pl.col("text").str.len_bytes() <= WHOLE_POST)
    short = set(brief_posts["id"])
    stored = [item for item in items.of("specific") if item.id not in items.dropped]
    tellings = telling(Posts(brief_posts), [item.text or "" for item in stored])
    kept = [
        item
        for item, told in zip(stored, tellings, strict=True)
        if not subject or told or item.document_id in stories or is_about(item.text or "", subject)
    ]
    offered = (
        item
        for item in suggested(items, Posts(found))
        if not subject or item.document_id in short or is_about(item.text or "", subject)
    )
    chosen = [*kept, *islice(offered, most)]
    rows = [
        {
            name: getattr(item, name)
            for name in ("id", "text", "provenance", "source", "document_id")
        }
        | {
            "date": item.dated,
            "uses": len({one.story_id for one in told}),
            "last_used": told[-1].published_at.date() if told else None,
        }
        for item, told in zip(
            chosen, telling(posts, [one.text or "" for one in chosen]), strict=True
        )
    ]
    return sorted(rows, key=lambda row: (row["provenance"] == "ai-draft", row["uses"]))[:most]


def fact_quotes(home: Home) -> dict[str, Row]:
    """For each fact, the latest published words behind it."""
    query = """
        SELECT c.subject_id AS id, e.quote, e.document_id, e.observed_at::DATE AS date
        FROM citations c JOIN evidence e ON e.id = c.evidence_id
        WHERE c.relation = 'supports' AND e.document_id IS NOT NULL AND e.slot != 'topic'
        ORDER BY e.observed_at, e.id"""
    rows = warehouse.rows(home, query) if home.warehouse.exists() else []
    gone = ledger.forgotten(home)
    return {row.pop("id"): row for row in rows if row["document_id"] not in gone}
