"""The API's rows, written as the files of an archive so that the same readers read them."""

import csv
import json
from collections.abc import Iterable, Mapping
from html import escape
from io import StringIO
from typing import Any, NamedTuple

from second_brain.readers.items import moment, string
from second_brain.readers.linkedin.posts import ARTICLE_MARK
from second_brain.storage.ids import digest

Cells = dict[str, str]


class Domain(NamedTuple):
    file: str
    columns: tuple[str, ...]
    """All that is kept. The profile's address and birth date are not among them."""


SHARES, COMMENTS, ARTICLES = "MEMBER_SHARE_INFO", "ALL_COMMENTS", "ARTICLES"
DOMAINS = {
    SHARES: Domain("Shares.csv", ("Date", "ShareLink", "ShareCommentary", "Visibility")),
    COMMENTS: Domain("Comments.csv", ("Date", "Link", "Message")),
    ARTICLES: Domain("Articles", ()),
    "PROFILE": Domain(
        "Profile.csv",
        ("First Name", "Last Name", "Headline", "Summary", "Industry", "Geo Location"),
    ),
    "POSITIONS": Domain("Positions.csv", ("Company Name", "Title", "Started On", "Finished On")),
    "EDUCATION": Domain("Education.csv", ("School Name", "Start Date", "End Date", "Degree Name")),
    "SKILLS": Domain("Skills.csv", ("Name",)),
    "CERTIFICATIONS": Domain(
        "Certifications.csv", ("Name", "Authority", "Started On", "Finished On")
    ),
}


def kept(domain: str, row: object) -> Cells:
    """The cells of a row that the brain uses, under the archive's own headings."""
    given = row if isinstance(row, Mapping) else {"Content": row}
    cells = {_key(name): string(str(value)) for name, value in given.items() if value is not None}
    columns = DOMAINS[domain].columns
    return {name: cells.get(_key(name), "") for name in columns} if columns else cells


def as_files(domain: str, rows: list[Cells]) -> dict[str, str]:
    """Each file's name and content."""
    name, columns = DOMAINS[domain]
    if domain != ARTICLES:
        return {name: _csv(columns, rows)} if rows else {}
    pages = [(row, _article(row)) for row in rows]
    found = {f"{name}/{digest(page.encode())}.html": page for _, page in pages if page}
    unknown = [row for row, page in pages if not page]
    return found | ({f"{name}.json": json.dumps(unknown, indent=1)} if unknown else {})


def _csv(columns: Iterable[str], rows: list[Cells]) -> str:
    text = StringIO()
    writer = csv.DictWriter(text, list(columns), lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _article(row: Cells) -> str | None:
    """Articles have no CSV to be keyed like. A row holds the archive's page, or the parts of it."""
    if page := next(filter(ARTICLE_MARK.search, row.values()), None):
        return page
    body = _first(row, "content", "body", "html", "text")
    if not body:
        return None
    title, link = escape(_first(row, "title")), escape(_first(row, "url", "link"))
    heading = f'<a href="{link}">{title}</a>' if link else title
    times = "".join(
        f'<p class="{name}">{escape(_time(_first(row, *keys)))}</p>'
        for name, keys in (("created", ["created"]), ("published", ["publish", "date"]))
    )
    body = body if "</" in body else escape(body).replace("\n\n", "<p>")
    return f"<html><body><h1>{heading}</h1>{times}<div>{body}</div></body></html>"


def _first(row: Cells, *words: str) -> str:
    return next((v for word in words for k, v in row.items() if word in k and v), "")


def _time(value: str) -> str:
    return str(moment(int(value))) if value.isdecimal() and len(value) <= 13 else value


def _key(name: Any) -> str:
    return "".join(filter(str.isalnum, str(name))).lower()
