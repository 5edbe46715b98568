"""The style of each text, in numbers."""

import polars as pl
import polars.selectors as cs

from second_brain.text.prose import INLINE_CODE, WEB_ADDRESS, length, own_prose, sentences

SHORT_SENTENCE, LONG_SENTENCE = 7, 25
PICTURE = r"[\p{Emoji_Presentation}&&[^\p{Emoji_Modifier}\p{RI}]]|\p{Extended_Pictographic}\x{FE0F}"
EMOJI = rf"\p{{RI}}{{2}}|(?:{PICTURE})\p{{Emoji_Modifier}}?(?:\x{{200D}}\p{{Emoji}}\x{{FE0F}}?)*"
HASHTAG = r"(?:^|\s|hashtag)#\p{L}\w+"
BULLET = r"(?:[-*•·▪►→–—]|\d{1,2}[.)/]) "
LIST = rf"(?m)^(?:{BULLET}|{PICTURE}|\d\x{{FE0F}}).*\n+(?:{BULLET}|{PICTURE}|\d\x{{FE0F}})"
HEADING = r"(?m)^# .*$"
NOT_PROSE = rf"{HEADING}|^.* \| .*$|^{BULLET}|(?: *(?:hashtag)?#\p{{L}}\w+)+ *$|{WEB_ADDRESS}"
ASKS = r"[?？؟]\W*$"
HABITS = {
    "questions": "questions",
    "exclamations": "exclamation marks",
    "lists": "lists",
    "headings": "headings",
    "code": "code",
    "emoji": "emoji",
    "hashtags": "hashtags",
    "dashes": "long dashes",
    "asides": "asides in parentheses",
}
"""Each is a count for one text, and in `voice` the share of texts that have any."""


def measure(texts: pl.DataFrame) -> pl.DataFrame:
    """`texts`, which has `text` and perhaps `title`, with the measures of each row added.

    They are `words`, `paragraphs`, `sentences`, `sentence_words`, `paragraph_words`,
    `short_sentences`, `long_sentences`, the `opening` and `closing` sentences with their
    `opening_words` and `closing_words`, `opens_with_question`, `closes_with_question`, and a
    count for each of `HABITS`. Code and block quotes are not measured as prose.
    """
    text = pl.col("text").fill_null("").str.replace_all("\r", "", literal=True)
    own, body = pl.col("own"), pl.col("body")
    title = cs.by_name("title", require_all=False)
    titled = pl.concat_str(title, own, separator=" ", ignore_nulls=True)
    rows = (
        texts.select(
            title, own=own_prose(text), code=text.str.count_matches(r"(?m)^```$|`[^`\n]+`")
        )
        .with_columns(own=own.str.replace_all(INLINE_CODE, "code"))
        .with_columns(body=own.str.replace_all(NOT_PROSE, ""))
        .with_row_index("row")
    )
    counts = rows.select(
        "row",
        "code",
        paragraphs=body.str.count_matches(r"\S\s*\n\s*\n|\S\s*\z"),
        exclamations=body.str.count_matches(r"[!！]+"),
        lists=own.str.count_matches(LIST),
        headings=own.str.count_matches(HEADING),
        emoji=own.str.count_matches(EMOJI),
        hashtags=titled.str.count_matches(HASHTAG),
        dashes=body.str.count_matches(r"—| – "),
        asides=body.str.count_matches(r"\([^()\n]{2,}\)"),
    )
    found = (
        counts.join(_sentences(rows), on="row", how="left", maintain_order="left")
        .with_columns(pl.col(pl.UInt32).fill_null(0).cast(pl.Int64))
        .with_columns(
            pl.col(pl.Boolean).fill_null(False),
            pl.col(pl.String).fill_null(""),
            sentence_words=pl.col("words") / pl.col("sentences").clip(1),
            paragraph_words=pl.col("words") / pl.col("paragraphs").clip(1),
        )
    )
    return texts.with_columns(found.drop("row"))


def _sentences(rows: pl.DataFrame) -> pl.DataFrame:
    sentence, size = pl.col("sentence"), pl.col("size")
    return (
        rows.select("row", sentence=sentences(pl.col("body")))
        .explode("sentence")
        .with_columns(size=length(sentence), asks=sentence.str.contains(ASKS))
        .filter(size > 0)
        .group_by("row")
        .agg(
            words=size.sum(),
            sentences=pl.len(),
            short_sentences=(size <= SHORT_SENTENCE).sum(),
            long_sentences=(size >= LONG_SENTENCE).sum(),
            questions=pl.sum("asks"),
            opening=sentence.first(),
            closing=sentence.last(),
            opening_words=size.first(),
            closing_words=size.last(),
            opens_with_question=pl.first("asks"),
            closes_with_question=pl.last("asks"),
        )
    )
