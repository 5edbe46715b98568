"""From documents to facts."""

import polars as pl

from brain_assets.factory import table_asset
from brain_schemas.ledger import UserProfileChange
from brain_schemas.tables.profile import (
    Candidates,
    Citations,
    Claims,
    Contradictions,
    Evidence,
    Facts,
    Freshness,
)
from second_brain.build import Build
from second_brain.profile import evidence as gathering
from second_brain.profile import freshness as aging
from second_brain.profile import live, owner
from second_brain.storage import ledger


@table_asset(Claims, "profile")
def claims(build: Build, documents: pl.DataFrame) -> pl.DataFrame:
    return gathering.claims(build.home, documents)


@table_asset(Evidence, "profile")
def evidence(
    build: Build,
    claims: pl.DataFrame,
    document_topics: pl.DataFrame,
    documents: pl.DataFrame,
    declarations: pl.DataFrame,
) -> pl.DataFrame:
    if (marks := owner.unrecorded_marks(build.home)) is not None:
        build.record(UserProfileChange(marks=marks))
    observed, lapsed = gathering.observed(ledger.read(build.home), documents)
    if lapsed:
        stored_ids = set(build.catalog.sightings.filter("is_current", folder="documents")["id"])
        gathering.retire(build.home, lapsed, documents, stored_ids, build.record)
    stored = gathering.gather(claims, document_topics, documents, declarations) + observed
    return gathering.to_frame(live.with_ledger(build.home, stored).items)


@table_asset(Facts, "profile", after=("evidence",))
def facts(build: Build) -> pl.DataFrame:
    return Facts.from_rows(build.resolution.facts)


@table_asset(Candidates, "profile", after=("evidence",))
def candidates(build: Build) -> pl.DataFrame:
    return Candidates.from_rows(build.resolution.candidates)


@table_asset(Contradictions, "profile", after=("evidence",))
def contradictions(build: Build) -> pl.DataFrame:
    return Contradictions.from_rows(build.resolution.contradictions)


@table_asset(Citations, "profile", after=("evidence",))
def citations(build: Build) -> pl.DataFrame:
    return Citations.from_rows(build.resolution.citations).unique().sort("*")


@table_asset(Freshness, "profile")
def freshness(
    build: Build, facts: pl.DataFrame, documents: pl.DataFrame, imports: pl.DataFrame
) -> pl.DataFrame:
    return aging.freshness(facts, documents, imports, build.settings, build.today)
