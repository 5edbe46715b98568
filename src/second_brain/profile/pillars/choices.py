"""What the owner renamed, merged, hid or moved: pillars, their posts and their phrases."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from brain_schemas.ledger import (
    Decision,
    Entry,
    Reject,
    TopicChoice,
    TopicHide,
    TopicMerge,
    TopicMove,
    TopicRename,
)
from second_brain.profile.owner import in_force
from second_brain.storage import cache
from second_brain.storage.home import Home
from second_brain.storage.ids import make_id
from second_brain.text.words import fold


def phrase_id(phrase: str) -> str:
    return make_id("top", fold(phrase))


@dataclass
class TopicChoices:
    names: dict[str, str] = field(default_factory=dict)
    merged: dict[str, str] = field(default_factory=dict)
    hidden: set[str] = field(default_factory=set)
    moved: dict[str, str] = field(default_factory=dict)
    """By a post's id, its pillar's. That is empty for none."""

    @classmethod
    def among(cls, entries: Iterable[Entry]) -> "TopicChoices":
        found = cls()
        for one in entries:
            if isinstance(one, TopicRename):
                found.names[one.topic_id] = one.name
            elif isinstance(one, TopicHide):
                found.hidden.add(one.topic_id)
            elif isinstance(one, TopicMove):
                found.moved.pop(one.document_id, None)  # the latest word on a story comes last
                found.moved[one.document_id] = one.topic_id
            elif isinstance(one, TopicMerge):
                if one.topic_id not in found.chain(one.into):  # two machines can make a ring
                    found.merged[one.topic_id] = one.into
            elif isinstance(one, TopicChoice):
                found.names.pop(one.topic_id, None)
                found.merged.pop(one.topic_id, None)
                found.hidden.discard(one.topic_id)
        return found

    @property
    def changed(self) -> set[str]:
        return {*self.names, *self.merged, *self.hidden}

    def chain(self, topic_id: str) -> list[str]:
        """A topic, and each that it was merged into in turn."""
        found = [topic_id]
        while found[-1] in self.merged:
            found.append(self.merged[found[-1]])
        return found

    def shown(self, found: Mapping[str, str]) -> dict[str, tuple[str, str]]:
        """Given names by id, the id and name that each is shown under, unless it is hidden."""
        ends = {one: [to for to in self.chain(one) if to in found][-1] for one in found}
        return {
            one: (end, self.names.get(end, found[end]))
            for one, end in ends.items()
            if end not in self.hidden
        }


def rejected_topics(entries: list[Entry]) -> set[str]:
    """The folded names that the owner's last word says were never a subject of theirs."""
    said = (one for one in in_force(entries) if isinstance(one, Decision) and one.slot == "topic")
    return {name for name, one in {fold(one.value): one for one in said}.items() if _denies(one)}


def _denies(decision: Decision) -> bool:
    return isinstance(decision, Reject) and not (decision.ended or decision.since or decision.until)


def note_names(home: Home, kind: str, names: Mapping[str, str]) -> None:
    """Keep the names as found, by id: a hidden topic is in no table, and can still be restored."""
    cache.write_json(home.derived / f"{kind}-names.json", None, names)


def found_names(home: Home) -> dict[str, str]:
    kept = (cache.read_json(home.derived / f"{k}-names.json", None) for k in ("pillar", "phrase"))
    return {one: name for names in kept for one, name in (names or {}).items()}
