"""Team memory over HTTP: a route for each operation in the table."""

from collections.abc import Callable, Iterator
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import APIRouter, Query

from brain_app.team.operation import KEY_TYPES, Operation
from brain_app.team.table import OPERATIONS
from brain_app.web.access import Brain, Caller, LogPaging, Paging, ThreadOrOperator
from brain_schemas.team import Keywords, TeamRequest
from second_brain.storage.home import Home
from second_brain.team.database import EVERYTHING, Page
from second_brain.team.threads import VerifiedThread


def build_router() -> APIRouter:
    router = APIRouter()
    for operation in (operation for operation in OPERATIONS if operation.route):
        method, path = operation.route.split()
        is_judgement = path.startswith(("/opinions", "/audits"))
        router.add_api_route(
            path,
            _endpoint(operation),
            methods=[method],
            name=operation.name,
            description=operation.description,
            tags=["Opinions and audits" if is_judgement else "Threads and work"],
            response_model=operation.answer,
            response_model_exclude_unset=True,
        )
    return router


def _endpoint(operation: Operation) -> Callable[..., Any]:
    def endpoint(
        home: Home,
        caller: VerifiedThread | None = None,
        page: Page = EVERYTHING,
        body: TeamRequest | None = None,
        **given: Any,
    ) -> Any:
        keys = {key: given.pop(key) for key in operation.keys}
        return operation.perform(home, caller, keys, body or operation.request(**given), page)

    endpoint.__signature__ = Signature(list(_parameters(operation)))  # type: ignore[attr-defined]
    return endpoint


def _parameters(operation: Operation) -> Iterator[Parameter]:
    """What a handwritten endpoint would declare, for FastAPI to check and to document."""
    shape = operation.request
    yield _parameter("home", Brain)
    yield _parameter("caller", Caller if operation.needs_thread else ThreadOrOperator)
    if operation.is_paged:
        yield _parameter("page", LogPaging if operation.is_log else Paging)
    for key in operation.keys:
        yield _parameter(key, KEY_TYPES[key])
    if issubclass(shape, Keywords):
        for name, field in shape.model_fields.items():
            query = Annotated[field.rebuild_annotation(), Query(description=field.description)]  # type: ignore[valid-type]
            yield _parameter(name, query, field.default)
    elif operation.route.startswith("PATCH") or any(
        field.is_required() for field in shape.model_fields.values()
    ):
        yield _parameter("body", shape)
    else:
        yield _parameter("body", shape | None, None)


def _parameter(name: str, annotation: object, default: object = Parameter.empty) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
