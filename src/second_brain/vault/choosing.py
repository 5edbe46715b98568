"""What a rule chooses, and for what. It is kept with each memory, to compare with no parsing."""

from functools import lru_cache

from second_brain.text.words import stem
from second_brain.vault.rule_words import WHOLE_PRODUCT
from second_brain.vault.statements import TOPIC, statement_of
from second_brain.vault.subjects import Choices, Purpose, choices_in, cue_words


@lru_cache(maxsize=4096)
def choices_of(text: str) -> Choices:
    """Its known tools and, if it plainly gives a topic one value, that value under that topic.

    These compare without parsing, for memories that were written by hand or on two machines.
    """
    rule, found = statement_of(text), choices_in(text)
    topic, values = sorted({word.term for word in rule.having(TOPIC)}), [*rule.values.items()]
    if topic and len(values) == 1 and not (rule.denials or rule.is_addition):
        [(kind, given)] = values
        if len(given) == 1 and not any(found.values()):
            return found | {f"{kind}: {' '.join(topic)}": [*given]}
    return found


@lru_cache(maxsize=4096)
def purpose_of(text: str) -> Purpose:
    """What a rule chooses a tool for, beyond that tool's usual job."""
    usual, rule = usual_terms(text), statement_of(text)
    said, topic = rule.purpose, [word.term for word in rule.having(TOPIC)]
    if not any(said.values()) and usual.isdisjoint(topic) and not rule.announces_change:
        said = {"subject": topic}  # "Publish the SDK to npm"
    return {how: [term for term in terms if term not in usual] for how, terms in said.items()}


@lru_cache(maxsize=4096)
def usual_terms(text: str) -> set[str]:
    return set(map(stem, (*cue_words(choices_in(text)), *WHOLE_PRODUCT.split())))
