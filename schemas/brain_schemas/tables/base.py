"""What every table's declaration has in common."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterable, Mapping
from typing import Any, get_args

import pandera.polars as pa
import polars as pl
from pandera.errors import SchemaErrors


def column(description: str, *, one_of: object = None, **checks: Any) -> Any:
    """A described column. `one_of` is a `Literal` type; the rest goes to `pandera.Field`."""
    if one_of is not None:
        checks["isin"] = get_args(one_of)
    return pa.Field(description=description, **checks)


class Table(pa.DataFrameModel):
    """A table, named after its class in snake case. The docstring says what one row is.

    Rows where a column called `is_private` is true are never shown to an agent.
    """

    class Config:
        strict = True

    @classmethod
    def table_name(cls) -> str:
        return "".join(f"_{c.lower()}" if c.isupper() else c for c in cls.__name__).lstrip("_")

    @classmethod
    def description(cls) -> str:
        return inspect.getdoc(cls) or ""

    @classmethod
    def column_descriptions(cls) -> dict[str, str]:
        return {name: c.description or "" for name, c in cls.to_schema().columns.items()}

    @classmethod
    def polars_schema(cls) -> pl.Schema:
        return pl.Schema({name: c.dtype.type for name, c in cls.to_schema().columns.items()})

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[str, Any]] = ()) -> pl.DataFrame:
        """A frame with this table's columns. Other keys are left out."""
        return pl.DataFrame(list(rows), schema=cls.polars_schema())

    @classmethod
    def conform(cls, frame: pl.DataFrame) -> pl.DataFrame:
        """Just this table's columns, in its order. A wrong type is left for `failures` to find.

        Only Polars' narrow counts, and columns of nothing but nulls, are given the declared type.
        """
        found = frame.schema
        return frame.select(
            pl.col(name).cast(dtype)
            if found[name] == pl.Null or (found[name].is_integer() and dtype.is_integer())
            else name
            for name, dtype in cls.polars_schema().items()
            if name in found
        )

    @classmethod
    def failures(cls, frame: pl.DataFrame) -> pl.DataFrame:
        """The `column`, `check` and row `index` of each breach of this schema, and no values."""
        try:
            cls.validate(frame, lazy=True)
        except SchemaErrors as errors:
            found: pl.DataFrame = errors.failure_cases.select("column", "check", "index")
            return found
        return pl.DataFrame()


def all_tables() -> dict[str, type[Table]]:
    """Every declared table, by name."""
    package = importlib.import_module("brain_schemas.tables")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
    return {table.table_name(): table for table in Table.__subclasses__()}
