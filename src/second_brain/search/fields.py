"""How a note is laid out in tantivy."""

import json
from collections.abc import Iterator, Sequence
from datetime import date

import tantivy
from tantivy import Occur, Query, Schema, SchemaBuilder

from second_brain.search.languages import language_of
from second_brain.search.terms import analyse
from second_brain.storage.ids import digest
from second_brain.vault.note import Note
from second_brain.vault.places import PROJECT, TEAM, last_part, name_key

Filters = list[tuple[Occur, Query]]
Fields = dict[str, object]
TEXT_FIELDS = ("names", "tags", "body")
LONGEST_MARK = 1_000
DECODER = json.JSONDecoder()


def _schema() -> Schema:
    builder = SchemaBuilder()
    # Text arrives as terms, and is stored so: ranking reads it without analysing it again.
    for name in TEXT_FIELDS:
        builder.add_text_field(name, stored=True, tokenizer_name="whitespace")
    builder.add_text_field("path", stored=True, tokenizer_name="raw", index_option="basic")
    # `folder NUL name NUL stamp`: the index is its own record of what it holds.
    builder.add_text_field("stamp", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("marks", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("day", stored=True, fast=True)
    builder.add_unsigned_field("length", fast=True)
    builder.add_integer_field("content", stored=True, indexed=True, fast=True)
    builder.add_bytes_field("note", stored=True)
    return builder.build()


SCHEMA = _schema()


def to_document(fields: Fields) -> tantivy.Document:
    return tantivy.Document.from_dict(fields, SCHEMA)


def fields_of(note: Note, stamp: str) -> Fields:
    from second_brain.vault.syntax import mentioned_names

    names = [note.title, *note.aliases]
    folder, _, file_name = note.path.rpartition("/")
    text = note.searched_text
    language = language_of(note.text)
    marks = {
        f"place:{name_key(note.place)}",
        f"title:{name_key(note.title)}",
        f"language:{language}",
    }
    if not note.document_id and not note.path.startswith((f"{PROJECT}:", f"{TEAM}:")):
        names.append(file_name.rpartition(".")[0])
        marks.add(f"file:{last_part(note.path)}")
        marks.update(f"alias:{name_key(alias)}" for alias in note.aliases)
        marks.update(f"link:{name}" for name in mentioned_names(text))
    if note.is_draft:
        marks.add("is:draft")
    if note.is_past:
        marks.add("is:past")
    subjects: list[str] = []
    if note.kind or note.supersedes or note.may_replace:
        marks.update(_succession_marks(note))
        subjects = _subjects(note) if note.kind else []
    for tag in note.tags:
        parts = name_key(tag[:LONGEST_MARK]).split("/")
        marks.update(f"tag:{'/'.join(parts[: depth + 1])}" for depth in range(len(parts)))
    names = list(dict.fromkeys(analyse(name, language) for name in dict.fromkeys(names)))
    marks.update(f"name:{name}" for name in names)
    body = analyse(text, language)
    return {
        "names": "\n".join(names),
        "tags": analyse("\n".join([*note.tags, *subjects]), language),
        "body": body,
        "path": note.path,
        "stamp": f"{folder}/\0{file_name}\0{stamp}",
        "marks": [mark[:LONGEST_MARK] for mark in marks],
        "day": date.fromisoformat(note.date).toordinal() if note.date else 0,
        "length": len(body),
        "content": content_key(note),
        "note": json.dumps(note).encode(),
    }


def _succession_marks(note: Note) -> Iterator[str]:
    from second_brain.vault.memory_note import target_of

    if note.kind or note.supersedes:
        yield "is:standing"
    if note.kind:
        yield "is:memory"
    for field in ("supersedes", "may_replace"):
        yield from (f"{field}:{last_part(target_of(one))}" for one in getattr(note, field))


def _subjects(memory: Note) -> list[str]:
    """That "we moved to Hetzner" is about hosting, neither its words nor the encoder can tell."""
    from second_brain.vault.subjects import choices_in

    return [subject for subject, named in choices_in(memory.text[:2000]).items() if named]


def content_key(note: Note) -> int:
    """Equal for notes that the encoder would read alike, and never zero."""
    read = "\0".join([note.title, note.searched_text, *note.aliases, *note.tags])
    return int(digest(read.encode(errors="replace"))[:15], 16) + 1


def to_note(document: tantivy.Document) -> Note:
    return Note(*DECODER.raw_decode(document["note"][0].decode())[0])


def marked(kind: str, value: str) -> Query:
    """Entries with an exact mark, such as `marked("tag", "work")`."""
    mark = f"{kind}:{value}"[:LONGEST_MARK].encode(errors="replace").decode()
    return Query.term_query(SCHEMA, "marks", mark, "basic")


MEMORIES = marked("is", "memory")


def phrase(terms: list[str]) -> Query:
    """Entries that hold these terms in a row."""
    in_fields = [
        Query.phrase_query(SCHEMA, field, [*terms])
        if len(terms) > 1
        else Query.term_query(SCHEMA, field, terms[0])
        for field in TEXT_FIELDS
    ]
    return Query.boolean_query([(Occur.Should, query) for query in in_fields])


def at_paths(*paths: str) -> Query:
    return Query.term_set_query(SCHEMA, "path", list(paths))


def with_content(keys: Sequence[int]) -> Query:
    # A set query on a fast field would read every note's key.
    each = (Query.term_query(SCHEMA, "content", key, "basic") for key in keys)
    return Query.boolean_query([(Occur.Should, query) for query in each])


def narrowed(query: Query, filters: Filters) -> Query:
    """Filters add nothing to the score."""
    silent = [(occur, Query.const_score_query(one, 0.0)) for occur, one in filters]
    return Query.boolean_query([(Occur.Must, query), *silent]) if filters else query
