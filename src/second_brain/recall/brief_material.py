"""What the brain holds on a subject: posts, sentences, facts, specifics and open ideas."""

import re
from itertools import islice
from math import log
from statistics import median

import polars as pl

from brain_schemas.ledger import Echo
from second_brain.errors import BrainError
from second_brain.profile.voice.echoes import admits_a_model
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.samples import sample_ids
from second_brain.studio import wording
from second_brain.studio.items import Row, StudioStore
from second_brain.studio.passages import WHOLE_POST, Posts, any_form, telling
from second_brain.studio.survey import suggested
from second_brain.text.prose import fold

MOST_WORDS, MOST_POSTS = 12, 40
LONGEST_TOPIC, STUB = 500, 200
HALF_LIFE_DAYS = 4 * 365
SATURATION, LENGTH_WEIGHT = 1.2, 0.75
SENTENCE_WORDS = range(5, 60)
CHANGE = re.compile(r"\b(?:used to|no longer|now (?:believe|think)|changed my mind|was wrong)\b")


def subject_of(topic: str) -> list[str]:
    if len(topic) > LONGEST_TOPIC:
        raise BrainError(f"A topic holds up to {LONGEST_TOPIC} characters. Name it in a few words.")
    found = wording.subject_words(topic)
    if not found:
        raise BrainError("The topic has no words. Name a subject, or ask for --bio.")
    return found[:MOST_WORDS]


def is_about(text: str, subject: list[str]) -> bool:
    return _held(text, subject) >= max(_enough(subject), 1)


def on_topic(posts: Posts, subject: list[str]) -> pl.DataFrame:
    """The best post of each story on the subject, by BM25, with the newer preferred.

    The posts are in memory for the specifics anyway, and one scan of them is quicker than
    bringing the search index up to date after a run.
    """
    patterns = list(map(any_form, subject))
    rows = posts.frame.with_columns(own=posts.prose["text"]).with_columns(
        own=fold(pl.concat_str("title", "title", "own", separator="\n", ignore_nulls=True))
    )
    size = pl.col("own").str.len_bytes()
    counts = rows.select(
        *(pl.col("own").str.count_matches(one).alias(str(n)) for n, one in enumerate(patterns)),
        phrase=pl.col("own").str.count_matches(r"\W+(?:\w+\W+)?".join(patterns)),
        length=SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * size / size.mean()),
    )
    rarity = {
        name: log(1 + rows.height / (1 + int((counts[name] > 0).sum())))
        for name in counts.columns[:-1]
    }
    score = pl.sum_horizontal(
        w * pl.col(n) / (pl.col(n) + pl.col("length")) for n, w in rarity.items()
    )
    held = pl.sum_horizontal(pl.col(counts.columns[:-2]) > 0)
    age = (pl.max("published_at") - pl.col("published_at")).dt.total_days()
    found = (
        rows.with_columns(counts.select(score=score, held=held))
        .with_columns(pl.col("score") * (2 + 0.5 ** (age / HALF_LIFE_DAYS)))
        .filter(pl.col("held") >= _enough(subject))
    )
    if len(subject) > 1:
        found = found.filter(~pl.col("id").is_in(_scattered(found, patterns).implode()))
    return (
        found.sort("score", descending=True, maintain_order=True)
        .unique("story_id", keep="first", maintain_order=True)
        .drop("own", "held")
    )


def _scattered(found: pl.DataFrame, patterns: list[str]) -> pl.Series:
    """Long posts that never have two of the words in a paragraph: "code" here, "review" there."""
    line = pl.col("own")
    return (
        found.filter(line.str.len_bytes() > WHOLE_POST)
        .select("id", line.str.split("\n"))
        .explode("own")
        .group_by("id")
        .agg(most=pl.sum_horizontal(line.str.contains(one) for one in patterns).max())
        .filter(pl.col("most") < 2)["id"]
    )


def written_by_a_model(home: Home, posts: pl.DataFrame) -> pl.Series:
    """For each post, whether it is nearly a copy of an AI draft, or says that a model wrote it."""
    echoes = [one for entry in ledger.read(home, Echo) for one in entry.document_ids]
    is_echo = pl.col("id").is_in(pl.Series(echoes, dtype=pl.String).implode())
    return posts.select(is_echo | admits_a_model(pl.col("text"))).to_series()


