"""What happened to an author, and when: jobs, moves, studies, and what they made and taught.

Only a quote or an export that gives a start or an end makes one. Otherwise it is a first mention.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import permutations

from second_brain.profile.names import SELF_EMPLOYED, is_short_for, key
from second_brain.storage.rows import Row

# slot: the kind of milestone, then how a start, a first mention and an end are put
WORDING = {
    "employer": ("job", "Joined {}", "Was at {} by then", "Left {}"),
    "role": ("job", "Became {}", "Was working as {} by then", ""),
    "client": ("job", "Began working for {}", "Had {} as a client by then", ""),
    "affiliation": ("job", "Became involved with {}", "Was involved with {} by then", "Left {}"),
    "location": ("move", "Moved to {}", "Was living in {} by then", ""),
    "education": ("study", "Education: {}", "Education: {}", ""),
    "certification": ("study", "Certification: {}", "Certification: {}", ""),
    "work": ("made", "{}", "{}", ""),
}
ALONE = ("job", "Became self-employed", "Was self-employed by then", "Ended self-employment")
TAUGHT = re.compile(
    r"(?i)^(?:taught|teach|spoke|presented|keynoted|mentor)"
    r"|^(?:gave|led|ran|hosted) .*\b(?:talk|course|workshop|class|lecture|keynote|tutorial)"
)
CITED = ("quote", "document_id", "title", "url", "source", "observer", "observed_at")


def milestones(facts: Sequence[Row], cited: Iterable[Row]) -> list[Row]:
    """Oldest first. `cited` has each citation with its evidence and its document, oldest first."""
    evidence: dict[str, list[Row]] = {}
    for row in cited:
        evidence.setdefault(row["subject_id"], []).append(row)
    found = [
        one
        for fact in facts
        if fact["slot"] in WORDING
        for one in _of_fact(fact, evidence.get(fact["id"], []), _is_within(fact, facts))
    ]
    order = list(WORDING)
    return sorted(
        found,
        key=lambda one: (one["day"], not one["is_end"], order.index(one["slot"]), one["text"]),
    )


def _is_within(job: Row, facts: Sequence[Row]) -> bool:
    """Whether the job before it was at the same employer, under a wider or narrower name."""
    before = (one for one in facts if one is not job and one["valid_to"] == job["valid_from"])
    return job["slot"] == "employer" and any(
        is_short_for(*pair)
        for one in before
        if one["slot"] == "employer"
        for pair in permutations([key("employer", one["value"]), key("employer", job["value"])])
    )


def _of_fact(fact: Row, evidence: list[Row], is_within: bool) -> Iterator[Row]:
    kind, began, mentioned, ended = (
        ALONE if fact["value"] == SELF_EMPLOYED else WORDING[fact["slot"]]
    )
    began = "Took a new role at {}" if is_within else began
    supports = [one for one in evidence if one["relation"] == "supports"]
    endings = [one for one in evidence if (one["relation"], one["event"]) == ("ends", "ends")]
    if endings and ended and fact["valid_to"] and fact["is_end_known"]:
        yield _milestone(fact, kind, ended, fact["valid_to"], endings[0]) | {"is_end": True}
    if not supports:
        return
    if kind == "made" and TAUGHT.search(fact["value"]):
        kind = "taught"
    start = next((one for one in supports if _gives_start(one, fact["valid_from"])), None)
    day = fact["valid_from"]
    since = (one for one in supports if one["observed_at"].date() >= day)
    first = start or next(since, supports[0])
    if not start and all(one["event"] in ("past", "ends") for one in supports) and kind != "made":
        mentioned = f"Looked back on {'living in' if kind == 'move' else 'time at'} {{}}"
        mentioned = mentioned if fact["slot"] in ("employer", "location") else ""
        day = first["observed_at"].date()
    if wording := began if start else mentioned:
        yield _milestone(fact, kind, wording, day, first) | {"is_dated": bool(start)}


def _gives_start(evidence: Row, start: date) -> bool:
    day = evidence["happened_on"] or evidence["observed_at"].date()
    if evidence["event"] == "starts":
        return bool(abs((day - start).days) <= 92)
    return bool(evidence["happened_on"] == start and evidence["event"] != "ends")


def _as_told(day: date, evidence: Row) -> str:
    """No more exact than its source: "in 2011" and "five years ago" are stored as days."""
    said = evidence["observed_at"].date()
    if not evidence["document_id"]:
        return day.isoformat()[: 7 if day.day == 1 and day != said else 10]
    if day.year < said.year - 8 and re.search(
        r"(?i)decades? (?:or so )?(?:ago|back)", evidence["quote"]
    ):
        return f"about {day.year}"
    if day == said or re.search(
        rf"\b0?{day.day}(?:st|nd|rd|th)?\b(?! (?:year|month|week|day))", evidence["quote"]
    ):
        return day.isoformat()
    is_years_ago = (
        day.year != said.year
        and abs(said - day).days > 360
        and day.month == said.month
        and day.day != 1
    )
    return day.isoformat()[: 4 if is_years_ago or (day.month, day.day) == (1, 1) else 7]


def _milestone(fact: Row, kind: str, wording: str, day: date, evidence: Row) -> Row:
    return {
        "day": day,
        "when": _as_told(day, evidence),
        "kind": kind,
        "slot": fact["slot"],
        "value": fact["value"],
        "text": wording.format(fact["value"]),
        "fact_id": fact["id"],
        "is_dated": True,
        "is_end": False,
        **{name: evidence[name] for name in CITED},
    }
