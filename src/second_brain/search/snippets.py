"""The few lines of a note that show why it matched."""

from second_brain.text.words import unaccented
from second_brain.vault.note import Note

LENGTH = 240
LEAD = 60
REACH = 2_000


def snippet(note: Note, terms: str, offset: int) -> str:
    """The text around `offset` in its `terms`, on one line. With no offset, its opening."""
    text = note.searched_text
    start, is_cut = _start(text, terms, offset) if offset >= 0 else (0, False)
    end = len(note.text) if note.text[start : start + LENGTH].strip() else len(text)
    shown = " ".join(text[start : min(start + 2 * LENGTH, end)].split())
    shown = shown.removeprefix(f"# {note.title} ")  # which is shown already
    return ("…" if is_cut else "") + shortened(shown, LENGTH)


def shortened(line: str, length: int) -> str:
    if len(line) <= length:
        return line
    space = line.rfind(" ", length * 3 // 4, length)
    return line[: space if space > 0 else length] + "…"


def _start(text: str, terms: str, offset: int) -> tuple[int, bool]:
    # Terms keep their words' lines, so only the place within a line has to be looked for.
    lines = text.split("\n", number := terms.count("\n", 0, offset))
    line_start = len(text) - len(lines[number])
    line = lines[number].partition("\n")[0]
    if len(line) <= LENGTH:
        return line_start, False
    first = terms.rfind("\n", 0, offset) + 1
    last = terms.find("\n", offset)
    guess = len(line) * (offset - first) // ((last if last >= 0 else len(terms)) - first)
    term = terms[offset + 1 : terms.find(" ", offset + 1)]
    at = _nearest(line, term[:-1] if len(term) > 4 else term, guess)  # "happi" is in "happy"
    if at <= LEAD:
        return line_start, False
    if (sentence := line.rfind(". ", max(0, at - 2 * LEAD), at)) >= 0:
        return line_start + sentence + 2, True
    return line_start + max(line.find(" ", at - LEAD, at) + 1, at - LEAD), True


def _nearest(line: str, opening: str, guess: int) -> int:
    low = max(0, guess - REACH)
    near = unaccented(line[low : guess + REACH])
    found = (near.rfind(opening, 0, guess - low + len(opening)), near.find(opening, guess - low))
    return min((low + at for at in found if at >= 0), key=lambda at: abs(at - guess), default=guess)
