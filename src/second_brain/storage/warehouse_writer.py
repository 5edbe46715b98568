"""Writing a new warehouse file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import polars as pl

from brain_schemas.tables.base import Table
from second_brain.errors import BrainError
from second_brain.storage import files
from second_brain.storage.home import Home
from second_brain.storage.warehouse import attach, literal

# Users' own tools lag, and DuckDB 1.x cannot open the default format of 2.0.
STORAGE_VERSION = "v1.2.0"
LARGE_BYTES = 4_000_000


@contextmanager
def staging(home: Home) -> Iterator[Callable[[type[Table], pl.DataFrame], None]]:
    """Yield a way to add tables to a new file, which is swapped in whole if the block ends well.

    They are written on another thread, while the caller works out the next one.
    """
    from concurrent.futures import Future, ThreadPoolExecutor

    writes: list[Future[None]] = []
    with files.replacing(home.warehouse) as temporary:
        try:
            with (
                attach(temporary, f"STORAGE_VERSION '{STORAGE_VERSION}'") as connection,
                ThreadPoolExecutor(1) as writer,
            ):
                yield lambda *table: writes.append(writer.submit(_create, connection, *table))
                for write in writes:
                    write.result()
                connection.execute("CHECKPOINT brain")
        except duckdb.Error as error:
            raise BrainError(f"The warehouse could not be written: {error}") from None
        finally:
            Path(f"{temporary}.wal").unlink(missing_ok=True)
        temporary.chmod(0o400)  # a writer would leave a log that replays onto the next file
        Path(f"{home.warehouse}.wal").unlink(missing_ok=True)


class _ArrowStream:
    """Shows DuckDB a frame as a plain Arrow stream, which it reads without pyarrow."""

    def __init__(self, content: pl.DataFrame) -> None:
        self.__arrow_c_stream__ = content.__arrow_c_stream__


def _create(
    connection: duckdb.DuckDBPyConnection, table: type[Table], content: pl.DataFrame
) -> None:
    name = table.table_name()
    connection.register("incoming", _ArrowStream(content))
    statements = [
        f'CREATE OR REPLACE TABLE "{name}" AS FROM incoming',
        f'COMMENT ON TABLE "{name}" IS {literal(table.description())}',
        *(
            f'COMMENT ON COLUMN "{name}"."{column}" IS {literal(text)}'
            for column, text in table.column_descriptions().items()
        ),
    ]
    connection.execute(f"BEGIN; {';'.join(statements)}; COMMIT")
    if content.estimated_size() > LARGE_BYTES:
        connection.execute("CHECKPOINT brain")  # compress it now, not when everyone is waiting
    connection.unregister("incoming")
