"""Whether a clause tells of now, of a change or of the past: by its tense, date and setting."""

from datetime import date
from typing import NamedTuple

from second_brain.profile.claims.clauses import Clause
from second_brain.profile.claims.lexicon import mentions, pattern
from second_brain.profile.claims.slot_value import SlotValue
from second_brain.profile.claims.times import date_in

RECENT_DAYS = 400
"""An event older than this is a memory, and no longer news."""
ANNIVERSARY_DAYS = 6 * 365
"""Up to this age, "I joined Acme three years ago" still suggests being there."""
PAST_VERB = r"(?:<was>|\w\w+(?<!e)ed)"
"""Not "need" or "red"."""
STILL_SO = r"^(?:since|marks|marked|where)\b| (?:week|month|year) (?:at|with) $"
NOT_PRESENT = (
    r"'s |\b(?:former|ex|old|previous|prior|past|last|then|early|earlier|original|first(?! year)"
    r"|future|next|potential|dream|ideal)\b"
)
"""Inside "my … job at Acme", these make it another time's, or another person's."""
BYGONE = ("past", "remote")


class Timing(NamedTuple):
    event: str
    """An event of `Claims`, or empty where the clause asserts nothing."""
    strength: str = "stated"
    happened_on: date | None = None
    is_narrated: bool = False
    """Whether it is in the simple past with no word of when, and so may be part of a story."""
    recalls: str | None = None
    is_passing: bool = False


NOTHING, PAST, HOLDS = Timing(""), Timing("past"), Timing("holds")
SPELL = Timing("past", recalls="spell")
STEP = Timing("past", recalls="start")
ASIDE = STEP._replace(is_passing=True)
"""A step that only sets the scene: "when I joined Acme"."""


def timing(clause: Clause, pair: SlotValue) -> Timing:
    event, day = clause.frame.event, date_of(clause)
    if "done" in (event, pair.event):
        return _deed(clause, pair, day)
    if pair.slot in ("stance", "goal"):
        is_held = clause.tense not in (*BYGONE, "future") or pair.event == "ends"
        return Timing(pair.event or event, "announced") if is_held else NOTHING
    if clause.tense in ("future", "ongoing") and pattern("<CONDITION>").search(clause.rest):
        return NOTHING
    own = pattern("<NEXT_CLAUSE>").split(clause.rest)[0]
    if clause.tense == "perfect" and pattern("<EXPERIENCE>").search(own) and not _is_news(clause):
        return PAST
    if clause.lead.endswith(("in the past, ", "in the past ")):
        return PAST
    if pattern(r"\bmy (?:current|present) ").search(clause.said) and event != "ends":
        return HOLDS
    if event == "holds" and not clause.shift:
        return _state(clause, pair, day)
    if "no longer" in clause.chain:
        return Timing("ends", "announced", day)
    if clause.shift:
        event = "ends" if clause.shift == "stops" else "starts"
    found = _change(clause, event, day, is_named=bool(pair.value))
    if found.recalls and ((pair.event or event) != "starts" or mentions(clause.rest, "since_over")):
        found = found._replace(recalls=None)
    if (pair.event, found.event) == ("ends", "holds"):  # "since we moved out of Leeds"
        return Timing("ends", "stated", day)
    is_overridden = {pair.event, found.event} <= {"starts", "ends"}
    return found._replace(event=pair.event) if is_overridden else found


def date_of(clause: Clause) -> date | None:
    """The date in the clause itself, else in the words that lead up to it."""
    today = clause.sentence.document.day
    if today is None:
        return None
    ahead = {"future": True, "ongoing": True, "past": False, "remote": False}.get(clause.tense)
    if clause.said.startswith(("since ", "after ")):
        ahead = False
    elif clause.tense == "none" and " will " in clause.sentence.low:
        ahead = True
    own = clause.said + pattern("<NEXT_CLAUSE>").split(clause.rest)[0]
    lead = pattern(r"\b(?:i|we) \w+.*(?:, |; |\band |\bbut )").split(clause.lead)[-1]
    lead = pattern(r".*\b(?:was|is|been) (?=... (?:ago that|since) $)").sub("", lead)
    found = date_in(own, today, is_ahead=ahead) or date_in(lead, today, is_ahead=ahead)
    if found and clause.tense == "ongoing" and (found - today).days > 300:
        return date_in(f"{own} {lead}", today, is_ahead=None)  # it has only just passed
    return found


def _is_news(clause: Clause) -> bool:
    return mentions(clause.chain, "lately") or mentions(clause.chain, "eager")


def _age(clause: Clause, day: date | None) -> int:
    today = clause.sentence.document.day
    return (today - day).days if today and day else 0


