"""Searching Markdown outside its code, where every character is only text.

A parser cannot tell where the code is, because template tags and comments are not Markdown: a
fence inside a comment opens nothing. So the search goes left to right, and its caller says where
to go on from.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import pyromark

Edit = tuple[int, int, str]
"""Where a part starts and ends, and what takes its place."""

CODE_TAGS = ("highlight", "codeblock", "code")
FENCE = r"(?P<fence>`{3,12}+(?=[^`\n]*+$)|~{3,12}+)(?P<info>.*)"
MARGIN = r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+"
# A code span may be wrapped, but does not run on into another block.
WRAP = r"\n(?![ \t>]*+(?:[-*+] |\d+[.)] |[\r\n#<%{:]|```|~~~))"
OPENING = re.compile(
    rf"^{MARGIN}{FENCE}"
    rf"|(?<![`\\])(?P<ticks>`{{1,3}}+)(?:[^`\n]++|{WRAP}|(?!(?P=ticks)(?!`))`++)++(?P=ticks)"
    r"|<(?P<element>pre|code|script|style)(?:\s[^<>]*+)?>"
    rf"|\{{(?:%-?|\{{[<%])\s*+(?P<tag>{'|'.join(CODE_TAGS)})\b",
    re.MULTILINE,
)
INDENTED = re.compile(r"[ >]*(?: {4}|\t)")
PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_FOOTNOTES)


class Source:
    """A text that is searched from its start to its end, in linear time."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._found: dict[str, tuple[int, re.Match[str] | None]] = {}

    def find(self, pattern: str | re.Pattern[str], at: int) -> re.Match[str] | None:
        """The next match, in code or not. A stretch that has none is not searched twice."""
        key = pattern if isinstance(pattern, str) else pattern.pattern
        since, match = self._found.get(key, (at + 1, None))
        if since > at or (match and match.start() < at):
            match = re.compile(pattern).search(self.text, at)
            self._found[key] = at, match
        return match

    def find_in_prose(self, pattern: str | re.Pattern[str], at: int) -> re.Match[str] | None:
        """The next match that does not start inside a fence, a code span or a code element."""
        while match := self.find(pattern, at):
            code = self.find(OPENING, at)
            if not code or code.start() >= match.start():
                break
            closing = self.closing(code)
            # A closing tag is left to be found, like the tag that opened the code.
            at = code.end() if not closing else closing.start() if code["tag"] else closing.end()
        return match

    def all_in_prose(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        at = 0
        while match := self.find_in_prose(pattern, at):
            yield match
            code = OPENING.match(self.text, match.start())
            closing = self.closing(code) if code and code["tag"] else None
            at = max(match.end(), closing.start() if closing else 0)

    def closing(self, code: re.Match[str]) -> re.Match[str] | None:
        """What ends the code that a match of OPENING begins."""
        if code["fence"]:
            fence = f"{code['fence']}{code['fence'][0]}*+"
            pattern = rf"\n[ \t>]*+(?:\{{% ?endraw *%\}})?{fence}[ \t\r]*+(?=\n|\Z|\{{%)"
        elif code["element"]:
            pattern = f"</{code['element']}>"
        elif code["tag"]:
            pattern = rf"\{{(?:%-?\s*+end|\{{[<%]\s*+/\s*+){code['tag']}\b(?=[^{{}}]*+\}})"
        else:
            return None
        return self.find(pattern, code.end())

    def is_indented_code(self, at: int) -> bool:
        before = self.text[max(0, at - 1000) : at]
        _, newline, line = before.rpartition("\n")
        if (newline or at <= 1000) and not INDENTED.match(line):
            return False
        return bisect(self._indented, at) % 2 == 1

    @cached_property
    def _indented(self) -> list[int]:
        """Where each indented block starts and ends. Only a parser can tell one from a list."""
        data = self.text.encode(errors="replace")
        edges, done = [0], 0
        event: Any
        for event, span in PARSER.events_with_range(data.decode()):
            if event == {"Start": {"CodeBlock": "Indented"}}:
                for edge in (span["start"], span["end"]):
                    edges.append(edges[-1] + len(data[done:edge].decode()))
                    done = edge
        return edges[1:]


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with these changes. One that starts inside another only adds to what is cut."""
    parts, at = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= at:
            parts += [text[at:start], replacement]
        at = max(at, end)
    return "".join([*parts, text[at:]])
