"""Reading a thing that was made: its title, what kind of thing it is, and what it is for."""

from second_brain.profile import places
from second_brain.profile.claims import nouns
from second_brain.profile.claims.clauses import Clause
from second_brain.profile.claims.lexicon import mentions, pattern, words
from second_brain.profile.claims.nouns import Phrase
from second_brain.profile.claims.sentences import Sentence
from second_brain.profile.claims.times import TIME

NAMING = r"(?:,? (?:called|named|titled|entitled)|[,:]| -)? "
TAIL = rf'[^,;:()!`"]*?(?=<END_OF_PHRASE>| (?:on |at )?{TIME})'
VERSION = r" v?\d+(?:\.[\dx]+)+\b| \d{1,2}\b(?! \w+s\b)"
TITLE_GOES_ON = r"(?: (?:in|of|the|is|an?|to))+ [A-Z]|[.:] [A-Z]"
LONGEST = 110


def tail_of(sentence: Sentence, at: int) -> str:
    """The rest of a noun phrase, if it makes sense away from its post."""
    found = sentence.take(TAIL, at)
    if not found or pattern(
        r"\b(?:<pointing>|i|me|we|us|such|that$|(?:<preposition>|\w+ing) that)\b"
    ).search(found[0]):
        return ""
    text = sentence.text[at : found.end()].rstrip()
    return "" if len(text) > 85 or _is_cut_short(sentence, text, found.end()) else text


def _is_cut_short(sentence: Sentence, text: str, end: int) -> bool:
    """Whether a phrase stops inside a name, a list or a run of adjectives."""
    if text.rpartition(" ")[2].lower() in words("function") or sentence.take('[`"]', end):
        return True
    if pattern(r" (?:Today|Back|As|So|Here|When|While|After)\b").match(sentence.text, end):
        return True
    if text.endswith("ing") and sentence.take(" (?:after|back|as) ", end):
        return True  # "looking after"
    if pattern(r" an? \w+$").search(text) and sentence.take(r", (?!<function>\b)", end):
        return True
    is_list = sentence.take(r", [\w-]+(?: [\w-]+)?(?:,| and| or) ", end)
    return bool(is_list) and (len(text.split()) < 4 or sentence.text[end + 2].islower())


def title_at(sentence: Sentence, at: int, *, is_expected: bool = False) -> Phrase | None:
    """Software is often named in lower case, which shows only by its place or its version."""
    word = sentence.take(r"`?(?!<function>\b)([a-z][\w.-]*\w)`?", at)
    if word and sentence.text[word.start(1)].islower():
        end = sentence.skip(r" v?\d+(?:\.\d+)+\b", word.end())
        is_marked = word[0][0] == "`" or nouns.link_at(sentence, at) == word[1]
        is_alone = is_expected and sentence.take(r"[,.!]|$| (?:that|which|for|to) ", end)
        is_described = is_marked and sentence.take("<IS_OUT>|, an? ", end)
        if (end > word.end() and word[1] not in words("release")) or is_alone or is_described:
            return Phrase(sentence.text[word.start(1) : word.end(1)], end)
    link = nouns.link_at(sentence, at)
    is_title = link[:1].isupper() and 1 < len(link.split()) < 14 and link.split()[-1][0].isupper()
    found = Phrase(link, at + len(link)) if is_title else nouns.name(sentence, at)
    if (
        not found
        and sentence.text.startswith("The ", at)
        and (rest := nouns.name(sentence, at + 4))
    ):
        found = Phrase(f"The {rest.value}", rest.end)
    if not found or found.value.lower() in words("not_a_name", "platform") or len(found.value) < 3:
        return None
    if len(link) > found.end - at and not sentence.take(VERSION, found.end):
        return None  # only the first words of a longer title
    if found.value.split()[0].lower() in words("release"):
        return None
    if sentence.take(" for ", found.end) and (system := nouns.name(sentence, found.end + 5)):
        found = (
            Phrase(f"{found.value} for {system.value}", system.end)
            if system.value.lower() in words("system")
            else found
        )
    if sentence.text[at] == "@" and not sentence.take(", an? ", found.end):
        return None
    if pattern(TITLE_GOES_ON).match(sentence.text, found.end) and is_expected:
        return None
    end = sentence.skip(VERSION, found.end)
    return Phrase(found.value, end) if nouns.is_closed(sentence, end) else None


