"""Removing secrets from text that a program printed or a person pasted."""

import re
from collections.abc import Mapping
from itertools import islice

MASK = "[redacted]"
MOST_REPEATED = 200

SECRET_WORD = (
    r"(?:pass(?:word|wd|phrase)|(?<![a-z])p(?:ass|wd)|secret|(?<!expected )token|credentials?"
    r"|(?:api|access|private|secret|signing|encryption|account|license|auth)[_ -]?key|_auth"
    r"|(?<!sort)(?<!primary)(?<!foreign)(?<!cache)(?<!partition)_key)"
)
SECRET_NAME = rf"{SECRET_WORD}(?:[_-](?:id|base|value|prod|live|dev|test|\d+))?"
# A value in code that names another thing, and so gives nothing away.
NOT_A_VALUE = (
    r"(?!(?:none|null|nil|true|false|undefined|str|string|int|bytes|bool|number)\b"
    r"|[a-z_][\w.]{0,60}[(\[]|\$[{(]|\[redacted\])"
)
# A sentence goes on after the colon, as in `Password: must be hashed`.
NOT_PROSE = (
    r"(?!(?<= )(?:an?|the|it|is|are|we|must|should|never|always|only|not|use|keep|do|don't) \w)"
)

# In each pattern the group `secret` is masked. Every repeat is bounded or cannot overlap.
KEY_BLOCK = (
    r"(?s)(?P<secret>-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
    r".*?(?:-----END [A-Z ]{0,50}-----|\Z))"
)
# Tokens that their issuers give a prefix.
ISSUED = (
    r"(?<![\w-])(?P<secret>(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|sk-|[srp]k_live_"
    r"|[srp]k_test_|whsec_|pypi-|AIza|ya29\.|dop_v1_|shpat_)[\w-]{16,}"
    r"|(?:npm|hf|brain)_[A-Za-z0-9]{30,}|(?:AKIA|ASIA)[0-9A-Z]{16}|SG\.[\w-]{16,}\.[\w-]{16,}"
    r"|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"
)
# Values that only the words around them give away.
LABELLED = (
    r"://[^\s:/@]{0,200}:(?!\d{1,5}/)(?P<secret>[^\s\"']{1,300})@",
    r"://(?P<secret>[\w-]{20,200})@",
    r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<secret>[\w/-]+)",
    rf"(?i)(?:authorization|cookie)[\"']?[ \t]{{0,9}}[:=][ \t]{{0,9}}+{NOT_PROSE}[\"']?"
    r"(?P<secret>[^\r\n\"']+)",
    r"(?i)\bbearer (?P<secret>(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,})",
    r"(?i)[?&](?:sig|signature|x-amz-signature|key|auth)=(?P<secret>[^\s&\"']+)",
    rf"(?i){SECRET_NAME}[\"'\]]{{0,2}}(?:: ?&?\w{{1,12}}| string)?[ \t]{{0,20}}"
    r"(?:[:=!]={0,2}|=>)[ \t]{0,20}[bfr]?(?P<quote>[\"'`])(?P<secret>[^\r\n]{1,4000}?)(?P=quote)",
    rf"(?i){SECRET_NAME}[\"']?(?:=|:[ \t]{{0,20}}|[ \t]{{1,20}}=[ \t]{{1,20}}){NOT_A_VALUE}"
    rf"{NOT_PROSE}"
    r"(?P<secret>[^\s\"'`=:,;)][^\s\"'`]{3,})",
    rf"(?i){SECRET_NAME}(?:\*\*:|:\*\*) {NOT_PROSE}`?(?P<secret>[^\s`]{{4,}})",
    rf"(?i)(?<!\S)--[a-z-]{{0,30}}{SECRET_WORD} [\"']?(?P<secret>[^\s\"'-][^\s\"']*)",
    r"(?<!\S)(?:-u|--user) [\"']?[\w.@-]{1,100}:(?P<secret>[^\s\"']+)",
    r"\b(?:mysql\w{0,5}|mariadb|sshpass)\b[^\n]{0,200}? -p(?P<secret>[^\s\"']+)",
    rf"(?i){SECRET_NAME}>(?P<secret>[^<>\r\n]{{1,400}})</",
    r"(?i)(?:set|with)_?(?:password|secret|token|api_?key)\([\"'](?P<secret>[^\r\n\"']+)",
    rf"(?i)[\"'](?P<secret>[^\s\"']{{1,200}})[\"'] [=!]==? [\w.]{{0,40}}{SECRET_WORD}\b",
    r"(?i)\bkey\b[^\r\n=]{0,12}[:=] ?[\"']?(?P<secret>[\da-f]{32,})",
    rf"(?i){SECRET_WORD} (?:is |was )?(?!(?:sha|base|argon|utf|ed|[hr]s)-?\d{{1,5}}(?:id)?\b)"
    r"[\"'`]?(?P<secret>(?=[^\s\d]{0,40}\d)[^\s\"'`]{6,})",
)
LONG_RUN = r"[A-Za-z0-9+/_-]{32,}={0,2}"


def redact(text: str) -> str:
    """The text with keys, tokens and passwords masked. Redact first, and shorten afterwards."""
    found: list[str] = []

    def mask(match: re.Match[str]) -> str:
        found.append(match["secret"])
        start, end = match.span("secret")
        return match.string[match.start() : start] + MASK + match.string[end : match.end()]

    for pattern in (KEY_BLOCK, ISSUED, *LABELLED):
        text = re.sub(pattern, mask, text)
    # A traceback names a secret in one line and repeats it bare in another.
    distinctive = (one for one in dict.fromkeys(found) if len(one) > 5 and re.search(r"\d", one))
    for secret in islice(distinctive, MOST_REPEATED):
        text = text.replace(secret, MASK)
    return re.sub(LONG_RUN, lambda run: MASK if is_random(run[0]) else run[0], text)


def without_values(text: str, environment: Mapping[str, str]) -> str:
    """The text without the values of variables such as `DB_PASSWORD`, whatever they look like."""
    for name, value in environment.items():
        is_secret = re.search(rf"(?i){SECRET_NAME}$", name) and not value.startswith("/")
        if is_secret and len(value) > 5:
            text = text.replace(value, MASK)
    return text


def is_random(run: str) -> bool:
    """Names and paths are made of words; a key changes case every two or three characters."""
    pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", run)
    is_mixed = all(re.search(kind, run) for kind in ("[a-z]", "[A-Z]", r"\d"))
    return is_mixed and sum(map(len, pieces)) < 2.9 * len(pieces)
