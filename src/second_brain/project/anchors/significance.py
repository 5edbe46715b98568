"""Whether an edit to some code could make a note about that code false."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from second_brain.project.anchors.statements import ANNOTATION
from second_brain.project.anchors.syntax import CODE_SPAN, TOKEN
from second_brain.text.english import FUNCTION_WORDS

CONTEXT = 2
"""The tokens before an edit that say what it is about, as in `retries = 3`."""
PIECE = re.compile(r'"[^"]*"|\w+|[^\w\s]+')
DEFINITION = re.compile(r"\s*(?:async )?def |.*\bfunction\b")
MESSAGE = re.compile(r"\s*(?:raise|throw|assert|(?:\w+\.)*(?:log\w*\.\w+|warn|debug|deprecate)\()")
DECIDES = re.compile(r"\s*(?:return|raise|throw|yield|if|elif|else if|while|case)\b")
LOGIC = re.compile(r"(?i)not|and|or|true|false|\d+|[-+*/<>!%&|]+=*|===?")
SCALAR = re.compile(r"\b(?:int|float|str|bytes|bool|list|dict|set|Decimal|date|datetime|UUID)\b")


def is_significant(old: list[str], new: list[str], note: str, *, is_short: bool) -> bool:
    """Added type hints and options, and reworded messages, never are unless the note names them.

    In short code everything else is. In long code, an edit must be near one of the note's words,
    alter a condition, a result or a number, or rewrite half of the lines.
    """
    said = words_of(note)
    if _is_retyped(old, new):
        return True
    old, new = _plain(old, said), _plain(new, said)
    new = _without_new_options(old, new, said)
    if old == new or is_short or not new:
        return old != new
    lines = SequenceMatcher(None, old, new, autojunk=False)
    if lines.ratio() < 0.5:
        return True
    for kind, start, end, new_start, new_end in lines.get_opcodes():
        gone, came = old[start:end], new[new_start:new_end]
        if kind == "equal":
            continue
        if any(DECIDES.match(line) and line not in came for line in gone):
            return True
        if any(line.split()[0] in ("return", "raise", "throw") for line in came):
            return True
        for context, edited in _edits(gone, came):
            is_logic = kind == "replace" and any(map(LOGIC.fullmatch, edited))
            if is_logic or said & words_of(" ".join(context + edited)):
                return True
    return False


def words_of(text: str) -> set[str]:
    """Of prose or of names, so that `max_retries` meets "retry"."""
    found = re.findall(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*", TOKEN.sub("", text))
    kept = {word.lower() for word in found} - FUNCTION_WORDS - {"anchors", "self"}
    return {re.sub(r"(?<=\w{2})(?:ing|ie[ds]|ed|es|s|e|y)$", "", one) for one in kept if one[1:]}


def names_in(note: str) -> set[str]:
    """What a note spells as code: in backticks, with brackets, or in a way that no word is."""
    note = TOKEN.sub("", note)
    spans = " ".join(span[2] for span in CODE_SPAN.finditer(note))
    odd = re.findall(
        r"\b\w+(?=[(=])|(?<=\.)[^\W\d]\w+|\b(?=\w*?(?:_|[a-z][A-Z]|[A-Z]{6}))\w+", note
    )
    return {name.strip("_").lower() for name in (*re.findall(r"\w+", spans), *odd)} - {""}


def _edits(gone: list[str], came: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    old, new = PIECE.findall(" ".join(gone)), PIECE.findall(" ".join(came))
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield old[max(start - CONTEXT, 0) : start], old[start:end] + new[new_start:new_end]


def _is_retyped(old: list[str], new: list[str]) -> bool:
    """A field has another type, or a parameter or a result is another kind of plain value."""

    def types(lines: list[str]) -> dict[str, str]:
        found = {}
        for line in lines:
            is_signature = DEFINITION.match(line)
            for hint in ANNOTATION.finditer(line):
                name = re.split(r"[\s(]", line[: hint.start()])[-1]
                key = f"{line.partition('(')[0]} {name}" if is_signature else name
                found[key] = " ".join(SCALAR.findall(hint[1])) if is_signature else hint[1]
        return found

    before, after = types(old), types(new)
    return any(hint and after.get(key) and after[key] != hint for key, hint in before.items())


def _plain(lines: list[str], said: set[str]) -> list[str]:
    plain = []
    for line in lines:
        line = re.sub(r"^(\s*)(?:var|let) ", r"\1const ", ANNOTATION.sub("", line))
        line = re.sub(r"^(\s*class \w+)\(object\)", r"\1", line)
        if MESSAGE.match(line):
            line = re.sub(r'\w?"(.*)"', lambda one: str(sorted(words_of(one[1]) & said)), line)
        plain += [line] if line.strip() else []
    return plain


def _without_new_options(old: list[str], new: list[str], said: set[str]) -> list[str]:
    """Less each new parameter that has a default, and the places that only pass it on."""
    known = set(re.findall(r"\w+", " ".join(old)))
    signatures = " ".join(line for line in new if DEFINITION.match(line))
    for name in set(re.findall(r"[(,] ?(\w+) = ", signatures)) - known:
        if not words_of(name) & said:
            option = rf"\b{name} = [^,()]*(?:\([^()]*\))?"
            kept = (line for line in new if not re.fullmatch(rf"\s*\w+\.\w+ = {name}", line))
            new = [re.sub(rf", {option}|{option}(?:, )?", "", line) for line in kept]
    return new
