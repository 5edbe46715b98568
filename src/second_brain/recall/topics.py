"""Listing pillars and phrases, and recording the owner's changes to them.

A change shows once the brain is rebuilt, which whoever calls this then does.
"""

from brain_schemas.ledger import (
    TopicChoice,
    TopicHide,
    TopicMerge,
    TopicMove,
    TopicRename,
    TopicRestore,
)
from brain_schemas.vocabulary import Provenance
from second_brain.errors import BrainError
from second_brain.profile.pillars.choices import TopicChoices, found_names, phrase_id
from second_brain.storage import ledger, warehouse
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio.citing import citations
from second_brain.studio.entries import find_post
from second_brain.text.words import fold

LONGEST_NAME = 60
NO_PILLAR = "none"
FIGURES = "trend, stories, recent_stories, first_seen, last_seen"


def list_topics(home: Home, *, include_changed: bool = False) -> list[Row]:
    """Pillars, then phrases; and, if asked for, what is `hidden` or `merged`."""
    if not home.require().warehouse.exists():
        return []
    choices, found = TopicChoices.among(ledger.read(home, TopicChoice)), found_names(home)
    pillars = warehouse.rows(home, f"SELECT id, pillar AS name, phrases, {FIGURES} FROM pillars")
    phrases = warehouse.rows(home, f"SELECT topic AS name, pillar, {FIGURES} FROM topics")
    renamed = {name: one for one, name in choices.names.items() if _kind(one) == "phrase"}
    rows = pillars + [{"id": renamed.get(r["name"]) or phrase_id(r["name"])} | r for r in phrases]
    rows = [row | {"state": "renamed" if row["id"] in choices.names else "found"} for row in rows]
    for one in sorted({*choices.hidden, *choices.merged}) if include_changed else ():
        name = choices.names.get(one) or found.get(one, one)
        rows.append(
            {"id": one, "name": name, "state": "hidden" if one in choices.hidden else "merged"}
        )
    return [row | {"kind": _kind(row["id"])} for row in rows]


def rename(home: Home, topic: str, name: str, provenance: Provenance) -> Row:
    rows, name = list_topics(home), " ".join(name.split())
    row = _named(rows, topic)
    if not (len(name) <= LONGEST_NAME and name.isprintable() and any(map(str.isalnum, name))):
        raise BrainError(f"A name is 1 to {LONGEST_NAME} characters of plain text. Give another.")
    for other in rows:
        if other is not row and (other["kind"], fold(other["name"])) == (row["kind"], fold(name)):
            raise BrainError(f"There is already a {row['kind']} called {name!r}. Merge the two.")
    entry = TopicRename(topic_id=row["id"], name=name, provenance=provenance)
    said = f"Renamed the {row['kind']} “{row['name']}” to “{name}”."
    for other in rows if row["kind"] == "phrase" else ():
        if other["kind"] == "pillar" and fold(row["name"]) in fold(other["name"]):
            said += (
                f" The pillar “{other['name']}” is unchanged: to rename it, give its whole name."
            )
    return _record(home, entry, said)


def merge(home: Home, topic: str, into: str, provenance: Provenance) -> Row:
    rows = list_topics(home)
    row = _named(rows, topic)
    alike = [one for one in rows if one["kind"] == row["kind"]]
    target = _named(alike if _matching(alike, into) else rows, into)
    if target is row or target["kind"] != row["kind"]:
        raise BrainError("Merging takes two pillars, or two phrases. `brain topic` lists them.")
    entry = TopicMerge(topic_id=row["id"], into=target["id"], provenance=provenance)
    return _record(home, entry, f"Merged “{row['name']}” into “{target['name']}”.")


def hide(home: Home, topic: str, provenance: Provenance) -> Row:
    row = _named(list_topics(home), topic)
    entry = TopicHide(topic_id=row["id"], provenance=provenance)
    return _record(home, entry, f"Hid the {row['kind']} “{row['name']}”.")


