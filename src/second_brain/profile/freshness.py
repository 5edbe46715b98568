"""How long ago each fact and source was last renewed."""

from datetime import date

import polars as pl

from brain_schemas.settings import Settings
from brain_schemas.tables.profile import Freshness


def freshness(
    facts: pl.DataFrame,
    documents: pl.DataFrame,
    imports: pl.DataFrame,
    settings: Settings,
    today: date,
) -> pl.DataFrame:
    active = facts.filter(pl.col("status") == "active").select(
        "id", "slot", "last_seen", kind=pl.lit("fact"), label=pl.format("{}: {}", "slot", "value")
    )
    dates = pl.concat(
        [
            documents.filter(~pl.col("is_private")).select("source", at="published_at"),
            imports.filter(~pl.col("is_private"), "is_dated").select("source", at="exported_at"),
        ]
    ).drop_nulls()
    sources = (
        dates.group_by("source")
        .agg(last_seen=pl.col("at").max().dt.date().clip(upper_bound=today))
        .sort("source")
        .select(
            pl.format("source:{}", "source").alias("id"),
            pl.lit("source").alias("slot"),
            "last_seen",
            kind=pl.lit("source"),
            label="source",
        )
    )
    rows = pl.concat([sources, active]).to_dicts()
    for row in rows:
        row["age_days"] = max((today - row["last_seen"]).days, 0)
        row["state"] = settings.state_at(row["slot"], row["age_days"])
    return Freshness.from_rows(rows)


def source_summary(ages: pl.DataFrame, published: pl.DataFrame) -> pl.DataFrame:
    """Each source's freshness, beside how much it has published."""
    counts = published.group_by(label="source").agg(
        documents=pl.len(), stories=pl.col("story_id").n_unique(), first=pl.min("published_at")
    )
    sources = ages.filter(pl.col("kind") == "source")
    return sources.join(counts, on="label", how="left").sort("label")
