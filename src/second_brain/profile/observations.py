"""What readers and agents have found in published documents: ledger entries, as evidence."""

import re
from collections import defaultdict
from datetime import timedelta
from typing import TypeVar

from brain_schemas.ledger import Entry, Observation, ObservationWithdrawal, Reading
from brain_schemas.slots import SLOTS
from second_brain.profile.cues import TEMPORARY_DAYS, with_cues
from second_brain.profile.items import Item
from second_brain.profile.names import key
from second_brain.profile.reading.lexicon import SELF
from second_brain.profile.support import DISPOSAL, is_deed_unsaid, objection
from second_brain.storage.ids import make_id
from second_brain.text.sentences import marks
from second_brain.text.words import unaccented

E = TypeVar("E", bound=Entry)
EVENTS = ("starts", "holds", "ends", "past")
FLAGS = ("news", "back", "contract", "own", "temporary", "unsure")
ACHIEVEMENTS = ("education", "certification", "work")
GIVING_UP = re.compile(
    r"(?i)\b(?:drop(?:ped|ping)? out|quit|gave up|never finished|abandon|desist|abgebrochen|expire)"
)
ASIDE = re.compile(r"(?i)(?:as an?|como|en tant que|als) ")
"""Opens a sentence that names a trade in passing, and no job title: "As a developer, I…"."""
FRAGMENT = re.compile(r"(?:\S++\s++){0,11}\S*[\w)]")
"""A title, heading or list item: a few words with no stop."""
TIE = re.compile(
    r"\b(?:board|chair|committee|council|trustee|director|president|secretar|treasurer|found"
    r"|co-?found|organi[sz]|volunt|advis|mentor|editor|maintainer|judge|lead|affiliat|adjunct|join"
    r"|elected|appointed|serv(?:e|ing)|part of|member(?:ship)?\b|fellowship"
    r"|ambassador|mi?embr|mitglied|vorstand|ehrenamt|benevol|conse[ijl]|comit|junta|socio"
    r"|faco parte|formo parte|lid van|bestuur)"
    r"|член|волонт|理事|委員|会員|委员|会员|成员|회원"
)
"""Words for belonging to a body, in the commonest languages."""
OBSERVER = "agent"
MAX_VALUE = 300
NOTICE = timedelta(days=366)
"""How long after a document the event that it announces can be."""
FIRST_READING, LEAST_READING = 30_000, 1_500
"""In tokens, instructions included."""
LIMIT, BUDGET, LEAST_BUDGET = 25, 24_000, 500
"""Documents in a batch, and their characters in all."""
# A paragraph is a bio, not a fresh statement, once this many stories repeat it word for word.
BIO_STORIES, LONG_BIO_STORIES, LONG_BIO_WORDS = 3, 2, 8


def standing(entries: list[Entry], kind: type[E]) -> list[E]:
    """The entries of that kind that have not been withdrawn."""
    withdrawn = {
        one for entry in entries if isinstance(entry, ObservationWithdrawal) for one in entry.ids
    }
    return [entry for entry in entries if isinstance(entry, kind) and entry.id not in withdrawn]


def is_line(text: str, longest: int) -> bool:
    return 0 < len(text) <= longest and text.replace("\u200c", "").isprintable()


def item(entry: Observation) -> Item:
    row = {
        "id": make_id("ev", entry.id),
        "slot": entry.slot,
        "value": entry.value,
        "strength": _strength(entry),
        "event": "holds" if _is_achieved(entry) else entry.event,
        "origin": "agent",
        "observer": entry.observer,
        "document_id": entry.document_id,
        "story_id": entry.story_id,
        "quote": entry.quote,
        "observed_at": entry.published_at,
        "happened_on": entry.happened_on,
        "is_alongside": entry.is_alongside,
        "subject": entry.subject,
    }
    found = Item(**with_cues(row))
    if not entry.passage_id:
        return found
    is_change = entry.event in ("starts", "ends")
    return found._replace(
        is_return="back" in entry.flags,
        is_recollection=is_change and not entry.happened_on and "news" not in entry.flags,
        is_contract="contract" in entry.flags,
        is_own_business="own" in entry.flags,
        is_passing="unsure" in entry.flags,
        lasts_days=found.lasts_days or (TEMPORARY_DAYS if "temporary" in entry.flags else None),
    )


def _is_achieved(entry: Observation) -> bool:
    """A degree, a book or a sale is in the past, and stays true."""
    if entry.slot not in ACHIEVEMENTS or entry.event in ("starts", "holds"):
        return False
    if entry.slot == "work":
        return entry.event == "past" or bool(DISPOSAL.match(entry.value))
    return not GIVING_UP.search(entry.quote)


def _strength(entry: Observation) -> str:
    """One checked observation is enough. Those that 0.1.0 stored had only their quote checked."""
    is_checked = entry.passage_id or not objection(
        entry.slot, entry.value, entry.event, entry.quote, is_bio=True
    )
    is_aside = (entry.slot, entry.event) == ("role", "holds") and ASIDE.match(entry.quote)
    if entry.slot == "topic" or not is_checked or (entry.passage_id and _is_loose(entry)):
        return "inferred"
    if _is_a_description(entry):
        return "inferred"
    if entry.slot == "work" and is_deed_unsaid(entry.value, entry.quote):
        return "inferred"
    return "stated" if is_aside or "unsure" in entry.flags else "announced"


