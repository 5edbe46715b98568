"""The index stays current and mends itself, for one search and for a long-lived reader alike."""

import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from brain_schemas.ledger import Forget
from second_brain.search import changes, index, view, watching, workers
from second_brain.search.hits import search
from second_brain.search.lookup import get_note
from second_brain.search.view import SearchIndex
from second_brain.storage import files, ledger, warehouse
from second_brain.storage.workers import mapped
from second_brain.vault.places import locate


@pytest.fixture(params=["scanning", "watching", "cookies"])
def reader(request, home, monkeypatch):
    if request.param == "cookies":
        as_on_macos(monkeypatch)
    (home.wiki / "kiln.md").write_text("An oven for clay.")
    found = SearchIndex(home, watch=request.param != "scanning")
    assert paths(found, "clay") == paths(found, "oven") == ["wiki/kiln.md"]
    return found


def as_on_macos(monkeypatch):
    monkeypatch.setattr(watching, "HAS_INOTIFY", False)
    monkeypatch.setattr(watching, "FEW_NOTES", 0)
    monkeypatch.setattr(watching, "PATIENCE_MS", 20_000)


def paths(source, query):
    return sorted(hit["path"] for hit in search(source, query, limit=1000))


def add_folders(home, *folders):
    home.settings.write_text(f"[vault]\nfolders = {[str(folder) for folder in folders]}\n")


def publish(home, *rows):
    with files.replacing(home.warehouse) as new, warehouse.attach(new, "READ_WRITE") as connection:
        connection.execute(
            "CREATE TABLE documents (id TEXT, text TEXT, provenance TEXT, is_private BOOL, "
            "title TEXT, url TEXT, published_at TIMESTAMP, version TEXT)"
        )
        for row in rows:
            rest = (None, "https://example.com/1", datetime(2025, 3, 2), row[1])
            connection.execute("INSERT INTO documents VALUES (?,?,?,?,?,?,?,?)", [*row, *rest])