def examples(home: Home, found: pl.DataFrame) -> list[Row]:
    """Posts to write like: the owner's samples first, stubs last, and no comment or AI echo."""
    echoes = {one for entry in ledger.read(home, Echo) for one in entry.document_ids}
    picked = set(sample_ids(home))
    rows = [row for row in found.iter_rows(named=True) if row["kind"] != "comment"]
    rows = [row for row in rows if row["id"] not in echoes]
    # BM25 favours a one-line caption, which shows nothing of how its author writes.
    least = min(STUB, median([len(row["text"]) for row in rows] or [0]) / 2)
    rows.sort(key=lambda row: (row["id"] not in picked, len(row["text"]) < least))
    return [_cited(row) | {"text": row["text"]} for row in rows]


def said(found: pl.DataFrame, subject: list[str]) -> list[Row]:
    """From each post, the sentence that says most on the subject. A change of mind comes first."""
    quotes: list[Row] = []
    posts = Posts(found)
    prose = dict(zip(posts.frame["id"], posts.prose["text"], strict=True))
    starts = (wording.prefix(wording.term_of(one.split()[-1])) for one in subject)
    named = re.compile("|".join(map(re.escape, starts)), re.IGNORECASE)
    for row in found.iter_rows(named=True):
        lines = [line for line in prose[row["id"]].split("\n") if named.search(line)]
        scored = [
            (_held(one, subject), bool(CHANGE.search(one)), one)
            for one in wording.statements("\n".join(lines[:30]))
            if len(wording.tokens(one)) in SENTENCE_WORDS and not one.endswith(("?", ":"))
        ]
        held, is_change, quote = max(scored, key=lambda one: one[:2], default=(0, False, ""))
        if held >= _enough(subject) and not any(wording.retells(quote, q["quote"]) for q in quotes):
            quotes.append(_cited(row) | {"quote": quote, "is_change": is_change})
    return sorted(quotes, key=lambda row: not row["is_change"])


def specifics(
    items: StudioStore, posts: Posts, found: pl.DataFrame, subject: list[str], most: int
) -> list[Row]:
    """Those on the subject, and those that its posts suggest. The least told come first."""
    stories = set(found["id"])
    # A long article covers many subjects, so there the sentence itself must be on this one.
    brief_posts = found.filter(pl.col("text").str.len_bytes() <= WHOLE_POST)
    short = set(brief_posts["id"])
    stored = [item for item in items.of("specific") if item.id not in items.dropped]
    tellings = telling(Posts(brief_posts), [item.text or "" for item in stored])
    kept = [
        item
        for item, told in zip(stored, tellings, strict=True)
        if not subject or told or item.document_id in stories or is_about(item.text or "", subject)
    ]
    offered = (
        item
        for item in suggested(items, Posts(found))
        if not subject or item.document_id in short or is_about(item.text or "", subject)
    )
    chosen = [*kept, *islice(offered, most)]
    rows = [
        {
            name: getattr(item, name)
            for name in ("id", "text", "provenance", "source", "document_id")
        }
        | {
            "date": item.dated,
            "uses": len({one.story_id for one in told}),
            "last_used": told[-1].published_at.date() if told else None,
        }
        for item, told in zip(
            chosen, telling(posts, [one.text or "" for one in chosen]), strict=True
        )
    ]
    return sorted(rows, key=lambda row: (row["provenance"] == "ai-draft", row["uses"]))[:most]


def fact_quotes(home: Home) -> dict[str, Row]:
    """For each fact, the latest published words behind it."""
    query = """
        SELECT c.subject_id AS id, e.quote, e.document_id, e.observed_at::DATE AS date
        FROM citations c JOIN evidence e ON e.id = c.evidence_id
        WHERE c.relation = 'supports' AND e.document_id IS NOT NULL AND e.slot != 'topic'
        ORDER BY e.observed_at, e.id"""
    rows = warehouse.rows(home, query) if home.warehouse.exists() else []
    gone = ledger.forgotten(home)
    return {row.pop("id"): row for row in rows if row["document_id"] not in gone}


def _held(text: str, subject: list[str]) -> int:
    """How many of the subject's words a text has, in any form."""
    plain = " ".join(wording.tokens(text))
    return sum(bool(re.search(any_form(one).replace("(?-u:", "(?a:"), plain)) for one in subject)


def _enough(subject: list[str]) -> int:
    """Both words of a two-word subject; most of a longer one."""
    return len(subject) if len(subject) < 3 else (3 * len(subject) + 4) // 5


def _cited(row: Row) -> Row:
    cited = {name: row[name] for name in ("source", "title", "url")}
    return {"document_id": row["id"], "date": row["published_at"].date(), **cited}
