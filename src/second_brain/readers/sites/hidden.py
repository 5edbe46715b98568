"""The names and attributes by which an author marks a part of a post as not for the public."""

import re

from second_brain.text.markup import is_hidden

PRIVATE_NAME = re.compile(
    r"(?:^|[-_/.])(?:comment|hidden|hide|private|secret|draft|ignore|unpublished|redact(?:ed)?"
    r"|encrypt(?:ed|or)?|password|protect(?:ed)?|paywall|premium|members?|subscribers?)"
    r"(?:$|[-_/.]|content|block|section|note|only)",
    re.IGNORECASE,
)
ATTRIBUTE = re.compile(r"""([.#]?[\w:-]++)(?:=(?:"([^"]*+)"|'([^']*+)'|([^\s}]*+)))?""")
WEB_FORMATS = ("html", "html4", "html5", "html:js")


def is_private_name(name: str) -> bool:
    """Whether a shortcode, directive, callout or component of this name keeps its content back."""
    return bool(PRIVATE_NAME.search(name))


def attributes_of(written: str) -> dict[str, str]:
    """`{.a .b key="value"}`, with its classes together under `class`."""
    found = {key: "".join(values) for key, *values in ATTRIBUTE.findall(written.lstrip("{: "))}
    classes = [key[1:] for key in found if key.startswith(".")]
    return found | {"class": " ".join([*classes, found.get("class", "")])}


def hides(attributes: dict[str, str]) -> bool:
    """Whether these attributes keep something off the web page, or may do so."""
    classes = attributes["class"].split()
    if "content-hidden" in classes or "content-visible" in classes:
        # Quarto's conditions must all hold. Those on profiles and metadata cannot be known.
        conditions = [
            (value in WEB_FORMATS) == key.startswith("when") if key.endswith("-format") else None
            for key, value in attributes.items()
            if key.startswith(("when-", "unless-"))
        ]
        return False not in conditions if "content-hidden" in classes else not all(conditions)
    return (
        is_hidden(attributes)
        or attributes.get("visibility") == "hidden"
        or any(name != "hidden" and PRIVATE_NAME.fullmatch(name) for name in classes)
    )
