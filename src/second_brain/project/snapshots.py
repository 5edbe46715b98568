"""The working tree as git would commit it, kept apart from the repository's index and objects."""

import os
import re
import shutil
from pathlib import Path

from second_brain.storage.git import git

LARGEST_FILE = 2**20
LEFT_OUT = re.compile(
    r"(?:^|/)(?:node_modules|target|dist|__pycache__|\.\w+_cache|\.?venv|deployment)/"
    r"|(?:^|/)\.env|\.(?:pem|key|p12)$|/$"
)
PLAIN_DIFF = ("--no-color", "--no-ext-diff", "--no-textconv", "--relative")


class Snapshots:
    def __init__(self, root: Path, work_folder: Path) -> None:
        self.root = root
        self.work_folder = work_folder
        asked = git(root, "rev-parse", "--git-path", "objects", "--git-path", "index")
        objects, self._index = (root / line for line in asked.stdout.splitlines())
        (work_folder / "objects").mkdir(parents=True, exist_ok=True)
        self._env = {
            "GIT_INDEX_FILE": str(work_folder / "index"),
            "GIT_OBJECT_DIRECTORY": str(work_folder / "objects"),
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": str(objects),
            "GIT_LITERAL_PATHSPECS": "1",
        }

    def take(self) -> str:
        """The id of a tree that holds every edit and every small new file."""
        (self.work_folder / "index").unlink(missing_ok=True)
        if self._index.exists():
            shutil.copy2(self._index, self.work_folder / "index")
        new = [
            file
            for file in self.git("ls-files", "-zo", "--exclude-standard").split("\0")[:-1]
            if not LEFT_OUT.search(file) and (self.root / file).lstat().st_size <= LARGEST_FILE
        ]
        if self._index.exists():
            self.git("add", "--update")
        if new:
            listed = self.work_folder / "new"
            listed.write_bytes(b"\0".join(map(os.fsencode, new)))
            self.git("add", f"--pathspec-from-file={listed}", "--pathspec-file-nul")
        return self.git("write-tree").strip()

    def git(self, *arguments: str) -> str:
        """Run git where it can see the snapshots."""
        options = ("-c", "core.quotePath=false", "-c", "core.safecrlf=false")
        return git(self.root, *options, *arguments, env=self._env).stdout