def pillar_posts(home: Home, pillar: str) -> list[Row]:
    """One post of each of its stories, the least typical first: strays are among those."""
    query = """
        SELECT arg_min(d.id, (d.published_at, d.id)) AS id, min(closeness) AS closeness
        FROM document_pillars p JOIN documents d ON d.id = p.document_id
        WHERE pillar_id = ? GROUP BY story_id ORDER BY closeness, id"""
    rows = warehouse.rows(home, query, [_pillar(home, pillar)["id"]])
    cited = citations(home, [row["id"] for row in rows])
    return [cited[r["id"]] | {"closeness": r["closeness"]} for r in rows if r["id"] in cited]


def move(home: Home, post: str, to: str, provenance: Provenance) -> Row:
    """Put a post, by its id or address, in a pillar or in `NO_PILLAR`. Its copies go with it."""
    name = find_post(home.require(), post)
    query = """SELECT kind = 'comment' OR is_about AS is_outside, pillar_id FROM documents d
        LEFT JOIN document_pillars p ON p.document_id = d.id WHERE d.id = ?"""
    [now] = warehouse.rows(home, query, [name])
    if now["is_outside"]:
        raise BrainError("A comment or an About page belongs to no pillar. Name a post.")
    target = None if fold(to).strip() == NO_PILLAR else _pillar(home, to)
    entry = TopicMove(
        topic_id=target["id"] if target else "", document_id=name, provenance=provenance
    )
    ledger.append(home, entry)
    where = f"to “{target['name']}”" if target else "out of every pillar"
    back = f"brain topic move {name} {now['pillar_id'] or NO_PILLAR}"
    return {"id": name, "said": f"Moved the post {where}. To take that back: {back}"}


def restore(home: Home, topic: str, provenance: Provenance) -> Row:
    """Take back every change to one topic. It can be named as it is now, or as it was found."""
    changed = [row for row in list_topics(home, include_changed=True) if row["state"] != "found"]
    found = found_names(home)
    if not _matching(changed, topic):
        changed = [row | {"name": found.get(row["id"], row["name"])} for row in changed]
    row = _named(changed, topic, "renamed, merged or hidden topic")
    entry = TopicRestore(topic_id=row["id"], provenance=provenance)
    return _record(home, entry, f"Restored “{found.get(row['id'], row['name'])}”.")


def _pillar(home: Home, words: str) -> Row:
    rows = list_topics(home)
    pillars = [row for row in rows if row["kind"] == "pillar"]
    if not _matching(pillars, words) and (phrases := _matching(rows, words)):
        name, above = phrases[0]["name"], phrases[0]["pillar"]
        beneath = f" It is beneath the pillar “{above}”." if above else ""
        raise BrainError(
            f"“{name}” is a phrase, and only a pillar holds posts.{beneath} "
            "`brain search` finds the posts that have the phrase."
        )
    if not pillars:
        raise BrainError(
            "There are no pillars yet: they take several posts on each of a few subjects. "
            "`brain search` finds posts by their words."
        )
    return _named(pillars, words, "pillar")


def _kind(topic_id: str) -> str:
    return "pillar" if topic_id.startswith("pil_") else "phrase"


def _matching(rows: list[Row], words: str) -> list[Row]:
    """By id or whole name, else by part of a name. A pillar goes before a phrase."""
    wanted = " ".join(fold(words).split())
    whole = [row for row in rows if wanted in (row["id"], fold(row["name"]))]
    partly = [row for row in rows if wanted and wanted in fold(row["name"])]
    return whole[:1] or [row for row in partly if row["kind"] == "pillar"] or partly


def _named(rows: list[Row], words: str, what: str = "topic") -> Row:
    found = _matching(rows, words)
    if len(found) > 1:
        names = "; ".join(row["name"] for row in found[:5])
        raise BrainError(f"{words[:80]!r} could be: {names}. Give a whole name, or an id.")
    if not found:
        raise BrainError(
            f"No {what} is called {words[:80]!r}. `brain topic list --all` shows them."
        )
    return found[0]


def _record(home: Home, entry: TopicChoice, said: str) -> Row:
    ledger.append(home, entry)
    if not isinstance(entry, TopicRestore):
        said += f" To take that back: brain topic restore {entry.topic_id}"
    return {"id": entry.topic_id, "said": said}
