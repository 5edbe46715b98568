"""What to write next, views and the story."""

from second_brain.recall import suggesting
from second_brain.recall.brief import brief
from second_brain.recall.story import story
from second_brain.recall.views import views
from second_brain.studio.items import StudioStore


def test_a_suggestion_is_kept_dismissed_and_restored(studio):
    first, second, *_ = (row["id"] for row in suggesting.suggest(studio))
    page = studio.pages / "operations.md"
    assert second in page.read_text()
    suggesting.keep(studio, first, "human")
    suggesting.drop(studio, second, "human")
    assert StudioStore.read(studio).get(first).sources
    assert not {first, second} & {row["id"] for row in suggesting.suggest(studio)}
    assert second not in page.read_text()
    suggesting.reopen(studio, second, "human")
    assert second in {row["id"] for row in suggesting.suggest(studio)}


def test_views_are_in_date_order_with_the_turn_marked(studio):
    found = views(studio, "streaming")["views"]
    assert [one["date"] for one in found] == sorted(one["date"] for one in found)
    assert any(one["is_turn"] for one in found)


def test_the_story_gives_the_bio_and_the_journal_their_events(studio):
    assert "Joined" in story(studio, 2025)["text"]
    bio = brief(studio, bio=True)
    assert bio["story"]
    assert not bio["posts"]
    assert "Joined" in (studio.pages / "journal" / "2025-09.md").read_text()
