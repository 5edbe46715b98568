import json
import random
import shutil
from datetime import datetime, timedelta

import pytest

from brain_schemas.ledger import Forget, Tell, Unforget
from second_brain.storage import ledger
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out


@pytest.fixture
def write(monkeypatch):
    def write(home, at, name, entry=None, **fields):
        with monkeypatch.context() as patch:
            patch.setenv("BRAIN_NOW", at)
            return ledger.append(home, entry or Tell(slot="goal", value=name, **fields))

    monkeypatch.setenv("BRAIN_NOW", "2026-06-01")
    return write


@pytest.fixture
def other(tmp_path):
    made = Home(tmp_path / "other")
    lay_out(made)
    return made


def merge(source, target):
    for path in source.ledger.glob("*.jsonl"):
        copy = target.ledger / path.name
        if not copy.exists() or copy.stat().st_size < path.stat().st_size:
            shutil.copy(path, copy)


def names(home):
    return "".join(entry.value for entry in ledger.read(home))


def days(home):
    return [str(entry.at.date()) for entry in ledger.read(home)]


def test_a_fast_clock_neither_reorders_nor_dates_the_future(home, write):
    write(home, "2027-05-01", "a")
    assert days(home) == ["2026-06-01"]
    write(home, "2026-05-02", "b")
    assert (names(home), days(home)) == ("ab", ["2026-05-02"] * 2)


def test_a_slow_clock_does_not_redate_what_came_before(home, write):
    for at, name in [("2026-01-01", "a"), ("2026-02-01", "b"), ("1970-01-01", "c")]:
        write(home, at, name)
    assert (names(home), days(home)) == ("abc", ["2026-01-01", "2026-02-01", "2026-02-01"])


def test_writes_that_never_met_go_by_the_clock_even_after_a_fast_one(home, other, write):
    write(home, "2030-01-01", "a")
    merge(home, other)
    for name in "bcd":
        write(home, "2026-05-01", name)
    write(other, "2026-05-05", "e")
    merge(other, home)
    assert names(home) == "abcde"


def test_a_forget_follows_a_merged_undo_though_the_last_line_is_erased(home, other, write):
    write(other, "2030-01-01", "a", Unforget(target="doc"))
    write(other, "2030-01-02", "secret", document_id="doc")
    merge(other, home)
    write(home, "2026-05-01", "b", Forget(target="doc", ids=["doc"]))
    ledger.erase(home, {"doc"})
    assert ledger.forgotten(home) == {"doc"}
    assert not any("secret" in path.read_text() for path in home.ledger.glob("*.jsonl"))


def test_the_first_formats_entries_keep_their_place(home, write):
    told = {"type": "tell", "slot": "goal"}
    lines = [
        json.dumps({"v": 1, "id": name, "at": f"{day}T00:00:00.000000", "value": name} | told)
        for name, day in [("a", "2030-01-01"), ("b", "2026-03-01")]
    ]
    (home.ledger / "old.jsonl").write_text("\n".join(lines) + '\n{"v": 1, "id": "cut')
    write(home, "2026-01-01", "c")
    assert names(home) == "abc"


@pytest.mark.parametrize("seed", range(10))
def test_every_write_follows_all_that_its_machine_had_seen(home, other, write, seed):
    chance, seen = random.Random(seed), {}
    for _ in range(30):
        here, there = chance.sample([home, other], 2)
        if chance.random() < 0.3:
            merge(there, here)
        before = {entry.id for entry in ledger.read(here)}
        at = datetime(2026, 6, 1) + timedelta(days=chance.randint(-400, 400))
        seen[write(here, at.isoformat(), "x").id] = before
    merge(home, other)
    merge(other, home)
    assert ledger.read(home) == ledger.read(other)
    order = [entry.id for entry in ledger.read(home)]
    assert all(seen[one] <= set(order[:place]) for place, one in enumerate(order))
    assert days(home) == sorted(days(home))
    assert days(home)[-1] <= "2026-06-01"
