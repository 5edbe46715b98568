"""From evidence, decisions, settings and a date to the rows of the profile's tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile import names
from second_brain.profile.items import CONFIRMATION, STRENGTHS, Item
from second_brain.profile.owner import Rejection
from second_brain.profile.rules.intervals import NOTICE, Conflict, Interval, shortfall
from second_brain.profile.rules.standing import Key
from second_brain.profile.rules.timeline import Timeline
from second_brain.storage.ids import make_id
from second_brain.storage.rows import Row

SLOT_ORDER = {slot: place for place, slot in enumerate(SLOTS)}


class Resolution(NamedTuple):
    facts: list[Row]
    """With `freshness`, `age_days`, `is_contested` and `is_start_known`, besides the columns."""
    candidates: list[Row]
    contradictions: list[Row]
    citations: list[Row]
    changes_on: date
    """The first day on which time alone could give other rows, their `age_days` aside."""


def resolve(
    items: list[Item], rejections: list[Rejection], settings: Settings, today: date
) -> Resolution:
    key_of = _keys(items)

    def key(item: Item) -> str:
        return key_of(item.slot, item.value)

    refused: dict[tuple[str, str], list[Rejection]] = defaultdict(list)
    for one in rejections:
        refused[one.slot, key_of(one.slot, one.value)].append(one)
    kept, rejected = [], []
    for item in items:
        covering = [one for one in refused.get((item.slot, key(item)), ()) if one.covers(item)]
        rejected += [(item, one.at.date()) for one in covering if item.is_quoted]
        kept += [] if covering else [item]
    # The title in a sentence that gave a wrong employer was misread with it.
    misread = {(one.document_id, one.quote) for one, _ in rejected if one.slot == "employer"}
    misread -= {(one.document_id, one.quote) for one in kept if one.slot == "employer"}
    kept = [i for i in kept if i.slot != "role" or (i.document_id, i.quote) not in misread]
    timeline = Timeline(_spelled_out(kept, key), key, settings, today)
    for item, day in rejected:
        timeline.keep_ended(item, day)
    contested = {conflict.fact for conflict in timeline.conflicts if not conflict.resolution}
    candidates = timeline.candidates()
    facts = [_fact(one, key, one in contested, settings, today) for one in timeline.intervals]
    return Resolution(
        facts=sorted(facts, key=_fact_order),
        candidates=sorted(
            (_candidate(interval, key, settings) for interval in candidates),
            key=lambda row: (SLOT_ORDER[row["slot"]], row["value"], row["id"]),
        ),
        contradictions=sorted(
            (_contradiction(conflict, key) for conflict in timeline.conflicts),
            key=lambda row: (row["status"], -row["new_seen"].toordinal(), row["id"]),
        ),
        citations=list(_citations([*timeline.intervals, *candidates], timeline.conflicts)),
        changes_on=_next_change(kept, [*timeline.intervals, *candidates], settings, today),
    )


def _spelled_out(items: list[Item], key: Key) -> list[Item]:
    """With the full name for an employer's initials, so that each of its spells is named alike."""
    jobs = [item for item in items if item.slot == "employer" and item.is_quoted and item.value]
    spellings = sorted({(key(one), one.value) for one in jobs})
    full = {name: value for name, value in spellings if names.key("employer", value) == name}
    short = {one.id: full.get(key(one), one.value) for one in jobs if one.value.isupper()}
    return [item._replace(value=short[item.id]) if item.id in short else item for item in items]


def _next_change(
    items: list[Item], claims: list[Interval], settings: Settings, today: date
) -> date:
    """An event falls due, or a claim lapses or ages."""
    days = [day for item in items for day in (item.when, item.seen)]
    for claim in claims:
        days += settings.days_of_aging(claim.slot, claim.last_seen)
        days += [claim.lapses_on + timedelta(1)] if claim.lapses_on else []
    return min((day for day in days if day > today), default=date.max)


def _keys(items: list[Item]) -> Callable[[str, str], str]:
    aliases = names.aliases((item.slot, item.value, item.short_name) for item in items)

    @cache
    def key_of(slot: str, value: str) -> str:
        key = (names.key(slot, value) or value) if value else ""
        return aliases.get((slot, key), key)

    return key_of


def _fact(interval: Interval, key: Key, is_contested: bool, settings: Settings, today: date) -> Row:
    is_declared = any(_is_declaration(item) for item in interval.supports)
    age_days = max((today - interval.last_seen).days, 0)
    stated = [item.seen for item in interval.supports if item.origin != "owner"]
    is_end_known = _is_end_known(interval, settings)
    last_sign = max(filter(None, [interval.last_seen, interval.valid_from]))
    return _claim(interval, key) | {
        "layer": "static" if is_declared else "dynamic",
        "first_seen": min(item.seen for item in interval.supports),
        "provenance": "human" if is_declared else "published",
        "status": "superseded" if interval.valid_to else "active",
        "valid_from": interval.valid_from,
        "valid_to": interval.valid_to if is_end_known else interval.valid_to and last_sign,
        "promoted_on": interval.promoted_on,
        "last_stated": max(stated, default=None),
        "is_confirmed": any(
            i and i.origin == "owner" for i in [*interval.supports, *interval.endings]
        ),
        "is_start_known": _is_start_known(interval),
        "is_end_known": is_end_known,
        "subject": interval.subject,
        "age_days": age_days,
        "freshness": settings.state_at(interval.slot, age_days),
        "is_contested": is_contested,
    }


