"""What a data engineer would ask of the tables. Each check returns the rows that offend."""

import polars as pl

from brain_assets.steps import check
from second_brain.profile.evidence import published

QUOTED_OR_PATH = r"""['"“`].*['"”`]|\S*[/\\]\S*"""


@check("rejected_rows")
def every_row_was_read(rejected_rows: pl.DataFrame, imports: pl.DataFrame) -> pl.DataFrame:
    """Warns of rejected rows. A private file is named by its id in `imports`."""
    return _rejections(rejected_rows.filter(pl.col("position") > 0), imports)


@check("rejected_rows")
def every_file_was_read(rejected_rows: pl.DataFrame, imports: pl.DataFrame) -> pl.DataFrame:
    """Warns of files that cannot be read. A private file is named by its id in `imports`."""
    return _rejections(rejected_rows.filter(position=0), imports)


@check("freshness")
def no_source_is_stale(freshness: pl.DataFrame) -> pl.DataFrame:
    """Warns of platforms with no recent export or post."""
    return freshness.filter(kind="source", state="stale").select("label", "last_seen", "age_days")


@check("contradictions")
def none_is_open(contradictions: pl.DataFrame) -> pl.DataFrame:
    """Warns of facts in doubt, which `brain review` asks about."""
    return contradictions.filter(status="open").select("id", "slot", "old_seen", "new_seen")


@check("facts", blocking=True)
def each_has_evidence(facts: pl.DataFrame, citations: pl.DataFrame) -> pl.DataFrame:
    """Every fact must cite some evidence."""
    return facts.join(citations, left_on="id", right_on="subject_id", how="anti").select(
        "id", "slot"
    )


@check("evidence", blocking=True)
def quotes_are_verbatim(evidence: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    """Every quote from a document must be in the title or text of a published one."""
    texts = published(documents).select("title", "text", document_id="id")
    has_quote = pl.col("title", "text").str.contains(pl.col("quote"), literal=True)
    quoted = evidence.drop_nulls("document_id").join(texts, on="document_id", how="left")
    return quoted.filter(~pl.any_horizontal(has_quote.fill_null(False))).select("id", "document_id")


@check("citations", blocking=True)
def references_resolve(
    citations: pl.DataFrame,
    evidence: pl.DataFrame,
    facts: pl.DataFrame,
    candidates: pl.DataFrame,
    contradictions: pl.DataFrame,
    documents: pl.DataFrame,
    imports: pl.DataFrame,
    rejected_rows: pl.DataFrame,
    declarations: pl.DataFrame,
    claims: pl.DataFrame,
    document_topics: pl.DataFrame,
    document_pillars: pl.DataFrame,
    post_metrics: pl.DataFrame,
) -> pl.DataFrame:
    """Every id that one table has for a row of another must be found there."""
    subjects = pl.concat(one.select("id") for one in (facts, candidates, contradictions))
    references = {
        "citations.subject_id": (citations, subjects),
        "citations.evidence_id": (citations, evidence),
        "evidence.document_id": (evidence, documents),
        "claims.document_id": (claims, documents),
        "document_pillars.document_id": (document_pillars, documents),
        "document_topics.document_id": (document_topics, documents),
        "post_metrics.document_id": (post_metrics, documents),
        "documents.import_id": (documents, imports),
        "declarations.import_id": (declarations, imports),
        "rejected_rows.import_id": (rejected_rows, imports),
    }
    return pl.concat(
        child.select(id=column.partition(".")[2])
        .drop_nulls()
        .join(parent, on="id", how="anti")
        .with_columns(column=pl.lit(column))
        for column, (child, parent) in references.items()
    )


def _rejections(rows: pl.DataFrame, imports: pl.DataFrame) -> pl.DataFrame:
    """A reason can quote a cell or name a path, and the row may have been a private one."""
    names = imports.select("name", import_id="id")
    return rows.join(names, on="import_id", how="left", maintain_order="left").select(
        file=pl.when("is_private").then("import_id").otherwise("name"),
        line="position",
        reason=pl.col("reason").str.replace_all(f"(?s){QUOTED_OR_PATH}", "…"),
        import_id="import_id",
    )
