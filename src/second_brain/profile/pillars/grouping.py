"""Keeping pillars the same from run to run, and from machine to machine.

The ledger holds each grouping as ids and hashes, with no words. Later posts join the nearest
pillar. Once a quarter of the posts are new they are grouped afresh, and each group takes the id of
the pillar that it most overlaps.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from brain_schemas.ledger import Entry, Grouping
from second_brain.profile.pillars import asking, discovery, naming, space
from second_brain.profile.pillars.choices import TopicChoices
from second_brain.profile.pillars.discovery import LEAST_IN_A_PILLAR, LEAST_POSTS
from second_brain.profile.pillars.encoding import EncodedStories
from second_brain.profile.pillars.terms import key_of, terms_of
from second_brain.storage.ids import make_id

TURNOVER, LEAST_OVERLAP = 0.25, 0.25
NEAR_ENOUGH = 0.2
"""A later post that is further than this from every pillar is in none."""
AKIN = 0.14
"""How near in meaning to the rest of its pillar a post must be, unless it is filed under it."""
Members = dict[str, set[str]]


class StoryMap:
    """The stories, with their terms and their points."""

    def __init__(
        self, stories: EncodedStories, about: pl.DataFrame, unfit: Iterable[str] = ()
    ) -> None:
        """`about` has each post's phrases. Nothing is named after what is `unfit`."""
        self.stories, self._about = stories, about
        self.ids: list[str] = stories.frame["id"].to_list()
        self._encoded: dict[str, space.Points] = {}
        self.row_of = {one: row for row, one in enumerate(self.ids)}
        self.unfit = set(
            pl.select(key_of(pl.lit(pl.Series([*unfit], dtype=pl.String)))).to_series()
        )

    def identity(self) -> object:
        return self.stories, self._about, self.unfit

    @cached_property
    def terms(self) -> pl.DataFrame:
        return terms_of(self.stories.frame, self._about)

    @cached_property
    def placed(self) -> space.PostSpace:
        return space.PostSpace(self.terms, self.stories.vectors, self.stories.frame["is_sampled"])

    def present(self, ids: Iterable[str]) -> set[str]:
        return self.row_of.keys() & set(ids)

    def names(
        self, members: Members, others: Iterable[str], meaning: naming.Meaning | None = None
    ) -> dict[str, naming.GroupName]:
        groups: dict[str, str | None] = dict.fromkeys(self.present(others))
        groups |= {one: pillar for pillar, ids in members.items() for one in ids}
        rows = [(self.row_of[one], pillar) for one, pillar in groups.items()]
        frame = pl.DataFrame(rows, {"row": pl.UInt32, "group": pl.String}, orient="row")
        return naming.names_of(self.terms, frame, self.unfit, meaning)

    def meaning(self, labels: list[str], rows: list[int]) -> list[float]:
        """A `naming.Meaning`, for stories that have an encoder."""
        new = [label for label in labels if label not in self._encoded]
        if self.stories.encoder:
            self._encoded |= zip(new, self.stories.encoder.encode(new, 1), strict=True)
        theme = self.placed.theme(rows)
        return [round(float(self._encoded[label] @ theme), 2) for label in labels]


def latest(entries: Iterable[Entry]) -> Grouping | None:
    return next((one for one in reversed([*entries]) if isinstance(one, Grouping)), None)


def regrouped(known: StoryMap, entries: list[Entry]) -> list[Grouping]:
    """A new grouping, if there is none or the last one has been outgrown."""
    is_used = known.stories.frame["is_sampled"].to_numpy()
    is_encoded = is_used & known.stories.vectors.is_known
    by_meaning = bool(is_encoded.sum() >= LEAST_POSTS)
    rows = np.flatnonzero(is_encoded if by_meaning else is_used)
    if len(rows) < LEAST_POSTS:
        return []
    used, last = {known.ids[row] for row in rows}, latest(entries)
    chosen = _chosen(known, entries)
    is_whole = bool(last and chosen.keys() <= last.members.keys())
    if last and is_whole and not _is_outgrown(last, known, used, by_meaning):
        return []
    meaning = known.meaning if by_meaning and known.stories.encoder else None
    found = discovery.discover(known.placed.points(rows), known.terms, rows, known.unfit, meaning)
    before = {one: known.present(ids) for one, ids in last.members.items()} if last else {}
    members = _identified([{known.ids[row] for row in one} for one in found], before, chosen)
    keys = {one: name.keys for one, name in known.names(members, used, meaning).items()}
    named = last.names if last else {}
    return [
        Grouping(
            members={one: sorted(ids) for one, ids in members.items()},
            others=sorted(used.difference(*members.values())),
            names={one: _marks(keys.get(one, []), named.get(one)) for one in members},
            by_meaning=by_meaning,
            stories=len(known.ids),
        )
    ]


def _is_outgrown(last: Grouping, known: StoryMap, used: set[str], by_meaning: bool) -> bool:
    grouped = set(last.others).union(*last.members.values())
    if last.by_meaning != by_meaning:  # a machine without the encoder leaves better work alone
        return by_meaning or not last.stories / 2 <= len(known.ids) <= 2 * last.stories
    return len(used - grouped) + len(grouped - known.row_of.keys()) > TURNOVER * len(grouped)


def _chosen(known: StoryMap, entries: list[Entry]) -> Members:
    """The pillars that the owner has had a say on, each as it was last grouped."""
    choices = TopicChoices.among(entries)
    wanted = choices.changed.union(choices.merged.values(), choices.moved.values())
    found = {
        pillar: known.present(ids)
        for entry in entries
        if isinstance(entry, Grouping)
        for pillar, ids in entry.members.items()
        if pillar in wanted
    }
    return {pillar: ids for pillar, ids in found.items() if len(ids) >= LEAST_IN_A_PILLAR}


