"""Reading a job from the phrases after a verb, in any order: "at Acme as a designer in Leeds"."""

from dataclasses import dataclass, field

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.lexicon import mentions, pattern, words
from second_brain.profile.claims.nouns import Organisation, Role
from second_brain.profile.claims.sentences import Sentence
from second_brain.profile.claims.slot_value import SlotValue
from second_brain.profile.claims.times import TIME
from second_brain.profile.names import SELF_EMPLOYED

ASIDE = (
    r",? ?(?:\([^()]{0,80}\)|(?:here|over|back|again|now|today|soon|currently|remotely|officially"
    r"|full[- ]time|part[- ]time|starting|effective|working|<job>"
    r"|right now|this \w+|on board|earlier|later|based|located|living|who (?:works|lives))\b"
    r"|(?:at|for) <SOME_COMPANY>(?= in | as )|(?:for|of) (?:... )?(?:years?|months)\b"
    r"|(?:on |from )?" + TIME + ")"
)
PREPOSITION = r"(?:,| -| ;)? ?(?:(as|at|with|for|of|from|by|in|on|within|to join) |(@) ?(?=\w))"
TITLE_FOLLOWS = (
    r"(?<!such )(?<!well )\bas (?=an? |the |their |its )"
    r"|\bin(?:to)? (?:(?:the|a) (?:new )?<job> (?:of|as) |(?=an? ... (?:<job>|capacity)\b))"
)
ANOTHER_STEP = (
    r"<ANOTHER_MATTER>|\b(?:and (?:\w+ed|joining|starting|<was>|am|will|now|then)"
    r"|before|after|first|<back_then>|<occasion>|for an?"
    r"|to (?:join|be|become|work (?:as|at|for)|start|take|accept|pursue))\b"
)
REACH = 110
"""How many characters after a verb or a name another name is still taken to belong to it."""
BEFORE_A_TITLE = r"\w+ as (?:an?|the|their) "
TITLE_AT = (
    r"(?:an?|the|their) (?:new )?([A-Z][a-z]+(?:(?:,? &|,| of| and)? [A-Z]\w+){1,6})(?= at [A-Zt])"
)
"""Beside a named employer, capitals are enough to show a title that is not in the tables."""
ANY_TRADE = (
    r"an? (?:<trimming> )*((?:(?!(?:<function>|<judging>) )[a-z-]+ ){0,2}"
    r"(?!(?:<function>|<judging>|<personal>|<no_trade>|<unit>|<event>)\b)[a-z-]+(?<!ing)(?<![^s]s))"
    r"(?=$|[.,!]| (?:at|for|with|in|and|now|since)\b)"
)
HIRED_AS = r"\b(?:work(?:ing|ed)?|employed|hired|<paid_job>)(?: \w+ly| now| \w+-time)? as $"
AREA = r"(?!<function> )[\w-]+(?: [\w-]+)?(?= at | @)"
"""What a title is for, and no employer: "a manager of Products at Acme"."""
A_PART = r" (?:<unit>|program(?:me)?)$"
OWNED_UNIT = r"'s (?:\S+ ){0,3}<unit>$"
"""To be on "Acme's design team" is to be at Acme."""
TEAM = (
    r"(?:the |their |its |our )?(?:... )??<unit>\b(?: of (?:prof\. |dr\. )?...(?= at | @ |[,.]))?"
)

INTRODUCTION = (
    r"(?:[A-Z][\w-]+(?: [A-Z][\w-]+){0,2}(?: \([^()]{1,60}\))?(?:,| -) (?:<adverb> )?"
    r"(?=an? |the ))?(?:(?:an? )?<personal>(?: of \w+)?(?:, and|,| and) )*"
)
"""What may come before a title: "Ines, a mother and a nurse"."""


@dataclass
class Job:
    end: int
    roles: list[Role] = field(default_factory=list)
    organisation: Organisation | None = None
    preposition: str = ""
    """The one before the organisation."""
    place: str = ""

    @property
    def head(self) -> str:
        return self.roles[-1].head if self.roles else ""


def read_job(sentence: Sentence, at: int, first: str = "") -> Job:
    """`first` is the preposition that the verb implies: "as" for "be", "at" for "join"."""
    job = Job(at)
    if first and not _attach(job, sentence, first, at):
        return job
    for _ in range(10):
        match = sentence.take(PREPOSITION, job.end)
        if match and _attach(job, sentence, match[1] or "at", match.end()):
            continue
        if (aside := sentence.skip(ASIDE, job.end)) > job.end:
            job.end = aside
        elif not _complete(job, sentence):
            break
    return job


