"""Where an author's stance on a subject turned."""

from collections.abc import Iterable

from second_brain.storage.rows import Row
from second_brain.text import wording
from second_brain.text.stances import opposes

GIVEN_UP = ("ends", "past")
MOST_COMPARED = 20


def with_turns(stances: Iterable[Row]) -> list[Row]:
    """Rows of `evidence`, oldest first, each with `is_turn` and the `earlier` one that it leaves.

    A stance turns where it is said to be given up, or denies an earlier one on its subject.
    """
    held: dict[frozenset[str], list[Row]] = {}
    found = []
    for stance in sorted(stances, key=lambda one: (one["observed_at"], one["id"])):
        subject = frozenset(wording.terms(stance["subject"] or ""))
        standing = held.setdefault(subject, [])
        is_given_up = stance["event"] in GIVEN_UP
        others = [
            one for one in standing[-MOST_COMPARED:] if one["document_id"] != stance["document_id"]
        ]
        if is_given_up:
            left = [one for one in others if _is_same(stance["value"], one["value"])]
            left = left or (others if subject and not stance["value"] else [])
        else:
            left = [one for one in others if opposes(stance["value"], one["value"])]
        standing[:] = [one for one in standing if one not in left]
        standing += [] if is_given_up else [stance]
        earlier = left[-1] if left else None
        found.append(stance | {"is_turn": is_given_up or bool(left), "earlier": earlier})
    return found


def _is_same(value: str, earlier: str) -> bool:
    new, old = set(wording.terms(value)), set(wording.terms(earlier))
    return 2 * len(new & old) > max(len(new), len(old)) and not opposes(value, earlier)
