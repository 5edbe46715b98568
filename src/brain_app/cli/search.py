"""`brain search`."""

from argparse import Namespace
from pathlib import Path

from brain_app.cli.command import Output, arg, command, say
from second_brain.recall import searching
from second_brain.search.hits import Hit

MARKS = {
    "is_for_another_repository": "This is for another repository, and does not hold here.",
    "superseded_by": "Superseded by {}",
    "newer": "Older than {}, on the same subject",
    "conflict_copy_of": "A conflict copy of {}",
    "is_retired": "Retired",
}
LATER = "Newer, and maybe on this subject"


@command(
    'brain search "what did we decide about pricing?" --since 2026-01',
    arg("query", nargs="*", metavar="QUERY", help='words, a question, or a "quoted phrase"'),
    arg("-n", "--limit", type=int, default=10, metavar="N", help="how many hits (default: 10)"),
    arg("--place", help="wiki, raw, published, project, team, drafts, or an added folder"),
    arg("--tag", action="append", default=[], help="only notes with this tag; repeat for more"),
    arg("--since", metavar="DATE", help="from this day, month or year"),
    arg("--until", metavar="DATE", help="up to the end of this day, month or year"),
    arg("--include-drafts", action="store_true", help="also search drafts and ai-draft text"),
    arg("--include-retired", action="store_true", help="also superseded, retired and folded notes"),
    arg("--words", action="store_true", help="by keyword alone, without meaning"),
)
def search(args: Namespace) -> Output:
    """Search notes, memories, decisions and published writing, by words and by meaning."""
    hits, notices = searching.search(
        searching.everything(args.home, Path.cwd()),
        " ".join(args.query),
        limit=args.limit,
        place=args.place,
        tags=args.tag,
        since=args.since,
        until=args.until,
        include_drafts=args.include_drafts,
        include_retired=args.include_retired,
        words=args.words,
    )
    for notice in searching.missing_folders(args.home) + notices:
        say(notice)
    if not hits and not args.json:
        say("Nothing matches.")
    return Output(hits, "\n\n".join(map(_show, hits)))


def _show(hit: Hit) -> str:
    about = " · ".join(
        filter(None, map(hit.get, ("path", "kind", "repository", "provenance", "date")))
    )
    marks = [mark.format(hit[key]) for key, mark in MARKS.items() if key in hit]
    lines = [
        hit["title"],
        about,
        *marks,
        *([hit["snippet"]] if hit["snippet"] != hit["title"] else []),
        *(f"{LATER}: {later_line(one)}" for one in hit.get("later", ())),
    ]
    return "\n  ".join(lines)


def later_line(later: Hit) -> str:
    return f"{later['text']} ({later['provenance']}, {later['date']})"
