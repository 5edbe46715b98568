"""MCP tools to recall notes."""

from functools import cache
from typing import TYPE_CHECKING, Any

from mcp.server import MCPServer

from brain_app.mcp.file_tools import versions_seen
from brain_app.mcp.results import READS, Offset, brief
from second_brain.storage.home import Home

if TYPE_CHECKING:
    from second_brain.search.view import SearchIndex


def register(server: MCPServer, home: Home) -> None:
    @cache
    def search_index() -> "SearchIndex":
        from second_brain.search.view import SearchIndex

        return SearchIndex(home, watch=True)

    @server.tool(annotations=READS)
    def search(
        query: str,
        limit: int = 10,
        place: str | None = None,
        tags: list[str] | None = None,
        since: str | None = None,
        until: str | None = None,
        include_drafts: bool = False,
    ) -> dict[str, Any]:
        """Search the owner's notes, captures and published writing, best first.

        Give words, a plain question or a "quoted phrase". Matching is by word, so try synonyms if
        little comes back. `place` is wiki, raw, published or drafts; `since` and `until` are like
        2026-03-31, 2026-03 or 2026. An empty query lists the newest that pass the filters.
        A hit whose provenance is ai-draft is not the owner's word. Open a hit with `get_note`.
        """
        from second_brain.search.hits import search

        hits = search(
            search_index(),
            query,
            limit=limit,
            place=place,
            tags=tags or (),
            since=since,
            until=until,
            include_drafts=include_drafts,
        )
        return {"hits": hits}

    @server.tool(annotations=READS)
    def get_note(name: str, offset: Offset = 0) -> dict[str, Any]:
        """Read a note or published document, with its links, dangling links and backlinks.

        `name` is a search hit's path, a file name, an alias, a title or a document id. A long
        text comes in pages: read on from `next_offset`.
        """
        from second_brain.search.lookup import get_note
        from second_brain.vault.access import note_read, page_of

        note = get_note(search_index(), name)
        note_read(home, note["path"], offset, versions_seen(server))
        text, next_offset = page_of(note["text"], offset)
        return brief(note) | {"text": text, "next_offset": next_offset}
