"""Merging another machine's commits, so that both converge and neither side's words are lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.storage import files, ledger, pages
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.layout import GIT_RULES, TEMPLATES
from second_brain.sync import staging, tracking, withdrawals
from second_brain.sync.additions import merged_text
from second_brain.sync.moves import moved_notes
from second_brain.sync.repository import (
    changed,
    contents,
    git_here,
    listing,
    loses_records,
    resolve,
    set_entries,
)
from second_brain.text.credentials import without_credentials
from second_brain.vault.conflicts import COPY_MARK
from second_brain.vault.memory_note import MEMORIES

SUBJECT = "Merge what another machine wrote"
SIDES = ("HEAD", "MERGE_HEAD")
BASE, OURS, THEIRS = 1, 2, 3  # git's numbers for the versions of an unmerged file
BATCH = 100
"""Paths in one command, which on Windows may have 32,767 characters."""
LONGEST_STEM = 200
"""In bytes. A file's whole name may have 255."""


class MergeConflict(NamedTuple):
    path: str
    copy: str | None
    """Where the other machine's version is; None where one side had deleted the file."""

    def explain(self) -> str:
        if self.copy is None and self.path.startswith(MEMORIES):
            return "A memory was changed on one machine and forgotten on the other. It is erased."
        if self.copy is None:
            return f"{self.path} was changed on one machine and removed on the other. It is kept."
        return (
            f"Conflict: both machines changed {self.path}. It holds this machine's version, and "
            f"{self.copy} holds the other's. Combine them, then delete the copy."
        )


def merge(home: Home, ref: str) -> list[MergeConflict]:
    """Merge `ref`, once all that can be is committed. The caller holds the run lock."""
    conflicts: list[MergeConflict] = []
    before = resolve(home, "HEAD")
    with _held_files_aside(home, ref, conflicts):
        with ledger.holding(home):
            done = git_here(
                home,
                *("-c", "merge.directoryRenames=false", "-c", "rerere.enabled=false"),
                *("merge", "--quiet", "--ff", "--no-commit", "--no-overwrite-ignore"),
                "--strategy-option=find-renames=100%",  # `moved_notes` finds the others
                *("--no-autostash", "--allow-unrelated-histories", "-m", SUBJECT, ref),
                check=False,
            )
            is_merging = _state_file(home, "MERGE_HEAD").exists()
            conflicts += _settle(home) if is_merging else []
        if is_merging:
            _conclude(home, conflicts)
        elif done.returncode:
            raise BrainError(f"git merge failed: {' '.join(done.stderr.split())}")
        elif loses_records(home, before, "HEAD"):
            withdrawals.mark_pages_stale(home)
    withdrawals.erase_forgotten_memories(home, before)
    return conflicts


@contextmanager
def _held_files_aside(home: Home, ref: str, conflicts: list[MergeConflict]) -> Iterator[None]:
    """Git does not merge into a file that was held back. Merge without it, then combine the two."""
    pending = listing(home, "ls-files", "--modified", "--others", "--exclude-standard")
    incoming = set(changed(home, _base(home, ref), ref)).intersection(pending)
    aside = []
    for name in sorted(incoming):
        path = home.root / name
        is_own_file = tracking.is_trackable(name) and path.is_file() and not path.is_symlink()
        if not is_own_file or tracking.is_record(name):
            continue
        if path.is_relative_to(home.pages):
            withdrawals.rescue(home, path)
            copy = None
            path.unlink()
        else:  # beside it, where it is found if this process is killed
            copy = path.replace(_copy_of(path, path.read_bytes()))
        git_here(home, "checkout-index", "--quiet", "--index", "--", name, check=False)
        if copy:
            aside.append((name, copy, path.read_bytes() if path.exists() else b""))
    try:
        yield
    finally:
        for name, copy, base in aside:
            conflicts += _put_back(home, name, copy, base)


