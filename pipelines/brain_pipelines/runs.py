"""Running and forgetting, for any front end. Dagster is imported only when there is work for it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from second_brain.errors import BrainError
from second_brain.models.installed import use_one_thread
from second_brain.storage import files, stamp
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

if TYPE_CHECKING:
    from brain_schemas.vocabulary import Provenance
    from second_brain.ingest.forgetting import Forgotten
    from second_brain.ingest.report import ImportReport
    from second_brain.profile.reading.asking import ReadingReport


class Listener(NamedTuple):
    """How the caller hears of a run as it goes."""

    on_progress: Callable[[str], None]
    on_import: Callable[["ImportReport"], None]
    on_step: Callable[[str], None]


SILENT = Listener(lambda line: None, lambda report: None, lambda step: None)


class Outcome(NamedTuple):
    changes: dict[str, Any] | None = None
    """None where nothing was new, or nothing could be read."""
    has_errors: bool = False


def run(
    home: Home, paths: Sequence[Path], provenance: "Provenance | None", listener: Listener
) -> Outcome:
    """Import the paths and the inbox, and rebuild the brain."""
    if provenance and not paths:
        raise BrainError(f"--provenance needs a PATH. For the inbox, give {home.inbox}.")
    if paths and not home.exists() and not any(path.exists() for path in paths):
        raise BrainError(f"{paths[0]} does not exist. Check the path.")
    lay_out(home)
    with _locked(home, listener):
        offers = [stamp.offer(path, provenance) for path in paths]
        if stamp.is_current(home, offers) and not _is_model_work_due(home):
            return Outcome()
        if paths and not any(_is_readable(home, path) for path in paths):
            from second_brain.ingest.importing import import_paths

            report = import_paths(home, paths, provenance, listener.on_progress)  # to learn why
            listener.on_import(report)
            return Outcome(has_errors=bool(report.errors))
        outcome = _rebuild(home, listener, paths, provenance)
        if not outcome.has_errors:
            stamp.remember(home, offers)
        return outcome


def read(home: Home, tokens: int, listener: Listener) -> dict[str, Any]:
    """A run in which the reader reads the best passages that are left."""
    from second_brain.models.reader import configured

    if not configured():
        raise BrainError("This machine has no reader. Set one up with `brain reader`.")
    with _locked(home.require(), listener):
        return _rebuild(home, listener, tokens_to_read=tokens).changes or {}


def forget(home: Home, target: str, listener: Listener) -> tuple["Forgotten", dict[str, str]]:
    """Erase a document or an import, and rebuild. Also gives where edited pages were saved."""
    from second_brain.ingest import forgetting

    with _locked(home.require(), listener):
        gone = forgetting.forget(home, target)
        return gone, (_rebuild(home, listener, tokens_to_read=0).changes or {}).get("rescued", {})


def rebuild(home: Home, listener: Listener = SILENT) -> dict[str, str]:
    """Show a change to the ledger in every table and page. Gives where edited pages were saved."""
    with _locked(home.require(), listener):
        outcome = _rebuild(home, listener, tokens_to_read=0)
    return dict((outcome.changes or {}).get("rescued", {}))


def unforget(home: Home, target: str, listener: Listener) -> None:
    from second_brain.ingest import forgetting

    with _locked(home.require(), listener):
        forgetting.unforget(home, target)


def _locked(home: Home, listener: Listener) -> AbstractContextManager[None]:
    waiting = "Waiting for another run to finish"
    return files.locked(home.lock("run"), lambda: listener.on_progress(waiting))


def _is_model_work_due(home: Home) -> bool:
    from second_brain.profile.pillars.backlog import is_encoding_due
    from second_brain.profile.reading.pending import is_reading_due

    return is_reading_due(home) or is_encoding_due(home)


def _is_readable(home: Home, path: Path) -> bool:
    """Whether some file there has a reader. It looks no further than the first that does."""
    from second_brain.readers.archive import open_archive
    from second_brain.readers.registry import format_of

    with suppress(BrainError), open_archive(path, is_inbox=path == home.inbox) as archive:
        for file in archive.files:
            with suppress(BrainError):
                if format_of(file, archive):
                    return True
    return path == home.inbox


def _rebuild(
    home: Home,
    listener: Listener,
    paths: Sequence[Path] = (),
    provenance: "Provenance | None" = None,
    tokens_to_read: int | None = None,
) -> Outcome:
    use_one_thread()
    from concurrent.futures import ThreadPoolExecutor

    from second_brain.ingest.catalog import Catalog
    from second_brain.profile.current import snapshot
    from second_brain.profile.pillars import encoding
    from second_brain.publishing import NothingReadError, Request, is_tidy
    from second_brain.recall import changes
    from second_brain.storage import ledger

    imports: list[tuple[ImportReport, bool]] = []
    rescued: dict[str, str] = {}
    reading: dict[str, Any] = {}
    documents = Counter(changes.DocumentChanges()._asdict())

    def on_import(report: "ImportReport") -> None:
        imports.append((report, stamp.is_current(home)))
        listener.on_import(report)

    def on_reading(report: "ReadingReport") -> None:
        reading.update(vars(report))
        for warning in report.warnings:
            listener.on_progress(f"Warning: {warning}")

    def on_rescue(page: Path, copy: Path) -> None:
        rescued[str(page)] = str(copy)

    def on_documents(counts: changes.DocumentChanges) -> None:
        documents.update(counts._asdict())  # which adds

    def read_ahead() -> Catalog:
        catalog = Catalog(home)
        is_needed = paths or not is_tidy(catalog) or not stamp.has_built_inbox(home)
        return catalog.loaded() if is_needed else catalog

    for problem in ledger.unreadable_lines(home):
        listener.on_progress(f"Warning: {problem}")
    listener.on_progress("Building")
    with ThreadPoolExecutor(1) as ahead:  # on another core, while Dagster loads
        earlier = ahead.submit(changes.state, home)
        catalog = ahead.submit(read_ahead)
        from brain_pipelines.launch import materialise

        before = earlier.result()
        heard = listener._replace(on_import=on_import)
        request = Request(
            paths, provenance, catalog.result, *heard, on_rescue, on_reading, on_documents
        )
        try:
            materialise(home, request._replace(tokens_to_read=tokens_to_read))
        except NothingReadError:
            return Outcome(has_errors=True)
    encoded = encoding.EncodingReport()
    if tokens_to_read is None and (encoded := encoding.catch_up(home, listener.on_progress)).posts:
        materialise(home, Request(on_rescue=on_rescue, on_documents=on_documents, is_repeat=True))
    report, was_current = imports[0]
    has_errors = bool(paths and report.errors)
    if paths and was_current and not reading.get("passages") and not encoded.posts:
        return Outcome(None, has_errors)
    after = changes.state(home)
    found = {"documents": after.documents, **documents, **changes.changes(before, after)}
    work = {"rescued": rescued, "reading": reading, "encoding": encoded._asdict()}
    kinds = [question["kind"] for question in snapshot(home)["questions"]]
    asked = {"questions": len(kinds), "documents_gone": kinds.count("missing")}
    return Outcome({**found, **asked, **work}, has_errors)
