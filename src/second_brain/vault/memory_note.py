"""A standing memory as a note: what its front matter says, and how that is changed."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from second_brain.errors import BrainError
from second_brain.storage import clock
from second_brain.vault.note import MEMORY_KINDS
from second_brain.vault.places import RAW, name_key

FOLDER = "memories"
MEMORIES = f"{RAW}/{FOLDER}/"
"""Where the brain itself keeps them."""
REPOSITORY_KEYS = ("repository", "repository_folder", "repository_commit")
LONGEST_MEMORY = 2_000
"""Characters. Every session pays for a memory, and a longer text is a note."""
DECLARES = re.compile(r"(?im)^[\"']?(?:kind\W{1,9}(?:preference|decision)|supersedes)\b")
HASHED_NAME = re.compile(r"\d{4}-\d\d-\d\d-(?:.*-)?([0-9a-f]{8})\.md")
HEAD_BYTES = 16_000


class MemoryNote(NamedTuple):
    """A preference or a decision; or, with no `kind`, another note that supersedes something."""

    path: str
    kind: str
    text: str
    created: str
    provenance: str
    repository: list[str]
    """The fields of a `RepositoryMark`. Empty where it holds everywhere."""
    supersedes: list[str]
    may_replace: list[str]
    is_retired: bool
    retired_by: str
    confirmed: str
    """When the owner last said that it still stands."""
    choices: dict[str, list[str]]
    purpose: dict[str, list[str]]
    """What it makes those choices for."""

    @property
    def id(self) -> str:
        return id_of(self.path)

    @property
    def affirmed(self) -> str:
        """When it was last said or restored."""
        return max(self.created, self.confirmed)

    def is_exception_to(self, other: "MemoryNote") -> bool:
        """Whether it is for one repository, and the other memory for everywhere."""
        return bool(self.repository and other.kind and not other.repository)


def id_of(path: str) -> str:
    """The end of a generated name, which costs an agent far less than the path."""
    match = HASHED_NAME.fullmatch(path.rpartition("/")[2])
    return match[1] if match else path


def read_memory(file: Path, path: str) -> MemoryNote | None:
    """None for most notes, which only their opening bytes are needed to tell."""
    try:
        with file.open("rb") as opened:
            head = opened.read(HEAD_BYTES)
    except OSError:
        return None
    if not DECLARES.search(head.replace(b"\0", b"").decode(errors="ignore")):
        return None
    from second_brain.text.decoding import decode
    from second_brain.vault.choosing import choices_of, purpose_of
    from second_brain.vault.reading import read_note

    note, header = read_note(file, path, ""), _header(decode(head))
    if not note.kind and not note.supersedes:
        return None
    text = note.text.strip()[:LONGEST_MEMORY] or note.title
    repository = [_text(header, key) for key in REPOSITORY_KEYS]
    return MemoryNote(
        path,
        note.kind,
        text,
        _time(_text(header, "created")) or f"{note.date}T00:00:00",
        note.provenance,
        repository if repository[0] else [],
        list(note.supersedes),
        list(note.may_replace),
        note.is_retired or note.is_folded,
        _text(header, "retired_by"),
        _time(_text(header, "confirmed")),
        choices_of(text),
        purpose_of(text),
    )


def reference_to(path: str) -> str:
    """A link where the file's name is unique, so that it survives a move; else its path."""
    name = path.rpartition("/")[2]
    return f"[[{name.removesuffix('.md')}]]" if HASHED_NAME.fullmatch(name) else path


def refers_to(reference: str, path: str) -> bool:
    """Whether a link, a name or a path in `supersedes` means this note."""
    return f"/{name_key(path)}".endswith(f"/{target_of(reference)}")


def target_of(reference: str) -> str:
    return name_key(re.sub(r"^\[\[|[#|].*|\]\]$", "", reference.strip())).removeprefix("./")


def field_lines(fields: Mapping[str, object]) -> list[str]:
    """JSON is also YAML, and is far quicker to load than a YAML writer."""
    return [
        f"{key}: {value if value in MEMORY_KINDS else json.dumps(value, ensure_ascii=False)}"
        for key, value in fields.items()
        if value
    ]


def set_fields(file: Path, **fields: object) -> None:
    """Set keys of a note's front matter, or drop those with no value. Other lines stay."""
    from second_brain.text.decoding import decode
    from second_brain.text.front_matter import FENCED
    from second_brain.vault.history import replace_unchanged

    data = file.read_bytes()
    text = decode(data)
    match = FENCED.match(text)
    header, body = (match["header"], text[match.end() :]) if match else ("", text)
    others = re.sub(rf"(?im)^(?:{'|'.join(fields)}) *:.*\n(?:[ \t-].*\n)*", "", header)
    changed = "\n".join(["---", *field_lines(fields), f"{others}---", body])
    kept = {key: value for key, value in _header(text).items() if key not in fields}
    if _header(changed) != kept | {key: value for key, value in fields.items() if value}:
        raise BrainError(f"The front matter of {file} is not plain YAML. Edit it by hand.")
    changed = changed.replace("\n", "\r\n") if b"\r\n" in data else changed
    replace_unchanged(file, data, changed.encode())


def _header(text: str) -> dict[str, Any]:
    from second_brain.text.front_matter import FrontMatterError, split_front_matter

    with suppress(FrontMatterError):  # lint reports it
        return split_front_matter(text)[0]
    return {}


def _text(header: dict[str, Any], key: str) -> str:
    value = header.get(key, "")
    return "" if isinstance(value, dict | list) else str(value).strip()


def _time(text: str) -> str:
    with suppress(ValueError, OverflowError):
        return clock.to_utc(datetime.fromisoformat(text)).isoformat(timespec="seconds")
    return ""