def _subordinator(clause: Clause) -> str:
    found = pattern(r"\b(?<!of )(<subordinator>)(?: that)? (?:my \w+ and )?$").search(
        clause.lead[-60:]
    )
    is_because = found and found[1] == "since" and mentions(clause.chain, "lately")
    return found[1] if found and not is_because else ""


def _deed(clause: Clause, pair: SlotValue, day: date | None) -> Timing:
    """What stays true once it is done, such as a book or a degree."""
    event = clause.frame.event
    is_given_up = event == "ends" or clause.shift == "stops"
    is_over = is_given_up or (event == "holds" and clause.tense in BYGONE)
    if (is_over or clause.tense == "future") and pair.slot != "education":
        return NOTHING
    return Timing("holds", "announced", day if _age(clause, day) >= 0 else None)


def _state(clause: Clause, pair: SlotValue, day: date | None) -> Timing:
    """Working, living, being and using."""
    low, is_tool = clause.sentence.low, pair.slot == "tool"
    if _subordinator(clause) not in ("", "since", "while", "whilst"):
        return SPELL if clause.tense in BYGONE else NOTHING
    if clause.tense in BYGONE:
        if is_tool and "used to" in clause.chain:
            return Timing("ends")
        return SPELL if clause.verb in ("work", "live", "be") else PAST
    if clause.tense == "none":
        return _state_without_a_verb(clause, pair, day)
    if clause.tense == "future":
        if pair.slot not in ("employer", "role", "location") or "continu" in clause.chain:
            return NOTHING
        return Timing("starts", "announced" if day or " as " in low else "stated", day)
    if clause.tense == "perfect":
        is_dated = day and pattern(r"\b(?:since|starting|as of)\b").search(low)
        if is_dated and 0 < _age(clause, day) <= RECENT_DAYS and not is_tool:
            return Timing("holds", happened_on=day, recalls="start")
        is_continuous = "been" in clause.chain or clause.verb == "be"
        is_lasting = mentions(low.replace(clause.said + "for", ""), "lasting")
        return HOLDS if is_continuous or is_lasting else PAST  # "I have worked at Acme and Birch"
    is_new = (
        pair.event == "starts"
        or pattern(r"\b(?<!right )(?:now|officially) (?!that)").search(
            clause.lead[-12:] + clause.chain
        )
        or pattern(r"\b(?:as of|starting|effective|from today)\b").search(clause.lead)
    )
    is_change = is_new and not is_tool and "still" not in clause.chain
    if is_change:
        return Timing("starts", "announced", day)
    return Timing("holds", recalls="start") if clause.lead.endswith("now that ") else HOLDS


def _state_without_a_verb(clause: Clause, pair: SlotValue, day: date | None) -> Timing:
    """A phrase such as "my team at Acme" takes its tense from the sentence around it."""
    low, lead = clause.sentence.low, clause.lead
    if clause.said.startswith("after "):
        return _aside(clause, day) if pattern(r"[^,]*, (?:i|we) ").match(clause.rest) else NOTHING
    if pattern(STILL_SO).search(clause.said):
        if "was " in low and not mentions(low, "present"):
            return NOTHING
        return HOLDS._replace(recalls="start" if clause.said.startswith("since ") else None)
    if pattern(NOT_PRESENT).search(clause.said):
        return NOTHING
    if mentions(low, "back_then") or mentions(low, "parting") or _age(clause, day) > RECENT_DAYS:
        return PAST
    if pattern("here |employer|company i|anniversary").search(clause.said) or (
        lead.endswith("from ") and pair.slot == "location"
    ):
        return HOLDS
    if (
        pattern(r"\bhave (?:<adverb> )*(?:complet|finish)ed $").search(lead)
        and " year " in clause.said
    ):
        return HOLDS
    if pattern(rf"\b(?:{PAST_VERB}|<behind>) $").search(lead) and "day job" not in clause.said:
        return PAST
    is_object = pattern(rf"\b{PAST_VERB} (?:\w+ ){{0,3}}$").search(lead)
    is_subject = pattern(rf"(?:[^,]*?|[^,]*, i)(?<!\ba)(?<!\ban) {PAST_VERB}\b").match(clause.rest)
    is_present = mentions(low, "present") or mentions(low, "lately")
    if is_present or not (is_object or is_subject):
        return HOLDS
    # In "my colleague at Acme showed me", the showing is over, and the job may well not be.
    is_company = pattern(r"\b(?:colleagues?|co-?workers?|teammates?) ").search(clause.said)
    return HOLDS._replace(is_passing=True) if is_company and not is_object else PAST


