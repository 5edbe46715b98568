"""The clauses of a sentence that are about its author, with their tense and mood.

A clause is a subject ("I", "we", none at all, or the one before an "and"), a chain of small words,
and the verb of a frame. A phrase such as "my new job" is a clause without a verb.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from second_brain.profile.claims import lexicon
from second_brain.profile.claims.lexicon import Form, Frame, mentions, pattern, words
from second_brain.profile.claims.sentences import Sentence
from second_brain.profile.support import stated_part

Tense = Literal["present", "ongoing", "perfect", "past", "remote", "future", "none"]

EAGER = r"(?:<eager>(?:,| and| &) (?:<adverb> )?){0,2}<eager>"
LINK = (
    rf"(?:(?:(?:could not be (?:more )?)?{EAGER} (?:enough |\([^()]*\) )?(?:to|about|for)"
    r"|can not wait to|look(?:ing)? forward to)"
    r"|(?<=to )(?:<adverb> )?<announce>(?: with \w+(?: all)?)?(?: that)?"
    r"|(?P<decided><decided>|(?:made|taken|took) the (?:... )?(?:decision|choice) to"
    r"|<HAD_THE_CHANCE>)"
    r"|<auxiliary>|<adverb>|(?!<doubting>)[a-z]+ly|\([^()]{1,60}\)),? "
)
ASPECT = r"(?:(?P<begins><beginning>)|<stopping>) (?:to (?=work|use)|(?=\w+ing ))"
NOT_ANY_MORE = r"(?:do )?not (?=[^,;]{1,60} any ?(?:more|longer)(?![ -]\w))"
AFTER_VERB = r" (?:<adverb> )*"
SUBJECT = re.compile(r"\b(?:(?<![.'/-])(?:i|we)|and|but|then)(?= )|[&,](?= )|^|[;:!-] ")
OPENING = (
    r"(?:(?:(?:big|some|personal|life|career|exciting|good|quick|professional) )*<opener>,? "
    r"|(?:after|as of|from|on|in) [^,]{1,60}, |myself \w+, |(?:last|this|next) \w+,? )*"
)
NEXT_WORD = re.compile(r"[a-z][\w-]*")
ANOTHER_SUBJECT = r"\b(?:he|she|they|you|who|which|that|it|people|someone|to|him|her|them)\b"
SPEAKER = r"[\w.]+(?: [\w.@]+){0,2}: "
UNCONDITIONAL = r"i (?:have|just|recently|am an?|work|live) "
"""What has happened, or is so, does not hang on an "if" before it."""
A_GUIDE = r"\w+ing .*(?::| -) (?:\w+ ){0,3}(?:guide|tips|advice|checklist|how to)\b"
OWN_REPORT = r"\b(?:i|we)(?: \w+){0,2} $|\b(?:that|which|who|just|it|as(?: \w+){1,2}|needless to) $"


class Clause(NamedTuple):
    sentence: Sentence
    frame: Frame
    start: int
    at: int
    """Where the frame's complement begins."""
    tense: Tense = "none"
    verb: str = ""
    subject: str = "i"
    """`i`, `we`, or empty where it is left out."""
    chain: str = ""
    """The words from the subject to the verb, and the adverbs after it."""
    shift: Literal["", "begins", "stops"] = ""
    """The words "started working at" and "no longer work at" turn a state into an event."""

    @property
    def lead(self) -> str:
        return self.sentence.low[: self.start]

    @property
    def rest(self) -> str:
        return self.sentence.low[self.at :]

    @property
    def said(self) -> str:
        return self.sentence.low[self.start : self.at]


def clauses(sentence: Sentence) -> Iterator[list[Clause]]:
    """For each place where a clause may begin, its possible readings in order of preference."""
    if stated := len(stated_part(sentence.low)):
        for options in (*_verb_clauses(sentence), *_phrases(sentence)):
            yield [clause for clause in options if clause.start < stated]


def _verb_clauses(sentence: Sentence) -> Iterator[list[Clause]]:
    low = sentence.low
    last: tuple[str, int, str] | None = None  # subject, where it stands, and its chain
    for match in SUBJECT.finditer(low):
        word, at = match[0], match.end() + 1
        if word in ("i", "we"):
            chain = low[at : sentence.skip(f"(?:{LINK})*", at)]
            last = word, match.start(), chain
            yield list(_from(sentence, match.start(), at, word))
        elif not word or word[-1] == " ":
            at = sentence.skip(OPENING, match.end())
            if sentence.document.is_about and not word:
                yield list(_from_a_bio(sentence))
            if options := list(_from(sentence, match.end(), at, "")):
                last = "", match.end(), ""
                yield options
        elif last and _shares_subject(sentence, last[1], match.start(), last[2]):
            options = list(_from(sentence, match.start(), at, last[0] or "i", last[2]))
            yield [c for c in options if _continues(c, word, low[last[1] : match.start()])]


