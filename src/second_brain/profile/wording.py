"""How a fact's dates and standing are put, wherever it is shown."""

import re

from brain_schemas.slots import SLOTS
from second_brain.storage.rows import Row
from second_brain.text.shortening import one_line, shortened

LONGEST_QUOTE = 220


def claim(row: Row) -> str:
    return f"{SLOTS[row['slot']].label}: {row['value']}"


def month(day: object) -> str:
    """A date, or its ISO text, as `2024-03`."""
    return str(day)[:7]


def standing(fact: Row, *, unconfirmed: str = "not confirmed") -> str:
    """How far to trust a fact: "last stated 2024-03, not confirmed, stale".

    What was declared and is neither stale nor contested needs no words.
    """
    is_active = fact["status"] == "active"
    is_stale = is_active and fact["freshness"] == "stale"
    parts = []
    if fact["layer"] == "dynamic":
        parts += [f"last stated {month(fact['last_stated'])}"] if fact["last_stated"] else []
        answered = "confirmed" if is_active else "reviewed"
        parts.append(answered if fact["is_confirmed"] else unconfirmed)
    elif is_stale:
        parts.append(f"declared {month(fact['last_seen'])}")
    parts += ["stale"] if is_stale else []
    parts += ["contested"] if is_active and fact["is_contested"] else []
    return ", ".join(filter(None, parts))


def period(fact: Row) -> str:
    """When a fact held. A start or an end that nobody gave is not made up."""
    start = _as_told(fact, "valid_from", "-01-01")
    if fact["status"] == "active":
        return f"since {start}"
    if is_undated(fact) or not (fact["is_start_known"] or fact["is_end_known"]):
        return "dates unknown"
    if not fact["is_end_known"]:
        return f"from {start}, end unknown"
    end = _as_told(fact, "valid_to", "-12-31")
    if fact["valid_from"] == fact["valid_to"] or not fact["is_start_known"]:
        return f"until {end}"
    return f"in {end}" if start == end else f"{start} to {end}"


def is_undated(fact: Row) -> bool:
    """Whether its only date is the day on which the owner said that it is over."""
    return _is_only_told(fact) and fact["first_seen"] == fact["valid_from"] == fact["valid_to"]


def mention(quote: str, value: str) -> re.Match[str] | None:
    """Where a quote names a value, or one part of a name such as "glazes & kilns"."""
    parts = [value, *re.split(r", | & ", value)]
    found = (re.search(rf"(?<!\w){re.escape(one)}(?!\w)", quote, re.I) for one in parts if one)
    return next(filter(None, found), None)


def excerpt(quote: str, value: str) -> str:
    """A quote on one line. A long one is cut between words, around the value."""
    text = one_line(quote).removeprefix("# ")
    if len(text) <= LONGEST_QUOTE:
        return text
    rarest_first = sorted(value.split(), key=len, reverse=True)[:5]
    found = next(filter(None, (mention(text, one) for one in [value, *rarest_first])), None)
    if not found or found.end() < LONGEST_QUOTE - 20:
        return shortened(text, LONGEST_QUOTE)
    start = min(found.end() - LONGEST_QUOTE * 2 // 3, len(text) - LONGEST_QUOTE + 1, found.start())
    start = text.find(" ", max(start - 1, 0), found.start()) + 1 or start
    return "…" * (start > 0) + shortened(text[max(start, 0) :], LONGEST_QUOTE - 1)


def _is_only_told(fact: Row) -> bool:
    return fact["layer"] == "static" and not fact["last_stated"]


def _as_told(fact: Row, column: str, edge_of_year: str) -> str:
    """Where the owner or a later post gives a bare year, its first or last day is stored."""
    day = str(fact[column])
    is_rough = _is_only_told(fact) or (fact["layer"] == "dynamic" and day < str(fact["first_seen"]))
    return day[:4] if is_rough and day.endswith(edge_of_year) else month(day)
