"""The same blog through brain, qmd and basic-memory, each where it is on the PATH.

brain also encodes the posts, and searches by meaning, where it has its encoder.
The peers run in keyword mode, with no model, and with analytics and updates off.
"""

import shutil
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.real_data import unpack
from benchmarks.timing import BRAIN, measure, median

QUERIES = ("accessibility", "user research", "design system", "what did I learn about prototypes")
Command = Sequence[object]


def commands(tool: str, posts: Path, state: Path) -> tuple[list[Command], Command]:
    """What takes the posts in and makes them searchable, and what then searches."""
    if tool == "brain":
        search = (BRAIN, "search", "--dir", state)
        return [
            (BRAIN, "run", "--dir", state, posts),
            (*search, "--words", "first"),
            (BRAIN, "index", "--dir", state),
        ], search
    if tool == "qmd":
        qmd = ("env", f"XDG_CACHE_HOME={state}", f"XDG_CONFIG_HOME={state}", tool)
        return [(*qmd, "collection", "add", posts, "--name", "blog")], (*qmd, "search")
    settings = {
        "NO_PROMOS": 1,
        "AUTO_UPDATE": "false",
        "SEMANTIC_SEARCH_ENABLED": "false",
        "CONFIG_DIR": state,
        "HOME": posts,
    }
    basic = ("env", *(f"BASIC_MEMORY_{name}={value}" for name, value in settings.items()), tool)
    return [(*basic, "reindex", "--search")], (*basic, "tool", "search-notes")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        blog = unpack("blogs/benjystanton", Path(name))
        print(f"{'304 posts':<14}{'take in, s':>12}{'search, s':>11}{'files changed':>15}")
        for tool in ("brain", "qmd", "basic-memory"):
            if tool != "brain" and not shutil.which(tool):
                print(f"{tool:<14}is not on the PATH")
                continue
            posts = Path(shutil.copytree(blog, Path(name, f"{tool}-posts")))
            steps, search = commands(tool, posts, Path(name, f"{tool}-state"))
            taking = sum(measure(*step).seconds for step in steps)
            searching = statistics.median(median(*search, query, runs=1) for query in QUERIES)
            changed = sum(p.read_bytes() != (posts / p.name).read_bytes() for p in blog.iterdir())
            print(f"{tool:<14}{taking:>12.2f}{searching:>11.2f}{changed:>15}", flush=True)


if __name__ == "__main__":
    main()
