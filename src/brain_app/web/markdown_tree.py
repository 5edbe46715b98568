"""Markdown as a tree of known elements, so that the page never has to parse users' HTML."""

import re
from collections.abc import Callable
from typing import Any

import pyromark

Node = dict[str, Any]
"""`tag` and `children` (nodes and strings), with `target`, `start` or `is_checked` as needed."""

PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_WIKILINKS
)
TAGS = {
    "Paragraph": "p",
    "BlockQuote": "blockquote",
    "CodeBlock": "pre",
    "HtmlBlock": "html",
    "Item": "li",
    "Table": "table",
    "TableHead": "thead",
    "TableRow": "tr",
    "TableCell": "td",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
    "FootnoteDefinition": "aside",
}
COMMENT = re.compile(r"\s*<!--(?:(?!-->).)*-->\s*", re.DOTALL)
LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
DEEPEST = 40


def to_tree(markdown: str, picture: Callable[[str], str | None] = lambda _: None) -> list[Any]:
    """The top-level nodes. HTML stays as text, and comments are left out.

    `picture` gives the data URL for an image's target. Any other image becomes a link, so that
    opening a page never calls another site.
    """
    root: Node = {"children": []}
    open_nodes = [root]
    for event in PARSER.events(markdown):
        kind, detail = _split(event)
        siblings = open_nodes[min(len(open_nodes), DEEPEST) - 1]["children"]
        if kind == "Start":
            node: Node = _opened(*_split(detail), picture) | {"children": []}
            open_nodes.append(node)
            siblings += [node] if len(open_nodes) <= DEEPEST else []
        elif kind == "End":
            closed = open_nodes.pop()
            if closed["tag"] == "html" and COMMENT.fullmatch("".join(closed["children"])):
                closed["children"].clear()
        elif kind != "InlineHtml" or not COMMENT.fullmatch(detail):
            siblings.append(_leaf(kind, detail))
    return list(root["children"])


def _split(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _opened(kind: str, detail: Any, picture: Callable[[str], str | None]) -> Node:
    match kind:
        case "Heading":
            return {"tag": detail["level"].lower()}
        case "List":
            return {"tag": "ul"} if detail is None else {"tag": "ol", "start": detail}
        case "Table":
            return {"tag": "table", "align": [side.lower() for side in detail]}
        case "Image" if source := picture(detail["dest_url"]):
            return {"tag": "img", "target": source}
        case "Link" | "Image":
            scheme = "mailto:" if detail["link_type"] == "Email" else ""
            is_wikilink = "WikiLink" in detail["link_type"]
            # In a table, the bar before a wikilink's label is escaped.
            target = detail["dest_url"].removesuffix("\\") if is_wikilink else detail["dest_url"]
            marks = {"is_wikilink": is_wikilink, "is_embed": kind == "Image"}
            return {"tag": "a", "target": scheme + target} | {k: v for k, v in marks.items() if v}
        case "FootnoteDefinition":
            return {"tag": "aside", "label": detail}
    return {"tag": TAGS.get(kind, "span")}


def _leaf(kind: str, detail: Any) -> Node | str:
    match kind:
        case "Code":
            return {"tag": "code", "children": [detail]}
        case "FootnoteReference":
            return {"tag": "footnote", "children": [detail]}
        case "TaskListMarker":
            return {"tag": "task", "is_checked": detail, "children": []}
        case "Rule" | "HardBreak":
            return {"tag": "hr" if kind == "Rule" else "br", "children": []}
        case "InlineHtml" if LINE_BREAK.fullmatch(detail):  # a table's cell has no other
            return {"tag": "br", "children": []}
        case "SoftBreak":
            return "\n"
    return str(detail)
