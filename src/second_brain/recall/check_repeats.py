"""A draft beside the published posts: what it retells, opposes, or gives other figures for."""

import re
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import Future
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from second_brain.recall.check_figures import changed, changed_in_retelling
from second_brain.recall.check_news import DraftNews
from second_brain.recall.check_opposed import opposed
from second_brain.recall.check_pairs import SentencePairs
from second_brain.recall.closest import ALIKE, ClosePassage, closest
from second_brain.search.view import SearchIndex
from second_brain.storage.rows import Row
from second_brain.studio.figures import figures
from second_brain.studio.passages import Passage, Posts
from second_brain.text import wording
from second_brain.text.boilerplate import REPEATS
from second_brain.text.passages import passages

if TYPE_CHECKING:
    from second_brain.models.encoder import Encoder

CANDIDATES = 6
"""How many passages each sentence is compared with by words, and each part by meaning."""
SHORT_DRAFT = 12
"""In sentences. Each is a chance of a false alarm, so in a longer draft each must show more."""
READ_AT_ONCE = 1_100
"""In characters. A draft that the encoder can read whole makes its point as a whole."""
MOST_PARTS, MOST_FIGURES, MOST_CLOSEST = 6, 3, 3
MUCH_THE_SAME, SAME_FIGURES, SAME = 0.5, 0.68, 0.75
RELATED, NEARLY = 0.44, 0.47
"""From the first score on, a short draft is compared with its closest post sentence by sentence."""
ECHOED, RETOLD, PLAINLY_RETOLD = 0.33, 0.4, 0.48
"""How near the post the rest of such a draft must be: where it is `MUCH_THE_SAME`, where it is
only `NEARLY` so and has no news, and where other posts are as close."""
LEAD = 0.05
"""A part that is only `MUCH_THE_SAME` must be so much closer to one story than to the rest."""
NEWS, MOST_NEWS = 0.1, 5
"""What closeness loses for each sign of a sequel: a name that the post lacks, or a word of now."""
LEAST_TERMS, FEW_TERMS, SHORT_COSINE = 6, 10, 0.64
"""A text of few terms is little more than its subject, so its meaning must be nearer."""
FOREIGN_FIRST, FOREIGN_SAME, FOREIGN_LEAD, FOREIGN_WORDS = 0.7, 0.9, 0.1, 0.3
"""Outside English a shared turn of phrase scores as a repeat does in English, so more is asked."""
LEAST_SHARE = {"words": 0.15, "meaning": 0.4}
"""So much of a draft must be one story's. Anyone says a short sentence twice in many years."""
LEAST_SHARE_OF_A_LONG_DRAFT = 0.6
LONG_SENTENCE, FEWEST_TERMS, LONGEST_LABEL = 8, 4, 6


class DraftPart(NamedTuple):
    """A passage of the draft, and the closest published ones."""

    sentences: list[str]
    close: list[ClosePassage]
    news: Mapping[str, float] = MappingProxyType({})
    """By a post's id, the signs that the whole draft is its sequel."""
    pairs: SentencePairs | None = None

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def alike(self) -> list[ClosePassage]:
        return [one for one in self.close if one.score >= RELATED]


