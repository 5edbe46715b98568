"""A small repository with a project brain, as the working directory."""

import subprocess
import sys
from pathlib import Path

import pytest

from second_brain.storage.git import git

ORDERS = '''\
import datetime


class Order:
    """An order."""

    def total(self):
        return sum(self.lines)


def refund(order):
    return -order.total()
'''


class Repo:
    orders = ORDERS
    statement = (
        "In the context of billing, facing rounding errors, we decided for integer cents and "
        "against floats, to achieve exact totals, accepting conversions at the edges."
    )

    def __init__(self, root, brain):
        self.root = root
        self._brain = brain

    def __call__(self, *words):
        return self._brain("project", *words)

    def process(self, *words, **options):
        command = [Path(sys.executable).with_name("brain"), "project", *words]
        return subprocess.run(command, capture_output=True, check=False, **options)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def add(self, name, text):
        self.write(name, self.read(name) + text)

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def git(self, *words):
        return git(self.root, *words).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("-c", "core.hooksPath=none", "commit", "-qm", "Change")

    def capture(self, note, *anchors):
        return self("capture", note, *(f"--anchor={one}" for one in anchors), "--json").json["id"]

    def promote(self, note, to, *anchors, options=()):
        return self("promote", self.capture(note, *anchors), "--to", to, *options)

    def findings(self):
        return self("check", "--json").json["findings"]


@pytest.fixture
def bare(tmp_path, monkeypatch, brain):
    """A git repository with one module, and no project brain."""
    found = Repo(tmp_path / "shop", brain)
    found.write("shop/orders.py", ORDERS)
    found.git("init", "-q")
    monkeypatch.chdir(found.root)
    for name in ("GITHUB_ACTIONS", "GITHUB_BASE_REF", "CLAUDE_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
    return found


@pytest.fixture
def repo(bare):
    assert bare("init").status == 0
    bare.commit()
    return bare
