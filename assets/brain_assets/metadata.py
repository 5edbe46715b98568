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
FIRST_COLUMNS = ("title", "text", "slot", "value", "quote")
"""What a row is known by comes before its ids, which would push it off the screen."""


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


def summary(step: TableStep | PageStep, made: Any) -> dict[str, Any]:
    """The `count` of rows or files, and a preview of what is public, ready for JSON."""
    if isinstance(step, PageStep):
        return {"count": len(made or ()), "text": _first_lines(made) if made else None}
    is_public = ~pl.col("is_private") if "is_private" in made.columns else pl.lit(True)
    public = made.lazy().filter(is_public & step.has_preview).head(PREVIEW_ROWS).collect()
    first = [name for name in FIRST_COLUMNS if name in made.columns]
    return {"count": made.height, "records": _records(public.select(*first, pl.exclude(first)))}


def materialised(found: Mapping[str, Any], *, is_computed: bool, has_words: bool) -> dict[str, Any]:
    """From a `summary`. It has words only where `forget` can reach the history to erase them."""
    count = "files" if "text" in found else "dagster/row_count"
    shown: dict[str, Any] = {count: found["count"], "recomputed": is_computed}
    if has_words and found.get("text"):
        shown[PREVIEW] = dg.MetadataValue.md(found["text"])
    elif has_words and found.get("records"):
        shown[PREVIEW] = _table(found["records"])
    return shown


def evaluation(
    asset: str, check: str, rows: pl.DataFrame, *, is_blocking: bool
) -> dg.AssetCheckEvaluation:
    shown: dict[str, Any] = {"offending_rows": dg.MetadataValue.int(rows.height)}
    if rows.height:
        shown[ROWS] = _table(_records(rows.head(OFFENDING_ROWS)))
    return dg.AssetCheckEvaluation(
        dg.AssetKey(asset),
        check,
        passed=rows.is_empty(),
        metadata=shown,
        severity=dg.AssetCheckSeverity.ERROR if is_blocking else dg.AssetCheckSeverity.WARN,
        blocking=is_blocking,
    )


def _first_lines(files: Mapping[str, str]) -> str:
    text = files[max(files, key=lambda name: (name.endswith(".md"), "/" not in name, name))]
    lines = [line for line in text.splitlines() if not line.startswith("![")]
    return "\n".join(lines[:PAGE_LINES])


def _records(rows: pl.DataFrame) -> list[dict[str, Any]]:
    def cell(value: object) -> Any:
        return (
            value if value is None or isinstance(value, int | float) else str(value)[:CELL_LENGTH]
        )

    return [{name: cell(value) for name, value in row.items()} for row in rows.to_dicts()]


def _table(records: list[dict[str, Any]]) -> dg.MetadataValue[Any]:
    schema = dg.TableSchema([dg.TableColumn(name) for name in records[0]])
    return dg.MetadataValue.table(list(map(dg.TableRecord, records)), schema)
