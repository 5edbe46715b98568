import json

import pytest


def node(parent, role, text, **more):
    content = {"content_type": "text", "parts": [text]}
    return {"parent": parent, "message": {"author": {"role": role}, "content": content, **more}}


CHATGPT = {
    "id": "c1",
    "title": "Hush title",
    "create_time": 1737360000.5,
    "current_node": "answer",
    "mapping": {
        "root": {"parent": None, "message": None},
        "rules": node("root", "user", "", content={"content_type": "user_editable_context"}),
        "ask": node("rules", "user", "Hush, I work at Acme"),
        "retried": node("ask", "assistant", "An answer that was replaced"),
        "call": node("ask", "assistant", "search()", recipient="web"),
        "answer": node("call", "assistant", "\ue203Noted\ue204.\ue200cite\ue202turn0\ue201"),
    },
}
CLAUDE = {
    "uuid": "c1",
    "name": "Hush title",
    "created_at": "2025-01-20T08:00:00Z",
    "chat_messages": [
        {"uuid": "1", "sender": "human", "text": "Hush, I work at Acme"},
        {
            "uuid": "2",
            "sender": "assistant",
            "text": "This block is not supported",
            "content": [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Noted."}],
        },
    ],
}


@pytest.mark.parametrize(("source", "chat"), [("chatgpt", CHATGPT), ("claude", CLAUDE)])
def test_a_chat_is_private_whatever_is_asked(load, save, home, source, chat):
    path = save("conversations-000.json", json.dumps([chat, {"uuid": "empty"}]))
    loaded = load(path, provenance="published")
    assert {(d["source"], d["provenance"], d["text"]) for d in loaded.documents} == {
        (source, "human", "Hush, I work at Acme"),
        (source, "ai-draft", "Noted."),
    }
    assert not loaded.rejected
    assert not list(home.published.rglob("*.jsonl"))


def test_a_cut_export_is_named(load, save):
    path = save("conversations.json", json.dumps([CHATGPT])[:-40])
    assert "cut short" in load(path).report.errors[0]


@pytest.mark.parametrize(("folder", "conversations"), [("chatgpt", 3), ("claude", 1)])
def test_the_real_exports(load, real_data, folder, conversations):
    documents = load(real_data("exports") / folder).documents
    assert len({document["thread_id"] for document in documents}) == conversations
    assert {document["provenance"] for document in documents} == {"human", "ai-draft"}


@pytest.mark.parametrize(("leaf", "kept"), [(None, ["3", "4"]), ("2", ["1", "2"])])
def test_only_the_branch_that_was_kept_in_claude_is_read(load, save, leaf, kept):
    root = "00000000-0000-4000-8000-000000000000"
    messages = [
        {"uuid": key, "parent_message_uuid": parent, "sender": "human", "text": key}
        for key, parent in {"1": root, "2": "1", "3": root, "4": "3"}.items()
    ]
    chat = CLAUDE | {"chat_messages": messages, "current_leaf_message_uuid": leaf}
    loaded = load(save("conversations.json", json.dumps([chat])))
    assert sorted(document["text"] for document in loaded.documents) == kept


def test_claudes_manifest_says_what_to_download_until_it_is_there(load, save):
    files = [{"filename": "conversations-000.zip", "export_url": "https://a.example/hush"}]
    manifest = save("manifest.json", json.dumps({"data_files": files}))
    (error,) = load(manifest).report.errors
    assert ("download the zips" in error, "hush" in error) == (True, False)
    save("conversations-000/conversations.json", json.dumps([CLAUDE]))
    loaded = load(manifest.parent)
    assert (len(loaded.documents), loaded.report.warnings) == (2, [])
