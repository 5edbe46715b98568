"""Events told again: "in 2018 I left Acme" does not mean on New Year's Day."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from operator import attrgetter

from brain_schemas.slots import SLOTS
from second_brain.profile.items import Item
from second_brain.profile.names import is_short_for

FIRST_HAND = timedelta(days=90)
"""An event told within this time is dated well enough."""
ROUGHNESS = timedelta(days=365)
WHEN = attrgetter("when")


def redate(items: list[Item], key: Callable[[Item], str]) -> list[Item]:
    """Fit each retold start or ending to what was written at the time."""
    first_hand: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.is_quoted and SLOTS[item.slot].holds_one and not _is_retold(item):
            first_hand[item.slot].append(item)
    for witnesses in first_hand.values():
        witnesses.sort(key=WHEN)
    return [
        item._replace(happened_on=_day(item, first_hand[item.slot], key))
        if item.slot in first_hand and _is_retold(item)
        else item
        for item in items
    ]


def _is_retold(item: Item) -> bool:
    is_change = item.is_quoted and item.event in ("starts", "ends")
    return is_change and item.seen - item.when > FIRST_HAND


def _day(retold: Item, witnesses: list[Item], key: Callable[[Item], str]) -> date:
    first = bisect_right(witnesses, retold.when - ROUGHNESS, key=WHEN)
    is_a_year = (retold.when.month, retold.when.day) == (1, 1)  # and so may mean its last day
    beyond = bisect_left(witnesses, retold.when + ROUGHNESS + FIRST_HAND * is_a_year, key=WHEN)
    told = [w for w in witnesses[first:beyond] if w.event == retold.event]
    if days := [w.when for w in told if _is_same(w, retold, key)]:
        return min(days)
    near = [w for w in witnesses[first:beyond] if w.seen < retold.seen]
    same = [w for w in near if key(w) == key(retold)]
    # It cannot have happened while the state before it was still being written of.
    before = same if retold.event == "ends" else [w for w in near if key(w) != key(retold)]
    states = ("holds", "starts") if retold.event == "ends" else ("holds",)
    last = max((w.when for w in before if w.event in states), default=date.min)
    is_replaced = retold.event == "starts" and any(w.when <= last for w in same)
    return retold.when if is_replaced else max(retold.when, last + timedelta(days=1))


def _is_same(witness: Item, retold: Item, key: Callable[[Item], str]) -> bool:
    """Years later, Harbour Works is just Harbour."""
    is_short = retold.slot == "employer" and is_short_for(key(retold), key(witness))
    return is_short or key(witness) == key(retold)
