"""Feed our parsers damaged files for a while: `python -m benchmarks.fuzz --seconds 120`.

A parser may refuse its input, but only with a message, and quickly. Each distinct fault is
printed once, and the input that caused it is saved. With BRAIN_TEST_DATA, small real exports
are damaged too.
"""

import os
import re
import sys
import tarfile
import tempfile
import time
import traceback
import zipfile
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from second_brain.errors import BrainError
from second_brain.ingest.reading import read_file
from second_brain.profile import lines, user_profile
from second_brain.readers.archive import open_archive
from second_brain.readers.registry import format_of
from second_brain.text.dates import parse_time
from second_brain.text.decoding import decode
from second_brain.text.front_matter import split_front_matter
from second_brain.text.markup import html_to_text, markdown_to_text

SAMPLE = Path(__file__).parent.parent / "data" / "sample"
NOW = datetime(2026, 6, 15)
SMALL_BYTES, SLOW_SECONDS = 60_000, 2.0
TOKENS = [
    *(bytes([byte]) for byte in b"\0\n\r\t\"',;|:\\[]{}<>&*#-\xff\xc3"),
    *b"null true -1 1e999 [] {} 99999999999999999999 0001-01-01 9999-12-31T23:59-23:00".split(),
    *rb"\ud800 &#55296; &#0; {% {{< --- +++ ``` <pre> </pre> <template> <table> <svg> <!--".split(),
    *"\ufeff \u2028 \ufdd4 ² ٣ İ ſ 𝐀".encode().split(),
]
VALUE = re.compile(rb'"[^"\n]*"(?!:)|\d+|(?<=: ).+|(?<=>)[^<]+')
EDITS = st.lists(
    st.tuples(
        st.randoms(use_true_random=True),
        st.sampled_from(("insert", "value", "cut", "repeat")),
        st.sampled_from(TOKENS) | st.binary(max_size=4),
    ),
    min_size=1,
    max_size=6,
)
HTML = b"""<html><body><h1><a href="https://example.com/pulse/a">A</a></h1>
<p class="created">Created on 2024-03-04 10:00</p><p class="published">Published on 2024-03-05
10:00</p><div><blockquote><p>Hi</p><pre><code>x</code></pre></blockquote><ul><li>a</ul></div>"""
HEADER = b"---\ntitle: A\ndate: 2024-03-05 10:00 +0100\nauthor: [{name: Ada}]\n---\n{{< a >}} b"
TOML = b'+++\ntitle = "A"\ndate = 2024-03-05T10:00:00Z\n+++\n{% quote %}b{% endquote %}'
PAGE = (
    "## Static\n- **Role:** A\\_b&#10; · active since 2024-03-05 · first seen 2024-03-05"
    " · last seen 2024-03-05 · evidence 1 · human · `fact_1`\n"
).encode()


class Target(NamedTuple):
    name: str
    original: bytes
    parse: Callable[[bytes], object]


def targets(folder: Path) -> list[Target]:
    def on_text(parse: Callable[[str], object]) -> Callable[[bytes], object]:
        return lambda data: repr(parse(decode(data))).encode()

    def imported(name: str, data: bytes) -> Target:
        return Target(name, data, lambda damaged: _import(folder / name, damaged))

    zipped = BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.md", HEADER)
        archive.writestr("Articles/a.html", HTML, zipfile.ZIP_LZMA)
    invented = {"a.md": HEADER, "b.md": TOML, "a.html": HTML, "a.zip": zipped.getvalue()}
    return [
        *(imported(name, data) for name, data in (invented | dict(_exports())).items()),
        Target("html", HTML, on_text(html_to_text)),
        Target("markdown", b"> a\n\n```\nb\n```\n- [c](d)[^1]\n", on_text(markdown_to_text)),
        Target("front-matter", HEADER, on_text(split_front_matter)),
        Target("date", b"5 Mar 2024 10:00 PM EST", on_text(_date)),
        Target("user-profile", b"- **Name:** A\n## Skills\n- b, c\n", on_text(user_profile.parse)),
        Target("profile-page", PAGE, lambda data: _edited_values(decode(data))),
    ]


def _exports() -> Iterator[tuple[str, bytes]]:
    for path in sorted(SAMPLE.rglob("*.*")):
        if path.suffix != ".md":
            yield path.name, path.read_bytes()[:SMALL_BYTES]
    packed = Path(os.environ.get("BRAIN_TEST_DATA", ""), "exports.tar.xz")
    if packed.is_file():
        with tarfile.open(packed) as archive:
            kinds = set()
            for member in archive:
                path = Path(member.name)
                kind = (path.parent, path.suffix if path.suffix == ".html" else path.name)
                if member.size < SMALL_BYTES * 5 and kind not in kinds:
                    kinds.add(kind)
                    if file := archive.extractfile(member):
                        yield member.name.replace("/", "-", 1), file.read()


def _import(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    with open_archive(path) as archive:
        for file in archive.files:
            if export_format := format_of(file, archive):
                with suppress(ValueError):  # a reader's way to refuse a whole file
                    read_file(file, archive, export_format, None, NOW, ())


def _date(text: str) -> None:
    with suppress(ValueError):
        parse_time(text)


def _edited_values(text: str) -> list[bytes]:
    """They go into the ledger, so they must be text that can be stored."""
    return [edit["value"].encode() for edit in lines.edits(text, [])]


def fuzz(target: Target, number: int, examples: int, faults: dict[str, bytes]) -> None:
    @seed(number)
    @settings(
        max_examples=examples,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def attempt(source: st.DataObject) -> None:
        data = target.original
        for rng, kind, token in source.draw(EDITS):
            start = end = rng.randint(0, len(data))
            if kind == "value" and (value := VALUE.search(data, start)):
                start, end = value.span()
            elif kind == "cut":
                end, token = start + rng.randint(1, 40), b""
            data = data[:start] + token * (3000 if kind == "repeat" else 1) + data[end:]
        began = time.process_time()
        try:
            with suppress(BrainError):
                target.parse(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "brain" in frame.filename][-1:] or frames[-1:]
            where = f"{Path(ours[0].filename).name}:{ours[0].lineno}"
            faults.setdefault(f"{type(error).__name__} at {where}", data)
        if time.process_time() - began > SLOW_SECONDS:
            faults.setdefault(f"slow on {target.name}", data)

    attempt()


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    faults: dict[str, bytes] = {}
    spent: Counter[int] = Counter()
    batch, batches = 20, 0
    with tempfile.TemporaryDirectory() as folder:
        listed = targets(Path(folder))
        deadline = time.monotonic() + args.seconds
        while (start := time.monotonic()) < deadline:  # each target gets an equal share of time
            turn = min(range(len(listed)), key=lambda index: spent[index])
            fuzz(listed[turn], args.seed * 1_000_000 + batches, batch, faults)
            spent[turn] += int((time.monotonic() - start) * 1000) + 1
            batches += 1
    print(f"{batch * batches:,} inputs, {len(spent)} targets, {len(faults)} faults")
    kept = Path(tempfile.mkdtemp(prefix="fuzz-")) if faults else Path()
    for number, (fault, data) in enumerate(sorted(faults.items())):
        (kept / str(number)).write_bytes(data)
        print(f"{fault}: {kept / str(number)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
