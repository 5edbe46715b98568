"""A note's words without its markup: for snippets, and as passages for the encoder.

This works on any part of a note and keeps its lines, which a Markdown parser does not.
"""

import re

from second_brain.text.passages import SIZE, passages
from second_brain.vault.note import Note

MOST_PASSAGES = 200
"""The rest of a longer note is found by its words."""
TITLE_LENGTH = 150
ELEMENTS = (
    "a|abbr|audio|b|big|blockquote|br|center|cite|code|dd|del|details|div|dl|dt|em|figcaption"
    "|figure|font|h[1-6]|hr|i|iframe|img|kbd|li|mark|ol|p|picture|pre|s|section|small|source|span"
    "|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul|video"
)
ADDRESS = r"\((?:[^()\n]|\([^()\n]{0,200}\)){0,1000}+\)"
UNSEEN = (
    r"(?P<code>`[^`\n]{1,200}`)"
    r"|<!--(?:[^<-]|-(?!->)|<(?!!--))*+-->"
    r"|<(?P<block>script|style|svg)\b(?:[^<]|<(?!/?(?P=block)))*+</(?P=block)>"
    rf"|</?(?:{ELEMENTS})(?:\s[^<>]*+)?/?>"
    rf"|!\[[^\[\]\n]*+\](?:{ADDRESS}|\[[^\[\]\n]*+\])"
    r"|!\[\[[^\[\]\n]{1,200}\.(?:png|jpe?g|gif|svg|webp)[^\[\]\n]*+\]\]"
    r"|(?m:^\[[^\[\]\n^]++\]: \S++(?: [\"'(][^\n]*)?\r?$)"
)
LINK = (
    r"\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\]"
    rf"|(?<!\\)\[((?:\\.|[^\[\]\\\n]){{0,500}}+)\](?:{ADDRESS}|(?<= \])\[[^\[\]\n]*+\])"
)
NOT_PROSE = r"(?m)https?://\S+|^[ \t]*+(?:(?:[-*+>]|#+|\[[ x]\])[ \t]+)*|\*\*|__|`+"


def readable(markdown: str) -> str:
    """Without images, badges, HTML and the addresses behind links."""
    if "<" in markdown or "![" in markdown or "]: " in markdown:  # it is slow to compile
        markdown = re.sub(UNSEEN, _blank, markdown)
    return re.sub(r"&#?\w{1,8};", _unescaped, re.sub(LINK, r"\1\2", markdown))


def _unescaped(entity: re.Match[str]) -> str:
    from html import unescape

    return unescape(entity[0]).replace("\n", " ")


def _blank(found: re.Match[str]) -> str:
    return found["code"] or " " + "\n" * found[0].count("\n")


def passages_of(note: Note, most: int = MOST_PASSAGES) -> list[str]:
    """At least one. Each starts with the title, which a passage seldom repeats."""
    title = note.title[:TITLE_LENGTH]
    prose = re.sub(NOT_PROSE, "", readable(note.text[: 2 * (most + 4) * SIZE])).strip()
    first, _, rest = prose.partition("\n")
    if first.strip().casefold() == title.casefold():
        prose = rest
    elif title and prose.startswith(title.rstrip("…")):  # a capture is named by its opening
        title = ""
    # Text with no full stops, such as a transcript, is one long sentence.
    cut = [
        one[at : at + 2 * SIZE] for one in passages(prose) for at in range(0, len(one), 2 * SIZE)
    ]
    return [f"{title}\n{one}".strip() for one in cut[:most] or [""]]
