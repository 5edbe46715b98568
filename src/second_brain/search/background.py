"""Filling in vectors while nobody waits: on a server's thread, or in a process of its own.

Either uses one core, ends when nothing is left, and gives way to any other that is at work.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from second_brain.errors import BrainError
from second_brain.models.installed import encoder_for
from second_brain.search.view import SearchIndex
from second_brain.storage import files
from second_brain.storage.home import Home

VARIABLE = "BRAIN_BACKGROUND"
PATIENCE_SECONDS = 30
"""A pass that has shown no progress for so long is taken to have died."""
SETTLING_SECONDS = 2
"""Edits come in bursts."""


def start(search_index: SearchIndex) -> None:
    """Returns at once."""
    if os.environ.get(VARIABLE, "").lower() == "off":
        return
    sign = _sign_of_life(search_index.home)
    with suppress(OSError):
        if abs(time.time() - sign.stat().st_mtime) < PATIENCE_SECONDS:
            return
    with suppress(OSError):  # a disk that cannot be written
        sign.parent.mkdir(parents=True, exist_ok=True)
        sign.touch()
        if search_index.is_watching:
            threading.Thread(target=_on_thread, args=[search_index]).start()
        else:
            _detach(search_index.home)


def _on_thread(search_index: SearchIndex) -> None:
    threading.main_thread().join(SETTLING_SECONDS)
    _fill(search_index)


def _detach(home: Home) -> None:
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
    subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, home.root],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    ).returncode = 0  # it is not waited for


def _fill(search_index: SearchIndex) -> None:
    home = search_index.home
    sign = _sign_of_life(home)

    def give_way() -> None:
        raise BlockingIOError

    def is_wanted() -> bool:
        return home.exists() and threading.main_thread().is_alive()

    # After a failure the sign stays, so that the next try is not at once.
    with suppress(OSError, BrainError):
        if is_wanted():
            search_index.read(lambda view: None)  # the words come first
        if is_wanted() and (encoder := encoder_for(home)):
            from second_brain.search.filling import fill

            lock = home.lock("vectors")
            for _ in fill(search_index, encoder, lambda: files.locked(lock, give_way), threads=1):
                sign.touch()
                time.sleep(0.03)  # long enough for one who waits to take the lock
                if not is_wanted():
                    break
        sign.unlink()


def _sign_of_life(home: Home) -> Path:
    return home.lock("vectors").with_suffix(".busy")


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    _fill(SearchIndex(Home(Path(sys.argv[1])), watch=True))
