"""A history file that has gone missing. That is said at every start, until it is put right."""

import json
from pathlib import Path

from studytool.store.backups.archive import manifest_of
from studytool.store.backups.folder import latest_backup
from studytool.store.cache import Cache
from studytool.store.log import Log


def loss_to_remember(home: Path) -> str:
    """The backup to name, with its last event, by which to know that the history is back."""
    backup = latest_backup(home)
    manifest = backup and manifest_of(backup)
    return json.dumps([str(backup), *manifest.last] if manifest else [])


def notice_of(loss: str, cache: Cache, log: Log) -> str:
    """Empty once the history is back or, where there is no backup, has been started afresh."""
    lead = f"Your history has gone missing from {log.path}, with your reviews and any exam date."
    match json.loads(loss):
        case [backup, subject, at]:
            if all(event.at != at for event in log.about([subject])):
                return (
                    f"{lead} Put the file back, or run `studytool import {backup}`. "
                    f"To start afresh instead, delete {cache.path.name}."
                )
        case _ if not log.bookmark()[0]:
            return f"{lead} Put the file back, or `studytool import` a backup."
    return ""
