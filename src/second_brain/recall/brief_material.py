"""What the brain holds on a subject: posts, sentences, facts, specifics and open ideas."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median

import polars as pl

from brain_schemas.ledger import Echo
from second_brain.errors import BrainError
from second_brain.profile.voice.echoes import admits_a_model
from second_brain.recall.closest import ClosePassage, closest
from second_brain.search.languages import CODES, language_of
from second_brain.search.question import parse
from second_brain.search.terms import term_of
from second_brain.search.view import SearchIndex
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.samples import sample_ids
from second_brain.studio import wording
from second_brain.studio.items import Row, StudioStore
from second_brain.studio.passages import WHOLE_POST, Posts, any_form, telling
from second_brain.studio.suggestions import form_of
from second_brain.studio.survey import suggested
from second_brain.text.frequencies import frequencies
from second_brain.text.quoting import is_borrowed
from second_brain.text.sentences import OPENENDED, unwrapped
from second_brain.text.words import unaccented

MOST_WORDS, MOST_POSTS, LONGEST_TOPIC, STUB = 12, 24, 500, 200
ON_IT, BEHIND_THE_BEST = 0.42, 0.6
"""A passage needs this score, and this share of the best score."""
RELATED, MOST_OF_THE_WORDS = 0.4, 0.7
EVERYDAY, MOST_JARGON = 3.6, 6
"""On the Zipf scale, a commoner word is no jargon."""
SECOND_WEIGHT = 0.25
TITLE_WEIGHT, NEWNESS_WEIGHT, HALF_LIFE_DAYS = 0.5, 0.05, 4 * 365
SENTENCE_WORDS, HEADLINE = range(6, 60), 14
CHANGE = re.compile(r"\b(?:used to|no longer|now (?:believe|think)|changed my mind|was wrong)\b")
POINTS_BACK = re.compile(r"\W*(?:It|This|That|These|Those|They|He|She|Esto|Eso|Isso)\b")
LEADS_ON = re.compile(r"(?:\.\.|[…?？:👇])\W{0,9}$|https?://")
HASHTAG_JOINT = r"(?<=[a-z])(?=[A-Z])"
ENDED = re.compile(r"[.!。！][\"'”’)\]]*\W*$")


def subject_of(topic: str) -> list[str]:
    if len(topic) > LONGEST_TOPIC:
        raise BrainError(f"A topic holds up to {LONGEST_TOPIC} characters. Name it in a few words.")
    found = wording.subject_words(topic)
    telling = parse(topic, list(CODES)).terms  # which leaves out "cómo" and "en" as well
    found = [one for one in found if " " in one or term_of(unaccented(one)) in telling] or found
    if not found:
        raise BrainError("The topic has no words. Name a subject, or ask for --bio.")
    return found[:MOST_WORDS]


def is_about(text: str, subject: list[str]) -> bool:
    return _held(text, subject) >= max(_enough(subject), 1)


def on_topic(source: Home | SearchIndex, posts: Posts, topic: str) -> pl.DataFrame:
    """The best post of each story on a topic, best first, with its closest `passages`.

    The encoder knows no new term, such as "vibe coding". So where little is found, the topic is
    looked up again with the jargon that the author uses around it.
    """
    subject = subject_of(topic)
    [close] = closest(source, posts, [topic], MOST_POSTS, per_post=2)
    titled = _titled(posts, close, subject)
    scores = [one.score + TITLE_WEIGHT * (one.passage.document_id in titled) for one in close]
    least = max(ON_IT, BEHIND_THE_BEST * max((one.score for one in close), default=0))
    found = [
        (score, one)
        for score, one in zip(scores, close, strict=True)
        if score >= least and _is_on_it(one)
    ]
    if len(found) < MOST_POSTS / 2 and (jargon := _jargon(posts, close, subject)):
        known = {one.passage.document_id for _, one in found}
        [like] = closest(source, posts, [f"{topic}: {', '.join(jargon)}"], MOST_JARGON)
        found += [
            (min(one.score, least), one)
            for one in like
            if one.passage.document_id not in known and (one.cosine or 0) >= RELATED
            if _held(f"{one.passage.title} {one.passage.text}", jargon)
        ]
    scored = pl.DataFrame(
        [(one.passage.document_id, score, one.passage.text) for score, one in found],
        {"id": pl.String, "score": pl.Float64, "passages": pl.String},
        orient="row",
    )
    # A post that comes back to the subject is more about it than one that names it in passing.
    best = pl.col("score").max()
    both = best + SECOND_WEIGHT * (pl.col("score").top_k(2).sum() - best)
    age = (pl.max("published_at") - pl.col("published_at")).dt.total_days()
    return (
        posts.frame.join(scored.group_by("id").agg(both.alias("score"), "passages"), on="id")
        .with_columns(pl.col("score") + NEWNESS_WEIGHT * 0.5 ** (age / HALF_LIFE_DAYS))
        .sort("score", "id", descending=True)
        .unique("story_id", keep="first", maintain_order=True)
        .head(MOST_POSTS)
    )


def _jargon(posts: Posts, close: list[ClosePassage], subject: list[str]) -> list[str]:
    """Rare words that stand beside the subject's, and that a few other posts have too."""
    naming = [one for one in close if one.cosine is not None and one.words >= MOST_OF_THE_WORDS]
    lines = [one.passage.text.split("\n") for one in naming]
    beside = (
        " ".join(some[max(at - 2, 0) : at + 3])
        for some in lines
        for at, line in enumerate(some)
        if is_about(line, subject)
    )
    counts = Counter(word for text in beside for word in wording.tokens(text) if word.isalpha())
    if not counts:
        return []
    language = CODES.get(language_of(naming[0].passage.text), "en")
    everyday = {*frequencies({"en", language}, EVERYDAY)["word"], *subject}
    rare = [word for word, _ in counts.most_common() if word not in everyday and len(word) > 2][:20]
    held = posts.frame.select(
        pl.col("text").str.contains_any([one], ascii_case_insensitive=True).sum().alias(one)
        for one in rare
    )
    most = max(posts.frame.height / 5, 5)
    return [one for one in rare if 1 < held[one].item() <= most][:MOST_JARGON]


