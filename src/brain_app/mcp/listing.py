"""A tool as it is listed. A model pays for every word of this in every conversation."""

from typing import Any

from mcp.types import Tool

EMPTY: tuple[object, ...] = (None, "", [], False)


def compact(tool: Tool) -> Tool:
    """Without the SDK's indentation, and the parts of its schemas that say nothing."""
    lines = (tool.description or "").split("\n")
    description = " ".join(f"\n{line}" if line[:2] == "- " else line.strip() for line in lines)
    says_more = tool.output_schema and tool.output_schema.get("properties")
    return tool.model_copy(
        update={
            "description": description.replace("  ", " ").replace(" \n", "\n").strip(),
            "input_schema": _plain(tool.input_schema),
            "output_schema": tool.output_schema if says_more else None,
        }
    )


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """An optional argument is one that may be left out: it needs no `null` and no empty default."""
    options = [one for one in schema.get("anyOf", ()) if one != {"type": "null"}]
    plain = {name: value for name, value in schema.items() if name != "title"}
    if len(options) == 1:
        del plain["anyOf"]
        plain = options[0] | plain
    if plain.get("default", True) in EMPTY:
        del plain["default"]
    if "properties" in plain:
        plain["properties"] = {name: _plain(one) for name, one in plain["properties"].items()}
    return plain
