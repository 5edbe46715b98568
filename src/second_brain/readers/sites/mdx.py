"""The JavaScript in MDX: statements, expressions that show nothing, and private components."""

import re
from collections.abc import Iterator

from second_brain.readers.sites.hidden import is_private_name
from second_brain.text.code import Edit, MarkdownSource, edited

PART = re.compile(
    r"(?P<statement>^(?:import|export) )|(?P<never>\{\s*+(?:false|null|undefined|0)\s*+&&)"
    r"|(?P<style>style=\{\{[^{}]*+\}\})|<(?P<component>[A-Z]\w{0,40}+)(?:\s[^<>]*+)?(?<!/)>",
    re.MULTILINE,
)
BRACKET = re.compile(r"[{\[(]|(?P<closing>[}\])])|(?P<blank>\n[ \t]*+(?=\n))")
DECLARATION = re.compile(
    r"""import (?:[{*"']|\w+(?:,| from ["']))"""
    r"|export (?:[{*]|(?:const|let|var|default|function|async)\b)"
)


def strip_javascript(mdx: str) -> str:
    return edited(mdx, _edits(MarkdownSource(mdx)))


def _edits(source: MarkdownSource) -> Iterator[Edit]:
    text, at = source.text, 0
    while match := source.find_in_prose(PART, at):
        start, at = match.span()
        if match["style"]:
            yield start, at, 'style="{}"'.format(re.sub(r"[^\w:,-]", "", match[0][6:]))
        elif match["never"] or (match["statement"] and DECLARATION.match(text, start)):
            at = _end(text, start, is_statement=bool(match["statement"]))
            yield start, at, ""
        elif match["component"] and is_private_name(match["component"]):
            at, depth = len(text), 0
            for tag in re.compile(rf"<(/?){match['component']}\b[^<>]*+(?<!/)>").finditer(
                text, start
            ):
                if not (depth := depth + (-1 if tag[1] else 1)):
                    at = tag.end()
                    break
            yield start, at, ""


def _end(text: str, start: int, *, is_statement: bool) -> int:
    """A statement ends at a blank line outside brackets, and an expression with its bracket."""
    depth = 0
    for match in BRACKET.finditer(text, start):
        if match["blank"]:
            if is_statement and depth <= 0:
                return match.start()
        elif not (depth := depth + (-1 if match["closing"] else 1)) and not is_statement:
            return match.end()
    return len(text)
