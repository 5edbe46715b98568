"""Trends, specifics, samples, ideas and the queue, through the command line and with no run."""

import pytest

from brain_schemas.ledger import Specific
from second_brain.storage import ledger, warehouse
from second_brain.studio import entries


def states(brain, store):
    return {row["id"]: row["state"] for row in brain(store, "list", "--all", "--json").json}


def add(brain, store, *words):
    done = brain(store, "add", *words, "--json")
    assert done.status == 0, done.err
    return done.json["id"]


def test_a_trend_expires_and_the_same_subject_renews_it(brain, home, monkeypatch):
    name = add(brain, "trend", "Cloud bills", "--source", "a newsletter")
    monkeypatch.setenv("BRAIN_NOW", "2026-07-06")
    assert states(brain, "trend") == {name: "live"}
    monkeypatch.setenv("BRAIN_NOW", "2026-07-07")
    assert (states(brain, "trend"), brain("trend", "--json").json) == ({name: "expired"}, [])
    add(brain, "trend", " cloud  BILLS.", "--source", "a talk")
    add(brain, "trend", "Cloud bills", "--source", "an old post", "--date", "1 Jan 2026")
    assert states(brain, "trend") == {name: "live"}


def test_an_idea_moves_through_the_queue(brain, home):
    idea = add(brain, "idea", "Time your replay")
    entry = add(brain, "queue", idea, "yesterday")
    assert (states(brain, "idea"), states(brain, "queue")) == ({idea: "queued"}, {entry: "overdue"})
    assert add(brain, "queue", idea, "Fri") == entry
    assert [row["due_on"] for row in brain("queue", "--json").json] == ["2026-06-19"]
    brain("queue", "drop", idea)
    assert (states(brain, "idea"), states(brain, "queue")) == ({idea: "open"}, {entry: "dropped"})


def test_dropping_an_idea_takes_it_off_the_queue_until_it_is_reopened(brain, home):
    idea = add(brain, "idea", "Time your replay")
    entry = add(brain, "queue", idea, "2026-06-20T23:30-05:00")
    brain("idea", "drop", idea)
    assert brain("queue", "--json").json == []
    brain("idea", "reopen", idea)
    assert [(r["id"], r["due_on"]) for r in brain("queue", "--json").json] == [
        (entry, "2026-06-20")
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["trend", "add", " ", "--source", "x"], "text"),
        (["trend", "add", "x", "--source", "y", "--expires", "2020-01-01"], "before its date"),
        (["trend", "add", "x", "--source", "y", "--date", "03/04/2026"], "day/month"),
        (["trend", "add", "x", "--source", "y", "--date", "9999-12-31"], "mistyped"),
        (["idea", "add", "x" * 501], "at most 500"),
        (["idea", "add", "x", "--from", "trend_0"], "Nothing in the studio"),
        (["queue", "add", "draft_0", "friday"], "Nothing in the studio"),
        (["specific", "keep", "specific_0"], "Nothing in the studio"),
        (["sample", "drop", "doc_0"], "not a voice sample"),
        (["draft", "add", "missing.md"], "no file"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(brain, home, words, cause):
    done = brain(*words)
    assert (done.status, done.err.count("\n"), ledger.read(home)) == (1, 1, [])
    assert cause in done.err


def test_nothing_can_lead_to_itself(brain, home):
    first = add(brain, "idea", "First")
    second = add(brain, "idea", "Second", "--from", first)
    assert "cannot also lead" in brain("idea", "link", first, second).err


def test_an_agent_renews_the_owners_item_without_rewording_it(brain, home):
    add(brain, "trend", "Cloud bills", "--source", "a newsletter")
    entries.add_trend(home, "CLOUD BILLS", "made up", "ai-draft", expires="2026-09-01", note="Hi")
    (row,) = brain("trend", "--json").json
    kept = [row[name] for name in ("text", "source", "note", "provenance", "due_on")]
    assert kept == ["Cloud bills", "a newsletter", None, "human", "2026-09-01"]


def test_the_owner_can_vouch_for_an_agents_specific(brain, home):
    name = entries.add_specific(home, "We run 40 feeds", "ai-draft")["id"]
    assert "ask first" in brain("brief", "feeds").out
    brain("specific", "keep", name)
    assert "ask first" not in brain("brief", "feeds").out


def test_a_new_specific_shows_its_uses_at_once(brain, built):
    name = add(brain, "specific", "212 nightly jobs were moved")
    (row,) = brain("specific", "--json").json
    assert (row["state"], row["uses"], row["last_used"]) == ("used", 2, "2025-08-29")
    assert len(brain("why", name, "--json").json["led_to"]) == 2


def test_a_suggestion_is_a_verbatim_quote_and_is_offered_until_kept_or_dropped(brain, built):
    first, second, *rest = brain("specific", "suggest", "--json").json
    texts = {
        r["id"]: r["text"] for r in warehouse.rows(built, "FROM documents WHERE NOT is_private")
    }
    assert all(row["text"] in texts[row["document_id"]] for row in [first, second, *rest])
    assert first["text"] in brain("why", first["id"]).out
    brain("specific", "keep", first["id"])
    brain("specific", "drop", second["id"])
    assert brain("specific", "suggest", "--json").json == rest
    assert states(brain, "specific") == {first["id"]: "used"}
    assert ledger.read(built, Specific)[0].document_id == first["document_id"]


def test_only_a_published_post_can_be_a_voice_sample(brain, built):
    draft = warehouse.rows(built, "FROM documents WHERE provenance = 'ai-draft'")[0]
    post = warehouse.rows(built, "FROM documents WHERE source = 'linkedin' AND kind = 'post'")[0]
    assert brain("sample", "add", draft["id"]).status == 1
    assert add(brain, "sample", post["url"]) == add(brain, "sample", post["id"])
    assert [row["id"] for row in brain("sample", "--json").json] == [post["id"]]
    brain("sample", "drop", post["id"])
    assert brain("sample", "--json").json == []


def test_why_runs_from_a_trend_to_the_posts_figures_and_back(brain, studio):
    trend = next(one for one, state in states(brain, "trend").items() if state == "expired")
    later = brain("why", trend, "--json").json["led_to"]
    assert {row["kind"] for row in later} == {"idea", "draft", "queue", "document"}
    post = next(row for row in later if row["kind"] == "document")
    answer = brain("why", post["id"], "--json").json
    assert answer["figures"]["impressions"] == post["impressions"] > 0
    assert {row["kind"] for row in answer["led_by"]} == {"trend", "specific", "idea", "draft"}
