"""A rule as a topic, the values that it gives that topic, and what it turns down.

An encoder puts "Errors go to Sentry" nearer to "Errors name their cause" than to "Use Rollbar for
error tracking", since the two names pull apart. With the values taken out, the topics compare well.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from second_brain.text.english import FUNCTION_WORDS
from second_brain.text.words import stem, unaccented
from second_brain.vault import rule_words
from second_brain.vault.subjects import Purpose, tool_names

TOPIC, NAME, AMOUNT, PERIOD, FILLER = "topic", "name", "amount", "period", ""
READ_CHARACTERS = 400
"""A longer memory goes on to explain itself."""
FILLERS = FUNCTION_WORDS.union(rule_words.FRAMING.split())
DIGITS = {word: str(number) for number, word in enumerate(rule_words.NUMBERS.split(), 2)}
DIGITS |= rule_words.LARGE_NUMBERS
COUNT = rf"\d+(?:[.:,]\d+)*|(?:{'|'.join(DIGITS)})\b"
UNIT = "second|minute|hour|day|night|week|fortnight|month|quarter|year"
TOKEN = re.compile(
    rf"(?i:\b(?:(?P<count>{COUNT}|once|twice|one|an?|every|each|per)[ -]"
    r"(?:times (?:an?|per) |(?<=ce )an? )?"
    rf"(?P<unit>{UNIT})s?\b|(?P<amount>{COUNT})(?: ?(?:[ap]m|percent)\b)?(?!\w)))"
    r"|\w+(?:[./'+#-]\w+)*[+#]*"
)
SHORT_FORM = re.compile(r"'(?:s|re|ve|ll|m|d)$")
FOUND_WANTING = re.compile(r"^ ?(\S+) (?:was|were|is too|are too)\b.*")
CLAUSE_END = re.compile(r"[;,(—–]|: |[.!?](?: |$)|\n| - | but ")
REASON = re.compile(r"(?i)\b(?:because|since|so that|now that|as it)\b.*")
PRONOUN_LED = re.compile(r"(?i)^ ?(?:it|she|he|they)\b.*")
DENIAL = re.compile(
    r"(?i)\b(?:(?P<contrast>instead of|rather than|in place of|replace[sd]?(?! by| with))"
    r"|no longer|not|no|never|\w+n't|avoids?|stop(?:ped)?|^skip|^drop|dropped|gave up|quit"
    r"|dislikes?|hates?|omits?|cancelled|abandoned|retired|ditched|^leave (?:out|off)|dont)\b"
)
LEFT_BEHIND = re.compile(
    r"(?i)(\b(?:prefers?|chose|picked)\b[^,;]{1,60}?) over "
    r"|(\b(?:switch|mov|migrat|chang)(?:e|ed|ing)?\b[^,;]{0,60}?)(?: away)? (?:from|off) (?!now)"
)
CONTRAST_END = re.compile(r"(?i) (?:to|for|with|in|when) ")
DENIAL_END = re.compile(r"(?i) and ")
CHANGE = re.compile(
    r"(?i)\b(?:now|instead|switch(?:ed|ing)|mov(?:ed|ing)|migrated|changed|again|any ?more"
    r"|no longer|took over|these days|going forward|from today|replace[sd]"
    r"|from here on|back to|rewrote|renamed|relicensed|ported)\b"
)
ADDITION = re.compile(r"(?i)\b(?:also|too[.!]?$|as well|in addition|except)\b")
CHOOSING = frozenset({"use", "uses", "using", "prefer", "prefers", "with", "via", "through"})
LEADING = CHOOSING | {"is", "are", "in", "on", "to", "by", "as", "called"}
PLAIN_VERBS = frozenset({"is", "are", "use", "uses", "live", "lives", "go", "goes", "run", "runs"})
VERB = re.compile(r"is|are|was|has|took|will|must|should|\w{2,}(?:[^su]s|ed)")


class RuleWord(NamedTuple):
    text: str
    term: str
    role: str
    """`TOPIC`, `FILLER`, or the type of value that it is."""
    may_be_name: bool = False
    """It stands where a name could, and nothing else says that it is one."""


class Statement(NamedTuple):
    text: str
    """Without the reasons that it gives."""
    words: list[RuleWord]
    """What it affirms, or all of it where it only forbids."""
    denials: list[list[RuleWord]]
    only_forbids: bool
    announces_change: bool
    is_addition: bool

    def having(self, role: str) -> list[RuleWord]:
        return [word for word in self.words if word.role == role]

    @property
    def terms(self) -> set[str]:
        return {word.term for word in self.words if word.role}

    @property
    def values(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for word in self.words:
            if word.role not in (TOPIC, FILLER):
                found[word.role].add(word.term)
        return found

    @property
    def purpose(self) -> Purpose:
        """The terms after "for", as in "SQLite for tests"; or else the sentence's subject."""
        pairs = enumerate(pairwise([RuleWord("", "", FILLER), *self.words]))
        start = next((at for at, pair in pairs if _opens_purpose(*pair)), None)
        verb = next((at for at, word in enumerate(self.words) if word.text in PLAIN_VERBS), 0)
        span = self.words[:verb] if start is None else self.words[start:]
        return {"subject" if start is None else "for": [w.term for w in span if w.role == TOPIC]}