def _is_a_description(entry: Observation) -> bool:
    """Whether an employer is only a kind of body, such as "the federal government".

    That is mostly another way to speak of the named one, unless the author is starting there.
    """
    plain = entry.value.lower()
    if entry.slot != "employer" or entry.event == "starts" or not plain or plain not in entry.quote:
        return False
    from second_brain.profile.claims.nouns import kind_of  # it loads the grammar

    return kind_of(plain) in ("company", "school", "unit")


def _is_loose(entry: Observation) -> bool:
    """Whether a reader's quote names the value without tying it to the author.

    A job or home is weighed against its rivals. These have none, so one guess would stand for good.
    An unsure step that lies ahead is only a hope, and would come true by itself on its day.
    """
    is_ahead = entry.happened_on and entry.happened_on > entry.published_at.date()
    if SLOTS[entry.slot].holds_one or entry.event == "ends":
        return bool(is_ahead) and "unsure" in entry.flags
    plain = unaccented(entry.quote)
    if "unsure" in entry.flags or (entry.slot == "affiliation" and not TIE.search(plain)):
        return True
    may_be_title = entry.slot == "stance" or (entry.slot == "work" and "news" in entry.flags)
    return not may_be_title and bool(FRAGMENT.fullmatch(plain)) and not SELF.is_in(plain)


def answered(entries: list[Entry]) -> dict[str, set[str]]:
    """The marks of the sentences that a reader has answered in full, in each document."""
    found: dict[str, set[str]] = defaultdict(set)
    for one in standing(entries, Reading):
        if one.is_complete:
            found[one.document_id].update(one.marks, one.title_marks)
    return dict(found)


def joined(stored: list[Item], entries: list[Entry]) -> list[Item]:
    """Stored evidence, with the observations that stand now in place of those that stood then.

    An entry has its document's story and date as they were; a later run knows them better.
    """
    placed = {one.id: one for one in stored if one.origin == "agent"}
    rest = [one for one in stored if one.origin != "agent"]
    observed = [placed.get(one.id, one) for one in map(item, standing(entries, Observation))]
    counted = _counted_once(_reconciled(observed), rest) if observed else []
    return _not_replaced(rest, observed, answered(entries)) + counted


def _reconciled(observed: list[Item]) -> list[Item]:
    """Passages are read apart. In a post that announces a change, they are about that change.

    One passage's date serves the others, and what is said to hold is what is being left.
    """
    news: dict[tuple[str | None, str], list[Item]] = defaultdict(list)
    for one in observed:
        if one.event == "starts" and SLOTS[one.slot].holds_one and not one.is_recollection:
            news[one.document_id, one.slot].append(one)

    def reconciled(one: Item) -> Item:
        starts = news.get((one.document_id, one.slot), [])
        same = [s for s in starts if key(s.slot, s.value) == key(one.slot, one.value)]
        if one.event == "starts" and not one.happened_on:
            days = [start.happened_on for start in same if start.happened_on]
            return one._replace(happened_on=max(days), is_recollection=False) if days else one
        is_left = not same and any(s.when == s.seen and not s.is_alongside for s in starts)
        is_old = one.event == "holds" and is_left and not one.is_alongside
        return one._replace(strength="inferred") if is_old else one

    return list(map(reconciled, observed))


def _not_replaced(items: list[Item], observed: list[Item], read: dict[str, set[str]]) -> list[Item]:
    """Less the grammar's claims where a reader has answered, or an agent has for that slot."""
    quoted: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for one in observed:
        if one.strength != "inferred":
            quoted[one.document_id, one.slot].update(marks(one.quote))

    def is_replaced(one: Item) -> bool:
        done = (
            read.get(one.document_id or "", set()),
            quoted.get((one.document_id, one.slot), set()),
        )
        return any(some and not some.isdisjoint(marks(one.quote)) for some in done)

    return [i for i in items if i.origin != "post" or i.slot == "topic" or not is_replaced(i)]


def _counted_once(observed: list[Item], rest: list[Item]) -> list[Item]:
    """Give a sentence the story that the grammar gave it, and a pasted bio its first one."""
    read = [one for one in rest if one.origin == "post" and one.slot != "topic"]
    stories = {(one.document_id, one.slot): one.story_id for one in read}
    uses: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for one in (*read, *observed):
        uses[one.slot, one.quote].append(one)
    bios = {
        (slot, quote): min(some, key=lambda one: (one.observed_at, one.story_id)).story_id
        for (slot, quote), some in uses.items()
        if len({one.document_id for one in some})
        >= (LONG_BIO_STORIES if len(quote.split()) >= LONG_BIO_WORDS else BIO_STORIES)
    }
    return [
        one._replace(
            story_id=stories.get((one.document_id, one.slot))
            or bios.get((one.slot, one.quote), one.story_id)
        )
        for one in observed
    ]
