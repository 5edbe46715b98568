"""What to write next, and keeping or dismissing a suggestion. Every interface goes through here."""

import re
from collections.abc import Iterator
from datetime import datetime
from heapq import nlargest
from pathlib import Path

from brain_schemas.ledger import Drop, Idea
from second_brain.errors import BrainError, NotFoundError
from second_brain.profile.current import snapshot
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio import entries
from second_brain.studio.citing import citations, reference
from second_brain.studio.ideas import ranking, unpublished
from second_brain.studio.items import StudioStore
from second_brain.vault import places
from second_brain.vault.reading import read_note

SHORT_LIST, MOST = 7, 200
NEWEST_NOTES, NOTE_OPENING = 500, 2000
MEANT_FOR_A_POST = re.compile(
    rb"(?im)\b(?:(?:post|blog|article|newsletter) idea"
    rb"|idea for an? (?:blog |linkedin )?(?:post|article)"
    rb"|(?:should|could|to|must) (?:write|blog|post) about|worth a (?:blog )?post"
    rb"|idea para un (?:post|art)|ideia (?:de|para um) post)"
    rb"|^(?:write|blog|post|escribir|escrever) (?:about|sobre)\b"
    rb"|(?:^tags:.*|#|^ *- )\b(?:post-idea|blog-idea|to-write)\b|^tags:.*\b(?:ideas?|post|blog)\b"
)
WITHOUT_WORDS = {"draft": "Finish a private draft", "note": "A post from a private note"}

NOTHING = "Nothing to suggest: no loose end was found in your posts, your drafts or your notes."


def suggest(home: Home, limit: int = SHORT_LIST, *, include_private: bool = True) -> list[Row]:
    """The best first, each with its `id`, `kind`, `text`, `reason` and `sources`.

    Without `include_private`, only what an agent could read anyway is used.
    """
    if not 1 <= limit <= MOST:
        raise BrainError(f"The limit is {limit}. Ask for 1 to {MOST} suggestions.")
    store = StudioStore.read(home)
    return ranking.shortlist(_offered(home, store, include_private), store, limit)


def drop(home: Home, item_id: str, provenance: str, kind: str | None = None) -> Row:
    """Retire anything in the studio, or dismiss a suggestion on every machine with this ledger."""
    if kind not in (None, "idea") or not _is_suggestion(home, item_id):
        return entries.drop(home, item_id, provenance, kind)
    done = entries.change(home, Drop, _find(home, item_id, provenance)["id"], provenance=provenance)
    _refresh(home)
    return done


def reopen(home: Home, item_id: str, provenance: str) -> Row:
    """Undo any drop or dismissal, or a link to the wrong post."""
    done = entries.reopen(home, item_id, provenance)
    if _is_suggestion(home, item_id):
        _refresh(home)
    return done


def describe(rows: list[Row]) -> str:
    lines = []
    for number, row in enumerate(rows, 1):
        lines += [f"{number}. {row['text']}", f"   {row['reason']}"]
        for one in row["sources"]:
            where = reference(one)
            lines.append(f"   “{one['quote']}” ({where})" if one["quote"] else f"   {where}")
        lines.append("   " + "  ".join(filter(None, [row["id"], row.get("path")])) + "\n")
    return "\n".join(lines) or NOTHING


def keep(home: Home, suggestion_id: str, provenance: str) -> Row:
    """Make it an idea with the same id and its sources. No private word goes into the ledger."""
    found = _find(home, suggestion_id, provenance)
    posts = [source["document_id"] for source in found["sources"]]
    fields: Row = {"text": found["text"], "note": found["reason"], "form": "idea"}
    if found.get("is_private"):
        fields["text"] = WITHOUT_WORDS[found["kind"]]
    elif found["kind"] == "note":
        fields["note"] = f"From {found['path']}"
    about = found["about_id"] or ""
    led = [about] if about.startswith(("specific_", "draft_")) else []
    fields["document_id"] = posts[0] if posts else None
    saved = entries.record(home, Idea, found["id"], provenance, [*led, *posts], **fields)
    _refresh(home)
    return saved


def _is_suggestion(home: Home, any_id: str) -> bool:
    """Whether an id could only be that of a suggestion which has not been kept."""
    name = any_id.strip("` ")
    return name.startswith("idea_") and name not in StudioStore.read(home).by_id


def _find(home: Home, suggestion_id: str, provenance: str) -> Row:
    name = suggestion_id.strip("` ")
    for row in _offered(home, StudioStore.read(home), provenance == "human"):
        if row["id"] == name:
            return row
    raise NotFoundError(
        f"No idea or suggestion has the id {name[:60]!r}. "
        "`brain idea suggest` and `brain idea list --all` show ids."
    )


def _offered(home: Home, store: StudioStore, include_private: bool) -> list[Row]:
    rows, unfinished, pillars, cited = [], list(_notes(home)), [], {}
    if home.warehouse.exists():
        rows = warehouse.rows(home, "SELECT * FROM idea_suggestions")
        cited = citations(home, [one for row in rows for one in row["document_ids"]])
        pillars = [row["id"] for row in warehouse.rows(home, "SELECT id FROM pillars")]
        gone = ledger.forgotten(home)
        imported = unpublished.imported_drafts(home) if include_private else []
        unfinished += [row for row in imported if row["about_id"] not in gone]
    rows += [
        *unpublished.idle_drafts(home, store),
        *unpublished.without_published(home, unfinished),
    ]
    profile = snapshot(home)
    state = ranking.OwnerState(store, pillars, [*profile["facts"], *profile["candidates"]])
    return ranking.offered(rows, cited, state)


def _notes(home: Home) -> Iterator[Row]:
    """The owner's newest notes that say they are meant for a post. Most notes are not."""
    listed = [
        (entry.stat(follow_symlinks=False).st_mtime, path, entry.path, place.name)
        for place in places.places(home)
        if place.name != places.DRAFTS
        for path, entry in places.walk(place)
        if places.is_note(path) and entry.is_file(follow_symlinks=False)
    ]
    for _, path, file, place in nlargest(NEWEST_NOTES, listed):
        try:
            with Path(file).open("rb") as opened:
                opening = opened.read(NOTE_OPENING)
        except OSError:
            continue
        if not MEANT_FOR_A_POST.search(opening):
            continue
        note = read_note(Path(file), path, place)
        if note.provenance == "human" and not note.kind and not note.is_past:
            reason = "You noted this for a post. No later title or opening takes it up."
            yield ranking.suggestion("note", [path], note.title, reason, [], 1) | {
                "path": path,
                "is_private": place not in (places.WIKI, places.RAW),
                "subject": f"{note.title} {note.text[:300]}",
                "since": datetime.fromisoformat(note.date) if note.date else None,
            }


def _refresh(home: Home) -> None:
    from second_brain.render.refreshing import refresh_pages  # Polars

    refresh_pages(home)
