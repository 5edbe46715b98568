"""The suggestions that published writing gives: the rows of `idea_suggestions`.

Silence is measured up to the newest post, since nothing is known of the time after an export.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import polars as pl

from second_brain.studio import wording
from second_brain.studio.citing import headline, shortened
from second_brain.studio.ideas import sequels, series
from second_brain.studio.ideas.follow_ups import FollowUps
from second_brain.studio.ideas.ranking import suggestion
from second_brain.studio.items import Row
from second_brain.studio.passages import Posts, any_form
from second_brain.studio.remarks import cue
from second_brain.studio.turns import with_turns
from second_brain.text import prose
from second_brain.text.amounts import counted
from second_brain.text.words import fold

YEAR = timedelta(365)
REMEMBERED = 3 * YEAR
"""Nobody is still waiting for what was promised before that."""
GRACE, NEXT_POST, QUIET = timedelta(14), timedelta(45), timedelta(90)
MOST_OF_A_KIND, LONGEST_NAME = 50, 90
LEAST_STORIES, LEAST_WORDS, COMMENT_WORDS, LEAST_LINKS = 5, 3, 40, 3
DID_WELL = 1.5
NEXT = re.compile(r"\b(?:next|follow[- ]?up|próximo|siguiente|prochain|nächsten|prossimo)")
HEDGED = re.compile(r"\b(?:maybe|perhaps|might|if|quizás?|tal vez|talvez|se)\b")
# News, offers and events are over once they have happened, however well they did.
OCCASION = re.compile(
    r"\b(?:hiring|congrat\w+|new (?:job|role|position)|last day|joined|joining|announc\w+|webinar"
    r"|register|anniversary|happy new|nuevo (?:trabajo|puesto)|inscrip\w+|último día)\b"
)


class IdeaSources(NamedTuple):
    posts: Posts
    remarks: pl.DataFrame
    cited: pl.DataFrame
    """The evidence of each fact and candidate."""
    document_pillars: pl.DataFrame
    standouts: pl.DataFrame
    links: pl.DataFrame
    """Each post's `id`, and the words of its `links`."""
    studio_items: Sequence[Row]


def find(sources: IdeaSources, today: date) -> list[Row]:
    if sources.posts.frame.is_empty():
        return []
    finder = _Finder(sources, today)
    kinds = (
        *(finder.promises(), finder.goals(), finder.series(), finder.pillars()),
        *(finder.successes(), finder.references(), finder.changes()),
        *(finder.editions(), finder.columns(), finder.beginnings(), finder.anniversaries()),
        *(finder.arguments(), finder.comments(), finder.specifics()),
    )
    best = (sorted(kind, key=lambda row: (-row["score"], row["id"])) for kind in kinds)
    rows = [row for kind in best for row in kind[:MOST_OF_A_KIND]]
    return sorted({row["id"]: row for row in reversed(rows)}.values(), key=lambda row: row["id"])


