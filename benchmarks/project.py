"""The project brain on 5,000 real files: the Python packages that are installed beside it."""

import ast
import contextlib
import json
import random
import re
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

from benchmarks.real_data import unpack
from benchmarks.timing import BRAIN, measure, median
from second_brain.project.anchors.mendix import Model
from second_brain.storage.git import git

FILES = 5_000
ANCHORS = 100
ENTRIES = 300
TRANSCRIPT_MEGABYTES = 50
PROJECT = (BRAIN, "project")


def commit(root: Path) -> None:
    git(root, "add", "--all")
    settings = ("user.name=Bench", "user.email=bench@example.com", "core.hooksPath=none")
    git(root, *(word for one in settings for word in ("-c", one)), "commit", "-qm", "Change")


def start(root: Path, anchors: list[str]) -> None:
    git(root, "init", "--quiet")
    measure(*PROJECT, "init", cwd=root)
    with (root / "docs" / "conventions.md").open("a") as conventions:
        for first in range(0, len(anchors), 4):
            listed = ", ".join(f"@{anchor}" for anchor in anchors[first : first + 4])
            conventions.write(f"- A rule (anchors: {listed})\n")
    commit(root)


def copy_packages(root: Path, count: int) -> dict[str, Path]:
    """Fill a folder, and choose anchors in it with Python's own parser."""
    installed = Path(sysconfig.get_paths()["purelib"])
    sources = sorted(installed.glob("*/**/*.py"))
    random.Random(0).shuffle(sources)
    anchors: dict[str, Path] = {}
    for source in sources[:FILES]:
        relative = source.relative_to(installed)
        (root / relative).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / relative)
        module = ".".join(relative.with_suffix("").parts).removesuffix(".__init__")
        for node in ast.parse(source.read_bytes()).body if len(anchors) < count else ():
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                methods = [one.name for one in node.body if isinstance(one, ast.FunctionDef)]
                anchors[".".join([module, node.name, *methods[-1:]])] = root / relative
                break
    return anchors


def rename(anchors: dict[str, Path]) -> dict[str, str]:
    """Give each a name that is nothing like its old one, which stays behind in a comment."""
    renamed = {}
    for number, (anchor, path) in enumerate(anchors.items()):
        owner, _, old = anchor.rpartition(".")
        text = re.sub(rf"\b{old}\b", f"renamed{number}", path.read_text(encoding="utf-8"))
        path.write_text(f"{text}\n# def {old}():\n", encoding="utf-8")
        renamed[f"@{anchor}"] = f"@{owner}.renamed{number}"
    return renamed


def answer(root: Path, *words: str) -> str:
    return subprocess.check_output([*PROJECT, *words, "--json"], cwd=root, text=True)


