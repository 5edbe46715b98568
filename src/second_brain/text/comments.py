"""Comments in Markdown, as each editor and site generator writes them."""

import re
from collections.abc import Iterator

from second_brain.text.code import MarkdownSource

# What opens each kind of comment, and what closes it.
KINDS = {
    "html": (r"<!(?=--)", r"--!?>"),
    "obsidian": (r"%%", r"%%"),
    "mdx": (r"\{/\*", r"\*/\s*+\}"),
    "mdx_spaced": (r"\{\s++/\*", r"\*/\s*+\}"),
    "mdx_line": (r"\{\s*+//", r"\n[ \t]*+\}"),
    "kramdown": (r"\{::comment\s*+\}", r"\{:/(?:comment)?\}"),
    "liquid": (r"\{%-?\s*+comment\b[^{}]*+\}", r"\{%-?\s*+(end)?comment\b[^{}]*+\}"),
    "liquid_line": (r"\{%-?\s*+#", r"%\}"),
    # Also Tera and Jinja. `{#name}` is the id of a heading.
    "nunjucks": (r"\{#(?![^\s{}][^{}\n]{0,200}+(?<!#)\})", r"#\}"),
    "go": (r"\{\{-?\s*+/\*", r"\*/\s*+-?\}\}"),
    "handlebars_block": (r"\{\{!--", r"--\}\}"),
    "handlebars": (r"\{\{!", r"\}\}"),
    "ejs": (r"<%#(?=\s)", r"%>"),
    # A link definition that nothing uses: `[//]: # (comment)`.
    "link": (
        r"\[(?://|comment|_[\w:-]*+)\]:[ \t]*+(?:#|<>)",
        r"(?m)[)\"'][ \t\r]*+$|(?=\n\s*\n)|\Z",
    ),
    "raw": (r"\{%-?\s*+(?:raw|verbatim)\s*+-?%\}", r"\{%-?\s*+end(?:raw|verbatim)"),
}
# Each branch starts with a fixed character, and is named at its end, to keep the search fast.
OPENING = re.compile("|".join(f"{opening}(?P<{kind}>)" for kind, (opening, _) in KINDS.items()))
TEMPLATES = ("liquid", "liquid_line", "nunjucks", "go", "handlebars", "handlebars_block")
"""Kinds that are text between `{% raw %}` and `{% endraw %}`."""
SENTENCE_START = re.compile(r"(?:\A|[\n.!?…>。)])[ \t*+-]*\Z")
PERCENTAGE = re.compile(r"(?<=\d)%%(?!\w|[^%\n]{1,500}+(?<!\d)%%)")


def comments_in(
    markdown: str, *, only: tuple[str, ...] = (), is_mdx: bool = False
) -> Iterator[tuple[int, int]]:
    """Where each comment starts and ends.

    One that is never closed runs to the end, unless it opens in the middle of a sentence, as in
    "the %% operator".
    """
    source = MarkdownSource(markdown)
    at = raw_until = 0
    unclosed: set[str] = set()
    while opening := source.find_in_prose(OPENING, at):
        kind, (start, at) = str(opening.lastgroup), opening.span()
        if (
            (only and kind not in only)
            or (kind.startswith("mdx_") and not is_mdx)  # elsewhere, unmarked C or Java
            or (kind in TEMPLATES and start < raw_until)
            or markdown[start - 1 : start] == "\\"
            or PERCENTAGE.match(markdown, start)
            # Liquid runs before Markdown does, and people indent its tags.
            or (not is_mdx and kind != "liquid" and source.is_indented_code(start))
        ):
            continue
        closing = None if kind in unclosed else _closing(source, kind, at)
        if kind == "raw":
            raw_until = closing.end() if closing else 0
        elif closing:
            at = closing.end()
            yield start, at
        elif SENTENCE_START.search(markdown[max(0, start - 80) : start]):
            yield start, len(markdown)
            return
        else:
            unclosed.add(kind)


def _closing(source: MarkdownSource, kind: str, at: int) -> re.Match[str] | None:
    pattern = KINDS[kind][1]
    if kind == "obsidian":
        return source.find_in_prose(pattern, at)
    depth = 1
    while (closing := source.find(pattern, at)) and kind == "liquid":  # these nest
        depth, at = depth + (-1 if closing[1] else 1), closing.end()
        if not depth:
            break
    return closing
