"""Recent published texts, summed up by channel and language."""

from datetime import timedelta
from typing import Any

import polars as pl

from brain_schemas.ledger import Echo, Entry
from brain_schemas.tables.writing import Voice
from second_brain.profile.voice import phrases, signature
from second_brain.profile.voice.comparison import ENDS, ENOUGH_TEXTS
from second_brain.profile.voice.echoes import echoes_among, find_echoes, is_a_models
from second_brain.profile.voice.measures import HABITS, measure
from second_brain.storage.samples import samples_among
from second_brain.text import boilerplate
from second_brain.text.language import detect
from second_brain.text.prose import own_prose

YEAR = timedelta(days=365)
ENOUGH_FOR_A_YEAR = 20
"""A channel with this many texts in the last year is judged without the year before."""
MOST_TEXTS, EXAMPLES, MOST_PICKED, MOST_STOCK_LINES = 300, 3, 5, 3
CHANNEL = ["source", "kind"]
USED = ["id", *CHANNEL, "story_id", "published_at", "is_about", "title", "text"]
PLATFORMS = {"linkedin": "LinkedIn", "markdown": "blog", "wordpress": "WordPress"}
MEDIANS = [
    "words",
    "paragraphs",
    "paragraph_words",
    "sentence_words",
    "opening_words",
    "closing_words",
]


def unrecorded_echoes(
    published: pl.DataFrame, documents: pl.DataFrame, ai_drafts: list[str], entries: list[Entry]
) -> list[Entry]:
    """An entry for the near-copies of AI drafts that the ledger lacks."""
    posts = pl.concat(_texts_and_samples(published, entries)).unique("id")
    new = find_echoes(posts, documents, ai_drafts) - echoes_among(entries)
    return [Echo(document_ids=sorted(new))] if new else []


def recent_voice(published: pl.DataFrame, entries: list[Entry]) -> pl.DataFrame:
    """The `voice` table."""
    return summarise(*_texts_and_samples(published, entries), echoes_among(entries))


def _texts_and_samples(
    published: pl.DataFrame, entries: list[Entry]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    published = published.select(USED)
    picks = pl.DataFrame({"id": samples_among(entries)[::-1]}, schema={"id": pl.String})
    return recent(published), picks.join(published, on="id", maintain_order="left")


def recent(published: pl.DataFrame) -> pl.DataFrame:
    """Each channel's latest texts, within two years of the newest anywhere. Newest first."""
    age = pl.col("published_at").max() - pl.col("published_at")
    is_busy = (age <= YEAR).sum().over(CHANNEL) >= ENOUGH_FOR_A_YEAR
    return (
        published.filter(~pl.col("is_about"))
        .filter(age <= 2 * YEAR)
        .filter((age <= YEAR) | ~is_busy)
        .sort("published_at", "id")
        .unique([*CHANNEL, "story_id"], keep="first", maintain_order=True)
        .reverse()
        .filter(pl.int_range(pl.len()).over(CHANNEL) < MOST_TEXTS)
    )


def summarise(texts: pl.DataFrame, samples: pl.DataFrame, echoes: set[str]) -> pl.DataFrame:
    """The `voice` table, from `recent` texts. `samples` are examples, whatever their age."""
    both = pl.concat([samples.with_columns(is_sample=True), texts.with_columns(is_sample=False)])
    both = measure(both).filter(pl.col("words") > 0)
    both = both.with_columns(
        language=detect(both["text"]),
        is_echo=is_a_models(echoes),
    )
    rows = [
        _row(group)
        for group in both.partition_by(*CHANNEL, "language")
        if not (group["is_echo"] | group["is_sample"]).all()
    ]
    # A channel too thin to show a habit is noise beside one that does.
    rows = [row for row in rows if row["texts"] >= ENOUGH_TEXTS or row["picked"]] or rows
    order = ["texts", "channel", "language"]
    voice = Voice.from_rows(rows).sort(order, descending=[True, False, False])
    return voice.sort(pl.col("kind") == "comment", maintain_order=True)


def _row(group: pl.DataFrame) -> dict[str, Any]:
    own = group.filter(~pl.col("is_sample"), ~pl.col("is_echo"))
    samples = group.filter("is_sample", ~pl.col("is_echo"))["id"].head(MOST_PICKED).to_list()
    ranges = {
        f"{name}_{end}": pl.col(name).quantile(share, "linear")
        for name in ("words", "sentence_words")
        for end, share in (("low", 0.1), ("high", 0.9))
    }
    row = (
        own.select(
            pl.col(*CHANNEL, "language").first(),
            pl.col(MEDIANS).median(),
            (pl.col(*HABITS, *ENDS).cast(pl.Int64) > 0).mean(),
            (pl.col("short_sentences", "long_sentences") / pl.col("sentences")).mean(),
            texts=pl.len(),
            first_seen=pl.min("published_at").dt.date(),
            last_seen=pl.max("published_at").dt.date(),
            **ranges,
        )
        .with_columns(pl.col(pl.Float64).round(3))
        .row(0, named=True)
    )
    typical = [one for one in _most_typical(own) if one not in samples]
    pasted = boilerplate.repeated(own.select(own_prose(pl.col("text"))).to_series())
    written = own.select(boilerplate.without(pl.col("text", "opening", "closing"), pasted["piece"]))
    is_habit = pl.col("piece").str.contains(r"^[^#|-][^|]*$") & (pl.col("texts") >= own.height / 8)
    platform = PLATFORMS.get(row["source"], row["source"].title())
    return row | {
        "channel": f"{platform} {row['kind']}s",
        "echoes": group.filter("is_echo", ~pl.col("is_sample")).height,
        "favourite_emoji": phrases.favourite_emoji(own["text"]),
        "pet_phrases": phrases.pet_phrases(written["text"], row["language"]),
        "openers": phrases.beginnings(written["opening"]),
        "closers": phrases.beginnings(written["closing"].filter(own["sentences"] > 1)),
        "stock_lines": pasted.filter(is_habit)["piece"].head(MOST_STOCK_LINES).to_list(),
        **signature.of(own, pasted["piece"]),
        "examples": [*samples, *typical][: max(EXAMPLES, len(samples))],
        "picked": len(samples),
    }


def _most_typical(texts: pl.DataFrame) -> list[str]:
    """Nearest the middle in each length, and with the habits that most texts have."""
    lengths = [(pl.col(name).rank() / pl.len() - 0.5).abs() * 2 for name in MEDIANS]
    habits = [((pl.col(name) > 0) - (pl.col(name) > 0).mean()).abs() / 2 for name in HABITS]
    distance = pl.sum_horizontal(*lengths, *habits).round(6)
    return texts.sort(distance, "id")["id"].head(EXAMPLES + MOST_PICKED).to_list()
