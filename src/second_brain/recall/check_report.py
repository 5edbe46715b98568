"""A check in words: the findings, gravest first, then the closest passages, then style."""

from brain_schemas.slots import SLOTS
from second_brain.profile.wording import month
from second_brain.recall.closest import ALIKE
from second_brain.storage.rows import Row
from second_brain.text import wording
from second_brain.text.amounts import counted, first_few
from second_brain.text.shortening import shortened

MOST_SHOWN, QUOTE_LENGTH, LONGEST_TITLE = 8, 280, 90
HOW = {"words": "", "meaning": ", in other words", "reader": ", says the reader"}
NEARNESS = {ALIKE: "close", 0.4: "related", -1: "distant"}


def describe(found: Row) -> str:
    findings = {
        "Facts to look at": _fact_entries(found["facts"]),
        "Figures that differ": list(map(_figure_lines, found["figures"])),
        "You have said otherwise": list(map(_opposed_lines, found["opposed"])),
        "Already told": _retold_entries(found["retold"]),
        "Specifics used before": list(map(_specific_lines, found["specifics"])),
    }
    stock = [f"“{one}” is stock AI phrasing that you never use." for one in found["stock_phrases"]]
    style = f"Style, taking it for one of your {found['channel']}" if found["channel"] else "Style"
    usual = ["Nothing stands out."] if found["channel"] else []
    asides = {
        "Closest passages": list(map(_closest_lines, found["closest"])),
        style: [[line] for line in stock + found["voice"] or usual],
    }
    return "\n".join(
        [*_sections(findings), *_verdict(found), *_sections(asides), *notes(found)]
    ).strip()


def _sections(sections: dict[str, list[list[str]]]) -> list[str]:
    lines = []
    for heading, entries in sections.items():
        shown = ["- " + "\n  ".join(entry) for entry in entries]
        lines += [heading, *first_few(shown, MOST_SHOWN, "- "), ""] if entries else []
    return lines


def _verdict(found: Row) -> list[str]:
    if not found["posts"]:
        return ["There are no published posts to compare it with. Import some: brain run PATH", ""]
    return [f"Nothing found against {counted(found['posts'], 'post')}.", ""] * found["is_clear"]


def notes(found: Row) -> list[str]:
    """What was left out or could not be compared, and what to do about it."""
    lines = [
        f"Not checked: “{row['claimed']}”, as your profile has no current {row['slot']}. "
        f"Give it one with `brain tell {row['slot']} VALUE`."
        for row in found["unchecked"]
    ]
    if usual := found["usual_lines"]:
        lines.append(f"Left out as your usual footer or refrain: {counted(len(usual), 'line')}.")
    if not found["reader"] and any(row["by"] == "meaning" for row in found["retold"]):
        lines.append("A match in other words may also be the opposite view. Read the quote.")
    if found["posts"] and not found["is_by_meaning"]:
        lines.append("Only wording was compared. To compare meaning, run `brain model fetch`.")
    if reader := found["reader"]:
        lines.append(f"The draft and those passages were sent to your reader, {reader['name']}.")
        if reader["unverified"]:
            dropped = counted(reader["unverified"], "verdict")
            lines.append(f"Left out for a quote that is not in the text: {dropped}.")
        lines += [reader["error"]] if reader["error"] else []
    return lines


def _fact_entries(rows: list[Row]) -> list[list[str]]:
    entries: dict[str, list[str]] = {}
    for row in rows:
        entry = entries.setdefault(row["sentence"], [f"“{row['sentence']}”"])
        entry.append(f"{SLOTS[row['slot']].label} {_fact_state(row)}  {row['id']}")
    return list(entries.values())


def _fact_state(row: Row) -> str:
    now = ", ".join(row["now"])
    if row["state"] == "contradicted":
        return f"“{row['claimed']}”, but your profile says {now}."
    states = {
        "superseded": f"was over by {month(row['valid_to'])}" if row["is_end_known"] else "is over",
        "stale": f"is stale: last seen on {row['last_seen']}",
        "contested": "is contested by newer evidence",
    }
    return f"“{row['value']}” {states[row['state']]}." + (f" Now: {now}." if now else "")


def _figure_lines(row: Row) -> list[str]:
    sentence, quote, where = _opposed_lines(row)
    return [
        f"{row['figure']}, which was {row['was']}: {sentence}" if row["was"] else sentence,
        quote,
        where,
    ]


def _closest_lines(row: Row) -> list[str]:
    nearness = next(word for least, word in NEARNESS.items() if row["score"] >= least)
    verdict = f"; the reader says: {row['verdict']}" if "verdict" in row else ""
    return [f"{_where(row)} ({nearness}{verdict})", f"“{_short(row)}”"]


def _short(pair: Row) -> str:
    """A few whole sentences of the quote, from the one that has most of the draft's words."""
    wanted, lines = set(wording.terms(pair["sentence"])), pair["quote"].split("\n")
    first = max(lines, key=lambda one: len(wanted.intersection(wording.terms(one))))
    kept: str = first
    for one in lines[lines.index(first) + 1 :]:
        if len(kept) + len(one) > QUOTE_LENGTH:
            break
        kept += f" {one}" if kept[-1] in ".!?…:" else f" / {one}"
    return kept


def _opposed_lines(row: Row) -> list[str]:
    how = " (found by the reader)" if row["by"] == "reader" else ""
    return [f"“{row['sentence']}”", f"You wrote: “{row['quote']}”", _where(row) + how]


def _retold_entries(stories: list[Row]) -> list[list[str]]:
    """Stories that share the very same sentences with the draft are one entry."""
    alike: dict[tuple[str, ...], list[Row]] = {}
    for story in stories:
        alike.setdefault(tuple(one["sentence"] for one in story["passages"]), []).append(story)
    return [
        [
            f"{_extent(first)}{HOW[first['by']]}: {_where(first)}",
            *(f"“{_short(one)}”" for one in first["passages"][:2]),
            *(f"Also in {_where(other)}" for other in others[:3]),
        ]
        for first, *others in alike.values()
    ]


def _extent(story: Row) -> str:
    """Meaning is compared a passage at a time, so its share would overstate a short draft's."""
    if story["by"] == "meaning":
        return "The same ground"
    return f"{max(story['share'], 0.01):.0%} of the draft"


def _specific_lines(row: Row) -> list[str]:
    days = ", ".join(str(post["date"]) for post in row["posts"][-5:])
    name = row["id"] or row["posts"][-1]["document_id"]
    return [f"“{row['text']}”", f"Uses so far: {row['uses']} ({days})  {name}"]


def _where(row: Row) -> str:
    return f"{shortened(row['title'], LONGEST_TITLE)}, {row['date']}  {row['document_id']}"
