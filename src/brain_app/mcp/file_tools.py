"""Tools for the brain's files and its git history."""

from typing import Annotated

from mcp.server import MCPServer
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import Field

from brain_app.mcp.results import ADDS, READS, Offset, brief, result
from second_brain.storage.home import Home


def register(server: MCPServer, home: Home) -> None:
    @server.tool(annotations=READS)
    def list_files(
        folder: str = "", offset: Offset = 0, limit: Annotated[int, Field(ge=1, le=500)] = 200
    ) -> CallToolResult:
        """List files in wiki/ (curated notes), raw/ (captures), brain/ (generated reports) and
        drafts/, or under one folder. To find something by what it says, use search."""
        from second_brain.vault import access

        return result(access.list_files(home, folder, offset, limit))

    @server.tool(annotations=READS)
    def read_file(path: str, offset: Offset = 0) -> CallToolResult:
        """Read a note, a report or a draft by its path in the brain, such as brain/voice.md. A
        long file comes in pages: read on from `next_offset`."""
        from second_brain.vault import access

        found = access.read_file(home, path, offset)
        texts = [found["content"]]
        if found["is_ai_draft"]:
            texts.append("[provenance: ai-draft. An agent wrote or edited this.]")
        if found["next_offset"]:
            texts.append(f"[The file goes on: read again with offset={found['next_offset']}.]")
        return result(found, *texts)

    @server.tool(annotations=ADDS)
    def write_file(path: str, content: str) -> CallToolResult:
        """Write a whole Markdown file in wiki/, raw/ or drafts/. It is marked ai-draft, also when
        you change the owner's note, so prefer a new note that links to theirs. What it replaces
        is kept at `earlier_version`."""
        from second_brain.vault import access

        return result(access.write_file(home, path, content))

    @server.tool(annotations=ToolAnnotations(destructive_hint=False))
    def commit(message: str = "") -> CallToolResult:
        """Commit the brain to git and sync it with its remote, if it has one. Call it once after
        a set of changes, and tell the owner of any conflict or file that was held back."""
        from second_brain.sync import exchange

        outcome = exchange.commit(home, message)
        return result(brief(outcome.as_dict()), outcome.describe())
