"""What `check` and `brief` find beyond shared wording, in the posts of an invented potter."""

import json
import shutil
import sys
from datetime import datetime

import polars as pl
import pytest

from brain_app.cli.main import main
from second_brain.errors import BrainError
from second_brain.recall import answering, check_repeats, closest
from second_brain.recall.brief import brief
from second_brain.recall.brief_material import examples
from second_brain.recall.check import check
from second_brain.recall.check_figures import changed_in_retelling
from second_brain.recall.check_news import DraftNews
from second_brain.recall.check_report import describe
from second_brain.search.filling import fill_now
from second_brain.search.view import SearchIndex
from second_brain.storage.home import Home
from second_brain.studio.figures import figures
from second_brain.studio.passages import Passage, Posts

FOOTER = "Follow me for more notes from the pottery studio."
KILN = "Last winter our kiln cracked 42 bowls in one firing, because I opened the door too early."
POSTS = {
    "The night the kiln cracked": f"{KILN} Cold air hit the hot glaze. Now I wait a full day.",
    "What to charge": (
        "Potters charge too little. I think a mug should be priced by the hours it took, and\n"
        "not by what a factory asks. Customers who value handmade work will pay."
    ),
    "Market day": "We sold 1,200 cups at the harbour market. Selling online is not worth the fees.",
    "Bees": "My neighbour keeps bees.\n\n> Honey never spoils in a sealed jar.\n\nA calm hive.",
    "Wedging": "Wedging drives the air out of clay. It is a game changer for beginners.",
    "Glaze chemistry": "Silica melts into glass in a glaze. This post was written by ChatGPT.",
    "¿Cómo se centra el barro?": "Para centrar el barro hay que apoyar los codos en las piernas.",
    "Feria": "¿Cómo se llega a la feria? El año pasado vendí 300 tazas de barro en la plaza.",
}
REWORDED = (
    "I once ruined a whole batch of pottery by being impatient. The oven was still scorching when "
    "I peeked inside, and the chilly draught shattered the bowls. These days I let it cool first."
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("potter")
    (folder / "posts").mkdir()
    for day, (title, text) in enumerate(POSTS.items(), 1):
        header = f'---\ntitle: "{title}"\ndate: 2026-03-{day:02}\nprovenance: published\n---\n'
        (folder / "posts" / f"{day}.md").write_text(f"{header}{text}\n\n{FOOTER}\n", "utf-8")
    home = Home(folder / "brain")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRAIN_NOW", "2026-06-15T12:00:00")
        patch.setenv("BRAIN_ENCODER", "off")
        patch.delenv("BRAIN_REPO", raising=False)
        assert main(["run", str(folder / "posts"), "--dir", str(home.root)]) == 0
        told = {"employer": "Harbour Clay Works", "role": "studio potter", "location": "Leeds"}
        for slot, value in told.items():
            answering.tell(home, slot, value)
    return home


@pytest.fixture
def potter(built, tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_BACKGROUND", "off")
    return Home(shutil.copytree(built.root, tmp_path / "potter"))


@pytest.fixture
def encoded(potter, encoder):
    list(fill_now(SearchIndex(potter), encoder))
    return potter


def test_without_an_encoder_the_closest_passage_is_found_by_words(potter):
    [[best, *_], nothing] = closest.closest(potter, Posts.load(potter), ["cracked kilns", "zebra"])
    assert (best.passage.text.split("\n")[0], best.cosine, nothing) == (KILN, None, [])


def test_a_block_quote_is_no_part_of_a_passage(potter):
    [[best, *_]] = closest.closest(potter, Posts.load(potter), ["honey hive"])
    assert "hive" in best.passage.text and "Honey" not in best.passage.text


def test_only_a_few_passages_are_encoded_while_someone_waits(potter, encoder, monkeypatch):
    monkeypatch.setattr(closest, "AT_ONCE", 2)
    [found] = closest.closest(potter, Posts.load(potter), ["kiln, market, bees and glaze"], 8)
    assert sum(one.cosine is not None for one in found) == 2 < len(found)


def test_a_repeat_in_other_words_is_found(encoded):
    [story] = check(encoded, REWORDED)["retold"]
    assert (story["title"], story["by"]) == ("The night the kiln cracked", "meaning")


def test_a_view_is_opposed_in_fewer_of_its_words_where_the_meaning_is_close(encoded):
    [row] = check(encoded, "Honestly, customers rarely value handmade pottery work.")["opposed"]
    assert row["quote"] == "Customers who value handmade work will pay."


def test_the_opposite_view_is_found_in_other_words_and_the_same_view_is_not(encoded):
    [row] = check(encoded, "Online selling is a great deal, despite the fees.")["opposed"]
    assert row["quote"] == "Selling online is not worth the fees."
    assert not check(encoded, "Online selling is a terrible deal, given the fees.")["opposed"]


def test_a_draft_that_denies_a_post_is_opposed_to_it_and_no_repeat(encoded):
    draft = "Wedging does nothing for clay. Beginners can skip the whole tedious business."
    found = check(encoded, draft)
    assert [row["title"] for row in found["opposed"]] == ["Wedging"] and not found["retold"]
    agreeing = "Wedging does wonders for clay. Beginners should make a habit of it."
    assert not check(encoded, agreeing)["opposed"]


def test_something_new_on_an_old_subject_is_no_repeat(encoded):
    draft = (
        "Our kiln fires bowls all through the winter, glaze and all. "
        "The cat has learned the timetable and sleeps against the wall on those nights."
    )
    found = check(encoded, draft)
    assert found["is_clear"] and found["closest"][0]["score"] > check_repeats.MUCH_THE_SAME


def test_a_usual_footer_is_no_close_passage(potter):
    found = check(potter, "A calm hive stands behind the pottery studio.")
    assert found["closest"] and all(FOOTER not in row["quote"] for row in found["closest"])


def test_a_usual_footer_in_other_words_is_no_repeat_and_brings_no_post_close(potter):
    draft = "Do follow me if you would like many more such notes from my little pottery studio."
    assert check(potter, draft)["is_clear"]
    assert closest.closest(potter, Posts.load(potter), ["follow notes"]) == [[]]


def test_a_post_with_no_title_is_named_by_its_opening(home, tmp_path):
    shares = tmp_path / "Shares.csv"
    link = "https://www.linkedin.com/feed/update/urn%3Ali%3Ashare%3A1"
    header = "Date,ShareLink,ShareCommentary,SharedUrl,MediaUrl,Visibility"
    shares.write_text(f'{header}\n2026-03-01 09:00:00,{link},"{KILN}",,,MEMBER_NETWORK\n')
    assert main(["run", str(shares), "--dir", str(home.root)]) == 0
    assert f"of the draft: {KILN[:40]}" in describe(check(home, KILN))


def test_what_a_post_told_as_news_happened_in_its_year(encoder):
    text = "Today our pottery class is building a wood kiln in the yard."
    post = Passage("doc_1", "story_1", "blog", None, None, datetime(2018, 5, 1), text)

    def changed(year):
        draft = [f"Back in {year}, our pottery class built a wood kiln in the yard."]
        return [row["was"] for row in changed_in_retelling(draft, [post], encoder, True)]

    assert (changed(2012), changed(2018)) == (["2018"], [])


def test_a_name_that_another_post_has_is_no_news():
    posts = pl.Series(["a week in leeds", "the kiln"])
    assert not DraftNews(["The kiln in Leeds cracked."]).is_news_to(posts)
    assert DraftNews(["The kiln in Porto cracked."]).is_news_to(posts)


def test_a_size_is_the_same_figure_in_any_unit():
    [gigabytes], [megabytes] = figures("The photos take 1.5GB."), figures("It is 1500 megabytes.")
    assert gigabytes.equals(megabytes) and gigabytes.counts_the_same(megabytes)


def test_a_claim_that_no_fact_can_check_is_said_to_be_unchecked(home):
    found = check(home, "I live in Porto.")
    assert [row["claimed"] for row in found["unchecked"]] == ["Porto"]
    assert found["is_clear"] and "brain tell location" in describe(found)


def test_a_harmless_draft_is_clear_and_still_shows_the_closest(encoded):
    found = check(encoded, f"I bought a red bicycle today. Where should I ride it?\n\n{FOOTER}")
    assert found["is_clear"] and found["closest"]
    assert found["usual_lines"] == [{"sentence": FOOTER}]
    assert "question" not in " ".join(found["voice"])
    assert "taking it for one of your blog articles" in describe(found)


@pytest.mark.parametrize(
    ("draft", "claimed"),
    [
        ("I work at Globex as a VP.", {"Globex", "VP"}),
        ("I live in Porto.", {"Porto"}),
        ("Product manager at Globex. Runner.", {"Globex", "Product manager"}),
        ("Tomas is a product manager at Globex.", set()),
        ("Trabajo en Globex y vivo en Madrid.", {"Globex", "Madrid"}),
        ("Ich wohne in Berlin.", {"Berlin"}),
        ("I work at Harbour Clay as a potter. I live in England.", set()),
        ("When I lived in Porto, I worked at Globex.", set()),
        ("My sister works at Globex. If I lived in Porto I would swim.", set()),
        ("One perk of living in Porto is the light on the river.", {"Porto"}),
        ("Having moved the wheel down to Bristol, I can throw again.", {"Bristol"}),
        ("Two weeks into the Head of Design gig and my hands are clean.", {"Head of Design"}),
        ("Being a product manager, I rarely touch clay.", {"product manager"}),
        ("I am lucky to call Porto home.", {"Porto"}),
        ("Mornings are slow now that home is Porto.", {"Porto"}),
        ("The view from my Madrid flat never gets old.", {"Madrid"}),
        ("We love raising our kids here in Lisbon.", {"Lisbon"}),
        ("We Londoners never talk on the bus.", {"London"}),
        ("People ask what we're building at Globex. My team is busy.", {"Globex"}),
        ("My job as a UX designer means I sit all day.", {"UX designer"}),
        ("As a professor of ceramics, I grade bowls.", {"professor of ceramics"}),
        ("Our place in Porto has sprung a leak.", {"Porto"}),
        ("Can anyone recommend a plumber here in Porto? My kitchen is flooding.", {"Porto"}),
        ("I'm a Madrid local these days.", {"Madrid"}),
        ("I'm now at Globex. Same apron.", {"Globex"}),
        ("Globex pays my salary, and these views are my own.", {"Globex"}),
        ("It is my first bowl since I joined Globex.", {"Globex"}),
        ("I'm a quantity surveyor.", {"quantity surveyor"}),
        ("As the clinic's receptionist, I hear every excuse.", {"receptionist"}),
        ("I use Kilnlog as a project manager. As an EV owner, I charge at night.", set()),
        ("My hotel here in Porto has a kitchen. Our customers at Globex like blue.", set()),
        ("Here in Porto for a fair, and my stall opens at nine.", set()),
        ("I miss my old flat in Porto. My sister's house in Madrid has a pond.", set()),
        ("My friends at Globex are hiring, and my team is at PotCon.", set()),
        ("As a web developer, I like simple glazes.", set()),
        ("As a teacher, I like the cost of living in Porto.", set()),
        ("I envy the standard of living in Porto.", set()),
        ("I dream of living in Porto. My friends live in Madrid.", set()),
        ("Living in Porto taught me tiles. Is living in Lisbon as good for my art?", set()),
        ("I met Ines in her role as Head of Design.", set()),
        ("Trabajo en Leeds. Mi hermana trabaja en Globex.", set()),
    ],
)
def test_a_claim_is_read_against_the_profile(potter, draft, claimed):
    assert {row["claimed"] for row in check(potter, draft)["facts"]} == claimed


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("Our kiln cracked 60 bowls in one firing last winter.", [("60", "42")]),
        ("Our kiln cracked sixty pots in one firing last winter.", [("sixty", "42")]),
        ("El año pasado vendí 900 tazas de barro en la plaza.", [("900", "300")]),
        ("Our kiln cracked about 40 bowls in one firing last winter.", []),
        ("Our kiln cracked fourteen or so bowls in one firing last winter.", [("fourteen", "42")]),
        ("We sold 1.2k cups at the harbour market.", []),
        ("I washed 60 bowls after the wedding.", []),
    ],
)
def test_a_figure_is_compared_with_the_same_story(potter, draft, expected):
    assert [(row["figure"], row["was"]) for row in check(potter, draft)["figures"]] == expected


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("85.000 vistas, 1,200.5 hours and 2,5 km", [85_000, 1200.5, 2.5]),
        ("$3m, twenty-five people and 12%", [3e6, 25, 12]),
        ("a 20$ glaze", [20]),
        ("On 16 March 2026 at 10:30 we shipped v2.1", []),
    ],
)
def test_figures_are_read_as_people_write_them(text, values):
    assert [one.value for one in figures(text)] == values


