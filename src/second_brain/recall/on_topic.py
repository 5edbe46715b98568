"""Which posts are on a topic."""

import re
from collections import Counter

import polars as pl

from second_brain.errors import BrainError
from second_brain.recall.closest import ClosePassage, closest
from second_brain.search.languages import CODES
from second_brain.search.question import parse
from second_brain.search.terms import term_of
from second_brain.search.view import SearchIndex
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.studio.passages import HEADING, Posts, any_form
from second_brain.text import wording
from second_brain.text.words import unaccented

MOST_WORDS, MOST_POSTS, LONGEST_TOPIC = 12, 24, 500
ON_IT, BEHIND_THE_BEST = 0.42, 0.6
"""A passage needs this score, and this share of the best score."""
CENTRAL, DEVOTED = 0.37, 0.55
"""The mean score of the passages of a post that is mostly on the topic, and of one all on it."""
RELATED, VERY_NEAR, MOST_OF_THE_WORDS = 0.4, 0.5, 0.7
JARGON = r"\b([A-Z][a-z]*[A-Z]\w*?)s?\b"
MOST_JARGON, NEAR_THE_JARGON = 6, 0.33
SECOND_WEIGHT = 0.25
TITLE_WEIGHT, NEWNESS_WEIGHT, HALF_LIFE_DAYS = 0.5, 0.05, 4 * 365
HASHTAG_JOINT = r"(?<=[a-z])(?=[A-Z])"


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
    return words_held(text, subject) >= max(_enough(subject), 1)


def on_topic(source: Home | SearchIndex, posts: Posts, topic: str) -> pl.DataFrame:
    """The best post of each story on a topic, best first, with its closest `passages`.

    It `is_central` if it is mostly on the topic, and `is_devoted` if all of it is. One that the
    topic heads is both. The others touch on it.

    The encoder knows no new term, such as "vibe coding". So where little is found, the topic is
    looked up again with the jargon that the author uses around it.
    """
    subject = subject_of(topic)
    [close] = closest(source, posts, [topic], MOST_POSTS, per_post=2)
    if compounds := [one for one in subject if " " in one]:  # search reads "on-call" as "call"
        close = [
            one
            if is_about(f"{one.passage.title} {one.passage.text}", compounds)
            else one._replace(score=one.cosine or 0, words=0)
            for one in close
        ]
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
            if one.passage.document_id not in known and (one.cosine or 0) >= NEAR_THE_JARGON
            if words_held(f"{one.passage.title} {one.passage.text}", jargon)
        ]
    central, devoted = (
        titled | {one.passage.document_id for _, one in found if one.whole >= mean}
        for mean in (CENTRAL, DEVOTED)
    )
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
        .with_columns(is_central=among("id", central), is_devoted=among("id", devoted))
        .sort("is_central", "score", "id", descending=True)
        .unique("story_id", keep="first", maintain_order=True)
        .head(MOST_POSTS)
    )


def _jargon(posts: Posts, close: list[ClosePassage], subject: list[str]) -> list[str]:
    """Terms such as "LLM" that go with the subject: in its sentence, or in two posts."""
    naming = [one for one in close if one.cosine is not None and one.words >= MOST_OF_THE_WORDS]
    counts: Counter[str] = Counter()
    for text in {one.passage.document_id: one.passage.text for one in naming[::-1]}.values():
        beside = (line for line in text.split("\n") if is_about(line, subject))
        for some in (text, " ".join(beside)):
            counts.update(sorted(set(re.findall(JARGON, some))))
    terms = [
        one for one, count in counts.most_common(20) if count > 1 and one.lower() not in subject
    ]
    holders = {one: posts.frame["text"].str.contains(one, literal=True).sum() for one in terms}
    most = max(posts.frame.height / 5, 5)
    return [one.lower() for one in terms if 1 < holders[one] <= most][:MOST_JARGON]


def _is_on_it(close: ClosePassage) -> bool:
    """One word of two is no match, unless the meaning is near too."""
    near = close.cosine or 0
    # Outside English the encoder finds a shared turn of phrase as near as a shared subject.
    is_borne_out = close.is_english or close.words >= RELATED or near >= VERY_NEAR
    is_near = is_borne_out and near + 0.3 * close.words >= RELATED and close.cosine is not None
    return is_near or close.words >= MOST_OF_THE_WORDS


def _titled(posts: Posts, close: list[ClosePassage], subject: list[str]) -> set[str]:
    """Those whose title has all of the subject."""
    ids = [one.passage.document_id for one in close]
    rows = posts.frame.filter(among("id", ids)).select("id", HEADING)
    return {
        name
        for name, text in rows.iter_rows()
        if words_held(re.sub(HASHTAG_JOINT, " ", text), subject) == len(subject)
        or words_held(text, subject) == len(subject)
    }


def words_held(text: str, subject: list[str]) -> int:
    """How many of the subject's words a text has, in any form."""
    plain = " ".join(wording.tokens(unaccented(text)))
    subject = [unaccented(one) for one in subject]
    return sum(bool(re.search(any_form(one).replace("(?-u:", "(?a:"), plain)) for one in subject)


def _enough(subject: list[str]) -> int:
    """Both words of a two-word subject; most of a longer one."""
    return len(subject) if len(subject) < 3 else (3 * len(subject) + 4) // 5
