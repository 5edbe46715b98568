"""The owner's answers: what each means, what follows from it, and taking it back."""

import shutil

import pytest

from brain_schemas.ledger import Confirm, Reject
from second_brain.errors import BrainError
from second_brain.profile import answers, wording
from second_brain.profile.current import snapshot
from second_brain.recall import answering
from second_brain.storage import files, ledger, pages
from second_brain.storage.home import Home


def facts(home, slot, status="active"):
    return [f for f in snapshot(home)["facts"] if (f["slot"], f["status"]) == (slot, status)]


def values(home, slot, status="active"):
    return sorted(fact["value"].partition(",")[0] for fact in facts(home, slot, status))


def asked(home, kind):
    return [q for q in snapshot(home)["questions"] if q["kind"] == kind]


def written(home):
    return {str(path): path.read_text() for path in home.pages.rglob("*.md")}


@pytest.fixture
def stranger(brain, save, tmp_path, tmp_path_factory, monkeypatch):
    """A brain after a first run on two posts, which has been told nothing. It is built once."""
    original = tmp_path_factory.getbasetemp() / "stranger"
    if not original.exists():
        head = "---\nauthor: Mara Voss\n---\n"
        save("_posts/2021-03-01-a.md", head + "I have joined Norvane as a Data Analyst.")
        post = save("_posts/2024-05-01-b.md", head + "I have joined Quillon as a Staff Engineer.")
        assert brain("run", "--dir", original, post.parent).status == 0
    monkeypatch.setenv("BRAIN_DIR", str(shutil.copytree(original, tmp_path / "copy")))
    return Home(tmp_path / "copy")


def test_a_first_review_asks_the_basics_with_quoted_picks(stranger):
    name, job, role, home = asked(stranger, "basic")
    assert [q["slot"] for q in (name, job, role, home)] == ["name", "employer", "role", "location"]
    assert [pick["value"] for pick in job["picks"]] == ["Quillon", "Norvane"]
    assert job["picks"][0]["quote"] == "I have joined Quillon as a Staff Engineer."
    assert [(pick["value"], pick["note"]) for pick in name["picks"]] == [
        ("Mara Voss", "the byline of 2 posts")
    ]
    assert (home["picks"], list(home["verbs"])) == ([], ["something-else", "none"])


def test_a_run_that_found_nothing_still_asks(brain, home, save):
    assert brain("review", "--json").json == []
    brain("run", save("2025-01-05-a.md", "Hoje choveu muito, e fiquei em casa a ler."))
    assert "Where do you work?" in brain("review").out
    brain("answer", "ask_location", "something-else", "São", "Paulo")
    assert values(home, "location") == ["São Paulo"]


def test_an_answered_basic_is_not_asked_again_until_it_is_undone(stranger):
    answering.answer(stranger, "ask_employer", "pick", ["1"])
    answering.answer(stranger, "ask_location", "none")
    assert [q["slot"] for q in asked(stranger, "basic")] == ["name", "role"]
    assert "**Quillon** · *since 2024-05; last stated 2024-05, confirmed*" in (
        (stranger.pages / "profile.md").read_text()
    )
    answering.undo(stranger)
    answering.undo(stranger)
    assert len(asked(stranger, "basic")) == 4


def test_a_preview_names_what_else_would_end_and_writes_nothing(stranger):
    before = files.signature(stranger.ledger, stranger.pages)
    preview = answering.answer(stranger, "ask_employer", "something-else", ["Fern"], dry_run=True)
    assert {one["text"] for one in preview["side_effects"]} == {
        "ends Employer: Quillon",
        "ends Role: Staff Engineer",
    }
    assert files.signature(stranger.ledger, stranger.pages) == before


def test_an_ending_with_no_date_is_shown_as_unknown(brain, stranger):
    [job] = facts(stranger, "employer")
    answering.reject(stranger, job["id"], ended=True)
    assert "**Quillon** · *from 2024-05, end unknown" in (stranger.pages / "profile.md").read_text()
    assert "its end is unknown; last stated 2024-05" in brain("why", job["id"]).out
    assert values(stranger, "employer") == []


