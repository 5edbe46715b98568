"""The core Markdown pages."""

import polars as pl

from brain_assets.factory import page_asset
from second_brain.build import Build
from second_brain.profile.edits import unrecorded_edits
from second_brain.profile.evidence import published
from second_brain.profile.freshness import marked, source_summary
from second_brain.profile.user_profile import read_user_profile
from second_brain.render import journal, profile, team


@page_asset("profile.md")
def profile_md(
    build: Build,
    facts: pl.DataFrame,
    freshness: pl.DataFrame,
    contradictions: pl.DataFrame,
    citations: pl.DataFrame,
    evidence: pl.DataFrame,
    documents: pl.DataFrame,
) -> str:
    """Every fact on one line, with a quote under it."""
    rows = marked(facts, freshness, contradictions).to_dicts()
    for edit in unrecorded_edits(build.home, rows):
        build.record(edit)
    quotes = journal.best_quotes(journal.citing(citations, evidence, documents), facts)
    return profile.profile_page(read_user_profile(build.home), rows, quotes.to_dicts())


@page_asset("freshness.md")
def freshness_md(
    build: Build, freshness: pl.DataFrame, opinions: pl.DataFrame, audits: pl.DataFrame
) -> str:
    """The sources and facts that are getting old."""
    section = team.freshness_section(build.home, opinions, audits)
    return profile.freshness_page(freshness.to_dicts(), section)


@page_asset("contradictions.md")
def contradictions_md(
    build: Build, contradictions: pl.DataFrame, opinions: pl.DataFrame, audits: pl.DataFrame
) -> str:
    """Each conflict, with both quotes."""
    section = team.contradictions_section(build.home, opinions, audits)
    return profile.contradictions_page(contradictions.to_dicts(), section)


@page_asset("index.md")
def index_md(
    build: Build, freshness: pl.DataFrame, facts: pl.DataFrame, documents: pl.DataFrame
) -> str:
    """The way in: every page, and every source with its freshness."""
    posts = published(documents)
    sources = source_summary(freshness, posts).to_dicts()
    months = journal.months_with_entries(posts, facts)
    has_team = build.home.team.exists() or (build.home.pages / "opinions.md").exists()
    return profile.index_page(sources, facts.select("status").to_dicts(), months, has_team=has_team)


@page_asset("journal/*.md")
def journal_md(
    build: Build,
    documents: pl.DataFrame,
    facts: pl.DataFrame,
    citations: pl.DataFrame,
    evidence: pl.DataFrame,
) -> dict[str, str]:
    """One page a month: what was published, promoted and superseded."""
    cited = journal.citing(citations, evidence, documents)
    return journal.journal_pages(published(documents), facts, cited)
