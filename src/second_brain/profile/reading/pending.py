"""What reading leaves in the cache between runs. Imports nothing heavy.

Answers wait here from when they are paid for until a run writes them to the ledger.
"""

from pathlib import Path

from brain_schemas.ledger import Observation, Reading
from second_brain.models.reader import ReaderError, configured
from second_brain.storage import cache, ledger
from second_brain.storage.home import Home


def load(home: Home) -> list[Observation | Reading]:
    stored = cache.read_json(_answers(home), None) or []
    return [one for one in ledger.from_json(stored) if isinstance(one, Observation | Reading)]


def save(home: Home, entries: list[Observation | Reading]) -> None:
    if entries:
        cache.write_json(_answers(home), None, list(map(ledger.as_json, entries)))
    else:
        _answers(home).unlink(missing_ok=True)


def note_backlog(home: Home, is_clear: bool) -> None:
    if is_clear:
        cache.write(_clear(home), None, b"")
    else:
        _clear(home).unlink(missing_ok=True)


def is_reading_due(home: Home) -> bool:
    """Whether a run has reading to do although nothing in the brain has changed."""
    try:
        return not _clear(home).exists() and configured() is not None
    except ReaderError:
        return True  # so that the run says what is wrong


def _answers(home: Home) -> Path:
    return home.derived / "answers.json"


def _clear(home: Home) -> Path:
    return home.derived / "nothing-to-read"
