"""`brain model`."""

import sys
from argparse import Namespace

from brain_app.cli.command import Group, Output, command, say
from brain_app.cli.reader import reader_state
from second_brain.errors import BrainError
from second_brain.models import installed
from second_brain.storage.home import Home


@command("brain model fetch")
def fetch(args: Namespace) -> Output:
    """Download the sentence encoder from the Hugging Face hub, once for this machine."""
    from second_brain.models import download

    chosen, is_new = download.fetch_chosen(args.home)
    text = f"{'Fetched' if is_new else 'Already have'} {chosen.name}, in {chosen.folder}."
    return Output({"name": chosen.name, "folder": chosen.folder, "fetched": is_new}, text)


@command("brain model status")
def status(args: Namespace) -> Output:
    """Say which of the optional models are on."""
    chosen = installed.chosen(args.home)
    is_ready = installed.is_ready(args.home)
    encoder = "off" if not chosen else "not fetched. Run `brain model fetch`"
    if chosen and is_ready:
        encoder = f"on ({chosen.name})"
    levels = {"words": True, "encoder": is_ready, "encoder_name": chosen and chosen.name}
    reader, line = reader_state()
    return Output(levels | reader, f"Words: on\nEncoder: {encoder}\n{line}")


def fetch_for_a_first_use(home: Home) -> None:
    """Only for a person at a terminal. Everything works without it, so a failure is only told."""
    chosen = installed.chosen(home) if sys.stdin.isatty() and sys.stderr.isatty() else None
    if chosen and chosen.is_on_hub and not chosen.weights:
        from second_brain.models import download

        say(f"Fetching the encoder {chosen.name} from the Hugging Face hub, once")
        try:
            download.fetch(chosen)
        except (BrainError, OSError) as error:
            say(f"Going on by words alone. {error}")


model = Group(
    "The optional sentence encoder, which finds things by meaning.",
    {"fetch": fetch, "status": status},
    default="status",
)
