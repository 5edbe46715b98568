"""What only the operator may see: the profile, notes and reports.

The profile's code is imported when it is first used, since a server for threads never needs it.
"""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from brain_app.web import reports
from brain_app.web.access import Brain, ThisSite
from brain_app.web.markdown_tree import to_tree
from brain_schemas.slots import SLOTS
from second_brain.search.hits import search
from second_brain.search.lookup import get_note
from second_brain.team import briefing, inbox, lint

router = APIRouter(tags=["Personal (operator only)"])

Json = dict[str, Any]


@router.get("/overview")
def overview(home: Brain) -> Json:
    """The brain's clock, the team's counts, and the lint rules."""
    rules = {name: rule._asdict() for name, rule in lint.RULES.items()}
    return briefing.overview(home) | {"rules": rules}


@router.get("/inbox/tally")
def count_messages(home: Brain) -> list[Json]:
    """How many messages there are of each kind and lint rule."""
    return inbox.tally(home)


@router.get("/profile")
def profile(home: Brain) -> Json:
    """Facts, candidates, contradictions and the review queue."""
    from second_brain.profile.current import snapshot

    return snapshot(home) | {"slots": {name: slot.label for name, slot in SLOTS.items()}}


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


@router.get("/answers")
def list_answers(home: Brain) -> list[Json]:
    """The owner's answers, newest first."""
    from second_brain.profile import answers

    return answers.history(home)


@router.post("/answers/{id}/undo")
def undo(home: Brain, id: str) -> Json:
    from second_brain.recall import answering

    return answering.undo(home, id)


@router.get("/search")
def search_notes(
    site: ThisSite,
    query: Annotated[str, Query(max_length=2000)] = "",
    place: str | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 30,
    words: bool = False,
) -> list[Json]:
    """With a place and no query, the newest entries there."""
    return search(site.search_index, query, place=place, limit=limit, words=words)


@router.get("/note")
def read_note(site: ThisSite, name: str) -> Json:
    note = get_note(site.search_index, name)
    return note | {"tree": to_tree(note["text"])}


@router.get("/reports")
def list_reports(home: Brain) -> list[str]:
    return reports.list_reports(home)


@router.get("/reports/{name:path}")
def read_report(home: Brain, name: str) -> Json:
    return reports.read_report(home, name)
