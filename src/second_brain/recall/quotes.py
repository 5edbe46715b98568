"""What an author has said of a topic, in sentences that stand alone: views, figures and statements.

Wording proposes each sentence, and the encoder says whether it is on the topic and holds a view.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import polars as pl

from second_brain.errors import BrainError
from second_brain.models import installed
from second_brain.profile.voice.echoes import echo_ids, own_ids
from second_brain.recall.closest import FOREIGN_COSINE, lacks_english
from second_brain.recall.marked_views import WEIGHTS, marked
from second_brain.recall.topic_names import TopicNames
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio.citing import citations
from second_brain.studio.passages import Posts
from second_brain.studio.remarks import (
    DIALOGUE,
    IS_OF_ANOTHERS_WORK,
    is_a_step_or_pointer,
    stands_alone,
    view_in,
)
from second_brain.studio.specifics import STRIKING, weight
from second_brain.studio.subjectivity import subjectivity
from second_brain.text import stances, wording
from second_brain.text.prose import own_prose
from second_brain.text.sentences import unwrapped

FACTS = {"figure": 1.5, "statement": 0.5}
"""The kinds that are no views, and their weights."""
SENTENCE_WORDS, HEADLINE, SUBJECT_WORDS = range(7, 46), 14, 10
ENDED = re.compile(r"[.!。！][\"'”’)\]]*\W*$")
WHOLE_POSTS, LONGEST = 6, 12_000
"""Of so many posts that are about the topic, so many characters are read."""
READ_FOR_EACH, LEAST_READ = 3, 32
"""How many sentences are encoded for each that is wanted."""
NEAR, VERY_NEAR = 0.25, 0.38
"""How near the topic a sentence must be: if it names it or its post is all on it, and if not."""
SUBJECTIVE = {"opinion": -0.3, "judgement": -0.1, "statement": 0.75}
"""How much a sentence must sound like a view to be one. The less its wording says, the more."""
SAME_POST, SAME_YEAR = 0.8, 0.95
"""What each sentence does to the weight of the next from its post, and from its year."""
NEXT_POST = 0.98
"""What each place further down among the closest posts does to a weight."""
FEWEST = 5
"""Statements make up so many of a brief's quotes."""


def quotes(
    home: Home, posts: Posts, found: pl.DataFrame, topic: TopicNames, views: list[Row], wanted: int
) -> list[Row]:
    """From the `marked` views and the posts `found` on the topic, with a `kind` and a `weight`."""
    known = {row["quote"] for row in views}
    others = {row["quote"]: row for row in _unmarked(found, topic) if row["quote"] not in known}
    rows = [*views, *others.values()]
    own = own_ids(posts.frame, {row["document_id"] for row in rows}, echo_ids(home))
    rows = varied([row for row in rows if row["document_id"] in own])
    return list(_by_meaning(home, topic, rows, max(READ_FOR_EACH * wanted, LEAST_READ)))


def said(home: Home, posts: Posts, found: pl.DataFrame, topic: str, most: int) -> list[Row]:
    """For a brief, the weightiest first. A statement is given where there is little else."""
    named, views = TopicNames(topic, posts), []
    with suppress(BrainError):  # a brief is still given before this release's first run
        views = marked(home, named, found)
    rows = varied(quotes(home, posts, found, named, views, most))
    chosen = distinct([row for row in rows if row["kind"] != "statement"], most)
    chosen = distinct(rows, max(len(chosen), min(FEWEST, most)), chosen)
    cited = citations(home, [row["document_id"] for row in chosen]) if chosen else {}
    return [
        cited[row["document_id"]]
        | {"quote": wording.without_bullets(row["quote"]), "kind": row["kind"]}
        | {"is_change": row["is_turn"]}
        for row in chosen
        if row["document_id"] in cited
    ]


def distinct(rows: list[Row], most: int, first: Sequence[Row] = ()) -> list[Row]:
    """After the `first`, each that does not say again what one before it says."""
    chosen = list(first[:most])
    for row in rows:
        if len(chosen) == most:
            break
        if not any(one is row or wording.retells(row["quote"], one["quote"]) for one in chosen):
            chosen.append(row)
    return chosen


def varied(rows: list[Row]) -> list[Row]:
    """The weightiest first, but so that no post or year crowds out the others."""
    taken: Counter[object] = Counter()
    ranked = []
    for row in sorted(rows, key=lambda row: -row["weight"]):
        post, year = row["document_id"], row["published_at"].year
        ranked.append((row["weight"] * SAME_POST ** taken[post] * SAME_YEAR ** taken[year], row))
        taken.update([post, year])
    return [row for _, row in sorted(ranked, key=lambda pair: -pair[0])]


