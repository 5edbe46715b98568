"""Leaving a job, or closing a company. An empty value is an ending that names nobody."""

from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import LINK, Clause
from second_brain.profile.claims.jobs import is_leisure, read_job, slot_values, what_follows
from second_brain.profile.claims.lexicon import mentions, pattern
from second_brain.profile.claims.slot_value import SlotValue, capped
from second_brain.profile.claims.times import TIME

UNNAMED = [SlotValue("employer", "")]
GOING = rf",? (?:<TIME_TO_GO>|i (?:{LINK})*<GOING>)"
NOTHING_MORE = (
    rf"$|[.!;]| to (?:something|new|a new|my next)| at the end of| (?:on |in )?{TIME}| today| soon"
)
NEXT_JOB = r",? (?:I|today|it)\b.*\b(?:join(?:ed|ing)? [A-Z]|new (?:job|chapter)|last day)"


def _named(clause: Clause, at: int, first: str = "") -> list[SlotValue]:
    found = slot_values(read_job(clause.sentence, at, first))
    return [pair for pair in found if pair.slot != "location"]


def _is_about_work(clause: Clause) -> bool:
    return mentions(clause.sentence.nearby, "at_work")


def _unnamed(clause: Clause, leisure: str) -> list[SlotValue]:
    """With no word of a job, "I quit" may be about one, but only where it is the news."""
    sentence = clause.sentence
    is_news = (sentence.is_opening or sentence.document.is_post) and len(sentence.low) < 40
    if is_leisure(sentence, leisure):
        return []
    return UNNAMED if _is_about_work(clause) else capped(UNNAMED, "stated") * is_news


