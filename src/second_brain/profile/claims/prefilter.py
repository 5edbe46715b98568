"""Picking out, in Polars, the few paragraphs in which the grammar could find anything.

The filter is made from the frames, so a new frame needs no change here. Text is cut where a clause
could begin and each piece is matched at its start: searching for so many patterns at every
position would be many times slower.
"""

from collections import defaultdict
from functools import cache

import polars as pl

from second_brain.profile.claims import lexicon
from second_brain.profile.claims.changes import CHANGES
from second_brain.profile.claims.sentences import CONTRACTIONS
from second_brain.text.prose import own_prose

CUT = "\ufdd0"
EDGE = r"(?-u:\b)"
SOME_WORDS = r"(?:[^,;:.!?]|\.[^ ])+"
CHAIN = (
    r"(?:(?:<auxiliary>|<adverb>|<opener>|<eager>(?: to| about| for)?|<decided>|<beginning>(?: to)?"
    r"|<stopping>|<announce>(?: that)?|firmly|strongly|(?:do )?not|\([^()]*\)),? )*"
)
SUBJECT = (
    rf"{EDGE}(?:i|we|(?:wait|forward|decision|choice|chance|opportunity) to"
    r"|(?:pleasure|privilege|honou?r) (?:of|to)|<eager> (?:enough |\([^()]*\) )?to) "
)
NO_SUBJECT = r"\n|(?-i:[\u{2022}-\u{10ffff}]) *|[-.,;:!?)] | (?:and|but|then) "
AND_THEN = (
    r"[^.]* and (?:<adverb> |will )*"
    r"(?:live in|work at|work for|join|move (?:\w+ )?to|switch to|use) "
)
OPINION = (
    r"(?:\w+ )?(?:\w+ly|always|still|now|no longer|used to|come to) (?:believe|think)|believe "
)

CAPITAL = r"""(?-i:[a-z.]*[A-Z@#"“‘'À-Þ]|[a-z0-9]+[-.][a-z])"""
NAME = rf"(?:the )?{CAPITAL}"
NAME_SOON = r"[^;.!?]*(?-i:[A-Z@#À-Þ])"
DESCRIBED = rf"{NAME}|(?:an?|the|my|our) {NAME_SOON}"
NEEDS = {
    "role title_there": rf"(?:an?|the|one of the|their|now) |{CAPITAL}"
    rf"|(?:[^ ]+ )?(?:<role>|<honorary>){EDGE}",
    "apposition": rf"(?:an? |the |{CAPITAL})[^.,]*(?: i|, (?:i|my|one of my|part of my)) ",
    "we_workplace": rf"{NAME}[^ ]*(?: [^ ]+){{0,3}}(?: we |[.,!]| i (?:work|lead|manage|am))",
    "degree": f"<degree>{EDGE}",
    "result": r"[^!?]*(?:[0-9]|half)|(?:my|our) ",
    "undertaking": "(?:an?|the|our) ",
    "helped": r"[^.!?]*\d",
    "headcount": r"(?:over |more than |nearly )?\d",
    "tool dropped_tool tenure swap home certification": NAME,
    "founded closed workplace our_workplace left board affiliation prize as_client": DESCRIBED,
    "job_at opening_job local": NAME_SOON,
    "company": rf"(?:[^.!?]|\.[^ ])*{EDGE}(?:<business>|<legal_form>|<trading_name>){EDGE}",
    "switch": f"(?:from|to|over|my|this|our) {NAME_SOON}",
    "farewell": "(?:working|at|with|for|as|of|in|here) ",
    "moving_on": r"[.!]|$"
    r"|(?:at the end|last|next|this|in|on|to|after|today|yesterday|soon)(?: |[.!])",
    "came_out": "(?:on|about) ",
    "plain_work": rf"{NAME}|`|[^ ]+(?:, an? | v?\d)"
    rf"|(?:an?|my|our|the) (?:[^ ]+ ){{0,5}}(?:<creation>|<minor_creation>){EDGE}",
    "anniversary": rf"{NAME}[^.,]* today",
    "work built teaching ongoing_work": rf"{NAME}|v\d|version|`|[^ ]+(?:, an? | v?\d)"
    r"|(?:an?|my|our|the) ",
    "own_work": rf"(?:,? (?:called|titled)|[,:])? {CAPITAL}",
    "job": r"(?:on [^,;:.]+ |(?:[^ ]+ ){0,3})(?:as |at another "
    r"|(?:at|with|for) an? (?:[^ ]+ ){0,3}<business>|(?:at|for|with|in|of|from|by|to join|@)"
    + NAME_SOON
    + ")",
    "new_employer": NAME,
    "has_ended": r"[^.]*(?:end|close|over|finish|eliminat|redundant|terminat"
    r"|ed by|cut|wraps|expired|is up)",
    "goal": r"[^.]*to ",
    "stance": CUT,  # never: see OPINION
}
"""What must follow, for the complements whose frames alone would let most paragraphs through."""