def test_stock_phrasing_is_style_and_only_if_the_author_never_uses_it(potter):
    found = check(potter, "Let’s dive in: slip trailing is a game-changer.")
    assert (found["stock_phrases"], found["is_clear"]) == (["let's dive in"], True)


def test_an_unknown_channel_is_refused_with_the_known_ones(potter):
    with pytest.raises(BrainError, match="blog articles"):
        check(potter, "Some words.", channel="tiktok")


@pytest.fixture
def reader_saying(tmp_path, monkeypatch):
    """Sets up a reader with a fixed answer, and gives the file in which it keeps its prompt."""

    def set_up(**verdict):
        script, prompt = tmp_path / "reader.py", tmp_path / "prompt.txt"
        script.write_text(
            f"import sys; open({str(prompt)!r}, 'wb').write(sys.stdin.buffer.read())\n"
            f"print({json.dumps({'n': 1, **verdict})!r})"
        )
        monkeypatch.setenv("BRAIN_READER", f'"{sys.executable}" "{script}"')
        return prompt

    return set_up


def test_a_reader_sees_a_draft_only_when_asked(potter, reader_saying):
    draft, quote = "Online shops repay their fees.", "Selling online is not worth the fees."
    prompt = reader_saying(verdict="opposes", draft=draft, quote=quote)
    assert check(potter, draft)["is_clear"] and not prompt.exists()
    found = check(potter, draft, ask_reader=True)
    assert [(row["quote"], row["by"]) for row in found["opposed"]] == [(quote, "reader")]
    assert "sent to your reader" in describe(found) and not found["is_clear"]


