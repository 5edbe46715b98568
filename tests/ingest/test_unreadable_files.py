"""A file that cannot be read is named, and stops no other."""

import zipfile

from second_brain.ingest import importing
from second_brain.readers import archive
from second_brain.readers.base import ExportFormat


def test_a_file_that_surprises_its_reader_is_named_and_stops_nothing(load, home, monkeypatch):
    odd = ExportFormat("odd", "x", lambda *_: True, lambda *_: {}["missing"])
    usual = importing.format_of
    monkeypatch.setattr(importing, "format_of", lambda *file: usual(*file) or odd)
    (home.inbox / "a.js").write_text("?")
    (home.inbox / "b.md").write_text("Words.")
    found = load(home.inbox)
    assert [warning[:5] for warning in found.report.warnings] == ["a.js:"]
    assert len(found.documents) == 1


POST = "---\ntitle: Ferns\ndate: {}\n{}\n---\n\n{}\n"


def post(day="2024-03-05", header="", body="Hush."):
    return POST.format(day, header, body)


def test_what_the_inbox_cannot_read_is_named(load, home):
    (home.inbox / "ferns.md").write_text(post())
    (home.inbox / "cv.docx").write_text("?")
    [warning] = load(home.inbox).report.warnings
    assert "cv.docx" in warning


def test_a_provenance_for_nothing_is_refused_rather_than_ignored(brain, home):
    (home.inbox / "ferns.md").write_text(post())
    result = brain("run", "--provenance", "ai-draft")
    assert (result.status, list(home.published.iterdir())) == (1, [])


def test_a_damaged_list_of_seen_files_stores_nothing_twice(load, save, home):
    path = save("Skills.csv", "Name\nSQL\n")
    [first] = load(path).imports
    seen = home.derived / "seen-files.json"
    seen.write_text(seen.read_text().replace(first["id"], "imp_0"))
    assert load(path).imports == [first]


def test_zips_inside_a_zip_share_one_limit(load, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "inner.zip", "w") as inner:
        inner.writestr("a.md", post())
    with zipfile.ZipFile(tmp_path / "outer.zip", "w") as outer:
        for name in ("a.zip", "b.zip"):
            outer.write(tmp_path / "inner.zip", name)
    monkeypatch.setattr(archive, "MAX_INNER_ZIP_BYTES", (tmp_path / "inner.zip").stat().st_size)
    [warning] = load(tmp_path / "outer.zip").report.warnings
    assert warning.startswith("b.zip")
