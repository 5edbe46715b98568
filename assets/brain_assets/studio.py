"""The studio's tables, and what performed."""

import polars as pl

from brain_assets.factory import page_asset, table_asset
from brain_schemas.tables.ingest import Documents
from brain_schemas.tables.studio import Links, StudioItems
from second_brain.build import Build
from second_brain.render.performance import performance_pages
from second_brain.studio import draft_files, drafts, performance, publication
from second_brain.studio.items import StudioStore
from second_brain.studio.passages import Posts
from second_brain.studio.survey import Survey, survey


def posts(build: Build) -> Posts:
    return Posts(build.table(Documents))


def surveyed(build: Build) -> Survey:
    return survey(StudioStore.read(build.home), build.once(posts), build.today)


@table_asset(StudioItems, "studio", after=("documents",))
def studio_items(build: Build) -> pl.DataFrame:
    # These entries have no words, and let a clone without the drafts come out the same.
    for draft in drafts.unrecorded(build.home):
        build.record(draft)
    items, files = StudioStore.read(build.home), draft_files.read_all(build.home)
    for entry in publication.newly_published(items, files, build.once(posts)):
        build.record(entry)
    return StudioItems.from_rows(build.once(surveyed).items)


@table_asset(Links, "studio", after=("studio_items",))
def links(build: Build) -> pl.DataFrame:
    return Links.from_rows(build.once(surveyed).links)


@page_asset("performance*")
def performance_md(
    build: Build,
    documents: pl.DataFrame,
    post_metrics: pl.DataFrame,
    document_topics: pl.DataFrame,
    daily_metrics: pl.DataFrame,
    demographics: pl.DataFrame,
) -> dict[str, str]:
    """What works and what does not, with its charts."""
    platforms = performance.analyse(documents, post_metrics, document_topics)
    return performance_pages(platforms, daily_metrics, demographics)
