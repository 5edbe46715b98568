"""XML as text that is safe to parse.

Entities are never expanded: a few lines of them can fill memory or read other files.
"""

import codecs
import json
import re
from contextlib import suppress

from second_brain.errors import BrainError
from second_brain.text.decoding import STRAY_BYTES

ENTITY = "<!ENTITY"
FIRST_ELEMENT = re.compile(r"<[A-Za-z]")
DECLARATION = re.compile(r"\A<\?xml\s[^<>]*>")
DECLARED = re.compile(rb"""\s*<\?xml\s[^<>]*?encoding\s*=\s*["']([\w.:-]+)""")
# Servers and editors give these names to UTF-8 and Windows-1252 alike.
SAYS_NOTHING = ("ascii", "iso8859-1", "cp1252", "utf-16")
# Pasted text brings control characters, which XML forbids.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_text(data: bytes, charset: str | None = None) -> str:
    """XML that declares no encoding and no entity. One that a post only quotes stays as text."""
    xml = DECLARATION.sub("", FORBIDDEN.sub("", _decode(data, charset)).lstrip()).lstrip()
    root = FIRST_ELEMENT.search(xml)
    if ENTITY in xml[: root.start() if root else None]:
        raise BrainError("it declares XML entities, which are never expanded; remove its DOCTYPE")
    return xml.replace(ENTITY, "&lt;!ENTITY")


def _decode(data: bytes, charset: str | None) -> str:
    """In the order of RFC 7303: a byte order mark, the HTTP charset, the XML declaration."""
    marked, declared = json.detect_encoding(data), DECLARED.match(data[:1000])
    named = (charset, declared[1].decode() if declared else None) if marked == "utf-8" else ()
    for name in filter(None, named):
        with suppress(LookupError, ValueError):
            if (codec := codecs.lookup(name).name) not in SAYS_NOTHING:
                return data.decode("gb18030" if codec == "gb2312" else codec)
    return data.decode(marked, STRAY_BYTES)
