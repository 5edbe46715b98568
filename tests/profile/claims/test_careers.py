"""Whole careers, from the words of posts to the facts that stand. A `?` marks a contested fact,
which a title is once the author has written on for a year without it."""

from datetime import datetime

import pytest

from brain_schemas.settings import Settings
from second_brain.profile.items import Item
from second_brain.profile.rules.resolution import resolve

HIRED = "2019-01-05 I have joined Acme as a designer."
FREELANCE = "2021-03-01 I'm going freelance."
CAREERS = {
    "the old job is still mentioned, left and remembered": (
        [
            "2021-03-01 I'm joining Birch as a design lead in April.",
            "2021-03-10 My team at Acme is shipping a lot.",
            "2021-03-28 Today is my last day at Acme.",
            "2021-04-20 Loving my new job.",
            "2023-01-01 I joined Acme as a designer. Patience was the lesson.",
        ],
        {"employer Birch", "role design lead?"},
    ),
    "a side business outlasts the day job": (
        [
            "2019-06-01 I have started a side business, Fernly Ltd.",
            "2020-03-01 I have joined Birch.",
        ],
        {"employer Birch", "employer Fernly Ltd"},
    ),
    "and ends when it is sold": (
        [
            "2019-06-01 I have started a side business, Fernly Ltd.",
            "2019-09-01 I sold Fernly last week.",
        ],
        {"employer Acme", "role designer"},
    ),
    "being with a phone company casts no doubt on a job": (
        ["2019-06-01 I've been with Ringwell for ten years."],
        {"employer Acme", "role designer"},
    ),
    "being still with the employer keeps it from doubt": (
        ["2021-06-01 I'm still with Acme.", "2023-01-01 I have switched to Zed."],
        {"employer Acme", "role designer?", "tool Zed"},
    ),
    "the last day comes a notice period after the news": (
        ["2021-01-10 I'm joining Birch.", "2021-03-28 Today is my last day at work."],
        {"employer Birch"},
    ),
    "a change that only nearby words show is taken, in doubt": (
        ["2021-03-01 I've moved to Porto to go work for Birch."],
        {"employer Birch?", "location Porto"},
    ),
    "and is believed once it is stated again": (
        [
            "2021-03-01 I have taken an odd little job restoring maps for Birch.",
            "2021-05-01 My team at Birch is small.",
        ],
        {"employer Birch"},
    ),
    "leaving something that is not the employer ends nothing": (
        ["2019-03-01 Much has changed in my career after leaving Birch."],
        {"employer Acme", "role designer"},
    ),
    "a start at the same employer is another role": (
        [
            "2020-03-01 I work at Acme as a designer.",
            "2020-09-01 Today I'm starting a new role at Acme.",
        ],
        {"employer Acme", "role designer?"},
    ),
    "a promotion is told with the first word of a new employer": (
        ["2024-03-01 I work at Birch. I was promoted to Staff Designer this month."],
        {"employer Birch", "role Staff Designer"},
    ),
    "the employer goes by a longer name too": (
        ["2019-03-01 My team at Acme Maps is small.", "2019-05-01 I work at Acme Maps."],
        {"employer Acme", "role designer"},
    ),
    "to start at a longer name is a move, and the shorter one then means it": (
        ["2021-03-01 I have joined Acme Maps.", "2021-09-01 I work at Acme."],
        {"employer Acme Maps"},
    ),
    "a department is named beside its university": (
        ["2021-03-01 I have joined Porto University. Today I start at the School of Design."],
        {"employer Porto University"},
    ),
    "the name of a trade does not replace the title of a job": (
        ["2020-06-01 I'm a historian, after all."],
        {"employer Acme", "role designer?"},
    ),
    "a job that is left came after one that had gone stale": (
        ["2024-03-01 Today is my last day at Birch."],
        set(),
    ),
    "nothing comes next": (["2021-03-01 I quit my job."], set()),
    "what is quit may be no job": (
        ["2021-03-01 I quit. Chess was eating my evenings."],
        {"employer Acme?", "role designer?"},
    ),
    "software is named after small towns": (
        ["2021-03-01 I moved to Snowflake last month, after years on Redshift."],
        {"employer Acme", "role designer?"},
    ),
    "quitting is retold in other words": (
        [
            "2021-03-01 I quit.",
            "2021-06-01 I have joined Birch.",
            "2022-06-01 I quit my job and it was a good choice.",
        ],
        {"employer Birch?"},
    ),
    "a second job is quit too": (
        [
            "2021-03-01 I quit my job.",
            "2021-06-01 I have joined Birch.",
            "2022-06-01 I resigned today.",
        ],
        set(),
    ),
    "a side project is founded": (
        ["2021-03-01 I've set up Fern Ltd. It's an evenings and weekends thing."],
        {"employer Acme", "employer Fern Ltd", "role designer?"},
    ),
    "parental leave begins": (
        ["2021-03-01 Today is my last day at Acme.\n\nI'm off on parental leave until January!"],
        {"employer Acme", "role designer"},
    ),
    "a freelancer has a team and a last day at a client's": (
        [
            FREELANCE,
            "2021-05-01 I've started a contract with Birch.",
            "2021-06-01 My team at Birch is great.",
            "2021-07-01 My colleagues at Birch are kind.",
            "2021-12-01 Today is my last day at Birch.",
        ],
        {"employer self-employed"},
    ),
    "a freelancer's contract starts": (
        [FREELANCE, "2021-05-01 I've started a six month contract at Birch."],
        {"employer self-employed", "client Birch"},
    ),
    "a freelancer's contract ends": (
        [FREELANCE, "2021-12-01 My contract has ended."],
        {"employer self-employed"},
    ),
    "a freelancer takes a job": (
        [FREELANCE, "2022-05-01 No more freelancing: I've taken a job at Birch."],
        {"employer Birch"},
    ),
    "an old employer is returned to": (
        ["2021-03-01 I have joined Birch.", "2023-01-01 I'm back at Acme!"],
        {"employer Acme"},
    ),
    "an employer is left by its short name": (
        ["2020-01-01 I have joined Birch Health.", "2021-03-01 I'm leaving Birch."],
        set(),
    ),
    "a change shows only in passing": (
        [
            "2020-01-01 I'm a data engineer at Birch.",
            "2020-06-01 Here at Birch we use a lot of SQL.",
        ],
        {"employer Birch", "role data engineer"},
    ),
    "a move is followed by a visit and a memory": (
        [
            "2019-02-01 I live in Leeds.",
            "2020-01-01 We've moved to Lisbon.",
            "2020-06-01 It's raining here in Leeds.",
            "2021-01-01 I moved to Leeds with one suitcase.",
        ],
        {"employer Acme", "role designer?", "location Lisbon"},
    ),
    "a step in the past tense is news": (
        ["2021-12-20 It was a long year. When I joined Birch in June, I stopped writing."],
        {"employer Birch"},
    ),
    "a step is told two years late": (["2023-03-01 I joined Birch in 2021."], {"employer Birch"}),
    "a step from before the job is a memory": (
        ["2020-03-01 I joined Birch in 2017.", "2020-04-01 When I joined Cedar, I was shy."],
        {"employer Acme", "role designer?"},
    ),
    "only the last of several steps is news": (
        ["2024-03-01 I joined Birch in 2020. I joined Cedar in 2021. I left Cedar in 2022."],
        {"employer Acme?", "role designer?"},
    ),
    "a new job is only looked back on": (
        ["2020-06-01 A lot has changed since I joined Birch."],
        {"employer Birch"},
    ),
    "the job is spoken of as over": (
        ["2021-06-01 When I worked at Acme, we had no tests."],
        {"employer Acme?", "role designer?"},
    ),
    "a change cannot be read": (
        ["2021-06-01 It is nearly a year since I walked out of my last job."],
        {"employer Acme?", "role designer?"},
    ),
    "a doubt about the job is settled for its role too": (
        ["2019-11-01 I'm looking for a new job.", "2019-12-01 I work at Acme."],
        {"employer Acme", "role designer"},
    ),
    "a role with no employer ends with the job": (
        ["2020-01-01 I quit.", "2021-01-01 I'm a data analyst.", "2022-01-01 I quit my job today."],
        set(),
    ),
    "a move cannot be read": (
        ["2019-02-01 I live in Leeds.", "2021-01-01 We are moving abroad."],
        {"employer Acme", "role designer?", "location Leeds?"},
    ),
    "a change is only hinted at": (
        ["2019-12-01 My job switch has eaten all my evenings."],
        {"employer Acme?", "role designer?"},
    ),
    "a hint soon after the news is about that news": (
        ["2019-02-01 My job switch has eaten all my evenings."],
        {"employer Acme", "role designer"},
    ),
    "a promotion is only hinted at": (
        ["2019-12-01 Since taking on managing the team, I draw less."],
        {"employer Acme", "role designer?"},
    ),
    "a move is only hinted at": (
        ["2019-02-01 I live in Leeds.", "2019-12-01 The boiler in our new flat is loud."],
        {"employer Acme", "role designer", "location Leeds?"},
    ),
    "other people's changes and other things' moves hint at nothing": (
        [
            "2019-02-01 I live in Leeds.",
            "2019-10-01 My boss was promoted to director. My brother is moving to Leith.",
            "2019-11-01 We moved to Postgres. I left early. I joined the queue.",
        ],
        {"employer Acme", "role designer", "location Leeds"},
    ),
    "after a hint, one statement is enough, and is asked about": (
        ["2019-12-01 My job switch has eaten all my evenings.", "2020-02-01 I work at Birch."],
        {"employer Birch?"},
    ),
    "a desk is no employer": (
        ["2019-03-01 I quit my job.", "2019-12-01 I'm working from Fernworks, a coworking space."],
        set(),
    ),
    "passing mentions are no job": (
        [
            "2020-01-01 I'm leaving Acme.",
            "2021-01-01 I'm a writer for Birch.",
            "2021-02-01 We at Cedar are proud.",
            "2021-03-01 I've been with Damson for ten years.",
            "2021-04-01 I will give a talk on my work at the Elder Institute.",
        ],
        set(),
    ),
    "a host, an ad network and a meetup are joined": (
        [
            "2020-01-01 I've joined Birch for my hosting.",
            "2020-02-01 I've joined Cedar, an ad network.",
            "2020-03-01 I've joined Leeds Ruby Thing, a meetup.",
        ],
        {"employer Acme", "role designer"},
    ),
    "an internship ends by itself, and brings nothing back": (
        ["2020-06-01 I've joined Birch as a design intern.", "2021-06-01 Hello."],
        set(),
    ),
    "an intern is taken on": (
        [
            "2020-06-01 I've joined Birch as a design intern.",
            "2020-09-01 I have joined Birch as a product designer.",
            "2021-09-01 Hello.",
        ],
        {"employer Birch", "role product designer"},
    ),
    "a term runs out": (
        ["2020-06-01 I'm joining Birch for three months.", "2020-10-01 Hi."],
        set(),
    ),
    "other spans and other people's internships end nothing": (
        [
            "2020-06-01 I've joined Birch and I'll be onboarding for two weeks.",
            "2020-07-01 I work at Birch, where we have a summer intern.",
            "2021-10-01 Hello.",
        ],
        {"employer Birch"},
    ),
    "a note that was added above the news leaves it standing, in doubt": (
        ["2020-01-01 I no longer work at Birch.\n\nI have joined Birch!"],
        {"employer Birch?"},
    ),
    "the story of a week tells of a start": (
        ["2020-01-01 It was a busy week, as I was about to start my new job at Birch."],
        {"employer Birch"},
    ),
    "a story leads up to a start": (
        ["2020-01-01 It took five interviews until I finally joined Birch."],
        {"employer Birch"},
    ),
    "here, months apart, is home": (
        ["2019-02-01 It is cold here in Leeds.", "2019-06-01 It is warm here in Leeds."],
        {"employer Acme", "role designer", "location Leeds"},
    ),
    "here, twice in a week, may be a visit": (
        ["2019-02-01 It is cold here in Leeds.", "2019-02-05 It is wet here in Leeds."],
        {"employer Acme", "role designer"},
    ),
    "a move waits for its day": (
        ["2019-02-01 I live in Leeds.", "2019-03-01 We are moving to Lisbon in August."],
        {"employer Acme", "role designer", "location Leeds"},
    ),
    "a move is made on its day": (
        ["2019-03-01 We are moving to Lisbon in August.", "2019-09-01 Hello."],
        {"employer Acme", "role designer", "location Lisbon"},
    ),
    "a change is hinted at beside the old job": (
        ["2019-12-01 My team at Acme is great.\n\nI am looking for a new job."],
        {"employer Acme?", "role designer?"},
    ),
    "teaching is no conflict": (
        ["2020-01-01 I teach at Calder College.", "2020-03-01 I teach at Calder College too."],
        {"employer Acme", "role designer?", "affiliation Calder College"},
    ),
    "work in hand does not stay in hand": (
        ["2019-03-01 I'm writing a book about tides.", "2021-01-01 Hello."],
        {"employer Acme", "role designer"},
    ),
}


@pytest.mark.parametrize(("posts", "expected"), CAREERS.values(), ids=CAREERS)
def test_the_profile_follows_a_career(read_all, posts, expected):
    documents = [
        {"published_at": datetime.fromisoformat(post[:10]), "text": post[11:]}
        for post in [HIRED, *posts]
    ]
    items = [
        Item(
            id=f"{claim['document_id']}_{number}",
            origin="post",
            observer=None,
            story_id=claim["document_id"],
            observed_at=document["published_at"],
            **claim,
        )
        for document, claims in zip(documents, read_all(documents), strict=True)
        for number, claim in enumerate(claims)
    ]
    facts = resolve(items, [], Settings(), documents[-1]["published_at"].date()).facts
    active = [fact for fact in facts if fact["status"] == "active"]
    assert {f"{f['slot']} {f['value']}" + "?" * f["is_contested"] for f in active} == expected
