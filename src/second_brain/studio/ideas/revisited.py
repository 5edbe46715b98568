"""Suggestions of what is worth coming back to: successes, views and things said once."""

import re
from collections.abc import Iterator
from datetime import timedelta

import polars as pl

from second_brain.storage.rows import Row
from second_brain.studio.cues import cue
from second_brain.studio.ideas.archive import (
    QUIET,
    YEAR,
    PostArchive,
    headed,
    name_of,
)
from second_brain.studio.ideas.ranking import suggestion
from second_brain.studio.remarks import IS_OF_ANOTHERS_WORK
from second_brain.text import prose, wording
from second_brain.text.words import fold

LEAST_WORDS, COMMENT_WORDS, LEAST_LINKS = 3, 40, 3
DID_WELL, GUIDE_WORDS = 1.5, 600
YOU = r"(?i)(?-u:\b)(?:your?|você|vous|votre|tus?|dein\w*)(?:\W|$)"
ADDRESSED = 0.02
"""A post with code is a tutorial, whatever its title, if this share of it addresses the reader."""
RESTED = timedelta(180)


def arguments(archive: PostArchive) -> Iterator[Row]:
    """An old post whose title takes a position, or in which a reader found one."""
    old = archive.aged(2 * YEAR)
    argued = archive.sources.remarks.filter(pl.col("kind").is_in(["opinion", "judgement"]))
    is_argued = pl.col("heading").is_in(argued["quote"].implode()) | headed("position")
    # A caption on someone else's work argues nothing, however it is headed.
    is_essay = pl.col("title").is_not_null() | (prose.length(pl.col("text")) >= 3 * COMMENT_WORDS)
    titles = old.filter(is_argued, is_essay, ~IS_OF_ANOTHERS_WORK).with_columns(
        view="heading", quote=pl.lit("")
    )
    stances = archive.stances()
    left = {one["earlier"]["id"] for one in stances if one["earlier"]}
    held = {
        one["document_id"]: one for one in stances if one["id"] not in left and not one["is_turn"]
    }
    rows = {
        row["id"]: row | {"view": held[row["id"]]["value"], "quote": held[row["id"]]["quote"]}
        for row in old.filter(pl.col("id").is_in(list(held))).iter_rows(named=True)
    } | {row["id"]: row for row in titles.iter_rows(named=True)}
    newest = sorted(rows.values(), key=lambda row: (row["published_at"], row["id"]))[::-1]
    for row in _worth_revisiting(archive, newest):
        yield suggestion(
            "view",
            [row["id"]],
            f"Does it still hold? “{row['view']}”",
            f"You wrote this in {row['published_at']:%Y}. {archive.since(row)}",
            [(row["id"], row["quote"])],
            archive.freshness(row["published_at"]) ** 0.5 * (0.8 if row["quote"] else 1),
        )


def habits(archive: PostArchive) -> Iterator[Row]:
    """An account of how the author works, or with what, which two years will have changed."""
    old = archive.aged(2 * YEAR).filter(headed("habit"), ~headed("yearly"))
    for row in _worth_revisiting(archive, old.to_dicts()):
        yield suggestion(
            "sequel",
            [row["id"]],
            f"What has changed since “{name_of(row)}”",
            f"It tells how you did this in {row['published_at']:%Y}. {archive.since(row)}",
            [(row["id"], "")],
            0.8 * archive.freshness(row["published_at"]) ** 0.5,
        )


