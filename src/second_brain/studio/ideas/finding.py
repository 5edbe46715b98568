"""The suggestions that published writing gives: the rows of `idea_suggestions`."""

from collections.abc import Set
from datetime import date

from second_brain.storage.rows import Row
from second_brain.studio.ideas import awaited, revisited, series, subjects
from second_brain.studio.ideas.archive import IdeaSources, PostArchive

MOST_OF_A_KIND = 50
FINDERS = (
    awaited.promises,
    awaited.outcomes,
    awaited.forecasts,
    awaited.goals,
    series.next_parts,
    series.editions,
    series.columns,
    awaited.beginnings,
    awaited.anniversaries,
    subjects.quiet_pillars,
    subjects.guides,
    subjects.lookbacks,
    revisited.arguments,
    revisited.habits,
    revisited.advice,
    revisited.successes,
    revisited.references,
    revisited.reposts,
    revisited.changes,
    revisited.comments,
    revisited.specifics,
)


def find(sources: IdeaSources, today: date, hidden: Set[str] = frozenset()) -> list[Row]:
    """None rests on a post that is `hidden`, though such a post can still answer one."""
    if sources.posts.frame.is_empty():
        return []
    archive = PostArchive(sources, today)
    kinds = (
        [row for row in finder(archive) if hidden.isdisjoint(row["document_ids"])]
        for finder in FINDERS
    )
    best = (sorted(kind, key=lambda row: (-row["score"], row["id"])) for kind in kinds)
    rows = [row for kind in best for row in kind[:MOST_OF_A_KIND]]
    return sorted({row["id"]: row for row in reversed(rows)}.values(), key=lambda row: row["id"])
