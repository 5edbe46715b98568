"""Whether a run has pillar work to do although the brain is unchanged. Imports nothing heavy."""

from second_brain.models import installed
from second_brain.storage import cache
from second_brain.storage.home import Home


def note_encoding(home: Home, is_done: bool) -> None:
    cache.write_json(home.derived / "posts-encoded.json", installed.chosen(home), is_done)


def is_encoding_due(home: Home) -> bool:
    is_done = cache.read_json(home.derived / "posts-encoded.json", installed.chosen(home))
    return installed.is_ready(home) and not is_done
