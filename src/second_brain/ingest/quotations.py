"""Finding a document's words where people, agents and edited pages have copied them."""

import re
from collections.abc import Iterable, Iterator

import polars as pl

from brain_schemas.ledger import Drop, Entry, Idea, Observation, Publication, Reject, Specific
from brain_schemas.records import Document
from second_brain.ingest import store
from second_brain.ingest.catalog import Catalog, among
from second_brain.storage import ledger, pages
from second_brain.storage.home import Home
from second_brain.studio.items import StudioStore
from second_brain.team.database import all_text
from second_brain.text.decoding import decode
from second_brain.text.escaping import unescape
from second_brain.text.fingerprints import WORD, shingles
from second_brain.vault import places

RUN = 5
"""So many words in a row are a quotation. A shorter sentence counts from `FEWEST`."""
FEWEST = 3
SENTENCE_END = re.compile(r"[.!?]\s")
FACT_ID = re.compile(r"`(fact_[0-9a-f]{16})`")
VALUE = re.compile(r"(?::\*\* |^### [\w ]+: | → |^\| |^- \*\*|\d · |\d: )\[?([^·|→*:\]\n]+)")
"""Where pages put a fact's value, a topic or a title."""
WITHOUT_WORDS = "An idea from a post that has since changed or been withdrawn"


class Wordings:
    """Texts to look for."""

    def __init__(self, texts: Iterable[str], unless: Iterable[str] = ()) -> None:
        self._runs = {hash(run) for text in texts for run in _runs(text)}
        for text in unless if self._runs else ():
            self._runs.difference_update(map(hash, _runs(text)))

    def are_in(self, text: str) -> bool:
        words = tuple(WORD.findall(text.casefold()))
        return any(
            hash(words[start : start + length]) in self._runs
            for length in range(FEWEST, RUN + 1)
            for start in range(len(words) - length + 1)
        )


def texts(documents: pl.DataFrame) -> pl.Series:
    joined = pl.concat_str("title", "text", separator="\n", ignore_nulls=True)
    return documents.select(joined).to_series()


def erase_copies(home: Home, catalog: Catalog, versions: pl.Series) -> None:
    """Erase what repeats these versions: in the ledger, and in copies of edited pages."""
    observations = ledger.read(home, Observation)
    kept = [entry for entry in ledger.read(home, Idea, Specific) if entry.document_id]
    for page in home.pages.rglob("*.md"):
        pages.rescue(home, page)  # now, or the run would copy it after this has looked
    if not observations and not kept and not pages.rescued(home):
        return
    erased = store.read(home, Document.folder, Document).filter(among("version", versions))
    public = catalog.current(Document).filter(~pl.col("is_private"))
    old, new = "\n".join(texts(erased)).casefold(), "\n".join(texts(public)).casefold()
    changed = set(erased["id"])
    gone = changed - set(public["id"])
    lapsed = {
        entry.id
        for entry in observations
        if entry.document_id in gone
        or (entry.document_id in changed and entry.quote.casefold() not in new)
    }
    outdated = [
        entry
        for entry in kept
        if entry.document_id in gone
        or (entry.document_id in changed and _has_lost_words(entry, erased, public))
    ]
    _replace_ideas(home, [entry for entry in outdated if isinstance(entry, Idea)])
    ledger.erase(home, lapsed | {entry.id for entry in outdated})
    if not pages.rescued(home):
        return
    wordings = Wordings(texts(erased), unless=texts(public))

    def repeats(line: str) -> bool:
        values = [unescape(one).strip().casefold() for one in VALUE.findall(line)]
        return (
            wordings.are_in(unescape(line))
            or not gone.isdisjoint(WORD.findall(line))
            or any(value and value in old and value not in new for value in values)
        )

    pages.erase_from_rescued(home, repeats)


def _has_lost_words(entry: Idea | Specific, erased: pl.DataFrame, public: pl.DataFrame) -> bool:
    """Whether a kept suggestion has a word, or a few in a row, that its post no longer has."""

    def phrases(some: Iterable[str]) -> set[tuple[str, ...]]:
        lines = [WORD.findall(line.casefold()) for text in some for line in text.split("\n")]
        sizes = range(1, FEWEST + 1)
        return {tuple(one[at : at + n]) for one in lines for n in sizes for at in range(len(one))}

    old, new = (phrases(texts(one.filter(id=entry.document_id))) for one in (erased, public))
    copied = [entry.text, entry.source or ""] if isinstance(entry, Specific) else [entry.text]
    return not phrases(copied).isdisjoint(old - new)


def _replace_ideas(home: Home, outdated: list[Idea]) -> None:
    """An idea outlives its words, so that its drafts and its day in the queue still have it."""
    studio = StudioStore.read(home)
    for name, by in {entry.item_id: entry.provenance for entry in outdated}.items():
        item = studio.by_id[name]
        again: list[Entry] = [
            Idea(item_id=name, provenance=by, text=WITHOUT_WORDS, form="idea", sources=item.sources)
        ]
        again += [
            Publication(item_id=name, provenance=by, document_id=one) for one in item.published_as
        ]
        again += [Drop(item_id=name, provenance=by)] * (name in studio.dropped)
        for entry in again:
            ledger.append(home, entry)


def erase_lost_facts(home: Home, known: set[str]) -> None:
    """Erase the lines of facts that have lost all their evidence, from copies of edited pages."""
    if pages.rescued(home):
        known = known | {entry.target or "" for entry in ledger.read(home, Reject)}
        pages.erase_from_rescued(home, lambda line: not known.issuperset(FACT_ID.findall(line)))


def still_quoted(home: Home, forgotten: Iterable[str]) -> list[str]:
    """The notes and team records that have some of these words."""
    wordings = Wordings(forgotten)
    return [name for name, text in (*_notes(home), *all_text(home)) if wordings.are_in(text)]


def _notes(home: Home) -> Iterator[tuple[str, str]]:
    if home.user_profile.is_file():
        yield home.user_profile.name, decode(home.user_profile.read_bytes())
    for place in places.places(home):
        for path, file in places.walk(place):
            if places.is_note(path) and file.is_file():
                yield path, decode(places.file_of(place, path).read_bytes())


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    return (run for run in shingles(SENTENCE_END.sub("\n", text), RUN) if len(run) >= FEWEST)
