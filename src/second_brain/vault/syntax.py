"""Obsidian's additions to Markdown: wikilinks, embeds, tags and block ids."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import unquote

import pyromark

from second_brain.text.code import edited
from second_brain.text.comments import comments_in
from second_brain.vault.places import last_part, name_key

INSIDE = r"((?:[^\[\]\n]|\[[^\[\]\n]*\]|\](?![\](])){1,500})\]\]"
WIKILINK = re.compile(rf"(!?)(?<!\\)\[\[{INSIDE}")
MENTION = re.compile(rf"\[\[(?<!\\..)(?:([^\[\]\n]{{1,500}}+)\]\]|{INSIDE})")
"""The same links, found faster: it has a fixed start, and tries plain ones first."""
INLINE_TARGET = re.compile(
    r"\](?:\(|:)[ \t]*(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]*\)){1,500}))"
)
LOCAL_TARGET = re.compile(r"\][(:](?![ \t]*https?://)")
TAG = re.compile(r"#(?<![^\s]#)([\w/\-\U0001f300-\U0001faff]+)")
BLOCK_ID = re.compile(r"(?<![^\s\])])\^([A-Za-z0-9-]+)[ \t]*$", re.MULTILINE)
SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//|www\.")
PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_TASKLISTS
)
HTML_CODE = re.compile(rb"\s*<(?:pre|code|script|style)\b", re.IGNORECASE)
CODE_ELEMENT = re.compile(r"<(?i:pre|code|script|style)\b")
# Indented code cannot interrupt a paragraph, so a nested list is seldom taken for it.
INDENTED_BLOCK = re.compile(r"\n[ \t>]*+(?:[#=][^\n]*+|[-*_ ]++)?\n[ >]*?(?:\t|    )")


class NoteLink(NamedTuple):
    target: str
    """The note or file as it was written. Empty for a heading of the same note."""
    anchor: str = ""
    """A heading, or `^` and the id of a block."""
    label: str = ""
    is_embed: bool = False


def links_in(body: str, properties: str = "") -> list[NoteLink]:
    """Wikilinks, embeds and Markdown links to files, once each. Code and comments hold none."""
    body = without_comments(body)
    inline: list[NoteLink] = []
    if LOCAL_TARGET.search(body) or ("[[" in body and _may_hold_code(body)):
        prose, inline = _scan(body)
        # A link may have code in it, as the heading that it names does.
        body = "\n".join(body[slice(*match.span())] for match in _wikilinks(prose))
    found = [_wikilink(*match.groups()) for match in _wikilinks(f"{properties}\n{body}")]
    return [link for link in dict.fromkeys(found + inline) if link.target or link.anchor]


def without_comments(body: str) -> str:
    if "%%" not in body and "<!--" not in body:
        return body
    comments = comments_in(body, only=("obsidian", "html"))
    return edited(body, ((start, end, "") for start, end in comments))


def definition_of(link: NoteLink, body: str) -> NoteLink | None:
    """Where a line `[target]: address` sends a wikilink, as Foam writes it."""
    at = body.find(f"\n[{link.target}]:")
    match = INLINE_TARGET.match(body, at + len(link.target) + 2) if at >= 0 else None
    return _inline(match[1] or match[2]) if match else None


def has_merge_markers(body: str) -> bool:
    """Outside code, where a note about git may show them."""
    prose = f"\n{_scan(body)[0]}"
    return "\n<<<<<<< " in prose and "\n>>>>>>> " in f"\n{body}"


def mentioned_names(text: str) -> set[str]:
    """The last part of everything that may be a link: quick, and misses none that is."""
    names = {_name_in(plain or other) for plain, other in MENTION.findall(text)}
    for bracketed, bare in INLINE_TARGET.findall(text):
        if not SCHEME.match(address := bracketed or bare):
            names.add(last_part(_inline(address).target))
    return names - {""}


@lru_cache(maxsize=100_000)
def _name_in(wikilink: str) -> str:
    return last_part(_wikilink("", wikilink).target)


def tags_in(body: str) -> list[str]:
    if not TAG.search(body):
        return []
    prose = _scan(body)[0] if _may_hold_code(body) else body
    return [tag for tag in TAG.findall(WIKILINK.sub("x", prose)) if not tag.isdigit()]


def anchors_in(body: str) -> set[str]:
    """The `anchor_key` of every heading and block that a link can point at."""
    found = {f"^{name.lower()}" for name in BLOCK_ID.findall(body)}
    heading: list[str] | None = None
    event: Any
    for event in PARSER.events(body):
        match event:
            case {"Start": {"Heading": _}}:
                heading = []
            case {"Text": text} | {"Code": text} if heading is not None:
                heading.append(text)
            case {"End": {"Heading": _}}:
                found.add(anchor_key("".join(heading or ())))
                heading = None
    return found


def anchor_key(anchor: str) -> str:
    """Punctuation is ignored, so `#My plan!` and `#my-plan` name the same heading."""
    return anchor.lower() if anchor.startswith("^") else re.sub(r"[\W_]+", "", name_key(anchor))


def _may_hold_code(body: str) -> bool:
    """Parsing is slow, and most notes can do without."""
    if "`" in body or ("~" in body and "~~~" in body):
        return True
    if "<" in body and CODE_ELEMENT.search(body):
        return True
    return ("\t" in body or "    " in body) and bool(INDENTED_BLOCK.search(f"\n\n{body}"))


def _wikilinks(text: str) -> Iterable[re.Match[str]]:
    """The pattern has no fixed first character, so it is slow over text that holds no link."""
    first = text.find("[[")
    return WIKILINK.finditer(text, max(first - 1, 0), text.rfind("]]") + 2) if first >= 0 else ()


@lru_cache(maxsize=50_000)
def _wikilink(bang: str, inside: str) -> NoteLink:
    address, _, label = inside.replace("\\|", "|").partition("|")  # escaped inside tables
    target, _, anchor = address.partition("#")
    return NoteLink(target.strip(), anchor.strip(), label.strip(), bool(bang))


def _inline(address: str, *, is_embed: bool = False) -> NoteLink:
    target, _, anchor = address.partition("#")
    return NoteLink(unquote(target), unquote(anchor), "", is_embed)


def _scan(body: str) -> tuple[str, list[NoteLink]]:
    """The text with each character of its code blanked out, and its Markdown links to files."""
    data = body.encode()
    inline, code = [], []
    event: Any
    for event, span in PARSER.events_with_range(body):
        if isinstance(event, str):
            continue
        start, end = span["start"], span["end"]
        opened = event.get("Start", "")
        if (
            "Code" in event
            or "CodeBlock" in opened
            or (opened == "HtmlBlock" and HTML_CODE.match(data, start))
        ):
            code.append((start, end))
        elif isinstance(opened, dict) and (link := opened.get("Link") or opened.get("Image")):
            # Editors add a definition for each [[wikilink]], which is still one link.
            is_wikilink = data[start - 1 : start] == b"[" and data[end : end + 1] == b"]"
            if not (is_wikilink or link["link_type"] == "Email" or SCHEME.match(link["dest_url"])):
                inline.append(_inline(link["dest_url"], is_embed="Image" in opened))
    parts, at = [], 0
    for start, end in code:
        parts += [data[at:start].decode(), "`" * len(data[start:end].decode())]
        at = end
    return "".join([*parts, data[at:].decode()]), inline
