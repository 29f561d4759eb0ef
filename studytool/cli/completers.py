"""What the shell offers for a deck, a topic or an id. It reads the cache, and changes nothing."""

from collections.abc import Callable
from contextlib import closing, suppress

import click

_STARTING = (
    "SELECT DISTINCT {0} FROM cards WHERE note IS NOT NULL"
    " AND substr({0}, 1, length(?1)) = ?1 ORDER BY 1 LIMIT 500"
)
Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def completer(*columns: str) -> Completer:
    """Offers the values of the first of `columns` that has any."""

    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        import sqlite3  # these would slow `--help`

        from studytool.store.collection import CACHE_FILE
        from studytool.store.database import reader
        from studytool.store.settings import home_folder

        with suppress(sqlite3.Error, OSError), closing(reader(home_folder() / CACHE_FILE)) as db:
            for column in columns:
                if rows := db.execute(_STARTING.format(column), (typed,)).fetchall():
                    return [name for (name,) in rows]
        return []

    return complete


card_ids = completer("id", "substr(id, length(deck) + 2)")
