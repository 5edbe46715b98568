"""`brain note` and `brain lint`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from brain_app.cli.command import Output, arg, command
from brain_app.cli.search import LATER, later_line
from second_brain.recall import lint as linting
from second_brain.recall.searching import everything, open_note

SHOWN = 10


@command(
    'brain note "Pricing decisions"',
    arg("name", nargs="+", metavar="NAME", help="a file name, alias, title, or a hit's path"),
)
def note(args: Namespace) -> Output:
    """Print a note with its resolved links, dangling links and backlinks."""
    found = open_note(everything(args.home, Path.cwd()), " ".join(args.name))
    about = [found["path"], found["provenance"], found["date"], found.get("url")]
    heading = [
        found["title"],
        " · ".join(filter(None, about)),
        *(f"{key}: {', '.join(found[key])}" for key in ("aliases", "tags") if found[key]),
        found["properties"],
    ]
    lists = {
        "Problems": found["problems"],
        "Superseded by": [*filter(None, [found.get("superseded_by")])],
        LATER: [*map(later_line, found.get("later", ()))],
        "Supersedes": [f"{one['title']} ({one['path']})" for one in found.get("history", ())],
        "Links": [*dict.fromkeys(map(_link, found["links"]))],
        "Dangling links": found["dangling"],
        "Backlinks": [source["path"] for source in found["backlinks"]],
    }
    blocks = ["\n".join(filter(None, heading)), found["text"].strip("\n")]
    blocks += [_section(name, len(lines), lines) for name, lines in lists.items() if lines]
    return Output(found, "\n\n".join(filter(None, blocks)))


def _link(link: dict[str, Any]) -> str:
    anchor = f"#{link['anchor']}" if "anchor" in link else ""
    remarks = {"is_embed": " (embedded)", "is_anchor_missing": " (no such heading or block)"}
    return f"{link['path']}{anchor}" + "".join(remarks[key] for key in remarks if key in link)


def _section(name: str, count: int, lines: list[str]) -> str:
    return "\n  ".join([f"{name} ({count:,})", *lines])


@command(
    "brain lint --rule dangling",
    arg(
        "--rule",
        action="append",
        default=[],
        help=f"list all findings of one rule: {', '.join(linting.RULES)}",
    ),
    arg("--strict", action="store_true", help="exit with 1 if anything is found"),
)
def lint(args: Namespace) -> Output:
    """Find conflicts, broken links, bad front matter, duplicates and unfolded captures."""
    from second_brain.recall.lint_report import describe

    report = linting.lint(args.home, args.rule)
    text = describe(args.home, report, None if args.rule else SHOWN, "brain lint --rule {}")
    return Output(report.findings, text, int(args.strict and bool(report.findings)))
