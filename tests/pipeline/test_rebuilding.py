"""What a run builds depends only on the published record and the ledger."""

import random
import shutil
from pathlib import Path

from second_brain.storage import warehouse
from second_brain.storage.git import git
from second_brain.storage.home import Home

from .recovery.commands import differences, state

CLAIMS = (
    "I have joined Zenith Labs as Chief Dreamer.",
    "Today is my last day at work. I quit.",
    "I moved to Lisbon last week.",
    "I launched Moonbeam today, and I use Fortran every day.",
)


def facts(home):
    return [warehouse.rows(home, f"FROM {name} ORDER BY ALL") for name in ("facts", "candidates")]


def test_no_amount_of_ai_text_changes_a_fact(built, brain, save):
    rng, before = random.Random(1), facts(built)
    posts = [row["text"] for row in warehouse.rows(built, "SELECT text FROM documents ORDER BY id")]
    for number in range(300):  # news, copies of real posts, and bridges between two of them
        text = "\n\n".join(rng.sample([*posts, *CLAIMS * 20], rng.randint(1, 3)))
        day = f"20{rng.randint(20, 26)}-0{rng.randint(1, 5)}-1{number % 10}"
        folder = save(f"ai/{day}-n{number}.md", text).parent
    ran = brain("run", folder, "--provenance", "ai-draft", "--json")
    assert ran.json["documents_new"] == 300
    assert facts(built) == before


def test_an_incremental_run_equals_a_rebuild_and_a_clone_gives_the_same_pages(
    built, brain, save, tmp_path
):
    save("blog/2026-06-01-news.md", CLAIMS[0])
    blog = save("blog/_drafts/2026-06-12-hush.md", "Hush: I have joined Quietworks.").parents[1]
    built.user_profile.write_text("Tone: dry\n")
    assert brain("tell", "goal", "Learn to sail").status == 0
    assert brain("run", blog).status == 0
    incremental = state(built)
    git(built.root, "add", "--all")
    git(built.root, "commit", "--message", "Everything")

    shutil.rmtree(built.cache)
    built.warehouse.unlink()
    assert brain("run").status == 0
    assert differences(state(built), incremental) == []

    git(tmp_path, "clone", str(built.root), "clone")
    clone = Home(Path(tmp_path, "clone"))
    assert brain("run", "--dir", clone.root).status == 0
    assert facts(clone) == facts(built)
    assert git(clone.root, "status", "--porcelain").stdout == ""
    assert git(clone.root, "grep", "-ilE", "quietworks|hush", check=False).stdout == ""
