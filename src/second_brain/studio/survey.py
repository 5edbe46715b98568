"""Where every item stands, given what has been published: the rows of the studio's tables."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from second_brain.storage.filters import among
from second_brain.storage.rows import Row
from second_brain.studio.items import KINDS, StudioItem, StudioStore, kind_of, reachable, text_id
from second_brain.studio.passages import Posts, telling
from second_brain.studio.specifics import suggest
from second_brain.text import wording

SUGGESTIONS = 30
"""How many of the newest suggestions are offered, unless more are asked for."""
SHOWN = ("id", "kind", "form", "text", "note", "provenance", "source", "document_id", "channel")


class Survey(NamedTuple):
    items: list[Row]
    links: list[Row]


def survey(items: StudioStore, posts: Posts, today: date, suggestions: int = SUGGESTIONS) -> Survey:
    everything = [*items.by_id.values(), *islice(suggested(items, posts), suggestions)]
    specifics = [item for item in everything if item.kind == "specific"]
    kept = [item.text or "" for item in specifics if not item.is_suggested]
    offered = [item.text or "" for item in specifics if item.is_suggested]
    tellings = [*telling(posts, kept), *telling(posts.latest(), offered)]
    told = [
        (item.id, document)
        for item, passages in zip(specifics, tellings, strict=True)
        for document in filter(None, [item.document_id, *(one.document_id for one in passages)])
    ]
    recorded = reachable(items.edges())
    mentioned = {one for pair in [*items.edges(), *told] for one in pair}
    stories = {
        name: (story, at.date())
        for name, story, at in posts.frame.select("id", "story_id", "published_at")
        .filter(among("id", mentioned))
        .iter_rows()
    }
    known = stories.keys() | {item.id for item in everything}
    found = dict.fromkeys(told, ("told_in", 1)) | {
        (earlier, later): ("led_to", steps)
        for earlier, reached in recorded.items()
        for later, steps in reached.items()
    }
    links = [_link(*pair, *how) for pair, how in sorted(found.items()) if known.issuperset(pair)]
    after: dict[str, list[str]] = {}
    for link in links:
        after.setdefault(link["from_id"], []).append(link["to_id"])
    rows = []
    for item in everything:
        subject = item.sources[0] if item.kind == "queue" else item.id
        later = [one for one in after.get(subject, []) if one not in items.dropped]
        used = dict(stories[one] for one in later if one in stories)
        is_dropped = item.id in items.dropped or (subject in items.dropped and not used)
        rows.append(
            {name: getattr(item, name) for name in (*SHOWN, "dated", "due_on", "sources")}
            | {
                "state": "dropped" if is_dropped else _state(item, later, bool(used), today),
                "uses": len(used),
                "last_used": max(used.values(), default=None),
            }
        )
    return Survey(sorted(rows, key=_order), links)


def suggested(items: StudioStore, posts: Posts) -> Iterator[StudioItem]:
    """Specifics in published posts that are neither kept nor dropped, newest first, each once."""
    seen = [wording.terms(item.text or "") for item in items.of("specific")]
    for item in quoted(posts):
        terms = wording.terms(item.text or "")
        if item.id not in items.by_id and not any(wording.tells(one, terms) for one in seen):
            seen.append(terms)
            if item.id not in items.dropped:
                yield item


def quoted(posts: Posts) -> Iterator[StudioItem]:
    """Every sentence that could be a specific, with the id that it would have."""
    for form, quote in suggest(posts):
        yield StudioItem(
            text_id("specific", quote.text),
            "specific",
            "published",
            quote.published_at.date(),
            text=quote.text,
            form=form,
            source=quote.url or quote.title or quote.source,
            document_id=quote.document_id,
            is_suggested=True,
        )


def _state(item: StudioItem, later: list[str], is_published: bool, today: date) -> str:
    is_past = bool(item.due_on and item.due_on < today)
    if item.kind == "trend":
        return "expired" if is_past else "live"
    if item.kind == "specific":
        return "suggested" if item.is_suggested else "used" if is_published else "unused"
    if item.form == "plan":  # it outlasts its first post, and ends when it is dropped
        return "open"
    if is_published:
        return "published"
    if item.kind == "queue":
        return "overdue" if is_past else "planned"
    kinds = set(map(kind_of, later))
    if "queue" in kinds:
        return "queued"
    return "drafted" if item.kind == "idea" and "draft" in kinds else "open"


def _link(earlier: str, later: str, relation: str, steps: int) -> Row:
    ends = {"from_id": earlier, "from_kind": kind_of(earlier), "to_id": later}
    return ends | {"to_kind": kind_of(later), "relation": relation, "steps": steps}


def _order(row: Row) -> tuple[object, ...]:
    """Whatever has a deadline, soonest first; the rest, newest first."""
    when = row["due_on"].toordinal() if row["due_on"] else -row["dated"].toordinal()
    return KINDS.index(row["kind"]), row["state"] == "suggested", when, row["id"]
