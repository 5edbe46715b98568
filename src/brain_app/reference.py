"""The CLI and MCP references, from the code: `python -m brain_app.reference docs`."""

import asyncio
import inspect
import sys
from argparse import SUPPRESS
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from brain_app import ledger_reference
from brain_app.cli.command import Argument, Command, Group
from brain_app.cli.registry import AREAS, load
from brain_app.mcp.server import build_server
from second_brain.storage import files
from second_brain.storage.home import Home

CLI_OPENING = """\
# Command reference

Generated from the help text by `make docs`. Every command takes `--dir FOLDER` and `--json` after
its name. Data goes to standard output and messages to standard error. A mistake gets one line and
exit status 1, or 2 where the command line itself is wrong."""
MCP_OPENING = """\
# MCP tool reference

Generated from the server by `make docs`. [agents.md](agents.md) has the set-up, and what an agent
can and cannot reach. Arguments in bold are required."""


def pages() -> dict[str, str]:
    return {
        "ledger.md": ledger_reference.page(),
        "cli.md": "\n\n".join(_cli()) + "\n",
        "mcp.md": "\n\n".join(_mcp()) + "\n",
    }


def _cli() -> Iterator[str]:
    yield CLI_OPENING
    for area, commands in AREAS.items():
        yield f"## {area}"
        for name in commands:
            yield from _command(f"brain {name}", load(name))


def _command(name: str, declared: Command | Group) -> Iterator[str]:
    if isinstance(declared, Group):
        for word, member in declared.commands.items():
            yield from _command(f"{name} {word}", member)
        return
    yield f"### `{name}`"
    yield inspect.cleandoc(declared.summary)
    yield f"```sh\n{declared.example}\n```"
    shown = [one for one in declared.arguments if one.options.get("help") != SUPPRESS]
    if shown:
        yield _table("Argument", [(_usage(one), _help(one)) for one in shown])


def _usage(argument: Argument) -> str:
    name, options = argument.names[-1], argument.options
    value = options.get("metavar") or name.lstrip("-").upper().replace("-", "_")
    if "choices" in options and "metavar" not in options:
        value = "|".join(options["choices"])
    if name.startswith("-"):
        is_flag = str(options.get("action", "")).startswith("store_")
        return f"`{name}`" if is_flag else f"`{name} {value}`"
    shapes = {"*": f"[{value}…]", "+": f"{value}…", "?": f"[{value}]"}
    return f"`{shapes.get(options.get('nargs', ''), value)}`"


def _help(argument: Argument) -> str:
    return str(argument.options.get("help", "") % argument.options)


def _mcp() -> Iterator[str]:
    yield MCP_OPENING
    tools = asyncio.run(build_server(Home(Path("unused")), "all").list_tools())
    for tool in sorted(tools, key=lambda tool: tool.name):
        yield f"## `{tool.name}`"
        yield inspect.cleandoc(tool.description or "")
        required = tool.input_schema.get("required", ())
        rows = [
            (f"**`{name}`**" if name in required else f"`{name}`", _about(schema))
            for name, schema in tool.input_schema.get("properties", {}).items()
        ]
        if rows:
            yield _table("Argument", rows)


def _about(schema: dict[str, Any]) -> str:
    options = [one for one in schema.get("anyOf", [schema]) if one.get("type") != "null"]
    kinds = [
        ", ".join(map(str, one.get("enum", ()))) or one.get("type", "object") for one in options
    ]
    default = f" (default: {schema['default']})" if schema.get("default") else ""
    return f"{' or '.join(kinds)}{default}. {schema.get('description', '')}".strip()


def _table(heading: str, rows: list[tuple[str, str]]) -> str:
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    return "\n".join([f"| {heading} | |", "|---|---|", *(f"| {a} | {b} |" for a, b in cells)])


if __name__ == "__main__":
    for page, text in pages().items():
        files.write(Path(sys.argv[1], page), text)
