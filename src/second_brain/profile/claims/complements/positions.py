"""Starting and holding a job."""

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import Clause
from second_brain.profile.claims.complements.workplaces import board, named_before, workplace
from second_brain.profile.claims.jobs import (
    Job,
    is_a_trade,
    is_leisure,
    read_job,
    slot_values,
    what_follows,
)
from second_brain.profile.claims.lexicon import mentions, pattern, words
from second_brain.profile.claims.slot_value import SlotValue, capped, in_passing


def _is_an_outing(clause: Clause, job: Job) -> bool:
    sentence = clause.sentence
    if sentence.take(r" for <briefly>\b", job.end):
        return True
    if job.roles:
        return False
    is_for_today = clause.verb == "work" and clause.tense == "ongoing" and not clause.shift
    if is_for_today and job.organisation and sentence.take("<JUST_NOW>", job.organisation.end):
        return True
    return bool(sentence.take("<OCCASION>", job.end))


def job(clause: Clause) -> list[SlotValue]:
    """Prepositions follow: "work at Acme", "start as a nurse"."""
    sentence = clause.sentence
    found = read_job(sentence, clause.at)
    if mentions(clause.said, "seeking") or ("offer" in clause.said and found.preposition == "for"):
        return []
    if clause.said.endswith("join "):
        return joined(clause)
    if not found.roles and found.organisation:
        # Nobody works "at" a person: that is a firm named after one.
        is_person = found.organisation.kind == "person" and found.preposition != "at"
        is_a_desk = (clause.verb, found.preposition) == ("work", "from")
        loose = found.preposition not in ("at", "for", "from") or is_person or is_a_desk
        if loose and not mentions(clause.said, "job") and not clause.said.endswith("employed "):
            return _worked_with(clause, found) if found.preposition == "with" else []
        is_bare_start = clause.verb in ("start", "begin") and not mentions(clause.said, "job")
        if is_bare_start and (found.preposition != "at" or found.organisation.is_place):
            return []
    if _is_an_outing(clause, found):
        return []
    if (body := found.organisation) and found.preposition == "at":
        is_a_firm = body.kind == "community" or (
            found.roles and body.value.lower() in words("event")
        )
        found.organisation = body._replace(kind="company") if is_a_firm else body
    found.roles = found.roles or _title_in_frame(clause)
    result = slot_values(found)
    is_hired_out = mentions(sentence.low[clause.start : found.end + 20], "hired_out")
    is_hired_out = is_hired_out and "permanent" not in clause.said
    has_client = any(pair.slot == "client" for pair in result)
    if is_hired_out and found.preposition in ("with", "for") and not has_client:
        result = [f._replace(slot="client") if f.slot == "employer" else f for f in result]
    title = pattern(r"\b(?:post-?doc|intern(?=ship)|apprentice(?=ship))").search(clause.said)
    if title and not found.roles and (result or clause.frame.event == "starts"):
        result.append(SlotValue("role", title[0]))
    is_taken = clause.frame.event == "starts" and mentions(clause.said, "paid_job")
    elsewhere = pattern(r"\b(?:at|with|for) <SOME_COMPANY>|\bat another ")
    is_elsewhere = (
        one := elsewhere.search(sentence.low, clause.at)
    ) and one.start() <= found.end + 1
    if is_taken and is_elsewhere and not found.organisation and not is_hired_out:
        result.append(SlotValue("employer", "", "signal"))
    return result


def _worked_with(clause: Clause, found: Job) -> list[SlotValue]:
    """People work with clients, tools and each other. To begin with a firm is to join it."""
    if not found.organisation or "work" not in clause.said or found.organisation.kind == "person":
        return []
    if mentions(clause.sentence.low, "client"):
        return [SlotValue("client", found.organisation.value)]
    is_new = clause.frame.event == "starts" or clause.shift == "begins" or "now " in clause.chain
    is_a_firm = found.organisation.kind in ("company", "school")
    return capped(slot_values(found), "stated") if is_new and is_a_firm else []


def _title_in_frame(clause: Clause) -> list[nouns.Role]:
    """As in "a data analyst position"."""
    article = pattern(r" (?:an?|the|my) (?=.* <job> ?$)").search(clause.said)
    title = article and nouns.role(clause.sentence, clause.start + article.end())
    return [title] if title and title.end < clause.at and title.head in words("role") else []


def offer(clause: Clause) -> list[SlotValue]:
    """An offer is a job once it is accepted."""
    if not pattern("<ACCEPTED>").search(f"{clause.rest} {clause.sentence.after(60)}"):
        return []
    return job(clause) + ([] if clause.verb else named_before(clause))