def _is_on_it(close: ClosePassage) -> bool:
    """One word of two is no match, unless the meaning is near too."""
    is_near = close.cosine is not None and close.cosine + 0.3 * close.words >= RELATED
    return is_near or close.words >= MOST_OF_THE_WORDS


def _titled(posts: Posts, close: list[ClosePassage], subject: list[str]) -> set[str]:
    """Those whose title has all of the subject. A social post's first line is its title."""
    ids = pl.Series([one.passage.document_id for one in close], dtype=pl.String)
    title = pl.coalesce("title", pl.col("text").str.extract(r"^\s*([^\n]{1,140})"), pl.lit(""))
    rows = posts.frame.filter(pl.col("id").is_in(ids.implode())).select("id", title)
    return {
        name
        for name, text in rows.iter_rows()
        if _held(re.sub(HASHTAG_JOINT, " ", text), subject) == len(subject)
        or _held(text, subject) == len(subject)
    }


def written_by_a_model(home: Home, posts: pl.DataFrame) -> pl.Series:
    """For each post, whether it is nearly a copy of an AI draft, or says that a model wrote it."""
    echoes = [one for entry in ledger.read(home, Echo) for one in entry.document_ids]
    is_echo = pl.col("id").is_in(pl.Series(echoes, dtype=pl.String).implode())
    return posts.select(is_echo | admits_a_model(pl.col("text"))).to_series()


