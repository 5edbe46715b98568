import pytest

from second_brain.project.anchors.resolver import AnchorResolver

SOURCES = {
    "shop/__init__.py": "from .orders import Order, vanished\nfrom .tax import *\n"
    "from os import sep\n",
    "shop/tax.py": (
        "from shop.orders import Order\n# def old(): pass\nNOTE = 'def older(): pass'\n"
        "try:\n    RATE, (LOW, HIGH) = 1, (2, 3)\nexcept Exception:\n    pass\n"
        "class Taxed(Order, dict):\n    json: int\n    def __init__(self):\n        self.due = 0\n"
        "    @property\n    async def net(self):\n        local = 1\n"
    ),
    "shop/damaged.py": "x = (\ndef half(a, :\n",
    "web/package.json": '{"name": "@acme/storefront"}',
    "web/src/index.ts": "export * from './cart.service';\n"
    "export { default as Pay } from './Pay';\n",
    "web/src/cart.service.ts": (
        "// class Gone {}\nexport class Cart extends Base { #n = 1;"
        " constructor(private db: Db) {}\n"
        "  add() {} }\nclass Base { clear() {} }\nexport enum Size { S, M = 2 }\n"
        "export interface Item { sku: string }\nexport const api = { list() {} } as const;\n"
        "export namespace A.B { export type T = { p: 1 } }\n"
    ),
    "web/src/Pay.tsx": "export default function Pay() { const submit = () => 1; return <a/> }",
    "web/legacy.js": (
        "function Router() { this.stack = [] }\nRouter.prototype.use = function () {};\n"
        "exports.parse = function () {};\nmodule.exports = { Router, lost };\n"
    ),
    "store/db.go": "package storage\ntype DB struct {\n\t*Base\n\tA, B int\n}\n"
    "const (\n\tMax = 1\n)\n",
    "store/open.go": "package storage\ntype Base struct{}\nfunc (Base) Ping() {}\n"
    "func (d *DB) Close() {}\n// func Open() {}\n",
    "src/main/java/com/acme/Invoice.java": (
        "package com.acme;\npublic class Invoice extends Paper { int a, b; void send() {}\n"
        '  enum State { OPEN; }\n  record Row(int n) {}\n  String s = "void gone() {}"; }\n'
    ),
    "src/main/java/com/acme/Paper.java": "package com.acme;\nclass Paper { void fold() {} }\n",
    "src/main/java/com/acme/Stale.java": "package com.acme;\nclass Fresh {} // Stale\n",
    "engine/Cargo.toml": '[package]\nname = "ledger-core"\n',
    "engine/src/lib.rs": "mod book;\nmod post;\npub use book::{Book, Kind as Sort};\n",
    "engine/src/book.rs": "pub struct Book<T> { pub rows: T }\npub enum Kind { Debit }\n"
    "trait Audit { fn audit(&self) {} }\nimpl<T> Audit for Book<T> {}\nmake! { made => 1 }\n"
    "cfg_io! { pub struct Wrapped; }\n",
    "engine/src/post.rs": "use crate::book::Book;\nimpl<T> Book<T> { pub fn post(&self) {} }\n",
    "app/(shop)/[id]/page.tsx": "",
    "Billing/Payment.cs": "class Payment {}",
    ".gitignore": "generated/\n",
}
STATES = {
    "resolved": """orders.Order shop.orders.Order.total shop.Order.total shop.orders shop.RATE
        tax.HIGH tax.Taxed.total tax.Taxed.json tax.Taxed.due tax.Taxed.net shop/orders.py shop/
        shop/orders.py#Order.total cart.service.Cart.add cart.service.Cart.db storefront.Cart.clear
        web.Size.M web.Item.sku web.api.list web.A.B.T.p Pay.submit storefront.Pay legacy.parse
        legacy.Router.use legacy.Router.stack store.DB.Close storage.DB.B store.DB.Ping store.Max
        com.acme.Invoice acme.Invoice.b Invoice.send Invoice.State.OPEN Invoice.Row.n Invoice.fold
        book.Book.rows ledger_core.Book.post ledger_core.Sort.Debit crate.book.Book.audit
        book.Wrapped app/(shop)/[id]/page.tsx .gitignore""",
    "broken": """tax.old tax.older tax.Taxed.net.local tax.Taxed.keys shop.vanished orders.order
        nowhere.Thing shop/gone.py shop/Orders.py shop/orders.py#Gone ../outside README.md
        cart.service.Gone web.Cart.remove legacy.lost store.Open store.open store.DB.Open
        Invoice.gone com.acme.Stale book.Book.lost ledger_core.Kind2""",
    "unchecked": "damaged.half shop.sep book.made Payment.Refund generated/api.py",
}


