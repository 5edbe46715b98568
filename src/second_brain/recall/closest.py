"""The published passages that are closest to some texts, by meaning and words together.

It reads the search index and its vectors. Posts that have no vectors yet are found by their words,
and only a few of their passages are encoded while someone waits.
"""

import re
from functools import cached_property
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, NamedTuple

import polars as pl
from tantivy import Document, Occur

from second_brain.models.installed import encoder_for
from second_brain.search.fields import marked, narrowed, to_note, with_content
from second_brain.search.languages import ENGLISH, language_of
from second_brain.search.question import parse
from second_brain.search.ranking import rank
from second_brain.search.readable import NOT_PROSE, passages_of, readable
from second_brain.search.scoring import Scorer
from second_brain.search.terms import analyse
from second_brain.search.view import SearchIndex, View, search_index_of
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.studio.passages import Passage, Posts
from second_brain.text import wording
from second_brain.text.prose import own_prose
from second_brain.vault.note import DOCUMENTS
from second_brain.vault.places import PUBLISHED

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder, Vectors

ONLY_PUBLISHED = [(Occur.Must, marked("place", PUBLISHED))]
LONGEST_TEXT = 2_000
AT_ONCE = 20
"""How many passages that have no vector are encoded while someone waits."""
ALIKE = 0.52
"""The score of two passages that merely share a subject."""
WORDS_WEIGHT = 0.3
FOREIGN_COSINE, FOREIGN_WORDS_WEIGHT = 0.22, 0.8
"""The encoder is English. To it any two texts in another language are closer by about so much."""
SMALL_ENGLISH = r"(?i)\b(?:the|and|is|to|of|my|it|in|this|that|for|with|be|are|you|we|not|have)\b"
SPARE = 4


class ClosePassage(NamedTuple):
    passage: Passage
    """Its `text` has whole sentences of the author's own, verbatim, one on each line. A usual
    footer is left out."""
    score: float
    """Of meaning and words together: under 0.4 is unrelated, and over 0.55 much the same."""
    cosine: float | None
    """Less `FOREIGN_COSINE` if it is not in English. None where the passage has no vector."""
    words: float
    """The share of the text's words that the passage or its title has, weighed by their rarity."""
    is_english: bool = True
    whole: float = 0
    """The mean score of all of its post's passages."""


class IndexedPost:
    """A post as search cuts it into passages."""

    def __init__(self, document: Document, *, may_be_foreign: bool) -> None:
        self.key: int = document["content"][0]
        self.note = to_note(document)
        self.id = self.note.document_id or ""
        self.passages = passages_of(self.note)
        self.language = language_of(self.note.text)
        # A caption is too short to tell its language by, and a post can be in two languages.
        # But English has its small words.
        self.is_english = [
            self.language == ENGLISH and not (may_be_foreign and lacks_english(one))
            for one in self.passages
        ]
        self.vectors: dict[int, Vectors] = {}

    @cached_property
    def terms(self) -> list[set[str]]:
        return [set(analyse(one, self.language).split()) for one in self.passages]


class SoughtText:
    """One text, and the posts that may be close to it."""

    def __init__(self, view: View, text: str) -> None:
        self.question = parse(text.replace('"', " "), view.other_languages)._replace(
            phrases=[], period=None, is_about_period=False
        )
        scorer = Scorer(view, self.question)
        self._weighed = list(zip(scorer.weights.values(), scorer.stems, strict=True))
        # A word that no post has is one that every passage lacks.
        known = len(self._weighed) / max(min(len(self.question.terms), 32), 1)
        self._whole = sum(scorer.weights.values()) / known if known else 1.0
        self.candidates: dict[str, IndexedPost] = {}
        self.vector: Vectors | None = None

    def words_in(self, terms: set[str]) -> float:
        held = (weight for weight, stems in self._weighed if not terms.isdisjoint(stems))
        return sum(held) / self._whole

    def scored(self, post: IndexedPost) -> list[tuple[float, float | None, float, int]]:
        """The score, cosine, words and number of each passage, best first."""
        found = []
        for number, terms in enumerate(post.terms):
            words, vector = self.words_in(terms), post.vectors.get(number)
            cosine = None if vector is None or self.vector is None else float(vector @ self.vector)
            if cosine is None:
                score = 0.1 + 0.4 * words + WORDS_WEIGHT * words**2
            elif post.is_english[number]:
                score = cosine + WORDS_WEIGHT * words**2
            else:
                cosine -= FOREIGN_COSINE
                score = cosine + FOREIGN_WORDS_WEIGHT * words
            found.append((score, cosine, words, number))
        return sorted(found, key=lambda one: -one[0])


