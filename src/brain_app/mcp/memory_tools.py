"""Tools to remember something, and to take it back."""

from typing import Literal

from mcp.server import MCPServer
from mcp.types import CallToolResult

from brain_app.cli.display import to_json
from brain_app.mcp.results import ADDS, brief, result
from second_brain.storage.home import Home


def register(server: MCPServer, home: Home) -> None:
    @server.tool(annotations=ADDS)
    def capture(
        text: str,
        kind: Literal["preference", "decision"] | None = None,
        here: bool = False,
        replaces: str | list[str] | None = None,
        title: str | None = None,
        tags: list[str] | None = None,
    ) -> CallToolResult:
        """Remember this. With `kind`, later sessions load it: one sentence naming its subject, with
        `here` for this repository only. On a change of mind, `replaces` is the old id or path."""
        from second_brain.recall.remembering import remarks, remember

        names = [replaces] if isinstance(replaces, str) else replaces or []
        saved = remember(
            home,
            text,
            "ai-draft",
            kind=kind,
            here=here,
            replaces=[name for name in names if name],
            title=title,
            tags=tags or (),
        )
        advice = remarks(saved, "`memories(retire=ID)`")
        return result(saved, to_json(saved), *filter(None, ["\n".join(advice)]))

    @server.tool(annotations=ADDS)
    def memories(retire: str = "", include_all: bool = False) -> CallToolResult:
        """List the preferences and decisions that stand here, or `retire` one by id."""
        from second_brain.recall import remembering
        from second_brain.recall.memories import list_memories, memory_line

        if retire:
            rows = [remembering.retire(home, retire, by_agent=True)]
        else:
            rows = list_memories(home, include_all=include_all)
        return result(brief({"memories": rows}), "\n".join(map(memory_line, rows)) or "None.")
