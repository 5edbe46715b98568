"""Posts that a model wrote: near-copies of known AI drafts, and those that say so themselves.

They count for facts, but not for voice, and their opinions are not quoted as the author's.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta

import polars as pl

from brain_schemas.ledger import Echo, Entry
from second_brain.storage import ledger
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.text.prose import own_prose, words

CONTAINED = 0.6
"""The share of a post's three-word runs that one draft must have."""
LEAST_WORDS = 8
PROBE, PROBES, SUSPECTS = r"[^\n*_`#'’\"“”]{24}", 12, 8
CLOCK_SLACK = timedelta(days=1)
MODEL = r"(?:chat ?gpt|gpt-?\d\w*|claude|gemini|copilot|deepseek|llm|ai|ia|ki|language model)\b"
THIS_POST = (
    r"(?:this|the above|the following|este|esta|esse|ce|cet|dieser) (?:(?:entire|whole|blog) )*"
    r"(?:post|article|essay|piece|newsletter|posteo|art[ií]culo|artigo|publicaci[oó]n|billet"
    r"|beitrag|artikel)"
)
WAS = r"(?:(?:was|is|has been|fue|foi|ha sido|a été|\w+ly|\d+%) )+"
WRITTEN_BY_A_MODEL = (
    r"(?:written|generated|drafted|authored|(?:escrit|generad|gerad|redactad)[oa]|écrit|rédigé) "
    rf"(?:\w+ly |\w+mente )?(?:by|with|using|por|con|com|pelo|par) (?:an? |una? |la |o )?{MODEL}"
)
ADMISSIONS = (
    rf"{THIS_POST} {WAS}(?:{WRITTEN_BY_A_MODEL}|ai.(?:generated|written))",
    rf"{THIS_POST} (?:l[oa] (?:escribió|generó)|wurde (?:von|mit)) (?:una |einer )?{MODEL}",
    rf"\b{MODEL} (?:\w+ly )?(?:wrote|generated|drafted|escribió|escreveu) (?:{THIS_POST}|this[.!])",
    rf"\bi (?:asked|had|let|got) (?:an? )?{MODEL} (?:to )?(?:write|draft) {THIS_POST}",
    rf"(?m:^)\W*(?:(?:ps|note|disclaimer)\W+)?{WRITTEN_BY_A_MODEL}[^\n]{{0,20}}(?m:$)",
)


def admits_a_model(text: pl.Expr) -> pl.Expr:
    """Whether a post says that a model wrote it. Writing about models is no such thing."""
    return own_prose(text).str.contains(f"(?i){'|'.join(ADMISSIONS)}".replace(r"\b", r"(?-u:\b)"))


def find_echoes(posts: pl.DataFrame, documents: pl.DataFrame, ai_drafts: list[str]) -> set[str]:
    """The ids of those `posts` that an AI draft, or an assistant's turn in a chat, already had."""
    is_chat, is_ai = pl.col("kind") == "chat", pl.col("provenance") == "ai-draft"
    told = documents.filter(is_ai & ~is_chat)["story_id"]
    found = set(posts.filter(pl.col("story_id").is_in(told.implode()))["id"])
    stored = documents.filter(is_ai | is_chat).select(
        "text", is_ai=is_ai, said_at=pl.when(is_chat).then("published_at")
    )
    files = pl.DataFrame([(text, True, None) for text in ai_drafts], stored.schema, orient="row")
    sources = pl.concat([stored, files])
    if not sources["is_ai"].any():
        return found
    # Whoever had the words first wrote them: an assistant may only be repeating the author.
    first = (
        _containing(posts, sources)
        .filter((pl.col("said_at") <= pl.col("published_at") + CLOCK_SLACK).fill_null(True))
        .sort("said_at", "is_ai")
        .unique("id", keep="first")
    )
    return found | set(first.filter("is_ai")["id"])


def _containing(posts: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """Each post beside each source that contains it. A few literal probes find the suspects."""
    place = pl.int_range(pl.len()).over("id")
    probes = (
        posts.select("id", probe=pl.col("text").str.extract_all(PROBE))
        .explode("probe")
        .drop_nulls()
        .filter(place % (pl.len().over("id") // PROBES).clip(1) == 0)
    )
    sought = pl.lit(probes["probe"].unique()).implode()
    numbered = sources.with_row_index("source")
    suspects = (
        numbered.select("source", probe=pl.col("text").str.extract_many(sought, overlapping=True))
        .explode("probe")
        .unique()
        .join(probes, on="probe")
        .group_by("id", "source")
        .len()
        .sort("len", "source", descending=[True, False])
        .filter(place < SUSPECTS)
    )
    pairs = suspects.join(posts.select("id", "published_at", post="text"), on="id").join(
        numbered, on="source"
    )
    shares = [
        _share(post, source)
        for post, source in pairs.select(words(pl.col("post")), words(pl.col("text"))).iter_rows()
    ]
    return pairs.filter(pl.Series(shares, dtype=pl.Float64) >= CONTAINED)


def _share(post: list[str], source: list[str]) -> float:
    if len(post) < LEAST_WORDS:
        return 0
    own, other = (set(zip(text, text[1:], text[2:], strict=False)) for text in (post, source))
    return len(own & other) / len(own)


def echoes_among(entries: Iterable[Entry]) -> set[str]:
    """The posts that were noted to be nearly a copy of an AI draft."""
    return {one for entry in entries if isinstance(entry, Echo) for one in entry.document_ids}


def echo_ids(home: Home) -> set[str]:
    return echoes_among(ledger.read(home, Echo))


def is_a_models(echoes: Collection[str]) -> pl.Expr:
    """Whether a post is one of the `echoes`, or says that a model wrote it."""
    return among("id", echoes) | admits_a_model(pl.col("text"))


def own_ids(posts: pl.DataFrame, ids: Collection[str], echoes: Collection[str]) -> set[str]:
    """Those of these posts that the author wrote. Only they are read."""
    return set(posts.filter(among("id", ids)).filter(~is_a_models(echoes))["id"])
