"""What the rules need to know of a quote besides its claim, read from English wording.

Each cue is a column of `claims` and `evidence`, so the rules themselves never read prose.
"""

import re
from typing import Any

from second_brain.profile.names import short_name

RETURN = re.compile(r"\b(?:back|again|re-?join\w*|return\w*)\b", re.IGNORECASE)
SIMPLE_PAST = re.compile(
    r"\b(?:I|[Ww]e) (?:[a-z]+ed|went|took|got|became|began|quit|left|was|lost)\b"
)
LATELY = re.compile(r"\b(?:just|recently|today|now|this \w+)\b", re.IGNORECASE)
CONTRACT = re.compile(r"(?<!permanent )\bcontract at |\bas a (?:freelance|contractor)")
OWN_BUSINESS = re.compile(r"\b(?:my|our) (?:company|startup|business|agency|consultancy)\b")


def with_cues(claim: dict[str, Any]) -> dict[str, Any]:
    """A row of `claims` or `evidence`, with its cues. One that has them is left as it is."""
    if "is_return" in claim:
        return claim
    quote, event, is_job = claim["quote"], claim["event"], claim["slot"] == "employer"
    is_return = event == "starts" and bool(RETURN.search(quote))
    is_undated = event in ("starts", "ends") and not (claim["happened_on"] or LATELY.search(quote))
    return claim | {
        "is_return": is_return,
        "is_recollection": is_undated and not is_return and bool(SIMPLE_PAST.search(quote)),
        "is_contract": is_job and bool(CONTRACT.search(quote)),
        "is_own_business": is_job and bool(OWN_BUSINESS.search(quote)),
        "short_name": short_name(claim["slot"], claim["value"], quote),
    }