def compare(
    search_index: SearchIndex, posts: Posts, sentences: list[str], loading: "Future[Encoder | None]"
) -> dict[str, list[Row]]:
    """`retold`, `opposed`, `figures` and `closest`; and `usual_lines`, which are not compared.

    Words are compared first, while the encoder is still `loading`.
    """
    finder = wording.SentenceFinder()
    probes = list(map(wording.terms, sentences))
    near = dict(zip(sentences, posts.near(probes, CANDIDATES), strict=True))
    quotes = {
        sentence: [
            (passage, quote)
            for passage in sorted(near[sentence], key=lambda one: one.published_at)
            for quote in finder.sharing(passage.text, probe)
        ]
        for sentence, probe in zip(sentences, probes, strict=True)
    }
    usual = [one for one in sentences if _is_usual(one, quotes[one])]
    quotes = {one: found for one, found in quotes.items() if one not in usual}
    counted = [one for one in quotes if figures(one)]
    is_long, encoder = len(sentences) > SHORT_DRAFT, loading.result()
    parts, alone = _parts(search_index, posts, list(quotes), counted[:MOST_FIGURES])
    close: dict[str, list[ClosePassage]] = defaultdict(list)
    same: dict[str, list[Passage]] = defaultdict(list)
    for part in parts + alone:
        stories = [one.passage for one in part.close if one.score >= SAME_FIGURES]
        for sentence in part.sentences:
            same[sentence] += stories
            close[sentence] += part.close
    whole = _whole_posts(posts, parts)
    news, pairs = DraftNews(list(quotes)), None
    sequel = _sequel_signs(news, len(quotes), whole)
    if encoder and not is_long and len(parts) == 1 and (alike := parts[0].alike):
        pairs = SentencePairs(list(quotes), whole[alike[0].passage.document_id], alike[0], encoder)
    parts = [one._replace(news=sequel, pairs=pairs) for one in parts]
    denials = opposed(quotes, close, pairs, is_long=is_long)
    retold = _retold(quotes, parts, denials, is_long=is_long)
    differing = [r for one in counted for r in changed(one, near[one], same[one], is_long=is_long)]
    nearest = _closest(parts)
    if counted and retold and encoder and not differing:
        least = max(ALIKE, nearest[0]["score"] - 2 * LEAD) if nearest else ALIKE
        sources = [whole[row["document_id"]] for row in nearest if row["score"] >= least]
        # A name from the author's other posts only sets the scene.
        if is_long or news.is_news_to(posts.passages["folded"]):
            sources = [post for post in sources if not sequel[post.document_id]]
        is_english = all(one.is_english for part in parts for one in part.alike)
        differing = list(changed_in_retelling(list(quotes), sources, encoder, is_english))
    comments = set(posts.frame.filter(pl.col("kind") == "comment")["id"])
    return {
        "opposed": denials,
        "figures": differing,
        "retold": [row for row in retold if row["document_id"] not in comments],
        "closest": nearest[:MOST_CLOSEST],
        "usual_lines": [{"sentence": one} for one in usual],
    }


def _whole_posts(posts: Posts, parts: list[DraftPart]) -> dict[str, Passage]:
    """By id, each post that has a passage like a part of the draft."""
    names = {one.passage.document_id for part in parts for one in part.alike}
    rows = [posts.frame["id"].index_of(name) or 0 for name in names]
    found = posts.cite(rows, [posts.prose["text"][row] for row in rows])
    return {post.document_id: post for post in found}


def _sequel_signs(news: DraftNews, sentences: int, posts: dict[str, Passage]) -> dict[str, float]:
    """The signs that a draft goes on from each post, for every `SHORT_DRAFT` sentences of it."""
    found = {}
    for name, post in posts.items():
        signs = len(news.new_names(f"{post.title or ''} {post.text}")) + news.is_of_now
        found[name] = min(signs * SHORT_DRAFT / max(sentences, SHORT_DRAFT), MOST_NEWS)
    return found


def closest_to_each(search_index: SearchIndex, posts: Posts, paragraphs: list[str]) -> list[Row]:
    """The closest passage to each of some paragraphs, since a draft may make several points."""
    texts = _spread([one for one in paragraphs if len(wording.terms(one)) >= FEWEST_TERMS])
    found = closest(search_index, posts, texts, 1)
    return _closest([DraftPart([text], close) for text, close in zip(texts, found, strict=True)])


