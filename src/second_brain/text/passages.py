"""Cutting a text into passages for the encoder. All who cut this way share their vectors."""

from second_brain.text.sentences import spans

SIZE = 500
"""In characters. A longer passage blurs its subjects together, and a shorter one lacks context."""


def passage_spans(text: str) -> list[tuple[int, int]]:
    """Where each run of whole sentences starts and ends. A paragraph that fits is kept whole."""
    found: list[tuple[int, int]] = []
    for start, end in spans(text):
        if found:
            first, last = found[-1]
            is_paragraph_next = "\n" in text[last:start] and last - first > SIZE / 2
            if end - first <= SIZE and not is_paragraph_next:
                found[-1] = first, end
                continue
        found.append((start, end))
    return found


def passages(text: str) -> list[str]:
    """Each passage, verbatim."""
    return [text[start:end] for start, end in passage_spans(text)]


def summary_passage(title: str | None, text: str) -> str:
    """What stands for a whole post or note: its title and how it opens."""
    opening = next(iter(passages(text[: 2 * SIZE])), "")
    return f"{title}\n{opening}" if title and not opening.startswith(title) else opening
