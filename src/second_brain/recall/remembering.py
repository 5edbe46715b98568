"""Saving a preference or a decision, and retiring, restoring or forgetting one."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from second_brain.errors import BrainError, NotFoundError
from second_brain.recall.memories import STANDING, Memories, memory_line
from second_brain.recall.memory_scan import memory_folders
from second_brain.storage import clock, ledger
from second_brain.storage.home import Home
from second_brain.text.credentials import without_credentials
from second_brain.vault import capture as captures
from second_brain.vault.conflicts import any_original_of
from second_brain.vault.memory_note import (
    LONGEST_MEMORY,
    MEMORIES,
    REPOSITORY_KEYS,
    MemoryNote,
    reference_to,
    refers_to,
    set_fields,
)
from second_brain.vault.note import MEMORY_KINDS
from second_brain.vault.places import locate
from second_brain.vault.repositories import checkout_at, holds_in

CLOSEST = 3
KEPT_IN_GIT = "If it was ever committed, git's history still has it, and so do earlier backups."
HOLDS_ELSEWHERE = (
    "It still holds in other repositories. To end that, retire it from outside this one."
)


def remember(
    home: Home,
    text: str,
    provenance: str = "human",
    *,
    kind: str | None = None,
    here: bool = False,
    replaces: Sequence[str] = (),
    title: str | None = None,
    tags: Sequence[str] = (),
    cwd: Path | None = None,
) -> dict[str, Any]:
    """Save a memory, and give the `closest` that stand, which it may contradict.

    What replaces a memory takes its kind and its repository, unless it is given its own.
    """
    if kind not in (None, *MEMORY_KINDS):
        raise BrainError(f"There is no kind {str(kind)[:40]!r}. Use {' or '.join(MEMORY_KINDS)}.")
    if not (kind or here or replaces):
        return captures.capture(home, text, provenance, title=title, tags=tags)
    known = Memories(home.require(), cwd)
    replaced = list(dict.fromkeys(path for name in replaces for path in _replaced(known, name)))
    earlier = [note for note in known.notes if note.kind and note.path in replaced]
    kind = kind or (earlier[0].kind if earlier else None)
    if not kind:
        if here:
            raise BrainError("Only a memory belongs to a repository. Give a kind as well.")
        raw, links = (home.raw, "raw/"), {"supersedes": [*map(reference_to, replaced)]}
        saved = captures.save_note(raw, text, provenance, clock.now(), title, tags, links)
        return {**saved, "replaced": replaced}
    if len(text) > LONGEST_MEMORY:
        raise BrainError(
            f"A memory holds up to {LONGEST_MEMORY:,} characters, since every session loads it. "
            "Say it in a few lines, and capture the rest without a kind."
        )
    repository = _repository(known, earlier, here=here)
    others = [note for note in _beside(known, repository) if note.path not in replaced]
    kept = without_credentials(text).strip()
    twins = [note for note in others if _is_repeat(note, kept, repository)]
    from second_brain.recall.memory_matching import compare, outdated_by, related

    matches = related(compare(home, [kept], [note for note in others if note not in twins]))
    outdated = outdated_by(home, kept, matches)
    doubted = [old for old in others if known.rivals.get(old.path) in earlier]
    outdated += [note for note in doubted if note not in (*outdated, *twins)]
    close = [*outdated, *(note for note in matches if note not in outdated)]
    for twin in twins:
        is_claimed = provenance == "human" and twin.provenance != "human"
        # Said again after something related, it may be a change of mind back. That guess is no
        # ground for an agent's copy to replace the owner's own.
        later = [note for note in close if note.created > twin.created]
        is_overtaken = bool(later) and provenance == twin.provenance
        if not (replaced or is_claimed or is_overtaken or twin.path in known.rivals):
            rows = [known.row(note) for note in later[:CLOSEST]]
            return known.row(twin) | {"title": title or kept, "is_new": False, "closest": rows}
        replaced.append(twin.path)
    fields = {
        "kind": kind,
        **dict(zip(REPOSITORY_KEYS, repository, strict=False)),
        "supersedes": [*map(reference_to, replaced)],
        "may_replace": [reference_to(note.path) for note in outdated[:CLOSEST]],
    }
    folder = memory_folders(home, known.places)[0]
    saved = captures.save_note(folder, text, provenance, _after(known), title, tags, fields)
    if folder[1] != MEMORIES:
        _retire_replaced(home, saved["path"], cwd)
    now = Memories(home, cwd)
    closest = [now.row(note) for note in close[:CLOSEST]]
    extras = {"is_new": True, "replaced": replaced, "closest": closest}
    return now.row(now.find(saved["path"])) | saved | extras


def remarks(saved: dict[str, Any]) -> list[str]:
    """What whoever saved, retired, restored or forgot a memory should be told."""
    repository = saved.get("repository")
    where = f" in {repository.rpartition('/')[2]}" if repository else ""
    lines = [f"It replaces {path}{where}." for path in saved.get("replaced", ())]
    lines += [saved["notice"]] if saved.get("notice") else []
    if saved.get("is_new") is False:
        lines.append(f"That has been remembered since {saved['date']}, so nothing was saved.")
    if closest := saved.get("closest"):
        lines.append("These still stand. If one no longer holds, run `brain memory retire ID`:")
        lines += map(memory_line, closest)
    return lines


def _replaced(known: Memories, name: str) -> list[str]:
    """A memory or any other note. For one that is superseded already, what took its place too."""
    try:
        note = known.find(name)
    except NotFoundError:
        if path := locate(known.home, name):
            return [path]
        raise
    return [one.path for one in (*known.current(note), note)]


def _repository(known: Memories, earlier: list[MemoryNote], *, here: bool) -> list[str]:
    if not here:
        return earlier[0].repository if earlier and all(one.repository for one in earlier) else []
    if not (checkout := checkout_at(known.cwd)):
        raise BrainError(
            f"{known.cwd} is not in a git repository. Go to one, or leave out `here` to save "
            "this for everywhere."
        )
    holds = holds_in(known.cwd)
    if foreign := next((one for one in earlier if not holds(*one.repository)), None):
        raise BrainError(
            f"{foreign.id} belongs to {foreign.repository[0]}, and does not hold here. To replace "
            "it there, leave out `here`; to save a memory for this repository, replace nothing."
        )
    return list(checkout.mark())


def _beside(known: Memories, repository: list[str]) -> list[MemoryNote]:
    """What stands where a new memory will hold. That is not here, if it replaces another's."""
    if holds_in(known.cwd)(*repository):
        return known.standing
    there = (note for note in known.notes if note.repository[:1] in ([], repository[:1]))
    return [note for note in there if note.kind and known.state(note) == STANDING]


