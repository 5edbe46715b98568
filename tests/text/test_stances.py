import pytest

from second_brain.text import stances


@pytest.mark.parametrize(
    ("new", "old", "is_opposed"),
    [
        ("Data contracts are paperwork.", "Data contracts are not paperwork.", True),
        ("Batch pipelines aren’t easy to replay.", "Batch pipelines are easy to replay.", True),
        ("Batch pipelines are hard to replay.", "Batch pipelines are easy to replay.", True),
        ("Batch pipelines are not hard to replay.", "Batch pipelines are easy to replay.", False),
        ("I use Airflow.", "I no longer use Airflow.", True),
        ("Remote work is best.", "I used to believe that remote work is best.", True),
        ("Whatever vendors say, dashboards do not build trust.", "Dashboards build trust.", True),
        ("Are data contracts paperwork?", "Data contracts are not paperwork.", False),
        ("Data contracts are not only promises.", "Data contracts are promises.", False),
        ("The nightly job did not finish.", "The nightly job did finish.", False),
        ("Data contracts are not paperwork.", "Data contracts need owners.", False),
    ],
)
def test_a_statement_is_opposed_by_a_denial_or_an_opposite(new, old, is_opposed):
    assert stances.opposes(new, old) is is_opposed


@pytest.mark.parametrize(
    ("new", "old", "differs"),
    [
        ("Gas kilns are a waste of money.", "Why I love my gas kiln", True),
        ("Potters should take apprentices.", "Stop taking apprentices", True),
        ("Lead glazes are dangerous.", "Avoid lead in glazes", False),
        ("Wedging is not a waste of time.", "Wedging is essential.", False),
        ("Small kilns are better than big ones.", "Large kilns are a mistake.", False),
        ("Fairs are best when mandatory.", "Good fairs are optional.", True),
        ("El torno eléctrico es pésimo.", "Recomiendo el torno eléctrico.", True),
        ("Are gas kilns a waste of money?", "Why I love my gas kiln", False),
        ("Cold air cracked the bowls.", "Cold air did not crack the bowls", True),
        ("Gas is cleaner than wood.", "I find wood much cleaner than gas.", True),
        ("Gas is better than wood.", "Wood is worse than gas.", False),
        ("If it is dry, never fire it.", "If it is bone dry, always fire it.", True),
        ("Prefer gas to wood for stoneware.", "Why to prefer wood to gas", True),
        ("Use wood rather than gas.", "Why to prefer wood to gas", False),
        ("Leave the labels on.", "Don't remove labels from bowls", False),
        ("Stop buying kilns.", "Buying kilns is a mistake.", False),
        ("Gas kilns are terrible.", "Notes on gas kilns", False),
    ],
)
def test_two_sentences_differ_where_one_is_for_and_the_other_against(new, old, differs):
    assert (stances.disagreement(new, old) > 0) is differs


@pytest.mark.parametrize(
    ("sentence", "is_verdict"),
    [
        ("A clean wheel is really important.", True),
        ("It is possible to centre by hand.", False),
        ("Bad jokes aside, here is the wheel.", False),
        ("The wheel was terrible, so it is useless.", False),
    ],
)
def test_a_verdict_says_what_something_is(sentence, is_verdict):
    assert stances.is_verdict(sentence) is is_verdict


@pytest.mark.parametrize(
    ("sentence", "earlier", "is_a_clash"),
    [
        ("Gas kilns are a poor choice.", "I love firing with gas.", True),
        ("Gas kilns are not easy to use.", "Our school is using gas kilns.", False),
        ("Gas is rarely right.", "Gas seems fine at first, but it is a mistake.", False),
        ("Potters should not stop at bowls.", "Bowls are not new to potters.", False),
    ],
)
def test_a_clash_needs_a_side_taken_in_both_sentences(sentence, earlier, is_a_clash):
    assert stances.clashes(sentence, earlier) is is_a_clash
