"""`brain team`: a command for each operation in the table, with an option for each field."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from brain_app.cli.command import Argument, Command, Group, Output, arg, command, say
from brain_app.cli.display import printable
from brain_app.team.operation import KEY_TYPES, Operation, choices
from brain_app.team.table import OPERATIONS
from brain_schemas.team import MessageKind, NewThread, Severity
from second_brain.team import lint, threads
from second_brain.team.database import Page, Row
from second_brain.team.requests import parse

GROUPS = {
    "opinion": "State, challenge and renew opinions.",
    "audit": "Record audits, and see what has been audited.",
    "plan": "Upload plans, and tick their steps.",
    "intent": "Declare what you are about to work on.",
}


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) < 2**31:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


LIMIT = arg("--limit", type=_count, default=50, metavar="N", help="at most this many (default: 50)")
CHECK = arg("--check", action="store_true", help="only lint it; post nothing")
TOKEN_HELP = f"the thread's token (default: ${threads.TOKEN_VARIABLE})"
TOKEN = arg("--thread", "--token", dest="token", metavar="TOKEN", help=TOKEN_HELP)
# The fields whose option is not simply `--field-name`.
SPELLINGS = {
    "author": arg("--by", metavar="NAME"),
    "thread": arg("--by", metavar="NAME"),
    "tags": arg("--tag"),
    "findings": arg("--finding"),
    "steps": arg("--step"),
    "targeting": arg("--target"),
    "plan_id": arg("--plan", metavar="ID"),
    "supersedes": arg(metavar="ID"),
    "through": arg(metavar="ID"),
    "expires_in_days": arg(metavar="N"),
    "kind": arg(choices=choices(MessageKind)),
    "severity": arg(choices=choices(Severity)),
    "rule": arg(choices=list(lint.RULES)),
    "limit": LIMIT,
}


@command(
    "brain team join editor --scope newsletter --json",
    arg("name", metavar="NAME"),
    arg("--scope", help="what it works on (default: its name)"),
    arg("--new-token", action="store_true", help="replace the token of a thread that exists"),
)
def join(args: Namespace) -> Output:
    """Start a thread, and print its token."""
    new = parse(NewThread, name=args.name, scope=args.scope)
    joined = threads.join(args.home.require(), new, replace_token=args.new_token)
    say(
        f"{joined['name']} works in {joined['scope']}. Its token is shown only now: "
        f"keep it in {threads.TOKEN_VARIABLE}."
    )
    return Output(joined, joined["token"])


def _commands() -> dict[str, Command | Group]:
    top: dict[str, Command | Group] = {"join": join}
    grouped: dict[str, dict[str, Command]] = {name: {} for name in GROUPS}
    for operation in OPERATIONS:
        if not (words := [word for word in operation.command.split() if word.islower()]):
            continue
        example = f"brain team {' '.join(words)} {operation.example}".strip()
        arguments = list(_arguments(operation))
        declared = Command(operation.summary, example, arguments, partial(_run, operation))
        match words:
            case [name]:
                top[name] = declared
            case [group, name]:
                grouped[group][name] = declared
                top[group] = Group(GROUPS[group], grouped[group], default="list")
    return top


def _arguments(operation: Operation) -> Iterator[Argument]:
    for key in operation.keys:
        yield arg(key, type=KEY_TYPES[key], metavar=key.upper())
    for name, field in operation.request.model_fields.items():
        yield _argument(name, field, is_positional=name.upper() in operation.command.split())
    if operation.check:
        yield CHECK
    if operation.is_paged:
        yield LIMIT
    if operation.needs_thread or operation.takes_reader:
        yield TOKEN


def _argument(name: str, field: FieldInfo, *, is_positional: bool) -> Argument:
    flags, overrides = SPELLINGS.get(name, arg())
    flag = flags[0] if flags else f"--{name.replace('_', '-')}"
    about = field.description or ", ".join(choices(field.annotation))
    about = (about[:1].lower() + about[1:]).removesuffix(".").replace(". Default", "; default")
    options: dict[str, Any] = {"help": about, "metavar": flag[2:].upper()}
    if is_positional:
        return Argument(
            (name,), options | overrides | {"nargs": None if field.is_required() else "?"}
        )
    if field.annotation is bool:
        options = {"help": about, "action": "store_true"}
    elif _is_list(field.annotation):
        options |= {"help": f"{about} (repeatable)", "action": "append"}
    else:
        options["required"] = field.is_required()
    return arg(flag, dest=name, **options | overrides)


def _is_list(annotation: object) -> bool:
    return get_origin(annotation) is list or any(map(_is_list, get_args(annotation)))


def _run(operation: Operation, args: Namespace) -> Output:
    given = vars(args)
    caller = operation.identify(args.home, given.get("token"))
    fields = {name: given[name] for name in operation.request.model_fields}
    request = parse(operation.request, **fields)
    if operation.check and args.check:
        result = operation.check.perform(args.home, caller, given, request)
        _warn(result)
        return Output(result, operation.check.show(result), int(not result["ok"]))
    if operation.is_paged:
        rows = operation.perform(args.home, caller, given, request, Page(args.limit + 1))
        if len(rows) > args.limit:
            say(f"These are the first {args.limit}. Raise --limit for more.")
        answer = rows[: args.limit]
    else:
        answer = operation.perform(args.home, caller, given, request)
    if isinstance(answer, dict) and "lint" in answer:
        _warn(answer["lint"])
    return Output(answer, operation.show(answer))


def _warn(result: Row) -> None:
    """What lint had to say goes to standard error."""
    for warning in result["warnings"]:
        say(printable(f"warning: {warning['message']} {warning['recommendation']}"))
    if result["hint"]:
        say(printable(f"hint: {result['hint']}"))


team = Group("Shared memory for the agents that work for you.", _commands())
