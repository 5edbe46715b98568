"""The ways in which an author writes a topic: in words, by its initials, or as a hashtag."""

import re

import polars as pl

from second_brain.recall.on_topic import is_about, subject_of
from second_brain.studio.passages import Posts, any_form
from second_brain.text.words import unaccented

INITIALS = r"[A-Z]{2,4}"
LEAST_POSTS, MOST_READ = 2, 300
"""Initials stand for a phrase if so many posts have both."""
JOINT = r"(?:[ -](?:of|de|and|y))?[ -]"
ACCENTED = {"a": "áàâãä", "e": "éèêë", "i": "íìîï", "o": "óòôõö", "u": "úùûü", "n": "ñ", "c": "ç"}


class TopicNames:
    def __init__(self, text: str, posts: Posts) -> None:
        self.text, self.subject = text, subject_of(text)
        self._others = "|".join(_other_names(text, self.subject, posts.frame["text"]))

    def spelled_out(self, text: str) -> str:
        """With the topic as it was asked for, in the place of each other name."""
        return re.sub(self._others, lambda _: self.text, text) if self._others else text

    def is_in(self, text: pl.Expr) -> pl.Expr:
        """Whether it has each word of the topic, or another name for it."""
        has_words = pl.all_horizontal(text.str.contains(_written(one)) for one in self.subject)
        others = self._others.replace(r"\b", r"(?-u:\b)")
        return has_words | text.str.contains(others) if others else has_words

    def is_named_in(self, spelled_out: str) -> bool:
        """The topic's words stand together, and are not strewn through the sentence."""
        words, span = spelled_out.split(), len(self.subject) + 2
        runs = (" ".join(words[at : at + span]) for at in range(len(words)))
        return is_about(spelled_out, self.subject) and any(is_about(r, self.subject) for r in runs)


def _written(word: str) -> str:
    """A pattern for a word in any case and form, with or without its accents."""
    if word.isascii():
        return f"(?i){any_form(word)}"
    letters = (f"[{one}{ACCENTED[one]}]" if one in ACCENTED else one for one in unaccented(word))
    return f"(?i){''.join(letters)}" if word.isalpha() else pl.escape_regex(word)


def _other_names(topic: str, subject: list[str], texts: pl.Series) -> list[str]:
    """As patterns: "#MachineLearning" and "ML" for "machine learning", and the reverse."""
    if re.fullmatch(INITIALS, topic):
        spelled = rf"(?i)(?-u:\b){JOINT.join(f'{one}[a-záéíóúñ]{{3,}}' for one in topic)}"
        having = texts.filter(texts.str.contains(rf"(?-u:\b){topic}(?-u:\b)")).head(MOST_READ)
        phrases = having.str.extract_all(spelled).list.eval(pl.element().unique()).explode()
        # Any two words may begin so by chance, but seldom with capitals, and never so often.
        titled = phrases.filter(phrases.str.contains(r"^\p{Lu}.*[ -]\p{Lu}\S+$")).sort()
        counts = titled.value_counts(sort=True).rows()
        known = [name for name, count in counts[:1] if count >= max(LEAST_POSTS, len(having) / 10)]
        return [rf"(?i:#?{'[ -]?'.join(re.split('[ -]', one))})" for one in known]
    if len(subject) < 2 or not all(map(str.isalpha, subject)):
        return []
    found = [rf"(?i:#{''.join(filter(str.isalnum, topic))})"]
    initials = "".join(word[0] for word in subject).upper()
    if re.fullmatch(INITIALS, initials):
        having = texts.filter(texts.str.contains(rf"(?-u:\b){initials}(?-u:\b)"))
        both = having.str.contains(f"(?i){pl.escape_regex(topic)}").sum()
        found += [rf"\b{initials}\b"] * bool(both >= LEAST_POSTS)
    return found