def test_picked_themes_are_declared_side_by_side(built):
    [question] = [q for q in asked(built, "proposal") if q["slot"] == "theme"]
    answering.answer(built, question["id"], "pick", ["1", "2"])
    assert values(built, "theme") == sorted(pick["value"] for pick in question["picks"][:2])


@pytest.mark.parametrize(
    ("verb", "given", "now", "is_glasgow_past"),
    [
        ("still-true", [], ["Glasgow"], False),
        ("over", [], ["Edinburgh"], True),
        ("never-true", [], ["Edinburgh"], False),
        ("both", [], ["Edinburgh", "Glasgow"], False),
        ("something-else", ["Perth"], ["Perth"], True),
    ],
)
def test_each_verb_settles_a_contradiction_and_one_undo_restores_it(
    built, verb, given, now, is_glasgow_past
):
    before, [question] = (snapshot(built), written(built)), asked(built, "contradiction")
    assert answering.answer(built, question["id"], verb, given)["side_effects"] == []
    assert (values(built, "location"), asked(built, "contradiction")) == (now, [])
    assert ("Glasgow" in values(built, "location", "superseded")) == is_glasgow_past
    answering.undo(built)
    assert (snapshot(built), written(built)) == before


def test_both_halves_of_an_answer_from_the_first_release_are_undone(built):
    [question] = asked(built, "contradiction")
    about = {"target": question["id"], "slot": "location"}
    ledger.append(built, Reject(value="Edinburgh", **about))
    ledger.append(built, Confirm(value=question["about"], also=True, **about))
    answering.undo(built)
    assert asked(built, "contradiction") == [question]


def test_an_answer_is_undone_on_another_machine(home, tmp_path):
    first = answering.tell(home, "skill", "Welding")
    answering.tell(home, "skill", "Rigging")
    [own] = home.ledger.glob("*.jsonl")
    own.rename(home.ledger / "elsewhere.jsonl")
    answering.undo(home, first["id"])
    assert values(home, "skill") == ["Rigging"]
    assert [one["said"] for one in answers.history(home)] == [["Noted: skill, Rigging"]]


def test_several_ids_are_one_answer_and_can_be_undone_singly(brain, built):
    one, two, *_ = [fact["id"] for fact in facts(built, "skill")]
    count = len(facts(built, "skill"))
    assert brain("reject", one, "fact_0", two).status == 1
    assert len(facts(built, "skill")) == count
    brain("reject", one, two)
    assert len(brain("undo", "--list", "--json").json) == 1
    brain("undo", one)
    assert {one, two} & {fact["id"] for fact in facts(built, "skill")} == {one}


def test_a_fact_is_named_by_its_slot_and_value(brain, stranger):
    assert "Did you mean 'Quillon'?" in brain("reject", "employer", "Quilon").err
    assert brain("reject", "role", "staff", "engineer").status == 0
    assert values(stranger, "role") == []
    assert brain("confirm", "role", "Staff Engineer").status == 0
    assert values(stranger, "role") == ["Staff Engineer"]


def test_told_dates_are_kept_and_a_past_job_ends_no_other(stranger):
    answering.tell(stranger, "employer", "Oldco", since="2015-03", until="2018")
    [old] = [f for f in facts(stranger, "employer", "superseded") if f["value"] == "Oldco"]
    assert (old["valid_from"], old["valid_to"]) == ("2015-03-01", "2018-12-31")
    assert [(f["value"], f["is_contested"]) for f in facts(stranger, "employer")] == [
        ("Quillon", False)
    ]
    answering.tell(stranger, "employer", "Quillon", since="2024-02-12")
    assert facts(stranger, "employer")[0]["valid_from"] == "2024-02-12"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"since": "last May"}, "is not a date"),
        ({"until": "2024-02-30"}, "is not a date"),
        ({"since": "2030"}, "still to come"),
        ({"until": "2030", "ended": True}, "not over"),
        ({"since": "2020", "until": "2019"}, "cannot end"),
    ],
)
def test_impossible_dates_are_refused(home, options, message):
    with pytest.raises(BrainError, match=message):
        answering.tell(home, "employer", "Acme", **options)
    assert ledger.read(home) == []


