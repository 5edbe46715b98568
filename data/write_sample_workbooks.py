"""Write the sample's analytics workbooks: `python data/write_sample_workbooks.py`.

The figures are invented. Posts about costs do well and posts about batch pipelines do badly, so
that a report has something to find.
"""

import csv
import random
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

from second_brain.readers.linkedin.ids import parse_urn

SAMPLE = Path(__file__).parent / "sample"
SHARES = SAMPLE / "Complete_LinkedInDataExport_06-10-2026" / "Shares.csv"
ENDS = (date(2023, 9, 30), date(2024, 9, 28), date(2025, 9, 27), date(2026, 6, 10))
FIRST_DAY, FIRST_FOLLOWERS = date(2022, 10, 1), 1180
# The first words that a post holds decide its usual reach, and its share of engagements.
APPEAL = {
    "i've joined": (9800, 0.046),
    "last day": (7400, 0.044),
    "i published": (6100, 0.04),
    "warehouse costs": (6400, 0.038),
    "warehouse bill": (6400, 0.038),
    "contracts": (2900, 0.027),
    "batch pipelines": (850, 0.011),
    "on-call": (1700, 0.021),
    "": (1500, 0.018),
}
FADING = (0.56, 0.22, 0.1, 0.05, 0.03, 0.02, 0.02)
AUDIENCE = {
    "Job titles": {"Data Engineer": 0.21, "Analytics Engineer": 0.09, "Head of Data": 0.04},
    "Locations": {"London": 0.17, "Glasgow": 0.11, "Edinburgh": 0.08, "Lisbon": "< 1%"},
    "Industries": {"Software Development": 0.24, "Hospitals and Health Care": 0.12},
    "Seniority": {"Senior": 0.41, "Entry": 0.22, "Manager": 0.12, "Director": 0.07},
}


class Post(NamedTuple):
    url: str
    day: date
    impressions: Counter[date]
    engagements: Counter[date]


def invent_posts(chance: random.Random) -> list[Post]:
    with SHARES.open(encoding="utf-8", newline="") as file:
        shares = [(parse_urn(r["ShareLink"]), r["ShareCommentary"]) for r in csv.DictReader(file)]
    # One post was deleted before the archive was made, so its figures match nothing.
    shares.append((parse_urn("urn:li:share:7411340000000000711"), ""))
    posts = []
    for urn, text in shares:
        if urn and urn.time:
            reach, rate = next(appeal for words, appeal in APPEAL.items() if words in text.lower())
            seen, rate = reach * chance.uniform(0.8, 1.25), rate * chance.uniform(0.85, 1.15)
            days = {urn.time.date() + timedelta(n): part for n, part in enumerate(FADING)}
            activity = urn.number + (chance.randrange(100, 1800) << 22)
            posts.append(
                Post(
                    f"https://www.linkedin.com/feed/update/urn:li:activity:{activity}",
                    urn.time.date(),
                    Counter({day: round(seen * part) for day, part in days.items()}),
                    Counter({day: round(seen * rate * part) for day, part in days.items()}),
                )
            )
    return posts


def write(end: date, posts: list[Post], gained: dict[date, int]) -> None:
    days = [end - timedelta(back) for back in reversed(range(365))]

    def ranking(measure: str) -> list[list[object]]:
        totals = [(sum(getattr(post, measure)[day] for day in days), post) for post in posts]
        totals.sort(key=lambda total: -total[0])
        return [[post.url, shown(post.day), total] for total, post in totals if total]

    seen = sum((post.impressions for post in posts), Counter[date]())
    engaged = sum((post.engagements for post in posts), Counter[date]())
    impressions = sum(seen[day] for day in days)
    followers = FIRST_FOLLOWERS + sum(count for day, count in gained.items() if day <= end)
    heading = ["Post URL", "Post publish date"]
    sheets = {
        "DISCOVERY": [
            ["Overall Performance", f"{shown(days[0])} - {shown(end)}"],
            ["Impressions", impressions],
            ["Members reached", round(impressions * 0.43)],
        ],
        "ENGAGEMENT": [
            ["Date", "Impressions", "Engagements"],
            *([shown(day), seen[day], engaged[day]] for day in days),
        ],
        "TOP POSTS": [
            ["Maximum of 50 posts available to include in this list"],
            [],
            [*heading, "Engagements", None, *heading, "Impressions"],
            *(
                [*left, None, *right]
                for left, right in zip(ranking("engagements"), ranking("impressions"), strict=True)
            ),
        ],
        "FOLLOWERS": [
            [f"Total followers on {shown(end)}:", followers],
            [],
            ["Date", "New followers"],
            *([shown(day), gained[day]] for day in days),
        ],
        "DEMOGRAPHICS": [
            ["Top Demographics", "Value", "Percentage"],
            *([name, *group] for name, groups in AUDIENCE.items() for group in groups.items()),
        ],
    }
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(SAMPLE / "analytics" / f"Content_{days[0]}_{end}_InesCalloway.xlsx")


def shown(day: date) -> str:
    return f"{day.month}/{day.day}/{day.year}"


def main() -> None:
    chance = random.Random(7)
    posts = invent_posts(chance)
    gained = {
        day: (chance.random() < 0.3) + sum(post.engagements[day] for post in posts) // 5
        for day in (FIRST_DAY + timedelta(n) for n in range((ENDS[-1] - FIRST_DAY).days + 1))
    }
    (SAMPLE / "analytics").mkdir(exist_ok=True)
    for end in ENDS:
        write(end, posts, gained)


if __name__ == "__main__":
    main()
