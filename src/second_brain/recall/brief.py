"""What a writer needs on a subject, or for a bio, within a budget. Every line is cited."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import zip_longest

import polars as pl

from brain_schemas.slots import SLOTS
from second_brain.errors import BrainError
from second_brain.models.installed import encoder_for
from second_brain.profile.career import narrowed
from second_brain.profile.current import snapshot
from second_brain.profile.voice.echoes import echo_ids, is_a_models
from second_brain.profile.wording import period, standing
from second_brain.recall import brief_material as material
from second_brain.recall.context import IN_BRIEF
from second_brain.recall.on_topic import MOST_POSTS, is_about, on_topic, subject_of
from second_brain.recall.quotes import said
from second_brain.storage import clock
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio.items import CLOSED, StudioStore
from second_brain.studio.passages import Posts
from second_brain.studio.survey import survey
from second_brain.text import wording
from second_brain.text.amounts import BYTES_IN_A_TOKEN, tokens
from second_brain.text.shortening import one_line, shortened

BUDGET, LEAST_BUDGET = 4000, 100
WHOLE_POSTS, MOST_LINES, LONGEST_HEADLINE = 3, 8, 100
LITTLE = 3
"""Fewer opinions and figures than this are little to write from."""
WRITER = ("name", "role", "employer", "audience", "tone", "avoid")
BIO = ("name", "role", "employer", "location", "headline", "expertise", "affiliation", "education")
ONLY_THIS = "Use only what is here, and ask about anything stale, contested or not confirmed."
HEADINGS = {
    "author": "The author",
    "story": "The story so far",
    "voice": "Recent voice",
    "earlier": "No longer true",
    "said": "Already said",
    "work": "Work to cite",
    "specifics": "Specifics",
    "open": "Live trends and open ideas",
    "posts": "Whole posts",
    "longer": "Also worth reading, with `brain note ID`",
}


def brief(home: Home, topic: str = "", *, bio: bool = False, budget: int = BUDGET) -> Row:
    """`text`, and each of its sections as data. Nothing is cut: what does not fit is left out."""
    if budget < LEAST_BUDGET:
        raise BrainError(f"A budget of {budget} tokens holds nothing. Give {LEAST_BUDGET} or more.")
    topic = " ".join(topic.split())
    subject = [] if bio and not topic else subject_of(topic)
    with ThreadPoolExecutor(1) as pool:  # DuckDB reads while the encoder loads
        loading = pool.submit(lambda: (Posts.load(home), material.fact_quotes(home)))
        if subject:
            encoder_for(home.require())
    posts, quotes = loading.result()
    facts = [fact | quotes.get(fact["id"], {}) for fact in snapshot(home)["facts"]]
    if subject:
        found = on_topic(home, posts, topic)
    else:
        cited = [
            f.get("document_id")
            for f in facts
            if f["status"] == "active" and f["slot"] in (*BIO, "work")
        ]
        found = posts.frame.filter(among("id", cited))
    found = found.head(MOST_POSTS)
    own = found.filter(~is_a_models(echo_ids(home))) if subject else found
    items = StudioStore.read(home)
    sections = _facts(facts, subject, bio=bio) | {
        "story": _story(home) if bio else [],
        "voice": _voice(home),
        "said": said(home, posts, own, topic, MOST_LINES) if subject else [],
        "specifics": material.specifics(items, posts, found, subject, MOST_LINES),
        "open": _open(items, posts, subject)[:MOST_LINES] if subject else [],
    }
    told = {row.get("fact_id") for row in sections["story"]}
    sections["work"] = [fact for fact in sections["work"] if subject or fact["id"] not in told]
    about = _extent(found, sections["said"]) if subject else ONLY_THIS
    title = f"# Brief: {topic[:80] or 'a bio'}{' (for a bio)' if bio and topic else ''}\n{about}"
    avoided = (fact["value"] for fact in sections["author"] if fact["slot"] == "avoid")
    if clash := next((one for one in avoided if is_about(topic, wording.subject_words(one))), ""):
        title += f" The author avoids this subject: {clash[:80]}."
    fitted = _fit(
        sections,
        material.examples(home, own) if subject else [],
        budget * BYTES_IN_A_TOKEN - _size(title),
    )
    for name in ("said", "story"):  # chosen by worth, and read in date order
        fitted[name].sort(key=lambda row: row["date"])
    blocks = [
        "\n".join([f"## {heading}", *map(LINES[name], fitted[name])])
        for name, heading in HEADINGS.items()
        if fitted[name]
    ]
    text = "\n\n".join([title, *blocks])
    return {"topic": topic, "text": text, "tokens": tokens(text), "budget": budget, **fitted}


def _extent(found: pl.DataFrame, quotes: list[Row]) -> str:
    """How much has been written on the topic, and whether it gives little to quote."""
    if found.is_empty():
        return "Nothing published on it."
    central = found.filter("is_central").height
    more = " or more" * (found.height == MOST_POSTS)
    if others := found.height - central:
        stories = f"Stories on it: {central}. Others that touch on it: {others}{more}."
    else:
        stories = f"Stories on it: {central}{more}."
    telling = sum(row["kind"] != "statement" for row in quotes)
    few = "Few opinions or figures were" if telling else "No opinion or figure was"
    return stories + f" {few} found to quote." * (telling < LITTLE)


def _facts(facts: list[Row], subject: list[str], *, bio: bool) -> dict[str, list[Row]]:
    def is_wanted(fact: Row) -> bool:
        words = f"{fact['value']} {fact.get('quote', '')}"
        return not subject or is_about(words, subject)

    active = [fact for fact in facts if fact["status"] == "active"]
    current = {(fact["slot"], fact["value"].casefold()) for fact in active}
    # "Japan" is not left by a later word of living in Tokyo.
    held_more_exactly = {name for name, home in narrowed(facts).items() if home in active}
    ended = [
        fact
        for fact in facts
        if fact["slot"] != "topic" and (fact["slot"], fact["value"].casefold()) not in current
        if fact["id"] not in held_more_exactly
    ]
    author = [
        fact
        for slot in (BIO if bio else WRITER)
        for fact in [one for one in active if one["slot"] == slot][: None if slot == "avoid" else 4]
    ]
    held = [
        one for one in active if one["slot"] in ("stance", "tool") and subject and is_wanted(one)
    ]
    earlier = [one for one in ended if (one["slot"] in BIO if bio else is_wanted(one))]
    work = [one for one in active if one["slot"] == "work" and is_wanted(one)]
    return {
        "author": author + held[:MOST_LINES],
        "earlier": earlier[:MOST_LINES],
        "work": work[:MOST_LINES],
    }


def _story(home: Home) -> list[Row]:
    from second_brain.recall.story import for_bio  # the rules, which a topic's brief does without

    return for_bio(home)


def _voice(home: Home) -> list[Row]:
    with suppress(OSError):
        page = (home.pages / "voice.md").read_text(encoding="utf-8", errors="replace")
        if found := IN_BRIEF.search(page):
            return [{"text": line} for line in found[1].splitlines() if line.strip()]
    return []


def _open(items: StudioStore, posts: Posts, subject: list[str]) -> list[Row]:
    rows = survey(items.without("specific"), posts, clock.today(), suggestions=0).items
    return [
        {name: row[name] for name in ("id", "kind", "text", "source", "state", "provenance")}
        for row in rows
        if row["text"] and row["state"] not in CLOSED
        if is_about(f"{row['text']} {row['note'] or ''}", subject)
    ]


def _fit(sections: dict[str, list[Row]], examples: list[Row], room: int) -> dict[str, list[Row]]:
    """The sections take turns over half of the room; whole posts go next, then what is left."""
    fitted: dict[str, list[Row]] = {name: [] for name in HEADINGS}

    def take(name: str, row: Row, spare: int = 0) -> bool:
        nonlocal room
        cost = _size(LINES[name](row)) + (0 if fitted[name] else _size(HEADINGS[name]) + 4)
        if is_room := cost <= room - spare:
            room -= cost
            fitted[name].append(row)
        return is_room

    turns = zip_longest(*([(name, row) for row in rows] for name, rows in sections.items()))
    half = room // 2 if examples else 0
    ordered = (pair for turn in turns for pair in turn if pair)
    waiting = [(name, row) for name, row in ordered if not take(name, row, half)]
    passed = []
    for row in examples[: 4 * WHOLE_POSTS]:
        if len(fitted["posts"]) < WHOLE_POSTS and not (row["text"] and take("posts", row)):
            passed.append({name: value for name, value in row.items() if name != "text"})
    for pair in [*(("longer", row) for row in passed[:WHOLE_POSTS]), *waiting]:
        take(*pair)
    for name, rows in sections.items():
        fitted[name].sort(key=rows.index)
    return fitted


def _size(text: str) -> int:
    return len(text.encode()) + 1


def _fact_line(fact: Row) -> str:
    mark = standing(fact) if fact["status"] == "active" else period(fact)
    marked = f" [{mark}]" if mark else ""
    return f"- {SLOTS[fact['slot']].label}: {one_line(fact['value'])}{marked} ({fact['id']})"


def _work_line(fact: Row) -> str:
    if "quote" not in fact:
        return _fact_line(fact)
    return f"- “{one_line(fact['quote'])}” ({fact['date']}, {fact['document_id']}, {fact['id']})"


def _specific_line(row: Row) -> str:
    told = f"uses: {row['uses']}, last on {row['last_used']}" if row["uses"] else "never used"
    source = row["document_id"] or row["source"]
    doubt = "; entered by an agent, so ask first" if row["provenance"] == "ai-draft" else ""
    return (
        f"- {one_line(row['text'])} ({told}{doubt}; {', '.join(filter(None, [source, row['id']]))})"
    )


def _open_line(row: Row) -> str:
    about = f"{row['state']} {row['kind']}, {row['provenance']}, {row['id']}"
    return f"- {one_line(row['text'])} ({about})"


def _where(row: Row) -> str:
    return f"{shortened(row['title'], LONGEST_HEADLINE)}, {row['date']}, {row['document_id']}"


LINES: dict[str, Callable[[Row], str]] = {
    "author": _fact_line,
    "voice": lambda row: str(row["text"]),
    "story": lambda row: f"- {row['text']}",
    "earlier": _fact_line,
    "said": lambda row: f"- {row['date']}: “{row['quote']}” ({row['document_id']})",
    "work": _work_line,
    "specifics": _specific_line,
    "open": _open_line,
    "posts": lambda row: f"\n### {_where(row)}\n{row['text']}",
    "longer": lambda row: f"- {_where(row)}",
}
