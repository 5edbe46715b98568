"""Standing preferences and decisions. A memory is named in the body, since its id may be a path."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from brain_app.web.access import Brain
from second_brain.recall import memories, remembering

router = APIRouter(prefix="/memories")
Json = dict[str, Any]
Text = Annotated[str, Body(embed=True)]


@router.get("")
def list_memories(home: Brain) -> list[Json]:
    """Every memory, in every state, newest first."""
    return memories.list_memories(home, include_all=True)


@router.post("")
def save_memory(
    home: Brain, text: Text, kind: Text, replaces: Annotated[tuple[str, ...], Body()] = ()
) -> Json:
    """Add a memory. An edit is a new one that `replaces` the old."""
    return remembering.remember(home, text, kind=kind, replaces=replaces)


@router.post("/retire")
def retire_memory(home: Brain, name: Text) -> Json:
    return remembering.retire(home, name)


@router.post("/restore")
def restore_memory(home: Brain, name: Text) -> Json:
    return remembering.restore(home, name)
