"""Reading one note. A file that cannot be read gives a note that says why, never an error."""

import os
import re
from datetime import date
from pathlib import Path
from typing import Any, get_args

from brain_schemas.vocabulary import Provenance
from second_brain.storage.clock import from_timestamp
from second_brain.text.decoding import decode
from second_brain.text.front_matter import FENCED, FrontMatterError, split_front_matter
from second_brain.text.periods import day_in
from second_brain.vault.memory_note import HASHED_NAME, REPOSITORY_KEYS
from second_brain.vault.note import MEMORY_KINDS, Note
from second_brain.vault.places import NOT_UNICODE
from second_brain.vault.syntax import tags_in
from second_brain.vault.titles import opening_of

MAX_BYTES = 32_000_000
MAX_VALUES = 2_000  # YAML anchors can make a few lines stand for billions of values
PROVENANCES = get_args(Provenance)
DATE_KEYS = ("date", "created", "published", "created_at", "pubdate")
AUTHOR_KEYS = ("author", "edited_by")
STATE_KEYS = ("kind", "supersedes", "retired", "folded")
OWN_KEYS = frozenset(["title", "alias", "aliases", "tag", "tags", "provenance"])
OPENING_HEADING = re.compile(r"\s*# +(\S[^\n]{0,300})(?:\n|\Z)")
SIMPLE_LINE = re.compile(r"^(\w+):[ \t]*(\S.*)$", re.MULTILINE)
UNCLOSED_HEADER = re.compile(r"---[ \t]*\n\w+:\s")
PLACEHOLDER = re.compile(r"(?<![\"'])\{\{[^{}\n]*\}\}")
DATELINE_LENGTH = 60


def read_note(file: Path | str, path: str, place: str) -> Note:
    name = path.rpartition("/")[2].rpartition(".")[0]
    try:
        text, edited = _load(file)
    except (OSError, OverflowError, ValueError) as error:
        problem = ("unreadable", getattr(error, "strerror", None) or str(error))
        return Note(path, place, name, "", "human", None, problems=[problem])
    header, body, problems = _split(text)
    provenance = _provenance(header, problems)
    day = _stated_day(header, problems) or day_in(name) or _dateline(body)
    tags = [tag for value in _list(header, "tags", "tag") for tag in value.split()]
    kind = stated if (stated := _first(header, "kind").lower()) in MEMORY_KINDS else ""
    repository = [_first(header, key) for key in REPOSITORY_KEYS]
    is_saved = kind and HASHED_NAME.fullmatch(f"{name}.md")
    return Note(
        path,
        place,
        title=_first(header, "title") or _heading(body) or (is_saved and opening_of(body)) or name,
        text=body,
        provenance=provenance,
        date=str(day or edited),
        aliases=_list(header, "aliases", "alias"),
        tags=[*dict.fromkeys(filter(None, (t.strip("#/").lower() for t in tags + tags_in(body))))],
        properties="\n".join(
            f"{_line(key)}: {', '.join(values)}"
            for key, values in header.items()
            if values and key not in OWN_KEYS
        ),
        is_by_agent=any(_first(header, key).lower() == "agent" for key in AUTHOR_KEYS),
        is_folded=_is_set(header, "folded"),
        problems=[("front-matter", problem) for problem in problems],
        kind=kind,
        supersedes=header.get("supersedes", ()),
        may_replace=header.get("may_replace", ()),
        is_retired=_is_set(header, "retired"),
        repository=repository if kind and repository[0] else (),
    )


def is_ai_draft(text: str) -> bool:
    """Whether search would call a note of this text `ai-draft`."""
    return _provenance(_split(text)[0], []) == "ai-draft"


def _provenance(header: dict[str, list[str]], problems: list[str]) -> str:
    stated = _first(header, "provenance").lower() or "human"
    if stated in PROVENANCES:
        return stated
    problems.append(f"the provenance {stated[:40]!r} is not {' or '.join(PROVENANCES)}")
    return "ai-draft" if stated.startswith("ai") else "human"


