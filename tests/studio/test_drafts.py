import shutil
from datetime import datetime

import pytest

from second_brain.storage import files, warehouse
from second_brain.storage.git import git
from second_brain.studio import draft_files, drafts
from second_brain.studio.items import StudioStore
from second_brain.studio.passages import Posts
from second_brain.studio.publication import newly_published

DRAFT = """The quokka rota

Every engineer on the quokka rota reviews one quiet week. Nobody gets paged for a warning.

After a month the backlog of noisy alerts had halved, and two people volunteered for more.
"""
EDITED = DRAFT.replace("The quokka rota\n\n", "").replace("two people", "somebody") + "\nTry it."


def published(home, posts):
    found = newly_published(StudioStore.read(home), draft_files.read_all(home), posts)
    return [row.document_id for row in found]


def test_the_same_text_is_one_draft_and_a_models_mark_cannot_be_lifted(home):
    first = drafts.add_draft(home, f"---\nprovenance: ai-draft\n---\n{DRAFT}", "human")
    again = drafts.add_draft(home, DRAFT.replace("\n", "\r\n"), "human")
    assert (again["id"], again["is_new"], again["provenance"]) == (first["id"], False, "ai-draft")
    other = drafts.add_draft(home, "---\nprovenance: published\n---\nThe quokka rota", "human")
    assert (other["provenance"], len(draft_files.read_all(home))) == ("human", 2)


def test_a_draft_keeps_its_id_when_renamed_and_a_copy_gets_another(home):
    saved = drafts.add_draft(home, DRAFT, "human", title="../../Out: side")
    path = home.root / saved["path"]
    assert path.parent == home.drafts
    shutil.copy(path, home.drafts / "0-copy.md")
    assert draft_files.read_one(home, saved["id"]).path == saved["path"]
    assert len(draft_files.read_all(home)) == 2
    path.replace(home.drafts / "0-copy.md")
    assert draft_files.read_one(home, saved["id"]).path.endswith("0-copy.md")


def test_a_file_put_in_the_folder_can_be_listed_and_queued_at_once(brain, home):
    files.write(home.drafts / "mine.md", "---\ntitle: [half\n---\nA start".encode("utf-16"))
    (row,) = brain("draft", "--json").json
    assert brain("queue", "add", row["id"], "tomorrow").status == 0
    assert brain("draft", "--json").json[0]["state"] == "queued"


@pytest.mark.parametrize(
    ("texts", "stories", "expected"),
    [
        (["Something else about alerts.", EDITED], None, ["doc_1"]),
        (DRAFT.split("\n\n"), [0, 0, 0], ["doc_0"]),
        (["Nobody gets paged for a warning."], None, []),
        (["Our quokka rota is popular, and the backlog of bugs is long after a month."], None, []),
    ],
    ids=["edited", "thread", "teaser", "same subject"],
)
def test_a_draft_is_recognised_after_editing(home, posts_of, texts, stories, expected):
    drafts.add_draft(home, DRAFT, "human")
    assert published(home, posts_of(*texts, stories=stories)) == expected


def test_reworking_an_old_post_is_not_publishing_it(home, posts_of):
    name = drafts.add_draft(home, DRAFT, "human")["id"]
    items = StudioStore.read(home)
    items.get(name).newest_post = datetime(2026, 5, 1)
    held = draft_files.read_all(home)
    assert newly_published(items, held, posts_of(DRAFT)) == []
    (found,) = newly_published(items, held, posts_of(DRAFT, EDITED, stories=[0, 0]))
    assert found.document_id == "doc_1"


def test_publishing_closes_the_queue_and_a_clone_agrees_without_the_drafts(brain, studio, tmp_path):
    name = brain("draft", "add", DRAFT, "--json").json["id"]
    entry = brain("queue", "add", name, "2026-06-14", "--json").json["id"]
    secret = brain("draft", "add", "Wombat plans: resign in July.", "--json").json["id"]
    brain("queue", "add", secret, "friday")
    files.write(studio.drafts / "wombat-notes.md", "# Wombat notes\n\nMore wombat plans.")
    files.write(tmp_path / "2026-06-14-rota.md", f"---\ntitle: A rota\n---\n{EDITED}")
    assert brain("run", tmp_path / "2026-06-14-rota.md").status == 0
    query = "SELECT state FROM studio_items WHERE id IN (?, ?)"
    assert warehouse.rows(studio, query, [name, entry]) == [{"state": "published"}] * 2

    git(studio.root, "add", "--all")
    git(studio.root, "commit", "--quiet", "--message", "All")
    clone = tmp_path / "clone"
    git(tmp_path, "clone", "--quiet", str(studio.root), str(clone))
    tracked = [path for path in clone.rglob("*") if path.is_file() and ".git" not in path.parts]
    assert not [p for p in tracked if b"wombat" in (p.name.encode() + p.read_bytes()).lower()]
    assert brain("run", "--dir", clone).status == 0
    for page in [*studio.pages.glob("performance*"), studio.pages / "operations.md"]:
        assert (clone / "brain" / page.name).read_text() == page.read_text()
    assert "(not on this machine)" in brain("draft", "--dir", clone).out

    brain("draft", "reopen", name)
    assert entry in [row["id"] for row in brain("queue", "--json").json]
    assert published(studio, Posts.load(studio)) == []
