import pytest

from second_brain.errors import BrainError
from second_brain.storage import sandbox, warehouse


@pytest.fixture
def stocked(home):
    with warehouse.attach(home.warehouse, "READ_WRITE") as connection:
        connection.execute("""
            CREATE TABLE documents AS FROM (VALUES ('a', 'a post', false), ('b', 'zz secret', true))
                t(id, text, is_private);
            CREATE TABLE quotes AS FROM (VALUES ('a', 'post'), ('b', 'secret'), (NULL, 'told'))
                t(document_id, quote);
            COMMENT ON TABLE documents IS 'One piece of writing.'
        """)
    return home


def test_no_route_leads_to_a_private_row(stocked):
    [row] = sandbox.query(
        stocked,
        """SELECT (SELECT list(text) FROM "DOCUMENTS") AS plain,
            (SELECT list(quote ORDER BY quote) FROM query_table('quo' || 'tes')) AS dynamic,
            (SELECT stats(text) FROM documents LIMIT 1)::TEXT AS statistics,
            (SELECT list(stats) FROM pragma_storage_info('documents'))::TEXT AS storage,
            (SELECT list(path) FROM duckdb_databases() WHERE path IS NOT NULL) AS paths""",
    )["rows"]
    assert (row["plain"], row["dynamic"], row["paths"]) == (["a post"], ["post", "told"], None)
    assert "zz" not in str(row)


@pytest.mark.parametrize(
    "query",
    [
        "FROM brain.main.documents",
        "FROM read_blob('{root}/brain.duckdb')",
        "FROM read_text('{root}/brain.toml')",
        "FROM glob('{root}/*')",
        "ATTACH '{root}/brain.duckdb' AS again",
        "COPY documents TO '{root}/wiki/out.md'",
        "SET enable_external_access = true",
        "SELECT 1; DROP TABLE documents",
        "CREATE TABLE more AS FROM (PIVOT documents ON id)",
        "WITH p AS (PIVOT quotes ON quote) INSERT INTO quotes SELECT 1, 2 FROM p",
        "PIVOT documents ON id; DROP TABLE documents",
        "PIVOT read_text('{root}/brain.toml') ON content",
        "SELECT repeat('x', 3000000000)",
        "SELECT repeat('x', 100000)",
        "",
    ],
)
def test_anything_but_a_modest_select_is_refused(stocked, query):
    with pytest.raises(BrainError):
        sandbox.query(stocked, query.format(root=stocked.root))
    assert not list(stocked.wiki.iterdir())


def test_rows_and_time_are_limited(stocked):
    answer = sandbox.query(stocked, "FROM range(1000000000)")
    assert (len(answer["rows"]), answer["is_truncated"]) == (sandbox.MAX_ROWS, True)
    with pytest.raises(BrainError, match="took over 1 s"):
        sandbox.query(stocked, "SELECT sum(hash(range)) FROM range(1e13::BIGINT)", seconds=1)


def test_the_schema_can_be_explored_and_every_value_is_json(stocked):
    query = """SELECT comment, DATE '2026-01-02' AS day, 1.5 AS part, 'nan'::DOUBLE AS nan,
        MAP {DATE '2026-01-02': 1} AS map FROM duckdb_tables() WHERE comment IS NOT NULL"""
    [row] = sandbox.query(stocked, query)["rows"]
    assert [*row.values()] == ["One piece of writing.", "2026-01-02", 1.5, None, {"2026-01-02": 1}]


def test_before_the_first_run_it_says_what_to_do(home):
    with pytest.raises(BrainError, match="brain run"):
        sandbox.query(home, "SELECT 1")


@pytest.mark.parametrize(
    "query", ["PIVOT quotes ON quote;", "-- counts\nWITH p AS (PIVOT quotes ON quote) FROM p"]
)
def test_a_pivot_makes_columns_of_public_values_only(stocked, query):
    rows = sandbox.query(stocked, query)["rows"]
    assert sorted(rows, key=lambda row: row["told"]) == [
        {"document_id": "a", "post": 1, "told": 0},
        {"document_id": None, "post": 0, "told": 1},
    ]