def advice(archive: PostArchive) -> Iterator[Row]:
    """In each pillar that is still written about, the fullest old piece of general advice."""
    own = prose.own_prose(pl.col("text"))
    is_to_the_reader = own.str.count_matches(YOU) >= ADDRESSED * pl.col("words")
    is_a_tutorial = is_to_the_reader & pl.col("text").str.contains("```", literal=True)
    pillars = archive.sources.document_pillars.rename({"document_id": "id"})
    latest = archive.posts.join(pillars, on="id").group_by("pillar_id")
    old = (
        archive.aged(3 * YEAR)
        .filter(~headed("yearly"), ~headed("farewell"), ~headed("beginning"), ~IS_OF_ANOTHERS_WORK)
        .filter(pl.col("text").str.len_bytes() >= GUIDE_WORDS * 4)
        .with_columns(words=prose.length(own), is_headed=headed("advice"))
        .filter(pl.col("words") >= GUIDE_WORDS, pl.col("is_headed") | is_a_tutorial)
        .join(pillars, on="id")
        .join(latest.agg(last=pl.max("published_at")), on="pillar_id")
        .filter(pl.col("last") > archive.newest - archive.lasting * 2 / 3)
        .sort("words", "id", descending=True)
    )

    def strength(row: Row) -> float:
        freshness = archive.freshness(row["published_at"]) * archive.freshness(row["last"])
        fullness = min(row["words"] / (3 * GUIDE_WORDS), 1)
        return float(fullness**0.5 * freshness**0.25 * (1 if row["is_headed"] else 0.7))

    rows = sorted(_worth_revisiting(archive, old.to_dicts()), key=strength)
    for row in {row["pillar_id"]: row for row in rows}.values():
        yield suggestion(
            "update",
            [row["id"]],
            f"Bring “{name_of(row)}” up to date",
            f"It gives {row['words']:,} words of advice from {row['published_at']:%Y}, on one of "
            f"your main subjects. {archive.since(row)}",
            [(row["id"], "")],
            strength(row),
        )


def successes(archive: PostArchive) -> Iterator[Row]:
    did_well = (
        archive.sources.standouts.filter(pl.col("times_usual") >= DID_WELL)
        .join(archive.posts, left_on="document_id", right_on="id")
        .rename({"document_id": "id"})
    )
    best = did_well.sort("times_usual", "id", descending=True).head(500)
    for row in _worth_revisiting(archive, best.to_dicts()):
        figures = f"{row['value']:,} {row['measure']}, {row['times_usual']:.1f} times"
        strength = min(1, 0.5 + row["times_usual"] / 10)
        yield _revisit(row, f"It had {figures} what was usual then", strength)


def references(archive: PostArchive) -> Iterator[Row]:
    """With no figures, a post that its author keeps linking to has done well by them."""
    titled = archive.aged(YEAR).filter(prose.length(pl.col("title")) >= LEAST_WORDS)
    linked = (
        archive.sources.links.explode("links")
        .join(archive.everything, on="id")
        .select(words=prose.fold(pl.col("links")), by="id", at="published_at")
        .join(titled.with_columns(words=prose.fold(pl.col("title"))), on="words")
        .filter(pl.col("at") > pl.col("published_at") + QUIET)
        .group_by("id")
        .agg(linking=pl.col("by").n_unique(), latest=pl.col("by").sort_by("at", "by").last())
        .filter(pl.col("linking") >= LEAST_LINKS)
        .join(archive.posts, on="id")
    )
    for row in _worth_revisiting(archive, linked.sort("linking", "id", descending=True).to_dicts()):
        reason = f"{row['linking']} of your later posts link to it"
        yield _revisit(row, reason, min(0.9, 0.4 + row["linking"] / 20), row["latest"])


def reposts(archive: PostArchive) -> Iterator[Row]:
    """So has one that they posted again and again, months apart."""
    at = pl.col("published_at")
    again = (
        archive.posts.filter(prose.length(pl.col("text")) >= COMMENT_WORDS)
        .with_columns(times=((at - at.shift(-1)) > QUIET).sum().over("story_id", "source") + 1)
        .unique("story_id", keep="first", maintain_order=True)
        .filter(archive.is_recent, pl.col("times") >= LEAST_LINKS)
    )
    for row in _worth_revisiting(archive, again.to_dicts()):
        yield _revisit(row, f"You thought it worth posting {row['times']} times", 0.6)


