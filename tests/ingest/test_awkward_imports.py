"""Exports and blogs as people really keep them."""

import zipfile
from datetime import datetime
from itertools import permutations

import pytest

from second_brain.readers import archive

POST = "---\ntitle: Ferns\ndate: {}\n{}\n---\n\n{}\n"


def post(day="2024-03-05", header="", body="Hush."):
    return POST.format(day, header, body)


def export(save, day, skills):
    return save(f"Basic_LinkedInDataExport_{day}/Skills.csv", f"Name\n{skills}\n").parent


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("at_once", [True, False])
def test_a_list_that_comes_back_unchanged_is_dated_by_its_newest_export(load, save, order, at_once):
    lists = [("01-10-2024", "SQL"), ("01-10-2025", "Rust"), ("01-10-2026", "SQL")]
    folders = [export(save, *lists[number]) for number in order]
    found = load(*folders) if at_once else [load(folder) for folder in folders][-1]
    standing = [(d["value"], d["declared_at"]) for d in found.declarations if not d["withdrawn_at"]]
    assert standing == [("SQL", datetime(2026, 1, 10))]
    assert load(*folders).report.files_read == 0


def test_an_archives_name_outranks_the_time_of_a_loose_copy(load, save):
    load(save("Skills.csv", "Name\nSQL\n", at="2026-05-01"))
    [skill] = load(export(save, "01-10-2024", "SQL")).declarations
    assert skill["declared_at"] == datetime(2024, 1, 10)


@pytest.mark.parametrize("name", ["ferns.md", "ferns/index.md"])
def test_moving_a_post_out_of_drafts_publishes_it_and_back_hides_it(load, save, home, name):
    path = save(f"blog/drafts/{name}", post(), at="2024-03-05")
    blog = path.parents[name.count("/") + 1]
    folder, seen = blog / "drafts", []
    for target in ("drafts", "posts", "posts", "drafts", "posts"):
        folder = folder.rename(blog / target)
        seen += [document["provenance"] for document in load(blog).documents]
    assert seen == ["human", "published", "published", "human", "published"]


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("a.md", "draft: 1"),
        ("a.md", "isDraft: true"),
        ("a.md", "publish: false"),
        ("a.md", "permalink: false"),
        ("a.md", "visibility: private"),
        ("a.md", "password: sesame"),
        ("_a.md", ""),
        ("drafts/a/index.md", ""),
        ("_drafts/2024/spring/a.md", ""),
    ],
)
def test_each_way_of_keeping_a_post_off_a_site_keeps_it_out_of_git(load, save, name, header):
    [found] = load(save(name, post(header=header)).parent).documents
    assert found["is_private"]


def test_a_post_keeps_its_id_when_a_later_one_takes_its_slug(load, save):
    blog = save("blog/2023/review.md", post("2023-12-30"), at="2023-12-30").parents[1]
    [first] = load(blog).documents
    save("blog/2024/review.md", post("2024-12-30", body="Another year."))
    save("blog/2023/review.md", post("2023-12-30", body="Edited.").replace("Ferns", "Moss"))
    edited, _ = load(blog).documents
    assert (edited["id"], edited["text"]) == (first["id"], "Edited.")


def test_a_post_in_dated_folders_has_its_date_when_named_alone(load, save):
    [found] = load(save("2024/03/05/ferns.md", "Words.")).documents
    assert found["published_at"] == datetime(2024, 3, 5)


def test_the_inbox_takes_posts_when_the_brain_is_open_in_obsidian(load, home):
    (home.root / ".obsidian").mkdir()
    (home.inbox / "ferns.md").write_text(post())
    assert [found["provenance"] for found in load(home.inbox).documents] == ["published"]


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


def test_editing_a_post_does_not_undo_the_provenance_it_was_given(load, save):
    load(save("a.md", post(), at="2024-03-05"), provenance="ai-draft")
    [found] = load(save("a.md", post(body="Edited."))).documents
    assert (found["text"], found["provenance"]) == ("Edited.", "ai-draft")


def test_a_post_that_was_mended_is_no_longer_rejected(load, save):
    assert load(save("a.md", post(day="someday"), at="2024-03-05")).rejected
    mended = load(save("a.md", post()))
    assert (mended.rejected, len(mended.imports)) == ([], 1)
