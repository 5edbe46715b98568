"""Topics, voice and drift."""

import polars as pl

from brain_assets.steps import page, proposal, step, table
from brain_schemas.ledger import Entry
from brain_schemas.tables.writing import DocumentTopics, Topics, Voice
from second_brain.profile import baseline
from second_brain.profile import topics as subjects
from second_brain.profile.evidence import published
from second_brain.profile.rules.resolution import Resolution
from second_brain.profile.voice import channels
from second_brain.publishing import Erasure, Proposal
from second_brain.render import drift
from second_brain.render.topics import topics_page
from second_brain.render.voice import voice_page
from second_brain.storage.home import Home
from second_brain.studio.draft_files import DraftFile, plain


@table(DocumentTopics, "writing")
def document_topics(home: Home, documents: pl.DataFrame) -> pl.DataFrame:
    return subjects.document_topics(published(documents), home)


@table(Topics, "writing")
def topics(document_topics: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    return subjects.summarise(document_topics, published(documents))


@proposal
def echoes(
    documents: pl.DataFrame, drafts: dict[str, DraftFile], ledger: list[Entry]
) -> list[Entry]:
    """Note the posts that are near-copies of AI drafts."""
    texts = [plain(one.body) for one in drafts.values() if one.provenance == "ai-draft"]
    return channels.unrecorded_echoes(published(documents), documents, texts, ledger)


@table(Voice, "writing")
def voice(documents: pl.DataFrame, ledger: list[Entry], echoes: Proposal) -> pl.DataFrame:
    return channels.recent_voice(published(documents), echoes.applied_to(ledger))


@page("topics.md")
def topics_md(topics: pl.DataFrame, document_topics: pl.DataFrame, documents: pl.DataFrame) -> str:
    """The author's pillars: rising, steady or fading, with example posts."""
    return topics_page(topics, document_topics, published(documents))


@page("voice.md")
def voice_md(voice: pl.DataFrame, documents: pl.DataFrame) -> str:
    """A guide to writing as the author does now."""
    return voice_page(voice, documents)


@step
def present(
    resolution: Resolution,
    evidence: pl.DataFrame,
    declarations: pl.DataFrame,
    topics: pl.DataFrame,
    voice: pl.DataFrame,
    documents: pl.DataFrame,
) -> baseline.State:
    """What a baseline is taken from, and compared with."""
    return baseline.State(resolution, evidence, declarations, topics, voice, documents)


@proposal
def baseline_changes(present: baseline.State, ledger: list[Entry]) -> list[Entry | Erasure]:
    """Take the first baseline, and replace those that have words which are no longer public."""
    new, outdated = baseline.changes(present, ledger)
    return [*new, *map(Erasure, outdated)]


@page("drift.md", "baselines/*.md")
def drift_md(
    present: baseline.State, ledger: list[Entry], baseline_changes: Proposal
) -> dict[str, str]:
    """What has changed since the latest baseline, and a page for each baseline."""
    baselines = baseline.among(baseline_changes.applied_to(ledger))
    return drift.baseline_pages(baselines) | {"drift.md": drift.drift_page(present, baselines)}
