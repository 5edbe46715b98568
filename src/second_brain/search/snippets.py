"""The few lines of a note that show why it matched."""

import re

from second_brain.search.readable import readable, uncommented
from second_brain.search.terms import LANGUAGE_MARK
from second_brain.text.shortening import one_line, shortened
from second_brain.text.words import unaccented
from second_brain.vault.note import Note
from second_brain.vault.pictures import MEDIA_TYPES

LENGTH = 240
LEAD = 60
REACH = 2_000
PICTURE = rf"\.(?:{'|'.join(MEDIA_TYPES)})(?:[?#]\S*)?"
NOT_SHOWN = (
    r"(?i)(`[^`\n]{1,200}`)|\{%[^{}]{0,1000}%\}|\{\{[<%][^{}]{0,1000}\}\}"
    rf"|\bdata:image/\S+|\bhttps?://\S{{1,1000}}{PICTURE}(?!\S)"
)
"""Outside code: a site generator's tags, and a picture's address."""
ADDRESS = r"(?:\w+:)?//\S+"


def snippet(note: Note, terms: str, offset: int) -> str:
    """The text around `offset` in its `terms`, on one line. With no offset, its opening."""
    text = note.searched_text
    start, at = _locate(text, terms, offset) if offset >= 0 else (0, 0)
    text = uncommented(text[: at + 4 * REACH], at if offset >= 0 else -1)
    end = len(note.text) if text[start : len(note.text)].strip() else len(text)
    # Markup may open on an earlier line, so those are read too, and then dropped by their count.
    first = max(0, at - REACH, text.rfind("\n\n", 0, start))
    lines = readable(text[first : min(at + 2 * REACH, end)]).split("\n")
    lines = lines[text.count("\n", first, start) :]
    body = text.count("\n", start, len(note.text) + 1)  # so many of the lines are not fields
    for number, field in enumerate(lines[body:], body):
        lines[number] = _without_addresses(field, is_matched=offset >= 0 and not number)
    is_cut = False
    if offset >= 0 and lines and len(lines[0]) > LENGTH:
        guess = len(readable(text[max(first, start) : at]))
        cut = _lead(lines[0], _nearest(lines[0], _opening(terms, offset), guess))
        lines[0], is_cut = lines[0][cut:], cut > 0
    shown = one_line(re.sub(NOT_SHOWN, r"\1", "\n".join(lines)))
    shown = shown.removeprefix(f"# {note.title} ")  # which is shown already
    return ("…" if is_cut else "") + shortened(shown, LENGTH)


def passage_snippet(note: Note, passage: str, *, is_first: bool) -> str:
    """The opening of one of the passages that the encoder read."""
    line = shortened(passage.removeprefix(f"{note.title}\n"), LENGTH)
    return line if is_first else f"…{line}"


def _without_addresses(field: str, *, is_matched: bool) -> str:
    """Many a picture's address does not look like one, so only one that was searched for stays."""
    key, _, values = field.partition(": ")
    hidden = rf"(?i).*{PICTURE}|data:.*" + ("" if is_matched else f"|{ADDRESS}")
    kept = [one for one in values.split(", ") if one.strip() and not re.fullmatch(hidden, one)]
    return f"{key}: {', '.join(kept)}" if kept else ""


def _locate(text: str, terms: str, offset: int) -> tuple[int, int]:
    """Where the line of a term starts, and about where the term is."""
    # Terms keep their words' lines, so only the place within a line has to be looked for.
    lines = text.split("\n", number := terms.count("\n", 0, offset))
    line_start = len(text) - len(lines[number])
    line = lines[number].partition("\n")[0]
    if len(line) <= LENGTH:
        return line_start, line_start
    first = terms.rfind("\n", 0, offset) + 1
    last = terms.find("\n", offset)
    guess = len(line) * (offset - first) // ((last if last >= 0 else len(terms)) - first)
    return line_start, line_start + _nearest(line, _opening(terms, offset), guess)


def _opening(terms: str, offset: int) -> str:
    term = terms[offset + 1 : terms.find(" ", offset + 1)].partition(LANGUAGE_MARK)[0]
    return term[:-1] if len(term) > 4 else term  # "happi" is in "happy"


def _lead(line: str, at: int) -> int:
    """Where to start, so that what is at `at` has some context."""
    if at <= LEAD:
        return 0
    if (sentence := line.rfind(". ", max(0, at - 2 * LEAD), at)) >= 0:
        return sentence + 2
    return max(line.find(" ", at - LEAD, at) + 1, at - LEAD)


def _nearest(line: str, opening: str, guess: int) -> int:
    low = max(0, guess - REACH)
    near = unaccented(line[low : guess + REACH])
    found = (near.rfind(opening, 0, guess - low + len(opening)), near.find(opening, guess - low))
    return min((low + at for at in found if at >= 0), key=lambda at: abs(at - guess), default=guess)
