"""Checking that a quote is whole sentences of a document's own words, in any language."""

import re
import unicodedata
from itertools import islice

from second_brain.errors import BrainError
from second_brain.text.sentences import END, spans, unwrapped

LONGEST, MOST_PLACES = 1000, 50
STRAIGHT = str.maketrans("‘’“”", "''\"\"")
# Python and Polars both run these patterns.
SET_APART = r"(?ms:^```$.*?^```$)|(?m:^>.*$)"
_SPEAKER = r"[A-Z](?:[a-z][a-z.]+|[A-Z]{1,2})(?: [A-Z][a-z.]+){0,2}: "
INTERVIEW = (
    rf"(?m:^{_SPEAKER}.{{0,300}}[Yy]ou.{{0,300}}\n+{_SPEAKER}"
    r"|\A(?:[A-Z]\S+ ){2,3}is (?:an?|the) )(?s:.*)"
)
"""All from the first exchange between two speakers, or from an opening that presents a guest."""
QUESTION, QUESTIONS = r"(?m: [Yy]our?[ ,'’][^\n.?]{0,200}\?$)", 2
"""It is an interview only if so many lines end in a question to "you"."""
PICTURE = "\u2190-\u2bff\U0001f000-\U0001faff\ufe0f"
ORNAMENT = rf"[\s#*•·\-–—{PICTURE}\u200d]"
LEADING = re.compile(rf"(?:{ORNAMENT}|^\d{{1,2}}[.)/] )*")
TRAILING = re.compile(rf"(?:[ \t{PICTURE}\u200d]|#\w+|https?://\S+)*")
STOP = re.compile(END)
PAUSE = re.compile(r"(?:\.{2,9}|…)(?= [a-z])")
SPEECH = re.compile(
    r'“[^“”]*[“”]?|„[^“”]*[“”]?|«[^»]*»?|「[^」]*」?|"(?<![\w"]")(?=\S)[^"]*"?|`[^`]*`'
)


def whole_sentences(quote: str, title: str, text: str) -> str:
    """The quote as the document spells it. Only white space and the curl of quotes may differ."""
    words = unicodedata.normalize("NFC", quote).translate(STRAIGHT).split()
    if not re.search(r"\w", quote) or len(quote) > LONGEST:
        raise BrainError(f"A quote is a whole sentence, of up to {LONGEST:,} characters. Give one.")
    spellings = [
        "|".join(re.escape(unicodedata.normalize(form, word)) for form in ("NFC", "NFD"))
        for word in words
    ]
    pattern = re.compile(r"\s+".join(f"(?>{word})" for word in spellings))
    problem = "is not in that document. Copy a whole sentence exactly; do not translate or reword"
    for source in (title, text):
        for match in islice(pattern.finditer(source.translate(STRAIGHT)), MOST_PLACES):
            start, end = match.span()
            stop = STOP.match(match.string, end)
            end = stop.end() if stop else end
            if is_borrowed(source, start, end):
                problem = "is code, or someone else's words. Quote what the author says"
            elif not _is_whole(source, start, end):
                problem = (
                    "is only part of a sentence. Give all of it, from its first word to its last"
                )
            else:
                return source[start:end]
    raise BrainError(f"The quote {problem}.")


def not_own(text: str) -> re.Pattern[str]:
    """The pattern of this text's code, block quotes and, if it is an interview, its answers."""
    is_asking = len(re.findall(QUESTION, text)) >= QUESTIONS
    return re.compile(f"{INTERVIEW}|{SET_APART}" if is_asking else SET_APART)


def is_borrowed(source: str, start: int, end: int) -> bool:
    """Whether this stretch is not the author's own prose, or is within quotation marks."""
    if any(one.start() < end and start < one.end() for one in not_own(source).finditer(source)):
        return True
    opening, closing = source.rfind("\n\n", 0, start) + 1, source.find("\n\n", end)
    speeches = SPEECH.finditer(source, opening, len(source) if closing < 0 else closing)
    return any(match.start() <= start and end <= match.end() for match in speeches)


def _is_whole(source: str, start: int, end: int) -> bool:
    """Whether only ornaments lie between these places and the edges of sentences."""
    offset = max(0, start - LONGEST)
    # In doubt a sentence runs on, since half of one may say the opposite of all of it.
    near = unwrapped(source[offset : end + LONGEST], range(1, 3 * LONGEST))
    near = PAUSE.sub(lambda pause: "," * len(pause[0]), near)
    start, end = start - offset, end - offset
    edges = spans(near)
    before = near[max(first for first, _ in edges if first <= start) : start]
    after = near[end : min(last for _, last in edges if last >= end)]
    rest = TRAILING.sub("", after, count=1)
    # An emoji often stands for a full stop.
    is_begun = LEADING.fullmatch(before) or _is_emoji_stop(before.rstrip()[-1:], near[start])
    gap = near[end - 1 : end + len(after) - len(rest)]
    return bool(is_begun) and (not rest or _is_emoji_stop(gap, rest[0]))


def _is_emoji_stop(gap: str, following: str) -> bool:
    return bool(re.search(f"[{PICTURE}]", gap)) and not following.islower()
