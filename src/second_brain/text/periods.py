"""Days, months and years as they are named inside a question, a heading or a file name."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from second_brain.errors import BrainError
from second_brain.storage import clock

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    "(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
DAY_FORMS = (
    rf"(?<!\d){YEAR}[-_./](?P<month>\d\d?)[-_./](?P<day>\d\d?)(?!\d)",
    rf"\b{DAY} (?:of )?{MONTH},? ?{YEAR}",
    rf"\b{MONTH} {DAY}(?:, ?| ){YEAR}",
)
LONGER_FORMS = (
    rf"\b{MONTH},? (?:of )?{YEAR}",
    rf"\b{YEAR}-(?P<month>\d\d)\b",
    rf"\b(?:in|during) {YEAR}",
)
ISO = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[T ][\d:.+Z-]+)?)?)?")
HAS_YEAR = re.compile(r"(?:19|20)\d\d")
RELATIVE = re.compile(r"\b(?:today|yesterday|(this|last) (week|month|year))\b")


class Period(NamedTuple):
    first: date
    last: date


def day_in(text: str) -> date | None:
    """The day that a short text names in full, in a spelling that can mean only one."""
    found = _first(DAY_FORMS, text.lower())
    return found[0].first if found else None


def split_period(question: str) -> tuple[Period | None, str]:
    """The time that a question asks about ("on 8 May 2023", "last week"), and its other words."""
    text = " ".join(question.lower().split())
    found = _first(DAY_FORMS + LONGER_FORMS, text) or _relative(text)
    return (found[0], text.replace(found[1], " ")) if found else (None, text)


def parse_period(value: str) -> Period:
    """The value of a date filter."""
    with suppress(ValueError):
        if iso := ISO.fullmatch(value.strip()):
            return _period(int(iso[1]), int(iso[2]) if iso[2] else None, iso[3])
        period, rest = split_period(value)
        if period and not rest.strip():
            return period
    raise BrainError(f"{value!r} is not a date. Write it like 2026-03-31, 2026-03 or 2026.")


def _first(forms: tuple[str, ...], text: str) -> tuple[Period, str] | None:
    if not HAS_YEAR.search(text):
        return None
    for form in forms:
        if match := re.search(form, text):
            parts = match.groupdict()
            name = parts.get("month", "")
            month = MONTHS.index(name[:3]) + 1 if name.isalpha() else int(name) if name else None
            with suppress(ValueError):
                return _period(int(parts["year"]), month, parts.get("day")), match[0]
    return None


def _period(year: int, month: int | None = None, day: str | None = None) -> Period:
    if month is None:
        return Period(date(year, 1, 1), date(year, 12, 31))
    first = date(year, month, int(day or 1))
    return Period(first, first if day else first.replace(day=monthrange(year, month)[1]))


def _relative(text: str) -> tuple[Period, str] | None:
    if not (match := RELATIVE.search(text)):
        return None
    day = clock.today()
    if not match[1]:
        day -= timedelta(match[0] == "yesterday")
        return Period(day, day), match[0]
    if match[1] == "last":
        day = _around(day, match[2]).first - timedelta(1)
    return _around(day, match[2]), match[0]


def _around(day: date, unit: str) -> Period:
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday, monday + timedelta(6))
    return _period(day.year, day.month if unit == "month" else None)