def _put_back(home: Home, name: str, copy: Path, base: bytes) -> list[MergeConflict]:
    path, ours = home.root / name, copy.read_bytes()
    conflicts = []
    if path.is_file():
        theirs = path.read_bytes()
        if (merged := merged_text(home, name, base, ours, theirs)) is None:
            conflicts = _keep_theirs(home, name, theirs)
        else:
            files.write(copy, merged)
    path.parent.mkdir(parents=True, exist_ok=True)
    copy.replace(path)
    return conflicts


def _base(home: Home, ref: str) -> str:
    """The last commit that both sides have, or else the empty tree."""
    found = git_here(home, "merge-base", "HEAD", ref, check=False).stdout
    return (found or git_here(home, "hash-object", "-t", "tree", "--stdin").stdout).strip()


def finish_interrupted(home: Home) -> list[MergeConflict]:
    """Complete a merge of ours that was killed. One that a person began is theirs to finish."""
    message = _state_file(home, "MERGE_MSG")
    is_merging = _state_file(home, "MERGE_HEAD").exists()
    if is_merging and message.exists() and message.read_bytes().startswith(SUBJECT.encode()):
        with ledger.holding(home):
            conflicts = _settle(home)
        _conclude(home, conflicts)
        return conflicts
    if is_merging or _unmerged(home):
        raise BrainError(
            f"A git merge is unfinished in {home.root}. Finish or abort it, then try again."
        )
    return []


def _state_file(home: Home, name: str) -> Path:
    return home.root / git_here(home, "rev-parse", "--git-path", name).stdout.strip()


def _unmerged(home: Home) -> dict[str, set[int]]:
    sides: dict[str, set[int]] = {}
    for line in filter(None, git_here(home, "ls-files", "--unmerged", "-z").stdout.split("\0")):
        entry, _, name = line.partition("\t")
        sides.setdefault(name, set()).add(int(entry[-1]))
    return sides


def _settle(home: Home) -> list[MergeConflict]:
    conflicts = _rejoin_moved(home)
    unmerged = _unmerged(home)
    theirs = _check_out(home, THEIRS, unmerged)
    ours = _check_out(home, OURS, unmerged)  # last, so it is what the files now hold
    for name in unmerged:
        path = home.root / name
        if name in ours and name in theirs:
            conflicts += _both_changed(home, name, ours[name], theirs[name])
        elif name not in ours and name not in theirs:  # renamed differently on each side
            path.unlink(missing_ok=True)
        elif not tracking.is_trackable(name) and tracking.is_trackable(
            wanted := name.rpartition("~")[0]
        ):
            # Git moved it to NAME~HEAD, out of the way of a folder.
            conflicts += _keep_theirs(home, wanted, _content(path))
            path.unlink()
        elif not any(map(path.is_relative_to, (home.pages, home.published, home.ledger))):
            if name.startswith(MEMORIES):  # forgetting is final, whatever was done to it meanwhile
                path.unlink()
            conflicts.append(MergeConflict(name, None))
    _keep_erased_lines_out(home)
    staging.add(home, list(unmerged))
    return conflicts


def _rejoin_moved(home: Home) -> list[MergeConflict]:
    """Merge each moved note that git has left as two. Of two new names, the pushed one wins."""
    commits, unmerged = (_base(home, "MERGE_HEAD"), *SIDES), _unmerged(home)
    conflicts = []
    for note in moved_notes(home, *commits):
        names = {note.ours, note.theirs}
        is_split = len(names) == 2 and all((home.root / name).is_file() for name in names)
        if not is_split and not names <= unmerged.keys():
            continue
        base, ours, theirs = contents(home, map("{}:{}".format, commits, note))
        name = note.ours if note.theirs == note.base else note.theirs
        merged = merged_text(home, name, base, ours, theirs)
        conflicts += _keep_theirs(home, name, theirs) if merged is None else []
        for other in names:  # first, as two names may differ only in case
            (home.root / other).unlink(missing_ok=True)
        files.write(home.root / name, ours if merged is None else merged)
        set_entries(home, dict.fromkeys(names))
        staging.add(home, [name])
    return conflicts


