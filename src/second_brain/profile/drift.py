"""Now against a baseline, and what the owner declares against what they publish."""

import re
from datetime import timedelta
from typing import Any

import polars as pl

from second_brain.profile import names
from second_brain.profile.baseline import State
from second_brain.profile.evidence import published
from second_brain.profile.topics.candidates import LEAST_STORIES
from second_brain.profile.topics.mentions import mentions
from second_brain.profile.voice.comparison import shifts
from second_brain.text.words import fold

Row = dict[str, Any]
DECLARED = ("expertise", "theme", "skill", "avoid")
RECENT, MOST_DOCUMENTS = timedelta(days=730), 3000
ENOUGH_STORIES = 10
"""Silence on a subject says nothing in fewer stories than this."""
FACTOR, POINTS = 1.5, 0.05
"""A topic's share has moved once it changes by both."""


def fact_changes(then: Row, now: State) -> Row:
    """The facts `added`, and those `dropped`, each with the day that it ended if it did."""

    def keyed(facts: list[Row]) -> dict[tuple[str, str], Row]:
        return {(f["slot"], names.key(f["slot"], f["value"])): f for f in facts}

    before, after = keyed(then["facts"]), keyed(now.facts)
    ended = keyed([f for f in reversed(now.resolution.facts) if f["valid_to"]])
    return {
        "added": [fact for key, fact in after.items() if key not in before],
        "dropped": [
            fact | {"valid_to": ended.get(key, {}).get("valid_to")}
            for key, fact in before.items()
            if key not in after
        ],
    }


def topic_changes(then: Row, now: State) -> list[Row]:
    """Each topic that came, went or moved, with its row `then` and `now`."""
    before = {names.key("topic", row["topic"]): row for row in then["topics"]}
    after = {names.key("topic", row["topic"]): row for row in now.topics.to_dicts()}
    changes = []
    for key, row in (after | before | after).items():
        low, high = sorted(side.get(key, {}).get("recent_share", 0) for side in (before, after))
        if (key in before) != (key in after) or high >= max(FACTOR * low, low + POINTS):
            changes.append({"topic": row["topic"], "then": before.get(key), "now": after.get(key)})
    return changes


def voice_changes(then: Row, now: State) -> list[Row]:
    """Each channel that came, went or changed, with its `shifts`."""
    before = {(row["channel"], row["language"]): row for row in then["voice"]}
    after = {(row["channel"], row["language"]): row for row in now.voice.to_dicts()}
    changes = []
    for key, row in (after | before).items():
        moved = shifts(before[key], after[key]) if key in before and key in after else None
        if moved != []:
            changes.append(row | {"then": before.get(key), "now": after.get(key), "shifts": moved})
    return changes


def disagreements(now: State) -> Row:
    """Each declared subject with the recent stories that name it, and the topics not declared."""
    declared = [f for f in now.facts if f["slot"] in DECLARED and f["layer"] == "static"]
    posts = published(now.documents).filter(~pl.col("is_about"))
    recent = posts.filter(pl.col("published_at") >= pl.col("published_at").max() - RECENT)
    recent = recent.top_k(MOST_DOCUMENTS, by=["published_at", "id"])
    spellings = {fact["value"]: _spellings(fact["value"]) for fact in declared}
    named = mentions(recent, spellings, pl.Series(dtype=pl.String))
    counts = dict(
        named.join(recent.select("story_id", document_id="id"), on="document_id")
        .group_by("topic")
        .agg(pl.col("story_id").n_unique())
        .rows()
    )
    subjects = [fact | {"stories": counts.get(fact["value"], 0)} for fact in declared]
    subjects.sort(key=lambda fact: (-fact["stories"], fact["value"]))
    claimed = {f" {one} " for some in spellings.values() for one in some}

    def is_claimed(topic: str) -> bool:
        return any(f" {a} " in b or b in f" {a} " for a in _spellings(topic) for b in claimed)

    wanted = [fact for fact in subjects if fact["slot"] != "avoid"]
    pillars = now.topics.filter(pl.col("recent_stories") >= LEAST_STORIES).to_dicts()
    stories = recent["story_id"].n_unique()
    return {
        "stories": stories,
        "since": recent["published_at"].min(),
        "is_enough": stories >= ENOUGH_STORIES,
        "is_declared": bool(declared),
        "backed": [fact for fact in wanted if fact["stories"] >= LEAST_STORIES],
        "unbacked": [fact for fact in wanted if fact["stories"] < LEAST_STORIES],
        "broached": [fact for fact in subjects if fact["slot"] == "avoid" and fact["stories"]],
        "undeclared": [row for row in pillars if wanted and not is_claimed(row["topic"])],
    }


def _spellings(value: str) -> list[str]:
    """Singular, plural, hyphenated and as a hashtag. "Search (SEO)" is "search" and "seo"."""
    folded = fold(value)
    forms = set()
    for part in re.split(r"[()]", folded):
        if words := part.strip(" .").replace("-", " ").split():
            for form in (separator.join(words) for separator in (" ", "-", "")):
                forms |= {form, re.sub(r"(?<=\w{3})s$", "", form), form + "s" * (len(form) > 2)}
    return sorted(forms | {folded})
