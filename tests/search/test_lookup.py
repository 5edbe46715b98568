import pytest

from second_brain.errors import NotFoundError
from second_brain.search.lookup import get_note
from second_brain.storage import files

KILN = "---\naliases:\n  - Oven\ntags: craft, fire\n---\n# The kiln\n## Firing: slow\nHot. ^heat\n"


def write(home, notes):
    for path, text in notes.items():
        files.write(home.root / path, text)


def links_of(home, text, at="wiki/source.md"):
    write(home, {"wiki/tools/kiln.md": KILN, at: text})
    return get_note(home, at)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[KILN]]", {}),
        ("[[kiln.md]]", {}),
        ("[[tools/kiln]]", {}),
        ("[[wiki/tools/kiln]]", {}),
        ("[[oven]]", {}),
        ("[[kiln|the big one]]", {"label": "the big one"}),
        ("| a |\n|---|\n| [[kiln\\|big]] |", {"label": "big"}),
        ("[[kiln#Firing slow]]", {"anchor": "Firing slow"}),
        ("[[kiln#The kiln#Firing: slow]]", {"anchor": "The kiln#Firing: slow"}),
        ("![[kiln#^heat]]", {"anchor": "^heat", "is_embed": True}),
        ("[[kiln#Cooling]]", {"anchor": "Cooling", "is_anchor_missing": True}),
        ("[it](./tools/kiln.md#firing-slow)", {"anchor": "firing-slow"}),
        ('---\nuses: "[[kiln]]"\n---\n', {}),
        ("- a\n\t- b\n\t\t- [[kiln]]", {}),
        ("[[kiln]]\n\n[kiln]: tools/kiln.md", {}),
    ],
)
def test_links_resolve_as_in_obsidian_and_come_back_as_backlinks(home, text, expected):
    note = links_of(home, text)
    [link] = note["links"]
    del link["target"]
    assert (link, note["dangling"]) == ({"path": "wiki/tools/kiln.md", **expected}, [])
    assert [source["path"] for source in get_note(home, "kiln")["backlinks"]] == ["wiki/source.md"]


@pytest.mark.parametrize(
    "text",
    [
        "`[[kiln]]`",
        "é ``a ` [[kiln]]``",
        "```\n[[kiln]]\n```",
        "~~~\n[[kiln]] [a](kiln.md)",
        "> ```\n> [[kiln]]\n> ```",
        "Code:\n\n    [[kiln]]",
        "<pre>[[kiln]]</pre>",
        "\\[[kiln]]",
        "[web](https://example.com/kiln.md) <mara@example.com>",
    ],
)
def test_code_and_web_addresses_are_not_links(home, text):
    note = links_of(home, text)
    assert note["links"] == note["dangling"] == get_note(home, "kiln")["backlinks"] == []


def test_of_two_notes_with_one_name_the_nearer_is_meant(home):
    write(home, {"wiki/a/plan.md": "", "wiki/b/c/plan.md": "", "wiki/b/c/x.md": "[[plan]]"})
    write(home, {"wiki/y.md": "[[plan]] [[z/plan]]", "wiki/b/d/z.md": "[p](../c/plan.md)"})
    assert [one["path"] for one in get_note(home, "a/plan")["backlinks"]] == ["wiki/y.md"]
    assert [one["title"] for one in get_note(home, "c/plan")["backlinks"]] == ["x", "z"]
    assert get_note(home, "y")["dangling"] == ["z/plan"]


def test_attachments_pages_and_odd_names_resolve(home):
    write(home, {"wiki/art/my pot.png": "", "brain/profile.md": "", "wiki/cafe\u0301 v1.2.md": ""})
    note = links_of(home, "![[my pot.png|200]] ![](art/my%20pot.png) [[profile]] [[Café v1.2]]")
    assert note["dangling"] == []
    assert len({link["path"] for link in note["links"]}) == 3


@pytest.mark.parametrize("name", ["kiln", "Oven", "the kiln", "[[kiln#Firing]]", "tools/kiln.md"])
def test_a_note_opens_by_any_of_its_names(home, name):
    write(home, {"wiki/tools/kiln.md": KILN})
    note = get_note(home, name)
    assert (note["title"], note["tags"]) == ("The kiln", ["craft", "fire"])


@pytest.mark.parametrize("name", ["", "kiln plans", "../secret.md", "user-profile.md", "\0"])
def test_what_is_not_a_note_does_not_open(home, name):
    write(home, {"wiki/kiln.md": KILN, "../secret.md": "secret"})
    with pytest.raises(NotFoundError, match="no note called"):
        get_note(home, name)


def test_the_command_prints_all_three_kinds_of_link(home, brain):
    write(home, {"wiki/kiln.md": "[[glaze]] [[wheel]]", "wiki/glaze.md": "[[kiln]]"})
    assert brain("note", "kiln").out.endswith(
        "Links (1)\n  wiki/glaze.md\n\nDangling links (1)\n  wheel\n\n"
        "Backlinks (1)\n  wiki/glaze.md\n"
    )
    assert "Did you mean wiki/glaze.md?" in brain("note", "glazes").err
