"""What the rules need to know of a quote besides its claim, read from English wording.

Each cue is a column of `claims` and `evidence`, so the rules themselves never read prose.
"""

import re
from typing import Any

from second_brain.profile.names import short_name

RETURN = re.compile(r"\b(?:back|again|re-?join\w*|return\w*)\b", re.IGNORECASE)
SIMPLE_PAST = re.compile(
    r"\b(?:I|[Ww]e) (?:[a-z]+ed|went|took|got|became|began|quit|left|was|lost)\b"
    r"|\b(?:[Aa]fter|[Ss]ince) leaving\b"
)
LATELY = re.compile(r"\b(?:just|recently|today|now|this \w+)\b", re.IGNORECASE)
CONTRACT = re.compile(r"(?<!permanent )\bcontract at |\bas a (?:freelance|contractor)")
OWN_BUSINESS = re.compile(
    r"\b(?:(?:my|our) (?:company|startup|business|agency|consultancy)"
    r"|side (?:business|project|hustle)|on the side)\b"
)
TEACHING = re.compile(
    r"\b(?:teach|teaching|lectur(?:e|ing)|adjunct|guest lecturer)\b", re.IGNORECASE
)
TEMPORARY = re.compile(
    r"\b(?:(?:as|am|m|be)(?: [\w-]+){1,4} intern|interning|(?:an?|my)(?: [\w-]+){0,2} internship"
    r"|secondment|summer (?:job|of code|school)"
    r"|visiting (?:\w+ )?(?:scholar|researcher|fellow|professor)"
    r"|(?:my|a) (?:sabbatical|semester|batch|bootcamp|course) (?:at|in|with))\b",
    re.IGNORECASE,
)
FORMERLY = re.compile(r"\b(?:after|from|following|former|was|full.time|permanent)\b", re.IGNORECASE)
COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "six": 6, "nine": 9, "twelve": 12}
TERM = re.compile(
    rf"\b(?:the next|for(?: a)?|an?) (?P<count>\d\d?|{'|'.join(COUNTS)})[ -]"
    r"(?P<unit>week|month|year)s?\b(?![ -]old)"
    r"(?P<of>(?: [\w-]+)? (?:contract|position|post-?doc|placement|internship|fellowship|stay))?"
)
ANOTHER_CLAUSE = re.compile(r"\b(?:I|[Ww]e|and|but|who|which|where|that|in|over|within)\b|[;:(]")
DAYS = {"week": 7, "month": 31, "year": 365}
TEMPORARY_DAYS = 183
UNFINISHED = ("Writing ", "Building ", "Working on ")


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
        "is_teaching": claim["slot"] in ("employer", "role") and bool(TEACHING.search(quote)),
        "lasts_days": _lasts_days(claim),
    }


def _lasts_days(claim: dict[str, Any]) -> int | None:
    """The term that the quote gives, else the usual one for an internship or for work in hand."""
    slot, quote, event = claim["slot"], claim["quote"], claim["event"]
    if slot == "work":
        return DAYS["year"] if claim["value"].startswith(UNFINISHED) else None
    if slot not in ("employer", "role", "location", "client") or event == "ends":
        return None
    # "For two years" looks ahead only from a start, and only in the same clause.
    term = TERM.search(quote) if event == "starts" else None
    if term and not FORMERLY.search(quote, 0, term.start()):
        _, named, between = quote[: term.start()].rpartition(claim["value"])
        if term["of"] or (named and not ANOTHER_CLAUSE.search(between)):
            return (COUNTS.get(term["count"]) or int(term["count"])) * DAYS[term["unit"]]
    kind = TEMPORARY.search(quote)
    return TEMPORARY_DAYS if kind and not FORMERLY.search(quote, 0, kind.end()) else None
