"""A Mendix model, read straight from its `.mpr`. Nothing here ever writes to it."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import bson

from second_brain.errors import BrainError
from second_brain.project.anchors.symbols import word_set
from second_brain.storage.ids import digest

Bson = dict[str, Any]

MEMBER_LISTS = ("Attributes", "Values", "Parameters", "Images", "Icons")
TOP_LISTS = ("Entities", "Associations", "CrossAssociations", "ModuleRoles")
# The System module is in no file, so what its entities pass on is listed here.
SYSTEM_ATTRIBUTES = word_set(
    "Name Password LastLogin Blocked BlockedSince Active FailedLogins WebServiceUser IsAnonymous "
    "FileID DeleteAfterDownload Contents HasContents Size PublicThumbnailPath EnableCaching"
)
LAYOUT = word_set(
    "Documentation Location RelativeMiddlePoint Size Line CanvasWidth CanvasHeight Appearance "
    "OriginConnectionIndex DestinationConnectionIndex OriginBezierVector DestinationBezierVector "
    "ParentConnection ChildConnection"
)


class UnreadableModelError(BrainError):
    """The file is damaged, locked, or not there in full."""


class Element(NamedTuple):
    name: str
    """Qualified, as in `Sales.Order.Total`."""
    kind: str
    """`Entity`, `Microflow`, `Page`, `Attribute`, …"""
    document: Bson

    @property
    def id(self) -> bytes:
        """Stays the same through a rename."""
        return bytes(self.document["$ID"])

    @property
    def documentation(self) -> str:
        return str(self.document.get("Documentation") or "")

    def properties(self) -> dict[str, list[str]]:
        """Its settings and those of each attribute or value, less layout and documentation."""
        own = {key: value for key, value in self.document.items() if key not in MEMBER_LISTS}
        members = (one for key in MEMBER_LISTS for one in self.document.get(key) or ())
        named = {one["Name"]: one for one in members if isinstance(one, dict) and "Name" in one}
        return {name: list(_flat(name, one)) for name, one in {self.name: own, **named}.items()}

    @property
    def parent(self) -> str:
        """The entity that an entity specialises."""
        holder = self.document.get("MaybeGeneralization") or self.document.get("Generalization")
        return str(holder.get("Generalization", "")) if isinstance(holder, dict) else ""

    @property
    def fingerprint(self) -> str:
        return digest(bson.encode(self.document))


class Model:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._elements: dict[str, dict[str, Element]] = {}
        self._children: dict[bytes, list[bytes]] = {}
        rows = self._query("SELECT UnitID, ContainerID, ContainmentName FROM Unit")
        for unit, container, _ in rows:
            if unit != container:  # the root contains itself
                self._children.setdefault(container, []).append(unit)
        units = [unit for unit, _, containment in rows if containment == "Modules"]
        self._module_units = {
            str(document.get("Name")): (unit, document) for unit, document in self._read(units)
        }

    @property
    def modules(self) -> list[str]:
        return sorted(self._module_units)

    @property
    def version(self) -> str:
        return str(self._query("SELECT _ProductVersion FROM _MetaData")[0][0])

    @property
    def marketplace_modules(self) -> dict[str, str]:
        """Their versions, by name."""
        return {
            name: str(document.get("AppStoreVersion", ""))
            for name, (_, document) in sorted(self._module_units.items())
            if document.get("FromAppStore")
        }

    def elements(self, module: str) -> dict[str, Element]:
        """Everything in a module, by qualified name. Only that module's units are decoded."""
        if module in self._module_units and module not in self._elements:
            self._elements[module] = {one.name: one for one in self._list(module)}
        return self._elements.get(module, {})

    def everything(self) -> Iterator[Element]:
        for module in self.modules:
            yield from self.elements(module).values()

    def find(self, name: str) -> Element | None:
        """An element, or an attribute that an entity inherits."""
        owner, _, member = name.rpartition(".")
        for candidate in (name, *(f"{entity}.{member}" for entity in self.ancestry(owner))):
            if found := self.elements(candidate.partition(".")[0]).get(candidate):
                return found
        return None

    def ancestry(self, entity: str) -> list[str]:
        found = [entity]
        while element := self.elements(found[-1].partition(".")[0]).get(found[-1]):
            if not element.parent or element.parent in found:
                break
            found.append(element.parent)
        return found[1:]

    def is_from_system(self, name: str) -> bool:
        owner, _, member = name.rpartition(".")
        is_inherited = any(entity.startswith("System.") for entity in self.ancestry(owner))
        return name.startswith("System.") or (is_inherited and member in SYSTEM_ATTRIBUTES)

    def _list(self, module: str) -> Iterator[Element]:
        unit, document = self._module_units[module]
        yield Element(module, "Module", document)
        units = list(self._children.get(unit, ()))
        for one in units:
            units += self._children.get(one, ())
        for _, document in self._read(units):
            if document.get("Name") and document["$Type"] != "Projects$Folder":
                yield from _with_members(module, document)
            else:
                for item in _items(document, TOP_LISTS):
                    yield from _with_members(module, item)

    def _read(self, units: list[bytes]) -> Iterator[tuple[bytes, Bson]]:
        try:
            with closing(self._connect()) as database:
                for unit in units:
                    yield unit, bson.decode(self._contents(database, unit))
        except (sqlite3.Error, OSError, ValueError, TypeError, bson.errors.BSONError) as error:
            raise self._unreadable(error) from None

    def _contents(self, database: sqlite3.Connection, unit: bytes) -> bytes:
        if self._is_one_file:
            query = "SELECT Contents FROM Unit WHERE UnitID = ?"
            return bytes(database.execute(query, (unit,)).fetchone()[0])
        guid = str(uuid.UUID(bytes_le=unit))
        folder = self.path.parent / "mprcontents" / guid[:2] / guid[2:4]
        return (folder / f"{guid}.mxunit").read_bytes()

    @cached_property
    def _is_one_file(self) -> bool:
        return ("Contents",) in self._query("SELECT name FROM pragma_table_info('Unit')")

    def _query(self, query: str) -> list[Any]:
        try:
            with closing(self._connect()) as database:
                return database.execute(query).fetchall()
        except sqlite3.Error as error:
            raise self._unreadable(error) from None

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True, timeout=1)

    def _unreadable(self, error: Exception) -> UnreadableModelError:
        return UnreadableModelError(f"{self.path.name} cannot be read ({error})")


def _with_members(owner: str, document: Bson) -> Iterator[Element]:
    name = f"{owner}.{document['Name']}"
    yield Element(name, document["$Type"].partition("$")[2].removesuffix("Impl"), document)
    flow = _items(document.get("ObjectCollection") or {}, ("Objects",))  # for its parameters
    for member in (*_items(document, MEMBER_LISTS), *flow):
        yield from _with_members(name, member)


def _items(document: Bson, keys: tuple[str, ...]) -> list[Bson]:
    # An array starts with a number that is no item.
    listed = (item for key in keys for item in document.get(key) or ())
    return [item for item in listed if isinstance(item, dict) and item.get("Name")]


def _flat(name: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for key in sorted(value.keys() - LAYOUT):
            yield from _flat(f"{name}.{key}", value[key])
    elif isinstance(value, list):
        for item in value[1:]:  # after the array's marker
            yield from _flat(name, item)
    elif value not in (None, "") and not isinstance(value, bytes):  # ids differ between copies
        yield f"{name} = {' '.join(str(value).split())}"