def named_thing(sentence: Sentence, at: int) -> tuple[str, bool]:
    """As in "Fern, a plant app" or "an app called Fern", and whether its kind of thing is given."""
    at = sentence.skip("<RELEASE_OF>", at)
    thing = sentence.take("<THING>", at)
    if thing and (naming := sentence.take(NAMING, thing.end())):
        is_called = naming[0].strip(" ,:-") != ""
        is_last = (
            naming[0] == ", " and sentence.take(r"\S+[.!]$", naming.end()) and " new " in thing[0]
        )
        title = title_at(sentence, naming.end(), is_expected=is_called or bool(is_last))
        is_common = sentence.text[thing.start("noun")].islower() and not thing[0].startswith("the ")
        if title and (is_called or is_common) and not mentions(thing[0], "throwaway"):
            return f"{title.value}, {_described(sentence, thing.start(), thing.end())}", True
    title = title_at(sentence, at)
    if not title:
        title = nouns.name(sentence, start := sentence.skip("the ", at))
        noun = title and start > at and sentence.take(r" <software>\b", title.end)
        is_own = title and noun and " " not in title.value and nouns.is_closed(sentence, noun.end())
        return (title.value, False) if title and is_own else ("", False)
    comma = sentence.take(r"(?:,|:| -) (?=an? |my |our )", title.end)
    if comma and (thing := sentence.take("<THING>", comma.end())):
        described = _described(sentence, thing.start(), thing.end())
        full = f"{title.value}, {described}{tail_of(sentence, thing.end())}"
        return full if len(full) <= LONGEST else f"{title.value}, {described}", True
    is_other = nouns.kind_of(title.value) == "person" or places.find(title.value)
    if is_other and title.value.lower() not in words("product") and not nouns.link_at(sentence, at):
        return "", False
    return title.value, False


def _described(sentence: Sentence, start: int, end: int) -> str:
    """Gives "my new little plant app" as "a plant app"."""
    kept = sentence.text[start:end].split()[1:]
    while len(kept) > 1 and kept[0].lower() in words("vague"):
        kept.pop(0)
    is_vowel = pattern(r"[aeio]|hour|u(?!s|ni|ti)|[AEFHILMNORSX](?![a-z])|[AEIO]").match(kept[0])
    return " ".join(["an" if is_vowel else "a", *kept])


def unnamed_thing(clause: Clause) -> str:
    """As in "A book about sleep": enough must be said for it to stand alone."""
    sentence = clause.sentence
    thing = sentence.take("<THING>", clause.at)
    if not thing or thing[0].startswith("the ") or mentions(thing[0], "throwaway"):
        return ""
    if not nouns.is_closed(sentence, thing.end()) or "blog" in thing[0]:
        return ""
    is_weighty = thing["major"] and thing["noun"] not in words("everyday")
    if not is_weighty and not sentence.document.is_post:
        # In an article, most things that are made are steps on the way to its point.
        purpose = "on|about|at" if thing["noun"] in words("lesson") else "for|that"
        is_opening = sentence.is_prominent and thing["noun"] in words(
            "everyday", "shareable", "lesson"
        )
        if not is_opening or not sentence.take(f" (?:{purpose}) ", thing.end()):
            return ""
    described = _described(sentence, thing.start(), thing.end())
    about = sentence.take(r' (?:on|about) (?=")', thing.end())
    if about and (title := nouns.name(sentence, about.end())):
        return f"{described} on {title.value}"
    has_tail = sentence.take(r" (?:on|about|for|that|to|at|of|\w+ing) ", thing.end())
    tail = tail_of(sentence, thing.end()) if has_tail else ""
    if (
        not is_weighty
        and not sentence.document.is_post
        and pattern(r" (?:my|our|that \w+ed) ").search(tail)
    ):
        return ""
    is_a_lesson = thing["noun"] in words("lesson") and not sentence.document.is_post
    is_particular = len(described.split()) > (2 if is_weighty else 3)
    if len(tail.split()) > 1 or (is_particular and not (is_a_lesson and described.islower())):
        return described + tail
    is_milestone = thing["modifiers"].endswith("first ") and is_weighty and not is_a_lesson
    return f"a first {thing['noun']}" if is_milestone else ""