def _complete(job: Job, sentence: Sentence) -> bool:
    """An employer's title, or a title's employer, may follow after words of any kind."""
    if job.roles and job.organisation:
        return False
    other = pattern(ANOTHER_STEP).search(sentence.low, job.end)
    reach = job.end + (REACH if job.roles or job.organisation else 1)
    end = min(reach, other.start()) if other else reach
    preposition, link = ("at", r"\bat |@ ?") if job.roles else ("as", TITLE_FOLLOWS)
    links = pattern(link).finditer(sentence.low, job.end)
    return any(
        _attach(job, sentence, preposition, one.end()) for one in links if one.start() <= end
    )


def _attach(job: Job, sentence: Sentence, preposition: str, at: int) -> bool:
    if preposition == "as" or (preposition == "of" and not job.roles and not job.organisation):
        return not job.roles and _attach_roles(job, sentence, at)
    if preposition in ("of", "for") and job.roles and sentence.take(AREA, at):
        return False
    if preposition == "in" and (place := nouns.place(sentence, at)):
        job.place, job.end = place.value, place.end
        return True
    found = nouns.organisation(sentence, at)
    if not found and preposition == "at" and (job.roles or sentence.take(BEFORE_A_TITLE, at)):
        found = nouns.uncapitalised_organisation(sentence, at)
    if (
        found
        and preposition in ("in", "on")
        and pattern(OWNED_UNIT).search(sentence.low, at, found.end)
    ):
        preposition = "at"
    is_body = found and (
        found.kind in ("school", "company")
        or (found.kind == "unknown" and job.roles and sentence.take(r"\.?$", found.end))
    )
    if preposition in ("in", "on", "within") and not (is_body and preposition != "on"):
        is_habit = pattern(r"\b(?:work(?:ing)?|<job>) [io]n $").search(
            sentence.low[max(0, at - 20) : at]
        )
        subject = (
            sentence.take(r"(?!<determiner> )...(?= at | @)", at) if job.roles or is_habit else None
        )
        team = sentence.take(TEAM, at) or subject
        job.end = team.end() if team else job.end
        return bool(team)
    if not found:
        return False
    takes_of = job.head in words("heads_company", "honorary", "maker", "student")
    is_a_firm = found.kind == "company" and found.value.lower().split()[0] not in words(
        "speciality"
    )
    if preposition == "of" and not takes_of and not is_a_firm:
        return False
    if preposition != "at" and found.is_place:
        return False
    known = job.organisation
    if known and not (preposition == "at" and _is_within(known, found)):
        job.end = found.end if preposition == "at" else job.end
        return preposition == "at"
    parent = nouns.organisation(sentence, found.end + 2) if sentence.take(", ", found.end) else None
    if parent and parent.kind == "school" and found.kind in ("unit", "school", "company"):
        found = parent
    job.organisation, job.preposition, job.end = found, preposition, found.end
    return True


def _is_within(part: Organisation, whole: Organisation) -> bool:
    """Whether the second name in "at one at the other" is the employer."""
    if part.kind == "unit" or whole.kind in ("school", "event"):
        return True
    return bool(pattern(A_PART).search(part.value.lower())) and not whole.is_place


def _attach_roles(job: Job, sentence: Sentence, at: int) -> bool:
    introduction = pattern(INTRODUCTION).match(sentence.text, at)
    if introduction and not nouns.role(sentence, at):
        at = introduction.end()
    owner = nouns.name(sentence, sentence.skip("the ", at))
    if owner and sentence.take("'s ", owner.end) and nouns.kind_of(owner.value) != "person":
        at = sentence.skip("'s (?:first )?", owner.end)
        if nouns.role(sentence, at):
            job.organisation = job.organisation or Organisation(owner.value, at, "company")
    while len(job.roles) < 3 and (found := nouns.role(sentence, at)):
        job.roles.append(found)
        job.end, job.place = found.end, job.place or found.place
        if (at := sentence.skip(r"(?:,? and|,| &| /) ", found.end)) == found.end:
            break
    if not job.roles and (unlisted := _unlisted_title(job, sentence, at)):
        job.roles.append(Role(*unlisted, head=""))
        job.end = unlisted.end
    if job.roles and (
        area := pattern(r"(?:,| -) [A-Z][\w& ]{1,40}?(?= at )").match(sentence.text, job.end)
    ):
        job.end = area.end()
    return bool(job.roles)


def _unlisted_title(job: Job, sentence: Sentence, at: int) -> nouns.Phrase | None:
    """No list has every trade. Its place shows one too: after "work as", or by an employer."""
    capitalised = pattern(TITLE_AT).match(sentence.text, at)
    if capitalised and nouns.kind_of(capitalised[1]) not in ("unit", "school"):
        return nouns.Phrase(capitalised[1], capitalised.end())
    title = job.organisation and nouns.name(
        sentence, sentence.skip("(?:an?|the|their) (?:new )?", at)
    )
    if title and " " in title.value and nouns.is_closed(sentence, title.end):
        return title
    trade = sentence.take(ANY_TRADE, at)
    if not trade or not sentence.text[trade.start(1) : trade.end()].islower():
        return None
    is_at = sentence.take(" at ", trade.end())
    employer = job.organisation or (is_at and nouns.organisation(sentence, is_at.end()))
    is_employed = employer and employer.kind in ("unknown", "company", "school")
    if is_employed or pattern(HIRED_AS).search(sentence.low, max(0, at - 40), at):
        return nouns.Phrase(trade[1], trade.end())
    return None


