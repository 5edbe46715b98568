import duckdb
import polars as pl

from second_brain.storage.published import IS_PUBLISHED, is_published


def test_sql_and_polars_both_leave_out_guests_drafts_and_whatever_is_private():
    rows = [
        ("post", "published", False),
        ("guest", "human", False),
        ("note", "human", True),
        ("chat", "ai-draft", True),
        ("moved by hand", "published", True),
    ]
    frame = pl.DataFrame(rows, schema=["id", "provenance", "is_private"], orient="row")
    assert frame.filter(is_published())["id"].to_list() == ["post"]
    query = f"SELECT id FROM (VALUES {str(rows)[1:-1]}) t(id, provenance, is_private)"
    assert duckdb.sql(f"{query} WHERE {IS_PUBLISHED}").fetchall() == [("post",)]
