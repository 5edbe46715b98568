"""What an author should know about a draft before publishing it."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import polars as pl

from second_brain.errors import BrainError
from second_brain.models import installed, reader
from second_brain.profile.current import snapshot
from second_brain.profile.voice import channel_for, departures
from second_brain.profile.voice.cliches import unlike_the_author
from second_brain.profile.voice.echoes import echo_ids, is_a_models
from second_brain.recall.check_claims import Claim, claims_in, compare_claims
from second_brain.recall.check_facts import outdated
from second_brain.recall.check_repeats import closest_to_each, compare
from second_brain.recall.check_report import describe
from second_brain.search.view import SearchIndex, search_index_of
from second_brain.storage import warehouse
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio import draft_files
from second_brain.studio.citing import headline
from second_brain.studio.items import StudioStore
from second_brain.studio.passages import Passage, Posts, telling
from second_brain.studio.specifics import form_of
from second_brain.text import wording
from second_brain.text.prose import own_prose
from second_brain.text.sentences import unwrapped

__all__ = ["FINDINGS", "check", "describe"]

FINDINGS = ("facts", "figures", "opposed", "retold", "specifics")
CITING = ("figures", "opposed", "retold", "closest")
MOST_SPECIFICS = 40


def check(
    source: Home | SearchIndex,
    content: str,
    *,
    channel: str | None = None,
    ask_reader: bool = False,
) -> Row:
    """For a Markdown draft: `FINDINGS`, the `closest` passages, and `voice` and `stock_phrases`.

    Only findings count against `is_clear`. A draft is private, so a reader sees it only if asked.
    """
    search_index = search_index_of(source)
    home = search_index.home.require()
    judge = reader.configured() if ask_reader else None
    if ask_reader and not judge:
        raise BrainError("No reader is set up on this machine. Set one up with `brain reader`.")
    text = draft_files.plain(draft_files.parts(draft_files.accept(content))[1])
    own = unwrapped(pl.select(own_prose(pl.lit(text))).item())
    sentences = list(dict.fromkeys(wording.statements(own)))
    # The encoder loads, and the grammar reads, while DuckDB and Polars go through the posts.
    with ThreadPoolExecutor(3) as pool:
        encoder = pool.submit(installed.encoder_for, home)
        claims = pool.submit(lambda: list(claims_in(own)))
        style = pool.submit(lambda: channel_for(text, _voice(home), channel))
        posts = Posts.load(home)
        compared = compare(search_index, posts, sentences, encoder)
    voice = style.result()
    usual = {row["sentence"] for row in compared["usual_lines"]}
    fresh = [one for one in sentences if one not in usual]
    language = voice["language"] if voice else "en"
    found: Row = {
        **compared,
        "specifics": _reused(StudioStore.read(home), own, fresh, posts, language),
        "channel": voice and voice["channel"],
        "voice": departures(text, voice),
        "stock_phrases": unlike_the_author(own, lambda: _own_texts(home, posts)),
        "sentences": len(sentences),
        "posts": posts.frame.height,
        "is_by_meaning": encoder.result() is not None,
        "reader": None,
    }
    read: list[Claim] = []
    if judge:
        from second_brain.recall import check_reader

        known = {row["quote"] for row in found["closest"]}
        paragraphs = [one for one in own.split("\n") if one not in usual]
        more = closest_to_each(search_index, posts, paragraphs)
        found["closest"] += [row for row in more if row["quote"] not in known]
        found, read = check_reader.judge(judge, own, found)
    found = _facts(home, sentences, [*claims.result(), *read]) | found
    _name_posts([row for name in CITING for row in found[name]], posts)
    return found | {"is_clear": not any(found[name] for name in FINDINGS)}


def _name_posts(rows: list[Row], posts: Posts) -> None:
    """A post with no title is known by its opening."""
    untitled = [row for row in rows if not row["title"]]
    cited = posts.frame.filter(among("id", [row["document_id"] for row in untitled]))
    texts = dict(cited.select("id", "text").iter_rows())
    for row in untitled:
        row["title"] = headline(None, texts[row["document_id"]])


def _facts(home: Home, sentences: list[str], claims: list[Claim]) -> Row:
    """An old job is reported as ended, and not again as unlike the present one."""
    facts = snapshot(home)["facts"]
    old = outdated(sentences, facts)
    told = {(row["slot"], row["sentence"]) for row in old if row["state"] == "superseded"}
    contradicted, unchecked = (
        [row for row in rows if (row["slot"], row["sentence"]) not in told]
        for rows in compare_claims(claims, facts)
    )
    return {"facts": contradicted + old, "unchecked": unchecked}


def _own_texts(home: Home, posts: Posts) -> pl.Series:
    return posts.prose["text"].filter(posts.frame.select(~is_a_models(echo_ids(home))).to_series())


def _reused(
    items: StudioStore, text: str, sentences: list[str], posts: Posts, language: str
) -> list[Row]:
    """The stored specifics that the draft tells, and its own, where a post has told them."""
    terms = wording.terms(text)
    stored = {
        item.id: item.text
        for item in items.of("specific")
        if item.text and wording.tells(wording.terms(item.text), terms)
    }
    known = [wording.terms(one) for one in stored.values()]
    own = (
        one
        for one in sentences
        if form_of(one, language)
        and not any(wording.tells(held, wording.terms(one)) for held in known)
    )
    wanted = [*stored.items(), *((None, one) for one in islice(own, MOST_SPECIFICS))]
    return [
        {
            "id": name,
            "text": words,
            "uses": len(stories := _each_story_once(told)),
            "last_used": stories[-1].published_at.date(),
            "posts": [one.citation() for one in stories],
        }
        for (name, words), told in zip(wanted, telling(posts, [w for _, w in wanted]), strict=True)
        if told
    ]


def _each_story_once(passages: list[Passage]) -> list[Passage]:
    return list({one.story_id: one for one in passages}.values())


def _voice(home: Home) -> list[Row]:
    return warehouse.rows(home, "FROM voice") if home.warehouse.exists() else []
