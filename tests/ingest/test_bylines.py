import json

import polars as pl
import pytest

from second_brain.ingest.bylines import is_guest
from second_brain.text.front_matter import split_front_matter


def guests(bylines, names=(), site="blog"):
    authors = [author for author, count in bylines.items() for _ in range(count)]
    documents = pl.DataFrame({"author": authors}, schema={"author": pl.String}).with_columns(
        source=pl.lit("markdown"),
        site=pl.lit(site),
        provenance=pl.lit("published"),
        is_private=False,
    )
    return set(documents.filter(is_guest(documents, names))["author"])


@pytest.mark.parametrize("names", [[], ["Ada Lind"]])
@pytest.mark.parametrize("own", ["Ada Lind", "alind", "adalind", "A. Lind", "fernfan"])
def test_an_owner_who_signed_only_for_a_while_keeps_those_posts(own, names):
    assert guests({None: 150, own: 10, "Bo Guest": 2, "admin": 1}, names) == {"Bo Guest"}


def test_the_only_signed_posts_may_be_guests():
    assert guests({None: 90, "Bo Guest": 3, "Cy Other": 1}) == {"Bo Guest", "Cy Other"}


def test_a_regular_guest_stays_out_once_the_owner_is_known():
    assert guests({None: 90, "Bo Lind": 12}, ["Ada Lind"]) == {"Bo Lind"}


def test_a_site_named_after_a_byline_is_that_persons():
    assert guests({None: 90, "Ada Lind": 1, "Bo Guest": 1}, site="adalind.example") == {"Bo Guest"}


def test_a_joint_post_is_the_owners_if_they_are_one_of_its_authors():
    bylines = {None: 50, "A. Lind": 9, "B. Guest and A. Lind": 1, "A. Other and B. Lind": 1}
    assert guests(bylines, ["Ada Lind"]) == {"A. Other and B. Lind"}


@pytest.mark.parametrize("archive", ["blogs", "authors"])
def test_no_real_blog_loses_a_post_of_its_author(real_data, archive):
    folders = [folder for folder in real_data(archive).iterdir() if folder.is_dir()]
    assert folders
    for folder in folders:
        bylines = {}
        for path in folder.rglob("*.m*"):
            if path.suffix in (".md", ".mdx", ".markdown"):
                header = split_front_matter(path.read_text(encoding="utf-8"))[0]
                author = header.get("author") or header.get("authors")
                author = ", ".join(map(str, author)) if isinstance(author, list) else author
                bylines[author] = bylines.get(author, 0) + 1
        about = folder / "about.json"
        name = [json.loads(about.read_text(encoding="utf-8"))["author"]] if about.exists() else []
        visited = bylines | {"Bo Guest": 1}
        assert guests(visited) == guests(visited, name) == {"Bo Guest"}, folder.name
