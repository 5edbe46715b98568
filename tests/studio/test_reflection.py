"""What to write next, views and the story."""

import asyncio

import pytest
from mcp.server import MCPServer

from brain_app.mcp import studio_tools
from second_brain.errors import BrainError
from second_brain.recall import answering, suggesting
from second_brain.recall.brief import brief
from second_brain.recall.story import story
from second_brain.recall.views import views
from second_brain.studio.items import StudioStore
from second_brain.studio.listing import list_store


def test_a_suggestion_is_kept_dismissed_and_restored(studio):
    first, second, *_ = (row["id"] for row in suggesting.suggest(studio) if row["sources"])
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


def test_the_encoder_loses_no_view_that_words_find(studio, encoder, monkeypatch):
    by_meaning = {one["quote"] for one in views(studio, "streaming")["views"]}
    monkeypatch.setenv("BRAIN_ENCODER", "off")
    assert by_meaning >= {one["quote"] for one in views(studio, "streaming")["views"]}


def test_the_story_gives_the_bio_and_the_journal_their_events(studio):
    assert "Joined" in story(studio, 2025)["text"]
    bio = brief(studio, bio=True)
    assert bio["story"]
    assert not bio["posts"]
    assert "Joined" in (studio.pages / "journal" / "2025-09.md").read_text()


def test_an_agent_reflects_on_all_three(studio):
    server = MCPServer("test")
    studio_tools.register(server, studio)

    def reflect(**arguments):
        return asyncio.run(server.call_tool("reflect", arguments)).structured_content["text"]

    assert suggesting.suggest(studio, include_private=False)[0]["id"] in reflect(on="next")
    assert "A change of mind" in reflect(on="views", topic="streaming")
    assert reflect(on="story", year=2025).startswith("# 2025 in review")


def test_the_demo_shows_a_hanging_series_and_a_quiet_pillar_among_others(studio):
    kinds = {row["kind"] for row in suggesting.suggest(studio)}
    assert kinds >= {"series", "pillar", "promise", "revisit", "specific"}


def test_any_drop_can_be_undone(studio):
    stores = ("suggestion", "specific", "trend", "queue")
    before = [list_store(studio, store) for store in stores]
    for first, *_ in before:
        suggesting.drop(studio, first["id"], "human")
        suggesting.reopen(studio, first["id"], "human")
    assert [list_store(studio, store) for store in stores] == before


def test_a_job_cannot_be_told_to_end_before_its_announced_start(studio):
    with pytest.raises(BrainError, match="began on 2025-09"):
        answering.tell(studio, "employer", "Kestrel Health", until="2019")


def test_the_story_is_no_more_exact_than_the_posts_and_joins_an_employer_once(home, save, brain):
    posts = {
        "2016-03-01": "I am excited to announce that I have joined Port Royal College!",
        "2021-02-01": "Starting today, I'm taking on a new role at PRC Libraries as an archivist!",
        "2021-11-30": "Two decades ago, when I was doing my bachelor's degree in history, I typed.",
    }
    for day, text in posts.items():
        path = save(
            f"blog/{day}-news.md", f"---\ntitle: News\nprovenance: published\n---\n{text}\n"
        )
    assert brain("run", str(path.parent)).status == 0
    told = story(home)["text"]
    assert "Joined Port Royal College" in told and "Took a new role at PRC Libraries" in told
    assert "about 2001: Education" in told
