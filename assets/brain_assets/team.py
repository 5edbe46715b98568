"""Team memory in the warehouse, and its two pages. It is not in git, so its tables are private."""

import polars as pl

from brain_assets.steps import page, table
from brain_schemas.tables.team import Alerts, Audits, Opinions
from second_brain.render import team as pages
from second_brain.team.frames import TeamFrames


@table(Opinions, "team", has_preview=False)
def opinions(team_memory: TeamFrames) -> pl.DataFrame:
    return team_memory.opinions


@table(Audits, "team", has_preview=False)
def audits(team_memory: TeamFrames) -> pl.DataFrame:
    return team_memory.audits


@table(Alerts, "team", has_preview=False)
def alerts(team_memory: TeamFrames) -> pl.DataFrame:
    return team_memory.alerts


@page("opinions.md")
def opinions_md(kept_team_sections: pages.KeptSections, opinions: pl.DataFrame) -> str | None:
    """The opinions that stand, by scope. Left alone on a machine without team.sqlite."""
    return pages.opinions_page(opinions) if kept_team_sections is None else None


@page("audits.md")
def audits_md(kept_team_sections: pages.KeptSections, audits: pl.DataFrame) -> str | None:
    """The audits that stand, open ones first. Left alone on a machine without team.sqlite."""
    return pages.audits_page(audits) if kept_team_sections is None else None