def any_job(clause: Clause) -> list[SlotValue]:
    """As `job`, where the words alone already say that the employer has changed."""
    sentence = clause.sentence
    end = clause.at - (sentence.low[clause.at - 1] == " ")
    if not nouns.is_closed(sentence, end) and not sentence.take(r" (?:starts|begins)\b", end):
        return []
    is_phrasal = sentence.take(r" ?(?:up|off|of)\b", clause.at)  # "fired up", "let go of"
    if mentions(clause.said, "seeking") or (is_phrasal and clause.frame.event == "ends"):
        return []
    if sentence.take(r"as (?:an? )?(?:[\w-]+ )?<personal>\b", clause.at):
        return []
    clause = clause._replace(at=sentence.skip(r"(?:in|at|from) my (?:current )?<job> ", clause.at))
    found = job(clause)
    if any(pair.slot == "employer" for pair in found):
        return found + what_follows(sentence, read_job(sentence, clause.at).end)
    if mentions(" ".join(clause.rest.split()[:3]), "utility"):
        return []
    if clause.frame.event == "ends":
        return [*found, SlotValue("employer", ""), *what_follows(sentence, end)]
    is_an_offer = "offer" in clause.said and (found or mentions(sentence.nearby, "livelihood"))
    if is_an_offer or pattern("companies|employers").search(clause.said):
        return [*found, SlotValue("employer", "", "signal")]
    if not pattern(r"\b(?:jobs?|gig|role|position)\b").search(clause.said) or found:
        return found + [SlotValue("employer", "", "signal")] * ("job" in clause.said)
    is_news = (sentence.document.is_post or clause.verb) and not sentence.take("in the", clause.at)
    is_figurative = not pattern("job|gig").search(clause.said) and not is_news
    return [] if is_figurative else [SlotValue("employer", "", "signal")]


def new_chapter(clause: Clause) -> list[SlotValue]:
    found = read_job(clause.sentence, clause.at)
    is_named = found.organisation and found.organisation.kind != "person"
    is_a_job = is_named and (found.preposition == "at" or mentions(clause.said, "fresh"))
    return slot_values(found) if found.roles or is_a_job else []


