"""What each of the owner's answers means, as ledger entries. Nothing here writes them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from brain_schemas.ledger import Confirm, Decision, Dismiss, Forget, Reject, Tell
from second_brain.errors import BrainError, NotFoundError
from second_brain.profile import lookup, questions
from second_brain.profile.items import Item
from second_brain.profile.lookup import is_same, slot_named
from second_brain.profile.owner import in_force
from second_brain.profile.questions import BOTH, ELSE, KEEP, NEVER, NONE, OVER, TRUE
from second_brain.profile.resolved_profile import bylines, missing_posts, resolve_now
from second_brain.profile.told_dates import ONGOING, split_dates, told_period
from second_brain.profile.wording import period
from second_brain.storage import clock, ledger
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.text.credentials import without_credentials
from second_brain.text.shortening import one_line

Plan = Sequence[Decision | Forget]
E = TypeVar("E", bound=Decision | Forget)
MAX_VALUE = 5000
LISTS = ("skills", "tools", "themes", "topics", "clients")
"""Named in the plural, these take several values, with commas between."""


def tell(
    slot: str,
    value: str,
    *,
    also: bool = False,
    ended: bool = False,
    since: str | None = None,
    until: str | None = None,
) -> Tell:
    """Declare a value, or with `ended` that it is over. `also` keeps the slot's other values.

    A date is a year, a month or a day. An `until` that has come means that it is over.
    """
    slot, value = slot_named(slot), without_credentials(one_line(value))
    if slot in ("employer", "role", "location") and not (since or until):
        value, since, until = split_dates(value)
    if not 0 < len(value) <= MAX_VALUE:
        raise BrainError(f"A value has 1 to {MAX_VALUE:,} characters. Give one, in quotes.")
    today = clock.today()
    start, end = told_period(since).first if since else None, None
    if until and (ended or until.strip().lower() not in ONGOING):
        first, end = told_period(until)
        if ended and first > today:
            raise BrainError(f"{until} is still to come, so it is not over. Give an earlier date.")
        end = min(end, today) if ended else end
        ended = end <= today
    if start and start > today:
        raise BrainError(f"{since} is still to come. Tell the brain once it has begun.")
    if start and end and end < start:
        raise BrainError(f"It cannot end ({until}) before it begins ({since}). Swap the dates.")
    return Tell(slot=slot, value=value, also=also, ended=ended, since=start, until=end)


class Planner:
    """Turns answers into entries, against the profile as it stands."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.resolved = resolve_now(home)
        self.entries = ledger.read(home)

    def tell(self, slot: str, value: str, **options: Any) -> Plan:
        """Declare a value, or several of one of the `LISTS`. A name takes the place of another."""
        parts = [one for one in value.split(",") if one.strip()] if slot.lower() in LISTS else []
        told = [tell(slot, one, **options) for one in parts or [value]]
        for one in told:
            self._require_begun(one)
        return [*told, *self._other_names(told)]

    def _require_begun(self, told: Tell) -> None:
        """An end alone cannot come before the start that the owner announced or gave."""
        row = self._claim_of(told.slot, told.value) if told.until and not told.since else None
        if row and told.until and row.get("status") == "active" and told.until < row["valid_from"]:
            starts = (i for i in self._support(row["id"]) if i.event == "starts" or i.happened_on)
            if any(start.when == row["valid_from"] for start in starts):
                raise BrainError(
                    f"{row['value']} began on {row['valid_from']}. Give a later end. An earlier "
                    "time there is a fact of its own: add it with its start and its end."
                )

    def confirm(self, words: Sequence[str]) -> Plan:
        """Say yes to several ids, or to a slot and value. In a contradiction, to the newer side."""
        plan = [e for q in self._named(words) for e in self._answer(q, q["yes"], ())]
        return _side_by_side(plan)

    def reject(self, words: Sequence[str], *, ended: bool = False) -> Plan:
        """Say no: it was never true, or with `ended` that it was and is over."""
        asked = self._named(words)
        if not ended and not lookup.ID.fullmatch(words[0]):
            self._require_one_spell(asked[0]["id"])
        return [e for q in asked for e in self._answer(q, OVER if ended else q["no"], ())]

    def _require_one_spell(self, target: str) -> None:
        """A name does not say which of several times with that value was never true."""
        row = self._claims.get(target, {})
        facts = (one for one in self.resolved.resolution.facts if one["slot"] == row.get("slot"))
        spells = [one for one in facts if is_same(row["slot"], one["value"], row["value"])]
        if len(spells) > 1:
            listed = "; ".join(f"{one['id']} ({period(one) or 'current'})" for one in spells)
            raise BrainError(
                f"{row['value']} is there {len(spells)} times. Give the id of each that was "
                f"never true: {listed}."
            )

    def answer(self, target: str, verb: str, values: Sequence[str] = ()) -> Plan:
        """Answer with one of a question's verbs. `values` are picks, or the something else."""
        return self._answer(self.question(target), verb, values)

    def amend(self, target: str, value: str, since: str | None, until: str | None) -> Plan:
        """Strike a fact out, and declare what it should have said. Dates not given are kept."""
        row = self._claims.get(target)
        if not row or "status" not in row:
            raise NotFoundError(f"No fact has the id {target!r}.")
        slot, end = row["slot"], row["valid_to"]
        if end and not (until or row["is_end_known"]):
            raise BrainError(f"Nothing says when this ended. Give a date: it held until {end}.")
        told = tell(
            slot,
            value,
            also=self._has_peers(row),
            ended=row["status"] != "active",
            since=since or str(row["valid_from"]),
            until=until or (end and str(end)),
        )
        struck = [] if is_same(slot, told.value, row["value"]) else self._of_claim(row, NEVER)
        return [replace(entry, target=target) for entry in (*struck, told)]

    def change(self, target: str, value: str, since: str | None) -> Plan:
        """A fact was true, and then another took its place: today, or on the day given."""
        row = self._claims.get(target)
        if not since or not row or row.get("status") != "active":
            return self.answer(target, ELSE, [value])
        told = tell(row["slot"], value, also=self._has_peers(row), since=since)
        if is_same(told.slot, told.value, row["value"]):
            raise BrainError(f"That is what it says now. Give what {row['value']} changed to.")
        day = told.since
        if day and day < row["valid_from"]:
            if told_period(since).last < row["valid_from"]:
                raise BrainError(f"{row['value']} began on {row['valid_from']}. Give a later date.")
            day = told.since = row["valid_from"]
        ended = tell(told.slot, row["value"], ended=True, until=str(day))
        return [replace(entry, target=target) for entry in (ended, told)]

    def _has_peers(self, row: Row) -> bool:
        """Whether a fact is active beside another of its slot."""
        active = [one for one in self._claims.values() if one.get("status") == "active"]
        return row in active and sum(one["slot"] == row["slot"] for one in active) > 1

    @cached_property
    def _claims(self) -> dict[str, Row]:
        found = self.resolved.resolution
        return {row["id"]: row for row in (*found.facts, *found.candidates)}

    @cached_property
    def _rejected(self) -> dict[str, Row]:
        """What was rejected can still be named, to be confirmed after all."""
        return {
            entry.target: {"id": entry.target, "slot": entry.slot, "value": entry.value}
            | {"last_seen": entry.at.date()}
            for entry in in_force(self.entries)
            if isinstance(entry, Reject) and entry.target and entry.target.startswith("fact_")
        }

    def _named(self, words: Sequence[str]) -> list[Row]:
        if lookup.ID.fullmatch(words[0]):
            return [self.question(word) for word in dict.fromkeys(words)]
        return [questions.about_claim(lookup.claim_named(words, self._nameable))]

    @cached_property
    def _nameable(self) -> list[Row]:
        return lookup.current_first([*self._claims.values(), *self._rejected.values()])

    def _claim_of(self, slot: str, value: str) -> Row | None:
        rows = (row for row in self._nameable if row["slot"] == slot)
        return next((row for row in rows if is_same(slot, row["value"], value)), None)

    def _other_names(self, plan: Sequence[Decision]) -> list[Decision]:
        """The rules keep several names, so those that an answer replaces must be struck out."""
        affirmed = [one for one in plan if isinstance(one, Tell | Confirm) and not one.ended]
        given = [one for one in affirmed if one.slot == "name"]
        return [
            replace(entry, target=row["id"])
            for row in self._claims.values()
            if (row["slot"], row.get("status")) == ("name", "active")
            and given
            and not any(one.also or is_same("name", row["value"], one.value) for one in given)
            for entry in self._of_claim(row, NEVER)
        ]

    def question(self, target: str) -> Row:
        """The question with an id, or the one that can be asked of a fact or candidate."""
        target, found = target.strip("` "), self.resolved.resolution
        if row := self._claims.get(target) or self._rejected.get(target):
            return questions.about_claim(row)
        if target in (f"ask_{slot}" for slot in questions.BASICS | questions.PROPOSALS):
            return questions.about_slot(target.removeprefix("ask_"), found, bylines(self.home))
        for row in found.contradictions:
            if row["id"] == target:
                if row["status"] != "open":
                    raise BrainError(f"{target} is settled already ({row['resolution']}).")
                return questions.about_conflict(row) | {"conflict": row}
        for edit in questions.open_edits(self.entries):
            if edit.id == target:
                return questions.about_edit(edit) | {"is_removed": edit.removed}
        for post in questions.open_missing(missing_posts(self.home), self.entries):
            if post["id"] == target:
                return questions.about_missing(post)
        raise NotFoundError(f"No fact or question has the id {target!r}. See `brain review`.")

    def _answer(self, question: Row, verb: str, values: Sequence[str]) -> Plan:
        target, kind = question["id"], question["kind"]
        if verb not in question["verbs"]:
            choices = ", ".join(question["verbs"])
            raise BrainError(f"{target} cannot be answered with {verb!r}. It takes: {choices}.")
        if verb == ELSE and not values:
            raise BrainError(f"Say what it is: brain answer {target} {ELSE} VALUE")
        if values and verb != ELSE and not question["picks"]:
            raise BrainError(f"{verb} takes no value. To give one, answer {ELSE}.")
        if kind == "missing":  # the next run or commit erases a forgotten one
            keep = Dismiss(target=target, slot="post", value="", document_id=target)
            return [keep if verb == KEEP else Forget(target=target, ids=[target])]
        if kind == "contradiction":
            plan = self._of_conflict(question["conflict"], verb, values)
        elif kind == "edit":
            plan = self._of_edit(question, verb, values)
        elif kind in ("basic", "proposal"):
            plan = self._of_picks(question, verb, values)
        else:
            row = self._claims.get(target) or self._rejected[target]
            if row.get("status") == "superseded" and verb in (TRUE, OVER):
                raise BrainError(
                    f"{row['value']} is over already. If it is true again, or to give its dates, "
                    f"use `brain tell {row['slot']} VALUE`."
                )
            plan = self._of_claim(row, verb, values)
        return [replace(entry, target=entry.target or target) for entry in _side_by_side(plan)]

    def _of_claim(self, row: Row, verb: str, values: Sequence[str] = ()) -> list[Decision]:
        slot, value, support = row["slot"], row["value"], self._support(row["id"])
        # A decision about one document's claim is forgotten with that document.
        documents = {item.document_id for item in support} - {None}
        about: Row = {"slot": slot, "value": value}
        about["document_id"] = documents.pop() if len(documents) == 1 else None
        is_active = row.get("status") == "active"
        if verb == ELSE:
            # It takes this one's place, and no other's.
            told = [tell(slot, one, also=self._has_peers(row)) for one in values]
            if any(is_same(slot, one.value, value) for one in told):
                return [*told]
            return [*self._of_claim(row, OVER if is_active else NEVER), *told]
        if verb == NEVER:
            began: date = row.get("valid_from") or row["last_seen"]
            others = [
                fact
                for fact in self.resolved.resolution.facts
                if fact["id"] != row["id"]
                and fact["slot"] == slot
                and is_same(slot, fact["value"], value)
            ]
            was_true = any((fact["valid_to"] or date.max) <= began for fact in others)
            later = (fact["valid_from"] for fact in others if fact["valid_from"] > began)
            since = min((item.when for item in support), default=None) if was_true else None
            return [Reject(since=since, until=min(later, default=None), **about)]
        # Confirming one of two jobs keeps the other.
        return [Confirm(also=is_active, ended=verb == OVER, **about)]

    def _of_conflict(self, row: Row, verb: str, values: Sequence[str]) -> list[Decision]:
        slot, new, old = row["slot"], row["new_value"], self._claims[row["fact_id"]]
        if not new:
            return self._of_claim(old, verb, values)
        if verb == ELSE:
            return [tell(slot, value) for value in values]
        if verb == TRUE:
            return [Reject(slot=slot, value=new, since=row["old_seen"]), *self._of_claim(old, TRUE)]
        newer = Confirm(slot=slot, value=new, also=verb == BOTH)
        if verb == OVER:
            return [newer]
        return [*self._of_claim(old, TRUE if verb == BOTH else NEVER), newer]

    def _of_edit(self, question: Row, verb: str, values: Sequence[str]) -> list[Decision]:
        slot, value = question["slot"], question["value"]
        if question["is_removed"] and (row := self._claim_of(slot, value)):
            return self._of_claim(row, verb, values)
        if verb == ELSE:
            return [tell(slot, one) for one in values]
        if verb == NEVER or question["is_removed"]:
            return [Dismiss(slot=slot, value=value)]
        return [tell(slot, value, ended=verb == OVER)]

    def _of_picks(self, question: Row, verb: str, values: Sequence[str]) -> list[Decision]:
        slot, offered = question["slot"], question["picks"]
        if verb == NONE:
            return [Dismiss(slot=slot, value="")]
        if question["kind"] == "proposal" and verb == ELSE:
            values = [part for value in values for part in value.split(",") if part.strip()]
        told = [tell(slot, value) for value in values if verb == ELSE]
        chosen = [] if verb == ELSE else _picks(offered, values)
        rows = []
        for pick in chosen:
            if (row := self._claims.get(pick["id"])) and row["slot"] == slot:
                rows.append(row)
            else:  # a byline for a name, or a topic for a theme
                told.append(tell(slot, pick["value"]))
        if verb in (OVER, NEVER):
            return [replace(e, target=row["id"]) for row in rows for e in self._of_claim(row, verb)]
        plan = [*told, *(replace(e, also=False) for row in rows for e in self._of_claim(row, TRUE))]
        return plan + self._other_names(plan)

    def _support(self, target: str) -> list[Item]:
        citations = self.resolved.resolution.citations
        cited = {one["evidence_id"] for one in citations if one["subject_id"] == target}
        return [item for item in self.resolved.items if item.id in cited]


def _side_by_side(plan: list[E]) -> list[E]:
    """Values that are affirmed in one answer do not replace each other."""
    seen = set()
    for entry in plan:
        if isinstance(entry, Tell | Confirm) and not entry.ended:
            entry.also |= entry.slot in seen
            seen.add(entry.slot)
    return plan


def _picks(offered: list[Row], choices: Sequence[str]) -> list[Row]:
    """Each choice is a number, several with commas between, an id or a value. None is the first."""
    single = [
        part
        for one in choices
        for part in (re.findall(r"\d+", one) if re.fullmatch(r"[\d, ]+", one) else [one])
    ]
    return [_pick(offered, one) for one in dict.fromkeys(single)] or offered[:1]


def _pick(offered: list[Row], choice: str) -> Row:
    for number, pick in enumerate(offered, 1):
        if choice.casefold() in (str(number), pick["id"], pick["value"].casefold()):
            return pick
    numbers = f"a number from 1 to {len(offered)}" if len(offered) > 1 else "1"
    raise BrainError(f"{choice!r} is not on offer. Give {numbers}, or an answer of your own.")
