"""Whether a quote bears out a value, in any language.

It can tell that the value is in the author's words, and is not asked or, in the commonest
languages, plainly denied, wished for or said of another.
Whether "Acme" there is an employer or a shop is the judgement of whoever read it.
"""

import re
from itertools import chain
from os.path import commonprefix

from second_brain.profile import names, places
from second_brain.text.sentences import sentences
from second_brain.text.words import fold_name, is_unspaced, unaccented

NAMES = {"name", "employer", "client", "affiliation", "location", "tool"}
"""Slots whose value is a name. All of its words must be there, as must all of a role's."""
SHARE = 0.6
"""How much of any other value must be, since it sums a sentence up."""
SHORT, STEM, LONGEST_NAME = 3, 4, 4
JOINING = {"the", "and", "for", "von", "van", "del", "des", "der", "dos", "das"}
DISPOSAL = re.compile(r"^(?:Sold|Shut down) ")
OWN_ACCOUNT = re.compile(
    r"free.?lanc|self.?employ|independ|indie|solo|contract|consult|\bown\b|myself|autonom|propri"
    r"|cuenta propia|selbst.?st|freiberuf|zelfstandig|zzp|a mon compte"
    r"|\bmy (?:\w+ )?(?:business|clients)\b|entrepreneur|bootstrapp"
    r"|full.time\b(?! (?:job|employ|role|position|at\b|with\b|for\b))"
    r"|фриланс|フリーランス|自由职业"
)
DENIAL = re.compile(
    r"(?:\b(?:not|never|no longer)|n't)(?: even| actually| really)? "
    r"(?:work|live|living|join|mov|employed|based)\w*"
    r"|\b(?:no|nao|nunca|non|ne|n'ai jamais) (?:he |ho )?"
    r"(?:trab[aj]|travaill|lavor|viv|mor[oe]|abit)\w*"
    r"|\b(?:arbeite|wohne|lebe|werk|woon) (?:nicht|niet)|\bне (?:работаю|живу)"
)
WISH = re.compile(
    r"\b(?:(?:would|i'd) (?:love|like) to|wish i|if i|hope to|me gustaria|ojala"
    r"|gostaria de|j'aimerais|vorrei)(?: could| can| were| pudiera| pueda| poder)?"
    r" (?:work|live|living|trab[aj]|travaill|lavor|viv|mor)\w*"
)
SOMEONE_ELSE = re.compile(
    r"\b(?:(?:my|mi|meu|minha|mon|ma|meine?) (?:friend|wife|husband|partner|brother|sister|mother"
    r"|father|mum|mom|dad|son|daughter|cousin|neighbou?r|colleague"
    r"|amig[oa]|espos[oa]|herman[oa]|irmao?|amie?|freund(?:in)?)"
    r"(?: (?!and\b|y\b|e\b|et\b|und\b)\w+){0,2}"
    r" (?:works|lives|joined|moved|trabaja|vive|trabalha|mora|travaille|habite|arbeitet|wohnt)"
    r"|(?:my \w+-in-law|(?P<third>s?he))(?: now| also| still)?"
    r" (?:works|lives|has (?:joined|moved)))\b"
)
"""A bio says "she works at" of its own author, so `third` does not count on an About page."""
ANOTHERS_CLAUSE = re.compile(
    r"(?:^|[,;:(]|\b(?:and|but|mas|pero|mais|aber|maar) ) ?"
    r"(?:(?:my|mi|meu|minha|mon|ma|meine?) (?:(?:girl|boy)?friend|wife|husband|partner|brother"
    r"|sister|mother|father|mum|mom|dad|son|daughter|namorad[oa]|novi[oa]|espos[oa]|marido|mujer"
    r"|mulher|herman[oa]|irmao?|mae|pai|madre|padre|mari|femme|frau|mann|freund(?:in)?)"
    r"(?! (?:and|y|e|et|und|at)\b)|(?P<third>s?he|el[ae]|ella))\b"
    r"(?![^,;:.()]*\b(?:i|me|my|we|us|our|eu|nos|yo|je|ich|mich|mir|uns)\b)"
)
"""Whatever its verb, a relative's job is not the author's. Their home may well be."""
VISIT = re.compile(
    r"\b(?:(?:\d+|a|one|two|three|few|un[ao]?|uma?|dos|duas|dois|tres) "
    r"(?:days?|nights?|weeks?|dias?|semanas?|jours?|semaines?|tage|wochen?)"
    r"|weekend|holidays?|vacation|ferias|vacaciones|vacances|urlaub|trip|viagem|viaje)"
    r"(?= (?:in|to|em|en|a|n[ao]|para|nach) )"
)
NOT = re.compile(
    r"\b(?:not|no|never|nobody|nothing|none|neither|cannot|nao|nunca|nada|nadie|ninguem|nenhum\w*"
    r"|ningun\w*|pas|jamais|nicht|kein\w*|nie|niet|geen|non|не)\b|n't"
)
DEEDS = {
    r"(?:Co-f|F)ounded ": r"found|fund|fond|grund|richt|start|set up|creat|cre[oe]|cri[eo]|form"
    r"|launch|lan[cz]|open|abri|mont[eo]|built|incorporat|establish|\b(?:my|our|mi|minha|meu) "
    r"(?:own )?(?:company|startup|business|empresa)",
    r"Sold ": r"sold|sell|sale|acqui|bought|buy|vend|compr|adquir|verkauf|verko|rachet",
}
"""Verbs that claim much, each with the stems that say it in the commonest languages."""
NOT_SO = {"denies": DENIAL, "only wishes for": WISH, "speaks of someone else and": SOMEONE_ELSE}
NOT_THE_JOB = NOT_SO | {"speaks of someone else, and": ANOTHERS_CLAUSE}
NOT_THE_HOME = NOT_SO | {"only tells of a visit to": VISIT}
AFTERTHOUGHT = re.compile(r"(?:; | [-–] |— ?+)(?!or |really\b)")
ASKING = re.compile(
    r"(?i)[¿?]|^(?:wh\w+|how)\b|\b(?:am|was|have|do|did|should|shall|can|could|would|will) i\b"
)
CLAUSE_END = re.compile(r"[,;:.!?—–(]| (?:but|pero|sino|mas|mais|ma|sondern|maar|and|until) ")


