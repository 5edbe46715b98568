"""Published writing, and the questions that every kind of suggestion asks of it.

Silence is measured up to the newest post, since nothing is known of the time after an export.
"""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

import polars as pl

from second_brain.storage.rows import Row
from second_brain.studio.citing import headline
from second_brain.studio.cues import cue
from second_brain.studio.ideas.follow_ups import FollowUps
from second_brain.studio.passages import HEADING, Posts, any_form
from second_brain.studio.turns import with_turns
from second_brain.text import prose, wording
from second_brain.text.amounts import counted
from second_brain.text.shortening import shortened

YEAR = timedelta(365)
REMEMBERED = 3 * YEAR
"""Nobody is still waiting for what was promised before that."""
LASTING, LASTING_POSTS = (6 * YEAR, 10 * YEAR), 50
"""A view or a guide is worth another look while it is among so many latest posts, within bounds."""
GRACE, QUIET = timedelta(14), timedelta(90)
LONGEST_NAME = 90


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


class PostArchive:
    def __init__(self, sources: IdeaSources, today: date) -> None:
        self.sources, self.today = sources, today
        self.everything = sources.posts.frame
        self.newest: datetime = self.everything["published_at"][0]
        self.posts = (
            self.everything.filter(pl.col("kind") != "comment")
            .with_columns(heading=HEADING)
            .with_columns(plain=prose.fold(pl.col("heading")).str.replace_all(r"^\W+|\W+$", ""))
        )
        """Without comments. `plain` is the `heading`, folded and without ornaments."""
        self.follow_ups = FollowUps(sources.posts)
        self.is_recent = pl.col("published_at") > self.newest - REMEMBERED
        span = self.newest - self.everything["published_at"].head(LASTING_POSTS)[-1]
        self.lasting: timedelta = min(max(span, LASTING[0]), LASTING[1])

    def aged(self, least: timedelta) -> pl.DataFrame:
        """The posts that are at least so old today, and that their author would still stand by."""
        at = pl.col("published_at")
        return self.posts.filter(
            at.dt.date() <= self.today - least, at > self.newest - self.lasting
        )

    def stances(self) -> list[Row]:
        stances = self.sources.cited.filter(slot="stance").drop_nulls("document_id")
        named = stances.rename({"evidence_id": "id", "said": "value"})
        return with_turns(named.unique("id").to_dicts())

    def remarks(self, *kinds: str, within: timedelta = REMEMBERED) -> list[Row]:
        found = self.sources.remarks.filter(pl.col("kind").is_in(kinds)).drop("kind")
        recent = self.everything.filter(pl.col("published_at") > self.newest - within)
        joined = recent.join(found, left_on="id", right_on="document_id", maintain_order="left")
        return joined.head(2000).to_dicts()

    def first_told(self, slot: str, *events: str) -> list[Row]:
        """The recent post that announced each fact of a slot, with its `quote`, `said`, `start`."""
        return (
            self.sources.cited.filter(pl.col("event").is_in(events), slot=slot, relation="supports")
            .select("subject_id", "quote", "said", "happened_on", id="document_id")
            .join(self.posts.filter(self.is_recent), on="id")
            .sort("published_at", "id", "quote")
            .unique("subject_id", keep="first", maintain_order=True)
            .with_columns(start=pl.coalesce("happened_on", pl.col("published_at").dt.date()))
            .to_dicts()
        )

    def unanswered(self, rows: list[Row], since: timedelta = timedelta(hours=1)) -> list[Row]:
        """Those whose `subject` no post has taken up, from so long after them."""
        done = self.follow_ups.exist(
            [(row["subject"], row["published_at"] + since) for row in rows]
        )
        return [row for row, is_done in zip(rows, done, strict=True) if not is_done]

    def since(self, row: Row) -> str:
        """What is known of the posts after an `unanswered` row, and no more than that."""
        if not (later := self.follow_ups.touching(row["subject"], row["published_at"])):
            return "No later title or opening takes it up."
        posts = counted(len(later), "later post")
        return f"You touched on the subject in {posts}, last in “{name_of(later[0])}”."

    def has_gone_quiet(self, own: pl.DataFrame) -> bool:
        """Whether these posts, oldest first, have paused for longer than they ever lately did.

        So a subject that comes round every summer is not missed in winter.
        """
        gaps: list[timedelta] = sorted(own["published_at"].tail(11).diff().drop_nulls())
        usual = max(QUIET, 2 * gaps[len(gaps) // 2], min(gaps[-1], YEAR))
        return bool(min(usual, 2 * YEAR) < self.newest - own["published_at"][-1] < REMEMBERED)

    def after(self, moment: datetime) -> pl.DataFrame:
        return self.posts.filter(pl.col("published_at") > moment)

    def freshness(self, moment: datetime) -> float:
        """From 1 for the newest post, to a half for one that is `REMEMBERED` older."""
        return float(0.5 ** ((self.newest - moment) / REMEMBERED))


def headed(kind: str) -> pl.Expr:
    """Whether a post's heading is of a kind in `headings.toml`."""
    return pl.col("plain").str.contains(cue("headings", kind))


def is_closed(own: pl.DataFrame) -> bool:
    """Whether these posts, oldest first, stopped on purpose: with a farewell, or as a log ends."""
    is_ended = headed("farewell").tail(8).any() | (headed("logged").tail(3).sum() > 1)
    return bool(own.select(is_ended).item())


def naming(posts: pl.DataFrame, name: str, opening: int = 300) -> pl.DataFrame:
    """Those whose heading or opening has a part of a name such as "Ruby & Rails"."""
    start = prose.fold(pl.concat_str("heading", pl.col("text").str.head(opening), separator=" "))
    parts = filter(None, map(wording.subject_words, re.split(r"[&,]", name)))
    held = (pl.all_horizontal(start.str.contains(any_form(w)) for w in one) for one in parts)
    return posts.filter(pl.any_horizontal(pl.lit(False), *held))


def name_of(post: Row) -> str:
    return shortened(headline(post["title"], post["text"]), LONGEST_NAME)
