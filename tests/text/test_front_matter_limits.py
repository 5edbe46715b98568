"""Front matter that is endless or too deep."""

import pytest

from second_brain.text.front_matter import FrontMatterError, split_front_matter


def test_a_fence_that_never_ends_is_text():
    assert split_front_matter("---" + " " * 200_000)[0] == {}


def test_a_key_thousands_deep_is_refused():
    with pytest.raises(FrontMatterError, match="deeply nested"):
        split_front_matter("+++\n" + "a." * 20_000 + "a = 1\n+++\n")
