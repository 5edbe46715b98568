"""What the words of two rules tell of whether the newer takes back the older.

It does if it forbids what the other asks for, or gives the same topic another value. Two rules that
differ in two places, as "Ravi is on Mondays" and "Chloe is on Thursdays" do, are about two things.
"""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from math import log1p

from second_brain.text.english import FUNCTION_WORDS
from second_brain.text.words import stem
from second_brain.vault.choosing import purpose_of, usual_terms
from second_brain.vault.statements import (
    AMOUNT,
    LEADING,
    NAME,
    PERIOD,
    TOKEN,
    TOPIC,
    RuleWord,
    Statement,
    statement_of,
)
from second_brain.vault.subjects import choices_in, compete, have_one_purpose

Signs = dict[str, float]
SAME_FRAME = 0.75
"""The share of their words that two sentences have in step, if they are worded alike."""
BLANK = "_"
TIMES = frozenset({"day", "month", "time of day", AMOUNT, PERIOD})
"""Together they are one value: "Tuesday at 10"."""
ARTICLES = frozenset({"a", "an", "the", "our", "my"})
DEMAND = re.compile(r"(?i)\b(?:must|needs?|should|ha(?:s|ve) to|requires?)\b")
PERMISSION = re.compile(
    r"(?i)\b(?:fine|ok(?:ay)?|welcome|allowed|feel free|freely|go ahead|may|can|optional|enough"
    r"|any\w*|just)\b"
)
RESTRICTION = re.compile(r"(?i)\b(?:never|no|not|\w+n't|only|always|must|needs?|ask|avoid|keep)\b")
EXCLUSIVE = re.compile(r"(?i)\b(?:only|just|all|everything|everywhere|always)\b")


def word_signs(newer: str, older: str) -> Signs:
    new, old = statement_of(newer), statement_of(older)
    return _of_denials(new, old) | _of_values(new, old) | _of_wording(new, old)


def gives_up(new: Statement, old: Statement) -> bool:
    """Whether it does nothing but turn down what the other names: "We dropped Celery"."""
    denied = [word for denial in new.denials for word in denial if word.role]
    return new.only_forbids and all(word.role == NAME for word in denied) and _forbids(new, old)


def _of_denials(new: Statement, old: Statement) -> Signs:
    # A newer rule may mention what an older one turned down, for another purpose.
    unheard = new.terms - _all_terms(old) - usual_terms(new.text)
    is_to_the_point = len(unheard) < 2 or new.announces_change or bool(PERMISSION.search(new.text))
    return {
        "forbids the older": _forbids(new, old),
        "asks for what the older forbids": _forbids(old, new) and is_to_the_point,
        "one only forbids": new.only_forbids != old.only_forbids,
        "both only forbid": new.only_forbids and old.only_forbids,
        "turns something down for another": bool(new.denials) and not new.only_forbids,
        "denies a word of the other": _is_denied(new, old)
        or (is_to_the_point and _is_denied(old, new)),
        "permits what was restricted": any(
            map(_relaxes, (new.text, old.text), (old.text, new.text))
        ),
        "one is exclusive": bool(EXCLUSIVE.search(new.text)) != bool(EXCLUSIVE.search(old.text)),
        "one is a demand": bool(DEMAND.search(new.text)) != bool(DEMAND.search(old.text)),
    }


def _is_denied(one: Statement, other: Statement) -> bool:
    denied = {word.term for denial in one.denials for word in denial if word.role}
    return not other.only_forbids and not denied.isdisjoint(other.terms)


def _relaxes(one: str, other: str) -> bool:
    return bool(PERMISSION.search(one) and RESTRICTION.search(other))


def _of_values(new: Statement, old: Statement) -> Signs:
    choices = choices_in(new.text), choices_in(old.text)
    known = {name.lower() for one in choices for names in one.values() for name in names}
    competes, stated = compete(*choices), _differences(new, old)
    purposes = purpose_of(new.text), purpose_of(old.text)
    new, old = named(new, old)
    differing, ours, theirs = _differences(new, old), new.values, old.values
    is_parallel = _are_parallel(new, old, usual_terms(new.text) if competes else ())
    is_for_one_thing = competes and have_one_purpose(*purposes) and not is_parallel
    is_stated = any(purposes[0].get("for", ())) or all(any(one.values()) for one in purposes)
    is_for_two = competes and not is_for_one_thing and (is_parallel or is_stated)
    for_two_jobs = not competes and differing == [NAME] and ours[NAME] ^ theirs[NAME] <= known
    qualities = {*ours, *theirs} - {NAME, AMOUNT, PERIOD}
    has_two = len(differing) > 1 and not set(differing) <= TIMES
    is_swap = bool(differing) and new.only_forbids == old.only_forbids
    is_swap = is_swap and not (is_parallel or for_two_jobs or has_two)
    first, second = ({word.term for word in topic} for topic in topics(new, old))
    overlap = 2 * len(first & second) / (len(first) + len(second)) if first or second else 0.5
    return {
        "one subject": bool(choices[0].keys() & choices[1].keys()),
        "tools for one purpose": is_for_one_thing,
        "tools for one job, the purpose unclear": competes and not (is_for_one_thing or is_for_two),
        "tools for two purposes": is_for_two,
        "tools for two jobs": for_two_jobs,
        "the same name": bool(ours[NAME] & theirs[NAME]) and not differing,
        "a value differs": is_swap,
        "perhaps another name": bool(differing) and not stated,
        "another quality": not qualities.isdisjoint(stated),
        "two values differ": has_two,
        "another value for the topic": is_swap * overlap,
        "nothing but the value differs": is_swap and overlap == 1,
        "a name in one alone": (ours[NAME] < theirs[NAME]) or (theirs[NAME] < ours[NAME]),
        "an amount in one alone": _has(new, AMOUNT, PERIOD) != _has(old, AMOUNT, PERIOD),
        "a quality in one alone": any(_has(new, one) != _has(old, one) for one in qualities),
        "topic words shared": overlap,
    }


