"""A file that only travelled inside an export is not the owner's published work."""

import json
import shutil
import zipfile
from io import BytesIO

import pytest

SAID = {"author": {"role": "user"}, "content": {"parts": ["Own words"]}}
CHAT = json.dumps([{"id": "c", "create_time": 1.7e9, "mapping": {"a": {"message": SAID}}}])
CLAUDE = json.dumps([{"uuid": "c", "chat_messages": [{"sender": "human", "text": "Own words"}]}])
TWEET = {"id_str": "1", "created_at": "2025-01-20", "full_text": "Own words"}
TWEETS = f"window.YTD.tweets.part0 = {json.dumps([TWEET])}"
NOTE = {"id": "https://a.example/1", "published": "2025-01-20", "to": "Public"}
OUTBOX = json.dumps(
    {"orderedItems": [{"type": "Create", "object": NOTE | {"content": "Own words"}}]}
)
SHARES = (
    "Date,ShareLink,ShareCommentary\n"
    "2025-01-20 08:00:00,https://www.linkedin.com/feed/update/urn:li:share:1234567,Own words\n"
)
POSTS = "post_id,post_date,is_published,audience\n1.a,2025-01-20,true,everyone\n"
POST = "---\ntitle: Minutes\ndate: 2025-03-02\n---\nHush, I joined Birch.\n"
TRAVELLERS = {
    "2025-03-02-minutes.md": POST,
    "Positions.csv": "Company Name,Title,Started On\nHush,Chief,Mar 2024\n",
    "friend.dat": "<rss><channel><item><title>Hush</title></item></channel></rss>",
    "Shares.csv": SHARES.replace("Own words", "Hush").replace("1234567", "7654321"),
}
EXPORTS = {
    "chatgpt": ({"conversations.json": CHAT, "chat.html": ""}, ""),
    "chatgpt, bare": ({"conversations-000.json": CHAT}, "file-Ab12-"),
    "claude": ({"conversations.json": CLAUDE, "users.json": "[]"}, "project/"),
    "x": ({"data/tweets.js": TWEETS}, "data/direct_messages_media/"),
    "mastodon": ({"outbox.json": OUTBOX}, "media_attachments/files/1/"),
    "linkedin": ({"Shares.csv": SHARES}, "Media/"),
    "substack": ({"posts.csv": POSTS, "posts/1.a.html": "Own words"}, "attachments/"),
}


def zipped(files):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def texts(loaded):
    return sorted(document["text"] for document in loaded.documents)


@pytest.mark.parametrize("is_in_inbox", [False, True])
@pytest.mark.parametrize("is_zip", [False, True])
@pytest.mark.parametrize("platform", EXPORTS)
def test_travellers_are_left_out_and_named(load, save, home, platform, is_zip, is_in_inbox):
    own, place = EXPORTS[platform]
    files = own | {place + name: content for name, content in TRAVELLERS.items()}
    for name, content in files.items():
        save(f"export/{name}", content)
    path = save("export.zip", zipped(files))
    path = path if is_zip else path.with_suffix("")
    if is_in_inbox:
        shutil.move(path, home.inbox)
    loaded = load(home.inbox if is_in_inbox else path, provenance="published")
    assert (texts(loaded), loaded.declarations) == (["Own words"], [])
    (notice,) = loaded.report.notices
    assert "and 3 more, which came inside" in notice


def test_the_privacy_portals_zip_of_uploads_is_left_out(load, save):
    parts = {
        "User Online Activity/Conversations_1-chatgpt-0001.zip": zipped(
            {"conversations.json": CHAT}
        ),
        "User Online Activity/Files_1-files-0001.zip": zipped(TRAVELLERS),
    }
    loaded = load(save("archive.zip", zipped(parts)))
    assert (texts(loaded), loaded.declarations) == (["Own words"], [])


def test_an_export_that_is_not_read_still_carries_nothing_in(load, save):
    chat = zipped({"_chat.txt": "Hello", "2025-03-02-minutes.md": POST})
    loaded = load(save("chat.zip", chat))
    assert not loaded.documents
    assert "WhatsApp" in loaded.report.notices[0]


def test_files_gathered_by_hand_are_all_read(load, save):
    save("mine/conversations.json", CHAT)
    save("mine/outbox.json", OUTBOX)
    save("mine/blog/_posts/2025-03-02-minutes.md", POST)
    save("mine/file-formats.md", POST.replace("Minutes", "Formats"))
    loaded = load(save("mine/Shares.csv", SHARES).parent)
    assert (len(loaded.documents), loaded.report.notices) == (5, [])


def test_a_chat_unpacked_into_the_inbox_hides_only_its_uploads(load, home):
    files = {
        "conversations.json": CHAT,
        "chat.html": "",
        "file-Ab12.md": POST,
        "Shares.csv": SHARES,
    }
    for name, content in files.items():
        (home.inbox / name).write_text(content)
    assert texts(load(home.inbox)) == ["Own words"] * 2


def test_a_file_that_is_named_by_itself_is_read(load, save):
    save("export/conversations.json", CHAT)
    save("export/chat.html", "")
    assert texts(load(save("export/Shares.csv", SHARES))) == ["Own words"]


@pytest.mark.parametrize(
    "own",
    [{"conversations.json": "[]", "chat.html": ""}, {"conversation_asset_file_names.json": "{}"}],
)
def test_uploads_are_left_out_though_no_chat_can_be_read(load, save, own):
    loaded = load(save("export.zip", zipped(own | TRAVELLERS)))
    assert (loaded.documents, loaded.declarations) == ([], [])
