"""Every format that can be imported. The first reader to recognise a file reads it."""

from second_brain.readers import (
    chats,
    feed,
    ghost,
    linkedin_analytics,
    linkedin_posts,
    linkedin_profile,
    markdown,
    mastodon,
    medium,
    substack,
    wordpress,
    x,
)
from second_brain.readers.archive import Archive, Entry
from second_brain.readers.attachments import Attachments
from second_brain.readers.base import Reader

READERS: tuple[Reader, ...] = (
    markdown.MARKDOWN,
    linkedin_analytics.WORKBOOK,
    x.TWEETS,
    *chats.READERS,
    mastodon.OUTBOX,
    ghost.EXPORT,
    wordpress.EXPORT,  # before feeds, since it is RSS too
    feed.FEED,
    medium.POST,
    substack.POSTS,
    linkedin_posts.SHARES,
    linkedin_posts.COMMENTS,
    linkedin_posts.ARTICLES,
    *linkedin_profile.READERS,
)


def reader_for(entry: Entry, archive: Archive) -> Reader | None:
    """None for a file of no known format, and for one that only travelled inside an export."""
    reader = _recognise(entry, archive)
    if reader is None or Attachments.of(archive, _recognise).leaves_out(entry, reader):
        return None
    return reader


def _recognise(entry: Entry, archive: Archive) -> Reader | None:
    return next((reader for reader in READERS if reader.recognise(entry, archive)), None)
