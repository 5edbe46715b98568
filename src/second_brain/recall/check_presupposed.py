"""A home, an employer or a title that a draft takes for granted: "one perk of living in Porto".

The profile's grammar passes these over, as it must never be wrong in thousands of posts. A draft
is a few sentences, and its author is there to judge.
"""

from collections.abc import Iterator
from dataclasses import replace

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import is_asserted
from second_brain.profile.claims.jobs import read_job, slot_values
from second_brain.profile.claims.lexicon import mentions, pattern
from second_brain.profile.claims.sentences import Sentence, SourceDocument, sentences
from second_brain.recall.check_facts import PAST

DWELLING = (
    r"(?:home(?: office)?|house|flat|apartment|condo|(?:back ?)?yard|garden|balcony|porch|kitchen"
    r"|neighbou?rhood|neighbou?rs|street|commute|life)"
)
AT_HOME = (
    r"\b(?:(?<!cost of )(?<!standard of )(?:live|living|based|(?:at|back) home|life here"
    rf"|^life|(?:my|our) (?:(?!old|first|last|former|childhood|next|dream)\w+ ){{0,2}}{DWELLING}"
    r"|raising (?:\w+ ){1,2}?|putting down roots)"
    r" ?(?:here |out |up |down |over )?(?:in|outside(?: of)?|near)"
    r"|(?:having|since|now that (?:i|we)(?:'ve)?) (?:moved|moving|relocat\w+) (?:\w+ ){0,4}?to"
    r"|(?:since|after) (?:my|our|the) move to|home (?:\w+ ){0,2}?(?:is|being)(?: now)?"
    r"|(?:am|'m|as) an? resident of"
    r"|(?:my|our) (?:own |adopted |home )(?:city|town)(?: of|,)) "
)
AROUND_A_HOME = (
    (r"\b(?:call|calling|made|making) ", r" (?:my |our )?home\b"),
    (r"\b(?:my|our) (?:(?:little|tiny|small|new|own) )?", rf" {DWELLING}\b"),
    (r"\b(?:as|being|'m|am) an? (?:\w+ )??", r" (?:resident|local|homeowner)\b"),
    (r"^|, |\bthat ", r" (?:is|has been) (?:now )?(?:my |our )?home(?! to| of)\b"),
)
"""The words before and after a place that make it the author's home."""
HERE_IN = r"\bhere in "
SETTLED = (
    rf"\b(?:(?:my|our|the) {DWELLING}|live|living|(?:my|our) (?:kids|children)|every (?:day|year)"
    r"|(?:another|winters?|summers?) (?:\w+ )?here|we get)\b"
)
"""`HERE_IN` is also said on a trip, so the sentence must have one of these too."""
INHABITANT = (
    r"\b(?:[Ww]e|[Uu]s|[Mm]y fellow|(?:[Aa]s|m) a(?: proud)?)"
    r" (?P<people>[A-Z][\w ]{3,20}?(?:ans?|ers?|ites?))\b"
)
ENDINGS = ("an", "ian", "n", "er", "ite")

WORK = (
    r"(?:team|teammates?|colleagues?|co-?workers?|boss|manager|desk|office|department|group|lab"
    r"|job|work|role|days?|day-to-day|customers|roadmap|interns?|reports|all-hands|stand-?up)"
)
AT_WORK = (
    rf"\b(?:(?:my|our) (?:[\w-]+ ){{0,2}}{WORK}(?: here| over)?|(?<!folks )(?<!people )here"
    r"|(?:we|i)(?:'re|'m| are| am)? (?:\w+ ){0,2}?(?:build|ship|do|doing|hir|lead|manag|work)\w*"
    r"(?: (?!for|with|by)[\w-]+){0,4}?"
    r"|(?:week|quarter|day|month|year|anniversary|life)(?: yet| ever)?) at |^(?:over )?at "
)
OUR_WORK = (
    rf"\b(?:(?:my|our|the) (?:[\w-]+ )?{WORK}"
    r"|we(?:'re| are)? (?:\w+ )?(?:build|ship|hir|us[ei])\w*)\b"
)
"""`AT_WORK` names an employer only in a paragraph that speaks of the author's work."""
AROUND_AN_EMPLOYER = (
    (r"\b(?:my|our) ", r" (?:teammates?|colleagues?|co-?workers?|badge|paycheck)\b"),
    (r"\b(?:being|as|'m|am) an? ", r" employee\b"),
    (r"^", r" (?:pays me to|employs me)\b"),
)

