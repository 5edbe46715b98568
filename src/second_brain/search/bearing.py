"""The notes that clearly bear on a prompt, for a hook that has a moment and must not nag."""

from tantivy import Occur

from second_brain.models.installed import encoder_for
from second_brain.search import background, index
from second_brain.search.fields import MEMORIES, to_note
from second_brain.search.fusion import by_chance
from second_brain.search.hits import NO_DRAFTS, Hit, best, to_hit
from second_brain.search.question import EMPTY_TERMS, Question, parse
from second_brain.search.scoring import Match
from second_brain.search.succession import Succession
from second_brain.search.view import SearchIndex, View
from second_brain.storage.home import Home
from second_brain.vault.note import Note
from second_brain.vault.places import file_of, place_of, places

LONGEST_PROMPT = 2_000
MOST_SCANNED = 2_000
"""More notes than this take longer to check for changes than it takes to hand that on."""
SHORTEST_NOTE = 40
ALONE, NAMED, WORDED = 0.13, 0.03, -0.1
"""By how much a cosine must beat chance: alone, with the note's name, with the prompt's words."""
SMALL_VAULT = 100
ALL_WORDS, FEWEST_WORDS = 1.25, 3


def bearing_on(home: Home, prompt: str, limit: int = 3) -> list[Hit]:
    """Mostly none, and no memory. It reads the index as it stands, and never updates it."""
    prompt = prompt[:LONGEST_PROMPT].replace('"', " ")
    if len(parse(prompt).terms.keys() - EMPTY_TERMS) < 2:
        return []
    known, search_index = places(home), SearchIndex(home)
    stored = index.as_it_stands(home, known)
    if not stored or stored.num_docs > MOST_SCANNED or not index.is_current(home, known):
        background.start(search_index)
    if not stored or not stored.num_docs:
        return []
    view = View(known, stored)
    question, succession = parse(prompt, view.other_languages), Succession(home, view)
    filters = [NO_DRAFTS, (Occur.MustNot, MEMORIES)]
    found, _ = best(search_index, view, succession, prompt, filters, limit, encoder_for(home))
    bearing = [match for match in found if _bears(match, question, view.size)]
    newer = (succession.newer(to_note(match.document)) for match in bearing)
    wanted = {one.path for one in (*bearing, *newer) if one}
    hits = [
        to_hit(match, succession)
        for match in found
        if match.path in wanted and _is_unchanged(home, view, to_note(match.document))
    ]
    return [hit for hit in hits if "conflict_copy_of" not in hit]


def _bears(match: Match, question: Question, size: int) -> bool:
    if len(match.document["body"][0]) < SHORTEST_NOTE:
        return False
    wordings = [f" {' '.join(wording)} " for wording in question.wordings]
    telling = question.terms.keys() - EMPTY_TERMS
    # The prompt has the note's whole name, or the name has all that the prompt asks about.
    is_named = any(
        (len(set(name.split()) - EMPTY_TERMS) > 1 and any(name in one for one in wordings))
        or telling.issubset(name.split())
        for name in match.document["names"][0].split("\n")
    )
    has_words = match.strength >= ALL_WORDS and len(telling) >= FEWEST_WORDS
    if match.cosine is None:
        return is_named or has_words
    margin = WORDED if has_words else NAMED if is_named else ALONE
    return match.cosine >= by_chance(max(size, SMALL_VAULT)) + margin


def _is_unchanged(home: Home, view: View, note: Note) -> bool:
    if note.document_id:
        return index.has_current_documents(home, view.places)
    from second_brain.vault.reading import read_note

    place = place_of(view.places, note.path)
    now = place and read_note(file_of(place, note.path), note.path, place.name)
    return bool(now and now.text == note.text and not now.is_past and not now.is_draft)
