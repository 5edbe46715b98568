"""Taking a reader's answer apart. It may be fenced, chatty, cut off or nonsense."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

LONGEST_ANSWER, MOST_CLAIMS = 200_000, 600
ENDS_OF_PREAMBLE = ("</passages>", "</think>")
"""Some commands echo the prompt, and some models think aloud."""
FLAT_OBJECT = re.compile(r'\{(?:[^{}"]|"(?:[^"\\]|\\.){0,2000}+"){0,500}+\}')
NOTHING = re.compile(r'"nothing"\s*:\s*\[([\d\s,"]*+)\]')
TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")


class ProposedClaim(NamedTuple):
    """As the reader gave it, and not yet checked."""

    number: int
    slot: str
    value: str
    event: str
    quote: str
    date: str
    subject: str
    flags: list[str]


class ReaderAnswer(NamedTuple):
    claims: list[ProposedClaim]
    nothing_in: set[int] | None
    """None where the answer lacks its last line."""


def parse(answer: str) -> ReaderAnswer:
    for mark in ENDS_OF_PREAMBLE:
        answer = answer.rpartition(mark)[2]
    answer = answer[:LONGEST_ANSWER]
    claims = [claim for one in FLAT_OBJECT.findall(answer)[:MOST_CLAIMS] if (claim := _claim(one))]
    lists = NOTHING.findall(answer)
    numbers = {int(number) for number in re.findall(r"\d{1,6}", " ".join(lists))}
    return ReaderAnswer(claims, numbers if lists else None)


def _claim(text: str) -> ProposedClaim | None:
    for spelling in (text, TRAILING_COMMA.sub("", text)):
        with suppress(ValueError, KeyError, RecursionError):
            given = json.loads(spelling, strict=False)
            return ProposedClaim(
                int(_line(given["n"])),
                _line(given["slot"]).lower(),
                _line(given.get("value")),
                _line(given.get("event")).lower() or "holds",
                _line(given.get("quote")),
                _line(given.get("date")),
                _line(given.get("subject")),
                re.findall(r"[a-z]+", str(given.get("flags")).lower()),
            )
    return None


def _line(value: Any) -> str:
    return " ".join(str(value).split()) if isinstance(value, str | int) else ""
