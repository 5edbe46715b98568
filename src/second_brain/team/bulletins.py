"""Bulletins, which other threads read, and heartbeats, which only show that one is alive."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from second_brain.storage.home import Home
from second_brain.team import bulletin_lint, lint, scan, wording
from second_brain.team.bulletin_lint import PendingBulletin
from second_brain.team.database import EVERYTHING, Page, Row, Transaction, reading
from second_brain.team.errors import LintBlockedError
from second_brain.team.threads import VerifiedThread, acting

if TYPE_CHECKING:
    from brain_schemas.team import NewBulletin, NewHeartbeat

SHOWN = "SELECT id, thread, scope, kind, text, at FROM bulletins"
HEARTBEATS = "SELECT id, thread, text, at FROM heartbeats"
HEARTBEAT_GAP = timedelta(hours=1)
"""A pause after which a heartbeat begins a new run."""


def post(home: Home, thread: VerifiedThread, new: NewBulletin) -> Row:
    """Post a bulletin, with its `lint` result. A blocked one is kept in lint's history only."""
    bulletin = PendingBulletin.of(thread, new.scope, new.text)
    with acting(home, thread) as db:
        scan.when_due(db)
        result = lint.record(db, thread, new.text, bulletin_lint.check(db, bulletin))
        if result["ok"]:
            posted = add(db, thread, bulletin.scope, "post", new.text)
            db.update("threads", {"name": thread.name}, woke_in=None)
            for question in bulletin.questions:
                db.insert(
                    "questions",
                    bulletin_id=posted["id"],
                    thread=thread.name,
                    keywords=wording.stored_keywords(question),
                    at=db.now,
                )
            return posted | {"lint": result}
    raise LintBlockedError(result)


def preview(home: Home, thread: VerifiedThread, new: NewBulletin) -> Row:
    """The lint result that a bulletin would get. Nothing is posted or recorded."""
    with reading(home) as db:
        return lint.result(bulletin_lint.check(db, PendingBulletin.of(thread, new.scope, new.text)))


def add(db: Transaction, thread: VerifiedThread, scope: str, kind: str, text: str) -> Row:
    seq = db.insert("bulletins", thread=thread.name, scope=scope, kind=kind, text=text, at=db.now)
    return db.run(f"{SHOWN} WHERE seq = ?", seq)[0]


def query(
    home: Home, *, scope: str | None = None, thread: str | None = None, page: Page = EVERYTHING
) -> list[Row]:
    """Bulletins, newest first."""
    with reading(home) as db:
        return find(db, {"scope = ?": scope, "thread = ?": thread}, page)


def find(db: Transaction, where: dict[str, object], page: Page) -> list[Row]:
    return db.select(SHOWN, where, "seq DESC", page)


def heartbeat(home: Home, thread: VerifiedThread, new: NewHeartbeat) -> Row:
    with acting(home, thread) as db:
        seq = db.insert("heartbeats", thread=thread.name, text=new.text, at=db.now)
        db.run(
            "UPDATE threads SET heartbeat_at = ?1, "
            "beating_since = iif(heartbeat_at > ?2, coalesce(beating_since, ?1), ?1) "
            "WHERE name = ?3",
            db.now,
            db.ago(HEARTBEAT_GAP),
            thread.name,
        )
        scan.when_due(db)
        return db.run(f"{HEARTBEATS} WHERE seq = ?", seq)[0]


def heartbeats(home: Home, *, thread: str | None = None, page: Page = EVERYTHING) -> list[Row]:
    """Heartbeats, newest first."""
    with reading(home) as db:
        return db.select(HEARTBEATS, {"thread = ?": thread}, "seq DESC", page)
