"""The job and the home that a draft claims, where the profile says otherwise."""

import re
from collections.abc import Iterable, Iterator

from second_brain.profile import names, places
from second_brain.recall.check_facts import SHOWN
from second_brain.storage import clock
from second_brain.storage.rows import Row
from second_brain.text.wording import statements

Claim = tuple[str, str, str]
"""A slot, its value, and the sentence that claims it."""
SLOTS = ("employer", "role", "location")
MOST_READ, LONGEST_BIO = 30_000, 220
AUTHOR = re.compile(
    r"(?i)\b(?:i|my|we|us|our|me|based|joining|living|home|life|employee|here (?:at|in))\b"
)
"""The grammar is slow to load, so it reads only a paragraph that has one of these."""
HAS_A_SUBJECT = re.compile(
    r"(?i)\b(?:i|we|s?he|they|who|is|are|was|has|have|would|works|lives|joined)\b"
)
NAME = r"(?P<value>[A-ZÀ-Þ][\w&.-]*\w(?: (?:(?:de|del|da|do|la|of|van) ){0,2}[A-ZÀ-Þ][\w&-]*){0,5})"
ARTICLE = r"(?:(?:el|la|los|a|o|der|dem|het) |l['’])?"
START = r"(?:^\W*|[,;] | y | e | et | und )(?i:(?:yo|eu|io|hoy|ahora|actualmente|atualmente) )?"
ELSEWHERE = {
    "employer": rf"{START}(?i:(?:trabajo|trabalho|je travaille|ich arbeite|lavoro|ik werk"
    r"|estoy trabajando)(?: (?:como|comme|als|come)(?: \w+){1,4}?)?"
    r"|(?:soy|sou|je suis|ich bin)(?! de | da | do | fan)(?: \w+){1,4}?)"
    rf" (?:en|para|na|no|chez|bei|presso|bij) {ARTICLE}{NAME}",
    "location": rf"{START}(?i:vivo|vivimos|resido|moro|j['’]habite|je vis|ich wohne|ich lebe|abito"
    rf"|ik woon) (?:en|em|na|no|à|in|a) {NAME}",
}
"""The grammar is English. These are the plainest ways to say it in six other languages."""


def compare_claims(claims: Iterable[Claim], facts: list[Row]) -> tuple[list[Row], list[Row]]:
    """The claims that a fact goes against, and those for which the profile has no fact.

    The first are given on that fact. Each is given once, with the value that is `claimed`.
    """
    active = [fact for fact in facts if fact["status"] == "active"]
    found: dict[tuple[str, str], Row] = {}
    for slot, value, sentence in claims:
        akin = names.ORGANISATIONS if slot == "employer" else {slot}
        if any(_fits(slot, value, fact["value"]) for fact in active if fact["slot"] in akin):
            continue
        row: Row = {"slot": slot, "sentence": sentence, "claimed": value}
        if held := [fact for fact in active if fact["slot"] == slot]:
            row |= {name: held[0][name] for name in SHOWN}
            row |= {"state": "contradicted", "now": [fact["value"] for fact in held]}
        found.setdefault((slot, names.key(slot, value)), row)
    rows = found.values()
    return [row for row in rows if "id" in row], [row for row in rows if "id" not in row]


def claims_in(text: str) -> Iterator[Claim]:
    """Each that is said to hold now, and not as a sideline."""
    text = text[:MOST_READ]
    # A bio has no subject: "Head of data at Fernhill. Runner."
    is_bio = len(text) <= LONGEST_BIO and not HAS_A_SUBJECT.search(text)
    if paragraphs := [one for one in text.split("\n\n") if is_bio or AUTHOR.search(one)]:
        from second_brain.profile.claims.discourse import Paragraph, read_document
        from second_brain.profile.claims.sentences import SourceDocument
        from second_brain.recall.check_presupposed import presupposed

        draft = SourceDocument("", text, [], clock.today(), is_about=is_bio, is_post=True)
        whole = [Paragraph(paragraph=one, sentences=[], may_change=True) for one in paragraphs]
        for claim in read_document(draft, whole):
            is_now = claim.event in ("holds", "starts") and not claim.recalls
            is_main = not claim.is_alongside and claim.strength != "inferred"
            if claim.slot in SLOTS and claim.value and is_now and is_main:
                yield claim.slot, claim.value, claim.quote
        for paragraph in paragraphs:
            yield from presupposed(draft, paragraph)
    for sentence in statements(text):
        for slot, pattern in ELSEWHERE.items():
            match = not sentence.endswith("?") and re.search(pattern, sentence)
            if match and (slot == "location" or _may_employ(match["value"])):
                yield slot, match["value"], sentence


def _may_employ(name: str) -> bool:
    """ "Trabajo en Leeds" and "Trabajo en Python" name no employer."""
    from second_brain.profile.claims.lexicon import words

    is_a_field = words("speciality", "field", "product").issuperset(name.lower().split())
    return not is_a_field and not places.find(name)


def _fits(slot: str, claimed: str, held: str) -> bool:
    """Whether both can be true: one is a shorter, vaguer or more exact name for the other."""
    if names.refines(slot, claimed, held) or names.refines(slot, held, claimed):
        return True
    one, other = names.key(slot, claimed), names.key(slot, held)
    if slot != "employer":
        return one == other
    words = [set(key.split()) - {"of", "de", "the"} for key in (one, other)]
    initials = {"".join(filter(str.isupper, name)) for name in (claimed, held) if " " in name}
    is_short = bool(names.aliases([(slot, claimed, None), (slot, held, None)]))
    return (
        words[0] <= words[1] or words[1] <= words[0] or is_short or bool(initials & {claimed, held})
    )
