"""HTML and Markdown as plain text.

Paragraphs are separated by a blank line and are not hard-wrapped. Four marks survive, because
the rules of evidence need them: `> ` before quoted lines, fences and backticks around code,
`# ` before headings, and `- ` before list items.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import pyromark
from selectolax.lexbor import LexborHTMLParser, LexborNode

if TYPE_CHECKING:
    from pyromark.event import BrokenLink


class Plain(NamedTuple):
    text: str
    links: list[str]
    """The words of each link."""


UNSEEN = [
    *("script", "style", "head", "template", "iframe", "svg", "noscript", "button", "form"),
    *("del", "s"),
]
MAY_BE_HIDDEN = "[hidden],[style*=none i],[style*=hidden i],[class*=hidden],.d-none,[classname]"
HIDING_CLASSES = {"hidden", "is-hidden", "d-none"}
HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE
)
# Tailwind and Bootstrap hide an element, and then show it on wider screens.
SHOWING_CLASS = re.compile(
    r"(?:(?:sm|md|lg|\d?xl):|d-(?:sm|md|lg|x?xl)-)(?:block|inline|flex|grid)"
)
BLOCKS = "p,div,section,article,ul,ol,dl,dt,dd,table,figure,figcaption,hr,aside,details,center"
# Noncharacters stand in for layout while white space is folded.
LINE, BLOCK, QUOTE, UNQUOTE, CODE = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
MARKS = re.compile("[\ufdd0-\ufdd4]")
AROUND = {
    BLOCKS: (BLOCK, BLOCK),
    "h1,h2,h3,h4,h5,h6": (f"{BLOCK}# ", BLOCK),
    "li": (f"{LINE}- ", ""),
    "tr,br": (LINE, ""),
    "td+td,th+th,th+td": (" | ", ""),
    "code,tt,kbd": ("`", "`"),
    "q": ("“", "”"),
    "blockquote": (f"{BLOCK}{QUOTE}", f"{BLOCK}{UNQUOTE}{BLOCK}"),
}
EMPTY_MARK = re.compile(f"(?<=[{LINE}{BLOCK}])([-#]) ?[{LINE}{BLOCK}][{LINE}{BLOCK} ]*")
MAX_QUOTE_DEPTH = 3
MAX_DEPTH, FEW_TAGS = 100, 4000
NESTING = re.compile(
    r"<(/?)(?:(div|blockquote|pre|[uod]l|section|article|aside|figure|details|center|h[1-6])"
    r"|(span|font|em|strong|code|su[bp]|[biuq]))(?:\s[^<>]*+)?>",
    re.IGNORECASE,
)
EXTENSIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
)
# Brackets also make an index, a wikilink or a change to a quoted word: `a[i]`, `[[b]]`, `[T]he`.
ATTACHED_BEFORE, ATTACHED_AFTER = re.compile(rb"[\w@\[\]]"), re.compile(rb"[\w:(\[\]]")
NAME = re.compile(r"[^\W_][\w.&+'’/-]++(?: [\w.&+'’/-]++){0,5}")
PLACEHOLDER = re.compile(
    r"\b(?:redacted|removed|name|company|employer|city|title|insert|your|todo|tbd|tk|sic)\b",
    re.IGNORECASE,
)


def markdown_to_text(markdown: str, *, has_more_definitions: bool = False) -> Plain:
    """A link whose definition is missing, or is in another file, still reads as its words."""
    data = markdown.encode(errors="replace")

    def resolve(link: "BrokenLink") -> tuple[str, str] | None:
        start, end = link["span"]["start"], link["span"]["end"]
        words, label = data[start + 1 : end].decode().partition("]")[::2]
        is_collapsed = link["link_type"] == "Collapsed"  # `[a][]`, whose span is only `[a]`
        if ATTACHED_BEFORE.match(data[max(start - 1, 0) : start]):
            return None
        if label or is_collapsed:
            is_link = not words.isdigit()  # `[1][2]` are two citations
        else:
            is_name = bool(NAME.fullmatch(words)) and (has_more_definitions or words[0].isupper())
            is_link = is_name and not (PLACEHOLDER.search(words) or ATTACHED_AFTER.match(data, end))
        return ("#", "") if is_link else None

    html = pyromark.html(data.decode(), options=EXTENSIONS, broken_link_callback=resolve)
    return html_to_text(html)


def parse_html(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(_flatten(html))


def html_to_text(html: str) -> Plain:
    body = parse_html(MARKS.sub("", html)).body
    if body is None:
        return Plain("", [])
    body.strip_tags(UNSEEN, recursive=True)
    lowered = html.lower()
    for node in body.css(MAY_BE_HIDDEN)[::-1] if "hidden" in lowered or "none" in lowered else ():
        # A page that hides its whole body shows it once it has loaded.
        if node.tag != "body" and is_hidden(node.attributes):
            node.decompose(recursive=False)
    for footnote_mark in body.css("sup.footnote-reference,sup.footnote-definition-label"):
        footnote_mark.decompose()
    code = _lift_code(body)
    links = [words for link in body.css("a[href]") if (words := " ".join(link.text().split()))]
    for excerpt in _excerpts(body):
        excerpt.insert_before(AROUND["blockquote"][0])
        excerpt.insert_after(AROUND["blockquote"][1])
    for selector, (before, after) in AROUND.items():
        for node in body.css(selector):
            node.insert_before(before)
            if after:
                node.insert_after(after)
    folded = EMPTY_MARK.sub(r"\1 ", " ".join(body.text().split()))
    return Plain(_lay_out(folded, code), list(dict.fromkeys(links)))


def is_hidden(attributes: Mapping[str, str | None]) -> bool:
    """Whether an element with these attributes is kept from a reader's sight."""
    classes = attributes.get("class") or attributes.get("classname") or ""  # JSX's name for it
    return (
        ("hidden" in attributes and attributes["hidden"] not in ("until-found", "{false}"))
        or bool(HIDING_STYLE.search(attributes.get("style") or ""))
        or not (HIDING_CLASSES.isdisjoint(classes.split()) or SHOWING_CLASS.search(classes))
    )


