"""What else waits for the owner: marked memories, conflicts, staged notes and queued posts."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from second_brain.errors import BrainError
from second_brain.project.repository import find_project
from second_brain.recall.memories import Memories
from second_brain.recall.memory_scan import SCANNED_FILES
from second_brain.search.changes import identity
from second_brain.storage import cache, clock
from second_brain.storage.home import Home
from second_brain.text.amounts import counted, first_few
from second_brain.text.shortening import one_line
from second_brain.vault.conflicts import COPY_MARK, any_original_of
from second_brain.vault.opened_folder import opened_folder
from second_brain.vault.places import RAW, WIKI, places, walk

NAMED = 3


def waiting(home: Home, cwd: Path, memories: Callable[[], Memories]) -> list[str]:
    """A line for each. A fault in one is for that part's own command to report."""
    lines = []
    of_brain = [partial(line_of, home) for line_of in (_absent_memories, _conflicts)]
    others = [partial(_staged, cwd), partial(_queued, home)]
    for line_of in (partial(_marked, memories), *of_brain, *others):
        with suppress(BrainError, OSError):
            lines.append(line_of())
    return [line for line in lines if line]


def _marked(memories: Callable[[], Memories]) -> str | None:
    known = memories()
    if not (marked := [note.id for note in known.standing if note.path in known.rivals]):
        return None
    named = ", ".join(first_few(marked, NAMED))
    return (
        f"{counted(len(marked), 'memory', 'memories')} may be outdated ({named}). "
        "Ask the owner, then `retire` or `keep` each with the `memories` tool. They can also use "
        "`brain memory list --marked`."
    )


def _absent_memories(home: Home) -> str | None:
    known = places(home)
    if not home.read_settings().get("vault", {}).get("writable") or opened_folder(home, known):
        return None
    return (
        "The vault where memories are saved (`writable` in brain.toml) is not on this machine, "
        "so some preferences and decisions may be missing here."
    )


def _conflicts(home: Home) -> str | None:
    own = (walk(place) for place in places(home) if place.name in (WIKI, RAW))
    paths = [path for path, _ in islice(chain.from_iterable(own), SCANNED_FILES)]
    if len(paths) == SCANNED_FILES and (state := identity(home.root / ".git" / "index")):
        file = home.derived / "conflict-copies.json"  # a merge makes them, and changes git's index
        if (copies := cache.read_json(file, state)) is None:
            from second_brain.sync.status import conflict_copies

            cache.write_json(file, state, copies := conflict_copies(home))
        paths += [path for path in copies if (home.root / path).exists()]
    paths += [file.name for file in home.root.glob(f"*{COPY_MARK}*")]
    if not (copies := sorted(set(filter(any_original_of, paths)))):
        return None
    named = one_line(", ".join(copies[:NAMED])) + (", …" if len(copies) > NAMED else "")
    return (
        f"{counted(len(copies), 'sync conflict')}: {named}. A copy holds another machine's version "
        "of the file beside it. Offer to combine them; the owner then deletes the copy."
    )


def _staged(cwd: Path) -> str | None:
    project = find_project(cwd)
    if not project or not project.staged.exists():
        return None
    file, state = project.local / "staged-count.json", identity(project.staged)
    if (count := cache.read_json(file, state)) is None:
        from second_brain.project.staging import staged

        cache.write_json(file, state, count := len(staged(project)))
    line = f"{counted(count, 'project note')} staged for review: `brain project staged`."
    return line if count else None


def _queued(home: Home) -> str | None:
    """Only what is still to come: it takes a run to tell whether an earlier post went out."""
    if not (state := cache.fingerprint(home.ledger)):
        return None
    file = home.derived / "queued-days.json"
    if (days := cache.read_json(file, state)) is None:
        from second_brain.studio.items import StudioStore

        store = StudioStore.read(home)
        done = store.dropped | {one.id for one in store.by_id.values() if one.published_as}
        queue = (one for one in store.of("queue") if done.isdisjoint([one.id, *one.sources[:1]]))
        cache.write_json(file, state, days := sorted(str(one.due_on) for one in queue))
    if not (days := [day for day in days if day >= str(clock.today())]):
        return None
    return f"{counted(len(days), 'post')} queued, the next for {days[0]}: `brain queue`."
