"""`brain read` and `brain run`, with a command as the reader."""

import shlex
import shutil
import sys

SCRIPT = """
import json, re, sys
question = sys.stdin.buffer.read().decode()
open(sys.argv[1], "a").write("asked\\n")
for n, text in re.findall(r'(?m)^(\\d+) (".*")$', question):
    claim = {"n": n, "slot": "employer", "value": "Abedul", "quote": "empiezo en Abedul"}
    print(json.dumps(claim if "Abedul" in text else {"nothing": [n]}))
"""


def test_a_post_is_read_once_shown_rebuilt_and_forgotten(tmp_path, monkeypatch, brain):
    blog, root, calls = tmp_path / "blog", tmp_path / "brain", tmp_path / "calls"
    blog.mkdir()
    (blog / "2026-01-05-uno.md").write_text("---\ntitle: Uno\n---\nHoy empiezo en Abedul.\n")
    (blog / "2026-01-06-dos.md").write_text("---\ndraft: true\n---\nMe voy a Cedro.\n")
    monkeypatch.setenv("BRAIN_DIR", str(root))
    brain("run", blog)
    assert "brain reader" in brain("read").err
    [passage] = brain("read", "--dry-run", "--json").json["passages"]
    assert (passage["text"], passage["date"]) == ("Hoy empiezo en Abedul.", "2026-01-05")

    monkeypatch.setenv("BRAIN_READER", shlex.join([sys.executable, "-c", "raise SystemExit(3)"]))
    failed = brain("run")
    assert failed.status == 0 and "Warning" in failed.err
    (tmp_path / "reader.py").write_text(SCRIPT)
    words = [sys.executable, tmp_path / "reader.py", calls]
    monkeypatch.setenv("BRAIN_READER", shlex.join(map(str, words)))
    assert "employer: Abedul" in brain("read").out
    assert "Abedul" in (root / "brain" / "profile.md").read_text("utf-8")
    assert "Nothing new" in brain("run").out
    assert calls.read_text() == "asked\n"

    monkeypatch.setenv("BRAIN_READER", "off")
    shutil.rmtree(root / ".cache")
    (root / "brain.duckdb").unlink()
    brain("run")
    [fact] = brain("profile", "--json").json
    assert "Read by" in brain("why", fact["id"]).out
    brain("forget", passage["document_id"])
    assert not any(b"Abedul" in p.read_bytes() for p in root.rglob("*") if p.is_file())
