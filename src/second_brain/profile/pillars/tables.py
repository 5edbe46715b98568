"""Pillars as tables, with the owner's choices applied to them and to their phrases."""

from collections.abc import Mapping

import polars as pl

from brain_schemas.tables.pillars import DocumentPillars, Pillars
from brain_schemas.tables.writing import DocumentTopics
from second_brain.profile import topics
from second_brain.profile.pillars.choices import TopicChoices, phrase_id
from second_brain.profile.pillars.encoding import own_posts

BENEATH = 0.4
"""A phrase is beneath the pillar that has most of its posts, and at least this share."""


def phrase_names(about: pl.DataFrame) -> dict[str, str]:
    return {phrase_id(one): one for one in sorted(about["topic"].unique())}


def document_pillars(
    members: pl.DataFrame, names: Mapping[str, str], choices: TopicChoices, published: pl.DataFrame
) -> pl.DataFrame:
    """Every post of a story has the story's pillar. Two that come to share a name are one."""
    shown = choices.shown(names)
    first = {name.casefold(): (end, name) for end, name in sorted(shown.values(), reverse=True)}
    ends = pl.DataFrame(
        [(one, *first[name.casefold()]) for one, (_, name) in shown.items()],
        dict.fromkeys(("found", "pillar_id", "pillar"), pl.String),
        orient="row",
    )
    posts = own_posts(published).select("story_id", document_id="id")
    placed = _with_moves(members, choices, posts)
    found = placed.rename({"pillar_id": "found"}).join(ends, on="found")
    return DocumentPillars.conform(posts.join(found, on="story_id")).sort("document_id")


def hidden_posts(members: pl.DataFrame, choices: TopicChoices, documents: pl.DataFrame) -> set[str]:
    """The ids of the posts in pillars that the owner has hidden."""
    posts = documents.select("story_id", document_id="id")
    placed = _with_moves(members, choices, posts)
    hidden = [one for one in set(placed["pillar_id"]) if choices.chain(one)[-1] in choices.hidden]
    stories = placed.filter(pl.col("pillar_id").is_in(hidden))
    return set(posts.join(stories, on="story_id")["document_id"])


def _with_moves(members: pl.DataFrame, choices: TopicChoices, posts: pl.DataFrame) -> pl.DataFrame:
    """A post that the owner had to move is not typical of its pillar, so it is no example."""
    schema = dict.fromkeys(("document_id", "pillar_id"), pl.String)
    moved = (
        pl.DataFrame(list(choices.moved.items()), schema, orient="row")
        .join(posts, on="document_id", maintain_order="left")
        .select("story_id", "pillar_id", closeness=0.0)
    )
    return pl.concat([members, moved]).unique("story_id", keep="last", maintain_order=True)


def document_topics(
    about: pl.DataFrame, members: pl.DataFrame, choices: TopicChoices, published: pl.DataFrame
) -> pl.DataFrame:
    """The phrases as the owner has them. Those beneath a hidden pillar go with it."""
    posts = published.select("story_id", document_id="id").join(members, on="story_id")
    hidden = [
        phrase
        for phrase, pillar in homes(about, posts.with_columns(pillar="pillar_id")).rows()
        if choices.chain(pillar)[-1] in choices.hidden
    ]
    return chosen_phrases(about.filter(~pl.col("topic").is_in(hidden)), choices)


def chosen_phrases(about: pl.DataFrame, choices: TopicChoices) -> pl.DataFrame:
    found = phrase_names(about)
    names = {found[one]: name for one, (_, name) in choices.shown(found).items()}
    renamed = (
        about.filter(pl.col("topic").is_in(list(names)))
        .with_columns(pl.col("topic").replace(names))
        .group_by("document_id", "topic")
        .agg(pl.min("spelling"), pl.sum("mentions"), pl.max("is_in_title"))
    )
    return DocumentTopics.conform(renamed).sort("document_id", "topic")


def homes(about: pl.DataFrame, pillars: pl.DataFrame) -> pl.DataFrame:
    """Each `topic` that has a home, and its `pillar`: null where its posts are mostly in none."""
    return (
        about.join(pillars.select("document_id", "pillar"), on="document_id", how="left")
        .group_by("topic", "pillar")
        .len()
        .filter(pl.col("len") >= BENEATH * pl.col("len").sum().over("topic"))
        .sort("len", "pillar")
        .unique("topic", keep="last")
        .select("topic", "pillar")
    )


def phrases(about: pl.DataFrame, pillars: pl.DataFrame, published: pl.DataFrame) -> pl.DataFrame:
    """The `topics` table."""
    found = topics.summarise(about, published)
    return found.join(homes(about, pillars), on="topic", how="left", maintain_order="left")


def summarise(
    pillars: pl.DataFrame, phrases: pl.DataFrame, published: pl.DataFrame
) -> pl.DataFrame:
    """The `pillars` table."""
    found = topics.summarise(pillars.select("document_id", topic="pillar"), own_posts(published))
    beneath = phrases.group_by("pillar", maintain_order=True).agg(phrases="topic")
    found = (
        found.rename({"topic": "pillar"})
        .join(pillars.select("pillar", id="pillar_id").unique(), on="pillar", maintain_order="left")
        .join(beneath, on="pillar", how="left", maintain_order="left")
    )
    return Pillars.conform(found.with_columns(pl.col("phrases").fill_null([])))


def main_topics(pillars: pl.DataFrame, about: pl.DataFrame) -> pl.DataFrame:
    """Each `document_id` and `topic` for the profile: pillars, and phrases that stand outside them.

    A pillar's rows have no `spelling`.
    """
    outside = homes(about, pillars).filter(pl.col("pillar").is_null())
    loose = about.join(outside, on="topic", how="semi").select("document_id", "topic", "spelling")
    named = pillars.select("document_id", topic="pillar")
    return pl.concat([loose.join(named, on="topic", how="anti"), named], how="diagonal")


def unfit_names(
    about: pl.DataFrame, choices: TopicChoices, stories: pl.DataFrame, owner_names: list[str]
) -> list[str]:
    """What no pillar is named after: a hidden phrase, or the author."""
    authors = {*owner_names, *stories["author"].drop_nulls().mode()}
    hidden = [name for one, name in phrase_names(about).items() if one in choices.hidden]
    return [*hidden, *authors, *(word for name in authors for word in name.split())]
