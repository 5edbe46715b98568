"""Sentences that are plainly about a change of job or home, whatever their grammar."""

import re
from collections.abc import Iterator

from second_brain.profile.claims.clauses import is_asserted
from second_brain.profile.claims.judgement import Claim
from second_brain.profile.claims.lexicon import mentions, pattern
from second_brain.profile.claims.sentences import Sentence
from second_brain.profile.claims.times import TIME, date_in
from second_brain.profile.claims.timing import RECENT_DAYS

CHANGES = {
    "<JOB_CHANGE>": "employer",
    "<COMING_OR_GOING>": "employer",
    "<TURNING_POINT>": "employer",
    "<ROLE_CHANGE>": "role",
    "<HOME_CHANGE>": "location",
}
NO_JOB = r"\b(?:<occasion>|<service>|<community>)\b"


def signals(sentence: Sentence) -> Iterator[Claim]:
    """A `signal` for each slot that the author says has changed, or is about to."""
    for wording, slot in CHANGES.items():
        found = pattern(rf"\b{wording}\b").search(sentence.low)
        if found and _fits(sentence, wording, found) and _is_news(sentence, slot, found):
            yield Claim(slot, "", "stated", "signal", sentence.quote)


def _fits(sentence: Sentence, wording: str, found: re.Match[str]) -> bool:
    """Some wordings need something beside them: a word of work, and of when."""
    if wording == "<COMING_OR_GOING>":
        low = sentence.low
        is_lately = pattern(r"\b(?:am|have|will|<lately>)\b").search(found[0])
        is_work = mentions(low, "livelihood") and not pattern(NO_JOB).search(low)
        return is_work and bool(is_lately or pattern(TIME).search(low))
    if wording == "<TURNING_POINT>":
        is_title = sentence.offset < 0 and found.start() < 3
        return is_title and mentions(sentence.after(1000), "livelihood")
    return not sentence.take(r" (?:as an? <personal>|in the)\b", found.end())


def _is_news(sentence: Sentence, slot: str, found: re.Match[str]) -> bool:
    low, today = sentence.low, sentence.document.day
    day = date_in(low, today, is_ahead=None) if today else None
    return is_asserted(sentence, found.start()) and not (
        low.endswith("?")
        or pattern("<NOT_DONE>").search(low, 0, found.end())
        or mentions(low, "computing" if slot == "location" else "utility")
        or mentions(low, "absence")
        or mentions(f"{low} {sentence.after(40)}", "joking")
        or mentions(low, "back_then")
        or pattern("<LATER_ON>").search(sentence.after(400))
        or (today and day and (today - day).days > RECENT_DAYS)
    )
