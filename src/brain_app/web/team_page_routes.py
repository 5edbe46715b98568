"""What the owner's team pages need, besides the routes that threads have too."""

from typing import Any

from fastapi import APIRouter

from brain_app.web.access import Brain
from second_brain.team import inbox

router = APIRouter()
Json = dict[str, Any]


@router.get("/inbox/tally")
def count_messages(home: Brain) -> list[Json]:
    """How many messages there are of each kind and lint rule."""
    return inbox.tally(home)
