"""X and Mastodon."""

import json
from datetime import datetime

import pytest

from second_brain.readers import items
from second_brain.readers.threads import thread_positions

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
FOLLOWERS = "https://social.example/users/ada/followers"


def tweet(number, text, time="12:00:00", **more):
    created_at = f"Sat Nov 09 {time} +0000 2024"
    return {"tweet": {"id_str": str(number), "created_at": created_at, "full_text": text, **more}}


def script(rows, name="tweets", part=0):
    return f"window.YTD.{name}.part{part} = {json.dumps(rows, indent=1)}"


def note(text):
    return {"noteTweet": {"createdAt": "2024-11-09T12:00:00.000Z", "core": {"text": text}}}


def toot(number, text, to=(PUBLIC,), cc=(), **more):
    about = {"id": f"https://social.example/{number}", "published": "2026-01-02T03:04:05Z"}
    content = {"content": f"<p>{text}</p>", "to": to, "cc": cc}
    return {"type": "Create", "object": about | content | more}


def outbox(*activities):
    context = "https://www.w3.org/ns/activitystreams"
    return json.dumps({"@context": context, "orderedItems": activities})


def by_text(loaded):
    return {document["text"]: document for document in loaded.documents}


def test_a_tweet_reads_as_it_was_shown(load, save):
    entities = {
        "urls": [{"url": "https://t.co/a", "expanded_url": "https://example.com/?a=1&copy=2"}],
        "media": [{"url": "https://t.co/ab"}],
    }
    rows = [
        tweet(1, "Q&amp;A &gt; talks https://t.co/a https://t.co/ab", entities=entities),
        tweet(2, "https://t.co/ab", entities=entities),
        tweet(3, "RT @bob: I have joined Birch"),
        tweet(4, "half an emoji \ud83d"),
    ]
    loaded = load(save("renamed.txt", script(rows)))
    assert set(by_text(loaded)) == {
        "Q&A > talks https://example.com/?a=1&copy=2",
        "half an emoji ?",
    }
    assert loaded.imports[0]["rows_skipped"] == 2


def test_a_thread_across_parts_is_one_story_and_a_reply_is_a_comment(load, save):
    save("x/data/tweets.js", script([tweet(3, "Third", in_reply_to_status_id_str="2")]))
    save("x/data/deleted-tweets.js", script([tweet(9, "Regretted")], "deleted_tweets"))
    rest = [
        tweet(1, "First"),
        tweet(2, "Second", in_reply_to_status_id_str="1"),
        tweet(4, "@bob No", in_reply_to_status_id_str="77"),
        tweet(5, "And why", in_reply_to_status_id_str="4"),
    ]
    loaded = load(save("x/data/tweets-part1.js", script(rest, part=1)).parents[1])
    found = by_text(loaded)
    assert len({found[text]["story_id"] for text in ("First", "Second", "Third")}) == 1
    assert {text for text in found if found[text]["kind"] == "comment"} == {"@bob No", "And why"}
    assert [row["rows_kept"] for row in loaded.imports] == [5]
    assert not loaded.report.warnings


def test_long_posts_in_one_second_each_get_their_own_text(load, save):
    one, two = (f"Part {n} of a long argument about tables and who reads them" for n in (1, 2))
    save("x/note-tweet.js", script([note(two), note(one)], "note_tweet"))
    rows = [tweet(1, f"@bob {one[:40]}…"), tweet(2, f"{two[:40]}…"), tweet(3, "Unrelated")]
    found = by_text(load(save("x/tweets.js", script(rows))))
    assert {text: found[text]["url"][-1] for text in found} == {
        one: "1",
        two: "2",
        "Unrelated": "3",
    }


def test_the_last_edit_stands_with_the_first_date(load, save):
    edit = tweet(2, "Mended", "12:05:00", edit_info={"edit": {"initialTweetId": "1"}})
    (document,) = load(save("tweets.js", script([edit, tweet(1, "Mendd")]))).documents
    assert (document["text"], document["published_at"]) == ("Mended", datetime(2024, 11, 9, 12))


