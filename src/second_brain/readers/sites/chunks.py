"""Code blocks that a page does not show: knitr's and Quarto's chunks, and Zola's hidden lines."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from second_brain.readers.sites.hidden import attributes_of, hides
from second_brain.text.code import OPENING, Edit, MarkdownSource, edited

HINTS = ("``{", "`` {", "~~{", "~~ {", "hide_lines=")
ENGINE = re.compile(r"\{(=?\w+)")
OPTION_LINES = re.compile(r"(?:\n[ \t>]*+(?:#|//|%%|--) ?\|.*)*+")
OPTION = re.compile(r"\b(echo|include)\s*+[=:]\s*+[\"']?([^\s,)}\"']*)")
DEFAULTS = re.compile(r"opts_chunk\$set\(((?:[^()]|\([^()]*+\))*+)")
HIDDEN_LINES = re.compile(r"hide_lines=([\d -]{1,200})")
SHOWN = ("true", "t", "yes", "fenced")
"""Any other value is false, or is an expression that may be."""


def strip_chunks(markdown: str, header: Mapping[str, Any]) -> str:
    if not any(hint in markdown for hint in HINTS):
        return markdown
    return edited(markdown, _edits(MarkdownSource(markdown), _defaults(header)))


def _defaults(settings: Mapping[str, Any], depth: int = 3) -> dict[str, str]:
    """The options for every chunk, from `execute`, `knitr: opts_chunk` or `format: html`."""
    found = {key: str(settings[key]) for key in ("echo", "include") if key in settings}
    for key in ("execute", "knitr", "opts_chunk", "format", "html"):
        if depth and isinstance(settings.get(key), dict):
            found |= _defaults(settings[key], depth - 1)
    return found


def _edits(source: MarkdownSource, defaults: dict[str, str]) -> Iterator[Edit]:
    at = 0
    while opening := source.find(OPENING, at):
        closing = source.closing(opening)
        at = closing.end() if closing else opening.end()
        if (info := source.info_of(opening)) is None:
            continue
        start, end = opening.start(), closing.end() if closing else len(source.text)
        body_end = closing.start() if closing else end
        info = info.strip()
        engine = named[1] if (named := ENGINE.match(info)) else ""
        if not (closing or engine):
            continue
        at, body = end, source.text[opening.end() : body_end]
        if engine == "=html":
            yield start, end, body + "\n"
        elif engine == "comment" or engine.startswith("="):
            yield start, end, ""
        elif engine:
            own = lines[0] if (lines := OPTION_LINES.match(body)) else ""
            options = defaults | dict(OPTION.findall(info + own))
            if all(value.lower() in SHOWN for value in options.values()):
                yield opening.end(), opening.end() + len(own), ""
            else:
                yield start, end, ""
            defaults = defaults | dict(OPTION.findall(" ".join(DEFAULTS.findall(body))))
        elif info.startswith("{") and hides(attributes_of(info)):
            yield start, end, ""
        elif hidden := HIDDEN_LINES.search(info):
            yield opening.end(), body_end, _without_lines(body, hidden[1])


def _without_lines(body: str, ranges: str) -> str:
    pairs = [(int(a), int(b or a)) for a, b in re.findall(r"(\d+)(?:-(\d+))?", ranges)]
    lines = enumerate(body.split("\n"))  # the first is the end of the opening fence
    return "\n".join(line for n, line in lines if not any(a <= n <= b for a, b in pairs))
