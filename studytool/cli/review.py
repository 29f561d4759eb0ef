"""`studytool review`, and `studytool` alone."""

import gc
import sys
from collections.abc import Sequence

import click

from studytool.cli import due
from studytool.cli.common import opened, scope_options
from studytool.errors import UserError
from studytool.store.settings import write_template


@click.command("review")
@scope_options
def command(decks: Sequence[str], topics: Sequence[str]) -> None:
    """Review today's cards, starting at once."""
    if not _has_terminal():
        raise UserError("Review needs a terminal. In a script, use `due`, `show` and `mark`.")
    _run(decks, topics, straight_to_review=True)


def open_today(decks: Sequence[str], topics: Sequence[str]) -> None:
    if _has_terminal():
        _run(decks, topics, straight_to_review=False)
    else:
        click.get_current_context().invoke(due.command, decks=decks, topics=topics)


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _run(decks: Sequence[str], topics: Sequence[str], *, straight_to_review: bool) -> None:
    # Starting up makes objects that live for good. Searching them for garbage would delay the
    # first card, so the app turns the collector on again once that is drawn.
    gc.disable()
    from studytool.tui.app import StudyApp

    with opened(decks, topics) as (collection, scope):
        write_template(collection.home)
        app = StudyApp(collection, scope, straight_to_review=straight_to_review)
        app.run()
        if app.failure:
            raise app.failure
    if app.last_summary:
        click.echo(app.last_summary)
    sys.exit(app.return_code)
