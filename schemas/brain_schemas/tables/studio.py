"""What the owner means to write, and what came of it."""

from datetime import date
from typing import Literal

import polars as pl

from brain_schemas.tables.base import Table, column
from brain_schemas.vocabulary import Provenance

ItemKind = Literal["trend", "specific", "idea", "draft", "queue"]
LinkedKind = Literal["trend", "specific", "idea", "draft", "queue", "document"]
State = Literal[
    "live",
    "expired",
    "suggested",
    "unused",
    "used",
    "open",
    "drafted",
    "queued",
    "planned",
    "overdue",
    "published",
    "dropped",
]


class StudioItems(Table):
    """One trend, specific, idea, draft or queue entry. A draft's words are not here."""

    id: str = column("Starts with its kind, and is the same in `links`.", unique=True)
    kind: str = column("Which store it is in.", one_of=ItemKind)
    form: str = column("`number`, `case` or `story`; `idea` or `plan`.", nullable=True)
    text: str = column("The subject, specific or idea; null for the other kinds.", nullable=True)
    note: str = column("What was said about it.", nullable=True)
    state: str = column("Where it is in its life cycle.", one_of=State)
    provenance: str = column("Whose words it holds.", one_of=Provenance)
    source: str = column("Where a trend was seen, or a specific comes from.", nullable=True)
    document_id: str = column("The post that a specific is quoted from.", nullable=True)
    channel: str = column("Where a queue entry is to go out.", nullable=True)
    dated: date = column("When a trend was seen or a specific happened; else when it was added.")
    due_on: date = column("A trend's last day, or a queue entry's day.", nullable=True)
    uses: int = column("Published stories that it led to, or that tell it.", ge=0)
    last_used: date = column("When the newest of those was published.", nullable=True)


class Links(Table):
    """One thing that led to another, directly or through others, so no query needs recursion."""

    from_id: str = column("What came first, in `studio_items` or `documents`.")
    from_kind: str = column("Its kind.", one_of=LinkedKind)
    to_id: str = column("What it led to, in `studio_items` or `documents`.")
    to_kind: str = column("Its kind.", one_of=LinkedKind)
    relation: str = column(
        "`led_to` where it was recorded; `told_in` where a post was found to tell a specific.",
        one_of=Literal["led_to", "told_in"],
    )
    steps: int = column("1 for a direct link, and one more for each thing between.", ge=1)


class Remarks(Table):
    """One published sentence that gives an opinion, changes one, promises, predicts or has news.

    A post that a model wrote gives none.
    """

    document_id: str = column("The first post that has it.")
    kind: str = column("`change`, `promise`, `wait`, `forecast`, `news`, `opinion` or `judgement`.")
    quote: str = column("The sentence, verbatim.")
    lead_in: str = column("The sentence before it in its paragraph.", nullable=True)


class IdeaSuggestions(Table):
    """One thing that published writing suggests writing next, whether answered or not."""

    id: str = column("The id of the idea that it becomes if kept.", unique=True)
    kind: str = column("What suggests it, such as a `promise` or a `series`.")
    text: str = column("What to write.")
    reason: str = column("Why.")
    score: float = column("Higher is offered first.")
    about_id: str = column("The pillar, goal or specific that it is about.", nullable=True)
    document_ids: pl.List(pl.String) = column("The posts that it cites.")  # type: ignore[valid-type]
    quotes: pl.List(pl.String) = column("A quote from each, or an empty text.")  # type: ignore[valid-type]
