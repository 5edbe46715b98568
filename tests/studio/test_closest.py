"""The passages that are closest to a text."""

import pytest
from tests.studio.potter import FOOTER, KILN

from second_brain.recall import closest
from second_brain.recall.check import check
from second_brain.studio.passages import Posts


def test_without_an_encoder_the_closest_passage_is_found_by_words(potter):
    [[best, *_], nothing] = closest.closest(potter, Posts.load(potter), ["cracked kilns", "zebra"])
    assert (best.passage.text.split("\n")[0], best.cosine, nothing) == (KILN, None, [])


def test_a_block_quote_is_no_part_of_a_passage(potter):
    [[best, *_]] = closest.closest(potter, Posts.load(potter), ["honey hive"])
    assert "hive" in best.passage.text and "Honey" not in best.passage.text


def test_only_a_few_passages_are_encoded_while_someone_waits(potter, encoder, monkeypatch):
    monkeypatch.setattr(closest, "AT_ONCE", 2)
    [found] = closest.closest(potter, Posts.load(potter), ["kiln, market, bees and glaze"], 8)
    assert sum(one.cosine is not None for one in found) == 2 < len(found)


def test_a_usual_footer_is_no_close_passage(potter):
    found = check(potter, "A calm hive stands behind the pottery studio.")
    assert found["closest"] and all(FOOTER not in row["quote"] for row in found["closest"])


@pytest.mark.parametrize(
    ("passage", "lacks"),
    [("Mirá mi curso: Getting to Know Clay, con más de veinte horas de video, ejercicios de torno, "
      "esmaltes, hornos y todas las respuestas a sus preguntas.", True), (KILN, False)],
)  # fmt: skip
def test_a_passage_is_foreign_whatever_the_rest_of_its_post_is_in(passage, lacks):
    assert closest.lacks_english(passage) is lacks
