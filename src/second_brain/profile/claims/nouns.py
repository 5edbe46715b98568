"""Reading a name, an organisation, a job title or a place at a position in a sentence."""

import re
from typing import Literal, NamedTuple

from second_brain.profile import places
from second_brain.profile.claims.lexicon import mentions, pattern, words
from second_brain.profile.claims.sentences import Sentence
from second_brain.profile.names import INITIALS

Kind = Literal["company", "school", "unit", "community", "event", "platform", "person", "unknown"]

TOKEN = re.compile(r"[@#.]?\w(?:[\w+#&/-]|\.(?=\w)|'(?!s\b)(?=\w))*|&")
CONNECTOR = re.compile(r" (?:(?:of|for|and|in|on|by|the|&|de|van|von|der|la|upon)(?: the)? )?")
LEGAL_FORM = r",? <legal_form>\b(?:\.? <legal_form>\b)?(?:\.(?=[ ,]))?"
GRADE = re.compile(r"[ -](?:I{2,3}|IV|[1-4])\b(?! \w+s\b)| I(?= at\b)")
FIRST = (
    r"\w+\.(?:com|io|ai|org|dev|co|app)(?![\w-])|\d+x [A-Z]"
    r"|(?!<function> |<praise> )[a-z]+ (?:Labs|Inc|Ltd|Technologies)\b"
)
"""A name may open in lower case: `fern.io`, `fern Labs`."""
INNER = r"(?!I |Today |Tomorrow )[A-Z][a-z]{1,6} (?:[A-Z]|(?=as an? ))"
WORD_ENDING = (
    r"'s(?=(?: [A-Z]\w+)? (?:College|University|Hospital|School)|[.,!]|$| as )"
    r"|(?<=\bSt)\.(?= [A-Z])"
)
NOT_PROPER = r"\d+(?:[ap]m|k|x|\dm)$|(?:mid|early|late)-<month>"
LONGEST_NAME = 8
NOT_PLACES = ("product", "platform", "month", "weekday", "speciality", "field")
"""There are towns called August and Enterprise, but they need their state beside them."""
NOT_NAMES = (
    *("function", "not_a_name", "after_at", "number", "month", "weekday", "speciality", "field"),
    *("company", "school", "institution", "unit", "community", "event", "platform"),
)
TAKES_OF = ("school", "unit", "community", "company", "institution")


class Phrase(NamedTuple):
    value: str
    end: int


class Organisation(NamedTuple):
    value: str
    end: int
    kind: Kind
    is_place: bool = False
    """Whether the name may as well be a place's."""


class Role(NamedTuple):
    value: str
    end: int
    head: str
    is_independent: bool = False
    place: str = ""


def is_closed(sentence: Sentence, at: int) -> bool:
    return sentence.take("<CLOSED>", at) is not None


def link_at(sentence: Sentence, at: int) -> str:
    for link in sentence.document.plain_links:
        if link and sentence.text.startswith(link, at):
            following = TOKEN.match(sentence.text, at)
            if following and following.end() <= at + len(link):
                return link.rstrip(",!:;")
    return ""


def _is_proper(word: str) -> bool:
    low = word.lower()
    if low in words("month", "weekday") or (low in words("function") and not word[1:].isupper()):
        return False
    return word[0] in "@#" or (word != low and not pattern(NOT_PROPER).match(low))