def test_a_bad_tweet_fails_alone(load, save):
    rows = [tweet(1, "Fine"), {"tweet": {"id_str": "2"}}, 7, tweet(4, "Secret", "25:00:00")]
    loaded = load(save("tweets.js", script(rows)))
    assert list(by_text(loaded)) == ["Fine"]
    assert [row["position"] for row in loaded.rejected] == [2, 3, 4]
    assert loaded.rejected[0]["reason"] == "it has no full_text"


def test_a_cut_part_is_named_and_the_rest_loads(load, save):
    save("x/tweets-part1.js", script([tweet(2, "Lost")], part=1)[:-30])
    loaded = load(save("x/tweets.js", script([tweet(1, "Fine")])).parent)
    assert list(by_text(loaded)) == ["Fine"]
    assert "tweets-part1.js: it is cut short" in loaded.report.warnings[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [("tweets.js", script([tweet(1, "One")])), ("outbox.json", outbox(toot(1, "One")))],
)
def test_a_cut_file_is_named(load, save, name, content):
    (error,) = load(save(name, content[:-20])).report.errors
    assert f"{name}: it is cut short" in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_items_that_straddle_chunks_are_whole(load, save, monkeypatch, encoding):
    monkeypatch.setattr(items, "CHUNK", 37)
    rows = [tweet(n, f"é]{'x' * n}") for n in range(60)]
    assert len(load(save("tweets.js", script(rows).encode(encoding))).documents) == 60


def test_replies_that_go_round_in_a_circle_end():
    assert (
        len(
            {place.thread_id for place in thread_positions({"a": "b", "b": "a", "c": "b"}).values()}
        )
        == 1
    )


def test_direct_and_followers_only_toots_are_stored_nowhere(load, save, home):
    content = outbox(
        toot(1, "Open"),
        toot(2, "Unlisted", [FOLLOWERS], [PUBLIC], inReplyTo="https://social.example/1"),
        toot(3, "Hush followers", [FOLLOWERS]),
        toot(4, "Hush direct", ["https://other.example/bob"]),
        toot(5, "Reply", inReplyTo="https://other.example/9"),
        {"type": "Announce", "object": "https://other.example/8"},
    )
    found = by_text(load(save("outbox.json", content)))
    kinds = {text: document["kind"] for text, document in found.items()}
    assert kinds == {"Open": "post", "Unlisted": "post", "Reply": "comment"}
    assert found["Open"]["story_id"] == found["Unlisted"]["story_id"]
    assert not [p for p in home.root.rglob("*") if p.is_file() and b"Hush" in p.read_bytes()]


def test_the_real_x_archive(load, real_data):
    folder = real_data("exports") / "x"
    loaded = load(folder)
    raw = {
        name: json.loads((folder / "data" / f"{name}.js").read_text().partition("=")[2])
        for name in ("tweets", "note-tweet")
    }
    texts = [row["tweet"]["full_text"] for row in raw["tweets"]]
    retweets = sum(text.startswith("RT @") for text in texts)
    (row,) = loaded.imports
    assert (row["rows_read"], retweets, row["rows_duplicate"]) == (1223, 12, 5)
    only_links = sum(all("//t.co/" in word for word in text.split()) for text in texts)
    assert retweets <= row["rows_skipped"] <= retweets + only_links
    assert not any(text.startswith("RT @") for text in by_text(loaded))
    notes = [row["noteTweet"]["core"]["text"].split("https://t.co")[0] for row in raw["note-tweet"]]
    assert sum(any(t.startswith(n.strip()) for t in by_text(loaded)) for n in notes) == 41


def test_the_real_mastodon_archive(load, real_data):
    (row,) = load(real_data("exports") / "mastodon").imports
    assert (row["rows_read"], row["rows_kept"], row["rows_rejected"]) == (292 + 13, 291, 0)
