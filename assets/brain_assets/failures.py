"""What Dagster is told when a step raises. An exception's text can quote any row or file."""

from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from second_brain.errors import BrainError


class StepError(Exception):
    """Has the traceback of the `original`, which only a caller in this process can read."""

    def __init__(self, original: BaseException) -> None:
        super().__init__(_described(original))
        self.original = original


@contextmanager
def without_private_text() -> Iterator[None]:
    try:
        yield
    except (Exception, pl.exceptions.PanicException) as original:
        error = StepError(original).with_traceback(original.__traceback__)
        try:
            raise error from None
        finally:
            error.__context__ = None  # Dagster records the whole chain


def _described(error: BaseException) -> str:
    if isinstance(error, BrainError):  # written for the owner
        return str(error)
    reason = f": {error.strerror}" if isinstance(error, OSError) and error.errno else ""
    return f"{type(error).__name__}{reason}. `brain run` prints the rest, which may be private."
