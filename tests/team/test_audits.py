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
    old = ada.audit(status="closed")["id"]
    with pytest.raises(NotOwnerError):
        bo.audit("shop", supersedes=old)
    new = bo.audit(supersedes=old)["id"]
    assert (ids(home), ids(home, status="superseded")) == ([new], [old])
    assert inbox.query(home, ada.thread)[0]["about_id"] == new
    with pytest.raises(ConflictError):
        ada.audit(supersedes=old)


def test_parking_adds_and_only_unparking_removes(home, ada):
    audit = ada.audit(parked=["Images", "Feeds"])["id"]
    change = AuditChange(parked=["Video", "Images"], unpark=["Feeds"])
    assert audits.change(home, ada.thread, audit, change)["parked"] == ["Images", "Video"]


def test_audits_of_overlapping_paths_repeat_each_other(home, ada, cy):
    first = ada.audit("./src/app.py")["id"]
    assert ids(home, target="src/") == cy.audit("src")["repeats"] == [first]
    assert cy.audit("src2/app.py")["repeats"] == cy.audit("src", type="tone")["repeats"] == []


@pytest.mark.parametrize("state", [{}, {"status": "closed", "findings": ["404"]}])
def test_another_thread_cannot_hide_unsettled_work(ada, bo, state):
    with pytest.raises(NotOwnerError, match="both audits will stand"):
        bo.audit(supersedes=ada.audit(**state)["id"])


def test_superseding_anothers_audit_keeps_what_it_parked(ada, bo):
    parked = [{"title": "Loop", "status": "parked"}]
    old = ada.audit(status="closed", parked=["Images"], findings=parked)
    assert bo.audit(supersedes=old["id"])["parked"] == ["Images", "Loop"]


def test_an_audit_in_anothers_name_shows_its_recorder_and_tells_them(home, ada, bo):
    assert audits.credit(bo.audit(auditor="Ada")) == "Ada (recorded by bo)"
    assert "bo named you" in inbox.query(home, ada.thread)[0]["text"]


def test_a_fix_by_another_thread_is_unconfirmed_until_the_owner_agrees(home, ada, bo):
    audit = ada.audit(status="closed", findings=["404"])["id"]

    def mark(member, status, **more):
        change = FindingChange(status=status, **more)
        [one] = audits.set_finding(home, member.thread, audit, 1, change)["findings"]
        return one["status"], one["fixed_by"], one["is_unconfirmed"]

    with pytest.raises(NotOwnerError):
        mark(bo, "dismissed", evidence="trust me")
    assert mark(bo, "fixed", evidence="3f9a") == ("fixed", "bo", True)
    assert inbox.query(home, ada.thread)[0]["evidence"] == ["3f9a"]
    with pytest.raises(NotOwnerError):
        bo.audit(supersedes=audit)
    assert mark(ada, "open") == ("open", None, False)
    assert "did not accept" in inbox.query(home, bo.thread)[0]["text"]
    mark(bo, "fixed", evidence="77b1")
    assert mark(ada, "fixed") == mark(bo, "fixed", evidence="77b1") == ("fixed", "bo", False)


def test_the_closing_time_is_the_first_until_it_reopens(home, ada, wait):
    audit, times = ada.audit()["id"], []
    for status in ("closed", "closed", "open"):
        wait(hours=1)
        changed = audits.change(home, ada.thread, audit, AuditChange(status=status))
        times.append(changed["closed_at"])
    assert times == ["2026-06-15T13:00:00Z", "2026-06-15T13:00:00Z", None]


def test_a_repeat_is_found_however_its_type_is_worded(ada, cy):
    first = ada.audit("src", type="security")
    ada.audit("src", type="review")
    assert cy.audit("src/app.py", type="Security review")["repeats"] == [first["id"]]
