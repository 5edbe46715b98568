"""What an agent loads. `brain context` calls this on every start, so it imports little."""

import re
from pathlib import Path

from second_brain.errors import BrainError
from second_brain.project import entry_files
from second_brain.project.repository import Project, find_project
from second_brain.text.amounts import tokens

RECENT_DECISIONS = 20
"""Decisions have no cap, so older ones are only counted."""
LONGEST_DECISION = 900


def loaded_text(start: Path) -> str | None:
    """Exactly what an agent loads in a folder, or None where there is no project brain."""
    try:
        project = find_project(start)
        return text_of(project) if project else None
    except (BrainError, OSError) as error:
        return f"# Project brain\n\nIt could not be read: {error}"


def text_of(project: Project) -> str:
    sections = [
        "# Project brain\nWhat this repository's code cannot tell you. "
        'Stage more with `brain project capture "NOTE"`.'
    ]
    for kind in ("conventions", "gotchas", "decisions"):
        lines = _decisions(project) if kind == "decisions" else _written(project, kind)
        if lines:
            sections.append("\n".join([f"## {kind.title()} ({project.name(kind)})", *lines]))
    return "\n\n".join(sections)


def measured(project: Project) -> dict[str, str | int]:
    """The text, its lines, and an estimate of its tokens."""
    text = text_of(project)
    return {"text": text, "lines": text.count("\n") + 1, "tokens": tokens(text)}


def _written(project: Project, kind: str) -> list[str]:
    header = entry_files.HEADERS[kind].splitlines()
    return [
        f"#{line.text}" if entry_files.HEADING.match(line.text) and not line.is_code else line.text
        for line in entry_files.lines_of(project.read(project.name(kind)))
        if line.text.strip() and line.text not in header
    ]


def _decisions(project: Project) -> list[str]:
    standing = [entry for entry in entry_files.decisions(project) if not entry.is_superseded]
    older = len(standing) - RECENT_DECISIONS
    lines = [f"{older} earlier decisions also stand: read them there."] if older > 0 else []
    return lines + [f"- {_summary(entry)}" for entry in standing[-RECENT_DECISIONS:]]


def _summary(entry: entry_files.ProjectEntry) -> str:
    """A Y-statement or a short decision whole; a longer record by its title and its place."""
    statement = re.search(r"(?ims)^\W{0,4}in the context of.*", entry.text)
    written = re.search(r"(?s)(?:\A## D\d+: [^\n]*|\n## Decision)\s*\n(?!.*\n#)(.+)", entry.text)
    text = statement[0] if statement else written[1] if written else ""
    if 0 < len(text) <= LONGEST_DECISION:
        label = f"D{entry.number}: " if entry.number else ""
        return label + " ".join(text.lstrip("- ").split())
    return f"{entry.title} ({entry.file}:{entry.line})"
