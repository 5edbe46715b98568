"""Tools, stances and goals."""

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import Clause
from second_brain.profile.claims.lexicon import mentions, pattern, words
from second_brain.profile.claims.slot_value import SlotValue

STATEMENT = r"([^,;:()\"`]{12,140}?)(?:[.!]*$|[,;:(]| - | but | because | and (?:i|that|it) )"
FRAGMENT = (
    r"^(?:and|but|or|yet|though|to|by|from|on|it|is|was|very|more|much|this|what|how|\w+ly)\b"
    r"|\b(?:<determiner>|<preposition>|or|that|than|is|are|be)\W*$|\b(?:on|with|for) (?:in|at) "
)
"""Words that hang on something before them, or break off."""
HORIZON = r"\b(?:20\d\d|(?:this|next|the|new) year|year's|long-term|career|in life|mission)\b"


def _tool(clause: Clause, at: int) -> nouns.Phrase | None:
    sentence = clause.sentence
    found = nouns.name(sentence, at)
    if not found or not nouns.is_closed(sentence, found.end):
        return None
    low = found.value.lower()
    if low in words("not_a_name") or nouns.kind_of(found.value) not in ("unknown", "platform"):
        return None if low not in words("product") else found
    if places.find(found.value) and low not in words("product"):
        return None
    if pattern(r"-\w+(?:ed|ing)$| and ").search(low):
        return None
    return found._replace(value=pattern(r" v?\d[\d.]*$").sub("", found.value))


def tool(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    found = _tool(clause, clause.at)
    if not found or pattern(r"\b(?:here|example|this (?:post|case|tutorial|demo)|below)\b").search(
        sentence.low
    ):
        return []
    if clause.tense in ("future", "past") and not clause.shift and clause.frame.event == "holds":
        return []
    is_lasting = pattern(r"\b(?:years?|months|since|daily|every day)\b").search(sentence.low)
    if (
        clause.tense == "perfect"
        and "been" not in clause.chain
        and not (is_lasting or clause.shift)
    ):
        return []
    # "I am using X" is as often about one afternoon as about a habit.
    strength = "inferred" if clause.tense == "ongoing" and not clause.shift else "announced"
    if clause.shift == "begins" and not sentence.is_prominent:
        strength = "stated"
    result = [SlotValue("tool", found.value, at_most=strength)]
    while (joint := sentence.take(r",? and |, ", found.end)) and (
        found := _tool(clause, joint.end())
    ):
        result.append(SlotValue("tool", found.value, at_most=strength))
    return result


def dropped_tool(clause: Clause) -> list[SlotValue]:
    found = _tool(clause, clause.at)
    if not found or (
        clause.verb == "drop" and not clause.sentence.take(" (?:for|in favou?r of) ", found.end)
    ):
        return []
    instead = clause.sentence.take(r" (?:for|in favou?r of) ", found.end)
    new = instead and _tool(clause, instead.end())
    return [
        SlotValue("tool", found.value),
        *([SlotValue("tool", new.value, "starts")] if new else []),
    ]


def switch(clause: Clause) -> list[SlotValue]:
    """As in "Switched from Vim to Zed". Other things are moved to, so "moved" needs both ends."""
    sentence = clause.sentence
    at = sentence.skip(r"(?:my|this|our) (?:\w+ )?<computing> (?:over )?", clause.at)
    leaving = sentence.take("from ", at)
    old = leaving and _tool(clause, leaving.end())
    towards = sentence.take(r" ?(?:over )?to (?:using )?", old.end if old else at)
    new = towards and _tool(clause, towards.end())
    if not new or (
        clause.verb in ("move", "change")
        and at == clause.at
        and not (old and mentions(sentence.low, "computing"))
    ):
        return []
    if not old and sentence.take(" from ", new.end):
        old = _tool(clause, new.end + 6)
    started = SlotValue(
        "tool", new.value, at_most="announced" if old or sentence.is_prominent else "stated"
    )
    return [started, *([SlotValue("tool", old.value, "ends")] if old else [])]


def stance(clause: Clause) -> list[SlotValue]:
    """Only an opinion that is marked as lasting or as changed: a plain "I think" is neither."""
    is_dropped = clause.shift == "stops" or "used to" in clause.chain
    is_new = clause.verb == "come" or pattern(r"\bnow\b").search(clause.chain)
    is_firm = pattern(r"firmly|strongly|truly|deeply|always|still").search(clause.chain)
    is_creed = clause.verb == "believe" and clause.start == 0 and clause.sentence.document.is_post
    found = pattern(STATEMENT).match(clause.sentence.text, clause.at)
    if not found or not (is_dropped or is_new or (is_firm and clause.verb != "think") or is_creed):
        return []
    value = found[1].strip()
    is_personal = pattern(
        r"\b(?:<pointing>|i|my|me|we)\b|^(?:that|of|about|so|in|when|if|for|as|at|with)\b"
    ).search(value.lower())
    if is_personal or len(value.split()) < 3 or pattern(FRAGMENT).search(value.lower()):
        return []
    if is_dropped:
        return [SlotValue("stance", value, "ends")]
    return [
        SlotValue(
            "stance", value, "starts" if is_new else "", "announced" if is_new else "inferred"
        )
    ]


def _goal(clause: Clause, at: int) -> list[SlotValue]:
    found = pattern(STATEMENT).match(clause.sentence.text, at)
    aim = found[1].lower().replace("this year", "") if found else ""
    if (
        not found
        or len(aim.split()) < 2
        or mentions(aim, "pointing")
        or pattern(FRAGMENT).search(aim)
    ):
        return []
    return [SlotValue("goal", found[1].strip(), "starts")]


def goal(clause: Clause) -> list[SlotValue]:
    """A goal needs a horizon, or it is only the aim of the post."""
    sentence = clause.sentence
    found = sentence.take(
        r"(?:(?:for|in|this|next|by) ... )?(?:is|:) ?(?:simple: |now )?(?:to )", clause.at
    )
    if not found or not pattern(HORIZON).search(sentence.low):
        return []
    return _goal(clause, found.end())


def dated_goal(clause: Clause) -> list[SlotValue]:
    is_dated = pattern(
        r"(?:in|for|by the end of) (?:20\d\d|the new year)|(?:this|next) year"
    ).search(clause.sentence.low)
    return _goal(clause, clause.at) if is_dated and clause.tense in ("present", "ongoing") else []
