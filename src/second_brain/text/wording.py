"""Whether two passages say the same thing, judged by their words alone."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

from second_brain.text.english import FUNCTION_WORDS
from second_brain.text.quoting import is_borrowed
from second_brain.text.sentences import OPENENDED, sentences
from second_brain.text.words import UNSPACED, fold, is_unspaced, stem, words

_SMALL_WORDS = """
actually always believe even ever every get got more most now one only out over really still think
up us not no never neither nor nothing nobody hardly nunca jamás não nicht kein keine nie pas jamais
niet
"""
SMALL_WORDS = FUNCTION_WORDS.union(_SMALL_WORDS.split())
_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 2)}

NUMBER = r"[0-9]+(?:[.,][0-9]+)*"
UNREAD = re.compile(r"https?://\S+|^\s*\d{1,2}[.)] ", re.MULTILINE)
CONTRACTED_NOT = re.compile(r"\b(?:ca|wo|\w{2,6}?)n't\b|\bcannot\b")
MARK = re.compile(r"(?m)^[ \t]*(?:[-#•]|\d{1,2}[.)]) ")
LEAST_SHARED = 3
"""Outside English the encoder finds any two short texts alike, so they must share some terms."""
YEAR = re.compile(r"(?:19|20)\d\d")
UNFINISHED = re.compile(r"(?:[?？:,;…👇]|\.\.)\W{0,9}$|^[¿(]|\||[{}=]|https?://")
NAME = re.compile(
    r"(?<=[a-z,;] )(?!\w+days?\b)[A-Z]\w+|(?<!\d )\b[A-Za-z]+[A-Z]\w*|(?<=`)[^`\s]+(?=`)"
)
"""A capital inside a sentence or a word, or code. A weekday or a unit, as in "2 GB", is no name."""
POINTS_BACK = re.compile(
    r"\b(?:it|this|these|those|they|them|he|she|such|similar|same|esto|eso|isso|ello)\b"
    r"|\b(?:but|and|so|think|believe) that(?:'s| is| was)\b"
    r"|^\W*(?:that|instead|as (?:mentioned|said))\b"
)


def term_of(word: str) -> str:
    """A word's stem, or a number in plain digits."""
    return word.replace(",", "") if word[0].isdigit() else DIGITS.get(word) or stem(word)


def prefix(term: str) -> str:
    """How every form of a term begins, so that a plain substring search finds them all."""
    return term[:-1] if len(term) > 2 and term[-1] in "eiy" else term


def tokens(text: str) -> list[str]:
    """The folded words and whole numbers. Text without spaces comes as pairs of characters."""
    found = words(plain(text), NUMBER, f"[{UNSPACED}]+")
    return found if text.isascii() else [part for word in found for part in _pairs(word)]


def terms(text: str) -> list[str]:
    """The stems of the words that carry the meaning, in order."""
    return [term_of(word) for word in tokens(text) if word not in SMALL_WORDS]


def subject_words(text: str) -> list[str]:
    """The words that name a subject, each once. "IT" is one, where it is all there is."""
    found = []
    for chunk in text.split():
        parts = tokens(chunk)
        is_compound = "-" in chunk and SMALL_WORDS.intersection(parts)  # "on-call" is not "call"
        found += [" ".join(parts)] if is_compound else parts
    return list(dict.fromkeys([word for word in found if word not in SMALL_WORDS] or found))


def statements(text: str) -> list[str]:
    """Each sentence, without its list or heading mark."""
    return sentences(MARK.sub("", text))


def without_bullets(quote: str) -> str:
    """Without list marks, or an emoji that stands for one."""
    return re.sub(r"^[^\w\"'“‘«¿¡(\[`*#@$€£.]+", "", MARK.sub("", quote)) or quote


def is_statement(sentence: str) -> bool:
    """Whether it says something whole: it is no question, lead-in, fragment or line of code."""
    first = next(filter(str.isalnum, sentence), "")
    is_balanced = all(sentence.count(a) == sentence.count(b) for a, b in ("()", "“”", "[]"))
    is_open = UNFINISHED.search(sentence) or OPENENDED.search(sentence)
    return is_balanced and not is_open and not first.islower()


