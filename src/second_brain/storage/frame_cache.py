"""Remembering what was worked out from each document, so that a run pays only for what is new."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO

import polars as pl

from second_brain.storage import cache
from second_brain.storage.home import Home
from second_brain.storage.release import code_signature


def per_document(
    home: Home,
    name: str,
    documents: pl.DataFrame,
    compute: Callable[[pl.DataFrame], pl.DataFrame],
    *,
    given: object = None,
) -> pl.DataFrame:
    """`compute(documents)`, called only on the versions that it has not seen.

    `compute` must treat each document on its own, and return rows with a `document_id`. Their
    order across documents is not kept. A change to the installed code empties the cache, and so
    does one to `given`, which is whatever else the result depends on.
    """
    path, inputs = home.derived / "frames" / name, (code_signature(), pl.__version__, given)
    keys = documents.select(document_id="id", _version="version")
    stored = cache.read(path, inputs)
    known = pl.read_parquet(stored) if stored else None
    if known is None:
        kept, missing = [], documents
    else:
        kept = [known.join(keys, on=keys.columns, how="semi", maintain_order="left")]
        missing = documents.filter(~pl.col("version").is_in(kept[0]["_version"].implode()))
    if known is None or missing.height:
        # A document with no rows gets one of nulls, to record that it was seen.
        new = missing.select(document_id="id", _version="version").join(
            compute(missing).with_columns(_found=True),
            on="document_id",
            how="left",
            maintain_order="left_right",
        )
        kept.append(new)
    result = pl.concat(kept)
    if known is None or missing.height or known.height != result.height:
        packed = BytesIO()
        result.write_parquet(packed, compression="lz4", statistics=False)
        with suppress(OSError):  # files of earlier releases, which may quote withdrawn text
            for old in path.parent.glob(f"{name}.*"):
                old.unlink()
        cache.write(path, inputs, packed.getvalue())
    return result.filter("_found").drop("_version", "_found")
