"""Reading the conventions, gotchas and decisions, as the tool or a person wrote them."""

import re
from pathlib import Path
from typing import NamedTuple

from second_brain.project.repository import SIGNATURE, Project

HEADERS = {
    "conventions": f"# Conventions\nOne rule a line. {SIGNATURE} fails when an anchor is stale.\n",
    "gotchas": f"# Gotchas\nOne trap an item. {SIGNATURE} fails when an anchor is stale.\n",
    "decisions": (
        f"# Decisions\nAppend only: a later one may supersede. {SIGNATURE} checks the others.\n"
    ),
}

FENCE = re.compile(r"\s*(?:[-*+] +)?(`{3,}(?!.*`)|~{3,})")
HEADING = re.compile(r"(#{1,6})\s+(.*)")
ITEM = re.compile(r" ?(?:[-*+•]|\d+[.)])\s+\S")
LABEL = r"(?:(?:ADR|DEC|D|decision)[ -]?)?#?0*(\d{1,6})(?!\d|-\d\d-\d\d)"
NUMBERED = re.compile(rf"[-*+\s\[]*{LABEL}", re.IGNORECASE)
OWN_NUMBER = re.compile(rf"(?i)^\[?(?:(?=[a-z#0]){LABEL}\b|\d+(?=[.:\]]| [-–—]))[\].: –—-]*")
TITLE = re.compile(r"""(?m)^#{1,6}\s+(.+)|^title: *["']?(.*[^"'\s])""")
UNDERLINED = re.compile(
    r"(?m)(?:\A|(?<=\n\n)|(?<=\n\r\n)|(?<=```\n))(\w.*)\r?\n(?:(=)=+|--+)[ \r]*$"
)
LINKED_RECORD = re.compile(r"\[[^\]\[\n]*\]\((?:[^)\s]*/)?(?:adr-?)?(\d{1,6})-[^)\s]*\.md\)", re.I)
# A bare number before a word counts something, as in "supersedes 2 queues".
NOT_A_COUNT = r"(?:(?<=\[)|(?![1-9]\d*(?:[ -](?!and )[a-z]|\.\d)))"
SUPERSEDES = re.compile(
    r"(?<!partly )(?<!partially )(?<!in part )\bsuper[sc]edes"
    rf"[*: \[]{{1,6}}((?:{NOT_A_COUNT}{LABEL}(?:, and |, ?| and )?)+)",
    re.IGNORECASE,
)
REPLACED = r"super[sc]eded"  # early versions of adr-tools write it with a c
ABANDONED = r"rejected|declined|withdrawn|abandoned"
UNDECIDED = r"proposed|proposal|draft|pending|under review|in review"
STATUS = (
    r"(?:^[-*_>| ]{0,6}status[*_:| \"']{1,20}|^#+ status: *"
    r"|^(?:#+ )?status\s+(?:[-=]+\s+)?[*_]{0,2})"
)
SUPERSEDED = re.compile(
    rf"{STATUS}(?:{REPLACED}|deprecated|obsolete|{ABANDONED})\b"
    rf"|^[-*_> ]{{0,6}}{REPLACED} by\b|^#.*[(\[]{REPLACED}\b",
    re.IGNORECASE | re.MULTILINE,
)
NOT_A_RECORD = re.compile(r"readme|index|template", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str
    is_code: bool


class ProjectEntry(NamedTuple):
    file: str
    lines: list[Line]
    number: int | None = None
    """A decision's number."""
    is_superseded: bool = False

    @property
    def line(self) -> int:
        return self.lines[0].number

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines).strip()

    @property
    def title(self) -> str:
        text = "\n".join(line.text for line in self.lines if not line.is_code)
        found = TITLE.search(with_hash_headings(text))
        return (found[1] or found[2] if found else self.lines[0].text).lstrip("#-*+ ")

    def has_status(self, statuses: str) -> bool:
        """A line that goes on to say "accepted" is a history, or a template's list of choices."""
        return bool(re.search(rf"(?im){STATUS}(?:{statuses})\b(?!.*\baccepted)", self.text))

    @property
    def label(self) -> str:
        """A decision's title, under the one number that `--supersedes` knows it by."""
        title = self.title
        if self.number is None or self.line > 1 or _number(Path(self.file).name) is None:
            return title
        return f"D{self.number}: {OWN_NUMBER.sub('', title)}"


