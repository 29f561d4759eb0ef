"""Planning what an import changes. Nothing here knows the source's format, or writes a file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from studytool.content.card_yaml import Fields, fresh_id
from studytool.content.images import images_in
from studytool.content.loading import MAX_NAME_LENGTH
from studytool.content.markup import printable
from studytool.content.note import Note
from studytool.errors import UserError
from studytool.exchange.importing.card_writer import CardWriter
from studytool.exchange.importing.drafts import Draft, Reading
from studytool.exchange.importing.fingerprints import digest, text_digest
from studytool.exchange.importing.matching import Arrival, match, with_old_numbers
from studytool.exchange.importing.memory import Known, Record, known_cards, origins_elsewhere
from studytool.exchange.importing.vetting import vetted
from studytool.progress import tracked
from studytool.store.card_files import is_built_in
from studytool.store.collection import Collection

Status = Literal["made", "updated", "unchanged", "kept", "deleted"]
"""`kept`: both the source and the student changed it. `deleted`: by the student, and left so."""


class Result(NamedTuple):
    draft: Draft
    status: Status
    note: Note
    """Under the id that the draft ended up with."""


@dataclass(frozen=True)
class Plan:
    results: list[Result]
    """In the source's order. A draft that has none is in the reading's skips."""
    left_behind: list[str]
    """The ids of cards that came from this source, and are no longer in it."""
    files: dict[Path, bytes]
    record: dict[str, Any]
    """With `files`, for `deliver`."""


def plan_import(
    collection: Collection, reading: Reading, source: Path, deck: str = "", topic: str = ""
) -> Plan:
    """Call inside `one_writer`, after a refresh. `deck` and `topic` overrule the drafts' own."""
    for option, name, forbidden in (("deck", deck, "/#"), ("topic", topic, "")):
        if name and (not name.strip() or _usable(name, forbidden) != " ".join(name.split())):
            without = f", without {' or '.join(forbidden)}" if forbidden else ""
            raise UserError(
                f"Give --{option} a name of 1 to {MAX_NAME_LENGTH} characters{without}."
            )
    folder = (collection.home / "cards").resolve()
    origin = digest(str(source.resolve()), deck.casefold(), topic.casefold())
    arrivals, known = vetted(reading, origin), known_cards(collection, folder)
    left_behind = match(arrivals, known, origin, origins_elsewhere(collection, source.resolve()))
    matched = [arrival.known for arrival in arrivals if arrival.known]
    _require_sound(collection, {str(folder / card.file) for card in matched if not card.note})
    writer = CardWriter(folder, source.stem, _earlier_files([*matched, *left_behind], known))
    merge = _Merge(collection, known, writer)
    merge.record.read(origin, source.resolve())
    results = []
    for arrival in tracked(arrivals, "Merging the cards"):
        in_deck = merge.deck_named(deck or arrival.draft.deck or source.stem, is_chosen=bool(deck))
        in_topic = _usable(topic or arrival.draft.topic or source.stem) or "imported"
        arrival.note = arrival.note._replace(deck=in_deck, topic=in_topic)
        results.append(Result(arrival.draft, *merge.outcome(arrival)))
    for path in writer.new_files:
        merge.record.created(path)
    return Plan(results, [card.id for card in left_behind], writer.contents(), merge.record.data)


