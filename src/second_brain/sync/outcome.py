"""What a commit did, in words and as data."""

from second_brain.sync.merging import MergeConflict
from second_brain.sync.staging import HeldFile
from second_brain.text.amounts import counted

SHOWN = 5


class SyncOutcome:
    def __init__(self) -> None:
        self.committed: list[str] = []
        self.received: list[str] = []
        self.conflicts: list[MergeConflict] = []
        self.held_back: list[HeldFile] = []
        self.untracked: set[str] = set()
        """Strays that git had been given, and no longer tracks."""
        self.unsent_history: str | None = None
        """The ref that keeps commits which were not fit to push."""
        self.are_pages_stale = False
        self.remote: str | None = None
        self.is_pushed = False
        self.head = ""

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {
            "conflicts": [
                {**one._asdict(), "explanation": one.explain()} for one in self.conflicts
            ],
            "held_back": [held.as_dict() for held in self.held_back],
            "untracked": sorted(self.untracked),
        }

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
        return "\n".join([*lines, *self.notices()])

    def notices(self) -> list[str]:
        """What the owner should know or act on."""
        lines = [conflict.explain() for conflict in self.conflicts]
        lines += [held.as_dict()["explanation"] for held in self.held_back]
        if names := sorted(self.untracked):
            listed = ", ".join(names[:SHOWN]) + (", …" if len(names) > SHOWN else "")
            lines.append(
                f"Stopped tracking {counted(len(names), 'stray file')} ({listed}). No file was "
                "deleted. Git's history still has them, so replace any key that they held."
            )
        if self.unsent_history:
            lines.append(
                "Commits that were not pushed yet held a stray, a secret or withdrawn text, so "
                f"only their result is sent. They stay on this machine as {self.unsent_history}."
            )
        if self.are_pages_stale:
            lines.append("Text was withdrawn, so the pages in brain/ wait for `brain run`.")
        return lines
