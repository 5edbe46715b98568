"""Having the reader read."""

from argparse import Namespace

from brain_app.cli.command import Output, arg, command, say
from second_brain.errors import BrainError
from second_brain.profile.observations import FIRST_READING, LEAST_READING

ALL_READ = "Nothing published is left to read."


@command(
    "brain read --dry-run",
    arg("--dry-run", action="store_true", help="show all that would be sent, and send nothing"),
    arg(
        "--tokens",
        type=int,
        default=FIRST_READING,
        metavar="N",
        help=f"the most to send (default: {FIRST_READING})",
    ),
)
def read(args: Namespace) -> Output:
    """Have your language model read the best passages that it has not read yet."""
    if args.tokens < LEAST_READING:
        raise BrainError(f"A reading needs --tokens {LEAST_READING} or more.")
    return _preview(args) if args.dry_run else _read(args)


def _preview(args: Namespace) -> Output:
    from second_brain.profile.reading.plans import ReadingPlan, preview
    from second_brain.storage import stamp

    sent, prompts = preview(ReadingPlan.load(args.home).next_best(args.tokens))
    say(f"Passages: {len(sent['passages']):,}, in about {sent['tokens']:,} tokens. None was sent.")
    if any(args.home.inbox.glob("*")) and not stamp.has_built_inbox(args.home):
        say("The inbox may have posts that are not shown. `brain read` imports them first.")
    return Output(sent, prompts or ALL_READ)


def _read(args: Namespace) -> Output:
    from brain_app.cli.pipeline import LISTENER
    from brain_app.cli.run_summary import summary
    from brain_pipelines import runs

    changes = runs.read(args.home, args.tokens, LISTENER)
    report = changes["reading"]
    if not report["passages"]:
        is_failed = bool(report["warnings"])
        return Output(changes, "" if is_failed else ALL_READ, int(is_failed))
    return Output(changes, summary(args.home, changes))
