"""Team memory's answers as the command line prints them."""

from collections.abc import Callable

from brain_app.cli.display import table
from second_brain.team.database import Row

MESSAGE_COLUMNS = ("id", "thread", "kind", "rule", "text", "recommendation")


def columns(*names: str) -> Callable[[list[Row]], str]:
    return lambda rows: table(rows, *names, width=80) if rows else "None."


def threads(found: list[Row]) -> str:
    rows = [
        thread
        | {
            "intents": ", ".join(one["scope"] for one in thread["intents"]),
            "lint": ", ".join(f"{one['rule']} ×{one['count']}" for one in thread["lint"]),
        }
        for thread in found
    ]
    shown = table(rows, "name", "scope", "active_at", "intents", "lint")
    return shown if found else "No threads. Start one with `brain team join NAME`."


def alerts(sent: list[Row]) -> str:
    return table(sent, *MESSAGE_COLUMNS) if sent else "No new alerts."


def opinion_state(found: Row) -> str:
    if found["replaced_by"]:
        return f"{found['id']} is superseded by {found['replaced_by']}."
    lineage = f", version {found['version']}, replacing {found['replaces']},"
    state = "" if found["status"] == "expired" else f" and {found['freshness']}"
    return (
        f"{found['id']}{lineage if found['replaces'] else ''} is {found['status']}{state}. "
        f"Expiry: {found['expires_at'][:10]}."
    )


def opinion(found: Row) -> str:
    challenges = [
        f"{one['thread']}{' (answered)' if one['answered_at'] else ''}: {one['reason']}"
        for one in found["challenges"]
    ]
    return (
        f"{found['subject']}\n"
        f"{found['confidence']} confidence, by {found['author']} in {found['scope']}\n"
        f"{opinion_state(found)}\n\n{found['rationale']}"
        + _bullets("Tags", found["tags"])
        + _bullets("Evidence", found["evidence"])
        + _bullets("Challenges", challenges)
    )


def audit(found: Row) -> str:
    findings = [
        f"{one['number']}. ({one['status']}, {one['severity']}) {one['title']}"
        for one in found["findings"]
    ]
    return (
        f"{found['id']}: {found['type']} of {found['target']}, by {found['auditor']}\n"
        f"It is {found['status']}. Expiry: {found['expires_at'][:10]}.\n\n{found['summary']}"
        + _bullets("Artifact", [found["artifact"]] if found["artifact"] else [])
        + _bullets("Findings", findings)
        + _bullets("Parked", found["parked"])
        + _bullets("The same audit was done before", found.get("repeats", []))
    )


def plan(found: Row) -> str:
    return (
        f"{found['id']}: {found['title']} ({found['thread']}, in {found['scope']})"
        + "".join(
            f"\n  [{'x' if step['shipped_at'] else ' '}] {step['number']}. {step['title']}"
            for step in found["steps"]
        )
        + _bullets("Targeting", found["targeting"])
        + _intents("Active intents", found["intents"])
        + _bullets("Sent an FYI to", found.get("notified", []))
    )


def intent(found: Row) -> str:
    heading = f"{found['id']} holds {found['scope']} until {found['ends_at']}."
    return heading + _intents("Collisions", found["collisions"])


def _intents(title: str, found: list[Row]) -> str:
    return _bullets(title, [f"{one['thread']}: {one['text']}" for one in found])


def _bullets(title: str, lines: list[str]) -> str:
    return "\n  - ".join([f"\n\n{title}:", *lines]) if lines else ""
