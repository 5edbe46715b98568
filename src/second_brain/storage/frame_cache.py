"""Remembering what was worked out from each document, so that a run pays only for what is new."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from zlib import crc32

import polars as pl

from second_brain.storage import files
from second_brain.storage.home import Home
from second_brain.storage.ids import digest, make_id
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
    path = home.derived / "frames" / f"{name}.{make_id(_release(), given)}.parquet"
    keys = documents.select(document_id="id", _version="version")
    known = _load(path)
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
        with suppress(OSError):  # a full or read-only disk is no reason not to answer
            for old in path.parent.glob(f"{name}.*"):
                old.unlink(missing_ok=True)
            files.write(path, packed.getvalue())
            _sum_file(path).write_text(_checksum(packed.getvalue()))
    return result.filter("_found").drop("_version", "_found")


def _load(path: Path) -> pl.DataFrame | None:
    with suppress(OSError, UnicodeError):
        data = path.read_bytes()
        if _sum_file(path).read_text() == _checksum(data):
            return pl.read_parquet(data)
    return None


def _sum_file(path: Path) -> Path:
    return path.with_suffix(".sum")


def _checksum(data: bytes) -> str:
    return str(crc32(data))


@cache
def _release() -> str:
    return digest(f"{code_signature()} {pl.__version__}".encode())