def _from_a_bio(sentence: Sentence) -> Iterator[Clause]:
    """An About page may open "Ada is a nurse at Acme", or just "Nurse at Acme"."""
    named = pattern(r"(?:[A-Z][\w.-]+ ){1,3}is (?:currently )?").match(sentence.text)
    at = named.end() if named else 0
    for frame, verb, _ in lexicon.verb_frames()["am"] if sentence.is_opening else ():
        match = _closed(frame.rest).match(sentence.low, at)
        if match and frame.event == "holds" and (at or not frame.rest):
            yield Clause(sentence, frame, 0, match.end(), "present", verb)


def _shares_subject(sentence: Sentence, start: int, end: int, chain: str) -> bool:
    between = re.sub(" to (?=[A-Z])", " ", sentence.text[start:end]).lower().replace(chain, "", 1)
    return (
        not pattern(ANOTHER_SUBJECT).search(re.sub(r"\b(\w+ed|moving|back) to\b", "", between))
        and not pattern(r"\b(?:not|never|would|could|might|should|may|can)\b").search(between)
        and not pattern(r"\b<subordinator>(?<!since) $").search(sentence.low[:start])
    )


def _continues(clause: Clause, conjunction: str, earlier: str) -> bool:
    """After a bare comma, only a list of deeds or a participle carries on."""
    is_gerund = clause.tense == "ongoing" and not mentions(clause.chain, "auxiliary")
    earlier = clause.lead if is_gerund else earlier
    if (clause.tense == "present" or is_gerund) and pattern(r"\b(?:\w+ed|was|had)\b").search(
        earlier
    ):
        return bool(pattern(r"\b(?:now|am|currently)\b").search(clause.chain))
    if conjunction == "," and clause.tense in ("past", "perfect"):
        return clause.frame.event != "holds"
    return conjunction != "," or clause.frame.complement in ("job", "place", "residence")


@cache
def _clause_words() -> frozenset[str]:
    """Every word with which a verb or a link of the chain can begin, as a quick first test."""
    written = lexicon.words_in(f"{LINK} {ASPECT} {NOT_ANY_MORE}")
    others = {"looking", "based", "located", "promoted"}
    return frozenset({*written, *lexicon.verb_frames(), *others})


def _from(
    sentence: Sentence, start: int, at: int, subject: str, inherited: str = ""
) -> Iterator[Clause]:
    """Walk along the chain, trying each word as the verb."""
    low, first, is_over = sentence.low, at, False
    shift: Literal["", "begins", "stops"] = ""
    while (word := NEXT_WORD.match(low, at)) and (
        word[0] in _clause_words() or word[0].endswith("ly")
    ):
        options = lexicon.verb_frames().get(word[0], ())
        end = sentence.skip(AFTER_VERB, word.end()) if options else at
        if word[0] in ("based", "located", "promoted") and (inherited or not subject):
            options, end = lexicon.verb_frames()["been" if word[0] == "promoted" else "am"], at
        aspect = sentence.take(ASPECT, at)
        for frame, verb, form in options:
            if (subject == "we" and not frame.we) or (is_over and frame.event != "holds"):
                continue
            rest = _rest(sentence, frame, end)
            if not rest and end != word.end() + 1:
                rest = _rest(sentence, frame, word.end() + 1)
            chain = low[first:at]
            if rest and (tense := _tense(chain or inherited, verb, form, frame, subject, shift)):
                chain += low[word.end() + 1 : end] + "no longer " * is_over
                turn = "stops" if "no longer" in chain else shift
                yield Clause(sentence, frame, start, rest, tense, verb, subject, chain, turn)
        denial = sentence.take(NOT_ANY_MORE, at)
        link = aspect or denial or sentence.take(LINK, at)
        if not link:
            return
        is_over = is_over or bool(denial)
        if aspect:
            shift = "begins" if aspect["begins"] else "stops"
        at = sentence.skip(r"\([^()]{1,60}\) ", link.end())


def _rest(sentence: Sentence, frame: Frame, at: int) -> int:
    """Where the complement begins, if the rest of the frame's pattern is there; else 0."""
    match = _closed(frame.rest).match(sentence.low, at)
    if not match or pattern(r"\b(?:not|never)\b").search(match[0]):
        return 0
    return match.end() if sentence.has(frame.needs) else 0


@cache
def _closed(rest: str) -> re.Pattern[str]:
    """The space before a complement may be the end of the sentence, or a comma."""
    if rest.endswith(" ") and not rest.endswith(": "):
        rest = rest[:-1] + r"(?: |(?![\w'-]))"
    return pattern(rest)