def _identified(groups: list[set[str]], before: Members, chosen: Members) -> Members:
    """Each group under its old id or a new one. A chosen pillar that matches none stays."""
    earlier = before | chosen
    seen: set[str] = set().union(*earlier.values())
    pairs = [
        (pillar in chosen, len(ids & group) / len(ids | (group & seen)), pillar, number)
        for pillar, ids in earlier.items()
        for number, group in enumerate(groups)
        if ids
    ]
    heirs: dict[int, str] = {}
    for _, overlap, pillar, number in sorted(pairs, reverse=True):
        if overlap >= LEAST_OVERLAP and number not in heirs and pillar not in heirs.values():
            heirs[number] = pillar
    kept = {pillar: ids for pillar, ids in chosen.items() if pillar not in heirs.values()}
    found = {
        heirs.get(number) or make_id("pil", *sorted(group)): group.difference(*kept.values())
        for number, group in enumerate(groups)
    }
    return {one: ids for one, ids in (found | kept).items() if ids or one in chosen}


def _marks(keys: list[str], before: list[str] | None) -> list[str]:
    """A name stays while its first term would still be chosen."""
    marks = list(map(naming.mark_of, keys))
    return before if before and (before[0] in marks or not marks) else marks


def membership(known: StoryMap, grouping: Grouping | None) -> pl.DataFrame:
    """The `pillar_id` and `closeness` of each `story_id` that is in a pillar."""
    schema = {"story_id": pl.String, "pillar_id": pl.String, "closeness": pl.Float64}
    if not grouping or not grouping.members or len(known.ids) < LEAST_IN_A_PILLAR:
        return pl.DataFrame(schema=schema)
    pillars, labels = list(grouping.members), np.full(len(known.ids), -1)
    for number, ids in enumerate(grouping.members.values()):
        labels[[known.row_of[one] for one in known.present(ids)]] = number
    closeness = known.placed.closeness(labels, len(pillars))
    is_later = (labels < 0) & (closeness.max(axis=1) >= NEAR_ENOUGH)
    is_later[[known.row_of[one] for one in known.present(grouping.others)]] = False
    labels[is_later] = closeness.argmax(axis=1)[is_later]
    # A post that is headed by another pillar's name, and not by its own, belongs there.
    is_named = _named_in(
        known, [grouping.names[one][:1] for one in pillars], ("tag", "phrase", "title")
    )
    is_named &= (closeness >= discovery.LEAST_CLOSENESS) | (labels[:, None] == range(len(pillars)))
    is_moved = is_named.any(axis=1) & ((labels < 0) | ~is_named[np.arange(len(labels)), labels])
    labels[is_moved] = np.where(is_named, closeness, -1).argmax(axis=1)[is_moved]
    # A post can name a subject often and be on something else. Its tags and title say otherwise.
    is_filed = _named_in(known, [grouping.names[one] for one in pillars], ("tag", "title"))
    for number in range(len(pillars)):
        own = np.flatnonzero(labels == number)
        labels[own[(known.placed.kinship(own) < AKIN) & ~is_filed[own, number]]] = -1
    rows = np.flatnonzero(labels >= 0)
    columns = [
        known.stories.frame["story_id"].gather(rows),
        pl.Series(pillars).gather(labels[rows]),
        closeness[rows, labels[rows]].astype(np.float64).round(3),
    ]
    found = pl.DataFrame(dict(zip(schema, columns, strict=True)), schema)
    return found.filter(pl.len().over("pillar_id") >= LEAST_IN_A_PILLAR)


def _named_in(
    known: StoryMap, names: list[list[str]], origins: tuple[str, ...]
) -> NDArray[np.bool_]:
    """For each story and name, whether it has a term of the name, from one of these origins."""
    headed = known.terms.filter(pl.col("origin").is_in(origins)).group_by("key").agg("row")
    rows = {naming.mark_of(key): found for key, found in headed.iter_rows()}
    is_named = np.zeros((len(known.ids), len(names)), np.bool_)
    for number, marks in enumerate(names):
        is_named[[row for mark in marks for row in rows.get(mark, [])], number] = True
    return is_named


def names(known: StoryMap, entries: list[Entry]) -> dict[str, str]:
    """Each pillar's name as found: the reader's, else its own."""
    proposed = asking.proposed(entries)
    return {
        one: proposed.get(one) or own for one, own in _own_names(known, latest(entries)).items()
    }


def _own_names(known: StoryMap, grouping: Grouping | None) -> dict[str, str]:
    """Each pillar's name, spelled from today's posts: a withdrawn word drops out of it."""
    if not grouping or not grouping.members or len(known.ids) < LEAST_IN_A_PILLAR:
        return {}
    wanted = {mark for marks in grouping.names.values() for mark in marks}
    labels = naming.labels_by_mark(known.terms, wanted, known.unfit)
    found = {
        pillar: naming.joined([labels[mark] for mark in marks if mark in labels])
        for pillar, marks in grouping.names.items()
    }
    if not all(found.values()):
        members = {pillar: known.present(ids) for pillar, ids in grouping.members.items()}
        afresh = known.names(members, grouping.others)
        found |= {one: naming.joined(name.labels) for one, name in afresh.items() if not found[one]}
    return {pillar: name for pillar, name in found.items() if name}
