"""How each post did against what was usual in its time."""

import polars as pl

from second_brain.studio import performance

COLUMNS = pl.Schema(
    {"document_id": pl.String, "measure": pl.String, "value": pl.Int64, "times_usual": pl.Float64}
)
NOTABLE = 1.2


def standouts(documents: pl.DataFrame, post_metrics: pl.DataFrame) -> pl.DataFrame:
    """The posts that did better than usual, best first, where there are enough to say."""
    no_topics = pl.DataFrame(schema=dict.fromkeys(("document_id", "topic", "pillar"), pl.String))
    found = [
        one.posts.with_columns(document_id="id", measure=pl.lit(one.measure)).select(*COLUMNS)
        for one in performance.analyse(documents, post_metrics, no_topics)
        if one.posts.height >= performance.LEAST_POSTS
    ]
    return (
        pl.concat([pl.DataFrame(schema=COLUMNS), *found], how="vertical_relaxed")
        .filter(pl.col("times_usual") >= NOTABLE)
        .sort("times_usual", "document_id", descending=True)
    )