def test_a_verdict_with_an_invented_quote_is_left_out(potter, reader_saying):
    draft = "Online shops repay their fees."
    reader_saying(verdict="opposes", draft=draft, quote="I hate online shops.")
    found = check(potter, draft, ask_reader=True)
    assert found["is_clear"] and found["reader"]["unverified"] == 1


@pytest.mark.parametrize(
    ("value", "claimed", "unverified"),
    [("Globex", ["Globex"], 0), ("Harbour Clay", [], 0), ("Initech", [], 1), ("", [], 1)],
)
def test_a_job_that_the_reader_finds_is_judged_by_the_profile(
    potter, reader_saying, value, claimed, unverified
):
    draft = "Globex, which owns Harbour Clay, gets first claim on my mornings."
    reader_saying(slot="employer", value=value, draft=draft)
    found = check(potter, draft, ask_reader=True)
    assert [row["claimed"] for row in found["facts"]] == claimed
    assert found["reader"]["unverified"] == unverified


def test_asking_a_reader_that_is_not_set_up_says_how(potter):
    with pytest.raises(BrainError, match="brain reader"):
        check(potter, "Some words.", ask_reader=True)


def test_a_brief_chooses_by_meaning_and_quotes_whole_sentences(encoded):
    found = brief(encoded, "pricing handmade ceramics")
    assert found["posts"][0]["title"] == "What to charge"
    assert "Bees" not in found["text"]
    assert any(
        row["quote"].endswith("took, and not by what a factory asks.") for row in found["said"]
    )


