"""How much of what authors say of their jobs and homes is in a reader's first reading.

    python -m benchmarks.shortlist SENTENCES AUTHOR... [--brains FOLDER]

SENTENCES is the authors' `sentences.jsonl`. A fact is one slot, value and state in one year, and is
held if any sentence that gives it is sent. Both it and the checkpoints are model-labelled. Smaller
budgets show how good the order is. `BRAIN_ENCODER=off` measures the order by words alone.
"""

import argparse
import json
import os
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks import accuracy
from benchmarks.reader import is_held, letters_sent, stated_quotes
from second_brain.profile.observations import FIRST_READING
from second_brain.profile.reading.plans import ReadingPlan

BUDGETS = (FIRST_READING // 4, FIRST_READING // 2, FIRST_READING)


def facts(rows: list[accuracy.Row], blog: str) -> list[list[str]]:
    """The sentences that give each fact, less the memories."""
    found = defaultdict(list)
    for row in rows:
        for said in row["says"] if row["blog"] == blog else ():
            if said["state"] != "past":
                fact = said["slot"], said["span"].lower(), said["state"], row["date"][:4]
                found[fact].append(row["text"])
    return list(found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("authors", nargs="+", metavar="AUTHOR")
    parser.add_argument("--brains", type=Path, help="keep each unread brain here, and reuse it")
    args = parser.parse_args()
    os.environ["BRAIN_READER"] = "off"
    rows = list(map(json.loads, args.sentences.read_text(encoding="utf-8").splitlines()))
    tallies = {budget: Counter[str]() for budget in BUDGETS}
    with tempfile.TemporaryDirectory() as scratch:
        for author in args.authors:
            plan = ReadingPlan.load(accuracy.imported(author, args.brains or Path(scratch)))
            given, quotes = facts(rows, Path(author).name), stated_quotes(author)
            for budget, tally in tallies.items():
                sent = letters_sent(plan.next_best(budget))
                tally.update(
                    facts=len(given),
                    given=sum(any(is_held(one, sent) for one in some) for some in given),
                    answers=len(quotes),
                    held=sum(is_held(quote, sent) for quote in quotes),
                )
    for budget, tally in tallies.items():
        print(
            f"{budget:>6,} tokens hold {tally['held']} of {tally['answers']} stated answers "
            f"and {tally['given']} of {tally['facts']} facts."
        )


if __name__ == "__main__":
    main()
