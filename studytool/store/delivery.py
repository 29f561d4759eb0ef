"""Changing several card files and the history together: all of it, or none.

The files are written as hidden drafts, listed in a manifest. One transaction then logs the events
and a receipt. Whoever finds the manifest moves the drafts into place if the receipt is in the log,
and otherwise deletes them.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studytool.errors import UserError
from studytool.files import draft_of, drafting, not_written, write_atomically
from studytool.progress import tracked, working
from studytool.store.database import PATIENCE_SECONDS
from studytool.store.events import Event
from studytool.store.log import Log

if TYPE_CHECKING:
    from studytool.store.collection import Collection

MANIFEST = ".delivery.json"
LOCK = ".lock"


class Busy(UserError):
    pass


@contextmanager
def one_writer(home: Path, patience: float = PATIENCE_SECONDS) -> Iterator[None]:
    """Hold this from reading a card file until it is written, or another copy's change is lost."""
    # SQLite's lock is portable, and ends with the process.
    with closing(sqlite3.connect(home / LOCK, timeout=patience, isolation_level=None)) as db:
        try:
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            raise Busy(
                "Another studytool is changing your cards. Try again when it ends."
            ) from None
        yield


def deliver(
    collection: "Collection",
    files: Mapping[Path, bytes],
    events: Iterable[Event] = (),
    record: dict[str, Any] | None = None,
) -> None:
    """Call inside `one_writer`. `record` is kept in the log, as the receipt's data."""
    home, log = collection.home, collection.log
    _settle(home, log)
    receipt = collection.event(f"#import {os.urandom(8).hex()}", "import", record)
    contents = {path.resolve(): content for path, content in files.items()}
    drafts = {path: draft_of(path) for path in contents}
    folders = {folder for path in contents for folder in path.parents}
    manifest = {
        "receipt": receipt.subject,
        "moves": [(str(draft), str(path)) for path, draft in drafts.items()],
        "folders": sorted((str(f) for f in folders if not f.exists()), reverse=True),
    }
    write_atomically(home / MANIFEST, json.dumps(manifest).encode())
    try:
        for path, content in tracked(contents.items(), "Writing files"):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with drafting(drafts[path], path) as file:
                    file.write(content)
            except OSError as error:
                raise not_written(path, error) from None
        with working("Saving the history"):
            log.merge(chain(events, [receipt]))
    finally:
        _settle(home, log)


def settle_if_interrupted(home: Path, log: Log) -> None:
    if (home / MANIFEST).exists():
        with suppress(Busy), one_writer(home, patience=0):  # if busy, it is still under way
            _settle(home, log)


def _settle(home: Path, log: Log) -> None:
    try:
        manifest = json.loads((home / MANIFEST).read_bytes())
    except FileNotFoundError:
        return
    is_delivered = bool(log.about([manifest["receipt"]]))
    for draft, path in manifest["moves"]:
        with suppress(FileNotFoundError, NotADirectoryError):
            if is_delivered:
                Path(draft).replace(path)
            else:
                Path(draft).unlink()
    for folder in () if is_delivered else manifest["folders"]:
        with suppress(OSError):
            Path(folder).rmdir()
    (home / MANIFEST).unlink()
