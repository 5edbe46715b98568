"""What a sentence holds or denies, and whether it is for or against."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from second_brain.text import wording
from second_brain.text.words import stem

DENIAL = re.compile(
    r"\bno longer\b|\bused to (?=believe|think)|\bstop(?:ped)? (?=\w+ing\b)|\bavoid\b"
    r"|\b(?:rather than|instead of|less(?! than)|rarely|seldom|(?<!a )little)\b"
    r"|\bfar from\b|(?<!at )\bleast\b|\b(?:steer|stay) (?:\w+ )?(?:away|clear)\b|^skip\b"
)
NO_DENIAL = re.compile(r"\bnot (?:only|just)\b|\bwith no\b|\b(?:work|tr[yi])\w* hard\b")
NO_POSITION = re.compile(
    r"\b(?:(?:was|were|had|did)(?:n['’]t)?|ha(?:ve|s)n['’]t|whether|if|yet|still not"
    r"|(?:i|we|it|they|he|she|them) (?:\w+ )?\w+[^e\W]ed)\b"
)
NARRATIVE = re.compile(
    r"\b(?:ago|yesterday|last (?:night|week|month|year)|the other day|this morning"
    r"|(?:sent|gave|told|asked) me|^(?:it|they|he|she) \w+[^e\W]ed"
    r"|(?<!after )(?:i|we)(?:'ve)? (?:\w+ly |just |ever |once )?"
    r"(?:was|were|had|did|took|spent|went|got|made|wrote|ran|saw|found|built|bought|\w+[^e\W]ed))\b"
)
CONDITION = re.compile(r"(?i)^\W*(?:if|unless|when|while|(?:al)?though|despite|in what)\b[^,]*, ")
COMPARISON = re.compile(r"(.*?)(?: (?:than|over|beats?|instead of) |\bprefer (.+?) to )(.*)")
CLAUSE_END = re.compile(r"[,;:.!?()—–]| - | but | because | unless ")
LEANING_END = re.compile(r"[;:.!?()—–]| - |,? (?:but|because|unless|if|since|so|pero|porque) |, ")
PREDICATE = re.compile(
    r"(?:\b(?:is|are|es|son|é|são|est|sont|ist|sind)|\b(?:it|that)'s|'re)"
    r"(?: (?:not|an?|the|so|too|very|much|more|most|still|also|just|often|always|never|\w+ly"
    r"|muy|muito|très|sehr|una?|uma?|más|s[uú]per|tan|bastante|\w+mente|uno de los|de las"
    r"|one of|quite|pretty|kind of|far|way))* (\w+)"
)
"""The word that says what something is: "is a really poor tool", but not "is built to help"."""
MOST_CLAUSES = 8
DENIED_TERMS = 2
"""How far a "not" reaches."""


class StanceWords(NamedTuple):
    """`stances.toml`, mostly by stem."""

    negations: frozenset[str]
    opposites: dict[str, str]
    """The first word of the pair that each second word is in."""
    contrasts: list[tuple[str, str]]
    leanings: dict[str, int]
    appraisals: dict[str, int]
    """By the word itself, since "practices" has the stem of "practical"."""


@cache
def _words() -> StanceWords:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

    def paired(name: str) -> list[tuple[str, str]]:
        pairs = (entry.split(":") for entry in lists[name].split())
        return [(stem(word), stem(first)) for first, rest in pairs for word in rest.split(",")]

    opposites, contrasts = dict(paired("opposites")), paired("contrasts")
    good = [*opposites.values(), *map(stem, lists["for"].split())]
    bad = [*opposites, *map(stem, lists["against"].split())]
    leanings = dict.fromkeys(good, 1) | dict.fromkeys(bad, -1)
    for word in ("like", "possible", "use"):  # which mostly compare and describe
        del leanings[stem(word)]
    sides = {"praise": 1, "blame": -1}
    appraisals = {word: side for name, side in sides.items() for word in lists[name].split()}
    negations = frozenset(lists["negations"].split())
    return StanceWords(negations, opposites | dict(contrasts), contrasts, leanings, appraisals)


def opposes(sentence: str, earlier: str, *, is_close: bool = False) -> bool:
    """Whether two statements are about the same thing, and one denies what the other holds.

    Where their passages are known to be close in meaning, they need share fewer words.
    """
    pairs = list(product(_positions(sentence), _positions(earlier)))
    # "A waste of money" agrees with "not worth the money".
    if not pairs or (
        leaning(sentence) == leaning(earlier) == -1 and _denies(sentence) != _denies(earlier)
    ):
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


def disagreement(sentence: str, earlier: str) -> float:
    """Of two sentences on one subject: above 0 where they disagree, and below where they agree.

    They disagree where one denies a word that the other holds, where one is for and the other
    against, and where they rank the same two things the other way round.
    """
    sentence, earlier = (CONDITION.sub("", one) for one in (sentence, earlier))
    (new, new_denied), (old, old_denied) = map(_whole_position, (sentence, earlier))
    sides = leaning(sentence) * leaning(earlier)
    if order := _reversal(sentence, earlier):
        return 1.5 * order
    first, second = _contrast(sentence), _contrast(earlier)
    is_converse = not {(first, second), (second, first)}.isdisjoint(_words().contrasts)
    if is_converse:
        return sides
    if new_denied & old_denied:
        return -1 - sides / 2
    # "Stop paying for it" agrees with "paying for it is a mistake".
    is_denied = (
        bool(new & old_denied or old & new_denied) and leaning(sentence) + leaning(earlier) > -2
    )
    return is_denied - sides / 2


def clashes(sentence: str, earlier: str) -> bool:
    """Whether the two take different sides, or one denies what the other holds.

    Two that each deny something may well agree.
    """
    if _reversal(sentence, earlier) > 0 or opposes(sentence, earlier):
        return True
    if _denies(sentence) and _denies(earlier):
        return False
    (new, new_denied), (old, old_denied) = map(_whole_position, (sentence, earlier))
    sides = leaning(sentence) * leaning(earlier)
    return sides < 0 or (sides == 0 and bool(new & old_denied or old & new_denied))


def argues(sentences: Sequence[str]) -> bool:
    """Whether a text makes a case, and tells no story."""
    return not any(NARRATIVE.search(wording.plain(one)) for one in sentences)


def is_timeless(sentence: str) -> bool:
    """Whether it says how things are, and not what happened or might."""
    return argues([sentence]) and not NO_POSITION.search(sentence.lower())


def may_hold(sentence: str) -> bool:
    """A question or a lead-in holds nothing, and a misconception is someone else's view."""
    return not re.search(r"\?|…\W*$|\bwhether\b|\bmisconception", sentence.lower())


