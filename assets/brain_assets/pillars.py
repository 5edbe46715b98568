"""Pillars, the phrases beneath them, and declared subjects."""

from typing import Annotated

import dagster as dg
import polars as pl

from brain_assets.failures import described
from brain_assets.resource import Run
from brain_assets.steps import page, proposal, step, table
from brain_schemas.ledger import Decision, Entry, Grouping, PillarName, TopicChoice, Undo
from brain_schemas.settings import Settings
from brain_schemas.tables.pillars import DocumentPillars, DocumentSubjects, Pillars
from brain_schemas.tables.writing import DocumentTopics, Topics
from second_brain.models import reader
from second_brain.profile.evidence import published
from second_brain.profile.pillars import asking, choices, declared, encoding, grouping, tables
from second_brain.profile.pillars.choices import TopicChoices
from second_brain.profile.pillars.grouping import StoryMap
from second_brain.profile.rules.resolution import Resolution
from second_brain.profile.topics import tables as phrase_finding
from second_brain.profile.user_profile import UserProfile
from second_brain.publishing import Erasure, Proposal
from second_brain.render.topics import topics_page
from second_brain.storage.home import Home


@step
def phrase_sample(documents: pl.DataFrame) -> phrase_finding.PhraseSample:
    """The stories that phrases are discovered in."""
    return phrase_finding.PhraseSample.of(published(documents))


@step
def sought_phrases(phrase_sample: phrase_finding.PhraseSample) -> pl.DataFrame:
    """The phrases that many stories are mainly about."""
    return phrase_finding.sought_in(phrase_sample)


@step
def found_phrases(
    home: Home, documents: pl.DataFrame, sought_phrases: pl.DataFrame
) -> pl.DataFrame:
    """The phrases that each document is about, before the owner's choices."""
    found = phrase_finding.document_topics(published(documents), home, sought_phrases)
    choices.note_names(home, "phrase", tables.phrase_names(found))
    return found


@step
def story_map(
    home: Home,
    run: Run,  # never skipped, as the encoder may have read more since
    documents: pl.DataFrame,
    found_phrases: pl.DataFrame,
    declarations: pl.DataFrame,
    user_profile: UserProfile,
    ledger: list[Entry],
) -> StoryMap:
    """Each story's terms, and its vector if the encoder has read it."""
    stories = encoding.for_a_run(home, published(documents))
    told = [*declarations.select("slot", "value").rows(), *user_profile.values]
    names = [value for slot, value in told if slot == "name"]
    unfit = tables.unfit_names(found_phrases, TopicChoices.among(ledger), stories.frame, names)
    return StoryMap(stories, found_phrases, unfit)


@proposal
def groupings(
    story_map: StoryMap, ledger: Annotated[list[Entry], Grouping, TopicChoice]
) -> list[Entry]:
    """Group the posts, if they have outgrown the last grouping."""
    return [] if story_map.stories.is_sample_waiting else [*grouping.regrouped(story_map, ledger)]


@step
def pillar_members(
    story_map: StoryMap, ledger: Annotated[list[Entry], Grouping], groupings: Proposal
) -> pl.DataFrame:
    """Each story's pillar, before the owner's choices."""
    return grouping.membership(story_map, grouping.latest(groupings.applied_to(ledger)))


@proposal
def pillar_names(
    home: Home,
    run: Run,
    story_map: StoryMap,
    pillar_members: pl.DataFrame,
    ledger: list[Entry],
    settings: Settings,
) -> list[Entry | Erasure]:
    """Have the reader name new pillars, and erase names that came from withdrawn words."""
    stories = story_map.stories.frame
    lapsed = asking.lapsed(ledger, stories)
    changes: list[Entry | Erasure] = [*map(Erasure, lapsed)]
    named = asking.proposed(one for one in ledger if one.id not in lapsed)
    may_ask = run.request.tokens_to_read is None and settings.reading.tokens_per_run
    try:
        asked = reader.configured() if may_ask else None
        changes += asking.ask(home, asked, stories, pillar_members, named)
    except reader.ReaderError as error:
        dg.get_dagster_logger().warning(f"The pillars keep their own names. {described(error)}")
    return changes


@step
def found_pillars(
    home: Home,
    story_map: StoryMap,
    ledger: Annotated[list[Entry], Grouping, PillarName],
    groupings: Proposal,
    pillar_names: Proposal,
) -> pl.DataFrame:
    """Each pillar's `id` and `name`, before the owner's choices."""
    names = grouping.names(story_map, pillar_names.applied_to(groupings.applied_to(ledger)))
    choices.note_names(home, "pillar", names)
    return pl.DataFrame(list(names.items()), {"id": pl.String, "name": pl.String}, orient="row")


@table(DocumentPillars, "writing")
def document_pillars(
    pillar_members: pl.DataFrame,
    found_pillars: pl.DataFrame,
    documents: pl.DataFrame,
    ledger: Annotated[list[Entry], TopicChoice],
) -> pl.DataFrame:
    names = dict(found_pillars.rows())
    chosen = TopicChoices.among(ledger)
    return tables.document_pillars(pillar_members, names, chosen, published(documents))


@table(DocumentTopics, "writing")
def document_topics(
    found_phrases: pl.DataFrame,
    pillar_members: pl.DataFrame,
    documents: pl.DataFrame,
    ledger: Annotated[list[Entry], TopicChoice],
) -> pl.DataFrame:
    chosen = TopicChoices.among(ledger)
    return tables.document_topics(found_phrases, pillar_members, chosen, published(documents))


@table(Topics, "writing")
def topics(
    document_topics: pl.DataFrame, document_pillars: pl.DataFrame, documents: pl.DataFrame
) -> pl.DataFrame:
    return tables.phrases(document_topics, document_pillars, published(documents))


@table(Pillars, "writing")
def pillars(
    document_pillars: pl.DataFrame, topics: pl.DataFrame, documents: pl.DataFrame
) -> pl.DataFrame:
    return tables.summarise(document_pillars, topics, published(documents))


@step
def main_topics(document_pillars: pl.DataFrame, document_topics: pl.DataFrame) -> pl.DataFrame:
    """What the profile and the reports take each post to be about."""
    return tables.main_topics(document_pillars, document_topics)


@table(DocumentSubjects, "writing")
def document_subjects(
    resolution: Resolution, story_map: StoryMap, document_pillars: pl.DataFrame
) -> pl.DataFrame:
    return declared.document_subjects(resolution.facts, story_map.stories, document_pillars)


@page("topics.md")
def topics_md(
    pillars: pl.DataFrame,
    document_pillars: pl.DataFrame,
    topics: pl.DataFrame,
    document_topics: pl.DataFrame,
    documents: pl.DataFrame,
    ledger: Annotated[list[Entry], Decision, Undo],
) -> str:
    """The author's pillars: rising, steady or fading, with their phrases and example posts."""
    return topics_page(
        pillars, document_pillars, topics, document_topics, published(documents), ledger
    )