def session_end(root: Path, transcript: Path) -> float:
    turn = [
        {"type": "user", "message": {"content": "Now add a test for the refund, please."}},
        {"type": "assistant", "message": {"content": [{"type": "text", "text": "word " * 400}]}},
        {"type": "user", "message": {"content": [{"type": "tool_result", "content": "x" * 8000}]}},
    ]
    lines = "".join(f"{json.dumps(line)}\n" for line in turn)
    last = json.dumps({"type": "user", "message": {"content": "No, we never use floats here."}})
    transcript.write_text(lines * (TRANSCRIPT_MEGABYTES * 2**20 // len(lines)) + last)
    event = json.dumps({"cwd": str(root), "transcript_path": str(transcript)})
    return median(*PROJECT, "hook", "session-end", cwd=root, stdin=event)


def by_file(root: Path, anchors: dict[str, Path]) -> None:
    """Time the entries on one file, among hundreds. The repository is left as it was."""
    from brain_app.mcp.project_tools import project_show

    commit(root)
    with (root / "docs" / "gotchas.md").open("a") as gotchas:
        gotchas.writelines(f"- A trap in this (anchors: `@{anchor}`)\n" for anchor in anchors)
    path = sorted(anchors.values(), key=lambda one: one.stat().st_size)[len(anchors) // 2]
    show = (*PROJECT, "show", str(path))
    row(f"show PATH, {len(anchors)} more entries, unrecorded", median(*show, cwd=root), 0.15)
    row("record them", measure(*PROJECT, "record", cwd=root).seconds)
    row("show PATH", median(*show, cwd=root), 0.15)
    row("show", median(*PROJECT, "show", cwd=root), 0.15)
    edited, first, tool = [], [], []
    for turn in range(5):
        event = json.dumps({"session_id": turn, "tool_input": {"file_path": str(path)}})
        first.append(measure(*PROJECT, "hook", "before-edit", cwd=root, stdin=event).seconds)
        with contextlib.chdir(root):
            started = time.perf_counter()
            project_show([str(path)])
            tool.append(time.perf_counter() - started)
    row("PreToolUse hook, with an entry to tell", statistics.median(first), 0.15)
    row("project_show, inside the MCP server", statistics.median(tool), 0.15)
    for turn in range(5):
        path.write_bytes(path.read_bytes() + f"\nadded = {turn}\n".encode())
        edited.append(measure(*show, cwd=root).seconds)
    row("show PATH, first after each edit of the file", statistics.median(edited), 0.15)
    row("check", median(*PROJECT, "check", cwd=root, runs=3))
    git(root, "checkout", "--", ".")
    (root / ".brain-anchors.jsonl").unlink()


def mendix(folder: Path) -> float:
    root = unpack("mendix/v2", folder)
    names = [one.name for one in Model(next(root.glob("*.mpr"))).everything() if "." in one.name]
    start(root, random.Random(0).sample([n for n in names if re.fullmatch(r"[\w.]+", n)], ANCHORS))
    return median(*PROJECT, "check", "--ci", cwd=root)


def row(what: str, seconds: float, target: float | None = None) -> None:
    verdict = f"under {target:g} s: {'met' if seconds < target else 'MISSED'}" if target else ""
    print(f"{what:<56}{seconds:6.2f} s  {verdict}".rstrip(), flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        root = folder / "repository"
        chosen = copy_packages(root, ANCHORS + ENTRIES)
        anchors = dict(list(chosen.items())[:ANCHORS])
        start(root, list(anchors))
        count = sum(1 for _ in root.rglob("*.py"))
        check = (*PROJECT, "check", "--ci")
        row(f"check, {len(anchors)} anchors, {count:,} files", median(*check, cwd=root), 1)
        note = json.loads(answer(root, "capture", "Use the clock module"))["id"]
        lint = ("--to", "lint", "--pattern", "legacy.datetime.utcnow()", "--language", "python")
        row("promote to a lint rule", measure(*PROJECT, "promote", note, *lint, cwd=root).seconds)
        row("check, with that rule on every file", median(*check, cwd=root), 1)
        row("capture", median(*PROJECT, "capture", "A note", cwd=root), 0.15)
        row("show", median(*PROJECT, "show", cwd=root), 0.15)
        row(
            "build, around a command that does nothing", median(*PROJECT, "build", "true", cwd=root)
        )
        seconds = session_end(root, folder / "transcript.jsonl")
        row(f"SessionEnd hook, {TRANSCRIPT_MEGABYTES} MB transcript", seconds, 1)
        by_file(root, dict(list(chosen.items())[ANCHORS:]))
        renamed = rename(anchors)
        commit(root)
        row("check, after renaming every one", median(*PROJECT, "check", cwd=root, runs=3))
        findings = json.loads(answer(root, "check"))["findings"]
        broken = [one for one in findings if one["kind"] == "broken"]
        right = sum(one["suggestion"] == renamed[one["anchor"]] for one in broken)
        print(f"  {len(broken)} of {len(renamed)} found broken, {right} given their new name")
        row(f"check, {ANCHORS} anchors in a real Mendix model", mendix(folder), 1)


if __name__ == "__main__":
    main()
