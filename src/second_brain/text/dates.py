"""Dates as exports write them, and as spreadsheets and people rewrite them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from warnings import catch_warnings, simplefilter

from dateutil import parser

from second_brain.storage.clock import to_utc

NUMERIC = re.compile(r"\s*(\d{1,2})([./-])(\d{1,2})\2(\d{2}(?:\d{2})?)\b")
SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
ZONE_SECONDS = {name: hours * 3600 for name, hours in (ZONES | {"CET": 1, "CEST": 2}).items()}
NO_YEAR = datetime(4, 1, 1)
FULL_YEAR = re.compile(r"(?<![\d+:])(?<!:\d\d-)(?<!\s-)(?:\d{4}|\d{8}|\d{12}|\d{14})(?!\d)")
YEAR_FIRST = re.compile(r"\D*\d{4}")
DOTTED = re.compile(r"\D*\d\d?\. ?\d\d?\.")
MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)


def parse_time(value: str, *, day_first: bool | None = None) -> datetime:
    """A UTC time. Raises ValueError, with a message for the user, rather than guess.

    `day_first` is the order that other dates from the same place have shown. A month with no day
    is its first day.
    """
    value = value.strip()
    with suppress(ValueError, OverflowError):
        return to_utc(datetime.fromisoformat(value))
    if SERIAL.fullmatch(value):
        seconds = round(float(value.replace(",", ".")) * 86400)
        return SPREADSHEET_EPOCH + timedelta(seconds=seconds)
    readings = sorted(_readings(value[:64], day_first))
    if len(readings) == 1:
        return readings[0][1]
    if not readings:
        raise ValueError(f"{value[:32]!r} is not a date; write it as YYYY-MM-DD")
    days = " or ".join(str(day) for day, _ in readings)
    is_swapped = len({day.year for day, _ in readings}) == 1
    choice = f"day/month or month/day ({days})" if is_swapped else days
    raise ValueError(f"the date {value[:32]!r} could be {choice}; write it as YYYY-MM-DD")


def is_day_first(values: Iterable[str]) -> bool | None:
    """Whether a column's dates put the day first. None where they do not show it."""
    matches = list(filter(None, map(NUMERIC.match, values)))
    if _may_start_with_year(matches):
        return None
    orders = set()
    for match in matches:
        if int(match[1]) > 12 or match[2] == ".":
            orders.add(True)
        elif int(match[3]) > 12:
            orders.add(False)
    return orders.pop() if len(orders) == 1 else None


def _may_start_with_year(dates: list[re.Match[str]]) -> bool:
    """Whether a column reads as `YY-MM-DD` too. Its years vary less than its days do."""
    if not all(len(one[1]) == 2 and int(one[3]) <= 12 and int(one[4]) <= 31 for one in dates):
        return False
    firsts, lasts = {one[1] for one in dates}, {one[4] for one in dates}
    is_hyphenated = any(one[2] == "-" for one in dates)  # spreadsheets seldom write those
    return len(firsts) < len(lasts) + is_hyphenated


def _readings(value: str, day_first: bool | None) -> set[tuple[date, datetime]]:
    """Each day that the value could name, with its time in UTC."""
    if YEAR_FIRST.match(value) or MONTH_NAME.search(value):
        orders = [False]
    elif day_first is not None or DOTTED.match(value):
        orders = [day_first is not False]
    else:
        orders = [False, True]
    found = {_parse(value, dayfirst=order) for order in orders}
    if day_first is None and not (FULL_YEAR.search(value) or MONTH_NAME.search(value)):
        found.add(_parse(value, yearfirst=True))  # `24-03-05` may start or end with its year
    return {(one.date(), to_utc(one)) for one in found if one}


def _parse(value: str, *, dayfirst: bool = False, yearfirst: bool = False) -> datetime | None:
    with suppress(ValueError, ArithmeticError), catch_warnings():
        simplefilter("ignore", parser.UnknownTimezoneWarning)
        moment = parser.parse(
            value, default=NO_YEAR, dayfirst=dayfirst, yearfirst=yearfirst, tzinfos=ZONE_SECONDS
        )
        if to_utc(moment).year >= 1000:
            return moment
    return None
