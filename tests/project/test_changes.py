import json
import shutil

import pytest

LARGE = "class Store:\n    size: int = 0\n" + "".join(
    f"    def step_{name}(self):\n        a = 1\n        b = a\n        return b\n"
    for name in ("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota")
)


def changes(repo):
    return [one["change"] for one in repo.findings() if one["kind"] == "changed"]


def edited(repo, file, anchor, old, new, note="Mind this"):
    repo.write(file, old)
    assert repo.promote(note, "gotcha", anchor).status == 0
    repo.write(file, new)
    return changes(repo)


def test_a_change_warns_in_a_shallow_clone_until_it_is_reaffirmed(repo, tmp_path, monkeypatch):
    repo.promote("Refunds are negative", "gotcha", "@orders.refund")
    repo.commit()
    repo.replace("shop/orders.py", "-order.total()", "order.total()")
    repo.commit()
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "clone"))
    monkeypatch.chdir(tmp_path / "clone")
    for words in (["check", "--ci"], ["show"], ["show", "shop/orders.py"]):
        result = repo(*words)
        assert (result.status, "look again" in result.out) == (0, True)
        assert "+   return order.total()" in result.out
    [finding] = repo.findings()
    assert "Refunds are negative" in repo("reaffirm", finding["entry"]).out
    assert repo.findings() == []
    assert "look again" not in repo("show").out


def test_a_setting_makes_a_change_fail_in_every_clone(repo):
    repo.promote("Refunds are negative", "gotcha", "@orders.refund")
    repo.replace(".brain/config.yaml", "fail_on_change: false", "fail_on_change: true")
    assert repo("check", "--ci").status == 0
    shutil.rmtree(repo.root / ".brain")
    repo.replace("shop/orders.py", "-order.total()", "0")
    assert repo("check", "--ci").status == 1


@pytest.mark.parametrize(
    ("file", "anchor", "old", "new"),
    [
        ("a.py", "a.A.x", "class A:\n x: int\n", "class A:\n x: str\n"),
        ("a.py", "a.A", "class A:\n x: int\n", "class A:\n x: int | None\n"),
        ("a.py", "a.A", "class A:\n x = Integer()\n", "class A:\n x = Text()\n"),
        ("a.py", "a.A", "class A(Enum):\n X = 1\n", "class A(Enum):\n X = 1\n Y = 2\n"),
        ("a.py", "a.f", "def f(x: int): pass", "def f(x: str): pass"),
        ("a.py", "a.f", "def f():\n if a:\n  b()\n  c()\n", "def f():\n if a:\n  b()\n c()\n"),
        ("a.py", "a.f", "@cache\ndef f(): pass", "def f(): pass"),
        ("a.py", "a.f", "def f(): return (a + b) * c", "def f(): return a + b * c"),
        ("a.py", "a.py", "LIMIT = 3", "LIMIT = 4"),
        ("a.py", "a.Store", LARGE, LARGE.replace("int = 0", "str = ''")),
        ("a.ts", "a.A", "interface A { x: number }", "interface A { x: string }"),
        ("a.js", "a.f", "const f = (x) => x > 1", "const f = (x) => x < 1"),
        (
            "p/a.go",
            "p.A",
            "package p\ntype A struct { X int }",
            "package p\ntype A struct { X any }",
        ),
        ("A.java", "A.x", "class A { int x; }", "class A { String x; }"),
        ("a.rs", "a.A", "struct A { x: u8 }", "struct A { x: String }"),
        ("a.sql", "a.sql", "create table t (id integer)", "create table t (id text)"),
        ("justfile", "justfile#test", "test:\n  pytest\n", "test:\n  pytest -x\n"),
        ("a.toml", "a.toml#x.y", "[x]\ny = 1", "[x]\ny = '1 s'"),
        ("a.md", "a.md#use", "# Use\nRun it.", "# Use\nNever run it."),
    ],
)
def test_a_change_of_meaning_is_noticed(repo, file, anchor, old, new):
    assert edited(repo, file, anchor, old, new)


