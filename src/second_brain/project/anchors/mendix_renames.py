"""New names in a Mendix model. An element keeps its id, so an older model tells for certain."""

import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from weakref import WeakKeyDictionary

from second_brain.errors import BrainError
from second_brain.project.anchors.mendix import Model
from second_brain.project.anchors.recent_edits import RecentEdits

OLDER_MODELS = 3

_ids_by_commit: WeakKeyDictionary[Model, dict[str, dict[str, bytes]]] = WeakKeyDictionary()


def new_names(models: list[Model], recent_edits: RecentEdits, name: str) -> Iterator[str]:
    """Guesses, best first."""
    for model in models:
        with suppress(BrainError):
            now = {element.id: element.name for element in model.everything()}
            old_id = next(
                filter(None, (ids.get(name) for ids in _older(model, recent_edits))), None
            )
            if old_id in now:
                yield now[old_id]
            rest = name.partition(".")[2]
            moved = [new for new in now.values() if new.partition(".")[2] == rest]
            yield from moved if len(moved) == 1 else ()
            if not old_id:
                yield from _similar(name, list(now.values()))


def _similar(name: str, names: list[str]) -> Iterator[str]:
    parts = name.split(".")
    for depth, part in enumerate(parts):
        split = (new.split(".") for new in names)
        beside = [new[-1] for new in split if new[:-1] == parts[:depth]]
        if part not in beside:
            for close in get_close_matches(part, beside):
                yield ".".join([*parts[:depth], close, *parts[depth + 1 :]])
            return


def _older(model: Model, recent_edits: RecentEdits) -> Iterator[dict[str, bytes]]:
    """The ids by name in the last few committed models, newest first."""
    file = model.path.relative_to(recent_edits.root)
    paths = [file.as_posix()]
    if model.path.with_name("mprcontents").is_dir():
        paths.append(file.with_name("mprcontents").as_posix())
    known = _ids_by_commit.setdefault(model, {})
    for commit in recent_edits.git("rev-list", f"-{OLDER_MODELS}", "HEAD", "--", *paths).split():
        if commit not in known:
            known[commit] = {}
            with tempfile.TemporaryDirectory() as folder, suppress(OSError, tarfile.TarError):
                packed = Path(folder, "model.tar")
                recent_edits.git("archive", "--output", str(packed), commit, "--", *paths)
                with tarfile.open(packed) as archive:
                    archive.extractall(folder, filter="data")
                known[commit] = {one.name: one.id for one in Model(folder / file).everything()}
        yield known[commit]
