"""An author's opinions on a subject, on one small invented blog."""

import shutil

import pytest

from brain_app.cli.main import main
from second_brain.profile import observing
from second_brain.recall import answering, suggesting
from second_brain.recall.on_topic import on_topic
from second_brain.recall.quotes import said
from second_brain.recall.story import for_bio, story
from second_brain.recall.views import views
from second_brain.storage import warehouse
from second_brain.storage.home import Home
from second_brain.studio.passages import Posts
from second_brain.studio.remarks import judged, stands_alone, view_in

HELD, DENIED = "Gas kilns give richer glazes.", "Gas kilns do not give richer glazes."
GOAL = "This year I want to throw a thousand bowls."
WORRY = "Me preocupa que la Inteligencia Artificial copie a los ceramistas."
DUTY = "Hay que discutir la IA en las escuelas de arte."
UNMARKED = "Plaster moulds make potters lazy, and rarely repay the trouble they cost."
POSTS = {
    "2022-06-01-Plaster moulds": f"Plaster moulds are kept on a shelf in the shed. {UNMARKED}",
    "2020-02-01-Copias": f"✅ {WORRY}\n\nAyer vi un jarrón hecho con IA.",
    "2020-03-01-Stop using sandpaper": "A wet sponge does the same.",
    "2021-02-01-Escuelas": f"Fui a una charla de Inteligencia Artificial.\n\n{DUTY}",
    "2021-01-04-Firing": HELD,
    "2022-01-04-Recruiting": "I think job candidates should be paid for their interview time.",
    "2023-01-04-Tuesday": "I think I'll clean the kilns. You should see the kilns glow.",
    "2023-06-04-A chat": "Ada: What do you fire with?\n\nBo: Wood.\n\nI think kilns are overrated.",
    "2024-01-04-Wheels": "I used to think wheels were cheating. "
    "I now think wheels are as honest as any tool.",
    "2024-05-09-Home": "I moved to Lisbon about five years ago.",
    "2024-08-02-Noticias": "Ayer fui invitada a dar una clase de torno en la escuela.",
    "2024-09-02-Notes from Ida's talk": "Ida recommends gas kilns. Electric kilns are overrated.",
    "2024-10-01-Leaving": "I have worked at Potworks for years. Today I quit my job at Potworks.",
    "2024-11-01-Slip": "I think thick slip hides every flaw in a pot. "
    "I really think thick slip hides every flaw in a pot.",
    "2024-12-02-Winter": "I was elected to the guild's board. The frost is here.",
    "2024-12-09-School": "When I got promoted, years ago, the kiln room was new.",
    "2025-01-04-Plans": GOAL,
    "2026-01-04-Second thoughts": DENIED,
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    blog = tmp_path_factory.mktemp("blog")
    for name, text in POSTS.items():
        (blog / f"{name}.md").write_text(f"---\ntitle: {name[11:]}\n---\n{text}\n")
    root = tmp_path_factory.mktemp("views") / "brain"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRAIN_NOW", "2026-06-01")
        patch.setenv("BRAIN_ENCODER", "off")
        assert main(["run", "--dir", str(root), str(blog)]) == 0
    return root


@pytest.fixture
def own(original, tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_DIR", str(shutil.copytree(original, tmp_path / "brain")))
    return Home(tmp_path / "brain")


def test_a_view_is_found_in_other_words(own, encoder):
    assert [one["title"] for one in views(own, "hiring")["views"]] == ["Recruiting"]


def test_asides_and_a_guests_words_are_no_views(own):
    assert views(own, "kilns")["views"] == []


def test_a_change_told_in_two_sentences_is_one_turn_in_its_own_order(own):
    found = views(own, "wheels")["views"]
    assert [(one["quote"][:6], one["is_turn"]) for one in found] == [("I used", 1), ("I now ", 0)]


def test_observed_stances_give_a_turn_and_a_goal_gives_a_suggestion(own, brain):
    ids = {row["text"]: row["id"] for row in warehouse.rows(own, "FROM documents")}
    for quote in (HELD, DENIED):
        observing.observe(own, ids[quote], "stance", quote[:-1], quote)
    observing.observe(own, ids[GOAL], "goal", "Throw a thousand bowls", GOAL)
    assert brain("run").status == 0
    held, denied = views(own, "gas kilns")["views"]
    assert (held["is_turn"], denied["is_turn"], denied["earlier"]["quote"]) == (False, True, HELD)
    assert {"goal", "change"} <= {row["kind"] for row in suggesting.suggest(own)}


def test_the_story_invents_no_day(own):
    assert "- 2019: Moved to Lisbon" in story(own)["text"]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("I think pupils should have a wheel each.", "opinion"),
        ("We believe that bare clay is the honest choice.", "opinion"),
        ("A glaze must be safe to eat from.", "judgement"),
        ("Gas kilns are a really poor choice for schools.", "judgement"),
        ("The shelf is designed to keep bowls safe.", None),
        ("I used the old slip, which is fine for tiles.", None),
        ("How a studio owner should plan a firing.", None),
        ("The author argues that wheels are overrated.", None),
        ("Update: here's a better way to fix the crack.", None),
        ("The `fire` command is better with a flag.", None),
    ],
)
def test_a_view_is_in_the_main_clause_and_is_the_authors(sentence, kind):
    assert view_in(sentence) == kind


def test_a_brief_finds_opinions_beyond_the_closest_posts(own):
    posts = Posts.load(own)
    none_close = on_topic(own, posts, "candidates").clear()
    assert [one["title"] for one in said(own, posts, none_close, "candidates", 8)] == ["Recruiting"]


