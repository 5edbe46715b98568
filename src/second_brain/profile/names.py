"""When two values are one thing, and when one is a more exact form of the other."""

import re
from collections.abc import Iterable
from functools import lru_cache

from second_brain.profile import places
from second_brain.text.words import fold_name

ORGANISATIONS = {"employer", "client", "affiliation", "education"}
ARTICLE = re.compile(r"^(?:the|an?) (?=.)")
LEGAL_FORM = re.compile(
    r"(?: (?:inc|incorporated|ltd|limited|llc|llp|plc|pvt|private|pty|corp|corporation"
    r"|(?:and )?co|gmbh|ag|bv|nv|sa|sl|srl|ab|oy|cic))+$"
)
DOMAIN = re.compile(r"(?<=\w)\.(?:com|org|net|io|ai|co\.uk)\b")
UNIVERSITY_OF = re.compile(r"^university of (\w+)$")
SELF_EMPLOYED = "self-employed"
OWN_ACCOUNT = {"self employed", "selfemployed", "freelance", "freelancer", "independent", "self"}
ROLE_WORDS = {
    "sr": "senior",
    "snr": "senior",
    "jr": "junior",
    "dev": "developer",
    "programmer": "developer",
    "mgr": "manager",
    "prof": "professor",
    "swe": "software engineer",
    "sde": "software development engineer",
    "sre": "site reliability engineer",
    "ml": "machine learning",
    "vp": "vice president",
    "ceo": "chief executive officer",
    "cfo": "chief financial officer",
    "cio": "chief information officer",
    "cmo": "chief marketing officer",
    "coo": "chief operating officer",
    "cpo": "chief product officer",
    "cto": "chief technology officer",
    "cofounder": "co founder",
    "frontend": "front end",
    "backend": "back end",
    "fullstack": "full stack",
    "of": "",
}
POSTDOC = re.compile(r"\bpost ?doc(?:toral)?(?: researcher$)?\b")
RANKS = {"assistant", "associate", "deputy", "junior", "trainee", "vice", "intern", "acting"}
"""Words that make another job, not a more exact one: a Vice President is no President."""
WORK_VERB = re.compile(
    r"^(?:Co-\w+|[A-Z][a-z-]+ed|Built|Wrote|Made|Maintains|Building|Writing|Working on"
    r"|(?:Author|Creator|Maintainer|Host) of|Runs|Hosts) (?=\S)"
)
DESCRIPTION = re.compile(r", (?:an?|to) |: ")
VERSION = re.compile(r" v?\d+(?:\.[\dx]+)*(?: (?:alpha|beta|rc)\b.*)?$", re.IGNORECASE)
ALSO_KNOWN = re.compile(r"(?:\(|, (?:or|aka)(?: simply| just)? )([A-Z][A-Za-z&.]{0,8}[A-Z])\b")
INITIALS = re.compile(r"\(([A-Z][A-Za-z&.]{0,8}[A-Z]\.?)\)")


@lru_cache(maxsize=65536)
def key(slot: str, value: str) -> str:
    """What every spelling of a value has in common."""
    if slot == "location" and (place := places.find(value)):
        return place.key
    if slot in ORGANISATIONS:
        found = _organisation(value)
    elif slot == "role":
        words = POSTDOC.sub("postdoc", ARTICLE.sub("", fold_name(value))).split()
        found = " ".join(filter(None, (ROLE_WORDS.get(word, word) for word in words)))
    elif slot == "work":
        thing = DESCRIPTION.split(WORK_VERB.sub("", value))[0]
        found = ARTICLE.sub("", fold_name(VERSION.sub("", thing)))
    else:
        found = ARTICLE.sub("", fold_name(value))
    return found or value.strip().casefold()


def _organisation(value: str) -> str:
    name = ARTICLE.sub("", fold_name(DOMAIN.sub("", INITIALS.sub("", value))))
    if name in OWN_ACCOUNT:
        return "self employed"
    return UNIVERSITY_OF.sub(r"\1 university", LEGAL_FORM.sub("", name))


def has_legal_form(value: str) -> bool:
    return bool(LEGAL_FORM.search(fold_name(value)))


def refines(slot: str, specific: str, vague: str) -> bool:
    """Whether `specific` says all that `vague` does, and more."""
    if slot == "location":
        inner, outer = places.find(specific), places.find(vague)
        return bool(inner and outer and places.lies_within(inner, outer))
    if slot == "role":
        more, fewer = set(key(slot, specific).split()), set(key(slot, vague).split())
        return bool(fewer) and fewer < more and ("postdoc" in fewer or not (more - fewer) & RANKS)
    return False


def is_short_for(short: str, full: str) -> bool:
    """Whether one organisation's key begins another's, in words or in initials.

    "Harbour" and "HW" are short for "Harbour Works", and "Port Royal College" for "PRC Libraries".
    """
    fewer, more = short.split(), full.split()
    is_spelled_out = len(fewer) > 2 and len(more) > 1 and more[0] == _initials(fewer)
    is_initials = len(more) > 1 and short == _initials(more)
    return is_spelled_out or is_initials or (len(fewer) < len(more) and more[: len(fewer)] == fewer)


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words if word not in ("of", "for", "and", "the", "at"))


def short_name(slot: str, value: str, text: str) -> str | None:
    """The initials that a text gives to an organisation, as in "Harbour Works (HW)"."""
    for match in ALSO_KNOWN.finditer(text) if slot in ORGANISATIONS and value else ():
        before = fold_name(text[max(0, match.start() - 200) : match.start()])
        if before.endswith(fold_name(INITIALS.sub("", value))):
            return match[1]
    return None


def aliases(named: Iterable[tuple[str, str, str | None]]) -> dict[tuple[str, str], str]:
    """From `(slot, value, short name)`: each short form's `(slot, key)` to the full key.

    Initials count once they are introduced, or if they fit just one name in the slot.
    So do a handle without spaces, a name without its last word (Acme, for Acme Labs) or turned
    round its "of", and a degree without its subject.
    """
    known: set[tuple[str, str]] = set()
    introduced: dict[tuple[str, str], set[str]] = {}
    for slot, value, given in set(named):
        if slot in ORGANISATIONS and value:
            known.add((slot, full := key(slot, value)))
            if initials := given or short_name(slot, value, value):
                introduced.setdefault((slot, key(slot, initials)), set()).add(full)
    guessed: dict[tuple[str, str], set[str]] = {}
    for slot, full in known:
        for short in _short_forms(full):
            if (slot, short) in known:
                guessed.setdefault((slot, short), set()).add(full)
    found = {
        short: min(fulls)
        for short, fulls in (guessed | introduced).items()
        if len(fulls) == 1 and short[1] not in fulls
    }
    return {short: found.get((short[0], full), full) for short, full in found.items()}


GENERIC_ENDING = re.compile(
    r" (?:labs?|technologies|technology|software|systems|solutions|group|studios?|company"
    r"|university)$"
)
DEGREE_IN = re.compile(r"(?:(?<=degree)|(?<=phd)|(?<=ph d)) in .*")


def _short_forms(full: str) -> set[str]:
    words = full.split()
    forms = {"".join(words), GENERIC_ENDING.sub("", full), DEGREE_IN.sub("", full)}
    if len(parts := full.split(" of ")) == 2:  # "Yukon government"
        forms.add(f"{parts[1]} {parts[0]}")
    for size in range(len(words) + 1):
        if len(initials := _initials(words[:size])) > 2:
            forms.add(" ".join([initials, *words[size:]]))
    return forms - {full}
