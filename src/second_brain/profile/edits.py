"""Turning an edit to profile.md into questions for the owner."""

import re
from contextlib import suppress
from typing import Any

from brain_schemas.ledger import ProfileEdit
from second_brain.errors import BrainError
from second_brain.profile import lines
from second_brain.profile.questions import open_edits
from second_brain.storage import ledger, pages, warehouse
from second_brain.storage.home import Home
from second_brain.text.decoding import decode

GIT_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)


def unrecorded_edits(home: Home, facts: list[dict[str, Any]]) -> list[ProfileEdit]:
    """The fact lines that someone changed. `facts` stands in where there is no warehouse."""
    path = home.pages / "profile.md"
    if not path.is_file() or not pages.is_edited(content := path.read_bytes()):
        return []
    if GIT_CONFLICT.search(content):  # the other side's lines are nobody's edit
        return []
    with suppress(BrainError):  # the page was written from the last run's facts
        facts = warehouse.rows(home, "FROM facts")
    asked = {(entry.slot, entry.value) for entry in open_edits(ledger.read(home))}
    found = [ProfileEdit(**edit) for edit in lines.edits(decode(content), facts)]
    return [edit for edit in found if (edit.slot, edit.value) not in asked]
