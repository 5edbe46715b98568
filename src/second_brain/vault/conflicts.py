"""The names of conflict copies, which hold another machine's version of a file."""

import re

COPY_MARK = ".conflict-"
COPY = rf"{re.escape(COPY_MARK)}[0-9a-f]{{6}}"


def original_of(path: str) -> str | None:
    """The file that a conflict copy lies beside. None for any other path."""
    original = re.sub(rf"(?:{COPY})+(?=\.\w+$)", "", path) if COPY_MARK in path else path
    return None if original == path else original
