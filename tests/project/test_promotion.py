import ast
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

SKILL = Path(__file__).parents[2] / "plugin/skills/project-brain/SKILL.md"


def test_capture_only_stages(repo):
    first = repo.capture("Totals are in cents", "orders.Order")
    assert repo.capture("totals are  in cents.", "@shop/orders.py") == first
    [candidate] = repo("staged", "--json").json
    assert candidate["anchors"] == ["@orders.Order", "@shop/orders.py"]
    assert repo.git("status", "--short") == ""


def test_a_dropped_candidate_comes_back_only_when_asked(repo):
    repo("drop", repo.capture("Obvious")[:9], "--reason", "the code says so")
    assert "the code says so" in repo("capture", "Obvious").out
    assert repo("staged", "--json").json == []
    repo("capture", "Obvious", "--again")
    assert len(repo("staged", "--json").json) == 1


def test_a_line_cut_short_by_a_crash_loses_nothing_else(repo):
    repo.capture("Before")
    repo.add(".brain/staged.jsonl", '{"v": 1, "id": "cand_')
    repo.capture("After")
    assert [one["note"] for one in repo("staged", "--json").json] == ["Before", "After"]


def test_parallel_captures_and_promotions_lose_nothing(repo):
    ids = [repo.capture(f"Old {n}") for n in range(5)]
    commands = [("promote", one, "--to", "gotcha") for one in [*ids, ids[0]]]
    commands += [("capture", f"New {n}") for n in range(5)]
    with ThreadPoolExecutor(len(commands)) as pool:
        statuses = [done.returncode for done in pool.map(lambda c: repo.process(*c), commands)]
    assert sorted(statuses) == [0] * 10 + [1]
    assert sorted(re.findall(r"Old \d", repo.read("docs/gotchas.md"))) == [
        f"Old {n}" for n in range(5)
    ]
    assert len(repo("staged", "--json").json) == 5


