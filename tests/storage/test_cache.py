import os

import pytest

from second_brain.storage import cache


def test_a_result_is_kept_only_for_the_inputs_that_it_was_made_from(tmp_path):
    path = tmp_path / "new" / "answer"
    assert cache.read_json(path, ("a", 1)) is None
    cache.write_json(path, ("a", 1), {"lines": "one\ntwo"})
    assert cache.read_json(path, ("a", 1)) == {"lines": "one\ntwo"}
    assert cache.read_json(path, ("a", 2)) is None


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:-1], lambda old: old.replace(b"yes", b"yet"), bytes.swapcase],
)
def test_a_damaged_file_reads_as_missing(tmp_path, damage):
    path = tmp_path / "answer"
    cache.write(path, "inputs", b"yes")
    path.write_bytes(damage(path.read_bytes()))
    assert cache.read(path, "inputs") is None


def test_a_place_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    cache.write(tmp_path / "file" / "answer", "inputs", b"yes")
    assert cache.read(tmp_path / "file" / "answer", "inputs") is None


def test_an_edit_that_keeps_size_and_time_changes_the_fingerprint(tmp_path):
    note = tmp_path / "note.md"
    note.write_text("yes")
    before, status = cache.fingerprint(tmp_path), note.stat()
    while note.stat().st_ctime_ns == status.st_ctime_ns:
        note.write_text("yet")
        os.utime(note, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert cache.fingerprint(tmp_path) != before
