"""What tells a sequel from a retelling, which to the encoder are equally close to the old post."""

import re
from collections.abc import Sequence

import polars as pl

from second_brain.text.wording import NAME
from second_brain.text.words import fold

OF_NOW = re.compile(
    r"\b(?:currently|today|tonight|yesterday|tomorrow|recently|lately|the other day|so far"
    r"|this (?:morning|week|weekend|month|quarter|year|time|post|article)"
    r"|(?:last|next) (?:night|week|weekend|month|quarter)|(?:days|weeks) ago"
    r"|i(?:'ve| have)? just)\b"
)


class DraftNews:
    """Read from a draft once, to be set beside several posts."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.is_of_now = bool(OF_NOW.search(fold(" ".join(sentences))))
        """Whether it reports on these days, however like an earlier report it is."""
        self._names = {fold(name) for sentence in sentences for name in NAME.findall(sentence)}

    def is_news_to(self, folded: pl.Series) -> bool:
        """Whether it reports on these days, or has a name that none of these texts has."""
        names = (name.removesuffix("s") for name in self._names)
        return self.is_of_now or not all(
            folded.str.contains(one, literal=True).any() for one in names
        )

    def new_names(self, post: str) -> set[str]:
        """Those that a post lacks. A story told again brings in none."""
        known = fold(post)
        return {name for name in self._names if name.removesuffix("s") not in known}
