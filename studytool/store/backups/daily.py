"""The daily backup, and which of the earlier ones are kept."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

from studytool.files import stamp_of
from studytool.progress import working
from studytool.scheduling.days import Day
from studytool.store.backups.archive import manifest_of
from studytool.store.backups.belongings import Belongings
from studytool.store.backups.folder import alone_in, dailies, daily_path
from studytool.store.backups.snapshot import Snapshot, snapshot_of
from studytool.store.backups.versions import digest_of
from studytool.store.backups.writing import gathered, write_backup
from studytool.store.log import HISTORY_FILE
from studytool.store.settings import CONFIG_FILE, Settings

DAYS_KEPT, WEEKS_KEPT, MONTHS_KEPT = 7, 4, 6
MOST_IMAGE_BYTES = 50_000_000


def daily_backup(home: Path, settings: Settings, today: Day) -> Path | None:
    """None if today has its backup, or nothing has changed."""
    path = daily_path(home, today)
    with working("Backing up"), alone_in(path.parent), snapshot_of(home / HISTORY_FILE) as history:
        contents = gathered(Belongings(home, settings), [])
        if path.exists() or not (history.size or contents.files):
            return None
        sources = [home / CONFIG_FILE, *contents.files.values(), *contents.images.values()]
        state = digest_of([history.size, history.last, [(str(s), stamp_of(s)) for s in sources]])
        latest = map(manifest_of, list(dailies(path.parent).values())[-1:])
        if any(found and found.state == state for found in latest):
            return None
        if sum(image.stat().st_size for image in contents.images.values()) > MOST_IMAGE_BYTES:
            contents = contents._replace(images={}, images_by_file={})
        write_backup(path, home, history, contents, today, state=state)
        _rotate(path, history)
    return path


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


def _rotate(newest: Path, history: Snapshot) -> None:
    """A backup with events that the history has lost is neither counted nor deleted."""
    covered = {
        day: path
        for day, path in dailies(newest.parent).items()
        if (found := manifest_of(path)) and history.follows(found.events, found.last)
    }
    for day in covered.keys() - days_kept(covered):
        if covered[day] != newest:  # the clock may have gone back
            with suppress(OSError):
                covered[day].unlink()