def _is_repeat(note: MemoryNote, text: str, repository: list[str]) -> bool:
    first, second = (one.casefold().rstrip(".! ").split() for one in (note.text, text))
    return first == second and note.repository[:1] == repository[:1]


def _after(known: Memories) -> datetime:
    """Now, or just after the newest memory: two in one second keep their order."""
    now = clock.now().replace(microsecond=0)
    times = (time for note in known.notes for time in (note.created, note.confirmed) if time)
    following = (
        datetime.fromisoformat(time) + timedelta(seconds=1) for time in times if time < "9"
    )
    return max([now, *(time for time in following if time - now < timedelta(days=1))])


def each_of(
    change: Callable[[Home, str], dict[str, Any]], home: Home, names: Sequence[str]
) -> list[dict[str, Any]]:
    """Retire, restore or forget several memories. If a name is wrong, none is changed."""
    known = Memories(home.require())
    paths = list(dict.fromkeys(known.find(name).path for name in names))
    done = [change(home, path) for path in paths]
    return [
        one | {"closest": [row for row in one["closest"] if row["path"] not in paths]}
        for one in done
    ]


def keep(home: Home, name: str, cwd: Path | None = None) -> dict[str, Any]:
    """Clear a standing memory's mark. Unlike `restore`, this undoes nothing that anyone said."""
    with ledger.holding(home.require()):
        known = Memories(home, cwd)
        note = known.find(name)
        if (state := known.state(note)) != STANDING:
            raise BrainError(f"{note.id} is {state}. The owner can `brain memory restore` it.")
        _unlink(known, note, {"may_replace": []})
        set_fields(known.file(note.path), confirmed=f"{_after(known).isoformat()}Z")
    return _as_they_are(home, note)[0] | {"closest": []}


