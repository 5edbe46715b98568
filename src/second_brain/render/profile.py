"""The pages about the profile."""

import re
from collections import defaultdict
from collections.abc import Sequence

from brain_schemas.slots import SLOTS
from second_brain.profile import career, wording
from second_brain.profile.lines import HEADINGS, contents, write_line
from second_brain.profile.user_profile import FIELDS, UserProfile
from second_brain.render.introduction import introduction, title
from second_brain.render.templating import render
from second_brain.storage.rows import Row
from second_brain.text.amounts import counted

Rows = Sequence[Row]
MOST_ROWS = 50
RECENT_WORK_DAYS = 5 * 365
LASTING_WORK = re.compile(r"^(?:Founded|Co-founded|Sold) |, an? (?:\w+ )?(?:book|novel)\b")
"""A company or a book stays in a bio, however old."""
NESTING = ("employer", "role", "location")
HISTORIES = (*NESTING, "education", "certification")
"""What is over stands with what is current, as in a CV."""
DETAILS = "Details"


def profile_page(declared: UserProfile, facts: Rows = (), quotes: Rows = ()) -> str:
    """`quotes` has one row of evidence for each `subject_id`."""
    by_fact = {quote["subject_id"]: quote for quote in quotes}
    active = [fact for fact in facts if fact["status"] == "active"]
    filled = {fact["slot"] for fact in active}
    return render(
        "profile.md.jinja",
        title=title(facts),
        introduction=introduction(facts),
        is_any_learned=any(fact["layer"] == "dynamic" for fact in facts),
        is_any_stale=any(fact["freshness"] == "stale" for fact in active),
        is_any_contested=any(fact["is_contested"] for fact in active),
        unfilled=[name for name in declared.unfilled if FIELDS[name].slot not in filled],
        is_job_known=not filled.isdisjoint(("employer", "role")),
        unread=declared.unread,
        contents=contents(facts),
        **_parts(facts, by_fact),
    )


def is_lapsed(fact: Row) -> bool:
    """Whether a learned fact is too old to stand among the current ones.

    A job or home is not. Nor is a topic, which would have ended had the author written on.
    """
    slot = SLOTS[fact["slot"]]
    is_old_work = fact["slot"] == "work" and fact["age_days"] > RECENT_WORK_DAYS
    is_old = (is_old_work and not LASTING_WORK.search(fact["value"])) or fact[
        "freshness"
    ] == "stale"
    return is_old and fact["layer"] == "dynamic" and not (slot.holds_one or slot.expires)


def _parts(facts: Rows, quotes: dict[str, Row]) -> dict[str, dict[str, list[Row]]]:
    """The `current`, `lapsed` and `earlier` parts of the page, each with its lines by heading."""
    said = {name: quote["quote"] for name, quote in quotes.items()}
    others = [fact for fact in facts if fact["slot"] not in NESTING]
    nested = career.jobs(facts, said) + career.homes(facts)
    nested += [(fact, []) for fact in sorted(others, key=_place)]
    parts: dict[str, dict[str, list[Row]]] = {"current": {}, "lapsed": {}, "earlier": {}}
    for fact, under in nested:
        slot, part = fact["slot"], "current"
        if fact["status"] != "active" and slot not in HISTORIES:
            part = "earlier"
        elif fact["status"] == "active" and is_lapsed(fact):
            part = "earlier" if slot == "work" else "lapsed"
        quote = None if (part, slot) == ("earlier", "topic") else quotes.get(fact["id"])
        below, shown = [], {said.get(fact["id"])}
        for one in under:  # a sentence often gives both the job and the role, and is shown once
            is_new = said.get(one["id"]) not in shown
            below.append(_entry(one, fact, quotes.get(one["id"]) if is_new else None))
            shown.add(said.get(one["id"]))
        heading = HEADINGS.get("employer" if slot == "role" else slot, DETAILS)
        parts[part].setdefault(heading, []).append(_entry(fact, None, quote) | {"under": below})
    return parts


def _place(fact: Row) -> tuple[int, ...]:
    """By slot. Then subjects go by how much was written on them, and the rest newest first."""
    weight = fact["evidence_count"] if fact["slot"] == "topic" else 0
    day = fact["valid_to"] or fact["last_seen"]
    return [*HEADINGS, *SLOTS].index(fact["slot"]), -weight, -day.toordinal()


def _entry(fact: Row, parent: Row | None, quote: Row | None) -> Row:
    if quote and not quote["source"] and quote["quote"] == fact["value"]:
        quote = None  # a declaration, which says no more than its line
    if quote and quote["quote"] != quote["title"]:
        quote = quote | {"quote": wording.excerpt(quote["quote"], fact["value"])}
    when = _when(fact, parent)
    when = "" if parent and when == _when(parent, None) else when
    note = "; ".join(filter(None, [when, wording.standing(fact, unconfirmed="")]))
    is_bold = not parent and fact["slot"] in NESTING
    return {"line": write_line(fact, note, is_bold=is_bold), "quote": quote}


def _when(fact: Row, parent: Row | None) -> str:
    if fact["slot"] == "topic" and fact["layer"] == "dynamic":
        return counted(fact["evidence_count"], "post")
    if parent and fact["slot"] == "location":
        return "the same home, named less exactly"
    is_dated = fact["is_start_known"] and (fact["slot"] in NESTING or not fact["last_stated"])
    if fact["status"] != "active" or is_dated:
        return wording.period(fact)
    is_sure = fact["freshness"] != "stale" and not fact["is_contested"]
    return "current" if is_sure and fact["slot"] in NESTING else ""


def freshness_page(freshness: Rows = (), team_section: str = "") -> str:
    facts = sorted(
        (row for row in freshness if row["kind"] == "fact"),
        key=lambda row: (row["age_days"], row["id"]),
    )
    return render(
        "freshness.md.jinja",
        sources=[row for row in freshness if row["kind"] == "source"],
        states={
            s: [row for row in facts if row["state"] == s] for s in ("stale", "aging", "fresh")
        },
        most=MOST_ROWS,
        team_section=team_section,
    )


def contradictions_page(contradictions: Rows = (), team_section: str = "") -> str:
    return render(
        "contradictions.md.jinja",
        open=[row for row in contradictions if row["status"] == "open"],
        resolved=[row for row in contradictions if row["status"] != "open"],
        slots=SLOTS,
        most=MOST_ROWS,
        team_section=team_section,
    )


def index_page(
    sources: Rows = (), facts: Rows = (), months: Sequence[str] = (), *, has_team: bool = False
) -> str:
    years: dict[str, list[str]] = defaultdict(list)
    for month in months:
        years[month[:4]].append(month)
    active = [fact for fact in facts if fact["status"] == "active"]
    return render(
        "index.md.jinja",
        sources=sources,
        has_team=has_team,
        active=len(active),
        superseded=len(facts) - len(active),
        years=sorted(years.items(), reverse=True),
    )