@lru_cache(maxsize=4096)
def statement_of(text: str) -> Statement:
    text = rule_words.spelled_out(re.sub(r"[`*\"“”]", "", text[:READ_CHARACTERS].replace("’", "'")))
    affirmed: list[RuleWord] = []
    denials = []
    clauses = CLAUSE_END.split(LEFT_BEHIND.sub(r"\1\2 rather than ", text))
    for at, clause in enumerate(clauses):
        if at:  # a later clause may only give a reason
            clause = FOUND_WANTING.sub(r"not \1", PRONOUN_LED.sub("", clause))
        clause = REASON.sub("", clause).strip()
        kept, denied = _split_at_denial(clause)
        affirmed += _words(kept)
        denials += [list(_words(denied))] if denied else []
    only_forbids = bool(denials) and not any(word.role for word in affirmed)
    words = [word for denial in denials for word in denial] if only_forbids else affirmed
    marks = bool(CHANGE.search(text)), bool(ADDITION.search(text))
    return Statement(REASON.sub("", text).strip() or text, words, denials, only_forbids, *marks)


def _split_at_denial(clause: str) -> tuple[str, str]:
    """What a clause affirms, and what it denies, as a sentence that would ask for it."""
    if not (found := DENIAL.search(clause)):
        return clause, ""
    closing = (CONTRAST_END if found["contrast"] else DENIAL_END).search(clause, found.end())
    end = closing.start() if closing else len(clause)
    before, denied, after = clause[: found.start()], clause[found.end() : end], clause[end:]
    if not found["contrast"] and before.endswith((" is ", " are ")):  # "Signing is not required"
        return after, before + re.sub(" (?:required|allowed)", "", denied)
    return before + after, f"use {denied}"


def _words(clause: str) -> Iterator[RuleWord]:
    found = list(TOKEN.finditer(clause))
    plain = ["", *(SHORT_FORM.sub("", unaccented(one[0])) for one in found), ""]
    for at, match in enumerate(found):
        before, text, after = plain[at : at + 3]
        if match["unit"] or text in rule_words.PERIODS:
            count = _digits(match["count"] or "")
            unit = rule_words.PERIODS.get(text) or re.sub("^night", "day", match["unit"].lower())
            yield RuleWord(text, f"{count if count[:1].isdigit() else 1} {unit}", PERIOD)
        elif match["amount"]:
            yield RuleWord(text, _digits(match["amount"]), AMOUNT)
        elif scale := _scales().get(re.sub(r"(?<=day|ing|end)s$", "", text)):
            yield RuleWord(text, *scale)
        elif text in tool_names() or _is_name(match[0], is_first=not at):
            yield RuleWord(text, tool_names().get(text, text), NAME)
        elif text in FILLERS:
            yield RuleWord(text, text, FILLER)
        else:
            is_chosen = before in CHOOSING and after in ("", "for", "as", "to", "in", "when")
            is_last = before in LEADING and after in ("", "now", "for", "instead")
            is_open = is_last or (not at and bool(VERB.fullmatch(after)))
            # A participle, as in "Images are lazy-loaded", gives a quality and not a name.
            is_name_like = (is_chosen or is_open) and not text.endswith("ed")
            for part in [text] if is_chosen or is_last else text.split("-"):
                role = FILLER if part in FILLERS else TOPIC
                yield RuleWord(part, stem(part), role, is_name_like)


def _digits(count: str) -> str:
    return DIGITS.get(count.lower(), count.replace(",", ""))


def _opens_purpose(before: RuleWord, word: RuleWord) -> bool:
    return word.text in ("for", "when") or (word.text == "in" and before.role == NAME)


def _is_name(word: str, *, is_first: bool) -> bool:
    """By a capital that is not only the start of the sentence."""
    is_common = word.lower().partition("'")[0] in rule_words.NO_NAMES.split()
    cased = word[1:] if is_first else word
    is_stressed = word.isupper() and word.lower() in FILLERS
    return cased != cased.lower() and not is_common and not is_stressed


@cache
def _scales() -> dict[str, tuple[str, str]]:
    """Each word's value, and the type of that value."""
    lines = (line.split(":") for line in rule_words.SCALES.strip().splitlines())
    return {
        word: (group.partition("/")[0], scale)
        for scale, groups in lines
        for group in groups.split()
        for word in group.split("/")
    }
