"""The PreToolUse hook: an agent is told the entries on a file that it edits, each once."""

import json
import os
import time
from pathlib import Path

from second_brain.project.relevance import Relevance, from_root
from second_brain.project.repository import find_project
from second_brain.project.show import described
from second_brain.storage.ids import digest

LONGEST_CONTEXT = 9_000
"""The client takes 10,000 characters. What does not fit comes with the next edit."""
KEPT_SECONDS = 7 * 86_400


def before_edit(payload: str) -> str:
    """The hook's output. It makes no decision on the edit, so the person's permissions stand."""
    event = json.loads(payload)
    given = event["tool_input"]
    path = Path(event.get("cwd") or ".", given.get("file_path") or given["notebook_path"])
    project = find_project(path.parent)
    if not project or not project.settings["hooks.before_edit"]:
        return ""
    file, relevance = from_root(project, str(path), Path.cwd()), Relevance(project)
    # A subagent has the conversation's id, and a context of its own.
    listener = digest(ascii((event.get("session_id"), event.get("agent_id"))).encode())
    told = project.scratch / "told" / listener
    new = [one for one in relevance.bearing_on([file]) if not (told / one.id).exists()]
    if not new:
        return ""
    if not told.exists():
        _forget_old(told.parent)
        told.mkdir(parents=True, exist_ok=True)
    doubts, lines = relevance.doubts(new), []
    room = LONGEST_CONTEXT
    for entry in new:
        text = described(project, entry, doubts.get(entry.id, {}))[:LONGEST_CONTEXT]
        if len(text) <= room and _claim(told / entry.id):
            lines.append(text)
            room -= len(text) + 1
    context = "\n".join([f"The project brain has these entries on {file}:", *lines])
    output = {"hookEventName": "PreToolUse", "additionalContext": context}
    return json.dumps({"hookSpecificOutput": output}) if lines else ""


def _claim(mark: Path) -> bool:
    """Hooks run side by side, the plugin's and the clone's, and only one of them may speak."""
    try:
        mark.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _forget_old(folder: Path) -> None:
    for old in os.scandir(folder) if folder.exists() else ():
        if old.stat().st_mtime < time.time() - KEPT_SECONDS:
            import shutil

            shutil.rmtree(old, ignore_errors=True)
