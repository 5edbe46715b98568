"""A check in words: the findings, gravest first, then the closest passages, then style."""

from brain_schemas.slots import SLOTS
from second_brain.studio import wording
from second_brain.studio.items import Row
from second_brain.text.amounts import counted

MOST_SHOWN, QUOTE_LENGTH = 8, 280
HOW = {"words": "", "meaning": ", in other words", "reader": ", says the reader"}
NEARNESS = {0.52: "close", 0.4: "related", -1: "distant"}


def describe(found: Row) -> str:
    findings = {
        "Facts to look at": list(map(_fact_lines, found["facts"])),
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
        [*_sections(findings), *_verdict(found), *_sections(asides), *_notes(found)]
    ).strip()


def _sections(sections: dict[str, list[list[str]]]) -> list[str]:
    lines = []
    for heading, entries in sections.items():
        shown = ["- " + "\n  ".join(entry) for entry in entries[:MOST_SHOWN]]
        more = [f"- and {len(entries) - len(shown):,} more"] if len(entries) > len(shown) else []
        lines += [heading, *shown, *more, ""] if entries else []
    return lines


def _verdict(found: Row) -> list[str]:
    if not found["posts"]:
        return ["There are no published posts to compare it with. Import some: brain run PATH", ""]
    return [f"Nothing found against {counted(found['posts'], 'post')}.", ""] * found["is_clear"]


def _notes(found: Row) -> list[str]:
    notes = []
    if usual := found["usual_lines"]:
        notes.append(f"Left out as your usual footer or refrain: {counted(len(usual), 'line')}.")
    if found["posts"] and not found["is_by_meaning"]:
        notes.append("Only wording was compared. To compare meaning, run `brain model fetch`.")
    if (reader := found["reader"]) and reader["is_sent"]:
        notes.append(f"The draft and those passages were sent to your reader, {reader['name']}.")
        if reader["unverified"]:
            dropped = counted(reader["unverified"], "verdict")
            notes.append(f"Left out for a quote that is not in the text: {dropped}.")
        notes += [reader["error"]] if reader["error"] else []
    return notes


def _fact_lines(row: Row) -> list[str]:
    label, now = SLOTS[row["slot"]].label, ", ".join(row["now"])
    if row["state"] == "contradicted":
        about = f"{label} “{row['claimed']}”, but your profile says {now}."
        return [f"“{row['sentence']}”", f"{about}  {row['id']}"]
    states = {
        "superseded": f"ended on {row['valid_to']}",
        "stale": f"is stale: last seen on {row['last_seen']}",
        "contested": "is contested by newer evidence",
    }
    about = f"{label} “{row['value']}” {states[row['state']]}.{f' Now: {now}.' if now else ''}"
    return [f"“{row['sentence']}”", f"{about}  {row['id']}"]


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
    return [f"{_where(row)} ({nearness}{verdict})", f"“{_short(row['quote'])}”"]


def _short(quote: str) -> str:
    """Its first whole sentences."""
    kept, *others = wording.statements(quote) or [quote]
    for one in others:
        if len(kept) + len(one) > QUOTE_LENGTH:
            return f"{kept} …"
        kept += f" {one}"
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
            f"{max(first['share'], 0.01):.0%} of the draft{HOW[first['by']]}: {_where(first)}",
            *(f"“{_short(one['quote'])}”" for one in first["passages"][:2]),
            *(f"Also in {_where(other)}" for other in others[:3]),
        ]
        for first, *others in alike.values()
    ]


def _specific_lines(row: Row) -> list[str]:
    days = ", ".join(str(post["date"]) for post in row["posts"][-5:])
    name = row["id"] or row["posts"][-1]["document_id"]
    return [f"“{row['text']}”", f"Uses so far: {row['uses']} ({days})  {name}"]


def _where(row: Row) -> str:
    return f"{row['title'] or row['source']}, {row['date']}  {row['document_id']}"
