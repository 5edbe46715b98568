"""Imports give the same tables in any order, and however often."""

import random
import shutil
from pathlib import Path

import pytest

from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

PARTS = sorted((Path(__file__).parents[2] / "data" / "sample").iterdir())


def tracked(home):
    return {path: path.read_bytes() for path in home.published.rglob("*.jsonl")}


@pytest.mark.parametrize("seed", range(3))
def test_import_order_does_not_matter(load, tmp_path, seed):
    other = Home(tmp_path / "other")
    lay_out(other)
    for part in random.Random(seed).sample(PARTS, len(PARTS)):
        shuffled = load(part, into=other)
    at_once = load(*PARTS)
    assert shuffled.documents == at_once.documents
    assert shuffled.declarations == at_once.declarations
    assert shuffled.imports == at_once.imports


def test_importing_twice_changes_nothing(load, home):
    first, stored = load(*PARTS), tracked(home)
    shutil.rmtree(home.cache)
    second = load(*reversed(PARTS))
    assert (second.report.files_read, tracked(home)) == (0, stored)
    assert (second.documents, second.imports) == (first.documents, first.imports)
