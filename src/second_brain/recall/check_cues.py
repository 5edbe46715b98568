"""The words that make a place, a name or a title the author's own, as patterns of the lexicon."""

Around = tuple[str, str]
"""What stands before a name, and what stands after it."""


def _words(most: int) -> str:
    return rf"(?:[\w'-]+ ){{0,{most}}}?"


MY = r"\b(?:my|our) (?:(?!(?:old|first|last|former|previous|childhood|next|dream)\b)[\w-]+ ){0,2}?"
I_AM = r"\b(?:i'm|i am|we're|we are) (?:(?:now|still|also|back|\w+ly) )*"
SINCE = r"\b(?:since|having|now that) (?:(?:i|we)(?:'ve| have)? )?"

DWELLING = (
    r"(?:home(?: office)?|\w*house|flat|apartment|condo|place|studio|cottage|bungalow|bed(?:room)?"
    r"|(?:back ?)?yard|garden|balcony|porch|kitchen|basement|garage|driveway|neighbou?r\w*|street"
    r"|commute|life|address|rent|lease|mortgage|landlord|doorstep|allotment)"
)
IN = (
    r"(?:(?:here|out|up|down|over|back|just) )*(?:in|near|across|outside(?: of)?|(?:north|south"
    r"|east|west|outskirts|suburbs|edge|heart|middle) of) (?:[a-z]+ )?"
)
LOCAL = r" (?:resident|local|homeowner|transplant|commuter|renter|voter)s?\b"
A_HOME: list[Around] = [
    (rf"{MY}{DWELLING} {_words(1)}{IN}", ""),
    (
        rf"(?<!cost of )(?<!standard of )\b(?:live|living|resid\w+|based|settled) {_words(2)}{IN}",
        "",
    ),
    (rf"\b(?:(?:at|back|from) home|life here|^life|raising {_words(2)}|down roots) ?{IN}", ""),
    (rf"{SINCE}(?:made the )?(?:mov|relocat|shift|emigrat)\w+ {_words(4)}to (?:[a-z]+ )?", ""),
    (rf"\b(?:since|after) (?:my|our|the) move to |\bhome {_words(2)}(?:is|being) (?:now )?", ""),
    (rf"(?:{I_AM}|\bas )an? resident of |{MY}(?:city|town)(?: of|,) ", ""),
    (rf"\b(?:bought|rent|renting|own) an? {_words(1)}{DWELLING} {IN}", ""),
    (r"\b(?:call|calling|made|making) ", rf" (?:my |our )?{_words(1)}home\b"),
    (MY, rf" {DWELLING}\b"),
    (rf"(?:{I_AM}|\b(?:as|being|became|us|we|other|fellow|every) )(?:an? )?(?:[a-z]+ )?", LOCAL),
    (r"^|, |\bthat ", r" (?:is|has been) (?:now )?(?:my |our )?home(?! to| of)\b"),
]
A_HOME_IN_CONTEXT: list[Around] = [(r"\bhere in (?:[a-z]+ )?", "")]
"""This is also said on a trip, so the paragraph must speak of `HOME` too."""
HOME = (
    rf"(?:{MY}|\bthe ){DWELLING}\b|\b(?:live|living|(?:my|our) (?:kids|children)|every (?:day|year)"
    r"|(?:another|winters?|summers?) (?:\w+ )?here|we get)\b"
)
OF_RESIDENCE = (
    rf"{MY}(?:{DWELLING}|town|city|local|road|corner|terrace|roof|window\w*|front door|bins|dentist"
    r"|doctor|gp|gym|kids? (?:go|are growing|start)|(?:kids?|son|daughter)'s?'? school)\b(?<!place)"
    r"|\b(?:school run|library card|(?:council|property) tax\w*|parking permit|taxpayer|residents?"
    r"|near me|for good|settl(?:ing|ed) in(?:to)?|register(?:ed)? to vote|(?:be|being|am|'m) home"
    r"|(?:bought|closed on|renting) an? \w*(?:house|flat|apartment|condo)|anyone else in)\b"
)
"""What only a resident has or does. It claims the one place that its sentence names."""
PASSING_THROUGH = (
    r"\b(?:(?<!commute )(?<!greetings )from|to|via|than|like|of|between|and|or) (?:the )?$"
)
TRIP = (
    r"\b(?:hotel|airbnb|visit(?:ing|ed)?|vacation|holidays?|conference|layover|trip|flight|flying"
    r"|weekend in)\b"
)
INHABITANT = (
    r"\b(?:[Ww]e|[Uu]s|[Mm]y fellow|(?:[Aa]s|m) a(?: proud)?)"
    r" (?P<people>[A-Z][\w ]{3,20}?(?:ans?|ers?|ites?))\b"
)