def left(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    found = nouns.organisation(sentence, clause.at)
    if not found:
        return []
    is_for_a_job = sentence.take(" to join ", found.end) and not found.is_place
    if (found.kind in ("person", "event") and not is_for_a_job) or found.is_place:
        return []
    if found.kind == "unit":
        return _team_left(clause, found)
    is_anothers = not clause.verb and mentions(clause.lead[-40:], "somebody_else")
    if sentence.take("<FOR_THE_DAY>", found.end) or is_leisure(sentence, "habit") or is_anothers:
        return []
    if found.kind == "platform" and not mentions(sentence.low, "paid_work"):
        return [SlotValue("tool", found.value)]
    if pattern("goodbye|farewell|adieu").search(clause.said) and not _is_about_work(clause):
        return []
    is_a_team = mentions(sentence.low[clause.at : found.end - len(found.value)], "unit")
    if is_a_team and pattern("<ANOTHER_TEAM>").search(sentence.low, found.end):
        return []
    result = _named(clause, clause.at, "at")
    if not (sentence.document.is_post or sentence.is_prominent or _is_about_work(clause)):
        result = capped(result, "stated")
    return result + what_follows(sentence, found.end)


def _team_left(clause: Clause, team: nouns.Organisation) -> list[SlotValue]:
    """ "The Acme team" may be an employer or a part of one, so leaving it is only stated."""
    sentence = clause.sentence
    is_a_part = nouns.kind_of(team.value) == "unit" or mentions(team.value.lower(), "speciality")
    is_inside = is_a_part or pattern("<ANOTHER_TEAM>").search(sentence.low, team.end)
    if is_inside or not sentence.is_prominent or sentence.take("<FOR_THE_DAY>", team.end):
        return []
    return [SlotValue("employer", team.value, at_most="stated")]


def left_job(clause: Clause) -> list[SlotValue]:
    """A "stepping down" may be from a post beside the job, so something must be named."""
    if clause.said.endswith("from "):
        return left(clause)
    return _named(clause, clause.at) or UNNAMED * mentions(clause.said, "paid_job")


def job_at(clause: Clause) -> list[SlotValue]:
    found = read_job(clause.sentence, clause.at)
    if not found.organisation or (
        found.preposition != "at" and not found.roles and not mentions(clause.said, "job")
    ):
        return []
    is_trip = found.organisation.is_place or (not clause.verb and clause.start > 0)
    return [] if is_trip else _named(clause, clause.at)


def no_more(clause: Clause) -> list[SlotValue]:
    """As in "I quit", with nothing after it but a time."""
    sentence = clause.sentence
    end = read_job(sentence, clause.at).end
    is_bare = sentence.take(r" ?(?:$|[.!;,]|(?:to|because|without|after|and|with)\b)", end)
    if not is_bare or not clause.subject or pattern(r"retir\w+ to ").search(sentence.low):
        return []
    return (
        _unnamed(clause, "habit")
        if clause.said.endswith(("quit", "quit ", "quitting"))
        else UNNAMED
    )


def resigned(clause: Clause) -> list[SlotValue]:
    """As in "I resigned from my school", but not from a committee."""
    is_a_seat = mentions(" ".join(clause.rest.split()[:4]), "community")
    return [] if is_a_seat else UNNAMED


def moving_on(clause: Clause) -> list[SlotValue]:
    """As in "I have been at Acme for six years. It is time to move on"."""
    sentence = clause.sentence
    has_tenure = pattern("<TENURE>").search(f"{sentence.before(200)} {clause.lead}")
    is_own = clause.subject if clause.verb else pattern(r"\bis \w* ?$").search(clause.lead)
    is_bare = sentence.take(NOTHING_MORE, clause.at - (sentence.low[clause.at - 1] == " "))
    return UNNAMED if has_tenure and is_own and is_bare else []


def closed(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    found = nouns.organisation(sentence, clause.at)
    if found and (clause.subject != "we" or found.kind == "company"):
        # Whatever else is sold or closed was never the employer, and so ends nothing.
        nearby = f"{sentence.low} {sentence.after(200)}"
        is_a_firm = found.kind == "company" or mentions(nearby, "business")
        may_be_one = is_a_firm or (clause.said.endswith("sold ") and found.kind == "unknown")
        return [SlotValue("employer", found.value, is_passing=not is_a_firm)] * may_be_one
    own = sentence.take(
        r"(?:my|our|the) (?:company|startup|business|agency|consultancy)\b", clause.at
    )
    return UNNAMED if own and nouns.is_closed(sentence, own.end()) else []


def last_day(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    at = sentence.skip(
        r"(?:of work(?:ing)?|of employment|at work|at my (?:current )?job) ?", clause.at
    )
    found = read_job(sentence, at)
    if found.organisation or found.roles:
        is_trip = found.organisation and not found.roles and found.organisation.is_place
        is_loose = found.preposition in ("in", "of", "for") or is_leisure(sentence, "outing")
        is_work = found.roles or clause.rest.startswith(("working", "of working"))
        return [] if is_trip or (is_loose and not is_work) else _named(clause, at)
    at = sentence.skip(r"at (?:the|my) (?:company|firm|office)", found.end)
    if found.place or not sentence.take(r" ?(?:$|[.!;,]|(?:is|was|will|and)\b)", at):
        return []
    is_break = pattern(r"\b(?:holiday|vacation|leave|break|of the year)\b").search(sentence.low)
    return _unnamed(clause, "outing") if "day" in clause.said and not is_break else []


def has_ended(clause: Clause) -> list[SlotValue]:
    """As in "My time at Acme has come to an end", "my role was eliminated"."""
    own = clause.sentence.take(r"(?:at|with) my (?:current )?(?:employer|company)", clause.at)
    found = read_job(clause.sentence, own.end() if own else clause.at)
    at = found.end - (clause.sentence.low[found.end - 1] == " ")
    if not clause.sentence.take("<IS_OVER>", at):
        return []
    if found.organisation:
        return [] if found.organisation.is_place else _named(clause, clause.at)
    return (
        UNNAMED
        if (own or pattern(r"my (?:\S+ )?<paid_job> $").match(clause.said))
        and not mentions(clause.said, "utility")
        else []
    )


def came_to_end(clause: Clause) -> list[SlotValue]:
    if not pattern(r"\b(?:marks?|marked|is|was|come|came|did|reached) $").search(clause.lead):
        return []
    is_job = pattern(r"<paid_job> $").search(clause.said) and not mentions(clause.said, "utility")
    return job_at(clause._replace(verb="end")) or UNNAMED * bool(is_job)


def farewell(clause: Clause) -> list[SlotValue]:
    """As in "After six years at Acme, it is time to move on", in one sentence or two."""
    sentence = clause.sentence
    found = read_job(sentence, sentence.skip(r"(?:of )?working ", clause.at))
    if not found.organisation or found.preposition not in ("at", "with", "for", "of"):
        return []
    is_going = sentence.take(GOING, found.end)
    is_next = pattern(NEXT_JOB).match(sentence.text, found.end)
    return (
        _named(clause, sentence.skip(r"(?:of )?working ", clause.at)) if is_going or is_next else []
    )
