import pytest

from brain_schemas.team import Reaffirmation, Refresh, Revision
from second_brain.team import briefing, inbox, opinions
from second_brain.team.errors import ConflictError, FieldError, NotOwnerError


def ids(home, **filters):
    return [opinion["id"] for opinion in opinions.query(home, **filters)]


def test_an_opinion_is_fresh_then_stale_then_hidden_but_queryable(home, ada, wait):
    held = ada.opine()["id"]
    wait(days=14, seconds=-1)
    assert ids(home, status="fresh") == [held]
    wait(seconds=1)
    assert ids(home, status="stale") == ids(home) == [held]
    assert opinions.get(home, held)["freshness"] == "stale"
    wait(days=16)
    assert ids(home) == []
    assert ids(home, status="expired") == ids(home, status="all") == [held]
    assert opinions.get(home, held)["status"] == "expired"


def test_refreshing_revives_an_opinion_for_its_own_lifetime(home, ada, wait):
    held = ada.opine(expires_in_days=2)["id"]
    wait(days=3)
    assert ids(home) == []
    renewed = opinions.refresh(home, ada.thread, held, Refresh())
    assert (renewed["freshness"], renewed["expires_at"]) == ("fresh", "2026-06-20T12:00:00Z")


def test_only_two_different_other_threads_contest(home, ada, bo, cy):
    held = ada.opine()
    assert [one.challenge(held)["status"] for one in (ada, bo, bo)] == ["active"] * 3
    assert cy.challenge(held)["status"] == "contested"
    assert ids(home, status="contested") == [held["id"]]
    assert ids(home, status="active") == []
    told = inbox.query(home, ada.thread, kind="challenge")
    assert [message["other_thread"] for message in told] == ["cy", "bo"]


def test_only_new_evidence_answers_challenges(home, ada, bo, cy):
    held = ada.opine(evidence=["april.csv"])
    bo.challenge(held), cy.challenge(held)
    assert opinions.refresh(home, ada.thread, held["id"], Refresh())["status"] == "contested"
    with pytest.raises(FieldError, match="evidence"):
        opinions.reaffirm(home, ada.thread, held["id"], Reaffirmation(evidence=["April.csv "]))
    again = opinions.reaffirm(home, ada.thread, held["id"], Reaffirmation(evidence="may.csv"))
    assert (again["status"], again["evidence"]) == ("active", ["april.csv", "may.csv"])
    assert all(challenge["answered_at"] for challenge in again["challenges"])
    assert bo.challenge(held)["status"] == "active"


@pytest.mark.parametrize(
    ("act", "given"),
    [
        (opinions.refresh, Refresh()),
        (opinions.supersede, Revision(rationale="Mine now")),
        (opinions.reaffirm, Reaffirmation(evidence=["new"])),
    ],
)
def test_only_the_owner_changes_an_opinion(home, ada, bo, act, given):
    with pytest.raises(NotOwnerError):
        act(home, bo.thread, ada.opine()["id"], given)


def test_superseding_makes_the_next_version_and_retires_the_last(home, ada, bo):
    old = ada.opine(tags=["length"], confidence="high")
    new = opinions.supersede(home, ada.thread, old["id"], Revision(rationale="Only on weekdays"))
    assert (new["version"], new["replaces"], new["tags"]) == (2, old["id"], ["length"])
    assert ids(home) == [new["id"]]
    assert ids(home, status="superseded") == [old["id"]]
    with pytest.raises(ConflictError, match=new["id"]):
        bo.challenge(old)


def test_queries_match_scope_and_tag_in_any_case(home, ada, cy):
    ours, theirs = ada.opine(tags=["Length"]), cy.opine("Serifs read well", tags=["length-ish"])
    assert ids(home, scope="Newsletter") == ids(home, tag="length") == [ours["id"]]
    assert ids(home, author="cy") == [theirs["id"]]


def test_posting_past_an_unread_similar_opinion_gets_a_hint(ada, bo):
    held = ada.opine("Short posts get more replies")
    assert held["id"] in bo.opine("A short post gets more replies on Fridays")["lint"]["hint"]
    assert bo.opine('Charts "NEAR" the top* need captions')["lint"]["hint"] is None


@pytest.mark.parametrize(
    "look",
    [
        lambda home, thread: briefing.gather(home, thread),
        lambda home, thread: opinions.query(home, thread),
        lambda home, thread: opinions.get(home, "opinion_1", thread),
    ],
)
def test_looking_first_avoids_the_hint(home, ada, bo, look):
    ada.opine()
    look(home, bo.thread)
    assert bo.opine()["lint"]["hint"] is None


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "contested"),
        ({"subject": "A short post does better!"}, "contested"),
        ({"evidence": ["APRIL.csv"], "confidence": "low"}, "contested"),
        ({"subject": "Short posts always do much better (v2)"}, "contested"),
        ({"evidence": ["./april.csv", "opinion_1"]}, "contested"),
        ({"evidence": ["may.csv"]}, "active"),
        ({"subject": "Short posts do not do better"}, "active"),
        ({"subject": "Short posts do better on weekdays"}, "active"),
    ],
)
def test_challenges_outlive_a_version_that_says_nothing_new(home, ada, bo, cy, change, status):
    old = ada.opine(evidence=["april.csv"])
    bo.challenge(old), cy.challenge(old)
    new = opinions.supersede(home, ada.thread, old["id"], Revision(rationale="Truly", **change))
    assert new["status"] == status
    is_answered = status == "active"
    assert bool(inbox.query(home, bo.thread)) == is_answered
    assert bool(inbox.query(home, ada.thread, status="open")) != is_answered
    assert opinions.get(home, old["id"])["freshness"] == "superseded"


def test_posting_it_again_or_citing_old_evidence_again_answers_nothing(home, ada, bo, cy):
    old = ada.opine(evidence=["april.csv"])
    bo.challenge(old), cy.challenge(old)
    bare = opinions.supersede(home, ada.thread, old["id"], Revision(rationale="So", evidence=[]))
    with pytest.raises(FieldError):
        opinions.reaffirm(home, ada.thread, bare["id"], Reaffirmation(evidence="april.csv"))
    assert ada.opine()["status"] == "contested"


def test_a_new_opinion_returns_the_closest_that_stand(ada, cy, wait):
    ada.opine("Long posts get replies", expires_in_days=1)
    near, nearer = ada.opine("Questions get replies"), ada.opine("Short posts get more replies")
    ada.opine("Serifs read well")
    wait(days=1)
    closest = cy.opine("Long posts get more replies")["closest"]
    assert [one["id"] for one in closest] == [nearer["id"], near["id"]]
