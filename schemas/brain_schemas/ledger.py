"""Every kind of ledger entry. They are plain dataclasses, so that reading them needs no pydantic.

An entry that repeats a document's words names it in `document_id`, and is forgotten with it.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, dataclass_transform

from brain_schemas.vocabulary import Event, Provenance

ENTRY_TYPES: dict[str, type["Entry"]] = {}
"""The union: each class, by the `type` that it is stored under."""


class Length(NamedTuple):
    """Text that a person typed, for writers that validate it with pydantic."""

    most: int

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        limits = {"strip_whitespace": True, "min_length": 1, "max_length": self.most}
        return handler(source) | limits


Line = Annotated[str, Length(500)]
Passage = Annotated[str, Length(5000)]
SpecificForm = Literal["number", "case", "story"]


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class _Declared:
    type: ClassVar[str]

    def __init_subclass__(cls, stored_as: str = "") -> None:
        dataclass(kw_only=True)(cls)
        if stored_as:
            assert issubclass(cls, Entry)
            cls.type, ENTRY_TYPES[stored_as] = stored_as, cls


class Entry(_Declared):
    """The ledger fills these in."""

    id: str = ""
    at: datetime = datetime.min
    """When it was written, corrected to agree with the order of entries."""
    clock_said: datetime | None = None
    """What `at` was stored as, where it had to be corrected."""


class Decision(Entry):
    """The owner's word on one value."""

    target: str | None = None
    """The fact, candidate or question that it answers."""
    slot: str
    value: str
    also: bool = False
    """Whether the slot's other values stay."""
    ended: bool = False
    """Whether the value was true, and is over."""
    document_id: str | None = None
    """The one document that the value came from."""
    part_of: str | None = None
    """Where one answer takes several entries: the id of the first."""


class Tell(Decision, stored_as="tell"):
    """The owner declared a value. Posts can contest it, but never replace it."""

    since: date | None = None
    """The day that it began."""
    until: date | None = None
    """The last day that it was true. Without one, the end of what is over is unknown."""


class Confirm(Decision, stored_as="confirm"):
    """The owner accepted a value. Newer evidence can still replace it."""


class Reject(Decision, stored_as="reject"):
    """The owner said that a value was never true."""

    since: date | None = None
    """Where the value had an earlier, true interval: the day that the wrong one began."""
    until: date | None = None
    """Where it has a later, true interval: the day that that one began."""


class Dismiss(Decision, stored_as="dismiss"):
    """The owner closed a question and changed nothing."""


class Undo(Entry, stored_as="undo"):
    """The owner took decisions back."""

    ids: list[str]


class ProfileEdit(Entry, stored_as="edit"):
    """Someone changed a fact's line in `profile.md`, which makes a question."""

    slot: str
    value: str
    removed: bool


class UserProfileChange(Entry, stored_as="user-profile"):
    """`user-profile.md` changed. This dates its lines, as a file's time would not in a clone."""

    marks: list[str]
    """A hash of each line that it now has."""


class Forget(Entry, stored_as="forget"):
    """A tombstone, which outlasts imports and merges."""

    target: str
    """The id that `forget` was given."""
    ids: list[str]
    """Every import and record that went with it."""


class Unforget(Entry, stored_as="unforget"):
    """The tombstones for a target are lifted."""

    target: str


class Observation(Entry, stored_as="observation"):
    """An agent read a claim in a published document."""

    document_id: str
    observer: str
    slot: str
    value: str
    event: Event
    quote: str
    happened_on: date | None = None
    is_alongside: bool = False
    story_id: str
    published_at: datetime
    subject: str | None = None
    """What a stance is about."""
    flags: list[str] = field(default_factory=list)
    """What else a reader said of it, such as `news` or `contract`."""
    passage_id: str | None = None
    """The passage that a reader found it in. An agent's has none."""


class Reading(Entry, stored_as="reading"):
    """A reader answered one passage. What it found there are observations."""

    document_id: str
    observer: str
    passage_id: str
    marks: list[str]
    """A hash of each sentence."""
    title_marks: list[str]
    is_complete: bool
    """Whether all of the answer passed the check, so that it replaces the grammar's."""
    newest_post: datetime
    """The newest post then known. A run reads those that come after it."""