def _revisit(post: Row, reason: str, strength: float, *others: str) -> Row:
    text, reason = f"Revisit “{name_of(post)}”", f"{reason}, and it is over a year old."
    cited = [(one, "") for one in (post["id"], *others)]
    return suggestion("revisit", [post["id"]], text, reason, cited, strength)


def changes(archive: PostArchive) -> Iterator[Row]:
    change = cue("remarks", "change")
    turns = {one["document_id"]: one for one in archive.stances() if one["earlier"]}
    rows = archive.posts.filter(archive.is_recent, pl.col("id").is_in(list(turns))).to_dicts()
    rows = [row | {"quote": turns[row["id"]]["quote"]} for row in rows]
    for row in rows + [row for row in archive.remarks("change") if row["id"] not in turns]:
        earlier = turns.get(row["id"], {}).get("earlier")
        # A post that opens with the change of mind is already the post about it.
        opening = " ".join([row["title"] or "", row["text"][: len(row["text"]) // 5]])
        if re.search(f"{change}|my mind", fold(opening)):
            continue
        is_said_outright = re.search(change, " ".join(fold(row["quote"]).split(" ")[:7]))
        if earlier or (is_said_outright and len(wording.terms(row["quote"])) > LEAST_WORDS + 2):
            subject = earlier and turns[row["id"]]["subject"]
            yield suggestion(
                "change",
                [row["id"]],
                f"What changed your mind about {subject}"
                if subject
                else f"The change of mind in “{name_of(row)}”",
                "Your earlier post says otherwise."
                if earlier
                else "You mention a change of mind, in a post about something else.",
                [(row["id"], row["quote"])]
                + ([(earlier["document_id"], earlier["quote"])] if earlier else []),
                archive.freshness(row["published_at"]) * (1 if earlier else 0.7),
            )


def comments(archive: PostArchive) -> Iterator[Row]:
    """Long ones that take a position. The rest are thanks, answers and small talk."""
    views = {row["id"]: row["quote"] for row in archive.remarks("judgement", "opinion", "change")}
    long = archive.everything.filter(archive.is_recent, kind="comment").filter(
        prose.length(pl.col("text")) >= COMMENT_WORDS, pl.col("id").is_in(list(views))
    )
    rows = [row | {"subject": row["text"]} for row in long.head(500).iter_rows(named=True)]
    for row in archive.unanswered(rows, since=-YEAR):
        size = len(row["text"].split())
        yield suggestion(
            "comment",
            [row["id"]],
            f"A post from your comment of {row['published_at']:%Y-%m-%d}",
            f"You made a case in {size:,} words under a post, and no post of yours makes it.",
            [(row["id"], views[row["id"]])],
            archive.freshness(row["published_at"]) * min(1, 0.5 + size / 200),
        )


def specifics(archive: PostArchive) -> Iterator[Row]:
    """Those that the owner entered or kept. A figure in a post seldom makes another post."""
    for item in archive.sources.studio_items:
        if item["kind"] != "specific" or item["provenance"] == "ai-draft":
            continue
        last, text, post = item["last_used"], item["text"], item["document_id"]
        is_rested = item["uses"] == 1 and archive.today - last > RESTED
        if item["state"] == "unused":
            reason, strength = f"You noted this on {item['dated']}, and no post tells it.", 1.0
        elif item["state"] == "used" and is_rested:
            reason, strength = f"You have told this once, on {last}.", 0.7
        else:
            continue
        cited = [(post, "")] if post else []
        yield suggestion(
            "specific", [item["id"]], f"A post around “{text}”", reason, cited, strength, item["id"]
        )


def _worth_revisiting(archive: PostArchive, best: list[Row]) -> list[Row]:
    old = [row for row in best if row["published_at"].date() < archive.today - YEAR][:200]
    rows = [
        row | {"subject": row["title"] or row["text"][:300]}
        for row in old
        if not re.search(cue("headings", "occasion"), fold(row["title"] or row["text"][:200]))
    ]
    return archive.unanswered(rows, since=YEAR / 2)
