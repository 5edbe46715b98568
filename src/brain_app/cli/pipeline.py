"""The commands that lay out, build and erase."""

import os
import signal
import sys
from argparse import Namespace
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from brain_app.cli.command import Output, arg, command, say
from brain_app.cli.display import printable
from second_brain.errors import BrainError
from second_brain.storage import files, stamp
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out
from second_brain.storage.paths import given_path

if TYPE_CHECKING:
    from second_brain.ingest.report import ImportReport

MOST_WARNINGS = 10


@command("brain init")
def init(args: Namespace) -> Output:
    """Lay out a brain with an empty profile, creating only what is missing."""
    from second_brain.profile.current import snapshot
    from second_brain.render.first_pages import write_missing

    home = args.home
    created = lay_out(home) + write_missing(home)
    snapshot(home)  # so that the first `context` is quick
    text = f"{home.root} is a brain already."
    if created:
        text = f"Made a brain in {home.root}.\nNext: brain run PATH, with an export or a blog."
    return Output({"folder": home.root, "created": created}, text)


@command(
    "brain run ~/Downloads/Complete_LinkedInDataExport_05-20-2026.zip ~/blog",
    arg("paths", nargs="*", type=Path, metavar="PATH", help="zips, folders or files to import"),
    arg(
        "--provenance",
        choices=("human", "published", "ai-draft"),
        help="treat the documents in PATH as this; drafts and chats are never published",
    ),
)
def run(args: Namespace) -> Output:
    """Import exports and the inbox, then rebuild the warehouse and the Markdown."""
    home = args.home
    paths = [given_path(path) for path in args.paths]
    if args.provenance and not paths:
        raise BrainError(f"--provenance needs a PATH. For the inbox, give {home.inbox}.")
    lay_out(home)
    with _run_lock(home):
        offers = [stamp.offer(path, args.provenance) for path in paths]
        if stamp.is_current(home, offers):
            return Output({"changed": False}, "Nothing new.")

        from brain_app.cli.run_summary import summary
        from second_brain.ingest.importing import import_paths

        report = import_paths(home, paths, args.provenance, lambda line: say(printable(line)))
        _tell_problems(report)
        is_refused = report.errors and not report.files_read and not report.files_known
        if is_refused or stamp.is_current(home):
            output = Output({"changed": False}, "" if is_refused else "Nothing new.")
        else:
            changed = _rebuild(home)
            output = Output(changed, summary(home, changed))
        if not report.errors and not report.warnings:
            stamp.remember(home, offers)
    return output._replace(status=1 if report.errors else output.status)


@command(
    "brain forget doc_3f9a61c07be24d58",
    arg("id", metavar="ID", help="a document, an import, or an import's archive_id"),
    arg("--undo", action="store_true", help="allow it to be imported again"),
)
def forget(args: Namespace) -> Output:
    """Erase a document or an import, and all that followed from it."""
    from brain_app.cli.run_summary import rescues
    from second_brain.ingest import forgetting

    home = args.home.require()
    with _run_lock(home):
        if args.undo:
            forgetting.unforget(home, args.id)
            return Output({"id": args.id}, f"{args.id} can be imported again.")
        gone = forgetting.forget(home, args.id)
        rescued = _rebuild(home)["rescued"]
    lines = [
        *rescues(rescued),
        f"Forgot {args.id}: {gone.records:,} erased. Importing it again will not bring it back.",
        *(
            [f"{gone.still_held:,} stay, as another import has them too."]
            if gone.still_held
            else []
        ),
        *(f"Still quoted in {name}. Edit that yourself." for name in gone.quoted_in),
        "Git history keeps whatever was committed, and your own files, in the inbox too, are as "
        "they were.",
    ]
    return Output({"id": args.id, **gone._asdict(), "rescued": rescued}, "\n".join(lines))


@command("brain dagster --port 3000", arg("--port", type=int, default=3000, help="default: 3000"))
def dagster(args: Namespace) -> Output:
    """Open the Dagster UI on loopback, and run the schedule and the inbox sensor until Ctrl-C."""
    from brain_pipelines import dagster_home

    variables = dagster_home.environment(args.home)
    say(f"The Dagster UI is starting at http://127.0.0.1:{args.port}")
    os.chdir(variables["DAGSTER_HOME"])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # if left ignored, Dagster ignores SIGTERM too
    os.execve(
        sys.executable,
        [
            *(sys.executable, "-m", "dagster", "dev", "-m", "brain_pipelines.definitions"),
            *("--host", "127.0.0.1", "--port", str(args.port), "--log-level", "warning"),
        ],
        os.environ | variables,
    )


def _run_lock(home: Home) -> AbstractContextManager[None]:
    return files.locked(home.lock("run"), lambda: say("Waiting for another run to finish"))


def _rebuild(home: Home) -> dict[str, Any]:
    from concurrent.futures import ThreadPoolExecutor

    from second_brain.ingest.catalog import Catalog
    from second_brain.profile.current import snapshot
    from second_brain.recall import changes

    say("Building")
    with ThreadPoolExecutor(
        1
    ) as ahead:  # on another core, in the second that Dagster takes to load
        earlier = ahead.submit(changes.state, home)
        catalog = ahead.submit(Catalog(home).loaded)
        from brain_pipelines.launch import materialise

        before = earlier.result()
        build = materialise(home, _show_step if sys.stderr.isatty() else None, catalog.result)
    _tell_problems(build.inbox_report)
    data: dict[str, Any] = {"changed": True, **changes.changes(before, changes.state(home))}
    data["questions"] = len(snapshot(home)["questions"])
    data["rescued"] = {str(page): str(copy) for page, copy in build.rescued.items()}
    return data


def _show_step(name: str, done: int, total: int) -> None:
    line = f"  {done}/{total} {name}" if done < total else ""
    print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)


def _tell_problems(report: "ImportReport") -> None:
    for warning in report.warnings[:MOST_WARNINGS]:
        say(printable(f"Not read: {warning}"))
    if len(report.warnings) > MOST_WARNINGS:
        say(f"Not read: {len(report.warnings) - MOST_WARNINGS:,} more. See rejected_rows.")
    for notice in report.notices[:MOST_WARNINGS]:
        say(printable(notice))
    if len(report.notices) > MOST_WARNINGS:
        say(f"… and {len(report.notices) - MOST_WARNINGS:,} more such notices.")
    if report.files_forgotten:
        say(f"Left out {report.files_forgotten:,} forgotten. See `brain forget --undo`.")
    for error in report.errors:
        say(printable(f"brain: {error}"))
