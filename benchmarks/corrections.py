"""How many lasting corrections the SessionEnd hook finds, and how many it keeps are lasting.

The messages are model-written and model-labelled. The rules were tuned on one half only.
"""

import csv
from pathlib import Path

from second_brain.project.lessons import lesson_in


def main() -> None:
    with Path(__file__).with_name("correction_messages.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for half in ("tuning", "held-out"):
        own = [row for row in rows if row["half"] == half]
        lasting = sum(row["label"] == "keep" for row in own)
        kept = [row["label"] for row in own if lesson_in(row["message"])]
        right = kept.count("keep")
        print(f"{half}: {right} of {lasting} found, {right} of {len(kept)} worth keeping")


if __name__ == "__main__":
    main()
