import random

import pytest

from brain_schemas.team import AuditChange, Refresh
from second_brain.team import audits, bulletins, opinions, plans, threads
from second_brain.team.database import Page


def ids(rows):
    return [row["id"] for row in rows]


@pytest.mark.parametrize(
    ("query", "options"),
    [
        *((opinions.query, {"order": order}) for order in opinions.ORDERS),
        (audits.query, {}),
        (plans.query, {}),
        (bulletins.query, {}),
    ],
)
def test_pages_neither_skip_nor_repeat_while_threads_write(home, ada, bo, wait, query, options):
    chance, made = random.Random(0), []

    def write():
        wait(minutes=5)
        confidence, scope = chance.choice(["high", "low"]), chance.choice("aAbB")
        title, steps = f"Plan {len(made)}", list("abcdefghijklmnopqrstuvwxyz")
        ada.say("News")
        made.append(
            (
                ada.opine(confidence=confidence, scope=scope),
                ada.audit(),
                ada.plan(title, steps=steps),
            )
        )
        opinion, audit, plan = chance.choice(made)
        bo.challenge(opinion), ada.tick(plan)
        opinions.refresh(home, ada.thread, opinion["id"], Refresh())
        audits.change(
            home, ada.thread, audit["id"], AuditChange(status=chance.choice(audits.STAGES))
        )

    for _ in range(9):
        write()
    before, seen, cursor = ids(query(home, **options)), [], ""
    while page := query(home, page=Page(2, cursor=cursor), **options):
        seen, cursor = seen + ids(page), page[-1]["cursor"]
        write()
    assert [one for one in seen if one in before] == before
    assert len(seen) == len(set(seen))


def test_lists_follow_the_order_of_writing_when_the_clock_goes_back(home, ada, bo, wait):
    first = ada.opine("One"), ada.plan("One")
    wait(hours=-3)
    second = bo.opine("Two"), bo.plan("Two")
    assert ids(opinions.query(home)) == ids([second[0], first[0]])
    assert ids(plans.query(home)) == ids([second[1], first[1]])
    assert [one["name"] for one in threads.query(home)] == ["bo", "ada"]


@pytest.mark.parametrize(
    ("search", "is_found"),
    [
        *((text, True) for text in ("deploying CAFE", "the policy", "deploym", "c++", "東京", " ")),
        *((text, False) for text in ("deploy tea", "c#", '"', 'cafe" OR "x', "NEAR(", "*")),
    ],
)
def test_search_takes_words_in_any_form_and_never_as_syntax(home, ada, search, is_found):
    text = "Deployment policies of the Café, in C++ at 東京駅"
    ada.say(text), ada.opine(rationale=text)
    audits.change(home, ada.thread, ada.audit()["id"], AuditChange(findings=[text]))
    for query in (bulletins.query, opinions.query, audits.query):
        assert bool(query(home, search=search)) == is_found


def test_days_and_times_bound_a_list_at_both_ends(home, ada, bo, wait):
    for member in (ada, bo, ada):
        member.say("News"), member.opine(), member.audit()
        wait(days=1)
    for query in (bulletins.query, opinions.query, audits.query):
        assert len(query(home, since="2026-06-16", until="2026-06-16")) == 1
        assert len(query(home, since="2026-06-16T14:00:00+02:00")) == 2
    assert ids(audits.query(home, thread="BO")) == ["audit_2"]
