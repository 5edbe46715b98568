import asyncio
import random
import shutil
import sys
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from brain_app.mcp.server import build_server
from brain_schemas.ledger import Grouping, PillarName, TopicHide, TopicMerge
from brain_schemas.tables.pillars import DocumentPillars
from second_brain.profile import topics
from second_brain.profile.pillars import (
    asking,
    backlog,
    declared,
    discovery,
    encoding,
    grouping,
    space,
    tables,
)
from second_brain.profile.pillars.choices import TopicChoices
from second_brain.profile.pillars.naming import GroupName
from second_brain.storage import ledger, warehouse

SUBJECTS = {
    "beekeeping": "hive queen swarm honey frames drones nectar smoker",
    "sailing": "mast rudder harbour tide anchor keel spinnaker mooring",
    "pottery": "kiln glaze clay wheel stoneware slip firing porcelain",
}


def articles(count, subjects=SUBJECTS, seed=0):
    rng = random.Random(seed)
    return [
        {
            "kind": "article",
            "title": "On {} and {}".format(*rng.sample(words.split(), 2)),
            "text": "I thought about the {}, then the {} and the {}.".format(
                *rng.sample(words.split(), 3)
            ),
            "tags": [tag, "Uncategorized"],
        }
        for _ in range(count)
        for tag, words in subjects.items()
    ]


def mapped(documents, stories=None, unfit=()):
    about = topics.document_topics(documents)
    return grouping.StoryMap(stories or encoding.by_words(documents), about, unfit)


def grouped(documents, entries=(), **options):
    known = mapped(documents, **options)
    entries = [*entries, *grouping.regrouped(known, [*entries])]
    return grouping.names(known, entries), entries


def leads(names):
    return {one: name.split()[0].strip(",") for one, name in names.items()}


def test_pillars_are_named_by_their_tags_and_the_ledger_holds_no_words(posts):
    names, entries = grouped(posts(articles(8)))
    assert sorted(leads(names).values()) == sorted(SUBJECTS)
    assert not any(word in str(entries) for word in SUBJECTS)


@pytest.mark.parametrize(("near", "kept"), [(0.5, 12), (0.1, 4), (0.0, 0)])
def test_a_name_that_few_posts_have_and_that_is_far_from_the_rest_keeps_only_those(near, kept):
    name = GroupName(["raku"], ["Raku"], 0.35, near, {0, 1, 2, 3})
    assert len(discovery._true_to(name, np.arange(12))) == kept


def test_a_name_does_not_repeat_itself_in_initials(posts):
    rows = articles(8, SUBJECTS | {"open source": "fork patch licence merge issue release"})
    for row in rows:
        row["tags"] += ["OSS"] * (row["tags"][0] == "open source")
    [name] = [one for one in grouped(posts(rows))[0].values() if "OSS" in one or "open" in one]
    assert not ("OSS" in name and "open source" in name)


def test_a_post_without_the_name_stays_only_if_it_is_like_those_that_have_it():
    points = space.unit(np.array([[1, 0.1, 0], [1, 0, 0.1], [1, 0.3, 0], [0.1, 0, 1]], np.float32))
    is_named = np.array([True, True, False, False])
    assert discovery._belongs(points, is_named).tolist() == [True, True, True, False]


def test_a_small_subject_gets_a_pillar_from_the_posts_that_are_left_over(posts, monkeypatch):
    small = {
        f"{tag}s": f"{tag}a {tag}b {tag}c {tag}d" for tag in ("otter", "heron", "newt", "vole")
    }
    documents = posts(articles(12) + articles(4, small))
    monkeypatch.setattr(discovery, "SPARE", 3 - discovery.MOST_PILLARS)  # only three groups
    assert set(leads(grouped(documents)[0]).values()) == {*SUBJECTS, *small}


def test_no_pillar_is_named_after_a_form_of_post(posts):
    names, _ = grouped(posts(articles(8, SUBJECTS | {"status": "otter heron vole"})))
    assert "status" not in str(names)


def test_a_place_is_a_phrase_only_where_posts_are_headed_by_it(posts):
    told = [
        f"We met in Lisbon about the {one}. I like Lisbon." for one in SUBJECTS["sailing"].split()
    ]
    assert "Lisbon" not in set(topics.document_topics(posts(told))["topic"])
    headed = [{"title": f"Lisbon, {at}", "text": text} for at, text in enumerate(told)]
    assert "Lisbon" in set(topics.document_topics(posts(headed))["topic"])


def test_a_post_that_means_something_else_is_no_kin_of_its_pillar(posts):
    stories = encoding.by_words(posts(articles(12)))
    rows = np.eye(3, dtype=np.float32)[[0] * 6 + [1] * 6]
    vectors = space.PostVectors(rows, np.arange(12) > 0)
    placed = mapped(stories.frame, stories._replace(vectors=vectors)).placed
    unread, *alike, stray = placed.kinship(np.arange(7))
    assert unread == 1 and min(alike) > grouping.AKIN > stray


def test_too_few_posts_have_no_pillars(posts):
    assert grouped(posts(articles(3))) == ({}, [])


