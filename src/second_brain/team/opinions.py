"""Opinions: one thread's judgements, which age, and which any thread may challenge."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from math import ceil
from typing import TYPE_CHECKING

from second_brain.storage.home import Home
from second_brain.team import inbox, lint, wording
from second_brain.team.database import (
    AMONG,
    EVERYTHING,
    Page,
    Row,
    Transaction,
    by_id,
    reading,
    writing,
)
from second_brain.team.errors import ConflictError, FieldError, UnavailableError
from second_brain.team.threads import VerifiedThread, acting, require_owner

if TYPE_CHECKING:
    from brain_schemas import team as requests

FRESH_FOR = timedelta(days=14)
CHALLENGERS_TO_CONTEST = 2
SIMILAR = 0.6
MOST_KEYWORDS = 400  # more than a subject can hold
STATED = ("subject", "rationale", "scope", "tags", "confidence", "evidence", "expires_in_days")
SHOWN = (
    f"SELECT id, {', '.join(STATED)}, author, version, replaces, replaced_by, challengers, "
    "challenged_at, created_at, refreshed_at, expires_at FROM opinions"
)
STANDING = "replaced_by IS NULL AND expires_at > ?"
BY_CONFIDENCE = "doubt, refreshed_at DESC, seq DESC"
ORDERS = {
    "confidence": BY_CONFIDENCE,
    "scope": f"scope, {BY_CONFIDENCE}",
    "author": f"author, {BY_CONFIDENCE}",
    "challenged": "challenged_at DESC, seq DESC",
}


def post(home: Home, thread: VerifiedThread, new: requests.NewOpinion) -> Row:
    """State an opinion. Its `lint` result names a similar one that the thread has not read."""
    with acting(home, thread) as db:
        problems = [
            lint.LintProblem(
                "unread_opinion",
                f"{other['author']} holds a similar opinion, {other['id']}: "
                f"“{lint.excerpt(other['subject'], 80)}”.",
            )
            for other in _unseen(db, thread, similar(db, new.subject))[:1]
        ]
        stated = new.model_dump() | {"scope": new.scope or thread.scope}
        added = _add(db, thread, stated, version=1)
        return added | {"lint": lint.record(db, thread, new.subject, problems)}


def challenge(
    home: Home, thread: VerifiedThread, opinion_id: str, given: requests.Challenge
) -> Row:
    """Dispute an opinion. Its author is told once by each thread that does."""
    with acting(home, thread) as db:
        opinion = _current(db, opinion_id)
        before = {c["thread"] for c in opinion["challenges"] if not c["answered_at"]}
        challengers = (before | {thread.name}) - {opinion["author"]}
        db.insert(
            "challenges", opinion_id=opinion_id, thread=thread.name, at=db.now, **given.model_dump()
        )
        db.update(
            "opinions", {"id": opinion_id}, challengers=len(challengers), challenged_at=db.now
        )
        _mark_seen(db, thread, [opinion])
        if thread.name in challengers - before:
            inbox.send(
                db,
                opinion["author"],
                "challenge",
                opinion["scope"],
                f"{thread.name} challenged “{lint.excerpt(opinion['subject'], 80)}”: "
                + lint.excerpt(given.reason),
                other_thread=thread.name,
                about_id=opinion_id,
                evidence=given.evidence,
                recommendation="Reaffirm it with new evidence, or supersede it.",
            )
        return _load(db, opinion_id)


def refresh(home: Home, thread: VerifiedThread, opinion_id: str, given: requests.Refresh) -> Row:
    """Start an opinion's life again. Its challenges stand."""
    with acting(home, thread) as db:
        return _renew(db, _owned(db, thread, opinion_id, "refresh"), given)


