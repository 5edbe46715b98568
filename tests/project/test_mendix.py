import json
import shutil
import sqlite3
import sys
import uuid
from contextlib import closing

import bson
import pytest
import starlark

from second_brain.project.anchors.resolver import AnchorResolver


def element(key, kind, name=None, **fields):
    named = {"Name": name} if name else {}
    return {"$ID": uuid.uuid5(uuid.NAMESPACE_OID, key).bytes_le, "$Type": kind, **named, **fields}


def write_model(root, total="Total", version=2, kind="Integer"):
    order = element(
        "order",
        "DomainModels$EntityImpl",
        "Order",
        Documentation="It's sold.\r\nOnce.",
        Attributes=[3, element("total", "DomainModels$Attribute", total, NewType={"$Type": kind})],
        MaybeGeneralization={"Generalization": "System.FileDocument"},
    )
    project = element("project", "Projects$Project")
    module = element(
        "sales", "Projects$ModuleImpl", "Sales", FromAppStore=True, AppStoreVersion="2"
    )
    folder = element("folder", "Projects$Folder", "Flows")
    units = [
        (project, project, ""),
        (module, project, "Modules"),
        (element("model", "DomainModels$DomainModel", Entities=[3, order]), module, "DomainModel"),
        (folder, module, "Folders"),
        (element("ship", "Microflows$Microflow", "ACT_Ship"), folder, "Documents"),
    ]
    (root / "App.mpr").unlink(missing_ok=True)
    with closing(sqlite3.connect(root / "App.mpr")) as database, database:
        database.execute("CREATE TABLE _MetaData AS SELECT '10.24.0' AS _ProductVersion")
        last = "Contents" if version == 1 else "ContentsHash"
        database.execute(f"CREATE TABLE Unit (UnitID, ContainerID, ContainmentName, {last})")
        for unit, container, containment in units:
            row = (unit["$ID"], container["$ID"], containment, bson.encode(unit))
            database.execute("INSERT INTO Unit VALUES (?, ?, ?, ?)", row)
            if version == 2:
                guid = str(uuid.UUID(bytes_le=unit["$ID"]))
                path = root / "mprcontents" / guid[:2] / guid[2:4] / f"{guid}.mxunit"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(bson.encode(unit))


@pytest.fixture
def app(repo):
    write_model(repo.root)
    return repo


@pytest.mark.parametrize("version", [1, 2])
def test_both_layouts_resolve_and_a_rename_is_known_by_its_id(bare, version):
    write_model(bare.root, version=version)
    assert "Mendix 10.24.0 (marketplace: Sales 2)" in bare("init").out
    bare.add(
        "docs/gotchas.md",
        "- @Sales.Order.Total @Sales.ACT_Ship @Sales.Flows @System.User @Sales.Order.Contents\n",
    )
    bare.commit()
    write_model(bare.root, total="Amount", version=version)
    assert {one["anchor"]: (one["kind"], one["suggestion"]) for one in bare.findings()} == {
        "@Sales.Order.Total": ("broken", "@Sales.Order.Amount"),
        "@Sales.Flows": ("broken", None),
        "@System.User": ("unchecked", None),
        "@Sales.Order.Contents": ("unchecked", None),
    }


@pytest.mark.parametrize("anchor", ["@Sales.Order", "@Sales.Order.Total"])
def test_an_attribute_of_another_type_is_a_change(repo, anchor):
    write_model(repo.root, version=1)
    repo.promote("Totals are whole", "gotcha", anchor)
    write_model(repo.root, version=1, kind="String")
    assert "+ Total.NewType.$Type = String" in repo("show", "App.mpr").out.replace(
        "Sales.Order.", ""
    )
    assert [one["kind"] for one in repo.findings()] == ["changed"]


def test_a_model_that_cannot_be_read_is_reported_and_not_broken(repo):
    repo.write("App.mpr", "version https://git-lfs.github.com/spec/v1\n")
    repo.add("docs/gotchas.md", "- @Sales.Order\n")
    assert "App.mpr cannot be read" in repo("check").out
    assert repo("check", "--ci").status == 0


