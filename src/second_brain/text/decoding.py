"""Bytes to text."""

import codecs
import json
import re

STRAY_BYTES = "windows-1252-where-invalid"
"""A codec error handler, for `decode` and `open`: what is not UTF-8 is Windows-1252."""
# A quotation is taken whole, since a letter and a closing mark (ß“, É”) spell UTF-8 by chance.
STRAY = re.compile(
    rb"[\x84\x91\x93\xab][ -~\x85\x92\xa0\xc0\xc1\xc4-\xff]{0,300}[\x92-\x94\xbb]|.", re.DOTALL
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    stray = STRAY.match(error.object, error.start) if error.encoding == "utf-8" else None
    return (stray[0].decode("cp1252", "replace"), stray.end()) if stray else ("\ufffd", error.end)


codecs.register_error(STRAY_BYTES, _as_windows_1252)


def decode(data: bytes) -> str:
    """Text with `\\n` line ends, from UTF-8, Windows-1252, a mix of the two, or UTF-16."""
    text = data.decode(json.detect_encoding(data), STRAY_BYTES)
    return text.replace("\r\n", "\n").replace("\r", "\n")
