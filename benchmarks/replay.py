"""Replay a real history under entries written at its start, and print each "look again".

    python -m benchmarks.replay httpx releases/0.18.0 releases/0.19.0 …

Each folder is one state of the code. A warning is reaffirmed at once, so that one change is one
warning, and a broken entry is retired. Whether a warning was worth a look is for a reader to say.
"""

import csv
import shutil
import sys
import tempfile
from pathlib import Path

from second_brain.project import review
from second_brain.project.check import check
from second_brain.project.repository import Project
from second_brain.project.setup import initialise
from second_brain.storage.git import git

ENTRIES = "entries.md"


def replay(history: str, states: list[Path], root: Path) -> None:
    with Path(__file__).with_name("replay_entries.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["history"] == history]
    git(root, "init", "--quiet")
    initialise(root, lambda _: False)
    project = Project(root)
    project.settings |= {"paths.gotchas": ENTRIES, "caps.gotchas": len(rows)}
    project.write(ENTRIES, "".join(f"- {r['note']} (anchors: `@{r['anchor']}`)\n" for r in rows))
    copied: list[Path] = []
    for state in states:
        for path in copied:
            path.unlink()
        sources = [path for path in state.rglob("*") if path.is_file() and path.suffix != ".pyc"]
        copied = [root / path.relative_to(state) for path in sources]
        for source, path in zip(sources, copied, strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, path)
        review.record_missing(project)
        found = [one for one in check(project).diagnostics if one.file == ENTRIES]
        for one in sorted(found, key=lambda one: -one.line):
            print(state.name, one.message, *(f"\n    {line}" for line in one.change))
            if one.kind == "changed":
                review.reaffirm(project, [f"{ENTRIES}:{one.line}"])
            else:
                review.retire(project, f"{ENTRIES}:{one.line}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        replay(sys.argv[1], list(map(Path, sys.argv[2:])), Path(temporary).resolve())
