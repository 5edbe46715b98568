"""Looking back: pillars, views over time, and the story."""

from fastapi import APIRouter

from brain_app.web.access import Brain, Text, ThisSite
from second_brain.storage.rows import Row

router = APIRouter()


@router.get("/topics")
def list_topics(home: Brain) -> list[Row]:
    """Pillars and phrases, with those that are hidden or merged."""
    from second_brain.recall import topics

    return topics.list_topics(home, include_changed=True)


@router.get("/topics/{id}/posts")
def list_pillar_posts(home: Brain, id: str) -> list[Row]:
    """The least typical first."""
    from second_brain.recall import topics

    return topics.pillar_posts(home, id)


@router.post("/topics/move")
def move_post(site: ThisSite, post: Text, to: Text) -> Row:
    """Put a post in the pillar with this id, or in `none`."""
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.move(site.home, post, to, "human")
    return site.runs.rebuild()


@router.post("/topics/{id}/rename")
def rename_topic(site: ThisSite, id: str, name: Text) -> Row:
    """Like each change to a topic, this starts a rebuild, and shows when that has ended."""
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.rename(site.home, id, name, "human")
    return site.runs.rebuild()


@router.post("/topics/{id}/merge")
def merge_topic(site: ThisSite, id: str, into: Text) -> Row:
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.merge(site.home, id, into, "human")
    return site.runs.rebuild()


@router.post("/topics/{id}/hide")
def hide_topic(site: ThisSite, id: str) -> Row:
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.hide(site.home, id, "human")
    return site.runs.rebuild()


@router.post("/topics/{id}/restore")
def restore_topic(site: ThisSite, id: str) -> Row:
    from second_brain.recall import topics

    site.runs.require_idle()
    topics.restore(site.home, id, "human")
    return site.runs.rebuild()


@router.get("/views")
def read_views(home: Brain, topic: str, limit: int = 15) -> Row:
    """The owner's published opinions on a subject, oldest first."""
    from second_brain.recall.views import views

    return views(home, topic, limit)


@router.get("/story")
def read_story(site: ThisSite, year: int | None = None) -> Row:
    """One year in review, or every year."""
    return site.warming.story(year)
