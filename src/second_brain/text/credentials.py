"""Finding keys and passwords in notes.

The patterns are those of `redaction`, which masks whatever is in doubt. That suits a program's
output. A note is full of links, ids and examples, so here the value must look the part too.
"""

import re
from collections.abc import Iterator

from second_brain.text.redaction import ISSUED, LABELLED, LONG_RUN, MASK, is_random

ALLOWED = "not a secret"
"""A line that says this is left alone."""
REDACTED = f"What looked like a key or password was saved as {MASK}."
CONTEXT = 60

# Only lines with one of these are tried against LABELLED, which is slow.
LABEL = (
    r"pass|pwd|secret|token|credential|key|auth|cookie|bearer|[?&]sig|signature=|mysql|mariadb"
    r"|hooks|-u |--user|://\S{1,500}@"
)
# Ends with the key's own lines, so a header that is only mentioned takes no text with it.
KEY_BLOCK = (
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:\s{1,9}[A-Z][\w-]{1,20}: .{1,80}){0,3}"
    r"(?:(?:(?:[\s>]|\\n){1,40}+[A-Za-z0-9+/=]{1,4000}+){1,400}+(?:[\s>]|\\n){1,40}+"
    r"-----END [A-Z ]{0,50}-----|(?:(?:[\s>]|\\n){1,40}+[A-Za-z0-9+/=]{16,})+)"
)
# A slug such as sk-learn-for-beginners, a key made to be published, or a shop's tracking code.
NOT_ISSUED = r"(?:sk|pypi|xapp)(?:-(?:[a-z]{1,14}\d{0,2}|\d{1,4}))+$|pk_|eyJ[\w-]*\.(?!eyJ)"
PLACEHOLDER = (
    r"(?i)^(?:\w+ )?[<$%{\[(&*]|^https?:"
    r"|^(?:\w+\.)?env(?:iron)?\b|^(?:/[a-z]+){2}|\.\.\.|…|\*\*\*|\$\{|\{\{|\[redacted\]"
    r"|^(?:your|my|some|example|dummy|fake)[_ -]|^(?:dummy|change_?me|x+$|password$)"
)
# A link that is made to be handed out, a public key, or the verb "pass".
NOT_A_LABEL = r"(?i)(?:[?&]pwd|alt=media&token|public_?key\w*)=$|(?<!-)pass [\"'`]?$"
PASSWORD_LABEL = r"(?i:pass(?:word|wd|phrase))[\"'*]{0,2} ?[:=]\*{0,2} ?[\"'`]?$|://[^\s/]*:$"
VARIABLE = r"[A-Z]{3}=[\"']?$"
KEY_WORD = r"(?i)(?<!public )(?<![a-z])(?:key|token|secret|password)\b[^/]*$"


def without_credentials(text: str) -> str:
    """The text with its keys, tokens and passwords masked."""
    pieces, done = [], 0
    for start, end in sorted(_spans(text)):
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def line_with_credential(text: str) -> int | None:
    """The number of a line that holds a key, token or password."""
    span = next(_spans(text), None)
    return text.count("\n", 0, span[0]) + 1 if span else None


def _spans(text: str) -> Iterator[tuple[int, int]]:
    if "PRIVATE KEY" in text:
        yield from (match.span() for match in re.finditer(KEY_BLOCK, text))
    offset, issued, label = 0, re.compile(ISSUED), re.compile(LABEL)
    for line in text.split("\n"):
        if ALLOWED not in (lowered := line.lower()):
            found = [m.span() for m in issued.finditer(line) if not re.match(NOT_ISSUED, m[0])]
            found += _labelled(line) if label.search(lowered) else []
            yield from ((offset + start, offset + end) for start, end in found)
        offset += len(line) + 1


def _labelled(line: str) -> Iterator[tuple[int, int]]:
    for pattern in LABELLED:
        for match in re.finditer(pattern, line):
            start, end = match.span("secret")
            before, after = line[max(0, start - CONTEXT) : start], line[end : end + CONTEXT]
            if _is_credential(value := match["secret"].rstrip(".,;)"), before, after):
                yield start, start + len(value)
    for run in re.finditer(LONG_RUN, line):
        before = line[max(0, run.start() - CONTEXT) : run.start()]
        is_apart = before[-1:] in " \t\"'`=" and not run[0].startswith(("AAAA", "sha", "/"))
        if is_apart and re.search(KEY_WORD, before) and is_random(run[0]):
            yield run.span()


def _is_credential(value: str, before: str, after: str) -> bool:
    if re.search(PLACEHOLDER, value) or re.search(NOT_A_LABEL, before):
        return False
    word = max(value.split(), key=len, default="")
    is_sentence = bool(re.match(r" \w", after))
    if re.search(PASSWORD_LABEL, before) and not is_sentence:
        return len(value) >= 6
    if re.search(VARIABLE, before) or re.match(r"(?i)(?:basic|bearer) \S+$", value):
        return len(word) >= 8
    has_both = re.search(r"\d", word) and re.search(r"[A-Za-z]", word)
    return bool(has_both) and len(word) >= (8 if re.search("(?i)pass|pwd", before) else 12)
