"""Bringing the pages up to date with the ledger, without a run."""

from typing import NamedTuple

import polars as pl

from brain_schemas.tables.base import all_tables
from brain_schemas.tables.profile import Citations, Facts
from second_brain.errors import BrainError
from second_brain.profile import baseline, current, edits, evidence
from second_brain.profile.freshness import freshness
from second_brain.profile.questions import questions
from second_brain.profile.resolved_profile import ResolvedProfile, resolve_now
from second_brain.profile.user_profile import read_user_profile
from second_brain.render import drift, fact_pages, journal, profile, team
from second_brain.render.operations import operations_page, to_write
from second_brain.render.postponed import POSTPONING
from second_brain.render.topics import topics_page
from second_brain.storage import files, ledger, pages, warehouse
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.storage.published import is_newer_than_warehouse
from second_brain.storage.settings import load_settings
from second_brain.studio.items import StudioStore
from second_brain.studio.passages import Posts
from second_brain.studio.standouts import standouts
from second_brain.studio.survey import survey


class RefreshedPages(NamedTuple):
    are_current: bool
    """If not, they wait for a run: the warehouse is older than the posts, or cannot be read."""
    rescued: dict[str, str]
    """Each page that had been edited, and where the edit is saved."""


def refresh_pages(home: Home) -> RefreshedPages:
    """Rewrite every page that shows facts, as a run would. Edits are kept, as a run keeps them."""
    if postponed := POSTPONING.get():
        postponed.request()
        return RefreshedPages(not _is_behind(home), {})
    with ledger.holding(home):
        if _is_behind(home):
            return RefreshedPages(False, {})
        try:
            resolved = resolve_now(home)
            _ask_about_edits(home, resolved)
            inputs, published = current.inputs_signature(home), files.signature(home.warehouse)
            content = _render(home, resolved)
        except BrainError:
            return RefreshedPages(False, {})
        saved = pages.write(home, ["journal/*.md"], content)
        current.remember(home, resolved.resolution, inputs, published)
    return RefreshedPages(True, {str(page): str(copy) for page, copy in saved.items()})


def _is_behind(home: Home) -> bool:
    """In a fresh clone or after a merge, the pages know more than the warehouse does."""
    if not home.warehouse.exists():
        return any(home.published.rglob("*.jsonl"))
    return home.published.exists() and is_newer_than_warehouse(home)


def _ask_about_edits(home: Home, resolved: ResolvedProfile) -> None:
    if page := edits.edited_profile(home):
        facts = edits.facts_written(home, page) or resolved.resolution.facts
        for edit in edits.unrecorded_edits(page, facts, ledger.read(home)):
            ledger.append_held(home, edit)


def _render(home: Home, resolved: ResolvedProfile) -> dict[str, str]:
    def table(name: str) -> pl.DataFrame:
        if home.warehouse.exists():
            return warehouse.frame(home, f"FROM {name}")
        return pl.DataFrame(schema=all_tables()[name].polars_schema())

    entries, settings, today = ledger.read(home), load_settings(home), resolved.day
    documents = table("documents").filter(~among("id", ledger.tombstones(entries)))
    published, found = evidence.published(documents), resolved.resolution
    facts, items = Facts.from_rows(found.facts), evidence.to_frame(resolved.items)
    cited = journal.citing(Citations.from_rows(found.citations).unique(), items, documents)
    ages = freshness(facts, documents, table("imports"), settings, today)
    missing = evidence.missing(documents)
    asked = questions(found, entries, missing, settings, today, has_run=home.warehouse.exists())
    posts = Posts(documents)
    present = baseline.between_runs(home, found, items, documents, table)
    studio = fact_pages.studio_status(
        survey(StudioStore(entries), posts, today, suggestions=1).items,
        posts,
        found.facts,
        ages,
        table("post_metrics"),
        present.document_subjects,
        settings,
        today,
    )
    claims = [*found.facts, *found.candidates]
    suggestions = to_write(table("idea_suggestions"), posts, table("pillars"), entries, claims)
    best = standouts(documents, table("post_metrics"))
    of_team = (team.kept_sections(home), table("opinions"), table("audits"))
    listed, pillars = journal.listed_posts(published), table("document_pillars")
    months = journal.journal_pages(published, listed, facts, cited, pillars, best, table("remarks"))
    subjects = (table("pillars"), pillars, table("topics"), table("document_topics"))
    return months | {
        "topics.md": topics_page(*subjects, published, entries),
        "profile.md": fact_pages.profile_page(read_user_profile(home), found.facts, facts, cited),
        "operations.md": operations_page(found.facts, asked, studio, suggestions),
        "index.md": fact_pages.index_page(
            ages, facts, published, has_team=fact_pages.has_team_pages(home)
        ),
        "freshness.md": profile.freshness_page(
            ages.to_dicts(), team.section("freshness.md", *of_team)
        ),
        "contradictions.md": profile.contradictions_page(
            found.contradictions, team.section("contradictions.md", *of_team)
        ),
        "drift.md": drift.drift_page(present, baseline.shown(entries, present)),
    }
