"""The gazetteer: which names are places, and which place lies within which.

Both tables map a folded name to `>another name` (an alias), `=CODE` (it is that country or
state), or the codes of the areas that hold a place of that name, likeliest first, with a `+`
from 100,000 people and another from 500,000.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from second_brain.text.words import fold_name

GEONAMES = Path(__file__).with_name("geonames.tsv")
REGIONS = Path(__file__).with_name("regions.tsv")
COMPASS = (
    r"(?:(?:north|south)[ -]?(?:east|west)(?:ern)?|(?:north|south|east|west)(?:ern)?"
    r"|central|upstate|downtown|rural|coastal|inner|outer|mid)"
)
PART_OF = re.compile(rf"^{COMPASS}(?: of)? ")
SURROUNDINGS = re.compile(
    r"^(?:the )?(?:greater |metro )?|(?: metro(?:politan)?)? (?:area|region)$"
)


class Place(NamedTuple):
    key: str
    name: str
    within: tuple[str, ...]
    """Codes of the areas where it may lie, such as `US.WA`."""
    code: str = ""
    """Its own code, for a country or a state."""
    whole: str = ""
    """What it is a part of: `london`, for South London."""
    size: int = 2
    """0 for a town, 1 for a city, 2 for a large city or more."""


def rows(table: Path) -> dict[str, str]:
    lines = table.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if line and line[0] != "#")


@cache
def _table() -> dict[str, str]:
    return rows(GEONAMES) | rows(REGIONS)


def _named(name: str) -> Place | None:
    name = name if name in _table() else SURROUNDINGS.sub("", name)
    entry = _table().get(name) or _table().get(name := re.sub("^st ", "saint ", name))
    if entry is None:
        whole = _named(PART_OF.sub("", name, count=1)) if PART_OF.match(name) else None
        return whole and Place(name, name, whole.within, whole=whole.key)
    if entry[0] == ">":
        return _named(entry[1:])
    if entry[0] == "=":
        return Place(name, name, (entry[1:],), code=entry[1:])
    size = 2 if name in _regions() else entry.count("+")
    return Place(name, name, tuple(entry.rstrip("+").split()), size=size)


def areas(name: str) -> list[str]:
    """The codes that the words after a town's comma may stand for: `WA`, `Kent`, `Spain`."""
    found = _named(fold_name(name))
    codes = list(found.within) if found else []
    letters = name.strip().replace(".", "").upper()
    if len(letters) == 2 and f"=US.{letters}" in _states():
        codes.insert(0, f"US.{letters}")
    return codes


def is_area(name: str) -> bool:
    """Whether it is a country, a state or a region, and so may follow a town's comma."""
    found = _named(fold_name(name))
    if found and (found.code or found.whole or found.name in {*_regions(), "new york city"}):
        return True
    return f"=US.{name.replace('.', '')}" in _states()


@cache
def _states() -> frozenset[str]:
    return frozenset(entry for entry in _table().values() if entry.startswith("=US."))


def _inside(area: str, other: str) -> bool:
    return area == other or area.startswith(f"{other}.")


@lru_cache(maxsize=4096)
def find(value: str) -> Place | None:
    """The place that `Leeds`, `Western Australia` or `Portland, Maine` names, if any."""
    first, *rest = value.split(",")
    name = fold_name(first)
    place = _named(name)
    stated = areas(rest[0]) if rest else []
    if not stated:
        return place
    if place is None:
        return Place(name, name, tuple(stated))
    fitting = [a for a in place.within if any(_inside(a, s) or _inside(s, a) for s in stated)]
    if fitting and fitting[0] == place.within[0]:
        return place._replace(within=tuple(fitting))
    within = tuple(fitting or stated)
    return Place(f"{place.name}, {within[0].lower()}", place.name, within)


def lies_within(specific: Place, vague: Place) -> bool:
    if specific.key == vague.key:
        return False
    if vague.key in (specific.whole, specific.name) and not vague.code:
        return True
    if vague.code:
        return any(_inside(area, vague.code) for area in specific.within)
    if specific.code:
        return False
    # No table lists the towns of a county or of "northern Spain": sharing the area must do.
    is_region = vague.name in _regions() or bool(vague.whole and _table()[vague.whole][0] == "=")
    is_town = specific.name not in _regions() and not specific.whole
    return is_region and is_town and not set(specific.within).isdisjoint(vague.within)


@cache
def _regions() -> frozenset[str]:
    return frozenset(name for name, entry in rows(REGIONS).items() if entry[0] not in ">=")
