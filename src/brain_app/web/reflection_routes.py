"""Looking back: pillars, views over time, and the story."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from brain_app.web.access import Brain, ThisSite

router = APIRouter()
Json = dict[str, Any]
Text = Annotated[str, Body(embed=True)]


@router.get("/topics")
def list_topics(home: Brain) -> list[Json]:
    """Pillars and phrases, with those that are hidden or merged."""
    from second_brain.recall import topics

    return topics.list_topics(home, include_changed=True)


@router.post("/topics/{id}/rename")
def rename_topic(site: ThisSite, id: str, name: Text) -> Json:
    """Like each change to a topic, this starts a rebuild, and shows when that has ended."""
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.rename(site.home, id, name, "human")
    return site.runs.rebuild()


@router.post("/topics/{id}/merge")
def merge_topic(site: ThisSite, id: str, into: Text) -> Json:
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.merge(site.home, id, into, "human")
    return site.runs.rebuild()


@router.post("/topics/{id}/hide")
def hide_topic(site: ThisSite, id: str) -> Json:
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.hide(site.home, id, "human")
    return site.runs.rebuild()


@router.post("/topics/{id}/restore")
def restore_topic(site: ThisSite, id: str) -> Json:
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.restore(site.home, id, "human")
    return site.runs.rebuild()


@router.get("/views")
def read_views(home: Brain, topic: str, limit: int = 15) -> Json:
    """The owner's published opinions on a subject, oldest first."""
    from second_brain.recall.views import views

    return views(home, topic, limit)


@router.get("/story")
def read_story(home: Brain, year: int | None = None) -> Json:
    """One year in review, or every year."""
    from second_brain.recall.story import story

    return story(home, year)
