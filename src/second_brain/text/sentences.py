"""Where sentences end: one pattern, which Python and Polars both run.

`fingerprints` alone cuts text in its own way. What it makes is stored, so it can never change.
"""

import re
from hashlib import blake2b
from itertools import pairwise

STOPS, UNSPACED_STOPS, CLOSERS = ".!?…؟।۔", "。！？", r"""'"”’»」)\]"""
TITLES = "Mrs?|Ms|Dra?|Prof|Sra?|Snr|Jr|St|Pvt|Dept|Asst|Assoc|Univ|vs|cf|approx|[Ee]\\.g|[Ii]\\.e"
"""Abbreviations that never end a sentence."""
SHORT_FORMS = (
    "(?i:inc|ltd|llc|llp|plc|pty|corp|co|gmbh|etc|al|dept|pt|vol|fig)"
    "|(?:[A-Za-z]{1,2}\\.){1,3}[A-Za-z]"
)
"""Abbreviations that end one only before a capital."""
MONTHS = "Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec"

_OPENERS = r"""(\["“‘*"""
_NO_STOP = rf"\s{STOPS}{UNSPACED_STOPS}"
_PARTS = (
    rf"(?:{TITLES}|[A-BD-HJ-QS-WYZ])\.[^\S\n]",  # or an initial, but not "so do I." or "in C."
    rf"(?:{SHORT_FORMS})\. (?:[a-z(]|(?:Ltd|Inc|LLC))",
    rf"(?:{MONTHS}|[Nn]o|[Pp][pt]|[Vv]ol|[Ff]ig|[Cc]h)\. [0-9]",
    rf"[^{_NO_STOP}{_OPENERS}]+|[{_OPENERS}]",
    rf"[{STOPS}]+[{CLOSERS}]*[^{_NO_STOP}{CLOSERS}]+",  # 3.5, example.org
    rf"[{STOPS}][{CLOSERS}] [a-z]",  # "Why?" she asked
)
END = rf"[{STOPS}{UNSPACED_STOPS}]+[{CLOSERS}]*"
SENTENCE = rf"(?:(?:{'|'.join(_PARTS)})[^\S\n]*)+(?:{END})?|{END}"
"""A sentence ends with its line at the latest. Polars has no look-around, so this has none."""

OPENENDED = re.compile(r"(?i)(?:,|\b(?:an?|the|my|our|at|as|to|in|of|for|with|from|and|on))\Z")
FULL_LINE = range(55, 101)


def sentences(text: str) -> list[str]:
    """Each sentence, verbatim."""
    return [one.rstrip() for one in re.findall(SENTENCE, text)]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends."""
    return [
        (one.start(), one.start() + len(one[0].rstrip())) for one in re.finditer(SENTENCE, text)
    ]


def mark(sentence: str) -> str:
    """A short hash, by which a sentence is known again without keeping its words."""
    return blake2b(" ".join(sentence.split()).encode(errors="replace"), digest_size=5).hexdigest()


def marks(text: str) -> list[str]:
    return list(map(mark, sentences(text)))


def unwrapped(text: str, full_line: range = FULL_LINE) -> str:
    """The text with a space for each line break that falls inside a sentence.

    That is after a word such as "the", or where a line of full length runs on in lower case.
    """
    lines = text.split("\n")
    parts = []
    for line, following in pairwise(lines):
        bare, first = line.rstrip(), following[:1]
        is_open = (
            OPENENDED.search(bare[-6:])
            or (len(bare) in full_line and bare[-1].isalpha() and first.islower())
            or (len(bare) in FULL_LINE and bare.endswith(("ed", "ing")))
        )
        parts += [line, " " if is_open and first.isalnum() and not line.startswith("# ") else "\n"]
    return "".join([*parts, lines[-1]])