class _Merge:
    def __init__(self, collection: Collection, known: Sequence[Known], writer: CardWriter) -> None:
        self.record = Record()
        self._catalogue, self._writer = collection.catalogue, writer
        notes = [card.note for card in known if card.note]
        self._live_ids = {id_ for note in notes for id_ in (note.id, *note.was)}
        self._decks = {note.deck.casefold(): note.deck for note in notes}
        one_of_each = {note.path: note for note in notes}.values()
        self._built_in = {note.deck.casefold() for note in one_of_each if is_built_in(note)}
        self._remembered_ids = defaultdict(set)
        for card in known:
            deck, _, name = card.id.partition("/")
            self._remembered_ids[deck].add(name.casefold())
        self._taken: dict[str, set[str]] = {}

    def deck_named(self, name: str, *, is_chosen: bool) -> str:
        """In the letter case of any deck that is there already."""
        name = _usable(name, "/#") or "imported"
        if name.casefold() in self._built_in and not is_chosen:
            name = f"my-{name}"
        return self._decks.setdefault(name.casefold(), name)

    def outcome(self, arrival: Arrival) -> tuple[Status, Note]:
        known = arrival.known
        if known is None or known.went_with_file:
            return "made", self._made(arrival)
        if known.note is None:
            return "deleted", arrival.note._replace(id=known.id)
        if known.fingerprint and known.fingerprint.content == arrival.fingerprint.content:
            return "unchanged", known.note
        if text_digest(known.note) == arrival.fingerprint.written:
            if known.is_edited and known.fingerprint:  # the student made the same change in both
                self._change(arrival, known, known.note, {})
            return "unchanged", known.note
        if arrival.draft.lacks_images and _image_count(known.note) > _image_count(arrival.note):
            return "unchanged", known.note  # as when a deck is exported again without its media
        if known.is_edited:
            return "kept", known.note
        return "updated", self._updated(arrival, known, known.note)

    def _made(self, arrival: Arrival) -> Note:
        note, known = arrival.note, arrival.known
        if note.deck not in self._taken:
            used = self._catalogue.used_ids(note.deck)
            self._taken[note.deck] = used | self._remembered_ids[note.deck]
        taken = self._taken[note.deck]
        if known and known.id.startswith(f"{note.deck}/") and known.id not in self._live_ids:
            note = note._replace(id=known.id)  # which its history is still under
        else:
            name = fresh_id(re.sub(r"&#?\w+;", " ", note.front), taken)
            taken.add(name)
            note = note._replace(id=f"{note.deck}/{name}")
        self._live_ids.add(note.id)
        fields = {**arrival.draft.fields, "imported": str(arrival.fingerprint)}
        path = self._writer.add(note, fields, arrival.draft.images)
        self.record.wrote(note.id, arrival.fingerprint, path.name, known)
        return note._replace(path=str(path))

    def _updated(self, arrival: Arrival, known: Known, old: Note) -> Note:
        """Its id, deck, topic and tags are the student's to change."""
        new = arrival.note
        if arrival.draft.has_counted_deletions and old.kind == "cloze":
            new = new._replace(front=with_old_numbers(new.front, old.front))
        new = new._replace(id=old.id, path=old.path, line=old.line)
        before = _text_fields(old)
        changes = {name: text for name, text in _text_fields(new).items() if text != before[name]}
        self._change(arrival, known, new, changes)
        return new

    def _change(self, arrival: Arrival, known: Known, note: Note, changes: Fields) -> None:
        fingerprint = arrival.fingerprint._replace(written=text_digest(note))
        self._writer.change(note, {**changes, "imported": str(fingerprint)}, arrival.draft.images)
        self.record.wrote(note.id, fingerprint, known.file, known)


def _text_fields(note: Note) -> dict[str, str]:
    sides = {"front": "", "cloze": ""} | {"cloze" if note.kind == "cloze" else "front": note.front}
    reverse = "yes" if note.reverse else "no"
    return sides | {
        "back": note.back,
        "remark": note.remark,
        "source": note.source,
        "reverse": reverse,
    }


def _image_count(note: Note) -> int:
    return len(images_in(note.texts))


@lru_cache(maxsize=1024)
def _usable(name: str, forbidden: str = "") -> str:
    name = " ".join(printable(name).translate(dict.fromkeys(map(ord, forbidden), " ")).split())
    return name[:MAX_NAME_LENGTH].strip()


def _earlier_files(ours: Iterable[Known], known: Iterable[Known]) -> dict[str, Path]:
    """By deck, where this source's cards were written and still are."""
    decks = defaultdict(set)
    for card in known:
        if card.note:
            decks[card.note.path].add(card.note.deck)
    return {
        note.deck: Path(note.path)
        for card in ours
        if (note := card.note) and Path(note.path).name == card.file and len(decks[note.path]) == 1
    }


def _require_sound(collection: Collection, paths: set[str]) -> None:
    """A card that does not load would be taken for one that was deleted."""
    for fault in collection.catalogue.faults():
        if fault.path in paths:
            raise UserError(f"{fault}\nMend that first: it may hold cards from this file.")
