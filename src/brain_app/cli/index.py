"""`brain index`."""

import sys
import time
from argparse import Namespace

from brain_app.cli.command import Output, command, say
from second_brain.models import installed
from second_brain.search.view import SearchIndex
from second_brain.text.amounts import counted


@command("brain index")
def index(args: Namespace) -> Output:
    """Bring the search index fully up to date, vectors included. If stopped, it resumes."""
    search_index = SearchIndex(args.home, watch=True)
    size = search_index.read(lambda view: view.size)
    if encoder := installed.encoder_for(args.home):
        from second_brain.search.filling import fill_now

        pause, told = 1 if sys.stderr.isatty() else 10, 0.0
        for waiting in fill_now(search_index, encoder):
            if waiting and time.monotonic() > told + pause:
                told = time.monotonic()
                say(f"Encoded {max(size - waiting, 0):,} of {size:,}")
    elif installed.chosen(args.home):
        say(installed.MISSING)
    how = "by words and by meaning" if encoder else "by words"
    text = f"The index holds {counted(size, 'entry', 'entries')}, {how}."
    return Output({"entries": size, "by_meaning": bool(encoder)}, text)