def test_a_pillar_keeps_its_id_as_posts_are_added_and_regrouped(posts):
    before, entries = grouped(posts(articles(8)))
    assert grouped(posts(articles(9)), entries) == (before, entries)
    chess = articles(12, {"chess": "gambit endgame bishop rook pawn castling"})
    after, entries = grouped(posts(articles(16) + chess), entries)
    assert len(entries) == 2
    assert leads(before).items() < leads(after).items()
    assert "chess" in leads(after).values()


def test_a_withdrawn_tag_leaves_the_name(posts):
    before, entries = grouped(posts(articles(8)))
    edited = [one | {"tags": [t for t in one["tags"] if t != "sailing"]} for one in articles(8)]
    after, _ = grouped(posts(edited), entries)
    assert after.keys() == before.keys()
    assert "sailing" not in str(after)


def test_no_pillar_is_named_after_the_author(posts):
    names, _ = grouped(posts(articles(8, SUBJECTS | {"Ines": "otter heron vole"})), unfit=["Ines"])
    assert "Ines" not in str(names)


def test_a_chosen_pillar_outlasts_a_grouping_that_lacks_it(posts):
    documents = posts(articles(8))
    before, entries = grouped(documents)
    rival = Grouping(members={}, others=[*documents["id"]], names={}, by_meaning=False, stories=24)
    hidden = TopicHide(topic_id=min(before), provenance="human")
    assert min(before) in grouped(documents, [*entries, hidden, rival])[0]


def test_merges_from_two_machines_make_no_ring():
    merges = [TopicMerge(topic_id=a, into=b, provenance="human") for a, b in ("ab", "ba")]
    assert set(TopicChoices.among(merges).shown({"a": "A", "b": "B"}).values()) == {("b", "B")}


def test_encoding_is_bounded_newest_first_and_finished_later(posts, home, encoder):
    documents = posts(articles(8))
    first = encoding.encoded(home, documents, 16)
    assert first.vectors.is_known.tolist() == [True] * 16 + [False] * 8
    assert first.frame["published_at"].is_sorted(descending=True)
    assert backlog.is_encoding_due(home)
    stories = encoding.for_a_run(home, documents)  # so few are left that nobody waits
    assert not backlog.is_encoding_due(home)
    names, entries = grouped(documents, stories=stories)
    assert entries[0].by_meaning
    assert grouped(documents, entries) == (names, entries)  # on a machine with no encoder


def about(subject, stories):
    fact = {"slot": "expertise", "value": subject, "status": "active", "layer": "static"}
    found = declared.document_subjects([fact], stories, DocumentPillars.from_rows())
    return sorted(int(one[-2:]) for one in found["document_id"])


def test_a_declared_subject_is_found_by_tag_or_by_its_words_in_any_order(posts):
    texts = [{"text": "It wrote a poem.", "tags": ["LLMs"]}, "Experimenting with an LLM.", "Tea."]
    assert about("LLM experiments", encoding.by_words(posts(texts))) == [0, 1]


def test_a_declared_subject_is_found_by_meaning(posts, home, encoder):
    texts = ["My hives swarmed, and I lost the queen and the honey.", "Tax returns.", "A new keel."]
    assert about("beekeeping", encoding.encoded(home, posts(texts), 9)) == [0]


def test_a_term_that_the_encoder_lacks_means_what_the_posts_that_have_it_mean(posts, home, encoder):
    texts = [
        "A QXM wrote my poem. The chatbot answers any prompt with fluent text.",
        "My QXM made up a source. A chatbot answers a prompt without checking.",
        "Prompting a QXM: the chatbot writes better text from a longer prompt.",
        "The chatbot wrote my poem from a prompt, in fluent text, and made up a source.",
        *("Tax returns.", "A new keel.", "My hives swarmed.", "The frost is here.", "Bread rises."),
        *("The bus was late.", "We painted the shed.", "A heron stood in the pond.", "New boots."),
    ]
    assert about("QXM experiments", encoding.encoded(home, posts(texts), 13)) == [0, 1, 2, 3]


class Answering:
    name = "test"

    def __init__(self, answer):
        self.answer, self.prompts = answer, []

    def ask(self, prompt):
        self.prompts.append(prompt)
        return self.answer


def test_a_readers_name_must_be_borne_out_and_lapses_with_its_headlines(posts, home):
    stories = posts([{"title": title, "text": "x"} for title in ("Firing a kiln", "Tides")])
    members = stories.select(
        "story_id", pillar_id=pl.Series(["a", "b"]), closeness=pl.Series([1, 0])
    )
    reader = Answering("Sure!\n1: **Kiln work**\n2: Visit evil.example now")
    named = asking.ask(home, reader, stories, members, {})
    assert asking.proposed(named) == {"a": "Kiln work", "b": ""}
    assert asking.ask(home, reader, stories, members, {}) == named  # after a run that failed
    assert asking.ask(home, reader, stories, members, asking.proposed(named)) == []
    assert len(reader.prompts) == 1
    assert asking.lapsed(named, stories) == []
    assert (
        len(asking.lapsed(named, stories.with_columns(pl.col("title").replace("Tides", "T")))) == 1
    )


