"""What team memory's HTTP API answers with. Times are UTC, such as 2026-06-15T12:00:00Z."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from brain_schemas.team import (
    AuditStatus,
    Confidence,
    FindingStatus,
    Freshness,
    MessageKind,
    OpinionStatus,
    Severity,
)


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class LintWarning(Answer):
    rule: str
    severity: Severity
    message: str
    recommendation: str


class LintResult(Answer):
    ok: bool = Field(description="False only where a rule blocks.")
    severity: Literal["ok", Severity]
    warnings: list[LintWarning]
    hint: str | None


class LintEntry(Answer):
    thread: str
    rule: str
    severity: Severity
    message: str
    excerpt: str
    at: str
    alert_id: str | None


class Refusal(Answer):
    error: str = Field(description="A code, such as `invalid` or `lint_blocked`.")
    detail: str = Field(description="The cause, then the remedy.")
    field: str | None = None
    lint: LintResult | None = None


class Bulletin(Answer):
    id: str
    thread: str
    scope: str
    kind: Literal["post", "intent"]
    text: str
    at: str


class PostedBulletin(Bulletin):
    lint: LintResult


class Heartbeat(Answer):
    id: str
    thread: str
    text: str | None
    at: str


class Opinion(Answer):
    id: str
    status: OpinionStatus
    freshness: Freshness
    subject: str
    rationale: str
    scope: str
    tags: list[str]
    confidence: Confidence
    evidence: list[str]
    author: str
    version: int
    replaces: str | None
    replaced_by: str | None
    challengers: int = Field(description="Other threads whose challenge is unanswered.")
    challenged_at: str | None
    created_at: str
    refreshed_at: str
    age_days: int = Field(description="Since it was last refreshed.")
    expires_at: str
    expires_in_days: float = Field(description="How long each refresh lasts.")


class RaisedChallenge(Answer):
    thread: str
    reason: str
    evidence: list[str]
    at: str
    answered_at: str | None


class OpinionDetail(Opinion):
    challenges: list[RaisedChallenge]


class PostedOpinion(OpinionDetail):
    lint: LintResult


class Finding(Answer):
    number: int
    title: str
    detail: str | None
    severity: Confidence
    status: FindingStatus


class Audit(Answer):
    id: str
    status: AuditStatus
    freshness: Freshness
    target: str
    type: str
    scope: str
    owner: str
    auditor: str
    artifact: str | None
    summary: str
    findings: list[Finding]
    open_findings: int
    parked: list[str]
    supersedes: str | None
    superseded_by: str | None
    created_at: str
    age_days: int
    expires_at: str


class RecordedAudit(Audit):
    repeats: list[str] = Field(description="Standing audits of the same target and type.")


class Intent(Answer):
    id: str
    thread: str
    scope: str
    text: str
    plan_id: str | None
    at: str
    ends_at: str


class DeclaredIntent(Intent):
    collisions: list[Intent]


class Step(Answer):
    number: int
    title: str
    scope: str | None
    evidence: list[str]
    shipped_at: str | None


class Plan(Answer):
    id: str
    thread: str
    title: str
    scope: str
    targeting: list[str]
    steps: list[Step]
    shipped: int
    created_at: str
    updated_at: str


class PlanDetail(Plan):
    intents: list[Intent]


class UploadedPlan(PlanDetail):
    lint: LintResult


class TickedPlan(PlanDetail):
    notified: list[str] = Field(description="The threads that were sent an FYI.")


class Message(Answer):
    id: str
    thread: str
    kind: MessageKind
    rule: str | None
    other_thread: str | None
    scope: str
    about_id: str | None
    text: str
    evidence: list[str]
    recommendation: str | None
    at: str
    read_at: str | None


class Thread(Answer):
    name: str
    scope: str
    joined_at: str
    active_at: str
    heartbeat_at: str | None
    shipped_at: str | None


class LintBadge(Answer):
    rule: str
    severity: Severity
    count: int


class IntentBadge(Answer):
    id: str
    scope: str
    text: str
    at: str
    is_colliding: bool


class ThreadDetail(Thread):
    lint: list[LintBadge] = Field(description="What lint found in the last 24 hours.")
    intents: list[IntentBadge]


class WakeUp(Answer):
    thread: Thread
    scope: str
    more: list[str] = Field(description="The sections that `limit` cut short.")
    opinions: list[Opinion] = []
    audits: list[Audit] = []
    bulletins: list[Bulletin] = []
    plans: list[Plan] = []
    intents: list[Intent] = []
    inbox: list[Message] = []
