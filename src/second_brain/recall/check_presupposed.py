"""A home, an employer or a title that a draft takes for granted: "one perk of living in Porto".

The profile's grammar passes these over, as it must never be wrong in thousands of posts. A draft
is a few sentences, and its author is there to judge. So this starts from each place, name and
title in a sentence, and asks whether the words near it make it the author's own.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import is_asserted
from second_brain.profile.claims.jobs import read_job, slot_values
from second_brain.profile.claims.lexicon import pattern, words
from second_brain.profile.claims.sentences import Sentence, SourceDocument, sentences
from second_brain.recall import check_cues as cues
from second_brain.recall.check_facts import PAST

Named = Iterator[tuple[int, nouns.Phrase]]
"""Each value, after where the words that claim it begin."""
NOT_EMPLOYERS = ("event", "person", "unit", "community")
SHORT_POST = 600
"""In characters. So short a post is about its author's own day, so a hint counts for more."""
INHABITANT_ENDINGS = ("an", "ian", "n", "er", "ite")


def presupposed(draft: SourceDocument, paragraph: str) -> Iterator[tuple[str, str, str]]:
    """The slot, value and sentence of each."""
    low = paragraph.lower().replace("’", "'")
    is_of_work, is_of_home = (bool(pattern(one).search(low)) for one in (cues.WORK, cues.HOME))
    is_news = len(draft.text) <= SHORT_POST and not pattern(cues.LONG_AGO).search(
        draft.text.lower()
    )
    for sentence in sentences(draft, paragraph, 0):
        named = {
            "location": _homes(sentence, is_of_home=is_of_home, is_news=is_news),
            "employer": _employers(sentence, is_of_work=is_of_work, is_news=is_news),
            "role": _titles(sentence, is_of_work=is_of_work),
        }
        for slot, found in named.items():
            for start, (value, end) in found:
                if _is_the_authors_now(sentence, start, end, is_news=is_news):
                    yield slot, value, sentence.quote


def _capitals(sentence: Sentence) -> Iterator[int]:
    return (word.start() for word in re.finditer(r"(?<![\w'/-])[A-ZÀ-Þ@]", sentence.text))


def _cue(sentence: Sentence, start: int, end: int, around: list[cues.Around]) -> int | None:
    """Where the first cue that fits the words on both sides of a name begins."""
    for before, after in around:
        cue = pattern(f"(?:{before})(?:the )?$").search(sentence.low, max(0, start - 90), start)
        if cue and sentence.take(after, end):
            return cue.start()
    return None


def _homes(sentence: Sentence, *, is_of_home: bool, is_news: bool) -> Named:
    if sentence.has(cues.TRIP):
        return
    around = cues.A_HOME + cues.A_HOME_IN_CONTEXT * is_of_home
    named = {at: place for at in _capitals(sentence) if (place := nouns.place(sentence, at))}
    is_only = len({place.end for place in named.values()}) == 1
    resident = pattern(cues.OF_RESIDENCE).search(sentence.low) if is_only and is_news else None
    for at, place in named.items():
        if (start := _cue(sentence, at, place.end, around)) is not None:
            yield start, place
        elif resident and not pattern(cues.PASSING_THROUGH).search(sentence.low, 0, at):
            yield min(resident.start(), at), place
    for cue in pattern(cues.INHABITANT).finditer(sentence.text):
        stems = (cue["people"].removesuffix("s").removesuffix(one) for one in INHABITANT_ENDINGS)
        known = {one + end: places.find(one + end) for one in stems for end in ("", "e")}
        # "We Canadians" gives a nationality.
        if name := next((name for name, one in known.items() if one and not one.code), None):
            yield cue.start(), nouns.Phrase(name, cue.end())


def _employers(sentence: Sentence, *, is_of_work: bool, is_news: bool) -> Named:
    around = cues.AN_EMPLOYER + cues.AN_EMPLOYER_IN_CONTEXT * is_of_work
    end, employee = 0, pattern(cues.OF_EMPLOYMENT).search(sentence.low) if is_news else None
    for at in _capitals(sentence):
        if at < end or not (name := nouns.name(sentence, at)):
            continue
        end, start = name.end, _cue(sentence, at, name.end, around)
        if start is None and employee and _cue(sentence, at, end, cues.AT_WORK) is not None:
            start = min(employee.start(), at)
        if start is None or nouns.kind_of(name.value) in NOT_EMPLOYERS:
            continue
        whole = nouns.organisation(sentence, at)
        is_a_place = whole.is_place if whole else places.find(name.value)
        is_a_word = words(*nouns.NOT_NAMES, "role").issuperset(name.value.lower().split())
        if not (is_a_place or is_a_word or (whole and whole.kind in NOT_EMPLOYERS)):
            yield start, name


def _titles(sentence: Sentence, *, is_of_work: bool) -> Named:
    for cue in pattern(cues.A_TITLE).finditer(sentence.low):
        is_anothers = pattern(cues.NOT_THE_AUTHOR).search(sentence.low, 0, cue.start())
        if not cue["named"] and (is_anothers or not sentence.has(cues.AUTHOR)):
            continue
        verb = pattern(cues.AFTER_A_TITLE).search(sentence.low, cue.end())
        end = verb.start() if verb else None
        subject = replace(sentence, text=sentence.text[:end], low=sentence.low[:end])
        job = read_job(subject, cue.end(), "as")
        for one in slot_values(job):
            if one.slot != "role" or pattern(cues.NO_JOB).search(one.value.lower()):
                continue
            is_a_trade = pattern(cues.TRADE).fullmatch(one.value) or " " not in one.value
            is_plain = cue["named"] or cue["owner"] or job.organisation or one.value[:1].isupper()
            if is_plain or not is_a_trade or (is_of_work and not cue["speaking"]):
                yield cue.start(), nouns.Phrase(one.value, job.end)


def _is_the_authors_now(sentence: Sentence, start: int, end: int, *, is_news: bool) -> bool:
    """Whether it is said of the author and the present, and is no wish or question."""
    lead, rest = pattern(cues.GIVEN).sub("", sentence.low[:start]), sentence.low[end:]
    is_recent = sentence.has(cues.LATELY) or (is_news and sentence.take(cues.MY, start))
    is_past = pattern(cues.NOT_NOW).match(rest) and not is_recent
    if is_past or not is_asserted(sentence, start) or pattern("<FOR_A_WHILE>").match(rest):
        return False
    if sentence.take(cues.HERE, start):
        return not PAST.search(lead)
    if sentence.take(cues.OWN, start):
        lead = pattern(cues.CLAUSE).split(lead)[-1]
    elif sentence.low.endswith("?") or pattern("<NOT_DONE>|<NOT_YET>").search(lead):
        return False
    return not (PAST.search(lead) or pattern(cues.ANOTHERS).search(lead))
