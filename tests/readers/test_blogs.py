"""Substack, Medium, WordPress, Ghost and feeds."""

import json
from collections import Counter
from datetime import datetime

import pytest

from brain_schemas.records import Document
from second_brain.ingest.catalog import Catalog

SUBSTACK = (
    "post_id,post_date,is_published,type,audience,title,subtitle\n"
    "1.open,2025-01-20T08:00:00.000Z,true,newsletter,everyone,Open,It&#x2019;s free\n"
    "2.paid,2025-01-21T08:00:00.000Z,TRUE,newsletter,only_paid,Paid,\n"
    "3.draft,,false,newsletter,everyone,Draft,\n"
    "4.lost,2025-01-22T08:00:00.000Z,true,newsletter,everyone,Lost,\n"
)
WIDGET = '<div class="tweet twitter-embed">Theirs<p class="button-wrapper">Subscribe</p></div>'
RSS = """<?xml version="1.0" encoding="{encoding}"?>{doctype}
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<link>https://ada.example/</link>
<item><title>Tea &amp; tables</title><guid isPermaLink="false">7</guid>
<link>https://ada.example/tea?utm_source=rss</link>
<pubDate>Mon, 20 Jan 2025 09:00:00 +0100</pubDate><description>Only the start</description>
<content:encoded><![CDATA[<p>{text}</p>]]></content:encoded></item>
<item><title>Undatable</title><pubDate>soon</pubDate></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Ada</title>
<entry><id>tag:ada.example,2025:1</id><title>One</title><updated>{updated}</updated>
<published>2025-01-20T08:00:00Z</published><summary>{text}</summary></entry></feed>"""
ENTITIES = '<!DOCTYPE rss [<!ENTITY a "expanded">]>'


def rss(text="Whole", encoding="utf-8", doctype=""):
    return RSS.format(text=text, encoding=encoding, doctype=doctype).encode(encoding)


def wxr(*items, doctype=""):
    return (
        f'\n<?xml version="1.0"?>{doctype}<rss xmlns:wp="http://wordpress.org/export/1.2/" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
        'xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/">'
        f"<channel><link>https://ada.example</link>{''.join(items)}</channel></rss>"
    )


def item(title, text="Words", status="publish", kind="post", gmt="2025-01-20 08:00:00", more=""):
    return (
        f"<item><title>{title}</title><excerpt:encoded>Excerpt</excerpt:encoded>"
        f"<content:encoded><![CDATA[{text}]]></content:encoded><wp:post_id>{title}</wp:post_id>"
        f"<wp:post_date_gmt>{gmt}</wp:post_date_gmt><wp:status>{status}</wp:status>"
        f"<wp:post_type>{kind}</wp:post_type>{more}</item>"
    )


def provenances(loaded):
    return {document["title"]: document["provenance"] for document in loaded.documents}


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*.jsonl"))


@pytest.mark.parametrize("table", [SUBSTACK, "Posts\r\n" + SUBSTACK.replace(",true", ",True")])
def test_substack_publishes_only_what_everyone_could_read(load, save, home, table):
    for name in ("1.open", "2.paid"):
        save(f"s/posts/{name}.html", f"<p>{name}</p>{WIDGET}")
    save("s/email_list.ada.csv", "email,active_subscription\nbob@example.com,true\n")
    loaded = load(save("s/posts.csv", table).parent, provenance="published")
    assert provenances(loaded) == {"Open": "published", "Paid": "human", "Draft": "human"}
    assert "It’s free\n\n1.open" in [document["text"] for document in loaded.documents]
    assert "not in the posts folder" in loaded.rejected[0]["reason"]
    assert b"bob@" not in stored(home.root)


def test_substack_is_read_again_when_only_a_body_changes(load, save):
    table = save("s/posts.csv", SUBSTACK)
    save("s/posts/1.open.html", "<p>Before</p>", at="2025-02-01")
    load(table)
    save("s/posts/1.open.html", "<p>After it</p>", at="2025-03-01")
    save("s/posts.csv", SUBSTACK)
    assert any(document["text"].endswith("After it") for document in load(table).documents)


def test_a_cut_medium_post_is_not_taken_for_a_draft(load, save):
    page = '<html><body><article class="h-entry"><section data-field="body"><p>Half of'
    assert "cut short" in load(save("post.html", page)).report.errors[0]


