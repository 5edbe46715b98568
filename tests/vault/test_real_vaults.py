import json

from second_brain.recall.lint import lint
from second_brain.search.hits import search
from second_brain.search.lookup import get_note


def add(home, folder):
    home.settings.write_text(f"[vault]\nfolders = [{json.dumps(str(folder))}]")


def test_links_in_properties_and_embedded_bases_resolve(home, real_data):
    add(home, real_data("vaults") / "kepano")
    assert search(home, "Which film did Ridley Scott direct?")[0]["title"] == "Blade Runner"
    movies = get_note(home, "Movies")
    assert "Blade Runner" in [source["title"] for source in movies["backlinks"]]
    assert movies["links"][0]["path"].endswith("Bases/Movies.base")


def test_examples_of_links_in_documentation_do_not_dangle(home, real_data):
    add(home, real_data("vaults") / "foam")
    assert get_note(home, "wikilinks")["dangling"] == []
    assert lint(home, ["unreadable", "front-matter"]).findings == []


def test_a_large_garden_leads_with_the_note_that_was_asked_for(home, real_data):
    add(home, real_data("vaults") / "garden")
    hit = search(home, "What is the agora?")[0]
    assert hit["path"].lower().endswith("agora.md")
    assert len(get_note(home, hit["path"])["backlinks"]) > 100
