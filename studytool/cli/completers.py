"""What the shell offers for a deck, a topic or an id. It reads the cache, and changes nothing."""

import sqlite3
from collections.abc import Callable
from contextlib import closing

import click

from studytool.store.collection import CACHE_FILE
from studytool.store.database import connect
from studytool.store.settings import home_folder

MOST_OFFERED = 500
Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def completer(*columns: str) -> Completer:
    """Offers the values of the first of `columns` that has any."""

    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        try:
            with closing(connect(home_folder() / CACHE_FILE, read_only=True)) as db:
                found = (_starting(db, column, typed) for column in columns)
                return next(filter(None, found), [])
        except sqlite3.Error:
            return []

    return complete


def _starting(db: sqlite3.Connection, column: str, typed: str) -> list[str]:
    rows = db.execute(
        f"SELECT DISTINCT {column} FROM cards WHERE note IS NOT NULL"
        f" AND substr({column}, 1, length(?1)) = ?1 ORDER BY 1 LIMIT {MOST_OFFERED}",
        (typed,),
    )
    return [name for (name,) in rows]


card_ids = completer("id", "substr(id, length(deck) + 2)")
