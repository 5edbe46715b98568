"""Regenerates `wordfreq.zip` from the wordfreq package, which the product does not need.

uv run --with wordfreq python -m second_brain.text.frequencies.derive
"""

import importlib
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from second_brain.text.frequencies import RAREST, TABLE
from second_brain.text.language import LANGUAGES

CREDIT = """Derived from wordfreq (https://github.com/rspeer/wordfreq), by Robyn Speer, by leaving
out the rarer words. Licensed CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/).
wordfreq draws on Google Books Ngrams, Wikipedia, ParaCrawl, the Leeds Internet Corpus,
OpenSubtitles, and the freely available SUBTLEX lists of Marc Brysbaert and others.
"""
RAREST_ELSEWHERE = 3.7
"""Outside English, rarer words are left out. They are most of a list, and all count as rare."""


def bands(language: str) -> str:
    wordfreq = importlib.import_module("wordfreq")
    rarest = RAREST if language == "en" else RAREST_ELSEWHERE
    return "".join(
        f"{zipf:.2f}\t{' '.join(sorted(words))}\n"
        for place, words in enumerate(wordfreq.get_frequency_list(language, "small"))
        if words and (zipf := wordfreq.cB_to_zipf(-place)) >= rarest
    )


if __name__ == "__main__":
    with ZipFile(TABLE, "w") as table:
        table.writestr(ZipInfo("CREDIT.txt"), CREDIT)
        for code in LANGUAGES:
            table.writestr(ZipInfo(f"{code}.tsv"), bands(code), ZIP_DEFLATED, compresslevel=9)
