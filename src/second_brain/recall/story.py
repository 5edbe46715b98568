"""A year in review, or a whole career. It is assembled from facts and counts, and all is cited."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

import polars as pl

from second_brain.errors import BrainError
from second_brain.profile.milestones import WORDING, milestones
from second_brain.profile.resolved_profile import resolve_now
from second_brain.storage import ledger, warehouse
from second_brain.storage.filters import among
from second_brain.storage.home import Home
from second_brain.storage.published import IS_PUBLISHED
from second_brain.storage.rows import Row
from second_brain.studio.citing import reference
from second_brain.studio.periods import news, nothing_written, writing_by_period
from second_brain.studio.standouts import standouts
from second_brain.text.amounts import counted
from second_brain.text.shortening import shortened

YEAR = pl.col("published_at").dt.year()
MOST_IN_A_CAREER_YEAR, MOST_PILLARS, LONGEST_QUOTE, LONGEST_TITLE = 4, 5, 400, 70
MOST_IN_A_BIO, MOST_NEWS = 16, 3
OWN_WORD = ("tell", "confirm", "user-profile.md")
SECTIONS = {
    "Work and places": ("job", "move", "study"),
    "Made": ("made",),
    "Taught": ("taught",),
    "Other news, as it was told": ("news",),
}


def story(home: Home, year: int | None = None) -> Row:
    """`years`, oldest first, and the same as `text`.

    Each year has its `events`, how many `stories` came out, their `pillars`, the `longest` other,
    the `views` in them, and the `best`.
    """
    documents = warehouse.frame(home, f"SELECT * FROM documents WHERE {IS_PUBLISHED}")
    documents = documents.filter(~among("id", ledger.forgotten(home)))
    remarks = warehouse.frame(home, "FROM remarks").filter(among("document_id", documents["id"]))
    writing = writing_by_period(
        documents,
        warehouse.frame(home, "SELECT * FROM document_pillars"),
        standouts(documents, warehouse.frame(home, "SELECT * FROM post_metrics")),
        remarks,
        YEAR,
        MOST_PILLARS,
    )
    events: dict[object, list[Row]] = {}
    for event in _events(home, documents, remarks):
        events.setdefault(event["day"].year, []).append(event)
    known = sorted(int(str(one)) for one in {*writing, *events})
    if year is not None and year not in known:
        held = f"Choose one from {known[0]} to {known[-1]} that has posts" if known else ""
        raise BrainError(f"Nothing is known of {year}. {held or 'Import an export first'}.")
    nothing = nothing_written()
    years = [
        {"year": one, "events": events.get(one, []), **writing.get(one, nothing)}
        for one in ([year] if year else known)
    ]
    until = documents.select(pl.max("published_at").dt.date()).item()
    if year:
        lines = _review(years[0], writing.get(year - 1, nothing), until)
    else:
        lines = _career(years, until)
    return {"year": year, "until": until, "years": years, "text": "\n".join(lines)}


def for_bio(home: Home) -> list[Row]:
    """The lines of the story that a bio draws on, the most useful first. Each has its `text`."""
    if not home.warehouse.exists():
        return []
    years = story(home)["years"][::-1]
    events = [event for year in years for event in year["events"][::-1] if not event["is_end"]]

    def latest(*kinds: str) -> list[Row]:
        rows = [one for one in events if ("step" if one.get("is_step") else one["kind"]) in kinds]
        return [
            {"text": _event(one), "date": one["day"], "fact_id": one.get("fact_id")}
            for one in rows[:MOST_IN_A_BIO]
        ]

    examples = {one["pillar"]: one["example"] for year in years[::-1] for one in year["pillars"]}
    written = [
        {"text": _pillar_span(row, example), "date": example["date"]}
        for row in warehouse.rows(
            home, "FROM pillars ORDER BY stories DESC, pillar LIMIT ?", [MOST_PILLARS]
        )
        if (example := examples.get(row["pillar"]))
    ]
    best = sorted((one for year in years for one in year["best"]), key=lambda o: -o["times_usual"])
    did_best = [
        {"text": f"{one['date']:%Y}: Did best: {_best(one)}", "date": one["date"]}
        for one in best[:2]
    ]
    # A career has more steps than any other part has lines, so they take two places in each round.
    career = [(n // 2, row) for n, row in enumerate(latest("job", "study", "move", "step"))]
    parts = latest("made"), latest("taught"), written, latest("news")[:MOST_NEWS], did_best
    ranked = career + [pair for part in parts for pair in enumerate(part)]
    return [row for _, row in sorted(ranked, key=lambda pair: pair[0])]


def _pillar_span(pillar: Row, example: Row) -> str:
    first, last = pillar["first_seen"].year, pillar["last_seen"].year
    span = f"{first} to {last}" if first < last else f"{last}"
    return f"{span}: Wrote {_written(pillar | {'example': example})}"


def _events(home: Home, documents: pl.DataFrame, remarks: pl.DataFrame) -> list[Row]:
    resolved = resolve_now(home)
    found, items = resolved.resolution, {item.id: item for item in resolved.items}
    posts = documents.select("id", "title", "url", "source").rows_by_key(
        "id", named=True, unique=True
    )
    told_of = {fact["id"] for fact in found.facts if fact["slot"] in WORDING}
    unsourced = dict.fromkeys(("title", "url", "source"))
    cited = [
        row | item._asdict() | posts.get(item.document_id, unsourced)
        for row in found.citations
        if row["subject_id"] in told_of and (item := items.get(row["evidence_id"]))
    ]
    events = milestones(found.facts, sorted(cited, key=lambda row: (row["observed_at"], row["id"])))
    # The day on which the owner answered a question is no event in their life.
    events = [one for one in events if one["is_dated"] or one["observer"] not in OWN_WORD]
    for event in events:
        event["date"] = event["observed_at"].date()
        if event["document_id"]:
            event["title"] = event["title"] or event["quote"]
        else:
            is_export = event["observer"] not in OWN_WORD
            event["title"] = f"{event['observer']} export" if is_export else "your own word"
    events = _without_repeats(events)
    told = {event["document_id"] for event in events}
    events += news(documents, remarks, told)
    return sorted(events, key=lambda event: event["day"])


def _without_repeats(events: list[Row]) -> list[Row]:
    """A mere mention is left out where an earlier event has told the same."""
    told: set[tuple[str, str]] = set()
    found = []
    for event in events:
        key = (event["slot"], event["value"].casefold())
        if event["is_dated"] or key not in told:
            found.append(event)
        told.add(key)
    return found


def _review(year: Row, before: Row, until: date | None) -> Iterator[str]:
    yield f"# {year['year']} in review"
    earlier = f", after {before['stories']:,} the year before" if before["stories"] else ""
    is_partial = until and until.year <= year["year"]
    partial = f" The newest post is from {until}." if is_partial else ""
    if year["stories"]:
        yield f"{counted(year['stories'], 'story', 'stories')} published{earlier}.{partial}"
    else:
        yield f"No post of this year has been imported.{partial}"
    for heading, kinds in SECTIONS.items():
        if events := [one for one in year["events"] if one["kind"] in kinds]:
            yield f"\n## {heading}"
            for _, same in groupby(events, lambda one: (one["when"], one["quote"])):
                first, *rest = same
                text = "; ".join(one["text"] for one in [first, *rest])
                yield f"- {_event(first | {'text': text}, quoted=True)}"
    if year["stories"]:
        yield "\n## Written about"
    yield from (f"- {_written(one)}" for one in year["pillars"])
    if year["longest"]:
        yield f"- {_longest(year)}"
    if year["views"]:
        yield "\n## Said"
    yield from (f"- {_view(one)}" for one in sorted(year["views"], key=lambda one: one["date"]))
    if year["best"]:
        yield "\n## Did best"
    elif year["stories"]:
        yield "\nNo imported figures show a post that did better than usual."
    yield from (f"- {_best(one)}" for one in year["best"])


def _career(years: list[Row], until: date | None) -> Iterator[str]:
    if not years:
        yield "Too little data. Import an export with `brain run PATH`."
        return
    total = counted(sum(year["stories"] for year in years), "story", "stories")
    yield f"# The story, {years[0]['year']} to {years[-1]['year']}"
    yield f"{total} published{f', up to {until}' if until else ''}."
    for year in years:
        yield f"\n## {year['year']}"
        lesser = [one for one in year["events"] if one["kind"] in ("made", "taught", "news")]
        lesser.sort(key=lambda one: (not one.get("is_step"), one["kind"] == "news"))
        left_out = lesser[MOST_IN_A_CAREER_YEAR:]
        yield from (f"- {_event(one)}" for one in year["events"] if one not in left_out)
        if left_out:
            yield f"- And {len(left_out):,} more: `brain story {year['year']}`"
        if year["stories"]:
            yield f"- Published {counted(year['stories'], 'story', 'stories')}"
            yield from (f"  - {_written(one)}" for one in year["pillars"][:3])
            if year["longest"] and len(year["pillars"]) < 2:
                yield f"  - {_longest(year)}"
        yield from (f"- Said: {_view(one)}" for one in year["views"][:1])
        yield from (f"- Did best: {_best(one)}" for one in year["best"][:1])


def _event(event: Row, *, quoted: bool = False) -> str:
    quote = f"“{shortened(event['quote'], LONGEST_QUOTE)}”"
    if not event["text"]:
        return f"{event['when']}: {quote} ({event['document_id']})"
    is_earlier = event["kind"] in ("made", "taught", "study") and not event["is_dated"]
    line = f"{'By ' * is_earlier}{event['when']}: {shortened(event['text'], LONGEST_QUOTE)}"
    if quoted and event["document_id"]:
        return f"{line}\n  {quote} ({reference(event)})"
    return f"{line} ({event['document_id'] or event['title']})"


def _written(pillar: Row) -> str:
    stories, example = counted(pillar["stories"], "story", "stories"), pillar["example"]
    title = shortened(example["title"], LONGEST_TITLE)
    subject = pillar["pillar"] + " (a new subject)" * bool(pillar.get("is_new"))
    such_as = ", such as" if pillar["stories"] > 1 else ":"
    return f"{stories} on {subject}{such_as} “{title}” ({example['document_id']})"


def _longest(year: Row) -> str:
    post, lead = (
        year["longest"],
        "The longest on something else" if year["pillars"] else "The longest",
    )
    return f"{lead}: “{shortened(post['title'], LONGEST_TITLE)}” ({post['document_id']})"


def _view(view: Row) -> str:
    return f"{'A change of mind: ' * view['is_change']}“{view['quote']}” ({reference(view)})"


def _best(post: Row) -> str:
    figures = f"{post['value']:,} {post['measure']}, {post['times_usual']:.1f} times the usual"
    return f"“{post['title']}”: {figures} ({post['date']}, {post['document_id']})"
