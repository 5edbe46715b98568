"""What needs the owner's attention: their pace, their neglected pillars, and old exports."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

import polars as pl

from brain_schemas.settings import Settings
from second_brain.storage.rows import Row
from second_brain.studio.passages import Posts
from second_brain.text import wording

WEEKS, NEGLECT_DAYS = 12, 60
CURRENT_DAYS = 28
"""An export older than this says nothing of the pace today."""
PILLARS = ("theme", "expertise")
PERIODS = {"weekday": 7 / 5, "day": 1, "week": 7, "fortnight": 14, "month": 365 / 12}
PERIODS |= {"quarter": 365 / 4, "year": 365}
SPELLINGS = {
    r"\b(?:once|one)\b": "1",
    r"\btwice\b": "2",
    r"\bevery (?:other|second)\b": "every 2",
    r"\bdaily\b": "per day",
    r"\b(week|fortnight|month|quarter|year)ly\b": r"per \1",
    r"\b(?:on )?weekdays\b": "per weekday",
} | {rf"\b{word}\b": digits for word, digits in wording.DIGITS.items()}
RATE = re.compile(
    r"(?:(?P<count>\d{1,3})(?: ?(?:-|–|to|or) ?\d{1,3})?(?:x|×)?\D{0,30}?)?"
    rf"(?:\b(?:an?|per|each|every) |/ ?)(?P<span>\d{{1,2}} )?(?P<period>{'|'.join(PERIODS)})"
)
NAMED_DAY = re.compile(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day")


def weekly_goal(cadence: str) -> float | None:
    """Posts a week, from words like "twice a week". Of a range, the least; of two, the sum."""
    text = cadence.lower()
    for spelling, plain in SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    rates = [
        7 * int(one["count"] or 1) / (max(int(one["span"] or 1), 1) * PERIODS[one["period"]])
        for one in RATE.finditer(text)
    ]
    return sum(rates) or len(set(NAMED_DAY.findall(text))) or None


def known_until(freshness: pl.DataFrame) -> date | None:
    """The last day that any export covers. Silence after it is not the owner's."""
    return max(freshness.filter(kind="source")["last_seen"], default=None)


def cadence(posts: Posts, facts: Sequence[Row], until: date | None, today: date) -> Row | None:
    """Stories in the last `WEEKS` that the brain knows of, and in those before."""
    own = posts.frame.filter(pl.col("kind") != "comment")
    if until is None or own.is_empty():
        return None
    days = own.group_by("story_id").agg(day=pl.min("published_at").dt.date())["day"]
    weeks = ((until - days).dt.total_days() // 7).to_list()
    counts = [weeks.count(week) for week in range(2 * WEEKS)]
    goal = next(
        (f["value"] for f in facts if (f["slot"], f["status"]) == ("cadence", "active")), None
    )
    return {
        "goal": goal,
        "goal_stories": (rate := goal and weekly_goal(goal)) and round(rate * WEEKS, 1),
        "weeks": WEEKS,
        "until": until,
        "is_current": (today - until).days <= CURRENT_DAYS,
        "stories": sum(counts[:WEEKS]),
        "stories_before": sum(counts[WEEKS:]),
        "silent_weeks": counts[:WEEKS].count(0),
        "latest": days.max(),
    }


def pillars(
    posts: Posts, facts: Sequence[Row], document_subjects: pl.DataFrame, until: date | None
) -> list[Row]:
    """Each declared theme and expertise, with when a post was last about it. Oldest first."""
    declared = (f["value"] for f in facts if f["slot"] in PILLARS and f["status"] == "active")
    dated = posts.frame.select("story_id", "published_at", document_id="id")
    rows = []
    for name in {value.casefold(): value for value in declared}.values():
        found = document_subjects.filter(subject=name)
        about = dated.join(found, on="document_id", maintain_order="left")
        last = about["published_at"][0].date() if about.height else None
        is_neglected = not last or bool(until and until - last > timedelta(NEGLECT_DAYS))
        stories = about["story_id"].n_unique()
        rows.append({"name": name, "stories": stories, "last": last, "is_neglected": is_neglected})
    return sorted(rows, key=lambda row: (row["last"] or date.min, row["name"]))


def renewals(
    freshness: pl.DataFrame, post_metrics: pl.DataFrame, settings: Settings, today: date
) -> list[Row]:
    """Sources, and LinkedIn's separate workbook, that are no longer fresh."""
    rows = freshness.filter(kind="source").select("label", "last_seen", "state").to_dicts()
    if counted := max(
        post_metrics.filter(source="linkedin")["window_end"].drop_nulls(), default=None
    ):
        state = settings.state_at("source", (today - counted).days)
        rows.append({"label": "linkedin analytics", "last_seen": counted, "state": state})
    return [row for row in rows if row["state"] != "fresh"]
