"""`brain capture`."""

import sys
from argparse import Namespace

from brain_app.cli.caller import is_agent
from brain_app.cli.command import Output, arg, command, say
from brain_app.cli.display import printable
from second_brain.vault import capture as captures


@command(
    'brain capture "Mara prefers calls before noon" --tag people',
    arg("text", nargs="*", metavar="TEXT", help="what to save (default, or `-`: standard input)"),
    arg("--kind", help="preference or decision: a memory, which every later session loads"),
    arg("--here", action="store_true", help="the memory holds in this repository only"),
    arg(
        "--replaces",
        action="append",
        default=[],
        metavar="PATH",
        help="the memory or note that this supersedes, by path or id; repeat for more",
    ),
    arg("--title", help="its title (default: how it begins)"),
    arg("--tag", action="append", default=[], help="a tag; repeat for more"),
    arg("--provenance", metavar="P", help="human, or ai-draft (the default for an agent)"),
)
def capture(args: Namespace) -> Output:
    """Save a thought, a preference or a decision as a new note, and print its path."""
    text = " ".join(args.text)
    if text == "-" or (not args.text and not sys.stdin.isatty()):
        from second_brain.text.decoding import decode

        # Four bytes for each character is enough to tell that the limit is passed.
        text = decode(sys.stdin.buffer.read(4 * captures.MAX_CHARACTERS + 4))
    provenance = args.provenance or ("ai-draft" if is_agent() else "human")
    options = {"title": args.title, "tags": args.tag}
    if args.kind is None and not args.here and not args.replaces:
        saved = captures.capture(args.home, text, provenance, **options)
    else:
        from second_brain.recall.remembering import remarks, remember

        options |= {"kind": args.kind, "here": args.here, "replaces": args.replaces}
        saved = remember(args.home, text, provenance, **options)
        for line in remarks(saved):
            say(printable(line))
    if "warning" in saved:
        say(saved["warning"])
    return Output(saved, saved["path"])
