"""What an author has said that they think of a subject, in date order, with the turns marked."""

import re
from collections import Counter
from collections.abc import Callable

from second_brain.errors import BrainError
from second_brain.storage import warehouse
from second_brain.storage.home import Home
from second_brain.studio import wording
from second_brain.studio.citing import citations, reference
from second_brain.studio.items import Row
from second_brain.studio.turns import with_turns
from second_brain.text.amounts import counted
from second_brain.text.words import unaccented

SHOWN, MOST, LONGEST_TOPIC, MOST_WORDS, FROM_A_POST = 15, 500, 500, 12, 2
WEIGHTS = {"change": 4.0, "stance": 3.5, "opinion": 2.0, "judgement": 1.0}
POINTS_BACK = re.compile(r"(?i)\b(?:it|this|that|these|those|they|them|esto|eso|isso)\b")
SAID = """
    SELECT r.document_id, r.kind, r.quote, r.lead_in, d.title, d.published_at
    FROM remarks r JOIN documents d ON d.id = r.document_id
    WHERE r.kind IN ('change', 'opinion', 'judgement')
        AND contains(strip_accents(lower(concat_ws(' ', r.quote, r.lead_in, d.title))), ?)"""
STANCES = """
    SELECT id, document_id, value, subject, event, quote, observer, observed_at FROM evidence
    WHERE slot = 'stance' AND document_id IS NOT NULL"""


def views(home: Home, topic: str, limit: int = SHOWN) -> Row:
    """`views`, oldest first, how many were `found` in all, and the same as `text`.

    Each has its `quote`, its post, `is_turn`, and the `earlier` view that a turn leaves, if known.
    """
    topic = " ".join(topic.split())
    if not 1 <= limit <= MOST:
        raise BrainError(f"The limit is {limit}. Ask for 1 to {MOST} sentences.")
    if len(topic) > LONGEST_TOPIC:
        raise BrainError(f"A topic holds up to {LONGEST_TOPIC} characters. Name it in a few words.")
    words = wording.subject_words(unaccented(topic))[:MOST_WORDS]
    if not words:
        raise BrainError("The topic has no words. Name a subject, such as `brain views testing`.")
    names = _naming(words)
    longest = max((part for word in words for part in word.split()), key=len)
    said = warehouse.rows(home, SAID, [wording.prefix(wording.term_of(longest))])
    rows = [one for row in said if (one := _weighed(row, names))]
    rows = _merged(rows, _stances(home, names))
    chosen = _spread(rows, limit)
    earlier = [row["earlier"] for row in chosen if row["earlier"]]
    cited = citations(home, [row["document_id"] for row in chosen + earlier])

    def quoted(row: Row | None) -> Row | None:
        post = row and cited.get(row["document_id"])
        return post | {"quote": row["quote"]} if row and post else None

    shown = [
        post | {name: row.get(name) for name in ("kind", "is_turn", "observer")} | before
        for row in sorted(chosen, key=lambda row: (row["published_at"], row["quote"]))
        if (post := quoted(row)) and (before := {"earlier": quoted(row["earlier"])})
    ]
    found = {"topic": topic, "found": len(rows), "views": shown}
    return found | {"text": _describe(found)}


def _naming(words: list[str]) -> Callable[[str | None], bool]:
    """Whether a text has every word of the topic, in some form."""
    wanted = set(wording.terms(" ".join(words))) or set(words)

    def forms(text: str) -> set[str]:
        tokens = wording.tokens(unaccented(text))
        return {*tokens, *map(wording.term_of, tokens), *(one.removesuffix("s") for one in tokens)}

    def names(text: str | None) -> bool:
        held = forms(text or "")
        return all(one in held or one.removesuffix("s") in held for one in wanted)

    return names


