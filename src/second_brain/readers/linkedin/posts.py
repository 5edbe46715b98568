"""LinkedIn's Shares.csv, Comments.csv and articles."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta

from selectolax.lexbor import LexborHTMLParser

from brain_schemas.records import Document, Unpublished
from second_brain.readers.archive import Archive, ArchiveFile
from second_brain.readers.audience import (
    Audience,
    Doubted,
    explained,
    stated,
    with_doubts,
)
from second_brain.readers.base import MEGABYTE, ExportFormat, Rejected, RowResult, Skipped
from second_brain.readers.linkedin.ids import Urn, parse_urn
from second_brain.readers.linkedin.little_text import is_little, little_to_text
from second_brain.readers.table import TableLine, is_table, read_table
from second_brain.storage.ids import make_id
from second_brain.text.dates import NUMERIC, is_day_first, parse_time
from second_brain.text.markup import html_to_text, parse_html

SHARE_COLUMNS = ("sharecommentary", "sharelink", "date")
COMMENT_COLUMNS = ("message", "link", "date")
# A date, then the link to a post; a spreadsheet may have put a row number first.
ROW_START = re.compile(
    r'\n(?:"?\d*"?[,;\t|])?"?\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}[\w :.+-]{0,24}"?[,;\t|] ?"?'
    r"https?://[\w.]*linkedin\.com/"
)
# Shares.csv wraps every line of a post in quotes of its own.
QUOTED_BREAK = '"\n"'
ARTICLE_MARK = re.compile(r"""<p\s+class=["']?(created|published)\b""", re.IGNORECASE)
ARTICLE_TIME = re.compile(r"\d.*\d")
# Modern archives say MEMBER_NETWORK of every post, so a file without the column says as much.
PUBLIC = ("public", "anyone", "logged_in", "member_network", "")
PRIVATE = ("connections", "connections_only", "container")
WITHDRAWN = "WITHDRAWN"
"""The visibility, in a pulled row with no words, of a post that was deleted or hidden."""


def share_audience(visibility: str | None) -> Audience:
    return stated(visibility, "visibility", PUBLIC, PRIVATE)


def _shares(file: ArchiveFile, archive: Archive) -> Iterator[RowResult | Doubted]:
    in_groups = set()
    lines = list(read_table(file.text(), *SHARE_COLUMNS, row_start=ROW_START))
    day_first = _day_first(lines)
    for line in lines:
        if isinstance(line, Rejected):
            yield line
            continue
        cells = line.cells
        text = cells["sharecommentary"].replace(QUOTED_BREAK, "\n").strip()
        link = cells["sharelink"].strip()
        urn = parse_urn(link)
        try:
            published_at = _share_time(cells["date"], urn, day_first)
        except ValueError as error:
            yield Rejected(line.position, str(error))
            continue
        if urn and cells.get("visibility") == WITHDRAWN:
            yield Unpublished(id=make_id("doc", "linkedin", urn.number), updated_at=published_at)
            continue
        if not text:
            yield Skipped("a share with no words")
            continue
        audience = share_audience(cells.get("visibility"))
        share = Document(
            id=make_id("doc", "linkedin", urn.number if urn else link or (published_at, text)),
            source="linkedin",
            kind="post",
            provenance="published" if audience.is_public else "human",
            is_draft=not audience.is_public,
            url=link or None,
            text=little_to_text(text) if is_little(text) else text,
            published_at=published_at,
        )
        if audience.is_public and urn and urn.kind == "grouppost":
            in_groups.add(share.id)
        yield explained(share, audience)
    if in_groups:
        archive.notices.append(
            f"{file.name} gives its posts in groups ({len(in_groups):,}) the same visibility as "
            "the rest, so they count as published. If a group is private, `brain forget` those "
            "with groupPost in their url."
        )


