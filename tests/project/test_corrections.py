import json

import pytest

from second_brain.project.corrections import corrections_in
from second_brain.project.lessons import lesson_in

AGENT = {"type": "assistant", "message": {"content": [{"type": "text", "text": "Never do that."}]}}


def person(content, **flags):
    return {"type": "user", "message": {"role": "user", "content": content}, **flags}


def end_session(repo, tmp_path, lines):
    transcript = tmp_path / "transcript.jsonl"
    transcript.write_text("\n".join(map(json.dumps, lines)) + '\n{"type": "user", "mess')
    event = json.dumps({"cwd": str(repo.root / "shop"), "transcript_path": str(transcript)})
    done = repo.process("hook", "session-end", input=event.encode(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_only_the_persons_corrections_are_staged_and_only_once(repo, tmp_path):
    other = "No, never use the other thing."
    lines = [
        person("Don't change anything yet, and read the code."),
        AGENT,
        *(person(other, **{flag: True}) for flag in ("isMeta", "isSidechain", "isCompactSummary")),
        person([{"type": "tool_result", "content": other}]),
        person(f"<command-name>/x</command-name>\n{other}"),
        person(f"<system-reminder>\n{other}</system-reminder>Thanks"),
        person([{"type": "text", "text": "No, use cents. The token=abcd1234 is for tests."}]),
        ["user"],
    ]
    end_session(repo, tmp_path, lines)
    [candidate] = repo("staged", "--json").json
    assert candidate["note"] == "No, use cents. The token=[redacted] is for tests."
    repo("drop", candidate["id"])
    end_session(repo, tmp_path, lines)
    assert repo("staged", "--json").json == []


def test_the_hook_is_silent_without_a_project_brain(bare, tmp_path):
    end_session(bare, tmp_path, [AGENT, person("No, use cents for money.")])
    assert not (bare.root / ".brain").exists()


@pytest.mark.parametrize("given", [b"", b"\xff", b"[]", b'{"transcript_path": "gone"}'])
def test_the_hook_fails_open(repo, given):
    done = repo.process("hook", "session-end", input=given)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    ("message", "is_correction"),
    [
        ("Don’t mock the database in these tests", True),
        ("Looks good. But we never commit generated files.", True),
        ("use pnpm instead of npm", True),
        ("ugh. again: snake_case for columns", True),
        ("imports go at the top", True),
        ("make sure every endpoint has a test", True),
        ("make sure all the tests pass", False),
        ("staging shares a db with prod so be careful with migrations", True),
        ("That's wrong, the ids are strings", True),
        ("No problem, carry on with it", False),
        ("No, that's fine as it is", False),
        ("Should we use pnpm instead of npm?", False),
        ("Now add a test for the refund", False),
        ("Here is the log:\n```\nNever call this twice in a row\n```", False),
        ("no.", False),
    ],
)
def test_corrections_are_told_from_conversation(message, is_correction):
    assert bool(lesson_in(message)) == is_correction


def test_refusals_and_queued_messages_are_the_persons_words_too(tmp_path):
    def refused(words, **fields):
        said = (
            f"The user doesn't want to proceed. To tell you how to proceed, the user said:\n{words}"
        )
        return person([{"type": "tool_result", "content": said, **fields}], toolUseResult="Error")

    def queued(prompt, **fields):
        attachment = {"type": "queued_command", "prompt": prompt, **fields}
        return {"type": "attachment", "attachment": attachment}

    other = "No, never use the other thing."
    note = "\n\nNote: The user's next message may contain a correction."
    lines = [
        AGENT,
        refused(f"No, we never use yarn here.{note}", is_error=True),
        refused(other),  # a file that a tool read
        queued([{"type": "text", "text": "Don't edit the lock file."}], commandMode="prompt"),
        queued(other, commandMode="task-notification"),
        queued(other, origin={"kind": "peer"}),
    ]
    transcript = tmp_path / "transcript.jsonl"
    transcript.write_text("\n".join(map(json.dumps, lines)))
    assert [one.note for one in corrections_in(transcript)] == [
        "No, we never use yarn here.",
        "Don't edit the lock file.",
    ]


def test_a_correction_is_anchored_to_the_files_that_were_being_edited(repo, tmp_path):
    def edit(file):
        call = {"type": "tool_use", "name": "Edit", "input": {"file_path": str(repo.root / file)}}
        return {"type": "assistant", "message": {"content": [call]}}

    repo.write("Makefile", "")
    lines = [
        edit("Makefile"),
        person("Now the orders"),
        *(edit(file) for file in ("shop/orders.py", "../outside.py", "refused.py")),
        person([{"type": "text", "text": "[Request interrupted by user]"}]),
        person("I prefer function-based views"),
        AGENT,
        person("We decided to go with cursor pagination"),
        edit("Makefile"),
        person("use pnpm not npm"),
        person("No, the other file"),
    ]
    end_session(repo, tmp_path, lines)
    anchors = [one["anchors"] for one in repo("staged", "--json").json]
    assert anchors == [["@shop/orders.py"], [], ["@./Makefile"]]
