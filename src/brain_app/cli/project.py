"""`brain project`: the repository around the working directory."""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from brain_app.cli.command import Group, Handler, Output, arg, command, say
from brain_app.cli.display import printable
from second_brain.project.repository import ABSENT, Project, find_project

if TYPE_CHECKING:
    from second_brain.project.check import CheckReport

ID = arg("id", help="a candidate's id, or its first few characters")
ANCHOR_HELP = "@Module.Object[.member] or @path/to/file; may be repeated"


def in_project(
    otherwise: object,
) -> Callable[[Callable[[Project, Namespace], Output]], Handler]:
    """Give a handler the project brain. Without one, say so; `otherwise` is then the JSON."""

    def decorate(handler: Callable[[Project, Namespace], Output]) -> Handler:
        @wraps(handler)
        def run(args: Namespace) -> Output:
            if found := find_project(Path.cwd()):
                return handler(found, args)
            if args.json:
                say(ABSENT)
            elif getattr(args, "ci", False) and os.environ.get("GITHUB_ACTIONS"):
                print(f"::warning title=Project brain::Nothing was checked. {ABSENT}")
            return Output(otherwise, ABSENT)

        return run

    return decorate


@command(
    "brain project init --adopt",
    arg("--adopt", action="store_true", help="use existing ADRs or decisions without asking"),
)
def init(args: Namespace) -> Output:
    """Start a project brain in this repository."""
    from second_brain.project.setup import initialise

    def should_adopt(path: str) -> bool:
        if args.adopt or not sys.stdin.isatty():
            return bool(args.adopt)
        say(f"Keep decisions in {path}, which this repository already has? [Y/n]")
        return sys.stdin.readline().strip().lower() in ("", "y", "yes")

    started = initialise(Path.cwd(), should_adopt)
    lines = [f"Stack: {'; '.join(started.stack) or 'none that can be parsed, so anchor to files'}"]
    lines += [f"Adopted the decisions in {started.adopted}."] if started.adopted else []
    lines += [*started.remarks, f"Commit {', '.join(started.written)}."]
    return Output(started._asdict(), "\n".join([*lines, "In CI, run: brain project check --ci"]))


@command(
    'brain project capture "Totals are in cents" --anchor @orders.Order.total',
    arg("note", help="what was learned"),
    arg("--anchor", action="append", default=[], metavar="A", help=ANCHOR_HELP),
    arg("--source", default="", metavar="S", help="where it came from, such as a pull request"),
    arg("--again", action="store_true", help="stage it even if it was dropped or promoted"),
)
@in_project({"id": None})
def capture(found: Project, args: Namespace) -> Output:
    """Stage a note for a person to review. Nothing is committed."""
    from second_brain.project import staging

    candidate = staging.capture(found, args.note, args.anchor, args.source, again=args.again)
    if candidate["status"] != "staged":
        return Output(candidate, f"{staging.standing(candidate)} To stage it, add --again.")
    return Output(candidate, f"Staged {candidate['id']}")


@command("brain project staged")
@in_project([])
def staged(found: Project, args: Namespace) -> Output:
    """List the candidates that wait for review."""
    from second_brain.project import staging

    candidates = staging.staged(found)
    blocks = [
        f"{one['id']}  {one['at'][:10]}  {one['source']}\n"
        + indent(
            "\n".join(filter(None, [one["note"], " ".join(one["anchors"]), one["detail"]])), "  "
        )
        for one in candidates
    ]
    return Output(candidates, "\n\n".join(blocks) or "Nothing is staged.")


@command(
    'brain project drop cand_3f9a --reason "the type already says so"',
    ID,
    arg("--reason", default="", metavar="R", help="why, for whoever captures it again"),
)
@in_project({"id": None})
def drop(found: Project, args: Namespace) -> Output:
    """Discard a candidate. It does not come back by itself."""
    from second_brain.project import staging

    candidate = staging.drop(found, args.id, args.reason)
    return Output(candidate, f"Dropped {candidate['id']}")


