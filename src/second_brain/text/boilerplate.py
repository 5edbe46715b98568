"""Footers, calls to action and template headings: what is pasted, not written."""

import polars as pl

from second_brain.text.prose import sentences

REPEATS = 3
IS_SUBSTANTIAL = r"^# |^(?:\S+ ){3}"
"""A shorter piece may recur by chance, and would be cut out of longer ones."""


def repeated(texts: pl.Series) -> pl.DataFrame:
    """Each `piece` (a sentence or heading) that several `texts` have word for word."""
    piece = pl.col("piece")
    return (
        texts.to_frame("text")
        .select(piece=sentences(pl.col("text")))
        .with_row_index("row")
        .explode("piece")
        .filter(piece.is_duplicated())
        .filter(piece.str.contains(IS_SUBSTANTIAL))
        .group_by("piece")
        .agg(texts=pl.col("row").n_unique())
        .filter(pl.col("texts") >= REPEATS)
        .sort("texts", "piece", descending=[True, False])
    )


def without(text: pl.Expr, pieces: pl.Series) -> pl.Expr:
    """The text with a line break in the place of each piece."""
    if pieces.is_empty():
        return text
    longest_first = sorted(pieces, key=len, reverse=True)
    return text.str.replace_many(longest_first, ["\n"], leftmost=True)