def test_a_question_finds_the_post_of_that_title_and_not_all_with_its_small_words(potter):
    found = brief(potter, "¿Cómo se centra el barro?")
    assert [post["title"] for post in found["posts"]] == ["¿Cómo se centra el barro?"]


def test_part_of_a_compound_is_not_the_topic(potter):
    assert "Nothing published" in brief(potter, "in-market")["text"]


def test_a_specific_is_found_in_spanish(potter):
    [row] = brief(potter, "feria")["specifics"]
    assert row["text"] == "El año pasado vendí 300 tazas de barro en la plaza."


def test_a_post_that_a_model_wrote_is_no_example(potter):
    found = brief(potter, "glaze chemistry")
    assert "Stories on it: 1." in found["text"] and not found["posts"]


@pytest.mark.parametrize(
    ("draft", "score", "is_repeat"),
    [
        ("Este año quiero correr una maratón, y entreno cuatro veces por semana.", 0.8, False),
        ("Llevé mis tazas de barro a la feria, y volví con las cajas vacías.", 0.8, True),
        ("La semana pasada compré barro nuevo para todas mis alumnas del taller.", 0.65, False),
    ],
)
def test_outside_english_a_repeat_shares_words_as_well_as_seeming_close(draft, score, is_repeat):
    text = "La semana pasada vendí todas las tazas de barro en la feria."
    post = Passage(*[""] * len(Passage._fields))._replace(text=text)
    part = check_repeats.DraftPart([draft], [closest.ClosePassage(post, score, 0.4, 0.4, False)])
    assert bool(check_repeats._standing_out(part)) == is_repeat


