"""MCP tools to recall notes."""

from functools import cache
from typing import TYPE_CHECKING, Any

from mcp.server import MCPServer

from brain_app.mcp.file_tools import versions_seen
from brain_app.mcp.results import READS, Offset, brief, project_folder
from second_brain.storage.home import Home

if TYPE_CHECKING:
    from second_brain.search.view import SearchIndex

LATER = (
    "`later` are newer memories that may be on a hit's subject. If they conflict, the newer holds."
)


def register(server: MCPServer, home: Home) -> None:
    @cache
    def search_index() -> "SearchIndex":
        from second_brain.recall.searching import everything

        return everything(home, project_folder(), watch=True)

    @server.tool(annotations=READS)
    def search(
        query: str,
        limit: int = 10,
        place: str | None = None,
        tags: list[str] | None = None,
        since: str | None = None,
        until: str | None = None,
        include_drafts: bool = False,
        include_retired: bool = False,
        words: bool = False,
    ) -> dict[str, Any]:
        """Use before saying what the owner thinks, prefers, decided or wrote. Finds notes, \
memories, posts and decisions by meaning and by word; "quote" a phrase. Dates are like 2026-03. A \
filter alone lists the newest. An ai-draft hit is not the owner's word. Open a hit with get_note."""
        from second_brain.recall.searching import search

        hits, notices = search(
            search_index(),
            query,
            limit=limit,
            place=place,
            tags=tags or (),
            since=since,
            until=until,
            include_drafts=include_drafts,
            include_retired=include_retired,
            words=words,
        )
        notices += [LATER] * any("later" in hit for hit in hits)
        return {"hits": hits} | ({"notice": " ".join(notices)} if notices else {})

    @server.tool(annotations=READS)
    def get_note(name: str, offset: Offset = 0) -> dict[str, Any]:
        """Read a note or published document, with its links, dangling links and backlinks.

        `name` is a search hit's path, a file name, an alias, a title or an id. A long
        text comes in pages: read on from `next_offset`.
        """
        from second_brain.recall.searching import open_note
        from second_brain.vault.access import note_read, page_of

        note = open_note(search_index(), name)
        note_read(home, note["path"], offset, versions_seen(server))
        text, next_offset = page_of(note["text"], offset)
        return brief(note) | {"text": text, "next_offset": next_offset}
