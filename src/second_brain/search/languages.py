"""Which stemmer a note needs, told by its stop words.

`text.language` knows more languages, but needs Polars, which a search cannot wait for.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from second_brain.search.english import STOP_WORDS
from second_brain.text.words import fold, words

ENGLISH = "english"
CODES = {
    "spanish": "es", "portuguese": "pt", "french": "fr", "german": "de", "italian": "it",
    "dutch": "nl", "swedish": "sv", "norwegian": "no", "danish": "da", "finnish": "fi",
    "hungarian": "hu", "russian": "ru",
}  # fmt: skip
OPENING = 1_500
FEWEST, LEAST_SHARE = 3, 0.15
"""How many different stop words of a language a note has, and their share of its words."""
# Terms have no accents, and these stemmers know some endings only with them.
ACCENTED_ENDINGS = {
    "spanish": {"cion": "ción", "logia": "logía", "logias": "logías"},
    "portuguese": {"cao": "ção", "coes": "ção", "encia": "ência", "encias": "ências"},
    "french": {
        "ite": "ité",
        "ites": "ités",
        "ee": "ée",
        "ees": "ées",
        "iere": "ière",
        "ieres": "ières",
    },
    "italian": {"ita": "ità"},
}


def language_of(text: str) -> str:
    """English, unless it is clearly in another."""
    rough = text[:OPENING].lower().split()
    if (
        sum(map(STOP_WORDS.__contains__, rough)) > len(rough) / 5 + FEWEST
    ):  # most English prose ends here
        return ENGLISH
    found = words(fold(text[:OPENING]))
    others = [word for word in found if word not in STOP_WORDS]
    english = len(found) - len(others)
    joined, needed = " ".join(found), max(1.5 * english, LEAST_SHARE * len(found))
    if len(others) < FEWEST or len(found) - len(_without_stop_words(*CODES)(joined)) <= needed:
        return ENGLISH
    counts = {name: len(found) - len(_without_stop_words(name)(joined)) for name in CODES}
    best = max(counts, key=counts.__getitem__)
    if counts[best] <= needed:
        return ENGLISH
    return best if sum(is_stop_word(word, best) for word in set(others)) >= FEWEST else ENGLISH


@lru_cache(maxsize=50_000)
def is_stop_word(word: str, language: str) -> bool:
    if language == ENGLISH:
        return word in STOP_WORDS
    return not _without_stop_words(language)(word)


def with_accented_ending(word: str, language: str) -> str:
    for plain, accented in ACCENTED_ENDINGS.get(language, {}).items():
        if word.endswith(plain):
            return word.removesuffix(plain) + accented
    return word


@cache
def _without_stop_words(*languages: str) -> Callable[[str], list[str]]:
    builder = TextAnalyzerBuilder(Tokenizer.whitespace())
    for language in languages:
        builder = builder.filter(Filter.stopword(language))
    return builder.build().analyze
