"""Planning what a backup changes in the card folders. Nothing here writes a file."""

import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath

from studytool.content.loading import MAX_FILE_BYTES, CardFile, load_text
from studytool.content.yaml_source import SourceError
from studytool.exchange.restoring.pairing import Mine, OurCards, Pair, ids_typed_in
from studytool.exchange.restoring.plan import CardPlan
from studytool.exchange.restoring.reading import Backup
from studytool.exchange.restoring.renames import with_former_ids
from studytool.exchange.restoring.splicing import Layout, Piece, with_pieces
from studytool.files import saved_like
from studytool.progress import tracked
from studytool.store.backups.belongings import Belongings
from studytool.store.backups.versions import names_of, version_of
from studytool.store.card_files import SUFFIXES

ASIDE_FOLDER = "set-aside"
_COMMENT = re.compile(r"(?m)(?:^|[ \t])(#.*\S)")


class CardMerge:
    def __init__(self, backup: Backup, home: Path, own: Belongings, ours: OurCards) -> None:
        self.plan = CardPlan()
        self._backup, self._home, self._own, self._ours = backup, home, own, ours
        self._landings = {name: self._landing(name) for name in backup.files}
        self._claimed = set(self._landings.values())
        self._planned: set[str] = set()
        """Casefolded: the files to be written, and their folders with a separator at the end."""
        self._their_versions: dict[str, str] = {}
        self._gained_ids: dict[Path, dict[str, list[str]]] = defaultdict(dict)
        if own.files:  # with none, no card can be paired and the extra reading is wasted
            for name in tracked(backup.files, "Reading the backup"):
                for note in _loaded(backup.read(name), self._landings[name]).notes:
                    if note.override or note.id not in self._their_versions:
                        self._their_versions[note.id] = version_of(note)
        for name in tracked(backup.files, "Merging card files"):
            if place := self._merge_file(name, backup.read(name)):
                self._bring_images(name, place)
        for path, gained in self._gained_ids.items():
            text, notes = with_former_ids(self._text_of(path), path, gained)
            self._put(path, saved_like(path, text))
            for note in notes:
                revision = self.plan.revisions[note.id]
                self.plan.revisions[note.id] = ours.lineage.joined(version_of(note), revision)

    def _merge_file(self, name: str, content: bytes) -> Path | None:
        """Returns the file that has its cards."""
        landing = self._landings[name]
        loaded = _loaded(content, landing)
        pairs = [self._ours.pair(note, self._their_versions) for note in loaded.notes]
        if twins := self._ours.files_by_content.get(sha256(content).digest()):
            for pair in pairs:
                self._settle(pair, twins[0])
            return landing if landing in twins else twins[0]
        place = self._counterpart(landing, pairs)
        if place is None and all(pair.verdict == "added" for pair in pairs):
            # A file that does not parse may be a copy of one of ours.
            if pairs or not self._ours.has_any(ids_typed_in(content)):
                place = self._put(self._free(landing), content)
                self.plan.adds_cards = True
        elif _arriving(pairs):
            place = self._bring_cards(content, landing, place, pairs)
        for pair in pairs:
            self._settle(pair.refused() if place is None and pair.is_arriving else pair, place)
        is_whole = place is not None and self.plan.files.get(place) == content
        is_unsure = loaded.faults or any(pair.verdict == "conflict" for pair in pairs)
        if (is_unsure and not is_whole) or (place is None and _arriving(pairs)):
            self._set_aside(name, content)
        return place or next((pair.ours.path for pair in pairs if pair.ours), None)

    def _settle(self, pair: Pair, place: Path | None) -> None:
        """Notes what became of a card. One that is arriving goes to `place`."""
        theirs, ours = pair.theirs, pair.ours
        self.plan.ids[pair.verdict].append(theirs.id)
        self.plan.adds_cards |= pair.verdict == "added"
        if place and pair.is_arriving:
            kept = Mine(theirs.id, version_of(theirs), names_of(theirs), place)
        elif ours:
            kept = ours
        else:
            return
        if pair.revisions and (theirs.override or kept.id not in self.plan.revisions):
            self.plan.revisions[kept.id] = self._ours.lineage.joined(kept.version, *pair.revisions)
        if ours and ours.path != kept.path:
            self.plan.moved[ours.path, kept.path].append(kept.id)
        if gained := self._ours.ids_lacking(kept, pair, self._their_versions):
            self._gained_ids[kept.path].setdefault(kept.id, []).extend(gained)

    def _counterpart(self, landing: Path, pairs: Sequence[Pair]) -> Path | None:
        """Our file with most of the same cards, unless the backup has that file as well."""
        for path, _ in Counter(pair.ours.path for pair in pairs if pair.ours).most_common():
            if path == landing or path not in self._claimed:
                return path
        return landing if landing.is_file() else None

    def _bring_cards(
        self, content: bytes, landing: Path, place: Path | None, pairs: Sequence[Pair]
    ) -> Path | None:
        """Into our file, or failing that a new one. None if neither can be done safely."""
        for target in (*([place] if place else ()), self._free(landing)):
            with suppress(SourceError, ValueError, LookupError):
                theirs = Layout(_text(content), landing)
                texts = self._texts_with(theirs, target, pairs, is_new=target != place)
                if self._is_faithful(texts, pairs):
                    self._save_comments(texts)
                    for path, text in texts.items():
                        self._put(path, content if text == theirs.text else saved_like(path, text))
                    return target
        return None

    def _texts_with(
        self, theirs: Layout, target: Path, pairs: Sequence[Pair], *, is_new: bool
    ) -> dict[Path, str]:
        replacing: dict[str, Piece] = {}
        adding: list[Piece] = []
        leaving: dict[Path, dict[str, None]] = defaultdict(dict)
        for note, ours, *_ in _arriving(pairs):
            if ours and ours.path == target:
                replacing[ours.id] = theirs.piece(note)
                continue
            adding.append(theirs.piece(note))
            if ours:
                leaving[ours.path][ours.id] = None
        texts = {p: Layout(self._text_of(p), p).replaced(ids) for p, ids in leaving.items()}
        if is_new:
            staying = {p.theirs.id for p in pairs} - {p.theirs.id for p in _arriving(pairs)}
            return texts | {target: theirs.replaced(dict.fromkeys(staying))}
        text = self._text_of(target)
        # Their file is taken whole where it holds all that ours does.
        whole = texts | {target: theirs.text}
        has_our_comments = set(_COMMENT.findall(text)) <= set(_COMMENT.findall(theirs.text))
        if (
            has_our_comments
            and not load_text(text, target).faults
            and self._is_faithful(whole, pairs)
        ):
            return whole
        return texts | {target: with_pieces(text, target, replacing, adding)}

    def _save_comments(self, texts: dict[Path, str]) -> None:
        """One inside a card goes when the card is replaced."""
        kept = {comment for text in texts.values() for comment in _COMMENT.findall(text)}
        for path in filter(Path.is_file, texts):
            text = self._text_of(path)
            if lost := set(_COMMENT.findall(text)) - kept:
                wording = "\n".join(t for note in load_text(text, path).notes for t in note.texts)
                if lost - set(_COMMENT.findall(wording)):  # which are headings, and not comments
                    self.plan.ours_aside[path] = self._copy_of(path.name, path.read_bytes())

    def _is_faithful(self, texts: dict[Path, str], pairs: Sequence[Pair]) -> bool:
        """Whether the files would hold the cards that they do now, changed only as planned."""
        before = [load_text(self._text_of(path), path) for path in texts]
        after = [load_text(text, path) for path, text in texts.items()]
        old, new = (
            Counter((note.id, version_of(note)) for file in files for note in file.notes)
            for files in (before, after)
        )
        old.update((pair.theirs.id, version_of(pair.theirs)) for pair in _arriving(pairs))
        new.update((pair.ours.id, pair.ours.version) for pair in _arriving(pairs) if pair.ours)
        return (
            old == new
            and all(len(a.faults) == len(b.faults) for a, b in zip(after, before, strict=True))
            and all(len(text.encode()) <= MAX_FILE_BYTES for text in texts.values())
        )

    def _bring_images(self, name: str, place: Path) -> None:
        for image in self._backup.images_by_file.get(name, ()):
            written = posixpath.relpath(f"/{image}", f"/{posixpath.dirname(name)}")
            path, content = Path(os.path.normpath(place.parent / written)), self._backup.read(image)
            ours = self.plan.files.get(path, path.read_bytes() if path.is_file() else None)
            if ours is None and self._own.holds(path) and self._is_free(path):
                self._put(path, content)
                self.plan.images += 1
            elif ours != content:
                self._set_aside(image, content)
                self.plan.image_places[image] = path

    def _set_aside(self, name: str, content: bytes) -> None:
        self.plan.aside[name] = self._copy_of(name, content)

    def _copy_of(self, name: str, content: bytes) -> Path:
        """Named by content. A card file gets another ending, so that it is never studied."""
        file = PurePosixPath(name)
        ending = file.suffix + ".txt" * name.lower().endswith(SUFFIXES)
        digest = sha256(content).hexdigest()[:8]
        path = self._home / ASIDE_FOLDER / f"{_portable(file.stem)[:50]}-{digest}{ending}"
        if not path.exists():
            self.plan.files[path] = content
        return path

    def _landing(self, name: str) -> Path:
        return self._own.cards.joinpath(*map(_portable, PurePosixPath(name).parts[1:]))

    def _free(self, landing: Path) -> Path:
        """Itself, or else a numbered name: beside it, or in `cards/` if its folder is a file."""
        if self._is_free(landing):
            return landing
        can_hold_files = self._is_free(landing.parent / "\ufffd")  # a name that no file has
        folder = landing.parent if can_hold_files else self._own.cards
        paths = (folder / f"{landing.stem}-{number}{landing.suffix}" for number in count(2))
        return next(path for path in paths if self._is_free(path) and path not in self._claimed)

    def _is_free(self, path: Path) -> bool:
        """In any letter case, since many disks do not tell those apart."""
        key = str(path).casefold()
        return not (
            os.path.lexists(path)
            or not self._planned.isdisjoint((key, key + os.sep))
            or any(str(up).casefold() in self._planned or up.is_file() for up in path.parents)
        )

    def _put(self, path: Path, content: bytes) -> Path:
        self.plan.files[path] = content
        self._planned.add(str(path).casefold())
        self._planned.update(str(folder).casefold() + os.sep for folder in path.parents)
        return path

    def _text_of(self, path: Path) -> str:
        """As it is planned so far."""
        return _text(self.plan.files.get(path, path.read_bytes() if path.exists() else b""))


def _arriving(pairs: Sequence[Pair]) -> list[Pair]:
    return [pair for pair in pairs if pair.is_arriving]


def _portable(name: str) -> str:
    return re.sub(r'[<>:"\\|?*]', "_", name) if os.name == "nt" else name


def _text(content: bytes) -> str:
    return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))


def _loaded(content: bytes, path: Path) -> CardFile:
    if len(content) <= MAX_FILE_BYTES:
        with suppress(UnicodeDecodeError):
            return load_text(_text(content), path)
    refused = CardFile(path)
    refused.report(1, "the file cannot be read")
    return refused
