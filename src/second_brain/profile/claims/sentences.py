"""A paragraph as sentences: each verbatim, and in a plain spelling for the grammar."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import accumulate

from second_brain.profile.claims.lexicon import pattern, words
from second_brain.text.sentences import spans, unwrapped

SPELLINGS = {
    "'m": " am",
    "'ve": " have",
    "'ll": " will",
    "'re": " are",
    "'d": " would",
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "n't": " not",
    "let's": "let us",
    "it's": "it is",
    "today's": "today is",
    "full time": "full-time",
    "part time": "part-time",
}
RESPELLED = re.compile(f"(?:{'|'.join(SPELLINGS)})\\b", re.IGNORECASE)
PUNCTUATION = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "«": '"', "»": '"', "—": " - ", "–": " - ", "İ": "I"}
    | dict.fromkeys("\u200b\u200d\u2060\ufe0f™®")
)
EMOJI = r"\u2022\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff"
PICTURES = re.compile(rf"(?:\b(at|to|in|as|a|the|join\w*) )?[{EMOJI}][{EMOJI} ]*")
DECORATION = re.compile(r"https?://\S+|\{\{[^{}]*\}\}|\*+|\b_+|_+\b|\bhashtag(?=#)")
QUOTED = re.compile(
    r"""`[^`]*`|“[^”»]*[”»]?|«[^”»]*[”»]?|"(?<![\w"]")(?=\S)[^"]*"?"""
    + "".join(rf"|{mark}(?<![\w.,!?].)(?=\w)(?:[^'’‘]|['’](?=\w)){{1,600}}+['’]" for mark in "'‘")
)
"""Each branch begins with one plain character, which lets the search skip all others."""
MARKER = re.compile(r"(?:[-#;] |\d{1,2}[.)/] ?)+")
LONGEST = 1000
"""A longer run of text without a full stop is not a sentence."""
OPENING = 500
NEARBY = 300


@dataclass
class SourceDocument:
    title: str
    text: str
    links: list[str]
    day: date | None
    is_about: bool
    is_post: bool
    """Whether it is a social post, all of which is read at a glance, and not an article."""

    @cached_property
    def is_review(self) -> bool:
        """Whether it looks back on a year, so that what it tells without a date is recent."""
        return bool(pattern("<YEAR_IN_REVIEW>").search(self.title.lower()))

    @cached_property
    def plain_links(self) -> list[str]:
        return sorted((plain(link) for link in self.links), key=len, reverse=True)


@dataclass
class Sentence:
    document: SourceDocument
    quote: str
    offset: int
    """Where it starts in the document's text; -1 for the title."""
    text: str
    low: str
    """`text` in lower case, character for character."""
    is_item: bool
    _found: dict[str, bool] = field(default_factory=dict)

    @property
    def is_opening(self) -> bool:
        return self.offset < OPENING

    @property
    def is_prominent(self) -> bool:
        """Whether it stands where news does: in a title, an opening or an About page."""
        return self.is_opening or self.document.is_about

    def before(self, size: int) -> str:
        end = max(self.offset, 0)
        return plain(self.document.text[max(0, end - size) : end]).lower()

    def after(self, size: int) -> str:
        start = self.offset + len(self.quote) if self.offset >= 0 else 0
        return plain(self.document.text[start : start + size]).lower()

    @cached_property
    def nearby(self) -> str:
        """In lower case, with the few sentences on either side."""
        return f"{self.before(NEARBY)} {self.low} {self.after(NEARBY)}"

    @cached_property
    def quoted(self) -> list[tuple[int, int]]:
        return [match.span() for match in QUOTED.finditer(self.text)]

    def has(self, source: str) -> bool:
        """Whether a pattern of the lexicon is anywhere in it, in either case."""
        if source not in self._found:
            self._found[source] = bool(pattern(f"(?i){source}").search(self.text))
        return self._found[source]

    def take(self, source: str, at: int) -> re.Match[str] | None:
        """Match a pattern of the lexicon at a position."""
        return pattern(source).match(self.low, at)

    def skip(self, source: str, at: int) -> int:
        match = pattern(source).match(self.low, at)
        return match.end() if match else at


def plain(text: str) -> str:
    """One line without Unicode bold, emoji, addresses or contractions."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(PUNCTUATION))
        text = PICTURES.sub(lambda match: f"{match[1]} " if match[1] else " ; ", text)
    if "'" in text or "cannot" in text or " time" in text or " Time" in text:
        text = RESPELLED.sub(lambda match: SPELLINGS.get(match[0].lower(), match[0]), text)
    if any(mark in text for mark in ("http", "*", "_", "{{", "hashtag#")):
        text = DECORATION.sub("", text)
    return " ".join(text.split())


def sentences(
    document: SourceDocument, paragraph: str, offset: int, wanted: list[str] | None = None
) -> Iterator[Sentence]:
    """The sentences that do not begin inside a quotation, or only those that overlap `wanted`."""
    firsts = accumulate(wanted or [], lambda at, one: paragraph.find(one, at) + len(one), initial=0)
    ranges = [
        (end - len(one), end) for one, end in zip(wanted or [], list(firsts)[1:], strict=True)
    ]
    is_cut = wanted and "\n" not in paragraph  # a line break may end a sentence, or fall inside one
    found = ranges if is_cut else spans(unwrapped(paragraph))
    ranges = ranges[::-1] if wanted else [(0, len(paragraph))]
    quotations = [match.span() for match in QUOTED.finditer(paragraph)][::-1]
    for start, end in found:
        while quotations and quotations[-1][1] <= start:
            quotations.pop()
        while ranges and ranges[-1][1] <= start:
            ranges.pop()
        if not ranges or end <= ranges[-1][0]:
            continue
        quote = paragraph[start:end]
        if not 6 <= len(quote) <= LONGEST or (quotations and quotations[-1][0] < start):
            continue
        text = plain(quote)
        marker = MARKER.match(text)
        text = text[marker.end() :] if marker else text
        if offset < 0 or quote.startswith("# "):
            text = _sentence_case(text, document.text)
        if len(low := text.lower()) == len(text):
            is_item = quote.startswith("- ")
            where = offset + start if offset >= 0 else -1
            yield Sentence(document, re.sub("^[-#] ", "", quote), where, text, low, is_item)


def _sentence_case(heading: str, body: str) -> str:
    """A heading without the capitals that are only Title Case, judged by the text under it."""
    long_words = [word for word in heading.split() if len(word) > 3]
    if not all(word[0].isupper() for word in long_words if word[0].isalpha()):
        return heading
    body = body[:20_000]

    def recase(match: re.Match[str]) -> str:
        word = match[0]
        is_name = body.count(f" {word}") > body.count(f" {word.lower()}")
        return word if is_name and word.lower() not in words("function") else word.lower()

    return re.sub(r"(?<!^)\b(?:[A-Z][a-z]+|A)\b", recase, heading)
