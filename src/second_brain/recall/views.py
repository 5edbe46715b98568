"""What an author has said that they think of a subject, in date order, with the turns marked."""

from second_brain.errors import BrainError
from second_brain.recall.marked_views import marked, when
from second_brain.recall.on_topic import on_topic
from second_brain.recall.quotes import FACTS, distinct, quotes, varied
from second_brain.recall.topic_names import TopicNames
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.studio.citing import citations, reference
from second_brain.studio.passages import Posts
from second_brain.text import wording
from second_brain.text.amounts import counted
from second_brain.text.shortening import one_line

SHOWN, MOST, MOST_NEAREST = 15, 500, 4


def views(home: Home, topic: str, limit: int = SHOWN) -> Row:
    """`views`, oldest first, how many were `found` to choose from, and the same as `text`.

    Each has its `quote`, its post, `is_turn`, and the `earlier` view that a turn leaves, if known.
    Where there is none, `nearest` has a few other sentences on the topic.
    """
    topic = " ".join(topic.split())
    if not 1 <= limit <= MOST:
        raise BrainError(f"The limit is {limit}. Ask for 1 to {MOST} sentences.")
    if not wording.subject_words(topic):
        raise BrainError("The topic has no words. Name a subject, such as `brain views testing`.")
    posts = Posts.load(home)
    named, close = TopicNames(topic, posts), on_topic(home, posts, topic)
    said = quotes(home, posts, close, named, marked(home, named, close), limit)
    rows = [row for row in said if row["kind"] not in FACTS]
    chosen = _chosen(rows, limit)
    nearest = [] if chosen else distinct(varied(said), MOST_NEAREST)
    earlier = [row["earlier"] for row in chosen if row["earlier"]]
    cited = citations(home, [row["document_id"] for row in chosen + earlier + nearest])

    def quoted(row: Row | None) -> Row | None:
        post = row and cited.get(row["document_id"])
        return post | {"quote": wording.without_bullets(row["quote"])} if row and post else None

    shown = [
        post | {name: row.get(name) for name in ("kind", "is_turn", "observer")} | before
        for row in sorted(chosen, key=when)
        if (post := quoted(row)) and (before := {"earlier": quoted(row["earlier"])})
    ]
    # Short of the limit, what was left out only says them again.
    found = {"topic": topic, "found": len(rows if len(chosen) == limit else chosen), "views": shown}
    found["nearest"] = list(filter(None, map(quoted, sorted(nearest, key=when))))
    return found | {"text": _describe(found)}


def _chosen(rows: list[Row], limit: int) -> list[Row]:
    """The turns, the views that they leave, and the weightiest others."""
    left = {row["earlier"]["quote"] for row in rows if row["earlier"]}
    needed = [row for row in rows if row["is_turn"] or row["quote"] in left]
    return distinct([row for row in varied(rows) if row not in needed], limit, needed)


def _describe(found: Row) -> str:
    shown, topic = found["views"], found["topic"]
    if not shown:
        nothing = (
            f"No plain opinion on “{topic}” was found. One can be missed for its wording: "
            "`brain search` finds the posts that mention it."
        )
        nearest = [f"- “{one_line(row['quote'])}” ({reference(row)})" for row in found["nearest"]]
        return "\n".join([nothing, *["", "You did say this of it:"] * bool(nearest), *nearest])
    first, last = shown[0]["date"].year, shown[-1]["date"].year
    span = f"{first}" if first == last else f"{first} to {last}"
    posts = counted(len({view["document_id"] for view in shown}), "post")
    summary = f"{counted(len(shown), 'sentence')}, from {posts} of {span}."
    lines, year = [f"# Views on {topic}", summary], None
    for view in shown:
        if year != view["date"].year:
            year = view["date"].year
            lines += [""] + [f"## {year}"] * (first != last)
        turn = " A change of mind:" if view["is_turn"] else ""
        where = reference(view).replace(f"{view['date']}, ", "")
        lines.append(f"- {view['date']}:{turn} “{one_line(view['quote'])}” ({where})")
        if earlier := view["earlier"]:
            lines.append(f"  It leaves: “{earlier['quote']}” ({reference(earlier)})")
    more = ["", "A higher `--limit` gives more."] * (found["found"] > len(shown))
    return "\n".join(lines + more)
