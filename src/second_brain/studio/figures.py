"""The figures in a sentence, and whether two tellings of one thing give different ones."""

import re
from typing import NamedTuple

from second_brain.text import wording
from second_brain.text.words import fold

_WORDS = """
two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 twelve=12 thirteen=13
fourteen=14 fifteen=15 sixteen=16 seventeen=17 eighteen=18 nineteen=19
twenty=20 thirty=30 forty=40 fifty=50 sixty=60 seventy=70 eighty=80 ninety=90
tres=3 cuatro=4 cinco=5 seis=6 siete=7 ocho=8 nueve=9 diez=10 doce=12 quince=15 veinte=20
treinta=30 cuarenta=40 cincuenta=50
"""
NUMBER_WORDS = {word: int(value) for word, value in (one.split("=") for one in _WORDS.split())}
SCALES = {"k": 1e3, "m": 1e6, "bn": 1e9, "hundred": 100, "thousand": 1e3, "mil": 1e3}
SCALES |= {"million": 1e6, "millones": 1e6, "billion": 1e9}
BYTES = re.compile(r" ?(?:([kmgt])i?b|(kilo|mega|giga|tera)bytes?)\b")
"""One size can be given in any of these."""
MONEY = frozenset("$€£¥₹₽₺₴円元원")
FIGURE = re.compile(
    rf"(?<![\w.,:/#@-])(?P<currency>[$€£¥₹] ?)?"
    r"(?P<number>\d{1,3}(?: \d00)+(?!\d)|\d{1,12}(?:[.,]\d{1,3}){0,4}"
    rf"|(?:{'|'.join(NUMBER_WORDS)})(?:-(?:one|{'|'.join(NUMBER_WORDS)}))?)"
    rf"(?: ?(?P<scale>{'|'.join(SCALES)})\b)?(?P<percent> ?(?:%|per ?cent\b|por ciento\b))?"
    r"(?P<after> ?[$€£₽₺₴円元원](?! ?\d))?"
    r"(?:x|\+)?(?:(?=[kmgt]i?b\b)|(?![\w/]|[:.,]\d))"
)
MONTH = (
    r"(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|o?ber|t?ember)?"
    r"|may|enero|febrero|marzo|abril|mayo|junio|julio|agosto|\w{3,6}(?:embre|ubre)"
)
DAY = re.compile(
    rf"\b(?:\d\d? (?:de |of )?(?:{MONTH})|(?:{MONTH})(?: \d\d?)?)\b(?:,? (?:de )?\d{{4}})?"
)
"""Left out: two posts that differ in a day are about different days."""
LABEL = re.compile(
    r"`[^`]*`|\b(?:top|page|chapter|part|episode|season|step|version|topic|figure|tier|parte|versión"
    r"|n[oº°]\.|(?<!this )(?<!last )(?<!a )(?<!per )(?:day|week)|(?<!al )(?<!por )día)"
    r" \d+\b(?![,.]\d|%)"
)
"""Left out too: code, and a number that only names a thing."""
BESIDE_IDEOGRAPH = re.compile(r"(?<=[^\x00-\u2fff])(?=\d)|(?<=[\d%])(?=[^\x00-\u2fff])")
GROUPED = re.compile(r"[1-9]\d{0,2}(?:[., ]\d{3})+")
ROUNDED = re.compile(
    r"\b(?:about|around|roughly|nearly|almost|over|than|under|some|casi|unos|unas|de)\W*$|~$"
)
HEDGE = re.compile(r"^(?: or (?:so|more)|-odd|-?ish)\b")
UNIT_END = re.compile(r"[,;:.!?()\d]| (?:and|or|in|on|at|to|for|from|y|en|que) ")
YEARS = frozenset({"year", "año", "ano"})
MEASURES = YEARS.union(
    map(wording.term_of, ["second", "minute", "hour", "day", "week", "month", "horas", "días"])
)


class Figure(NamedTuple):
    text: str
    value: float
    unit: tuple[str, ...]
    """`%`, a currency, `date`, or the terms of what is counted."""
    before: str
    """The word in front of it."""
    is_rounded: bool

    @property
    def is_time(self) -> bool:
        return self.unit == ("date",) or not MEASURES.isdisjoint(self.unit[:1])

    @property
    def is_years(self) -> bool:
        return not YEARS.isdisjoint(self.unit[:1])

    def equals(self, other: "Figure") -> bool:
        """Also where either is said to be rough: "nearly 90" is 87."""
        is_rough = (self.is_rounded or other.is_rounded) and self.unit != ("date",)
        slack = 0.12 * max(self.value, other.value) if is_rough else 0
        return abs(self.value - other.value) <= slack or round(other.value) == self.value

    def counts_the_same(self, other: "Figure") -> bool:
        if not self.unit or not other.unit:
            return False
        if self.unit == ("date",):
            return other.unit == self.unit and self.before == other.before
        if self.is_time or other.is_time:
            return self.unit[0] == other.unit[0]
        return self.unit[0] in other.unit or other.unit[0] in self.unit


def figures(sentence: str) -> list[Figure]:
    text = LABEL.sub(" ", DAY.sub(" ", wording.UNREAD.sub(" ", fold(sentence))))
    text = text if text.isascii() else BESIDE_IDEOGRAPH.sub(" ", text)
    found = []
    for match in FIGURE.finditer(text):
        lead = text[max(match.start() - 20, 0) : match.start()]
        following = UNIT_END.split(HEDGE.sub("", text[match.end() : match.end() + 40]))[0]
        value = _value(match["number"]) * SCALES.get(match["scale"], 1)
        if sign := match["currency"] or match["after"] or (match["percent"] and "%"):
            unit: tuple[str, ...] = (sign.strip(),)
        elif wording.YEAR.fullmatch(match[0]):
            unit = ("date",)
        elif size := BYTES.match(following):
            unit, value = ("byte",), value * 1000 ** " kmgt".index((size[1] or size[2])[0])
        else:
            telling = [one for one in wording.terms(following) if not one.isascii() or one[2:]]
            unit = tuple(telling[:2])
        before = "".join(lead.split()[-1:])
        found.append(Figure(match[0], value, unit, before, bool(ROUNDED.search(lead))))
    return found


def has_grown_with_time(new: Figure, old: Figure, years_since: float) -> bool:
    """Whoever had taught for 10 years in 2020 has taught for 16 in 2026."""
    is_to_now = new.is_years and {"earlier", "later", "prior"}.isdisjoint(new.unit)
    return is_to_now and new.value > old.value and abs(old.value + years_since - new.value) <= 1


def _value(number: str) -> float:
    if not number[0].isdigit():
        return sum(NUMBER_WORDS.get(word, 1) for word in number.split("-"))
    if GROUPED.fullmatch(number):
        return float(re.sub("[., ]", "", number))
    *whole, fraction = re.split("[.,]", number)
    return float(f"{''.join(whole)}.{fraction}" if whole else fraction)
