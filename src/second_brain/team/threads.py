"""Threads: one agent's line of work each, known by a token that is stored only as a hash."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from second_brain.storage.home import Home
from second_brain.team import intent_expiry
from second_brain.team.database import Row, Transaction, reading, writing
from second_brain.team.errors import ConflictError, NotOwnerError, UnknownTokenError

if TYPE_CHECKING:
    from brain_schemas.team import NewThread

TOKEN = re.compile(r"brain_[0-9a-f]{48}")
TOKEN_VARIABLE = "BRAIN_TEAM_TOKEN"
BADGE_WINDOW = timedelta(hours=24)
SHOWN = "SELECT name, scope, joined_at, active_at, heartbeat_at, shipped_at FROM threads"


class VerifiedThread(NamedTuple):
    """A caller whose token has been checked."""

    name: str
    scope: str


def join(home: Home, new: NewThread, *, replace_token: bool = False) -> Row:
    """Start a thread. This is the only time that its token can be seen."""
    token = f"brain_{os.urandom(24).hex()}"
    with writing(home, create=True) as db:
        known = db.first("SELECT scope FROM threads WHERE name = ?", new.name)
        if known and not replace_token:
            raise ConflictError(
                f"A thread called {new.name!r} exists. Use its token or another name; the "
                "operator can replace a lost token with `brain team join NAME --new-token`."
            )
        if known:
            scope = new.scope or known["scope"]
            db.update("threads", {"name": new.name}, scope=scope, token_hash=_hash(token))
        else:
            db.insert(
                "threads",
                name=new.name,
                scope=new.scope or new.name,
                token_hash=_hash(token),
                joined_at=db.now,
                active_at=db.now,
            )
        return load(db, new.name) | {"token": token}


def authenticate(home: Home, token: str | None) -> VerifiedThread:
    if not token:
        raise UnknownTokenError(
            f"This needs a thread's token. Pass it or set {TOKEN_VARIABLE}; "
            "`brain team join NAME` prints one."
        )
    with reading(home) as db:
        found = db.first("SELECT name, scope FROM threads WHERE token_hash = ?", _hash(token))
    if found is None:
        raise UnknownTokenError("No thread has this token. Get one with `brain team join NAME`.")
    return VerifiedThread(**found)


def caller(home: Home, token: str | None) -> VerifiedThread:
    """The thread of a token, or else of the one in this process's environment."""
    return authenticate(home, token or os.environ.get(TOKEN_VARIABLE))


def reader(home: Home, token: str | None) -> VerifiedThread | None:
    """`caller`, or None where there is no token: anyone on the owner's machine may read."""
    return caller(home, token) if token or os.environ.get(TOKEN_VARIABLE) else None


@contextmanager
def acting(home: Home, thread: VerifiedThread) -> Iterator[Transaction]:
    """A write by a thread, which also shows that it is active."""
    with writing(home) as db:
        db.update("threads", {"name": thread.name}, active_at=db.now)
        yield db


def require_owner(thread: VerifiedThread, owner: str, action: str, remedy: str) -> None:
    if thread.name != owner:
        raise NotOwnerError(f"Only its owner, {owner}, may {action}. {remedy}")


def load(db: Transaction, name: str) -> Row:
    return db.run(f"{SHOWN} WHERE name = ?", name)[0]


def query(home: Home) -> list[Row]:
    """Every thread, most recently active first, with its active intents and the day's lint."""
    active = intent_expiry.active("?2")
    with reading(home) as db:
        found = db.run(f"{SHOWN} ORDER BY active_at DESC, name")
        for thread in found:
            thread["lint"] = db.run(
                "SELECT rule, severity, count(*) AS count FROM lint_history "
                "WHERE thread = ? AND at > ? GROUP BY rule, severity ORDER BY rule",
                thread["name"],
                db.ago(BADGE_WINDOW),
            )
            thread["intents"] = db.run(
                "SELECT id, scope, text, at, EXISTS (SELECT 1 FROM intents AS other "
                f"  WHERE other.scope = own.scope AND other.thread != ?1 AND {active}"
                f") AS is_colliding FROM intents AS own WHERE thread = ?1 AND {active}",
                thread["name"],
                db.now,
            )
            for intent in thread["intents"]:
                intent["is_colliding"] = bool(intent["is_colliding"])
        return found


def _hash(token: str) -> str:
    # A token is 192 random bits, so a slow or salted hash would add nothing.
    return sha256(token.strip().encode(errors="replace")).hexdigest()