IN_A_JOB = (
    r"(?:^being|(?<!such )\bas|\bmy (?:job )?title (?:is|says)"
    r"|\b(?:into|in) (?:the|my)(?= [^,.]{1,40} <job>\b)) "
)
VERB = r" (?:means|keeps|involves|gives|takes|lets|makes|requires|comes|leaves)\b"
"""The grammar would take these for a part of the title."""
TRADE = r".*\b(?:developer|engineer|programmer|maintainer|contributor|writer|author|speaker|user)"
"""People with many other titles speak "as a web developer"."""
AUTHOR = r"\b(?:i|my|me|we|our)\b"
OTHERS = r"\b(?:him|her|his|them|their|your|those|folks|anyone|everyone|used to)\b"
NOT_NOW = r",? (?:\w+ ){0,2}(?:<was>|had|taught|sold|(?<!get )\w+ed|you|he|she|they|would)\b"
GIVEN = r"^.*\b(?:(?:asks?|asking|questions about) (?:me )?(?:what|how|why)|now that|of us who)\b"
"""What follows these is taken for granted, whatever stands before them."""


def presupposed(draft: SourceDocument, paragraph: str) -> Iterator[tuple[str, str, str]]:
    """The slot, value and sentence of each."""
    is_of_work = bool(pattern(OUR_WORK).search(paragraph.lower().replace("’", "'")))
    for sentence in sentences(draft, paragraph, 0):
        named = {
            "location": _homes(sentence),
            "employer": _employers(sentence, is_of_work=is_of_work),
            "role": _titles(sentence) if pattern(AUTHOR).search(sentence.low) else (),
        }
        for slot, found in named.items():
            for start, (value, end) in found:
                is_anothers = slot != "employer" and mentions(sentence.low[:start], "relation")
                if not is_anothers and _is_so_now(sentence, start, end):
                    yield slot, value, sentence.quote


Named = Iterator[tuple[int, nouns.Phrase]]
"""Each value, after where the words that claim it begin."""


def _homes(sentence: Sentence) -> Named:
    frames = [(AT_HOME, ""), *AROUND_A_HOME]
    frames += [(HERE_IN, "")] if pattern(SETTLED).search(sentence.low) else []
    for before, after in frames:
        for cue in pattern(before).finditer(sentence.low):
            place = nouns.place(sentence, cue.end())
            if place and pattern(after).match(sentence.low, place.end):
                yield cue.start(), place
    for cue in pattern(INHABITANT).finditer(sentence.text):
        stems = (cue["people"].removesuffix("s").removesuffix(ending) for ending in ENDINGS)
        known = {one + end: places.find(one + end) for one in stems for end in ("", "e")}
        # "We Canadians" gives a nationality.
        if name := next((name for name, one in known.items() if one and not one.code), None):
            yield cue.start(), nouns.Phrase(name, cue.end())


def _employers(sentence: Sentence, *, is_of_work: bool) -> Named:
    for before, after in [(AT_WORK, "")] * is_of_work + [*AROUND_AN_EMPLOYER]:
        for cue in pattern(before).finditer(sentence.low):
            found = nouns.organisation(sentence, cue.end())
            is_firm = found and found.kind not in ("event", "person", "unit", "community")
            if found and is_firm and not found.is_place and sentence.take(after, found.end):
                yield cue.start(), nouns.Phrase(found.value, found.end)


def _titles(sentence: Sentence) -> Named:
    for cue in pattern(IN_A_JOB).finditer(sentence.low):
        verb = pattern(VERB).search(sentence.low, cue.end())
        end = verb.start() if verb else None
        subject = replace(sentence, text=sentence.text[:end], low=sentence.low[:end])
        job = read_job(subject, cue.end(), "as")
        is_named_as_a_job = (
            not cue[0].endswith("as ") or job.organisation or mentions(sentence.low, "job")
        )
        for one in slot_values(job):
            is_own = is_named_as_a_job or not (cue.start() or pattern(TRADE).fullmatch(one.value))
            if one.slot == "role" and (one.value[:1].isupper() or (is_own and " " in one.value)):
                yield cue.start(), nouns.Phrase(one.value, job.end)


def _is_so_now(sentence: Sentence, start: int, end: int) -> bool:
    """Whether it is said of the author and the present, and is no wish or question."""
    lead, rest = pattern(GIVEN).sub("", sentence.low[:start]), sentence.low[end:]
    return is_asserted(sentence, start) and not (
        sentence.low.endswith("?")
        or pattern(f"<NOT_DONE>|<NOT_YET>|{OTHERS}").search(lead)
        or PAST.search(lead)
        or pattern(NOT_NOW).match(rest)
        or pattern("<FOR_A_WHILE>").match(rest)
    )