def _by_meaning(home: Home, topic: TopicNames, rows: list[Row], most: int) -> Iterator[Row]:
    """Those that are sure, and of the first few others those that the encoder bears out."""
    yield from (row for row in rows if row["is_sure"])
    doubtful = [row for row in rows if not row["is_sure"]]
    if not (encoder := installed.encoder_for(home)):
        yield from (row for row in doubtful if row["is_named"])
        return
    read = doubtful[:most]
    vectors = encoder.encode([topic.text, *(topic.spelled_out(row["quote"]) for row in read)])
    model = installed.chosen(home)
    is_fitted = model and model.name == installed.DEFAULT
    manners = subjectivity(vectors[1:]) if is_fitted else [None] * len(read)
    for row, near, manner in zip(read, (vectors[1:] @ vectors[0]).tolist(), manners, strict=True):
        # Outside English, or of one letter such as "R", it cannot speak against a sentence.
        is_foreign = lacks_english(row["quote"])
        doubt = FOREIGN_COSINE * (is_foreign or len(topic.text) == 1)
        unnamed = (NEAR if row.get("is_devoted") else VERY_NEAR) + doubt
        if near >= (NEAR - doubt if row["is_named"] else unnamed):
            heard = row if manner is None or is_foreign else _as_it_sounds(row, manner)
            yield heard | {"weight": heard["weight"] * (0.4 + near)}


def _as_it_sounds(row: Row, manner: float) -> Row:
    """A sentence can have the wording of a view and be none, or be one with no such wording."""
    kind, worth = row["kind"], row["weight"]
    if kind == "statement" and row["may_hold"] and manner >= SUBJECTIVE[kind]:
        kind, worth = "judgement", 2 * worth
    elif manner < SUBJECTIVE.get(kind, manner) and not (kind == "opinion" and row["is_named"]):
        kind, worth = "statement", min(worth, FACTS["statement"])
    return row | {"kind": kind, "weight": worth * (1 + 0.4 * manner * (kind in SUBJECTIVE))}


def _unmarked(found: pl.DataFrame, topic: TopicNames) -> Iterator[Row]:
    """Figures and statements. Outside a post that is about the topic, they must name it."""
    for rank, post, quote in _sentences(found):
        spelled, is_central = topic.spelled_out(quote), post["is_central"]
        is_named = topic.is_named_in(spelled)
        is_subject = is_named and topic.is_named_in(" ".join(spelled.split()[:SUBJECT_WORDS]))
        kind = "figure" if weight(quote) >= STRIKING else "statement"
        if quote not in post["text"]:  # a run reads line by line, so it misses a wrapped view
            kind = view_in(quote) or kind
        is_placed = is_central or is_subject or (is_named and kind == "figure")
        if not is_placed or is_a_step_or_pointer(quote) or not stands_alone(quote):
            continue
        may_hold = is_subject and stances.is_timeless(quote)
        promise = 0.3 * is_central + 0.3 * may_hold + 0.3 * stances.takes_a_side(quote)
        worth = (WEIGHTS | FACTS)[kind] * (1 if is_named else 0.6) * (1 + promise)
        yield {
            "document_id": post["id"],
            "published_at": post["published_at"],
            "position": post["text"].find(quote),
            "quote": quote,
            "kind": kind,
            "weight": worth * NEXT_POST**rank,
            "may_hold": may_hold,
            "is_named": is_named,
            "is_devoted": post["is_devoted"],
            "is_sure": False,
            "is_turn": kind == "change",
            "earlier": None,
        }


def _sentences(found: pl.DataFrame) -> Iterator[tuple[int, Row, str]]:
    """From the closest passages of each post, and all of the best that are about the topic."""
    is_whole = pl.col("is_central") & (pl.int_range(pl.len()) < WHOLE_POSTS)
    own = found.filter(~IS_OF_ANOTHERS_WORK, ~pl.col("text").str.contains(DIALOGUE))
    read = own.with_columns(prose=own_prose(pl.col("text")), is_whole=is_whole)
    for rank, post in enumerate(read.iter_rows(named=True)):
        close = [line for passage in post["passages"] for line in passage.split("\n")]
        text = post["prose"][:LONGEST] if post["is_whole"] else post["prose"]
        for line in unwrapped(text).split("\n"):
            if post["is_whole"] or any(one in line for one in close):
                for quote in wording.statements(line):
                    if _is_quotable(quote, line, post["kind"]):
                        yield rank, post, quote


def _is_quotable(sentence: str, line: str, kind: str) -> bool:
    """A heading has no full stop. But a social post often leaves it out at the end of a line."""
    is_ended = ENDED.search(sentence) or (kind != "article" and len(sentence.split()) > HEADLINE)
    is_sized = len(wording.tokens(sentence)) in SENTENCE_WORDS
    is_whole = is_ended and is_sized and wording.is_statement(sentence)
    return bool(is_whole) and not wording.is_reported(sentence, line)
