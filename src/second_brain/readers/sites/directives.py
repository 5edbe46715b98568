"""Pandoc's divs and spans, directives, admonitions and attribute lists.

The markup goes and its content stays, unless the markup hides it. A quotation stays a quotation.
"""

import re
from collections.abc import Iterator

from second_brain.readers.sites.hidden import attributes_of, hides, is_private_name
from second_brain.text.code import MARGIN, Edit, MarkdownSource, edited

QUOTATIONS = {"quote", "blockquote", "cite", "epigraph"}
BLOCKQUOTE = "\n<blockquote>\n\n", "\n</blockquote>\n"
SINGLE_QUOTES = str.maketrans("“”", "‘’")
DEEPEST_ADMONITION = 4

ADMONITION_HINTS = ("[!", "!!! ", "??? ", "???+ ")
ADMONITION = re.compile(
    r"^(?P<margin>[ \t>]*)> ?\[!(?P<callout>[\w-]++)[^\]\n]{0,80}\](?!\()[+-]?(?P<title>.*)"
    r"|^(?:!!!|\?\?\?\+?) (?P<name>[\w-]++)[\w -]*+(?:\"(?P<label>.*)\")?[ \t]*+$"
    r"(?P<body>(?:\n++(?: {4}|\t).*)++)",
    re.MULTILINE,
)
DIV = re.compile(
    rf"^{MARGIN}(?P<colons>::++)[ \t]*+(?P<name>[A-Za-z][\w-]*+)?(?P<rest>.*)", re.MULTILINE
)
LABEL = re.compile(r"\[(.*)\]|([^{:].*)")
ATTRIBUTES = (
    r"\{(?::[^{}\n]{0,300}+|(?:[ \t]*+(?:[.#][\w:-]++|=html|hidden\b|-(?=[ }])"
    r"""|[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}]++))){1,20}+[ \t]*+)\}"""
)
SPAN_HINTS = re.compile(ATTRIBUTES), re.compile(r":[a-z][\w-]*+\[")
SPAN_PART = re.compile(
    r"(?P<opening>(?<![\w:/]):(?P<name>[a-z][\w-]*+)\[|(?<!\\)!?\[)"
    rf"|(?P<closing>(?<!\\)\](?P<target>\((?:[^()\n]|\([^()\n]*+\)){{0,500}}+\))?)"
    rf"(?P<own>{ATTRIBUTES})?|(?P<loose>{ATTRIBUTES})|\n\n"
)
HEADING = re.compile(r"(#{1,6}) ")


def strip_admonitions(markdown: str) -> str:
    """Obsidian's and GitHub's `> [!note]`, and Python-Markdown's `!!! note`."""
    for _ in range(DEEPEST_ADMONITION):
        may_have = any(hint in markdown for hint in ADMONITION_HINTS)
        if not (may_have and (edits := list(_admonitions(MarkdownSource(markdown))))):
            break
        markdown = edited(markdown, edits)
    return markdown


def strip_directives(markdown: str) -> str:
    if ":::" in markdown or "\n::" in f"\n{markdown}":
        markdown = edited(markdown, _divs(MarkdownSource(markdown)))
    if any(hint.search(markdown) for hint in SPAN_HINTS):
        markdown = edited(markdown, _spans(MarkdownSource(markdown)))
    return markdown


def _admonitions(source: MarkdownSource) -> Iterator[Edit]:
    at = 0
    while match := source.find_in_prose(ADMONITION, at):
        at = match.end()
        if match["name"]:
            name, margin, title = match["name"], "", match["label"] or ""
            body = re.sub(r"\n(?: {4}|\t)", "\n", match["body"])
        elif source.is_indented_code(match.start("callout")):
            continue
        else:
            name, margin, title = match["callout"], match["margin"], match["title"].strip()
            outer = rf"(?:[ \t]*+>){{{min(margin.count('>'), DEEPEST_ADMONITION)}}}"
            # Outside any other quote, a line that lacks its `>` still continues the paragraph.
            line = rf"{outer}[ \t]*+>.*" if ">" in margin else r"[ \t]*+(?:>|[^\s#`<:%{-]).*"
            ending = source.find(rf"\n(?!{line})|\Z", at)
            at = ending.start() if ending else at
            body = re.sub(rf"\n({outer}[ \t]*+)> ?", r"\n\1", source.text[match.end() : at])
        if is_private_name(name):
            yield match.start(), at, ""
        else:
            before, after = BLOCKQUOTE if name.lower() in QUOTATIONS else ("", "")
            heading = f"{margin}\n{margin}{title}\n{margin}"
            yield match.start(), at, f"{before}{heading}{body}\n{after}"


