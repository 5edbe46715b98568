"""Writing new conventions, gotchas and decisions, and holding the first two to their caps."""

import re
from collections.abc import Sequence

from second_brain.errors import BrainError
from second_brain.project import entry_files
from second_brain.project.anchors.syntax import CODE_SPAN, Anchor, listing
from second_brain.project.repository import Project, appended
from second_brain.storage import clock

UNITS = {"conventions": "lines", "gotchas": "entries"}

Y_FORM = "In the context of …, facing …, we decided for … and against …, to achieve …, accepting …"
CHOICE = r"\b(?:decided?|chose|choose|opted|picked|selected|settled|went with)\b"
Y_PARTS = {
    "the context": r"\bcontext\b",
    "the concern": r"\b(?:facing|faced|concerned|given)\b",
    "the choice": CHOICE,
    "the alternatives rejected": r"\b(?:against|neglect|reject|instead of|rather than|over |not )",
    "the aim": r"\b(?:to achieve|in order to|so that|aiming)\b|, to \w",
    "the cost accepted": r"\b(?:accept|at the (?:cost|price))",
}


def size(kind: str, text: str) -> int:
    """What a cap counts."""
    if kind == "conventions":
        return len(entry_files.lines_of(text.rstrip()))
    return len(entry_files.entries_of("", text))


def with_item(project: Project, kind: str, note: str, anchors: Sequence[Anchor]) -> str:
    """The conventions or gotchas with one more item."""
    text = project.read(project.name(kind)) or entry_files.HEADERS[kind]
    item = f"- {_inert(note)}" + (f" (anchors: {listing(anchors)})" if anchors else "")
    if item in text.splitlines():
        return text
    changed = appended(text, f"{item}\n", gap=False)
    if kind == "gotchas" and size(kind, changed) == size(kind, text):
        # The file ends in a section of prose, which would swallow the item.
        return appended(text, f"## More\n{item}\n", gap=True)
    return changed


def missing_parts(statement: str) -> list[str]:
    """The parts of a Y-statement that its wording does not show. It knows only English."""
    return [part for part, cue in Y_PARTS.items() if not re.search(cue, statement, re.I)]


def with_decision(
    project: Project, statement: str, anchors: Sequence[Anchor], supersedes: Sequence[str]
) -> tuple[str, str, list[entry_files.ProjectEntry]]:
    """The file that gets a decision, its text, and those it supersedes, which are not touched."""
    earlier = entry_files.decisions(project)
    numbers = [entry.number for entry in earlier if entry.number is not None]
    said = entry_files.superseded_by(statement)
    replaced = said | {_number(label) for label in supersedes}
    for old in sorted(replaced):
        files = [entry.file for entry in earlier if entry.number == old]
        if not files:
            raise BrainError(f"There is no decision D{old}. See `brain project show`.")
        if len(files) > 1:
            raise BrainError(
                f"{len(files)} decisions have the number {old}, in "
                f"{' and '.join(dict.fromkeys(files))}. Renumber one, then promote again."
            )
    retired = [entry for entry in earlier if entry.number in replaced]
    number, title = max(numbers, default=0) + 1, _title(statement)
    body = [_inert(statement)]
    if replaced - said:
        body.append(f"Supersedes {', '.join(f'D{old}' for old in sorted(replaced - said))}.")
    if anchors:
        body.append(f"Anchors: {listing(anchors)}")
    name = project.name("decisions")
    if project.path(name).is_dir():
        head = [f"# {number}. {_inert(title)}", f"Date: {clock.today()}", "## Status", "Accepted"]
        text = "\n\n".join([*head, "## Decision", *body])
        return f"{name}/{number:04}-{slug(title)}.md", f"{text}\n", retired
    text = project.read(name) or entry_files.HEADERS["decisions"]
    section = "\n".join([f"## D{number}: {_inert(title)} ({clock.today()})", *body, ""])
    return name, appended(text, section, gap=True), retired


def slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z\d]+", text.lower().replace("'", ""))[:6])[:50] or "entry"


def _title(statement: str) -> str:
    choice = re.split(rf"(?i){CHOICE}(?: (?:for|on|to)\b)?", statement, maxsplit=1)[-1]
    end = r"[,;]| (?:and (?:against|neglect|reject|not)|over |instead|rather)"
    choice = re.split(end, choice)[0]
    title = " ".join(re.sub("[@`]", "", choice).split()[:10]).rstrip(".")
    return title or "Decision"


def _number(label: str) -> int:
    found = re.fullmatch(entry_files.LABEL, label.strip(), re.IGNORECASE)
    if not found:
        raise BrainError(f"{label!r} is no decision's number. Write it like D3.")
    return int(found[1])


def _inert(note: str) -> str:
    """A note may use inline Markdown, but opens no heading, fence, image or HTML tag."""
    pieces, end = [], 0
    for span in (*CODE_SPAN.finditer(note), None):
        prose = note[end : span.start() if span else None]
        pieces += [re.sub(r"<(?=[A-Za-z/!?])|(?<=!)\[", r"\\\g<0>", prose), span[0] if span else ""]
        end = span.end() if span else end
    return re.sub(r"^(?=#|>|~~~|```(?!.*`))", r"\\", "".join(pieces))