def closest(
    source: Home | SearchIndex, posts: Posts, texts: list[str], most: int = 5, per_post: int = 1
) -> list[list[ClosePassage]]:
    """For each text, the closest passages of up to `most` stories among `posts`, best first.

    Something is always closest, so judge by the `score`. A server passes its own `SearchIndex`.
    """
    if posts.frame.is_empty() or not texts:
        return [[] for _ in texts]
    search_index = search_index_of(source)
    encoder = encoder_for(search_index.home)
    texts = [text[:LONGEST_TEXT] for text in texts]
    stories = dict(zip(posts.frame["id"], posts.frame["story_id"], strict=True))

    def read(view: View) -> list[SoughtText]:
        candidates = IndexedPosts(view, stories)
        wanted = [SoughtText(view, text) for text in texts]
        for one in (one for one in wanted if one.question.terms):
            matches = rank(view, one.question, ONLY_PUBLISHED, most + SPARE)
            one.candidates |= candidates.of([match.document for match in matches], most + SPARE)
        if encoder:
            _add_meaning(search_index, encoder, candidates, wanted, texts, most + SPARE)
        return wanted

    chosen = [_best(one, stories, most, per_post) for one in search_index.read(read)]
    return _quoted(posts, texts, chosen)


class IndexedPosts:
    """Each post is cut into passages once, however many texts it is close to."""

    def __init__(self, view: View, stories: dict[str, str]) -> None:
        self.view = view
        self.read: dict[str, IndexedPost] = {}
        self._stories = stories
        self._has_others = bool(view.other_languages)

    def of(self, documents: list[Document], most: int) -> dict[str, IndexedPost]:
        found: dict[str, IndexedPost] = {}
        for document in documents:
            name = document["path"][0].removeprefix(DOCUMENTS)
            if name in self._stories and len(found) < most:
                if name not in self.read:
                    self.read[name] = IndexedPost(document, may_be_foreign=self._has_others)
                found[name] = self.read[name]
        return found

    def with_keys(self, keys: list[int], most: int) -> dict[str, IndexedPost]:
        """In the order of the keys. Those of notes are passed over."""
        order = {key: at for at, key in enumerate(keys)}
        # The first few are enough, unless notes are among them.
        for some in (keys[: 3 * most], keys):
            published = self.view.keys(narrowed(with_content(some), ONLY_PUBLISHED))
            if len(published) >= len(some):
                break
        first = sorted(set(published), key=order.__getitem__)[: 3 * most]
        documents = self.view.top(narrowed(with_content(first), ONLY_PUBLISHED), 2 * len(first))
        return self.of(sorted(documents, key=lambda one: order[one["content"][0]]), most)


def _add_meaning(
    search_index: SearchIndex,
    encoder: "Encoder",
    candidates: IndexedPosts,
    wanted: list[SoughtText],
    texts: list[str],
    most: int,
) -> None:
    import numpy as np

    from second_brain.search import background
    from second_brain.search.vector_file import similarities

    vectors = search_index.vectors(encoder)
    file, waiting = vectors.file, vectors.backlog(candidates.view)[0]
    newest = candidates.with_keys(waiting[:100].tolist(), AT_ONCE) if len(waiting) else {}
    for one, vector in zip(wanted, encoder.encode(texts), strict=True):
        rows, one.vector = file.near(vector), vector
        keys = rows["key"][np.argsort(-similarities(rows, vector))].tolist()
        one.candidates |= candidates.with_keys(list(dict.fromkeys(keys)), most)
    for post in candidates.read.values():
        rows = file.of(np.array([post.key], np.int64))
        units = rows["vector"].astype(np.float32) / np.maximum(rows["length"], 1)[:, None]
        post.vectors = dict(zip(rows["number"].tolist(), units, strict=True))
    if len(waiting):
        _encode_some(search_index.home, encoder, wanted, list(newest.values()))
        for one in wanted:
            one.candidates |= {name: post for name, post in newest.items() if post.vectors}
        background.start(search_index)


