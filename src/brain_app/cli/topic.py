"""Pillars and phrases."""

from argparse import Namespace
from typing import Any

from brain_app.cli.command import Group, Output, arg, command
from brain_app.cli.display import table
from second_brain.recall import topics

TOPIC = arg("topic", metavar="TOPIC", help="a pillar or phrase: its name, part of that, or its id")
COLUMNS = ("name", "trend", "stories", "last_seen", "id")


@command(
    "brain topic list --all",
    arg("--all", action="store_true", help="also every phrase, and what is hidden or merged"),
)
def list_(args: Namespace) -> Output:
    """List your pillars, those with most recent stories first."""
    rows = topics.list_topics(args.home, include_changed=args.all)
    if not args.all:
        rows = [row for row in rows if row["kind"] == "pillar"] or rows
    columns = ("kind", "state", *COLUMNS) if args.all else COLUMNS
    shown = [{name: row.get(name, "") for name in columns} for row in rows]
    empty = "No subject recurs yet. Import your writing with `brain run PATH`."
    return Output(rows, table(shown) if rows else empty)


@command(
    "brain topic posts docker",
    arg("pillar", metavar="PILLAR", help="its name, part of that, or its id"),
)
def posts(args: Namespace) -> Output:
    """List a pillar's posts, the least typical first."""
    rows = topics.pillar_posts(args.home, args.pillar)
    shown = [{name: row[name] for name in ("date", "title", "document_id")} for row in rows]
    return Output(rows, table(shown))


@command(
    "brain topic move https://example.org/my-post Containers",
    arg("post", metavar="POST", help="its id or address"),
    arg("pillar", metavar="PILLAR", help=f"the pillar that it belongs in, or `{topics.NO_PILLAR}`"),
)
def move(args: Namespace) -> Output:
    """Put a post in another pillar, or in none."""
    return _shown(args, topics.move(args.home, args.post, args.pillar, "human"))


@command("brain topic rename docker Containers", TOPIC, arg("name", metavar="NAME", nargs="+"))
def rename(args: Namespace) -> Output:
    """Give a pillar or phrase your own name."""
    return _shown(args, topics.rename(args.home, args.topic, " ".join(args.name), "human"))


@command("brain topic merge Kubernetes Containers", TOPIC, arg("into", metavar="INTO"))
def merge(args: Namespace) -> Output:
    """Count one pillar or phrase as part of another."""
    return _shown(args, topics.merge(args.home, args.topic, args.into, "human"))


@command("brain topic hide weeknotes", TOPIC)
def hide(args: Namespace) -> Output:
    """Leave a pillar or phrase out of every page and table. Its posts stay."""
    return _shown(args, topics.hide(args.home, args.topic, "human"))


@command("brain topic restore weeknotes", TOPIC)
def restore(args: Namespace) -> Output:
    """Take back the renaming, merging or hiding of a pillar or phrase."""
    return _shown(args, topics.restore(args.home, args.topic, "human"))


def _shown(args: Namespace, done: dict[str, Any]) -> Output:
    from brain_app.cli.pipeline import LISTENER
    from brain_app.cli.run_summary import rescues
    from brain_pipelines import runs

    rescued = runs.rebuild(args.home, LISTENER)
    return Output(done | {"rescued": rescued}, "\n".join([*rescues(rescued), done["said"]]))


topic = Group(
    "Your pillars, which are your few lasting subjects, and the phrases beneath them.",
    {
        "list": list_,
        "posts": posts,
        "move": move,
        "rename": rename,
        "merge": merge,
        "hide": hide,
        "restore": restore,
    },
    default="list",
)
