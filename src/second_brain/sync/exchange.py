"""Committing a brain, and keeping it in step with its remote.

Locks are taken in the order git, run, ledger. The last two are never held over the network.
"""

import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from second_brain.errors import BrainError
from second_brain.storage import files, ledger
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.layout import lay_out
from second_brain.sync import merging, remote
from second_brain.sync.merging import Conflict
from second_brain.sync.remote import Remote, RemoteError, local, talk
from second_brain.text.amounts import counted

Warn = Callable[[str], None]

NEVER_TRACKED = ("ingest/inbox", "ingest/private", "team.sqlite*", "brain.duckdb*", ".cache")
PUSH_ATTEMPTS = 8
LOST_RACE = re.compile(r"fetch first|non-fast-forward|cannot lock ref|failed to update ref|old val")
QUICK_SECONDS = 10
RETRY_AFTER_SECONDS = 600


class Outcome:
    """What `commit` did."""

    def __init__(self) -> None:
        self.committed: list[str] = []
        self.received: list[str] = []
        self.conflicts: list[Conflict] = []
        self.remote: str | None = None
        self.is_pushed = False
        self.head = ""

    def as_dict(self) -> dict[str, object]:
        conflicts = [{**one._asdict(), "explanation": one.explain()} for one in self.conflicts]
        return {**vars(self), "conflicts": conflicts}

    def describe(self) -> str:
        committed = f"Committed {counted(len(self.committed), 'file')} ({self.head})."
        lines = [committed if self.committed else "Nothing new to commit."]
        if self.received:
            lines.append(f"Received {counted(len(self.received), 'file')}.")
            if any(not name.startswith(("wiki/", "raw/")) for name in self.received):
                lines[-1] += " Run `brain run` to rebuild from them."
        if self.remote is None:
            lines.append("There is no remote, so the history is on this machine only.")
        else:
            lines.append(f"{'Pushed to' if self.is_pushed else 'In step with'} {self.remote}.")
        return "\n".join([*lines, *(conflict.explain() for conflict in self.conflicts)])


def prepare(home: Home, warn: Warn = lambda _: None) -> None:
    """On first use, clone BRAIN_REPO, or merge it with the brain that is here. Never pushes.

    Failing is an error where there is no brain yet. One that exists carries on, with a warning.
    """
    if _names_a_remote(home) or not (url := remote.requested(home)):
        return
    failed = home.cache / f"unreachable-{digest(url.encode())}"
    with suppress(OSError):
        if home.exists() and time.time() - failed.stat().st_mtime < RETRY_AFTER_SECONDS:
            return
    try:
        for conflict in _adopt(home, Remote("origin", url, is_saved=False)):
            warn(conflict.explain())
    except BrainError as error:
        if not home.exists():
            raise
        failed.parent.mkdir(exist_ok=True)
        failed.touch()
        warn(f"Working without BRAIN_REPO until the next `brain commit`: {error}")


def catch_up(home: Home, warn: Warn) -> None:
    """Take what BRAIN_REPO has gained, if that needs no merge. `commit` does the rest."""
    try:
        url = remote.requested(home)
        found = remote.saved(home) if url else None
        if not url or not found or not remote.is_same(url, found.url):
            return
        with suppress(BlockingIOError), files.locked(home.lock("git"), _leave_it_to_them):
            ref = _fetch(home, found, _their_branch(home, found), QUICK_SECONDS)
            if ref and _commits(home, ref, beyond="HEAD"):
                with _still(home):
                    _fast_forward(home, ref)
    except BrainError as error:
        warn(f"Working from this machine's copy: {error}")


