"""The language model that the owner has set up on this machine, if any. Imports nothing heavy."""

import os
from typing import Protocol

from second_brain.errors import BrainError

VARIABLE, OFF = "BRAIN_READER", "off"
SECONDS = 600
"""For one answer. A local model on a laptop needs minutes."""
MOST_BYTES = 2_000_000


class ReaderError(BrainError):
    """The reader is down, slow, refusing or cut off. Nothing of its answer can be used."""


class PromptError(ReaderError):
    """The reader works, but not on this prompt. A shorter one, or another, may do."""


class Reader(Protocol):
    @property
    def name(self) -> str:
        """Safe to keep in a synced file: it holds no key, address or argument."""

    def ask(self, prompt: str) -> str:
        """The whole answer, or a `ReaderError`."""


def configured() -> Reader | None:
    """The command in `BRAIN_READER`."""
    line = os.environ.get(VARIABLE, "").strip()
    if not line or line.lower() == OFF:
        return None
    from second_brain.models.reader_command import CommandReader

    return CommandReader(line)