def _spread(texts: list[str]) -> list[str]:
    count = min(len(texts), MOST_PARTS)
    return [texts[at * len(texts) // count] for at in range(count)]


def _is_usual(sentence: str, quotes: list[tuple[Passage, str]]) -> bool:
    """A footer or a call to action: several stories have it all but verbatim, or many nearly."""
    words = set(wording.tokens(sentence))
    stories = {
        passage.story_id
        for passage, quote in quotes
        if len(words.symmetric_difference(wording.tokens(quote))) <= max(len(words) // 3, 2)
    }
    nearly = {passage.story_id for passage, quote in quotes if wording.retells(sentence, quote)}
    return len(stories) >= REPEATS or len(nearly) >= CANDIDATES - 1


def _parts(
    search_index: SearchIndex, posts: Posts, sentences: list[str], alone: list[str]
) -> tuple[list[DraftPart], list[DraftPart]]:
    """Some passages from all through the draft, and some sentences on their own."""
    text = "\n".join(sentences)
    texts = [text] if 0 < len(text) <= READ_AT_ONCE else _spread(passages(text))
    count = len(texts)
    texts += [one for one in alone if one not in texts]
    found = closest(search_index, posts, texts, CANDIDATES)
    parts = [DraftPart(text.split("\n"), close) for text, close in zip(texts, found, strict=True)]
    return parts[:count], parts[count:]


def _retold(
    quotes: dict[str, list[tuple[Passage, str]]],
    parts: list[DraftPart],
    denials: list[Row],
    *,
    is_long: bool,
) -> list[Row]:
    """The stories that the draft tells again, the most retold first."""
    denied = {(row["sentence"], row["document_id"]) for row in denials}
    stories: dict[str, Row] = {}
    for sentence, pairs in quotes.items():
        for passage, quote in () if _is_a_label(sentence) else pairs:
            if (sentence, passage.document_id) not in denied and wording.retells(sentence, quote):
                story = stories.setdefault(passage.story_id, passage.citation() | {"passages": {}})
                story["passages"].setdefault(sentence, quote)
    size = len(wording.tokens(" ".join(quotes)))
    found = {
        name: row
        for name, story in stories.items()
        if (row := _story(story, "words", size))["share"] >= LEAST_SHARE["words"]
        or any(wording.shared(*pair) >= LONG_SENTENCE for pair in story["passages"].items())
    }
    reworded: dict[str, Row] = {}
    traced = {pair["sentence"] for row in found.values() for pair in row["passages"]}
    for part in parts:
        # What is largely copied from known posts resembles others too, but does not retell them.
        if 3 * sum(len(one) for one in part.sentences if one in traced) > len(part.text):
            continue
        for passage in _standing_out(part):
            if not any((one, passage.document_id) in denied for one in part.sentences):
                story = reworded.setdefault(passage.story_id, passage.citation() | {"passages": {}})
                story["passages"][part.text] = passage.text
    least = LEAST_SHARE_OF_A_LONG_DRAFT if is_long else LEAST_SHARE["meaning"]
    read = len(wording.tokens(" ".join(part.text for part in parts)))
    for name, story in reworded.items():
        row = _story(story, "meaning", read)
        if row["share"] >= least and name not in found:
            found[name] = row
    return sorted(found.values(), key=lambda row: (row["share"], row["date"]), reverse=True)


def _is_a_label(line: str) -> bool:
    """A heading or a bare item of a list names a subject, and tells nothing."""
    return len(wording.tokens(line)) <= LONGEST_LABEL and not re.search(r"[.!?…。！？]\W*$", line)


def _standing_out(part: DraftPart) -> list[Passage]:
    """On an author's usual subject many posts are close. A repeat is closer to one of them."""
    said = " ".join(one for one in part.sentences if not _is_a_label(one))
    if (size := len(wording.long_terms(said))) < LEAST_TERMS or 2 * len(said) < len(part.text):
        return []
    usual = part.close[-1].score if len(part.close) == CANDIDATES else 0

    def is_repeat(rank: int, one: ClosePassage) -> bool:
        is_first = not rank and one.score >= usual + (LEAD if one.is_english else FOREIGN_LEAD)
        score = one.score - NEWS * part.news.get(one.passage.document_id, 0)
        if one.is_english:
            is_telling = size >= FEW_TERMS or (one.cosine or 0) >= SHORT_COSINE
            if score >= SAME or rank or not is_telling:
                return score >= SAME
            if not part.pairs:
                return is_first and score >= MUCH_THE_SAME
            if not is_first:
                return (
                    score >= MUCH_THE_SAME + LEAD
                    and part.pairs.beyond_the_subject >= PLAINLY_RETOLD
                )
            if score >= MUCH_THE_SAME:
                return part.pairs.beyond_the_subject >= ECHOED
            return NEARLY <= score == one.score and part.pairs.beyond_the_subject >= RETOLD
        shared = wording.shared(part.text, f"{one.passage.title or ''} {one.passage.text}")
        is_borne_out = shared >= wording.LEAST_SHARED and one.words >= FOREIGN_WORDS
        return is_borne_out and score >= (FOREIGN_FIRST if is_first else FOREIGN_SAME)

    return [one.passage for rank, one in enumerate(part.alike) if is_repeat(rank, one)]


def _story(story: Row, by: str, words: int) -> Row:
    told = story["passages"]
    share = len(wording.tokens(" ".join(told))) / max(words, 1)
    pairs = [{"sentence": new, "quote": old} for new, old in told.items()]
    return story | {"by": by, "share": round(share, 2), "passages": pairs}


def _closest(parts: list[DraftPart]) -> list[Row]:
    found: dict[str, Row] = {}
    pairs = ((part, one) for part in parts for one in part.close)
    for part, (passage, score, *_) in sorted(pairs, key=lambda pair: -pair[1].score):
        pair = {"sentence": part.text, "quote": passage.text}
        found.setdefault(passage.story_id, pair | {"score": round(score, 2)} | passage.citation())
    return list(found.values())
