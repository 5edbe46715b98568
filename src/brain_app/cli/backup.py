"""`brain backup` and `brain restore`."""

from argparse import Namespace
from pathlib import Path

from brain_app.cli.command import Output, arg, command
from second_brain.storage import backup_restore
from second_brain.storage.backup import back_up
from second_brain.text.amounts import counted, size


@command(
    "brain backup /media/stick",
    arg("target", nargs="?", help="a .zip file or a folder (default: beside the brain)"),
    arg("--replace", action="store_true", help="overwrite the file if it exists"),
)
def backup(args: Namespace) -> Output:
    """Save everything that is not derived to one zip, private files and team memory included."""
    made = back_up(args.home, args.target, replace=args.replace)
    lines = [
        f"Saved {counted(made['files'], 'file')} ({size(made['bytes'])}) to {made['path']}",
        "It holds your private files and is not encrypted.",
        *(f"Not carried, as it lies outside the brain: {place}" for place in made["not_carried"]),
    ]
    return Output(made, "\n".join(lines))


@command(
    "brain restore /media/stick/second-brain-2026-03-31-090000.zip",
    arg("file", type=Path, help="a file that `brain backup` wrote"),
    arg("--replace", action="store_true", help="move aside the brain that is there"),
)
def restore(args: Namespace) -> Output:
    """Bring a backup back, into an empty folder or a brain that is not yet in use."""
    done = backup_restore.restore(args.home, args.file, replace=args.replace)
    lines = [f"Restored {counted(done['files'], 'file')} to {done['folder']}"]
    if done["moved_aside"]:
        lines.append(f"The brain that was there is now in {done['moved_aside']}")
    return Output(done, "\n".join([*lines, "Rebuild what is derived with `brain run`."]))