def slot_values(job: Job) -> list[SlotValue]:
    """What a job says of its holder, by the kind of title and the kind of organisation."""
    found = job.organisation
    name, kind = (found.value, found.kind) if found else ("", "")
    titles = [
        role for role in job.roles if role.head in words("role") or role.head in ("", "staff")
    ]
    titles = [role for role in titles if role.head not in words("honorary")]
    is_for_a_cause = job.preposition != "at" and job.roles and _is_a_supporter(job.roles[-1])
    if job.head in words("guest") or kind == "event" or is_for_a_cause:
        return []
    if job.head in words("maker") and job.preposition == "of":
        made = SlotValue("work", f"{job.roles[-1].value.capitalize()} of {name}", "done")
        return [made, *_roles(titles[:-1] if job.head == "author" else titles, False)]
    if job.head in words("student") or job.head.endswith((" student", " candidate")):
        school = [SlotValue("education", name)] if name and kind != "person" else []
        return school + _roles(titles, True)
    is_advisor = job.head in ("advisor", "adviser", "investor") and " " not in job.roles[-1].value
    if kind == "community" and (not titles or job.preposition == "of" or job.head == "fellow"):
        return [SlotValue("affiliation", name)]
    if job.head in words("honorary") or is_advisor:
        is_body = name and kind != "person"
        return [SlotValue("affiliation", name)] * bool(is_body) + _roles(titles[:-1], False)
    if job.head in words("employee") and not name:
        before = job.roles[-1].value.rpartition(" ")[0]
        return [SlotValue("employer", before)] if before[:1].isupper() else []
    region = places.find(name) if name else None
    is_loose = job.preposition != "at" and not name.lower().startswith("dep")
    is_a_field = pattern(r"team .*|.* team|<speciality>|<field>").fullmatch(name.lower())
    if (
        (is_loose and not titles and kind in ("person", "platform"))
        or (region and region.code)
        or (kind == "unit" and (is_loose or is_a_field))
        or (is_loose and is_a_field and job.preposition != "of")
    ):
        name = ""
    result = _roles(titles, bool(name))
    if any(role.is_independent for role in job.roles):
        result.append(SlotValue("employer", SELF_EMPLOYED))
        result += [SlotValue("client", name)] if name and job.preposition != "of" else []
    elif name:
        is_weak = kind == "unit" or (kind == "unknown" and job.preposition == "in")
        result.append(SlotValue("employer", name, at_most="stated" if is_weak else "announced"))
    if result and job.place:
        result.append(SlotValue("location", job.place, at_most="stated"))
    return result


def _is_a_supporter(title: Role) -> bool:
    return title.value.lower() in words("supporter")


def _roles(titles: list[Role], has_employer: bool) -> list[SlotValue]:
    clear = [t for t in titles if has_employer or t.value.lower() not in words("vague_role")]
    clear = [title for title in clear if title.value.lower() != "freelancer"]
    return [SlotValue("role", t.value, is_alongside=index > 0) for index, t in enumerate(clear)]


def is_a_trade(found: Job) -> bool:
    """Whether a title is more than a description: "data analyst", but not "sleepy analyst"."""
    value = found.roles[0].value
    modifiers = value.lower().split(" of ")[0].replace("-", " ").replace("/", " ").split()[:-1]
    is_capitalised = all(word[0].isupper() for word in value.split(" of ")[0].split())
    return is_capitalised or words("speciality", "role").issuperset(modifiers)


def is_leisure(sentence: Sentence, kind: str) -> bool:
    """Whether the words around show a `habit` or an `outing`, and nothing of a job."""
    return mentions(sentence.nearby, kind) and not mentions(sentence.nearby, "paid_work")


def what_follows(sentence: Sentence, at: int) -> list[SlotValue]:
    """The next job, in "I left Acme to join Birch". Other purposes are only hopes."""
    at = sentence.skip(f"(?:{ASIDE}){{0,3}}", at)
    if sentence.take("<GOING_IT_ALONE>", at):
        return [SlotValue("employer", SELF_EMPLOYED, "starts")]
    onward = sentence.take("<ONWARD>", at)
    if not onward or (onward["swap"] and not mentions(sentence.nearby, "paid_work")):
        return []
    first = "as" if onward["title"] else "" if onward["post"] else "at"
    following = read_job(sentence, onward.end(), first)
    if not following.organisation or following.organisation.is_place:
        return []
    return [pair._replace(event="starts") for pair in slot_values(following)]