def test_wordpress_publishes_only_open_posts(load, save, home):
    comment = "<wp:comment><wp:comment_content>Hush</wp:comment_content></wp:comment>"
    export = wxr(
        item("Open", "One\0 [sic]\n\n[gallery ids=1]Two\n[code]a\n\nb[/code]", more=comment),
        item("Locked", more="<wp:post_password>hush</wp:post_password>"),
        item("Draft", status="draft", gmt="0000-00-00 00:00:00"),
        item("Later", status="future"),
        item("Binned", status="trash"),
        item("Menu", kind="nav_menu_item"),
    )
    loaded = load(save("site.xml", export))
    assert provenances(loaded) == {"Open": "published"} | dict.fromkeys(
        ("Locked", "Draft", "Later", "Binned"), "human"
    )
    (text,) = [document["text"] for document in loaded.documents if document["title"] == "Open"]
    assert text == "One [sic]\n\nTwo\n\n```\na\n\nb\n```"
    assert b"hush" not in stored(home.root).lower()
    assert len(stored(home.published / "documents").splitlines()) == 1


@pytest.mark.parametrize("wrap", [lambda export: {"db": [export]}, lambda export: export])
def test_ghost_publishes_only_public_posts_and_keeps_no_settings(load, save, home, wrap):
    def post(title, **more):
        when = {"published_at": "2025-01-20T08:00:00.000Z", "html": f"<p>On {title}</p>"}
        return {"id": title, "title": title, "status": "published", **when, **more}

    posts = [
        post("Open", visibility="public"),
        post("Also", html=None, plaintext="1 < 2"),
        post("Guest"),
        post("Members", visibility="members"),
        post("Mailed", status="sent"),
        post("Draft", status="draft", published_at=None),
        post("Page", type="page"),
    ]
    data = {
        "posts": posts,
        "posts_authors": [{"post_id": p["id"], "author_id": p["id"] == "Guest"} for p in posts],
        "users": [{"id": False, "name": "Ada", "password": "hush"}, {"id": True, "name": "Bob"}],
        "settings": [{"key": "mailgun_api_key", "value": "hush"}],
    }
    loaded = load(save("g.json", json.dumps(wrap({"meta": {"exported_on": 1}, "data": data}))))
    assert provenances(loaded) == {"Open": "published", "Also": "published"} | dict.fromkeys(
        ("Guest", "Members", "Mailed", "Draft"), "human"
    )
    assert b"hush" not in stored(home.root)


@pytest.mark.parametrize(("text", "encoding"), [("Café", "utf-8"), ("Чай", "koi8-r")])
def test_a_feed_gives_the_whole_text_in_its_own_encoding(load, save, text, encoding):
    loaded = load(save("feed", rss(text, encoding)))
    (document,) = loaded.documents
    assert (document["title"], document["text"]) == ("Tea & tables", text)
    assert document["url"] == "https://ada.example/tea"
    assert document["published_at"] == datetime(2025, 1, 20, 8)
    assert "not a date" in loaded.rejected[0]["reason"]


def test_an_edited_atom_entry_replaces_itself_in_any_order(load, save):
    new = save(
        "new.xml", ATOM.format(updated="2025-03-01T00:00:00Z", text="1 &lt; 2"), "2025-04-01"
    )
    old = save("old.xml", ATOM.format(updated="2025-02-01T00:00:00Z", text="Old"), "2025-05-01")
    assert [document["text"] for document in load(new, old).documents] == ["1 < 2"]


@pytest.mark.parametrize("content", [rss(doctype=ENTITIES), wxr(item("&a;"), doctype=ENTITIES)])
def test_xml_entities_are_refused(load, save, content):
    assert "never expanded" in load(save("a.xml", content)).report.errors[0]


def test_a_post_may_quote_an_entity_declaration(load, save):
    assert load(save("a.xml", rss("<!ENTITY a>"))).documents[0]["text"] == "<!ENTITY a>"


@pytest.mark.parametrize(
    "content", [rss(), wxr(item("One")), '{"db":[{"meta":{},"data":{"posts":[]}}]}']
)
def test_a_cut_export_is_named(load, save, content):
    assert "cut short" in load(save("export", content[:-8])).report.errors[0]


def test_a_sites_built_feed_does_not_double_its_posts(load, save):
    save("blog/public/index.xml", rss())
    loaded = load(save("blog/content/2025-01-20-tea.md", "Whole").parents[1])
    assert [document["source"] for document in loaded.documents] == ["markdown"]


def test_the_real_wordpress_export(load, real_data, home):
    (row,) = load(real_data("exports") / "wordpress").imports
    assert (row["rows_read"], row["rows_rejected"]) == (186, 0)
    assert Catalog(home).current(Document).filter(provenance="published").height == 55


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("medium", {"published article": 4, "published comment": 1, "human article": 1}),
        ("substack", {"published article": 3, "human article": 1}),
    ],
)
def test_the_real_newsletters(load, real_data, folder, expected):
    loaded = load(real_data("exports") / folder)
    assert Counter(f"{d['provenance']} {d['kind']}" for d in loaded.documents) == expected
    assert not loaded.report.warnings
