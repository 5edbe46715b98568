import pytest

from second_brain.recall.lint import lint
from second_brain.storage import files

ESSAY = (
    "Stoneware wants a slow first firing, because water trapped in thick walls turns to steam and "
    "splits the pot. Hold the kiln below boiling overnight, then climb by sixty degrees an hour "
    "until the quartz inversion is safely behind you and the cones begin to lean."
)


@pytest.fixture
def untidy(home):
    notes = {
        "wiki/index.md": "[[firing]] [[copy]] [[nowhere]] [[firing#Cooling]] [[used]] [[index]]",
        "wiki/firing.md": ESSAY,
        "wiki/copy.md": f"{ESSAY} Really.",
        "wiki/bad/yaml.md": "---\ntitle: [\n---\n[[open]] [[label]] [[day]] [[binary]]",
        "wiki/bad/open.md": "---\ntitle: Never closed\n[[yaml]]",
        "wiki/bad/label.md": "---\nprovenance: robot\n---\n",
        "wiki/bad/day.md": "---\ndate: 01/02/2024\n---\n",
        "wiki/bad/binary.md": "\0" * 99,
        "raw/used.md": "one",
        "raw/done.md": "---\nfolded: true\n---\n[[waiting]]",
        "raw/waiting.md": "three",
        "ingest/private/drafts/post.md": "[[waiting]] [[unwritten]]",
    }
    for path, text in notes.items():
        files.write(home.root / path, text)
    return home


def test_each_rule_finds_its_own_faults_and_no_others(untidy):
    assert [(finding["rule"], finding["path"]) for finding in lint(untidy)] == [
        ("unreadable", "wiki/bad/binary.md"),
        ("front-matter", "wiki/bad/day.md"),
        ("front-matter", "wiki/bad/label.md"),
        ("front-matter", "wiki/bad/open.md"),
        ("front-matter", "wiki/bad/yaml.md"),
        ("unfolded", "raw/waiting.md"),
        ("duplicate", "wiki/firing.md"),
        ("dangling", "wiki/index.md"),
        ("dangling", "wiki/index.md"),
        ("orphan", "wiki/index.md"),
    ]
    assert [one["path"] for one in lint(untidy, ["unfolded"])] == ["raw/waiting.md"]


def test_findings_fail_the_command_only_when_it_is_strict(untidy, brain):
    assert brain("lint").status == 0
    strict = brain("lint", "--strict", "--rule", "dangling")
    assert strict.status == 1
    assert "wiki/index.md: [[nowhere]] leads nowhere" in strict.out
    assert "Use one of" in brain("lint", "--rule", "spelling").err


def test_templates_and_bookmarks_are_not_faults(home):
    (home.wiki / "template.md").write_text("---\ncreated: {{date}}\n---\n")
    for name in ("glazes/celadon", "wheels/kick"):
        (home.wiki / f"{name[:5]}.md").write_text(f"- #go https://example.com/{name}")
    assert lint(home, ["front-matter", "duplicate"]) == []


def test_an_empty_brain_is_tidy_and_a_lost_folder_is_not(home, brain):
    assert brain("lint", "--strict") == (0, "Nothing needs tending.\n", "")
    home.settings.write_text('[vault]\nfolders = ["../gone"]')
    assert [finding["path"] for finding in lint(home)] == ["../gone/"]
    assert "was not searched" in brain("search", "clay").err
