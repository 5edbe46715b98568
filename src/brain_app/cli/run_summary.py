"""What a run says when it ends."""

from typing import Any

from brain_schemas.slots import SLOTS
from second_brain.storage.home import Home

MOST_FACTS = 8
MARKS = {"promoted": "+", "superseded": "-", "removed": "x"}
NOTES = {"superseded": " (over)", "removed": " (removed)"}
NO_JOB = "No current job was found. A language model finds more, in any language: `brain reader`."


def summary(home: Home, run: dict[str, Any]) -> str:
    counts = {name: run[f"documents_{name}"] for name in ("new", "edited", "removed")}
    lines = [f"Documents: {run['documents']:,} ({_listed(counts)})"]
    if figures := run["figures_new"]:
        lines.append(f"Rows of analytics: {figures:,} new (see {home.pages / 'performance.md'})")
    if gone := run["documents_gone"]:
        lines.append(f"Gone from their folder, and kept until you decide: {gone:,} (brain review)")
    if (read := run["reading"]).get("passages"):
        lines.append(
            f"Passages read by {read['reader']}: {read['passages']:,}, in about {read['tokens']:,} "
            f"tokens ({read['observations']:,} claims kept, {read['refused']:,} not borne out)"
        )
        lines += [f"  Not taken: {one}" for one in read["refusals"][:MOST_FACTS]]
    if (encoded := run["encoding"])["posts"]:
        left = f" ({encoded['waiting']:,} are left for later runs)" if encoded["waiting"] else ""
        lines.append(
            f"Posts read for meaning: {encoded['posts']:,}, in {encoded['seconds']:.0f} s{left}"
        )
    lines.append(f"Facts: {_listed({change: len(run[change]) for change in MARKS})}")
    for change, mark in MARKS.items():
        facts = sorted(run[change], key=lambda fact: fact["slot"] in ("headline", "summary"))
        facts.sort(key=lambda fact: not SLOTS[fact["slot"]].holds_one)
        note = NOTES.get(change, "")
        shown = facts[: MOST_FACTS if change == "promoted" else MOST_FACTS // 2]
        lines += [f"  {mark} {fact['slot']}: {fact['value'][:80]}{note}" for fact in shown]
        if len(facts) > len(shown):
            lines.append(f"  {mark} and {len(facts) - len(shown):,} more")
    is_first = run["documents"] == run["documents_new"] > 0 and not read.get("reader")
    if is_first and not any(fact["slot"] in ("employer", "role") for fact in run["promoted"]):
        lines.append(NO_JOB)
    lines += rescues(run["rescued"])
    if run["questions"]:
        lines.append(f"Questions for you: {run['questions']} (brain review)")
    return "\n".join([*lines, f"Read {home.pages / 'profile.md'}"])


def rescues(copies: dict[str, str]) -> list[str]:
    return [f"Your edit to {page} is saved in {copy}" for page, copy in copies.items()]


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{n:,} {name}" for name, n in counts.items() if n) or "no change"
