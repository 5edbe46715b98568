"""Asking a site's own git history which of two versions of a post came first."""

import hashlib
from pathlib import Path
from typing import Literal

from second_brain.storage.git import git

DIGITS = 10


def blob_id(content: bytes) -> str:
    """The start of the name that git gives a file's content, once it has normalised line ends."""
    content = content.replace(b"\r\n", b"\n")
    header = b"blob %d\0" % len(content)
    return hashlib.sha1(header + content, usedforsecurity=False).hexdigest()[:DIGITS]


def order(file: Path, other: str) -> Literal["later", "earlier"] | None:
    """Whether a file's checkout has been through the blob `other`, or knows it and has not."""
    folder = file.parent
    if not folder.is_dir() or not any((one / ".git").exists() for one in file.parents):
        return None
    if git(folder, "cat-file", "-e", f"{other}^{{blob}}", check=False).returncode:
        return None
    search = ("log", "-1", "--format=%h", "--no-patch", f"--find-object={other}", "HEAD")
    return "later" if git(folder, *search, check=False).stdout.strip() else "earlier"
