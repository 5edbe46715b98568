"""The sample's brain with its studio filled, as `make demo` builds it, and a potter's."""

import runpy
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import polars as pl
import pytest
from tests.studio.potter import FOOTER, POSTS

from brain_app.cli.main import main
from second_brain.recall import answering
from second_brain.search.filling import fill_now
from second_brain.search.view import SearchIndex
from second_brain.storage.home import Home
from second_brain.studio.passages import COLUMNS, Posts

SEED = Path(__file__).parents[2] / "data" / "seed_studio.py"


@pytest.fixture(scope="session")
def demo(sample_brain, tmp_path_factory):
    """Shared, so no test may write to it."""
    found = Home(tmp_path_factory.mktemp("studio") / "brain")
    shutil.copytree(sample_brain.root, found.root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRAIN_NOW", "2026-06-15T12:00:00")
        patch.delenv("BRAIN_REPO", raising=False)
        runpy.run_path(str(SEED))["seed"](found)
        assert main(["run", "--dir", str(found.root)]) == 0
    return found


@pytest.fixture
def studio(demo, tmp_path, monkeypatch):
    """A copy of it, which is also `BRAIN_DIR`."""
    found = Home(tmp_path / "studio")
    shutil.copytree(demo.root, found.root)
    monkeypatch.setenv("BRAIN_DIR", str(found.root))
    return found


@pytest.fixture
def posts_of():
    """Posts `doc_0`, `doc_1`, … on the days from 1 May 2026, each its own story unless told."""

    def make(*texts, stories=None):
        rows = [
            {"id": f"doc_{n}", "story_id": f"story_{stories[n] if stories else n}", "text": text}
            | {"source": "x", "kind": "post", "published_at": datetime(2026, 5, 1) + timedelta(n)}
            for n, text in enumerate(texts)
        ]
        return Posts(pl.DataFrame(rows, schema=COLUMNS))

    return make


@pytest.fixture(scope="session")
def potters_brain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("potter")
    (folder / "posts").mkdir()
    for day, (title, text) in enumerate(POSTS.items(), 1):
        header = f'---\ntitle: "{title}"\ndate: 2026-03-{day:02}\nprovenance: published\n---\n'
        (folder / "posts" / f"{day}.md").write_text(f"{header}{text}\n\n{FOOTER}\n", "utf-8")
    home = Home(folder / "brain")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRAIN_NOW", "2026-06-15T12:00:00")
        patch.setenv("BRAIN_ENCODER", "off")
        patch.delenv("BRAIN_REPO", raising=False)
        assert main(["run", str(folder / "posts"), "--dir", str(home.root)]) == 0
        told = {"employer": "Harbour Clay Works", "role": "studio potter", "location": "Leeds"}
        for slot, value in told.items():
            answering.tell(home, slot, value)
    return home


@pytest.fixture
def potter(potters_brain, tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_BACKGROUND", "off")
    return Home(shutil.copytree(potters_brain.root, tmp_path / "potter"))


@pytest.fixture
def encoded(potter, encoder):
    list(fill_now(SearchIndex(potter), encoder))
    return potter
