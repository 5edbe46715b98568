"""The person's corrections in a Claude Code transcript, staged when the conversation ends."""

import json
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from second_brain.project import staging
from second_brain.project.repository import find_project
from second_brain.storage.paths import given_path
from second_brain.text.redaction import redact
from second_brain.text.sentences import sentences

READING_SECONDS = 0.5
"""All of a client's SessionEnd hooks share 1.5 s."""
MOST_CORRECTIONS = 20
LONGEST_MESSAGE = 4_000
LONGEST_NOTE = 500

NOT_A_PERSON = ("isMeta", "isSidechain", "isCompactSummary")
REFUSAL = "To tell you how to proceed, the user said:"
# The client writes what stands around the person's words, and at times speaks for them.
FEEDBACK = (
    rf"(?s)The user doesn't want to proceed[^\n]*?{REFUSAL}\s*+(?!The user )"
    r"(.*?)(?:\n\nNote: The user's next message.*)?"
)
REMINDER = r"(?s)<(system-reminder|ide_\w+)>.*?(?:</\1>|\Z)"
GENERATED = r"<(?:command-|local-command-|bash-|task-notification|teammate-message)"
PASTED = r"(?s:```.*?(?:```|\Z))|(?m:^>.*$)|\[Request interrupted[^\]]{0,40}\]"
PLEASANTRY = (
    r"no[, ]+(?:problem|worries|thanks|thank you|rush|need|idea|that'?s (?:all|fine|it|ok))"
    r"|never ?mind|don'?t (?:worry|know|mind|care|bother)|stop (?:here|there|for)"
)
CORRECTION = (
    r"^(?:(?:please|and|but|also|ok|wait|hey),? )?"
    r"(?:(?:no|nope|wrong|incorrect) ?[,.:;!—–-]|no (?:use|we|you|it|that|don'?t|not)\b"
    r"|(?:don'?t|do not|never|always|stop \w+ing|avoid|not like that|remember(?: that|:|,))\s"
    r"|actually,? (?:we|you|it|use|the|that|this)\b(?! (?:looks|works|is fine|'s fine)))"
    r"|\b(?:that|this|it)(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct|how|what))"
    r"|\bi (?:already |just )?(?:told|asked) you\b|\bi (?:already )?said\b"
    r"|\byou (?:keep|forgot|broke|shouldn'?t|should (?:not|never|always|have)|must)\b"
    r"|\bwe (?:never|always|don'?t use|do not use|no longer)\b|\bfrom now on\b"
    r"|\buse\b.{1,80}(?:\binstead\b|\brather than\b|, (?:not|never)\b)"
)


def session_end(payload: str) -> list[staging.StagedCandidate]:
    """Stage the corrections in the transcript that a SessionEnd hook's input names."""
    event = json.loads(payload)
    project = find_project(Path(event.get("cwd") or "."))
    if not project or not project.settings["hooks.session_end"]:
        return []
    notes = corrections_in(given_path(event["transcript_path"]))
    found = [staging.new_candidate(project, note, source="correction") for note in notes]
    return staging.stage(project, found) if found else []


def corrections_in(transcript: Path) -> list[str]:
    """Oldest first. A transcript too long to finish gives its latest."""
    notes: list[str] = []
    unanswered: list[str] = []
    deadline = time.monotonic() + READING_SECONDS
    for line in _lines_backwards(transcript):
        if len(notes) >= MOST_CORRECTIONS or time.monotonic() > deadline:
            return (notes + unanswered)[:MOST_CORRECTIONS][::-1]
        is_turn = b'"user"' in line and (b'"tool_result"' not in line or REFUSAL.encode() in line)
        if is_turn or b'"queued_command"' in line:
            unanswered += filter(None, [correction_in(_typed(line))])
        elif unanswered and b'"assistant"' in line:
            # Only what follows the agent's work corrects it. An opening message is a task.
            notes += [note for note in dict.fromkeys(unanswered) if note not in notes]
            unanswered = []
    return notes[:MOST_CORRECTIONS][::-1]


def correction_in(message: str) -> str | None:
    """The sentences that correct, with the one after, which usually says what to do instead."""
    message = re.sub(PASTED, " ", redact(message)).replace("’", "'")
    said = sentences(message)
    for index, sentence in enumerate(said):
        lowered = sentence.lower()
        if sentence.endswith("?") or re.match(PLEASANTRY, lowered):
            continue
        if re.search(CORRECTION, lowered):
            note = " ".join(said[index : index + 3])
            if len(note.split()) >= 4:
                return note if len(note) <= LONGEST_NOTE else f"{note[:LONGEST_NOTE]}…"
    return None


def _typed(line: bytes) -> str:
    """What the person typed on a line. The format is unstable, so the unknown is ignored."""
    try:
        record: Any = json.loads(line)
        content = "" if any(record.get(flag) for flag in NOT_A_PERSON) else _words(record)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return ""
    text = re.sub(REMINDER, "", content)
    if len(text) > LONGEST_MESSAGE:  # the rest is a paste; cut between words, never in a secret
        text = text[:LONGEST_MESSAGE].rpartition(" ")[0]
    return "" if re.search(GENERATED, text) else text


def _words(record: Any) -> str:
    """A message, one queued while the agent worked, or the reason for refusing a tool call."""
    if record["type"] == "attachment":
        queued = record["attachment"]
        is_typed = (
            queued["type"] == "queued_command"
            and queued.get("commandMode", "prompt") == "prompt"
            and (queued.get("origin") or {}).get("kind", "human") == "human"
            and not queued.get("isMeta")
        )
        return _text(queued["prompt"]) if is_typed else ""
    if record["type"] != "user":
        return ""
    content = record["message"]["content"]
    blocks = [] if isinstance(content, str) else content
    errors = [_text(block["content"]) for block in blocks if block.get("is_error")]
    reasons = [found[1] for error in errors if (found := re.fullmatch(FEEDBACK, error))]
    return "\n".join(reasons) if errors or record.get("toolUseResult") else _text(content)


def _text(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in content if block["type"] == "text")


def _lines_backwards(path: Path) -> Iterator[bytes]:
    import mmap

    if not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = len(data)
        while end > 0:
            start = data.rfind(b"\n", 0, end) + 1
            yield data[start:end]
            end = start - 1