def objection(slot: str, value: str, event: str, quote: str, *, is_bio: bool = False) -> str | None:
    """Why the quote does not bear the value out, if it does not."""
    statements = " ".join(filter(None, map(stated_part, sentences(quote))))
    if value and not is_said(slot, value, quote):
        return f"does not say {value!r}. Give the value in the quote's own words and language"
    if not statements or (value and not is_said(slot, value, statements)):
        return "only asks. Quote a sentence that says so"
    if value and event in ("starts", "holds") and slot in ("employer", "role", "location"):
        plain = unaccented(statements)
        for fault, pattern in (NOT_THE_HOME if slot == "location" else NOT_THE_JOB).items():
            found = (one for one in pattern.finditer(plain) if not (is_bio and one.lastgroup))
            clauses = (CLAUSE_END.split(plain[one.end() :])[0] for one in found)
            if any(is_said(slot, value, clause) for clause in clauses):
                return f"{fault} {value!r}. Quote a sentence that says it is so of its author"
    if slot == "stance" and event in ("starts", "holds") and _is_turned_round(value, statements):
        return f"says the opposite of {value!r}. Keep its word of denial, or leave it out"
    return None


def _is_turned_round(stance: str, quote: str) -> bool:
    """Whether just one of the two denies, in the clause that has most of the stance's words."""
    plain = unaccented(stance)
    own = set(re.findall(r"\w+", plain))
    clauses = CLAUSE_END.split(unaccented(quote))
    said = max(clauses, key=lambda clause: len(own.intersection(re.findall(r"\w+", clause))))
    if NOT.search(plain):
        return not NOT.search(unaccented(quote))
    last = max((one.end() for one in re.finditer(r"\w+", said) if one[0] in own), default=0)
    return bool(NOT.search(said, 0, last))


def is_deed_unsaid(work: str, quote: str) -> bool:
    """Whether "Founded Acme" rests on a quote that only names Acme."""
    plain = unaccented(quote)
    return any(
        re.match(verb, work) and not re.search(stems, plain) for verb, stems in DEEDS.items()
    )


def stated_part(sentence: str) -> str:
    """A question may be tacked on to a statement: "I work at Acme; who knew?"."""
    if not sentence.rstrip("\"') ;!").endswith(("?", "？", "؟")):
        return sentence
    last = max((one.start() for one in AFTERTHOUGHT.finditer(sentence)), default=0)
    return "" if ASKING.search(sentence, 0, last) else sentence[:last]


def is_said(slot: str, value: str, text: str) -> bool:
    if slot == "employer" and names.key(slot, value) == names.key(slot, names.SELF_EMPLOYED):
        return bool(OWN_ACCOUNT.search(unaccented(text)))
    written = re.findall(r"\w+", text)
    plain = [fold_name(word) for word in written]
    runs = {
        " ".join(plain[first : first + size])
        for size in range(1, LONGEST_NAME + 1)
        for first in range(len(plain))
    }
    said = {run.replace(" ", "") for run in runs} | set(fold_name(text).split())
    if slot == "role":
        said.update(names.key(slot, text).split())
    words = _words(slot, value)
    content = [
        w for w in words if (len(w) >= SHORT and w not in JOINING) or is_unspaced(w)
    ] or words
    initials = "".join(word[0] for word in content).upper()
    if "".join(words) in said or (len(initials) >= SHORT and initials in written):
        return bool(words)
    if slot == "location" and (place := places.find(value)):
        capitals = {fold_name(word) for word in written if not word.islower()}
        found = (places.find(run) for run in runs if run.partition(" ")[0] in capitals)
        if any(one and one.key == place.key for one in found):
            return True
    if slot not in NAMES and slot != "role":  # with no spaces to go by, pairs of letters
        pairs = ([w[n : n + 2] for n in range(len(w) - 1)] * is_unspaced(w) or [w] for w in content)
        content = list(chain.from_iterable(pairs))
    # "Warszawie" is Warszawa, and "apply" is not Apple.
    inflected = [fold_name(w) for w in written if slot not in NAMES or not w.islower()]
    if slot == "role" and f"{''.join(words)}s" in said:  # "as cofounders"
        return True
    count = sum(
        word in said
        or (is_unspaced(word) and word in fold_name(text))
        or any(_is_inflection(word, other) for other in inflected)
        for word in content
    )
    return bool(content) and count >= len(content) * (
        1 if slot in NAMES or slot == "role" else SHARE
    )


def _words(slot: str, value: str) -> list[str]:
    """Less what a profile adds: a town's country, a firm's "Ltd", the verb before a work."""
    if slot == "location":
        return fold_name(value.partition(",")[0]).split()
    if slot == "work":
        return fold_name(names.WORK_VERB.sub("", DISPOSAL.sub("", value))).split()
    is_keyed = slot in ("employer", "client", "affiliation", "role")
    return (names.key(slot, value) if is_keyed else fold_name(value)).split()


def _is_inflection(word: str, other: str) -> bool:
    shared = len(commonprefix([word, other]))  # noqa: RUF071
    return shared >= max(STEM, len(word) - SHORT) and len(other) - shared <= STEM + 1