def name(sentence: Sentence, at: int) -> Phrase | None:
    """A run of capitalised words, a handle, or the words of a link."""
    text = sentence.text
    if quoted := pattern(r"""(["'])([A-Z][^"]{1,90}?)[,.]?\1(?!\w)""").match(text, at):
        return Phrase(quoted[2], quoted.end())
    link = link_at(sentence, at)
    if link and (_is_name(link) or _is_placed_as_a_name(sentence, at, link)):
        end = sentence.skip(LEGAL_FORM, at + len(link))
        return Phrase(INITIALS.sub("", text[at:end]).rstrip(". "), end)
    end = position = at + (2 if pattern(r"A [A-Z]\w").match(text, at) and at else 0)
    seen: list[str] = []
    while len(seen) < LONGEST_NAME and (token := TOKEN.match(text, position)):
        is_part = _is_proper(token[0]) or pattern(INNER if seen else FIRST).match(text, position)
        if not is_part or (seen and token[0][0] in "@#"):
            break
        seen.append(token[0].lower())
        ending = pattern(WORD_ENDING).match(text, token.end())
        end = ending.end() if ending and seen[0] not in words("given_name") else token.end()
        if _is_named_after_someone(text, at, seen[0]) and pattern("'s [A-Z]").match(text, end):
            end += 2
        joint = CONNECTOR.match(text, end)
        if not joint or token[0][0] in "@#" or not _may_join(joint, seen):
            break
        position = joint.end()
    if not seen or pattern(r" (?:Me|You|Us|It)\b").match(text, end):
        return None
    if seen[-1] in words("legal_form"):
        end = sentence.skip(r"\.(?=[ ,])", end)
    end = sentence.skip(LEGAL_FORM, sentence.skip(r" (?:technologies|labs|studios)\b", end))
    return Phrase(text[at:end].lstrip("@#").rstrip("."), end)


def _is_named_after_someone(text: str, at: int, first: str) -> bool:
    """As in "St Anne's Hospice" and "at Amy's Kitchen", and not "Acme's Design Team"."""
    return first in ("st", "saint") or (
        first in words("given_name") and text.endswith(" at ", 0, at)
    )


def _is_placed_as_a_name(sentence: Sentence, at: int, link: str) -> bool:
    """A link of one word in lower case, where only a name would stand."""
    is_led_to = sentence.low.endswith((" at ", " called ", " joined ", " joining "), 0, at)
    return is_led_to and link.isalpha() and link not in words(*NOT_NAMES)


def _is_name(link: str) -> bool:
    parts = link.split()
    if len(parts) == 1:
        return link.lower() not in words("function", "unit", "company", "job") and (
            link != link.lower() or not link.isalpha()
        )
    loose = [part for part in parts if part.islower() and part not in words("function")]
    return len(parts) <= LONGEST_NAME and link[0].isupper() and not loose and "'s " not in link


def _may_join(joint: re.Match[str], seen: list[str]) -> bool:
    """Whether a small word is inside a name: "Bank of Leeds", but not "Acme in Leeds"."""
    connector = joint[0].strip().removesuffix(" the")
    if connector == "on":  # "Eyes on Asphalt as a volunteer", but not "Acme on Payments"
        rest = pattern(r"([A-Z]\w+) as an? <honorary>\b").match(joint.string, joint.end())
        return len(seen) == 1 and rest is not None and rest[1].lower() not in words(*NOT_PLACES)
    if connector not in ("of", "for", "and", "in", "by", "the"):
        return True
    if seen[-1] in words("fellowship") or (connector == "of" and seen[-1] in words(*TAKES_OF)):
        return True
    following = TOKEN.match(joint.string, joint.end())
    if not following or connector == "in":
        return False
    is_short = len(seen) == 1 and words("given_name").isdisjoint([*seen, following[0].lower()])
    if connector == "and":
        is_employer = is_short and joint.string.startswith(" as ", following.end())
        body = pattern(r"(?:[A-Z]\w+ ){1,3}([A-Z]\w+)").match(joint.string, joint.end())
        is_a_body = is_short and body and body[1].lower() in words("school", "institution")
        return bool(is_employer or is_a_body) or (len(seen) > 1 and seen[0] in words(*TAKES_OF))
    if connector == "for":
        is_for_a_place = is_short and places.find(following[0]) and not places.find(seen[0])
        return seen[-1] in words(*TAKES_OF) or bool(is_for_a_place)
    return is_short and seen[0] not in words("role")