class NothingObserved(Entry, stored_as="observation-none"):
    """An agent read documents, and found nothing more in them."""

    observer: str
    document_ids: list[str]


class ObservationWithdrawal(Entry, stored_as="observation-withdrawal"):
    """Earlier observations no longer count."""

    observer: str | None = None
    ids: list[str]


class Baseline(Entry, stored_as="baseline"):
    """The facts, topics and voice of one day, to measure drift from."""

    baseline: dict[str, Any]


class Echo(Entry, stored_as="echo"):
    """Published posts are near-copies of AI drafts, which a clone does not have."""

    document_ids: list[str]


class Sample(Entry, stored_as="sample"):
    """The owner picked a post as a sample of their voice."""

    document_id: str


class Unsample(Entry, stored_as="unsample"):
    """A post is no longer a voice sample."""

    document_id: str


class StudioEntry(Entry):
    item_id: str
    provenance: Provenance


class StudioRecord(StudioEntry):
    """Adds an item, or renews the one with the same `item_id`."""

    sources: list[str] = field(default_factory=list)
    """The ids of what led to it."""


class Trend(StudioRecord, stored_as="trend"):
    """A subject that is worth writing about for a while."""

    text: Line
    source: Line
    dated: date
    due_on: date
    """The last day before it expires."""
    note: Passage | None = None


class Specific(StudioRecord, stored_as="specific"):
    """One of the owner's own numbers, cases or stories."""

    text: Passage
    form: SpecificForm
    dated: date
    source: Line | None = None
    document_id: str | None = None
    """The post that `text` is quoted from."""


class Idea(StudioRecord, stored_as="idea"):
    """Something to write, or a plan that several ideas come from."""

    text: Line
    form: Literal["idea", "plan"]
    note: Passage | None = None
    document_id: str | None = None
    """The post that a kept suggestion quotes."""


class Draft(StudioRecord, stored_as="draft"):
    """A draft exists. Its words stay in its private file."""

    newest_post: datetime | None = None
    """The newest post then known. A draft that reworks an older one has not been published."""


class Queued(StudioRecord, stored_as="queue"):
    """The draft or idea in `sources` is to go out on a day."""

    due_on: date
    channel: Line | None = None


class Drop(StudioEntry, stored_as="drop"):
    """An item is retired."""


class Link(StudioEntry, stored_as="link"):
    """An item has more sources."""

    sources: list[str]


class Publication(StudioEntry, stored_as="published"):
    """A draft or an idea became a post."""

    document_id: str


class Reopen(StudioEntry, stored_as="reopen"):
    """A drop, or a wrong link to a post, is taken back."""


class Grouping(Entry, stored_as="grouping"):
    """Posts were grouped into pillars. It holds no words."""

    members: dict[str, list[str]]
    """The posts of each pillar, by its id."""
    others: list[str]
    """The posts that were looked at, and are in none."""
    names: dict[str, list[str]]
    """A hash of each term in each pillar's name."""
    by_meaning: bool
    stories: int


class PillarName(Entry, stored_as="pillar-name"):
    """A reader proposed a name for a pillar. It is empty where the answer was refused."""

    pillar_id: str
    name: str
    observer: str
    shown: dict[str, str]
    """A hash of each headline that it saw, by post. If one is withdrawn, this is erased."""


class TopicChoice(Entry):
    topic_id: str
    """A pillar or a phrase."""
    provenance: Provenance


class TopicRename(TopicChoice, stored_as="topic-rename"):
    """A pillar or phrase has the owner's name for it."""

    name: str


class TopicMerge(TopicChoice, stored_as="topic-merge"):
    """A pillar or phrase counts as part of another."""

    into: str


class TopicHide(TopicChoice, stored_as="topic-hide"):
    """A pillar or phrase is shown nowhere."""


class TopicMove(TopicChoice, stored_as="topic-move"):
    """A post belongs in a pillar, or in none if `topic_id` is empty."""

    document_id: str


class TopicRestore(TopicChoice, stored_as="topic-restore"):
    """A pillar or phrase is as it was found: not renamed, merged or hidden."""
