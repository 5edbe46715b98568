"""`brain memory`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from brain_app.cli.caller import is_agent
from brain_app.cli.command import Group, Output, arg, command
from second_brain.recall import memories, remembering
from second_brain.recall.memories import memory_line
from second_brain.storage.home import Home
from second_brain.storage.rows import Row

NAME = arg("name", metavar="ID", help="a memory's id or path")
NAMES = arg("names", nargs="+", metavar="ID", help="the id or path of each memory")
NONE = 'No memory stands here. Save one with `brain capture "…" --kind preference`.'


def _each(
    change: Callable[[Home, str], Row], args: Namespace, line: Callable[[Row], str] = memory_line
) -> Output:
    done = remembering.each_of(change, args.home, args.names)
    lines = [told for one in done for told in (line(one), *remembering.remarks(one))]
    return Output(done if args.names[1:] else done[0], "\n".join(lines))


@command(
    "brain memory list --all",
    arg("--all", action="store_true", help="also the superseded, retired and other repositories'"),
    arg(
        "--marked",
        action="store_true",
        help="only those that may be outdated, each under the newer",
    ),
)
def list_(args: Namespace) -> Output:
    """List the preferences and decisions that stand here, newest first."""
    rows = memories.list_memories(args.home, include_all=args.all)
    if args.marked:
        by_id = {row["id"]: row for row in rows}
        rows = [row for row in rows if row["newer"]]
        pairs = (f"{memory_line(by_id[row['newer']])}\n  {memory_line(row)}" for row in rows)
        return Output(rows, "\n".join(pairs) or "No memory is marked as outdated.")
    return Output(rows, "\n".join(map(memory_line, rows)) or NONE)


@command("brain memory show 1a2b3c4d", NAME)
def show(args: Namespace) -> Output:
    """Print a memory, with all that it replaced."""
    row = memories.show_memory(args.home, args.name)
    history = ["", "It replaced:", *map(memory_line, row["history"])] if row["history"] else []
    return Output(row, "\n".join([row["path"], memory_line(row), *history]))


@command("brain memory retire 1a2b3c4d 5e6f7a8b", NAMES)
def retire(args: Namespace) -> Output:
    """Take memories out of the context and of default search, keeping their notes."""
    return _each(partial(remembering.retire, by_agent=is_agent()), args)


@command("brain memory restore 1a2b3c4d", NAMES)
def restore(args: Namespace) -> Output:
    """Make retired, superseded or doubted memories stand again."""
    return _each(remembering.restore, args)


@command("brain memory forget 1a2b3c4d", NAMES)
def forget(args: Namespace) -> Output:
    """Erase memories' notes, with their earlier versions, index entries and vectors."""
    return _each(remembering.forget, args, "Forgot {0[forgotten]}.".format)


memory = Group(
    "The preferences and decisions that every session loads. `brain capture --kind` saves one.",
    {"list": list_, "show": show, "retire": retire, "restore": restore, "forget": forget},
    default="list",
)
