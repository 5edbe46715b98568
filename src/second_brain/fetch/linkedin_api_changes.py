"""The change log's events as rows of Shares.csv and Comments.csv. All others are dropped."""

from collections import deque
from typing import Any
from urllib.parse import quote

from second_brain.fetch.linkedin_api_client import Element
from second_brain.fetch.linkedin_api_files import COMMENTS, SHARES, Cells
from second_brain.readers.items import moment, string
from second_brain.readers.linkedin.ids import parse_urn
from second_brain.readers.linkedin.little_text import little_to_text
from second_brain.readers.linkedin.posts import QUOTED_BREAK, WITHDRAWN

RESOURCES = {"ugcPosts": SHARES, "posts": SHARES, "socialActions/comments": COMMENTS}
# Not CONNECTIONS, nor CONTAINER, which leaves it to the group or event that the post is in.
PUBLIC = ("PUBLIC", "LOGGED_IN", "MEMBER_NETWORK")
LIVE = ("PUBLISHED", "PUBLISHED_EDITED", "PROCESSING", None)


class ChangeLog:
    """What a run of events leaves standing: of several on one post, the last."""

    def __init__(self, restricted: set[str]) -> None:
        self.rows: dict[str, dict[str, Cells]] = {SHARES: {}, COMMENTS: {}}
        self.deleted: list[str] = []
        """The links of deleted posts that an earlier pull or an archive may have brought in."""
        restricted |= {post_number(key) for key in restricted}
        self.restricted = restricted
        """Posts that are not public. An edit need not say so again, so this outlives a pull."""

    def add(self, event: Element) -> None:
        domain = RESOURCES.get(event.get("resourceName", ""))
        is_own = event.get("actor") in (event.get("owner"), None)
        if domain is None or not is_own or event.get("activityStatus") == "FAILURE":
            return
        activity = event.get("activity") or {}
        key = str(event.get("resourceId") or activity["id"])
        if event["method"] == "DELETE":
            self.rows[domain].pop(key, None)
            if domain == SHARES:
                self.deleted.append(_link(key))
                self.rows[domain][key] = _withdrawal(key, event)
            return
        before = self.rows[domain].get(key, {})
        read = self._share if domain == SHARES else _comment
        row = read(key, event, before)
        # A comment is seen by those who see its post.
        if row and not (domain == COMMENTS and post_number(row["Link"]) in self.restricted):
            self.rows[domain][key] = row

    def _share(self, key: str, event: Element, before: Cells) -> Cells | None:
        activity = event["activity"]
        audience, state = _find(activity, "visibility"), _find(activity, "lifecycleState")
        if isinstance(audience, dict):
            audience = next(iter(audience.values()), None)
        # A new post must say that it is public. An edit that says nothing leaves it as it was.
        is_told = audience is not None or event["method"] == "CREATE"
        container = _find(activity, "containerEntity") or _find(activity, "container")
        number = post_number(key)
        if (is_told and audience not in PUBLIC) or state not in LIVE or container:
            self.restricted.add(number)
        elif audience:
            self.restricted -= {key, number}
        words = _text(_find(activity, "shareCommentary"))
        words = words or little_to_text(_text(_find(activity, "commentary")))
        text = words.replace("\n", QUOTED_BREAK) or before.get("ShareCommentary")
        if not text:
            return _withdrawal(key, event) if number in self.restricted else None
        urn = parse_urn(key)
        created_at = _created(activity) or (urn and urn.time) or moment(event["capturedAt"])
        return {
            "Date": f"{created_at:%Y-%m-%d %H:%M:%S}",
            "ShareLink": _link(key),
            "ShareCommentary": text,
            "Visibility": "Connections" if number in self.restricted else "MEMBER_NETWORK",
        }


def post_number(link: str) -> str:
    """What a post's several kinds of URN have in common."""
    urn = parse_urn(link)
    return str(urn.number) if urn else link


def _withdrawal(key: str, event: Element) -> Cells:
    at = moment(event["capturedAt"])
    return {"Date": f"{at:%Y-%m-%d %H:%M:%S}", "ShareLink": _link(key), "Visibility": WITHDRAWN}


def _comment(key: str, event: Element, before: Cells) -> Cells | None:
    activity = event["activity"]
    text, post = _text(_find(activity, "message")), _find(activity, "object")
    created_at = _created(activity)
    if created_at is None and event["method"] == "CREATE":
        created_at = moment(event["capturedAt"])
    if text and post and created_at:
        return {"Date": f"{created_at:%Y-%m-%d %H:%M:%S}", "Link": _link(post), "Message": text}
    # A comment is known by its post and its time. An edit with neither cannot be placed.
    return before | {"Message": text} if before and text else None


def _created(activity: Element) -> Any:
    return moment((activity.get("created") or {}).get("time") or activity.get("createdAt"))


def _find(tree: object, name: str) -> Any:
    """The shallowest value under a key. A partial update nests its fields in `patch` and `$set`."""
    pending = deque([tree])
    while pending:
        if isinstance(node := pending.popleft(), dict):
            if name in node:
                return node[name]
            pending.extend(node.values())
    return None


def _text(value: object) -> str:
    return string(value if isinstance(value, str) else _find(value, "text"))


def _link(urn: str) -> str:
    return f"https://www.linkedin.com/feed/update/{quote(urn, safe='')}"
