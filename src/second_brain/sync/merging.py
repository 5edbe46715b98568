"""Merging another machine's commits, so that both converge and neither side's words are lost."""

import os
from pathlib import Path
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.storage import files, pages
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.layout import GIT_RULES, TEMPLATES
from second_brain.sync.remote import local

SUBJECT = "Merge what another machine wrote"
COPY_MARK = ".conflict-"
OURS, THEIRS = 2, 3  # git's numbers for the two sides of an unmerged file
BATCH = 200


class Conflict(NamedTuple):
    path: str
    copy: str | None
    """Where the other machine's version is; None where one side had deleted the file."""

    def explain(self) -> str:
        if self.copy is None:
            return f"{self.path} was changed on one machine and removed on the other. It is kept."
        return (
            f"Conflict: both machines changed {self.path}. It holds this machine's version, and "
            f"{self.copy} holds the other's. Combine them, then delete the copy."
        )


def merge(home: Home, ref: str) -> list[Conflict]:
    """Merge `ref` into a clean working tree. The caller holds the run and ledger locks."""
    done = local(
        home,
        *("-c", "merge.directoryRenames=false", "-c", "rerere.enabled=false"),
        *("merge", "--quiet", "--ff", "--no-commit", "--no-overwrite-ignore"),
        *("--allow-unrelated-histories", "-m", SUBJECT, ref),
        check=False,
    )
    if _state_file(home, "MERGE_HEAD").exists():
        return _settle(home)
    if done.returncode:
        raise BrainError(f"git merge failed: {' '.join(done.stderr.split())}")
    return []


def finish_interrupted(home: Home) -> list[Conflict]:
    """Complete a merge of ours that was killed. One that a person began is theirs to finish."""
    message = _state_file(home, "MERGE_MSG")
    is_merging = _state_file(home, "MERGE_HEAD").exists()
    if is_merging and message.exists() and message.read_bytes().startswith(SUBJECT.encode()):
        return _settle(home)
    if is_merging or _unmerged(home):
        raise BrainError(
            f"A git merge is unfinished in {home.root}. Finish or abort it, then try again."
        )
    return []


def _state_file(home: Home, name: str) -> Path:
    return home.root / local(home, "rev-parse", "--git-path", name).stdout.strip()


def _unmerged(home: Home) -> dict[str, set[int]]:
    sides: dict[str, set[int]] = {}
    for line in filter(None, local(home, "ls-files", "--unmerged", "-z").stdout.split("\0")):
        entry, _, name = line.partition("\t")
        sides.setdefault(name, set()).add(int(entry[-1]))
    return sides


def _settle(home: Home) -> list[Conflict]:
    unmerged = _unmerged(home)
    theirs = _check_out(home, THEIRS, unmerged)
    ours = _check_out(home, OURS, unmerged)  # last, so it is what the files now hold
    conflicts = []
    for name in unmerged:
        path = home.root / name
        if name in ours and name in theirs:
            conflicts += _both_changed(home, name, ours[name], theirs[name])
        elif name not in ours and name not in theirs:  # renamed differently on each side
            path.unlink(missing_ok=True)
        elif not any(map(path.is_relative_to, (home.pages, home.published, home.ledger))):
            conflicts.append(Conflict(name, None))
    local(home, "add", "--all")
    explained = "\n".join(conflict.explain() for conflict in conflicts[:BATCH])
    local(home, "commit", "--quiet", "--no-verify", "-m", SUBJECT, "-m", explained)
    return conflicts


def _check_out(home: Home, side: int, unmerged: dict[str, set[int]]) -> dict[str, bytes]:
    """Put one side's files in the working tree, and return what they hold."""
    names = [name for name, sides in unmerged.items() if side in sides]
    for start in range(0, len(names), BATCH):
        batch = names[start : start + BATCH]
        local(home, "checkout-index", "--force", f"--stage={side}", "--", *batch)
    return {name: _content(home.root / name) for name in names}


def _content(path: Path) -> bytes:
    return os.fsencode(path.readlink()) if path.is_symlink() else path.read_bytes()


def _both_changed(home: Home, name: str, ours: bytes, theirs: bytes) -> list[Conflict]:
    path = home.root / name
    template = TEMPLATES / name
    unfilled = template.read_bytes() if template.is_file() else None
    if path.is_relative_to(home.pages) and not path.is_symlink():
        # One side whole keeps its checksum true, and the next run rewrites it from both.
        pages.rescue(home, path)
        files.write(path, theirs)
        if pages.rescue(home, path) and not pages.is_edited(ours):
            files.write(path, ours)
    elif name in GIT_RULES:
        files.write(path, b"\n".join([*dict.fromkeys((theirs + b"\n" + ours).splitlines()), b""]))
    elif ours == unfilled:
        files.write(path, theirs)
    elif theirs not in (unfilled, ours):
        copy = path.with_name(f"{path.stem[:60]}{COPY_MARK}{digest(theirs)[:6]}{path.suffix}")
        files.write(copy, theirs)
        return [Conflict(name, copy.relative_to(home.root).as_posix())]
    return []
