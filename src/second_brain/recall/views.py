"""What an author has said that they think of a subject, in date order, with the turns marked."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from second_brain.errors import BrainError
from second_brain.models.installed import encoder_for
from second_brain.recall.brief_material import ids_by_a_model
from second_brain.recall.closest import lacks_english
from second_brain.recall.on_topic import is_about, on_topic, words_held
from second_brain.recall.quotes import (
    TopicSentence,
    names,
    naming_sentences,
    remarks_on,
    topic_sentences,
)
from second_brain.recall.topic_names import TopicNames
from second_brain.storage import warehouse
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio import wording
from second_brain.studio.citing import citations, reference
from second_brain.studio.passages import Posts
from second_brain.studio.remarks import IS_OF_ANOTHERS_WORK
from second_brain.studio.stances import with_turns
from second_brain.text.amounts import counted

SHOWN, MOST, FROM_A_POST = 15, 500, 5
MOST_ENCODED, READ_WHOLE = 30, 4
NEAR, VERY_NEAR = 0.22, 0.36
"""How near a sentence must be to the topic: if it or its post's title names it, and if not."""
WEIGHTS = {"change": 4.0, "stance": 3.5, "opinion": 2.0, "judgement": 1.0, "appraisal": 0.5}
SAID_TO_BE_OWN = ("change", "opinion")
DETAIL = 0.5
"""What is left of the weight of a remark on a line of code, or of a heading."""
STANCES = """
    SELECT e.id, document_id, value, subject, event, quote, observer, observed_at,
        strpos(d.text, quote) AS position
    FROM evidence e JOIN documents d ON d.id = e.document_id WHERE slot = 'stance'"""


def views(home: Home, topic: str, limit: int = SHOWN) -> Row:
    """`views`, oldest first, how many were `found` in all, and the same as `text`.

    Each has its `quote`, its post, `is_turn`, and the `earlier` view that a turn leaves, if known.
    """
    topic = " ".join(topic.split())
    if not 1 <= limit <= MOST:
        raise BrainError(f"The limit is {limit}. Ask for 1 to {MOST} sentences.")
    if not wording.subject_words(topic):
        raise BrainError("The topic has no words. Name a subject, such as `brain views testing`.")
    every = Posts.load(home)
    named, posts = TopicNames(topic, every), on_topic(home, every, topic)
    close = {one.quote: one for one in topic_sentences(posts, READ_WHOLE) if one.kind}
    titled = dict(posts.select("id", "is_titled").iter_rows())
    said = {
        one.quote: _as_row(one) for one in (*close.values(), *naming_sentences(every.frame, named))
    }
    said |= {row["quote"]: row for row in remarks_on(home, named.subject, titled)}
    reviews = set(every.frame.filter(IS_OF_ANOTHERS_WORK)["id"])
    rows = [
        one
        for row in said.values()
        if row["document_id"] not in reviews or re.search(r"\b(?:I|[Mm]y)\b", row["quote"])
        if (one := _weighed(row, named, close, titled))
    ]
    rows = _on_topic(home, named, _merged(rows, _stances(home, named.subject, titled)))
    by_a_model = ids_by_a_model(home, every, {row["document_id"] for row in rows})
    rows = [row for row in rows if row["document_id"] not in by_a_model]
    chosen = _spread(rows, limit)
    earlier = [row["earlier"] for row in chosen if row["earlier"]]
    cited = citations(home, [row["document_id"] for row in chosen + earlier])

    def quoted(row: Row | None) -> Row | None:
        post = row and cited.get(row["document_id"])
        return post | {"quote": wording.without_bullets(row["quote"])} if row and post else None

    shown = [
        post | {name: row.get(name) for name in ("kind", "is_turn", "observer")} | before
        for row in sorted(chosen, key=_when)
        if (post := quoted(row)) and (before := {"earlier": quoted(row["earlier"])})
    ]
    is_all = limit > SHOWN and len(chosen) < limit  # what was left out only says them again
    found = {"topic": topic, "found": len(chosen if is_all else rows), "views": shown}
    return found | {"text": _describe(found)}


def _as_row(sentence: TopicSentence) -> Row:
    """As `remarks_on` gives a remark."""
    post, quote, kind = sentence
    said = {"kind": kind, "quote": quote, "lead_in": None, "position": post["text"].find(quote) + 1}
    return (
        said
        | {name: post[name] for name in ("title", "published_at")}
        | {"document_id": post["id"]}
    )