def test_names_resolve_against_parses(bare):
    for name, text in SOURCES.items():
        bare.write(name, text)
    resolver = AnchorResolver(bare.root)
    expected = {name: state for state, names in STATES.items() for name in names.split()}
    assert {name: resolver.look_up(name).state for name in expected} == expected


def test_other_things_with_an_at_sign_are_not_anchors(repo):
    repo.write("app.py", "app = object()\n")
    repo.write("types/ours.ts", "")
    repo.write("package.json", '{"dependencies": {"@shop/kit": "1"}}')
    repo.add(
        "docs/gotchas.md",
        "- Ask ana@example.com, ana_@example.com, @ana, @acme/platform, @ana.bsky.social or "
        "@ana@mastodon.social.\n- Use `@pytest.fixture`, `@app.route`, `@app.get('/a/b')`, "
        "@functools.lru_cache(1), `x = a @b.C`.\n- Pin @types/node, `@angular/core@17.1`, "
        "@shop/kit/x.js, left-pad@1.3.0, actions/checkout@v4.1, https://medium.com/@ana/a.html\n"
        "- @functools.lru_cache, @types/lodash.merge, @socket.io/redis-adapter\n\n      @a.b_c\n"
        "  ```python\n  @orders.Gone\n  ```\n",
    )
    report = repo("check", "--json").json
    assert (report["findings"], sum(report["anchors"].values())) == ([], 0)


@pytest.mark.parametrize(
    "written",
    [
        "@orders.gone.",
        "(@orders.Order.gone)",
        "`@orders.gone`",
        "**@orders.Gone**",
        "_@orders.Gone_",
        "@orders.Gone's",
        "@orders.gone()",
        "@shop/gone",
        "@elsewhere/gone.py:12",
        "Anchors: @jane.doe",
    ],
)
def test_a_broken_anchor_is_found_however_it_is_written(repo, written):
    repo.add("docs/conventions.md", f"\nSee {written} first\n")
    assert [(one["kind"], one["line"]) for one in repo.findings()] == [("broken", 4)]


def test_what_may_be_a_handle_fails_only_if_it_was_a_module(repo):
    repo.add("docs/gotchas.md", "- @jane.doe wrote @orders.refund\n")
    repo.git("rm", "-q", "shop/orders.py")
    repo.commit()
    kinds = {one["anchor"]: one["kind"] for one in repo.findings()}
    assert kinds == {"@jane.doe": "unchecked", "@orders.refund": "broken"}


def test_a_built_copy_does_not_keep_a_name_alive(bare):
    bare.write("dist/shop/orders.py", "def gone(): pass\n")
    assert AnchorResolver(bare.root).look_up("orders.gone").state == "broken"


def test_a_capitalised_handle_is_no_broken_anchor(repo):
    repo.promote("Ask @Jane.Doe, cc @ana.lopez-diaz", "gotcha", "orders.Order")
    assert repo.findings() == []
    assert repo.promote("@Jane.Doe knows why", "gotcha").status == 0
    assert [one["kind"] for one in repo.findings()] == ["unchecked"]


@pytest.mark.parametrize("written", ["@sales.Order.total", "@sales.Order", "@Invoice.send"])
def test_an_anchor_in_backticks_breaks_without_history_as_in_ci(repo, written):
    repo.add("docs/gotchas.md", f"- `{written}`, `@Builder.Default`, `@lombok.Data`\n")
    assert [(one["kind"], one["anchor"]) for one in repo.findings()] == [("broken", written)]


def test_a_file_without_a_parser_excuses_only_its_own_name(bare):
    bare.write("shop/schema.sql", "")
    bare.write("com/acme/Invoice.java", "class Invoice {}")
    bare.write("com/acme/Payment.kt", "class Payment")
    resolver = AnchorResolver(bare.root)
    assert resolver.look_up("shop.sales.Order").state == "broken"
    assert resolver.look_up("com.acme.Payment.send").state == "unchecked"


def test_a_go_name_resolves_however_it_is_declared(bare):
    bare.write("m/a.go", "package m\nvar (A = 1; B = 2)\nvar C, D int\nconst (\n\tE, F = 1, 2\n)\n")
    bare.write("m/b.go", "package m\ntype T[K any] int\nfunc/**/G() { Gone() }\n")
    bare.write("m/c.go", "package m\nfunc (\n\tt *T[K],\n) M() {}\n")
    resolver = AnchorResolver(bare.root)
    assert {resolver.look_up(f"m.{name}").state for name in (*"ABCDEFG", "T.M")} == {"resolved"}
    assert resolver.look_up("m.Gone").state == "broken"


def test_a_decorator_that_the_code_uses_is_no_anchor_in_a_sentence(repo):
    repo.write("cli.py", "import click\n\n@click.command()\ndef run(): pass\n")
    repo.add("docs/gotchas.md", "- Put @click.pass_context last, as @billing.charge_card does\n")
    assert [one["anchor"] for one in repo.findings()] == ["@billing.charge_card"]
