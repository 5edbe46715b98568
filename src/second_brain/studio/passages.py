"""Finding the few published passages that are worth comparing closely with a text."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import polars as pl

from second_brain.storage import ledger, warehouse
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.storage.published import IS_PUBLISHED, is_published
from second_brain.text import wording
from second_brain.text.boilerplate import IS_SUBSTANTIAL, REPEATS
from second_brain.text.prose import fold, own_prose
from second_brain.text.words import stem

COLUMNS = pl.Schema(
    dict.fromkeys(("id", "story_id", "source", "kind", "title", "url", "text"), pl.String())
    | {"published_at": pl.Datetime("us")}
)
WHOLE_POST = 1500
"""A post up to this many bytes is one passage. A longer one has a passage for each paragraph."""
HEADING = pl.coalesce(
    "title", pl.col("text").str.head(200).str.extract(r"\S[^\n]{0,139}", 0), pl.lit("")
)
"""A social post's first line stands for a title."""
ANCHORS, ANCHOR_LENGTH = 6, 16
"""Building the matcher takes time that grows with the square of its longest pattern."""
STYLED = r"[\x{300}-\x{36F}\x{FB00}-\x{FDFF}\x{FE70}-\x{FFEF}\x{1D400}-\x{1D7FF}]"
"""Folding is slow, and changes the words of a text only where it has such letters."""
NEIGHBOURS = 1500
"""A footer is of its time, so it is looked for in about so many posts around those that have it."""
FOOTER_END = 60
"""A sentence is known by so many of its last characters."""
ENDINGS = ("", "e", "s", "es", "ed", "ing", "ings", "y", "ies", "ied", "ly")
LATEST = 2500
"""Suggestions come from so many posts of each platform and kind, however large the archive."""


class Passage(NamedTuple):
    document_id: str
    story_id: str
    source: str
    title: str | None
    url: str | None
    published_at: datetime
    text: str

    def citation(self) -> dict[str, object]:
        cited = {name: getattr(self, name) for name in ("document_id", "source", "title", "url")}
        return cited | {"date": self.published_at.date()}


