"""A Medium export's posts, one HTML page each."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from second_brain.errors import BrainError
from second_brain.readers.archive import Archive, ArchiveFile
from second_brain.readers.articles import article, without
from second_brain.readers.audience import Audience, with_doubts
from second_brain.readers.base import MEGABYTE, ExportFormat, RowResult
from second_brain.readers.items import moment
from second_brain.text.markup import parse_html

BODY = re.compile(r"""<section\s+data-field=["']?body\b""")
SHORT_LINK = re.compile(r"medium\.com/p/(\w+)")
MOST_PARAGRAPHS_IN_A_REPLY = 3


def read_post(file: ArchiveFile, archive: Archive) -> Iterator[RowResult]:
    page = parse_html(file.text())
    body, footer = page.css_first("section[data-field=body]"), page.css_first("article > footer")
    if body is None or footer is None:  # the footer alone tells a post from a draft
        raise BrainError("it is cut short; export it again")
    published_at = moment(_attribute(page, "time.dt-published", "datetime"))
    url = _attribute(page, "a.p-canonical", "href")
    short_link = SHORT_LINK.search(footer.html or "")
    # Nothing marks a reply, but Medium makes up a title for it, which the body then lacks.
    is_reply = (
        published_at is not None
        and body.css_first(".graf--title, h1, h2, h3, h4") is None
        and len(body.css("p")) <= MOST_PARAGRAPHS_IN_A_REPLY
    )
    post = article(
        "medium",
        short_link[1] if short_link else url or file.path.stem,
        without(body.html or "", ".graf--title, .graf--mixtapeEmbed"),
        audience=Audience(published_at is not None and not file.path.name.startswith("draft_")),
        title="" if is_reply else _words(page, "h1.p-name"),
        subtitle="" if is_reply else _words(page, "section[data-field=subtitle]"),
        kind="comment" if is_reply else "article",
        url=url,
        published_at=published_at,
    )
    return with_doubts([post])


def _attribute(page: LexborHTMLParser, selector: str, name: str) -> str | None:
    node = page.css_first(f"article > footer {selector}")
    return node.attributes.get(name) if node else None


def _words(page: LexborHTMLParser, selector: str) -> str:
    node = page.css_first(selector)
    return node.text() if node else ""


POST = ExportFormat(
    "medium",
    "medium",
    lambda file, _: "h-entry" in file.head and bool(BODY.search(file.head)),
    read_post,
    version=2,
    max_bytes=10 * MEGABYTE,
)
