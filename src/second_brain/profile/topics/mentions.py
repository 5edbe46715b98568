"""Finding the documents that are about given phrases, and the words that show it."""

from collections.abc import Mapping, Sequence

import polars as pl

from second_brain.profile.topics.corpus import prose
from second_brain.text import boilerplate
from second_brain.text.prose import fold, own_prose, sentences

CHARACTERS_A_MENTION = 1500
"""For each stretch this long, a text must name a topic once more to be about it."""


def mentions(
    documents: pl.DataFrame, topics: Mapping[str, Sequence[str]], footers: pl.Series
) -> pl.DataFrame:
    """A row for each document and topic that it names. `topics` gives lower-case spellings."""
    spellings = {spelling for some in topics.values() for spelling in some}
    # "ASP.NET MVC" is a mention of "ASP.NET" too.
    meanings = pl.DataFrame(
        [
            (spelling, topic)
            for spelling in spellings
            for topic, some in topics.items()
            if any(f" {one} " in f" {spelling} " for one in some)
        ],
        schema={"spelling": pl.String, "topic": pl.String},
        orient="row",
    )
    either = "|".join(map(pl.escape_regex, sorted(spellings, key=len, reverse=True)))
    # Running on to the word's end, where `\b` would do, keeps the search in the fast engine.
    pattern = rf"\W(?:{either})\w*(?:\.\w+)*[+#]*"
    hit = pl.col("hit")
    texts = (
        (documents if spellings else documents.clear())
        .lazy()
        .select(
            document_id="id",
            title=prose(pl.col("title")),
            text=boilerplate.without(prose(pl.col("text")), footers),
        )
        .with_columns(needed=1 + pl.col("text").str.len_chars() // CHARACTERS_A_MENTION)
        .collect()
    )
    hits = pl.concat(
        texts.lazy()
        .select(
            "document_id",
            "needed",
            hit=(" " + fold(pl.col(part))).str.extract_all(pattern),
            is_in_title=part == "title",
        )
        .explode("hit")
        for part in ("title", "text")
    )
    return (
        hits.with_columns(spelling=hit.str.slice(1), is_tag=hit.str.starts_with("#"))
        .join(meanings.lazy(), on="spelling")
        .group_by("document_id", "topic")
        .agg(
            pl.max("is_in_title", "is_tag", "needed"),
            pl.min("spelling"),
            mentions=pl.len(),
        )
        .with_columns(
            is_main=pl.col("is_in_title")
            | pl.col("is_tag")
            | (pl.col("mentions") >= pl.col("needed"))
        )
        .collect()
    )


def with_quotes(found: pl.DataFrame) -> pl.DataFrame:
    """Rows with `title`, `text` and `spelling`, plus the title or sentence that has it.

    With no spelling, that is the title or else the first sentence.
    """
    quote, spelling = pl.col("quote"), pl.col("spelling").fill_null("")
    pieces = sentences(own_prose(pl.col("text")))
    numbered = found.with_row_index("row")
    quotes = (
        numbered.select("row", "spelling", quote=pl.concat_list("title", pieces))
        .explode("quote")
        .filter(fold(quote).str.contains(spelling, literal=True))
        .filter(
            (spelling == "")
            | fold(prose(quote)).str.contains(
                r"(?:^|\W)" + spelling.str.escape_regex() + r"(?:\W|$)"
            )
        )
        .with_columns(quote.str.strip_chars().str.replace(r"^[-#] ", ""))
        .sort(pl.len().over("quote", "spelling") >= boilerplate.REPEATS, maintain_order=True)
        .unique("row", keep="first")
    )
    return numbered.join(quotes.select("row", "quote"), on="row", maintain_order="left")
