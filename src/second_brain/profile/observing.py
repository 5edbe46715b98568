"""Handing published documents to an agent, and taking back only what it can quote."""

from collections.abc import Sequence
from datetime import date, timedelta
from operator import attrgetter
from typing import Any, cast

from brain_schemas.ledger import Entry, NothingObserved, Observation, ObservationWithdrawal
from brain_schemas.vocabulary import Event
from second_brain.errors import BrainError, NotFoundError
from second_brain.profile.current import inputs_signature, remember, snapshot
from second_brain.profile.decisions import slot_named
from second_brain.profile.observations import (
    BUDGET,
    EVENTS,
    LEAST_BUDGET,
    LIMIT,
    OBSERVER,
    item,
    standing,
)
from second_brain.profile.resolving import resolve_now
from second_brain.storage import files, ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.published import IS_PUBLISHED
from second_brain.text.quoting import whole_sentences

Row = dict[str, Any]
MAX_VALUE, MAX_OBSERVER = 300, 80
NOTICE = timedelta(days=366)
"""How long after a document the event that it announces can be."""
CLAIM = attrgetter(
    "document_id", "observer", "slot", "value", "event", "quote", "happened_on", "is_alongside"
)
SHOWN = "id, source, kind, url, title, published_at, text"


def unread(
    home: Home,
    limit: int = LIMIT,
    budget: int = BUDGET,
    *,
    document_id: str | None = None,
    offset: int = 0,
) -> Row:
    """The newest published `documents` that no agent has read, and how many `remaining` in all.

    One that is longer than the budget comes alone, in parts: ask for it from its `next_offset`.
    """
    if limit < 1 or budget < LEAST_BUDGET or offset < 0:
        raise BrainError(
            f"A batch needs a limit of 1 or more, a budget of {LEAST_BUDGET} characters or more, "
            "and an offset that is not negative."
        )
    if offset and not document_id:
        raise BrainError("An offset is a place in one document. Name the document too.")
    entries = ledger.read(home.require())
    done = ledger.tombstones(entries)
    done.update(entry.document_id for entry in standing(entries, Observation))
    done.update(*(entry.document_ids for entry in standing(entries, NothingObserved)))
    with_ids = (
        f"FROM documents WHERE {IS_PUBLISHED} AND published_at IS NOT NULL "
        "AND id NOT IN (SELECT unnest(string_split(?, ' ')))"
    )
    skip = [" ".join(done)]  # one string, as a long list is slow to hand to DuckDB
    remaining = warehouse.rows(home, f"SELECT count(*) AS n {with_ids}", skip)[0]["n"]
    if document_id:
        row = _published(home, entries, [document_id])[0]
        found = [{name: row[name] for name in SHOWN.split(", ")} | {"text": row["text"][offset:]}]
    else:
        most = min(limit, budget)
        query = f"SELECT {SHOWN} {with_ids} ORDER BY published_at DESC, id LIMIT {most}"
        found = warehouse.rows(home, query, skip)
    return {"documents": _within(found, budget, offset), "remaining": remaining}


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
    observer: str = OBSERVER,
) -> Row:
    """Record a claim, and say what it now supports. The same claim twice is recorded once."""
    slot, value = slot_named(slot), _line(value, "A value", MAX_VALUE)
    if event not in EVENTS:
        raise BrainError(f"There is no event called {event!r}. Use one of: {', '.join(EVENTS)}.")
    with ledger.holding(home.require()):
        entries = ledger.read(home)
        document = _published(home, entries, [document_id])[0]
        if happened_on and happened_on > document["published_at"].date() + NOTICE:
            raise BrainError(
                f"{happened_on} is over a year after {document_id} was published. "
                "Give the date that the sentence gives, or none."
            )
        read = Observation(
            document_id=document_id,
            observer=_line(observer, "An observer's name", MAX_OBSERVER),
            slot=slot,
            value=value,
            event=cast(Event, event),
            quote=whole_sentences(quote, document["title"] or "", document["text"]),
            happened_on=happened_on,
            is_alongside=is_alongside,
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
    _published(home, ledger.read(home.require()), ids)
    return ledger.as_json(ledger.append(home, NothingObserved(observer=name, document_ids=ids)))


def withdraw(home: Home, observer: str) -> Row:
    """Take back all that one observer has recorded. Its documents become unread again."""
    with ledger.holding(home.require()):
        entries = ledger.read(home)
        everyones: list[Observation | NothingObserved] = [
            *standing(entries, Observation),
            *standing(entries, NothingObserved),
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


def describe_batch(batch: Row) -> str:
    parts = []
    for one in batch["documents"]:
        head = f"=== {one['id']}  {one['published_at']:%Y-%m-%d}  {one['source']} {one['kind']}"
        rest = (
            one["next_offset"]
            and f"[It goes on: ask for this document from offset {one['next_offset']}.]"
        )
        parts.append("\n".join(filter(None, [head, one["title"], one["text"], rest])))
    return "\n\n".join(parts) or "Nothing is unread."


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


def _published(home: Home, entries: list[Entry], ids: list[str]) -> list[Row]:
    query = f"SELECT {SHOWN}, provenance, story_id FROM documents WHERE id IN (SELECT unnest(?))"
    asked = [one.encode(errors="replace").decode() for one in ids]
    found = {row["id"]: row for row in warehouse.rows(home, query, [asked])}
    forgotten = ledger.tombstones(entries)
    for one in ids:
        if one not in found or one in forgotten:
            raise NotFoundError(f"No document has the id {one!r}. Take one from `brain unread`.")
        if found[one]["provenance"] != "published" or not found[one]["published_at"]:
            raise BrainError(
                f"{one} is not published (it is {found[one]['provenance']}), so it teaches "
                "nothing. Take a document from `brain unread`."
            )
    return [found[one] for one in ids]


def _within(documents: list[Row], budget: int, offset: int) -> list[Row]:
    batch: list[Row] = []
    for document in documents:
        text = document["text"]
        if len(text) <= budget:
            batch.append(document | {"next_offset": None})
            budget -= len(text)
            continue
        if not batch:
            breaks = (text.rfind(mark, budget // 2, budget) + len(mark) for mark in ("\n", ". "))
            end = next((place for place in breaks if place > budget // 2), budget)
            batch.append(document | {"text": text[:end], "next_offset": offset + end})
        break
    return batch


def _line(text: str, what: str, longest: int) -> str:
    line = " ".join(text.split())
    if not 0 < len(line) <= longest or not line.replace("\u200c", "").isprintable():
        raise BrainError(f"{what} has 1 to {longest} printable characters. Give one.")
    return line
