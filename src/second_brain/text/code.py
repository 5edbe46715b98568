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
MARGIN = r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+"
LINE_START = re.compile(MARGIN)
# A code span may be wrapped, but does not run on into another block.
WRAP = r"\n(?![ \t>]*+(?:[-*+] |\d+[.)] |[\r\n#<%{:]|```|~~~))"
# Where every branch starts with a fixed character, a search is many times faster.
OPENING = re.compile(
    r"`(?<![`\\]`)(?:``++(?P<info>[^`\n]*+)(?!`)"
    rf"|(?P<more>`{{0,2}}+)(?:[^`\n]++|{WRAP}|(?!`(?P=more)(?!`))`++)++`(?P=more))"
    r"|~~~++(?P<tilde_info>[^~\n]*+)"
    r"|<(?P<element>pre|code|script|style)(?:\s[^<>]*+)?>"
    rf"|\{{(?:%-?|\{{[<%])\s*+(?P<tag>{'|'.join(CODE_TAGS)})\b"
)
LONGEST_FENCE, LONGEST_MARGIN = 12, 1000
INDENTED = re.compile(r"[ >]*(?: {4}|\t)")
PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_FOOTNOTES)


class MarkdownSource:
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
            if closing:  # a closing tag is left to be found, like the tag that opened the code
                at = closing.start() if code["tag"] else closing.end()
            else:  # what follows a false fence is prose
                at = code.end() - len(code["info"] or code["tilde_info"] or "")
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
        if self.info_of(code) is not None:
            mark = code[0][0]
            fence = f"{mark}{{{min(len(code[0]) - len(code[0].lstrip(mark)), LONGEST_FENCE)},}}+"
            pattern = rf"\n[ \t>]*+(?:\{{% ?endraw *%\}})?{fence}[ \t\r]*+(?=\n|\Z|\{{%)"
        elif code["element"]:
            pattern = f"</{code['element']}>"
        elif code["tag"]:
            pattern = rf"\{{(?:%-?\s*+end|\{{[<%]\s*+/\s*+){code['tag']}\b(?=[^{{}}]*+\}})"
        else:
            return None
        return self.find(pattern, code.end())

    def info_of(self, code: re.Match[str]) -> str | None:
        """What follows the fence, where a match of OPENING is a fence."""
        is_fence = code.lastgroup in ("info", "tilde_info")
        if is_fence and LINE_START.fullmatch(self.line_before(code.start())):
            return code["info"] or code["tilde_info"] or ""
        return None

    def line_before(self, at: int) -> str:
        return self.text[max(0, at - LONGEST_MARGIN) : at].rpartition("\n")[2]

    def is_indented_code(self, at: int) -> bool:
        line = self.line_before(at)
        may_be = len(line) == LONGEST_MARGIN or INDENTED.match(line)
        return bool(may_be) and bisect(self._indented, at) % 2 == 1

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
