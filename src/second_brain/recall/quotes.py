"""What the posts on a topic say of it, in whole sentences. `brief` and `views` choose from them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

import polars as pl

from second_brain.recall.brief_material import ids_by_a_model
from second_brain.recall.on_topic import is_about, words_held
from second_brain.recall.topic_names import TopicNames
from second_brain.storage import warehouse
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio import wording
from second_brain.studio.citing import citation
from second_brain.studio.passages import Posts
from second_brain.studio.remarks import DIALOGUE, LIST_MARK, appraisal_in, view_in
from second_brain.studio.specifics import STRIKING, weight
from second_brain.text import prose
from second_brain.text.boilerplate import REPEATS
from second_brain.text.prose import own_prose
from second_brain.text.sentences import unwrapped
from second_brain.text.words import unaccented

SENTENCE_WORDS, HEADLINE = range(6, 60), 14
ENDED = re.compile(r"[.!。！][\"'”’)\]]*\W*$")
WHOLE_POSTS, LONGEST = 3, 12_000
"""Of so many posts that are headed by the topic, so many characters are read."""
WORTH = {"change": 2.0, "opinion": 1.5, "judgement": 1.3, "appraisal": 0.6, None: 0.0}

SAID = """
    SELECT r.document_id, replace(r.kind, 'forecast', 'opinion') AS kind, r.quote, r.lead_in,
        d.published_at,
        coalesce(d.title, split_part(left(d.text, 140), chr(10), 1)) AS title,
        strpos(d.text, r.quote) AS position
    FROM remarks r JOIN documents d ON d.id = r.document_id
    WHERE r.kind IN ('change', 'forecast', 'opinion', 'judgement')
        AND (contains(strip_accents(lower(
                concat_ws(' ', r.quote, r.lead_in, coalesce(d.title, left(d.text, 140))))), ?)
            OR list_contains(string_split(?, ' '), d.id))"""
MOST_NAMING, MOST_NAMING_POSTS = 600, 1500
BROAD_RANK, MOST_BROAD = 6, 200
"""An opinion in a post that is not among the closest ranks as one in the post at this place."""
FIGURE, FEWEST, LONG = 1.0, 4, 240


class TopicSentence(NamedTuple):
    post: Row
    quote: str
    kind: str | None
    """`change`, `opinion`, `judgement` or `appraisal`, if it is one."""


def topic_sentences(found: pl.DataFrame, leading: int = 0) -> Iterator[TopicSentence]:
    """From the closest passages of `on_topic`'s posts, and all of the best that it heads.

    So many `leading` posts are read whole too, whatever heads them.
    """
    is_whole = pl.col("is_titled") & (pl.col("is_titled").cum_sum() <= WHOLE_POSTS)
    is_whole |= pl.int_range(pl.len()) < leading
    read = found.with_columns(prose=own_prose(pl.col("text")), is_whole=is_whole)
    for post in read.iter_rows(named=True):
        close = [line for passage in post["passages"] for line in passage.split("\n")]
        text = post["prose"][:LONGEST] if post["is_whole"] else post["prose"]
        for line in unwrapped(text).split("\n"):
            if not post["is_whole"] and not any(one in line for one in close):
                continue
            for quote in wording.statements(line):
                is_close = post["is_whole"] or any(one in quote for one in close)
                if is_close and _is_quotable(quote, line, post["kind"]):
                    yield TopicSentence(post, quote, appraisal_in(quote))


def remarks_on(home: Home, subject: list[str], posts: Collection[str] = ()) -> list[Row]:
    """The opinions in these posts, and in any other those that may name the subject."""
    longest = max(unaccented(" ".join(subject)).split(), key=len)
    return warehouse.rows(home, SAID, [wording.prefix(wording.term_of(longest)), " ".join(posts)])


def naming_sentences(
    posts: pl.DataFrame, topic: TopicNames, most: int = MOST_NAMING
) -> Iterator[TopicSentence]:
    """The views that name a topic in any post, however faint, from a spread of `most`.

    A title counts as a sentence. A footer does not, nor a conversation with a guest.
    """
    line, quote = pl.col("line"), pl.col("quote")
    titled = pl.concat_str("title", own_prose(pl.col("text")), separator="\n", ignore_nulls=True)
    naming = posts.filter(topic.is_in(pl.col("text")) | topic.is_in(pl.col("title")))
    found = (
        _spread(naming, MOST_NAMING_POSTS)
        .filter(~pl.col("text").str.contains(DIALOGUE))
        .select("id", "story_id", line=titled.str.split("\n"))
        .explode("line")
        .filter(topic.is_in(line))
        .with_columns(quote=prose.sentences(line.str.replace(LIST_MARK, "")))
        .explode("quote")
        .filter(topic.is_in(quote), pl.col("story_id").n_unique().over("quote") < REPEATS)
        .unique("quote", keep="last", maintain_order=True)
    )
    found = _spread(found, most)
    cited = posts.filter(among("id", set(found["id"]))).rows_by_key(
        "id", named=True, unique=True, include_key=True
    )
    for name, text, said in found.select("id", "line", "quote").iter_rows():
        post = cited[name]
        is_title = said == post["title"] and wording.is_statement(said)
        is_whole = is_title or _is_quotable(said, text, post["kind"])
        if is_whole and (kind := view_in(said) if is_title else appraisal_in(said)):
            yield TopicSentence(post, said, kind)


def _spread(rows: pl.DataFrame, most: int) -> pl.DataFrame:
    return rows.gather_every(rows.height // most + 1)


def names(sentence: str, subject: list[str]) -> bool:
    """The topic's words stand together, and are not strewn through the sentence."""
    words, span = sentence.split(), len(subject) + 3
    runs = (" ".join(words[at : at + span]) for at in range(len(words)))
    return is_about(sentence, subject) and any(is_about(run, subject) for run in runs)


