"""The command that fetches from the network."""

from argparse import Namespace
from dataclasses import asdict

from brain_app.cli.command import Output, arg, command, say
from brain_app.cli.display import printable


@command(
    "brain pull https://example.com/feed.xml",
    arg("urls", nargs="*", metavar="URL", help="feeds to fetch once, in place of the usual ones"),
    arg("--afresh", action="store_true", help="ask LinkedIn for its whole snapshot again"),
)
def pull(args: Namespace) -> Output:
    """Fetch the feeds in brain.toml, and LinkedIn if BRAIN_LINKEDIN_TOKEN is set, to the inbox."""
    from second_brain.fetch import pull as pulling

    found = pulling.pull(args.home.require(), args.urls, say, afresh=args.afresh)
    lines = [f"{feed.feed}: {feed.outcome}" for feed in found.feeds if feed.outcome != "failed"]
    if linkedin := found.linkedin:
        counts = ", ".join(f"{count:,} in {name}" for name, count in linkedin.rows.items())
        if counts or not linkedin.error:
            lines.append(f"LinkedIn: {counts or 'nothing new'}")
        lines += linkedin.notes
    if found.is_new:
        lines.append("Next: brain run")
    for error in found.errors:
        say(printable(f"brain: {error}"))
    data = {
        "feeds": [feed._asdict() for feed in found.feeds],
        "linkedin": asdict(linkedin) if linkedin else None,
    }
    return Output(data, "\n".join(map(printable, lines)), 1 if found.errors else 0)
