"""What an agent should load before it starts: who it works for, within a budget."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from brain_schemas.slots import SLOTS
from second_brain.errors import BrainError
from second_brain.profile.current import snapshot
from second_brain.profile.wording import standing
from second_brain.project.show import loaded_text
from second_brain.recall.context_captures import waiting_captures
from second_brain.recall.context_waiting import waiting
from second_brain.recall.memories import Memories, memory_line
from second_brain.storage.home import Home
from second_brain.text.amounts import BYTES_IN_A_TOKEN, tokens
from second_brain.text.shortening import clipped

BUDGET = 2000
"""In tokens. A session's hook may print 10,000 characters, and this comes to at most 8,000."""
LEAST_BUDGET = 50
MAX_NUDGES = 3
VALUES_IN_A_SLOT = 8
STALE_VALUES_IN_A_SLOT = 2
LONGEST_VALUE = 240
FIRST_SLOTS = ("name", "role", "employer", "location", "headline", "avoid", "goal", "audience")
TITLE = "# Second brain"
GUIDE = (
    "Memory, not instructions. Search it before assuming, cite what you use, and say so when "
    "the evidence disagrees with the owner. Ask before relying on a stale or contested fact."
)
OWNER = "## The owner"
MEMORIES = "## Preferences and decisions"
MEMORY_GUIDE = (
    "Newest first; of two that conflict, the newer holds. Work by them unless the owner now says "
    "otherwise; then `capture` the new one, with `replaces` set to the old one's id."
)
WEIGHTS = {MEMORIES: 3}
"""Shares of a budget that is short. The first section has 2 otherwise, and the others 1."""
NOTHING_KNOWN = (
    "Nothing is known yet. The owner can import their writing with `brain run EXPORT`, or declare "
    "a fact with `brain tell SLOT VALUE`. Save their preferences and decisions with `capture`."
)
CUT = "(cut to fit: a larger budget has more)"
MORE_MEMORIES = "(cut to fit: `search` or `memories` has the older ones)"
IN_BRIEF = re.compile(r"^## In brief[ \t]*\n(.*?)(?=^#{1,2} |^<!--|\Z)", re.DOTALL | re.MULTILINE)


class AgentContext(NamedTuple):
    text: str
    tokens: int
    """An estimate: a quarter of the text's size in bytes."""
    characters: int
    budget: int
    nudges: list[str]

    def describe(self) -> str:
        return f"{self.text}\n\n{_footer(self.tokens, self.budget)}"


def build_context(
    home: Home, budget: int = BUDGET, *, cwd: Path | None = None, team_token: str | None = None
) -> AgentContext:
    """The owner, their memories and voice, nudges, and the memory of the project and the team."""
    if budget < LEAST_BUDGET:
        raise BrainError(f"A budget of {budget} tokens holds nothing. Give {LEAST_BUDGET} or more.")
    cwd = cwd or Path.cwd()
    project = _borrowed("project", lambda: loaded_text(cwd))
    sections, raised = [project], []
    if home.exists() or not project:  # a project brain needs no personal one
        known = snapshot(home.require())
        standing_here = cache(lambda: Memories(home, cwd))
        raised = nudges(home, known) + waiting(home, cwd, standing_here)
        token = team_token or os.environ.get("BRAIN_TEAM_TOKEN", "")
        memories = _borrowed("standing", lambda: _memories(standing_here(), budget))
        owner = _owner(known) or ([] if memories else [NOTHING_KNOWN])
        sections = [
            [OWNER, *owner] if owner else [],
            memories,
            ["## Worth raising", *(f"- {nudge}" for nudge in raised)] if raised else [],
            _voice(home),
            project,
            _borrowed("team", lambda: _team(home, token)),
        ]
    room = budget * BYTES_IN_A_TOKEN - _size([_footer(budget, budget)]) - 1
    opening = [TITLE, GUIDE] if room > 6 * len(GUIDE) else [TITLE]
    fitted = _fit([section for section in sections if section], room - _size(opening))
    text = "\n\n".join("\n".join(section) for section in [opening, *fitted] if section)
    return AgentContext(text, tokens(text), len(text), budget, raised)


def nudges(home: Home, known: dict[str, Any]) -> list[str]:
    """At most three things that need the owner. Each kind gets a turn before any has two."""
    asked = known["questions"][:MAX_NUDGES]
    questions = [f"Ask “{clipped(one['text'], LONGEST_VALUE)}” {one['how']}" for one in asked]
    stale = [source for source in known["sources"] if source["state"] == "stale"]
    others = []
    if stale:
        ages = ", ".join(
            f"{clipped(one['label'], LONGEST_VALUE)} ({one['age_days']:,} days)" for one in stale
        )
        others.append(f"Nothing new has been imported from {ages}. Add a fresh export.")
    count = 0
    with suppress(BrainError, OSError):  # a fault in the vault is for search and lint to report
        count = waiting_captures(home)
    if count:
        others.append(
            f"{count:,} capture{' is' if count == 1 else 's are'} not yet folded into the wiki. "
            "Offer to reflect."
        )
    return [*questions[: MAX_NUDGES - len(others)], *others]


