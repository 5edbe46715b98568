"""Which rows of `documents` are the owner's published writing.

This is narrower than `NOT is_private`, which also holds for a guest's post.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

IS_PUBLISHED = "(provenance = 'published' AND NOT is_private)"


def is_published() -> "pl.Expr":
    """`IS_PUBLISHED`, for a frame."""
    import polars as pl

    return pl.sql_expr(IS_PUBLISHED)
