"""The order of the ledger's entries, and their times, when a clock may have been wrong.

An entry comes after those above it in its file, and after those that it names in `follows`.
Clocks only settle what is left: writes on two machines, of which neither had seen the other.
"""

from bisect import bisect_right
from collections import deque
from typing import Any

Stored = dict[str, Any]
"""An entry as its line has it."""


def merged(logs: list[list[Stored]]) -> list[Stored]:
    """One sequence from each file's entries. It is the same on any machine, on any day."""
    if len(logs) == 1:
        return logs[0]
    waiting = {entry["id"] for log in logs for entry in log}
    queues = [deque(zip(steadied([e["at"] for e in log]), log, strict=True)) for log in logs]
    ordered = []
    while queues := [queue for queue in queues if queue]:
        ready = [queue for queue in queues if waiting.isdisjoint(queue[0][1].get("follows", ()))]
        # None is ready only where lines were moved by hand.
        _, entry = min(ready or queues, key=lambda queue: queue[0][0]).popleft()
        waiting.discard(entry["id"])
        ordered.append(entry)
    return ordered


def steadied(times: list[str], now: str | None = None) -> list[str]:
    """ISO times that never go back and never pass `now`, changing as few as that takes.

    The longest run that agrees with the order is believed. Any other time is moved to the
    nearest that fits, so one wrong clock, fast or slow, does not redate its neighbours.
    """
    ceiling = now or max(times, default="")
    if times == sorted(times):
        return [min(time, ceiling) for time in times]
    believed = _longest_run(times, ceiling)
    ceilings = []
    for place in reversed(range(len(times))):
        ceiling = times[place] if place in believed else ceiling
        ceilings.append(ceiling)
    steady, floor = [], ""
    for time, ceiling in zip(times, reversed(ceilings), strict=True):
        floor = max(floor, min(time, ceiling))
        steady.append(floor)
    return steady


def _longest_run(times: list[str], ceiling: str) -> set[int]:
    """The places of a longest non-decreasing subsequence, by patience sorting."""
    ends: list[int] = []
    before: dict[int, int] = {}
    for place, time in enumerate(times):
        if time <= ceiling:
            length = bisect_right(ends, time, key=times.__getitem__)
            if length:
                before[place] = ends[length - 1]
            ends[length : length + 1] = [place]
    run = ends[-1:]
    while run and run[-1] in before:
        run.append(before[run[-1]])
    return set(run)
