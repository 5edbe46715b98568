"""What the blog platforms share: a body in HTML, a title, and a state that may not be public."""

from collections.abc import Iterable
from datetime import datetime

from brain_schemas.records import Document
from brain_schemas.vocabulary import Kind, Source
from second_brain.readers.audience import Audience, Doubted, explained
from second_brain.readers.base import RowResult, Skipped
from second_brain.readers.tags import clean_tags
from second_brain.storage.ids import make_id
from second_brain.text.markup import html_to_text, parse_html


def article(
    source: Source,
    key: object,
    html: str,
    *,
    audience: Audience,
    title: str = "",
    subtitle: str = "",
    kind: Kind = "article",
    url: str | None = None,
    published_at: datetime | None = None,
    updated_at: datetime | None = None,
    author: str | None = None,
    site: str | None = None,
    tags: Iterable[object] = (),
) -> RowResult | Doubted:
    """The subtitle leads the text, unless it is only the opening words again."""
    text, links = html_to_text(html)
    title, subtitle = " ".join(title.split()), " ".join(subtitle.split())
    if subtitle.rstrip(".…") not in " ".join(text.split()):
        text = f"{subtitle}\n\n{text}".strip()
    if not (text or title):
        return Skipped("a post with no text")
    document = Document(
        id=make_id("doc", source, key),
        updated_at=updated_at,
        source=source,
        kind=kind,
        provenance="published" if audience.is_public else "human",
        is_draft=not audience.is_public,
        url=url or None,
        title=title or None,
        text=text or title,
        links=links,
        tags=clean_tags(tags),
        published_at=published_at,
        author=author or None,
        site=site or None,
    )
    return explained(document, audience)


def without(html: str, selector: str) -> str:
    """The HTML less the platform's own furniture, and the cards that show others' words."""
    page = parse_html(html)
    found = {node.mem_id: node for node in page.css(selector)}
    for node in reversed(found.values()):  # the inner before the outer, which would free them
        node.decompose()
    return page.html or ""
