"""The author's few lasting subjects."""

from datetime import date

import polars as pl

from brain_schemas.tables.base import Table, column
from brain_schemas.tables.writing import Trend


class DocumentPillars(Table):
    """One published post, and the pillar that it is in. A stray post or a comment has no row."""

    document_id: str = column("The post.", unique=True)
    pillar_id: str = column("The pillar, in `pillars`.")
    pillar: str = column("Its name.")
    closeness: float = column("How typical the post is of it, up to 1.")


class Pillars(Table):
    """One lasting subject: a group of posts that are alike."""

    id: str = column("The same from run to run, whatever its name.", unique=True)
    pillar: str = column("Its name: the owner's, else the reader's, else from its posts.")
    phrases: pl.List(pl.String) = column("The phrases of `topics` that are beneath it.")  # type: ignore[valid-type]
    stories: int = column("Independent stories in it.", ge=1)
    share: float = column("The same, as a share of all stories.", ge=0, le=1)
    first_seen: date = column("The date of its first post.")
    last_seen: date = column("The date of its latest.")
    recent_since: date = column("The day that the recent period starts.")
    recent_stories: int = column("Its stories in the recent period.", ge=0)
    recent_share: float = column("The same, as a share of that period's stories.", ge=0, le=1)
    earlier_share: float = column("Its share of the stories before that period.", ge=0, le=1)
    trend: str = column("Recent against earlier; `unclear` with too little data.", one_of=Trend)


class DocumentSubjects(Table):
    """One story that is about a declared expertise, theme, skill or topic to avoid."""

    document_id: str = column("The story's first post.")
    subject: str = column("The declared fact's value.")
