"""What team memory's HTTP API answers with. Times are UTC, such as 2026-06-15T12:00:00Z."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from brain_schemas.team_queries import (
    AuditStatus,
    Confidence,
    FindingStatus,
    Freshness,
    MessageKind,
    MessageStatus,
    OpinionStatus,
    Severity,
)


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Listed(Answer):
    id: str
    cursor: str | None = Field(
        default=None, description="In a page of a list: pass it back for the rows after this one."
    )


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


class BulletinPreview(LintResult):
    notice: str | None = None


class LintEntry(Listed):
    thread: str
    rule: str
    severity: Severity
    message: str
    excerpt: str
    at: str
    alert_id: str | None
    bulletin_id: str | None
    is_withdrawn: bool = Field(description="An earlier version's advice, which no longer counts.")


class Refusal(Answer):
    error: str = Field(description="A code, such as `invalid` or `lint_blocked`.")
    detail: str = Field(description="The cause, then the remedy.")
    field: str | None = None
    lint: LintResult | None = None


class Bulletin(Listed):
    thread: str
    scope: str
    kind: Literal["post", "intent"]
    text: str
    at: str


class BulletinProblem(Answer):
    rule: str
    severity: Severity
    message: str


class LintedBulletin(Bulletin):
    problems: list[BulletinProblem] = Field(description="What lint found when it was posted.")


class PostedBulletin(Bulletin):
    lint: LintResult
    notified: list[str] = Field(description="The threads that it names as `@name`.")
    request_id: str | None = Field(default=None, description="Its request in the owner's inbox.")
    notice: str | None = None


class Heartbeat(Listed):
    thread: str
    text: str | None
    at: str


class Opinion(Listed):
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


class CloseOpinion(Answer):
    id: str
    subject: str
    scope: str
    author: str
    confidence: Confidence
    challengers: int
    similarity: float = Field(description="From 0 to 1, by the keywords that the subjects share.")


class PostedOpinion(OpinionDetail):
    closest: list[CloseOpinion]
    lint: LintResult


class Finding(Answer):
    number: int
    title: str
    detail: str | None
    severity: Confidence
    status: FindingStatus
    evidence: list[str]
    fixed_by: str | None
    is_unconfirmed: bool = Field(description="Only another thread says that it is fixed.")


class Audit(Listed):
    status: AuditStatus
    freshness: Freshness
    target: str
    type: str
    scope: str
    owner: str = Field(description="The thread that recorded it.")
    auditor: str
    artifact: str | None
    summary: str
    findings: list[Finding]
    open_findings: int
    parked: list[str]
    supersedes: str | None
    superseded_by: str | None
    created_at: str
    closed_at: str | None
    age_days: int
    expires_at: str


class RecordedAudit(Audit):
    repeats: list[str] = Field(description="Standing audits of its type whose targets overlap.")


class Intent(Listed):
    thread: str
    scope: str
    text: str
    paths: list[str]
    is_colliding: bool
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


class Plan(Listed):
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
    is_colliding: bool = Field(description="Whether any of those intents is.")


class UploadedPlan(PlanDetail):
    lint: LintResult


class TickedPlan(PlanDetail):
    notified: list[str] = Field(description="The threads that were sent an FYI.")


class Message(Listed):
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
    dismissed_at: str | None
    status: MessageStatus = Field(
        description="Open until its cause ends or the owner dismisses it."
    )


class Thread(Answer):
    name: str
    scope: str
    joined_at: str
    resumed_at: str | None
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
    paths: list[str]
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