def reaffirm(
    home: Home, thread: VerifiedThread, opinion_id: str, given: requests.Reaffirmation
) -> Row:
    """Answer an opinion's challenges with evidence that it does not yet cite, and refresh it."""
    with acting(home, thread) as db:
        opinion = _owned(db, thread, opinion_id, "reaffirm")
        cited = {reference.casefold() for reference in opinion["evidence"]}
        new = [reference for reference in given.evidence if reference.casefold() not in cited]
        if not new:
            raise FieldError("evidence", "reaffirming needs a reference that is not cited yet.")
        db.update("opinions", {"id": opinion_id}, evidence=opinion["evidence"] + new, challengers=0)
        db.run(
            "UPDATE challenges SET answered_at = ? WHERE opinion_id = ? AND answered_at IS NULL",
            db.now,
            opinion_id,
        )
        return _renew(db, opinion, given)


def supersede(home: Home, thread: VerifiedThread, opinion_id: str, given: requests.Revision) -> Row:
    """Replace an opinion with its next version, and return that."""
    with acting(home, thread) as db:
        old = _owned(db, thread, opinion_id, "supersede")
        stated = {name: old[name] for name in STATED} | given.model_dump(exclude_none=True)
        new = _add(db, thread, stated, version=old["version"] + 1, replaces=opinion_id)
        db.update("opinions", {"id": opinion_id}, replaced_by=new["id"])
        db.run(
            "DELETE FROM opinion_words WHERE rowid = (SELECT seq FROM opinions WHERE id = ?)",
            opinion_id,
        )
        return new


def get(home: Home, opinion_id: str, reader: VerifiedThread | None = None) -> Row:
    """One opinion, with its challenges."""
    with reading(home) as db:
        opinion = _load(db, opinion_id)
    note_seen(home, reader, [opinion])
    return opinion


def query(
    home: Home,
    reader: VerifiedThread | None = None,
    *,
    scope: str | None = None,
    tag: str | None = None,
    status: str | None = None,
    author: str | None = None,
    order: str = "confidence",
    page: Page = EVERYTHING,
) -> list[Row]:
    """Opinions that stand, or those of a status or freshness. The status `all` hides none."""
    with reading(home) as db:
        where = _having_status(db, status) | {
            "scope = ?": scope,
            "author = ?": author,
            "EXISTS (SELECT 1 FROM json_each(tags) WHERE value = ? COLLATE NOCASE)": tag,
            "challenged_at IS NOT NULL": order == "challenged" or None,
        }
        found = find(db, where, page, order)
    note_seen(home, reader, found)
    return found


def find(
    db: Transaction, where: dict[str, object], page: Page = EVERYTHING, order: str = "confidence"
) -> list[Row]:
    found = db.select(SHOWN, where, ORDERS[order], page)
    for opinion in found:
        age, is_expired = db.since(opinion["refreshed_at"]), opinion["expires_at"] <= db.now
        opinion["age_days"] = age.days
        opinion["freshness"] = "expired" if is_expired else "fresh" if age < FRESH_FOR else "stale"
        if opinion["replaced_by"]:
            opinion["status"] = "superseded"
        elif is_expired:
            opinion["status"] = "expired"
        else:
            is_contested = opinion["challengers"] >= CHALLENGERS_TO_CONTEST
            opinion["status"] = "contested" if is_contested else "active"
    return found


def attach_challenges(db: Transaction, opinions: Sequence[Row]) -> None:
    db.attach(
        opinions,
        "challenges",
        "SELECT opinion_id AS parent, thread, reason, evidence, at, answered_at FROM challenges "
        f"WHERE opinion_id {AMONG} ORDER BY seq",
    )


def similar(db: Transaction, text: str, scope: str | None = None) -> list[Row]:
    """Standing opinions whose subjects are much like a text, the closest first."""
    words = wording.keywords(text)
    if not 0 < len(words) <= MOST_KEYWORDS:
        return []
    # A similar subject shares so many of the words that it must have one of the rarest few.
    counted = db.run(f"SELECT term, doc FROM opinion_word_counts WHERE term {AMONG}", list(words))
    uses = {row["term"]: row["doc"] for row in counted}
    shared = ceil(len(words) * SIMILAR / (2 - SIMILAR) - 1e-9)
    rarest = sorted(words, key=lambda word: (uses.get(word, 0), word))[: len(words) - shared + 1]
    near = db.select(
        "SELECT id, subject, author, keywords FROM opinion_words "
        "CROSS JOIN opinions ON seq = opinion_words.rowid",
        {
            "opinion_words MATCH ?": " OR ".join(f'"{word}"' for word in rarest),
            STANDING: db.now,
            "scope = ?": scope,
        },
        "bm25(opinion_words)",
        Page(25),
    )
    for opinion in near:
        opinion["similarity"] = wording.similarity(words, set(opinion["keywords"].split()))
    return sorted((o for o in near if o["similarity"] >= SIMILAR), key=lambda o: -o["similarity"])


