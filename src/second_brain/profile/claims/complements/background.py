"""The author's name, degrees and certificates."""

from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import Clause
from second_brain.profile.claims.lexicon import pattern
from second_brain.profile.claims.slot_value import SlotValue

FULL_NAME = r"[A-ZÀ-Þ][\w'-]+(?: (?:(?:de|van|von|der|da|la) )*(?:[A-Z]\. )?[A-ZÀ-Þ][\w'-]+){0,3}"


def own_name(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    found = pattern(FULL_NAME).match(sentence.text, clause.at)
    return [SlotValue("name", found[0])] if found and nouns.is_closed(sentence, found.end()) else []


def school(clause: Clause) -> list[SlotValue]:
    found = nouns.organisation(clause.sentence, clause.at)
    if not found or found.kind not in ("school", "unknown", "company", "event"):
        return []
    is_figurative = clause.verb == "graduate" and clause.sentence.take(" to ", found.end)
    if is_figurative or (
        clause.verb == "study" and found.kind != "school" and clause.tense == "ongoing"
    ):
        return []
    return [SlotValue("education", found.value, "done")]


def degree(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    found = sentence.take("<DEGREE>", clause.at)
    if not found or not nouns.is_closed(sentence, found.end()):
        return []
    is_under_way = clause.frame.event != "done" and (
        clause.tense == "ongoing" or clause.frame.event == "starts"
    )
    is_a_post = is_under_way and pattern(r"ph\.?d|dphil|doctorate").match(found[0])
    post = [SlotValue("role", "PhD student", at_most="stated")] if is_a_post else []
    where = sentence.take(r"(?: \([^()]*\))?,? (?:at|from) ", found.end())
    if where and (named := school(clause._replace(at=where.end()))):
        return named + post
    value = sentence.text[clause.at : found.end()].rstrip(".")
    if found["subject"] and nouns.place(sentence, found.start("subject") + 4):
        value = sentence.text[clause.at : found.start("subject")]
    is_plain = pattern(r"(?:degree|graduation|master|ma|ms|ba|bs)\b(?!')").match(found[0])
    if (is_plain and not found["subject"]) or clause.frame.event != "done":
        return post
    return [SlotValue("education", value.removesuffix(" thesis"), "done")]


def certification(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    title = r"((?:[A-Z][\w+./-]*|\d+)(?: (?:- )?(?:[A-Z(][\w+./()-]*|\d+)){0,7})"
    found = pattern(title).match(sentence.text, clause.at)
    if not found:
        return []
    is_named = pattern(r"Certifi").search(found[1])
    if not is_named and not sentence.take(r" <certificate>\b", found.end()):
        return []
    return [SlotValue("certification", found[1].rstrip(".").removesuffix(" Exam"))]


def credential(clause: Clause) -> list[SlotValue]:
    """LinkedIn's own wording: "a new certification: NAME from ISSUER!"."""
    found = pattern(r"(.{3,100}?)(?: from .*|[.! ;]*)$").match(clause.sentence.text, clause.at)
    return [SlotValue("certification", found[1])] if found else []
