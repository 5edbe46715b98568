"""What Dagster is told about an asset. Its history is no place for private text."""

from collections.abc import Mapping
from typing import Any

import dagster as dg
import polars as pl

from brain_assets.steps import PageStep, TableStep

PREVIEW, ROWS = "preview", "rows"
WORDED = (PREVIEW, ROWS)
"""The labels that may hold published words, and so must go when any are withdrawn."""
PREVIEW_ROWS, OFFENDING_ROWS, CELL_LENGTH, PAGE_LINES = 5, 20, 160, 40


def declared(step: TableStep | PageStep) -> dict[str, Any]:
    if isinstance(step, PageStep):
        return {"path": ", ".join(f"brain/{owned}" for owned in step.owned)}
    columns = [
        dg.TableColumn(
            name,
            str(column.dtype.type).split("(")[0],
            column.description,
            dg.TableColumnConstraints(nullable=column.nullable, unique=column.unique),
        )
        for name, column in step.table.to_schema().columns.items()
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def materialised(step: TableStep | PageStep, made: Any, *, has_words: bool) -> dict[str, Any]:
    """Counts, and a preview where `forget` can reach the history to take it out again."""
    if isinstance(step, PageStep):
        return {"files": len(made or ())} | (_opening(made) if made and has_words else {})
    found: dict[str, Any] = {"dagster/row_count": made.height}
    public = made.filter(~pl.col("is_private")) if "is_private" in made.columns else made
    if has_words and step.has_preview and public.height:
        found[PREVIEW] = _table(public.head(PREVIEW_ROWS))
    return found


def offending(rows: pl.DataFrame) -> dict[str, Any]:
    found = {"offending_rows": dg.MetadataValue.int(rows.height)}
    return found | {ROWS: _table(rows.head(OFFENDING_ROWS))} if rows.height else found


def _opening(files: Mapping[str, str]) -> dict[str, Any]:
    text = files[max(files, key=lambda name: (name.endswith(".md"), "/" not in name, name))]
    lines = [line for line in text.splitlines() if not line.startswith("![")]
    return {PREVIEW: dg.MetadataValue.md("\n".join(lines[:PAGE_LINES]))}


def _table(rows: pl.DataFrame) -> dg.MetadataValue[Any]:
    def cell(value: object) -> Any:
        return (
            value if value is None or isinstance(value, int | float) else str(value)[:CELL_LENGTH]
        )

    records = [{name: cell(value) for name, value in row.items()} for row in rows.to_dicts()]
    schema = dg.TableSchema([dg.TableColumn(name) for name in rows.columns])
    return dg.MetadataValue.table(list(map(dg.TableRecord, records)), schema)
