import os
import sys

import anyio
from mcp import ClientSession, StdioServerParameters, stdio_client


def test_an_agent_captures_finds_and_opens_a_note_over_stdio(home):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "brain_app", "mcp"], env=dict(os.environ)
    )

    async def converse():
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()

            async def call(tool, **arguments):
                return (await session.call_tool(tool, arguments)).structured_content

            assert await call("search", query="kiln") == {"hits": []}
            saved = await call("capture", text="The kiln cracked")
            [hit] = (await call("search", query="kiln", limit=5))["hits"]
            assert (hit["path"], hit["provenance"]) == (saved["path"], "ai-draft")
            (home.wiki / "repairs.md").write_text(f"[[{saved['path']}]]")
            note = await call("get_note", name=hit["path"])
            assert note["backlinks"] == [{"path": "wiki/repairs.md", "title": "repairs"}]
            missing = await session.call_tool("get_note", {"name": "../brain.toml"})
            assert missing.is_error
            assert "no note called" in missing.content[0].text

    anyio.run(converse)
