"""What stands behind any id."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from brain_schemas.slots import SLOTS
from second_brain.errors import NotFoundError
from second_brain.profile import lookup
from second_brain.profile.current import inputs_signature, snapshot
from second_brain.profile.items import STRENGTHS
from second_brain.profile.resolved_profile import ResolvedProfile, resolve_now
from second_brain.profile.wording import is_undated, standing
from second_brain.recall import why_studio
from second_brain.storage import cache, warehouse
from second_brain.storage.home import Home
from second_brain.storage.rows import Row

MOST_QUOTES = 20


def why(home: Home, target: str, *, include_private: bool = False) -> Row:
    """The thing's own fields, its `kind`, and its `evidence`, oldest first.

    A fact can also be named by its value, with or without its slot.
    """
    for explain in EXPLAINERS:
        if answer := explain(home.require(), target.strip("` "), include_private):
            return answer
    words = target.split()
    if words and not lookup.ID.fullmatch(words[0]):
        known = snapshot(home)
        claims = lookup.current_first([*known["facts"], *known["candidates"]])
        try:
            return why(home, lookup.claim_named(words, claims)["id"])
        except NotFoundError as unknown:
            return _remembered(home, words, unknown)
    raise NotFoundError(f"Nothing has the id {target!r}. Ids are in `brain profile` and in brain/.")


def describe(answer: Row) -> str:
    """An answer in words."""
    lines = [answer["summary"]]
    evidence = answer["evidence"]
    if len(evidence) > MOST_QUOTES:
        lines += ["", f"The latest {MOST_QUOTES} of {len(evidence)} quotes:"]
    for item in evidence[-MOST_QUOTES:]:
        where = item["title"] or item["source"] or item["observer"]
        where = f"The owner's word ({where})" if item["origin"] == "owner" else where
        about = item.get("relation") or f"{item['slot']}: {item['value']}"
        cited = "  ".join(filter(None, [where, item["url"], item["document_id"]]))
        lines += ["", f"{item['observed_at']:%Y-%m-%d}  {item['strength']}, {about}"]
        lines += [f"  “{item['quote']}”", f"  {cited}"]
        lines += [f"  Read by a model ({item['observer']})"] if item["origin"] == "agent" else []
    return "\n".join(lines)


@lru_cache(maxsize=1)
def _resolved(root: Path, *inputs: object) -> ResolvedProfile:
    """A server is asked about one fact after another."""
    return resolve_now(Home(root))


def _claim(home: Home, target: str, include_private: bool) -> Row | None:
    if not target.startswith(("fact_", "con_")):
        return None
    resolved = _resolved(home.root, inputs_signature(home), *cache.fingerprint(home.warehouse))
    found = resolved.resolution
    kinds = {
        "fact": (found.facts, _fact_summary),
        "candidate": (found.candidates, _candidate_summary),
        "contradiction": (found.contradictions, _contradiction_summary),
    }
    for kind, (rows, summarise) in kinds.items():
        for row in rows:
            if row["id"] == target:
                summary = f"{SLOTS[row['slot']].label}: {summarise(row)}"
                evidence = _cited(home, resolved, target)
                if row.get("is_contested") and all(e["relation"] != "opposes" for e in evidence):
                    summary += "\nNothing speaks against it, but later posts have not repeated it."
                return row | {"kind": kind, "summary": summary, "evidence": evidence}
    return None


def _remembered(home: Home, words: list[str], unknown: NotFoundError) -> Row:
    """What the posts speak of only as past is no fact, since nothing dates it."""
    past = [item._asdict() for item in resolve_now(home).items if item.event == "past"]
    try:
        named = lookup.claim_named(words, past)
    except NotFoundError:
        raise unknown from None
    slot, value = named["slot"], named["value"]
    same = [i for i in past if i["slot"] == slot and lookup.is_same(slot, i["value"], value)]
    summary = (
        f"{SLOTS[slot].label}: {value}\nOnly spoken of as past. To put it in your history, "
        "give its dates with `brain tell … --since … --until`."
    )
    about = {"kind": "past", "slot": slot, "value": value, "summary": summary}
    return about | {"evidence": _with_documents(home, same)}


def _fact_summary(fact: Row) -> str:
    if not fact["valid_to"]:
        since = "since" if fact["is_start_known"] else "since at least"
        state = f"Active {since} {fact['valid_from']}"
    elif is_undated(fact):
        state = "Superseded: its dates are unknown"
    elif fact["is_end_known"]:
        state = f"Superseded: it held from {fact['valid_from']} to {fact['valid_to']}"
    else:
        state = f"Superseded: it held from {fact['valid_from']}, and its end is unknown"
    state = "; ".join(filter(None, [state, standing(fact)]))
    return f"{fact['value']}\n{state}. Evidence count: {fact['evidence_count']}."


def _candidate_summary(row: Row) -> str:
    return f"{row['value']}\nA candidate, with {row['evidence_count']} of {row['needed']} needed."


def _contradiction_summary(row: Row) -> str:
    state = f"Resolved: {row['resolution']}" if row["resolution"] else "Open"
    return f"{row['old_value']}, or {row['new_value'] or 'no longer'}?\n{state}."


def _cited(home: Home, resolved: ResolvedProfile, target: str) -> list[Row]:
    relations = {
        c["evidence_id"]: c["relation"]
        for c in resolved.resolution.citations
        if c["subject_id"] == target
    }
    cited = [item for item in resolved.items if item.id in relations]
    cited.sort(key=lambda item: STRENGTHS.index(item.strength))
    # One sentence can say a thing twice. It is shown once, at its strongest.
    once = {(i.document_id or i.id, i.quote, relations[i.id]): i for i in cited}
    return _with_documents(
        home, [i._asdict() | {"relation": relations[i.id]} for i in once.values()]
    )


def _with_documents(home: Home, items: list[Row]) -> list[Row]:
    ids = list({item["document_id"] for item in items} - {None})
    query = "SELECT id, title, url, source FROM documents WHERE id IN (SELECT unnest(?))"
    documents = {row.pop("id"): row for row in warehouse.rows(home, query, [ids])} if ids else {}
    blank = dict.fromkeys(("title", "url", "source"))
    ordered = sorted(items, key=lambda item: (item["observed_at"], item["id"]))
    return [item | documents.get(item["document_id"], blank) for item in ordered]


def _document(home: Home, target: str, include_private: bool) -> Row | None:
    query = """
        SELECT d.* EXCLUDE (links, version), d.kind AS document_kind, i.name AS file,
            (SELECT list(o.id ORDER BY o.id) FROM documents o
             WHERE o.story_id = d.story_id AND o.id != d.id AND NOT o.is_private) AS same_story
        FROM documents d LEFT JOIN imports i ON i.id = d.import_id
        WHERE ? IN (d.id, d.story_id) AND (? OR NOT d.is_private) ORDER BY d.published_at LIMIT 1"""
    if not target.startswith(("doc_", "story_")):
        return None
    for row in warehouse.rows(home, query, [target, include_private]):
        day = f", {row['published_at']:%Y-%m-%d}" if row["published_at"] else ""
        lines = [
            row["title"] or row["text"][:100].partition("\n")[0],
            f"A {row['source']} {row['kind']} ({row['provenance']}{day}), from {row['file']}.",
            row["url"],
            row["same_story"] and f"The same story as: {', '.join(row['same_story'][:10])}",
        ]
        items = [i._asdict() for i in resolve_now(home).items if i.document_id == row["id"]]
        lineage = why_studio.of_document(home, row, include_private)
        summary = "\n".join([*filter(None, lines), *why_studio.describe(lineage)])
        return (
            row
            | lineage
            | {
                "kind": "document",
                "summary": summary,
                "evidence": _with_documents(home, items),
            }
        )
    return None


def _import(home: Home, target: str, include_private: bool) -> Row | None:
    if not target.startswith("imp_"):
        return None
    query = "FROM imports WHERE id = ? AND (? OR NOT is_private)"
    for row in warehouse.rows(home, query, [target, include_private]):
        rejected = warehouse.rows(home, "FROM rejected_rows WHERE import_id = ?", [target])
        outcomes = ("read", "kept", "duplicate", "skipped", "rejected")
        lines = [
            f"{row['name']}, in {row['archive']} ({row['archive_id']})",
            "Rows: " + ", ".join(f"{row[f'rows_{outcome}']:,} {outcome}" for outcome in outcomes),
            *(f"  line {bad['position']}: {bad['reason']}" for bad in rejected[:MOST_QUOTES]),
        ]
        return row | {"kind": "import", "summary": "\n".join(lines), "evidence": []}
    return None


EXPLAINERS: list[Callable[[Home, str, bool], Row | None]] = [
    _claim,
    _document,
    _import,
    why_studio.explain,
]
