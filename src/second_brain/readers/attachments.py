"""Files that only travelled inside an export: uploads, and what other people sent.

They can be of any format, and anyone's, so they are not read. A folder in which the owner gathered
files by hand is no export, so an export's edges are found from what its platform puts there.
"""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple, cast

from second_brain.errors import BrainError
from second_brain.readers.archive import Archive, ArchiveFile
from second_brain.readers.base import ExportFormat

Recognise = Callable[[ArchiveFile, Archive], ExportFormat | None]


class ExportLayout(NamedTuple):
    name: str
    sources: tuple[str, ...]
    """The sources that its own files are read as."""
    main_file: str
    """A pattern for the path, from the top of the export, of a file that it always has."""
    other_files: tuple[str, ...] = ()
    """Files at the top that nobody would gather by hand."""
    folder: str = "$^"
    """A pattern for the name that the platform gives the download."""
    is_read: bool = True
    """Whether a reader can confirm the main file. If none can, its name is enough."""


CHATS = ("chatgpt", "claude")
PLATFORMS = (
    ExportLayout(
        "chat",
        CHATS,
        r"conversation(?:s[^/]*|_asset_file_names)\.json",
        (
            *("chat.html", "user.json", "users.json", "projects.json", "memories.json"),
            *("conversation_asset_file_names.json", "export_manifest.json"),
            *("message_feedback.json", "shared_conversations.json"),
        ),
    ),
    ExportLayout(
        "X",
        ("x",),
        r"(?:data/)?tweets?\.js",
        ("Your archive.html", "data/manifest.js", "data/account.js", "manifest.js", "account.js"),
        r"twitter-\d{4}-",
    ),
    ExportLayout("Mastodon", ("mastodon",), r"outbox\.json", ("actor.json",), r"archive-\d{14}-"),
    ExportLayout(
        "LinkedIn",
        ("linkedin",),
        r"(?:shares|comments|profile|positions)(?:_\d+)?\.csv",
        ("messages.csv", "Connections.csv", "Registration.csv", "Rich_Media.csv"),
        r".*LinkedInDataExport",
    ),
    ExportLayout("Substack", ("substack",), r"posts\.csv"),
    ExportLayout(
        "Medium", ("medium",), r"posts/[^/]+\.html", ("profile/profile.html",), "medium-exp"
    ),
    ExportLayout("WordPress", ("wordpress",), r"[^/]+\.xml"),
    ExportLayout("Ghost", ("ghost",), r"(?:(?:content/)?data/)?[^/]+\.json"),
    ExportLayout("Google Takeout", ("feed",), r"archive_browser\.html", is_read=False),
    ExportLayout("Slack", (), r"integration_logs\.json", is_read=False),
    ExportLayout("WhatsApp", (), r"_chat\.txt", is_read=False),
    ExportLayout("Telegram", (), r"(?:export_results\.html|lists/chats\.html)", is_read=False),
    ExportLayout("Meta", (), r"your_(?:facebook|instagram)_activity/.+", is_read=False),
)
MAIN_FILES = [re.compile(rf"(?:^|(?<=/)){p.main_file}$", re.IGNORECASE) for p in PLATFORMS]
# Where platforms keep uploads, from the top of an export.
UPLOAD = re.compile(
    r"(?:data/|content/|wp-content/)?(?:(?:\w+_)?media|(?:media_)?attachments|uploads|files|drive)/"
    r"|file[-_](?-i:(?=[a-z]*[A-Z\d]))[a-z\d]{4}|user-\w{20,}/|[\da-f]{8}(?:-[\da-f]{4}){3}-\w{12}/"
    r"|posts/\d+\.[^/]*\.(?!html$)[^/]*$",
    re.IGNORECASE,
)
# OpenAI's privacy portal sends the uploads in a zip of their own.
PORTAL = re.compile(r"(?:^|/)(?:User Online Activity|Files_[^/]*-files-\d+(?:\.zip)?)/")


