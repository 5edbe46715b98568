"""Who is running a command: the owner, or an agent in a shell."""

import os
import sys

AGENT_VARIABLES = ("CLAUDECODE", "CURSOR_AGENT", "GEMINI_CLI", "CODEX_SANDBOX", "CODEX_THREAD_ID")


def is_agent() -> bool:
    names = filter(os.environ.get, AGENT_VARIABLES)
    # Claude Code's shell is no terminal, and an editor may pass its variable to the owner's.
    return any(name != "CLAUDECODE" or not sys.stderr.isatty() for name in names)
