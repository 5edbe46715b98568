"""From a reader's answer to ledger entries: only what the author's own words bear out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from itertools import filterfalse
from typing import NamedTuple, cast, get_args

from brain_schemas.ledger import Observation, Reading
from brain_schemas.slots import SLOTS
from brain_schemas.vocabulary import Event
from second_brain.profile.observations import FLAGS, MAX_VALUE, NOTICE, is_line
from second_brain.profile.reading import prompt
from second_brain.profile.reading.answers import ProposedClaim, parse
from second_brain.profile.reading.excerpts import Excerpt
from second_brain.profile.support import is_said
from second_brain.profile.vetting import fault
from second_brain.text.quoting import is_borrowed
from second_brain.text.sentences import marks
from second_brain.text.shortening import shortened

MANY = 20
"""A reader that finds nothing in so many passages is not trusted over the grammar."""
SCARE_QUOTES = 4
"""Fewer words than this in quotation marks are a title or a name, and no one's speech."""
DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")


class CheckedAnswer(NamedTuple):
    entries: list[Observation | Reading]
    """Empty where the answer is nonsense."""
    refusals: list[str]
    """Each claim that was turned down, and why."""


def check(answer: str, batch: list[Excerpt], observer: str, newest_post: datetime) -> CheckedAnswer:
    numbered = dict(enumerate(prompt.in_order(batch), 1))
    claims, nothing_in = parse(answer)
    found: dict[int, list[Observation]] = defaultdict(list)
    refused: list[int] = []
    refusals: list[str] = []
    quoted: set[int] = set()
    for claim in claims:
        excerpt = numbered.get(claim.number)
        quotes = list(_quotes(claim.quote, excerpt)) if excerpt else []
        quoted.update([claim.number] if quotes else [])
        observed = excerpt and _observation(claim, quotes, excerpt, observer)
        if not observed:
            refused.append(claim.number)
            refusals.append(_refusal(claim, quotes))
        elif observed not in found[claim.number]:
            found[claim.number].append(observed)
    empty = (nothing_in or set()) & numbered.keys()
    if 2 * len(quoted | empty) < len(batch) and len(refused) >= len(claims) - len(refused):
        return CheckedAnswer([], refusals)
    is_trusted = bool(found) or len(batch) < MANY
    # An answer with no last line may have stopped short of the later passages.
    last = max(quoted) if nothing_in is None else len(batch)
    entries: list[Observation | Reading] = []
    for number, excerpt in list(numbered.items())[:last]:
        is_answered = number in found or number in empty
        entries += found.get(number, [])
        entries.append(
            Reading(
                document_id=excerpt.post.id,
                observer=observer,
                passage_id=excerpt.id,
                marks=excerpt.marks,
                title_marks=marks(excerpt.post.title or ""),
                is_complete=is_trusted and is_answered and number not in refused,
                newest_post=newest_post,
            )
        )
    return CheckedAnswer(entries, refusals)


def _refusal(claim: ProposedClaim, quotes: list[str]) -> str:
    reason = "is not in the passage, in the author's own words"
    if quotes:
        found = fault(claim.slot, claim.value, claim.event, quotes[0], is_bio=False)
        reason = found.rpartition(". ")[0] if found else "is given with no known slot or event"
    return f"{shortened(f'{claim.slot}: {claim.value}', 80)} (its quote {reason})"


def _quotes(words: str, excerpt: Excerpt) -> Iterator[str]:
    """Each run of whole sentences that has these words, shortest first, and then the title."""
    parts = [
        re.findall(r"[^\W_]+", part) for part in re.split(r"\.{3}|…", words[:1500], maxsplit=2)
    ]
    pattern = ".*?".join(r"[\W_]*+".join(part) for part in parts if part)
    if not pattern:
        return
    post, search = excerpt.post, re.compile(pattern, re.IGNORECASE | re.DOTALL).search
    if match := search(post.text, *excerpt.span):
        if len(words.split()) >= SCARE_QUOTES and is_borrowed(post.text, *match.span()):
            return
        spans = [post.spans[position] for position in excerpt.positions]
        starts = [start for start, _ in spans if start <= match.start()]
        ends = [end for _, end in spans if end >= match.end()]
        yield from sorted((post.text[start:end] for start in starts for end in ends), key=len)
    if post.title and search(post.title):
        yield post.title


def _observation(
    claim: ProposedClaim, quotes: list[str], excerpt: Excerpt, observer: str
) -> Observation | None:
    slot, event, post = claim.slot, claim.event, excerpt.post
    if slot not in SLOTS or event not in get_args(Event):
        return None
    value = "" if event == "signal" else claim.value
    may_be_unnamed = SLOTS[slot].holds_one and event in ("ends", "signal")
    if not (is_line(value, MAX_VALUE) if value else may_be_unnamed):
        return None
    is_faulty = partial(fault, slot, value, event, is_bio=post.is_about)
    quote = next(filterfalse(is_faulty, quotes), None)
    if quote is None:
        # "So I quit" is news of an ending, though the name was given elsewhere.
        is_news = value and may_be_unnamed and "news" in claim.flags
        return (
            _observation(claim._replace(value=""), quotes, excerpt, observer) if is_news else None
        )
    subject = claim.subject if slot == "stance" and is_line(claim.subject, MAX_VALUE) else ""
    is_shown = subject and is_said("topic", subject, f"{post.title} {excerpt.text}")
    flags = [flag for flag in FLAGS if flag in claim.flags]
    return Observation(
        document_id=post.id,
        observer=observer,
        slot=slot,
        value=value,
        event=cast(Event, event),
        quote=quote,
        happened_on=_day(claim.date, post.published_at.date()) if event != "holds" else None,
        is_alongside="also" in claim.flags,
        story_id=post.story_id,
        published_at=post.published_at,
        subject=subject if is_shown else None,
        flags=flags,
        passage_id=excerpt.id,
    )


def _day(given: str, published: date) -> date | None:
    """The first day of what was given. The post's own year or month says no more than its date."""
    if (match := DATE.fullmatch(given)) and not published.isoformat().startswith(given):
        with suppress(ValueError):
            day = date(*(int(part or 1) for part in match.groups()))
            return day if day <= published + NOTICE else None
    return None
