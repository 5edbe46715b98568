"""Which of an author's posts continue one another."""

from collections.abc import Mapping
from typing import NamedTuple

from brain_schemas.vocabulary import Kind


class ThreadPosition(NamedTuple):
    kind: Kind
    thread_id: str | None


ALONE, REPLY = ThreadPosition("post", None), ThreadPosition("comment", None)


def thread_positions(parents: Mapping[str, str | None]) -> dict[str, ThreadPosition]:
    """Where each post stands, given what each replies to.

    A reply to oneself joins a thread, named after its first post. A thread that starts as a
    reply to someone else is comments all the way down.
    """
    found: dict[str, ThreadPosition] = {}
    for post, parent in parents.items():
        if post in found or parent not in parents:
            continue
        path = {post}
        while post not in found and (up := parents[post]) in parents and up not in path:
            post = str(up)
            path.add(post)
        position = found.get(post) or ThreadPosition("comment" if parents[post] else "post", post)
        found.update(dict.fromkeys(path, position))
    return {
        post: found.get(post) or (REPLY if parent else ALONE) for post, parent in parents.items()
    }
