"""How common each word is in each language.

`wordfreq.zip` is derived from wordfreq, by Robyn Speer, and is licensed CC BY-SA 4.0; its
CREDIT.txt names the sources. For each language it has a line for each value on the Zipf scale,
commonest first: the value, then its words.
"""

from collections.abc import Iterable
from functools import cache
from io import TextIOWrapper
from itertools import takewhile
from pathlib import Path
from zipfile import ZipFile

import polars as pl

TABLE = Path(__file__).with_name("wordfreq.zip")
RAREST = 3.0
"""On the Zipf scale, a word of 3 comes once in a million words, and one of 6 once in a thousand."""


def frequencies(languages: Iterable[str], rarest: float = RAREST) -> pl.DataFrame:
    """Each case-folded `word`, and its highest `zipf` in any of the languages."""
    return by_language(languages, rarest).group_by("word").agg(pl.max("zipf"))


def by_language(languages: Iterable[str], rarest: float) -> pl.DataFrame:
    """Each `word` of each `language`, and its `zipf` there."""
    bands = [(language, *band) for language in languages for band in _bands(language, rarest)]
    columns = {"language": pl.String, "zipf": pl.Float64, "word": pl.String}
    found = pl.DataFrame(bands, columns, orient="row")
    return found.with_columns(pl.col("word").str.split(" ")).explode("word")


@cache
def _bands(language: str, rarest: float) -> list[tuple[float, str]]:
    with ZipFile(TABLE) as table:
        if f"{language}.tsv" not in table.namelist():
            return []
        with TextIOWrapper(table.open(f"{language}.tsv"), encoding="utf-8") as lines:
            bands = ((float(line[:4]), line[5:-1]) for line in lines)
            return list(takewhile(lambda band: band[0] >= rarest, bands))
