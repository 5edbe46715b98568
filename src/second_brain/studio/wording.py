"""Whether two passages say the same thing, or the opposite, judged by their words alone."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product

from second_brain.text.english import FUNCTION_WORDS
from second_brain.text.sentences import sentences
from second_brain.text.words import UNSPACED, fold, is_unspaced, stem, words

_SMALL_WORDS = """
actually always believe even ever every get got more most now one only out over really still think
up us
"""
_NEGATIONS = """
not no never neither nor nothing nobody hardly nunca jamás não nicht kein keine nie pas jamais niet
"""
NEGATIONS = frozenset(_NEGATIONS.split())
SMALL_WORDS = FUNCTION_WORDS.union(_SMALL_WORDS.split(), NEGATIONS)
_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 2)}
_OPPOSITES = """
easy:hard,difficult easier:harder good:bad better:worse best:worst love:hate like:dislike
cheap:expensive,costly cheaper:dearer fast:slow faster:slower simple:complex,complicated
right:wrong true:false safe:unsafe,dangerous,risky useful:useless necessary:unnecessary
important:unimportant reliable:unreliable possible:impossible underrated:overrated
succeed:fail success:failure help:hurt,harm agree:disagree strong:weak increase:decrease
accept:reject allow:ban,forbid worthwhile:pointless essential:optional clear:confusing
huge:tiny,negligible
"""

NUMBER = r"[0-9]+(?:[.,][0-9]+)*"
UNREAD = re.compile(r"https?://\S+|^\s*\d{1,2}[.)] ", re.MULTILINE)
DENIAL = re.compile(
    r"\b(?:ca|wo|\w{2,6}?)n['’]t\b|\bcannot\b|\bno longer\b|\bused to (?=believe|think)"
    r"|\bstop(?:ped)? (?=\w+ing\b)|\bavoid\b|\b(?:rather than|instead of)\b"
    r"|\b(?:less(?! than)|rarely|seldom)\b"
)
NO_DENIAL = re.compile(r"\bnot (?:only|just)\b")
NO_POSITION = re.compile(
    r"\b(?:(?:was|were|had|did)(?:n['’]t)?|ha(?:ve|s)n['’]t|whether|if|yet|still not"
    r"|(?:i|we|it|they|he|she|them) (?:\w+ )?\w+[^e\W]ed)\b"
)
CLAUSE_END = re.compile(r"[,;:.!?()—–]| - | but | because | unless ")
MARK = re.compile(r"(?m)^[ \t]*(?:[-#•]|\d{1,2}[.)]) ")
YEAR = re.compile(r"(?:19|20)\d\d")
MOST_CLAUSES = 8
DENIED_TERMS = 2
"""How far a "not" reaches."""


def term_of(word: str) -> str:
    """A word's stem, or a number in plain digits."""
    return word.replace(",", "") if word[0].isdigit() else DIGITS.get(word) or stem(word)


def prefix(term: str) -> str:
    """How every form of a term begins, so that a plain substring search finds them all."""
    return term[:-1] if len(term) > 2 and term[-1] in "eiy" else term


def tokens(text: str) -> list[str]:
    """The folded words and whole numbers. Text without spaces comes as pairs of characters."""
    found = words(_plain(text), NUMBER, f"[{UNSPACED}]+")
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
    plain = wanted - figures
    rare = {figure for figure in figures if len(figure.rstrip("0")) > 1}
    shared = wanted.intersection(passage)
    if figures and not shared & figures:
        return False
    half = max((len(plain) + 1) // 2, 2)
    for window in _windows(passage, shared, 2 * len(specific) + 6):
        count = len(window & plain)
        if window & rare:  # a figure such as 212 or 38 is nearly a name
            enough = min(half, 2 + len(plain) // 8)
        elif figures:
            enough = half + 1 if 2 * len(window & figures) > len(figures) else len(plain) + 1
        else:
            enough = half + 1 if len(plain) > 8 else max((3 * len(plain) + 3) // 4, 3)
        if wanted and (window == wanted or count >= enough):
            return True
    return False


def retells(sentence: str, earlier: str) -> bool:
    """Whether a sentence is an earlier one again, perhaps reworded, shortened or extended."""
    new, old = set(terms(sentence)), set(terms(earlier))
    shared = len(new & old)
    if shared < 4:
        return shared > 1 and len(tokens(sentence)) > 4 and tokens(sentence) == tokens(earlier)
    fewer, more = sorted((len(new), len(old)))
    return shared >= 0.75 * fewer and (shared >= 0.4 * more or shared >= 6)


def opposes(sentence: str, earlier: str, *, is_close: bool = False) -> bool:
    """Whether two statements are about the same thing, and one denies what the other holds.

    Where their passages are known to be close in meaning, they need share fewer words.
    """
    pairs = list(product(_positions(sentence), _positions(earlier)))
    if not pairs:
        return False
    (new, new_denied), (old, old_denied) = max(
        pairs, key=lambda pair: (len(pair[0][0] & pair[1][0]), -len(pair[0][0] | pair[1][0]))
    )
    shared = new & old
    fewer, more = sorted((len(new), len(old)))
    is_alike = len(shared) >= max(2 if more <= 3 else 3, 0.8 * fewer, 0.6 * more)
    is_alike |= is_close and len(shared) >= max(3, 0.6 * fewer, 0.3 * more)
    new_denied, old_denied = shared & new_denied, shared & old_denied
    # "Output, not hours" and "hours, not output" both deny something, but not the same thing.
    return is_alike and bool(new_denied | old_denied) and new_denied.isdisjoint(old_denied)


@cache
def _opposites() -> dict[str, str]:
    pairs = (entry.split(":") for entry in _OPPOSITES.split())
    return {stem(word): stem(first) for first, rest in pairs for word in rest.split(",")}


@lru_cache(maxsize=4096)
def _positions(sentence: str) -> list[tuple[set[str], set[str]]]:
    """What it holds, as a whole and in each full clause. What happened once is no position."""
    text = DENIAL.sub(" not ", NO_DENIAL.sub(" ", _plain(sentence)))
    is_recanted = "used to" in sentence
    if sentence.endswith("?") or (NO_POSITION.search(sentence.lower()) and not is_recanted):
        return []
    clauses = list(map(_position, CLAUSE_END.split(text)))
    whole = (set().union(*(one[0] for one in clauses)), set().union(*(one[1] for one in clauses)))
    return [whole, *islice((one for one in clauses if len(one[0]) >= 3), MOST_CLAUSES)]


def _position(clause: str) -> tuple[set[str], set[str]]:
    """Its terms, and those that it denies. "Hard" is read as "not easy"."""
    found, denied, reach, last = set(), set(), 0, ""
    for word in tokens(clause):
        if word in NEGATIONS:
            denied.update([last] if word == "nothing" and last else [])  # "they owe you nothing"
            reach = DENIED_TERMS
        elif word not in SMALL_WORDS:
            opposite = _opposites().get(term_of(word))
            found.add(last := opposite or term_of(word))
            if bool(opposite) != (reach > 0):
                denied.add(last)
            reach = 0 if opposite else reach - 1
    return found, denied


def _plain(text: str) -> str:
    folded = UNREAD.sub(" ", fold(text))
    return DENIAL.sub(" not ", folded) if "n't" in folded else folded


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