def test_the_script_keeps_existing_text_and_earlier_notes(app):
    before = (app.root / "App.mpr").read_bytes()
    app.promote("Don't delete.", "doc", "@Sales.Order")
    app.promote("See C:\\x.", "doc", "@Sales.Order")
    assert app.read(".brain/mdl/Sales.Order.mdl").splitlines()[-1] == (
        "ALTER ENTITY Sales.Order SET DOCUMENTATION "
        "'It''s sold. Once. Don''t delete. See C:\\\\x.';"
    )
    assert (app.root / "App.mpr").read_bytes() == before
    assert "no entity" in app.promote("A flow", "doc", "@Sales.ACT_Ship").err


MXCLI = """
def flow(module, name, text):
    qualified = module + "." + name
    return struct(name=name, module_name=module, qualified_name=qualified, description=text)
def microflows():
    return [flow("Sales", "ACT_Ship", " "), flow("Sales", "Pack", "x"), flow("Web", "Go", "")]
def refs_to(name):
    users = ["Sales.Pack", "Web.Go", "Admin.Fix"] if name == "Sales.ACT_Ship" else []
    return [struct(source_name=user, source_type="MICROFLOW") for user in users]
def location(module, document_type, document_name):
    return document_name
def violation(message, location):
    return [location, message]
"""


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("no-references", ["Sales.Pack", "Web.Go", "Admin.Fix"]),
        ("only-from:Admin", ["Web.Go"]),
        ("prefix:ACT_,SUB_", ["Sales.Pack"]),
        ("documented", ["Sales.ACT_Ship"]),
    ],
)
def test_each_template_runs_in_a_starlark_interpreter(app, template, expected):
    note = 'Say "né" \\ {x}'
    app.promote(note, "lint", "@Sales.ACT_Ship", options=["--pattern", template])
    [rule] = (app.root / ".claude/lint-rules").glob("*.star")
    module = starlark.Module()
    library = starlark.Globals.extended_by([starlark.LibraryExtension.StructType])
    found = starlark.eval(
        module, starlark.parse(rule.name, f"{MXCLI}{rule.read_text()}\ncheck()"), library
    )
    assert found == [[name, f"{name}: {note}"] for name in expected]
    assert all(module[name] for name in ("RULE_ID", "RULE_NAME", "CATEGORY", "SEVERITY"))
    assert app("check", "--json").json["anchors"]["resolved"] == 1


def test_mxbuild_problems_are_staged_with_the_model_edit(app):
    location = {"module": "Sales", "document": "Microflow 'ACT_Ship'", "element": "Change object"}
    problem = {"severity": "Error", "message": "No such attribute.", "locations": [location]}
    script = (
        "import os, sys\nif not os.path.exists('.git/ok'):\n"
        f"    open('problems.json', 'w').write({json.dumps({'problems': [problem]})!r})\n"
        "    sys.exit(3)"
    )
    app.write("mxbuild.py", script)
    command = ("build", "--", sys.executable, "mxbuild.py", "--write-errors=problems.json")
    assert app.process(*command).returncode == 3
    write_model(app.root, total="Amount")
    app.write(".git/ok", "")
    assert app.process(*command).returncode == 0
    [candidate] = app("staged", "--json").json
    assert "No such attribute" in candidate["note"]
    assert candidate["anchors"] == ["@Sales.ACT_Ship", "@Sales.Order", "@Sales.Order.Amount"]


@pytest.mark.parametrize(
    ("version", "names"),
    [
        ("v1", ["NanoflowCommons.Geolocation.Latitude", "NanoflowCommons.Reload"]),
        ("v2", ["Administration.Account.FullName", "WebActions.ReadCookie"]),
    ],
)
def test_real_models_resolve(bare, real_data, version, names):
    shutil.copytree(real_data("mendix") / version, bare.root / "app")
    resolver = AnchorResolver(bare.root)
    assert {resolver.look_up(name).state for name in names} == {"resolved"}
    assert {resolver.look_up(f"{name}2").state for name in names} == {"broken"}


def test_beside_a_model_an_anchor_in_a_sentence_breaks_with_its_module(repo):
    write_model(repo.root)
    repo.add("docs/gotchas.md", "- `@Gone.Order` and @Gone.Line: ask @Jane.Doe\n")
    found = [(one["kind"], one["anchor"]) for one in repo.findings()]
    assert found == [("broken", "@Gone.Order"), ("broken", "@Gone.Line")]
    assert "--anchor" in repo.promote("N", "lint", options=["--pattern", "documented"]).err
