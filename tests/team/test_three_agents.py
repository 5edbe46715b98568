"""Three agents mend a sign-up form, each over its own MCP server, and all restart half way."""

import asyncio
import os
import sys
from contextlib import AsyncExitStack, asynccontextmanager

from mcp import Client, StdioServerParameters

NAMES = {"reviewer": "quality", "builder": "site", "writer": "docs"}


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(f"team_{tool}", arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def write(self, action, id="", **fields):
        return await self.call("write", action=action, id=id, fields=fields)

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(f"team_{tool}", arguments)
        assert result.is_error
        return result.content[0].text

    async def inbox(self):
        return [message["kind"] for message in (await self.call("me"))["inbox"]]


@asynccontextmanager
async def connected(home):
    words = ["-m", "brain_app", "mcp", "--dir", str(home.root)]
    server = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))
    async with AsyncExitStack() as stack:
        yield [Agent(await stack.enter_async_context(Client(server))) for _ in NAMES]


async def first_day(home):
    async with connected(home) as agents:
        for agent, (name, scope) in zip(agents, NAMES.items(), strict=True):
            await agent.call("join", name=name, scope=scope)
            assert (await agent.call("me"))["thread"]["name"] == name
        reviewer, builder, writer = agents
        assert "in use" in await writer.refusal("join", name="builder", resume=True)
        found = {"summary": "One fault", "findings": ["Errors are silent"]}
        await reviewer.write("audit", target="src/form.py", type="accessibility", **found)
        await reviewer.write("bulletin", text="@builder audit_1 has a finding for you.")
        assert await builder.inbox() == ["mention"]
        await builder.write("plan", title="Mend it", steps=["Announce errors"], targeting=["docs"])
        await builder.write("intent", text="Mend it", paths=["./src/form.py"], plan_id="plan_1")
        wide = await writer.write("intent", text="Reword messages", paths=["src/"])
        assert [one["thread"] for one in wide["collisions"]] == ["builder"]
        await writer.write("release", wide["id"])
        assert await builder.inbox() == ["mention"]
        asked = await builder.write("bulletin", text="Should I proceed with deploying it?")
        assert asked["lint"]["severity"] == "ok"
        return asked["request_id"]


async def second_day(home):
    async with connected(home) as agents:
        for agent, (name, scope) in zip(agents, NAMES.items(), strict=True):
            assert "team_join" in await agent.refusal("me")
            assert (await agent.call("join", name=name, resume=True))["scope"] == scope
        reviewer, builder, writer = agents
        assert await builder.inbox() == ["reply", "mention"]
        await builder.write("change_finding", "audit_1", number=1, status="fixed", evidence="3f9a")
        await builder.write("tick", "plan_1", evidence="3f9a")
        assert await reviewer.inbox() == await writer.inbox() == ["fyi"]
        await reviewer.write("change_finding", "audit_1", number=1, status="fixed")
        await reviewer.write("change_audit", "audit_1", status="closed")
        filters = {"search": "silent error", "scope": "quality"}
        return (await writer.call("query", what="audits", filters=filters))["items"]


def test_three_agents_finish_a_task_across_a_restart(home, brain, wait):
    request = asyncio.run(first_day(home))
    assert brain("team", "reply", request, "Yes, once the finding is fixed").status == 0
    wait(days=1)
    [audit] = asyncio.run(second_day(home))
    [finding] = audit["findings"]
    assert (audit["status"], finding["fixed_by"], finding["is_unconfirmed"]) == (
        "closed",
        "builder",
        False,
    )
    assert len(brain("team", "threads", "--json").json) == 3
