"""What the author thinks, and what they might write next."""

from datetime import datetime
from typing import Annotated

import polars as pl

from brain_assets.steps import step, table
from brain_schemas.ledger import Echo, Entry, TopicChoice
from brain_schemas.tables.studio import IdeaSuggestions, Remarks
from second_brain.profile.evidence import published
from second_brain.profile.pillars.choices import TopicChoices
from second_brain.profile.pillars.tables import hidden_posts
from second_brain.profile.voice.echoes import echoes_among, own_ids
from second_brain.publishing import Proposal
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.studio.ideas.archive import IdeaSources
from second_brain.studio.ideas.finding import find
from second_brain.studio.passages import Posts
from second_brain.studio.remarks import remarks as find_remarks
from second_brain.studio.standouts import standouts as find_standouts
from second_brain.studio.survey import Survey


@table(Remarks, "studio")
def remarks(
    home: Home, documents: pl.DataFrame, ledger: Annotated[list[Entry], Echo], echoes: Proposal
) -> pl.DataFrame:
    posts = published(documents)
    found = find_remarks(home, posts)
    own = own_ids(posts, set(found["document_id"]), echoes_among(echoes.applied_to(ledger)))
    return found.filter(among("document_id", own))


@step
def standouts(documents: pl.DataFrame, post_metrics: pl.DataFrame) -> pl.DataFrame:
    """The posts that did better than was usual in their time."""
    return find_standouts(documents, post_metrics)


@table(IdeaSuggestions, "studio")
def idea_suggestions(
    posts: Posts,
    documents: pl.DataFrame,
    remarks: pl.DataFrame,
    cited: pl.DataFrame,
    document_pillars: pl.DataFrame,
    standouts: pl.DataFrame,
    studio_survey: Survey,
    pillar_members: pl.DataFrame,
    ledger: Annotated[list[Entry], TopicChoice],
    now: datetime,
) -> pl.DataFrame:
    links, items = documents.select("id", "links"), studio_survey.items
    latest = posts.latest(also=standouts["document_id"].head(200).to_list())
    sources = IdeaSources(latest, remarks, cited, document_pillars, standouts, links, items)
    hidden = hidden_posts(pillar_members, TopicChoices.among(ledger), documents)
    return IdeaSuggestions.from_rows(find(sources, now.date(), hidden))
