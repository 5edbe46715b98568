"""A merge brings back nothing that one machine erased."""

import pytest

from second_brain.ingest.forgetting import forget
from second_brain.storage import files, pages
from second_brain.storage.git import git
from second_brain.sync import exchange

POST = "---\ntitle: {0}\ndate: 2024-01-01\n---\nI once kept {0} in the garden.\n"


def holds(folder, word):
    return not git(folder, "grep", "--quiet", word, "main", "--", "brain", check=False).returncode


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("left", ['{"id": 2}\n', None])
def test_an_erased_line_or_file_stays_erased(pair, first, left):
    desk, laptop = pair
    path = desk.published / "posts.jsonl"
    files.write(path, left) if left else path.unlink()
    files.write(laptop.published / "posts.jsonl", '{"id": 1}\n{"id": 3}\n')
    for home in (pair[first], pair[1 - first], pair[first]):
        exchange.commit(home)
    assert {(home.published / "posts.jsonl").read_text() for home in pair} == {'{"id": 3}\n'}


def test_text_forgotten_elsewhere_is_in_no_commit_that_is_sent(pair, load, save, sent):
    desk, laptop = pair
    post = save("blog/_posts/2024-01-01-a.md", POST.format("quokkas"))
    [document] = load(post, into=desk).documents
    forget(desk, document["id"])
    exchange.commit(desk)
    load(post, save("blog/_posts/2024-01-01-b.md", POST.format("herons")), into=laptop)
    files.write(laptop.pages / "topics.md", pages.sign("quokkas\n"))
    assert "wait for `brain run`" in exchange.commit(laptop).describe()
    assert "quokkas" not in sent()
    assert "herons" in sent()


def test_pages_made_before_a_withdrawal_wait_for_the_next_run(pair, origin):
    desk, laptop = pair
    files.write(desk.published / "posts.jsonl", '{"id": 2}\n')
    files.write(desk.pages / "profile.md", pages.sign("without it\n"))
    files.write(desk.warehouse, "rebuilt")
    exchange.commit(desk)
    files.write(laptop.pages / "profile.md", pages.sign("quokkas\n"))
    files.write(laptop.pages / "journal" / "2024.md", pages.sign("quokkas\n"))
    exchange.commit(laptop)
    assert (laptop.pages / "profile.md").read_text().startswith("without it")
    files.write(laptop.pages / "drift.md", pages.sign("quokkas, from the old warehouse\n"))
    exchange.commit(laptop)
    assert not holds(origin, "quokkas")
    files.write(laptop.warehouse, "rebuilt")
    files.write(laptop.pages / "drift.md", pages.sign("herons\n"))
    assert exchange.commit(laptop).committed == ["brain/drift.md"]


def test_an_edit_to_an_outdated_page_is_saved_without_its_generated_lines(pair):
    desk, laptop = pair
    (desk.published / "posts.jsonl").unlink()
    files.write(desk.pages / "profile.md", pages.sign("second\n"))
    files.write(desk.warehouse, "rebuilt")
    exchange.commit(desk)
    files.write(laptop.pages / "profile.md", "my own line\n" + pages.sign("first\n"))
    exchange.commit(laptop)
    assert [path.read_text() for path in laptop.raw.iterdir()] == ["my own line\n"]


def test_a_fast_forward_that_withdraws_holds_back_older_pages(pair, origin):
    desk, laptop = pair
    (desk.published / "posts.jsonl").unlink()
    exchange.commit(desk)
    files.write(laptop.pages / "topics.md", pages.sign("quokkas\n"))
    exchange.catch_up(laptop, pytest.fail)
    exchange.commit(laptop)
    assert not holds(origin, "quokkas")


def test_pages_are_left_out_when_the_run_that_withdrew_text_did_not_finish(pair, origin):
    desk, _ = pair
    (desk.published / "posts.jsonl").unlink()
    assert exchange.commit(desk).are_pages_stale
    assert not holds(origin, "first")
