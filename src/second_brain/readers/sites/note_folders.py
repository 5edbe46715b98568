"""Telling a folder of notes, where a date does not make a file public, from a blog."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from second_brain.errors import BrainError
from second_brain.readers.archive import Archive, ArchiveFile
from second_brain.readers.sites.folder_rules import is_in_site
from second_brain.readers.sites.folders import Folder, folder_of

Look = Literal["note", "post", "plain", "other"]

APP_FILES = {".obsidian", ".foam", ".logseq", ".zk", "dendron.yml"}
BLOG_NAMES = {"posts", "post", "blog", "articles"}
SAMPLE = 40
# Not R's `x[[1]]`, the shell's `[[ -f x ]]`, TOML's `[[table]]` or a footnote's `[[1]](url)`.
WIKILINK = re.compile(r"(?<![\w\])$\\])\[\[[^\W_][^\[\]\n]{2,120}\]\](?![(\[])")
CODE = re.compile(r"^(```|~~~|\+\+\+).*?(?:^\1|\Z)|`[^`\n]*`|^(?: {4}|\t)[^\n-]*$", re.S | re.M)
NOTE_KEY = re.compile(r"^(dg-publish|cssclass(es)?|attendees):|^\w+:: ", re.M | re.I)
TITLE = re.compile(r'^[ \t{]*"?(title|layout)"? ?[:=]', re.M | re.I)
DATE = re.compile(r'^[ \t{]*"?(date|pub\w+)"? ?[:=]', re.M | re.I)
DAY = re.compile(r"\d{4}-\d\d-\d\d")
DATED_SLUG = re.compile(r"\d{4}-\d\d?-\d\d?[-_]\S+$|\d{4}/\d\d/\d\d/")
BOILERPLATE = re.compile(r"readme|license|changelog|contributing|code_of_conduct|about|_?index")


class NoteFolders:
    """Decides from an app's own files, else from a sample of what is written in the folder."""

    def __init__(
        self, archive: Archive, is_markdown: Callable[[ArchiveFile, Archive], bool]
    ) -> None:
        self.archive = archive
        self._vaults: dict[Folder, Folder | None] = {}
        self._verdicts: dict[str, bool] = {}
        self._offered: set[str] = set()
        self._under: dict[str, list[ArchiveFile]] = defaultdict(list)
        for file in archive.files:
            if is_markdown(file, archive) and not is_in_site(folder_of(file, archive)):
                for prefix in self._prefixes(file):
                    self._under[prefix].append(file)

    def holds(self, file: ArchiveFile) -> bool:
        """Whether the file is a note. The run then offers its folder as a vault."""
        folder = folder_of(file, self.archive)
        if vault := self._vault(folder):
            self._offer(vault)
            return True
        if is_in_site(folder):
            return False
        prefixes = self._prefixes(file)
        top = None
        for index, prefix in enumerate(prefixes):
            if self._is_notes(prefix, is_top=index == 0):
                top = prefix if top is None else top
            elif prefix.rstrip("/").rpartition("/")[2].lower() in BLOG_NAMES:
                top = None
        if top is None:
            if not _is_daily_note(file):
                return False
            top = prefixes[-1]
        for _ in range(file.name.count("/") - top.count("/")):
            folder = folder.parent or folder
        self._offer(folder)
        return True

    def _prefixes(self, file: ArchiveFile) -> list[str]:
        """The folders that hold it, from the one that the user brought."""
        ends = [match.end() for match in re.finditer("/", file.name)]
        return [file.name[:end] for end in (ends if self.archive.is_inbox else [0, *ends])] or [""]

    def _vault(self, folder: Folder) -> Folder | None:
        if folder not in self._vaults:
            above = folder.parent
            # A brain may itself be open in Obsidian, and its inbox is still for exports.
            if Path(folder.location).parts[-2:] == ("ingest", "inbox"):
                self._vaults[folder] = None
            elif (
                not APP_FILES.isdisjoint(folder.names)
                or ("logseq" in folder.names and "config.edn" in folder.child("logseq").names)
                or (folder.name in ("wiki", "raw") and above and "brain.toml" in above.names)
            ) and not _is_home(folder):
                self._vaults[folder] = folder
            else:
                self._vaults[folder] = self._vault(above) if above else None
        return self._vaults[folder]

    def _is_notes(self, prefix: str, *, is_top: bool) -> bool:
        if prefix not in self._verdicts:
            files = self._under[prefix] if prefix or not self.archive.is_inbox else []
            sample = files[:: len(files) // SAMPLE + 1] if len(files) > 1 else []
            looks = Counter(map(_look, sample))
            # A blog has a few undated pages too, so those count for less, and only over the whole.
            notes = looks["note"] + (looks["plain"] / 3 if is_top else 0)
            self._verdicts[prefix] = notes > max(looks["post"], 1)
        return self._verdicts[prefix]

    def _offer(self, folder: Folder) -> None:
        if folder.location in self._offered:
            return
        self._offered.add(folder.location)
        if "brain.toml" in folder.names or (folder.parent and "brain.toml" in folder.parent.names):
            return
        is_zipped = folder.location in self.archive.zipped
        path = json.dumps("/the/folder" if is_zipped else folder.location, ensure_ascii=False)
        self.archive.notices.append(
            f"{folder.name} holds notes, not posts, so they are stored privately and search does "
            f"not find them. To search them, {'unpack the zip and ' if is_zipped else ''}attach "
            f"the folder as a vault: in brain.toml, under [vault], put folders = [{path}]"
        )


def _is_home(folder: Folder) -> bool:
    """Some of these apps keep their own settings in the home folder, under the same name."""
    return ".obsidian" not in folder.names and Path(folder.location) == Path.home()


def _is_daily_note(file: ArchiveFile) -> bool:
    return bool(DAY.fullmatch(file.path.stem)) and not TITLE.search(_head(file))


def _look(file: ArchiveFile) -> Look:
    head = _head(file)
    if _is_daily_note(file) or NOTE_KEY.search(head[:500]):
        return "note"
    if "[[" in head and WIKILINK.search(CODE.sub("", head)):
        return "note"
    if DATED_SLUG.search(file.name) or DATE.search(head):
        return "post"
    is_other = TITLE.search(head) or BOILERPLATE.match(file.path.stem.lower())
    return "other" if is_other else "plain"


def _head(file: ArchiveFile) -> str:
    with suppress(BrainError):
        return file.head
    return ""
