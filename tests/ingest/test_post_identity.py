"""A post's id, date and provenance, as its file is saved, moved and edited."""

from datetime import datetime

import pytest

POST = "---\ntitle: Ferns\ndate: {}\n{}\n---\n\n{}\n"


def post(day="2024-03-05", header="", body="Hush."):
    return POST.format(day, header, body)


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


def test_editing_a_post_does_not_undo_the_provenance_it_was_given(load, save):
    load(save("a.md", post(), at="2024-03-05"), provenance="ai-draft")
    [found] = load(save("a.md", post(body="Edited."))).documents
    assert (found["text"], found["provenance"]) == ("Edited.", "ai-draft")


def test_a_post_that_was_mended_is_no_longer_rejected(load, save):
    assert load(save("a.md", post(day="someday"), at="2024-03-05")).rejected
    mended = load(save("a.md", post()))
    assert (mended.rejected, len(mended.imports)) == ([], 1)