@pytest.fixture
def blog(home, brain, save):
    for n, one in enumerate(articles(7)):
        header = f"---\ntitle: {one['title']} {n}\ntags: [{one['tags'][0]}]\n---\n"
        path = save(f"blog/{date(2026, 1, 1) + timedelta(5 * n)}-p{n}.md", header + one["text"])
    assert brain("run", path.parent).status == 0
    return path.parent


def everything(home, brain):
    pages = "".join(path.read_text("utf-8") for path in home.pages.rglob("*.md"))
    tables = [warehouse.rows(home, f"FROM {name}") for name in ("pillars", "topics", "facts")]
    return f"{pages}{tables}{brain('context').out}"


def test_the_owners_choices_show_everywhere_at_once_and_can_be_taken_back(blog, home, brain):
    found = brain("topic", "--json").json
    assert brain("topic", "rename", "beekeeping", "Apiary life").status == 0
    assert brain("topic", "hide", "pottery").status == 0
    server = build_server(home)
    asyncio.run(server.call_tool("topic", {"action": "merge", "name": "sailing", "to": "apiary"}))
    assert [(p["name"], p["stories"]) for p in brain("topic", "--json").json] == [
        ("Apiary life", 14)
    ]
    shown = everything(home, brain)
    assert "Apiary life" in brain("context").out
    assert not any(word in shown for word in SUBJECTS)
    for words in (("rename", "apiary", " "), ("merge", "apiary", "apiary"), ("hide", "zither")):
        assert brain("topic", *words).err.count("\n") == 1
    for name in SUBJECTS:
        assert brain("topic", "restore", name).status == 0
    assert brain("topic", "--json").json == found


def test_a_post_can_be_moved_to_another_pillar_or_to_none(blog, home, brain):
    def sizes():
        return {
            one["name"].split()[0].strip(","): one["stories"]
            for one in brain("topic", "--json").json
        }

    first, second, *_ = (
        one["document_id"] for one in brain("topic", "posts", "pottery", "--json").json
    )
    assert "take that back" in brain("topic", "move", first, "sailing").out
    asyncio.run(
        build_server(home).call_tool("topic", {"action": "move", "name": second, "to": "none"})
    )
    assert sizes() == {"beekeeping": 7, "pottery": 5, "sailing": 8}
    assert brain("topic", "posts", "sailing", "--json").json[0]["document_id"] == first
    for words in (("move", "doc_0", "sailing"), ("move", first, "zither"), ("posts", "zither")):
        assert brain("topic", *words).err.count("\n") == 1
    assert brain("topic", "move", second, "pottery").status == 0
    assert sizes()["pottery"] == 6


def test_a_rejected_topic_leaves_the_page_at_once_and_comes_back_on_undo(blog, home, brain):
    page = home.pages / "topics.md"
    before = page.read_text("utf-8")
    [name] = [one["name"] for one in brain("topic", "--json").json if "pottery" in one["name"]]
    assert brain("reject", "topic", name).status == 0
    rejected = page.read_text("utf-8")
    assert f"**{name}**" in before and f"**{name}**" not in rejected
    assert brain("run").status == 0 and page.read_text("utf-8") == rejected
    assert brain("undo").status == 0 and page.read_text("utf-8") == before


def test_a_readers_name_is_kept_for_a_clone_until_its_post_is_forgotten(
    blog, home, brain, save, monkeypatch
):
    script = save("reader.py", "for n in (1, 2, 3): print(f'{n}: Kiln glaze and clay')")
    monkeypatch.setenv("BRAIN_READER", f"{sys.executable} {script}")
    brain("run")
    monkeypatch.setenv("BRAIN_READER", "off")
    shutil.rmtree(home.cache)
    brain("run")
    assert "Kiln glaze and clay" in everything(home, brain)
    [named] = [one for one in ledger.read(home, PillarName) if one.name]
    brain("forget", min(named.shown))
    assert "Kiln glaze and clay" not in everything(home, brain) + str(ledger.read(home))


def test_the_posts_of_a_hidden_pillar_are_known_also_after_a_merge():
    members = pl.DataFrame(
        {"story_id": ["s1", "s2", "s3"], "pillar_id": ["a", "b", "c"], "closeness": 0.5}
    )
    documents = pl.DataFrame({"id": ["d1", "d2", "d3"], "story_id": ["s1", "s2", "s3"]})
    choices = TopicChoices(merged={"b": "a"}, hidden={"a"})
    assert tables.hidden_posts(members, choices, documents) == {"d1", "d2"}


def test_asking_for_the_posts_of_a_phrase_says_that_it_is_no_pillar(home, brain, save):
    for day in range(1, 7):
        text = f"---\ntitle: Raku firing, attempt {day}\n---\nMore on Raku firing, and pot {day}.\n"
        path = save(f"few/2026-0{day}-01-raku.md", text)
    assert brain("run", str(path.parent)).status == 0
    assert "is a phrase" in brain("topic", "posts", "raku").err
    assert "no pillars yet" in brain("topic", "posts", "sailing").err
