"""What team memory is asked by keyword, and over HTTP by query string.

These are plain dataclasses, so that a command that only reads does not wait for pydantic.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

Confidence = Literal["high", "medium", "low"]
Freshness = Literal["fresh", "stale", "expired", "superseded"]
OpinionStatus = Literal["active", "contested", "superseded", "expired"]
AuditProgress = Literal["open", "in_progress", "closed"]
AuditStatus = Literal[AuditProgress, "superseded", "expired"]
FindingStatus = Literal["open", "fixed", "parked", "dismissed"]
MessageKind = Literal["alert", "collision", "fyi", "challenge", "mention", "approval", "reply"]
MessageStatus = Literal["open", "ended", "dismissed"]
Severity = Literal["hint", "warning", "block"]

InScope = Annotated[list[str] | None, "Only in this scope."]
OfThread = Annotated[str | None, "Only this thread's."]
OfRule = Annotated[str | None, "Only this lint rule."]


@dataclass(frozen=True, kw_only=True)
class Keywords:
    """Fields that the library takes as keyword arguments. A field's note is its help."""


@dataclass(frozen=True, kw_only=True)
class Silence(Keywords):
    scope: str
    off: Annotated[bool, "Send its FYIs again."] = False


@dataclass(frozen=True, kw_only=True)
class LastRead(Keywords):
    through: Annotated[str | None, "The last one read. Default: all."] = None


@dataclass(frozen=True, kw_only=True)
class Dismissal(Keywords):
    undo: Annotated[bool, "Bring it back."] = False


@dataclass(frozen=True, kw_only=True)
class BriefingQuery(Keywords):
    scope: Annotated[str | None, "Default: the thread's own scope."] = None
    include: Annotated[
        list[str] | None,
        "Comma-separated, from: opinions, audits, bulletins, plans, intents, inbox. Default: all.",
    ] = None
    limit: Annotated[int, "For each section."] = 50


@dataclass(frozen=True, kw_only=True)
class DatedQuery(Keywords):
    since: Annotated[str | None, "Written on or after this day or time, in UTC."] = None
    until: Annotated[str | None, "Written on or before this day or time, in UTC."] = None


@dataclass(frozen=True, kw_only=True)
class TextQuery(DatedQuery):
    search: Annotated[str | None, "Only with all of these words."] = None
    scope: InScope = None


@dataclass(frozen=True, kw_only=True)
class OpinionQuery(TextQuery):
    tag: Annotated[str | None, "Only with this tag."] = None
    status: Literal[OpinionStatus, "fresh", "stale", "all"] | None = None
    author: OfThread = None
    order: Literal["confidence", "scope", "author", "challenged", "newest"] = "confidence"


@dataclass(frozen=True, kw_only=True)
class BulletinQuery(TextQuery):
    thread: OfThread = None


@dataclass(frozen=True, kw_only=True)
class AuditQuery(BulletinQuery):
    target: Annotated[str | None, "Only of this, or of a path that overlaps it."] = None
    type: str | None = None
    status: Literal[AuditStatus, "all"] | None = None


@dataclass(frozen=True, kw_only=True)
class ThreadQuery(Keywords):
    thread: OfThread = None


@dataclass(frozen=True, kw_only=True)
class WorkQuery(ThreadQuery):
    scope: InScope = None


@dataclass(frozen=True, kw_only=True)
class IntentQuery(WorkQuery):
    ended: Annotated[bool, "Past intents too."] = False


@dataclass(frozen=True, kw_only=True)
class MessageQuery(WorkQuery, DatedQuery):
    kind: MessageKind | None = None
    rule: OfRule = None
    status: MessageStatus | None = None
    unread: Annotated[bool, "Only unread messages."] = False
    alerts: Annotated[bool, "Only lint alerts, collisions and requests."] = False


@dataclass(frozen=True, kw_only=True)
class LintQuery(ThreadQuery, DatedQuery):
    rule: OfRule = None
    severity: Severity | None = None
