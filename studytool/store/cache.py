"""The cache file: an index of the card files, and each card's state. Safe to delete."""

import sqlite3
from pathlib import Path

from studytool import __version__
from studytool.scheduling.state import CardState
from studytool.store.database import connect, use_wal, writing

LAYOUT = 5  # raise when the tables, or how card files are read, change
STATE_COLUMNS = ", ".join(CardState._fields)
_STATE_DEFINITIONS = ", ".join(
    f"{name} DEFAULT {value!r}" for name, value in CardState()._asdict().items()
)
_SCHEMA = f"""
    CREATE TABLE facts (name TEXT PRIMARY KEY, value);
    CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT);
    CREATE TABLE faults (path TEXT, line INTEGER, message TEXT);
    -- A note is shadowed when another has its id, and overrides it or comes earlier.
    CREATE TABLE notes (
        id TEXT, position TEXT, shadowed, override, tags TEXT, words TEXT,
        path TEXT, line INTEGER, body TEXT
    );
    CREATE INDEX notes_by_id ON notes (id, position);
    CREATE INDEX notes_by_path ON notes (path);
    CREATE INDEX shadowed_notes ON notes (id) WHERE shadowed;
    CREATE TABLE aliases (former TEXT, card TEXT, PRIMARY KEY (card, former));
    CREATE INDEX aliases_by_former ON aliases (former);
    CREATE TABLE mistakes (card TEXT, mistake TEXT, times INTEGER, PRIMARY KEY (card, mistake));
    -- A card that has left its file keeps its row and its state, with no note.
    CREATE TABLE cards (
        id TEXT PRIMARY KEY, note TEXT, number INTEGER, deck TEXT, topic TEXT, is_skill INTEGER,
        position TEXT, needs TEXT, practised INTEGER, {_STATE_DEFINITIONS}
    );
    CREATE INDEX practice_cards ON cards (position) WHERE practised;
    CREATE INDEX cards_by_note ON cards (note);
    CREATE INDEX cards_by_topic ON cards (deck, topic);
    CREATE INDEX new_cards ON cards (is_skill, deck, position) WHERE phase = 'new';
    CREATE INDEX cards_by_due_day ON cards (due_day) WHERE phase != 'new';
    CREATE INDEX cards_by_last_day ON cards (last_day)
"""


class Cache:
    def __init__(self, path: Path) -> None:
        self.db = connect(path)
        try:
            # Both shorten the first indexing of a large collection.
            self.db.execute("PRAGMA page_size = 16384")
            self.db.execute("PRAGMA cache_size = -16000")
            use_wal(self.db)
            self.db.execute("PRAGMA synchronous = NORMAL")
            if not self._is_current():
                with writing(self.db):
                    if not self._is_current():
                        self._start_afresh()
        except sqlite3.Error:
            self.db.close()
            raise

    def fact(self, name: str) -> str:
        row = self.db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""

    def set_fact(self, name: str, value: str) -> None:
        self.db.execute("REPLACE INTO facts VALUES (?, ?)", (name, value))

    def _tables(self) -> list[str]:
        rows = self.db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return [name for (name,) in rows]

    def _is_current(self) -> bool:
        return "facts" in self._tables() and self.fact("layout") == f"{__version__}/{LAYOUT}"

    def _start_afresh(self) -> None:
        for table in self._tables():
            self.db.execute(f'DROP TABLE "{table}"')
        for statement in _SCHEMA.split(";"):
            self.db.execute(statement)
        self.set_fact("layout", f"{__version__}/{LAYOUT}")


def discard(path: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
