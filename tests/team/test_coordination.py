import pytest

from second_brain.team import bulletins, inbox, intents, plans, threads
from second_brain.team.errors import ConflictError, FieldError, NotOwnerError


def told(home, kind):
    return sorted(message["thread"] for message in inbox.query(home, kind=kind))


def test_an_intent_posts_a_bulletin_and_is_found_by_scope(home, ada):
    declared = ada.intend(scope="site")
    assert [one["kind"] for one in bulletins.query(home, scope="site")] == ["intent"]
    assert [one["id"] for one in intents.query(home, scope="Site")] == [declared["id"]]
    assert intents.query(home, scope="newsletter") == []


def test_two_threads_on_one_scope_are_both_alerted_once(home, ada, cy, wait):
    ada.intend(scope="site")
    wait(hours=23)
    assert [rival["thread"] for rival in cy.intend()["collisions"]] == ["ada"]
    cy.intend()
    assert told(home, "collision") == ["ada", "cy"]
    assert all(thread["intents"][0]["is_colliding"] for thread in threads.query(home))


def test_an_old_released_or_own_intent_does_not_collide(home, ada, bo, wait):
    ada.intend(), ada.intend()
    wait(hours=24)
    intents.release(home, bo.thread, bo.intend()["id"])
    assert ada.intend()["collisions"] == told(home, "collision") == []


def test_a_step_in_another_scope_sends_its_threads_the_evidence(home, ada, bo, cy):
    plan = ada.plan(steps=[{"title": "Add a sign-up box", "scope": "site"}])
    assert ada.tick(plan, evidence=["commit 3f9a"])["notified"] == ["cy"]
    assert inbox.query(home, cy.thread)[0]["evidence"] == ["commit 3f9a"]
    assert ada.tick(plan, step=1)["notified"] == []
    assert told(home, "fyi") == ["cy"]


def test_a_step_without_a_scope_follows_the_plan(ada, bo, cy):
    assert ada.tick(ada.plan(targeting=["site"]))["notified"] == ["bo", "cy"]


def test_a_silent_scope_gets_no_fyi(home, ada, cy):
    plan = ada.plan(targeting="site")
    plans.silence(home, "Site")
    assert ada.tick(plan)["notified"] == []
    plans.silence(home, "site", off=True)
    assert ada.tick(plan)["notified"] == ["cy"]


def test_no_more_than_ten_threads_get_an_fyi(home, ada, join):
    for number in range(13):
        join(f"reader {number}", "site")
    ada.tick(ada.plan(targeting="site"))
    assert len(told(home, "fyi")) == 10


def test_only_the_owner_ticks_and_only_steps_that_exist(ada, bo):
    plan = ada.plan(steps=["Only"])
    with pytest.raises(NotOwnerError):
        bo.tick(plan)
    with pytest.raises(FieldError, match="step"):
        ada.tick(plan, step=2)
    ada.tick(plan)
    with pytest.raises(ConflictError):
        ada.tick(plan)


def test_a_plan_shows_its_intents_until_it_is_shipped(home, ada):
    plan = ada.plan()
    ada.intend(scope="elsewhere", plan_id=plan["id"])
    assert len(ada.tick(plan)["intents"]) == 1
    assert ada.tick(plan)["intents"] == []


@pytest.mark.parametrize(
    ("one", "other", "collide"),
    [
        ({"scope": "src/"}, {"scope": "./src/app.py"}, True),
        ({"scope": "src/app.py"}, {"scope": "./src/app.py"}, True),
        ({"paths": "src/app.py"}, {"paths": ["docs", "src\\App.py"]}, True),
        ({"paths": "/home/ada/shop/src/app.py"}, {"paths": "src/app.py"}, True),
        ({"paths": "src/*.py"}, {"paths": "lib/../src/app.py"}, True),
        ({"paths": "src/**/*.py"}, {"paths": "src/web/app.py"}, True),
        ({"paths": "src/app.py:10-20"}, {"paths": "src/app.py::test_it"}, True),
        ({"paths": "docs/a.md, src/app.py"}, {"paths": "src/{app,db}.py#L3"}, True),
        ({"paths": "tests/test_*.py"}, {"paths": "tests/*_api.py"}, True),
        ({"paths": "app/[id]*"}, {"paths": "app/[id].tsx"}, True),
        ({"paths": "web/**/*.css"}, {"paths": "web/next.js/"}, True),
        ({"paths": "web/**/*.css"}, {"paths": "web/**/*.js"}, False),
        ({"paths": "**/*.md"}, {"paths": "src/app.py"}, False),
        ({"scope": "Sales, EU"}, {"scope": "Support, EU"}, False),
        ({"paths": "."}, {"paths": "README.md"}, True),
        ({"paths": "src/app.py"}, {"scope": "src"}, True),
        ({"scope": "site", "paths": "a.py"}, {}, True),
        ({"scope": "site", "paths": "a.py"}, {"paths": "b.py"}, False),
        ({"paths": "src/app"}, {"paths": "src/app.py"}, False),
        ({"paths": "src/*.css"}, {"paths": "src/app.py"}, False),
        ({"paths": "/one/app.py"}, {"paths": "/two/app.py"}, False),
    ],
)
def test_intents_collide_by_the_files_that_they_name(ada, cy, one, other, collide):
    ada.intend(**one)
    assert bool(cy.intend(**other)["collisions"]) == collide


def test_a_second_collision_in_a_day_alerts_again(home, ada, bo):
    ada.intend()
    intents.release(home, bo.thread, bo.intend()["id"])
    bo.intend()
    assert told(home, "collision") == ["ada", "ada", "bo", "bo"]


def test_a_further_intent_does_not_give_up_earlier_paths(home, ada):
    ada.intend(), ada.intend("One", paths="a.py"), ada.intend("Two", paths="b.py")
    assert [one["paths"] for one in intents.query(home)] == [["b.py"], ["a.py"]]


def test_a_plan_is_marked_while_its_intent_collides(home, ada, cy):
    plan = ada.plan()["id"]
    ada.intend(paths="a.py", plan_id=plan)
    rival = cy.intend(paths="a.py")
    assert plans.get(home, plan)["is_colliding"] is True
    intents.release(home, cy.thread, rival["id"])
    assert plans.get(home, plan)["is_colliding"] is False


def test_a_shipped_step_takes_more_evidence(ada):
    plan = ada.plan()
    ada.tick(plan, evidence="3f9a")
    assert ada.tick(plan, step=1, evidence=["77b1", "3f9a"])["steps"][0]["evidence"] == [
        "3f9a",
        "77b1",
    ]


@pytest.mark.parametrize(
    ("text", "reached"),
    [
        ("@CY, the footer moved. Thanks @cy.", ["cy"]),
        ("Over to @cy two and (@bo)", ["cy two", "bo"]),
        ("Mail me@cy or @cyrus, and see `@bo`, @bo/tools and @ada", []),
    ],
)
def test_a_mention_reaches_a_thread_in_any_scope(home, ada, bo, cy, join, text, reached):
    join("cy two")
    assert ada.say(text)["notified"] == reached
    assert told(home, "mention") == sorted(reached)
