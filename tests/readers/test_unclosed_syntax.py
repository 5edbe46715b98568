"""An unclosed tag or quote spoils nothing else, and takes linear time."""

import pytest

from second_brain.readers.base import Rejected
from second_brain.readers.sites.shortcodes import strip_templates
from second_brain.readers.table import read_table


@pytest.mark.parametrize(
    "text", ["{{<a " * 50_000, "{%" + "a" * 200_000, "{{<" + " " * 200_000], ids=len
)
def test_template_tags_that_never_close_are_text(text):
    assert strip_templates(text) == text


def test_a_stray_quote_on_every_line_spoils_only_those_lines():
    *bad, good = read_table("Name,Note\n" + 'a","b\n' * 20_000 + "c,d\n", "name")
    assert {type(row) for row in bad} == {Rejected}
    assert good.cells == {"name": "c", "note": "d"}
