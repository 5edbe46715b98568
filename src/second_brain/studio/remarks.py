"""Sentences in which an author gives an opinion, changes one, promises, predicts or has news."""

import re
from itertools import product

import polars as pl

from second_brain.storage.frame_cache import per_document
from second_brain.storage.home import Home
from second_brain.studio.cues import cue, cues
from second_brain.text import boilerplate, prose, wording
from second_brain.text.words import fold

SHORTEST, LONGEST = 3, 60
"""In words."""
LIST_MARK = r"^\s*(?:[-#•*]+|\d{1,2}[.)]) +"
# "Ada: Where do you work?", then "Bo: …". Later turns often have no name, so none can be trusted.
DIALOGUE = r"(?m)^\p{Lu}\pL+: [^\n]*\?[^\n]*\n+\p{Lu}\pL+: "
BYLINE = r" by \p{Lu}\S+ (?:\p{Lu}\S* )?\p{Lu}\S+$"
IS_OF_ANOTHERS_WORK = (
    pl.col("title").fill_null("").str.contains(rf"(?i:^notes (?:from|on) ).*['’]s |{BYLINE}")
)
"""Under such a title, a verdict with no "I" may be the speaker's or the book's."""
OUTRIGHT, VIEWS = ("change", "promise", "wait", "forecast", "news"), ("opinion", "judgement")
CLAUSE_END = re.compile(r"[;:—–]| -{1,3} |, (?:and|so|y|e) |,? (?:but|pero|mas) ")
PRONOUN = re.compile(r"\b(?:it|its|they|them|their|he|she|his|her|him)\b")
OPENER = re.compile(
    r"^(?:(?:of|in|on|at|for|to|by|after|as)\b[^,]{0,24}|\S+(?: \S+)?), |\b\w+ly\b|\bturns out\b"
)
"""As "Of course, " or "sadly", which name nothing that a pronoun could stand for."""
FOOTNOTE = re.compile(r"\W*\d+\]")
REACH = {"opinion": (6, 14), "forecast": (6, 14), "judgement": (8, 12)}
"""How many words of its clause a cue speaks of, before it and after it."""
SUBJECT_WORDS, OPENING_WORDS = 4, 16
"""Beyond its opening, a sentence's "this" mostly points to something inside it."""
WALKTHROUGH = r"`|:\s*$"
"""A paragraph that has code, or leads up to some, tells how to do a thing."""


def view_in(sentence: str) -> str | None:
    """`change`, `opinion` or `judgement`, if it is one, as `remarks` reads it."""
    folded = fold(sentence)
    if _has("change", folded):
        return "change"
    if _has("pointer", folded):
        return None
    main = re.sub(cue("remarks", "aside"), " ", folded)
    if _has("opinion", main):
        return "opinion"
    is_a_step = "`" in sentence or _has("instruction", folded)
    return "judgement" if _has("judgement", main) and not is_a_step else None


def judged(sentence: str) -> str:
    """The words that its view is of. It names anything else in passing."""
    main = re.sub(cue("remarks", "aside"), " ", re.sub(r"\([^()]*\)", " ", fold(sentence)))
    clauses = CLAUSE_END.split(main)
    found = []
    for clause, (kind, (before, after)) in product(clauses, REACH.items()):
        if said := re.search(cue("remarks", kind), clause):
            found += [*clause[: said.start()].split()[-before:], said[0]]
            found += clause[said.end() :].split()[:after]
    # "Raku is slow, but I love it" judges what it opens with.
    opening = clauses[0].split()[:SUBJECT_WORDS] if PRONOUN.search(" ".join(found)) else []
    return " ".join(opening + found)


def stands_alone(sentence: str) -> bool:
    """Whether it can be understood without the sentences around it."""
    said = re.sub(cue("remarks", "self_contained"), " ", fold(sentence))
    if _has("dependent", " ".join(said.split()[:OPENING_WORDS])) or FOOTNOTE.match(said):
        return False
    if not (pronoun := PRONOUN.search(said)):
        return True
    before = re.sub(cue("remarks", "opinion"), " ", said[: pronoun.start()])
    return bool(wording.terms(OPENER.sub("", before)))


