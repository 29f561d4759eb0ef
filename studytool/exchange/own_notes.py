"""Knowing our own notes again when they come back from Anki."""

from collections.abc import Mapping
from html import unescape

from studytool.content.note import Card, Note
from studytool.store.collection import Collection

_OUR_FIELDS = {"Id", "Spare", "Remark", "Source"}


class OwnNotes:
    def __init__(self, collection: Collection) -> None:
        self._catalogue = collection.catalogue
        self._exported = {
            event.data["guid"]: event.subject.partition("#")[0]
            for event in collection.log.of_kind("export")
            if not event.subject.startswith("#")
        }

    def card_id(
        self, guid: str, fields: Mapping[str, str], ordinal: int, is_cloze: bool
    ) -> str | None:
        """None unless we exported the note, or have one with its id.

        A card that has since been deleted here is still ours: its reviews wait under its id.
        """
        if not fields.keys() >= _OUR_FIELDS:
            return None
        note_id = self._exported.get(guid) or unescape(fields["Id"]).strip()
        note = self._catalogue.note(note_id) or self._catalogue.heir_of(note_id)
        if note is None and guid not in self._exported:
            return None
        shape = Note(note_id, "", "", "cloze" if is_cloze else "basic", "", reverse=not is_cloze)
        return Card(shape, ordinal + 1).id_under(note.id if note else note_id)
