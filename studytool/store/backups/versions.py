"""The versions of each card that a history has seen, by which a merge knows who edited it."""

import json
from collections.abc import Iterable, Mapping
from hashlib import blake2s

from studytool.content.note import Note
from studytool.scheduling.days import Day, Millis
from studytool.store.events import Event

NOTES_PER_EVENT = 5_000
# Named, so that a field added to Note later does not make every card look edited.
_WORDING = (
    *("topic", "kind", "front", "back", "remark", "source", "generator", "items", "reasons"),
    *("needs", "reverse", "override", "numeric", "guid"),
)


def digest_of(value: object) -> str:
    return blake2s(json.dumps(value, sort_keys=True).encode(), digest_size=6).hexdigest()


def version_of(note: Note) -> str:
    """Whatever its file and layout. Former ids come after a `+`, so that a rename can be told."""
    wording = digest_of([sorted(note.tags), *(getattr(note, name) for name in _WORDING)])
    return f"{wording}+{digest_of(sorted(note.was))}" if note.was else wording


def wording_in(version: str) -> str:
    return version.partition("+")[0]


class Seen:
    """From one history's `versions` events."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._sightings: dict[str, list[tuple[str, tuple[Millis, str]]]] = {}
        self._events: set[tuple[Millis, str]] = set()
        for event in events:
            self._events.add(key := (event.at, event.subject))
            for note_id, version in event.data["notes"].items():
                self._sightings.setdefault(note_id, []).append((version, key))

    def is_outdated(self, note_id: str, version: str, other: "Seen") -> bool:
        """Whether the `other` side has had this side's version, and so moved on from it."""
        if not self._has(note_id, version):
            return other._has(note_id, version)
        latest, event = self._latest(note_id)
        return latest == version and event in other._events  # or else it is an edit back again

    def news(self, versions: Mapping[str, str], now: Millis, today: Day) -> list[Event]:
        """Events for the notes that have changed since they were last seen."""
        changed = [pair for pair in versions.items() if self._latest(pair[0])[0] != pair[1]]
        at = max([now, *(at + 1 for at, _ in self._events)])
        batches = (
            dict(changed[first : first + NOTES_PER_EVENT])
            for first in range(0, len(changed), NOTES_PER_EVENT)
        )
        return [
            Event(f"#versions {digest_of(notes)}", at, "versions", today, {"notes": notes})
            for notes in batches
        ]

    def _has(self, note_id: str, version: str) -> bool:
        return any(seen == version for seen, _ in self._sightings.get(note_id, ()))

    def _latest(self, note_id: str) -> tuple[str, tuple[Millis, str]]:
        sightings = self._sightings.get(note_id, ())
        return max(sightings, key=lambda sighting: sighting[1], default=("", (0, "")))
