"""What the faults are done to: commands in processes of their own, and a brain's visible state."""

import multiprocessing
import multiprocessing.connection
import os
import runpy
import shutil
import tempfile
import threading
import time
from collections.abc import Mapping
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from second_brain.storage import warehouse
from second_brain.storage.home import Home

SAMPLE = Path(__file__).parents[3] / "data" / "sample"
CHILD = Path(__file__).with_name("child.py")
NOW = "2026-06-15T12:00:00"
PATIENCE_SECONDS = 400
# Each command is forked from a process that has done the imports, so faults land in the work.
PROCESSES = multiprocessing.get_context("forkserver" if os.name == "posix" else None)
PROCESSES.set_forkserver_preload(["dagster", "pandera.polars", "sqlalchemy", "alembic.command"])
REAPING = threading.Lock()
"""Starting a process polls all others. Of two threads that poll one, the second gets status 255."""


class BrokenPromiseError(AssertionError):
    """The product lost something, showed half a result, or did not recover."""


def require(is_kept: object, otherwise: str) -> None:
    if not is_kept:
        raise BrokenPromiseError(otherwise)


class Limits(NamedTuple):
    file_bytes: int | None = None
    """No file can grow past this."""
    renames: int | None = None
    """The process is killed just before it would put one more file in place."""
    counted_from: str | None = None
    """A file's name. Those renames are counted from when it is put in place."""


class Done(NamedTuple):
    status: int | None
    output: str
    seconds: float


class Command:
    """`brain …`, started at once."""

    def __init__(
        self,
        home: Home,
        *words: object,
        limits: Limits | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self._output, sink = PROCESSES.Pipe(duplex=False)
        line = [*map(str, words), "--dir", str(home.root)]
        environment = {**os.environ, "BRAIN_NOW": NOW, "BRAIN_DIR": str(home.root)}
        environment |= dict.fromkeys(("BRAIN_ENCODER", "BRAIN_READER", "BRAIN_BACKGROUND"), "off")
        environment |= {"BRAIN_STATE_DIR": str(home.root.with_name("state")), **(variables or {})}
        environment.pop("BRAIN_REPO", None)
        given = (line, environment, sink, *(limits or Limits()))
        self._process: BaseProcess = PROCESSES.Process(
            target=runpy.run_path, args=(str(CHILD), {"GIVEN": given})
        )
        with REAPING:
            self._process.start()
        sink.close()
        self._start = time.perf_counter()

    def is_running(self) -> bool:
        with REAPING:
            return self._process.is_alive()

    def next_line(self) -> str:
        with os.fdopen(self._output.fileno(), "rb", buffering=0, closefd=False) as output:
            return output.readline().decode(errors="replace")

    def wait(self, kill_after: float = PATIENCE_SECONDS) -> Done:
        if not multiprocessing.connection.wait([self._process.sentinel], kill_after):
            self._process.kill()
        with REAPING:
            self._process.join()
        os.set_blocking(self._output.fileno(), False)  # a child of its own may outlive it
        with self._output, os.fdopen(self._output.fileno(), "rb", closefd=False) as output:
            said = (output.read() or b"").decode(errors="replace")
        return Done(self._process.exitcode, said, time.perf_counter() - self._start)


def succeed(home: Home, *words: object, variables: Mapping[str, str] | None = None) -> Done:
    done = Command(home, *words, variables=variables).wait()
    require(done.status == 0, f"brain {words[0]} exited {done.status}: {done.output[-1500:]}")
    return done


class State(NamedTuple):
    """What a reader can see."""

    tables: dict[str, object]
    pages: dict[str, bytes]
    notes: dict[str, bytes]


def state(home: Home) -> State:
    return State(tables(home), _files(home.pages), _files(home.raw))


def tables(home: Home) -> dict[str, object]:
    """Each table's size and a hash of its rows, from one connection."""
    if not home.warehouse.exists():
        return {}
    with warehouse.connect(home) as connection:
        names = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        query = 'SELECT count(*), sum(hash(t::VARCHAR)) FROM "{}" t'
        return {name: connection.execute(query.format(name)).fetchone() for name in names}


def _files(folder: Path) -> dict[str, bytes]:
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


def differences(one: State, other: State) -> list[str]:
    pairs: list[tuple[Mapping[str, object], Mapping[str, object]]] = [
        (one.tables, other.tables),
        (one.pages, other.pages),
        (one.notes, other.notes),
    ]
    return [
        name
        for ours, theirs in pairs
        for name in sorted({*ours, *theirs})
        if ours.get(name) != theirs.get(name)
    ]


def copy(home: Home, into: Path) -> Home:
    """The same brain, in a new folder under `into`."""
    root = Path(tempfile.mkdtemp(dir=into)) / "brain"
    if home.root.exists():
        shutil.copytree(home.root, root)
    return Home(root)