def test_words_copied_from_one_post_are_not_also_laid_to_another():
    copied, alike = (
        Passage(name, name, "blog", None, None, datetime(2026, 3, 1), text)
        for name, text in (("copied", KILN), ("alike", REWORDED))
    )
    part = check_repeats.DraftPart([KILN], [closest.ClosePassage(alike, 0.8, 0.8, 0)])
    found = check_repeats._retold({KILN: [(copied, KILN)]}, [part], [], is_long=False)
    assert [row["document_id"] for row in found] == ["copied"]


def test_an_example_is_never_a_bare_caption_and_is_named_by_its_opening(potter, posts_of):
    found = posts_of("#kilns", f"{KILN} {REWORDED}", f"Kilns are slow to cool. {REWORDED}").frame
    names = [one["title"] for one in examples(potter, found)]
    assert names == ["Kilns are slow to cool.", KILN]


@pytest.mark.parametrize(("score", "is_repeat"), [(0.48, False), (0.6, True)])
def test_the_only_post_on_a_subject_is_not_thereby_a_repeat(score, is_repeat):
    post = Passage(*[""] * len(Passage._fields))
    close = [closest.ClosePassage(post, one, one, 0) for one in (score, *[0.2] * 5)]
    part = check_repeats.DraftPart([REWORDED], close)
    assert bool(check_repeats._standing_out(part)) == is_repeat


def test_only_a_repeat_in_the_same_words_is_given_as_a_share(potter):
    found = check(potter, KILN)
    assert "100% of the draft" in describe(found)
    found["retold"][0]["by"] = "meaning"
    assert "% of the draft" not in describe(found)


def test_a_reader_is_shown_a_passage_for_each_point_with_its_title(potter, reader_saying):
    prompt = reader_saying(verdict="new")
    draft = [
        "Our kiln cracked some bowls in a firing.",
        "A mug should be priced by the hours it took.",
        "We sold many cups at the harbour market.",
        "Wedging drives air out of wet clay.",
    ]
    check(potter, "\n\n".join(draft), ask_reader=True)
    titles = ("The night the kiln cracked", "What to charge", "Market day", "\nWedging\n")
    assert all(title in prompt.read_text("utf-8") for title in titles)


