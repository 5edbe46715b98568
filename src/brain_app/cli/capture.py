"""`brain capture`."""

import sys
from argparse import Namespace

from brain_app.cli.command import Output, arg, command, say
from second_brain.vault import capture as captures


@command(
    'brain capture "Mara prefers calls before noon" --tag people',
    arg("text", nargs="*", metavar="TEXT", help="what to save (default, or `-`: standard input)"),
    arg("--title", help="its title (default: how it begins)"),
    arg("--tag", action="append", default=[], help="a tag; repeat for more"),
    arg("--provenance", default="human", metavar="P", help="human (the default) or ai-draft"),
)
def capture(args: Namespace) -> Output:
    """Save a thought as a new note in raw/, and print its path."""
    text = " ".join(args.text)
    if text == "-" or (not args.text and not sys.stdin.isatty()):
        from second_brain.text.decoding import decode

        # Four bytes for each character is enough to tell that the limit is passed.
        text = decode(sys.stdin.buffer.read(4 * captures.MAX_CHARACTERS + 4))
    saved = captures.capture(args.home, text, args.provenance, title=args.title, tags=args.tag)
    if "warning" in saved:
        say(saved["warning"])
    return Output(saved, saved["path"])
