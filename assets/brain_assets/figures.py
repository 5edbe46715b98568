"""How posts did, and who saw them."""

import polars as pl

from brain_assets.steps import table
from brain_schemas.figures import AudienceShare, DayFigure, PostFigures
from brain_schemas.tables.figures import DailyMetrics, Demographics, PostMetrics
from second_brain.ingest.catalog import Catalog
from second_brain.studio import metrics


@table(PostMetrics, "figures")
def post_metrics(records: Catalog, documents: pl.DataFrame, imports: pl.DataFrame) -> pl.DataFrame:
    return metrics.post_metrics(records.current(PostFigures), documents, imports)


@table(DailyMetrics, "figures")
def daily_metrics(records: Catalog) -> pl.DataFrame:
    return metrics.daily_metrics(records.current(DayFigure))


@table(Demographics, "figures")
def demographics(records: Catalog) -> pl.DataFrame:
    return metrics.demographics(records.current(AudienceShare))