def test_every_kind_of_change_is_seen_at_once(home, reader):
    note = home.wiki / "kiln.md"
    before = note.stat()
    note.write_text("An oven for mud!.")  # the same size, and below the same time
    os.utime(note, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (paths(reader, "clay"), paths(reader, "mud")) == ([], ["wiki/kiln.md"])
    (home.wiki / "a" / "b").mkdir(parents=True)
    note.rename(home.wiki / "a" / "b" / "oven.md")
    assert paths(reader, "mud") == ["wiki/a/b/oven.md"]
    (home.wiki / "a").rename(home.raw / "c")
    assert paths(reader, "mud") == ["raw/c/b/oven.md"]
    files.write(home.raw / "c" / "b" / "oven.md", "silt")
    assert paths(reader, "silt") == ["raw/c/b/oven.md"]
    shutil.rmtree(home.raw)
    assert paths(reader, "silt") == []
    files.write(home.raw / "new.md", "silt")
    assert paths(reader, "silt") == ["raw/new.md"]
    (home.raw / "new.md").unlink()
    assert paths(reader, "silt") == []


@pytest.mark.parametrize("events", [pytest.param("inotify", marks=pytest.mark.linux), "cookies"])
def test_a_server_follows_edits_without_scanning_until_many_gather(home, monkeypatch, events):
    if events == "cookies":
        as_on_macos(monkeypatch)
    monkeypatch.setattr(view, "SCAN_SHARE", 1e-9)
    monkeypatch.setattr(view, "MAX_RECENT", 5)
    (home.wiki / "0.md").write_text("clay")
    reader = SearchIndex(home, watch=True)
    assert paths(reader, "clay") == paths(reader, "clay")
    scans = []
    monkeypatch.setattr(index, "scan", lambda *given: scans.append(1) or changes.scan(*given))
    for number in range(6):
        assert not scans
        files.write(home.wiki / f"{number}.md", "clay [[0]]")
        assert len(paths(reader, "clay")) == number + 1
        assert len(get_note(reader, "0")["backlinks"]) == number
    assert scans


def _each_file(damage):
    return lambda folder: [damage(path) for path in folder.iterdir()]


DAMAGE = {
    "deleted": lambda folder: shutil.rmtree(folder.parent.parent),
    "emptied": _each_file(lambda path: path.write_bytes(b"")),
    "scrambled": _each_file(lambda path: path.write_bytes(os.urandom(path.stat().st_size))),
    "one segment file lost": lambda folder: next(folder.glob("*.store")).unlink(),
    "bookkeeping scrambled": lambda folder: (folder / ".managed.json").write_text("{"),
    "a file in its place": lambda folder: (shutil.rmtree(folder), folder.write_text("x")),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.posix
def test_a_damaged_index_is_built_again(home, reader, damage):
    DAMAGE[damage](index.folder_of(home))
    assert paths(reader, "clay") == ["wiki/kiln.md"]
    (home.wiki / "wheel.md").write_text("clay")
    assert paths(reader, "clay") == paths(home, "clay") == ["wiki/kiln.md", "wiki/wheel.md"]


@pytest.mark.posix
def test_a_writer_killed_after_its_commit_leaves_nothing_stale(home, reader):
    (home.wiki / "brief.md").write_text("clay")
    script = (
        "import os; from second_brain.storage import files; from brain_app.cli.main import main;"
        "files.write = lambda *_: os.kill(os.getpid(), 9); main(['search', 'clay'])"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    (home.wiki / "brief.md").unlink()
    assert paths(home, "clay") == paths(reader, "clay") == ["wiki/kiln.md"]


def test_writers_that_share_the_index_each_find_their_own_note(home):
    def work(number):
        reader = SearchIndex(home, watch=bool(number % 2))
        for turn in range(4):
            files.write(home.raw / f"{number}-{turn}.md", f"clay n{number}x{turn}")
            assert paths(reader, f"n{number}x{turn}") == [f"raw/{number}-{turn}.md"]

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    assert len(paths(home, "clay")) == 24


@pytest.mark.linux
def test_bad_files_stop_nothing_and_no_note_is_rewritten(home, reader):
    bomb = "a: &a [x, x]\n" + "".join(f"k{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
    odd = {
        "binary.md": bytes(range(256)) * 20,
        "empty.md": b"",
        "header.md": b"---\ntitle: [\n---\nclay",
        "bomb.md": f"---\n{bomb.replace('&a ', '&a0 ')}---\nclay".encode(),
        "latin.md": "clay café".encode("cp1252"),
        "wide.MD": "---\r\ntitle: Wide\r\n---\r\nclay".encode("utf-16"),
        os.fsdecode(b"\xff.md"): b"clay",
    }
    for name, content in odd.items():
        (home.wiki / name).write_bytes(content)
    os.mkfifo(home.wiki / "pipe.md")
    (home.wiki / "loop").symlink_to(home.wiki)
    before = files.signature(home.wiki)
    names = ["bomb.md", "header.md", "kiln.md", "latin.md", "wide.MD"]
    assert paths(reader, "clay") == [f"wiki/{name}" for name in names]
    assert paths(reader, "café") == ["wiki/latin.md"]
    assert files.signature(home.wiki) == before


@pytest.mark.parametrize("python", [sys.executable, shutil.which("git"), "no-such-program"])
def test_every_note_is_indexed_whether_or_not_the_workers_deliver(home, monkeypatch, python):
    monkeypatch.setattr(workers, "NOTES_A_WORKER", 10)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(sys, "executable", python)
    read_here = []
    monkeypatch.setattr(
        workers, "read_note", lambda *one, real=workers.read_note: read_here.append(1) or real(*one)
    )
    for number in range(50):
        (home.wiki / f"{number}.md").write_text(f"clay n{number}")
    assert len(paths(home, "clay")) == 50
    assert paths(home, "n49") == ["wiki/49.md"]
    assert bool(read_here) == ("python" not in python.lower())


def test_an_added_vault_is_searched_where_it_lies(home, reader, tmp_path):
    files.write(tmp_path / "Notes" / "glaze.md", "clay")
    files.write(tmp_path / "Notes" / ".trash" / "old.md", "clay")
    add_folders(home, tmp_path / "Notes")
    [hit] = search(reader, "clay", place="notes")
    assert hit["path"] == "../Notes/glaze.md"
    assert get_note(reader, hit["path"])["text"] == "clay"
    assert get_note(reader, str(tmp_path / "Notes" / "glaze.md"))["path"] == hit["path"]
    add_folders(home)
    assert paths(reader, "clay") == ["wiki/kiln.md"]


def test_no_link_or_setting_opens_the_private_folders(home, reader, tmp_path):
    for secret in (home.private / "chat.md", home.inbox / "chat.md"):
        secret.write_text("secret")
    (home.wiki / "link.md").symlink_to(home.private / "chat.md")
    (home.wiki / "folder").symlink_to(home.private)
    home.raw.rmdir()
    home.raw.symlink_to(home.inbox)
    add_folders(home, tmp_path, home.root, home.private, "ingest")
    assert search(reader, "secret", include_drafts=True) == []
    for path in ("wiki/link.md", "wiki/folder/chat.md", "raw/chat.md", "ingest/private/chat.md"):
        assert locate(home, path) is None


def test_published_documents_follow_the_warehouse_and_private_ones_never_appear(home, reader):
    hidden = [("doc_2", "glaze", "published", True), ("doc_3", "glaze", "ai-draft", False)]
    publish(home, ("doc_1", "A glaze that runs", "published", False), *hidden)
    [hit] = search(reader, "glaze", include_drafts=True)
    assert (hit["document_id"], hit["provenance"]) == ("doc_1", "published")
    assert (hit["title"], hit["date"]) == ("A glaze that runs", "2025-03-02")
    assert get_note(reader, hit["path"]) == get_note(reader, "doc_1")
    assert get_note(reader, "doc_1")["text"] == "A glaze that runs"
    publish(home, ("doc_1", "A slip that runs", "published", False))
    assert (paths(reader, "glaze"), paths(reader, "slip")) == ([], [hit["path"]])
    publish(home, ("doc_1", "A slip that runs", "published", True))
    assert paths(reader, "slip") == []


def test_a_forgotten_document_is_gone_from_hits_and_from_the_index_files(home, reader):
    rows = [(f"doc_{n}", text, "published", False) for n, text in enumerate(["QXJZVK", "KVZJXQ"])]
    publish(home, *rows)
    assert len(paths(reader, "qxjzvk kvzjxq")) == 2
    ledger.append(home, Forget(target="doc_0", ids=["doc_0"]))
    files.remove_tree(home.derived)  # and the warehouse is not rebuilt yet
    assert paths(reader, "qxjzvk kvzjxq") == ["ingest/published/doc_1"]
    publish(home)  # as when another machine forgot it
    assert paths(reader, "kvzjxq") == []
    assert not any(b"kvzjxq" in file.read_bytes() for file in index.folder_of(home).iterdir())


def test_notes_are_found_beside_a_damaged_warehouse(home, reader):
    home.warehouse.write_text("not a database")
    assert paths(reader, "clay") == ["wiki/kiln.md"]


def test_other_cores_that_scan_a_large_vault_miss_no_change(home, found, monkeypatch):
    for name, value in (("NOTES_A_CORE", 1), ("HEAD_START", 0), ("MOST_CORES", 3)):
        monkeypatch.setattr(changes, name, value)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    for folder in "abcdef":
        files.write(home.wiki / folder / f"{folder}.md", "clay")
    assert len(found("clay")) == 6
    shared = []
    monkeypatch.setattr(
        "second_brain.storage.workers.mapped", lambda *given: shared.append(given) or mapped(*given)
    )
    files.write(home.wiki / "a" / "a.md", "kiln")
    files.write(home.wiki / "b" / "inner" / "g.md", "kiln")
    files.remove_tree(home.wiki / "c")
    files.write(home.wiki / "f" / "f.md", "kiln")
    assert (sorted(found("kiln")), sorted(found("clay"))) == (["a", "f", "g"], ["b", "d", "e"])
    assert [len(folders) for folders in shared[0][1]] == [2, 2]
