"""Sentences in which the author gives a number, a case or a story of their own.

Figures are read in any script. In a language that `specifics.toml` lists, the sentence must also
be in the first person. In any other, a striking figure has to do.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

import polars as pl

from second_brain.studio.cues import cues
from second_brain.studio.figures import MONEY, Figure, figures
from second_brain.studio.passages import Passage, Posts
from second_brain.text import prose, wording
from second_brain.text.language import detect
from second_brain.text.words import fold

LEAST_BYTES, MOST_CHARACTERS = 30, 240
FROM_A_POST, BATCH = 3, 500
STRIKING = 2
"""The weight of money, a percentage, a count of a hundred or more, or two figures together."""
DEED = r"(?<!\w)(?:{})(?:'ve)? (?:\w+ ){{1,3}}\d\d"
MODEL_NUMBER = re.compile(r"(?<=\w )[A-Z]\w+ \d+(?![\d%]|[.,]\d)")
"""As in "the Brent 510". German and its like capitalise every noun, so it holds in English."""
UNFIT = re.compile(r"[`|“”\"«]|\w_\w|\(\)|: .* by [A-Z]\w+ [A-Z]")
"""Code, a table, or someone else's words or title."""
WALKTHROUGH = r"(?ms)^```$.*^```$"
"""From a post's first code to its last, figures narrate the example."""


@lru_cache(maxsize=4096)
def form_of(sentence: str, language: str = "en") -> str | None:
    """`number`, `case` or `story`, for a sentence that tells something that happened to them."""
    is_sized = len(sentence.encode()) >= LEAST_BYTES and len(sentence) <= MOST_CHARACTERS
    if not is_sized or UNFIT.search(sentence) or not wording.is_statement(sentence):
        return None
    folded = fold(sentence)

    def has(kind: str, *, unlisted: bool = False) -> bool:
        pattern = cues("specifics")[kind].get(language)
        return bool(re.search(rf"(?<!\w)(?:{pattern})\b", folded)) if pattern else unlisted

    if has("supposed") or not has("happened", unlisted=True):
        return None
    says = weight(MODEL_NUMBER.sub("", sentence) if language == "en" else sentence)
    if says >= STRIKING:
        is_result = has("own", unlisted=True)
    else:  # a small count tells something only as what they did: "We deleted 31 alerts"
        did = cues("specifics")["own"].get(language)
        is_result = says > 0 and bool(did and re.search(DEED.format(did), folded))
    if is_result and (folded.startswith("it ") or not wording.points_back(sentence)):
        return "number"
    return next((form for form in ("case", "story") if has(form) and not has("posted")), None)


def weight(sentence: str) -> int:
    """How much its figures say: 0 where it has none that could be a result."""
    return sum(sorted(map(_weight, figures(sentence)))[-2:])


def _weight(figure: Figure) -> int:
    unit = "".join(figure.unit[:1])
    if unit == "date":
        return 0
    if unit == "%":
        return STRIKING * (figure.value != 100)  # "100% sure"
    if unit in MONEY:
        return STRIKING
    is_counted = bool(unit) or figure.before in ("from", "to", "of")
    is_in_digits = any(map(str.isdigit, figure.text))
    return (1 + (figure.value >= 100)) * (is_counted and is_in_digits and figure.value > 1)


def suggest(posts: Posts) -> Iterator[tuple[str, Passage]]:
    """The weightiest few of each post, newest first. Older posts are read only if asked for."""
    told = prose.own_prose(pl.col("text").str.replace(WALKTHROUGH, ""))
    openings = (one for form in ("case", "story") for one in cues("specifics")[form].values())
    hint = "|".join([r"\d\d|\d\s?[%€kmx]|[$€£¥₹]\s?\d|\d\D{1,40}\d", *openings]).replace("^", "")
    for batch in posts.frame.with_row_index("row").iter_slices(BATCH):
        likely = (
            batch.select(
                "row", sentence=prose.sentences(told.str.replace_all(wording.MARK.pattern, ""))
            )
            .explode("sentence")
            .filter(prose.fold(pl.col("sentence")).str.contains(hint))
            .group_by("row", maintain_order=True)
            .agg("sentence")
        )
        if likely.is_empty():
            continue
        languages = detect(posts.frame["text"].gather(likely["row"]))
        for (row, sentences), language in zip(likely.iter_rows(), languages, strict=True):
            found = [(form, one) for one in sentences if (form := form_of(one, language))]
            best = sorted(found, key=lambda one: -weight(one[1]))[:FROM_A_POST]
            for form, sentence in (one for one in found if one in best):
                yield form, posts.cite([row], [sentence])[0]
