"""From what was written to what is believed."""

from datetime import date, datetime
from typing import Literal

from brain_schemas.slots import SLOTS
from brain_schemas.tables.base import Table, column
from brain_schemas.vocabulary import Event, Origin, Provenance, Strength


class Claims(Table):
    """One thing that one sentence of a published document says about its author."""

    document_id: str = column("The document.")
    slot: str = column("What kind of thing is claimed.", isin=list(SLOTS))
    value: str = column("What is claimed; empty for a `signal`.")
    strength: str = column("How plainly it is said.", one_of=Strength)
    event: str = column("Whether the value starts, holds, ends or is past.", one_of=Event)
    quote: str = column("The words, exactly as in the document's title or text.")
    happened_on: date = column("The date that the sentence gives, if any.", nullable=True)
    is_alongside: bool = column("Whether it is said to be beside another value, as in 'I also'.")
    is_return: bool = column("Whether a start is said to be a return: 'I am back at Acme'.")
    is_recollection: bool = column("Whether a change is told as past, with no word of when.")
    is_contract: bool = column("Whether a job is said to be freelance or contract work.")
    is_own_business: bool = column("Whether a job is said to be the author's own business.")
    short_name: str = column("Initials that the quote gives to an organisation.", nullable=True)
    recalls: str = column("A `start` that is looked back on, or a whole `spell`.", nullable=True)
    is_passing: bool = column("Whether it is only mentioned in passing: 'we at Acme'.")
    is_teaching: bool = column("Whether the work is teaching, which may be done beside a job.")
    lasts_days: int = column("For what ends by itself, such as an internship.", nullable=True)


class Evidence(Table):
    """One quote or declaration about one claim."""

    id: str = column("Made from its source, claim and quote.", unique=True)
    slot: str = column("What kind of thing is claimed.", isin=list(SLOTS))
    value: str = column("What is claimed, as spelled there.")
    strength: str = column("How plainly it is said.", one_of=Strength)
    event: str = column("Whether the value starts, holds, ends or is past.", one_of=Event)
    origin: str = column("Who put it forward.", one_of=Origin)
    observer: str = column("The agent that read it, or the export's platform.", nullable=True)
    document_id: str = column("The quoted document; null for a declaration.", nullable=True)
    story_id: str = column("What it counts as. A sentence repeated in many posts is one story.")
    quote: str = column("The exact words.")
    observed_at: datetime = column("When the words were published or declared.")
    happened_on: date = column("The date of the event, where one is given.", nullable=True)
    is_alongside: bool = column("Whether the source shows it beside another value.")
    stands_for: int = column("Stories that it counts for: over 1 only for a large topic.", ge=1)
    is_return: bool = column("As in `claims`.")
    is_recollection: bool = column("As in `claims`.")
    is_contract: bool = column("As in `claims`.")
    is_own_business: bool = column("As in `claims`.")
    short_name: str = column("As in `claims`.", nullable=True)
    subject: str = column("What a stance is about, where a reader said so.", nullable=True)
    recalls: str = column("As in `claims`.", nullable=True)
    is_passing: bool = column("As in `claims`.")
    is_teaching: bool = column("As in `claims`.")
    lasts_days: int = column("As in `claims`.", nullable=True)


class Facts(Table):
    """One promoted claim over one interval."""

    id: str = column("Made from the slot, the value and which interval this is.", unique=True)
    layer: str = column("Declared, or learned.", one_of=Literal["static", "dynamic"])
    slot: str = column("What kind of thing it is.", isin=list(SLOTS))
    value: str = column("What is believed.")
    first_seen: date = column("The date of its earliest evidence.")
    last_seen: date = column("The date of its latest evidence.")
    evidence_count: int = column("Independent stories and declarations behind it.", ge=1)
    provenance: str = column("`human` if declared, else `published`.", one_of=Provenance)
    status: str = column("Whether it holds now.", one_of=Literal["active", "superseded"])
    valid_from: date = column("When it began, or was first known.")
    valid_to: date = column("When it ended; null while active.", nullable=True)
    strength: str = column("That of its strongest evidence.", one_of=Strength)
    promoted_on: date = column("When its evidence became sufficient.")
    last_stated: date = column("When a post or an export last said it.", nullable=True)
    is_confirmed: bool = column(
        "Whether the owner has told it, confirmed it or said that it is over."
    )
    is_end_known: bool = column("If it ended and this is false, `valid_to` is only its last sign.")
    subject: str = column("What a stance is about, where a reader said so.", nullable=True)


class Candidates(Table):
    """One claim short of its threshold."""

    id: str = column("The id that it keeps once it is a fact.", unique=True)
    slot: str = column("What kind of thing is claimed.", isin=list(SLOTS))
    value: str = column("What is claimed.")
    evidence_count: int = column("Independent stories so far.", ge=1)
    needed: int = column("How many in all would promote it.", ge=1)
    strength: str = column("That of its strongest evidence.", one_of=Strength)
    last_seen: date = column("The date of its latest evidence.")


class Contradictions(Table):
    """One doubt about a fact: newer evidence opposes it, or later posts have not repeated it."""

    id: str = column("Made from the fact and what opposes it.", unique=True)
    slot: str = column("The slot in dispute.", isin=list(SLOTS))
    fact_id: str = column("The fact that was challenged.")
    old_value: str = column("The fact's value.")
    new_value: str = column("The rival value; null for an ending or an unread one.", nullable=True)
    status: str = column("Whether it is still in doubt.", one_of=Literal["open", "resolved"])
    old_quote: str = column("The fact's latest evidence at the time.")
    new_quote: str = column("The words that oppose it; `old_quote` again, if the doubt is silence.")
    old_seen: date = column("The date of `old_quote`.")
    new_seen: date = column("The date of `new_quote`.")
    resolution: str = column("How it was settled.", nullable=True)


class Citations(Table):
    """One piece of evidence bearing on one fact, candidate or contradiction."""

    subject_id: str = column("The fact, candidate or contradiction.")
    evidence_id: str = column("The evidence.")
    relation: str = column("How it bears.", one_of=Literal["supports", "ends", "opposes"])


class Freshness(Table):
    """One active fact or source, and how long ago its evidence was last renewed."""

    id: str = column("A fact's id, or `source:` and a platform.", unique=True)
    kind: str = column("What is being aged, such as `fact` or `source`.")
    label: str = column("The same, in words.")
    last_seen: date = column("The date of the newest evidence.")
    age_days: int = column("Days since then.", ge=0)
    state: str = column("By the slot's ages.", one_of=Literal["fresh", "aging", "stale"])
