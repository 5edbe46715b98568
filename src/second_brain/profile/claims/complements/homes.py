"""Where the author lives."""

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import Clause, is_own_state
from second_brain.profile.claims.lexicon import mentions, pattern, words
from second_brain.profile.claims.slot_value import SlotValue, capped
from second_brain.profile.claims.times import TIME

ON_THE_WAY = (
    r"(?: ?(?:back|over|up|down|out|home|house|here|abroad|permanently|base|bases|countries|cities"
    r"|across the \w+|(?:my|our) (?:family|life|base)|with (?:my|our) \w+(?: and \w+)?|"
    + TIME
    + r")\b)* ?"
)
OF_A_HOME = (
    r"\b(?:<dwelling>|<relation>|<personal>|family|liv(?:e|ed|ing)|relocat\w+|rent|commute|pack\w+"
    r"|job|garden|neighbou?r\w*|kids|school|boxes|be near|closer to)\b"
)
JOURNEY = r"\b(?:<occasion>|<outing>|<weekday>|today|tomorrow|morning|train|back)\b"


def place(clause: Clause) -> list[SlotValue]:
    found = nouns.place(clause.sentence, clause.at)
    is_so_far = clause.tense == "perfect" and clause.verb in ("live", "be")
    if not found or (clause.sentence.take("<FOR_A_WHILE>", found.end) and not is_so_far):
        return []
    after = clause.sentence.take(" from ", found.end)
    if after and (origin := nouns.name(clause.sentence, after.end())):
        is_a_product = origin.value.lower() in words("speciality", "product", "platform")
        if is_a_product:
            return []
    return [SlotValue("location", found.value)]


def residence(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    where = sentence.take("<LIVING_IN>", clause.at)
    return place(clause._replace(at=where.end())) if where else []


def being_in(clause: Clause) -> list[SlotValue]:
    """As in "Living in Leeds suits me"."""
    return place(clause) if is_own_state(clause) else []


def long_stay(clause: Clause) -> list[SlotValue]:
    """As in "I have been in Leeds for two years"."""
    found = nouns.place(clause.sentence, clause.at)
    is_long = found and clause.sentence.take(
        r" (?:now )?(?:for (?:... )?years?|since (?:19|20)\d\d)\b", found.end
    )
    return place(clause) if is_long and clause.tense == "perfect" else []


def home(clause: Clause) -> list[SlotValue]:
    found = nouns.place(clause.sentence, clause.at)
    return (
        place(clause) if found and clause.sentence.take(r" (?:my |our )?home\b", found.end) else []
    )


def move(clause: Clause) -> list[SlotValue]:
    sentence = clause.sentence
    at = sentence.skip(ON_THE_WAY, clause.at)
    origin = None
    if leaving := sentence.take(r"(?:away )?from |(?<=out )of ", at):
        if not (origin := nouns.place(sentence, leaving.end())):
            return []
        at = sentence.skip(ON_THE_WAY, origin.end)
    towards = sentence.take(r"(?:, )?(?:to|into) ", at)
    if not towards:
        return [SlotValue("location", origin.value, "ends")] if origin else []
    while (stop := nouns.place(sentence, towards.end())) and (
        (onward := sentence.take(" to ", stop.end)) and nouns.place(sentence, onward.end())
    ):
        towards = onward  # "from Leeds to Porto to Lyon"
    found = place(clause._replace(at=towards.end()))
    known = places.find(found[0].value) if found and not origin else None
    if mentions(sentence.low, "hosting"):
        return []
    if not known or known.size or "," in found[0].value:
        return found
    if mentions(sentence.low, "computing"):  # software is often named after a small town
        return []
    return found if pattern(OF_A_HOME).search(sentence.nearby) else capped(found, "inferred")


def where_living(clause: Clause) -> list[SlotValue]:
    """As in "Leeds, where I live"."""
    at = nouns.name_before(clause.sentence, len(clause.lead.rstrip(" ,(")))
    is_now = not clause.rest[:1].isalpha()  # not "lived"
    return place(clause._replace(at=at)) if at is not None and is_now else []


def place_before(clause: Clause) -> list[SlotValue]:
    """As in "Leeds is my home"."""
    verb = pattern(r" (?:is|has been) (?:now )?$").search(clause.lead)
    at = nouns.name_before(clause.sentence, verb.start()) if verb else None
    is_whole = clause.sentence.take(r"$|[,.!]| (?:now|for|since|and)\b", clause.at)
    return place(clause._replace(at=at)) if at is not None and is_whole else []


def dwelling(clause: Clause) -> list[SlotValue]:
    """As in "my tiny Leeds flat"."""
    found = nouns.place(clause.sentence, clause.at)
    is_home = found and clause.sentence.take(" (?:apartment|flat|house|home)<CLOSED>", found.end)
    return place(clause) if is_home else []


def local(clause: Clause) -> list[SlotValue]:
    """The words "here in Leeds" may be said on a visit, so it takes several to show a home."""
    if mentions(clause.sentence.low, "occasion"):
        return []
    return capped(place(clause), "inferred")


def swap(clause: Clause) -> list[SlotValue]:
    """As in "Swapping London for Lisbon". People also leave a town on any journey."""
    sentence = clause.sentence
    origin = nouns.place(sentence, clause.at)
    is_a_journey = clause.tense == "past" or pattern(JOURNEY).search(sentence.nearby)
    is_for_good = mentions(sentence.low, "settling")
    if not origin or (clause.verb == "leave" and is_a_journey and not is_for_good):
        return []
    if towards := sentence.take(" for ", origin.end):
        return place(clause._replace(at=towards.end()))
    is_over = clause.tense == "past" or sentence.take("<FOR_THE_DAY>", origin.end)
    if clause.verb != "leave" or is_over:
        return []
    return [SlotValue("location", origin.value, "ends", "announced" if is_for_good else "stated")]