def _tense(
    chain: str, verb: str, form: Form, frame: Frame, subject: str, shift: str
) -> Tense | None:
    has = set(chain.replace(",", "").split())
    is_eager = bool(has & words("eager")) or "wait to" in chain or "forward to" in chain
    if not subject and not is_eager and form == "base" and verb != "be":
        return None  # an imperative
    if verb == "found" and form == "base" and not chain.endswith("to "):
        return None  # the past of "find"
    is_passive = form == "past" and has & set(lexicon.BE) and not is_eager and "decided" not in has
    if is_passive and verb not in ("be", "get", "settle"):
        return None
    if pattern(r"(?:had|got) (?:the|an?) ").search(chain):
        return "past"
    if "used to" in chain or has & {"had", "was", "were", "previously", "formerly", "originally"}:
        return "remote"
    if "having" in has:
        return "perfect" if has & {"just", "recently", "now"} else "remote"
    if has & words("ahead"):
        return "future"
    if "have" in has:
        return "perfect"
    if shift:
        return "past" if has & {"started", "began", "stopped", "gave", "quit"} else "ongoing"
    if is_eager:
        return "present" if frame.event == "holds" and form == "base" else "perfect"
    if form == "ing":
        return "ongoing"
    is_decided = any(link["decided"] for link in pattern(LINK).finditer(chain))
    return "past" if form == "past" or is_decided or has & {"managed", "got"} else "present"


@cache
def _phrase_heads() -> re.Pattern[str]:
    return re.compile(rf"\b{lexicon.any_of(set(lexicon.phrase_frames()))}(?= )")


def _phrases(sentence: Sentence) -> Iterator[list[Clause]]:
    index = lexicon.phrase_frames()
    for word in _phrase_heads().finditer(sentence.low):
        yield [
            Clause(sentence, frame, word.start(), at)
            for frame in index[word[0]]
            if not (frame.opens and word.start())
            if (at := _rest(sentence, frame, word.end() + 1))
        ]


def is_asserted(sentence: Sentence, start: int) -> bool:
    """Whether the author says it, and says that it is so."""
    lead = sentence.low[:start]
    if any(a <= start < b for a, b in sentence.quoted):
        return False
    scope = pattern("<TO_THE_READER>| but |, so |; ").split(lead)[-1]
    if sentence.take(UNCONDITIONAL, start):
        scope = re.sub("if (?:you|it|that|this) [^,]*, $", "", scope)
    if mentions(scope, "unreal") or pattern("<SUPPOSING>|(?:not|never) $").search(scope):
        return False
    for verb in pattern(r"\b<reported>\b").finditer(lead):
        if not pattern(OWN_REPORT).search(lead[: verb.start()]):
            return False
    speaker = pattern(SPEAKER).match(sentence.text)
    if speaker and speaker.end() <= start and _is_speaker(speaker[0].lower()):
        return False
    return not _is_title_of_a_work(sentence, start)


def is_own_state(clause: Clause) -> bool:
    """Whether a bare "working at" or "living in" can only be the author's, and is so now."""
    low = clause.sentence.low
    is_bare = pattern(
        r"(?:^|, |\b(?:is|about|despite|(?<!cost )(?<!standard )of|enjoy\w*|lov\w+)"
        r" (?:<adverb> )*)$"
    )
    is_a_lead = clause.said == "working " and clause.sentence.is_opening
    around = f"{low} {clause.sentence.after(150)}" if is_a_lead else low
    is_own = pattern(r"\b(?:i|my|me|we|us)\b").search(around)
    is_other = pattern(r"\b(?:you|your|he|she|his|her|they|would|will|<was>)\b").search(low)
    is_wished = pattern("<NOT_DONE>|<NOT_YET>").search(clause.lead[-50:])
    return bool(is_bare.search(clause.lead) and is_own and not (is_other or is_wished))


def _is_speaker(label: str) -> bool:
    return label.split()[0].rstrip(":") in words("given_name", "honorific", "interlocutor")


def _is_title_of_a_work(sentence: Sentence, start: int) -> bool:
    if sentence.offset < 0:
        return bool(sentence.take(A_GUIDE, start))
    if pattern(r"I (?:[A-Z][a-z]+ ){2}").match(sentence.text, start):
        return True
    for link in sentence.document.plain_links:
        at = sentence.text.find(link) if link[:1].isupper() and link.count(" ") > 1 else -1
        if at >= 0 and at <= start < at + len(link):
            is_whole = len(link) >= len(sentence.text) - 1
            return at < start or is_whole or sentence.is_item
    return False
