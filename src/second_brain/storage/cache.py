"""Files that keep a result for as long as its inputs stay the same. Imports nothing heavy.

`inputs` is any value with a stable `repr`, taken before the inputs are read: usually a
`fingerprint` of files, and `release.code_signature()` where the result depends on the code. A file
that is missing, damaged or made from other inputs reads as None.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from second_brain.storage import files
from second_brain.storage.ids import digest


def read(path: Path, inputs: object) -> bytes | None:
    with suppress(OSError):
        header, _, content = path.read_bytes().partition(b"\n")
        if header == _header(inputs, content):
            return content
    return None


def write(path: Path, inputs: object, content: bytes) -> None:
    with suppress(OSError):  # a full or read-only disk is no reason not to answer
        files.write(path, _header(inputs, content) + b"\n" + content)


def read_json(path: Path, inputs: object) -> Any:
    content = read(path, inputs)
    return None if content is None else json.loads(content)


def write_json(path: Path, inputs: object, value: object) -> None:
    write(path, inputs, json.dumps(value).encode())


def fingerprint(*paths: Path) -> list[tuple[str, int, int, int]]:
    """Changes when any file at or under the paths does."""
    return with_ctime(files.signature(*paths))


def with_ctime(listed: files.Signature) -> list[tuple[str, int, int, int]]:
    """An edit can keep a file's size, and `cp -p` or `unzip` its time. Nothing keeps its ctime."""
    found = []
    for name, size, modified in listed:
        with suppress(OSError):
            found.append((name, size, modified, os.stat(name).st_ctime_ns))  # noqa: PTH116
    return found


def _header(inputs: object, content: bytes) -> bytes:
    return f"{digest(ascii(inputs).encode())} {crc32(content)}".encode()
