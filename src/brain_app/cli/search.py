"""`brain search`."""

from argparse import Namespace

from brain_app.cli.command import Output, arg, command, say
from second_brain.search import hits as searching
from second_brain.vault.places import missing, places


@command(
    'brain search "what did we decide about pricing?" --since 2026-01',
    arg("query", nargs="*", metavar="QUERY", help='words, a question, or a "quoted phrase"'),
    arg("-n", "--limit", type=int, default=10, metavar="N", help="how many hits (default: 10)"),
    arg("--place", help="wiki, raw, published, drafts, or the name of an added folder"),
    arg("--tag", action="append", default=[], help="only notes with this tag; repeat for more"),
    arg("--since", metavar="DATE", help="from this day, month or year"),
    arg("--until", metavar="DATE", help="up to the end of this day, month or year"),
    arg("--include-drafts", action="store_true", help="also search drafts and ai-draft text"),
)
def search(args: Namespace) -> Output:
    """Search notes, captures and published writing, best first."""
    hits = searching.search(
        args.home,
        " ".join(args.query),
        limit=args.limit,
        place=args.place,
        tags=args.tag,
        since=args.since,
        until=args.until,
        include_drafts=args.include_drafts,
    )
    for place in missing(places(args.home)):
        say(f"{place.folder} is not a folder, so it was not searched. Mend it in brain.toml.")
    if not hits and not args.json:
        say("Nothing matches.")
    return Output(hits, "\n\n".join(map(_show, hits)))


def _show(hit: searching.Hit) -> str:
    about = " · ".join(filter(None, [hit["path"], hit["provenance"], hit["date"]]))
    lines = [hit["title"], about, *([hit["snippet"]] if hit["snippet"] != hit["title"] else [])]
    return "\n  ".join(lines)
