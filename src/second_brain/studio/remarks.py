"""The sentences in which an author gives an opinion, changes one, promises a post or has news."""

import tomllib
from functools import cache
from pathlib import Path

import polars as pl

from second_brain.storage.frame_cache import per_document
from second_brain.storage.home import Home
from second_brain.text import boilerplate, prose
from second_brain.text.quoting import is_borrowed

SHORTEST, LONGEST = 4, 60
"""In words."""
LIST_MARK = r"^\s*(?:[-#•*]+|\d{1,2}[.)]) +"
# A question, the lead-in to a list, a table's row or a line of code says nothing on its own.
INCOMPLETE = r"[?:,;]\W*$|^[\p{Ll}¿(]|\||[{}=]|https?://|\([^)]*$"
# "Ada: Where do you work?", then "Bo: …". Later turns often have no name, so none can be trusted.
INTERVIEW = r"(?m)^\p{Lu}\pL+: [^\n]*\?[^\n]*\n+\p{Lu}\pL+: "
SPEECH_MARK = r'["“„«「]'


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


def cue(kind: str) -> str:
    """The pattern for one kind of remark, in folded text."""
    return rf"\b(?:{_cues()[kind]})\b"


@cache
def _cues() -> dict[str, str]:
    kinds = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        kind: "|".join(one for cues in languages.values() for one in cues)
        for kind, languages in kinds.items()
    }


def _marked(documents: pl.DataFrame) -> pl.DataFrame:
    line, quote = pl.col("line"), pl.col("quote")
    # Word edges are slow in text that is not ASCII, so only lines that may match are tried.
    hint = "|".join(_cues().values()).replace(r"\w", r"[^\s]")
    kinds = (
        pl.when(pl.col("folded").str.contains(_quick(kind))).then(pl.lit(kind)) for kind in _cues()
    )
    own = prose.own_prose(pl.col("text"))
    titled = pl.concat_str("title", own, separator="\n", ignore_nulls=True)
    found = (
        documents.filter(~pl.col("text").str.contains(INTERVIEW))
        .select(document_id="id", line=titled.str.split("\n"))
        .explode("line")
        .with_columns(line.str.replace(LIST_MARK, ""))
        .filter(prose.fold(line).str.contains(hint.replace("|^", "|")))
        .with_row_index("paragraph")
        .with_columns(quote=prose.sentences(line))
        .explode("quote")
        .with_row_index("position")
        .with_columns(
            lead_in=pl.when(pl.col("paragraph").diff() == 0).then(quote.shift()),
            folded=prose.fold(quote),
        )
        .filter(pl.col("folded").str.contains(hint))
        .filter(prose.length(quote).is_between(SHORTEST, LONGEST), ~quote.str.contains(INCOMPLETE))
        .with_columns(kind=pl.coalesce(kinds))
        .filter(pl.col("kind") != "aside")
    )
    spoken = found.filter(line.str.contains(SPEECH_MARK)).select("position", "line", "quote")
    borrowed = [at for at, text, said in spoken.iter_rows() if _is_reported(text, said)]
    return found.filter(~pl.col("position").is_in(borrowed)).select(
        "document_id", "position", "kind", "quote", "lead_in"
    )


def _quick(kind: str) -> str:
    """`cue`, for a column. Words between quotation marks are someone else's, and do not count."""
    return rf'^(?:[^"“„«]|["“„«][^"“”»]*["“”»])*?(?:^|[^\pL"“„«])(?:{_cues()[kind]})(?:\PL|$)'


def _is_reported(line: str, sentence: str) -> bool:
    start = line.find(sentence)
    return is_borrowed(line, start, start + len(sentence))
