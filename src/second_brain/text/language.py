"""Which language a text is in."""

from functools import cache

import polars as pl

from second_brain.text.frequencies import by_language
from second_brain.text.prose import words

UNKNOWN = "und"
# fmt: off
LANGUAGES = {
    "en": "English", "es": "Spanish", "fr": "French", "de": "German", "pt": "Portuguese",
    "it": "Italian", "nl": "Dutch", "sv": "Swedish", "da": "Danish", "nb": "Norwegian",
    "fi": "Finnish", "is": "Icelandic", "ca": "Catalan", "ro": "Romanian", "pl": "Polish",
    "cs": "Czech", "sk": "Slovak", "sl": "Slovenian", "sh": "Serbo-Croatian", "hu": "Hungarian",
    "lt": "Lithuanian", "lv": "Latvian", "tr": "Turkish", "el": "Greek", "ru": "Russian",
    "uk": "Ukrainian", "bg": "Bulgarian", "mk": "Macedonian", "he": "Hebrew", "ar": "Arabic",
    "fa": "Persian", "ur": "Urdu", "hi": "Hindi", "bn": "Bengali", "ta": "Tamil",
    "id": "Indonesian", "fil": "Filipino", "vi": "Vietnamese", "ko": "Korean", "ja": "Japanese",
    "zh": "Chinese",
}
# fmt: on
DISTINCTIVE = 5.4
"""Words at least this common tell one language from another."""
OPENING = 400
LEAST_SHARE = 0.15
"""The share of a text's words that must be a language's commonest for it to be in it."""
USUAL_BONUS = 2.5


def name_of(language: str) -> str:
    return LANGUAGES.get(language, "an unrecognised language")


def detect(texts: pl.Series) -> pl.Series:
    """Each text's language. One too short to tell is taken to be in that of the others."""
    tokens = (
        texts.to_frame("text")
        .select(word=words(pl.col("text").str.head(OPENING)))
        .with_columns(size=pl.col("word").list.len())
        .with_row_index("row")
    )
    scores = (
        tokens.explode("word")
        .join(_distinctive_words(), on="word")
        .group_by("row", "language")
        .agg(hits=pl.col("word").n_unique(), score=pl.sum("weight"), seen=pl.len() / pl.max("size"))
    )

    def best(found: pl.DataFrame) -> pl.DataFrame:
        ranked = found.sort("score", "language", descending=[True, False])
        return ranked.unique("row", keep="first")

    def clear(found: pl.DataFrame) -> pl.DataFrame:
        return found.filter(pl.col("hits") >= 3, pl.col("seen") >= LEAST_SHARE)

    known = clear(best(scores))["language"]
    is_long = tokens["size"] >= 20
    usual = known.mode().sort()[0] if 2 * known.len() > is_long.sum() else UNKNOWN
    bonus = (pl.col("language") == usual) * int(USUAL_BONUS * 100)
    chosen = clear(best(scores.with_columns(score=pl.col("score") + bonus)))
    if usual == UNKNOWN:  # in a language that has no list, any match is an accident
        chosen = chosen.filter(pl.col("seen") >= 2 * LEAST_SHARE)
    found = tokens.select("row").join(chosen, on="row", how="left", maintain_order="left")
    return found["language"].fill_null(usual)


@cache
def _distinctive_words() -> pl.DataFrame:
    # Whole numbers, whose sums do not depend on the order that threads add them in.
    weight = ((pl.col("zipf") - 4) * 100).round().cast(pl.Int64)
    found = by_language(LANGUAGES, DISTINCTIVE).select("word", "language", weight=weight)
    return found.filter(~pl.col("word").str.contains(r"[0-9]"))
