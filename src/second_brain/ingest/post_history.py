"""Each post of a site, followed through its edits, renames and checkouts.

This is a pure function of the stored file states, so every machine that has merged the same
states reaches the same answer. No file time takes part.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby

from brain_schemas.imports import FileState
from brain_schemas.vocabulary import Provenance
from second_brain.ingest.versions import CurrentVersion, decide
from second_brain.text.fingerprints import DIGITS, Wording, unpack

SIMILAR, IDENTICAL = 0.5, 0.8
"""Shares of sentences in common: see `_overlap`."""
MIN_HASHES = 6
"""Posts that share half of their sentences almost always share one of their lowest few."""
COMMON = 20
"""A sentence, slug or title that this many posts have tells none of them apart."""


@dataclass(eq=False)
class TrackedPost:
    """One piece of writing, under every id that it has had."""

    states: list[FileState] = field(default_factory=list)
    files: dict[str, FileState] = field(default_factory=dict)
    """The files that hold it now, by place."""

    @property
    def ids(self) -> set[str]:
        return {state.document_id for state in self.states if state.document_id}

    @property
    def provenance(self) -> Provenance | None:
        """What the owner last asked for."""
        return next((s.provenance for s in reversed(self.states) if s.provenance), None)

    @property
    def is_asked_private(self) -> bool:
        return self.provenance not in (None, "published")


class PostHistory:
    def __init__(self, states: Iterable[FileState], forgotten: set[str]) -> None:
        self.forgotten = forgotten
        self.files: dict[str, FileState] = {}
        """The last state of each file that is still there, by place."""
        self.posts: dict[str, TrackedPost] = {}
        """By each of its document ids."""
        self._at: dict[str, TrackedPost] = {}
        self._packed: dict[str | None, str] = {}
        self._held: dict[str, set[str]] = defaultdict(set)
        self._related: dict[str, set[str]] = defaultdict(set)
        self._index: dict[str, set[TrackedPost]] = defaultdict(set)
        self._unindexed: list[tuple[TrackedPost, FileState]] = []
        self.sequence = 0
        """The highest so far."""
        ordered = sorted(states, key=_batch)
        self._learn(ordered)
        for _, batch in groupby(ordered, _batch):
            self.add(list(batch))

    def wording(self, state: FileState) -> Wording:
        return unpack(state.sentences or self._packed.get(state.content, ""))

    def has_wording(self, content: str) -> bool:
        return content in self._packed

    def is_similar(self, state: FileState, post: TrackedPost) -> bool:
        """Whether it could be a version of the post."""
        body = self._body(state)
        return any(_overlap(body, self._body(old))[0] >= SIMILAR for old in post.states)

    def _body(self, state: FileState) -> Wording:
        whole = self.wording(state)
        return whole - unpack(state.title or "") or whole

    def related(self, checkout: str) -> set[str]:
        """The checkouts that have had a post in common with this one."""
        return self._related[checkout]

    def is_forgotten(self, post: TrackedPost) -> bool:
        return not self.forgotten.isdisjoint(post.ids)

    def current_version(self, post: TrackedPost) -> CurrentVersion:
        """Which version counts."""
        states = [state for state in post.states if state.import_id not in self.forgotten]
        if len(states) == 1 and not states[0].is_gone:
            return CurrentVersion(states[0], False)
        return decide(states, self.wording)

    def add(self, batch: list[FileState]) -> None:
        """One import of one checkout. What has gone is known before anything new is placed."""
        batch = sorted(batch, key=lambda state: (not state.is_gone, state.place))
        self._learn(batch)
        self.sequence = max([self.sequence, *(state.sequence for state in batch)])
        left: dict[str, TrackedPost] = {}
        for state in batch:
            self.files[state.place] = state
            if state.is_gone:
                del self.files[state.place]
            if post := self._at.pop(state.place, None):
                del post.files[state.place]
                left[state.place] = post
        is_known = {state.place: state.document_id in self.posts for state in batch}
        is_first = not self.posts
        placed: dict[str, TrackedPost] = {}
        moved = set(left.values())
        for state in sorted(batch, key=lambda state: not is_known[state.place]):
            post = left.get(state.place)
            if state.document_id and not state.is_gone:
                found = self.posts.get(state.document_id)
                if not found and not is_first:
                    found = self._continued(state, post, moved)
                post = self.posts[state.document_id] = found or TrackedPost()
            if post:
                placed[state.place] = post
                if not state.is_gone:
                    post.files[state.place], self._at[state.place] = state, post
        for state in batch:
            post, former = placed.get(state.place), left.get(state.place)
            if former and former is not post:  # the file now holds another post
                former.states.append(state.model_copy(update=GONE))
            if post:
                post.states.append(state)
                self._unindexed.append((post, state))

    def _learn(self, states: list[FileState]) -> None:
        """What holds whatever the order: each text's wording, and which checkouts are akin."""
        self._packed |= {state.content: state.sentences for state in states if state.sentences}
        for state in states:
            if state.document_id and state.checkout not in (ours := self._held[state.document_id]):
                ours.add(state.checkout)
                self._related[state.checkout] |= ours
                for checkout in ours:
                    self._related[checkout].add(state.checkout)

    def _continued(
        self, new: FileState, in_place: TrackedPost | None, left: set[TrackedPost]
    ) -> TrackedPost | None:
        """The known post that a document with a new id is. A move or a new date changes an id."""
        body = self._body(new)

        def likeness(post: TrackedPost) -> float:
            old = next((s for s in reversed(post.states) if s.content), None)
            if old is None:
                return 0
            of_shorter, of_longer = _overlap(body, self._body(old))
            is_similar, is_identical = of_shorter >= SIMILAR, of_longer >= IDENTICAL
            slug, title = new.slug == old.slug, bool(new.title) and new.title == old.title
            is_same = is_identical or (is_similar and (slug or title))
            # What the owner took back is known wherever it turns up.
            fits = is_same and (self.is_forgotten(post) or post.is_asked_private)
            if any(state.checkout == new.checkout for state in post.files.values()):
                pass  # it is still there, so this is a copy and not a move
            elif post is in_place:
                fits |= is_similar or title or not (new.is_public and old.is_public)
            elif post in left:
                fits |= is_same or (slug and title) or (not new.is_public and (slug or title))
            elif self._is_same_site(new, post):
                fits |= is_same
            return fits * (1 + (post is in_place) + of_longer)

        scored = [(likeness(post), post) for post in {*self._alike(new), in_place} if post]
        best = max(scored, key=lambda pair: (pair[0], sorted(pair[1].ids)), default=None)
        return best[1] if best and best[0] else None

    def _alike(self, state: FileState) -> set[TrackedPost]:
        for post, old in self._unindexed:
            for key in self._keys(old):
                self._index[key].add(post)
        self._unindexed.clear()
        groups = (self._index.get(key, ()) for key in self._keys(state))
        return {post for group in groups if len(group) < COMMON for post in group}

    def _keys(self, state: FileState) -> list[str]:
        least = self._packed.get(state.content, "")[: DIGITS * MIN_HASHES]
        return list(filter(None, [state.slug, state.title, *unpack(least)]))

    def _is_same_site(self, new: FileState, post: TrackedPost) -> bool:
        return any(
            old.checkout == new.checkout
            or old.checkout in self.related(new.checkout)
            or old.site == new.site
            or (old.is_alone and new.is_alone and old.slug == new.slug)
            for old in post.states
        )


GONE = {"is_gone": True, "document_id": None, "content": None, "provenance": None}


def _batch(state: FileState) -> tuple[int, datetime, str]:
    """States made from format 1 have only file times to go by."""
    return state.sequence, datetime.min if state.sequence else state.seen_at, state.checkout


def _overlap(one: Wording, other: Wording) -> tuple[float, float]:
    """The share of sentences in common: of the shorter text, and of the longer."""
    shorter, longer = sorted((len(one), len(other)))
    return (len(one & other) / shorter, len(one & other) / longer) if shorter else (0, 0)
