"""Taking from an agent only what it can quote."""

from collections.abc import Sequence
from datetime import date
from operator import attrgetter
from typing import cast

from brain_schemas.ledger import Entry, NothingObserved, Observation, ObservationWithdrawal, Reading
from brain_schemas.slots import SLOTS
from brain_schemas.vocabulary import Event
from second_brain.errors import BrainError, NotFoundError
from second_brain.profile.current import inputs_signature, remember, snapshot
from second_brain.profile.lookup import slot_named
from second_brain.profile.observations import (
    EVENTS,
    MAX_VALUE,
    NOTICE,
    OBSERVER,
    is_line,
    item,
    standing,
)
from second_brain.profile.resolved_profile import resolve_now
from second_brain.storage import files, ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.published import IS_LEARNED_FROM
from second_brain.storage.rows import Row
from second_brain.text.quoting import whole_sentences
from second_brain.text.shortening import one_line

MAX_OBSERVER = 80
CLAIM = attrgetter(
    "document_id", "observer", "slot", "value", "event", "quote", "happened_on", "is_alongside"
)
SHOWN = "id, source, kind, url, title, published_at, text"


def observe(
    home: Home,
    document_id: str,
    slot: str,
    value: str,
    quote: str,
    *,
    event: str = "holds",
    happened_on: date | None = None,
    is_alongside: bool = False,
    subject: str = "",
    observer: str = OBSERVER,
) -> Row:
    """Record a claim, and say what it now supports. The same claim twice is recorded once."""
    from second_brain.profile.vetting import fault  # it loads the grammar

    slot = slot_named(slot)
    if value or event != "ends" or not SLOTS[slot].holds_one:  # "I quit" names nobody
        value = _line(value, "A value", MAX_VALUE)
    if event not in EVENTS:
        raise BrainError(f"There is no event called {event!r}. Use one of: {', '.join(EVENTS)}.")
    with ledger.holding(home.require()):
        entries = ledger.read(home)
        document = published_rows(home, entries, [document_id])[0]
        if happened_on and happened_on > document["published_at"].date() + NOTICE:
            raise BrainError(
                f"{happened_on} is over a year after {document_id} was published. "
                "Give the date that the sentence gives, or none."
            )
        quote = whole_sentences(quote, document["title"] or "", document["text"])
        if found := fault(slot, value, event, quote, is_bio=document["is_about"]):
            raise BrainError(f"The quote {found}.")
        read = Observation(
            document_id=document_id,
            observer=_line(observer, "An observer's name", MAX_OBSERVER),
            slot=slot,
            value=value,
            event=cast(Event, event),
            quote=quote,
            happened_on=happened_on,
            is_alongside=is_alongside,
            subject=_line(subject, "A subject", MAX_VALUE) if subject else None,
            story_id=document["story_id"],
            published_at=document["published_at"],
        )
        same = (one for one in standing(entries, Observation) if CLAIM(one) == CLAIM(read))
        entry = next(same, None) or ledger.append_held(home, read)
    return ledger.as_json(entry) | _outcome(home, item(entry).id)


def mark_read(home: Home, document_ids: Sequence[str], observer: str = OBSERVER) -> Row:
    """Record that documents were read, and hold nothing more."""
    if not document_ids:
        raise BrainError("No document was named. Give ids from `brain unread`.")
    name = _line(observer, "An observer's name", MAX_OBSERVER)
    ids = sorted(set(document_ids))
    published_rows(home, ledger.read(home.require()), ids)
    return ledger.as_json(ledger.append(home, NothingObserved(observer=name, document_ids=ids)))


def withdraw(home: Home, observer: str) -> Row:
    """Take back all that one observer has recorded. Its documents become unread again."""
    with ledger.holding(home.require()):
        entries = ledger.read(home)
        everyones: list[Observation | NothingObserved | Reading] = [
            *standing(entries, Observation),
            *standing(entries, NothingObserved),
            *standing(entries, Reading),
        ]
        own = [entry for entry in everyones if entry.observer == observer]
        if not own:
            known = ", ".join(sorted({entry.observer for entry in everyones})) or "none"
            raise NotFoundError(f"{observer!r} has observed nothing. The observers are: {known}.")
        ledger.append_held(
            home, ObservationWithdrawal(observer=observer, ids=[one.id for one in own])
        )
    snapshot(home)
    return {"observer": observer, "withdrawn": sum(isinstance(entry, Observation) for entry in own)}


def describe_outcome(observed: Row) -> str:
    claim = f"{observed['slot']}, {observed['value']}"
    outcomes = {
        "active": "It is a fact",
        "superseded": "It is over",
        "candidate": f"It is a candidate, with {observed['evidence_count']} of the "
        f"{observed['needed']} stories that it needs",
        "contested": "It contests a fact, which the owner will be asked about",
        "noted": "It changes no fact",
    }
    subject = f" ({observed['subject_id']})" if observed["subject_id"] else ""
    return f"Observed: {claim}. {outcomes[observed['status']]}{subject}."


def _outcome(home: Home, evidence_id: str) -> Row:
    signatures = (inputs_signature(home), files.signature(home.warehouse))
    resolution = resolve_now(home).resolution
    remember(home, resolution, *signatures)
    cited = {
        c["subject_id"]: c["relation"]
        for c in resolution.citations
        if c["evidence_id"] == evidence_id
    }
    rows = [row for row in (*resolution.facts, *resolution.candidates) if row["id"] in cited]
    row = min(
        rows, key=lambda row: ("supports", "ends", "opposes").index(cited[row["id"]]), default={}
    )
    status = row.get("status", "candidate") if row else "noted"
    return {
        "status": "contested" if row and cited[row["id"]] == "opposes" else status,
        "subject_id": row.get("id"),
        "evidence_count": row.get("evidence_count"),
        "needed": row.get("needed"),
    }


def published_rows(home: Home, entries: list[Entry], ids: list[str]) -> list[Row]:
    query = f"""SELECT {SHOWN}, story_id, is_about, {IS_LEARNED_FROM} AS is_public
        FROM documents WHERE id IN (SELECT unnest(?))"""
    asked = [one.encode(errors="replace").decode() for one in ids]
    found = {row["id"]: row for row in warehouse.rows(home, query, [asked])}
    forgotten = ledger.tombstones(entries)
    for one in ids:
        if one not in found or one in forgotten:
            raise NotFoundError(f"No document has the id {one!r}. Take one from `brain unread`.")
        if not found[one]["is_public"]:
            raise BrainError(
                f"{one} is not published, so it teaches nothing. "
                "Take a document from `brain unread`."
            )
    return [found[one] for one in ids]


def _line(text: str, what: str, longest: int) -> str:
    line = one_line(text)
    if not is_line(line, longest):
        raise BrainError(f"{what} has 1 to {longest} printable characters. Give one.")
    return line
