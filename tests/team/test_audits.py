import pytest

from brain_schemas.team import AuditChange, FindingChange
from second_brain.errors import NotFoundError
from second_brain.team import audits, inbox
from second_brain.team.errors import ConflictError, NotOwnerError


def ids(home, **filters):
    return [audit["id"] for audit in audits.query(home, **filters)]


def test_an_audit_lasts_ninety_days_unless_told_otherwise(home, ada, wait):
    usual, brief = ada.audit(), ada.audit("shop", expires_in_days=1)
    wait(days=90, seconds=-1)
    assert (ids(home), ids(home, status="expired")) == ([usual["id"]], [brief["id"]])
    wait(seconds=1)
    assert ids(home) == []


def test_queries_put_open_audits_first_and_filter(home, ada):
    opened, closed = ada.audit()["id"], ada.audit("shop", type="tone", status="closed")["id"]
    assert ids(home) == [opened, closed]
    assert ids(home, target="SHOP") == ids(home, type="tone") == [closed]
    assert ids(home, status="open") == [opened]


def test_only_the_owner_changes_a_finding(home, ada, bo):
    audit = ada.audit(findings=["Dead link", {"title": "Loop", "severity": "High"}])["id"]
    fixed = FindingChange(status="fixed")
    with pytest.raises(NotOwnerError):
        audits.set_finding(home, bo.thread, audit, 2, fixed)
    with pytest.raises(NotFoundError):
        audits.set_finding(home, ada.thread, audit, 3, fixed)
    changed = audits.set_finding(home, ada.thread, audit, 2, fixed)
    assert [finding["status"] for finding in changed["findings"]] == ["open", "fixed"]


def test_a_change_adds_findings_and_keeps_the_rest(home, ada):
    audit = ada.audit(findings=["One"], parked=["Images"])["id"]
    changed = audits.change(home, ada.thread, audit, AuditChange(status="closed", findings=["Two"]))
    assert (changed["status"], changed["parked"]) == ("closed", ["Images"])
    assert [finding["number"] for finding in changed["findings"]] == [1, 2]


def test_a_repeat_is_pointed_out(ada, bo):
    first = ada.audit()
    assert bo.audit("Blog")["repeats"] == [first["id"]]


def test_another_thread_supersedes_only_by_doing_the_same_audit(home, ada, bo):
    old = ada.audit()["id"]
    with pytest.raises(NotOwnerError):
        bo.audit("shop", supersedes=old)
    new = bo.audit(supersedes=old)["id"]
    assert (ids(home), ids(home, status="superseded")) == ([new], [old])
    assert inbox.query(home, ada.thread)[0]["about_id"] == new
    with pytest.raises(ConflictError):
        ada.audit(supersedes=old)