def commit(home: Home, message: str | None = None) -> Outcome:
    """Commit everything that is tracked, merge what the remote has gained, and push."""
    lay_out(home.require())  # puts back any rule that keeps private files out of git
    outcome = Outcome()
    with files.locked(home.lock("git")):
        with _still(home):
            outcome.conflicts += merging.finish_interrupted(home)
            _branch(home)
            outcome.committed += _record(home, message)
        if found := remote.find(home):
            outcome.remote = found.shown
            try:
                _exchange(home, found, outcome)
            except RemoteError as error:
                explained = "".join(f" {conflict.explain()}" for conflict in outcome.conflicts)
                raise RemoteError(f"Committed here, but not synced: {error}{explained}") from None
        outcome.head = local(home, "rev-parse", "--short", "HEAD").stdout.strip()
    return outcome


def _leave_it_to_them() -> None:
    """Another process is syncing. Servers that start together must not queue up for the network."""
    raise BlockingIOError


def _exchange(home: Home, found: Remote, outcome: Outcome) -> None:
    branch = _their_branch(home, found)
    for attempt in range(1, PUSH_ATTEMPTS + 1):
        ref = _pull(home, found, branch, outcome)
        found = _save(home, found, branch)
        if ref and not _commits(home, "HEAD", beyond=ref):
            return
        try:
            talk(home.root, found, "push", "--quiet", "--", found.name, f"HEAD:refs/heads/{branch}")
        except RemoteError as error:
            if attempt == PUSH_ATTEMPTS or not LOST_RACE.search(str(error)):
                raise
            time.sleep(random.uniform(0, 0.1 * attempt))
        else:
            outcome.is_pushed = True
            return


def _adopt(home: Home, found: Remote) -> list[Conflict]:
    branch = _their_branch(home, found)  # first, so that a wrong address leaves nothing behind
    home.root.mkdir(mode=0o700, parents=True, exist_ok=True)
    outcome = Outcome()
    with files.locked(home.lock("git")):
        if remote.saved(home):  # by another process, while this one waited
            return []
        if not (home.root / ".git").exists():
            local(home, "init", "--quiet", f"--initial-branch={branch}")
        _pull(home, found, branch, outcome)
        lay_out(home)
        _save(home, found, branch)  # last, as it marks the first use as done
    return outcome.conflicts


def _pull(home: Home, found: Remote, branch: str, outcome: Outcome) -> str | None:
    """Merge the remote's branch, and return its ref here; None if the remote is still empty."""
    ref = _fetch(home, found, branch)
    if not ref or not _commits(home, ref, beyond="HEAD"):
        return ref
    with _still(home):
        outcome.conflicts += merging.finish_interrupted(home)
        if not home.exists() and _fast_forward(home, ref):
            return ref
        lay_out(home)
        outcome.committed += _record(home, None)
        before = local(home, "rev-parse", "HEAD").stdout.strip()
        outcome.conflicts += merging.merge(home, ref)
        outcome.received += _changed(home, before, "HEAD")
    return ref


def _fetch(home: Home, found: Remote, branch: str, timeout: float = 600) -> str | None:
    ref = f"refs/remotes/{found.name}/{branch}"
    # Unforced: merging with a history that was purged would push back what was purged from it.
    force = "" if found.is_saved else "+"
    wanted = ("--refmap=", "--", _source(found), f"{force}refs/heads/{branch}:{ref}")
    try:
        talk(home.root, found, "fetch", "--no-tags", *wanted, timeout=timeout)
    except RemoteError as error:
        if "couldn't find remote ref" in str(error):
            return None
        if "non-fast-forward" in str(error):
            raise RemoteError(
                f"The history of {found.shown} was rewritten. Clone it afresh, or run `git fetch` "
                f"in {home.root} to merge this machine's history back into it."
            ) from None
        raise
    return ref


def _fast_forward(home: Home, ref: str) -> bool:
    options = ("--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore")
    return not local(home, "merge", *options, ref, check=False).returncode


