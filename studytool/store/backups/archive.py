"""The format of a backup: one zip file, whose first entry is its manifest."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from studytool import __version__
from studytool.errors import UserError
from studytool.files import replacing
from studytool.scheduling.days import Day, date_of
from studytool.store.backups.snapshot import Snapshot
from studytool.store.events import Event
from studytool.store.settings import CONFIG_FILE
from studytool.store.zips import ZIP_DAMAGE, first_entry, require_plain

FORMAT = 1  # raise it for a new kind of event too, so that an older studytool says "upgrade"
MANIFEST = "studytool-backup.json"
HISTORY = "history.jsonl"
IMAGE_LIST = "images.json"
MAX_FILES = 500_000
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_PIECE_BYTES = 200_000_000
"""Of one file, or one event."""
MAX_MANIFEST_BYTES = 100_000


class NewerFormat(ValueError):
    pass


class Manifest(NamedTuple):
    day: str
    events: int
    last: list[str | int]
    """The subject and time of the history's last event, if it has any."""
    state: str = ""
    """The same in two daily backups if nothing changed between them."""


class Contents(NamedTuple):
    files: Mapping[str, Path]
    images: Mapping[str, Path]
    images_by_file: Mapping[str, list[str]]


def is_backup(path: Path) -> bool:
    return first_entry(path) == MANIFEST.encode()


def manifest_in(zipped: ZipFile) -> Manifest:
    """Raises one of ZIP_DAMAGE."""
    try:
        require_plain(zipped.getinfo(MANIFEST))
        with zipped.open(MANIFEST) as file:
            written = json.loads(file.read(MAX_MANIFEST_BYTES))
        if written["format"] > FORMAT:
            raise NewerFormat(written["format"])
        manifest = Manifest._make(written[name] for name in Manifest._fields)
    except (KeyError, TypeError):
        raise ValueError("its manifest is incomplete") from None
    match manifest:
        case (str(), int(), [] | [str(), int()], str()):
            return manifest
    raise ValueError("its manifest makes no sense")


def manifest_of(path: Path) -> Manifest | None:
    """None for anything but a complete backup that this version can read."""
    with suppress(OSError, *ZIP_DAMAGE), ZipFile(path) as zipped:
        return manifest_in(zipped)
    return None


def write_backup(
    path: Path,
    home: Path,
    history: Snapshot,
    contents: Contents,
    today: Day,
    news: Iterable[Event] = (),
    state: str = "",
) -> None:
    """Whole or not at all. `news` are events that the history does not hold yet."""
    lines = [f"{json.dumps(event)}\n".encode() for event in news]
    manifest = Manifest(date_of(today).isoformat(), history.size + len(lines), history.last, state)
    config = {CONFIG_FILE: home / CONFIG_FILE} if (home / CONFIG_FILE).exists() else {}
    with (
        replacing(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped,
    ):
        header = {"format": FORMAT, "studytool": __version__, **manifest._asdict()}
        zipped.writestr(MANIFEST, json.dumps(header, indent=1))
        with zipped.open(HISTORY, "w", force_zip64=True) as entry:
            for chunk in chain(history.lines(), lines):
                entry.write(chunk)
        zipped.writestr(IMAGE_LIST, json.dumps(contents.images_by_file))
        for name, source in {**config, **contents.files, **contents.images}.items():
            zipped.write(source, name, ZIP_STORED if name in contents.images else None)
        if excess := excess_in(zipped):
            raise UserError(f"No backup was made: it would hold {excess}. Copy {home} instead.")


def excess_in(zipped: ZipFile) -> str:
    """The limit that it passes, if any. What could not be restored is never written."""
    if len(zipped.infolist()) > MAX_FILES:
        return f"over {MAX_FILES:,} files"
    if sum(entry.file_size for entry in zipped.infolist()) > MAX_UNPACKED_BYTES:
        return f"over {MAX_UNPACKED_BYTES // 10**9} GB"
    for entry in zipped.infolist():
        if entry.filename != HISTORY and entry.file_size > MAX_PIECE_BYTES:
            return f"a file of over {MAX_PIECE_BYTES // 10**6} MB, {entry.filename!r}"
    return ""
