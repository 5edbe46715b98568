"""Choices that developers make between alternatives.

"Deploy to Fly" and "We host on Hetzner" share no word, and a small encoder does not know that
they compete. A table does, for the common cases. `rivalry` judges every other pair.
"""

import re
from functools import cache, lru_cache
from itertools import chain, pairwise

from second_brain.text.words import unaccented
from second_brain.vault.subject_table import (
    AFTER_A_TOOL,
    BEFORE_A_TOOL,
    CLOUDS,
    OTHER_PLAIN_NAMES,
    TABLE,
)

REJECTING = r"not|no|never|instead of|rather than|over|from|off|avoid|dropped|drop|replaces?|don't"
REJECTED = re.compile(rf"\b(?:{REJECTING})(?: (?:use|using|the|on|to|with))* ([\w.+#-]*[\w+#])")
TOKEN = re.compile(r"\w+(?:[.'-]\w+)*")
Choices = dict[str, list[str]]
"""For each subject that a text raises, the alternatives that it names and does not turn down."""

Purpose = dict[str, list[str]]
"""The terms that say what a choice is for, under "for" or "subject"."""


@lru_cache(maxsize=4096)
def choices_in(text: str) -> Choices:
    cased = TOKEN.findall(text)
    plain = [unaccented(word) for word in cased]
    said = {*plain, *map("_".join, pairwise(plain))}
    cueing = said | {word.removesuffix("s") for word in said}
    capitalised, refused = set(cased[1:]) - CLOUDS, _rejected_in(text)
    rows = [_table()[at] for at in sorted({at for one in cueing for at in _rows().get(one, ())})]
    raised = {subject for subject, cues, _ in rows if not cueing.isdisjoint(cues)}
    named = {
        subject: [
            names
            for names in alternatives
            if any(
                n in said or n in capitalised or (subject in raised and n.lower() in said)
                for n in names
            )
        ]
        for subject, _, alternatives in rows
    }
    placed = [names for subject in raised for names in named[subject]]  # "ruff for linting"
    found = {}
    for subject, tools in named.items():
        tools = tools if subject in raised else [names for names in tools if names not in placed]
        if tools or subject in raised:
            found[subject] = [n[0] for n in tools if refused.isdisjoint(map(str.lower, n))]
    return found


def puns_in(prompt: str, rule: str) -> set[str]:
    """The tools of a rule that are only plain words in a prompt: "make the button black"."""
    cased = TOKEN.findall(prompt)
    plain = ["", *map(unaccented, cased), ""]
    tools = {
        name.lower() for names in choices_in(rule).values() for name in names if name.istitle()
    }
    tools |= {name.lower() for name in OTHER_PLAIN_NAMES.split() if name in TOKEN.findall(rule)}
    meant = {name.lower() for names in choices_in(prompt).values() for name in names}
    meant |= {word.lower() for word in cased[1:] if word.istitle()}
    for before, word, after in zip(plain, plain[1:], plain[2:], strict=False):
        if before in BEFORE_A_TOOL.split() or after.removesuffix("s") in AFTER_A_TOOL.split():
            meant.add(word)
    return tools.intersection(plain) - meant


def _rejected_in(text: str) -> set[str]:
    """The words that a text turns down: npm, in "pnpm instead of npm"."""
    return set(REJECTED.findall(unaccented(text)))


def compete(newer: Choices, older: Choices) -> bool:
    """Whether each chooses something else for one subject."""
    return any(
        chosen and newer.get(subject) and set(chosen).isdisjoint(newer[subject])
        for subject, chosen in older.items()
    )


def have_one_purpose(newer: Purpose, older: Purpose) -> bool:
    """ "SQLite for tests" leaves "Use Postgres" true, and "The shop runs on SQLite" does not."""
    ours, theirs = ({*chain(*purpose.values())} for purpose in (newer, older))
    return not ours or bool(ours & theirs) or (not theirs and len(newer.get("subject", ())) == 1)


@cache
def _table() -> list[tuple[str, list[str], list[list[str]]]]:
    rows = (line.split("|") for line in TABLE.strip().splitlines())
    return [
        (subject.strip(), cues.split(), [one.split("/") for one in alternatives.split()])
        for subject, cues, alternatives in rows
    ]


@cache
def _rows() -> dict[str, list[int]]:
    """For each cue and name, the rows of the table that have it."""
    found: dict[str, list[int]] = {}
    for at, (_, cues, alternatives) in enumerate(_table()):
        for word in chain(cues, *alternatives):
            found.setdefault(word.lower(), []).append(at)
    return found


@cache
def tool_names() -> dict[str, str]:
    """The names that are no plain word as well, each with the usual name of its tool."""
    tools = (names for _, _, alternatives in _table() for names in alternatives)
    return {name: names[0].lower() for names in tools for name in names if name.islower()}


def cue_words(choices: Choices) -> list[str]:
    """The words that raise the subjects on which something is chosen."""
    raising = (cues for subject, cues, _ in _table() if choices.get(subject))
    return [word for cues in raising for cue in cues for word in re.split("[_-]", cue)]
