"""What a follower would know a post by: styled letters, the sign-off, and how it is built."""

from typing import Any

import polars as pl

from second_brain.profile.voice.measures import ASKS, PICTURE
from second_brain.text.prose import WEB_ADDRESS, own_prose

STYLED = r"[\x{1D400}-\x{1D7FF}]{2}"
"""Unicode's mathematical letters, which stand in for bold and italic where there is no markup."""
TAGS_AND_LINKS = rf"(?:hashtag)?#\p{{L}}\w+|{WEB_ADDRESS}"
OFTEN, LEAST_TEXTS = 0.25, 3
SIGNS_OFF, LAST_LINES = 0.1, 3
HEADLINE = 70

_first, _last = pl.col("lines").list.first(), pl.col("said").list.last()
PARTS = {
    "opens with a headline in Unicode bold": _first.str.contains(STYLED),
    "opens with an emoji": _first.str.contains(rf"^\W?(?:{PICTURE})"),
    "opens with a question": _first.str.contains(ASKS),
    "a short first line on its own": (_first.str.len_chars() <= HEADLINE)
    & ~_first.str.starts_with("# ")
    & (pl.col("lines").list.len() > 2),
    "sections under headings": pl.col("headings") > 1,
    "a list": pl.col("lists") > 0,
    "code": pl.col("code") > 0,
    "a closing question": _last.str.contains(ASKS),
    "a link last": pl.col("lines").list.last().str.contains(rf"{WEB_ADDRESS}\W*$"),
    "hashtags last": pl.col("lines").list.last().str.contains(r"#\p{L}\w+\W*$"),
}
"""In the order in which a text has them."""


def of(texts: pl.DataFrame, pasted: pl.Series) -> dict[str, Any]:
    """These columns of `voice`, from measured texts and the sentences that several of them have."""
    line = pl.element()
    lines = own_prose(pl.col("text")).str.extract_all(r"[^\s][^\n]*")
    bare = line.str.replace_all(TAGS_AND_LINKS, "").str.strip_chars(' \t\r"')
    rows = texts.with_columns(lines=lines).with_columns(
        ends=pl.col("lines").list.eval(bare).list.eval(line.filter(line.str.contains(r"\p{L}")))
    )
    sign_off, signed = _sign_off(rows["ends"])
    is_pasted = line.str.contains_any(pasted.to_list()) if len(pasted) else line.is_null()
    rows = rows.with_columns(said=pl.col("ends").list.eval(line.filter(~is_pasted)))
    shares = rows.select(**{name: one.fill_null(False).mean() for name, one in PARTS.items()})
    return {
        "unicode_bold": round(rows["text"].str.contains(STYLED).sum() / rows.height, 3),
        "sign_off": sign_off,
        "signed_off": round(signed / rows.height, 3),
        "structure": [
            f"{name} ({share:.0%})"
            for name, share in shares.row(0, named=True).items()
            if share >= OFTEN and share * rows.height >= LEAST_TEXTS
        ],
    }


def _sign_off(lines: pl.Series) -> tuple[str | None, int]:
    """The commonest last line and how many texts have it, with the lines that mostly lead to it."""
    ends = lines.filter(lines.list.len() > 1)
    found, count = None, 0
    for size in range(1, LAST_LINES + 1):
        last = ends.filter(ends.list.len() > size).list.tail(size).list.join(" / ").rename("end")
        counted = last.value_counts().sort("count", "end", descending=[True, False])
        needed = max(LEAST_TEXTS, SIGNS_OFF * len(lines), 0.6 * count)
        if counted.is_empty() or counted["count"][0] < needed:
            break
        found, count = counted.row(0)
    return found, count