@command(
    "brain project promote cand_3f9a --to lint --pattern 'datetime.now()'",
    ID,
    arg("--to", required=True, choices=("doc", "lint", "decision", "convention", "gotcha")),
    arg("--anchor", action="append", default=[], metavar="A", help="replaces the staged anchors"),
    arg("--text", metavar="T", help="replaces the staged note; for a decision, its Y-statement"),
    arg("--pattern", metavar="P", help="lint: the code to forbid, or a Mendix template"),
    arg("--language", metavar="L", help="lint: the pattern's language (default: the anchor's)"),
    arg("--only", action="append", default=[], metavar="GLOB", help="lint: where it applies"),
    arg("--exempt", action="append", default=[], metavar="GLOB", help="lint: where it does not"),
    arg("--supersedes", action="append", default=[], metavar="D", help="decision: one it replaces"),
)
@in_project({"id": None})
def promote(found: Project, args: Namespace) -> Output:
    """Write a candidate into documentation, a lint rule or one of the three files."""
    from second_brain.project import promotion

    args.anchors = args.anchor
    request = promotion.PromotionRequest(
        *(getattr(args, field) for field in promotion.PromotionRequest._fields)
    )
    done = promotion.promote(found, request)
    for remark in (*found.share_settings(), *done.remarks):
        say(printable(remark))
    return Output(done.as_data(), f"Promoted {done.candidate['id']} to {done.file}")


@command(
    "brain project check --ci",
    arg("--ci", action="store_true", help="exit 1 on a failure, and annotate it on GitHub"),
)
@in_project({"ok": True, "findings": []})
def check(found: Project, args: Namespace) -> Output:
    """Resolve every anchor, hold the caps and enforce the lint rules."""
    from second_brain.project import check as checking

    for remark in found.share_settings():
        say(remark)
    report = checking.check(found)
    lines = _described(report)
    if args.ci and (os.environ.get("GITHUB_ACTIONS") or not sys.stdout.isatty()):
        lines += map(checking.annotation, report.diagnostics)
    counts = report.anchors
    failures = sum(one.is_failure for one in report.diagnostics)
    lines.append(
        f"{f'Failed: {failures} to mend' if failures else 'Passed'}. Anchors: "
        f"{counts['resolved']} resolved, {counts['broken']} broken, "
        f"{counts['unchecked']} cannot be checked. Lint rules: {report.rules}."
    )
    return Output(report.as_data(), "\n".join(lines), int(args.ci and report.is_failure))


@command("brain project show")
@in_project({"text": "", "lines": 0, "tokens": 0})
def show(found: Project, args: Namespace) -> Output:
    """Print exactly what an agent loads, then its size."""
    from second_brain.project.show import measured

    loaded = measured(found)
    size = f"{loaded['lines']} lines, about {loaded['tokens']} tokens"
    return Output(loaded, f"{loaded['text']}\n\n({size})")


@command(
    "brain project build -- pytest -q",
    arg("words", nargs="+", metavar="COMMAND", help="the build, after `--`"),
)
def build(args: Namespace) -> Output:
    """Run a build untouched, and stage the fix when a failure is followed by a pass."""
    from second_brain.project import builds

    return Output(status=builds.build(Path.cwd(), args.words, say))


@command(
    "brain project hook session-end < event.json",
    arg("event", nargs="*", help="session-end or commit"),
)
def hook(args: Namespace) -> Output:
    """What the installed hooks run. It always exits 0."""
    with suppress(Exception):  # a hook fails open
        if args.event == ["session-end"] and not sys.stdin.isatty():
            from second_brain.project.corrections import session_end

            session_end(sys.stdin.buffer.read().decode(errors="replace"))
        found = find_project(Path.cwd()) if args.event == ["commit"] else None
        if found and found.settings["hooks.commit"]:
            from second_brain.project import check as checking

            report = checking.check(found)
            if report.is_failure:
                lines = ["`brain project check --ci` will fail:", *_described(report)]
                return Output(text="\n".join([*found.share_settings(), *lines]))
            return Output(text="\n".join(found.share_settings()))
    return Output()


def _described(report: CheckReport) -> list[str]:
    """One line each, which a CI runner cannot take for a command."""
    lines = (
        " ".join(f"{one.file}:{one.line}: {one.message}".split()) for one in report.diagnostics
    )
    return [re.sub(r"^(?=::)", "./", line).replace("##[", "## [") for line in lines]


project = Group(
    "Decisions, conventions and gotchas that are tied to the code, and fail CI when stale.",
    {
        "init": init,
        "capture": capture,
        "staged": staged,
        "promote": promote,
        "drop": drop,
        "check": check,
        "show": show,
        "build": build,
        "hook": hook,
    },
)
