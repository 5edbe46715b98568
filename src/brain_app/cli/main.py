"""The `brain` command. It imports nothing until Ctrl-C is taken care of."""

import sys

# A server stops in its own time, and a build decides for itself what Ctrl-C means.
OWN_SIGNALS = (["serve"], ["project", "build"])


def main(argv: list[str] | None = None) -> int:
    """Run the process's own command line, or `argv` with the caller's signals left alone."""
    words = list(sys.argv[1:] if argv is None else argv)

    def run() -> int:
        from brain_app.cli.dispatch import run_words

        return run_words(words)

    try:
        if argv is not None or any(words[: len(own)] == own for own in OWN_SIGNALS):
            return run()
        from brain_app.cli.interrupts import guarded

        return guarded(run)
    except KeyboardInterrupt:
        return 130
