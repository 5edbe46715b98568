"""Sentences that are plainly about a change of job or home, whatever their grammar."""

from collections.abc import Iterator

from second_brain.profile.claims.clauses import is_asserted
from second_brain.profile.claims.judgement import Claim
from second_brain.profile.claims.lexicon import mentions, pattern
from second_brain.profile.claims.sentences import Sentence
from second_brain.profile.claims.times import date_in
from second_brain.profile.claims.timing import RECENT_DAYS

CHANGES = {"employer": "<JOB_CHANGE>", "role": "<ROLE_CHANGE>", "location": "<HOME_CHANGE>"}


def signals(sentence: Sentence) -> Iterator[Claim]:
    """A `signal` for each slot that the author says has changed, or is about to."""
    low, today = sentence.low, sentence.document.day
    for slot, wording in CHANGES.items():
        found = pattern(rf"\b{wording}\b").search(low)
        if not found or low.endswith("?") or not is_asserted(sentence, found.start()):
            continue
        if pattern("<NOT_DONE>").search(low, 0, found.end()) or mentions(low, "back_then"):
            continue
        if mentions(low, "utility" if slot != "location" else "computing"):
            continue
        if mentions(f"{low} {sentence.after(40)}", "joking") or mentions(low, "absence"):
            continue
        is_figurative = sentence.take(r" (?:as an? <personal>|in the)\b", found.end())
        if is_figurative or pattern("<LATER_ON>").search(sentence.after(400)):
            continue
        day = date_in(low, today, is_ahead=None) if today else None
        if not (today and day and (today - day).days > RECENT_DAYS):
            yield Claim(slot, "", "stated", "signal", sentence.quote)
