"""What an entry in the table of team operations says, and how it is carried out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, Literal, get_args, get_origin

from brain_schemas.team import Keywords, TeamRequest
from second_brain.storage.home import Home
from second_brain.team import threads
from second_brain.team.database import EVERYTHING, Page
from second_brain.team.threads import VerifiedThread

KEY_TYPES = {"id": str, "number": int}


@dataclass(frozen=True)
class Operation:
    """One thing that team memory does. An interface that it does not name does not offer it.

    `run` takes the brain, the calling `thread` if it needs one, the keys in the route, and the
    request. It is also given a `reader` (a thread, or None for the owner) or a `page` if it has a
    parameter of that name.
    """

    name: str
    run: Callable[..., Any]
    request: type[TeamRequest] = Keywords
    answer: Any = None
    _: KW_ONLY
    summary: str
    note: str = ""
    """What MCP and HTTP add to the summary."""
    route: str = ""
    """The method and the path below /api."""
    is_log: bool = False
    """Whether the list grows without end, so that HTTP pages it by default."""
    mcp: str = ""
    """The `what` of `team_query` for a GET, or else the `action` of `team_write`."""
    command: str = ""
    """The words after `brain team`, then in capitals the keys and fields that are positional."""
    example: str = ""
    show: Callable[[Any], str] = str
    check: "Operation | None" = None
    """What the command does with `--check`."""

    @property
    def description(self) -> str:
        return f"{self.summary} {self.note}".strip()

    @property
    def keys(self) -> list[str]:
        """What names the record that it acts on."""
        return re.findall(r"\{(\w+)\}", self.route)

    @cached_property
    def parameters(self) -> Mapping[str, Parameter]:
        return signature(self.run).parameters

    @property
    def needs_thread(self) -> bool:
        thread = self.parameters.get("thread")
        return thread is not None and thread.default is Parameter.empty

    @property
    def takes_reader(self) -> bool:
        return "reader" in self.parameters

    @property
    def is_paged(self) -> bool:
        return "page" in self.parameters

    def identify(self, home: Home, token: str | None) -> VerifiedThread | None:
        """Who calls on the owner's machine, where a token can also come from the environment."""
        if self.needs_thread:
            return threads.caller(home, token)
        return threads.reader(home, token) if self.takes_reader else None

    def perform(
        self,
        home: Home,
        caller: VerifiedThread | None,
        keys: Mapping[str, object],
        request: TeamRequest,
        page: Page = EVERYTHING,
    ) -> Any:
        given = [*([caller] if self.needs_thread else []), *(keys[key] for key in self.keys)]
        offered = {"reader": caller, "page": page}
        named = {name: value for name, value in offered.items() if name in self.parameters}
        if isinstance(request, Keywords):
            return self.run(home, *given, **named, **request.model_dump(exclude_none=True))
        return self.run(home, *given, request, **named)


def choices(annotation: object) -> list[str]:
    """The values that a field's type allows, where it lists them."""
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [value for part in get_args(annotation) for value in choices(part)]
