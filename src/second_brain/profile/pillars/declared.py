"""The posts that are about what the owner declares: expertise, themes, skills, topics to avoid."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl

from brain_schemas.tables.pillars import DocumentSubjects
from second_brain.profile.pillars.encoding import EncodedStories
from second_brain.profile.pillars.space import unit
from second_brain.profile.pillars.terms import key_of
from second_brain.profile.topics.mentions import mentions
from second_brain.storage.filters import among
from second_brain.text.english import FUNCTION_WORDS
from second_brain.text.prose import fold as fold_column
from second_brain.text.words import fold

DECLARED = ("expertise", "theme", "skill", "avoid")
MOST_STORIES = 3000
CLOSE, VERY_CLOSE, ABOVE_USUAL = 0.36, 0.5, 0.15
"""A post must be close to a subject, and either very close or closer than the author's usual."""
LEAST_EXAMPLES, ALIKE = 3, 0.38
"""So many posts that name a subject show what it means, and another must be so like them."""
OPENING = pl.concat_str("title", pl.col("text").str.head(500), separator=" ", ignore_nulls=True)
ABBREVIATION = r"\b[A-Z]{3,}s?\b"


def declared_facts(facts: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    return [
        dict(fact)
        for fact in facts
        if fact["slot"] in DECLARED and (fact["status"], fact["layer"]) == ("active", "static")
    ]


def document_subjects(
    facts: Iterable[Mapping[str, Any]], stories: EncodedStories, pillars: pl.DataFrame
) -> pl.DataFrame:
    """The first post of each story that names a subject, is filed under it or means it."""
    subjects = sorted({fact["value"] for fact in declared_facts(facts)})
    if not subjects or stories.frame.is_empty():
        return DocumentSubjects.from_rows()
    newest = stories.frame.head(MOST_STORIES)
    named = mentions(newest, {one: _spellings(one) for one in subjects}, pl.Series(dtype=pl.String))
    by_words = pl.concat(
        [
            named.select("document_id", subject="topic"),
            _filed(subjects, stories.frame, pillars),
            *(_headed(one, newest) for one in subjects),
        ]
    )
    found = [by_words, *_meant(subjects, stories, by_words)]
    return pl.concat(found).unique().sort("document_id", "subject")


def _parts(subject: str) -> list[str]:
    """Search (SEO) is both "search" and "seo"; "Docker and Kubernetes" is either."""
    return [part for one in re.split(r"[(),&]| and ", subject) if (part := one.strip())]


def _spellings(subject: str) -> list[str]:
    """Singular, plural, hyphenated and as a hashtag."""
    folded = fold(subject)
    forms = set()
    for part in re.split(r"[()]", folded):
        if words := part.strip(" .").replace("-", " ").split():
            for form in (separator.join(words) for separator in (" ", "-", "")):
                forms |= {form, re.sub(r"(?<=\w{3})s$", "", form), form + "s" * (len(form) > 2)}
    return sorted(forms | {folded})


def _filed(subjects: list[str], stories: pl.DataFrame, pillars: pl.DataFrame) -> pl.DataFrame:
    """Under a tag or pillar of that name, or of an abbreviation in it: "LLM experiments"."""
    wanted = pl.DataFrame(
        [
            (one, part)
            for one in subjects
            for part in (
                one,
                *_parts(one),
                *re.findall(ABBREVIATION, "" if one.isupper() else one),
            )
        ],
        ["subject", "label"],
        orient="row",
    )
    posts = stories.select("tags", document_id="id").join(pillars, on="document_id", how="left")
    lead = pl.col("pillar").str.extract(r"^[^,&]*[^,& ]", 0)
    labels = posts.select(
        "document_id", label=pl.concat_list(pl.col("tags").fill_null([]), "pillar", lead)
    ).explode("label")
    keyed = (one.drop_nulls().with_columns(key_of(pl.col("label"))) for one in (labels, wanted))
    return next(keyed).join(next(keyed), on="label").select("document_id", "subject")


def _headed(subject: str, stories: pl.DataFrame) -> pl.DataFrame:
    """With every word of it in the title and opening, in any order and with any ending."""
    words = [word for word in re.findall(r"\w+", fold(subject)) if word not in FUNCTION_WORDS]
    text = fold_column(OPENING)
    starts = [
        rf"\b{word[: max(len(word) - 3, 5)]}" if len(word) > 3 else rf"\b{word}s?\b"
        for word in words
    ]
    has_all = pl.all_horizontal(len(words) > 1, *(text.str.contains(one) for one in starts))
    return (
        stories.lazy()
        .filter(has_all)
        .select(document_id="id")
        .with_columns(subject=pl.lit(subject))
        .collect()
    )


def _meant(
    subjects: list[str], stories: EncodedStories, by_words: pl.DataFrame
) -> Iterable[pl.DataFrame]:
    """Close to the subject's name, or to the posts that have it.

    The encoder knows no new term, such as "LLM". The author's own posts say what it means.
    """
    rows, is_known = stories.vectors
    if not stories.encoder or not is_known.any():
        return
    apart = unit((rows - rows[is_known].mean(axis=0)) * is_known[:, None])
    for subject, vector in zip(subjects, stories.encoder.encode(subjects), strict=True):
        closeness = rows @ vector
        least = np.clip(np.median(closeness[is_known]) + ABOVE_USUAL, CLOSE, VERY_CLOSE)
        is_meant = closeness >= least
        short = [rf"\b{one.removesuffix('s')}s?\b" for one in re.findall(ABBREVIATION, subject)]
        has_name = among("id", set(by_words.filter(subject=subject)["document_id"]))
        has_name = pl.any_horizontal(has_name, *(OPENING.str.contains(one) for one in short))
        is_example = stories.frame.select(has_name).to_series().to_numpy() & is_known
        if is_example.sum() >= LEAST_EXAMPLES:
            is_meant |= apart @ unit(apart[is_example].sum(axis=0, keepdims=True))[0] >= ALIKE
        found = stories.frame.select(document_id="id").filter(pl.Series(is_meant))
        yield found.with_columns(subject=pl.lit(subject))