def name_before(sentence: Sentence, end: int) -> int | None:
    """Where the capitalised words that stop at `end` begin."""
    word = r"\b[A-Z][\w.&-]*"
    body = rf"\b(?i:{'|'.join(f'<{kind}>' for kind in TAKES_OF)})(?= for)"
    run = pattern(rf"(?:(?:{word}(?:,| of)?|(?=[A-Z]){body} for) ){{0,5}}{word}$").search(
        sentence.text, max(0, end - 80), end
    )
    return run and sentence.skip("(?:<function> )*", run.start())


def kind_of(value: str) -> Kind:
    low = value.lower()
    parts = re.findall(r"[\w+-]+", low) or [low]
    head = re.findall(r"[\w+-]+", re.split(" (?:of|for) ", low)[0])[-1:] or parts
    if parts[-1] in words("legal_form") or " ".join(parts[-2:]) in words("authority"):
        return "company"
    if low in words("platform"):
        return "platform"
    if head[0] in words("event") or pattern(r"[a-z]Con(?:f|\b)|20\d\d").search(value):
        return "event"
    if head[0] in words("community") or " ".join(parts[-2:]) in words("community"):
        return "community"
    if parts[0] in words("fellowship") and len(parts) > 2:
        return "community"
    if head[0] in ("team", "department", "dept", "division", "faculty", "unit"):
        return "unit"
    if words("school", "institution", "company").issuperset(parts):
        return "unit"  # "the University Library" is somebody's
    if not words("school").isdisjoint(parts):
        return "school"
    if not words("company", "institution").isdisjoint(parts):
        return "company"
    if parts[0] in words("honorific") or (parts[0] in words("given_name") and len(parts) < 4):
        return "person"
    return "unknown"


def organisation(sentence: Sentence, at: int) -> Organisation | None:
    """A name with what describes it: "the data team at Acme", "a startup called Acme".

    Many firms share a small town's name, but one is "in" a town and "at" a firm.
    """
    found = _organisation(sentence, at)
    known = places.find(found.value) if found else None
    if not found or not known:
        return found
    is_at = sentence.low.endswith((" at ", "@"), 0, found.end - len(found.value))
    is_a_firm = is_at and not known.size and mentions(sentence.nearby, "paid_work")
    return found._replace(is_place=not is_a_firm)


def _organisation(sentence: Sentence, at: int) -> Organisation | None:
    if (unit := sentence.take("<PART_OF>", at)) and (whole := organisation(sentence, unit.end())):
        return whole._replace(kind="company") if whole.kind == "unknown" else whole
    body = sentence.take("<BODY_OF>", at)
    if body and sentence.text[at : body.end()].islower():
        whole = organisation(sentence, body.end())
        return whole and whole._replace(kind="community")
    described = sentence.take("<INTRODUCED>", at)
    if described and not sentence.text[described.start("noun")].islower():
        described = None  # the noun is part of the name
    start = described.end() if described else sentence.skip(r'(?:"?the"? )?(?:<praise> )*', at)
    found = name(sentence, start) or name(sentence, at)
    if found and sentence.take("'s ", found.end) and places.is_area(found.value):
        found = name(sentence, found.end + 3)  # "the UK's Harbour Service"
    if not found or found.value.lower() in words("not_a_name"):
        return None
    if sentence.text.startswith(('"', "'"), start) and found.value.split()[-1].islower():
        return None
    campus = _place_name(sentence, found.end + 4) if sentence.take(" at ", found.end) else None
    if campus and found.value.startswith("University of ") and places.find(campus.value):
        found = Phrase(f"{found.value} at {campus.value}", campus.end)
    kind, end = kind_of(found.value), found.end
    if kind == "unknown" and not described and _is_a_person(sentence, found):
        kind = "person"
    if sentence.take(r" '?(?:20)?\d\d\b(?! (?:years|months|weeks|days))", end):
        return Organisation(found.value, end, "event")
    noun = sentence.take("<KIND_NOUN>", end)
    between = (
        re.sub(" (?:and|for) " if noun[0][0] == "'" else " and ", " ", noun[0]) if noun else ""
    )
    if noun and words("function").isdisjoint(between.split()):
        return _with_noun(Organisation(found.value, noun.end(), kind), noun)
    # In "my colleagues at Acme agree", the next word is the sentence's verb.
    is_subject = pattern(r"\b(?:(?:my|our)(?: \w+){1,3}|here|we) at $").search(
        sentence.low[max(0, at - 30) : at]
    )
    is_verb = sentence.take(r" (?:<finite>|\w+ed|\w+s(?! (?:<preposition>|that)\b)) \w", end)
    is_complete = found.value.lower().split()[-1] in words("legal_form")
    if not (is_closed(sentence, end) or is_subject or is_verb or is_complete):
        return None
    return Organisation(found.value, end, "company" if described and kind == "unknown" else kind)


