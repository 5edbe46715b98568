"""Text as search terms: folded, stemmed, and with CJK cut into pairs of characters."""

import re
import unicodedata
from functools import cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from second_brain.search.english import BASE_FORMS

# Scripts that put no spaces between words (or, in Korean, none before particles).
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff"
    "\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff"
)
INDIC = "\u0900-\u0963\u0966-\u0dff"  # their vowel signs are not `\w`
EMOJI = "\u2600-\u27bf\u2b50\U0001f300-\U0001f3fa\U0001f400-\U0001faff"
LANGUAGE_NAME = r"[a-z](?:\+\+|#)(?![a-z_])"  # C++ and C# are not C
ASCII_WORD = re.compile(rf"{LANGUAGE_NAME}|[a-z0-9]+|\n")
ACCENT = re.compile("[\u0300-\u036f\u00ad\u0591-\u05bd\u064b-\u065f]")
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
STROKED = re.compile(f"[{''.join(PLAIN_LETTERS)}]")
LONGEST_WORD = 80
REMEMBERED_WORDS = 200_000
STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()


class _Stems(dict[str, str]):
    """Words recur, so a look-up is several times quicker than stemming each one."""

    def __missing__(self, word: str) -> str:
        if not word.isascii() and is_unspaced(word):
            # Each character and each pair, in order: any part of a run is a phrase of it.
            return " ".join(word[at // 2 : (at + 3) // 2] for at in range(2 * len(word) - 1))
        if len(self) > REMEMBERED_WORDS:
            self.clear()
        stem = self[word] = STEMMER.analyze(BASE_FORMS.get(word, word[:LONGEST_WORD]))[0]
        return stem


stem = _Stems().__getitem__


def fold(text: str) -> str:
    """Lower case, without accents, and with styled or full-width letters made plain."""
    if text.isascii():
        return text.lower()
    # Loose accents go first, because normalising a long pile of them takes quadratic time.
    bare = ACCENT.sub("", unicodedata.normalize("NFKD", ACCENT.sub("", text)).casefold())
    return STROKED.sub(lambda letter: PLAIN_LETTERS[letter[0]], unicodedata.normalize("NFC", bare))


def words(text: str) -> list[str]:
    """The folded words, and each line break."""
    folded = fold(text)
    return (ASCII_WORD if folded.isascii() else _any_word()).findall(folded)


def analyse(text: str) -> str:
    """The terms, each with a space on both sides, on the same lines as their words."""
    return f" {' '.join(map(stem, words(text)))} "


def is_unspaced(word: str) -> bool:
    return not word.isascii() and bool(_unspaced().match(word))


# Wide character classes take milliseconds to compile, which most searches need not pay.
@cache
def _unspaced() -> re.Pattern[str]:
    return re.compile(f"[{UNSPACED}]")


@cache
def _any_word() -> re.Pattern[str]:
    return re.compile(rf"{LANGUAGE_NAME}|[{INDIC}]+|[^\W_{UNSPACED}]+|\n|[{UNSPACED}]+|[{EMOJI}]")
