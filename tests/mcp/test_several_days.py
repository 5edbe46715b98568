"""A developer's week through the official client: remember, reverse, and ask in other words."""

import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from second_brain.storage.git import git

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def session(home, tmp_path):
    """The server as the plugin starts it, which need not be in the project's folder."""
    for name in ("shop", "blog"):
        git(tmp_path, "init", "--quiet", name)

    def start(day, repository):
        given = {
            "BRAIN_NOW": f"2026-06-{day}T09:00",
            "CLAUDE_PROJECT_DIR": str(tmp_path / repository),
        }
        env = os.environ | given
        arguments = {"args": ["-m", "brain_app", "mcp"], "cwd": tmp_path, "env": env}
        return Client(StdioServerParameters(command=sys.executable, **arguments))

    return start


async def call(client, tool, **arguments):
    answer = await client.call_tool(tool, arguments)
    assert not answer.is_error, answer.content
    return answer.structured_content


async def three_days(session, questions):
    async with session(15, "shop") as client:
        npm = await call(client, "capture", text="Install packages with npm", kind="preference")
        here = {"kind": "decision", "here": True}
        database = await call(client, "capture", text="Orders are stored in Postgres", **here)
        fly = await call(client, "capture", text="The shop is deployed to Fly", **here)

    async with session(16, "shop") as client:
        assert "2026-06-15 decision, in shop, saved by an agent: Orders" in str(
            await call(client, "context")
        )
        sqlite = await call(
            client, "capture", text="Orders are stored in SQLite", replaces=database["id"]
        )
        pnpm = await call(client, "capture", text="Install packages with pnpm", kind="preference")
        assert pnpm["closest"][0]["path"] == npm["path"]
        assert "retire" in pnpm["advice"]
        await call(client, "memories", retire=npm["id"])
        hetzner = await call(client, "capture", text="The shop is deployed to Hetzner", **here)

    async with session(17, "shop") as client:
        text = (await call(client, "context"))["text"]
        assert "Postgres" not in text
        assert "with npm" not in text
        assert text.index("Hetzner") < text.index("may be outdated") < text.index("Fly")
        for question, wanted in zip(questions, (sqlite, pnpm, hetzner), strict=True):
            paths = [hit["path"] for hit in (await call(client, "search", query=question))["hits"]]
            assert paths[0] == wanted["path"], question
            assert not {npm["path"], database["path"]} & set(paths)
        assert fly["path"] in paths
        assert f"1 memory may be outdated ({fly['id']})" in text
        assert (await client.call_tool("memories", {"keep": npm["id"]})).is_error
        await call(client, "memories", keep=fly["id"])
        assert "may be outdated" not in (await call(client, "context"))["text"]
        await call(client, "memories", retire=[fly["id"], sqlite["id"]])
        standing = (await call(client, "memories"))["memories"]
        assert [one["id"] for one in standing] == [hetzner["id"], pnpm["id"]]
        past = await call(client, "search", query="Postgres", include_retired=True)
        assert database["path"] in [hit["path"] for hit in past["hits"]]

    async with session(18, "blog") as client:
        assert [one["id"] for one in (await call(client, "memories"))["memories"]] == [pnpm["id"]]


async def test_by_words(session):
    await three_days(session, ["where are orders stored?", "install packages", "deployed where?"])


async def test_in_other_words(encoder, session):
    asked = ["which database holds purchases?", "adding a dependency", "who hosts the website?"]
    await three_days(session, asked)


@pytest.mark.parametrize("reading", [("read_file", "path"), ("get_note", "name")])
async def test_two_agents_cannot_erase_each_other(session, home, reading):
    path, (tool, argument) = "wiki/plan.md", reading
    (home.root / path).write_text("The owner's line\n")
    async with session(15, "shop") as first, session(15, "blog") as second:
        unread = await first.call_tool("write_file", {"path": path, "content": "Erased"})
        assert "have not read" in unread.content[0].text
        await call(second, tool, **{argument: path})
        await call(first, "edit_file", path=path, append="The first agent's")
        refused = await second.call_tool("write_file", {"path": path, "content": "Erased"})
        assert "changed since you read" in refused.content[0].text
        await call(second, "edit_file", path=path, old="first", new="other")
        await call(second, "edit_file", path=path, move_to="wiki/goals.md")
        assert (await second.call_tool("edit_file", {"path": path, "old": "line"})).is_error
    assert (home.wiki / "goals.md").read_text().endswith("owner's line\n\nThe other agent's\n")
