"""The labelled memories and prompts in benchmarks/labelled."""

from pathlib import Path
from typing import NamedTuple

LABELLED = Path(__file__).with_name("labelled")


class Subject(NamedTuple):
    kind: str
    first: str
    change: str
    compatible: str
    prompt: str
    change_worded_alike: str = ""
    compatible_reworded: str = ""


def paragraphs_of(name: str) -> list[list[list[str]]]:
    """The fields of each row, in each paragraph of a file."""
    text = (LABELLED / f"{name}.txt").read_text(encoding="utf-8")
    return [
        [line.split(" | ") for line in paragraph.splitlines() if not line.startswith("#")]
        for paragraph in text.split("\n\n")
    ]


def brains_of(name: str) -> list[list[Subject]]:
    """No two subjects of one brain are the same."""
    return [[Subject(*row) for row in rows] for rows in paragraphs_of(name)]
