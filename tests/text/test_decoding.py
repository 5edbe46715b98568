import json

import pytest

from second_brain.text.decoding import decode

WORDS = "Año nuevo — “sí” 🌱"


@pytest.mark.parametrize("stray", ["’", "é", "“", "€", "ñ", "“quoted”"])
def test_a_stray_windows_byte_changes_nothing_around_it(stray):
    data = WORDS.encode() + b" " + stray.encode("cp1252") + b" " + WORDS.encode()
    assert decode(data) == f"{WORDS} {stray} {WORDS}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_whole_file_reads_in_each_encoding(encoding):
    text = "Año, „zu Fuß“, “CAFÉ” et «\xa0l’été\xa0» — 5 €\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


SHARES = (
    "Date,ShareLink,ShareCommentary\n"
    "2025-01-20 08:00:00,https://www.linkedin.com/feed/update/urn:li:share:1234567,TEXT\n"
)
TWEET = {"id_str": "1", "created_at": "2025-01-20", "full_text": "TEXT"}
GHOST = {"id": 1, "status": "published", "html": "TEXT"}
FORMATS = {
    "Shares.csv": SHARES,
    "tweets.js": f"window.YTD.tweets.part0 = {json.dumps([TWEET])}",
    "ghost.json": json.dumps({"meta": {"exported_on": 1}, "data": {"posts": [GHOST]}}),
    "feed.xml": '<?xml version="1.0" encoding="UTF-8"?><rss><channel><item><guid>1</guid>'
    "<description>TEXT</description></item></channel></rss>",
    "site.xml": '<?xml version="1.0" encoding="UTF-8"?>'
    '<rss xmlns:wp="http://wordpress.org/export/1.2/"><item><title>TEXT</title>'
    "<wp:post_type>post</wp:post_type><wp:status>publish</wp:status></item></rss>",
    "2025-01-20-post.md": "---\ntitle: One\n---\nTEXT",
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_forgives_a_stray_byte(load, save, name):
    content = FORMATS[name].encode().replace(b"TEXT", WORDS.encode() + b" it\x92s")
    assert [d["text"] for d in load(save(name, content)).documents] == [f"{WORDS} it’s"]
