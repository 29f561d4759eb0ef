"""What has been exported, so that Anki is told of a change only when there is one.

Anki replaces a note, and the tags that the student gave it there, whenever the package's copy is
newer. So a note keeps its old modification time until its content changes.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

import genanki

from studytool.store.collection import Collection
from studytool.store.events import Event


class Stamp(NamedTuple):
    guid: str
    modified: int
    """In whole seconds, as Anki compares them."""


class ExportRecord:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._latest = {event.subject: event for event in collection.log.of_kind("export")}
        self._changes: list[Event] = []

    def stamp(self, subject: str, content: object, former_ids: Sequence[str] = ()) -> Stamp:
        digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]
        names = [*former_ids, subject]
        earlier = [self._latest[name].data for name in names if name in self._latest]
        last = max(earlier, key=lambda data: data["modified"], default=None)
        if last and last["digest"] == digest:
            return Stamp(last["guid"], last["modified"])
        now = self._collection.now() // 1000
        if last:
            stamp = Stamp(last["guid"], max(now, last["modified"] + 1))
        else:
            stamp = Stamp(genanki.guid_for("studytool", names[0]), now)
        data = {"digest": digest, **stamp._asdict()}
        self._changes.append(self._collection.event(subject, "export", data))
        return stamp

    def save(self) -> None:
        self._collection.record(self._changes)