def _weighed(
    row: Row, topic: TopicNames, close: Collection[str], titled: Mapping[str, bool]
) -> Row | None:
    """A sentence that names the topic, points back to one that does, or is in a passage on it."""
    subject, quote = topic.subject, topic.spelled_out(row["quote"])
    is_own, is_faint = row["kind"] in SAID_TO_BE_OWN, row["kind"] == "appraisal"
    is_titled = titled.get(row["document_id"]) or is_about(
        topic.spelled_out(row["title"] or ""), subject
    )
    is_in_place = is_titled or row["document_id"] in titled
    is_first = is_about(" ".join(quote.split()[: 8 if is_own else 4]), subject)
    points_back = wording.points_back(quote) and not is_first
    if points_back and not row["lead_in"] and row["kind"] != "change":
        return None
    # In a post on something else, a verdict that names the topic late does so in passing.
    if is_named := names(quote, subject) and (is_own or is_first or is_in_place):
        closeness = 1.0 + 0.3 * is_in_place + 0.3 * is_first
    elif is_own and points_back and is_about(row["lead_in"] or "", subject):
        closeness = 0.6
    elif not is_faint and (
        row["quote"] in close or (is_titled and is_own) or names(quote, subject)
    ):
        closeness = 0.6 + 0.2 * is_titled + 0.2 * words_held(quote, subject) / len(subject)
    else:
        return None
    if points_back and row["lead_in"]:
        row["quote"] = f"{row['lead_in']} {row['quote']}"
    is_thesis = is_named and row["quote"] == row["title"]
    weight = (
        WEIGHTS["opinion" if is_thesis else row["kind"]] * closeness * (0.7 if points_back else 1)
    )
    weight *= DETAIL if "`" in quote or not (is_thesis or re.search(r"[.!]", quote[-4:])) else 1
    is_turn = row["kind"] == "change"
    is_sure = is_titled and not is_faint and (is_named or is_turn)
    fields = {"is_named": is_named, "is_sure": is_sure, "is_turn": is_turn, "earlier": None}
    return row | fields | {"weight": weight, "is_titled": is_titled}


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


def _on_topic(home: Home, topic: TopicNames, rows: list[Row]) -> list[Row]:
    """Less those that mean something else, or name the topic in passing."""
    encoder = encoder_for(home)
    if not encoder or len(topic.text) == 1:  # a letter, such as "R", means nothing to it
        return [row for row in rows if row["is_named"] or row["is_sure"]]
    doubtful = [row for row in rows if not row["is_sure"]]
    doubtful = sorted(doubtful, key=lambda row: (row["weight"], _when(row)), reverse=True)
    quotes = (topic.spelled_out(row["quote"]) for row in doubtful[:MOST_ENCODED])
    vectors = encoder.encode([topic.text, *quotes])
    found = [row for row in rows if row["is_sure"]]
    for row, near in zip(doubtful, (vectors[1:] @ vectors[0]).tolist(), strict=False):
        is_placed = row.get("is_titled") and not lacks_english(row["quote"])
        is_plain = row["kind"] != "appraisal" and (row["is_named"] or is_placed)
        if near >= (NEAR if is_plain else VERY_NEAR):
            found.append(row | {"weight": row["weight"] * (0.4 + near)})
    unread = (
        row for row in doubtful[MOST_ENCODED:] if row["is_named"] and row["kind"] != "appraisal"
    )
    return found + [row | {"weight": row["weight"] * (0.4 + NEAR)} for row in unread]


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
        if is_needed or from_post[post] < FROM_A_POST or limit > SHOWN:
            weight = row["weight"] * 0.85 ** from_year[year] * 0.7 ** from_post[post]
            ranked.append((is_needed, weight, row))
            from_post[post] += 1
            from_year[year] += 1
    chosen: list[Row] = []
    for is_needed, _, row in sorted(ranked, key=lambda one: one[:2], reverse=True):
        same_post = (one for one in chosen if one["document_id"] == row["document_id"])
        if is_needed or not any(wording.retells(row["quote"], one["quote"]) for one in same_post):
            chosen.append(row)
        if len(chosen) == limit:
            break
    return chosen


def _when(row: Row) -> tuple[object, ...]:
    return row["published_at"], row["document_id"], row["position"], row["quote"]


def _describe(found: Row) -> str:
    shown, topic = found["views"], found["topic"]
    if not shown:
        return (
            f"No plain opinion on “{topic}” was found. One can be missed for its wording: "
            "`brain search` finds the posts that mention it."
        )
    first, last = shown[0]["date"].year, shown[-1]["date"].year
    of_all = f" of {found['found']:,}" if found["found"] > len(shown) else ""
    span = f"{first}" if first == last else f"{first} to {last}"
    posts = counted(len({view["document_id"] for view in shown}), "post")
    summary = f"{counted(len(shown), 'sentence')}{of_all}, from {posts} of {span}."
    lines, year = [f"# Views on {topic}", summary], None
    for view in shown:
        if year != view["date"].year:
            year = view["date"].year
            lines += [""] + [f"## {year}"] * (first != last)
        turn = " A change of mind:" if view["is_turn"] else ""
        where = reference(view).replace(f"{view['date']}, ", "")
        lines.append(f"- {view['date']}:{turn} “{' '.join(view['quote'].split())}” ({where})")
        if earlier := view["earlier"]:
            lines.append(f"  It leaves: “{earlier['quote']}” ({reference(earlier)})")
    more = ["", "A higher `--limit` gives the rest."] if of_all else []
    return "\n".join(lines + more)