def note_seen(home: Home, reader: VerifiedThread | None, shown: Sequence[Row]) -> None:
    """Remember what a thread has looked at. Looking again writes nothing."""
    if reader is None or not shown:
        return
    with reading(home) as db:
        new = _unseen(db, reader, shown)
    if new:
        with suppress(UnavailableError), writing(home) as db:  # a full disk must not stop a read
            _mark_seen(db, reader, new)


def _unseen(db: Transaction, thread: VerifiedThread, opinions: Sequence[Row]) -> list[Row]:
    query = f"SELECT opinion_id FROM opinions_seen WHERE thread = ? AND opinion_id {AMONG}"
    seen = {row["opinion_id"] for row in db.run(query, thread.name, [o["id"] for o in opinions])}
    return [o for o in opinions if o["id"] not in seen and o["author"] != thread.name]


def _mark_seen(db: Transaction, thread: VerifiedThread, opinions: Sequence[Row]) -> None:
    db.run(
        "INSERT OR IGNORE INTO opinions_seen SELECT ?, value FROM json_each(?)",
        thread.name,
        [opinion["id"] for opinion in opinions],
    )


def _having_status(db: Transaction, status: str | None) -> dict[str, object]:
    standing: dict[str, object] = {STANDING: db.now}
    conditions: dict[str | None, dict[str, object]] = {
        None: standing,
        "active": standing | {"challengers < ?": CHALLENGERS_TO_CONTEST},
        "contested": standing | {"challengers >= ?": CHALLENGERS_TO_CONTEST},
        "fresh": standing | {"refreshed_at > ?": db.ago(FRESH_FOR)},
        "stale": standing | {"refreshed_at <= ?": db.ago(FRESH_FOR)},
        "expired": {"replaced_by IS NULL AND expires_at <= ?": db.now},
        "superseded": {"replaced_by IS NOT NULL": True},
        "all": {},
    }
    if status not in conditions:
        raise FieldError("status", f"choose from {', '.join(filter(None, conditions))}.")
    return conditions[status]


def _add(db: Transaction, thread: VerifiedThread, stated: Row, **lineage: object) -> Row:
    seq = db.insert(
        "opinions",
        author=thread.name,
        created_at=db.now,
        refreshed_at=db.now,
        expires_at=db.ahead(timedelta(days=stated["expires_in_days"])),
        **stated,
        **lineage,
    )
    db.insert("opinion_words", rowid=seq, keywords=wording.stored_keywords(stated["subject"]))
    return find(db, {"seq = ?": seq})[0] | {"challenges": []}


def _renew(db: Transaction, opinion: Row, given: requests.Refresh) -> Row:
    days = given.expires_in_days or opinion["expires_in_days"]
    db.update(
        "opinions",
        {"id": opinion["id"]},
        refreshed_at=db.now,
        expires_in_days=days,
        expires_at=db.ahead(timedelta(days=days)),
    )
    return _load(db, opinion["id"])


def _load(db: Transaction, opinion_id: str) -> Row:
    opinion = by_id(find(db, {"id = ?": opinion_id}), "opinion", opinion_id)
    attach_challenges(db, [opinion])
    return opinion


def _current(db: Transaction, opinion_id: str) -> Row:
    opinion = _load(db, opinion_id)
    if opinion["replaced_by"]:
        raise ConflictError(f"{opinion_id} is superseded. Use {opinion['replaced_by']} instead.")
    return opinion


def _owned(db: Transaction, thread: VerifiedThread, opinion_id: str, verb: str) -> Row:
    author = _load(db, opinion_id)["author"]
    require_owner(thread, author, f"{verb} {opinion_id}", "Challenge it instead.")
    return _current(db, opinion_id)