class _Finder:
    def __init__(self, sources: IdeaSources, today: date) -> None:
        self.sources, self.today = sources, today
        self.posts = sources.posts.frame
        self.newest: datetime = self.posts["published_at"][0]
        self.titled = self.posts.drop_nulls("title")
        self.follow_ups = FollowUps(sources.posts)
        self.is_recent = pl.col("published_at") > self.newest - REMEMBERED

    def promises(self) -> Iterator[Row]:
        rows = []
        for row in self._remarks("promise"):
            said, age = fold(row["quote"]), self.today - row["published_at"].date()
            subject = re.sub(cue("promise"), " ", said)
            if len(wording.terms(subject)) < LEAST_WORDS + 2 and row["lead_in"]:
                subject = f"{row['lead_in']} {subject}"  # "That is a story for another day."
                row["quote"] = f"{row['lead_in']} {row['quote']}"
            is_kept = NEXT.search(said) and self._posted_within(row["published_at"], NEXT_POST)
            if len(wording.terms(subject)) >= LEAST_WORDS and age >= GRACE and not is_kept:
                rows.append(row | {"subject": subject, "is_hedged": bool(HEDGED.search(said))})
        for row in self._unanswered(rows):
            yield suggestion(
                "promise",
                [row["id"], row["quote"]],
                f"The follow-up to “{_name(row)}”",
                "You said that you would come back to this, and no later post opens with it.",
                [(row["id"], row["quote"])],
                self._freshness(row) * (0.7 if row["is_hedged"] else 1),
            )

    def goals(self) -> Iterator[Row]:
        goals = self.sources.cited.filter(slot="goal")
        ended = goals.filter(pl.col("event").is_in(["ends", "past"]))["subject_id"]
        latest = (
            goals.filter(~pl.col("subject_id").is_in(ended.implode()), relation="supports")
            .sort("observed_at", "evidence_id")
            .unique("subject_id", keep="last")
            .select("subject_id", "quote", id="document_id", subject="said")
            .join(self.posts.filter(self.is_recent), on="id")
        )
        due = [row for row in latest.iter_rows(named=True) if self._is_due(row)]
        for row in self._unanswered(due):
            yield suggestion(
                "goal",
                [row["subject_id"]],
                f"How it went: {row['subject']}",
                "You set this goal, and no later post opens with it.",
                [(row["id"], row["quote"])],
                self._freshness(row),
                about_id=row["subject_id"],
            )

    def series(self) -> Iterator[Row]:
        promises = {row["id"]: row["quote"] for row in self._remarks("promise")}
        for name, parts, number, total in series.hanging(self.posts, promises):
            last = parts[-1]
            at = last["published_at"]
            if at > self.newest - REMEMBERED and self.today - at.date() >= GRACE:
                yield suggestion(
                    "series",
                    [parts[0]["id"], number],
                    f"Part {number + 1}, after “{last['heading']}”",
                    f"The series stops at part {number}{f' of {total}' if total else ''}.",
                    [(last["id"], promises.get(last["id"], ""))],
                    self._freshness(last) * (1 if len(name) > 3 else 0.5),
                )

    def editions(self) -> Iterator[Row]:
        for row in sequels.yearly(self.titled.filter(self.is_recent)):
            age = self.today - row["published_at"].date()
            is_live = self.newest - row["published_at"] < (2 if row["editions"] > 1 else 1.5) * YEAR
            if age > YEAR - NEXT_POST and is_live:
                yield suggestion(
                    "sequel",
                    [row["id"]],
                    f"The next edition of “{row['title']}”",
                    "It is a yearly kind of post, its time has come round, and none has followed.",
                    [(row["id"], "")],
                    1,
                )

    def columns(self) -> Iterator[Row]:
        for name, own in sequels.columns(self.titled):
            if self._has_gone_quiet(own):
                last = own.row(-1, named=True)
                yield suggestion(
                    "series",
                    [last["id"]],
                    f"Another “{name}”",
                    f"You wrote {own.height} of these, none since {last['published_at'].date()}.",
                    [(last["id"], "")],
                    self._freshness(last),
                )

    def beginnings(self) -> Iterator[Row]:
        is_ripe = pl.col("published_at").is_between(
            self.newest - 2 * YEAR, datetime.combine(self.today, time()) - YEAR / 2
        )
        for row in self._unanswered(list(sequels.beginnings(self.titled.filter(is_ripe))), QUIET):
            yield suggestion(
                "sequel",
                [row["id"]],
                f"How it has gone since: {row['subject']}",
                "You wrote about it when it was new to you, and no later post opens with it.",
                [(row["id"], "")],
                0.85 * self._freshness(row),
            )

    def anniversaries(self) -> Iterator[Row]:
        """A job that a post announced, until a title looks back on it."""
        announced = (
            self.sources.cited.filter(slot="employer", event="starts", relation="supports")
            .select("subject_id", "quote", "said", "happened_on", id="document_id")
            .join(self.posts.filter(self.is_recent), on="id")
            .sort("published_at", "id", "quote")
            .unique("subject_id", keep="first")
        )
        for row in announced.iter_rows(named=True):
            start = row["happened_on"] or row["published_at"].date()
            years = (self.today - start + NEXT_POST) // YEAR
            later = self.posts.filter(
                pl.col("published_at").dt.date() > start + years * YEAR - QUIET
            )
            is_known = self.newest.date() > start + (years - 1) * YEAR - QUIET
            if (
                1 <= years <= 3
                and is_known
                and _naming(later, row["said"], 0 if later["title"].count() else 140).is_empty()
            ):
                yield suggestion(
                    "anniversary",
                    [row["subject_id"], years],
                    f"{counted(years, 'year')} at {row['said']}: what you have learned",
                    "You announced this job, and no post looks back on that time.",
                    [(row["id"], row["quote"])],
                    1 if years == 1 else 0.8,
                    about_id=row["subject_id"],
                )

    def pillars(self) -> Iterator[Row]:
        """Only posts that name a pillar are shown for it: the others may merely be near it."""
        written = self.posts.filter(pl.col("kind") != "comment")
        placed = (
            self.sources.document_pillars.join(written, left_on="document_id", right_on="id")
            .sort("published_at", "document_id")
            .unique(["pillar_id", "story_id"], keep="last", maintain_order=True)
        )
        for (pillar_id, name), own in placed.group_by("pillar_id", "pillar"):
            if own.height < LEAST_STORIES or not self._has_gone_quiet(own):
                continue
            last, named = own["published_at"][-1], _naming(own, str(name))
            later = written.filter(pl.col("published_at") > last)
            since, shown = later["story_id"].n_unique(), named.tail(2).reverse()
            is_fitting = shown.height == 2 and shown["published_at"][1] > last - YEAR
            is_silent = since >= 2 * LEAST_STORIES and _naming(later, str(name)).height < since / 10
            if is_fitting and is_silent and not sequels.is_closed(named):
                yield suggestion(
                    "pillar",
                    [pillar_id, own["document_id"][-1]],
                    str(name),
                    f"{counted(own.height, 'story', 'stories')} on it, but none since "
                    f"{last:%Y-%m-%d}. You have published {since:,} on other subjects since.",
                    [(one, "") for one in shown["document_id"]],
                    self._freshness({"published_at": last}) * min(1, 0.5 + own.height / 40),
                    about_id=str(pillar_id),
                )

    def arguments(self) -> Iterator[Row]:
        """An old post whose title takes a position, or in which a reader found one."""
        heading = pl.coalesce("title", sequels.FIRST_LINE)
        old = self.posts.filter(
            pl.col("kind") != "comment",
            (self.newest - pl.col("published_at")).is_between(2 * YEAR, 2 * REMEMBERED),
        )
        titles = (
            self.sources.remarks.filter(pl.col("kind").is_in(["opinion", "judgement"]))
            .select("quote", id="document_id")
            .join(old, on="id")
            .filter(pl.col("quote") == heading)
            .with_columns(view="quote", quote=pl.lit(""))
        )
        stances = self._stances()
        left = {one["earlier"]["id"] for one in stances if one["earlier"]}
        held = {
            one["document_id"]: one
            for one in stances
            if one["id"] not in left and not one["is_turn"]
        }
        rows = {
            row["id"]: row | {"view": held[row["id"]]["value"], "quote": held[row["id"]]["quote"]}
            for row in old.filter(pl.col("id").is_in(list(held))).iter_rows(named=True)
        } | {row["id"]: row for row in titles.iter_rows(named=True)}
        newest = sorted(rows.values(), key=lambda row: (row["published_at"], row["id"]))[::-1]
        for row in self._worth_revisiting(newest):
            yield suggestion(
                "view",
                [row["id"]],
                f"Do you still think so? “{row['view']}”",
                f"You argued this in {row['published_at']:%Y}, and no later post opens with it.",
                [(row["id"], row["quote"])],
                self._freshness(row) ** 0.5 * (0.8 if row["quote"] else 1),
            )

    def successes(self) -> Iterator[Row]:
        did_well = (
            self.sources.standouts.filter(pl.col("times_usual") >= DID_WELL)
            .join(self.posts, left_on="document_id", right_on="id")
            .rename({"document_id": "id"})
        )
        for row in self._worth_revisiting(
            did_well.sort("times_usual", "id", descending=True).head(500).to_dicts()
        ):
            yield suggestion(
                "revisit",
                [row["id"]],
                f"Revisit “{_name(row)}”",
                f"It had {row['value']:,} {row['measure']}, {row['times_usual']:.1f} times what "
                "was usual then, and is over a year old.",
                [(row["id"], "")],
                min(1, 0.5 + row["times_usual"] / 10),
            )

    def references(self) -> Iterator[Row]:
        """With no figures, a post that its author keeps linking to has done well by them."""
        titled = self.posts.with_columns(words=prose.fold(pl.col("title")))
        linked = (
            self.sources.links.explode("links")
            .join(self.posts.filter(self.is_recent), on="id")
            .select(words=prose.fold(pl.col("links")), by="id", at="published_at")
            .join(titled.filter(prose.length(pl.col("title")) >= LEAST_WORDS), on="words")
            .filter(pl.col("at") > pl.col("published_at") + QUIET)
            .group_by("id")
            .agg(linking=pl.col("by").n_unique(), latest=pl.col("by").sort_by("at", "by").last())
            .filter(pl.col("linking") >= LEAST_LINKS)
            .join(self.posts, on="id")
        )
        for row in self._worth_revisiting(linked.sort("linking", "id", descending=True).to_dicts()):
            yield suggestion(
                "revisit",
                [row["id"]],
                f"Revisit “{_name(row)}”",
                f"{row['linking']} of your later posts link to it, and it is over a year old.",
                [(row["id"], ""), (row["latest"], "")],
                min(0.9, 0.4 + row["linking"] / 20),
            )

    def changes(self) -> Iterator[Row]:
        turns = {one["document_id"]: one for one in self._stances() if one["earlier"]}
        rows = self.posts.filter(self.is_recent, pl.col("id").is_in(list(turns))).to_dicts()
        rows = [row | {"quote": turns[row["id"]]["quote"]} for row in rows]
        for row in rows + [row for row in self._remarks("change") if row["id"] not in turns]:
            earlier = turns.get(row["id"], {}).get("earlier")
            # A post that opens with the change of mind is already the post about it.
            opening = " ".join([row["title"] or "", row["text"][: len(row["text"]) // 5]])
            if re.search(f"{cue('change')}|my mind", fold(opening)):
                continue
            is_said_outright = re.search(cue("change"), " ".join(fold(row["quote"]).split(" ")[:7]))
            if earlier or (is_said_outright and len(wording.terms(row["quote"])) > LEAST_WORDS + 2):
                subject = earlier and turns[row["id"]]["subject"]
                yield suggestion(
                    "change",
                    [row["id"]],
                    f"What changed your mind about {subject}"
                    if subject
                    else f"The change of mind in “{_name(row)}”",
                    "Your earlier post says otherwise."
                    if earlier
                    else "You mention a change of mind, in a post about something else.",
                    [(row["id"], row["quote"])]
                    + ([(earlier["document_id"], earlier["quote"])] if earlier else []),
                    self._freshness(row) * (1 if earlier else 0.7),
                )

    def comments(self) -> Iterator[Row]:
        """Long ones that take a position. The rest are thanks, answers and small talk."""
        views = {row["id"]: row["quote"] for row in self._remarks("judgement", "opinion", "change")}
        long = self.posts.filter(self.is_recent, kind="comment").filter(
            prose.length(pl.col("text")) >= COMMENT_WORDS, pl.col("id").is_in(list(views))
        )
        rows = [row | {"subject": row["text"]} for row in long.head(500).iter_rows(named=True)]
        for row in self._unanswered(rows, since=-YEAR):
            size = len(row["text"].split())
            yield suggestion(
                "comment",
                [row["id"]],
                f"A post from your comment of {row['published_at']:%Y-%m-%d}",
                f"You made a case in {size:,} words under a post, and no post of yours makes it.",
                [(row["id"], views[row["id"]])],
                self._freshness(row) * min(1, 0.5 + size / 200),
            )

    def specifics(self) -> Iterator[Row]:
        """Only those that the owner entered or kept: a quoted figure is too often incidental."""
        for item in self.sources.studio_items:
            if item["kind"] != "specific" or item["provenance"] == "ai-draft":
                continue
            last = item["last_used"]
            is_rested = item["uses"] == 1 and timedelta(180) < self.today - last
            if item["state"] == "unused" or (is_rested and item["state"] == "used"):
                yield suggestion(
                    "specific",
                    [item["id"]],
                    item["text"],
                    f"You have told this once, on {last}."
                    if last
                    else f"You noted this on {item['dated']}, and no post tells it.",
                    [(item["document_id"], "")] if item["document_id"] else [],
                    0.7 if last else 1,
                    about_id=item["id"],
                )

    def _stances(self) -> list[Row]:
        stances = self.sources.cited.filter(slot="stance").drop_nulls("document_id")
        named = stances.rename({"evidence_id": "id", "said": "value"})
        return with_turns(named.unique("id").to_dicts())

    def _remarks(self, *kinds: str) -> list[Row]:
        found = self.sources.remarks.filter(pl.col("kind").is_in(kinds)).drop("kind")
        recent = self.posts.filter(self.is_recent)
        joined = recent.join(found, left_on="id", right_on="document_id", maintain_order="left")
        return joined.head(2000).to_dicts()

    def _unanswered(self, rows: list[Row], since: timedelta = timedelta(hours=1)) -> list[Row]:
        done = self.follow_ups.exist(
            [(row["subject"], row["published_at"] + since) for row in rows]
        )
        return [row for row, is_done in zip(rows, done, strict=True) if not is_done]

    def _worth_revisiting(self, best: list[Row]) -> list[Row]:
        old = [row for row in best if row["published_at"].date() < self.today - YEAR][:200]
        rows = [
            row | {"subject": row["title"] or row["text"][:300]}
            for row in old
            if not OCCASION.search(fold(f"{row['title']} {row['text'][:200]}"))
        ]
        return self._unanswered(rows, since=YEAR / 2)

    def _has_gone_quiet(self, own: pl.DataFrame) -> bool:
        silence: timedelta = self.newest - own["published_at"][-1]
        return max(QUIET, 3 * sequels.usual_gap(own)) < silence < REMEMBERED

    def _is_due(self, goal: Row) -> bool:
        years = map(int, wording.YEAR.findall(goal["subject"]))
        if year := max(years, default=0):
            return self.today >= date(year, 12, 1)
        return bool(self.today - goal["published_at"].date() > YEAR / 2)

    def _posted_within(self, start: datetime, span: timedelta) -> bool:
        is_inside = pl.col("published_at").is_between(start, start + span, closed="right")
        return not self.posts.filter(is_inside, pl.col("kind") != "comment").is_empty()

    def _freshness(self, post: Row) -> float:
        """From 1 for the newest post, to a half for one that is `REMEMBERED` older."""
        return float(0.5 ** ((self.newest - post["published_at"]) / REMEMBERED))


def _naming(posts: pl.DataFrame, name: str, opening: int = 300) -> pl.DataFrame:
    """Those whose title or opening has a part of a name such as "Ruby & Rails"."""
    start = pl.col("text").str.head(opening)
    heading = prose.fold(pl.concat_str("title", start, separator=" ", ignore_nulls=True))
    parts = filter(None, map(wording.subject_words, re.split(r"[&,]", name)))
    held = (pl.all_horizontal(heading.str.contains(any_form(w)) for w in one) for one in parts)
    return posts.filter(pl.any_horizontal(pl.lit(False), *held))


def _name(post: Row) -> str:
    return shortened(headline(post["title"], post["text"]), LONGEST_NAME)
