"""The page to open first."""

import polars as pl

from brain_assets import studio
from brain_assets.factory import page_asset
from second_brain.build import Build
from second_brain.profile.evidence import published
from second_brain.profile.freshness import marked
from second_brain.profile.questions import questions
from second_brain.render.operations import Desk, operations_page
from second_brain.storage import ledger
from second_brain.studio import attention


@page_asset("operations.md", after=("profile_md", "studio_items"))
def operations_md(
    build: Build,
    facts: pl.DataFrame,
    freshness: pl.DataFrame,
    contradictions: pl.DataFrame,
    post_metrics: pl.DataFrame,
    documents: pl.DataFrame,
) -> str:
    """Who I am now, and what needs attention."""
    missing = published(documents).filter("is_missing").to_dicts()
    entries = ledger.read(build.home)
    asked = questions(build.resolution, entries, missing, build.settings, build.today)
    known = marked(facts, freshness, contradictions).to_dicts()
    posts, until = build.once(studio.posts), attention.known_until(freshness)
    desk = Desk(
        build.once(studio.surveyed).items,
        attention.cadence(posts, known, until),
        attention.pillars(posts, known, until),
        attention.renewals(freshness, post_metrics, build.settings, build.today),
    )
    return operations_page(known, asked, desk)