def lines_of(text: str) -> list[Line]:
    """Numbered lines, marked where they are fenced code. A fence left open hides nothing."""
    rows = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    if not rows[-1]:
        rows.pop()
    code: set[int] = set()
    opening, start = "", 0
    for index, row in enumerate(rows):
        fence = FENCE.match(row)
        if fence and not opening:
            opening, start = fence[1], index
        elif fence and fence[1].startswith(opening):
            code.update(range(start, index + 1))
            opening = ""
    return [Line(index + 1, row, index in code) for index, row in enumerate(rows)]


def with_hash_headings(text: str) -> str:
    """Markdown whose underlined headings are written with `#`."""
    return UNDERLINED.sub(lambda one: f"{'#' if one[2] else '##'} {one[1]}", text)


def entries_of(file: str, text: str) -> list[ProjectEntry]:
    """Each list item is an entry, and so is each section that opens with prose."""
    entries: list[ProjectEntry] = []
    for section in _sections(lines_of(text), range(2, 7)):
        body = [line for line in section[1:] if line.text.strip()]
        if _level(section[0]) > 1 and body and not ITEM.match(body[0].text):
            entries.append(ProjectEntry(file, section))
            continue
        first = len(entries)
        for line in section:
            if ITEM.match(line.text) and not line.is_code:
                entries.append(ProjectEntry(file, [line]))
            elif len(entries) > first:
                entries[-1].lines.append(line)
    return entries


def decisions(project: Project) -> list[ProjectEntry]:
    """Every decision, oldest first, from the decisions file or an adopted folder of records."""
    name = project.name("decisions")
    if project.path(name).is_dir():
        found = [
            _record(file, lines)
            for path in sorted(project.path(name).rglob("*.md"))
            if not NOT_A_RECORD.fullmatch(path.stem.strip("0_-").removeprefix("adr-"))
            if (lines := lines_of(project.read(file := path.relative_to(project.root).as_posix())))
        ]
    else:
        found = [e._replace(number=_number(e.title)) for e in _decisions_in(name, project)]
    replaced = {
        number
        for entry in found
        for number in superseded_by(entry.text)
        if number != entry.number and not entry.has_status(f"{UNDECIDED}|{ABANDONED}")
    }
    return [
        entry._replace(
            is_superseded=entry.number in replaced or bool(SUPERSEDED.search(entry.text))
        )
        for entry in found
    ]


def superseded_by(text: str) -> set[int]:
    """The numbers of the decisions that a text says it supersedes."""
    if "edes" not in text.lower():
        return set()
    text = LINKED_RECORD.sub(r"D\1", text)  # a link's words may give the heading's number
    return {int(n) for match in SUPERSEDES.finditer(text) for n in re.findall(r"\d+", match[1])}


def _record(file: str, lines: list[Line]) -> ProjectEntry:
    """Its number is its file's. A heading's is often copied from another record."""
    entry = ProjectEntry(file, lines, _number(Path(file).name))
    return entry if entry.number is not None else entry._replace(number=_number(entry.title))


def _decisions_in(name: str, project: Project) -> list[ProjectEntry]:
    text = project.read(name)
    lines = lines_of(text)
    numbered = [_level(line) for line in lines if _level(line) and _number(line.text.lstrip("#"))]
    level = numbered[0] if numbered else 2
    found = []
    for section in _sections(lines, range(1, max(level, 2) + 1)):
        if _level(section[0]) >= min(level, 2) and any(line.text for line in section[1:]):
            found.append(ProjectEntry(name, section))
        elif not found:  # under the title, decisions may be written as a list
            items = entries_of(name, text)
            found += [
                item for item in items if section[0].number <= item.line <= section[-1].number
            ]
    return found


def _sections(lines: list[Line], levels: range) -> list[list[Line]]:
    sections: list[list[Line]] = []
    for line in lines:
        if not sections or _level(line) in levels:
            sections.append([])
        sections[-1].append(line)
    return sections


def _level(line: Line) -> int:
    heading = None if line.is_code else HEADING.match(line.text)
    return len(heading[1]) if heading else 0


def _number(title: str) -> int | None:
    numbered = NUMBERED.match(title)
    return int(numbered[1]) if numbered else None