def test_after_answers_the_pages_are_what_a_run_would_write(brain, built):
    answering.tell(built, "employer", "Fern", since="2026-02")
    answering.tell(built, "theme", "data quality")
    answering.confirm(built, asked(built, "contradiction")[0]["id"])
    answering.reject(built, asked(built, "stale")[0]["id"], ended=True)
    refreshed = written(built)
    assert "Works at **Fern**" in refreshed[str(built.pages / "profile.md")]
    assert brain("run").status == 0
    assert written(built) == refreshed
    assert (asked(built, "edit"), pages.rescued(built)) == ([], [])


def test_an_edit_after_an_answer_asks_about_the_edit_alone(brain, stranger):
    answering.tell(stranger, "skill", "Welding")
    answering.reject(stranger, "role", "Staff Engineer")
    page = stranger.pages / "profile.md"
    page.write_text(page.read_text().replace("**Quillon**", "**Quillon Labs**"))
    brain("run")
    assert [q["value"] for q in asked(stranger, "edit")] == ["Quillon Labs"]


def test_an_answer_keeps_an_edit_that_it_writes_over(stranger):
    page = stranger.pages / "profile.md"
    kept = [line for line in page.read_text().splitlines(True) if "- Staff Engineer" not in line]
    page.write_text("".join(kept))
    outcome = answering.tell(stranger, "skill", "Welding")
    assert list(outcome["pages"]["rescued"]) == [str(page)]
    [question] = asked(stranger, "edit")
    answering.answer(stranger, question["id"], "over")
    assert "Staff Engineer" in values(stranger, "role", "superseded")


def test_a_clone_with_no_warehouse_keeps_its_pages(stranger):
    stranger.warehouse.unlink()
    before = written(stranger)
    assert not answering.tell(stranger, "skill", "Welding")["pages"]["are_current"]
    assert written(stranger) == before


