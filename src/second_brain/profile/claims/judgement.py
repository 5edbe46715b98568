"""From a clause and what was found in it to claims."""

from datetime import date
from typing import NamedTuple

from second_brain.profile.claims.clauses import Clause
from second_brain.profile.claims.lexicon import mentions, pattern
from second_brain.profile.claims.slot_value import SlotValue
from second_brain.profile.claims.timing import PAST_VERB, date_of, timing
from second_brain.profile.items import STRENGTHS

WORTH_A_PAST = ("employer", "role", "location", "client")
NEWS_IN_A_POST = {"joined", "any_job", "introduced"}
NEWS_IN_AN_ARTICLE = {"joined", "move", "left", "introduced"}
"""The complements for which a bare "-ing" ("Joining Acme") is news, and not a topic."""
VENTURES = {"founded", "company", "own_company", "independent"}
ALSO_SO = r"\b(?:today|this|it|which|that)(?: \w+)? also\b"
LOOSELY_MINE = r" work at | role (?:with|for) "
"""Work is also done at a summer school, and a role is held with a project."""
LEFT_A_JOB = r"\b(?:<lately>|<at_work>|yesterday|last|ago|<month>)\b"


class Claim(NamedTuple):
    slot: str
    value: str
    strength: str
    event: str
    quote: str
    happened_on: date | None = None
    is_alongside: bool = False
    is_narrated: bool = False
    """See `Timing`."""
    recalls: str | None = None
    is_passing: bool = False


def judge(clause: Clause, values: list[SlotValue]) -> list[Claim]:
    if _is_a_fragment(clause) or _is_a_service(clause, values):
        return []
    lead = pattern(ALSO_SO).sub("", clause.lead[-60:])
    around = f"{lead} {clause.chain} {clause.rest.replace('also', '')}"
    is_beside = mentions(around, "alongside") or _is_a_sideline(clause)
    claims = []
    for pair in values:
        slot, value = pair.slot, pair.value
        event, strength, day, is_narrated, recalls, is_aside = timing(clause, pair)
        if pair.event == "signal":
            event = "signal" if (event, strength) == ("starts", "announced") else ""
        if event == "ends" and slot in ("employer", "role") and _is_a_pause(clause):
            continue
        if event == "past" and slot not in WORTH_A_PAST:
            continue
        if event and (value or event in ("ends", "signal")):
            strength = min(strength, pair.at_most, key=STRENGTHS.index)
            also = pair.is_alongside or (is_beside and slot in ("employer", "role"))
            quote = clause.sentence.quote
            is_passing = is_aside or pair.is_passing or _is_passing(clause, values, event)
            how = (day, also, is_narrated, recalls, is_passing)
            claims.append(Claim(slot, value, strength, event, quote, *how))
    return claims


def _is_passing(clause: Clause, values: list[SlotValue], event: str) -> bool:
    """Whether a job is named in words that a contributor, a member or a customer would use too."""
    sentence = clause.sentence
    if event != "holds":  # all sorts of things are quit
        is_news = sentence.is_prominent or mentions(sentence.low, "paid_work")
        return clause.verb == "quit" and not is_news
    employer = next((pair.value for pair in values if pair.slot == "employer"), "")
    if clause.frame.complement == "titled_job" and not employer:
        return True  # "my analyst job" may be any job that the author has had
    if not clause.verb and pattern(LOOSELY_MINE).search(clause.said):
        return not pattern(r"\b(?:years?|months|here|current\w*)\b").search(sentence.low)
    at = sentence.text.find(employer, clause.start) if employer else -1
    if not clause.verb and pattern(rf"\bi (?:<adverb> )*{PAST_VERB}\b").search(clause.lead):
        return bool(employer)  # "I had a drink with my colleagues at the Crown"
    if at < 0 or sentence.document.is_about or pattern("<OF_A_JOB>").search(sentence.low):
        return False
    is_loose = pattern(r"\b(?:for|with) (?:the )?$").search(sentence.low, 0, at)
    return bool(is_loose) or clause.said.startswith("we at")


def _is_a_service(clause: Clause, values: list[SlotValue]) -> bool:
    """Whether what is joined or left is a web host, an ad network or the like."""
    low = clause.sentence.low
    is_a_body = {pair.slot for pair in values} <= {"employer", "affiliation"}
    if not is_a_body or pattern("<OF_A_JOB>").search(low):
        return False
    is_loose = clause.verb in ("be", "join", "leave", "move", "switch", "sign", "go", "return")
    if not is_loose or pattern(", <SOME_COMPANY>").search(clause.rest):
        return False
    return mentions(f"{low} {clause.sentence.after(100)}", "service")


def _is_a_sideline(clause: Clause) -> bool:
    if clause.frame.complement not in VENTURES:
        return False
    said = f"{clause.rest} {clause.sentence.after(150)}"
    return mentions(said, "sideline") and not pattern("full.time|no longer").search(said)


def _is_a_pause(clause: Clause) -> bool:
    """Whether a departure is for parental leave or a holiday."""
    low = f"{clause.sentence.low} {clause.sentence.after(80)}"
    title = clause.sentence.document.title.lower()
    return mentions(low, "absence") and not mentions(f"{title} {low}", "for_good")


def _is_a_fragment(clause: Clause) -> bool:
    """Whether words without a subject are about something else: "Moving to Rome is hard"."""
    sentence, frame = clause.sentence, clause.frame
    if clause.subject or clause.tense == "none" or mentions(clause.chain, "eager"):
        return False
    if clause.said.startswith("left ") and not pattern(LEFT_A_JOB).search(sentence.low):
        return True  # "Left Join"
    if "having" in clause.chain:
        return not pattern(r"(?:,| -) (?:i|we) ").search(clause.rest)
    rest = pattern("<END_OF_FRAGMENT>").split(clause.rest)[0]
    if mentions(rest, "finite") or mentions(sentence.before(160), "somebody_else"):
        return True
    if sentence.document.is_post or sentence.document.is_about:
        is_dated = date_of(clause) or mentions(sentence.low, "lately")
        is_news = frame.event == "holds" or frame.complement in NEWS_IN_A_POST
        is_headline = clause.start == 0 and len(sentence.low) < 40
        return clause.tense == "ongoing" and not (is_dated or is_news or is_headline)
    if sentence.document.is_review and sentence.is_item and clause.tense == "past":
        return clause.start > 0 or frame.event not in ("starts", "ends")
    if clause.start == 0 and sentence.text[0].islower():
        return True  # it carries on from a picture or a quotation, which had the subject
    if clause.tense == "ongoing" and frame.complement not in NEWS_IN_AN_ARTICLE:
        return True
    is_buried = not sentence.is_prominent or (sentence.offset > 0 and clause.start > 0)
    return sentence.is_item or is_buried
