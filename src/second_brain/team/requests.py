"""Checking what a caller typed against the shape of a request."""

from typing import TypeVar

from pydantic import ValidationError

from brain_schemas.team import TeamRequest
from second_brain.errors import BrainError
from second_brain.storage.settings import describe

R = TypeVar("R", bound=TeamRequest)


def parse(shape: type[R], /, **fields: object) -> R:
    """A request from the fields that are not None. A fault is one line that names its field."""
    try:
        return shape.model_validate({k: value for k, value in fields.items() if value is not None})
    except ValidationError as error:
        raise BrainError(f"{describe(error)}. Mend that field.") from None
