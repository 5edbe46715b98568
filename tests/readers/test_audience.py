"""A post is published only where its export says that everyone could read it."""

import json

import pytest

from second_brain.readers.linkedin.little_text import little_to_text


@pytest.fixture
def outcome(load, home):
    """`published`, `private`, or `doubted` where the run also says why."""

    def read(path):
        loaded = load(path, provenance="published")
        (document,) = loaded.documents
        tracked = b"".join(file.read_bytes() for file in home.published.rglob("*.jsonl"))
        assert (b"Words" in tracked) == (document["provenance"] == "published")
        if document["provenance"] == "published":
            return "published"
        return "doubted" if loaded.report.notices else "private"

    return read


def wxr(text="", status="publish", field=("_edit_last", "1"), more=""):
    return (
        '<rss xmlns:wp="http://wordpress.org/export/1.2/" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><item>'
        f"<content:encoded><![CDATA[Words {text}]]></content:encoded><wp:post_id>1</wp:post_id>"
        f"<wp:status>{status}</wp:status><wp:post_type>post</wp:post_type><wp:postmeta>"
        f"<wp:meta_key>{field[0]}</wp:meta_key><wp:meta_value>{field[1]}</wp:meta_value>"
        f"</wp:postmeta></item>{more}</channel></rss>"
    )


UM = 'a:2:{s:26:"_um_custom_access_settings";b:%d;s:14:"_um_accessible";i:%d;}'


@pytest.mark.parametrize(
    "post",
    [
        {"text": "<!-- wp:jetpack/paywall /-->"},
        {"text": "<!-- wp:premium-content/container -->"},
        {"text": '<!-- wp:paragraph {"metadata":{"blockVisibility":false}} -->'},
        {"text": "[restrict paid=true]More[/restrict]"},
        {"text": "[mepr-active]More[/mepr-active]"},
        {"text": "[s2If is_user_logged_in()]More[/s2If]"},
        {"field": ("_jetpack_newsletter_access", "subscribers")},
        {"field": ("_jetpack_newsletter_access", "something_new")},
        {"field": ("rcp_subscription_level", "any-paid")},
        {"field": ("_members_access_role", "editor")},
        {"field": ("_wpmem_block", "1")},
        {"field": ("um_content_restriction", UM % (1, 2))},
        {"status": "archived"},
        {"more": "<item><wp:post_type>memberpressrule</wp:post_type></item>"},
    ],
)
def test_a_wordpress_post_for_members_is_private(outcome, save, post):
    assert outcome(save("site.xml", wxr(**post))) == "doubted"


@pytest.mark.parametrize(
    "post",
    [
        {"text": "on a paywall, for [private] members"},
        {"text": "<!-- wp:jetpack/subscriptions /-->"},
        {"field": ("_jetpack_newsletter_access", "everybody")},
        {"field": ("_jetpack_newsletter_tier_id", "0")},
        {"field": ("_jetpack_memberships_contains_paywalled_content", "")},
        {"field": ("rcp_user_level", "All")},
        {"field": ("um_content_restriction", UM % (0, 0))},
    ],
)
def test_a_plugin_that_restricts_nothing_hides_nothing(outcome, save, post):
    assert outcome(save("site.xml", wxr(**post))) == "published"


def ghost(post=(), **tables):
    posts = [{"id": 1, "status": "published", "html": "<p>Words</p>", **dict(post)}]
    return json.dumps({"meta": {"exported_on": 1}, "data": {"posts": posts, **tables}})


@pytest.mark.parametrize(
    ("export", "expected"),
    [
        (ghost(settings=[{"key": "is_private", "value": "false"}]), "published"),
        (ghost(settings=[{"key": "is_private", "value": "true"}]), "doubted"),
        (ghost(posts_meta=[{"post_id": 1, "email_only": 1}]), "private"),
        (ghost({"visibility": "tiers"}), "private"),
        (ghost({"visibility": "label:vip"}), "doubted"),
        (ghost({"status": "archived"}), "doubted"),
        (ghost({"html": "Start<!--members-only-->Words"}), "doubted"),
    ],
)
def test_ghost(outcome, save, export, expected):
    assert outcome(save("ghost.json", export)) == expected


def test_a_ghost_card_for_members_is_left_out(load, save):
    card = '<!--kg-gated-block:begin nonMember:%s memberSegment:"" -->%s<!--kg-gated-block:end-->'
    html = card % ("false", "<p>Hush</p>") + card % ("true", "<p>Open</p>")
    assert load(save("ghost.json", ghost({"html": html}))).documents[0]["text"] == "Open"


