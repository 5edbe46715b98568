"""Making passages of ranked sentences, and dividing them among prompts."""

from collections.abc import Iterable, Iterator

from second_brain.profile.reading import prompt
from second_brain.profile.reading.excerpts import Excerpt, PostIndex

PROMPT = 7_500
"""In tokens, instructions included."""
OVERHEAD = prompt.tokens(prompt.prompt([]))

Batch = list[Excerpt]
Sentence = tuple[str, int]
"""A document, and a position in it."""


def excerpts(
    posts: PostIndex, sentences: Iterable[Sentence], read: dict[str, set[int]]
) -> Iterator[Excerpt]:
    """The unread sentences in that order, with their neighbours. None comes twice."""
    taken = {document_id: set(positions) for document_id, positions in read.items()}
    for document_id, position in sentences:
        post, done = posts[document_id], taken.setdefault(document_id, set())
        if position not in done and position < len(post.spans):
            positions = post.around(position, done)
            done.update(positions)
            yield Excerpt(post, position, positions)


def batches(found: Iterable[Excerpt], budget: int, largest: int = PROMPT) -> list[Batch]:
    """As many of the first as the budget pays for, one batch to a prompt."""
    result: list[Batch] = []
    size = 0
    for excerpt in found:
        text = prompt.tokens(prompt.line(999, excerpt))
        heading = prompt.tokens(prompt.heading(excerpt.post))
        is_headed = bool(result) and any(one.post is excerpt.post for one in result[-1])
        cost = text + heading * (not is_headed)
        is_full = not result or size + cost > largest
        if is_full:
            size, cost = 0, OVERHEAD + heading + text
        if cost > budget:
            break
        if is_full:
            result.append([])
        result[-1].append(excerpt)
        size, budget = size + cost, budget - cost
    return result
