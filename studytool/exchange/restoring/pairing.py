"""Which of our cards each card of a backup is, and whose version stands."""

import re
from collections.abc import Container, Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from studytool.content.loading import load_file
from studytool.content.note import Note
from studytool.progress import tracked
from studytool.store.backups.versions import Seen, version_of, wording_in

Verdict = Literal["added", "updated", "same", "newer here", "conflict"]
_TYPED_ID = re.compile(rb"""(?i)\bid["']?[ \t]*:[ \t]*["']?([^\n\r"',}#]+)""")


class Mine(NamedTuple):
    id: str
    version: str
    was: Sequence[str]
    path: Path


class Pair(NamedTuple):
    theirs: Note
    ours: Mine | None
    verdict: Verdict


def bare(note_id: str) -> str:
    return note_id.partition("/")[2]


def ids_typed_in(content: bytes) -> set[str]:
    """Without their deck. For a file that does not load whole."""
    return {found.decode(errors="replace").strip() for found in _TYPED_ID.findall(content)}


class OurCards:
    def __init__(self, files: Iterable[Path], seen: Seen, their_seen: Seen) -> None:
        self._seen, self._their_seen = seen, their_seen
        self._by_id: dict[str, Mine] = {}
        self._by_former_id: dict[str, Mine] = {}
        self._versions: set[tuple[str, str]] = set()
        self._bare_ids: set[str] = set()
        self._unreadable_ids: set[str] = set()
        self.files_by_content: dict[bytes, list[Path]] = {}
        for path in tracked(files, "Reading card files"):
            self._take_in(path)

    def pair(self, note: Note, their_ids: Container[str]) -> Pair:
        version = version_of(note)
        ours = self._by_id.get(note.id) or self._renamed(note, their_ids)
        if ours is None:
            is_broken_here = bare(note.id) in self._unreadable_ids
            return Pair(note, None, "conflict" if is_broken_here else "added")
        if (note.id, version) in self._versions:
            return Pair(note, ours, "same")
        ours_is_old = self._seen.is_outdated(ours.id, ours.version, self._their_seen)
        theirs_is_old = self._their_seen.is_outdated(note.id, version, self._seen)
        if ours_is_old == theirs_is_old and wording_in(version) == wording_in(ours.version):
            # Only the names differ, so the side that has added a former id is the newer.
            our_names, their_names = {ours.id, *ours.was}, {note.id, *note.was}
            ours_is_old, theirs_is_old = our_names < their_names, their_names < our_names
        if ours_is_old == theirs_is_old:
            return Pair(note, ours, "conflict")
        return Pair(note, ours, "updated" if ours_is_old else "newer here")

    def has_any(self, bare_ids: set[str]) -> bool:
        return not self._bare_ids.isdisjoint(bare_ids)

    def _renamed(self, note: Note, their_ids: Container[str]) -> Mine | None:
        """Here, there or on both sides. A card that they have besides is another card."""
        found = (
            index.get(name)
            for name in (note.id, *note.was)
            for index in (self._by_id, self._by_former_id)
        )
        return next((ours for ours in found if ours and ours.id not in their_ids), None)

    def _take_in(self, path: Path) -> None:
        loaded = load_file(path)
        for note in loaded.notes:
            mine = Mine(note.id, version_of(note), note.was, path)
            self._versions.add((mine.id, mine.version))
            if note.override or note.id not in self._by_id:
                self._by_id[note.id] = mine
            self._by_former_id |= dict.fromkeys(note.was, mine)
        content = path.read_bytes()
        self.files_by_content.setdefault(sha256(content).digest(), []).append(path)
        loaded_ids = {bare(note.id) for note in loaded.notes}
        unreadable = ids_typed_in(content) - loaded_ids if loaded.faults else set()
        self._unreadable_ids |= unreadable
        self._bare_ids |= loaded_ids | unreadable