def said(home: Home, posts: Posts, found: pl.DataFrame, topic: str, most: int) -> list[Row]:
    """Changes of mind, then opinions and figures. Each of the `found` posts gives its best first.

    On a broad subject those have few of the author's opinions, so any post may add one.
    A sentence that only names the topic is given where there is little else.
    """
    named = TopicNames(topic, posts)
    ranks = {name: rank for rank, name in enumerate(found["id"])}
    broad = list(naming_sentences(posts.frame, named, MOST_BROAD))
    by_a_model = ids_by_a_model(home, posts, {one.post["id"] for one in broad})
    sentences = {one.quote: one for one in broad if one.post["id"] not in by_a_model}
    sentences |= {one.quote: one for one in topic_sentences(found)}
    turns: Counter[str] = Counter()
    ranked = []
    weighed = [
        (_worth(one, named, is_close=one.post["id"] in ranks), one) for one in sentences.values()
    ]
    for worth, one in sorted(weighed, key=lambda pair: -pair[0]):
        if worth > 0:
            name = one.post["id"]
            rank = min(ranks.get(name, BROAD_RANK), BROAD_RANK)
            ranked.append((worth - 0.7 * turns[name] - 0.1 * rank, one))
            turns[name] += 1
    quotes: list[Row] = []
    for _, (post, quote, kind) in sorted(ranked, key=lambda one: -one[0]):
        is_wanted = len(quotes) < (most if kind or weight(quote) >= STRIKING else FEWEST)
        if is_wanted and not any(wording.retells(quote, one["quote"]) for one in quotes):
            told = {"quote": wording.without_bullets(quote), "is_change": kind == "change"}
            quotes.append(citation(post) | told)
    return quotes


def _worth(sentence: TopicSentence, topic: TopicNames, *, is_close: bool) -> float:
    """To a writer: it takes a view or gives a figure, is on the topic, and can stand alone."""
    quote, subject = topic.spelled_out(sentence.quote), topic.subject
    says = max(WORTH[sentence.kind], FIGURE * (weight(quote) >= STRIKING))
    held = 1 if names(quote, subject) else words_held(quote, subject) / len(subject) / 2
    is_first = is_about(" ".join(quote.split()[: len(subject) + 5]), subject)
    points_back = wording.points_back(quote) and not is_first
    is_on_it = held == 1 or (is_close and says >= FIGURE and (held or not points_back))
    if not is_on_it or (sentence.kind == "appraisal" and not (is_close or is_first)):
        return 0
    return says + 1.2 * held + 0.4 * is_first - 0.7 * points_back - 0.4 * (len(quote) > LONG)


def _is_quotable(sentence: str, line: str, kind: str) -> bool:
    """A heading has no full stop. But a social post often leaves it out at the end of a line."""
    is_ended = ENDED.search(sentence) or (kind != "article" and len(sentence.split()) > HEADLINE)
    is_sized = len(wording.tokens(sentence)) in SENTENCE_WORDS
    is_whole = is_ended and is_sized and wording.is_statement(sentence)
    return bool(is_whole) and not wording.is_reported(sentence, line)