def _is_start_known(fact: Interval) -> bool:
    """Whether `valid_from` is when it began, and not merely when it first came up."""
    began = fact.valid_from or date.min
    return began < min(item.seen for item in fact.supports) or any(
        item.event == "starts" and item.when <= began + NOTICE for item in fact.supports
    )


def _is_end_known(fact: Interval, settings: Settings) -> bool:
    """Finding something over, long after the last sign of it, does not say when it ended."""
    cause = fact.closed_by
    if not cause or not fact.valid_to:
        return False
    if cause.origin == "owner" and cause.event == "ends" and not cause.happened_on:
        return False
    if _is_dated_before(cause, fact):
        return False
    is_news = cause.event != "holds" and cause.origin != "owner" and not cause.is_recollection
    is_dated = cause.happened_on or is_news
    silence = (fact.valid_to - fact.last_seen).days
    was_seen = any(one.event != "ends" for one in fact.supports)
    return bool(is_dated) or (was_seen and settings.state_at(fact.slot, silence) == "fresh")


def _is_dated_before(successor: Item, fact: Interval) -> bool:
    """A start that the owner dates before a fact even began cannot be the day that it ended."""
    is_start = successor.origin == "owner" and successor.event != "ends"
    return is_start and (successor.happened_on or date.max) < (fact.valid_from or date.min)


def _candidate(interval: Interval, key: Key, settings: Settings) -> Row:
    # One that a fact outranks has its count, and lacks only the owner's word.
    missing = max(shortfall(interval.supports, settings.thresholds), 1)
    claim = _claim(interval, key)
    return claim | {"needed": claim["evidence_count"] + missing}


def _claim(interval: Interval, key: Key) -> Row:
    return {
        "id": interval.id,
        "slot": interval.slot,
        "value": _spelling(interval, key),
        "last_seen": interval.last_seen,
        "evidence_count": len(interval.stories)
        + sum(item.stands_for - 1 for item in interval.supports),
        "strength": max((item.strength for item in interval.supports), key=STRENGTHS.index),
    }


def _spelling(interval: Interval, key: Key) -> str:
    """With the full stop of "Inc." or "Ph.D.", where the author writes one."""
    value = _best_spelling(interval, key)
    has_stop = value.endswith((" Inc", ".D")) and any(
        f"{value}." in i.quote for i in interval.supports
    )
    return f"{value}." if has_stop else value


def _best_spelling(interval: Interval, key: Key) -> str:
    """The owner's own spelling, else the commonest, else the fullest short of an "Inc"."""
    if len(interval.supports) == 1:
        return interval.supports[0].value
    exact = [item for item in interval.supports if key(item) == interval.key]
    if declared := [item for item in exact if _is_declaration(item)]:
        return max(reversed(declared), key=lambda item: item.is_told).value
    counts = Counter(item.value for item in exact)
    if interval.slot == "work":
        # Best is one that says what the thing is; else the plainest, without a version number.
        described = [value for value in counts if ", a" in value]
        return max(sorted(described), key=len) if described else min(sorted(counts), key=len)

    def worth(value: str) -> tuple[object, ...]:
        is_full = names.key(interval.slot, value) == interval.key
        return is_full, counts[value], not names.has_legal_form(value), len(value), value

    return max(counts, key=worth)


def _is_declaration(item: Item) -> bool:
    return item.strength == "declared" and item.observer != CONFIRMATION


def _contradiction(conflict: Conflict, key: Key) -> Row:
    newest = max(reversed(conflict.items), key=lambda item: item.strength != "inferred")
    return {
        "id": _conflict_id(conflict),
        "slot": conflict.fact.slot,
        "fact_id": conflict.fact.id,
        "old_value": _spelling(conflict.fact, key),
        "new_value": _spelling(conflict.rival, key) if conflict.rival else None,
        "status": "resolved" if conflict.resolution else "open",
        "old_quote": conflict.old.quote,
        "new_quote": newest.quote,
        "old_seen": conflict.old.seen,
        "new_seen": newest.seen,
        "resolution": conflict.resolution,
    }


def _conflict_id(conflict: Conflict) -> str:
    return make_id("con", conflict.fact.id, conflict.items[0].id)


def _citations(intervals: list[Interval], conflicts: list[Conflict]) -> Iterator[Row]:
    def cite(subject: str, items: list[Item], relation: str) -> Iterator[Row]:
        for item in items:
            yield {"subject_id": subject, "evidence_id": item.id, "relation": relation}

    for interval in intervals:
        ending = [interval.closed_by] if interval.closed_by else []
        yield from cite(interval.id, [i for i in interval.supports if i not in ending], "supports")
        yield from cite(interval.id, ending, "ends")
    for conflict in conflicts:
        yield from cite(_conflict_id(conflict), [conflict.old], "supports")
        opposing = [item for item in conflict.items if item is not conflict.old]
        yield from cite(_conflict_id(conflict), opposing, "opposes")
        if not conflict.resolution:
            yield from cite(conflict.fact.id, opposing, "opposes")


def _fact_order(fact: Row) -> tuple[object, ...]:
    newest_first = -(fact["valid_to"] or fact["last_seen"]).toordinal()
    return (SLOT_ORDER[fact["slot"]], fact["status"], newest_first, fact["value"], fact["id"])
