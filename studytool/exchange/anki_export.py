"""Writing an Anki package."""

import io
import itertools
import json
import re
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import genanki

from studytool.content.note import Note
from studytool.errors import UserError
from studytool.exchange.anki_fields import fields_of
from studytool.exchange.anki_media import Media
from studytool.exchange.export_record import ExportRecord
from studytool.exchange.note_types import NOTE_TYPES, type_of
from studytool.files import write_atomically
from studytool.progress import tracked
from studytool.store.catalogue import EVERYTHING, Scope
from studytool.store.collection import Collection


@dataclass
class Exported:
    notes: int
    cards: int
    skipped: list[str]


def export_package(collection: Collection, path: Path, scope: Scope = EVERYTHING) -> Exported:
    record, result = ExportRecord(collection), Exported(0, 0, [])
    notes = list(collection.catalogue.notes(scope))
    decks, media = _subdecks(collection), Media(collection)
    with closing(sqlite3.connect(":memory:")) as db:
        cursor, ids = db.cursor(), itertools.count(collection.now())
        used = {decks[_place(note)] for note in notes}
        genanki.Package(sorted(used, key=lambda deck: deck.name)).write_to_db(cursor, 0, ids)
        for position, note in enumerate(tracked(notes, "Exporting"), 1):
            try:
                fields, tags = media.attached(note, fields_of(note)), list(_tags(note))
            except UserError as error:
                result.skipped.append(f"{note.id} was left out: {error}")
                continue
            # Anki cannot turn a note into another type, so a change of kind makes a new note.
            names = [f"{name}#{type_of(note)}" for name in (*note.was, note.id)]
            guid, modified = record.stamp(names[-1], [fields, tags], names[:-1])
            written = genanki.Note(
                NOTE_TYPES[type_of(note)], fields, None, tags, guid, due=position
            )
            written.cards = [genanki.Card(card.number - 1) for card in note.cards]
            written.write_to_db(cursor, modified, decks[_place(note)].deck_id, ids)
            result.notes += 1
            result.cards += len(written.cards)
        _write_note_types(db, record)
        db.commit()
        package = _zipped(db.serialize(), media.files)
    # Recorded first: a time that never reaches Anki does no harm, but an unrecorded one would.
    record.save()
    write_atomically(path, package)
    return result


def _place(note: Note) -> tuple[str, str, bool]:
    return note.deck, note.topic, note.is_beyond


def _subdecks(collection: Collection) -> dict[tuple[str, str, bool], genanki.Deck]:
    """Anki takes new cards from subdecks by name, so a file's leading number is carried over."""
    decks = {}
    for note in collection.catalogue.notes():
        if _place(note) not in decks:
            number = re.match(r"\d+(?=[-_ ])", Path(note.path).name)
            lead = f"{number[0]} " if number and not note.topic.startswith(number[0]) else ""
            name = f"{note.deck}::{'beyond the notes::' if note.is_beyond else lead}{note.topic}"
            decks[_place(note)] = genanki.Deck(2**32 + crc32(name.encode()), name)
    return decks


def _tags(note: Note) -> Iterator[str]:
    kind = ["problem"] if note.kind == "skill" else []
    for tag in ["studytool", f"{note.deck}::{note.topic}", *kind, *note.tags]:
        yield "_".join(tag.split())


def _write_note_types(db: sqlite3.Connection, record: ExportRecord) -> None:
    """Each with its own modification time, which genanki would take from the whole package."""
    types = {}
    for kind, model in NOTE_TYPES.items():
        content = [model.css, [(side["qfmt"], side["afmt"]) for side in model.templates]]
        types[model.model_id] = model.to_json(record.stamp(f"#{kind}", content).modified, 1)
    db.execute("UPDATE col SET models = ?", (json.dumps(types),))


def _zipped(database: bytes, media: dict[str, Path]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("collection.anki2", database)
        package.writestr("media", json.dumps(dict(enumerate(media))))
        for number, image in enumerate(media.values()):
            package.writestr(str(number), image.read_bytes(), zipfile.ZIP_STORED)
    return buffer.getvalue()