class Export(NamedTuple):
    platform: ExportLayout
    is_whole: bool
    """Whether all of its folder came from the platform."""


class Attachments:
    """The exports in one archive, and what has been left out of them."""

    def __init__(self, archive: Archive, recognise: Recognise) -> None:
        self.archive = archive
        self.exports: dict[str, dict[str, Export]] = {}
        """By folder, which is empty or ends in a slash, and then by platform."""
        self.left_out: dict[str, dict[str, None]] = {}
        self.notices: dict[str, str] = {}
        for file in archive.files:
            if not file.name.endswith(".md"):
                self._add(file, recognise)

    @classmethod
    def of(cls, archive: Archive, recognise: Recognise) -> "Attachments":
        if "attachments" not in archive.memo:
            archive.memo["attachments"] = cls(archive, recognise)
        return cast(Attachments, archive.memo["attachments"])

    def leaves_out(self, file: ArchiveFile, export_format: ExportFormat) -> bool:
        """Whether a file only travelled in an export. If so, the archive's notices say it."""
        platform = self._enclosing_export(file, export_format)
        if platform is None:
            return False
        names = self.left_out.setdefault(platform, {})
        names[file.name] = None
        first = next(iter(names))
        which = first if len(names) == 1 else f"{first} and {len(names) - 1:,} more"
        if platform in self.notices:
            self.archive.notices.remove(self.notices[platform])
        self.notices[platform] = (
            f"Left out: {which}, which came inside your {platform} export and could be anyone's. "
            "To import a file that is your own published work, name it by itself."
        )
        self.archive.notices.append(self.notices[platform])
        return True

    def _add(self, file: ArchiveFile, recognise: Recognise) -> None:
        for platform, main_file in zip(PLATFORMS, MAIN_FILES, strict=True):
            if not (found := main_file.search(file.name)):
                continue
            top = file.name[: found.start()]
            if platform.name in self.exports.get(top, ()):
                continue
            # A main file that is empty or cut short still has its uploads beside it.
            is_sure = not platform.is_read or self._has_other_files(top, platform)
            if is_sure or _source(file, self.archive, recognise) in platform.sources:
                is_whole = is_sure or self._is_download(top, file, platform)
                is_inbox = self.archive.is_inbox and not top
                export = Export(platform, is_whole and not is_inbox)
                self.exports.setdefault(top, {})[platform.name] = export

    def _has_other_files(self, top: str, platform: ExportLayout) -> bool:
        return any(self.archive.has(top + other) for other in platform.other_files)

    def _is_download(self, top: str, main_file: ArchiveFile, platform: ExportLayout) -> bool:
        name = PurePosixPath(top).name or self.archive.name
        is_zip = name.lower().endswith(".zip") or not (top or main_file.is_loose)
        return is_zip or bool(re.match(platform.folder, name, re.IGNORECASE))

    def _enclosing_export(self, file: ArchiveFile, export_format: ExportFormat) -> str | None:
        """The platform of the outermost export that a file is in, and no part of."""
        if export_format.source in CHATS or (
            file.is_loose and file.location == self.archive.location
        ):
            return None  # a chat is private wherever it is, and a file that is named is meant
        if PORTAL.search(f"{self.archive.name}/{file.name}"):
            return "chat"
        for end in (0, *(slash.end() for slash in re.finditer("/", file.name))):
            exports = self.exports.get(file.name[:end], {})
            if exports and UPLOAD.match(file.name, end):
                return "chat" if "chat" in exports else next(iter(exports))
            whole = [export.platform for export in exports.values() if export.is_whole]
            # People upload their other exports to a chat, so one of those proves nothing there.
            if "chat" in exports and exports["chat"].is_whole:
                return "chat"
            if whole and not any(export_format.source in platform.sources for platform in whole):
                return whole[0].name
        return None


def _source(file: ArchiveFile, archive: Archive, recognise: Recognise) -> str | None:
    try:
        export_format = recognise(file, archive)
    except BrainError:  # it is reported when its own turn comes
        return None
    return export_format.source if export_format else None
