"""The generated pages in `brain/`, with their charts."""

import posixpath
from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from brain_app.web.markdown_tree import to_tree
from second_brain.errors import NotFoundError
from second_brain.storage.home import Home


def list_reports(home: Home) -> list[str]:
    """Each page's path inside `brain/`: the index, the other top-level pages, then the rest."""
    names = _files(home, "*.md")
    return sorted(names, key=lambda name: (name != "index.md", name.count("/"), name))


def read_report(home: Home, name: str) -> dict[str, Any]:
    page = _files(home, "*.md").get(name)
    if page is None:
        raise NotFoundError(f"There is no report called {name!r}. `brain run` writes them.")
    charts = _files(home, "*.svg")

    def picture(target: str) -> str | None:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(target)))
        # As an image, an SVG runs no script and loads nothing.
        data = b64encode(charts[path].read_bytes()).decode() if path in charts else None
        return data and f"data:image/svg+xml;base64,{data}"

    text = page.read_text("utf-8", errors="replace")
    if name == "operations.md":
        from second_brain.render.operations import with_titles
        from second_brain.studio.draft_files import read_all

        text = with_titles(text, {one.id: one.title for one in read_all(home).values()})
    return {"name": name, "tree": to_tree(text, picture)}


def _files(home: Home, pattern: str) -> dict[str, Path]:
    """A name is only ever looked up here, so no request can reach another file."""
    return {
        path.relative_to(home.pages).as_posix(): path
        for path in home.pages.rglob(pattern)
        if path.is_file() and not path.is_symlink()
    }
