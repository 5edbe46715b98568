"""The views on a topic that a run has marked: by their wording, or as a reader's stances."""

import re
from collections.abc import Collection

import polars as pl

from second_brain.recall.on_topic import is_about
from second_brain.recall.topic_names import TopicNames
from second_brain.storage import warehouse
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio.remarks import IS_OF_ANOTHERS_WORK, judged
from second_brain.studio.turns import with_turns
from second_brain.text import prose, wording

WEIGHTS = {"change": 4.0, "stance": 3.5, "opinion": 2.0, "judgement": 1.3}
LONG, LONGEST = 35, 48
"""In words."""
MOST_READ = 300
"""Of so many views, spread over the years, the clauses are read."""
REMARKS = """
    SELECT r.document_id, replace(r.kind, 'forecast', 'opinion') AS kind, r.quote, r.lead_in,
        d.published_at, d.title, strpos(d.text, r.quote) AS position
    FROM remarks r JOIN documents d ON d.id = r.document_id
    WHERE r.kind IN ('change', 'forecast', 'opinion', 'judgement')
    ORDER BY d.published_at DESC, d.id, position, r.quote"""
STANCES = """
    SELECT e.id, document_id, value, subject, event, quote, observer, observed_at,
        strpos(d.text, quote) AS position
    FROM evidence e JOIN documents d ON d.id = e.document_id WHERE slot = 'stance'"""


def marked(home: Home, topic: TopicNames, close: pl.DataFrame) -> list[Row]:
    """Each with its `quote`, `weight`, `is_turn` and `earlier` view. One that `is_sure` is on it.

    `close` has the posts that are `on_topic`. In a central one a view need not name the topic.
    """
    central = close.filter("is_central")
    remarks = [one for row in _remarks(home, topic, central) if (one := _weighed(row, topic))]
    return _merged(remarks, _stances(home, topic.subject, set(close["id"])))


def when(row: Row) -> tuple[object, ...]:
    return row["published_at"], row["document_id"], row["position"], row["quote"]


def _remarks(home: Home, topic: TopicNames, central: pl.DataFrame) -> list[Row]:
    """Those that may be on the topic: they have its words, or their posts are about it."""
    quote, is_turn = pl.col("quote"), pl.col("kind") == "change"
    is_central = pl.col("is_central")
    with_code = central.filter(pl.col("text").str.contains("```", literal=True))["id"]
    found = (
        warehouse.frame(home, REMARKS)
        .with_columns(
            is_central=among("document_id", set(central["id"])),
            is_devoted=among("document_id", set(central.filter("is_devoted")["id"])),
            has_code=among("document_id", set(with_code)),
        )
        .filter(topic.is_in(quote) | is_central | (is_turn & topic.is_in(pl.col("lead_in"))))
        .filter(is_turn | (prose.length(quote) <= LONGEST))
        .filter(~IS_OF_ANOTHERS_WORK | quote.str.contains(r"\b(?:I|[Mm]y)\b"))
    )
    is_read = pl.int_range(pl.len()) % (found.height // MOST_READ + 1) == 0
    return found.filter(is_read | is_central | is_turn).to_dicts()


def _weighed(row: Row, topic: TopicNames) -> Row | None:
    """None where the view is of something else, and its sentence names the topic in passing."""
    is_turn, is_thesis = row["kind"] == "change", row["quote"] == row["title"]
    if is_turn and row["lead_in"] and wording.points_back(row["quote"]):
        row["quote"] = f"{row['lead_in']} {row['quote']}"
    quote = topic.spelled_out(row["quote"])
    has_words = topic.is_named_in(quote)
    is_named = has_words and (is_turn or is_thesis or topic.is_named_in(judged(quote)))
    is_heading = not is_thesis and row["title"] and not re.search(r"[.!]", quote[-4:])
    # Beside code, a verdict on anything else is on a detail of the example.
    is_a_detail = "`" in quote or (row["has_code"] and row["kind"] == "judgement")
    if is_heading or not (is_named or (row["is_central"] and not (has_words or is_a_detail))):
        return None
    weight = WEIGHTS["opinion" if is_thesis else row["kind"]] * (1 + 0.3 * row["is_central"])
    weight *= (1 if is_named else 0.6) * (0.6 if "`" in quote or len(quote.split()) > LONG else 1)
    is_sure = (is_named and is_thesis) or (is_turn and (is_named or row["is_devoted"]))
    fields = {"is_named": is_named, "is_sure": is_sure, "is_turn": is_turn, "earlier": None}
    return row | fields | {"weight": weight}


def _stances(home: Home, subject: list[str], close: Collection[str]) -> list[Row]:
    """Turns are found among them all, since the view that one leaves may use other words."""
    found = []
    for row in with_turns(warehouse.rows(home, STANCES)):
        is_named = is_about(f"{row['subject'] or ''} {row['quote']}", subject)
        if is_named or row["document_id"] in close:
            fields = {"kind": "stance", "is_named": is_named, "weight": WEIGHTS["stance"]}
            is_sure = is_about(row["subject"] or "", subject)
            found.append(row | fields | {"published_at": row["observed_at"], "is_sure": is_sure})
    return found


def _merged(remarks: list[Row], stances: list[Row]) -> list[Row]:
    """Each sentence once. A stance stands for the remark that has its words."""
    by_post: dict[str, list[Row]] = {}
    for row in sorted(stances, key=lambda row: (not row["earlier"], not row["is_turn"])) + remarks:
        held = by_post.setdefault(row["document_id"], [])
        same = [one for one in held if one["quote"] in row["quote"] or row["quote"] in one["quote"]]
        if same:
            same[0] |= {name: True for name in ("is_turn", "is_named", "is_sure") if row[name]}
        else:
            held.append(row)
    for held in by_post.values():  # "I used to think… I now think…" is one turn
        turns = [row for row in held if row["is_turn"]]
        for row in sorted(turns, key=lambda row: (not row["earlier"], row["position"]))[1:]:
            row["is_turn"] = bool(row["earlier"])
    rows = sorted((row for held in by_post.values() for row in held), key=when)
    return list({row["quote"]: row for row in reversed(rows)}.values())