def uncapitalised_organisation(sentence: Sentence, at: int) -> Organisation | None:
    """One word in lower case. Only a job title beside it can show that it is a name."""
    word = sentence.take(r"[a-z]{3,}(?<!s)(?<!ing)\b(?!-)", at)
    if not word or word[0] in words(*NOT_NAMES) or not is_closed(sentence, word.end()):
        return None
    return Organisation(sentence.text[at : word.end()], word.end(), "unknown")


def _is_a_person(sentence: Sentence, found: Phrase) -> bool:
    """Whether what follows a name is said of people: "and her team", "and the Acme team"."""
    if found.value.count(" ") not in (1, 2):
        return False
    others = sentence.take(" (?:and|&) the ", found.end)
    firm = name(sentence, others.end()) if others else None
    is_with_a_firm = firm and sentence.take(r" (?:team|crew|folks)\b(?! as )", firm.end)
    return bool(is_with_a_firm or sentence.take("<OF_A_PERSON>", found.end))


def _with_noun(found: Organisation, noun: re.Match[str]) -> Organisation:
    if noun["community"]:
        is_plain = noun[0].startswith("'s") or noun["community"] in (
            "board",
            "community",
            "project",
        )
        value = found.value if is_plain else found.value + noun[0]
        return Organisation(value, found.end, "community")
    if noun["event"] or found.kind in ("person", "event"):
        return found._replace(kind="event" if noun["event"] else found.kind)
    is_whole = noun[0].startswith("'s") or noun["unit"] == "family" or found.kind == "company"
    return found._replace(kind="company" if is_whole else "unit")


def role(sentence: Sentence, at: int) -> Role | None:
    """A job title: some modifiers, a known last word, and perhaps its field."""
    at = sentence.skip(r"(?:(?:their|its) (?:very )?first|an?|the|their|its|one of the) ", at)
    if quoted := sentence.take(r"""(["'])[\w -]{2,40}[.,!]?\1""", at):
        inner = role(sentence, at + 1)
        return inner._replace(end=quoted.end()) if inner else None
    if special := sentence.take("member of (?:the )?technical staff", at):
        return Role(sentence.text[at : special.end()], special.end(), "staff")
    run: list[re.Match[str]] = []
    position = at
    while len(run) < 7 and (token := TOKEN.match(sentence.text, position)):
        word = token[0].lower()
        is_joint = word in ("&", "and") and run and run[-1][0].lower() not in words("role")
        is_word = word not in words("function") or token[0] == "IT" or "-time" in word
        if word[0] == "@" or not (is_word or (is_joint and _is_a_field(run[-1][0]))):
            break
        if word == "&" and not is_joint:
            break
        run.append(token)
        position = sentence.skip(r"\.? " if word in words("abbreviation") else " ", token.end())
        if position == token.end():
            break
    heads = words("role", "honorary", "guest", "maker", "student", "employee")
    for size in range(len(run), 0, -1):
        lows = [token[0].lower() for token in run[:size]]
        last = lows[-1].rpartition("/")[2]
        last = last.removesuffix("s") if sentence.low.endswith("one of the ", 0, at) else last
        head = next((h for h in (" ".join(lows[-2:]), last) if h in heads), "")
        end = run[size - 1].end()
        if head and (
            is_closed(sentence, end) or sentence.take(r" (?:<job>|capacity|i{1,3}|iv)\b", end)
        ):
            return _titled(sentence, run[:size], head)
    return None