def is_a_step_or_pointer(sentence: str) -> bool:
    folded = fold(sentence)
    return "`" in sentence or _has("pointer", folded) or _has("instruction", folded)


def _has(kind: str, folded: str) -> bool:
    return bool(re.search(cue("remarks", kind), folded))


def remarks(home: Home, published: pl.DataFrame) -> pl.DataFrame:
    """Each such sentence once, in the first post that has it. A pasted footer is left out."""
    dated = published.filter(~pl.col("is_about")).drop_nulls("published_at")
    found = per_document(home, "remarks", dated, _marked, given=_cues())
    return (
        found.join(dated.select("story_id", "published_at", document_id="id"), on="document_id")
        .filter(pl.col("story_id").n_unique().over("quote") < boilerplate.REPEATS)
        .sort("published_at", "document_id", "position")
        .unique("quote", keep="first", maintain_order=True)
        .select("document_id", "kind", "quote", "lead_in")
    )


def _marked(documents: pl.DataFrame) -> pl.DataFrame:
    line, quote = pl.col("line"), pl.col("quote")
    # Word edges are slow in text that is not ASCII, so only lines that may match are tried.
    # So is one pattern for all kinds, which is too large for the fast engine.
    hints = [_cues()[kind].replace(r"\w", r"[^\s]") for kind in OUTRIGHT + VIEWS]
    folded, main = pl.col("folded"), pl.col("main")
    kinds = [
        pl.when(text.str.contains(_quick(kind))).then(pl.lit(kind))
        for text, some in ((folded, (*OUTRIGHT, "pointer")), (main, VIEWS))
        for kind in some
    ]
    is_a_step = line.str.contains(WALKTHROUGH) | folded.str.contains(cue("remarks", "instruction"))
    own = prose.own_prose(pl.col("text"))
    titled = pl.concat_str("title", own, separator="\n", ignore_nulls=True)
    found = (
        documents.filter(~pl.col("text").str.contains(DIALOGUE))
        .select(document_id="id", line=titled.str.split("\n"))
        .explode("line")
        .with_columns(line.str.replace(LIST_MARK, ""))
        .with_columns(folded=prose.fold(line))
        .filter(pl.any_horizontal(folded.str.contains(one.replace("|^", "|")) for one in hints))
        .with_row_index("paragraph")
        .with_columns(quote=prose.sentences(line))
        .explode("quote")
        .with_row_index("position")
        .with_columns(
            lead_in=pl.when(pl.col("paragraph").diff() == 0).then(quote.shift()),
            folded=prose.fold(quote),
        )
        .filter(pl.any_horizontal(map(folded.str.contains, hints)))
        .filter(prose.length(quote).is_between(SHORTEST, LONGEST))
        .with_columns(main=folded.str.replace_all(cue("remarks", "aside"), " "))
        .with_columns(kind=pl.coalesce(kinds))
        .filter(pl.col("kind") != "pointer")
        .filter((pl.col("kind") != "judgement") | ~is_a_step)
    )
    is_own = [
        wording.is_statement(said)
        and (kind not in VIEWS or stands_alone(said))
        and not wording.is_reported(said, text)
        for text, said, kind in found.select("line", "quote", "kind").iter_rows()
    ]
    return found.filter(pl.Series(is_own, dtype=pl.Boolean)).select(
        "document_id", "position", "kind", "quote", "lead_in"
    )


def _cues() -> dict[str, str]:
    return {kind: "|".join(languages.values()) for kind, languages in cues("remarks").items()}


def _quick(kind: str) -> str:
    """Words between quotation marks are someone else's, and do not count."""
    return rf'^(?:[^"“„«]|["“„«][^"“”»]*["“”»])*?(?:^|[^\pL"“„«])(?:{_cues()[kind]})(?:\PL|$)'