def _encode_some(
    home: Home, encoder: "Encoder", wanted: list[SoughtText], newest: list[IndexedPost]
) -> None:
    """The best passages by words, each text in turn; then the newest posts. They are kept."""
    from second_brain.models.vectors import VectorCache

    by_words = (
        [(post, one.scored(post)[0][-1]) for post in one.candidates.values() if not post.vectors]
        for one in wanted
    )
    openings = ((post, at) for at in range(3) for post in newest if at < len(post.passages))
    lacking = list(dict.fromkeys([*filter(None, chain(*zip_longest(*by_words))), *openings]))
    cache = VectorCache(home, encoder)
    is_known = cache.known([post.passages[at] for post, at in lacking])[1].tolist()
    new = [pair for pair, known in zip(lacking, is_known, strict=True) if not known][:AT_ONCE]
    some = [pair for pair, known in zip(lacking, is_known, strict=True) if known] + new
    rows = cache.get([post.passages[at] for post, at in some], [post.id for post, _ in some])
    for (post, at), row in zip(some, rows, strict=True):
        post.vectors[at] = row


Scored = tuple[IndexedPost, tuple[float, float | None, float, int], float]
"""A post, one passage as `scored` gives it, and the mean score of them all."""


def _best(sought: SoughtText, stories: dict[str, str], most: int, per_post: int) -> list[Scored]:
    scored = [(post, sought.scored(post)) for post in sought.candidates.values()]
    first: dict[str, list[Scored]] = {}
    for post, some in sorted(scored, key=lambda one: (-one[1][0][0], one[0].note.date, one[0].id)):
        mean = sum(one[0] for one in some) / len(some)
        best = [(post, one, mean) for one in some[:per_post] if one[1] or one[2]]
        first.setdefault(stories[post.id], best)
    return sorted(chain(*list(first.values())[:most]), key=lambda one: -one[1][0])


def _quoted(posts: Posts, texts: list[str], chosen: list[list[Scored]]) -> list[list[ClosePassage]]:
    """Search reads block quotes and code too, and drops addresses, so each passage is looked up."""
    rows = posts.frame.filter(among("id", {post.id for some in chosen for post, *_ in some}))
    rows = rows.select("id", *Passage._fields[1:-1], own_prose(pl.col("text")))
    whole = {row[0]: Passage(*row) for row in rows.iter_rows()}
    lines = {
        name: [(line, _as_read(line[:60])[:20]) for line in one.text.split("\n") if line.strip()]
        for name, one in whole.items()
    }

    def own(post: IndexedPost, number: int) -> list[str]:
        passage = post.passages[number]
        near = (line for line, start in lines[post.id] if start in passage or len(line) > 200)
        found = (one for line in near for one in wording.statements(line))
        return [one for one in found if len(read := _as_read(one)) > 1 and read[:300] in passage]

    said = {(post, one[-1]): own(post, one[-1]) for some in chosen for post, one, _ in some}
    pasted = posts.boilerplate({one for sentences in said.values() for one in sentences}, whole)

    def quoted(sought: str, sentences: list[str]) -> str:
        """Nothing, if it was only by its footer that the passage came close."""
        kept = "\n".join(one for one in sentences if one not in pasted)
        footer = " ".join(pasted.intersection(sentences))
        return kept if wording.shared(sought, kept) or wording.shared(sought, footer) < 2 else ""

    return [
        [
            ClosePassage(
                whole[post.id]._replace(text=text),
                score,
                cosine,
                words,
                post.is_english[number],
                mean,
            )
            for post, (score, cosine, words, number), mean in some
            if (text := quoted(sought, said[post, number]))
        ]
        for sought, some in zip(texts, chosen, strict=True)
    ]


def lacks_english(passage: str) -> bool:
    return len(re.findall(SMALL_ENGLISH, passage)) <= len(passage.split()) // 25


def _as_read(text: str) -> str:
    return re.sub(NOT_PROSE, "", readable(text)).strip()