def _is_a_field(word: str) -> bool:
    return word[0].isupper() or word in words("speciality")


def _titled(sentence: Sentence, run: list[re.Match[str]], head: str) -> Role | None:
    lows = [token[0].lower() for token in run]
    if any(word in words("judging") or word.startswith("ex-") for word in lows[:-1]):
        return None
    place, first = "", 0
    for index, word in enumerate(lows[:-1]):
        if word.endswith("-based"):
            place, first = sentence.text[run[first].start() : run[index].end() - 6], index + 1
        elif index == first and word in words("trimming", "independent"):
            first += 1
    grade = GRADE.match(sentence.text, run[-1].end())
    end = (grade or run[-1]).end()
    is_field_head = head in words("heads_field") or " ".join(lows[-2:]) in words("heads_field")
    if is_field_head and " ".join(lows[-2:]) not in words("heads_company"):
        end = _field(sentence, end)
    is_independent = not words("independent").isdisjoint(lows)
    value = sentence.text[run[first].start() : end]
    value = value.removesuffix("s") if value.lower().endswith(f"{head}s") else value
    return Role(value, end, head, is_independent, place if places.find(place) else "")


def _field(sentence: Sentence, at: int) -> int:
    """Past the "of Data Science" of a title."""
    word = r"(?!<function>\b)[\w/-]+"
    field = sentence.take(rf" of ({word}(?: (?:and |& )?{word}){{0,3}})", at)
    if not field or mentions(field[1], "legal_form"):
        return at
    proper = name(sentence, field.start(1))
    is_cut = proper and not sentence.take(" (?:and|&) ", proper.end)
    return min(proper.end, field.end()) if proper and is_cut else field.end()


def place(sentence: Sentence, at: int) -> Phrase | None:
    """A place that the gazetteer knows, after any "a small town in" or "sunny"."""
    at = sentence.skip("<TOWARDS_A_PLACE>", at)
    start = sentence.skip(rf"(?:{places.COMPASS}(?: of)? |greater )?", at)
    first = _place_name(sentence, start)
    if not first:
        return None
    value, end = sentence.text[at : first.end].lstrip("#"), first.end
    second = _place_name(sentence, end + 2) if sentence.take(", ", end) else None
    if second and places.is_area(second.value):
        value, end = f"{value}, {second.value}", second.end
    elif value.lower() in words(*NOT_PLACES) or sentence.take(r" \d+\.\d", end):
        return None
    if sentence.take(
        r"'s| <event>\b| (?:time|team|office|hours|airport|hotel|station|region)\b", end
    ):
        return None
    return Phrase(value[0].upper() + value[1:], end) if places.find(value) else None


def _uncapitalised_place(sentence: Sentence, at: int) -> Phrase | None:
    """Without capitals, "reading" and "nice" are just words: only a large place will do."""
    for more in (2, 1, 0):
        run = sentence.take(rf"\w+(?: \w+){{{more}}}", at)
        found = run and is_closed(sentence, run.end()) and places.find(run[0])
        if run and found and found.size == 2 and run[0] not in words("function"):
            return Phrase(run[0].title() if len(run[0]) > 3 else run[0].upper(), run.end())
    return None


def _place_name(sentence: Sentence, at: int) -> Phrase | None:
    word = r"(?:(?:[A-Z]\.){2,}|St\.|#?[A-ZÀ-Þ][\w-]*(?:'(?!s\b)\w+)?)"
    joint = r" (?:(?:upon|on|de|am|del|of) )?"
    found = pattern(rf"{word}(?:{joint}(?!I\b){word}){{0,3}}").match(sentence.text, at)
    if not found:
        return _uncapitalised_place(sentence, at) if sentence.text.islower() else None
    value = found[0]
    if not places.find(value):
        value = re.split(" (?:on|of) ", value)[0]
    return Phrase(value, at + len(value))
