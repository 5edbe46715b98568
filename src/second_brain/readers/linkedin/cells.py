"""The labels, numbers and dates in LinkedIn's workbooks, in whichever language they come."""

import re
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from second_brain.readers.linkedin.ids import Urn, parse_urn
from second_brain.text.dates import SERIAL, is_day_first, parse_time

MEASURES = {
    name: re.compile(stems, re.IGNORECASE)
    for name, stems in {
        "impressions": r"impres",
        "engagements": r"engag|engaj|intera[ckzç]",
        "likes": r"r[eé]a[ckçz]{1,2}[tiõ]|likes",
        "comments": r"[ck]omm?ent",
        "reposts": r"repost|republi|compart|geteilt|shares",
        "followers_gained": r"follow|seguidor|abonn",
    }.items()
}
NOT_A_COUNT = re.compile(
    r"\b(?:rate|taux|tasa|taxa|link|lien|enlace|unique)|rate\b|%", re.IGNORECASE
)
DATE = re.compile(
    r"\d{4}[-/]\d\d?[-/]\d\d?(?:[ T][\d:]{5,8})?|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)\b"
    r"|[A-Za-z]{3,9}\.? \d\d?, \d{4}|\d\d?[ -][A-Za-z]{3,9}[ -](?:\d{4}|\d\d)\b"
)
GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[.,'’ ]\d{3})+")
PLAIN = re.compile(r"(-?\d{1,15})(?:[.,]0{1,2})?")
SHARE = re.compile(r"(?P<under>[^\d=]{1,20})?(?P<number>\d{1,3}(?:[.,]\d+)?) ?(?P<percent>%)?")
NO_FIGURE = {"", "-", "–", "—", "n/a"}


def measures(labels: Iterable[tuple[int, str]]) -> dict[str, int]:
    """The place of each measure. The first label wins, unless a later one is the total."""
    places: dict[str, int] = {}
    for place, label in labels:
        name = next((name for name, stems in MEASURES.items() if stems.search(label)), None)
        if name and not NOT_A_COUNT.search(label):
            places[name] = place if "total" in label.lower() else places.get(name, place)
    return places


def post_urn(cell: str) -> Urn | None:
    is_link = " " not in cell and ("linkedin.com/" in cell.lower() or cell.startswith("urn:li:"))
    return parse_urn(cell) if is_link else None


def is_count(cell: str) -> bool:
    return bool(GROUPED.fullmatch(cell) or PLAIN.fullmatch(cell))


def count(cell: str) -> int | None:
    """Counts are whole, so a mark before three digits can only be grouping thousands."""
    if cell.lower() in NO_FIGURE:
        return None
    if GROUPED.fullmatch(cell):
        return int(re.sub(r"[^\d-]", "", cell))
    if plain := PLAIN.fullmatch(cell):
        return int(plain[1])
    raise ValueError(f"{cell[:20]!r} is not a whole number")


def is_share(cell: str) -> bool:
    found = SHARE.fullmatch(cell)
    return bool(found and (found["percent"] or (not found["under"] and (share(cell) or 0) <= 1)))


def share(cell: str) -> float | None:
    """A fraction or a percentage. None for `< 1%`, however that is worded."""
    found = SHARE.fullmatch(cell)
    if found is None or found["under"]:
        return None
    return round(float(found["number"].replace(",", ".")) / (100 if found["percent"] else 1), 6)


def is_day(cell: str) -> bool:
    return bool(DATE.fullmatch(cell) or SERIAL.fullmatch(cell))


def day_order(values: Collection[str], anchors: Iterable[date]) -> bool | None:
    """Whether the day comes first. In a short window no date may show it.

    Then it is the order that puts more dates on days known from elsewhere, or else the order
    that makes them a run of days and not of months.
    """
    shown = is_day_first(values)
    if shown is not None:
        return shown
    known = set(anchors)
    fits = {}
    for order in (True, False):
        days = {day for value in values if (day := _day(value, order))}
        fits[order] = (len(days & known), min(days) - max(days) if days else timedelta())
    return None if fits[True] == fits[False] else fits[True] > fits[False]


def _day(value: str, day_first: bool) -> date | None:
    try:
        return parse_time(value, day_first=day_first).date()
    except ValueError:
        return None
