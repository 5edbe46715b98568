"""Where a repository's worktrees are, from git's own files: starting git would slow every hook."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Worktree(NamedTuple):
    top: Path
    git_folder: Path
    """This worktree's own."""
    common: Path
    """The git folder that all the worktrees share."""

    @property
    def main(self) -> Path:
        """What outlives every linked worktree: the main one, or a folder of a bare repository."""
        if self.common.name == ".git":
            return self.common.parent
        return self.common / "brain-shared"

    @property
    def all_tops(self) -> list[Path]:
        listed = sorted(self.common.glob("worktrees/*/gitdir"))
        return [self.top, *(_named_in(file).parent for file in listed)]


def worktree_at(top: Path) -> Worktree | None:
    """None unless the folder is the top of a checkout whose git folder is still there."""
    with suppress(OSError, ValueError):
        link = top / ".git"
        own = _named_in(link) if link.is_file() else link
        if (own / "HEAD").is_file():
            shared = own / "commondir"
            return Worktree(top, own, _named_in(shared) if shared.is_file() else own)
    return None


def worktree_around(folder: Path) -> Worktree | None:
    return next(filter(None, map(worktree_at, (folder, *folder.parents))), None)


def _named_in(file: Path) -> Path:
    written = file.read_text(encoding="utf-8", errors="surrogateescape")
    return (file.parent / written.removeprefix("gitdir: ").rstrip("\r\n")).resolve()