@cache
def _triggers() -> dict[str, str]:
    """For each kind of place where a clause could begin, what must come after it."""
    needs = {
        complement: source
        for complements, source in NEEDS.items()
        for complement in complements.split()
    }
    with_subject: dict[str, set[str]] = defaultdict(set)
    without: dict[str, set[str]] = defaultdict(set)
    phrases = []
    for frame in lexicon.frames():
        need = needs.get(frame.complement)
        rest = f"{frame.rest}(?:{need})" if need else frame.rest.rstrip()
        if not frame.is_verb:
            phrases.append(f"(?:{'|'.join(frame.heads)}) {rest}")
            continue
        rest = f"(?:<adverb> )*{rest}" if "be" in frame.heads else rest
        for verb in frame.heads:
            for word, form in lexicon.inflections(verb).items():
                with_subject[rest].add(word)
                is_alone = word in ("am", "been") if verb == "be" else form != "base"
                without[rest] |= {word} if is_alone else set()
    triggers = {
        SUBJECT: f"^(?:{CHAIN}{_verbs(with_subject)}|{AND_THEN}|{OPINION})",
        NO_SUBJECT: f"^{CHAIN}(?:{_verbs(without)}|based in|based out|located in|promoted to)",
        "": f"{EDGE}(?:{'|'.join([*phrases, *CHANGES.values()])})",
    }
    return {start: _for_polars(rest) for start, rest in triggers.items()}


def _for_polars(source: str) -> str:
    """In either case, and with a line break allowed for any space."""
    spelled = lexicon.expand(source, SOME_WORDS).replace(" ]", r"\x20\n]")
    spelled = spelled.replace(r"\w", "[a-z0-9]").replace(r"\d", "[0-9]")  # Unicode's are slow
    return "(?i)" + spelled.replace(" ", r"[ \n]")


def _verbs(by_rest: dict[str, set[str]]) -> str:
    choices = (
        lexicon.any_of(verbs) + (f" {rest}" if rest else EDGE)
        for rest, verbs in by_rest.items()
        if verbs
    )
    return f"(?:{'|'.join(choices)})"


def _passing(paragraphs: pl.DataFrame, start: str, trigger: str) -> pl.Series:
    pieces = paragraphs.select("number", "folded")
    if start:
        cut = pl.col("folded").str.replace_all(_for_polars(start), CUT).str.split(CUT)
        pieces = pieces.with_columns(cut.list.slice(int(start == SUBJECT))).explode("folded")
    return pieces.filter(pl.col("folded").str.contains(trigger))["number"]


def candidates(documents: pl.DataFrame) -> pl.DataFrame:
    """`row`, and the `paragraphs` (the title first) of each document that has any."""
    body = own_prose(pl.col("text")).str.split("\n\n")
    spellings = {
        short.replace("'", mark): full for short, full in CONTRACTIONS.items() for mark in "'’"
    } | {"’": "'", "*": ""}
    paragraphs = (
        documents.select(
            pl.int_range(pl.len()).alias("row"),
            "is_about",
            pl.concat_list(pl.col("title").fill_null(""), body).alias("paragraphs"),
        )
        .explode("paragraphs")
        .filter(pl.col("paragraphs") != "")
        .with_row_index("number")
        .with_columns(
            folded=pl.col("paragraphs")
            .str.normalize("NFKC")
            .str.replace_many(spellings, ascii_case_insensitive=True, leftmost=True)
        )
    )
    passed = pl.concat(_passing(paragraphs, *trigger) for trigger in _triggers().items())
    return (
        paragraphs.filter(pl.col("is_about") | pl.col("number").is_in(passed.implode()))
        .group_by("row", maintain_order=True)
        .agg("paragraphs")
    )
