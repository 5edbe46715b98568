"""Naming a group of posts in the author's own words."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import polars as pl

from second_brain.profile.pillars.terms import key_of
from second_brain.profile.topics.candidates import LEAST_STORIES
from second_brain.storage.ids import make_id
from second_brain.storage.rows import Row

MOST_PARTS = 3
EMPTY = """
tip status review software code coding programming dev development tech technology computer web
internet tool package project life stuff thing idea
"""
"""Alone, these name a form or a whole trade, and no subject."""
SLUG = r"^[a-z]{3,}(?:-[a-z]{2,})+$"
"""A tag such as "tech-life" has its hyphen only because it is part of an address."""
LEAST_OWN_FIRST, LEAST_OWN = 0.2, 0.4
"""The share of a term's posts that a group must have, for it to open the name or follow."""
LEAST_FIT, LEAST_BESIDE = 0.27, 0.4
"""How well a name's first term must fit, and a further one beside the first."""
BROAD = 0.3
"""A term of so many of a group's posts can be in its name, though other groups have it too."""
LEAST_RECALL, TRUSTED = 0.2, 0.9
EVERYDAY, VAGUE = 4.8, 5.45
"""On the Zipf scale. The first says little alone in a title, and the second even as a tag."""
CANDIDATES, FRAGMENT = 8, 0.7
"""So many terms of a group are weighed. One with this share of its posts in a phrase is a part."""
NEUTRAL, TELLING, VERY_TELLING = 0.25, 0.15, 0.35
"""How near a term is to a group's meaning: with no encoder, to follow, and as a mere title word."""
MOST_POSTS = 0.7
"""A term of so many of a group's posts needs no meaning: the encoder knows few names."""
Meaning = Callable[[list[str], list[int]], list[float]]
"""Gives how near each label is to what sets the posts in these rows apart."""


class GroupName(NamedTuple):
    keys: list[str]
    labels: list[str]
    fit: float
    near: float
    """`fit` and `near` are those of its first term."""
    rows: set[int]
    """The posts of the group that are headed by a part of the name."""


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
    terms: pl.DataFrame, groups: pl.DataFrame, unfit: Collection[str], meaning: Meaning | None
) -> dict[str, GroupName]:
    """The name of each group that has one. `groups` gives the `group`, or null, of each `row`.

    A term fits by the F-score of "the posts with this term" as a guess at the group, with
    recall counted twice, so that a broad term beats a narrow one. With `meaning`, a term that
    says what the posts are about beats one that they merely have.
    """
    is_empty = pl.col("key").is_in(key_of(pl.lit(pl.Series(EMPTY.split()))).implode())
    terms = terms.join(groups, on="row").filter(~pl.col("key").is_in(list(unfit)), ~is_empty)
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
    weighed = [
        term
        for (group,), own in fits.drop_nulls("group").group_by("group", maintain_order=True)
        for term in _weighed(own.to_dicts(), groups.filter(group=group)["row"].to_list(), meaning)
    ]
    names: dict[str, GroupName] = {}
    taken: set[str] = set()
    for term in sorted(weighed, key=lambda term: -term["fit"]):
        group, key = term["group"], term["key"]
        if key in taken or not term["fit"]:
            continue
        if group not in names:
            names[group] = GroupName([], [], term["fit"], term["near"], set())
        name, rows = names[group], set(term["rows"])
        if name.keys and not _adds(name, term, len(rows - name.rows)):
            continue
        name.keys.append(key)
        name.labels.append(term["label"])
        name.rows.update(rows)
        taken.add(key)
    return names


def _weighed(terms: list[Row], rows: list[int], meaning: Meaning | None) -> list[Row]:
    """A group's best terms, less the parts of its phrases, each with how `near` it is."""
    best = terms[: 2 * CANDIDATES]
    whole = [term for term in best if not any(_is_part(term, other) for other in best)][:CANDIDATES]
    labels = [term["label"] for term in whole]
    return [
        term | {"near": near, "fit": round(term["fit"] * (1 - NEUTRAL + max(near, 0)), 3)}
        for term, near in zip(
            whole, meaning(labels, rows) if meaning else [NEUTRAL] * len(whole), strict=True
        )
    ]


def _is_part(term: Row, other: Row) -> bool:
    """Whether it is a title word that mostly comes inside a phrase, as "Deep" does."""
    is_inside = term["key"] != other["key"] and term["key"] in other["key"]
    is_shared = len({*term["rows"]} & {*other["rows"]}) >= FRAGMENT * term["own"]
    return is_inside and is_shared and term["prior"] <= TRUSTED <= other["prior"]


def _adds(name: GroupName, term: Row, new: int) -> bool:
    key, fit, precision = term["key"].replace(".", ""), term["fit"], term["precision"]
    is_repeat = any(
        min(len(key), len(one)) > 2 and (key in one or one in key or key[:6] == one[:6])
        for one in (held.replace(".", "") for held in name.keys)
    ) or any(
        key in one.lower().split() or _abbreviates(key, one) or _abbreviates(one, term["label"])
        for one in name.labels
    )
    is_title_word = term["prior"] <= TRUSTED and term["label"].islower()
    is_telling = term["near"] >= (VERY_TELLING if is_title_word else TELLING)
    return (
        len(name.keys) < MOST_PARTS
        and not (is_repeat or _is_a_person(term["label"]))
        and term["recall"] >= LEAST_RECALL
        and (is_telling or (term["recall"] >= MOST_POSTS and precision >= LEAST_OWN))
        and term["prior"] >= TRUSTED
        and (precision >= LEAST_OWN or term["recall"] >= BROAD)
        and fit >= LEAST_BESIDE * name.fit
        and (new >= 2 or (len(name.keys) == 1 and fit >= 0.6 * name.fit))
    )


def _is_a_person(label: str) -> bool:
    from second_brain.profile.claims.lexicon import words

    first, *rest = label.split()
    return len(rest) == 1 and label.istitle() and first.lower() in words("given_name")


def _abbreviates(short: str, label: str) -> bool:
    """As "OSS" does "open source", with one word more."""
    initials = "".join(word[0] for word in label.lower().replace("-", " ").split())
    return len(initials) > 1 and initials in (short.lower(), short.lower()[:-1])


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
    is_plural = pl.col("tag") == label.str.to_lowercase() + "s"
    is_slug = pl.col("is_only_a_tag") & label.str.contains(SLUG)
    is_word = ~label.str.contains(" ")
    return (
        terms.group_by("key")
        .agg(
            pl.max("zipf", "is_noun"),
            tagged=(origin == "tag").sum(),
            is_only_a_tag=(origin == "tag").all(),
            is_phrase=(origin == "phrase").any(),
            tag=label.filter(origin == "tag").str.to_lowercase().mode().min(),
        )
        .join(spellings, on="key")
        .with_columns(pl.when(is_plural).then(label + "s").otherwise(label))
        .with_columns(pl.when(is_slug).then(label.str.replace_all("-", " ")).otherwise(label))
        .select(
            "key",
            "label",
            prior=pl.when(is_word & (pl.col("zipf") >= VAGUE) & (label == label.str.to_lowercase()))
            .then(0.7)
            .when(label.str.count_matches(" ") > 2)  # the title of a series
            .then(TRUSTED)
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