def _load(file: Path | str) -> tuple[str, date]:
    with open(file, "rb", buffering=0) as opened:  # noqa: PTH123
        status = os.fstat(opened.fileno())
        if status.st_size > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES // 10**6} MB, so only its name is searched")
        data = opened.read()
    text = decode(data) if data else ""
    if text.count("\0") > len(text) / 1000 + 1:
        raise ValueError("it is not text")
    return text, from_timestamp(status.st_mtime).date()


def _split(text: str) -> tuple[dict[str, list[str]], str, list[str]]:
    """The header with each value as a list of texts, the body, and what is wrong."""
    problems = []
    header: dict[str, Any]
    if "{{" in text and (fenced := FENCED.match(text)):  # a template's `created: {{date}}`
        text = PLACEHOLDER.sub("", fenced[0]) + text[fenced.end() :]
    try:
        header, body = ({}, text) if text.startswith("{") else split_front_matter(text)
        if body is text and UNCLOSED_HEADER.match(text):
            problems.append("the front matter has no closing `---`")
    except FrontMatterError as error:
        # The simple lines of a broken header still count, above all `provenance: ai-draft`,
        # and the whole of it stays searchable.
        problems.append(str(error))
        lines = SIMPLE_LINE.findall(text[: len(text) - len(error.body)])
        header = {key.lower(): value.strip("\"'[] ") for key, value in lines}
        kept = header.keys() & {*OWN_KEYS, *DATE_KEYS, *AUTHOR_KEYS, *STATE_KEYS}
        header, body = {key: header[key] for key in kept}, text
    values = {}
    room = MAX_VALUES
    for key, value in header.items():
        if key not in OWN_KEYS:
            values[key], room = _flatten(value, room)
        elif isinstance(value, dict):
            problems.append(f"`{key}` holds keys of its own; give it text or a list")
        else:
            is_listing = key != "title" and isinstance(value, str)
            values[key], _ = _flatten(value.split(",") if is_listing else value, MAX_VALUES)
    return values, body, problems


def _flatten(value: object, room: int) -> tuple[list[str], int]:
    """The distinct texts inside a value, and how many more values may be looked at."""
    found: dict[str, None] = {}
    pending = [value]
    while pending and room:
        item, room = pending.pop(), room - 1
        if isinstance(item, list | dict):
            pending += reversed([*(item.values() if isinstance(item, dict) else item)][:room])
        else:
            found[str(item)] = None
    return [*filter(None, map(_line, found))], room


def _line(value: object) -> str:
    return NOT_UNICODE.sub("", " ".join(str(value).split()))


def _first(header: dict[str, list[str]], key: str) -> str:
    return values[0] if (values := header.get(key)) else ""


def _is_set(header: dict[str, list[str]], key: str) -> bool:
    return _first(header, key).lower() not in ("", "false", "no", "none")


def _list(header: dict[str, list[str]], plural: str, singular: str) -> list[str]:
    return [*header.get(plural, ()), *header.get(singular, ())]


def _heading(body: str) -> str:
    match = OPENING_HEADING.match(body)
    return match[1].replace("[[", "").replace("]]", "").strip() if match else ""


def _stated_day(header: dict[str, list[str]], problems: list[str]) -> date | None:
    for key in DATE_KEYS:
        if value := _first(header, key)[:DATELINE_LENGTH]:
            if day := day_in(value):
                return day
            from second_brain.text.dates import parse_time  # slow to load, and seldom needed

            try:
                return parse_time(value).date()
            except ValueError as error:
                if key != "published":  # which is as often `true`
                    problems.append(f"`{key}`: {error}")
    return None


def _dateline(body: str) -> date | None:
    """A date on a short line at the top, as journals and minutes have."""
    lines = [line for line in body[:400].split("\n") if line.strip()][:2]
    return day_in("\n".join(line for line in lines if len(line) <= DATELINE_LENGTH))