def examples(home: Home, found: pl.DataFrame) -> list[Row]:
    """Posts to write like: the owner's samples first, stubs last, and no comment or model's."""
    picked = set(sample_ids(home))
    rows = found.filter(pl.col("kind") != "comment", ~written_by_a_model(home, found)).to_dicts()
    # A one-line caption is close to any topic that it names, and shows nothing of a voice.
    least = min(STUB, median([len(row["text"]) for row in rows] or [0]) / 2)
    rows.sort(key=lambda row: (row["id"] not in picked, len(row["text"]) < least))
    return [_cited(row) | {"text": row["text"]} for row in rows]


def said(found: pl.DataFrame, subject: list[str], most: int) -> list[Row]:
    """Whole sentences on the subject: changes of mind, then opinions and figures, then the rest.

    Each post gives its best before any gives a second.
    """
    posts = Posts(found)
    prose = dict(zip(posts.frame["id"], posts.prose["text"], strict=True))
    ranked = []
    for rank, row in enumerate(found.iter_rows(named=True)):
        weighed = sorted(_weighed(row, prose[row["id"]], subject), key=lambda one: -one[0])
        ranked += [
            (
                weight - 1.5 * turn - 0.15 * rank,
                _cited(row) | {"quote": quote, "is_change": changes},
            )
            for turn, (weight, quote, changes) in enumerate(weighed[:3])
        ]
    quotes: list[Row] = []
    for _, row in sorted(ranked, key=lambda one: -one[0]):
        if len(quotes) < most and not any(
            wording.retells(row["quote"], q["quote"]) for q in quotes
        ):
            quotes.append(row)
    return quotes


def _weighed(post: Row, prose: str, subject: list[str]) -> Iterator[tuple[float, str, bool]]:
    """The sentences of its closest passages that stand on their own, and how much each says."""
    close = [line for passage in post["passages"] for line in passage.split("\n")]
    is_social = post["kind"] != "article"
    lines = (line for line in unwrapped(prose).split("\n") if any(one in line for one in close))
    for line in lines:
        for quote in wording.statements(line):
            is_close = any(one in quote for one in close)
            if not (is_close and _is_whole(quote, is_social=is_social)) or is_borrowed(
                line, *_span(line, quote)
            ):
                continue
            named = _held(quote, subject) / len(subject)
            is_change = bool(CHANGE.search(quote))
            says = 2 * is_change + 1.5 * _is_opinion(quote) + bool(form_of(quote))
            if is_about(quote, subject) or (says and (named or not POINTS_BACK.match(quote))):
                yield 2 * named + says - bool(POINTS_BACK.match(quote)), quote, is_change


def _is_opinion(sentence: str) -> bool:
    return bool(re.search(r"\b(?:i think|i believe|should)\b", sentence.lower()))


def _span(line: str, sentence: str) -> tuple[int, int]:
    return (start := line.find(sentence)), start + len(sentence)


def _is_whole(sentence: str, *, is_social: bool) -> bool:
    """Not a heading, a list's lead-in, a question, or what is left on one side of a bracket."""
    first = next(filter(str.isalpha, sentence), "")
    is_balanced = all(sentence.count(a) == sentence.count(b) for a, b in ("()", "“”", "[]"))
    # A social post often leaves out the full stop at the end of a line.
    is_line = is_social and len(sentence.split()) > HEADLINE and not OPENENDED.search(sentence)
    is_ended = ENDED.search(sentence) or is_line
    is_ended = is_ended and not LEADS_ON.search(sentence)
    is_sized = len(wording.tokens(sentence)) in SENTENCE_WORDS
    return bool(is_ended) and is_balanced and is_sized and not first.islower()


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
    plain = " ".join(wording.tokens(unaccented(text)))
    subject = [unaccented(one) for one in subject]
    return sum(bool(re.search(any_form(one).replace("(?-u:", "(?a:"), plain)) for one in subject)


def _enough(subject: list[str]) -> int:
    """Both words of a two-word subject; most of a longer one."""
    return len(subject) if len(subject) < 3 else (3 * len(subject) + 4) // 5


def _cited(row: Row) -> Row:
    cited = {name: row[name] for name in ("source", "title", "url")}
    return {"document_id": row["id"], "date": row["published_at"].date(), **cited}