@pytest.mark.parametrize(
    ("cells", "more", "expected"),
    [
        ("podcast,everyone", "", "published"),
        ("newsletter,only_free", "", "private"),
        ("adhoc_email,everyone", "", "private"),
        ("newsletter,", "", "doubted"),
        ("newsletter,everyone", '<div class="paywall-jump"></div>', "doubted"),
    ],
)
def test_substack(outcome, save, cells, more, expected):
    save("posts/1.a.html", f"{more}<p>Words</p>")
    table = f"post_id,post_date,is_published,type,audience\n1.a,2025-01-20,true,{cells}\n"
    assert outcome(save("posts.csv", table)) == expected


@pytest.mark.parametrize(
    ("head", "item", "expected"),
    [
        ('<link rel="self" href="https://a.example/?feed=atom"/>', "", "published"),
        ('<link rel="self" href="https://a.example/feed?auth=k"/>', "", "doubted"),
        ("", "<app:control><app:draft>yes</app:draft></app:control>", "private"),
        ("", "<blogger:status>DRAFT</blogger:status>", "private"),
        ("", "<blogger:type>POST</blogger:type><blogger:status>LIVE</blogger:status>", "published"),
        ("", "<title>Private: Plans</title>", "private"),
    ],
)
def test_feeds(outcome, save, head, item, expected):
    feed = (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:app="http://purl.org/atom/app#" '
        f'xmlns:blogger="http://schemas.google.com/blogger/2018">{head}'
        f"<entry><id>1</id><summary>Words</summary>{item}</entry></feed>"
    )
    assert outcome(save("feed.atom", feed)) == expected


def shares(visibility, text="Words", urn="share:1234567"):
    link = f"https://www.linkedin.com/feed/update/urn:li:{urn}"
    return f"Date,ShareLink,ShareCommentary,Visibility\n2025-01-20,{link},{text},{visibility}\n"


@pytest.mark.parametrize(
    ("visibility", "expected"),
    [("MEMBER_NETWORK", "published"), ("CONTAINER", "private"), ("EMPLOYEES", "doubted")],
)
def test_linkedin(outcome, save, visibility, expected):
    assert outcome(save("Shares.csv", shares(visibility))) == expected


def test_the_run_says_that_an_archive_cannot_tell_a_private_group(load, save):
    loaded = load(save("Shares.csv", shares("MEMBER_NETWORK", urn="groupPost:1234567")))
    assert "If a group is private" in loaded.report.notices[0]


def test_little_text_reads_as_it_is_shown(load, save):
    little = r"@[Ada \(Birch\)](urn:li:person:a-1) \(hi\) {hashtag|\#|big\_data} \@\[x\] C:\\"
    assert little_to_text(little) == "Ada (Birch) (hi) #big_data @[x] C:\\"
    plain = r"\(a\) is how LaTeX writes it"
    assert load(save("Shares.csv", shares("PUBLIC", plain))).documents[0]["text"] == plain


def script(name, *rows):
    return f"window.YTD.{name}.part0 = {json.dumps(rows)}"


def tweet(number=1, text="Words", **more):
    return {"tweet": {"id_str": str(number), "created_at": "2025-01-20", "full_text": text, **more}}


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([], "published"),
        (["Unprotect", "Protect"], "published"),
        (["Protect", "Unprotect"], "doubted"),
        (["Other"], "doubted"),
    ],
)
def test_a_protected_x_account_is_private(outcome, save, actions, expected):
    newest_first = (
        {"protectedHistory": {"action": action, "protectedAt": f"2025-0{5 - n}-01T00:00:00.000Z"}}
        for n, action in enumerate(actions)
    )
    save("protected-history.js", script("protected_history", *newest_first))
    assert outcome(save("tweets.js", script("tweets", tweet()))) == expected


def test_a_later_archive_withdraws_a_deleted_tweet(load, save, home):
    load(save("old/tweets.js", script("tweets", tweet(1, "Kept"), tweet(2, "Hush"))))
    deleted = tweet(2, "Hush", deleted_at="Sat Feb 01 12:00:00 +0000 2025")
    save("new/deleted-tweets.js", script("deleted_tweets", deleted))
    loaded = load(save("new/tweets.js", script("tweets", tweet(1, "Kept"), tweet(3, "New"))))
    assert sorted(document["text"] for document in loaded.documents) == ["Kept", "New"]
    assert not [file for file in home.root.rglob("*.jsonl") if b"Hush" in file.read_bytes()]


@pytest.mark.parametrize("mark", [{"localOnly": True}, {"content": "<p>Hush \U0001f441\ufe0f</p>"}])
def test_a_local_only_toot_is_not_copied(load, save, mark):
    note = {"id": "1", "published": "2025-01-20", "to": "Public", "content": "Hush"} | mark
    outbox = json.dumps({"orderedItems": [{"type": "Create", "object": note}]})
    assert load(save("outbox.json", outbox)).imports[0]["rows_skipped"] == 1
