"""Work intents: saying what a thread is about to do, so that two do not do it at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from second_brain.storage.home import Home
from second_brain.team import bulletins, inbox, intent_expiry
from second_brain.team.database import EVERYTHING, Page, Row, Transaction, by_id, reading
from second_brain.team.errors import FieldError
from second_brain.team.threads import VerifiedThread, acting, require_owner

if TYPE_CHECKING:
    from brain_schemas.team import NewIntent

SHOWN = "SELECT id, thread, scope, text, plan_id, at, ends_at FROM intents"


def declare(home: Home, thread: VerifiedThread, new: NewIntent) -> Row:
    """Declare an intent, which posts a bulletin. `collisions` are others' in the same scope.

    It takes the place of the thread's earlier intent in that scope.
    """
    scope = new.scope or thread.scope
    with acting(home, thread) as db:
        if new.plan_id and not db.first("SELECT 1 FROM plans WHERE id = ?", new.plan_id):
            raise FieldError("plan_id", f"there is no plan {new.plan_id!r}.")
        active = find(db, {"scope = ?": scope, intent_expiry.active(): db.now})
        own = [intent for intent in active if intent["thread"] == thread.name]
        rivals = [intent for intent in active if intent["thread"] != thread.name]
        for earlier in own:
            db.run(f"{intent_expiry.END} WHERE id = ?", db.now, earlier["id"])
        seq = db.insert(
            "intents",
            thread=thread.name,
            scope=scope,
            text=new.text,
            plan_id=new.plan_id,
            at=db.now,
            ends_at=db.ahead(intent_expiry.LIFE),
        )
        intent = find(db, {"seq = ?": seq})[0]
        if all(earlier["text"] != new.text for earlier in own):
            bulletins.add(db, thread, scope, "intent", new.text)
        for rival in rivals:
            _warn(db, intent, rival)
            _warn(db, rival, intent)
        return intent | {"collisions": rivals}


def release(home: Home, thread: VerifiedThread, intent_id: str) -> Row:
    """End an intent before its 24 hours are up."""
    with acting(home, thread) as db:
        intent = by_id(find(db, {"id = ?": intent_id}), "intent", intent_id)
        require_owner(thread, intent["thread"], f"release {intent_id}", "It ends in 24 hours.")
        db.run(f"{intent_expiry.END} WHERE id = ?", db.now, intent_id)
        return find(db, {"id = ?": intent_id})[0]


def query(
    home: Home,
    *,
    scope: str | None = None,
    thread: str | None = None,
    ended: bool = False,
    page: Page = EVERYTHING,
) -> list[Row]:
    """Active intents, newest first; with `ended`, past ones too."""
    with reading(home) as db:
        active = None if ended else db.now
        return find(
            db, {"scope = ?": scope, "thread = ?": thread, intent_expiry.active(): active}, page
        )


def find(db: Transaction, where: dict[str, object], page: Page = EVERYTHING) -> list[Row]:
    return db.select(SHOWN, where, "seq DESC", page)


def _warn(db: Transaction, intent: Row, rival: Row) -> None:
    """Alert an intent's thread, unless it has heard of this rival in this scope today."""
    if db.first(
        "SELECT 1 FROM messages WHERE thread = ? AND at > ? AND kind = 'collision' "
        "AND other_thread = ? AND scope = ?",
        intent["thread"],
        db.ago(intent_expiry.LIFE),
        rival["thread"],
        intent["scope"],
    ):
        return
    inbox.send(
        db,
        intent["thread"],
        "collision",
        intent["scope"],
        f"{rival['thread']} also means to work on {intent['scope']}.",
        other_thread=rival["thread"],
        about_id=rival["id"],
        evidence=[f"{one['at']} {one['thread']}: {one['text']}" for one in (rival, intent)],
        recommendation="Agree who takes what before you go on.",
    )
