"""Team memory, as of the last run. Empty on a machine without team.sqlite."""

from datetime import datetime
from typing import Literal

import polars as pl

from brain_schemas.tables.base import Table, column
from brain_schemas.team_queries import (
    AuditStatus,
    Confidence,
    Freshness,
    MessageStatus,
    OpinionStatus,
)

Texts = pl.List(pl.String)
Challenges = pl.List(
    pl.Struct({"thread": pl.String, "reason": pl.String, "is_answered": pl.Boolean})
)
Findings = pl.List(
    pl.Struct(
        {
            "number": pl.Int64,
            "title": pl.String,
            "severity": pl.String,
            "status": pl.String,
            "fixed_by": pl.String,
            "is_unconfirmed": pl.Boolean,
        }
    )
)


class Opinions(Table):
    """One version of one thread's opinion."""

    id: str = column("Its id in team memory.", unique=True)
    subject: str = column("The judgement, in one line.")
    rationale: str = column("Why its author holds it.")
    scope: str = column("The area of work that it belongs to.")
    tags: Texts = column("Its tags.")  # type: ignore[valid-type]
    confidence: str = column("How sure its author is.", one_of=Confidence)
    evidence: Texts = column("Paths, links, commits or ids that bear it out.")  # type: ignore[valid-type]
    author: str = column("The thread that owns it.")
    version: int = column("One more than that of the opinion that it replaces.", ge=1)
    replaces: str = column("The version before it.", nullable=True)
    status: str = column("Whether it stands.", one_of=OpinionStatus)
    freshness: str = column("Fresh under 14 days, then stale, then expired.", one_of=Freshness)
    challenges: Challenges = column("Each challenge, oldest first.")  # type: ignore[valid-type]
    created_at: datetime = column("When it was posted.")
    refreshed_at: datetime = column("When it was last posted, refreshed or reaffirmed.")
    age_days: int = column("Days since then.", ge=0)
    expires_at: datetime = column("When it stops being shown.")


class Audits(Table):
    """One audit by one thread."""

    id: str = column("Its id in team memory.", unique=True)
    target: str = column("What was audited.")
    type: str = column("What it was audited for.")
    scope: str = column("The area of work that it belongs to.")
    owner: str = column("The thread that recorded it.")
    auditor: str = column("Who did the work.")
    artifact: str = column("Where the full report is.", nullable=True)
    status: str = column("How far it has got, or that it no longer stands.", one_of=AuditStatus)
    freshness: str = column("Fresh for half its life, then stale.", one_of=Freshness)
    summary: str = column("What it concluded.")
    findings: Findings = column("What it found.")  # type: ignore[valid-type]
    open_findings: int = column("How many findings are open.", ge=0)
    parked: Texts = column("What it left for later.")  # type: ignore[valid-type]
    supersedes: str = column("The audit that it replaces.", nullable=True)
    created_at: datetime = column("When it was recorded.")
    age_days: int = column("Days since then.", ge=0)
    closed_at: datetime = column("When it was closed, where that is known.", nullable=True)
    expires_at: datetime = column("When it stops being shown.")


class Alerts(Table):
    """One alert from the lint scan or a collision of work intents, or one request for approval."""

    id: str = column("Its id in team memory.", unique=True)
    thread: str = column("The thread that it was sent to, or that asks.")
    kind: str = column("What raised it.", one_of=Literal["alert", "collision", "approval"])
    status: str = column("Whether it still calls for attention.", one_of=MessageStatus)
    rule: str = column("The lint rule; null for the other kinds.", nullable=True)
    scope: str = column("The area of work that it concerns.")
    text: str = column("What was noticed.")
    evidence: Texts = column("The messages that show it.")  # type: ignore[valid-type]
    recommendation: str = column("What to do about it.")
    created_at: datetime = column("When it was sent.")
