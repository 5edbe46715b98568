"""The owner's pillars, which are listed with the studio's tools."""

from typing import Literal

from mcp.server import MCPServer
from mcp.types import CallToolResult

from brain_app.mcp import results
from brain_app.mcp.results import CHANGES, result
from brain_app.mcp.studio_tools import AGENT
from second_brain.storage.home import Home

GROUP = "studio"
MOST_POSTS = 50


def register(server: MCPServer, home: Home) -> None:
    @server.tool(annotations=CHANGES)
    def topic(
        action: Literal["list", "posts", "move", "rename", "merge", "hide", "restore"] = "list",
        name: str = "",
        to: str = "",
    ) -> CallToolResult:
        """List the owner's pillars (lasting subjects) and phrases. If they ask, change the one
        with this `name` or id: `to` is its new name, or the topic to merge it into. `move` takes
        a post's id, and a pillar or "none"."""
        from brain_pipelines import runs
        from second_brain.recall import topics

        if action == "list":
            return result(results.brief({"topics": topics.list_topics(home, include_changed=True)}))
        if action == "posts":
            return result(results.brief({"posts": topics.pillar_posts(home, name)[:MOST_POSTS]}))
        done = {
            "move": lambda: topics.move(home, name, to, AGENT),
            "rename": lambda: topics.rename(home, name, to, AGENT),
            "merge": lambda: topics.merge(home, name, to, AGENT),
            "hide": lambda: topics.hide(home, name, AGENT),
            "restore": lambda: topics.restore(home, name, AGENT),
        }[action]()
        return result(done | {"rescued": runs.rebuild(home)})
