import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from second_brain.errors import BrainError
from second_brain.search.hits import search
from second_brain.search.view import SearchIndex
from second_brain.storage import files


def write(home, **notes):
    for name, text in notes.items():
        files.write(home.wiki / f"{name}.md", text)


def found(home, query, **options):
    return [hit["path"].rpartition("/")[2][:-3] for hit in search(home, query, **options)]


def test_titles_and_aliases_rank_above_tags_and_tags_above_the_body(home):
    write(
        home,
        body="kiln " * 40,
        tagged="---\ntags: [kiln]\n---\n" + "kiln " * 40,
        titled="---\ntitle: Building a kiln in the yard\n---\nBricks.",
        aliased="---\naliases: [Kiln]\n---\nBricks.",
    )
    assert found(home, "kiln") == ["aliased", "titled", "tagged", "body"]


def test_the_note_of_that_name_leads_a_crowd_that_mentions_it(home):
    write(home, **{f"kiln log {n}": "kiln kiln" for n in range(60)}, kiln="An oven for clay. " * 50)
    assert found(home, "What is a kiln?")[0] == "kiln"


def test_the_name_as_typed_beats_one_that_only_stems_alike(home):
    write(home, building="A house.", build="Building a build builds it.")
    assert found(home, "Building") == ["building", "build"]


def test_a_hit_says_where_it_is_from_and_shows_the_passage(home):
    filler = "The weather held all week. " * 40
    write(home, trip=f"---\ndate: 2025-03-02\n---\n{filler}Mara bought a blue kettle. {filler}")
    [hit] = search(home, "What did Mara buy?")
    assert hit["snippet"].startswith("…Mara bought a blue kettle.")
    assert len(hit["snippet"]) < 250
    assert (hit["path"], hit["provenance"], hit["date"]) == ("wiki/trip.md", "human", "2025-03-02")


def test_words_that_stand_together_rank_above_the_same_words_apart(home):
    filler = " clay" * 100
    write(home, a_apart=f"glaze{filler} recipe", b_together=f"glaze recipe{filler}")
    assert found(home, "glaze recipe") == ["b_together", "a_apart"]


def test_a_hit_gains_from_words_that_the_best_hits_share_but_needs_a_word_of_its_own(home):
    write(home, **{f"best {n}": "so Mara's weekend hobby: kayak rapids again" for n in range(5)})
    write(home, a="Mara filed taxes", b="Mara kayak rapids", c="kayak rapids")
    assert found(home, "Mara weekend hobby")[5:] == ["b", "a"]


def test_a_quoted_phrase_is_required_even_across_a_line_break(home):
    write(home, wrapped="to be or\nnot to be", shuffled="not to be, or to be")
    assert found(home, '"to be or not to be"') == ["wrapped"]
    assert found(home, "“or not”") == ["wrapped"]
    assert found(home, '"be not"') == []


def test_a_misquoted_phrase_in_a_longer_question_still_finds_something(home):
    write(home, book="Mara read The Salt Road")
    assert found(home, 'When did Mara read "Salty Roads Home"?') == ["book"]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("cafe zurich", "Café in Zürich"),
        ("CAFÉ", "cafe\u0301"),
        ("strasse lodz", "Straße, Łódź"),
        ("bold", "𝐛𝐨𝐥𝐝"),
        ("東京", "昨日は東京タワーに行った"),
        ("猫", "我的猫很可爱"),
        ('"知识图谱"', "用Python构建知识图谱的方法"),
        ("python", "用Python构建"),
        ("서울", "서울에서 만나요"),
        ("ภาษา", "เรียนภาษาไทย"),
        ("हिन्दी", "मैं हिन्दी बोलता हूँ"),
        ("москва", "Это МОСКВА"),
        ("🌱", "seedling 🌱"),
        ("c++", "Templates in C++17"),
        ("C#?", "LINQ in C#."),
        ("load_settings()", "call `load_settings(home)`"),
        ("mara@example.com", "Write to mara@example.com"),
        ('title:(NOT "open* AND -[x', "an open door"),
        ("the who", "The Who"),
        ("utf8", "Saved as UTF-8"),
        ("UTF-8", "Saved as utf8"),
        ("road trip", "Our roadtrip"),
        ("icecream", "Ice cream"),
    ],
)
def test_any_script_and_any_punctuation_can_be_searched(home, query, text):
    write(home, wanted=text, other="Plain C code. 京都の東")
    assert found(home, query) == ["wanted"]


@settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters() | st.sampled_from('\n"#[]`-: '), min_size=1).filter(str.strip))
def test_no_text_breaks_a_note_or_a_query(home, text):
    write(home, odd=f"{text}\n\nmarker".encode(errors="replace"))
    search_index = SearchIndex(home)
    assert isinstance(search(search_index, text), list)
    assert found(search_index, "odd") == ["odd"]


def test_a_date_in_the_question_lifts_notes_of_that_time(home):
    write(
        home,
        a="---\ndate: 2024-01-10\n---\nStandup about pricing",
        b="---\ncreated: 3 March 2025\n---\nStandup about pricing",
        c="Friday 12 June, 2026\n\nStandup about pricing",
    )
    assert found(home, "standup in January 2024")[0] == "a"
    assert found(home, "standup on 2025-03-03")[0] == "b"
    assert found(home, "pricing last week")[0] == "c"
    assert found(home, "What did I write last week?") == ["c"]


def test_filters_narrow_by_place_tag_and_date(home):
    write(home, **{"2024-05-01": "clay #craft/pottery", "2025-02-03": "clay #Craft #work"})
    files.write(home.raw / "loose.md", "---\ndate: 2025-12-31\n---\nclay `#craft`")
    assert found(home, "clay", place="raw") == ["loose"]
    assert sorted(found(home, "clay", tags=["#craft"])) == ["2024-05-01", "2025-02-03"]
    assert found(home, "clay", tags=["craft", "WORK"]) == ["2025-02-03"]
    assert found(home, "clay", until="2024") == ["2024-05-01"]
    assert found(home, "", since="2025-02", until="9999") == ["loose", "2025-02-03"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"place": "attic"}, "Use one of: wiki, raw, drafts, published"),
        ({"since": "01/02/2025"}, "is not a date"),
        ({"until": "2025-02-30"}, "is not a date"),
        ({"since": "2026", "until": "2025"}, "Swap"),
        ({"limit": 0}, "at least one"),
    ],
)
def test_a_wrong_filter_is_explained(home, options, message):
    with pytest.raises(BrainError, match=message):
        search(home, "clay", **options)


def test_drafts_are_left_out_unless_asked_for_but_an_agents_notes_stay(home):
    write(
        home,
        marked="---\nprovenance: ai-draft\n---\nclay",
        broken="---\nProvenance: AI-draft\ntitle: [oops\n---\nclay",
        agents="---\nprovenance: ai-draft\nauthor: agent\n---\nclay",
    )
    files.write(home.drafts / "post.md", "---\nprovenance: ai-draft\nauthor: agent\n---\nclay")
    assert [(hit["title"], hit["provenance"]) for hit in search(home, "clay")] == [
        ("agents", "ai-draft")
    ]
    assert len(found(home, "clay", include_drafts=True)) == 4
    assert found(home, "clay", place="drafts") == ["post"]
    assert found(home, "agent author") == ["agents"]  # by its name alone
    assert found(home, "author") == []


def test_the_command_prints_hits_and_explains_a_missing_brain(home, brain, tmp_path):
    write(home, kiln="An oven for clay.")
    assert "wiki/kiln.md · human" in brain("search", "oven", "clay").out
    assert brain("search", "?!", "--json").json == []
    assert "Nothing matches" in brain("search", "zebra").err
    status, _, error = brain("search", "clay", "--dir", tmp_path / "none")
    assert (status, error.count("\n")) == (1, 1)
    assert "brain init" in error
    assert not (tmp_path / "none").exists()


def test_the_usual_search_and_capture_load_no_heavy_library(home):
    script = (
        "import sys; from brain_app.cli.main import main;"
        "main(['capture', 'clay']); main(['search', 'clay']);"
        "assert not {'polars', 'pandera', 'duckdb', 'pydantic'} & sys.modules.keys()"
    )
    assert b"raw/" in subprocess.check_output([sys.executable, "-c", script])


def test_punctuation_alone_matches_no_note_that_lacks_a_name(home):
    write(home, **{"!": "Kilns."})
    assert found(home, "???") == []


def test_a_query_that_looks_like_an_option_is_told_how_to_pass(home, brain):
    write(home, shell="Never run rm -rf there.")
    assert "put `--` before it" in brain("search", "-rf").err
    assert "shell.md" in brain("search", "--", "-rf").out


def test_a_template_ranks_below_the_notes_made_from_it_unless_it_is_asked_for(home):
    files.write(home.wiki / "Templates/Recipe.md", "Recipe\n\nIngredients:\n")
    files.write(home.wiki / "Soup recipe.md", "Ingredients: leeks, butter, stock and some salt\n")
    assert search(home, "recipe ingredients")[0]["path"] == "wiki/Soup recipe.md"
    assert search(home, "recipe template")[0]["path"] == "wiki/Templates/Recipe.md"
