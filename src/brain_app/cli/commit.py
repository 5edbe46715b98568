"""`brain commit`."""

from argparse import Namespace

from brain_app.cli.command import Output, arg, command
from second_brain.sync import exchange


@command(
    'brain commit -m "Notes from the planning day"',
    arg("words", nargs="*", metavar="MESSAGE", help="the message (default: what changed)"),
    arg("-m", "--message", help="the same, as git takes it"),
)
def commit(args: Namespace) -> Output:
    """Commit the brain as your own git identity, merge what its remote has gained, and push."""
    if not args.home.exists():
        exchange.prepare(args.home)
    outcome = exchange.commit(args.home, args.message or " ".join(args.words))
    return Output(outcome.as_dict(), outcome.describe())
