"""Reading the warehouse."""

import os

import pytest

from second_brain.errors import BrainError
from second_brain.storage import stamp, warehouse


def test_an_empty_query_is_refused_in_a_line(built):
    with pytest.raises(BrainError, match="empty"):
        warehouse.rows(built, " -- nothing")


def test_damage_that_leaves_the_files_time_alone_still_calls_for_a_run(built):
    was = built.warehouse.stat()
    stamp.save(built, stamp.inputs(built))
    built.warehouse.chmod(0o600)
    built.warehouse.write_bytes(bytes(was.st_size))
    os.utime(built.warehouse, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert stamp.is_current(built)
    with pytest.raises(BrainError, match="damaged"):
        warehouse.rows(built, "FROM facts")
    assert not stamp.is_current(built)
