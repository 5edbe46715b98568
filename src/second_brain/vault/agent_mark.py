"""The mark on what an agent wrote: two lines of front matter that the agent cannot alter."""

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from second_brain.text.front_matter import FENCED, FrontMatterError, split_front_matter
from second_brain.vault.reading import is_ai_draft

MARK = {"provenance": "ai-draft", "author": "agent"}
MARK_BESIDE_AUTHOR = {"provenance": "ai-draft", "edited_by": "agent"}
"""For a note with an `author` of its own, such as one about a book."""
OLD_CREDIT = "credited_author"
"""Where 0.1.0 kept such an author."""


def with_mark(text: str) -> str:
    """The text, marked. Its own front matter stays as written wherever that is possible."""
    text = text.removeprefix("\ufeff")
    header, body = _split(text)
    kept = {
        key: value
        for key, value in header.items()
        if key != "provenance" and (key, value) != ("author", "agent")
    }
    mark = MARK_BESIDE_AUTHOR if "author" in kept else MARK
    kept = {key: value for key, value in kept.items() if key not in mark}
    for marked in _ways_to_mark(text, kept, body, mark) if header else ():
        found = _split(marked)[0]  # as it will be read, however its keys were spelled
        is_whole = found.keys() == kept.keys() | mark and mark.items() <= found.items()
        if is_whole and is_ai_draft(marked):  # search drops placeholders before it reads a header
            return marked
    return f"---\n{_lines(MARK)}---\n{text}"


def _ways_to_mark(
    text: str, kept: dict[str, object], body: str, mark: dict[str, str]
) -> Iterator[str]:
    if (match := FENCED.match(text)) and match["fence"] == "---":
        lines = re.sub(rf"(?m)^(?:{'|'.join(mark)}):.*\n", "", match["header"]) + _lines(mark)
        yield text[: match.start("header")] + lines + text[match.end("header") :]
    with suppress(yaml.YAMLError, RecursionError):
        lines = yaml.safe_dump(kept, allow_unicode=True, sort_keys=False) if kept else ""
        yield f"---\n{lines}{_lines(mark)}---\n{body}"


def without_mark(text: str) -> str:
    """What was given to `with_mark`. Text without the mark is returned as it is."""
    match = FENCED.match(text)
    for mark in (MARK, MARK_BESIDE_AUTHOR):
        if match and f"\n{match['header']}".endswith(f"\n{_lines(mark)}"):
            lines = match["header"].removesuffix(_lines(mark))
            if not lines:
                return text[match.end() :]
            lines = re.sub(f"(?m)^{OLD_CREDIT}:", "author:", lines) if mark is MARK else lines
            return text[: match.start("header")] + lines + text[match.end("header") :]
    return text


def _lines(mark: dict[str, str]) -> str:
    return "".join(f"{key}: {value}\n" for key, value in mark.items())


def _split(text: str) -> tuple[dict[str, object], str]:
    try:
        return split_front_matter(text) if FENCED.match(text) else ({}, text)
    except FrontMatterError:
        return {}, text
