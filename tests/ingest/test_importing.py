import shutil
import zipfile
from itertools import permutations

import pytest

from second_brain.errors import BrainError, NewerFormatError, NotFoundError
from second_brain.ingest.forgetting import forget, unforget
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

STORY = "We moved two hundred nightly jobs to the new warehouse and not one driver noticed a thing."


def shares(*posts):
    link = "https://www.linkedin.com/feed/update/urn%3Ali%3Ashare%3A10000000"
    rows = [f"2024-01-{day:02} 10:00:00,{link}{day},{text}" for day, text in posts]
    return "\n".join(["Date,ShareLink,ShareCommentary", *rows])


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def texts(found):
    return [row["text"] for row in found.documents]


def stored(home):
    return b"".join(path.read_bytes() for path in sorted(home.root.rglob("*")) if path.is_file())


def test_importing_again_reads_and_writes_nothing(load, save, home):
    path = save("Shares.csv", shares((1, "One")))
    load(path)
    before = sorted(home.published.rglob("*"))
    again = load(path, save("copy/Renamed.csv", path.read_bytes()))
    assert (again.report.files_read, again.report.files_known) == (0, 2)
    assert sorted(home.published.rglob("*")) == before


def test_the_newer_export_wins_in_any_order(load, save, tmp_path):
    old = save("old.csv", shares((1, "One"), (2, "Twoo")))
    new = save("new.csv", shares((1, "One"), (2, "Two"), (3, "Three")))
    for number, order in enumerate(permutations([old, new])):
        home = Home(tmp_path / f"order-{number}")
        lay_out(home)
        found = [load(path, into=home) for path in order][-1]
        assert texts(found) == ["One", "Two", "Three"]
        outcomes = {row["name"]: (row["rows_kept"], row["rows_duplicate"]) for row in found.imports}
        assert outcomes == {"old.csv": (1, 1), "new.csv": (2, 1)}


def test_an_edit_replaces_the_text_and_so_does_undoing_it(load, save):
    for day, body in enumerate(["First", "Second", "First"], start=1):
        assert texts(load(save("2024-01-01-a.md", body, at=f"2024-02-0{day}"))) == [body]


def test_correcting_a_date_does_not_double_the_post(load, save):
    load(save("a.md", "---\ntitle: A\ndate: 2024-01-01\n---\nOld", at="2024-02-01"))
    found = load(save("a.md", "---\ntitle: A\ndate: 2024-01-02\n---\nNew", at="2024-02-02"))
    assert texts(found) == ["New"]


def test_a_post_taken_back_to_draft_leaves_git_and_a_clone(load, save, home):
    load(save("2024-01-01-a.md", "Regret", at="2024-02-01"))
    found = load(save("2024-01-01-a.md", "---\ndraft: true\n---\nRegret", at="2024-02-02"))
    assert [row["provenance"] for row in found.documents] == ["human"]
    shutil.rmtree(home.private)
    shutil.rmtree(home.cache)
    assert load().documents == []
    assert b"Regret" not in stored(home)


def test_provenance_can_be_corrected_and_then_sticks(load, save):
    path = save("2024-01-01-a.md", "Words")
    for asked, expected in [(None, "published"), ("human", "human"), (None, "human")]:
        assert [row["provenance"] for row in load(path, provenance=asked).documents] == [expected]
    assert load(path, provenance="published").documents[0]["provenance"] == "published"


def test_a_cross_post_is_one_story_and_a_draft_never_joins_two(load, save):
    save("blog/2024-01-05-a.md", STORY + " Really.")
    save("blog/_drafts/b.md", STORY)
    found = load(save("Shares.csv", shares((1, STORY), (2, "Something else"))).parent)
    stories = [row["story_id"] for row in found.documents]
    assert stories.count(stories[1]) == 3
    assert stories[1] == found.documents[1]["id"].replace("doc_", "story_")


def test_a_zip_in_a_zip_is_read_whatever_it_is_called(load, tmp_path):
    inner = zipped(tmp_path / "inner.zip", **{"Shares.csv": shares((1, "One"))})
    outer = zipped(tmp_path / "download", **{"a.zip": inner.read_bytes()})
    assert texts(load(outer)) == ["One"]


@pytest.mark.parametrize("name", ["../evil.md", "/etc/evil.md", "a\\..\\..\\evil.md", "C:/evil.md"])
def test_a_zip_that_escapes_its_folder_is_refused_whole(load, tmp_path, name):
    found = load(zipped(tmp_path / "a.zip", **{"Shares.csv": shares((1, "One")), name: "x"}))
    assert found.documents == []
    assert "outside the zip" in found.report.errors[0]


