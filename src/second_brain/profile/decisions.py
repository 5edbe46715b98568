"""The owner has the last word: `tell`, `confirm` and `reject` are ledger entries."""

from difflib import get_close_matches
from typing import Any

from brain_schemas.ledger import Confirm, Decision, Dismiss, Forget, Reject, Tell
from brain_schemas.slots import SLOTS
from second_brain.errors import BrainError, NotFoundError
from second_brain.profile import names, owner
from second_brain.profile.current import snapshot
from second_brain.profile.questions import open_edits, open_missing
from second_brain.profile.resolving import ResolvedProfile, missing_posts, resolve_now
from second_brain.profile.user_profile import BY_LABEL, read_user_profile
from second_brain.storage import ledger
from second_brain.storage.home import Home
from second_brain.text.credentials import without_credentials

Row = dict[str, Any]
MAX_VALUE = 5000


def tell(home: Home, slot: str, value: str, *, also: bool = False, ended: bool = False) -> Row:
    """Declare a value, or with `ended` that it is over. `also` keeps the slot's other values."""
    slot, value = slot_named(slot), without_credentials(" ".join(value.split()))
    if not 0 < len(value) <= MAX_VALUE:
        raise BrainError(f"A value has 1 to {MAX_VALUE:,} characters. Give one, in quotes.")
    return _record(home, Tell, slot=slot, value=value, also=also, ended=ended)


def confirm(home: Home, target: str) -> Row:
    """Say yes: to any question, fact or candidate. In a contradiction, to the newer side."""
    resolved = resolve_now(home)
    kind, row = _find(home, resolved, target)
    if kind == "contradiction":
        value = row["new_value"] or row["old_value"]
        return _record(home, Confirm, target, row["slot"], value, ended=not row["new_value"])
    if kind == "missing":
        return _record(home, Dismiss, target, "post", document_id=target)
    if kind == "edit":
        answer = Reject if row["removed"] else Tell
        return _record(home, answer, target, row["slot"], row["value"])
    if row.get("status") == "superseded":
        raise BrainError(
            f"{target} ended on {row['valid_to']}. If it is true again, say so with `brain tell`."
        )
    return _record(home, Confirm, target, row["slot"], row["value"], **_about(resolved, row))


def reject(home: Home, target: str, *, ended: bool = False) -> Row:
    """Say that a fact or candidate was never true, or side with the older fact in a conflict.

    With `ended`, it was true and is over: its history stays.
    """
    resolved = resolve_now(home)
    kind, row = _find(home, resolved, target)
    if ended:
        if row.get("status") != "active":
            raise BrainError(f"Only an active fact can end, and {target} is not one.")
        about = _about(resolved, row)
        return _record(home, Confirm, target, row["slot"], row["value"], ended=True, **about)
    if kind == "missing":  # the next run or commit erases it
        return ledger.as_json(ledger.append(home, Forget(target=target, ids=[target])))
    if kind == "edit":
        return _record(home, Dismiss, target, row["slot"], row["value"])
    if kind == "contradiction":
        if row["new_value"]:
            since = row["old_seen"]
            _record(home, Reject, target, row["slot"], row["new_value"], since=since)
        return _record(home, Confirm, target, row["slot"], row["old_value"], also=True)
    key = names.key(row["slot"], row["value"])
    earlier = [
        fact["valid_to"]
        for fact in resolved.resolution.facts
        if fact["id"] != target
        and (fact["slot"], names.key(fact["slot"], fact["value"])) == (row["slot"], key)
        and fact["valid_to"]
        and fact["valid_to"] < row.get("valid_from", row["last_seen"])
    ]
    since = min(item.when for item in _support(resolved, target)) if earlier else None
    return _record(
        home, Reject, target, row["slot"], row["value"], since=since, **_about(resolved, row)
    )


def slot_named(name: str) -> str:
    word = name.strip().lower()
    slot = word if word in SLOTS else BY_LABEL[word].slot if word in BY_LABEL else word[:-1]
    if slot in SLOTS:
        return slot
    close = get_close_matches(word, SLOTS, n=1)
    remedy = f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(SLOTS)}."
    raise BrainError(f"There is no slot called {name!r}. {remedy}")


def _find(home: Home, resolved: ResolvedProfile, target: str) -> tuple[str, Row]:
    entries = ledger.read(home)
    places = {
        "claim": [*resolved.resolution.facts, *resolved.resolution.candidates],
        "contradiction": resolved.resolution.contradictions,
        "edit": list(map(vars, open_edits(entries))),
        "missing": open_missing(missing_posts(home), entries),
        "rejected": [vars(e) | {"id": e.target} for e in entries if isinstance(e, Reject)],
    }
    for kind, rows in places.items():
        for row in rows:
            if row["id"] == target:
                if kind == "contradiction" and row["status"] != "open":
                    raise BrainError(f"{target} is settled already ({row['resolution']}).")
                return kind, {"last_seen": None} | row
    raise NotFoundError(f"No fact or question has the id {target!r}. See `brain review`.")


def _support(resolved: ResolvedProfile, target: str) -> list[Any]:
    cited = {c["evidence_id"] for c in resolved.resolution.citations if c["subject_id"] == target}
    return [item for item in resolved.items if item.id in cited]


def _about(resolved: ResolvedProfile, row: Row) -> Row:
    """A decision about one document's claim is forgotten with that document."""
    documents = {item.document_id for item in _support(resolved, row["id"])} - {None}
    fields = {"also": row.get("status") == "active"}  # confirming one of two jobs keeps the other
    return fields | ({"document_id": documents.pop()} if len(documents) == 1 else {})


def _record(
    home: Home,
    kind: type[Decision],
    target: str | None = None,
    slot: str = "",
    value: str = "",
    **fields: Any,
) -> Row:
    with ledger.holding(home.require()):
        for change in owner.unrecorded_changes(read_user_profile(home).values, ledger.read(home)):
            ledger.append_held(home, change)
        entry = ledger.append_held(home, kind(target=target, slot=slot, value=value, **fields))
    snapshot(home)
    return ledger.as_json(entry)
