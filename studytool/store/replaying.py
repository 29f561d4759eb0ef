"""Bringing the cached card states up to date with the log."""

import json
from collections.abc import Iterable

from studytool.scheduling.memory import MemoryModel
from studytool.scheduling.state import CardState
from studytool.store.cache import STATE_COLUMNS, Cache
from studytool.store.events import recent_mistakes, replay, standing
from studytool.store.log import Log

_SLOTS = ", ".join("?" * len(CardState._fields))
_SAVE_STATE = (
    f"INSERT INTO cards (id, {STATE_COLUMNS}) VALUES (?, {_SLOTS})"
    f" ON CONFLICT (id) DO UPDATE SET ({STATE_COLUMNS}) = ({_SLOTS})"
)


def is_behind(cache: Cache, log: Log, model: MemoryModel) -> bool:
    return cache.fact("replayed") != _position(log.bookmark(), model)


def catch_up(cache: Cache, log: Log, model: MemoryModel, also: Iterable[str] = ()) -> None:
    """Call inside a transaction. Replays the cards that have new events, and those in `also`."""
    db, end, position = cache.db, log.bookmark(), cache.fact("replayed")
    done = json.loads(position)[0] if position else 0
    if position != _position(log.bookmark(done), model):
        # Another history file, or other FSRS parameters: nothing cached can be trusted.
        db.execute(f"UPDATE cards SET ({STATE_COLUMNS}) = ({_SLOTS})", CardState())
        db.execute("DELETE FROM mistakes")
        done = 0
    subjects = log.subjects_after(done)
    query = "SELECT card FROM aliases WHERE former IN (SELECT value FROM json_each(?))"
    heirs = [card for (card,) in db.execute(query, (json.dumps(subjects),))]
    for card_id in {*subjects, *heirs, *also}:
        former = db.execute("SELECT former FROM aliases WHERE card = ?", (card_id,))
        events = log.about([card_id, *(name for (name,) in former)])
        try:
            events = standing(events)
            state, mistakes = replay(events, model), recent_mistakes(events)
        except (KeyError, TypeError, ValueError):
            raise log.damaged(f"an event of {card_id} makes no sense") from None
        db.execute(_SAVE_STATE, (card_id, *state, *state))
        db.execute("DELETE FROM mistakes WHERE card = ?", (card_id,))
        db.executemany(
            "INSERT INTO mistakes VALUES (?, ?, ?)", [(card_id, *m) for m in mistakes.items()]
        )
    cache.set_fact("replayed", _position(end, model))


def _position(bookmark: tuple[int, str], model: MemoryModel) -> str:
    return json.dumps([*bookmark, model.parameters])
