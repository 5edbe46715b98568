"""Learning from the best matches which other words go with a question.

Asked about "outdoor activities", the best passages may share "hike" and "trail". Other candidates
that use those words move up. No note becomes a hit by them alone.
"""

from collections import Counter

from second_brain.search.question import EMPTY_TERMS, Question
from second_brain.search.scoring import Match, rarity, saturated
from second_brain.search.view import View

FEWEST_QUESTION_TERMS = 3
"""A word or two is a look-up by name, which needs no second opinion."""
SOURCES = 5
BEFORE, AFTER = 200, 600
"""How much of each source is read, around the start of its best passage."""
CONSIDERED_TERMS, KEPT_TERMS = 60, 10
WEIGHT = 0.3


def with_feedback(view: View, question: Question, ranked: list[Match]) -> list[Match]:
    """The same matches, in the same order, with higher scores where they earn them."""
    if len(question.terms) < FEWEST_QUESTION_TERMS or len(ranked) <= SOURCES:
        return ranked
    asked = {*question.terms, *(stem for stems in question.terms.values() for stem in stems)}
    bodies = [match.document["body"][0] for match in ranked]
    passages = [
        set(body[max(0, match.offset - BEFORE) : match.offset + AFTER].split()[1:-1])
        for match, body in zip(ranked[:SOURCES], bodies, strict=False)
    ]
    used = Counter(term for terms in passages for term in sorted(terms - EMPTY_TERMS))
    shared = {
        term: rarity(view.frequency_in("body", term), view.size)
        for term, count in used.most_common(CONSIDERED_TERMS)
        if count > 1 and term not in asked
    }
    kept = sorted(shared, key=lambda term: -shared[term] * used[term])[:KEPT_TERMS]
    rescored = []
    for position, (match, body) in enumerate(zip(ranked, bodies, strict=True)):
        own = passages[position] if position < SOURCES else ()  # no source vouches for itself
        gain = sum(
            shared[term] * (used[term] - (term in own)) * saturated(count)
            for term in kept
            if (count := body.count(f" {term} "))
        )
        rescored.append(match._replace(score=match.score and match.score + WEIGHT * gain / SOURCES))
    return rescored
