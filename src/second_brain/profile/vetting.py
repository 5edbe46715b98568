"""Whether to take a claim from a model: the quote must bear out a value that fits its slot."""

import re

from second_brain.profile.claims.nouns import kind_of
from second_brain.profile.support import objection
from second_brain.text.words import unaccented

BESIDE_A_PERSON = r"\b(?:for|with|under|by|boss,?|manager,?|para|con|com|pour|avec|für|mit)"
"""People work for and with a person, but at a firm that is named after one."""
BROKEN_OFF = re.compile(
    r"^(?:and|but|or|yet|though|because|which|that is|that's|this is|pero|mas|et|und)\b"
    r"|\b(?:an|the|my|our|and|or|that|than)\W*$|^[a-z-]+\W*$"
)


def fault(slot: str, value: str, event: str, quote: str, *, is_bio: bool) -> str | None:
    """What is wrong with the claim, in words that follow "The quote"."""
    if found := objection(slot, value, event, quote, is_bio=is_bio):
        return found
    if slot == "stance" and BROKEN_OFF.search(unaccented(value)):
        return f"gives only a fragment, {value!r}. Give a short sentence that stands alone"
    is_a_person = slot == "employer" and value and kind_of(value) == "person"
    if is_a_person and re.search(f"(?i){BESIDE_A_PERSON} {re.escape(value)}", quote):
        return f"names a person, {value!r}. An employer is an organisation"
    return None
