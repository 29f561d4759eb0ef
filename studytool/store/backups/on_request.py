"""`studytool backup`. The cache plays no part, and the data folder need not be writable."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from studytool.content.loading import load_file
from studytool.content.note import Note
from studytool.errors import UserError
from studytool.progress import working
from studytool.scheduling.days import Millis, study_day
from studytool.store.backups.archive import is_backup, manifest_of
from studytool.store.backups.belongings import Belongings
from studytool.store.backups.snapshot import snapshot_of
from studytool.store.backups.versions import Seen, version_of
from studytool.store.backups.writing import gathered, write_backup
from studytool.store.delivery import MANIFEST, settle_if_interrupted
from studytool.store.log import HISTORY_FILE, Log
from studytool.store.settings import load_settings, missing_folders


class Saved(NamedTuple):
    files: int
    images: int
    events: int
    left_out: list[str]


def back_up(home: Path, path: Path, now: Millis) -> Saved:
    if path.exists() and not is_backup(path):
        raise UserError(f"{path} is there already, and is not a backup. Choose another name.")
    if not home.is_dir():
        raise UserError(f"There is nothing to back up: {home} is not there. Check STUDYTOOL_HOME.")
    settings, history_path = load_settings(home), home / HISTORY_FILE
    today = study_day(now, settings.options.day_starts_at)
    left_out = [str(fault) for fault in missing_folders(home, settings)]
    if (home / MANIFEST).exists():  # or the history would tell of cards that are not in place
        with suppress(UserError, OSError), closing(Log(history_path)) as log:
            settle_if_interrupted(home, log, left_out.append)
    versions: dict[str, str] = {}

    def notes_in(file: Path) -> list[Note]:
        notes = load_file(file).notes
        for note in notes:
            if note.override or note.id not in versions:
                versions[note.id] = version_of(note)
        return notes

    with working("Backing up"), snapshot_of(history_path) as history:
        old = manifest_of(path)
        if old and old.events > history.size and not history.follows(0, old.last):
            raise UserError(
                f"{path} is a backup with history that is not here. "
                "Bring that in with `studytool import`, or choose another name."
            )
        own = Belongings(home, settings)
        contents = gathered(own, left_out, notes_in)
        news = Seen(history.of_kind("versions")).news(versions, now, today)
        write_backup(path, home, history, contents, today, news)
    if news:
        with working("Backing up"), suppress(UserError), closing(Log(history_path)) as log:
            log.merge(news)
    return Saved(len(contents.files), len(contents.images), history.size, left_out)
