"""What the system tells threads: alerts, collisions, FYIs and challenges."""

from second_brain.storage.home import Home
from second_brain.team.database import EVERYTHING, Page, Row, Transaction, reading
from second_brain.team.errors import FieldError
from second_brain.team.threads import VerifiedThread, acting

SHOWN = (
    "SELECT id, thread, kind, rule, other_thread, scope, about_id, text, evidence, "
    "recommendation, at, read_at FROM messages"
)


def send(db: Transaction, thread: str, kind: str, scope: str, text: str, **rest: object) -> Row:
    seq = db.insert("messages", thread=thread, kind=kind, scope=scope, text=text, at=db.now, **rest)
    return db.run(f"{SHOWN} WHERE seq = ?", seq)[0]


def query(
    home: Home,
    reader: VerifiedThread | None = None,
    *,
    kind: str | None = None,
    rule: str | None = None,
    unread: bool = False,
    page: Page = EVERYTHING,
) -> list[Row]:
    """A thread's messages, newest first. The owner, who is no thread, reads everyone's."""
    thread = reader.name if reader else None
    with reading(home) as db:
        return find(db, thread=thread, kind=kind, rule=rule, unread=unread, page=page)


def find(
    db: Transaction,
    *,
    thread: str | None = None,
    kind: str | None = None,
    rule: str | None = None,
    unread: bool = False,
    since: str | None = None,
    page: Page = EVERYTHING,
) -> list[Row]:
    where = {
        "thread = ?": thread,
        "kind = ?": kind,
        "rule = ?": rule,
        "read_at IS NULL": unread or None,
        "at >= ?": since,
    }
    return db.select(SHOWN, where, "seq DESC", page)


def tally(home: Home) -> list[Row]:
    """How many messages there are of each kind and rule."""
    with reading(home) as db:
        return db.run("SELECT kind, rule, count(*) AS count FROM messages GROUP BY kind, rule")


def mark_read(home: Home, thread: VerifiedThread, through: str | None = None) -> Row:
    """Take messages out of the wake-up call: all of them, or those up to the id `through`."""
    with acting(home, thread) as db:
        own = "SELECT 1 FROM messages WHERE thread = ? AND id = ?"
        if through is not None and not db.first(own, thread.name, through):
            raise FieldError("through", f"your inbox has no message {through!r}.")
        marked = db.run(
            "UPDATE messages SET read_at = ?1 WHERE thread = ?2 AND read_at IS NULL AND (?3 IS NULL"
            " OR seq <= (SELECT seq FROM messages WHERE thread = ?2 AND id = ?3)) RETURNING seq",
            db.now,
            thread.name,
            through,
        )
    return {"read": len(marked)}
