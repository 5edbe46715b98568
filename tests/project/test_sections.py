import pytest

from second_brain.project.anchors.resolver import AnchorResolver

FILES = {
    "justfile": (
        "set shell := ['sh']\nimport 'more.just'\nport := '80'\nalias t := test\n# gone:\n"
        "[private]\n@test target='a:b' *rest: build\n    echo inner: x\n"
    ),
    "more.just": "build:\n    true\n",
    "Makefile": ".PHONY: gone\nCC ?= cc\na b: c\n\techo inner: x\ntest-%:\n\ttrue\n",
    "a.toml": "[tool.ruff]\nline-length = 1\n[[bin]]\nname = 'shop'\n",
    "a.yml": "on: push\njobs:\n  test: !Ref x\n---\nkind: Job\n",
    "bad.yml": "a: [",
    "package.json": '{"scripts": {"test:unit": "x"}}',
    "a.md": "# Set `up`!\n```\n# fenced\n```\nUse\n---\n\n## Use\n## Named {#own}\n",
    "a.rb": "def x; end",
}
STATES = {
    "resolved": "justfile#test justfile#t justfile#port justfile#build Makefile#b Makefile#CC "
    "a.toml#tool.ruff.line-length a.toml#bin.shop a.yml#on a.yml#jobs.test a.yml#kind "
    "a.yml#test a.yml#/jobs/test "
    "package.json#scripts.test:unit a.md#set-up a.md#Use a.md#use-1 a.md#own",
    "broken": "./justfile#gone justfile#inner justfile#shell Makefile#gone Makefile#inner "
    "Makefile#c a.toml#tool.black a.yml#jobs.lint a.md#fenced package.json#scripts.x",
    "unchecked": "Makefile#test-unit bad.yml#a a.rb#x shop/orders.py#L900",
}


@pytest.mark.parametrize("state", STATES)
def test_names_resolve_in_files_that_are_not_source(bare, state):
    for name, text in FILES.items():
        bare.write(name, text)
    resolver, names = AnchorResolver(bare.root), STATES[state].split()
    assert {name: resolver.look_up(name).state for name in names} == dict.fromkeys(names, state)


def test_a_renamed_recipe_is_suggested(repo):
    repo.write("justfile", "deploy-all:\n  true\n")
    repo.add("docs/gotchas.md", "- Run @justfile#deploy\n")
    assert [one["suggestion"] for one in repo.findings()] == ["@justfile#deploy-all"]


@pytest.mark.parametrize(
    ("file", "anchor", "reason"),
    [
        ("schema.prisma", "@schema.prisma", "there is no such file."),
        ("shop/tax.py", "@tax.vat", "shop/tax.py was deleted."),
        ("shop/tax.py", "@shop.tax.vat", "shop/tax.py was deleted."),
    ],
)
def test_a_deleted_file_is_called_one(repo, file, anchor, reason):
    repo.write(file, "vat = 1\n")
    repo.promote("Mind this", "gotcha", anchor)
    repo.commit()
    (repo.root / file).unlink()
    assert [one["message"] for one in repo.findings()] == [f"{anchor} is broken: {reason}"]
