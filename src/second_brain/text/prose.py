"""Columns of text: the author's own prose, and its sentences and words."""

import polars as pl

from second_brain.text.sentences import SENTENCE
from second_brain.text.words import IDEOGRAPHS, UNSPACED, word_patterns

CODE_BLOCK = r"(?ms)^```$.*?^```$"
QUOTED_LINE = r"(?m)^>.*$"
INLINE_CODE = r"`[^`\n]*`"
WEB_ADDRESS = r"https?://\S+"
TOKEN = r"[#.]?\w+(?:[.'’&-]\w+)*(?:\+\+|#)?|[^\w #]+"
"""For phrases that are shown as written: "ASP.NET" or "don't" whole, or a run of punctuation."""


def own_prose(text: pl.Expr) -> pl.Expr:
    """Text without code blocks or block quotes. Every remaining line is verbatim."""
    return text.str.replace_all(CODE_BLOCK, "").str.replace_all(QUOTED_LINE, "")


def sentences(text: pl.Expr) -> pl.Expr:
    """As `sentences.sentences`."""
    return text.str.extract_all(SENTENCE).list.eval(pl.element().str.strip_chars_end())


def fold(text: pl.Expr) -> pl.Expr:
    """As `words.fold`. Normalising is slow, and ASCII needs none."""
    styled = pl.when(text.str.len_bytes() != text.str.len_chars()).then(text)
    plain = styled.str.normalize("NFKC").str.replace_all("’", "'", literal=True)
    return pl.coalesce(plain, text).str.to_lowercase()


def words(text: pl.Expr) -> pl.Expr:
    """As `words.words`, of the folded text without its web addresses."""
    pattern = "|".join(word_patterns(rf"[\p{{L}}\p{{N}}--[{UNSPACED}]]"))
    return fold(text.str.replace_all(WEB_ADDRESS, " ")).str.extract_all(pattern)


def length(text: pl.Expr) -> pl.Expr:
    """In words, as a word processor counts them: "don't" is one."""
    return text.str.count_matches(rf"[{IDEOGRAPHS}]|[\w--\p{{M}}][^\s{IDEOGRAPHS}]*")