def _keep_erased_lines_out(home: Home) -> None:
    """Where both sides changed a file of records, git keeps the lines of both, erased or not."""
    base = _base(home, "MERGE_HEAD")
    ours, theirs = (set(changed(home, base, side)) for side in SIDES)
    for name in filter(tracking.is_record, ours & theirs):
        if not (path := home.root / name).is_file():
            continue
        versions = contents(home, (f"{commit}:{name}" for commit in (base, *SIDES)))
        before, here, there = (set(version.split(b"\n")) for version in versions)
        erased = before - (here & there) | {b""}
        lines = dict.fromkeys(path.read_bytes().split(b"\n"))
        if kept := b"".join(line + b"\n" for line in lines if line not in erased):
            files.write(path, kept)
        else:
            path.unlink()


def _conclude(home: Home, conflicts: list[MergeConflict]) -> None:
    """Commit the merge, less whatever either side had withdrawn and the pages made from that."""
    withdrawals.erase(home)
    with ledger.holding(home):
        staging.stage(home)
        current = [side for side in SIDES if not loses_records(home, "--cached", side)]
        if len(current) < len(SIDES):
            withdrawals.drop_pages(home, *current)
            staging.stage(home)
        if "HEAD" not in current:
            withdrawals.mark_pages_stale(home)
        explained = without_credentials("\n".join(one.explain() for one in conflicts[:BATCH]))
        git_here(home, "commit", "--quiet", "--no-verify", "-m", SUBJECT, "-m", explained)


def _check_out(home: Home, side: int, unmerged: dict[str, set[int]]) -> dict[str, bytes]:
    """Put one side's files in the working tree, and return what they hold."""
    names = [name for name, sides in unmerged.items() if side in sides]
    for start in range(0, len(names), BATCH):
        batch = names[start : start + BATCH]
        git_here(home, "checkout-index", "--force", f"--stage={side}", "--", *batch)
    return {name: _content(home.root / name) for name in names}


def _content(path: Path) -> bytes:
    return os.fsencode(path.readlink()) if path.is_symlink() else path.read_bytes()


def _both_changed(home: Home, name: str, ours: bytes, theirs: bytes) -> list[MergeConflict]:
    path = home.root / name
    template = TEMPLATES / name
    unfilled = template.read_bytes() if template.is_file() else None
    if path.is_relative_to(home.pages) and not path.is_symlink():
        # One side whole keeps its checksum true, and the next run rewrites it from both.
        withdrawals.rescue(home, path)
        files.write(path, theirs)
        if withdrawals.rescue(home, path) and not pages.is_edited(ours):
            files.write(path, ours)
    elif name in GIT_RULES or tracking.is_record(name):
        files.write(path, b"\n".join([*dict.fromkeys((theirs + b"\n" + ours).splitlines()), b""]))
    elif ours == unfilled:
        files.write(path, theirs)
    elif theirs not in (unfilled, ours):
        [base] = contents(home, [f":{BASE}:{name}"]) if "\n" not in name else [b""]
        merged = None if path.is_symlink() else merged_text(home, name, base, ours, theirs)
        if merged is None:
            return _keep_theirs(home, name, theirs)
        files.write(path, merged)
    return []


def _keep_theirs(home: Home, name: str, theirs: bytes) -> list[MergeConflict]:
    copy = _copy_of(home.root / name, theirs)
    files.write(copy, theirs)
    return [MergeConflict(name, copy.relative_to(home.root).as_posix())]


def _copy_of(path: Path, content: bytes) -> Path:
    """Its name tells whose copy it is, so only a name that would be too long is cut."""
    stem = os.fsencode(path.stem)[:LONGEST_STEM].decode(errors="ignore")
    return path.with_name(f"{stem}{COPY_MARK}{digest(content)[:6]}{path.suffix}")
