"""What the author writes about, and how."""

from datetime import date
from typing import Literal

import polars as pl

from brain_schemas.tables.base import Table, column
from brain_schemas.vocabulary import Kind, Source

Trend = Literal["rising", "steady", "fading", "unclear"]


class DocumentTopics(Table):
    """One published document that is about one topic."""

    document_id: str = column("The document.")
    topic: str = column("The topic, in `topics`.")
    spelling: str = column("How the document spells it, in lower case.")
    mentions: int = column("How often it is named, outside code, quotes and boilerplate.", ge=1)
    is_in_title: bool = column("Whether the title names it.")


class Topics(Table):
    """One phrase that the author keeps returning to."""

    topic: str = column("The phrase, as the author most often spells it.", unique=True)
    stories: int = column("Independent stories about it.", ge=1)
    share: float = column("The same, as a share of all stories.", ge=0, le=1)
    first_seen: date = column("The date of the first document about it.")
    last_seen: date = column("The date of the latest.")
    recent_since: date = column("The day that the recent period starts.")
    recent_stories: int = column("Stories about it in the recent period.", ge=0)
    recent_share: float = column("The same, as a share of that period's stories.", ge=0, le=1)
    earlier_share: float = column("Its share of the stories before that period.", ge=0, le=1)
    trend: str = column("Recent against earlier; `unclear` with too little data.", one_of=Trend)
    pillar: str = column("The pillar that it is beneath, if any.", nullable=True)


class Voice(Table):
    """One channel in one language, and how the author has lately written there."""

    channel: str = column("The source and kind, in words.")
    source: str = column("The platform or format.", one_of=Source)
    kind: str = column("What sort of writing it is.", one_of=Kind)
    language: str = column("An ISO 639 code; `und` where it is not recognised.")
    texts: int = column("How many texts were measured.", ge=1)
    echoes: int = column("How many more were left out, because a model wrote them.", ge=0)
    first_seen: date = column("The date of the oldest text measured.")
    last_seen: date = column("The date of the newest.")
    words: float = column("Words in a text: the median.")
    words_low: float = column("One text in ten is shorter than this.")
    words_high: float = column("One text in ten is longer than this.")
    paragraphs: float = column("Paragraphs in a text: the median.")
    paragraph_words: float = column("Words in a paragraph: the median of texts' means.")
    sentence_words: float = column("Words in a sentence: the median of texts' means.")
    sentence_words_low: float = column("One text in ten has shorter sentences than this.")
    sentence_words_high: float = column("One text in ten has longer sentences than this.")
    short_sentences: float = column("The share of sentences with 7 words or fewer.")
    long_sentences: float = column("The share of sentences with 25 words or more.")
    opening_words: float = column("Words in the first sentence: the median.")
    closing_words: float = column("Words in the last sentence: the median.")
    opens_with_question: float = column("The share of texts whose first sentence asks.")
    closes_with_question: float = column("The share of texts whose last sentence asks.")
    questions: float = column("The share of texts with a question.")
    exclamations: float = column("The share of texts with an exclamation.")
    lists: float = column("The share of texts with a list.")
    headings: float = column("The share of texts with headings.")
    code: float = column("The share of texts with code.")
    emoji: float = column("The share of texts with emoji.")
    hashtags: float = column("The share of texts with hashtags.")
    dashes: float = column("The share of texts with long dashes.")
    asides: float = column("The share of texts with parentheses.")
    favourite_emoji: pl.List(pl.String) = column("Those in the most texts.")  # type: ignore[valid-type]
    pet_phrases: pl.List(pl.String) = column("Turns of phrase that recur.")  # type: ignore[valid-type]
    openers: pl.List(pl.String) = column("Words that many texts begin with.")  # type: ignore[valid-type]
    closers: pl.List(pl.String) = column("Words that many last sentences begin with.")  # type: ignore[valid-type]
    stock_lines: pl.List(pl.String) = column("Sentences that many texts repeat.")  # type: ignore[valid-type]
    unicode_bold: float = column("The share of texts with letters styled by Unicode, as in 𝗯𝗼𝗹𝗱.")
    sign_off: str = column("The closing lines that many texts share, if any.", nullable=True)
    signed_off: float = column("The share of texts that end so.")
    structure: pl.List(pl.String) = column("The parts that many texts have, in order.")  # type: ignore[valid-type]
    examples: pl.List(pl.String) = column("Ids of representative documents, best first.")  # type: ignore[valid-type]
    picked: int = column("How many of those, the first, the owner picked as samples.", ge=0)
