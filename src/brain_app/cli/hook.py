"""`brain hook`: what an agent's client runs by itself. `main` sees that these always exit 0."""

from argparse import Namespace

from brain_app.cli.command import Group, Output, command
from second_brain.errors import BrainError
from second_brain.recall.context import build_context
from second_brain.recall.first_use import ensure_brain


@command("brain hook session-start")
def session_start(args: Namespace) -> Output:
    """Make the brain if it is missing, and print the context."""
    # Faults go to standard output too: the agent reads only that, and can tell the owner.
    lines: list[str] = []
    try:
        if ensure_brain(args.home, lines.append):
            lines.append(f"A new second brain was made in {args.home.root}.")
        lines = [*lines[:3], build_context(args.home).describe()]
    except (BrainError, OSError) as error:
        lines.append(f"The second brain was not loaded: {error}")
    text = "\n\n".join(lines)
    return Output({"text": text}, text)


hook = Group("What the plugin runs by itself.", {"session-start": session_start})