OF_A_JOB = (
    r"(?:<colleague>|bosses|supervisor|editor|squad|crew|shifts?|days?|day-to-day|roadmap|interns?"
    r"|reports|students|patients|classroom|all-hands|stand-?up|badge|paycheck|payslip|salary)"
)
AT = r"(?:(?:here|over) )?at "
AN_EMPLOYER: list[Around] = [
    (rf"{MY}{OF_A_JOB} {AT}", ""),
    (rf"\b(?:on (?:the )?(?:staff|payroll|faculty)|(?:full|part)[ -]time|clock\w+ in) {AT}", ""),
    (rf"{SINCE}(?:(?:started|starting|began) (?:{AT}|with )|join(?:ed|ing) )", ""),
    (r"\bi(?:'m| am) (?:at|with) ", r" (?:now|these days)\b"),
    (r"\bi(?:'m| am) now (?:at|with) ", ""),
    (r"\bi(?:'ve| have) been (?:at|with) ", r" (?:for|since) "),
    (rf"\bi (?!\w+ed )\w+ {_words(3)}(?:at|for) ", r" (?:now|these days)\b"),
    (rf"\b(?:complet|celebrat|mark)\w+ {_words(2)}years? (?:at|with) ", ""),
    (
        rf"{MY}(?:fellow )?",
        r" (?:teammates?|colleagues?|co-?workers?|manager|boss|desk|badge|lanyard|paycheck|salary"
        r"|staff \w+|work (?:address|email))\b",
    ),
    (r"\bmy fellow ", r" \w+s\b"),
    (rf"(?:{I_AM}|\b(?:being an?|as an?|us|we) )(?:an? )?(?:[a-z]+ )?", r" (?:employee|staff)"),
    ("", r",? (?:who |which )?(?:pays? (?:me to|my)|(?:employs|hired) me|signs my)\b"),
]
AN_EMPLOYER_IN_CONTEXT: list[Around] = [
    (
        rf"\b(?:here|us|me|week|quarter|season|day|month|year|anniversary|life)"
        rf"(?: yet| ever)? {AT}",
        "",
    ),
    (
        rf"\b(?:we|i)(?:'re|'m| are| am)? {_words(2)}(?:build|ship|do|doing|hir|lead|manag|work)\w*"
        rf"(?: (?!for|with|by)[\w-]+){{0,4}}? {AT}|^{AT}",
        "",
    ),
    ("^", r" (?:gives|lets|offers|is sending|sends) (?:us|me)\b"),
]
"""These name an employer only in a paragraph that speaks of `WORK`."""
WORK = (
    rf"(?:{MY}|\b(?:the|new) ){OF_A_JOB}\b|\b(?:employer|induction|onboarding|promot\w+"
    r"|for a living|at work|we(?:'re| are)? (?:\w+ )?(?:build|ship|hir|us[ei])\w*)\b"
)

OF_EMPLOYMENT = (
    rf"{MY}(?:{OF_A_JOB}(?<!day)(?<!days)|c[et]o|remit|desk|job|role|(?:annual|yearly) review)\b"
    r"|\b(?:onboarding|induction|payroll|new hires|(?:got|been) promoted|c[ao]me aboard"
    r"|(?:us|our) staff|work with (?:me|us)|years? at \S+(?: \S+)? (?:today|this week)"
    r"|i(?:'m| am) (?:responsible for|in charge of|on call))\b"
)
"""What only an employee has or does. It claims the name that its sentence puts `AT_WORK`."""
AT_WORK: list[Around] = [(r"\bat |\bon call for ", "(?!')"), (r"\bon ", " payroll")]

A_TITLE = (
    rf"(?:(?P<named>{MY}(?:title|position|role|job|badge) {_words(2)}(?:is|says|as|reads)"
    r"|\b(?:work(?:ing)?|life) as|\b(?:into|in) (?:the|my)(?= [^,.]{1,40} <job>\b)|^officially"
    rf"|\bi(?:'m| am) now)|(?P<speaking>^(?:speaking )?as)|{I_AM}(?:the)?|(?<!such )\bas|\bbeing) ?"
    r"(?<= )(?P<owner>(?:the|our) \w+'s |the company )?"
)
AFTER_A_TITLE = (
    r" (?:means|keeps|involves|gives|takes|lets|makes|requires|comes|leaves|teaches|has)\b"
)
"""The grammar would take these for a part of the title."""
TRADE = r".*\b(?:developer|engineer|programmer|maintainer|contributor|writer|author|speaker|user)"
"""People with many other titles speak "as a web developer"."""
NO_JOB = r"\b(?:unofficial|honorary|resident|de facto|self-appointed)\b|(?<!product) owner$"
NOT_THE_AUTHOR = r"\b(?:us(?:e|es|ed|ing)|lov\w+|treat\w*|serv\w+|known|about) (?:[^ ]+ ){0,4}$"
"""Before "as": "I use Commit as a visual editor"."""
AUTHOR = r"\b(?:i|my|me|we|our)\b"

OWN = rf"\b(?:my|our|since|now that)\b|{I_AM}"
"""A cue that opens so is taken for granted, even in a question or after another clause."""
HERE = r"here (?:at|in) "
CLAUSE = r", |; |: |\b(?:and|but|because|so|that|which|since) "
ANOTHERS = r"\b(?:him|her|his|them|their|your|those|folks|people|\w+yone|used to|<relation>)\b"
NOT_NOW = r",? (?:(?!ha(?:s|ve) |just |get )\w+ ){0,2}(?:<was>|\w+[^e\W]ed|you|he|she|they|would)\b"
LONG_AGO = (
    r"\b(?:(?:years?|months|decades?) (?:ago|later|earlier)|(?:19|20)\d\d|back (?:then|in|when)"
    r"|once|used to|when (?:i|we)|memor(?:y|ies)|remember|at the time|as a (?:kid|child|student))\b"
)
"""Without one of these, a short post tells of what has just happened."""
LATELY = r"\b(?:today|tonight|last night|yesterday|this (?:morning|afternoon|week)|again)\b"
"""What happened so lately still says where its author is."""
GIVEN = r"^.*\b(?:(?:asks?|asking|questions about) (?:me )?(?:what|how|why)|now that|of us who)\b"
"""What follows these is taken for granted, whatever stands before them."""
