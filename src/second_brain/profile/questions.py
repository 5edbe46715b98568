"""What is worth asking the owner, most important first."""

from datetime import date
from typing import Any

from brain_schemas.ledger import Decision, Dismiss, Entry, ProfileEdit
from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile.rules.resolution import Resolution
from second_brain.storage import ledger

Row = dict[str, Any]


def questions(
    resolution: Resolution,
    entries: list[Entry],
    missing: list[Row],
    settings: Settings,
    today: date,
) -> list[Row]:
    """Each has `id`, `kind` and `text`. `confirm` of its id says yes, and `reject` says no."""
    asked = [_about_conflict(row) for row in resolution.contradictions if row["status"] == "open"]
    disputed = {(q["slot"], q["value"]) for q in asked}
    asked += [_about_edit(entry) for entry in open_edits(entries)]
    asked += map(_about_missing, open_missing(missing, entries))
    asked += [
        _question("stale", fact, f"Is this still true? {_claim(fact)}", fact["last_seen"])
        for fact in resolution.facts
        if fact["status"] == "active"
        and fact["freshness"] == "stale"
        and not fact["is_contested"]
        and not SLOTS[fact["slot"]].expires
    ]
    asked += [
        _question("candidate", row, f"Is this true? {_claim(row)}", row["last_seen"])
        for row in resolution.candidates
        if row["needed"] - row["evidence_count"] == 1
        and (row["slot"], row["value"]) not in disputed
        and settings.state_at(row["slot"], (today - row["last_seen"]).days) == "fresh"
        and not _is_outdated(row, resolution)
    ]
    return sorted(asked, key=_importance)


def open_edits(entries: list[Entry]) -> list[ProfileEdit]:
    """Edits to profile.md that the owner has not yet answered."""
    answered = {entry.target for entry in entries if isinstance(entry, Decision)}
    return [e for e in entries if isinstance(e, ProfileEdit) and e.id not in answered]


def open_missing(missing: list[Row], entries: list[Entry]) -> list[Row]:
    """Of the posts whose files have gone, those that the owner has neither kept nor forgotten."""
    answered = ledger.tombstones(entries) | {e.target for e in entries if isinstance(e, Dismiss)}
    return [post for post in missing if post["id"] not in answered]


def _about_missing(post: Row) -> Row:
    day = post["published_at"].date()
    name = f"“{post['title']}”" if post["title"] else f"Your post of {day}"
    text = f"{name} has gone from its folder. Keep it? If not, it is forgotten."
    return _question("missing", post | {"slot": "post", "value": post["title"] or ""}, text, day)


def _about_conflict(row: Row) -> Row:
    label = SLOTS[row["slot"]].label.lower()
    if row["new_value"]:
        text = f"Has your {label} changed from {row['old_value']} to {row['new_value']}?"
    else:
        text = f"Is this over? {SLOTS[row['slot']].label}: {row['old_value']}"
    question = _question("contradiction", row | {"value": row["new_value"]}, text, row["new_seen"])
    return question | {"quote": row["new_quote"]}


def _about_edit(entry: ProfileEdit) -> Row:
    action = "You removed this from profile.md. Is it wrong?"
    if not entry.removed:
        action = "You wrote this in profile.md. Is it true?"
    return _question("edit", vars(entry), f"{action} {_claim(vars(entry))}", entry.at.date())


def _question(kind: str, row: Row, text: str, seen: date) -> Row:
    about = {name: row[name] for name in ("id", "slot", "value")}
    return about | {"kind": kind, "text": text, "seen": seen, "quote": None}


def _claim(row: Row) -> str:
    return f"{SLOTS[row['slot']].label}: {row['value']}"


def _is_outdated(candidate: Row, resolution: Resolution) -> bool:
    return SLOTS[candidate["slot"]].holds_one and any(
        fact["slot"] == candidate["slot"] and fact["last_seen"] >= candidate["last_seen"]
        for fact in resolution.facts
    )


def _importance(question: Row) -> tuple[object, ...]:
    """Doubt before age, and who someone is before what they use or write about."""
    is_doubt = question["kind"] in ("contradiction", "edit", "missing")
    is_identity = question["kind"] == "missing" or SLOTS[question["slot"]].holds_one
    return (not is_doubt, not is_identity, -question["seen"].toordinal(), question["id"])
