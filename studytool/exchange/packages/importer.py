"""Importing a package: its notes as cards, and its reviews as history."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from studytool.collector import collector_paused
from studytool.exchange.anki_history import History, merged_history
from studytool.exchange.importing.drafts import Reading
from studytool.exchange.importing.merge import Plan, plan_import
from studytool.exchange.own_notes import OwnNotes
from studytool.exchange.packages import database
from studytool.exchange.packages.archive import Archive, explaining_damage
from studytool.exchange.packages.reader import PackageReader
from studytool.exchange.packages.tally import Tally
from studytool.progress import working
from studytool.store.collection import Collection
from studytool.store.delivery import deliver, one_writer


class Imported(NamedTuple):
    plan: Plan
    reading: Reading
    tally: Tally
    history: History
    changes_anything: bool


def import_package(
    collection: Collection, path: Path, deck: str = "", topic: str = "", *, dry_run: bool = False
) -> Imported:
    with one_writer(collection.home), collector_paused(), working("Importing"):
        collection.refresh()
        imported = _planned(collection, path, deck, topic)
        if imported.changes_anything and not dry_run:
            with working("Saving"):
                plan = imported.plan
                deliver(collection, plan.files, imported.history.events, plan.record)
            imported.history.events.clear()  # half of the memory in use
            collection.refresh()  # so that the wait is here, and not at the next review
    return imported


def _planned(collection: Collection, path: Path, deck: str, topic: str) -> Imported:
    own_notes = OwnNotes(collection)
    with explaining_damage(path):
        zipped = ZipFile(path)
    with zipped:
        with explaining_damage(path):
            archive = Archive(path, zipped)
            db = database.connection(archive)
        with closing(db):
            with explaining_damage(path):
                reader = PackageReader(archive, database.contents(db), own_notes)
            plan = plan_import(collection, reader.reading, path, deck, topic)
            history = merged_history(collection, db, reader.ours, reader.card_ids(plan))
    return Imported(plan, reader.reading, reader.tally, history, bool(plan.files or history.events))
