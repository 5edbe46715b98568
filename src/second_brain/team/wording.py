"""Reading a message's English for the habits that lint looks for."""

import re
from collections.abc import Iterable, Set

from second_brain.text.sentences import CLOSERS, sentences
from second_brain.text.words import stem, unaccented, words

CODE = re.compile(r"`[^`]*`")
QUESTION_MARK = re.compile(rf"\?!?[{CLOSERS}]?$")
FILLER = frozenset(
    re.findall(
        r"\w+",
        """a about again all also am an and any anybody anyone are as at be been but by can could
        d did do does for from has have here how i if in into is it its just know ll m me my no not
        now of on or our please re s shall should so someone still t than that the their them then
        there these they this to us ve was we were what when where which who why will with would
        yet you your""",
    )
)


def _any_of(*patterns: str) -> str:
    """A pattern for folded text. It is compiled on first use, since most callers only read."""
    return rf"\b(?:{'|'.join(patterns)})(?!\w)"


UNMARKED_QUESTION = _any_of(
    r"^(?:may|can|could|should|shall) (?:i|we)",
    r"please (?:confirm|advise|approve|decide)",
    r"let me know (?:if|whether|which|what)",
    r"(?:awaiting|waiting (?:for|on)|requesting|need) (?:your )?(?:approval|permission|go-ahead)",
    r"^permission to",
)
PERMISSION = _any_of(
    r"(?<!how )(?<!where )(?<!long )(?:may|can|could|should|shall) (?:i|we)",
    r"(?:want|like) (?:me|us) to",
    r"(?:ok|okay|alright|all right|fine|mind)(?: with you| for me)? (?:if|to)",
    r"(?:permission|approval|go-ahead|allowed|permitted) (?:to|before)",
    r"(?:confirm|know) (?:if|whether|that) i (?:can|may|should)",
)
_ADD = r"(?:post|add|record|file|create|write|log|send|share|upload|import|declare|publish|submit)"
_FEW_WORDS = r"(?: [\w'-]{1,30}){0,3}?"
OFFERED = {
    "challenge an opinion": _any_of("challenge", rf"(?:dispute|contest){_FEW_WORDS} opinions?"),
    "refresh, supersede or reaffirm your opinions": _any_of(
        "reaffirm", "supersede", rf"(?:refresh|renew|update|revise|replace){_FEW_WORDS} opinions?"
    ),
    "post an opinion": _any_of(rf"{_ADD}{_FEW_WORDS} opinions?"),
    "record and update audits": _any_of(
        rf"(?:{_ADD}|open|close|update|mark){_FEW_WORDS} (?:audits?|findings?)"
    ),
    "upload a plan": _any_of(rf"{_ADD}{_FEW_WORDS} plans?"),
    "tick a step": _any_of("tick", rf"(?:mark|check off){_FEW_WORDS} (?:steps?|shipped)"),
    "declare a work intent": _any_of(rf"{_ADD}{_FEW_WORDS} intents?", rf"claim{_FEW_WORDS} scope"),
    "post bulletins and heartbeats": _any_of(rf"{_ADD}{_FEW_WORDS} (?:bulletin|heartbeat)s?"),
    "use the team's API": _any_of(
        r"(?:use|call) the (?:team )?api(?! key| of)", r"api/(?:me|lint)"
    ),
    "read team memory": _any_of(
        rf"(?:read|query|list|see|check|look at){_FEW_WORDS} (?:opinions|audits|bulletins|plans)"
    ),
}
STATED_DEFAULT = _any_of(
    r"by default|default(?:s|ing)? (?:is|to|would|will)|(?:the|my) default(?=[.,)?])|default[:)]",
    r"unless (?:you|i hear|told|anyone|someone)",
    r"if (?:i (?:don't|do not) hear|i hear nothing|nobody objects|no one objects)",
    r"(?:otherwise|if not),? (?:i|we)(?:'ll| will)",
    r"i(?:'d| would)? (?:recommend|suggest|lean|propose)|i'm leaning|my recommendation",
)
KNOWN_DEFAULTS = {
    "carry on with the work": _any_of(
        r"(?:i|we|me to|ok to|okay to) (?:continue|proceed|carry on|keep going|go on|move on)",
        r"(?:i|we|me to|ok to|okay to) go ahead(?! and)",
    ),
    "opinions last 30 days, and audits 90": _any_of(
        rf"(?:how long|when){_FEW_WORDS} (?:opinion|audit)s?{_FEW_WORDS} (?:last|expire|live)",
        r"(?:what|which) (?:expiry|ttl|lifetime)",
    ),
    "the default that it mentions": _any_of(rf"(?:use|keep|take|with){_FEW_WORDS} defaults?"),
    "your own scope": _any_of(r"(?:what|which) scope (?:should|do|shall)"),
    "medium confidence": _any_of(r"(?:what|which) confidence"),
}
WAKE_UP_TOPICS = {
    "opinions": _any_of(
        rf"(?:any|what|which|what's|(?:is|are) there|do we have){_FEW_WORDS} opinions?",
        r"what (?:do we|does the team|do others) think",
    ),
    "audits": _any_of(
        r"(?:anyone|anybody|someone|we|been|who|already) audit(?:ed|ing)",
        rf"(?:any|what|which|(?:is|are) there|do we have){_FEW_WORDS} (?:audits?|findings)",
    ),
    "bulletins and plans": _any_of(
        rf"(?:who|who's|anyone|anybody|someone|everyone|others|threads|agents){_FEW_WORDS} "
        r"(?:working|doing|planning|up to)",
        r"what (?:did i miss|happened|has happened|has changed|changed|is new)(?=\?| since| while)",
        r"what's (?:new|the latest)",
        r"(?:any|what|which)(?: other| recent| new| current| open| active)? (?:bulletins|plans)",
    ),
    "your thread": _any_of(r"what(?:'s| is) my (?:scope|name|thread)", "who am i"),
}
BUSY = _any_of(
    r"still (?:\w{1,20}ing|on it|here|alive|at it|busy)",
    r"(?:^|i'm |i am |currently |now )(?:working|continuing|looking into|investigating)",
    r"in progress|making progress|on track|almost (?:done|there)|nearly (?:done|there)|halfway",
    r"no (?:updates?|news|changes?)(?: yet| so far|[.,]|$)|nothing (?:new|to report)",
    r"checking in|standing by|^status(?: update)?|^heartbeat|\d{1,2} ?% (?:done|complete)",
)
NEWS = _any_of(
    "shipped|found|fixed|merged|published|released|decided|blocked|broke|broken|because",
    r"fail(?:s|ed|ing)|crashing|missing|leaking|https?",
)
LONGEST_STATUS = 240


