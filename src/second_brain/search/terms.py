"""Text as search terms: unaccented, stemmed, and with CJK cut into pairs of characters."""

from collections.abc import Callable
from functools import cache

from second_brain.search.english import BASE_FORMS
from second_brain.search.languages import CODES, ENGLISH, with_accented_ending
from second_brain.text.words import UNSPACED, is_unspaced, stem, unaccented, words

EMOJI = "[\u2600-\u27bf\u2b50\U0001f300-\U0001f3fa\U0001f400-\U0001faff]"
LANGUAGE_MARK = "_"
REMEMBERED_WORDS = 200_000


class _Terms(dict[str, str]):
    """Words recur, so a look-up is several times quicker than working each one out."""

    def __init__(self, language: str) -> None:
        self._language = language

    def __missing__(self, word: str) -> str:
        if is_unspaced(word):
            # Each character and each pair, in order: any part of a run is a phrase of it.
            return " ".join(word[at // 2 : (at + 3) // 2] for at in range(2 * len(word) - 1))
        if len(self) > REMEMBERED_WORDS:
            self.clear()
        found = self[word] = self._stem(word)
        return found

    def _stem(self, word: str) -> str:
        if self._language == ENGLISH or not word.isalpha():
            return stem(BASE_FORMS.get(word, word))
        # The code keeps languages apart: the Spanish stem of "care" is the English word "car".
        root = stem(with_accented_ending(word, self._language), self._language)
        return f"{unaccented(root)}{LANGUAGE_MARK}{CODES[self._language]}"


@cache
def terms_in(language: str) -> Callable[[str], str]:
    """What gives a word's term in a note of that language."""
    return _Terms(language).__getitem__


term_of = terms_in(ENGLISH)


def tokens(text: str) -> list[str]:
    """The unaccented words, each run of an unspaced script, each emoji and each line break."""
    return words(unaccented(text), "\n", f"[{UNSPACED}]+", EMOJI)


def analyse(text: str, language: str = ENGLISH) -> str:
    """The terms, each with a space on both sides, on the same lines as their words."""
    return f" {' '.join(map(terms_in(language), tokens(text)))} "
