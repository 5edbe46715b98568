"""The turns of phrase that an author repeats, whatever the subject."""

import polars as pl

from second_brain.profile.voice.measures import EMOJI, NOT_PROSE
from second_brain.text.frequencies import RAREST, frequencies
from second_brain.text.prose import INLINE_CODE, TOKEN, fold, own_prose

MOST_CHARACTERS = 250_000
LEAST_TEXTS, MOST_PHRASES = 3, 8
EVERYDAY, GRAMMAR = 4.3, 5.85
"""On the Zipf scale: rarer words are subject matter, and commoner ones are everyone's."""


def pet_phrases(texts: pl.Series, language: str) -> list[str]:
    """Runs of everyday words that begin a clause in many texts, most striking first."""
    prose = own_prose(pl.col("text")).str.replace_all(f"{NOT_PROSE}|{INLINE_CODE}", "\n")
    word, zipf = pl.col("word"), pl.col("zipf")
    is_name = pl.col("token").str.contains(r"^\p{Lu}\p{L}") & ~pl.col("is_stop").shift(
        fill_value=True
    )
    if language == "de":  # where every noun has a capital
        is_name = pl.lit(False)
    tokens = (
        texts.to_frame("text")
        .select(token=(prose.str.head(MOST_CHARACTERS // len(texts)) + "\n").str.extract_all(TOKEN))
        .with_row_index("row")
        .explode("token")
        .with_columns(word=fold(pl.col("token")))
        .join(frequencies([language]), on="word", how="left", maintain_order="left")
        .with_columns(zipf.fill_null(RAREST), is_stop=~word.str.contains(r"^\w"))
        .with_columns(zipf=pl.when(pl.col("is_stop") | is_name).then(0).otherwise(zipf))
    )
    runs = pl.concat(_runs(tokens, size) for size in (2, 3, 4, 5))
    # What does not fill a clause is more likely to recur by chance.
    is_formula = pl.col("size").is_in([3, 4]) & (pl.col("texts") > LEAST_TEXTS)
    counted = (
        runs.group_by("phrase")
        .agg(
            pl.first("size", "rarity"),
            pl.col("spelling").max(),
            texts=pl.col("row").n_unique(),
            closed=pl.col("is_closed").mean(),
        )
        .filter(pl.col("texts") >= max(LEAST_TEXTS, len(texts) / 50))
        .filter(is_formula | (pl.col("closed") >= 0.5))
        .with_columns(score=(pl.col("texts").sqrt() * pl.col("rarity")).round(6))
        .sort("score", "phrase", descending=[True, False])
    )
    chosen: dict[str, set[tuple[str, str]]] = {}
    for phrase, spelling in counted.select("phrase", "spelling").head(200).iter_rows():
        pairs = set(zip(phrase.split(), phrase.split()[1:], strict=False))
        if not any(pairs & other for other in chosen.values()):
            chosen[spelling] = pairs
    return list(chosen)[:MOST_PHRASES]


def beginnings(sentences: pl.Series) -> list[str]:
    """The two or three words that begin many of the sentences, commonest first."""
    start = pl.col("text").str.replace_all("’", "'").str.replace(r"^[^\w¿¡]+", "")
    counted = pl.concat(
        sentences.to_frame("text")
        .select(words=start.str.extract(rf"^[¿¡]?[\w']+(?:,? [\w']+){{{more}}}", 0))
        .drop_nulls()
        .group_by("words")
        .len()
        for more in (1, 2)
    ).filter(pl.col("len") >= max(LEAST_TEXTS, len(sentences) / 30))
    counts: dict[str, int] = dict(counted.sort("len", "words", descending=[True, False]).rows())
    chosen: list[str] = []
    for words, count in counts.items():
        longer = (n for other, n in counts.items() if other.startswith((f"{words} ", f"{words},")))
        if max(longer, default=0) < 0.6 * count and not words.startswith(tuple(chosen)):
            chosen.append(words)
    return chosen[:4]


def favourite_emoji(texts: pl.Series) -> list[str]:
    found = texts.str.extract_all(EMOJI).list.unique().explode().drop_nulls().to_frame("emoji")
    counted = found.group_by("emoji").len().filter(pl.col("len") > 1)
    return counted.sort("len", "emoji", descending=[True, False])["emoji"].head(6).to_list()


def _runs(tokens: pl.DataFrame, size: int) -> pl.DataFrame:
    """Each run that begins a clause, and stops at its end or on a word that carries meaning."""
    zipfs = [pl.col("zipf").shift(-n) for n in range(size)]
    is_closed = pl.col("is_stop").shift(-size)
    starts = tokens.select(
        (
            pl.col("is_stop").shift(fill_value=True)
            & (pl.min_horizontal(zipfs) >= EVERYDAY)
            & (is_closed | (zipfs[-1] < GRAMMAR))
        ).arg_true()
    ).to_series()
    parts = [tokens[starts + n] for n in range(size)]
    return pl.select(
        row=parts[0]["row"],
        size=size,
        phrase=pl.concat_str([part["word"] for part in parts], separator=" "),
        spelling=pl.concat_str([part["token"] for part in parts], separator=" "),
        rarity=pl.sum_horizontal(7.8 - part["zipf"] for part in parts),
        is_closed=tokens["is_stop"].gather(starts + size),
    )
