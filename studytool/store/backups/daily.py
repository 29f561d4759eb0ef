"""The backups that studytool makes by itself, in `backups/`: daily, and before a migration."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from studytool.errors import UserError
from studytool.files import DRAFT_SUFFIX, draft_of, stamp_of
from studytool.progress import working
from studytool.scheduling.days import Day, date_of
from studytool.store.database import advice, connect, locked, reader
from studytool.store.settings import CONFIG_FILE, Settings

# Most calls find today's backup made, so the code that makes one is loaded only when needed.
if TYPE_CHECKING:
    from studytool.store.backups.snapshot import Snapshot

FOLDER = "backups"
DAYS_KEPT, WEEKS_KEPT, MONTHS_KEPT = 7, 4, 6
MOST_IMAGE_BYTES = 50_000_000


def daily_backup(home: Path, settings: Settings, today: Day) -> Path | None:
    """None if today has its backup, or nothing has changed."""
    path = home / FOLDER / f"daily-{date_of(today)}.zip"
    if path.exists():
        return None
    with working("Backing up"):
        return _made(path, home, settings, today)


def before_migration(history_path: Path, version: int) -> Path:
    """A copy of the file as it is, which the older studytool can open. It is kept for good."""
    folder = history_path.parent / FOLDER
    with _alone_in(folder), working("Backing up"):
        paths = (folder / f"history-format-{version}-{number}.sqlite3" for number in count(1))
        path = next(path for path in paths if not path.exists())
        draft = draft_of(path)
        with closing(reader(history_path)) as history, closing(connect(draft)) as copy:
            history.backup(copy)
        draft.replace(path)
    return path


def latest_backup(home: Path) -> Path | None:
    """The newest that holds a history."""
    from studytool.store.backups.archive import manifest_of

    paths = reversed(_dailies(home / FOLDER).values())
    return next((path for path in paths if (found := manifest_of(path)) and found.events), None)


def days_kept(days: Iterable[date]) -> set[date]:
    """The last few, and the first of each of the last few weeks and months that have any."""
    newest_first = sorted(days, reverse=True)
    weeks = {day.isocalendar()[:2]: day for day in newest_first}
    months = {(day.year, day.month): day for day in newest_first}
    return {
        *newest_first[:DAYS_KEPT],
        *list(weeks.values())[:WEEKS_KEPT],
        *list(months.values())[:MONTHS_KEPT],
    }


def _made(path: Path, home: Path, settings: Settings, today: Day) -> Path | None:
    from studytool.store.backups.archive import manifest_of, write_backup
    from studytool.store.backups.belongings import Belongings
    from studytool.store.backups.on_request import gathered
    from studytool.store.backups.snapshot import snapshot_of
    from studytool.store.backups.versions import digest_of
    from studytool.store.collection import HISTORY_FILE

    with _alone_in(path.parent), snapshot_of(home / HISTORY_FILE) as history:
        contents = gathered(Belongings(home, settings), [])
        if path.exists() or not (history.size or contents.files):
            return None
        sources = [home / CONFIG_FILE, *contents.files.values(), *contents.images.values()]
        state = digest_of([history.size, history.last, [(str(s), stamp_of(s)) for s in sources]])
        latest = map(manifest_of, list(_dailies(path.parent).values())[-1:])
        if any(found and found.state == state for found in latest):
            return None
        if sum(image.stat().st_size for image in contents.images.values()) > MOST_IMAGE_BYTES:
            contents = contents._replace(images={}, images_by_file={})
        write_backup(path, home, history, contents, today, state=state)
        _rotate(path, history)
    return path


def _rotate(newest: Path, history: "Snapshot") -> None:
    """A backup with events that the history has lost is neither counted nor deleted."""
    from studytool.store.backups.archive import manifest_of

    covered = {
        day: path
        for day, path in _dailies(newest.parent).items()
        if (found := manifest_of(path)) and history.follows(found.events, found.last)
    }
    for day in covered.keys() - days_kept(covered):
        if covered[day] != newest:  # the clock may have gone back
            with suppress(OSError):
                covered[day].unlink()


def _dailies(folder: Path) -> dict[date, Path]:
    found = {}
    for path in sorted(folder.glob("daily-????-??-??.zip")):
        with suppress(ValueError):
            found[date.fromisoformat(path.stem.removeprefix("daily-"))] = path
    return found


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(exist_ok=True)
        with locked(folder / ".lock"):
            try:
                yield
            finally:
                for draft in folder.glob(f".*{DRAFT_SUFFIX}*"):  # those of a killed backup too
                    draft.unlink()
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"No backup could be made in {folder}: {error}. {advice(error)}") from None
