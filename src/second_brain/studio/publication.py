"""Recognising a draft when it turns up published."""

from collections.abc import Mapping
from itertools import pairwise

import polars as pl

from brain_schemas.ledger import Publication
from second_brain.studio import draft_files
from second_brain.studio.draft_files import DraftFile
from second_brain.studio.items import StudioStore
from second_brain.studio.passages import Posts
from second_brain.text import wording

SAME_PIECE = 0.5
"""The share of word pairs that must survive editing, of the shorter text."""
LENGTH_RATIO = 3
"""A teaser that quotes a paragraph is not the article."""
FEWEST_PAIRS = 3
PROBES, CANDIDATES = 5, 10


def newly_published(
    items: StudioStore, files: Mapping[str, DraftFile], posts: Posts
) -> list[Publication]:
    """An entry for each open draft that is now a post, on any platform.

    Of several stories that fit, it is the closest. One post may end several versions of a draft.
    """
    waiting = [
        (item, draft_files.plain(files[item.id].body[: draft_files.MAX_CHARACTERS]))
        for item in items.of("draft")
        if item.id in files and item.id not in items.dropped and not item.published_as
    ]
    if not waiting:
        return []
    if all(item.newest_post for item, _ in waiting):
        since = min(item.newest_post for item, _ in waiting if item.newest_post)
        posts = Posts(posts.frame.filter(pl.col("published_at") > since))
    probes = [_probes(text) for _, text in waiting]
    near = iter(posts.near([one for some in probes for one in some], CANDIDATES))
    found = []
    for (item, text), some in zip(waiting, probes, strict=True):
        stories = {
            passage.story_id
            for _ in some
            for passage in next(near)
            if not item.newest_post or passage.published_at > item.newest_post
        }
        copies = posts.frame.filter(pl.col("story_id").is_in(list(stories)))
        if item.newest_post:
            copies = copies.filter(pl.col("published_at") > item.newest_post)
        found += [
            Publication(item_id=item.id, document_id=name, provenance="published")
            for name in _closest(text, copies.reverse(), item.refused)
        ]
    return found


def _closest(draft: str, candidates: pl.DataFrame, refused: list[str]) -> list[str]:
    """The first document of the closest story, if it is close enough. A thread counts whole."""
    wanted = _pairs(draft)
    scored = []
    for story in candidates.partition_by("story_id", maintain_order=True):
        if not set(story["id"]).intersection(refused):
            held = _pairs("\n".join(story["text"]))
            fewer, more = sorted((len(wanted), len(held)))
            shared = len(wanted & held)
            if shared >= max(SAME_PIECE * fewer, FEWEST_PAIRS) and more <= LENGTH_RATIO * fewer:
                scored.append((shared / more, story["id"][0]))
    return [max(scored, key=lambda one: one[0])[1]] if scored else []


def _probes(text: str) -> list[list[str]]:
    """Its fullest sentences: any one that survived editing leads to the post."""
    found = map(wording.terms, wording.statements(text))
    return sorted(found, key=len, reverse=True)[:PROBES]


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(wording.terms(text)))