def read_comments(file: ArchiveFile, archive: Archive) -> Iterator[RowResult]:
    lines = list(read_table(file.text(), *COMMENT_COLUMNS, row_start=ROW_START, wraps="message"))
    day_first = _day_first(lines)
    comments = []
    for line in lines:
        if isinstance(line, Rejected):
            yield line
            continue
        try:
            written_at = _comment_time(line.cells["date"], line.cells["link"], day_first)
        except ValueError as error:
            yield Rejected(line.position, str(error))
            continue
        if text := line.cells["message"].replace('\\"', '"').strip():
            comments.append((written_at, line.cells["link"].strip(), text))
        else:
            yield Skipped("a comment with no words")
    # A comment has no id: it is the nth on its post in its minute, as spreadsheets drop seconds.
    in_minute: Counter[tuple[object, str]] = Counter()
    ids: dict[tuple[datetime, str, str], str] = {}
    comments.reverse()  # the file is newest first, which orders those with equal times
    for comment in sorted(comments, key=lambda comment: comment[0]):
        written_at, link, text = comment
        if comment not in ids:
            minute = (parse_urn(link) or link, written_at.isoformat(timespec="minutes"))
            in_minute[minute] += 1
            post = minute[0].number if isinstance(minute[0], Urn) else link
            ids[comment] = make_id("doc", "linkedin", post, minute[1], in_minute[minute])
        yield Document(
            id=ids[comment],
            source="linkedin",
            kind="comment",
            provenance="published",
            url=link or None,
            text=text,
            published_at=written_at,
        )


def read_article(file: ArchiveFile, archive: Archive) -> Iterator[RowResult]:
    page = parse_html(file.text())
    created_at, published_at = (_article_time(page, name) for name in ("created", "published"))
    heading, link = page.css_first("h1"), page.css_first("h1 a[href]")
    title = " ".join(heading.text().split()) if heading else ""
    url = link.attributes["href"] if link and published_at else None
    text, links = html_to_text("".join(div.html or "" for div in page.css("body > div")))
    if not text:
        yield Skipped("an article with no text")
        return
    # A draft can have the same creation time as the article that it became.
    identity = (created_at, published_at) if published_at else ("draft", created_at, title)
    yield Document(
        id=make_id("doc", "linkedin", "article", url.rstrip("/") if url else identity),
        source="linkedin",
        kind="article",
        provenance="published" if published_at else "human",
        is_draft=not published_at,
        url=url,
        title=title or None,
        text=text,
        links=links,
        published_at=published_at or created_at,
    )


def _day_first(lines: list[TableLine | Rejected]) -> bool | None:
    return is_day_first(line.cells["date"] for line in lines if isinstance(line, TableLine))


def _share_time(value: str, urn: Urn | None, day_first: bool | None) -> datetime:
    """The date cell. Where a spreadsheet blurred it, the time inside the post's id settles it."""
    inside = urn.time if urn else None
    for order in (day_first,) if day_first is not None else (False, True):
        with suppress(ValueError):
            moment = parse_time(value, day_first=order)
            if inside and abs(moment - inside) < timedelta(days=1):
                has_time = moment.time() != time() or ":" in value
                return moment if has_time else inside.replace(microsecond=0)
    return parse_time(value, day_first=day_first)


def _comment_time(value: str, link: str, day_first: bool | None) -> datetime:
    """Of a date that could go either way, the reading that alone comes soon after the post."""
    if day_first is None and NUMERIC.match(value) and (urn := parse_urn(link)) and urn.time:
        readings = {parse_time(value, day_first=order) for order in (False, True)}
        soon = [one for one in readings if -1 <= (one - urn.time).days < 14]
        if len(soon) == 1:
            return soon[0]
    return parse_time(value, day_first=day_first)


def _article_time(page: LexborHTMLParser, name: str) -> datetime | None:
    line = page.css_first(f"p.{name}")
    found = ARTICLE_TIME.search(line.text()[:100]) if line else None
    return parse_time(found[0]) if found else None


def _is_article(file: ArchiveFile, archive: Archive) -> bool:
    is_html = file.path.suffix.lower() in (".html", ".htm") or file.head.lstrip()[:1] == "<"
    return is_html and "<body" in file.head.lower() and bool(ARTICLE_MARK.search(file.head))


SHARES = ExportFormat(
    "linkedin-shares",
    "linkedin",
    lambda file, _: is_table(file, "shares", *SHARE_COLUMNS),
    lambda file, archive: with_doubts(_shares(file, archive)),
    version=2,
)
COMMENTS = ExportFormat(
    "linkedin-comments",
    "linkedin",
    lambda file, _: is_table(file, "comments", *COMMENT_COLUMNS),
    read_comments,
    version=2,
)
ARTICLES = ExportFormat(
    "linkedin-article", "linkedin", _is_article, read_article, version=2, max_bytes=10 * MEGABYTE
)
