"""Suggestions of what readers were led to expect: follow-ups, and how things turned out."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

import polars as pl

from second_brain.storage.rows import Row
from second_brain.studio.citing import OPENING
from second_brain.studio.cues import cue
from second_brain.studio.figures import figures
from second_brain.studio.ideas.archive import (
    GRACE,
    QUIET,
    REMEMBERED,
    YEAR,
    PostArchive,
    headed,
    name_of,
    naming,
)
from second_brain.studio.ideas.ranking import suggestion
from second_brain.studio.remarks import stands_alone
from second_brain.text import wording
from second_brain.text.amounts import counted
from second_brain.text.words import fold

NEXT_POST = timedelta(45)
LEAST_WORDS = 3
SOON_AFTER, DWELT_ON = 100, 5
"""Of so many following posts, one that has the name so many times is about it.
A shorter one needs it once for every `PARAGRAPH` characters."""
PARAGRAPH = 1000
NEXT = re.compile(r"\b(?:next|follow[- ]?up|siguiente|prochain|nächsten|prossimo|próximo (?:p|a))")
HEDGED = re.compile(r"\b(?:maybe|perhaps|might|if|quizás?|tal vez|talvez|si|se)\b")
LAUNCHED = re.compile(r"(?:Launched|Built|Released|Created|Shipped|Started|Founded) (?!an? )(.+)")
AFTER_A_NAME = r"[,:(–—!?]| - "


def promises(archive: PostArchive) -> Iterator[Row]:
    rows = []
    for row in archive.remarks("promise"):
        said, at = fold(row["quote"]), row["published_at"]
        subject = re.sub(cue("remarks", "promise"), " ", said)
        if len(wording.terms(subject)) < LEAST_WORDS + 2 and row["lead_in"]:
            subject = f"{row['lead_in']} {subject}"  # "That is a story for another day."
            row["quote"] = f"{row['lead_in']} {row['quote']}"
        following = archive.after(at)["published_at"]
        is_kept = NEXT.search(said) and (following <= at + NEXT_POST).any()
        is_due = archive.today - at.date() >= GRACE
        if len(wording.terms(subject)) >= LEAST_WORDS and is_due and not is_kept:
            rows.append(row | {"subject": subject, "is_hedged": bool(HEDGED.search(said))})
    for row in archive.unanswered(rows):
        if _is_dwelt_on(archive, row):
            continue
        yield suggestion(
            "promise",
            [row["id"], row["quote"]],
            f"The follow-up to “{name_of(row)}”",
            f"You said that more would follow. {archive.since(row)}",
            [(row["id"], row["quote"])],
            archive.freshness(row["published_at"]) * (0.7 if row["is_hedged"] else 1),
        )


def _is_dwelt_on(archive: PostArchive, promise: Row) -> bool:
    """Whether a later post keeps returning to a name in the promise, whatever it opens with."""
    if not (names := wording.NAME.findall(promise["quote"])):
        return False
    later = archive.after(promise["published_at"])["text"].tail(SOON_AFTER)
    needed = (later.str.len_chars() / PARAGRAPH).ceil().clip(1, DWELT_ON)
    return bool((later.str.count_matches(names[-1], literal=True) >= needed).any())


def outcomes(archive: PostArchive) -> Iterator[Row]:
    """A post that ended in "time will tell", six months ago or more."""
    rows = [
        row | {"subject": name_of(row), "quote": " ".join(filter(None, said))}
        for row in archive.remarks("wait")
        if archive.today - row["published_at"].date() > YEAR / 2
        and (said := [row["lead_in"], row["quote"]])
    ]
    for row in archive.unanswered(rows, QUIET):
        yield suggestion(
            "promise",
            [row["id"], "outcome"],
            f"How it turned out after “{name_of(row)}”",
            f"You left the outcome open. {archive.since(row)}",
            [(row["id"], row["quote"])],
            0.8 * archive.freshness(row["published_at"]),
        )


def forecasts(archive: PostArchive) -> Iterator[Row]:
    """A prediction that is over a year old, and whose time has come."""
    rows = []
    for row in archive.remarks("forecast", within=2 * REMEMBERED):
        said = row["quote"]
        if wording.points_back(said) and row["lead_in"]:
            said = f"{row['lead_in']} {said}"
        made, named = row["published_at"].date(), figures(said)
        years = [one.value - made.year + 1 for one in named if one.unit == ("date",)]
        years += [one.value for one in named if one.is_years]
        is_due = (archive.today - made) / YEAR > max([1, *years])
        if is_due and stands_alone(said) and len(wording.terms(said)) > 2 * LEAST_WORDS:
            rows.append(row | {"quote": said, "subject": said})
    for row in archive.unanswered(rows, YEAR):
        yield suggestion(
            "forecast",
            [row["id"]],
            f"Were you right? The forecast in “{name_of(row)}”",
            f"You made it in {row['published_at']:%Y}. {archive.since(row)}",
            [(row["id"], row["quote"])],
            archive.freshness(row["published_at"]) ** 0.5,
        )


def goals(archive: PostArchive) -> Iterator[Row]:
    goals = archive.sources.cited.filter(slot="goal")
    ended = goals.filter(pl.col("event").is_in(["ends", "past"]))["subject_id"]
    latest = (
        goals.filter(~pl.col("subject_id").is_in(ended.implode()), relation="supports")
        .sort("observed_at", "evidence_id")
        .unique("subject_id", keep="last")
        .select("subject_id", "quote", id="document_id", subject="said")
        .join(archive.everything.filter(archive.is_recent), on="id")
    )
    due = [row for row in latest.iter_rows(named=True) if _is_due(archive, row)]
    for row in archive.unanswered(due):
        if archive.after(row["published_at"] + YEAR / 2).select(headed("yearly").any()).item():
            continue  # the next review of a year tells how its goals went
        yield suggestion(
            "goal",
            [row["subject_id"]],
            f"How it went: {row['subject']}",
            f"You set this goal. {archive.since(row)}",
            [(row["id"], row["quote"])],
            archive.freshness(row["published_at"]),
            about_id=row["subject_id"],
        )


def beginnings(archive: PostArchive) -> Iterator[Row]:
    """Something that the author launched or first tried, six months ago or more."""
    rows: dict[str, Row] = {}
    for row in archive.posts.filter(archive.is_recent, headed("beginning")).to_dicts():
        opening = re.search(cue("headings", "beginning"), row["plain"])
        rest = row["heading"].split()[len(opening[0].split()) :] if opening else []
        rows[row["id"]] = row | {"subject": " ".join(rest), "quote": "", "how": "it was new to you"}
    for row in archive.first_told("work", "starts", "holds"):
        launched = LAUNCHED.match(row["said"])
        if launched and _is_announced(row, launched[1]):
            rows[row["id"]] = row | {"subject": launched[1], "how": "you launched it"}
    ripe = datetime.combine(archive.today, time()) - YEAR / 2
    named = [
        row | {"subject": name}
        for row in rows.values()
        if (name := re.split(AFTER_A_NAME, row["subject"])[0].strip(" ."))
        and row["published_at"] < ripe
    ]
    for row in archive.unanswered(named, QUIET):
        if naming(archive.after(row["published_at"] + QUIET), row["subject"], 0).is_empty():
            yield suggestion(
                "sequel",
                [row["id"]],
                f"How it has gone with “{row['subject']}”",
                f"You wrote about it when {row['how']}. {archive.since(row)}",
                [(row["id"], row["quote"])],
                0.85 * archive.freshness(row["published_at"]),
            )


def _is_announced(post: Row, work: str) -> bool:
    """A post that is headed by a launch, or opens with it, announces it. Others recall it."""
    name = re.split(AFTER_A_NAME, work)[0]
    return name in post["heading"] or post["quote"] in post["text"][:OPENING]


def anniversaries(archive: PostArchive) -> Iterator[Row]:
    """A job that a post announced by name, until a heading looks back on it."""
    for row in archive.first_told("employer", "starts"):
        start, job = row["start"], row["said"]
        years = (archive.today - start + NEXT_POST) // YEAR
        later = archive.after(datetime.combine(start, time()) + years * YEAR - QUIET)
        is_known = archive.newest.date() > start + (years - 1) * YEAR - QUIET
        is_named = fold(job) in fold(row["quote"])
        if 1 <= years <= 3 and is_known and is_named and naming(later, job, 0).is_empty():
            yield suggestion(
                "anniversary",
                [row["subject_id"], years],
                f"{counted(years, 'year')} at {job}: what you have learned",
                "You announced this job, and no post marks this anniversary.",
                [(row["id"], row["quote"])],
                1 if years == 1 else 0.8,
                about_id=row["subject_id"],
            )


def _is_due(archive: PostArchive, goal: Row) -> bool:
    years = map(int, wording.YEAR.findall(goal["subject"]))
    if year := max(years, default=0):
        return archive.today >= date(year, 12, 1)
    return bool(archive.today - goal["published_at"].date() > YEAR / 2)
