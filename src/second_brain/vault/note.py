"""What the index holds about one note or published document."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from second_brain.vault.places import DRAFTS

DOCUMENTS = "ingest/published/"
"""A published document's path is this, then its id."""
BOOKKEEPING = re.compile(
    r"^(?:(?:author|edited_by): agent$|created: |date: |kind: (?=preference$|decision$)"
    r"|(?:folded|retired|retired_by|confirmed): .*"
    r"|(?:supersedes|may_replace|repository_folder|repository_commit): .*)",
    re.MULTILINE,
)
"""Front matter that would make every capture a match for "created" or "agent"."""
MEMORY_KINDS = ("preference", "decision")


class Note(NamedTuple):
    path: str
    place: str
    title: str
    text: str
    """The body, without front matter."""
    provenance: str
    date: str | None
    """An ISO day: from the front matter, file name or opening line, else the last edit."""
    aliases: Sequence[str] = ()
    tags: Sequence[str] = ()
    properties: str = ""
    """The rest of the front matter, as `key: value` lines."""
    is_by_agent: bool = False
    is_folded: bool = False
    url: str | None = None
    problems: Sequence[tuple[str, str]] = ()
    """The lint rule and message for whatever could not be read."""
    kind: str = ""
    """One of `MEMORY_KINDS`, for a standing memory."""
    supersedes: Sequence[str] = ()
    """The notes that this one replaces, as written: links, names or paths."""
    may_replace: Sequence[str] = ()
    """Older notes on its subject, which nobody has said that it replaces."""
    is_retired: bool = False
    repository: Sequence[str] = ()
    """The fields of a `RepositoryMark`, for a memory that holds in one repository alone."""

    @property
    def document_id(self) -> str | None:
        return self.path.removeprefix(DOCUMENTS) if self.path.startswith(DOCUMENTS) else None

    @property
    def is_draft(self) -> bool:
        """Whether search leaves it out unless asked. An agent's own notes stay in."""
        return self.place == DRAFTS or (self.provenance == "ai-draft" and not self.is_by_agent)

    @property
    def is_past(self) -> bool:
        """Whether it says of itself that it no longer stands."""
        return self.is_retired or self.is_folded

    @property
    def searched_text(self) -> str:
        properties = BOOKKEEPING.sub("", self.properties)
        if self.kind:  # its repository is where it applies, not what it is about
            properties = re.sub(r"(?m)^repository: .*", "", properties)
        return f"{self.text}\n{properties}"
