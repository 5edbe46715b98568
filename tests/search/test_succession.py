import pytest

from second_brain.search.hits import search
from second_brain.search.lookup import get_note
from second_brain.storage import files


@pytest.mark.parametrize("named", ["old", "wiki/old.md", '"[[Old|it]]"', "[[old]]", "[old, other]"])
def test_a_superseded_note_leaves_search_however_it_is_named(home, write, found, named):
    write(old="Install with npm.", new=f"---\nsupersedes: {named}\n---\nInstall with pnpm.")
    assert found("install npm") == ["new"]
    hit = search(home, "npm", include_retired=True)[0]
    assert hit["superseded_by"] == "wiki/new.md"
    (home.wiki / "new.md").unlink()
    assert found("npm") == ["old"]


def test_a_long_history_is_shown_and_crowds_nothing_out(home, write, found):
    write(**{f"v{n}": f"---\nsupersedes: v{n - 1}\n---\nkiln kiln" for n in range(1, 60)})
    write(v60="---\nsupersedes: v59\n---\nAt last, after many a long year, a kiln that works.")
    assert found("kiln") == ["v60"]
    assert [one["title"] for one in get_note(home, "v3")["history"]] == ["v2", "v1"]
    assert get_note(home, "v3")["superseded_by"] == "wiki/v4.md"


def test_neither_a_draft_nor_a_mutual_claim_hides_a_note(write, found):
    write(a="---\nsupersedes: b\n---\nkiln", b="---\nsupersedes: [a, b]\n---\nkiln", c="kiln")
    write(draft="---\nprovenance: ai-draft\nsupersedes: c\n---\nkiln")
    assert sorted(found("kiln")) == ["a", "b", "c"]


@pytest.mark.parametrize("key", ["retired", "folded"])
def test_retired_and_folded_notes_are_found_only_when_asked_for(write, found, key):
    write(old=f"---\n{key}: 2026-01-02\n---\nkiln")
    assert (found("kiln"), found("kiln", include_retired=True)) == ([], ["old"])


def test_the_newer_on_a_subject_comes_first_even_if_only_the_older_matches(home, write):
    write(old="We deploy to Fly.", new="---\nmay_replace: [old]\n---\nHetzner from now on.")
    hits = search(home, "deploy")
    assert [(hit["path"], hit.get("newer")) for hit in hits] == [
        ("wiki/new.md", None),
        ("wiki/old.md", "wiki/new.md"),
    ]


def test_a_later_capture_that_chooses_otherwise_comes_first(home, found):
    for name, hour, text in [("a", 9, "Install with npm."), ("b", 10, "We now install by pnpm.")]:
        files.write(
            home.raw / f"{name}.md", f"---\ncreated: 2026-01-05T{hour:02}:00:00Z\n---\n{text}"
        )
    assert found("install") == ["b", "a"]
    assert search(home, "install")[1]["newer"] == "raw/b.md"


@pytest.mark.parametrize(
    "mark",
    [".conflict-1a2b3c", ".sync-conflict-20260101-101010-ABCDEFG", " (Conflicted copy 2026)"],
)
def test_a_conflict_copy_ranks_below_its_original(home, write, found, mark):
    write(**{"plan": "A kiln, among other things.", f"plan{mark}": "kiln kiln"})
    assert found("kiln") == ["plan", f"plan{mark}"]
    assert search(home, "kiln")[1]["conflict_copy_of"] == "wiki/plan.md"


def test_a_memory_is_found_by_its_subject_and_before_another_repositorys(write, found):
    write(
        a="---\nkind: decision\nrepository: example.org/imani/fern\n---\nWe use Postgres.",
        b="---\nkind: decision\n---\nWe use SQLite.",
    )
    assert found("which database?") == ["b", "a"]