class Posts:
    """Everything that the owner has published, newest first."""

    def __init__(self, documents: pl.DataFrame) -> None:
        if "provenance" in documents.columns:
            documents = documents.filter(is_published(), ~pl.col("is_about"))
        self.frame = (
            documents.select(*COLUMNS)
            .drop_nulls("published_at")
            .sort("published_at", "id", descending=True)
        )

    @classmethod
    def load(cls, home: Home) -> "Posts":
        """As of the last run, less what has been forgotten since."""
        if not home.require().warehouse.exists():
            return cls(pl.DataFrame(schema=COLUMNS))
        found = warehouse.frame(
            home,
            f"SELECT {', '.join(COLUMNS)} FROM documents WHERE {IS_PUBLISHED} AND NOT is_about",
        )
        gone = ledger.forgotten(home)
        return cls(found.filter(~pl.col("id").is_in(list(gone))) if gone else found)

    def latest(self, also: Sequence[str] = ()) -> "Posts":
        """The `LATEST` posts, and those with these ids."""
        is_late = pl.int_range(pl.len()).over("source", "kind") < LATEST
        kept = self.frame.filter(is_late | pl.col("id").is_in(also))
        return self if kept.height == self.frame.height else Posts(kept)

    @cached_property
    def prose(self) -> pl.DataFrame:
        """`row`, and the `text` of that post without quotations or code."""
        return self.frame.select(own_prose(pl.col("text"))).with_row_index("row")

    @cached_property
    def passages(self) -> pl.DataFrame:
        """`row`, `text`, and the same `folded`."""
        text = pl.col("text")
        is_long = text.str.len_bytes() > WHOLE_POST
        parts = self.prose.filter(is_long).with_columns(text.str.split("\n\n")).explode("text")
        styled = pl.when(text.str.contains(STYLED)).then(text).otherwise(pl.lit(""))
        folded = pl.when(styled != "").then(fold(styled)).otherwise(text.str.to_lowercase())
        return (
            pl.concat([self.prose.filter(~is_long), parts.filter(text != "")])
            .sort("row", maintain_order=True)
            .with_columns(folded=folded)
        )

    def cite(self, rows: Sequence[int], texts: Sequence[str]) -> list[Passage]:
        about = self.frame.select("id", *Passage._fields[1:-1])[pl.Series(rows, dtype=pl.UInt32)]
        return [Passage(*row, text) for row, text in zip(about.iter_rows(), texts, strict=True)]  # type: ignore[call-arg]

    def boilerplate(self, sentences: Collection[str], ids: Collection[str]) -> set[str]:
        """Those of these posts' sentences that several stories have word for word, as a footer."""
        sought = {one: one[-FOOTER_END:] for one in sentences if re.search(IS_SUBSTANTIAL, one)}
        if not sought:
            return set()
        ends = pl.col("text").str.extract_many(sorted({*sought.values()}), overlapping=True)
        reach = NEIGHBOURS // len(ids)
        is_near = among("id", ids).cast(pl.Int8).rolling_max(reach + 1, center=True, min_samples=1)
        around = self.frame if self.frame.height <= NEIGHBOURS else self.frame.filter(is_near > 0)
        found = around.select("story_id", end=ends).explode("end").drop_nulls().unique()
        usual = set(found.filter(pl.len().over("end") >= REPEATS)["end"])
        return {one for one, end in sought.items() if end in usual}

    def near(self, probes: Sequence[list[str]], most: int) -> list[list[Passage]]:
        """For each list of terms, up to `most` passages that hold most of its telling ones.

        All the terms are looked for in one pass over the text, however many probes there are.
        """
        found: list[list[Passage]] = [[] for _ in probes]
        wanted = pl.DataFrame(
            [(number, one) for number, terms in enumerate(probes) for one in _anchors(terms)],
            {"probe": pl.UInt32, "anchor": pl.String},
            orient="row",
        )
        anchors = wanted["anchor"].unique().to_list()
        if not anchors or self.frame.is_empty():
            return found
        holders = (
            self.passages.select(
                anchor=pl.col("folded").str.extract_many(anchors, overlapping=True)
            )
            .with_row_index("passage")
            .explode("anchor")
            .group_by("anchor")
            .agg(pl.col("passage").unique())
        )
        # Two terms may be all that a short sentence, or a figure and its unit, has to show.
        needed = wanted.group_by("probe").agg(needed=(pl.len() // 2).clip(2).clip(None, pl.len()))
        # Millions of pairs are counted quickest as one sorted column of numbers.
        size, pair = self.passages.height, pl.col("value")
        best = (
            wanted.join(holders, on="anchor")
            .select("probe", "passage")
            .explode("passage")
            .select(run=(pl.col("probe").cast(pl.Int64) * size + pl.col("passage")).sort().rle())
            .unnest("run")
            .filter(pl.col("len") >= needed["needed"].min())
            .select("len", probe=(pair // size).cast(pl.UInt32), passage=pair % size)
            .join(needed, on="probe")
            .filter(pl.col("len") >= pl.col("needed"))
            .sort("probe", "len", "passage", descending=[False, True, False])
            .filter(pl.int_range(pl.len()).over("probe") < most)
        )
        chosen = self.passages.select("row", "text")[best["passage"]]
        cited = self.cite(chosen["row"].to_list(), chosen["text"].to_list())
        for number, passage in zip(best["probe"], cited, strict=True):
            found[number].append(passage)
        return found


def any_form(word: str) -> str:
    """A pattern for a word's inflections in folded text: "notes" finds "noted", but not "not"."""
    if " " in word:
        return "[- ]".join(map(any_form, word.split()))
    edge = r"(?-u:\b)"  # many times quicker than Unicode's
    if not word.isascii():
        return pl.escape_regex(word)
    if not word.isalpha() or len(word) < 3:
        return edge + pl.escape_regex(word) + (f"s?{edge}" if word[-1].isalpha() else r"(?:\D|$)")
    # The stem alone finds too much ("organ" for "organisation"), so it only vets the inflections.
    bases = {word.removesuffix(ending) for ending in ENDINGS} - {""}
    bases |= {base[:-1] if base[-2:] == base[-1] * 2 else base + base[-1] for base in bases}
    forms = {base + end for base in bases for end in ENDINGS if stem(base + end) == stem(word)}
    if not re.search("[aeiouy]", word):  # the stemmer leaves "llms" alone
        forms.add(word.removesuffix("s"))
    return f"{edge}(?:{'|'.join(sorted(forms | {word}))})s?{edge}"


def _anchors(terms: list[str]) -> list[str]:
    """Long words and figures tend to be rare. A figure may be written with commas in it."""
    telling = {
        term[-3:] if term.isdigit() else wording.prefix(term)[:ANCHOR_LENGTH]
        for term in terms
        if len(term) > 1
    }
    ranked = sorted(telling, key=lambda term: (not term[0].isdigit(), -len(term), term))
    return ranked[:ANCHORS]


def telling(posts: Posts, texts: Sequence[str], most: int = 60) -> list[list[Passage]]:
    """For each specific, a passage of every post that tells it, oldest first."""
    probes = [wording.terms(text) for text in texts]
    read: dict[str, list[str]] = {}
    found = []
    for probe, passages in zip(probes, posts.near(probes, most), strict=True):
        told = {}
        for passage in passages:
            if passage.text not in read:
                read[passage.text] = wording.terms(passage.text)
            if wording.tells(probe, read[passage.text]):
                told[passage.document_id] = passage
        found.append(sorted(told.values(), key=lambda one: (one.published_at, one.document_id)))
    return found
