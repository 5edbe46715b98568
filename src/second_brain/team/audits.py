"""Audits: what has been checked already, what was found, and what was left for later."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from second_brain.errors import NotFoundError
from second_brain.storage.home import Home
from second_brain.team import inbox
from second_brain.team.database import (
    AMONG,
    EVERYTHING,
    Page,
    Row,
    Transaction,
    by_id,
    moment,
    reading,
)
from second_brain.team.errors import ConflictError, FieldError
from second_brain.team.threads import VerifiedThread, acting, require_owner

if TYPE_CHECKING:
    from brain_schemas import team as requests

SHOWN = (
    "SELECT id, target, type, scope, owner, auditor, artifact, progress AS status, summary, "
    "parked, supersedes, superseded_by, created_at, expires_at FROM audits"
)
STANDING = "superseded_by IS NULL AND expires_at > ?"
OPEN_FIRST = "progress = 'closed', progress != 'open', seq DESC"


def record(home: Home, thread: VerifiedThread, new: requests.NewAudit) -> Row:
    """Record an audit. `repeats` lists the standing audits of the same target and type."""
    with acting(home, thread) as db:
        old = _to_supersede(db, thread, new)
        seq = db.insert(
            "audits",
            scope=new.scope or thread.scope,
            owner=thread.name,
            auditor=new.auditor or thread.name,
            progress=new.status,
            created_at=db.now,
            expires_at=db.ahead(timedelta(days=new.expires_in_days)),
            **new.model_dump(
                include={"target", "type", "summary", "artifact", "parked", "supersedes"}
            ),
        )
        audit = find(db, {"seq = ?": seq})[0]
        _add_findings(db, audit, new.findings)
        if old:
            db.update("audits", {"id": old["id"]}, superseded_by=audit["id"])
        if old and old["owner"] != thread.name:
            text = f"{thread.name} superseded {old['id']}, your audit of {old['target']}."
            about = {"other_thread": thread.name, "about_id": audit["id"]}
            inbox.send(db, old["owner"], "fyi", old["scope"], text, **about)
        same = {STANDING: db.now, "target = ?": new.target, "type = ?": new.type, "seq != ?": seq}
        repeats = db.select("SELECT id FROM audits", same, "seq DESC", Page(10))
        return _load(db, audit["id"]) | {"repeats": [other["id"] for other in repeats]}


def change(home: Home, thread: VerifiedThread, audit_id: str, given: requests.AuditChange) -> Row:
    """Change an audit's status, summary, artifact or parked items, or add findings."""
    with acting(home, thread) as db:
        audit = _owned(db, thread, audit_id)
        fields = given.model_dump(exclude_none=True, exclude={"status", "findings"})
        fields |= {"progress": given.status} if given.status else {}
        if fields:
            db.update("audits", {"id": audit_id}, **fields)
        _add_findings(db, audit, given.findings)
        return _load(db, audit_id)


def set_finding(
    home: Home, thread: VerifiedThread, audit_id: str, number: int, given: requests.FindingChange
) -> Row:
    """Change the status of one finding, numbered from 1."""
    with acting(home, thread) as db:
        count = len(_owned(db, thread, audit_id)["findings"])
        if not 1 <= number <= count:
            raise NotFoundError(f"{audit_id} has no finding {number}. It has {count}, from 1.")
        db.update("findings", {"audit_id": audit_id, "number": number}, status=given.status)
        return _load(db, audit_id)


def get(home: Home, audit_id: str) -> Row:
    with reading(home) as db:
        return _load(db, audit_id)


def query(
    home: Home,
    *,
    target: str | None = None,
    type: str | None = None,
    status: str | None = None,
    scope: str | None = None,
    page: Page = EVERYTHING,
) -> list[Row]:
    """Audits that stand, open ones first, or those of a status. The status `all` hides none."""
    with reading(home) as db:
        where = {"target = ?": target, "type = ?": type, "scope = ?": scope}
        return find(db, _having_status(db, status) | where, page)


def find(db: Transaction, where: dict[str, object], page: Page = EVERYTHING) -> list[Row]:
    found = db.select(SHOWN, where, OPEN_FIRST, page)
    db.attach(
        found,
        "findings",
        "SELECT audit_id AS parent, number, title, detail, severity, status FROM findings "
        f"WHERE audit_id {AMONG} ORDER BY number",
    )
    for audit in found:
        age = db.since(audit["created_at"])
        life = moment(audit["expires_at"]) - moment(audit["created_at"])
        audit["age_days"] = age.days
        audit["freshness"] = "fresh" if age < life / 2 else "stale"
        audit["open_findings"] = sum(one["status"] == "open" for one in audit["findings"])
        if audit["expires_at"] <= db.now:
            audit["status"] = audit["freshness"] = "expired"
        if audit["superseded_by"]:
            audit["status"] = "superseded"
    return found


def _having_status(db: Transaction, status: str | None) -> dict[str, object]:
    standing: dict[str, object] = {STANDING: db.now}
    conditions: dict[str | None, dict[str, object]] = {
        None: standing,
        **{name: standing | {"progress = ?": name} for name in ("open", "in_progress", "closed")},
        "expired": {"superseded_by IS NULL AND expires_at <= ?": db.now},
        "superseded": {"superseded_by IS NOT NULL": True},
        "all": {},
    }
    if status not in conditions:
        raise FieldError("status", f"choose from {', '.join(filter(None, conditions))}.")
    return conditions[status]


def _to_supersede(db: Transaction, thread: VerifiedThread, new: requests.NewAudit) -> Row | None:
    """A thread may replace its own audits, and another's only by doing the same audit again."""
    if new.supersedes is None:
        return None
    old = next(iter(find(db, {"id = ?": new.supersedes})), None)
    if old is None:
        raise FieldError("supersedes", f"there is no audit {new.supersedes!r}.")
    if (old["target"].lower(), old["type"].lower()) != (new.target.lower(), new.type.lower()):
        action = f"supersede {old['id']} with an audit of another target or type"
        require_owner(thread, old["owner"], action, "Leave out `supersedes`.")
    _require_current(old)
    return old


def _add_findings(db: Transaction, audit: Row, findings: Sequence[requests.NewFinding]) -> None:
    for number, finding in enumerate(findings, len(audit["findings"]) + 1):
        db.insert("findings", audit_id=audit["id"], number=number, **finding.model_dump())


def _load(db: Transaction, audit_id: str) -> Row:
    return by_id(find(db, {"id = ?": audit_id}), "audit", audit_id)


def _owned(db: Transaction, thread: VerifiedThread, audit_id: str) -> Row:
    audit = _load(db, audit_id)
    require_owner(thread, audit["owner"], f"change {audit_id}", "Post a bulletin in its scope.")
    _require_current(audit)
    return audit


def _require_current(audit: Row) -> None:
    if audit["superseded_by"]:
        raise ConflictError(f"{audit['id']} is superseded. Use {audit['superseded_by']} instead.")
