import pytest

CONTEXT = "## Status\n\nAccepted\n\n## Context\n\nIt is slow.\n\n"


@pytest.mark.parametrize(
    ("record", "decided"),
    [
        (
            f"# 16. Reports\n\n{CONTEXT}## Decision\n\nWe build them\nat [night](x). Daily. More."
            "\n\n## Consequences\n\nLate.",
            "We build them at night. Daily.",
        ),
        (
            "---\nstatus: accepted\n---\n# Reports\n## Decision Drivers\n* Speed\n"
            '## Decision Outcome\nChosen option: "CSV", because it is plain.\n',
            'Chosen option: "CSV", because it is plain.',
        ),
        (
            "ADR-016: Reports\n===\n\nDecision\n---\n\nWe will:\n\n- cache\n- batch\n",
            "We will: cache; batch",
        ),
        ("# Reports\n\n**Context:** Slow.\n\n**Decision:** Batch them.\n", "Batch them."),
        (f"# Reports\n\n{CONTEXT}So we decided to batch.\n", "So we decided to batch."),
    ],
)
def test_an_adopted_record_is_shown_with_its_decision(bare, record, decided):
    bare.write("docs/adr/0017-reports.md", record)
    bare("init", "--adopt")
    assert f"- D17: Reports (docs/adr/0017-reports.md:1): {decided}\n" in bare("show").out


def test_the_number_that_is_shown_is_the_one_that_is_superseded(bare):
    bare.write("docs/adr/0016-queues.md", "# 15. Queues\n")
    bare.write("docs/adr/0017-reports.md", "# 16. Reports\n")
    bare("init", "--adopt")
    done = bare.promote(bare.statement, "decision", options=["--supersedes", "D17"])
    assert "It supersedes D17: Reports" in done.out
    shown = bare("show").out
    assert ("D16: Queues" in shown, "Reports" in shown) == (True, False)


def test_a_link_supersedes_the_record_that_it_leads_to(bare):
    bare.write("docs/adr/0016-queues.md", "# 15. Queues\n")
    bare.write("docs/adr/0017-reports.md", "# 16. Reports\n")
    bare.write("docs/adr/0018-new.md", "# 17. New\n\nSupersedes [16. Old](0017-reports.md)\n")
    bare("init", "--adopt")
    shown = bare("show").out
    assert ("Queues" in shown, "D17" in shown) == (True, False)


def test_anchors_are_proposed_from_the_code_that_a_record_names(bare):
    decision = "`Order.total()` and `refund` stay in orders.py, e.g. for `Gone` and Node.js."
    bare.write("docs/adr/0001-a.md", f"# 1. Sums\n\n{CONTEXT}## Decision\n\n{decision}\n")
    assert "D1: Sums: @orders.Order.total" in bare("init", "--adopt").out
    [proposal] = bare("anchor", "--json").json
    assert proposal["anchors"] == ["@orders.Order.total", "@orders.refund", "@shop/orders.py"]
    assert bare("anchor", "D1").status == 0
    assert bare("anchor", "--json").json == []
    bare.replace("shop/orders.py", "sum(", "max(")
    shown = bare("show", "shop/orders.py").out
    assert (shown.count("look again"), "`@shop/orders.py`)" in shown) == (1, True)
    assert len(bare.findings()) == 1
    bare("retire", "1")
    assert "## Status\n\nDeprecated\n" in bare.read("docs/adr/0001-a.md")
    assert bare.findings() == []


@pytest.mark.parametrize(
    ("later", "stands"),
    [
        ("## Status\n\nProposed\n\nSupersedes D1", True),
        ("Status: rejected\n\nSupersedes D1", True),
        ("Status: accepted\n\nPartially supersedes D1", True),
        ("Status: proposed in May, accepted in June\n\nSupersedes D1", False),
        ("## Status\n\nAccepted\n\nSupercedes [1. Queues](0001-queues.md)", False),
    ],
)
def test_only_an_accepted_record_retires_another(bare, later, stands):
    bare.write("docs/adr/0001-queues.md", "# 1. Queues\n")
    bare.write("docs/adr/0002-new.md", f"# 2. New\n\n{later}\n")
    bare("init", "--adopt")
    assert ("D1: Queues" in bare("show").out) == stands


@pytest.mark.parametrize(
    "status", ["| Status | Superseded |", "## Status: Withdrawn", "Superceded by [2](0002-b.md)"]
)
def test_a_record_that_has_ended_is_not_loaded(bare, status):
    bare.write("docs/adr/0001-queues.md", f"# 1. Queues\n\n{status}\n")
    bare("init", "--adopt")
    assert "Queues" not in bare("show").out


def test_a_proposal_does_not_read_as_settled(bare):
    bare.write("docs/adr/0001-queues.md", "# 1. Queues\n\n**Status:** Proposed\n")
    bare("init", "--adopt")
    assert "- Proposed, not yet accepted: D1: Queues" in bare("show").out


def test_superseding_a_shared_number_names_both_records(bare):
    bare.write("docs/adr/0001-a.md", "# A\n")
    bare.write("docs/adr/0001-b.md", "# B\n")
    bare("init", "--adopt")
    done = bare.promote(bare.statement, "decision", options=["--supersedes", "D1"])
    assert "0001-a.md and docs/adr/0001-b.md. Renumber one" in done.err
