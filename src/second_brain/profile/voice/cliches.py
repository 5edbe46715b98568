"""Phrases that language models overuse, found in a draft whose author never uses them."""

import re
from collections.abc import Callable

import polars as pl

from second_brain.text.prose import fold as fold_column
from second_brain.text.words import fold

# Matched in folded text by Polars and by `re`, so they keep to what the two have in common.
CLICHES = (
    r"delv(?:e|es|ed|ing) (?:deep\w* )?into",
    r"in today's (?:\w+[- ]){0,3}(?:world|landscape|age|era|environment)",
    r"(?:ever|rapidly)[- ](?:evolving|changing) (?:\w+ )?(?:landscape|world)",
    r"game[- ]chang(?:er|ing)",
    r"a testament to",
    r"(?:rich )?tapestry of",
    r"navigat\w+ the (?:complexit\w+|landscape|challenges)",
    r"(?:unlock|unleash|harness)\w* (?:the|your|their|its) (?:\w+ )?(?:power|potential)",
    r"embark\w* on (?:a|an|this|my|our) (?:\w+ )?journey",
    r"in the realm of",
    r"plays? an? (?:crucial|pivotal|vital) role",
    r"it(?:'s| is) (?:important|worth) (?:to note|noting)",
    r"(?:it's|it is|this is|is) not (?:just )?(?:about |an? )[^.!?\n]{1,50}[—,;.-] ?it(?:'s| is)",
    r"isn't (?:just|about) [^.!?\n]{1,50}[—,;.-] ?it(?:'s| is)",
    r"let that sink in",
    r"here's the (?:kicker|thing|truth)",
    r"let's (?:dive in|unpack)",
    r"(?:thrilled|humbled) to (?:announce|share)",
    r"paradigm shift",
    r"seamless(?:ly)?",
    r"supercharg\w+",
    r"to the next level",
    r"the possibilities are endless",
    r"in conclusion",
    r"i hope this helps",
    r"as an ai(?: language)? model",
    r"en (?:el|un) (?:\w+ )?mundo (?:actual|de hoy|cada vez más)",
    r"en la era digital",
    r"es importante (?:destacar|señalar)",
    r"sumérgete",
    r"un antes y un después",
    r"(?:al siguiente|para o próximo) n[ií]vel",
    r"desbloque\w+ (?:todo )?(?:el|tu|o|seu) (?:poder|potencial)",
    r"no mundo (?:atual|de hoje)",
    r"dans un monde en constante évolution",
    r"in der heutigen (?:\w+ )?(?:welt|zeit)",
)


def unlike_the_author(draft_text: str, own_texts: Callable[[], pl.Series]) -> list[str]:
    """Each such phrase as the draft has it, unless one of the author's own texts has it too."""
    folded = fold(draft_text)
    found = {one: hit[0] for one in CLICHES if (hit := re.search(rf"\b{one}\b", folded))}
    if not found:
        return []
    texts = own_texts().to_frame("text").select(fold_column(pl.col("text"))).to_series()
    return [words for one, words in found.items() if not texts.str.contains(one).any()]
