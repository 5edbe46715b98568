"""What recent commits and the working tree did to names. Asked only about a name that is gone."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.project.snapshots import PLAIN_DIFF, Snapshots
from second_brain.storage.git import git

COMMITS = 300
CHANGE = re.compile(r"(?<![^\0\n])(?:D\0([^\0]+)|R\d+\0([^\0]+)\0([^\0]+)|[AMT]\0[^\0]+)\0")
HUNK_HEADER = re.compile(r"@@ -\S+ \+(\d+)(?:,(\d+))? @@")


class Hunk(NamedTuple):
    file: str
    lines: range
    """Where it is in the new file, counting from 1."""
    removed: list[str]
    added: list[str]


class RecentEdits:
    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def moves(self) -> dict[str, str | None]:
        """Where each file that has gone is now, or None if it was deleted."""
        listing = ("-z", "-M", "--name-status", *PLAIN_DIFF)
        changes = self._uncommitted(listing) + self.git("log", "--format=", *listing, *self._range)
        moves: dict[str, str | None] = {}
        for deleted, old, new in CHANGE.findall(changes):  # newest first
            if deleted or old:
                moves.setdefault(deleted or old, moves.get(new, new) or None)
        return moves

    def hunks(self, files: Iterable[str]) -> list[Hunk]:
        """Recent edits to some files, newest first."""
        paths = [f":(literal){file}" for file in sorted(set(files))]
        if not paths:
            return []
        options = ("-U0", "--no-prefix", "--diff-filter=M", "--no-renames", *PLAIN_DIFF)
        patches = self.git("diff", *options, "HEAD", "--", *paths)
        patches += self.git("log", "-p", "--format=", *options, *self._range, "--", *paths)
        return list(hunks_in(patches))

    def git(self, *arguments: str) -> str:
        """Git's answer, or nothing: a suggestion is not worth failing for, or a download."""
        with suppress(BrainError):
            quiet = ("-c", "core.quotePath=false", "-c", "log.showSignature=false")
            env = {"GIT_NO_LAZY_FETCH": "1"}
            return git(self.root, *quiet, *arguments, check=False, env=env, timeout=20).stdout
        return ""

    @cached_property
    def _range(self) -> list[str]:
        edge = self.git("rev-list", f"--skip={COMMITS}", "-1", "HEAD").split()
        return ["HEAD", *(f"^{commit}" for commit in edge)]

    def _uncommitted(self, listing: tuple[str, ...]) -> str:
        changes = self.git("diff", *listing, "HEAD")
        if any(deleted for deleted, _, _ in CHANGE.findall(changes)):
            # After a plain `mv`, git sees the rename only once the new file is added.
            with tempfile.TemporaryDirectory() as work_folder, suppress(BrainError, OSError):
                snapshots = Snapshots(self.root, Path(work_folder))
                return snapshots.git("diff", *listing, "HEAD", snapshots.take())
        return changes


def hunks_in(patch: str) -> Iterator[Hunk]:
    """The hunks of a diff made with `-U0 --no-prefix`."""
    for section in re.split(r"(?m)^diff --git .*\n", patch)[1:]:
        header, *bodies = re.split(r"(?m)^(?=@@ )", section)
        names = re.findall(r"(?m)^(?:---|\+\+\+) (?!/dev/null)(.*?)\t?$", header)
        for body in bodies:
            if names and (place := HUNK_HEADER.match(body)):
                start, lines = int(place[1]), body.split("\n")[1:]
                yield Hunk(
                    names[-1],
                    range(start, start + max(int(place[2] or 1), 1)),
                    [line[1:] for line in lines if line.startswith("-")],
                    [line[1:] for line in lines if line.startswith("+")],
                )