def _record(home: Home, message: str | None) -> list[str]:
    _open_inner_repositories(home)
    local(home, "add", "--all")
    local(home, "rm", "-rfq", "--cached", "--ignore-unmatch", "--", *NEVER_TRACKED)
    names = _changed(home, "--cached")
    if not names:
        return []
    subject = (message or "").replace("\0", "").strip() or _subject(names)
    done = local(home, "commit", "--quiet", "--cleanup=whitespace", "-m", subject, check=False)
    if "tell me who you are" in done.stderr:
        raise BrainError(
            "git does not know who you are. Run `git config --global user.name NAME` and "
            "`git config --global user.email ADDRESS`, then try again."
        )
    if done.returncode:
        raise BrainError(f"git commit failed: {' '.join(done.stderr.split()) or 'a hook refused'}")
    return names


def _open_inner_repositories(home: Home) -> None:
    """Git would store a clone among the notes as a pointer, and none of its files.

    It treats as ordinary any folder that has an entry in the index. `add` drops that entry again.
    """
    untracked = ("ls-files", "-z", "--others", "--exclude-standard", "--", "wiki", "raw")
    opened: set[str] = set()
    while (
        inner := {n for n in local(home, *untracked).stdout.split("\0") if n[-1:] == "/"} - opened
    ):
        empty = local(home, "hash-object", "-w", "--stdin").stdout.strip()
        for folder in inner:
            local(home, "update-index", "--add", "--cacheinfo", "100644", empty, f"{folder}.opened")
        opened |= inner


def _subject(names: list[str]) -> str:
    places = sorted({name.partition("/")[0] for name in names})
    return f"Update {names[0] if len(names) == 1 else ', '.join(places[:8])}"


def _changed(home: Home, *between: str) -> list[str]:
    listed = local(home, "diff", "--name-only", "--no-renames", "-z", *between, "--").stdout
    return listed.split("\0")[:-1]


def _commits(home: Home, ref: str, *, beyond: str) -> int:
    return int(local(home, "rev-list", "--count", "--ignore-missing", ref, f"^{beyond}").stdout)


def _branch(home: Home) -> str:
    if not (home.root / ".git").exists():
        return "main"
    if name := local(home, "branch", "--show-current").stdout.strip():
        return name
    raise BrainError(f"{home.root} is not on a git branch. Run `git switch main` there.")


def _their_branch(home: Home, found: Remote) -> str:
    """The branch that ours follows. A first `main` or `master` follows the remote's default."""
    ours = _branch(home)
    if found.is_saved:
        followed = local(home, "config", f"branch.{ours}.merge", check=False).stdout.strip()
        if followed:
            return followed.removeprefix("refs/heads/")
    folder = home.root if found.is_saved else Path(home.root.anchor)
    asked = ("--symref", "--", _source(found), "HEAD", "refs/heads/*")
    listed = talk(folder, found, "ls-remote", *asked, timeout=2 * QUICK_SECONDS)
    heads = re.findall(r"\trefs/heads/(\S+)", listed)
    default = re.findall(r"^ref: refs/heads/(\S+)\tHEAD", listed, re.MULTILINE)
    choices = [*default, ours, "main", "master"] if ours in ("main", "master") else []
    return next((name for name in choices if name in heads), ours)


def _save(home: Home, found: Remote, branch: str) -> Remote:
    ours = _branch(home)
    if local(home, "config", f"branch.{ours}.merge", check=False).returncode:
        local(home, "config", f"branch.{ours}.remote", found.name)
        local(home, "config", f"branch.{ours}.merge", f"refs/heads/{branch}")
    if not found.is_saved:
        local(home, "remote", "add", "--", found.name, found.url)
    return found._replace(is_saved=True)


def _source(found: Remote) -> str:
    return found.name if found.is_saved else found.url


def _names_a_remote(home: Home) -> bool:
    """As `remote.saved`, without starting git: every command asks this."""
    with suppress(OSError):
        return b'[remote "' in (home.root / ".git" / "config").read_bytes()
    return False


@contextmanager
def _still(home: Home) -> Iterator[None]:
    """Keep runs and ledger writers out while git reads or replaces their files."""
    with files.locked(home.lock("run")), ledger.holding(home):
        yield