def _divs(source: MarkdownSource) -> Iterator[Edit]:
    """`::: {.name}` or `:::name[Title]` to `:::`, and the one-line `::name[Label]`."""
    opened: list[tuple[int, str]] = []
    """Where each open div starts, and how it is shown."""
    for match in source.all_in_prose(DIV):
        name, rest = (match["name"] or "").lower(), match["rest"].rstrip(": \t")
        start, is_leaf = match.start("colons"), match["colons"] == "::"
        if is_leaf and not (name and rest.startswith(("[", "{"))):
            continue
        if not (name or rest):
            since, kind = opened.pop() if opened else (start, "")
            yield (
                since if kind == "hidden" else start,
                match.end(),
                BLOCKQUOTE[1] * (kind == "quote"),
            )
            continue
        if not (name or rest.startswith("{")) or (not opened and source.is_indented_code(start)):
            continue
        label, brace, written = rest.partition("{")
        attributes = attributes_of(brace + written)
        names = {name, *attributes["class"].split(), *written.split("}")[:1]}
        is_hidden = hides(attributes) or is_private_name(name) or "notes" in names  # a speaker's
        kind = "hidden" if is_hidden else "quote" if names & QUOTATIONS else ""
        titled = LABEL.match(label.strip())
        title = (titled[1] or titled[2] or "") if titled else attributes.get("title", "")
        text = BLOCKQUOTE[0] * (kind == "quote") + (f"\n{title}\n" if title else "")
        if is_leaf:
            yield start, match.end(), "" if is_hidden else text + BLOCKQUOTE[1] * (kind == "quote")
        else:
            opened.append((start, kind))
            yield start, match.end(), "" if is_hidden else text
    yield from ((start, len(source.text), "") for start, kind in opened if kind == "hidden")


def _spans(source: MarkdownSource) -> Iterator[Edit]:
    """`[words]{.name}`, `:name[words]{#id}`, and attributes after anything else."""
    opened: list[re.Match[str]] = []
    hidden_until = open_quotations = 0
    for match in source.all_in_prose(SPAN_PART):
        if match["opening"]:
            opened.append(match)
            open_quotations += match["name"] in QUOTATIONS
        elif match["loose"]:
            if match.start() >= hidden_until and (edit := _loose_attributes(source, match)):
                hidden_until = edit[1]
                yield edit
        elif not match["closing"]:
            opened, open_quotations = [], 0
        elif opened:
            opening = opened.pop()
            open_quotations -= opening["name"] in QUOTATIONS
            name = "" if match["target"] else opening["name"] or ""
            if not (name or match["own"]) or source.is_indented_code(match.start()):
                continue
            if hides(attributes_of(match["own"] or "")) or is_private_name(name):
                yield opening.start(), match.end(), ""
            elif match["target"]:
                yield *match.span("own"), ""
            elif name in QUOTATIONS and not open_quotations:
                yield from _quotation(source.text, opening, match)
            else:
                yield from ((*opening.span(), ""), (*match.span(), ""))


def _quotation(text: str, opening: re.Match[str], closing: re.Match[str]) -> Iterator[Edit]:
    """One pair of quotation marks around it all, and none inside that would end it early."""
    start, end = opening.end(), closing.start()
    if end - start > 1 and text[start] in '“"' and text[end - 1] in '”"':
        start, end = start + 1, end - 1
    yield from ((opening.start(), start, "“"), (end, closing.end(), "”"))
    for mark in re.compile("[“”]").finditer(text, start, end):
        yield *mark.span(), mark[0].translate(SINGLE_QUOTES)


def _loose_attributes(source: MarkdownSource, match: re.Match[str]) -> Edit | None:
    """Attributes of a heading, of the block above or below, or of the words just before."""
    text, (start, end) = source.text, match.span()
    line = source.line_before(start)
    heading, is_alone = HEADING.match(line), not line.strip("> \t")
    is_attached = heading or is_alone or line.endswith(("`", "*", "_")) or match[0][1] == ":"
    if not is_attached or source.is_indented_code(start):
        return None
    if not hides(attributes_of(match[0])):
        return start, end, ""
    if heading:  # Pandoc gives them to the whole section
        following = source.find_in_prose(rf"(?m)^#{{1,{len(heading[1])}}} ", end)
        return start - len(line), following.start() if following else len(text), ""
    if not is_alone:
        marks = line[len(line.rstrip("`*_")) :]
        return start - len(line) + max(0, line.rfind(marks, 0, -len(marks)) * bool(marks)), end, ""
    below = source.find(r"\n[ \t]*+\n|\Z", end)
    return text.rfind("\n\n", 0, start) + 1, below.start() if below else end, ""
