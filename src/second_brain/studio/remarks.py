"""Sentences in which an author gives an opinion, changes one, promises, predicts or has news."""

import re

import polars as pl

from second_brain.storage.frame_cache import per_document
from second_brain.storage.home import Home
from second_brain.studio import stances, wording
from second_brain.studio.cues import cue, cues
from second_brain.text import boilerplate, prose
from second_brain.text.words import fold

SHORTEST, LONGEST = 4, 60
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


def view_in(sentence: str) -> str | None:
    """`change`, `opinion` or `judgement`, if it is one. It knows more verdicts than `remarks`."""
    folded = fold(sentence)
    if re.search(cue("remarks", "change"), folded):
        return "change"
    if re.search(cue("remarks", "pointer"), folded):
        return None
    main = re.sub(cue("remarks", "aside"), " ", folded)
    if re.search(cue("remarks", "opinion"), main):
        return "opinion"
    is_judged = re.search(cue("remarks", "judgement"), main) or stances.is_verdict(main)
    return "judgement" if is_judged and "`" not in sentence else None


def appraisal_in(sentence: str) -> str | None:
    """As `view_in`, or `appraisal` for the faintest view: a word of praise or blame in passing."""
    if kind := view_in(sentence):
        return kind
    is_own = "`" not in sentence and not re.search(cue("remarks", "pointer"), fold(sentence))
    main = re.sub(cue("remarks", "aside"), " ", fold(wording.NAME.sub(" ", sentence)))
    return "appraisal" if is_own and stances.appraises(main) else None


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
        .filter((pl.col("kind") != "judgement") | ~quote.str.contains("`", literal=True))
    )
    is_own = [
        wording.is_statement(said) and not wording.is_reported(said, text)
        for text, said in found.select("line", "quote").iter_rows()
    ]
    return found.filter(pl.Series(is_own, dtype=pl.Boolean)).select(
        "document_id", "position", "kind", "quote", "lead_in"
    )


def _cues() -> dict[str, str]:
    return {kind: "|".join(languages.values()) for kind, languages in cues("remarks").items()}


def _quick(kind: str) -> str:
    """Words between quotation marks are someone else's, and do not count."""
    return rf'^(?:[^"“„«]|["“„«][^"“”»]*["“”»])*?(?:^|[^\pL"“„«])(?:{_cues()[kind]})(?:\PL|$)'