def joined(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    found = read_job(sentence, sentence.skip("<COMPANION>", clause.at), "at")
    if not found.organisation:
        found = read_job(sentence, sentence.skip("the team|them|<SOME_COMPANY>", clause.at))
        is_elsewhere = sentence.take("<SOME_COMPANY>" + "|them" * bool(found.roles), clause.at)
        is_unnamed = bool(is_elsewhere and not found.organisation)
        return slot_values(found) + [SlotValue("employer", "", "signal")] * is_unnamed
    name, end, kind, _ = found.organisation
    if _is_an_outing(clause, found):
        return []
    if not found.roles:
        if pattern(r" (?:with|to|onto) [A-Z]\w+ (?:on|using) ").match(sentence.text, end):
            return []  # tables
        with_others = sentence.take(r"(?:,| and| &) ", end)
        if with_others and kind == "unknown" and nouns.name(sentence, with_others.end()):
            return [] if not sentence.take(", (?:an?|the) ", end) else slot_values(found)
        if sentence.take(r", (?:an?|the|our|my) <MODIFIERS><event>(?:<CLOSED>)", end):
            return []
        is_an_account = kind == "platform" and not mentions(sentence.low, "paid_work")
        if (
            kind == "person"
            or is_an_account
            or (kind == "unknown" and is_leisure(sentence, "habit"))
        ):
            return []
        if kind == "school" and mentions(sentence.low[end:], "studying"):
            return [SlotValue("education", name)]
        if kind == "unknown" and _is_a_club(name) and not mentions(sentence.nearby, "paid_work"):
            return [SlotValue("affiliation", name)]
        is_a_team = " at " in sentence.low[clause.at : end]
        if not is_a_team and sentence.take(r", (?:an?|the) .{0,70}?\b<community>\b", end):
            return [SlotValue("affiliation", name)]
    return slot_values(found)


def _is_a_club(name: str) -> bool:
    """A town and what its members are: "Hexham Beekeepers"."""
    town, _, members = name.rpartition(" ")
    return members.endswith(("ers", "ors", "ists", "ians")) and bool(town and places.find(town))


def new_employer(clause: Clause) -> list[SlotValue]:
    """The words "moving to" and "back at" name an employer only beside some sign of a job."""
    sentence = clause.sentence
    found = read_job(sentence, clause.at, "at")
    if not found.organisation or found.organisation.is_place:
        return []
    if found.roles:
        return slot_values(found)
    name, _, kind, _ = found.organisation
    is_a_body = kind in ("unknown", "company") and name.lower() not in words("speciality")
    if not is_a_body or is_leisure(sentence, "outing"):
        return []
    is_next = clause.verb == "move" and pattern(r"\bafter .*years at ").search(clause.lead)
    if is_next or sentence.take("(?: (?:in|this|next) ...)?<TO_WORK>", found.end):
        return slot_values(found)
    is_back = clause.verb == "return" or "back at" in clause.said
    is_news = sentence.take(r"!| after (?:... )?years? away", found.organisation.end)
    if is_back and (is_news or mentions(sentence.low, "paid_work")):
        return capped(slot_values(found), "stated")
    return []


def role(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    found = read_job(sentence, clause.at, "as")
    if not found.roles or sentence.take(" <figurative>", found.roles[-1].end):
        return []
    is_marked = sentence.take(r"(?:an?|the) ", clause.at) or sentence.text[clause.at].isupper()
    is_a_title = is_marked or found.organisation or found.head in words("heads_company")
    if not is_a_title and clause.verb == "be" and clause.frame.event == "holds":
        return []
    if "promot" in clause.said and found.head in words("role") and not found.organisation:
        return [SlotValue("role", found.roles[0].value)]
    result = slot_values(found)
    if _may_be_no_job(found) and not mentions(sentence.low, "paid_work"):
        return in_passing(capped(result, "stated")) if clause.frame.event == "holds" else []
    if found.organisation and sentence.take(r"(?:the|their|\S+'s) new(?:est)? ", clause.at):
        return [pair._replace(event="starts") for pair in result]
    unnamed = sentence.take(" (?:at|for) <SOME_COMPANY>", found.roles[-1].end)
    is_placed = found.organisation or unnamed or found.head in words("employee")
    if is_placed or clause.frame.event != "holds" or clause.shift:
        return result
    if not (is_a_trade(found) or mentions(clause.lead + clause.said, "paid_job")):
        return []
    is_a_post = mentions(clause.lead, "paid_job") or "now " in clause.chain
    if sentence.take(r"the |one of ", clause.at) and not is_a_post:
        # "I am the manager" is about some situation, and "the Project Leader" about some project.
        if not found.roles[0].value[0].isupper():
            return []
        return result if found.head in words("heads_company") else capped(result, "inferred")
    # In passing, "I am a developer" names a trade and not a post.
    is_said_outright = sentence.is_prominent and "myself" not in clause.said
    is_introduction = clause.start < 40 and (is_said_outright or " " in found.roles[0].value)
    homes = [pair for pair in result if pair.slot == "location"]
    return result if is_introduction else [*capped(result, "inferred"), *homes]


def _may_be_no_job(found: Job) -> bool:
    """ "A ward sister at Birch" has the form of "a stranger at Birch"."""
    is_unlisted = not found.head and found.roles[-1].value.islower()
    return is_unlisted and (not found.organisation or found.organisation.kind == "unknown")


def titled_job(clause: Clause) -> list[SlotValue]:
    """As in "my analyst role at Acme"."""
    found = read_job(clause.sentence, clause.sentence.skip("(?:current|new) ", clause.at), "as")
    is_a_job = found.roles and clause.sentence.take(
        r" <paid_job>(?! \w+ing)<CLOSED>", found.roles[-1].end
    )
    return slot_values(found) if is_a_job else []


def under_way(clause: Clause) -> list[SlotValue]:
    """As in "six months into an analyst role", and "six months in at Acme"."""
    return workplace(clause) if clause.said.endswith(" at ") else titled_job(clause)


def appointed(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    if body := sentence.take(r"(?:to|onto|for) (?!the <job>)", clause.at):
        return board(clause._replace(at=body.end()))
    at = sentence.skip(r"to the <job> of ", clause.at)
    return slot_values(read_job(sentence, at)) or slot_values(read_job(sentence, at, "as"))


def apposition(clause: Clause) -> list[SlotValue]:
    """A title before the subject: "As a nurse at Acme, I see a lot"."""
    sentence = clause.sentence
    found = read_job(sentence, clause.at, "as")
    if not found.roles:
        return []
    follows = sentence.take("<MAIN_VERB>", found.end)
    if not follows or pattern(r"(?:\w+ed|<was>|would|want|need)$").match(follows[1]):
        return []  # a memory, or a user story
    title = found.roles[0]
    is_a_post = (
        title.value.isupper()
        or title.is_independent
        or pattern(r"[A-Z]\w+ [A-Z]").match(title.value)
    )
    if (
        found.organisation or is_a_post or found.head in words("employee")
    ):  # "as CTO", "as a freelancer"
        return slot_values(found)
    return capped(slot_values(found), "inferred") if is_a_trade(found) else []


def first_day(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    if new := sentence.take(r"(?:at|in|on|of) (?:my|the|a) new (?:job|role|gig)", clause.at):
        return job(clause._replace(at=new.end())) or [SlotValue("employer", "", "signal")]
    found = read_job(sentence, sentence.skip("of work(?:ing)? ", clause.at))
    is_job = found.roles or (found.organisation and found.preposition == "at")
    if found.organisation and found.organisation.is_place and not found.roles:
        return []
    return (
        slot_values(found) if is_job and (found.roles or not is_leisure(sentence, "outing")) else []
    )


def opening_job(clause: Clause) -> list[SlotValue]:
    is_own = pattern(r"(?:^|; |(?:day|this) (?:is|was|marks|marked) )$").search(clause.lead)
    return first_day(clause) if is_own else []


def headline(clause: Clause) -> list[SlotValue]:
    """As in "New job: designer at Acme"."""
    is_own = pattern(r"(?:a |my )?$").match(clause.lead) and not mentions(
        clause.sentence.low, "somebody_else"
    )
    return slot_values(read_job(clause.sentence, clause.at, "as")) if is_own else []
