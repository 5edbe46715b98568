"""Facts that a draft states as true now, and that the profile no longer holds, or doubts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brain_schemas.slots import SLOTS
from second_brain.profile import places
from second_brain.profile.names import is_short_for, key, refines
from second_brain.storage.rows import Row
from second_brain.text import wording
from second_brain.text.stances import opposes

POST = (
    r"work\w*|employed|job|role|position|team|member|part|head|lead|c[a-z]o|\w{3,}(?:er|or|ist|ant)"
)
EMPLOYED = (
    rf"\b(?:at|joined|run|running|leading|(?:{POST})(?: \w+ly| \w+-time)? (?:for|with|of)"
    r"|(?:am|m|still) with) (?:the )?@?"
)
CUES = {
    "employer": EMPLOYED,
    "client": EMPLOYED + r"|\bclient,? ",
    "affiliation": EMPLOYED,
    "location": r"\b(?:live|lives|living|based|here|home|located|work|works) (?:\w+ )?in (?:\w+ )?",
    "role": r"(?:^|\b(?:as|am|is)|['’]m) ?(?:an? |the )?",
    "tool": r"\b(?:use|uses|using|run|runs|rely on|my|our|(?:i|we) (?:\w+ ){1,4}(?:on|in|with)) ",
}
"""What comes before a value when a sentence claims it, rather than mentions it."""
SHOWN = ("id", "slot", "value", "last_seen", "valid_to", "is_end_known")
STATEMENTS = ("stance", "goal", "headline")
SELF = r"\b(?:i|we|my|our|me|she|he|her|his|here at)\b"
PAST = re.compile(
    r"\b(?:was|were|had|did|used to|former(?:ly)?|ex|previously|before|ago|back (?:at|in)|left|quit"
    r"|no longer|not|never|if|once|when i"
    r"|ve (?!work|been|join)\w+ed|years? (?:at|in)|(?:time|days) (?:at|in|as)|in (?:19|20)\d\d"
    r"|(?:i|we|she|he) (?:\w+ly )?(?!joined|need)"
    r"(?:\w+ed|ran|led|built|spent|took|made|wrote|said))\b"
    r"|n['’]t\b"
)
LONGER_NAME = r" (?!I\b)[A-Z][a-z]"
"""After a name, this makes it another thing's: "Fernhill Studio"."""
CLAUSE = re.compile(r"[;:]| - | — |,? (?:but|and now|though|although) ")


class DraftSentence(NamedTuple):
    text: str
    low: str
    terms: set[str]


def outdated(sentences: list[str], facts: list[Row]) -> list[Row]:
    """Each such fact once, with the `sentence`, its `state`, and what is believed `now`."""
    active = [fact for fact in facts if fact["status"] == "active"]
    current = {(fact["slot"], fact["value"].casefold()) for fact in active}
    names = [re.escape(f["value"].split()[0].lower()) for f in active if f["slot"] == "name"]
    is_own = re.compile("|".join([SELF, *names])).search
    roles = tuple(fact["value"].lower() for fact in facts if fact["slot"] == "role")
    read = [DraftSentence(one, one.lower(), set(wording.terms(one))) for one in sentences]
    found: dict[tuple[str, str], Row] = {}
    for fact in facts:
        claim = (fact["slot"], fact["value"].casefold())
        state = _state(fact)
        if not state or claim in found or (state == "superseded" and claim in current):
            continue
        now = [one["value"] for one in active if one["slot"] == fact["slot"] and one is not fact]
        now = now if SLOTS[fact["slot"]].holds_one else []
        if state == "superseded" and any(_is_still_so(fact, one) for one in now):
            continue
        for sentence in _claiming(read, fact, now):
            # A bio has no subject: "Data engineer at Fernhill."
            is_bio = sentence.lower().startswith(roles) and ":" not in sentence
            if fact["slot"] in STATEMENTS or is_bio or is_own(sentence.lower()):
                shown = {name: fact[name] for name in SHOWN}
                found.setdefault(claim, shown | {"state": state, "sentence": sentence, "now": now})
    return list(found.values())


def _is_still_so(old: Row, now: str) -> bool:
    """Whether the old name is only a vaguer one for what holds now, as "NHS" for "NHS England"."""
    slot, value = old["slot"], old["value"]
    is_shorter = slot == "employer" and is_short_for(key(slot, value), key(slot, now))
    return is_shorter or refines(slot, now, value)


def _state(fact: Row) -> str | None:
    if fact["status"] != "active":
        return "superseded"
    if fact["is_contested"]:
        return "contested"
    return "stale" if fact["freshness"] == "stale" else None


def _claiming(sentences: list[DraftSentence], fact: Row, now: list[str]) -> Iterator[str]:
    value = fact["value"]
    if fact["slot"] in STATEMENTS:
        wanted = set(wording.terms(value))
        for sentence, low, terms in sentences:
            if len(wanted & terms) < max(0.8 * len(wanted), 2):
                continue
            is_past = PAST.search(low) and not PAST.search(value.lower())
            if not (is_past or sentence.endswith("?") or opposes(sentence, value)):
                yield sentence
    elif fact["slot"] in CUES and any(_name(value).partition(" ")[0] in s.low for s in sentences):
        for name in _spellings(fact["slot"], value):
            for sentence, low, _ in (one for one in sentences if name in one.low):
                # "Data Engineer" is not claimed by "Data Engineer Lead", if that is the job now.
                if any(name in other.lower() and other.lower() in low for other in now):
                    continue
                if re.search(f"(?i:{re.escape(name)}){LONGER_NAME}", sentence):
                    continue
                claimed = re.compile(f"(?:{CUES[fact['slot']]}){re.escape(name)}(?!\\.?\\w)")
                if any(claimed.search(one) and not PAST.search(one) for one in CLAUSE.split(low)):
                    yield sentence


def _name(value: str) -> str:
    return value.lower().partition(",")[0].removeprefix("the ").strip()


def _spellings(slot: str, value: str) -> list[str]:
    """The name, and what people call it: "Glasgow" without its country, "Fernhill" alone."""
    name = _name(value)
    first = name.partition(" ")[0]
    is_distinct = slot == "employer" and len(first) > 5 and first not in ("university", "national")
    if slot == "role" and value.islower() and name == first:
        return []  # a bare trade outlasts any job
    return [name, first] if is_distinct and not places.find(first) else [name]