def is_reported(sentence: str, line: str) -> bool:
    """Whether the line has it between quotation marks, as someone else's."""
    start = line.find(sentence)
    return is_borrowed(line, start, start + len(sentence))


def points_back(sentence: str) -> bool:
    """Whether it needs the sentence before it to be understood."""
    return bool(POINTS_BACK.search(" ".join(fold(sentence).split()[:6])))


class SentenceFinder:
    """Finds sentences in passages. It splits up a line once at most, and most lines never."""

    def __init__(self) -> None:
        self._lines = cache(lambda text: [(one, fold(one)) for one in text.split("\n") if one])
        self._sentences = cache(lambda line: [(one, set(terms(one))) for one in statements(line)])

    def sharing(self, passage: str, probe: list[str]) -> Iterator[str]:
        """The sentences that have two or more of these terms."""
        wanted = set(probe)
        starts = ["" if one[0].isdigit() else prefix(one) for one in wanted]  # 12 may be "twelve"
        for line, folded in self._lines(passage):
            if sum(map(folded.__contains__, starts)) > 1:
                yield from (one for one, held in self._sentences(line) if len(held & wanted) > 1)


def tells(specific: list[str], passage: list[str]) -> bool:
    """Whether a passage's terms tell a specific's: its figures and some words, or most words."""
    wanted = set(specific)
    figures = {term for term in wanted if term[0].isdigit() and not YEAR.fullmatch(term)}
    rest = wanted - figures
    rare = {figure for figure in figures if len(figure.rstrip("0")) > 1}
    held = wanted.intersection(passage)
    if figures and not held & figures:
        return False
    half = max((len(rest) + 1) // 2, 2)
    for window in _windows(passage, held, 2 * len(specific) + 6):
        count = len(window & rest)
        if window & rare:  # a figure such as 212 or 38 is nearly a name
            enough = min(half, 2 + len(rest) // 8)
        elif figures:
            enough = half + 1 if 2 * len(window & figures) > len(figures) else len(rest) + 1
        else:
            enough = half + 1 if len(rest) > 8 else max((3 * len(rest) + 3) // 4, 3)
        if wanted and (window == wanted or count >= enough):
            return True
    return False


@lru_cache(maxsize=4096)
def long_terms(text: str) -> frozenset[str]:
    """Its terms, less the shortest, which in other languages are mostly grammar."""
    return frozenset(term for term in terms(text) if len(term) > 3)


def shared(one: str, other: str) -> int:
    return len(long_terms(one) & long_terms(other))


def retells(sentence: str, earlier: str) -> bool:
    """Whether a sentence is an earlier one again, perhaps reworded, shortened or extended."""
    new, old = set(terms(sentence)), set(terms(earlier))
    both = len(new & old)
    if both < 4:
        return both > 1 and len(tokens(sentence)) > 4 and tokens(sentence) == tokens(earlier)
    fewer, more = sorted((len(new), len(old)))
    return both >= 0.75 * fewer and (both >= 0.6 * more or both >= 6)


def plain(text: str) -> str:
    """Folded, without addresses or list numbers, and with "not" for "don't" and its like."""
    folded = UNREAD.sub(" ", fold(text))
    return CONTRACTED_NOT.sub(" not ", folded) if "n't" in folded or "cannot" in folded else folded


def _pairs(word: str) -> list[str]:
    if not is_unspaced(word):
        return [word]
    return [word[at : at + 2] for at in range(max(len(word) - 1, 1))]


def _windows(passage: list[str], wanted: set[str], size: int) -> list[set[str]]:
    """The wanted terms in each stretch of the passage that ends at one."""
    hits = [(at, term) for at, term in enumerate(passage) if term in wanted]
    inside: Counter[str] = Counter()
    found, first = [], 0
    for at, term in hits:
        inside[term] += 1
        while hits[first][0] <= at - size:
            inside[hits[first][1]] -= 1
            first += 1
        found.append(set(+inside))
    return found