def _has(one: Statement, *roles: str) -> bool:
    return any(word.role in roles for word in one.words)


def _of_wording(new: Statement, old: Statement) -> Signs:
    """Where two rules are worded alike, it tells much which words were swapped."""
    ours, theirs = _wording(new), _wording(old)
    matcher = SequenceMatcher(None, [*map(stem, ours)], [*map(stem, theirs)], False)
    blocks, steps = matcher.get_matching_blocks(), matcher.get_opcodes()
    opening = blocks[0].size if blocks[0].a == blocks[0].b == 0 else 0
    is_alike = opening or 2 * sum(one.size for one in blocks) > min(len(ours), len(theirs))
    swaps = [step[1:] for step in steps if step[0] == "replace" and is_alike]
    before = [ours[start - 1] if start else "" for start, *_ in swaps]
    heads = [(ours[at], theirs[other]) for at, _, other, _ in swaps[:1]]
    is_one = len(swaps) == 1
    return {
        "worded alike": bool(is_alike),
        "opening shared": log1p(opening),
        "one swap": is_one,
        "swap of the subject": "" in before,
        "swap of the purpose": "for" in before or "when" in before,
        "swap of what is chosen": is_one and before[0] in LEADING - {"is", "are"},
        "swap of unlike words": any(_form(first) != _form(second) for first, second in heads),
    }


def _wording(one: Statement) -> list[str]:
    return [
        word for found in TOKEN.finditer(one.text) if (word := found[0].lower()) not in ARTICLES
    ]


def _form(word: str) -> tuple[bool, bool]:
    return word in FUNCTION_WORDS, word.endswith("ed")


def named(new: Statement, old: Statement) -> tuple[Statement, Statement]:
    """Where no value differs, a word that stands where a name could is taken for one."""
    return (new, old) if _differences(new, old) else (_with_name(new, old), _with_name(old, new))


def topics(new: Statement, old: Statement) -> tuple[list[RuleWord], list[RuleWord]]:
    """What each is about: its words, less the values in which they differ."""
    ours, theirs = (
        [word for word in _frame(*pair) if word.role and word.term != BLANK]
        for pair in ((new, old), (old, new))
    )
    return ours, theirs


def _all_terms(one: Statement) -> set[str]:
    return one.terms.union(word.term for denial in one.denials for word in denial)


def _forbids(one: Statement, other: Statement) -> bool:
    """Whether `other` asks for all of something that `one` turns down."""
    for denial in () if other.only_forbids else one.denials:
        denied = {word.term for word in denial if word.role and not word.text.endswith("ly")}
        # One plain word, as in "short, with no preamble", may be in any rule by chance.
        is_telling = len(denied) > 1 or any(word.role == NAME for word in denial)
        is_related = one.only_forbids or len(other.terms) < 4 or one.terms & other.terms
        if denied and denied <= other.terms and (is_telling or is_related):
            return True
    return False


def _differences(new: Statement, old: Statement) -> list[str]:
    """The types of value in which each has one that the other lacks."""
    ours, theirs = new.values, old.values
    return [kind for kind in ours if ours[kind] - theirs[kind] and theirs[kind] - ours[kind]]


def _with_name(one: Statement, other: Statement) -> Statement:
    """A word where a name could stand is taken for one, if the other rule has one to match."""
    ours, theirs = _own_names(one, other), _own_names(other, one)
    if not ours or not theirs or any(word.role == NAME for word in ours):
        return one
    words = [word._replace(role=NAME) if word is ours[-1] else word for word in one.words]
    return one._replace(words=words)


def _own_names(one: Statement, other: Statement) -> list[RuleWord]:
    names = (word for word in one.words if word.may_be_name or word.role == NAME)
    return [word for word in names if word.term not in other.terms]


def _are_parallel(new: Statement, old: Statement, ignored: Collection[str]) -> bool:
    """One wording for two things: "The Pro plan costs 12" and "The yearly pass costs 90"."""
    frames = first, second = _frame(new, old), _frame(old, new)
    if all(sum(w.term == BLANK and w.role == NAME for w in frame) > 1 for frame in frames):
        return True
    matcher = SequenceMatcher(None, [w.term for w in first], [w.term for w in second], False)
    swaps = [
        (first[start:end], second[other_start:other_end])
        for how, start, end, other_start, other_end in matcher.get_opcodes()
        if how == "replace"
    ]
    in_step = len(swaps) + sum(block.size for block in matcher.get_matching_blocks())
    if in_step < SAME_FRAME * min(map(len, frames)):
        return False
    common = (new.terms & old.terms).union(ignored)
    return any(
        all(any(w.role == TOPIC and w.term not in common for w in side) for side in swap)
        for swap in swaps
    )


def _frame(one: Statement, other: Statement) -> list[RuleWord]:
    """Its words, with one blank for each run of the values in which the two differ."""
    differing, theirs = _differences(one, other), other.terms
    found: list[RuleWord] = []
    for word in one.words:
        if word.role in differing and word.term not in theirs:
            if not found or found[-1].term != BLANK:
                found.append(word._replace(term=BLANK))
        elif word.text not in ("a", "and", "the"):
            found.append(word)
    return found
