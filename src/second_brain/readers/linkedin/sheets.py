"""Finding the tables in LinkedIn's workbooks by their shape, since their names are translated."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from second_brain.readers.linkedin import cells as cells
from second_brain.readers.workbook import Rows

RANKINGS = ("engagements", "impressions")
DAILY = {1: ["followers_gained"], 2: ["impressions", "engagements"]}


class Figures(NamedTuple):
    """The counts of one post or one day, still as text."""

    position: int
    day: str
    counts: dict[str, str]
    url: str = ""


class SheetGroup(NamedTuple):
    position: int
    category: str
    value: str
    share: str


class Sheet(NamedTuple):
    name: str
    posts: list[Figures]
    is_single_post: bool
    days: list[Figures]
    day_labels: list[str]
    groups: list[SheetGroup]
    follower_total: Figures | None
    window: list[str]


def survey(name: str, rows: Rows) -> Sheet:
    single = _single_post(rows)
    posts = [single] if single else list(_post_tables(rows))
    header, days = ([], []) if posts else _days(rows)
    pairs = [filled for row in rows[:10] if len(filled := list(filter(None, row))) == 2]
    is_of_followers = bool(days) and set(days[0].counts) == {"followers_gained"}
    totals = [
        Figures(0, next(iter(cells.DATE.findall(label)), ""), {"followers": number})
        for label, number in pairs
        if is_of_followers and not cells.is_day(label) and cells.is_count(number)
    ]
    windows = (dates for _, value in pairs if len(dates := cells.DATE.findall(value)) == 2)
    return Sheet(
        name,
        posts,
        single is not None,
        days,
        header,
        [] if days or (posts and not single) else list(_groups(rows)),
        totals[0] if totals else None,
        next(windows, []),
    )


def _single_post(rows: Rows) -> Figures | None:
    """Labels down one column and values down the next, starting with the post's link."""
    filled = [list(filter(None, row)) for row in rows]
    start = next((n for n, row in enumerate(filled) if any(map(cells.post_urn, row))), None)
    if start is None or len(filled[start]) != 2 or cells.post_urn(filled[start][0]):
        return None
    pairs = [row for row in filled[start + 1 :] if len(row) == 2]
    labels = ((n, label) for n, (label, value) in enumerate(pairs) if cells.is_count(value))
    counts = {name: pairs[n][1] for name, n in cells.measures(labels).items()}
    return Figures(start + 1, "", counts, filled[start][1]) if counts else None


def _post_tables(rows: Rows) -> Iterator[Figures]:
    """Each column of links starts a table. The top posts are two, side by side."""
    tops: dict[int, int] = {}
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if column not in tops and cells.post_urn(cell):
                tops[column] = number
    for order, (column, top) in enumerate(sorted(tops.items())):
        above = _header_above(rows, top, column)
        header = rows[above] if above >= 0 else []
        span = _span(header, column, tops)
        places = cells.measures((place, header[place]) for place in span)
        if not places and len(span) == 2 and len(tops) == len(RANKINGS):
            places = {RANKINGS[order]: span[1]}
        dated = [place for place in span if place not in places.values()]
        for number, row in enumerate(rows[above + 1 :], above + 2):
            is_filled = any(row[place] for place in places.values())
            if is_filled and row[column] and row[column] != header[column]:
                day = next((row[p] for p in dated if cells.DATE.fullmatch(row[p])), "")
                yield Figures(number, day, {n: row[p] for n, p in places.items()}, row[column])


def _days(rows: Rows) -> tuple[list[str], list[Figures]]:
    """The labels and rows of a table that has a date, and then counts."""
    for top, row in enumerate(rows[:40]):
        column = next((place for place, cell in enumerate(row) if cell), 0)
        if cells.is_day(row[column]) and any(map(cells.is_count, row[column + 1 :])):
            above = _header_above(rows, top, column)
            break
    else:
        return [], []
    header = rows[above] if above >= 0 else []
    span = _span(header, column, {})
    places = cells.measures((place, header[place]) for place in span)
    places = places or dict(zip(DAILY.get(len(span), ()), span, strict=False))
    days = [
        Figures(number, row[column], {name: row[place] for name, place in places.items()})
        for number, row in enumerate(rows[above + 1 :], above + 2)
        if any(map(str.isdigit, row[column])) and any(row[place] for place in places.values())
    ]
    return [header[place] for place in span], days


def _groups(rows: Rows) -> Iterator[SheetGroup]:
    for number, row in enumerate(rows, 1):
        filled = list(filter(None, row))
        if len(filled) == 3 and cells.is_share(filled[2]) and not cells.is_count(filled[0]):
            yield SheetGroup(number, *filled)


def _header_above(rows: Rows, top: int, column: int) -> int:
    """The nearest row of labels: words over this column and the next, and no figures."""
    for number in reversed(range(top)):
        labels = rows[number][column : column + 2]
        if len(labels) == 2 and all(labels) and not any(map(str.isdigit, "".join(labels))):
            return number
    return -1


def _span(header: list[str], column: int, starts: dict[int, int]) -> list[int]:
    """The columns after this one, up to a gap or the next table."""
    after = range(column + 1, len(header))
    return list(takewhile(lambda place: header[place] and place not in starts, after))
