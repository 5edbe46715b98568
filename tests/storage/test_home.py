"""A brain's folder and its format number."""

import pytest

from second_brain.errors import BrainError
from second_brain.storage.home import Home


def test_a_quoted_format_number_is_not_taken_for_a_newer_one(home):
    home.settings.write_text('format = "1"')
    with pytest.raises(BrainError, match="no quotes"):
        home.require()


def test_a_variable_that_a_client_did_not_expand_names_no_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("BRAIN_DIR", "${BRAIN_DIR}")
    assert Home.locate().root == tmp_path / ".second-brain"
