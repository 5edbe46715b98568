"""The mark on what an agent wrote: two lines of front matter that the agent cannot alter."""

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from second_brain.text.front_matter import FENCED, FrontMatterError, split_front_matter
from second_brain.vault.reading import is_ai_draft

MARK = {"provenance": "ai-draft", "author": "agent"}
LINES = "".join(f"{key}: {value}\n" for key, value in MARK.items())
# A note about a book has an `author` of its own, which is kept under another name.
CREDIT = "credited_author"


def with_mark(text: str) -> str:
    """The text, marked. Its own front matter stays as written wherever that is possible."""
    text = text.removeprefix("\ufeff")
    header, body = _split(text)
    kept = {
        CREDIT if key == "author" else key: value
        for key, value in header.items()
        if key != "provenance" and (key, value) not in MARK.items()
    }
    for marked in _ways_to_mark(text, kept, body) if header else ():
        found = _split(marked)[0]  # as it will be read, however its keys were spelled
        is_whole = found.keys() == kept.keys() | MARK and MARK.items() <= found.items()
        if is_whole and is_ai_draft(marked):  # search drops placeholders before it reads a header
            return marked
    return f"---\n{LINES}---\n{text}"


def _ways_to_mark(text: str, kept: dict[str, object], body: str) -> Iterator[str]:
    if (match := FENCED.match(text)) and match["fence"] == "---":
        lines = re.sub(r"(?m)^(provenance:.*|author: agent\r?)\n", "", match["header"])
        lines = re.sub(r"(?m)^author:", f"{CREDIT}:", lines) + LINES
        yield text[: match.start("header")] + lines + text[match.end("header") :]
    with suppress(yaml.YAMLError, RecursionError):
        lines = yaml.safe_dump(kept, allow_unicode=True, sort_keys=False) if kept else ""
        yield f"---\n{lines}{LINES}---\n{body}"


def without_mark(text: str) -> str:
    """What was given to `with_mark`. Text without the mark is returned as it is."""
    match = FENCED.match(text)
    if not match or not f"\n{match['header']}".endswith(f"\n{LINES}"):
        return text
    lines = re.sub(f"(?m)^{CREDIT}:", "author:", match["header"].removesuffix(LINES))
    if not lines:
        return text[match.end() :]
    return text[: match.start("header")] + lines + text[match.end("header") :]


def _split(text: str) -> tuple[dict[str, object], str]:
    try:
        return split_front_matter(text) if FENCED.match(text) else ({}, text)
    except FrontMatterError:
        return {}, text