def retire(
    home: Home, name: str, *, by_agent: bool = False, cwd: Path | None = None
) -> dict[str, Any]:
    """Take a memory out of the context and of default search. Its note stays.

    What it had marked as outdated loses that mark, and is given as `closest`. If this repository's
    own memory has marked it, that is no reason to drop it in the others: it is superseded here.
    """
    with ledger.holding(home.require()):
        known = Memories(home, cwd)
        note = known.find(name)
        if known.state(note) == STANDING:
            if (rival := known.rivals.get(note.path)) and rival.is_exception_to(note):
                replaced = [*rival.supersedes, reference_to(note.path)]
                set_fields(known.file(rival.path), supersedes=replaced)
            else:
                _retire(known, note, "agent" if by_agent else None)
    now, unmarked = Memories(home, cwd), _marked_by(known, note)
    note = now.find(note.path)
    done = now.row(note) | {"closest": unmarked}
    later = now.successors.get(note.path, ())
    is_local = later and not note.is_retired and all(one.is_exception_to(note) for one in later)
    return done | ({"notice": HOLDS_ELSEWHERE} if is_local else {})


def restore(home: Home, name: str) -> dict[str, Any]:
    """Make a memory stand again, whether it was retired, superseded or marked as outdated.

    What had replaced it stands too, marked in its turn, and is given as `closest`.
    """
    with ledger.holding(home.require()):
        known = Memories(home)
        note = known.find(name)
        _unlink(known, note, {"supersedes": [], "may_replace": []})
        confirmed = f"{_after(known).isoformat()}Z"
        cleared = dict.fromkeys(("retired", "retired_by", "folded"))
        later = [one for one in known.current(note) if one.kind and not one.is_retired]
        rivals = [*note.may_replace, *(reference_to(one.path) for one in later)]
        set_fields(known.file(note.path), confirmed=confirmed, may_replace=rivals, **cleared)
    restored, *closest = _as_they_are(home, note, *later)
    return restored | {"closest": closest}


def forget(home: Home, name: str) -> dict[str, Any]:
    """Erase a memory: its note, its earlier versions, its vectors and every cache of its words.

    What it had replaced does not come back.
    """
    from second_brain.models.installed import is_ready
    from second_brain.search import background
    from second_brain.search.view import SearchIndex
    from second_brain.vault.traces import erase_traces

    with ledger.holding(home.require()):
        known = Memories(home)
        note = known.find(name)
        if not note.path.startswith(tuple(path for _, path in memory_folders(home, known.places))):
            raise BrainError(
                f"{note.path} is a page of your own, and may hold more than this memory. Retire "
                "it, or delete the file yourself."
            )
        _unlink(known, note, {"supersedes": note.supersedes, "may_replace": []})
        for old in known.named(note.supersedes) if note.path not in known.successors else ():
            if (
                old.kind
                and known.successors.get(old.path) == [note]
                and not note.is_exception_to(old)
            ):
                _retire(known, old, None)
        file = known.file(note.path)
        folder = note.path.removesuffix(file.name)
        names = [
            one.name for one in file.parent.iterdir() if any_original_of(one.name) == file.name
        ]
        paths = [folder + one for one in (*names, file.name)]
        for path in paths:
            known.file(path).unlink()
    erase_traces(home, paths)
    if is_ready(home):  # the index went with it, and the other notes' vectors are still cached
        background.start(SearchIndex(home))
    return {"forgotten": note.path, "notice": KEPT_IN_GIT, "closest": _marked_by(known, note)}


def _marked_by(known: Memories, note: MemoryNote) -> list[dict[str, Any]]:
    marked = (old for old in known.standing if known.rivals.get(old.path) == note)
    return [known.row(old) | {"newer": None} for old in marked]


def _retire_replaced(home: Home, path: str, cwd: Path | None) -> None:
    """For a machine that has the brain's git and lacks the vault with this memory in it."""
    with ledger.holding(home):
        known = Memories(home, cwd)
        note = known.find(path)
        for old in known.named(note.supersedes):
            if old.path.startswith(MEMORIES) and not (old.is_retired or note.is_exception_to(old)):
                _retire(known, old, None)


def _retire(known: Memories, note: MemoryNote, by: str | None) -> None:
    set_fields(known.file(note.path), retired=str(clock.today()), retired_by=by)


def _unlink(known: Memories, note: MemoryNote, instead: dict[str, list[str]]) -> None:
    """Take a memory out of these keys of other notes' front matter, and put others in its place."""
    for other in known.notes:
        changes = {}
        for key, added in instead.items():
            held = getattr(other, key)
            if (rest := [one for one in held if not refers_to(one, note.path)]) != held:
                changes[key] = list(dict.fromkeys(rest + added))
        if changes:
            set_fields(known.file(other.path), **changes)


def _as_they_are(home: Home, *notes: MemoryNote) -> list[dict[str, Any]]:
    known = Memories(home)
    return [known.row(known.find(note.path)) for note in notes]
