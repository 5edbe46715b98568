"""Merging one file. Git calls it a conflict when both sides add lines at one place in a note."""

import os
import re
from itertools import takewhile
from operator import eq
from pathlib import Path
from tempfile import TemporaryDirectory

from second_brain.storage.git import git_bytes
from second_brain.storage.home import Home
from second_brain.text.periods import day_in
from second_brain.vault.history import with_line_ends_of
from second_brain.vault.places import is_note

MARKER = 61
"""Longer than any row of one sign that a note is likely to hold."""
HUNK = re.compile(
    rb"^<{%d} [^\n]*\n(.*?)^\|{%d} [^\n]*\n(.*?)^={%d}\n(.*?)^>{%d} [^\n]*\n" % ((MARKER,) * 4),
    re.DOTALL | re.MULTILINE,
)
HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(---|\+\+\+)[ \t]*\n(?:.*?^\1[ \t]*\n|.*)", re.S | re.M)
STATE = re.compile(rb"(?:(?:retired|retired_by|confirmed): .*\n)*")
"""What retiring or restoring a memory writes. Two machines that both do so need no referee."""
DATE = re.compile(rb"\d{4}-[\dT:-]+")


def merged_text(home: Home, name: str, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """Both sides' changes, or None where they conflict.

    In a note's body, what both added at one place is all kept, theirs first.
    """
    if is_vault_note(name) and not base and day_in(name.rpartition("/")[2]):
        return _one_day(ours, theirs)
    is_plain = not any(b"=" * MARKER in side or b"\0" in side for side in (ours, base, theirs))
    if not (is_vault_note(name) and base and is_plain):
        merged, is_clean = _merge_file(home, ours, base, theirs)
        return merged if is_clean else None
    headers, bodies = zip(*map(header_and_body, (ours, base, theirs)), strict=True)
    merged = HUNK.sub(_latest_state, _merge_file(home, *headers)[0])
    merged += HUNK.sub(_both, _merge_file(home, *bodies)[0])
    return None if HUNK.search(merged) else with_line_ends_of(ours, merged)


def is_vault_note(name: str) -> bool:
    return is_note(name) and name.startswith(("wiki/", "raw/"))


def header_and_body(note: bytes) -> tuple[bytes, bytes]:
    note = _whole_lines(note)
    end = header.end() if (header := HEADER.match(note)) else 0
    return note[:end], note[end:]


def _whole_lines(text: bytes) -> bytes:
    """Adding to a file with no final line end would otherwise count as changing its last line."""
    return text.replace(b"\r\n", b"\n").removesuffix(b"\n") + b"\n"


def _one_day(ours: bytes, theirs: bytes) -> bytes | None:
    """A daily note that both began: the opening that they share, then the rest of each."""
    sides = [_whole_lines(ours), _whole_lines(theirs)]
    pairs = zip(*(side.splitlines(keepends=True) for side in sides), strict=False)
    opening = b"".join(line for line, _ in takewhile(lambda pair: eq(*pair), pairs))
    headers = (header.end() for side in sides if (header := HEADER.match(side)))
    if max(headers, default=0) > len(opening) or b"\0" in ours + theirs:
        return None
    merged = sides[1] + sides[0].removeprefix(opening)
    return with_line_ends_of(ours, merged)


def _latest_state(hunk: re.Match[bytes]) -> bytes:
    """The side with the later date, whole."""
    ours, _, theirs = hunk.groups()
    if not all(map(STATE.fullmatch, hunk.groups())):
        return hunk[0]
    return max(ours, theirs, key=lambda side: (max(DATE.findall(side), default=b""), side))


def _both(hunk: re.Match[bytes]) -> bytes:
    """Both sides' lines, unless both changed the same ones."""
    ours, base, theirs = hunk.groups()
    if not base:
        is_repeat = ours.startswith(theirs) or theirs.startswith(ours)
        return max(ours, theirs, key=len) if is_repeat else theirs + ours
    for adding, changing in ((ours, theirs), (theirs, ours)):
        before, is_kept, after = (b"\n" + adding).partition(b"\n" + base)
        if is_kept:  # it only added lines beside those that the other changed
            before = (before + b"\n")[1:]
            return before + changing.removeprefix(before).removesuffix(after) + after
    return hunk[0]


def _merge_file(home: Home, *versions: bytes) -> tuple[bytes, bool]:
    home.cache.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=home.cache) as folder:
        paths = [Path(folder, str(number)) for number in range(len(versions))]
        for path, version in zip(paths, versions, strict=True):
            path.write_bytes(version)
        options = ("--stdout", "--diff3", f"--marker-size={MARKER}")
        done = git_bytes(home.root, "merge-file", *options, *map(os.fspath, paths), check=False)
    return done.stdout, not done.returncode
