"""Bringing the cache up to date with the card files, one changed file at a time."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path

from studytool.content.markup import printable
from studytool.content.note import Note
from studytool.files import stamp_of
from studytool.scheduling.queue import LAST


def outdated(db: sqlite3.Connection, files: Mapping[str, str]) -> dict[str, str | None]:
    """The new stamp of each changed file; None for a file that has gone."""
    known = dict(db.execute("SELECT path, stamp FROM files"))
    current = {printable(path): printable(f"{stamp_of(path)}:{key}") for path, key in files.items()}
    return {
        path: current.get(path) for path in known | current if known.get(path) != current.get(path)
    }


def reindex(db: sqlite3.Connection, files: Mapping[str, str]) -> set[str]:
    """Call inside a transaction. Returns the cards whose former ids may have changed."""
    from studytool.content.loading import load_file  # YAML is not needed on most days

    changes = outdated(db, files)
    touched: set[str] = set()
    for name in changes:
        touched.update(id_ for (id_,) in db.execute("SELECT id FROM notes WHERE path = ?", (name,)))
        for table in ("files", "faults", "notes"):
            db.execute(f"DELETE FROM {table} WHERE path = ?", (name,))
    for path, key in files.items():
        if stamp := changes.get(name := printable(path)):
            loaded = load_file(Path(path))
            db.execute("INSERT INTO files VALUES (?, ?)", (name, stamp))
            db.executemany(
                "INSERT INTO faults VALUES (?, ?, ?)",
                [(name, fault.line, fault.message) for fault in loaded.faults],
            )
            rows = (_row(n, name, f"{printable(key)} {i:07}") for i, n in enumerate(loaded.notes))
            db.executemany("INSERT INTO notes VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?)", rows)
            touched.update(note.id for note in loaded.notes)
    return _relink(db, touched)


def _row(note: Note, path: str, position: str) -> tuple[object, ...]:
    words = " ".join([note.id, note.topic, *note.tags, *note.texts]).casefold()
    body = json.dumps(
        {name: value for name, value in zip(Note._fields, note, strict=True) if value}
    )
    return note.id, position, note.override, json.dumps(note.tags), words, path, note.line, body


def note_from(body: str) -> Note:
    return Note(**json.loads(body))


def _relink(db: sqlite3.Connection, note_ids: Iterable[str]) -> set[str]:
    """Point the cards of these notes at whichever note now holds each id, if any does."""
    chosen, ids = "IN (SELECT value FROM json_each(?))", (json.dumps(list(note_ids)),)
    their_cards = f"card IN (SELECT id FROM cards WHERE note {chosen})"
    renamed = {card for (card,) in db.execute(f"SELECT card FROM aliases WHERE {their_cards}", ids)}
    db.execute(f"DELETE FROM aliases WHERE {their_cards}", ids)
    db.execute(f"UPDATE cards SET note = NULL, deck = NULL, topic = NULL WHERE note {chosen}", ids)
    db.execute(
        "UPDATE notes SET shadowed = rowid != (SELECT rowid FROM notes AS first"
        f" WHERE first.id = notes.id ORDER BY override DESC, position LIMIT 1) WHERE id {chosen}",
        ids,
    )
    rows, aliases = [], []
    # An override takes the place of the note that it stands in for.
    query = (
        "SELECT (SELECT min(position) FROM notes AS first WHERE first.id = notes.id), body"
        f" FROM notes WHERE NOT shadowed AND id {chosen}"
    )
    for position, body in db.execute(query, ids):
        note = note_from(body)
        needs = json.dumps(note.needs) if note.needs else None
        for card in note.cards:
            place = f"{LAST * note.is_beyond}{position} {card.number:03}"
            labels = (note.id, card.number, note.deck, note.topic)
            rows.append((card.id, *labels, card.is_skill, card.can_be_practised, place, needs))
            aliases += [(card.id_under(old), card.id) for old in note.was if old != note.id]
    content = "note, number, deck, topic, is_skill, practised, position, needs"
    db.executemany(
        f"INSERT INTO cards (id, {content}) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)"
        f" ON CONFLICT (id) DO UPDATE SET ({content}) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        rows,
    )
    db.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?)", aliases)
    return renamed | {card for _, card in aliases}