def _excerpts(body: LexborNode) -> list[LexborNode]:
    """In a list of bookmarks, what stands under a link to another site is that site's blurb."""
    found = []
    for description in body.css("dt + dd"):
        term = description.prev
        while term and term.tag != "dt":
            term = term.prev
        link = term.css_first("a[href^=http]") if term else None
        if term and link and link.text().strip() == term.text().strip():
            found.append(description)
    return found


def _flatten(html: str) -> str:
    """Stop nesting at a depth, as browsers do: each tag costs the parser its whole ancestry."""
    if html.count("<") < FEW_TAGS:
        return html
    depths: Counter[str] = Counter()

    def limit(tag: re.Match[str]) -> str:
        name = (tag[2] or tag[3]).lower()
        depth = depths[name] + (not tag[1])
        depths[name] = max(depth - bool(tag[1]), 0)
        return tag[0] if depth <= MAX_DEPTH else "<p>" if tag[2] else ""

    return NESTING.sub(limit, html)


def _lift_code(body: LexborNode) -> list[str]:
    """Take out the code blocks, whose white space matters, leaving a mark for each."""
    blocks = []
    for node in body.css("pre:not(pre pre)"):
        blocks.append(node.text().strip("\n").replace("```", "'''"))
        node.replace_with(f"{BLOCK}{CODE}{BLOCK}")
    return blocks[::-1]


def _lay_out(folded: str, code: list[str]) -> str:
    paragraphs = []
    depth = 0
    for block in folded.split(BLOCK):
        depth += block.count(QUOTE) - block.count(UNQUOTE)
        if CODE in block:
            lines = ["```", *code.pop().split("\n"), "```"]
        else:
            parts = block.replace(QUOTE, "").replace(UNQUOTE, "").split(LINE)
            lines = [part.strip() for part in parts]
        text = "\n".join(lines).strip()
        if text not in ("", "-", "#"):
            prefix = "> " * min(depth, MAX_QUOTE_DEPTH)
            paragraphs.append(prefix + text.replace("\n", f"\n{prefix}"))
    return "\n\n".join(paragraphs)
