"""Starting a project brain."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.project import settings
from second_brain.project.anchors.resolver import AnchorResolver
from second_brain.project.entry_files import HEADERS
from second_brain.project.hooks import install_hooks
from second_brain.project.proposals import proposal_line, unanchored
from second_brain.project.repository import ENTRY_KINDS, Project, appended, find_project
from second_brain.project.settings import POINTER_FILE
from second_brain.project.stack import detect_stack, existing_decisions
from second_brain.storage.git import git


class Started(NamedTuple):
    root: Path
    stack: list[str]
    written: list[str]
    """The files to commit."""
    adopted: str | None
    remarks: list[str]


def initialise(start: Path, should_adopt: Callable[[str], bool]) -> Started:
    """Write the documents and the pointer. Whatever is in those files already is kept."""
    asked = git(start, "rev-parse", "--show-toplevel", check=False)
    if asked.returncode:
        raise BrainError(f"{start} is not in a git repository. Run `git init` first.")
    root = Path(asked.stdout.rstrip("\n")).resolve()
    existing = find_project(root)
    if existing and existing.has_pointer:
        raise BrainError(f"{root} already has a project brain. See `brain project show`.")
    project, resolver = Project(root), AnchorResolver(root)
    agents = project.read(POINTER_FILE)  # before anything is written, since it may be refused
    stack, records = detect_stack(resolver), existing_decisions(resolver)
    remarks = []
    if project.path(project.name("decisions")).exists():
        records = project.name("decisions")
    elif records and should_adopt(records):
        project.settings["paths.decisions"] = records
    elif records:
        remarks.append(
            f"Found decisions in {records}, and did not adopt them (--adopt). "
            "To do so now, set paths.decisions in .brain/config.yaml."
        )
        records = None
    written = [name for name in ENTRY_KINDS if not project.path(project.name(name)).exists()]
    with project.locked():
        for kind in written:
            project.write(project.name(kind), HEADERS[kind])
        if project.has_pointer:  # left behind when the files were deleted
            agents = settings.rewrite_pointer(agents, Project(root).settings, project.settings)
        else:
            agents = appended(agents, settings.pointer(project.settings), gap=True)
        project.write(POINTER_FILE, agents)
        project.save_config()
        remarks += install_hooks(project)
    if proposed := unanchored(project):
        remarks.append("These entries name code. `brain project anchor ID` ties one to it:")
        remarks += [f"  {proposal_line(one)}" for one in proposed]
    claude = root / "CLAUDE.md"
    if claude.is_file() and not any(
        mark.encode() in claude.read_bytes() for mark in (POINTER_FILE, settings.POINTER_MARK)
    ):
        remarks.append(f"CLAUDE.md does not lead to the pointer. Add the line @{POINTER_FILE}.")
    return Started(root, stack, [*map(project.name, written), POINTER_FILE], records, remarks)
