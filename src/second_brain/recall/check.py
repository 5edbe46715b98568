"""What an author should know about a draft before publishing it."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import polars as pl

from brain_schemas.slots import SLOTS
from second_brain.profile.current import snapshot
from second_brain.profile.voice import departures
from second_brain.recall.check_facts import outdated
from second_brain.storage import warehouse
from second_brain.storage.home import Home
from second_brain.studio import draft_files, wording
from second_brain.studio.items import Row, StudioStore
from second_brain.studio.passages import Passage, Posts, telling
from second_brain.studio.suggestions import form_of
from second_brain.text.prose import own_prose

CANDIDATES = 6
"""How many passages each sentence is compared with."""
MOST_SHOWN, MOST_SPECIFICS = 8, 40


def check(home: Home, content: str) -> Row:
    """Lists of `facts`, `opposed`, `retold`, `specifics` and `voice`, for a Markdown draft."""
    text = draft_files.plain(draft_files.parts(draft_files.accept(content))[1])
    own = pl.select(own_prose(pl.lit(text))).item()
    sentences = list(dict.fromkeys(wording.statements(own)))
    # After a ledger write the profile is resolved afresh, in Python, while Polars scans the posts.
    with ThreadPoolExecutor(1) as pool:
        profile = pool.submit(snapshot, home)
        posts = Posts.load(home)
        retold, opposed = _compare(sentences, posts)
    found = {
        "facts": outdated(sentences, profile.result()["facts"]),
        "opposed": opposed,
        "retold": retold,
        "specifics": _reused(StudioStore.read(home), own, sentences, posts),
        "voice": departures(text, _voice(home)),
    }
    counts = {"sentences": len(sentences), "posts": posts.frame.height}
    return found | counts | {"is_clear": not any(found.values())}


def _compare(sentences: list[str], posts: Posts) -> tuple[list[Row], list[Row]]:
    """The stories that the draft retells, most retold first, and the quotes that it opposes."""
    probes = list(map(wording.terms, sentences))
    finder = wording.SentenceFinder()
    stories: dict[str, Row] = {}
    opposed: dict[tuple[str, str], Row] = {}
    for sentence, probe, near in zip(
        sentences, probes, posts.near(probes, CANDIDATES), strict=True
    ):
        for passage in sorted(near, key=lambda one: one.published_at):
            for quote in finder.sharing(passage.text, probe):
                if wording.opposes(sentence, quote):
                    pair = {"sentence": sentence, "quote": quote}
                    opposed[sentence, passage.story_id] = pair | passage.citation()
                elif wording.retells(sentence, quote):
                    story = stories.setdefault(passage.story_id, passage.citation() | {"told": {}})
                    story["told"].setdefault(sentence, quote)
    size = len(wording.tokens("\n".join(sentences)))
    for story in stories.values():
        told = story.pop("told")
        story["share"] = round(len(wording.tokens("\n".join(told))) / size, 2)
        story["passages"] = [{"sentence": new, "quote": old} for new, old in told.items()]
    retold = sorted(stories.values(), key=lambda row: (row["share"], row["date"]), reverse=True)
    return retold, list(opposed.values())


def _reused(items: StudioStore, text: str, sentences: list[str], posts: Posts) -> list[Row]:
    """The stored specifics that the draft tells, and its own, where a post has told them."""
    terms = wording.terms(text)
    stored = {
        item.id: item.text
        for item in items.of("specific")
        if item.text and wording.tells(wording.terms(item.text), terms)
    }
    known = [wording.terms(one) for one in stored.values()]
    own = (
        one
        for one in sentences
        if form_of(one) and not any(wording.tells(held, wording.terms(one)) for held in known)
    )
    wanted = [*stored.items(), *((None, one) for one in islice(own, MOST_SPECIFICS))]
    return [
        {
            "id": name,
            "text": words,
            "uses": len(stories := _each_story_once(told)),
            "last_used": stories[-1].published_at.date(),
            "posts": [one.citation() for one in stories],
        }
        for (name, words), told in zip(wanted, telling(posts, [w for _, w in wanted]), strict=True)
        if told
    ]


def _each_story_once(passages: list[Passage]) -> list[Passage]:
    return list({one.story_id: one for one in passages}.values())


def _voice(home: Home) -> list[Row]:
    return warehouse.rows(home, "FROM voice") if home.warehouse.exists() else []


def describe(found: Row) -> str:
    """The findings in words, the gravest first."""
    sections = {
        "Facts to look at": list(map(_fact_lines, found["facts"])),
        "You have said otherwise": list(map(_opposed_lines, found["opposed"])),
        "Already told": _retold_entries(found["retold"]),
        "Specifics used before": list(map(_specific_lines, found["specifics"])),
        "Unlike your recent voice": [[line] for line in found["voice"]],
    }
    lines = []
    for heading, entries in sections.items():
        shown = ["- " + "\n  ".join(entry) for entry in entries[:MOST_SHOWN]]
        more = [f"- and {len(entries) - len(shown):,} more"] if len(entries) > len(shown) else []
        lines += [heading, *shown, *more, ""] if entries else []
    if not found["posts"]:
        lines.append("There are no published posts to compare it with. Import some: brain run PATH")
    elif found["is_clear"]:
        lines.append(f"Nothing found against {found['posts']:,} posts. Only wording is compared.")
    return "\n".join(lines).strip()


def _fact_lines(row: Row) -> list[str]:
    states = {
        "superseded": f"ended on {row['valid_to']}",
        "stale": f"is stale: last seen on {row['last_seen']}",
        "contested": "is contested by newer evidence",
    }
    now = f" Now: {', '.join(row['now'])}." if row["now"] else ""
    about = f"{SLOTS[row['slot']].label} “{row['value']}” {states[row['state']]}.{now}"
    return [f"“{row['sentence']}”", f"{about}  {row['id']}"]


def _opposed_lines(row: Row) -> list[str]:
    return [f"“{row['sentence']}”", f"You wrote: “{row['quote']}”", _where(row)]


def _retold_entries(stories: list[Row]) -> list[list[str]]:
    """Stories that share the very same sentences with the draft are one entry."""
    alike: dict[tuple[str, ...], list[Row]] = {}
    for story in stories:
        alike.setdefault(tuple(one["sentence"] for one in story["passages"]), []).append(story)
    return [
        [
            f"{max(first['share'], 0.01):.0%} of the draft: {_where(first)}",
            *(f"“{one['quote']}”" for one in first["passages"][:2]),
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
