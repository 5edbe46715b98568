"""Which sentences are likeliest to say who their author is, by their words alone."""

import polars as pl

from second_brain.profile.reading.lexicon import (
    GROUP,
    HINTS,
    NEWS,
    PERSONAL_TITLE,
    SELF,
    SUPPOSITION,
    Hint,
)
from second_brain.storage.frame_cache import per_document
from second_brain.storage.home import Home
from second_brain.text import prose
from second_brain.text.quoting import LONGEST
from second_brain.text.words import ACCENT

SUBJECTS = list(dict.fromkeys(hint.subject for hint in HINTS))
NAME = r"[ \n]\p{Ll}{1,4} (?:the )?\p{Lu}[\p{L}.]"
"""A capital after a short word, in most languages a preposition: "at Acme", "em Lisboa"."""
ABOUT_PAGE, OPENING, NAMING = 5.0, 1.0, 1.5
# How much a sentence gives way to each doubling of the better ones that are like it.
SAME_DOCUMENT, SAME_SUBJECT_AND_YEAR, SAME_SUBJECT = 0.5, 0.8, 0.3
COPY = 8.0


def ranked(home: Home, documents: pl.DataFrame) -> pl.DataFrame:
    """Each sentence's `document_id` and `position`, best first.

    No year, document or subject crowds the others out, so that each change of job or home is near
    the top, however much was written about the last.
    """
    found = per_document(home, "hints", documents, _scored).join(
        documents.select("published_at", "is_about", document_id="id"), on="document_id"
    )

    def crowding(*alike: str) -> pl.Expr:
        return pl.int_range(1, pl.len() + 1).over(alike).log(2)

    score = pl.col("score") + ABOUT_PAGE * pl.col("is_about")
    ties = ["published_at", "document_id", "position"]
    order = [True, True, False, False]
    priority = (
        pl.col("score")
        - SAME_DOCUMENT * crowding("document_id")
        - SAME_SUBJECT_AND_YEAR * crowding("subject", "year")
        - SAME_SUBJECT * crowding("subject")
    )
    # Of a bio that is pasted under many posts, the first and last copies say all there is.
    day = pl.col("published_at")
    is_copy = (day != day.min().over("words")) & (day != day.max().over("words"))
    return (
        found.with_columns(score=score - COPY * is_copy, year=day.dt.year())
        .sort("score", *ties, descending=order)
        .with_columns(priority=priority.round(6))
        .sort("priority", *ties, descending=order)
        .select("document_id", "position")
    )


def _scored(documents: pl.DataFrame) -> pl.DataFrame:
    """It keeps no text, so the cache has none to erase."""
    sentence, position = pl.col("sentence"), pl.col("position")
    by_subject = {
        subject: pl.sum_horizontal(_weight(hint) for hint in HINTS if hint.subject == subject)
        for subject in SUBJECTS
    }
    best = pl.max_horizontal(SUBJECTS)
    person = pl.max_horizontal(_weight(SELF), _weight(GROUP))
    name = NAMING * sentence.str.contains(NAME)
    is_question = sentence.str.ends_with("?")
    return (
        documents.lazy()
        .with_columns(plain=_plain(pl.col("title").fill_null("")))
        .select(
            document_id="id",
            title=_weight(PERSONAL_TITLE),
            sentence=prose.sentences(prose.own_prose(pl.col("text"))),
        )
        .with_columns(position=pl.int_ranges(sentence.list.len(), dtype=pl.Int32))
        .explode("sentence", "position")
        .filter(sentence.str.len_chars() <= LONGEST)
        .with_columns(plain=_plain(sentence))
        .with_columns(**by_subject)
        .select(
            "document_id",
            "position",
            words=sentence.hash(),
            subject=pl.coalesce(pl.when(pl.col(one) == best).then(pl.lit(one)) for one in SUBJECTS),
            score=best
            + (pl.sum_horizontal(SUBJECTS) - best) / 2
            + person
            + name
            + pl.col("title")
            + _weight(NEWS)
            + _weight(SUPPOSITION)
            + OPENING * (position < 3)
            - 2 * is_question,
        )
        .collect()
    )


def _plain(text: pl.Expr) -> pl.Expr:
    """Folded, and without accents."""
    accented = pl.when(text.str.len_bytes() != text.str.len_chars()).then(text)
    bare = accented.str.normalize("NFKD").str.replace_all(ACCENT, "")
    return prose.fold(pl.coalesce(bare, text))


def _weight(hint: Hint) -> pl.Expr:
    return hint.weight * pl.col("plain").str.contains(hint.pattern)
