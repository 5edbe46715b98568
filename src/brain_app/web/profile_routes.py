"""The profile, the owner's answers, and the reports.

The profile's code is imported when it is first used, since a server for threads never needs it.
"""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel

from brain_app.web import reports
from brain_app.web.access import Brain
from brain_schemas.slots import SLOTS

router = APIRouter()
Json = dict[str, Any]


@router.get("/profile")
def profile(home: Brain) -> Json:
    """Facts, candidates, contradictions and the review queue."""
    from second_brain.profile.current import snapshot

    return snapshot(home) | {
        "slots": {name: slot.label for name, slot in SLOTS.items()},
        "holding_one": [name for name, slot in SLOTS.items() if slot.holds_one],
    }


@router.get("/why/{id}")
def evidence_for(home: Brain, id: str) -> Json:
    from second_brain.recall.why import why

    return why(home, id)


@router.post("/review/{id}/confirm")
def confirm(home: Brain, id: str) -> Json:
    from second_brain.recall import answering

    answering.confirm(home, id)
    return {"id": id, "decision": "confirm"}


@router.post("/review/{id}/reject")
def reject(home: Brain, id: str, ended: bool = False) -> Json:
    from second_brain.recall import answering

    answering.reject(home, id, ended=ended)
    return {"id": id, "decision": "reject"}


@router.post("/review/{id}/answer")
def answer(
    home: Brain,
    id: str,
    verb: str,
    value: Annotated[list[str] | None, Query()] = None,
    dry_run: bool = False,
) -> Json:
    """Answer with one of the question's verbs. A dry run says what else would change."""
    from second_brain.recall import answering

    return answering.answer(home, id, verb, value or (), dry_run=dry_run)


class Wording(BaseModel):
    """A date is a year, a month or a day, such as 2024-03."""

    value: str
    since: str | None = None
    until: str | None = None


class NewFact(Wording):
    slot: str
    also: bool = False
    ended: bool = False


@router.post("/facts")
def tell(home: Brain, fact: NewFact, dry_run: bool = False) -> Json:
    """Declare a fact, or that it is over."""
    from second_brain.recall import answering

    return answering.tell(home, **fact.model_dump(), dry_run=dry_run)


@router.post("/facts/{id}/amend")
def amend(home: Brain, id: str, wording: Wording, dry_run: bool = False) -> Json:
    """Put right a fact's wording or dates."""
    from second_brain.recall import answering

    return answering.amend(home, id, **wording.model_dump(), dry_run=dry_run)


@router.get("/answers")
def list_answers(home: Brain) -> list[Json]:
    """The owner's answers, newest first."""
    from second_brain.profile import answers

    return answers.history(home)


@router.post("/answers/{id}/undo")
def undo(home: Brain, id: str, dry_run: bool = False) -> Json:
    from second_brain.recall import answering

    return answering.undo(home, id, dry_run=dry_run)


@router.get("/reports")
def list_reports(home: Brain) -> list[str]:
    return reports.list_reports(home)


@router.get("/reports/{name:path}")
def read_report(home: Brain, name: str) -> Json:
    return reports.read_report(home, name)
