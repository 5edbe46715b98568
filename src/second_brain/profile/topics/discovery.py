"""Choosing the pillars from among the candidates."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from string import digits

import polars as pl

from second_brain.profile import places
from second_brain.profile.topics.candidates import LEAST_STORIES, candidates

MOST_TOPICS, MOST_RECENT = 24, 8
LEAST_SCORE = 1.5
"""About what three stories give to the third most striking phrase in each."""
LEAST_OF_THIRD = 0.13
"""Beside the third pillar, anything smaller than this is a passing interest."""
LEAST_LIFT = 0.7
"""A topic is used at least five times as often as in the language at large: this is its log."""
FOCUSED = 0.2
"""The votes, for each story that names it, of a phrase that is usually a story's subject."""
EVERYDAY = 4.0
"""On the Zipf scale. Such a word has to work harder to be a topic on its own."""
OFTEN, LARGE_SHARE = 5, 0.1
"""In fewer stories, a phrase that none stresses is chance, unless they are this share of all."""


@dataclass
class Candidate:
    key: str
    label: str
    spellings: list[str]
    votes: float
    recent_votes: float
    stories: int
    recent_stories: int
    titled: int
    tagged: int
    stressed: int
    """Stories that repeat it, or have it in a title or tag."""
    uses: int
    inner: int
    """Uses inside a sentence, of which `capitals` are capitalised and `led` follow "about"."""
    capitals: int
    led: int
    whole: float
    """The share of uses with no content word on either side."""
    zipf: float
    lift: float

    @property
    def is_phrase(self) -> bool:
        return " " in self.label

    @property
    def is_name(self) -> bool:
        return self.capitals > 0.7 * self.inner

    @property
    def is_headlined(self) -> bool:
        return self.titled + self.tagged >= max(LEAST_STORIES, self.stories / 5)

    @property
    def focus(self) -> float:
        """Less than 1 for what many stories name, and few are about."""
        return min(self.votes / self.stories / FOCUSED, 1)

    @cached_property
    def parts(self) -> set[str]:
        """Every run of whole words in any of its spellings."""
        return {
            " ".join(words[start:end])
            for words in (spelling.split(" ") for spelling in self.spellings)
            for start, end in combinations(range(len(words) + 1), 2)
        }

    @cached_property
    def initials(self) -> str:
        return "".join(word[0] for word in self.label.split() if len(word) > 2).upper()

    def is_within(self, other: "Candidate") -> bool:
        return other is not self and not other.parts.isdisjoint(self.spellings)


def discover(sample: pl.DataFrame, site_names: set[str]) -> dict[str, list[str]]:
    """Each pillar's label, and its spellings in lower case."""
    if sample.height < LEAST_STORIES:
        return {}
    found = [Candidate(**row) for row in candidates(sample).sort("key").iter_rows(named=True)]
    found = [
        one
        for one in found
        if one.votes >= LEAST_SCORE
        and (one.stories >= LARGE_SHARE * sample.height or not _is_incidental(one, site_names))
    ]
    phrases = [one for one in found if one.is_phrase]
    merit = {one.key: _merit(one, phrases) * one.focus for one in found}

    def ranked(votes: str) -> list[Candidate]:
        scored = [(getattr(one, votes) * merit[one.key], one) for one in found]
        scored.sort(key=lambda pair: -pair[0])
        least = max([LEAST_SCORE, *(LEAST_OF_THIRD * score for score, _ in scored[2:3])])
        return [one for score, one in scored if score >= least]

    lasting = ranked("votes")
    recent = [one for one in ranked("recent_votes") if one.recent_stories >= LEAST_STORIES]
    chosen: list[Candidate] = []
    _add(chosen, lasting, MOST_TOPICS - MOST_RECENT)
    _add(chosen, recent[: 2 * MOST_RECENT], MOST_TOPICS)
    _add(chosen, lasting, MOST_TOPICS)
    return {
        one.label: sorted({s for other in found if _is_same(one, other) for s in other.spellings})
        for one in chosen
    }


def _is_incidental(one: Candidate, site_names: set[str]) -> bool:
    """The blog's own name, or words that a few stories happen to share."""
    is_chance = not one.stressed and not (one.inner and one.is_name) and one.stories < OFTEN
    return is_chance or any(re.sub(r"\W", "", spelling) in site_names for spelling in one.spellings)


def _merit(one: Candidate, phrases: list[Candidate]) -> float:
    """What its votes are worth: nothing for filler, a fragment or a passing mention."""
    longer = [other.uses for other in phrases if other.key != one.key and one.is_within(other)]
    is_fragment = max(longer, default=0) > 0.7 * one.uses or (one.whole < 0.05 and one.uses > 20)
    if one.lift < LEAST_LIFT or is_fragment:
        return 0
    if one.is_name and not one.is_headlined and is_a_place(one.label):
        return 0  # where the stories happen, and not what they are about
    if one.is_name:
        return 1 if one.stressed >= 2 or one.stories >= OFTEN or one.led >= one.inner / 2 else 0
    if one.is_phrase:  # one that is never stressed, nor used as a noun is, may be a turn of speech
        return 1 if one.stressed or one.led or one.inner < LEAST_STORIES else 0.4
    if sum(longer) > 0.5 * one.uses:
        return 0
    if one.is_headlined:
        return 1 if one.zipf < EVERYDAY else 0.75
    if not one.inner:  # it only ever opens a sentence, as a label such as "Reminder" does
        return 0.75 if one.zipf < EVERYDAY and one.stories < 10 else 0
    least_led, merit = (0.2, 0.75) if one.zipf < EVERYDAY else (0.4, 0.5)
    return merit if one.led >= least_led * one.inner else 0


def is_a_place(label: str) -> bool:
    """Many a product has the name of a small town."""
    place = places.find(label)
    return bool(place and place.size > 1)


def _add(chosen: list[Candidate], ranked: Iterable[Candidate], most: int) -> None:
    for one in ranked:
        if len(chosen) < most and not any(_covers(other, one) for other in chosen):
            chosen.append(one)


def _covers(chosen: Candidate, one: Candidate) -> bool:
    """Whether a topic leaves nothing new for this to say. "Open source" covers "… projects"."""
    return (
        _is_same(chosen, one)
        or chosen.is_within(one)
        or (one.is_within(chosen) and not one.is_name)
    )


def _is_same(one: Candidate, other: Candidate) -> bool:
    """An ending, a number or one letter apart, or a phrase and its initials."""
    short, long = (one, other) if len(one.key) <= len(other.key) else (other, one)
    extra = len(long.key) - len(short.key)
    if long.key.startswith(short.key) and extra <= (3 if short.is_phrase else 0):
        return True
    if long.key.rstrip(digits) == short.key:
        return True
    if extra == 1 and len(short.key) >= 10:
        return any(long.key[:n] + long.key[n + 1 :] == short.key for n in range(len(long.key)))
    return len(long.initials) > 1 and short.label == long.initials