def test_what_a_reader_finds_opposed_is_no_longer_called_a_repeat(encoded, reader_saying):
    sentence = "These days I let it cool first."
    reader_saying(verdict="opposes", draft=sentence, quote="The night the kiln cracked")
    assert check(encoded, REWORDED)["retold"]
    found = check(encoded, REWORDED, ask_reader=True)
    assert (len(found["opposed"]), found["retold"]) == (1, [])


@pytest.mark.parametrize(
    ("passage", "lacks"),
    [("Mirá mi curso: Getting to Know Clay, con más de veinte horas de video, ejercicios de torno, "
      "esmaltes, hornos y todas las respuestas a sus preguntas.", True), (KILN, False)],
)  # fmt: skip
def test_a_passage_is_foreign_whatever_the_rest_of_its_post_is_in(passage, lacks):
    assert closest.lacks_english(passage) is lacks


def test_a_later_year_or_a_label_is_no_changed_figure(potter):
    assert check(potter, "We sold 900 cups at the harbour market.")["figures"]
    assert not check(potter, "In 2027 we sold 900 cups at the harbour market.")["figures"]
    assert not figures("See chapter 21, week 74 and `k = 13`.")


def test_in_a_long_draft_only_an_opinion_opposes(potter):
    filler = " ".join(f"The {one} shelf is full." for one in "abcdefghijklm")
    assert check(potter, "Wedging does not drive the air out of clay.")["opposed"]
    assert not check(potter, f"{filler} Wedging does not drive the air out of clay.")["opposed"]
    assert check(potter, f"{filler} Selling online is worth the fees.")["opposed"]


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("That impatience cost me 60 bowls.", [("60", "42")]),
        ("The firing left 70 pots cracked.", [("70", "42")]),
        ("That impatience cost me about 40 bowls.", []),
        ("This week, that impatience cost me 60 bowls.", []),
        ("At the Globex studio, that impatience cost me 60 bowls.", []),
        ("I have 90 followers who warned me.", []),
    ],
)
def test_a_figure_is_compared_with_the_whole_post_that_a_draft_retells(encoded, told, expected):
    found = check(encoded, f"{REWORDED} {told}")["figures"]
    assert [(row["figure"], row["was"]) for row in found] == expected


def test_a_sequel_with_new_names_is_no_repeat_but_is_shown_the_old_post(encoded):
    sequel = (
        "Yesterday Tomas fitted a Bartlett lock to the kiln door. "
        "No more cracked bowls after a firing, as it stays shut until the glaze is cool."
    )
    found = check(encoded, sequel)
    assert found["is_clear"] and found["closest"][0]["score"] > check_repeats.MUCH_THE_SAME
    assert found["closest"][0]["title"] == "The night the kiln cracked"


def test_a_weekday_a_unit_or_a_plural_is_no_new_name():
    draft = ["On Sundays I copy 2 GB of Glazes from Dropbox with `rsync`."]
    assert DraftNews(draft).new_names("I keep each glaze somewhere.") == {"dropbox", "rsync"}


@pytest.mark.parametrize(("name", "count"), [("Globex", 1), ("Python", 0), ("Machine Learning", 0)])
def test_a_field_is_no_employer_in_spanish(potter, name, count):
    assert len(check(potter, f"Trabajo en {name} desde 2020.")["facts"]) == count


def test_what_a_model_wrote_is_not_quoted_as_the_authors(potter):
    assert brief(potter, "glaze chemistry")["said"] == []


def test_what_a_reader_finds_new_is_no_repeat_unless_the_words_are_the_same(encoded, reader_saying):
    reader_saying(verdict="new")
    found = check(encoded, REWORDED, ask_reader=True)
    assert (found["retold"], found["closest"][0]["verdict"]) == ([], "new")
    assert check(encoded, found["closest"][0]["quote"], ask_reader=True)["retold"]
