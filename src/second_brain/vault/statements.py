"""A sentence as a topic and the values that it gives: names, amounts and days.

An encoder puts "Errors go to Sentry" nearer to "Errors name their cause" than to "Use Rollbar for
error tracking", since the two names pull apart. With the values taken out, the topics compare well,
and a change of mind is another value for one topic.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from second_brain.vault.subjects import rejected_in

NUMBER = r"\d+(?:[.:,]\d+)*|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty"
PERIOD = r"(?:second|minute|hour|day|week|month|year)s?"
VALUE = re.compile(
    rf"\b(?:(?P<amount>(?i:(?:{NUMBER})(?:[ -]{PERIOD})?|an? {PERIOD}))\b"
    r"|(?P<day>(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|evening))s?\b"
    r"|(?P<name>(?<=[\w,] )(?!I\b)[A-Z]\w*+(?:[/.-]\w++)*+|(?<=[Uu]se )[\w-]++(?= for\b)))"
)
GENERIC = frozenset({"api", "apis", "ci", "cli", "ui", "url", "urls", "id", "ids", "pr", "prs"})
"""Written with capitals, but they name a topic and not a choice."""


class Statement(NamedTuple):
    topic: str
    values: dict[str, set[str]]
    """By type, without those that it turns down."""

    def differs_from(self, other: "Statement") -> bool:
        """Whether each gives a value of one type that the other does not."""
        pairs = ((own, other.values.get(kind, set())) for kind, own in self.values.items())
        return any(own - theirs and theirs - own for own, theirs in pairs)

    def adds_to(self, other: "Statement") -> bool:
        """Whether they give different types of value, as a choice and a rule about it do."""
        return self.values.keys() != other.values.keys() and not self.values.keys() & other.values


def statement_of(text: str) -> Statement:
    values: dict[str, set[str]] = defaultdict(set)
    refused = rejected_in(text)

    def take(found: re.Match[str]) -> str:
        kind = str(found.lastgroup)
        if (value := found[kind].lower()) in GENERIC:
            return found[0]
        values[kind] |= {value} - refused
        return ""

    return Statement(" ".join(VALUE.sub(take, text).split()), dict(values))