def _weighed(row: Row, names: Callable[[str | None], bool]) -> Row | None:
    """A sentence that names the topic, or points back to one that does, or is in a post on it."""
    is_titled, is_own = names(row["title"]), row["kind"] != "judgement"
    points_back = POINTS_BACK.search(" ".join(row["quote"].split()[:6]))
    if names(row["quote"]):
        closeness = 1.0 + 0.3 * is_titled + 0.3 * names(" ".join(row["quote"].split()[:8]))
    elif is_own and points_back and names(row["lead_in"]):
        closeness = 0.6
    elif is_titled and row["kind"] == "change":
        closeness = 0.8
    else:
        return None
    if points_back and row["lead_in"]:
        row["quote"] = f"{row['lead_in']} {row['quote']}"
    weight = WEIGHTS[row["kind"]] * closeness * (0.7 if points_back else 1)
    return row | {"weight": weight, "is_turn": row["kind"] == "change", "earlier": None}


def _stances(home: Home, names: Callable[[str | None], bool]) -> list[Row]:
    on_topic = [
        row
        for row in warehouse.rows(home, STANCES)
        if names(f"{row['subject'] or ''} {row['quote']}")
    ]
    return [
        row | {"kind": "stance", "published_at": row["observed_at"], "weight": WEIGHTS["stance"]}
        for row in with_turns(on_topic)
    ]


def _merged(remarks: list[Row], stances: list[Row]) -> list[Row]:
    """Each sentence once. A stance stands for the remark that has its words."""
    by_post: dict[str, list[Row]] = {}
    for row in sorted(stances, key=lambda row: (not row["earlier"], not row["is_turn"])) + remarks:
        held = by_post.setdefault(row["document_id"], [])
        same = [one for one in held if one["quote"] in row["quote"] or row["quote"] in one["quote"]]
        if same:
            same[0]["is_turn"] |= row["is_turn"]
        else:
            held.append(row)
    rows = sorted((row for held in by_post.values() for row in held), key=_when)
    return list({row["quote"]: row for row in reversed(rows)}.values())


def _spread(rows: list[Row], limit: int) -> list[Row]:
    """The turns and the weightiest, so that no post or year crowds out the others."""
    from_post: Counter[str] = Counter()
    from_year: Counter[int] = Counter()
    left = {row["earlier"]["quote"] for row in rows if row["earlier"]}
    ranked = []
    for row in sorted(rows, key=lambda row: (row["weight"], _when(row)), reverse=True):
        post, year = row["document_id"], row["published_at"].year
        is_needed = row["is_turn"] or row["quote"] in left
        if is_needed or from_post[post] < FROM_A_POST:
            weight = row["weight"] * 0.85 ** from_year[year] * 0.7 ** from_post[post]
            ranked.append((is_needed, weight, row))
            from_post[post] += 1
            from_year[year] += 1
    return [row for *_, row in sorted(ranked, key=lambda one: one[:2], reverse=True)[:limit]]


def _when(row: Row) -> tuple[object, ...]:
    return row["published_at"], row["document_id"], row["quote"]


def _describe(found: Row) -> str:
    shown, topic = found["views"], found["topic"]
    if not shown:
        return (
            f"No published sentence gives an opinion on “{topic}”. "
            "`brain search` finds the posts that mention it."
        )
    first, last = shown[0]["date"].year, shown[-1]["date"].year
    among = f" of {found['found']:,}" if found["found"] > len(shown) else ""
    span = f"{first}" if first == last else f"{first} to {last}"
    lines = [f"# Views on {topic}", f"{counted(len(shown), 'sentence')}{among}, from {span}.", ""]
    for view in shown:
        turn = " A change of mind:" if view["is_turn"] else ""
        where = reference(view).replace(f"{view['date']}, ", "")
        lines.append(f"- {view['date']}:{turn} “{' '.join(view['quote'].split())}” ({where})")
        if earlier := view["earlier"]:
            lines.append(f"  It leaves: “{earlier['quote']}” ({reference(earlier)})")
    return "\n".join(lines)
