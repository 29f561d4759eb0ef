"""Which of our cards each card of a backup is, and whose version stands."""

import re
from collections.abc import Container, Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from studytool.content.loading import load_file
from studytool.content.note import Note
from studytool.progress import tracked
from studytool.store.backups.versions import Holdings, Lineage, names_of, version_of, wording_in

Verdict = Literal["added", "updated", "same", "newer here", "conflict"]
_TYPED_ID = re.compile(rb"""(?i)\bid["']?[ \t]*:[ \t]*["']?([^\n\r"',}#]+)""")


class Mine(NamedTuple):
    id: str
    version: str
    names: tuple[str, ...]
    path: Path


class Pair(NamedTuple):
    theirs: Note
    ours: Mine | None
    verdict: Verdict
    revisions: tuple[str, ...] = ()
    """Those that the surviving card comes from. None for a card that is hidden or broken."""

    @property
    def is_arriving(self) -> bool:
        return self.verdict in ("added", "updated")

    def refused(self) -> "Pair":
        """Theirs was not taken, nor was it overruled: it can still come with a later import."""
        return Pair(self.theirs, self.ours, "conflict")


def bare(note_id: str) -> str:
    return note_id.partition("/")[2]


def ids_typed_in(content: bytes) -> set[str]:
    """Without their deck. For a file that does not load whole."""
    return {found.decode(errors="replace").strip() for found in _TYPED_ID.findall(content)}


class OurCards:
    def __init__(
        self, files: Iterable[Path], lineage: Lineage, held: Holdings, their_held: Holdings
    ) -> None:
        self.lineage, self._held, self._their_held = lineage, held, their_held
        self._by_id: dict[str, Mine] = {}
        self._by_former_id: dict[str, Mine] = {}
        self._versions: set[tuple[str, str]] = set()
        self._bare_ids: set[str] = set()
        self._unreadable_ids: set[str] = set()
        self.files_by_content: dict[bytes, list[Path]] = {}
        for path in tracked(files, "Reading card files"):
            self._take_in(path)

    def pair(self, note: Note, their_versions: Mapping[str, str]) -> Pair:
        """`their_versions` are of the cards in use there, which may hide another with that id."""
        version = version_of(note)
        ours = self._by_id.get(note.id) or self._renamed(note, their_versions)
        if ours is None and bare(note.id) in self._unreadable_ids:
            return Pair(note, None, "conflict")
        is_same = (note.id, version) in self._versions
        is_hidden = their_versions.get(note.id, version) != version
        if is_hidden or (is_same and ours and ours.version != version):
            return Pair(note, ours, "same" if is_same else "conflict" if ours else "added")
        theirs = self.lineage.revision_of(version, names_of(note), self._their_held)
        if ours is None:
            return Pair(note, None, "added", (theirs,))
        mine = self.lineage.revision_of(ours.version, ours.names, self._held)
        if is_same:
            return Pair(note, ours, "same", (mine, theirs))
        ours_is_old = self.lineage.outdates(theirs, mine)
        theirs_is_old = self.lineage.outdates(mine, theirs)
        if ours_is_old == theirs_is_old and wording_in(version) == wording_in(ours.version):
            # Only the names differ, so the side that has added a former id is the newer.
            our_names, their_names = set(ours.names), set(names_of(note))
            ours_is_old, theirs_is_old = our_names < their_names, their_names < our_names
        if ours_is_old == theirs_is_old:
            return Pair(note, ours, "conflict", (mine, theirs))
        return Pair(note, ours, "updated" if ours_is_old else "newer here", (mine, theirs))

    def ids_lacking(self, kept: Mine, pair: Pair, their_ids: Container[str]) -> list[str]:
        """The pair's ids that its survivor does not have, nor another card on either side."""
        if not (pair.ours and pair.revisions):
            return []
        return [
            name
            for name in (*pair.ours.names, *names_of(pair.theirs))
            if name not in kept.names
            and (name == pair.ours.id or name not in self._by_id)
            and (name == pair.theirs.id or name not in their_ids)
        ]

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
            mine = Mine(note.id, version_of(note), names_of(note), path)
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
