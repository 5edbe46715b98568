"""Every parser that we wrote, each with a sound input for `benchmarks.fuzz` to damage."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from second_brain.ingest import store
from second_brain.ingest.parsing import ParsedFile
from second_brain.ingest.uploads import Upload
from second_brain.profile import lines, user_profile
from second_brain.profile.reading import answers
from second_brain.project import build_errors, entry_files, lessons
from second_brain.readers.archive import open_archive
from second_brain.readers.linkedin.little_text import little_to_text
from second_brain.readers.registry import format_of
from second_brain.search import question, vector_file
from second_brain.storage import ledger
from second_brain.storage.home import Home
from second_brain.storage.settings import load_settings
from second_brain.text import credentials, passages, redaction, sentences
from second_brain.text.dates import parse_time
from second_brain.text.decoding import decode
from second_brain.text.front_matter import split_front_matter
from second_brain.text.markup import html_to_text
from second_brain.vault import reading, statements, subjects, syntax

ROOT = Path(__file__).parents[2]
SAMPLES, EXPORTS = Path(__file__).with_name("samples"), ROOT / "data" / "sample"
POST = (SAMPLES / "2024-03-05-post.md").read_bytes()
SMALL_BYTES = 1500
SITE_SETTINGS = {
    "hugo.toml": b"ignoreFiles = ['a$']\ncascade = [{draft = true, _target = {path = '{/a,b}'}}]",
    "config.toml": b"base_url = '/'\nignored_content = ['*.{a,b}', '**/c/*']",
    "_config.yml": b"exclude: [a/*]\ndefaults:\n- scope: {path: a}\n  values: {published: false}",
    "_quarto.yml": b"project: {render: ['*.md', '!a/']}\nwebsite: {drafts: [b.md]}",
    "pelicanconf.py": b"PATH = 'content'\nDEFAULT_METADATA = dict(status='draft', a={'b': [1]})",
    ".eleventy.js": b"c.ignores.add('a/**') // b\nreturn {dir: {input: 'content'}} /* c */",
    "docusaurus.config.js": b"blog: {path: 'content', include: ['*.(md|mdx)'], feed: {a: `b`}}",
    ".gitignore": b"# a\n/b/**/c*\n!d[a-z].md\n",
}
PROSE = (
    b'No, don\'t use npm: we use pnpm instead of yarn. Dr. Lind (see a.b/c) said "so"!\n'
    b"- password = hunter2, at https://ada:pw@example.com/?token=a1B2 since last March.\n"
)
ANSWER = (
    b'<think>a</think>```json\n{"n": 1, "slot": "employer", "value": "Tern", "event": "starts",'
    b' "quote": "I \\"joined\\" Tern", "flags": ["a"],}\n{"nothing": [2, "3"]}\n```'
)
PAGE = (
    "## Static\n- **Role:** A\\_b&#10; · active since 2024-03-05 · first seen 2024-03-05"
    " · last seen 2024-03-05 · evidence 1 · human · `fact_1`\n"
).encode()
BUILD_LOG = b'a.py:1:2: error: b [c]\n  File "a.py", line 3, in d\n\x1b[31mValueError\x1b[0m: e\n'
DIMENSIONS = 64


class Target(NamedTuple):
    name: str
    original: bytes
    parse: Callable[[bytes], object]
    """It may raise BrainError, and nothing else."""


def targets(folder: Path) -> list[Target]:
    """`folder` is for the files that they write."""
    return [*_imports(folder), *_stored(folder), *_texts()]


def _imports(folder: Path) -> Iterator[Target]:
    def target(name: str, data: bytes, others: dict[str, bytes] | None = None) -> Target:
        top = folder / f"import {name}"
        for other, content in {name: data, **(others or {})}.items():
            (top / other).parent.mkdir(parents=True, exist_ok=True)
            (top / other).write_bytes(content)
        return Target(name, data, _saved(top / name, lambda: _import(top)))

    samples = {path.name: path.read_bytes() for path in sorted(SAMPLES.iterdir())}
    for path in (*sorted(EXPORTS.rglob("*.csv")), *EXPORTS.rglob("*.json")):
        data = path.read_bytes()
        samples[path.name] = data[:SMALL_BYTES] if path.name == "Shares.csv" else data
    samples["analytics.xlsx"] = min(EXPORTS.rglob("*.xlsx")).read_bytes()
    samples["repo.car"] = (ROOT / "tests" / "readers" / "bluesky" / "first.car").read_bytes()
    samples["export.zip"] = _zipped({"a.md": POST, "b/b.zip": _zipped({"b.md": POST})})
    articles = {name: samples[name] for name in ("article.js", "article-metadata.js")}
    beside = dict.fromkeys(articles, articles) | {"posts.csv": {"posts/1.ferries.html": b"<p>A"}}
    for name, data in samples.items():
        yield target(name, data, beside.get(name))
    for name, data in SITE_SETTINGS.items():
        yield target(name, data, {"content/2024-03-05-a.md": b"A."})
    loader = b"glob({pattern: ['**/[^_]*.{md,mdx}', '!a/**'], base: './src/blog'})"
    yield target("src/content.config.ts", loader, {"astro.config.mjs": b"", "src/blog/a.md": b"A"})
    stream = b'["blog/a.md", 3]\nabc["blog/b c.zip", 2]\nPK["d.csv", 0]\n'
    yield Target("upload", stream, lambda data: _upload(folder / "uploads", data))


def _stored(folder: Path) -> Iterator[Target]:
    home, note, vectors = Home(folder / "brain"), folder / "note.md", folder / "vectors"
    home.ledger.mkdir(parents=True)
    (written,) = (ROOT / "tests" / "second_format" / "brain" / "ledger").iterdir()
    entries = written.read_bytes().splitlines(keepends=True)
    kinds = {line.partition(b'"type"')[2].partition(b",")[0]: line for line in entries}
    read = _saved(home.ledger / "a.jsonl", lambda: list(map(ledger.as_json, ledger.read(home))))
    yield Target("ledger", b"".join(line for line in kinds.values() if len(line) < 600), read)
    settings = b'format = 1\n[ages]\nrole = {aging = 1, stale = 2}\n[owner]\nnames = ["Ada"]\n'
    yield Target("brain.toml", settings, _saved(home.settings, lambda: load_settings(home)))
    yield Target("note", POST, _saved(note, lambda: _note(note)))
    some = np.random.default_rng(1).standard_normal((3, DIMENSIONS)).astype(np.float32)
    rows = vector_file.rows_of({1: ["a", "b"], 2: ["c"]}, some)
    yield Target("vectors", rows.tobytes(), _saved(vectors, lambda: _vectors(vectors, rows)))


def _texts() -> Iterator[Target]:
    parsers: dict[str, tuple[bytes, Callable[[str], object]]] = {
        "html": ((SAMPLES / "linkedin.html").read_bytes(), html_to_text),
        "front-matter": (POST[:120], split_front_matter),
        "date": (b"5 Mar 2024 10:00 PM EST", _date),
        "linkedin-text": (rb"@[Ada](urn:li:person:1) {hashtag|\#|a} \(b\)", little_to_text),
        "user-profile": (b"- **Name:** [A](b)\n## Skills\n- b (c), d\n", user_profile.parse),
        "profile-page": (PAGE, lambda text: [e["value"].encode() for e in lines.edits(text, [])]),
        "answer": (ANSWER, answers.parse),
        "query": (b'"a phrase" tag:b -c what did I write in March 2024?', question.parse),
        "sentences": (PROSE, lambda text: (sentences.marks(text), passages.passages(text))),
        "secrets": (PROSE, lambda t: (redaction.redact(t), credentials.without_credentials(t))),
        "memory": (PROSE, lambda t: (statements.statement_of(t), subjects.choices_in(t))),
        "correction": (PROSE, lessons.lesson_in),
        "project-entries": (
            b"## Use pnpm\n" + PROSE + POST,
            lambda text: entry_files.entries_of("a.md", text),
        ),
        "build-log": (BUILD_LOG, lambda text: build_errors.errors_in(build_errors.plain(text))),
    }
    for name, (original, parse) in parsers.items():
        yield Target(name, original, lambda data, parse=parse: parse(decode(data)))


def _saved(path: Path, read: Callable[[], object]) -> Callable[[bytes], object]:
    def parse(data: bytes) -> object:
        path.write_bytes(data)
        return read()

    return parse


def _zipped(members: dict[str, bytes]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _import(path: Path) -> list[object]:
    with open_archive(path) as archive:
        return [
            store.encode(record)
            for file in archive.files
            if (export_format := format_of(file, archive))
            for records in ParsedFile(file, archive, export_format).records()
            for record in records
        ]


def _upload(folder: Path, stream: bytes) -> list[str]:
    upload = Upload(folder)
    try:
        for start in range(0, len(stream), 1000):
            upload.write(stream[start : start + 1000])
        return upload.finish()
    finally:
        upload.discard()


def _note(path: Path) -> object:
    note = reading.read_note(path, "wiki/a.md", "wiki")
    return syntax.links_in(note.text, note.properties), syntax.anchors_in(note.text)


def _vectors(path: Path, rows: vector_file.Rows) -> object:
    found, keys = vector_file.VectorFile(path, DIMENSIONS), np.array([1, 2, 3])
    query = np.ones(DIMENSIONS, np.float32)
    scores = vector_file.similarities(np.concatenate([found.near(query), found.of(keys)]), query)
    found.holds(keys), found.others(keys)
    found.append(rows)
    return len(scores)


def _date(text: str) -> object:
    with suppress(ValueError):  # its callers say which field it was
        return parse_time(text)
    return None
