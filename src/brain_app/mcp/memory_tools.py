"""Tools to remember something, and to take it back."""

from functools import partial
from typing import Any, Literal

from mcp.server import MCPServer
from mcp.types import CallToolResult

from brain_app.mcp.results import ADDS, CHANGES, brief, project_folder, result
from second_brain.storage.home import Home

Names = str | list[str]
ADVICE = (
    "The closest memories still stand. If this one contradicts any, call memories(retire=ID); "
    "`newer` is a guess that it does. Leave those that can hold beside it."
)


def _without_blanks(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value}


def _listed(names: Names | None) -> list[str]:
    return [*filter(None, [names] if isinstance(names, str) else names or [])]


def register(server: MCPServer, home: Home) -> None:
    @server.tool(annotations=ADDS)
    def capture(
        text: str,
        kind: Literal["preference", "decision"] | None = None,
        here: bool = False,
        replaces: Names | None = None,
        title: str | None = None,
        tags: list[str] | None = None,
    ) -> CallToolResult:
        """Use for "remember this", and when the owner states a preference or decision. With
        `kind`, later sessions load it: one sentence naming its subject, with `here` for this
        repository only. On a change of mind, `replaces` is the old id or path."""
        from second_brain.recall.remembering import remember

        saved = remember(
            home,
            text,
            "ai-draft",
            kind=kind,
            here=here,
            replaces=_listed(replaces),
            title=title,
            tags=tags or (),
            cwd=project_folder(),
        )
        if closest := saved.get("closest"):
            saved |= {"closest": [*map(_without_blanks, closest)], "advice": ADVICE}
        return result(saved)

    @server.tool(annotations=CHANGES)
    def memories(retire: Names = "", keep: Names = "", include_all: bool = False) -> CallToolResult:
        """List the preferences and decisions that stand here. `retire` some by id, or `keep` some \
that are wrongly marked as outdated."""
        from second_brain.recall import remembering
        from second_brain.recall.memories import list_memories, memory_line

        if retire or keep:
            keeping = partial(remembering.keep, cwd=project_folder())
            retiring = partial(remembering.retire, by_agent=True, cwd=project_folder())
            done = remembering.each_of(keeping, home, _listed(keep))
            done += remembering.each_of(retiring, home, _listed(retire))
            rows = [row for one in done for row in (one, *one.pop("closest"))]
        else:
            rows = list_memories(home, include_all=include_all, cwd=project_folder())
        lines = (line for row in rows for line in (memory_line(row), row.get("notice")))
        text = "\n".join(filter(None, lines)) or "None."
        return result(brief({"memories": [*map(_without_blanks, rows)]}), text)
