"""Reading a change that fits no frame: a word of change, and the names that follow it.

People announce a job or a move in more ways than frames can list, but nearly always put the new
name soon after such a word. That is less sure than a frame, so the claim is only `stated`, and the
rules keep it in doubt until it is stated again.
"""

import re
from collections.abc import Iterator

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import LINK as CHAIN
from second_brain.profile.claims.clauses import Clause, Tense, is_asserted
from second_brain.profile.claims.jobs import REACH, is_a_trade, is_leisure, read_job, slot_values
from second_brain.profile.claims.judgement import Claim, judge
from second_brain.profile.claims.lexicon import Frame, mentions, pattern, words
from second_brain.profile.claims.sentences import Sentence
from second_brain.profile.claims.slot_value import SlotValue, capped

CUES = {
    "<ARRIVAL>": "<NAME>|<TITLE>",
    "<STEP_UP>": "<TITLE>",
    "<DEPARTURE>": "<NAME>",
    "<REMOVAL>": "(?:to|in|:) (?:\\S+ ){0,6}<NAME_HERE>",
}
"""Each kind of word of change, with what its sentence must also hold."""
TIED = (
    rf"(?:(?:^(?:i|we)|\b(?:and|but|me(?: to)?|after|since|by|having)|,) (?:{CHAIN})*"
    r"(?:(?:<beginning>|ended up|made|making|t[ao]+k\w+|got|found"
    r"|hopping|jumping|climbing) (?:an? )?)?"
    r"|\b(?:my|our) (?:\w+ )?|\b(?:mov|relocat|transfer|went|left|leav|return)\w* .*to (?:an? )?)$"
)
"""What may stand before a change that is the author's: "I have just", "… and", "my recent".

After anything else it may be seen, declined or somebody else's: "I saw a new role at Acme".
"""
LINK = r"\b(?:as|at|with|for|from|to|into|in|be|being|of|by|join|joining) |: "
HEADLINE = r"(?:[^:]*: |(?:\w+ing )?an? |on |.*, )?"
LOOKED_BACK_ON = r"\w+ing [^,;]{1,60}? (?:was|has been) "
NO_REMOVAL = r"\b(?:<computing>|<hosting>|briefly|temporarily|from (?:<speciality>|<product>))\b"
WHAT_IS_LEFT = r"[,:]? (?:(?:my|the|a) (?:... )?<paid_job> )?(?:(?:at|from|with|to) )?"
"""Between a word of leaving and the employer. A laptop that is left at Acme ends no job."""
THERE = r"'s| (?:today|tonight|yesterday|this \w+) (?:at|around|for|to|with)\b| in the \w+ing\b"


def changes_near(sentence: Sentence) -> Iterator[Claim]:
    low = sentence.low
    cues = [(kind, cue) for kind in CUES for cue in pattern(rf"\b{kind}\b").finditer(low)]
    if not cues:
        return
    is_unreal = pattern(r"\?$|<CONDITION>").search(low) or mentions(low, "joking")
    for kind, cue in () if is_unreal else cues:
        start = _subject(sentence, cue, kind)
        if start is None or not sentence.has(CUES[kind]) or not is_asserted(sentence, start):
            continue
        end = min(len(low), cue.end() + REACH)
        if other := pattern("<ANOTHER_MATTER>").search(low, cue.end(), end):
            end = other.start()
        for next_kind, one in cues:  # names after "and left" are not of what was joined
            if next_kind == "<DEPARTURE>" and one.start() >= cue.end():
                end = min(end, one.start())
        links = list(pattern(LINK).finditer(low, cue.start(), end))
        if values := READERS[kind](sentence, cue, links):
            event = "ends" if kind == "<DEPARTURE>" else "starts"
            frame = Frame((), "", "move" if kind == "<REMOVAL>" else "job", event, is_verb=True)
            tense = _tense(low[start : cue.start()], cue[0].split()[0])
            tense = "past" if _is_looked_back_on(sentence, cue) else tense
            for claim in judge(Clause(sentence, frame, start, cue.end(), tense), values):
                yield claim._replace(is_passing=True) if event == "ends" else claim


def _subject(sentence: Sentence, cue: re.Match[str], kind: str) -> int | None:
    """Where the author last appears, if the change is theirs and is no mere wish."""
    low = sentence.low
    author = "i|my|me|we|our" if kind == "<REMOVAL>" else "i|my|me"
    found = list(pattern(rf"\b(?:{author})\b").finditer(low, 0, cue.start()))
    if not found:  # a title leaves its subject out, and a bare verb there is advice
        is_headline = sentence.offset < 0 and pattern(HEADLINE).fullmatch(low, 0, cue.start())
        is_own_job = sentence.take(" my (?:... )?<job> ", cue.end())
        is_own = is_headline or is_own_job or _is_looked_back_on(sentence, cue)
        return cue.start() if is_own and cue[0] not in ("move", "quit", "leave") else None
    subject = next((one for one in reversed(found) if one[0] in ("i", "we")), found[-1])
    path = low[subject.start() : cue.start()].replace("no longer ", "")
    is_near = bool(pattern(TIED).search(path))
    if pattern(r"(?:my|our) (?!family)\w+ ").fullmatch(path) and cue[0].endswith(("ed", "ing")):
        return None  # "our choir moved to Leeds"
    if (
        cue[0] in ("moving", "relocating")
        and sentence.take(" from ... to ", cue.end())
        and kind == "<REMOVAL>"
    ):
        path, is_near = pattern(r"\b(?:which|that)\b").sub("", path), True
    is_blocked = pattern("<NOT_DONE>|<NOT_YET>").search(path) or mentions(path, "relation")
    return subject.start() if is_near and not is_blocked else None