@pytest.mark.parametrize(
    ("file", "anchor", "old", "new"),
    [
        (
            "a.py",
            "a.f",
            "def f(a,b):\n return g('xy', a+b*2)",
            'def f(\n a,\n b,\n):\n "Doc."\n # why\n return (g("x" "y", a + (b * 2),))\r\n',
        ),
        ("a.py", "a.f", "def f():\n a, b = 1, 2", "def f():\n (a, b,) = (1, 2,)"),
        ("a.py", "a.f", "def f(a): return a", "def f(a: int, loud=False) -> int: return a"),
        ("a.py", "a.A", "class A:\n x: Optional[List[int]]", "class A:\n x: list[int] | None"),
        ("a.py", "a.f", "def f(): raise E('Bad')", "def f(): raise E('Very bad')"),
        ("a.py", "a.Store", LARGE, LARGE.replace("a = 1", "a = 2") + "    def more(self): pass\n"),
        (
            "a.js",
            "a.f",
            "var f = x => { return {a: 'b'} }",
            'const f = (x) => {\nreturn {a: "b",};};',
        ),
        ("a.rs", "a.A", "struct A { x: u8 }", "struct A {\n /// Doc\n x: u8,\n}"),
        ("a.sql", "a.sql", "select 1", "-- why\nselect  1\n"),
        ("Makefile", "Makefile#a", "a:\n\tx\nb:\n\ty\n", "# why\na:\n\tx\n\nb:\n\tz\n"),
        ("a.yml", "a.yml#on", "on: {a: 1, b: 2}", "on:\n  b: 2 # why\n  a: '1'\nc: 3"),
        ("a.md", "a.md#use", "# Use\nRun it now.", "Use\n===\n\nRun it\nnow.\n# More\nText"),
    ],
)
def test_formatting_comments_and_other_code_are_no_change(repo, file, anchor, old, new):
    assert edited(repo, file, anchor, old, new) == []
    assert repo.findings() == []


def test_a_large_class_warns_of_the_member_that_the_entry_names(repo):
    new = LARGE.replace("a = 1", "a = 2")
    [change] = edited(repo, "a.py", "a.Store", LARGE, new, "step_beta gives one")
    assert change == ["-   a = 1", "+   a = 2"]


def test_an_entry_without_a_record_passes_and_can_be_recorded(repo):
    repo.promote("Totals are sums", "gotcha", "@orders.Order.total")
    repo.add("docs/gotchas.md", "- Refunds are negative (anchors: `@orders.refund`)\n")
    repo.replace("shop/orders.py", "sum(", "max(")
    assert "brain project record" in repo("check", "--ci").out
    assert [one["line"] for one in repo("record", "--json").json] == [4]
    repo.replace("shop/orders.py", "-order", "order")
    assert len(changes(repo)) == 2


def test_neither_rewording_nor_another_promotion_clears_a_warning(repo):
    repo.promote("Refunds are negatve", "gotcha", "@orders.refund")
    repo.replace("shop/orders.py", "-order", "order")
    repo.replace("docs/gotchas.md", "negatve", "negative")
    repo.promote("Refunds are whole", "gotcha", "@orders.refund")
    assert [one["line"] for one in repo.findings()] == [3]


def test_retiring_deletes_an_item_and_keeps_a_decision(repo):
    repo.promote("Refunds are negative", "gotcha", "@orders.refund")
    repo.add("docs/gotchas.md", "  and more\n\nA closing paragraph.\n")
    repo.promote(repo.statement, "decision", "@orders.refund")
    repo.replace("shop/orders.py", "def refund", "def credit")
    assert "is broken" in repo("reaffirm", "D1").err
    assert "Refunds are negative" in repo("retire", "docs/gotchas.md:3").out
    assert "integer cents" in repo("retire", "D1").out
    assert repo.read("docs/gotchas.md").endswith("stale.\n\nA closing paragraph.\n")
    assert repo.statement in repo.read("docs/decisions.md")
    assert repo.findings() == []
    assert not (repo.root / ".brain-anchors.jsonl").exists()


def test_a_secret_is_compared_and_never_recorded(repo):
    assert edited(repo, "a.py", "a.password", "password = 'hunter22'", "password = 'hunter33'")
    assert "hunter" not in repo.read(".brain-anchors.jsonl") + repo("check").out


def test_a_damaged_record_is_named_and_a_merge_conflict_is_read(repo):
    repo.promote("Refunds are negative", "gotcha", "@orders.refund")
    line = repo.read(".brain-anchors.jsonl")
    repo.write(".brain-anchors.jsonl", f"<<<<<<< ours\n{line}=======\n>>>>>>> theirs\n")
    assert repo("check", "--json").json["unrecorded"] == 0
    repo.write(".brain-anchors.jsonl", line[:20])
    assert ".brain-anchors.jsonl:1 is damaged" in repo("check").err
    repo.write(".brain-anchors.jsonl", json.dumps({"v": 2}))
    assert "Upgrade" in repo("check").err