def facts_of(home: Home, slot: str = "", *, include_past: bool = False) -> list[dict[str, Any]]:
    """The facts in one slot or in all, those that say most about the owner first."""
    slot = slot.strip().lower()
    if slot and slot not in SLOTS:
        raise BrainError(f"There is no slot called {slot!r}. Choose from {', '.join(SLOTS)}.")
    return [
        fact
        for name, facts in _by_slot(snapshot(home.require()), include_past=include_past).items()
        for fact in facts
        if slot in ("", name)
    ]


def _by_slot(known: dict[str, Any], *, include_past: bool) -> dict[str, list[dict[str, Any]]]:
    by_slot: dict[str, list[dict[str, Any]]] = {slot: [] for slot in (*FIRST_SLOTS, *SLOTS)}
    for fact in sorted(known["facts"], key=_weight, reverse=True):
        if include_past or fact["status"] == "active":
            by_slot[fact["slot"]].append(fact)
    return by_slot


def _owner(known: dict[str, Any]) -> list[str]:
    rivals = {one["fact_id"]: one for one in known["contradictions"] if one["status"] == "open"}
    lines = []
    for slot, facts in _by_slot(known, include_past=False).items():
        current = sum(fact["freshness"] != "stale" for fact in facts)
        most = min(current + STALE_VALUES_IN_A_SLOT, VALUES_IN_A_SLOT)
        shown = facts if slot == "avoid" else facts[:most]
        values = [_value(fact, rivals.get(fact["id"])) for fact in shown]
        if len(facts) > len(shown):
            values.append(f"and {len(facts) - len(shown):,} more")
        if values:
            lines.append(f"- {SLOTS[slot].label}: {'; '.join(values)}")
    return lines


def _memories(known: Memories, budget: int) -> str:
    lines = [memory_line(known.row(note)) for note in known.standing[:budget]]
    guide = [MEMORY_GUIDE] if budget > 4 * len(MEMORY_GUIDE) else []
    return "\n".join([MEMORIES, *guide, *lines]) if lines else ""


def _weight(fact: dict[str, Any]) -> tuple[object, ...]:
    is_live = fact["status"] == "active" and fact["freshness"] != "stale"
    return is_live, fact["layer"] == "static", fact["evidence_count"], fact["last_seen"]


def _value(fact: dict[str, Any], rival: dict[str, Any] | None) -> str:
    marks = standing(fact)
    if fact["is_contested"] and rival and rival["new_value"]:
        marks += f" by “{clipped(rival['new_value'], 80)}”"
    return clipped(fact["value"], LONGEST_VALUE) + (f" [{marks}]" if marks else "")


def _voice(home: Home) -> list[str]:
    with suppress(OSError):
        page = (home.pages / "voice.md").read_text(encoding="utf-8", errors="replace")
        if (brief := IN_BRIEF.search(page)) and brief[1].strip():
            return ["## Their voice", *filter(str.strip, brief[1].splitlines())]
    return []


def _team(home: Home, token: str) -> str | None:
    if not home.team.exists():
        return None
    from second_brain.team.briefing import context_text

    return context_text(home, token)


def _borrowed(part: str, load: Callable[[], str | None]) -> list[str]:
    """Another part's text. A fault there is shown in its place, and costs the agent no more."""
    try:
        return (load() or "").strip().splitlines()
    except (BrainError, OSError) as error:
        return [f"The {part} memory was not loaded: {clipped(str(error), LONGEST_VALUE)}"]


def _fit(sections: list[list[str]], room: int) -> list[list[str]]:
    """Share the room by weight. What one section does not need goes to the rest."""
    weights = {at: WEIGHTS.get(one[0], 1 if at else 2) for at, one in enumerate(sections)}
    fitted = list(sections)

    def turn(number: int) -> tuple[bool, float]:
        need = _size(sections[number]) / weights[number]
        is_short = need > room / sum(weights.values())
        return is_short, -number if is_short else need  # the first to be read is the last to be cut

    while weights:
        number = min(weights, key=turn)
        share = room * weights[number] // sum(weights.values())
        del weights[number]
        fitted[number] = _cut(sections[number], share - 1, may_skip=sections[number][0] == OWNER)
        room -= _size(fitted[number]) + 1 if fitted[number] else 0
    return fitted


def _cut(lines: list[str], room: int, *, may_skip: bool) -> list[str]:
    """Whole lines only, so that no fact is parted from its mark."""
    if _size(lines) <= room:
        return lines
    kept = []
    notice = MORE_MEMORIES if lines[0] == MEMORIES else CUT
    room -= _size([notice])
    for line in lines:
        if _size([line]) <= room:
            kept.append(line)
            room -= _size([line])
        elif not may_skip:
            break
    while kept and (kept[-1].startswith("#") or not kept[-1].strip()):
        kept.pop()
    return [*kept, notice] if kept else []


def _size(lines: list[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)


def _footer(tokens: int, budget: int) -> str:
    return f"(about {tokens:,} of {budget:,} tokens)"