def test_a_review_at_a_terminal(stranger, monkeypatch, capsys):
    from brain_app.cli.interview import interview

    replies = iter(["Mara V", "u", "1", "9", "no", "2", "n", "1", "x 1", "Baker", "q"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(replies))
    interview(stranger, 8)
    assert "This also ends Employer: Quillon" in capsys.readouterr().out
    assert [values(stranger, slot) for slot in ("name", "employer", "role")] == [
        ["Mara Voss"],
        ["Quillon"],
        ["Baker"],
    ]


def test_a_pick_is_shown_with_a_quote_that_names_it(brain, home, save):
    save("_posts/2024-03-01-a.md", "I live in Leeds.")
    brain("run", save("_posts/2025-05-01-b.md", "I live in England.").parent)
    [pick] = next(q for q in asked(home, "basic") if q["slot"] == "location")["picks"]
    assert (pick["value"], pick["quote"]) == ("Leeds", "I live in Leeds.")


def test_dates_are_read_in_words_and_a_bare_year_is_shown_as_one(home):
    answering.tell(home, "employer", "Norvane", since="2019", until="Sept 2023")
    [fact] = snapshot(home)["facts"]
    assert wording.period(fact) == "2019 to 2023-09"


def test_an_answer_can_be_held_back_only_if_it_changes_something_else(home):
    assert answering.tell(home, "location", "Leeds", dry_run="if_side_effects")["pages"]
    held = answering.tell(home, "location", "Oban", dry_run="if_side_effects")
    assert (held["pages"], held["side_effects"][0]["value"]) == (None, "Leeds")
    assert [fact["value"] for fact in snapshot(home)["facts"]] == ["Leeds"]


def test_a_new_name_takes_the_place_of_the_old_unless_it_is_another(home):
    answering.tell(home, "name", "Mara")
    answering.tell(home, "name", "Mara Voss")
    assert values(home, "name") == ["Mara Voss"]
    answering.tell(home, "name", "M. V. Reed", also=True)
    assert values(home, "name") == ["M. V. Reed", "Mara Voss"]
    answering.undo(home, "name Mara Voss")
    assert values(home, "name") == ["M. V. Reed", "Mara"]


def test_slots_lists_and_dates_are_read_as_people_type_them(home):
    answering.tell(home, "job:", "Fern since 03/2021", until=None)
    answering.tell(home, "home", "Oban", since="2019", until="present")
    answering.tell(home, "skills", "Welding, Rigging")
    answering.tell(home, "employer", "Notes from Oban", also=True)
    starts = {fact["value"]: fact["valid_from"] for fact in snapshot(home)["facts"]}
    assert (starts["Fern"], starts["Oban"]) == ("2021-03-01", "2019-01-01")
    assert values(home, "employer") == ["Fern", "Notes from Oban"]
    assert (values(home, "location"), values(home, "skill")) == (["Oban"], ["Rigging", "Welding"])


def test_a_value_alone_names_a_fact_in_every_command(brain, stranger):
    assert "I have joined Quillon" in brain("why", "quillon").out
    assert "Which employer?" in brain("reject", "employer").err
    assert brain("confirm", "Quillon").out == "Confirmed: employer, Quillon.\n"
    answering.tell(stranger, "client", "Quillon")
    assert "employer, client" in brain("reject", "Quillon").err
    assert brain("undo", "job", "Quillon").out == "Took back “Confirmed: employer, Quillon”.\n"


def test_what_was_told_is_undone_by_the_id_of_its_fact(home):
    [fact] = answering.tell(home, "skill", "Welding")["facts"]
    answering.tell(home, "skill", "Rigging")
    answering.undo(home, fact["id"])
    assert values(home, "skill") == ["Rigging"]


def test_no_date_is_made_up_for_what_was_only_said_to_be_over(home):
    answering.tell(home, "employer", "Norvane", ended=True)
    answering.tell(home, "employer", "Oldco", until="2018")
    periods = {fact["value"]: wording.period(fact) for fact in snapshot(home)["facts"]}
    assert periods == {"Norvane": "dates unknown", "Oldco": "until 2018"}


def test_a_doubt_from_silence_is_asked_as_the_plain_question(brain, home, save):
    save("_posts/2023-01-05-a.md", "I have joined Quillon as a Staff Engineer.")
    brain("run", save("_posts/2025-03-01-b.md", "I live in Leeds.").parent)
    assert facts(home, "role")[0]["is_contested"]
    assert asked(home, "contradiction") == []
    answering.answer(home, "ask_role", "pick", ["1"])
    assert not facts(home, "role")[0]["is_contested"]


def test_a_title_goes_with_the_wrong_employer_that_it_was_read_beside(stranger):
    outcome = answering.reject(stranger, "Quillon")
    assert "removes Role: Staff Engineer" in [one["text"] for one in outcome["side_effects"]]
    assert "Staff Engineer" not in (stranger.pages / "profile.md").read_text()


def test_a_role_outlasts_a_job_that_ended_before_it_began(stranger):
    answering.tell(stranger, "role", "Founder", since="2025-03")
    answering.tell(stranger, "employer", "Quillon", until="2025-01")
    assert values(stranger, "role") == ["Founder"]


def test_commas_part_the_subjects_in_an_answer(stranger):
    answering.answer(stranger, "ask_expertise", "something-else", ["Glazes, Kilns"])
    assert [fact["value"] for fact in facts(stranger, "expertise")] in (
        ["Glazes", "Kilns"],
        ["Kilns", "Glazes"],
    )


def test_why_shows_what_is_only_past_and_says_when_silence_is_the_doubt(brain, home, save):
    save("_posts/2024-01-05-a.md", "I work at Birch as a designer. Years ago I worked at Alder.")
    later = save("_posts/2025-09-05-b.md", "I have switched from Vim to Zed.")
    brain("run", later.parent)
    assert "Only spoken of as past" in brain("why", "employer", "Alder").out
    assert "later posts have not repeated it" in brain("why", "role", "designer").out
    assert "has no employer 'Cedar'" in brain("why", "employer", "Cedar").err


def test_a_first_run_that_finds_no_job_tells_of_the_reader(brain, home, save):
    assert "brain reader" in brain("run", save("2025-01-05-a.md", "Trabalho na Abedul.")).out
    assert "brain reader" not in brain("run", save("2025-01-06-b.md", "Hoje choveu muito.")).out
