"""What someone types in answer to a question of `brain review`."""

import re

from second_brain.errors import BrainError
from second_brain.storage.rows import Row

Reply = tuple[str, list[str]]
"""One of the question's verbs, or `skip`, `undo` or `quit`; and its picks or values."""
ELSE = "something-else"
KEYS = {
    "still-true": "t",
    "over": "o",
    "never-true": "x",
    ELSE: "e",
    "both": "b",
    "none": "d",
    "keep": "k",
    "forget": "f",
}
WORDS = (
    dict.fromkeys(("", "s", "skip", "pass", "later", "idk", "not sure", "no idea"), "skip")
    | dict.fromkeys(("don't know", "dont know", "i don't know", "n/a", "-"), "skip")
    | dict.fromkeys(("q", "quit", "exit", "stop", "done"), "quit")
    | dict.fromkeys(("u", "undo", "back"), "undo")
    | {"true": "still-true", "never": "never-true", "do not ask again": "none"}
    | {key: verb for verb, key in KEYS.items()}
    | {word: verb for verb in KEYS if verb != "none" for word in (verb, verb.replace("-", " "))}
)
YES, NO = ("y", "yes", "ok", "correct", "right"), ("n", "no", "wrong", "none", "neither", "nowhere")
NUMBER = r"\d{1,2}(?: ?- ?\d{1,2})?"
PICKS = re.compile(
    rf"(?P<before>[a-z][a-z -]*?)? ?(?P<numbers>{NUMBER}(?:(?:[ ,;&+]|and)+{NUMBER})*)"
    r" ?(?P<after>[a-z][a-z -]*)?"
)


def menu(question: Row) -> str:
    verbs = question["verbs"]
    if not _is_open(question):
        return "   ".join(f"[{KEYS[verb]}] {label}" for verb, label in verbs.items())
    ways = ["Type a number or several, or your own answer" if question["picks"] else "Type it"]
    ways += [f"{KEYS[v]} 1: {verbs[v].lower()}" for v in ("over", "never-true") if v in verbs]
    return "; ".join([*ways, f"d: {verbs['none'].lower()}"])


def understood(question: Row, typed: str) -> Reply:
    """Only what can be nothing else is taken for a value, since a value is recorded at once."""
    typed, verbs = typed.strip(), question["verbs"]
    text = " ".join(typed.lower().replace("’", "'").split()).rstrip(".!)")
    verb = question["yes"] if text in YES else WORDS.get(text)
    if text in NO:
        # Of a fact, "no" could as well mean that it is over.
        verb = question["no"] if question["no"] not in ("never-true", "none") else None
        if not verb:
            raise BrainError("Choose one of these, or press Enter to skip the question.")
    if verb == "still-true" and "pick" in verbs:
        verb = "pick"
    if verb == "pick" and question["kind"] == "proposal" and len(question["picks"]) > 1:
        raise BrainError("Say which: type their numbers, or all.")
    if verb in (*verbs, "skip", "quit", "undo"):
        return verb, []
    is_name = re.fullmatch(r"[A-Z]\d+", typed)  # O2, and not "over, 2"
    if question["picks"] and not is_name and (picked := _picked(question, text)):
        return picked
    if text.startswith("e ") and ELSE in verbs:
        return ELSE, own_values(question, typed[2:])
    is_slip = len(text) == 1 and text.isascii() and question["kind"] != "proposal"  # R is a skill
    is_value = any(map(str.isalpha, text)) and not (verb or is_slip or text == "help")
    if is_value and _is_open(question):
        return ELSE, own_values(question, typed)
    hint = f" To give another value, type: e {typed}" if is_value and ELSE in verbs else ""
    raise BrainError(f"{typed!r} is not one of the answers. Enter skips, and q stops.{hint}")


def own_values(question: Row, typed: str) -> list[str]:
    """Commas separate themes, but not the parts of a place. A number among themes is that pick."""
    parts = typed.split(",") if question["kind"] == "proposal" else [typed]
    offered = {str(n): pick["value"] for n, pick in enumerate(question["picks"], 1)}
    return [offered.get(part, part) for part in map(str.strip, parts) if part]


def _is_open(question: Row) -> bool:
    return question["kind"] in ("basic", "proposal")


def _picked(question: Row, text: str) -> Reply | None:
    """From "2", "1 and 3", "1-3", "all", "o 1" or "1 over"."""
    match = PICKS.fullmatch(f"1-{len(question['picks'])}" if text == "all" else text[:100])
    if not match or (match["before"] and match["after"]):
        return None
    word = match["before"] or match["after"]
    verb = "pick" if word in (None, "pick") else WORDS.get(word)
    if verb not in ("pick", "still-true", "over", "never-true"):
        return None
    if verb in ("over", "never-true") and verb not in question["verbs"]:
        raise BrainError("Type only the numbers that are right. The others are left out.")
    ranges = re.findall(r"(\d+)(?: ?- ?(\d+))?", match["numbers"])
    ends = [sorted([int(first), int(last or first)]) for first, last in ranges]
    numbers = [str(n) for first, last in ends for n in range(first, last + 1)]
    return "pick" if verb == "still-true" else verb, numbers
