"""Searching notes and published writing, and reading one."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from brain_app.web.access import ThisSite
from brain_app.web.markdown_tree import to_tree
from second_brain.search.hits import search
from second_brain.search.lookup import get_note

router = APIRouter()
Json = dict[str, Any]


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