def test_plain_opinions_are_found_in_spanish_and_under_the_topics_initials(own):
    found = views(own, "inteligencia artificial")
    assert [one["quote"] for one in found["views"]] == [WORRY, DUTY]
    assert "## 2020\n- 2020-02-01" in found["text"] and "## 2021\n" in found["text"]
    assert [one["quote"] for one in views(own, "IA")["views"]] == [WORRY, DUTY]


def test_a_title_that_takes_a_side_is_a_view(own):
    assert [one["quote"] for one in views(own, "sandpaper")["views"]] == ["Stop using sandpaper"]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Raku gives a bowl a remarkable surface.", None),
        ("Me encanta el torno de pie.", "opinion"),
        ("El gres es uno de los mejores barros.", "judgement"),
    ],
)
def test_a_word_of_praise_in_passing_is_no_view(sentence, kind):
    assert view_in(sentence) == kind


def test_news_in_another_language_is_in_the_story_and_the_journal(own):
    assert "fui invitada" in story(own, 2024)["text"]
    happened = (own.pages / "journal" / "2024-08.md").read_text("utf-8").split("## ")[1]
    assert happened.startswith("What happened") and "fui invitada" in happened


def test_news_that_is_no_fact_is_in_the_story_unless_it_only_looks_back(original):
    told = story(Home(original), 2024)["text"]
    assert "2024-12-02: “I was elected" in told and "got promoted" not in told


def test_a_bio_puts_the_steps_of_a_career_before_other_news(original):
    lines = [row["text"] for row in for_bio(Home(original))]
    elected, invited = (
        next(n for n, line in enumerate(lines) if words in line)
        for words in ("I was elected", "fui invitada")
    )
    assert elected < invited and not any("Said:" in line for line in lines)


def test_a_year_and_a_month_tell_what_was_said_and_not_only_how_much(own):
    assert "## Said\n- A change of mind: “I " in story(own, 2024)["text"]
    happened = (own.pages / "journal" / "2024-01.md").read_text("utf-8").split("## ")[1]
    assert "- Changed your mind: “I " in happened and "Wheels" in happened


def test_the_story_tells_of_no_year_that_the_export_does_not_cover(own, monkeypatch):
    monkeypatch.setenv("BRAIN_NOW", "2028-06-01")
    answering.tell(own, "employer", "Harbour Clay Works")
    assert story(own)["years"][-1]["year"] == 2026
    assert "No post of this year has been imported." in story(own, 2019)["text"]


def test_a_speakers_verdicts_are_not_the_authors(original):
    assert "Ida" not in views(Home(original), "kilns")["text"]


def test_the_story_tells_of_leaving_a_job_that_is_known_only_from_that(original):
    assert "Left Potworks" in story(Home(original))["text"]


@pytest.mark.parametrize(
    "sentence",
    [
        "I really recommend that you check out my course on kilns.",
        "I have a kiln course coming that I think you'll love.",
        "I hope that this guide is valuable to potters.",
        "In that case, I recommend a slower firing.",
    ],
)
def test_an_advertisement_or_a_step_in_a_recipe_is_no_view(sentence):
    assert view_in(sentence) is None


@pytest.mark.parametrize(
    "sentence",
    ["What worries me is the cost of gas.", "I have found wood kilns pretty poor at even heat."],
)
def test_a_worry_or_a_finding_is_an_opinion(sentence):
    assert view_in(sentence) == "opinion"


def test_more_views_are_not_promised_where_the_rest_are_near_copies(own):
    found = views(own, "slip", limit=50)
    assert (found["found"], len(found["views"])) == (1, 1)
    assert "--limit" not in found["text"]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Stop using kilns as ovens.", "judgement"),
        ("Stop the kiln fan.", None),
        ("The kiln should run as usual.", None),
        ("For more on kilns, you should read my teacher's book.", None),
        ("If you want a matt finish, a slower cooling is better.", None),
        ("The shelf should now be cool.", None),
        ("There is a pretty good article on why gas is best.", None),
        ("I talked about why kilns should matter to potters.", None),
        ("It is generally a bad idea to open a hot kiln.", "judgement"),
    ],
)
def test_a_step_of_a_how_to_or_a_pointer_is_no_view(sentence, kind):
    assert view_in(sentence) == kind


@pytest.mark.parametrize(
    ("sentence", "is_whole"),
    [
        ("It is generally a bad idea to open a hot kiln.", True),
        ("Raku is slow, but I love it.", True),
        ("Kilns are too dear these days.", True),
        ("I think it is a great way to learn.", False),
        ("Of course, they are overrated.", False),
        ("Kilns of this kind are a mistake.", False),
        ("Instead, potters should share a kiln.", False),
        ("Es una buena opción para empezar.", False),
    ],
)
def test_a_view_that_needs_its_neighbours_does_not_stand_alone(sentence, is_whole):
    assert stands_alone(sentence) is is_whole


@pytest.mark.parametrize(
    ("sentence", "is_of_raku"),
    [
        ("Raku is slow, but I love it.", True),
        ("It is a mistake to try raku (or any fast firing) indoors.", True),
        ("Tongs are essential; the raku club has a few pairs.", False),
        ("Gloves are essential if raku is on the timetable.", False),
    ],
)
def test_a_view_is_of_what_its_own_clause_names(sentence, is_of_raku):
    assert ("raku" in judged(sentence)) is is_of_raku


def test_a_view_is_told_from_a_description_by_its_meaning(own, encoder):
    assert [one["quote"] for one in views(own, "plaster moulds")["views"]] == [UNMARKED]


def test_with_no_opinion_the_nearest_sentences_are_given(potter):
    found = views(potter, "wedging")
    assert found["views"] == []
    assert [row["quote"] for row in found["nearest"]] == ["Wedging drives the air out of clay."]
    assert "Wedging drives the air" in found["text"]
