"""Pulling from servers on loopback, which behave as feeds and LinkedIn's API are described."""

import json
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import dagster as dg
import pytest

from brain_pipelines.definitions import build_definitions
from second_brain.fetch import feeds, linkedin_api_client

TOKEN = "AQV-invented-token"
NO_DATA = (404, {"message": "No data found for this domain and memberId.", "status": 404})
MARCH = 1772438400000


@pytest.fixture
def server():
    """Set `answer` to a function from a request to (status, body) or (status, body, headers)."""
    state = SimpleNamespace(requests=[], answer=None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts = urlsplit(self.path)
            query = dict(parse_qsl(parts.query))
            request = SimpleNamespace(path=parts.path, query=query, headers=self.headers)
            state.requests.append(request)
            status, body, *headers = state.answer(request)
            self.send_response(status)
            for name, value in dict(*headers).items():
                self.send_header(name, value)
            self.end_headers()
            body = json.dumps(body) if isinstance(body, dict) else body
            self.wfile.write(body.encode() if isinstance(body, str) else body)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.handle_error = lambda *args: None  # a client that gave up
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{running.server_port}"
        yield state
        running.shutdown()


def rss(title, built="Monday"):
    item = f"<item><guid>{title}</guid><title>{title}</title></item>"
    return f"<rss><channel><lastBuildDate>{built}</lastBuildDate>{item}</channel></rss>"


def name_feeds(home, *urls):
    home.settings.write_text(f"[feeds]\nurls = {json.dumps(urls)}\n")


def texts(load, home):
    return sorted(document["text"] for document in load(home.inbox).documents)


def test_a_feed_is_asked_for_conditionally(brain, home, server):
    marks = {"ETag": '"1"', "Last-Modified": "Mon, 02 Mar 2026 08:00:00 GMT"}
    server.answer = lambda r: (304, "") if r.headers["If-None-Match"] else (200, rss("One"), marks)
    name_feeds(home, f"{server.url}/feed")

    def outcome():
        return brain("pull", "--json").json["feeds"][0]["outcome"]

    assert [outcome(), outcome()] == ["new", "unchanged"]
    assert server.requests[1].headers["If-Modified-Since"] == marks["Last-Modified"]
    next(home.inbox.rglob("*.xml")).unlink()
    assert outcome() == "new"


def test_an_item_that_leaves_the_feed_before_a_run_is_kept(brain, home, server, load):
    for body in (rss("One"), rss("One", built="Tuesday"), rss("Two")):
        server.answer = lambda request, body=body: (200, body)
        assert brain("pull", server.url).status == 0
    assert len(list(home.inbox.rglob("*.xml"))) == 2
    assert texts(load, home) == ["One", "Two"]


def test_a_bad_feed_is_named_and_stops_no_other(brain, home, server, load, monkeypatch):
    monkeypatch.setattr(feeds, "SILENCE_SECONDS", 0.5)
    release = threading.Event()
    answers = {
        "/gone": (404, ""),
        "/site": (200, "<html></html>"),
        "/cut": (200, rss("Half")[:-9]),
        "/moved": (301, "", {"Location": "/feed"}),
        "/feed": (200, rss("One")),
    }
    server.answer = lambda request: answers.get(request.path) or (release.wait(9) and (500, ""))
    paths = ("gone?key=hush", "site", "cut", "slow", "moved")
    result = brain("pull", *(f"{server.url}/{path}" for path in paths), "feed.xml")
    release.set()
    causes = ("404", "not RSS or Atom", "cut short", "in time", "not a web address")
    assert all(cause in line for cause, line in zip(causes, result.err.splitlines(), strict=True))
    assert (result.status, "hush" in result.err, texts(load, home)) == (1, False, ["One"])


def test_a_late_feed_is_left_behind(home, server, monkeypatch):
    monkeypatch.setattr(feeds, "IN_ALL_SECONDS", 0.2)
    release = threading.Event()
    server.answer = lambda request: release.wait(9) and (500, "")
    (polled,) = feeds.poll_feeds(home, [server.url])
    release.set()
    assert polled.detail == feeds.TOO_SLOW


def test_the_schedule_polls_and_runs_though_a_feed_is_dead(home, server, load):
    server.answer = lambda request: (200, rss("One")) if request.path == "/feed" else (500, "")
    name_feeds(home, f"{server.url}/dead", f"{server.url}/feed")
    definitions = build_definitions(home)
    tick = definitions.resolve_schedule_def("daily").evaluate_tick(dg.build_schedule_context())
    [request] = tick.run_requests
    assert not server.requests
    assert definitions.resolve_job_def("build_brain").execute_in_process(tags=request.tags).success
    assert texts(load, home) == ["One"]


def test_with_nothing_to_pull_it_says_what_to_set(brain, home):
    result = brain("pull")
    assert (result.status, "[feeds]" in result.err) == (1, True)


def urn(minute):
    return f"urn:li:share:{(MARCH + minute * 60000) << 22}"


def share(minute, text):
    link = f"https://www.linkedin.com/feed/update/{urn(minute)}"
    return {"Date": f"2026-03-02 08:{minute:02}:00", "ShareLink": link, "ShareCommentary": text}


def event(number, resource, key, activity, method="CREATE", actor="me"):
    times = {"capturedAt": MARCH + number, "processedAt": MARCH + number}
    about = {"resourceName": resource, "resourceId": key, "method": method, "activity": activity}
    return {"id": number, "owner": "me", "actor": actor, **times, **about}


def content(text, audience=None):
    words = {"com.linkedin.ugc.ShareContent": {"shareCommentary": {"text": text}}}
    visibility = {"visibility": {"com.linkedin.ugc.MemberNetworkVisibility": audience}}
    return {"specificContent": words, **(visibility if audience else {})}


@pytest.fixture
def linkedin(server, monkeypatch):
    monkeypatch.setenv("BRAIN_LINKEDIN_URL", server.url)
    monkeypatch.setenv("BRAIN_LINKEDIN_TOKEN", TOKEN)
    server.pages, server.events, server.waits = {}, [], []
    server.refuse = lambda request: None
    monkeypatch.setattr(linkedin_api_client, "time", SimpleNamespace(sleep=server.waits.append))

    def answer(request):
        query = request.query
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": f"Bad token: {request.headers['Authorization']}"}
        if request.headers["Linkedin-Version"] != "202312":
            return 426, {}
        if request.path == "/rest/memberChangeLogs":
            since = [e for e in server.events if e["processedAt"] >= int(query.get("startTime", 0))]
            return 200, {"elements": since[int(query.get("start", 0)) :][: int(query["count"])]}
        pages = server.pages.get(query["domain"], [])[int(query["start"]) :]
        found = [{"snapshotDomain": query["domain"], "snapshotData": page} for page in pages[:1]]
        return (200, {"paging": {"total": 1}, "elements": found}) if found else NO_DATA

    server.answer = lambda request: server.refuse(request) or answer(request)
    return server


def everything_in(home):
    return b"".join(path.read_bytes() for path in home.root.rglob("*") if path.is_file()).decode(
        errors="replace"
    )


def test_the_snapshot_reads_as_an_archive_does(brain, home, linkedin, load):
    one, two = share(1, 'Say "one"\nthen stop'), share(2, "Two")
    linkedin.pages = {
        "MEMBER_SHARE_INFO": [[one], [one, two]],
        "ARTICLES": [[{"Title": "A <b>", "Content": "<p>Long</p>", "Published On": "2026-01-05"}]],
        "PROFILE": [[{"First Name": "Ada", "Last Name": "Byron", "Address": "1 Hush Street"}]],
        "POSITIONS": [[{"Company Name": "Acme", "Title": "Chief", "Started On": "Jun 2018"}]],
        "SKILLS": [[{"Name": "SQL"}]],
    }
    result = brain("pull")
    assert "2 in Shares.csv" in result.out
    assert texts(load, home) == ["Long", 'Say "one"\nthen stop', "Two"]
    declared = {row["value"]: row["declared_at"] for row in load().declarations}
    assert declared == dict.fromkeys(("Ada Byron", "Acme", "Chief", "SQL"), datetime(2026, 6, 15))
    assert {"INBOX", "CONNECTIONS"}.isdisjoint(r.query.get("domain") for r in linkedin.requests)
    for secret in (TOKEN, "Hush"):
        assert secret not in everything_in(home) + result.out + result.err


def test_it_backs_off_and_then_resumes_where_it_stopped(brain, home, linkedin, load):
    linkedin.pages = {"MEMBER_SHARE_INFO": [[share(1, "One")], [share(2, "Two")]]}
    asked = iter([{"Retry-After": "7"}])
    linkedin.refuse = lambda r: r.query["start"] == "1" and (429, {}, next(asked, {}))
    result = brain("pull")
    assert (result.status, linkedin.waits) == (1, [7, 2, 4, 8, 16])
    assert "00:00 UTC" in result.err
    linkedin.refuse = lambda request: None
    linkedin.requests.clear()
    assert brain("pull").status == 0
    assert linkedin.requests[0].query["start"] == "1"
    assert texts(load, home) == ["One", "Two"]


def test_not_ready_is_asked_for_again_and_the_end_is_not(brain, home, linkedin):
    def asks_for_posts(*options):
        linkedin.requests.clear()
        brain("pull", *options)
        return any(r.query.get("domain") == "MEMBER_SHARE_INFO" for r in linkedin.requests)

    assert "not ready yet" in brain("pull").out
    linkedin.pages = {"MEMBER_SHARE_INFO": [[share(1, "One")]]}
    assert [asks_for_posts(), asks_for_posts(), asks_for_posts("--afresh")] == [True, False, True]


def test_the_change_log_gives_only_the_members_own_public_words(brain, home, linkedin, load):
    def comment(text):
        return {"object": urn(1), "message": {"text": text}, "created": {"time": MARCH}}

    linkedin.events = [
        event(1, "ugcPosts", urn(1), content("Frist", "PUBLIC")),
        event(2, "ugcPosts", urn(2), content("For connections", "CONNECTIONS")),
        event(3, "ugcPosts", urn(3), content("Hush, regretted", "PUBLIC")),
        event(4, "ugcPosts", urn(3), None, "DELETE"),
        event(5, "socialActions/comments", "5", comment("Mine")),
        event(6, "socialActions/comments", "6", comment("Hush, theirs"), actor="bob"),
        *(
            event(n, "messages", "m", comment("Hush")) | {"processedAt": MARCH + 7}
            for n in range(7, 70)
        ),
        event(70, "ugcPosts", urn(4), content("After many", "PUBLIC")),
    ]
    assert brain("pull").status == 0
    for number, minute, text in ((71, 1, "First"), (72, 2, "Still for connections")):
        patch = {"patch": {"$set": content(text)}}
        linkedin.events.append(event(number, "ugcPosts", urn(minute), patch, "PARTIAL_UPDATE"))
    assert brain("pull", "--json").json["linkedin"]["rows"] == {"Shares.csv": 2}
    assert brain("pull", "--json").json["linkedin"]["rows"] == {}
    assert {d["text"]: d["provenance"] for d in load(home.inbox).documents} == {
        **dict.fromkeys(("First", "Mine", "After many"), "published"),
        "Still for connections": "human",
    }
    assert "Hush" not in everything_in(home)


def test_a_refused_token_is_not_shown(brain, home, linkedin, monkeypatch):
    monkeypatch.setenv("BRAIN_LINKEDIN_TOKEN", "AQV-expired")
    result = brain("pull")
    assert (result.status, "expired. Put" in result.err, "AQV" in result.err) == (1, True, False)


def test_the_token_follows_no_redirect_and_goes_to_no_feed(brain, home, linkedin):
    name_feeds(home, f"{linkedin.url}/feed")
    moved = (302, {}, {"Location": "/elsewhere"})
    linkedin.refuse = lambda request: (200, rss("One")) if request.path == "/feed" else moved
    assert "302" in brain("pull").err
    assert [(r.path, bool(r.headers["Authorization"])) for r in linkedin.requests] == [
        ("/feed", False),
        ("/rest/memberSnapshotData", True),
    ]


def test_the_address_must_be_encrypted_unless_it_is_loopback(brain, home, linkedin, monkeypatch):
    monkeypatch.setattr(linkedin_api_client, "LOOPBACK", ())
    assert "https://" in brain("pull").err
    assert not linkedin.requests


@pytest.mark.parametrize(
    ("encoding", "charset", "declared"),
    [
        ("koi8-r", "koi8-r", ""),
        ("cp1251", "windows-1251", "utf-8"),
        ("utf-8", "utf-8", "koi8-r"),
        ("koi8-r", "utf-8", "koi8-r"),
        ("utf-8", "iso-8859-1", ""),
        ("utf-8", "no-such-charset", ""),
        ("utf-16", "koi8-r", ""),
    ],
)
def test_a_feed_is_read_in_the_servers_charset(home, server, load, encoding, charset, declared):
    body = f'<?xml version="1.0" encoding="{declared}"?>' * bool(declared) + rss("Чай")
    headers = {"Content-Type": f"text/xml; charset={charset}"}
    server.answer = lambda request: (200, body.encode(encoding), headers)
    feeds.poll_feeds(home, [server.url])
    assert texts(load, home) == ["Чай"]


def test_a_feed_that_takes_a_token_is_private(home, server, load):
    server.answer = lambda request: (200, rss("One"))
    feeds.poll_feeds(home, [f"{server.url}/feed?access_token=hush"])
    loaded = load(home.inbox)
    assert [document["provenance"] for document in loaded.documents] == ["human"]
    assert "public feed" in loaded.report.notices[0]


def test_a_new_post_must_say_that_it_is_public(brain, home, linkedin, load):
    little = {"commentary": r"With @[Ada](urn:li:person:1) \(again\)", "visibility": "PUBLIC"}
    group = {"containerEntity": "urn:li:group:1"}
    linkedin.events = [
        event(1, "ugcPosts", urn(1), content("Contained", "CONTAINER")),
        event(2, "ugcPosts", urn(2), content("Unsaid")),
        event(3, "ugcPosts", urn(3), content("Grouped", "LOGGED_IN") | group),
        event(4, "posts", urn(4), little),
        event(5, "socialActions/comments", "5", {"object": urn(1), "message": {"text": "Hush"}}),
    ]
    brain("pull")
    assert {d["text"]: d["provenance"] for d in load(home.inbox).documents} == {
        **dict.fromkeys(("Contained", "Unsaid", "Grouped"), "human"),
        "With Ada (again)": "published",
    }


@pytest.mark.parametrize(
    ("method", "activity"),
    [("DELETE", None), ("PARTIAL_UPDATE", {"patch": {"$set": {"visibility": "CONNECTIONS"}}})],
)
def test_a_post_that_is_deleted_or_hidden_is_withdrawn(
    brain, home, linkedin, load, method, activity
):
    linkedin.pages = {"MEMBER_SHARE_INFO": [[share(1, "One"), share(2, "Two")]]}
    brain("pull")
    assert texts(load, home) == ["One", "Two"]
    linkedin.events = [event(600_000, "posts", urn(1), activity, method)]
    brain("pull")
    assert texts(load, home) == ["Two"]


def test_an_edit_does_not_publish_what_the_snapshot_restricts(brain, home, linkedin, load):
    linkedin.pages = {"MEMBER_SHARE_INFO": [[share(1, "One") | {"Visibility": "CONNECTIONS"}]]}
    linkedin.events = [event(1, "posts", urn(1), {"commentary": "Edited"}, "PARTIAL_UPDATE")]
    brain("pull")
    assert [document["provenance"] for document in load(home.inbox).documents] == ["human"]