def _is_looked_back_on(sentence: Sentence, cue: re.Match[str]) -> bool:
    """As in "Moving to Leeds was a wrench", among sentences about the author."""
    is_told = cue.start() == 0 and sentence.take(LOOKED_BACK_ON, 0)
    is_own = pattern(r"\b(?:i|my|we|our)\b").search(sentence.nearby)
    return bool(is_told and is_own) and not mentions(sentence.nearby, "somebody_else")


def _tense(chain: str, word: str) -> Tense:
    if pattern(r"\b(?:had|was|were|used to)\b").search(chain) and word.endswith("ing"):
        return "remote" if not chain.startswith("my") else "past"
    if pattern(r"\b(?:will|going to|about to)\b").search(f"{chain} {word}"):
        return "future"
    if pattern(r"\b(?:have|am|are)\b").search(chain):
        return "perfect"
    if pattern(r"\b(?:<was>|left|quit|\w+ed)\b").search(f"{chain} {word}"):
        return "past"
    return "present" if chain in ("i ", "we ") else "none"


def _job(sentence: Sentence, cue: re.Match[str], links: list[re.Match[str]]) -> list[SlotValue]:
    """The first title, and the first organisation that is not one being left."""
    found = {pair.slot: pair for pair in _title(sentence, cue, links)}
    for link in links:
        word = link[0].strip()
        is_given = pattern("offer|employee|hired").search(cue[0])
        ties = ("from", "of", "by") if is_given else ("for",)
        is_tied = word in ("at", "with", "join", "joining", *ties)
        is_tied = is_tied and (cue[0] != "join" or link.start() == cue.start())
        is_tied = is_tied and (
            not cue[0].endswith(("up at", "landed at")) or mentions(sentence.nearby, "paid_work")
        )
        name = nouns.organisation(sentence, link.end()) if is_tied else None
        if name and _may_employ(sentence, name, word):
            found.setdefault("employer", SlotValue("employer", name.value))
    return capped(list(found.values()), "stated")


def _may_employ(sentence: Sentence, name: nouns.Organisation, preposition: str) -> bool:
    is_known = name.is_place or name.value.lower() in words("speciality", "product")
    kinds = ("company", "school", "unknown", *(["platform"] if preposition == "at" else []))
    return name.kind in kinds and not is_known and not is_leisure(sentence, "outing")


def _title(sentence: Sentence, cue: re.Match[str], links: list[re.Match[str]]) -> list[SlotValue]:
    for link in links:
        ties = ("as",) if "join" in cue[0] else ("as", "to", "into", "be", "being", "of", "in", ":")
        if link[0].strip() in ties:
            job = read_job(sentence, link.end(), "as")
            is_left = pattern(r"\bfrom (?:\S+ ){0,3}$").search(sentence.low, 0, link.start())
            is_title = job.roles and (job.organisation or is_a_trade(job))
            if is_title and not (is_left and link[0] != "to "):
                return capped([v for v in slot_values(job) if v.slot != "work"], "stated")
    return []


def _left(sentence: Sentence, cue: re.Match[str], links: list[re.Match[str]]) -> list[SlotValue]:
    """The rules heed this only if it names the current employer, so any name will do."""
    is_title = sentence.offset < 0
    sign = "paid_work" if mentions(cue[0], "parting") else "at_work"  # tools get farewells too
    if not mentions(sentence.after(1000) if is_title else sentence.nearby, sign):
        return []
    at = sentence.skip(WHAT_IS_LEFT, cue.end())
    is_onward = sentence.low.endswith((" to ", ", "), 0, at) and not mentions(cue[0], "parting")
    name = None if is_onward else nouns.organisation(sentence, at)
    if not name or name.is_place or sentence.take(f"<FOR_THE_DAY>|{THERE}", name.end):
        return []
    return [SlotValue("employer", name.value)] if name.kind != "person" else []


def _home(sentence: Sentence, cue: re.Match[str], links: list[re.Match[str]]) -> list[SlotValue]:
    is_of_a_thing = sentence.take(" (?:<determiner>|it|them|everything) ", cue.end())
    if is_of_a_thing or pattern(NO_REMOVAL).search(sentence.low, max(0, cue.start() - 30)):
        return []
    is_moved = " up in" in cue[0] and pattern(r"\b(?:mov|relocat)ed\b").search(sentence.low)
    is_settling = (
        "new" in cue[0] or is_moved or sentence.take(r" to (?:work and )?live\b", cue.end())
    )
    for link in links:
        is_bound = link[0] in ("to ", "into ") or (link[0] in ("in ", ": ") and is_settling)
        place = nouns.place(sentence, link.end()) if is_bound else None
        known = place and places.find(place.value)
        if place and known and not sentence.take("<FOR_A_WHILE>", place.end):
            is_plain = known.size or "," in place.value  # software is named after small towns
            return [SlotValue("location", place.value, at_most="stated")] if is_plain else []
    return []


READERS = {"<ARRIVAL>": _job, "<STEP_UP>": _title, "<DEPARTURE>": _left, "<REMOVAL>": _home}
