"""Naming a group of posts in the author's own words."""

from collections.abc import Collection
from typing import Any, NamedTuple

import polars as pl

from second_brain.profile.topics.candidates import LEAST_STORIES
from second_brain.storage.ids import make_id

MOST_PARTS = 3
LEAST_OWN_FIRST, LEAST_OWN = 0.25, 0.4
"""The share of a term's posts that a group must have, for it to open the name or follow."""
LEAST_FIT, LEAST_BESIDE = 0.27, 0.4
"""How well a name's first term must fit, and a further one beside the first."""
BROAD = 0.3
"""A term of so many of a group's posts can be in its name, though other groups have it too."""
TRUSTED = 0.9
EVERYDAY, VAGUE = 4.8, 5.45
"""On the Zipf scale. The first says little alone in a title, and the second even as a tag."""


class GroupName(NamedTuple):
    keys: list[str]
    labels: list[str]
    fit: float


def joined(labels: list[str]) -> str:
    return " & ".join(filter(None, [", ".join(labels[:-1]), *labels[-1:]]))


def mark_of(key: str) -> str:
    return make_id("term", key)


def labels_by_mark(terms: pl.DataFrame, marks: set[str], unfit: Collection[str]) -> dict[str, str]:
    """Those of these terms that are still in a tag, a phrase or a title."""
    headed = terms.filter(pl.col("origin") != "opening")["key"].unique()
    keys = [key for key in headed if key not in unfit and mark_of(key) in marks]
    found = _described(terms.filter(pl.col("key").is_in(keys)))
    return {mark_of(key): label for key, label, _ in found.iter_rows()}


def names_of(
    terms: pl.DataFrame, groups: pl.DataFrame, unfit: Collection[str]
) -> dict[str, GroupName]:
    """The name of each group that has one. `groups` gives the `group`, or null, of each `row`.

    A term fits by the F-score of "the posts with this term" as a guess at the group, with
    recall counted twice, so that a broad term beats a narrow one.
    """
    terms = terms.join(groups, on="row").filter(~pl.col("key").is_in(list(unfit)))
    headed = terms.filter(pl.col("origin") != "opening")
    fits = (
        headed.group_by("group", "key")
        .agg(rows=pl.col("row").unique(), own=pl.col("row").n_unique())
        .with_columns(precision=pl.col("own") / pl.col("own").sum().over("key"))
        .join(groups.group_by("group").len("size"), on="group")
        .filter(pl.col("own") >= LEAST_STORIES, pl.col("precision") >= LEAST_OWN_FIRST)
        .join(_described(terms), on="key")
        .with_columns(recall=pl.col("own") / pl.col("size"))
        .with_columns(
            fit=(3 * pl.col("prior") / (1 / pl.col("precision") + 2 / pl.col("recall"))).round(6)
        )
        .sort("fit", pl.col("label").str.len_chars(), "key", "group", descending=True)
    )
    names: dict[str, GroupName] = {}
    covered: dict[str, set[int]] = {}
    taken: set[str] = set()
    for term in fits.iter_rows(named=True):
        group, key = term["group"], term["key"]
        if key in taken or not term["fit"]:
            continue
        if group not in names:
            names[group], covered[group] = GroupName([], [], term["fit"]), set()
        name, rows = names[group], set(term["rows"])
        if name.keys and not _adds(name, term, len(rows - covered[group])):
            continue
        name.keys.append(key)
        name.labels.append(term["label"])
        covered[group] |= rows
        taken.add(key)
    return names


def _adds(name: GroupName, term: dict[str, Any], new: int) -> bool:
    key, fit, precision = term["key"], term["fit"], term["precision"]
    is_repeat = any(
        min(len(key), len(one)) > 2 and (key in one or one in key or key[:6] == one[:6])
        for one in name.keys
    ) or any(
        _initials(one) == key or _initials(term["label"]) == one.lower() for one in name.labels
    )
    return (
        len(name.keys) < MOST_PARTS
        and not is_repeat
        and term["prior"] >= TRUSTED
        and (precision >= LEAST_OWN or term["recall"] >= BROAD)
        and fit >= LEAST_BESIDE * name.fit
        and (new >= 2 or (len(name.keys) == 1 and fit >= 0.6 * name.fit))
    )


def _initials(label: str) -> str:
    words = label.lower().replace("-", " ").split()
    return "".join(word[0] for word in words) if len(words) > 1 else ""


def _described(terms: pl.DataFrame) -> pl.DataFrame:
    """Each term's best spelling, and how far it can be trusted to be a subject."""
    origin, label = pl.col("origin"), pl.col("label")
    spellings = (
        terms.group_by("key", "label")
        .agg(is_phrase=(origin == "phrase").any(), inner=(origin == "opening").sum(), uses=pl.len())
        .sort("is_phrase", label.str.contains(" "), pl.col("inner") > 1, "inner", "uses", "label")
        .group_by("key")
        .agg(pl.last("label"))
    )
    is_word = ~label.str.contains(" ")
    return (
        terms.group_by("key")
        .agg(
            pl.max("zipf", "is_noun"),
            tagged=(origin == "tag").sum(),
            is_phrase=(origin == "phrase").any(),
        )
        .join(spellings, on="key")
        .select(
            "key",
            "label",
            prior=pl.when(is_word & (pl.col("zipf") >= VAGUE) & (label == label.str.to_lowercase()))
            .then(0.7)
            .when(pl.col("tagged") >= LEAST_STORIES)
            .then(1.15)
            .when("is_phrase")
            .then(1.0)
            .when(~pl.col("is_noun"))
            .then(0.45)
            .when(is_word & (pl.col("zipf") >= EVERYDAY))
            .then(0.7)
            .otherwise(TRUSTED),
        )
    )
