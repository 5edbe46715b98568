"""An employer that is named in passing."""

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import Clause, is_own_state
from second_brain.profile.claims.jobs import is_leisure, read_job, slot_values
from second_brain.profile.claims.lexicon import mentions, pattern, words
from second_brain.profile.claims.slot_value import SlotValue, capped


def workplace(clause: Clause) -> list[SlotValue]:
    found = read_job(clause.sentence, clause.at, "at")
    if (body := found.organisation) and body.kind == "community" and " job at " in clause.said:
        found.organisation = body._replace(kind="company")
    if not found.organisation or found.organisation.kind in ("person", "community"):
        return []
    is_once = pattern(r" (?:an?|some|this|it|my|to) ").search(clause.said)
    if is_once and clause.verb in words("leading") and not mentions(clause.said, "unit"):
        return []  # "I am running a workshop at…" is a visit
    if clause.verb in ("build", "design", "develop") and found.organisation.is_place:
        return []
    if clause.verb in ("do", "run") and not mentions(clause.said, "field"):
        return []
    return slot_values(found)


def our_workplace(clause: Clause) -> list[SlotValue]:
    """The phrase "here at Acme" is a workplace if "we" or "our" is near; it may be a conference."""
    is_ours = pattern(r"\b(?:we|our|us|work|working|team|colleagues|<paid_job>)\b").search(
        clause.sentence.low
    )
    return workplace(clause) if is_ours else []


def we_workplace(clause: Clause) -> list[SlotValue]:
    """As in "At Acme, we believe…", and "what we do at Acme"."""
    sentence = clause.sentence
    found = nouns.organisation(sentence, clause.at)
    if not found or found.is_place:
        return []
    is_ours = not clause.frame.opens or sentence.take("<OUR_HABIT>", found.end)
    return workplace(clause) if is_ours else []


def us_workplace(clause: Clause) -> list[SlotValue]:
    """As in "those of us at Acme". In "join us at the Crown" it is only where to meet."""
    is_staff = pattern(r"\b(?:(?:those|all|some|many|most) of|includ\w+) $").search(clause.lead)
    return we_workplace(clause) if is_staff and not is_leisure(clause.sentence, "outing") else []


def being_at(clause: Clause) -> list[SlotValue]:
    """As in "what I like about working at Acme"."""
    found = read_job(clause.sentence, clause.at, "as" if clause.said == "being " else "")
    is_a_job = found.roles or found.preposition == "at"
    if not (is_a_job and found.organisation and is_own_state(clause)):
        return []
    return slot_values(found)


def named_before(clause: Clause) -> list[SlotValue]:
    """As in "Acme, my employer" and "Acme laid me off"."""
    lead = pattern(r"(?: has| have| is)?(?: just)?[ ,(-]*(?:the )?$").sub("", clause.lead, count=1)
    is_apart = clause.lead.endswith((", ", "(", " is ", "- ")) or not clause.said.startswith("my ")
    at = nouns.name_before(clause.sentence, len(lead)) if is_apart else None
    found = nouns.name(clause.sentence, at) if at is not None else None
    if not found or places.find(found.value) or found.value.lower() in words("not_a_name"):
        return []
    is_an_opener = (
        at == 0 and clause.said.startswith("my ") and not clause.rest.startswith((",", ")"))
    )
    is_body = nouns.kind_of(found.value) in ("unknown", "company", "school")
    return [SlotValue("employer", found.value)] if is_body and not is_an_opener else []


def title_there(clause: Clause) -> list[SlotValue]:
    """As in "Acme, where I am a nurse" and "Acme hired me as a nurse"."""
    found = read_job(clause.sentence, clause.at, "as")
    if found.organisation or found.head not in words("role") or not (named := named_before(clause)):
        return []
    found.organisation = nouns.Organisation(named[0].value, found.end, "company")
    return slot_values(found)


def where_working(clause: Clause) -> list[SlotValue]:
    """As in "Acme, where I work"."""
    is_bare = clause.sentence.take(r" ?(?:$|[,.)!]|as )", clause.at)
    named = named_before(clause) if is_bare else []
    return named and named + slot_values(read_job(clause.sentence, clause.at))


def tenure(clause: Clause) -> list[SlotValue]:
    """Being "at Acme" may be a visit, but "I have been at Acme for two years" is not."""
    found = read_job(clause.sentence, clause.at, "at")
    lasting = pattern(r"\b(?:years?|months|since)\b").search(
        clause.sentence.low[clause.at : found.end + 8]
    )
    if clause.shift and "with" in clause.said and not mentions(clause.sentence.low, "at_work"):
        return capped(workplace(clause), "stated")
    if " with " in clause.said and not (
        found.roles or mentions(clause.sentence.nearby, "paid_work")
    ):
        # So is a customer. It keeps a job fresh, and casts no doubt on another.
        return capped(workplace(clause), "inferred") if lasting or "still" in clause.chain else []
    if found.roles or clause.shift or (lasting and clause.tense in ("perfect", "past")):
        return workplace(clause)
    is_now = pattern(r"\b(?:still|now)\b").search(f"{clause.lead[-9:]} {clause.chain}")
    is_a_job = " at " in clause.said and mentions(clause.sentence.nearby, "paid_work")
    if is_now and is_a_job:
        return capped(workplace(clause), "stated")
    is_still = "still" in clause.chain and not clause.sentence.take(r",? \w+ing\b", found.end)
    return capped(workplace(clause), "inferred") if is_still else []


def anniversary(clause: Clause) -> list[SlotValue]:
    """As in "Five years at Acme today"."""
    is_today = len(clause.lead.split()) == 1 and pattern(r" today\W*$").search(clause.rest)
    return workplace(clause) if is_today else []


def member(clause: Clause) -> list[SlotValue]:
    found = read_job(clause.sentence, clause.at, "at")
    is_body = found.organisation and found.organisation.kind in ("community", "company")
    is_plain = found.organisation and (found.roles or clause.shift == "stops")
    is_staff = clause.sentence.low.endswith(" team", 0, found.end) and mentions(
        clause.sentence.nearby, "at_work"
    )
    return slot_values(found) if is_body or is_plain or is_staff else []


def board(clause: Clause) -> list[SlotValue]:
    found = nouns.organisation(clause.sentence, clause.at)
    is_body = found and found.kind == "community"
    if found and is_body and mentions(clause.sentence.low[clause.at : found.end], "governing"):
        return [SlotValue("affiliation", found.value)]
    return (
        member(clause)
        if found and " team at " in clause.sentence.low[clause.at : found.end]
        else []
    )
