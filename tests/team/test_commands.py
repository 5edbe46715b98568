import asyncio
import shlex
import subprocess
import sys

import pytest
from mcp.server.mcpserver.exceptions import ToolError

from brain_app.cli.command import Group
from brain_app.cli.team import team
from brain_app.mcp.server import build_server

OWNERS = ("reply", "dismiss")


def examples(group):
    for declared in group.commands.values():
        yield from examples(declared) if isinstance(declared, Group) else [declared.example]


def test_every_example_in_the_help_runs(home, brain, monkeypatch):
    joining, *rest = (shlex.split(example)[1:] for example in examples(team))
    monkeypatch.setenv("BRAIN_TEAM_TOKEN", brain(*joining).json["token"])
    brain("team", "bulletin", "May I delete the archive?")
    for words in sorted(rest, key=lambda words: (words[1] in OWNERS, "supersede" in words)):
        if words[1] in OWNERS:
            monkeypatch.delenv("BRAIN_TEAM_TOKEN", raising=False)
        result = brain(*words)
        assert (result.status, bool(result.out)) == (0, True), (words, result.err)


def test_a_mistake_is_one_line_that_names_the_field(brain, ada):
    words = ("team", "opinion", "add", "Subject", "--rationale", "Why")
    assert "BRAIN_TEAM_TOKEN" in brain(*words).err
    result = brain(*words, "--confidence", "sure", "--thread", ada.token)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert result.err.startswith("brain: confidence:")


def test_lint_speaks_on_standard_error_and_a_block_fails(brain, ada):
    results = [brain("team", "bulletin", "Still working", "--thread", ada.token) for _ in range(4)]
    assert [result.status for result in results] == [0, 0, 0, 1]
    assert "heartbeat" in results[0].err and "lint_blocked" in results[3].err


def test_two_agents_share_one_mcp_server(home):
    server = build_server(home)

    def call(tool, **arguments):
        return asyncio.run(server.call_tool(f"team_{tool}", arguments)).structured_content

    ada, bo = (call("join", name=name, scope="site")["token"] for name in ("ada", "bo"))

    def write(token, action, id="", **fields):
        return call("write", action=action, id=id, fields=fields, token=token)

    held = write(ada, "opinion", subject="Serifs read well", rationale="Tested")["id"]
    write(bo, "challenge", held, reason="Not on phones")
    with pytest.raises(ToolError, match="Only its owner"):
        write(bo, "refresh", held)
    with pytest.raises(ToolError, match="needs an `id`"):
        write(ada, "refresh")
    with pytest.raises(ToolError, match="rationale"):
        write(ada, "opinion", subject="No reason given")
    assert not write(ada, "reaffirm", held, evidence=["survey.md"])["challengers"]
    assert write(ada, "supersede", held, rationale="Tested again")["version"] == 2
    audit = write(bo, "audit", target="blog", type="links", summary="One dead", findings=["404"])
    assert not write(bo, "change_finding", audit["id"], number=1, status="fixed")["open_findings"]
    assert write(bo, "change_audit", audit["id"], status="closed")["status"] == "closed"
    plan = write(bo, "plan", title="Tidy", steps=["Links"], targeting=["site"])["id"]
    assert write(bo, "tick", plan, evidence=["3f9a"])["notified"] == ["ada"]
    write(bo, "release", write(bo, "intent", text="Footer")["id"])
    assert not call("query", what="intents")["items"]
    assert write(ada, "heartbeat")["id"] and write(ada, "bulletin", text="Fonts are in")["id"]

    woken = call("me", token=ada)
    assert [message["kind"] for message in woken["inbox"]] == ["fyi"]
    assert [one["text"] for one in woken["bulletins"]] == ["Footer"]
    [opinion] = call("query", what="opinions", filters={"id": held})["items"]
    assert opinion["challenges"][0]["thread"] == "bo"
    with pytest.raises(ToolError, match="no filter"):
        call("query", what="inbox", filters={"severity": "high"}, token=bo)


def test_a_repeated_option_is_used_whole_or_refused(brain, ada, cy):
    ada.say("Out now"), cy.say("Footer fixed"), cy.say("Aside", scope="other")
    both = ("--scope", "newsletter", "--scope", "site")
    assert len(brain("team", "bulletins", *both, "--json").json) == 2
    for words in (("intent", "add", "Tidy"), ("bulletin", "News"), ("me",)):
        result = brain("team", *words, *both, "--thread", ada.token)
        assert (result.status, "--scope takes one value" in result.err) == (2, True)


def test_a_list_goes_on_from_its_cursor(brain, ada):
    ada.opine("One"), ada.opine("Two")
    cursor = brain("team", "opinion", "--limit", "1").err.split()[-1].rstrip(".")
    [rest] = brain("team", "opinion", "--cursor", cursor, "--json").json
    assert rest["subject"] == "One"


@pytest.mark.parametrize("words", ["me", "opinion list", "inbox"])
def test_reading_does_not_load_pydantic(home, ada, words):
    script = (
        "import sys; from brain_app.cli.main import main;"
        "sys.exit(main(sys.argv[1:]) or 'pydantic' in sys.modules)"
    )
    command = [sys.executable, "-c", script, "team", *words.split(), "--thread", ada.token]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0


def test_the_owner_sees_the_whole_of_a_request(brain, ada):
    text = f"May I {'tidy up and ' * 30}drop the database?"
    ada.say(text)
    assert text in brain("team", "inbox").out