def _change(clause: Clause, event: str, day: date | None, *, is_named: bool) -> Timing:
    """Joining, leaving and moving."""
    low, news = clause.sentence.low, Timing(event, "announced", day)
    subordinator = _subordinator(clause)
    if subordinator == "since" and event == "starts" and "had " not in clause.lead + clause.chain:
        return HOLDS._replace(recalls="start")
    if subordinator in ("when", "whenever") and (clause.tense, is_named) == ("none", False):
        return NOTHING
    if subordinator in ("since", "after") and event == "ends" and clause.tense == "past":
        return Timing("ends", "stated", day) if is_named else NOTHING
    if (subordinator, clause.tense, event) == ("before", "present", "starts") and is_named:
        return Timing(event, "stated", day)  # "a week off before I start at Acme"
    if event == "starts" and _is_led_up_to(clause, subordinator):
        return STEP._replace(happened_on=day)
    if clause.tense == "remote" or (subordinator and clause.tense != "none"):
        return _aside(clause, day) if clause.tense in BYGONE else NOTHING
    if _age(clause, day) > RECENT_DAYS:
        is_anniversary = " ago" in low and _age(clause, day) < ANNIVERSARY_DAYS
        lasts = is_anniversary and not mentions(clause.rest, "since_over")
        if event == "ends":
            return news
        return Timing("starts", "stated", day) if lasts else STEP._replace(happened_on=day)
    is_recent = mentions(clause.chain, "lately")
    if not (day or is_recent) and mentions(low, "back_then") and clause.tense in ("past", "none"):
        return PAST
    if day is not None or mentions(low, "lately"):
        return news
    if clause.tense == "present":
        # "I move to Leeds" is a story or a habit; "I have a new job" is news.
        return news if clause.verb in ("be", "have") else NOTHING
    if clause.tense in ("past", "none"):
        return _undated_change(clause, event, is_named)
    return news


def _is_led_up_to(clause: Clause, subordinator: str) -> bool:
    """What a story leads up to is no aside: "until I joined", or an opening "I was about to"."""
    if subordinator or clause.tense != "remote":
        return (subordinator, clause.tense) == ("until", "past")
    is_imminent = pattern(r"\b(?:about|ready|preparing|gearing up) to ").search(clause.chain)
    return bool(is_imminent) and clause.sentence.is_prominent and not _is_in_a_story(clause)


def _aside(clause: Clause, day: date | None) -> Timing:
    """ "When I joined Acme" may be of any year, unless it says which."""
    is_dated = day or pattern(r"\bthis (?:year|month|summer|spring)\b").search(clause.rest)
    is_recent = is_dated and 0 <= _age(clause, day) <= RECENT_DAYS and clause.tense != "remote"
    return (STEP if is_recent else ASIDE)._replace(happened_on=day)


def _undated_change(clause: Clause, event: str, is_named: bool) -> Timing:
    """With no word of when, "I joined Acme" is news only where news would stand."""
    sentence = clause.sentence
    is_narrated = clause.tense == "past" and sentence.offset >= 0
    news = Timing(event, "announced", is_narrated=is_narrated)
    if is_narrated and mentions(clause.rest, "early_days"):
        return PAST
    if _is_in_a_story(clause) or pattern("<AT_AN_AGE>").search(sentence.low):
        return ASIDE if is_narrated else PAST
    if clause.tense == "none":
        is_now = mentions(sentence.low, "present") or sentence.offset < 0 or not clause.lead
        is_a_date = pattern(r"\b(?:on|during|in|since|from|after|before|until) $").search(
            clause.lead
        )
        if clause.frame.timely:
            # "My first day at Acme was odd" may be of any year.
            is_of_any_year = event == "starts" and not clause.lead and " was " in clause.rest
            told = Timing(event) if is_of_any_year else news
            return told if is_now and not is_a_date else PAST
        is_past = event == "starts" and pattern(r"\b(?:was|had|did)\b").search(sentence.low)
        return STEP if is_past and not is_now else news
    if event == "starts" and mentions(clause.rest, "since_over"):
        return PAST
    is_founding = clause.frame.complement in ("founded", "company")
    if sentence.is_prominent or is_founding or (event == "ends" and is_named):
        return news
    is_plausible = sentence.document.is_post or clause.frame.complement in ("move", "switch")
    is_plausible = is_plausible or " new " in clause.said or sentence.document.is_review
    return news._replace(strength="stated") if is_plausible else STEP


def _is_in_a_story(clause: Clause) -> bool:
    """Whether the sentences around an undated event put it long ago."""
    sentence, today = clause.sentence, clause.sentence.document.day
    if pattern("<LATER_ON>").search(sentence.after(400)):
        return True
    earlier = f"{sentence.before(400)} {clause.lead}"
    before = pattern(r"\b(?:today|now|this (?:week|month|year))\b").split(earlier)[-1]
    # "I moved to Leeds and joined Acme in 2015" has one date for both.
    shared = clause.rest if pattern(r" and (?:\w+ed|<was>) ").search(clause.rest) else ""
    day = date_in(f"{before} {shared}", today, is_ahead=False) if today else None
    return _age(clause, day) > RECENT_DAYS or mentions(before, "back_then")