def takes_a_side(sentence: str) -> bool:
    """Whether it leans one way now. What happened once is no position."""
    return bool(leaning(sentence)) and not NO_POSITION.search(sentence.lower())


def is_verdict(sentence: str) -> bool:
    """Whether it says that something is good or bad, and does not tell what happened."""
    said = PREDICATE.findall(wording.plain(sentence))
    has_side = any(_side(one) and not one.endswith("ed") for one in said)
    return has_side and takes_a_side(sentence)


@lru_cache(maxsize=4096)
def leaning(sentence: str) -> int:
    """1 if it is for its subject, -1 if against, else 0. The first clause to take a side counts.

    What stands before a "but" is conceded, so it comes last.
    """
    if sentence.endswith("?"):
        return 0
    conceded, _, held = _denials_as_not(sentence).partition(", but ")
    for clause in LEANING_END.split(f"{held}; {conceded}"):
        is_denied, sides = False, []
        for word in wording.tokens(clause):
            is_denied |= word in _words().negations
            if side := _side(word):
                sides.append((is_denied, side))
        # "Should not fail" is for, and "terrible and not worth it" is against.
        plain, denied = ([side for after, side in sides if after == one] for one in (False, True))
        if is_denied:
            return -1 if -1 in plain else -min(denied, default=1)
        if plain:
            return min(plain)
    return 0


@lru_cache(maxsize=4096)
def _positions(sentence: str) -> list[tuple[set[str], set[str]]]:
    """What it holds, as a whole and in each full clause. What happened once is no position."""
    text = _denials_as_not(sentence)
    is_recanted = "used to" in sentence
    if sentence.endswith("?") or (NO_POSITION.search(sentence.lower()) and not is_recanted):
        return []
    clauses = list(map(_position, CLAUSE_END.split(text)))
    full = (one for one in clauses if len(one[0]) >= 3)
    return [_whole_position(sentence), *islice(full, MOST_CLAUSES)]


@lru_cache(maxsize=4096)
def _whole_position(sentence: str) -> tuple[set[str], set[str]]:
    clauses = list(map(_position, CLAUSE_END.split(_denials_as_not(sentence))))
    return set().union(*(one[0] for one in clauses)), set().union(*(one[1] for one in clauses))


def _reversal(sentence: str, earlier: str) -> int:
    """1 where they compare two things the other way round, -1 in the same order, else 0."""
    new, old = (COMPARISON.match(wording.plain(one)) for one in (sentence, earlier))
    if not new or not old:
        return 0
    (first, second), (old_first, old_second) = (
        _ranked(one[2] or one[1], one[3]) for one in (new, old)
    )
    first, second = first - second, second - first
    if first & old_first and second & old_second:
        return -1
    return int(bool(first & old_second and second & old_first))


def _ranked(before: str, after: str) -> tuple[set[str], set[str]]:
    """The terms of the two sides of a comparison, the better first."""
    first, second = set(wording.terms(before)), set(wording.terms(after))
    is_worse = any(_side(word) < 0 or word == "less" for word in wording.tokens(before))
    return (second, first) if is_worse else (first, second)


def _position(clause: str) -> tuple[set[str], set[str]]:
    """Its terms, and those that it denies. "Hard" is read as "not easy"."""
    found, denied, reach, last = set(), set(), 0, ""
    for word in wording.tokens(clause):
        if word in _words().negations:
            denied.update([last] if word == "nothing" and last else [])  # "they owe you nothing"
            reach = DENIED_TERMS
        elif word not in wording.SMALL_WORDS:
            opposite = _words().opposites.get(wording.term_of(word))
            found.add(last := opposite or wording.term_of(word))
            if bool(opposite) != (reach > 0):
                denied.add(last)
            # "Don't remove the tags" denies the removing, and "not easy to use" the ease.
            is_spent = opposite or _side(word) < 0 or word in _words().appraisals
            reach = 0 if is_spent else reach - 1
    return found, denied


def _side(word: str) -> int:
    return _words().appraisals.get(word) or _words().leanings.get(stem(word), 0)


def _contrast(sentence: str) -> str:
    """The first of its words that has a contrast."""
    known = {word for pair in _words().contrasts for word in pair}
    return next((term for term in wording.terms(sentence) if term in known), "")


def _denies(sentence: str) -> bool:
    return not _words().negations.isdisjoint(wording.tokens(_denials_as_not(sentence)))


def _denials_as_not(sentence: str) -> str:
    return DENIAL.sub(" not ", NO_DENIAL.sub(" ", wording.plain(sentence)))
