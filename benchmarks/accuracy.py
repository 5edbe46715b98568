"""How often the profile is right about five real authors, on the days of their checkpoints.

    BRAIN_TEST_DATA=folder python -m benchmarks.accuracy [--blogs NAME ...] [--details]

The checkpoints and traps are model-labelled. The held-out blogs have since been learned from, so
their score here is no longer blind: docs/benchmarks.md has the one that was.
"""

import argparse
import json
import re
import sys
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any

from benchmarks import real_data
from benchmarks.timing import BRAIN, measure
from second_brain.profile.resolving import resolve_as_of
from second_brain.storage.home import Home

Row = dict[str, Any]
GROUPS = {
    "development": ("haacked", "egonw", "mtlynch"),
    "once held out": ("benjystanton", "juliasilge"),
}
BLOGS = [blog for blogs in GROUPS.values() for blog in blogs]


def comparable(value: str) -> str:
    """Without case, a leading article, or anything after a comma."""
    return re.sub(r"^(?:the|an?) ", "", value.casefold().split(",")[0].strip())


def score(checkpoint: Row, facts: list[Row]) -> str:
    accepted = set(map(comparable, checkpoint["right"]))
    active = [fact for fact in facts if fact["status"] == "active"]
    others = [fact for fact in active if comparable(fact["value"]) not in accepted]
    if any(fact["freshness"] != "stale" and not fact["is_contested"] for fact in others):
        return "wrong"
    is_right = bool(active) and not others if accepted else bool(facts) and not active
    return "right" if is_right else "silent"


def is_promoted(trap: Row, home: Home) -> bool:
    """Whether the trap's sentence supports a fact that is active on the day it was published.

    Topics are left out: their quote shows what a post is about, and is not taken to be true.
    """
    resolved = resolve_as_of(home, date.fromisoformat(trap["date"]))
    words = _letters(trap["quote"])
    evidence = {i.id for i in resolved.items if i.slot != "topic" and words in _letters(i.quote)}
    active = {fact["id"] for fact in resolved.resolution.facts if fact["status"] == "active"}
    return any(
        citation["relation"] == "supports"
        and citation["evidence_id"] in evidence
        and citation["subject_id"] in active
        for citation in resolved.resolution.citations
    )


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def labelled(name: str, blog: str) -> list[Row]:
    rows = map(json.loads, real_data.locate(name).read_text(encoding="utf-8").splitlines())
    return [row for row in rows if row["blog"] == blog]


def assess(blog: str, folder: Path, details: bool) -> Counter[str]:
    home = Home(folder / f"{blog}-brain")
    measure(BRAIN, "run", real_data.unpack(f"blogs/{blog}", folder), "--dir", home.root)
    tally: Counter[str] = Counter()
    for checkpoint in labelled("checkpoints.jsonl", blog):
        resolution = resolve_as_of(home, date.fromisoformat(checkpoint["as_of"])).resolution
        facts = [fact for fact in resolution.facts if fact["slot"] == checkpoint["slot"]]
        outcome = score(checkpoint, facts)
        tally.update(["checkpoints", outcome])
        if checkpoint["stated"] != "implied":
            tally.update(["said", f"said {outcome}"])
        if details and outcome != "right":
            active = [fact["value"] for fact in facts if fact["status"] == "active"]
            where = " ".join(checkpoint[name] for name in ("blog", "as_of", "slot", "stated"))
            print(f"{outcome}: {where}: {active}, not {checkpoint['right']}", file=sys.stderr)
    for trap in labelled("traps.jsonl", blog):
        tally.update(traps=1, promoted=is_promoted(trap, home))
    return tally


def line(name: str, tally: Counter[str]) -> str:
    said = f"{tally['said right']}/{tally['said']} {tally['said right'] / tally['said']:.0%}"
    wrong = f"{tally['wrong']} {tally['wrong'] / tally['checkpoints']:.0%}"
    traps = f"{tally['promoted']}/{tally['traps']}"
    return f"{name:<14}{tally['right']:>6}{wrong:>8}{tally['silent']:>8}{said:>18}{traps:>16}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blogs", nargs="+", choices=BLOGS, default=BLOGS)
    parser.add_argument("--details", action="store_true", help="list what is not right")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tallies = {blog: assess(blog, Path(folder), args.details) for blog in args.blogs}
    print(f"{'':<14} right   wrong  silent  right where said  traps promoted")
    for group, blogs in GROUPS.items():
        chosen = [blog for blog in blogs if blog in tallies]
        for blog in chosen:
            print(line(f"  {blog}", tallies[blog]))
        if chosen:
            print(line(group, sum((tallies[blog] for blog in chosen), Counter[str]())))
    print(line("all", sum(tallies.values(), Counter[str]())))


if __name__ == "__main__":
    main()
