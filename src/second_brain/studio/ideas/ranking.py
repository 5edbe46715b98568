"""From all that could be suggested to a short, varied list, less what the owner has answered."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from second_brain.storage.ids import make_id
from second_brain.storage.rows import Row
from second_brain.studio.items import StudioStore
from second_brain.text import wording
from second_brain.text.shortening import shortened

WEIGHTS = {"series": 1.0, "promise": 0.95, "goal": 0.95, "change": 0.9, "revisit": 0.85}
WEIGHTS |= {"draft": 0.8, "pillar": 0.75, "comment": 0.75, "note": 0.7, "specific": 0.7}
WEIGHTS |= {"sequel": 0.9, "anniversary": 0.85, "forecast": 0.75, "view": 0.65, "guide": 0.6}
WEIGHTS |= {"update": 0.65, "lookback": 0.4}
"""What readers were told to expect comes first."""
REPEAT = 0.55
"""What each suggestion of a kind does to the score of the next."""
OF_A_KIND = 3
"""One kind fills so many places at most, or half of a longer list."""
LONGEST_TEXT = 400


class OwnerState(NamedTuple):
    """What can change between runs."""

    store: StudioStore
    pillars: Collection[str]
    """The ids of those that are shown."""
    claims: Sequence[Row]
    """The profile's facts and candidates."""


def suggestion(
    kind: str,
    anchors: Sequence[object],
    text: str,
    reason: str,
    quotes: Sequence[tuple[str, str]],
    strength: float,
    about_id: str | None = None,
) -> Row:
    """Its id is made from `anchors` alone, and is that of the idea which it becomes if kept."""
    return {
        "id": make_id("idea", "suggested", kind, *anchors),
        "kind": kind,
        "text": shortened(text, LONGEST_TEXT),
        "reason": reason,
        "score": round(WEIGHTS[kind] * strength, 4),
        "about_id": about_id,
        "document_ids": [document for document, _ in quotes],
        "quotes": [quote for _, quote in quotes],
    }


def offered(rows: Iterable[Row], cited: Mapping[str, Row], state: OwnerState) -> list[Row]:
    """Those that still stand, each with its `sources`. `cited` has the posts that are public."""
    store, claims = state.store, {claim["id"] for claim in state.claims}
    active = {claim["id"] for claim in state.claims if claim.get("status") == "active"}
    avoided = [
        set(wording.terms(claim["value"]))
        for claim in state.claims
        if claim["slot"] == "avoid" and claim["id"] in active
    ]
    planned = {
        source
        for item in store.by_id.values()
        if item.id not in store.dropped
        for source in item.sources
    }
    found = []
    for row in rows:
        kind, about = row["kind"], row["about_id"]
        is_gone = {
            **dict.fromkeys(("pillar", "guide", "lookback"), about not in state.pillars),
            "goal": about not in claims,
            "anniversary": about not in active,
            "specific": about in store.dropped or about in planned,
        }
        if is_gone.get(kind) or not cited.keys() >= set(row["document_ids"]):
            continue
        pairs = zip(row["document_ids"], row["quotes"], strict=True)
        sources = [cited[document] | {"quote": quote or None} for document, quote in pairs]
        words = set(wording.terms(" ".join([row["text"], *row["quotes"]]))) if avoided else set()
        if not any(subject and subject <= words for subject in avoided):
            shown = {name: row[name] for name in row.keys() - {"document_ids", "quotes"}}
            found.append(dict(sorted(shown.items())) | {"sources": sources})
    return found


def shortlist(rows: Iterable[Row], store: StudioStore, limit: int) -> list[Row]:
    """The best that are neither kept nor dismissed. A post or pillar gives one, answered or not."""
    seen: Counter[str] = Counter()
    used: set[str] = set()
    ranked = []
    for row in sorted(rows, key=lambda row: (-row["score"], row["id"])):
        posts = (one["document_id"] for one in row["sources"][:1])
        origins = set(filter(None, [row.get("about_id"), *posts]))
        is_answered = row["id"] in store.by_id or row["id"] in store.dropped
        if (
            used.isdisjoint(origins)
            and not is_answered
            and seen[row["kind"]] < max(OF_A_KIND, limit // 2)
        ):
            ranked.append((-row["score"] * REPEAT ** seen[row["kind"]], row["id"], row))
            seen[row["kind"]] += 1
        used |= origins
    return [row for *_, row in sorted(ranked)[:limit]]