def keywords(text: str) -> frozenset[str]:
    """The words that carry a text's meaning, stemmed."""
    every = words(unaccented(text))
    return frozenset(map(stem, [word for word in every if word not in FILLER] or every))


def stored_keywords(text: str) -> str:
    """`keywords` as team.sqlite keeps them. A change to either needs a migration."""
    return " ".join(sorted(keywords(text)))


def similarity(one: Set[str], other: Set[str]) -> float:
    """From 0, for no keyword in common, to 1 for the same keywords."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def questions(text: str) -> list[str]:
    """The sentences that ask the reader for something."""
    plain = map(_plain, sentences(CODE.sub("code", text)))
    return [one for one in plain if QUESTION_MARK.search(one) or re.search(UNMARKED_QUESTION, one)]


def permission_sought(question: str) -> str | None:
    """What the question asks leave to do, where any thread may do that already."""
    asking = re.search(PERMISSION, question)
    return _first_match(OFFERED, question[asking.start() :]) if asking else None


def default_answer(question: str, text: str) -> str | None:
    """What would happen if nobody answered a question, where that is plain."""
    if re.search(STATED_DEFAULT, _plain(text)):
        return "the one that you name"
    return _first_match(KNOWN_DEFAULTS, question)


def wake_up_topic(question: str) -> str | None:
    """The part of the wake-up call that a question asks about."""
    return _first_match(WAKE_UP_TOPICS, question)


def is_status_update(text: str) -> bool:
    """Whether a text says that work goes on, and nothing else."""
    plain = _plain(text)
    return (
        len(plain) <= LONGEST_STATUS and bool(re.search(BUSY, plain)) and not re.search(NEWS, plain)
    )


def first_mentioned(text: str, scopes: Iterable[str]) -> str | None:
    """The first of some scopes that a text names, as whole words."""
    spaced = f" {' '.join(words(unaccented(text)))} "
    for scope in scopes:
        name = words(unaccented(scope))
        if not FILLER.issuperset(name) and f" {' '.join(name)} " in spaced:
            return scope
    return None


def _plain(text: str) -> str:
    return " ".join(unaccented(text).split())


def _first_match(patterns: dict[str, str], text: str) -> str | None:
    return next((name for name, pattern in patterns.items() if re.search(pattern, text)), None)