@pytest.mark.parametrize(
    ("note", "to", "anchors", "cause"),
    [
        ("A note", "gotcha", ["@orders.Ordr"], "Did you mean @orders.Order?"),
        ("A note", "gotcha", ["@jane.doe"], "no module jane"),
        ("About @orders.Gone", "convention", [], "Reword"),
        ("A note", "doc", [], "--anchor"),
        ("A note", "doc", ["@AGENTS.md"], "no documentation"),
        ("A note", "lint", [], "--pattern"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(repo, note, to, anchors, cause):
    result = repo.promote(note, to, *anchors)
    assert (result.status, cause in result.err) == (1, True)
    assert repo.git("status", "--short") == ""
    assert len(repo("staged", "--json").json) == 1


def test_a_note_stays_one_entry_of_text(repo):
    repo.promote("# One\n- two <!-- `<b>`\n```", "gotcha")
    assert repo.read("docs/gotchas.md").splitlines()[2:] == [r"- \# One - two \<!-- `<b>` ```"]


def test_an_anchor_with_spaces_survives(repo):
    repo.write("data/price list.csv", "")
    repo.promote("Edited by hand", "gotcha", "data/price list.csv")
    (repo.root / "data/price list.csv").unlink()
    assert [one["anchor"] for one in repo.findings()] == ['@"data/price list.csv"']


@pytest.mark.parametrize(
    ("file", "anchor", "before", "after"),
    [
        ("m.py", "m.f", "def f():\n    # c\n    x\n", 'def f():\n    """N."""\n    # c\n    x\n'),
        ("m.py", "m.f", "def f(): x\r\n", 'def f():\r\n    """N."""\r\n    x\r\n'),
        (
            "m.py",
            "m.f",
            'x\r\ndef f():\n  """A.\n  """\n',
            'x\r\ndef f():\n  """A.\n\n  N.\n  """\n',
        ),
        ("m.py", "m.C", "class C:\n\t'é'\n", "class C:\n\t'''é\n\n\tN.\n\t'''\n"),
        (
            "m.py",
            "m.f",
            'def f(a):\n    """Do.\n\n    Args:\n        a: b\n    """\n',
            'def f(a):\n    """Do.\n\n    N.\n\n    Args:\n        a: b\n    """\n',
        ),
        ("m.py", "m.X", "\ufeffX = 1\n", "\ufeff#: N.\nX = 1\n"),
        ("m.py", "m.py", "#!/bin/py\nX = 1\n", '#!/bin/py\n"""N."""\n\nX = 1\n'),
        ("m.ts", "m.f", "export const f = 1;\n", "/** N. */\nexport const f = 1;\n"),
        (
            "m.ts",
            "m.C.f",
            "class C {\n  /** Old. */\n  @dec()\n  f() {}\n}\n",
            "class C {\n  /**\n   * Old.\n   *\n   * N.\n   */\n  @dec()\n  f() {}\n}\n",
        ),
        (
            "M.java",
            "M.f",
            "class M {\n  /**\n   * Old.\n   * @return x\n   */\n  @Override int f() {}\n}\n",
            "class M {\n  /**\n   * Old.\n   *\n   * N.\n   * @return x\n   */\n"
            "  @Override int f() {}\n}\n",
        ),
        (
            "m.go",
            "m.F",
            "package m\n\n// F does.\n//go:noinline\nfunc F() {}\n",
            "package m\n\n// F does.\n//\n// N.\n//\n//go:noinline\nfunc F() {}\n",
        ),
        ("m.go", "m.T", "package m // c\ntype T int\n", "package m // c\n\n// N.\ntype T int\n"),
        (
            "m.go",
            "m.T.Total",
            "package m\n\ntype T struct {\n\tID    string // x\n\tTotal int\n}\n",
            "package m\n\ntype T struct {\n\tID    string // x\n\tTotal int    // N.\n}\n",
        ),
        (
            "m.go",
            "m.F",
            "package m\n\n//go:noinline\nfunc F() {}\n",
            "package m\n\n// N.\n//\n//go:noinline\nfunc F() {}\n",
        ),
        (
            "m.rs",
            "m.S",
            "/// Old.\n#[derive(Debug)]\nstruct S;\n",
            "/// Old.\n///\n/// N.\n#[derive(Debug)]\nstruct S;\n",
        ),
        ("m.rs", "m.rs", "//! Old.\nfn f() {}\n", "//! Old.\n//!\n//! N.\nfn f() {}\n"),
    ],
)
def test_a_doc_note_changes_nothing_else(repo, file, anchor, before, after):
    repo.write(file, before)
    assert repo.promote("N.", "doc", anchor).err == ""
    assert repo.read(file) == after


@pytest.mark.parametrize("anchor", ["orders.Order", "orders.refund"])
def test_a_docstring_holds_any_text(repo, anchor):
    note = 'Paths like C:\\new end in """ or "'
    repo.promote(note, "doc", anchor)
    nodes = ast.parse(repo.read("shop/orders.py")).body[1:]
    assert any(note in (ast.get_docstring(node) or "") for node in nodes)


def test_a_doc_note_needs_one_definition(repo):
    repo.write("old/orders.py", repo.orders)
    assert "@old.orders.Order or @shop.orders.Order" in repo.promote("N", "doc", "orders.Order").err


@pytest.mark.parametrize(
    ("file", "pattern", "source"),
    [
        ("a.py", "datetime.now()", "# datetime.now()\nx = datetime.now()\n"),
        ("a.py", "except: $$$", "try: x\nexcept: pass\n"),
        ("a.tsx", "console.log($$$)", "'console.log(1)';\nconsole.log(<a/>, 2);\n"),
        ("a.go", "fmt.Println($$$)", "package a\nfunc f() { fmt.Println(1) }\n"),
        ("A.java", "System.exit($A)", "class A {\nvoid f() { System.exit(1); } }\n"),
        ("a.rs", "$A.unwrap()", "fn f() {\nx.unwrap(); }\n"),
    ],
)
def test_check_enforces_a_promoted_rule(repo, file, pattern, source):
    language = file.rpartition(".")[2].replace("tsx", "ts")
    repo.promote("Not: this", "lint", options=["--pattern", pattern, "--language", language])
    assert repo("check", "--ci").status == 0
    repo.write(file, source)
    assert [(one["file"], one["line"]) for one in repo.findings()] == [(file, 2)]
    assert repo("check", "--ci").status == 1


def test_a_rule_has_exemptions_and_its_anchor_goes_stale(repo):
    repo.write("tools/run.py", "print(1)\n")
    repo.write("shop/cli.py", "print(1)  # ast-grep-ignore\nprint(2)\n")
    options = ["--pattern", "print($$$)", "--exempt", "tools"]
    assert "shop/cli.py:2" in repo.promote("Log", "lint", "orders.refund", options=options).err
    repo.replace("shop/orders.py", "refund", "credit")
    assert [one["kind"] for one in repo.findings()] == ["broken", "rule"]


@pytest.mark.parametrize("pattern", ["print(", "a b c", "$A"])
def test_a_pattern_that_could_never_work_is_refused(repo, pattern):
    assert repo.promote("No", "lint", options=["--pattern", pattern]).status == 1


def test_a_damaged_rule_fails_the_check(repo):
    repo.write(".ast-grep/rules/a.yml", "language: python\nrule: {kind: no_such_kind}\n")
    assert "cannot run" in repo.findings()[0]["message"]


def test_a_whole_pass_with_the_commands_of_the_skill(repo):
    blocks = re.findall(r"```sh\n(.*?)```", SKILL.read_text(), re.DOTALL)
    commands = [shlex.split(line) for block in blocks for line in block.strip().splitlines()]
    capture = next(words for words in commands if words[2] == "capture")
    values = {"ANCHOR": "@orders.Order.total", "PATTERN": "float($A)", "TEXT": "Lines are lazy"}
    values["PATH"] = "shop/orders.py"
    routes = []
    for words in commands:
        assert words[:2] == ["brain", "project"]
        if words[2] == "reaffirm":
            repo.add("docs/gotchas.md", "- Short-lived @orders.refund\n")
            values["ENTRY"] = "docs/gotchas.md:4"
        if "ID" in words:
            routes.append(words[5] if words[2] == "promote" else "bin")
            values["NOTE"] = f"A note for the {routes[-1]}"
            values["ID"] = repo(*(values.get(w, w) for w in capture[2:]), "--json").json["id"]
        if words is not capture:
            assert repo(*(values.get(word, word) for word in words[2:])).status == 0
    assert routes == ["doc", "lint", "decision", "convention", "gotcha", "bin"]
    assert repo("staged", "--json").json == []
    assert "A note for the doc" in repo.read("shop/orders.py")
    assert repo("check", "--json").json["anchors"]["resolved"] == 4
    shown = repo("show").out
    assert all(text in shown for text in ("for the convention", "Lines are lazy", "D1: In the"))


@pytest.mark.skipif(not shutil.which("gofmt"), reason="gofmt is not installed")
def test_a_go_file_stays_as_gofmt_writes_it(repo):
    repo.write("m.go", "package m\n\nfunc A()   {}\nfunc Bcd() {}\n")
    repo.promote("N.", "doc", "m.Bcd")
    assert repo.read("m.go") == "package m\n\nfunc A() {}\n\n// N.\nfunc Bcd() {}\n"


@pytest.mark.parametrize(
    ("file", "source", "note", "written"),
    [
        ("m.py", "X = 1\n", "Read with encoding=utf-16", "#: Read with encoding =utf-16\n"),
        ("m.ts", "const X = 1;\n", "@deprecated is wrong", "/** `@deprecated` is wrong */\n"),
        ("m.java", "class X {}\n", "@deprecated is wrong", "/** &#64;deprecated is wrong */\n"),
        ("m.rs", "struct X;\n", "``` opens a test", "/// Note: ``` opens a test\n"),
    ],
)
def test_a_doc_note_is_no_directive(repo, file, source, note, written):
    repo.write(file, source)
    repo.promote(note, "doc", f"{file}#X")
    assert repo.read(file) == written + source


def test_a_decision_in_other_words_is_kept_whole_and_told_what_it_lacks(repo):
    note = "Wir rechnen in ganzen Cent statt mit Gleitkommazahlen, damit alle Summen genau stimmen"
    result = repo.promote(note, "decision", "orders.Order")
    assert (result.status, "the cost accepted" in result.err) == (0, True)
    assert f"D1: {note} Anchors: `@orders.Order`" in repo("show").out


def test_an_anchor_may_be_a_path_from_the_working_directory(repo, monkeypatch):
    monkeypatch.chdir(repo.root / "shop")
    assert repo.promote("N", "gotcha", "orders.py").status == 0
    assert "`@shop/orders.py`" in repo.read("docs/gotchas.md")


@pytest.mark.parametrize(
    ("pattern", "file"), [("console.log($$$)", "web/a.ts"), ("sum($A)", "shop/orders.py")]
)
def test_a_pattern_alone_finds_its_language_among_several(repo, pattern, file):
    repo.write("web/a.ts", "console.log(1);\n")
    repo.write("main.go", "package main\n")
    assert repo.promote("No", "lint", options=["--pattern", pattern]).status == 0
    assert [one["file"] for one in repo.findings()] == [file]
