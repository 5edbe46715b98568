"""`brief` and `check` as whole processes, on 10,000 invented posts and on a real blog."""

import os
import tempfile
from pathlib import Path

from benchmarks import corpus
from benchmarks.real_data import unpack
from benchmarks.timing import BRAIN, measure, median
from second_brain.storage import warehouse
from second_brain.storage.home import Home

POSTS, TARGET = 10_000, 1.0
BLOG = "haacked"


def time_brain(label: str, export: Path, folder: Path) -> None:
    """The topic is the brain's commonest, and the drafts are made of its own posts."""
    brain = ("--dir", folder / "brain")
    measure(BRAIN, "run", export, *brain)
    home = Home(folder / "brain")
    topic = warehouse.rows(home, "FROM topics ORDER BY stories DESC, topic LIMIT 1")[0]["topic"]
    newest = warehouse.rows(home, "SELECT text FROM documents ORDER BY published_at DESC LIMIT 40")
    words = "\n\n".join(row["text"] for row in newest).split(" ")
    for size in (200, 3000):
        (folder / f"{size}.md").write_text(" ".join(words[:size]), encoding="utf-8")
    times = {"brief, first after a run": measure(BRAIN, "brief", topic, *brain).seconds}
    measure(BRAIN, "index", *brain)
    for name, command in {
        "brief": ("brief", topic),
        "brief --bio": ("brief", "--bio"),
        "check, 200 words": ("check", folder / "200.md"),
        "check, 3,000 words": ("check", folder / "3000.md"),
        "specific suggest": ("specific", "suggest"),
        "idea add": ("idea", "add", "Something to write"),
    }.items():
        times[name] = median(BRAIN, *command, *brain)
    times["check, first after a write"] = measure(BRAIN, "check", folder / "200.md", *brain).seconds
    print(f"\n{label}")
    for name, seconds in times.items():
        print(f"  {name:<28} {seconds:5.2f} s{'' if seconds < TARGET else '  over'}")


def main() -> None:
    print(f"Target: brief and check in under {TARGET:g} s on {POSTS:,} posts.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        export = corpus.linkedin(folder / "invented" / "export", POSTS)
        time_brain(f"{POSTS:,} invented LinkedIn posts", export, export.parent)
        packed = Path(os.environ.get("BRAIN_TEST_DATA", ""), "blogs.tar.xz")
        if not packed.is_file():
            print("\nNo real blog was timed: BRAIN_TEST_DATA does not name a folder with one.")
            return
        time_brain(f"The blog {BLOG}", unpack(f"blogs/{BLOG}", folder), folder)


if __name__ == "__main__":
    main()