def test_a_file_past_the_limit_is_named_and_not_read(load, tmp_path):
    members = {"2024-01-01-huge.md": "a " * 6_000_000, "2024-01-01-small.md": "Fine"}
    found = load(zipped(tmp_path / "a.zip", **members))
    assert texts(found) == ["Fine"]
    assert "huge.md: at 11 MB it is over the limit of 10 MB" in found.report.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.txt", "hello", "known export"),
        ("cut.zip", b"PK\x03\x04 and no more", "not a whole zip"),
        ("Shares.csv", "Date,ShareLink,ShareCommentary\nnever,x,y", "not a date"),
    ],
)
def test_a_path_with_nothing_readable_is_an_error_every_time(load, save, name, content, cause):
    path = save(name, content)
    assert all(cause in load(path).report.errors[0] for _ in range(2))


def test_a_forgotten_document_is_erased_and_stays_away(load, save, home):
    found = load(save("old.csv", shares((1, "Regret"), (2, "Two"))))
    target = found.documents[0]["id"]
    forget(home, target)
    newer = save("new.csv", shares((1, "Regret it"), (2, "Two"), (3, "Three")))
    assert texts(load(newer)) == ["Two", "Three"]
    assert b"Regret" not in stored(home)


def test_forgotten_text_that_a_merge_brings_back_is_erased_again(load, save, home, tmp_path):
    found = load(save("Shares.csv", shares((1, "Regret"), (2, "Two"))))
    shutil.copytree(home.published, tmp_path / "theirs")
    forget(home, found.documents[0]["id"])
    shutil.copytree(tmp_path / "theirs", home.published, dirs_exist_ok=True)
    assert texts(load()) == ["Two"]
    assert b"Regret" not in stored(home)


def test_forgetting_an_import_keeps_what_another_holds_and_can_be_undone(load, save, home):
    load(old := save("old.csv", shares((1, "One"))))
    new = save("new.csv", shares((1, "One, edited"), (2, "Two")).replace("One, e", "One e"))
    [target] = [row["id"] for row in load(new).imports if row["name"] == "new.csv"]
    assert forget(home, target) == (1, 1, 1, ())
    assert texts(load(new)) == []  # the older wording was erased when it was replaced
    assert texts(load(old)) == ["One"]
    unforget(home, target)
    assert texts(load(new)) == ["One edited", "Two"]


def test_undoing_a_forgotten_row_lets_its_file_bring_it_back(load, save, home):
    path = save("Shares.csv", shares((1, "One"), (2, "Two")))
    target = load(path).documents[0]["id"]
    forget(home, target)
    assert texts(load(path)) == ["Two"]
    unforget(home, target)
    assert texts(load(path)) == ["One", "Two"]


def test_forgetting_an_unknown_id_is_an_error(home):
    with pytest.raises(NotFoundError):
        forget(home, "doc_0")


def test_a_newer_or_damaged_store_is_refused_by_name(load, save, home):
    load(save("Shares.csv", shares((1, "One"))))
    [path] = (home.published / "documents").iterdir()
    content = path.read_bytes()
    path.write_bytes(content.replace(b'"v":1', b'"v":2'))
    with pytest.raises(NewerFormatError):
        load()
    path.write_bytes(content[:-9])
    with pytest.raises(BrainError, match=path.name):
        load()


def test_a_feeds_excerpt_is_the_same_story_as_the_post(load, save):
    item = "<title>Night jobs</title><pubDate>Fri, 05 Jan 2024 09:00:00 GMT</pubDate><guid>1</guid>"
    feed = f'<rss version="2.0"><channel><item>{item}<description>We moved…</description></item>'
    save("feed.xml", f"{feed}</channel></rss>")
    found = load(save("2024-01-05-a.md", f"---\ntitle: Night Jobs\n---\n{STORY}").parent)
    assert len(found.documents) == 2
    assert len({row["story_id"] for row in found.documents}) == 1


def test_figures_of_posts_imported_as_private_stay_out_of_git(load, save, home):
    tweet = '{"id_str": "1", "created_at": "Sat Nov 09 12:00:00 +0000 2024", "full_text": "Hush"'
    content = f'window.YTD.tweets.part0 = [{{"tweet": {tweet}, "favorite_count": "4711"}}}}]'
    assert texts(load(save("tweets.js", content), provenance="human")) == ["Hush"]
    assert not any(b":4711" in path.read_bytes() for path in home.published.rglob("*.jsonl"))


def test_two_regular_bylines_are_both_the_owner_until_a_name_is_known(load, save):
    for day, author in enumerate(["admin"] * 8 + ["Ada"] * 5 + ["Bo"], start=10):
        path = save(f"blog/2024-01-{day}-a.md", f"---\nauthor: {author}\n---\nDay {day}")
    assert [row["provenance"] for row in load(path.parent).documents].count("published") == 13
    assert [row["provenance"] for row in load(names=["Ada"]).documents].count("published") == 5
