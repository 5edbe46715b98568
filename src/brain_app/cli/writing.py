"""`brain brief` and `brain check`."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from brain_app.cli.command import Output, arg, command
from second_brain.errors import BrainError
from second_brain.storage.paths import given_path

DRAFT = "a file, a draft's id, the text itself, or `-` to pipe it in"


def draft_text(args: Namespace) -> str:
    """What `args.draft` names or is."""
    from second_brain.studio import draft_files
    from second_brain.text.decoding import decode

    given: str | None = args.draft
    enough = 4 * draft_files.MAX_CHARACTERS + 4  # to tell that the limit is passed
    if given == "-" or (given is None and not sys.stdin.isatty()):
        return decode(sys.stdin.buffer.read(enough))
    if not given:
        raise BrainError(f"There is no draft. Give {DRAFT}.")
    if draft_files.is_draft_id(given):
        return draft_files.read_one(args.home, given).content
    is_path = len(given.split()) == 1 or given.lower().endswith(draft_files.SUFFIXES)
    if is_path and given.startswith("~") and "\n" not in given:
        given = str(given_path(given))
    if os.path.isdir(given):  # noqa: PTH112 - as below
        raise BrainError(f"{given} is a folder. Give {DRAFT}.")
    if os.path.exists(given):  # noqa: PTH110 - Path.exists raises on a long text
        with Path(given).open("rb") as file:
            return decode(file.read(enough))
    if is_path:
        raise BrainError(f"There is no file {given[:200]!r}. Give {DRAFT}.")
    return given


@command(
    'brain brief "data contracts" --budget 2000',
    arg("topic", metavar="TOPIC", nargs="*"),
    arg("--bio", action="store_true", help="what a bio needs, in place of a topic"),
    arg("--budget", type=int, default=4000, metavar="TOKENS", help="default: 4000"),
)
def brief(args: Namespace) -> Output:
    """Print your voice, three whole posts on a topic, what you have said, and what to cite."""
    from second_brain.recall import brief as briefs

    found = briefs.brief(args.home, " ".join(args.topic), bio=args.bio, budget=args.budget)
    return Output(found, found["text"])


@command(
    "brain check post.md",
    arg("draft", metavar="DRAFT", nargs="?", help=DRAFT),
    arg("--channel", help="whose style to compare with, such as linkedin, blog or comments"),
    arg("--reader", action="store_true", help="send the draft to your reader, to judge it too"),
)
def check(args: Namespace) -> Output:
    """Say what a draft retells, reuses, opposes or gets wrong, and where it is unlike you."""
    from second_brain.recall import check as checks
    from second_brain.recall.check_report import describe

    found = checks.check(args.home, draft_text(args), channel=args.channel, ask_reader=args.reader)
    return Output(found, describe(found))
