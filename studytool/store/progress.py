"""How far the student has got, by topic."""

import sqlite3
from typing import NamedTuple

from studytool.scheduling.days import Day
from studytool.scheduling.memory import MemoryModel
from studytool.store.catalogue import EVERYTHING, Scope


class TopicProgress(NamedTuple):
    deck: str
    topic: str
    cards: int
    skills: int
    seen: int
    suspended: int
    reviews: int
    tests: int
    passes: int
    recalled: float
    """How many cards FSRS expects the student to recall today. Unseen cards count as unknown."""


def topic_progress(
    db: sqlite3.Connection, scope: Scope, today: Day, model: MemoryModel
) -> list[TopicProgress]:
    """In teaching order."""
    db.create_function("recall", 2, model.recall, deterministic=True)
    condition, names = scope.condition()
    rows = db.execute(
        "SELECT deck, topic, count(*), sum(is_skill), sum(phase != 'new'), sum(suspended),"
        " sum(reviews), sum(tests), sum(passes),"
        f" total(iif(phase = 'new', 0, recall(stability, {today} - last_day)))"
        f" FROM cards WHERE {condition} GROUP BY deck, topic ORDER BY min(position)",
        names,
    )
    return list(map(TopicProgress._make, rows))


def review_count(db: sqlite3.Connection, scope: Scope) -> int:
    """Reviews not undone. Unless narrowed, those of cards that have left their file count too."""
    condition, names = scope.condition()
    if not any(scope):
        condition = f"{EVERYTHING.condition()[0]} OR id NOT IN (SELECT former FROM aliases)"
    return int(
        db.execute(f"SELECT total(reviews) FROM cards WHERE {condition}", names).fetchone()[0]
    )
