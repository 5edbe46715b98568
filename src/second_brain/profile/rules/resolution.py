"""From evidence, decisions, settings and a date to the rows of the profile's tables."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from brain_schemas.settings import Settings
from brain_schemas.slots import SLOTS
from second_brain.profile import names
from second_brain.profile.items import CONFIRMATION, STRENGTHS, Item
from second_brain.profile.owner import Rejection
from second_brain.profile.rules.timeline import Key, Timeline
from second_brain.profile.rules.tracks import Conflict, Track, shortfall
from second_brain.storage.ids import make_id

Row = dict[str, Any]
SLOT_ORDER = {slot: place for place, slot in enumerate(SLOTS)}


class Resolution(NamedTuple):
    facts: list[Row]
    """With `freshness`, `age_days` and `is_contested`, besides the table's columns."""
    candidates: list[Row]
    contradictions: list[Row]
    citations: list[Row]


def resolve(
    items: list[Item], rejections: list[Rejection], settings: Settings, today: date
) -> Resolution:
    key_of = _keys(items)

    def key(item: Item) -> str:
        return key_of(item.slot, item.value)

    refused: dict[tuple[str, str], list[Rejection]] = {}
    for rejection in rejections:
        refused.setdefault((rejection.slot, key_of(rejection.slot, rejection.value)), []).append(
            rejection
        )
    kept = [
        item
        for item in items
        if not any(one.covers(item) for one in refused.get((item.slot, key(item)), ()))
    ]
    timeline = Timeline(kept, key, settings, today)
    contested = {conflict.fact for conflict in timeline.conflicts if not conflict.resolution}
    candidates = timeline.candidates()
    facts = [_fact(track, key, track in contested, settings, today) for track in timeline.tracks]
    return Resolution(
        facts=sorted(facts, key=_fact_order),
        candidates=sorted(
            (_candidate(track, key, settings) for track in candidates),
            key=lambda row: (SLOT_ORDER[row["slot"]], row["value"], row["id"]),
        ),
        contradictions=sorted(
            (_contradiction(conflict, key) for conflict in timeline.conflicts),
            key=lambda row: (row["status"], -row["new_seen"].toordinal(), row["id"]),
        ),
        citations=list(_citations([*timeline.tracks, *candidates], timeline.conflicts)),
    )


def _keys(items: list[Item]) -> Callable[[str, str], str]:
    aliases = names.aliases((item.slot, item.value, item.short_name) for item in items)

    @cache
    def key_of(slot: str, value: str) -> str:
        key = (names.key(slot, value) or value) if value else ""
        return aliases.get((slot, key), key)

    return key_of


def _fact(track: Track, key: Key, is_contested: bool, settings: Settings, today: date) -> Row:
    is_declared = any(_is_declaration(item) for item in track.supports)
    age_days = max((today - track.last_seen).days, 0)
    return _claim(track, key) | {
        "layer": "static" if is_declared else "dynamic",
        "first_seen": min(item.seen for item in track.supports),
        "provenance": "human" if is_declared else "published",
        "status": "superseded" if track.valid_to else "active",
        "valid_from": track.valid_from,
        "valid_to": track.valid_to,
        "promoted_on": track.promoted_on,
        "age_days": age_days,
        "freshness": settings.state_at(track.slot, age_days),
        "is_contested": is_contested,
    }


def _candidate(track: Track, key: Key, settings: Settings) -> Row:
    # One that a fact outranks has its count, and lacks only the owner's word.
    missing = max(shortfall(track.supports, settings.thresholds), 1)
    claim = _claim(track, key)
    return claim | {"needed": claim["evidence_count"] + missing}


def _claim(track: Track, key: Key) -> Row:
    return {
        "id": track.id,
        "slot": track.slot,
        "value": _spelling(track, key),
        "last_seen": track.last_seen,
        "evidence_count": len(track.stories) + sum(item.stands_for - 1 for item in track.supports),
        "strength": max((item.strength for item in track.supports), key=STRENGTHS.index),
    }


def _spelling(track: Track, key: Key) -> str:
    """The owner's own spelling, else the commonest, else the fullest."""
    if len(track.supports) == 1:
        return track.supports[0].value
    exact = [item for item in track.supports if key(item) == track.key]
    if declared := [item for item in exact if _is_declaration(item)]:
        return max(reversed(declared), key=lambda item: item.is_told).value
    counts = Counter(item.value for item in exact)
    if track.slot == "work":
        # Best is one that says what the thing is; else the plainest, without a version number.
        described = [value for value in counts if ", a" in value]
        return max(sorted(described), key=len) if described else min(sorted(counts), key=len)
    return max(counts, key=lambda v: (names.key(track.slot, v) == track.key, counts[v], len(v), v))


def _is_declaration(item: Item) -> bool:
    return item.strength == "declared" and item.observer != CONFIRMATION


def _contradiction(conflict: Conflict, key: Key) -> Row:
    newest = conflict.items[-1]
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


def _citations(tracks: list[Track], conflicts: list[Conflict]) -> Iterator[Row]:
    def cite(subject: str, items: list[Item], relation: str) -> Iterator[Row]:
        for item in items:
            yield {"subject_id": subject, "evidence_id": item.id, "relation": relation}

    for track in tracks:
        ending = [track.closed_by] if track.closed_by else []
        yield from cite(track.id, [i for i in track.supports if i not in ending], "supports")
        yield from cite(track.id, ending, "ends")
    for conflict in conflicts:
        yield from cite(_conflict_id(conflict), [conflict.old], "supports")
        yield from cite(_conflict_id(conflict), conflict.items, "opposes")
        if not conflict.resolution:
            yield from cite(conflict.fact.id, conflict.items, "opposes")


def _fact_order(fact: Row) -> tuple[object, ...]:
    newest_first = -(fact["valid_to"] or fact["last_seen"]).toordinal()
    return (SLOT_ORDER[fact["slot"]], fact["status"], newest_first, fact["value"], fact["id"])
