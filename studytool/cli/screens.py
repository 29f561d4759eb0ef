"""Running the Textual app from a command."""

import gc
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from studytool.cli.common import opened
from studytool.errors import UserError
from studytool.progress import shown_by
from studytool.store.catalogue import Scope
from studytool.store.collection import Collection
from studytool.store.settings import write_template
from studytool.study.sitting import Sitting

if TYPE_CHECKING:
    from studytool.study.mock import Mock
    from studytool.tui.base_screen import BaseScreen


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def run_app(
    decks: Sequence[str],
    topics: Sequence[str],
    start: Callable[[Collection, Scope], "Sitting | Mock"] | None = None,
    screen: Callable[[], "BaseScreen"] | None = None,
) -> None:
    """Opens on the sitting that `start` makes, or on `screen`, or else on Today."""
    if not has_terminal():
        raise UserError("This needs a terminal. In a script, use `due`, `show` and `mark`.")
    # Starting up makes objects that live for good. Searching them for garbage would delay the
    # first card, so the app turns the collector on again once that is drawn.
    gc.disable()
    from studytool.tui.app import StudyApp

    with opened(decks, topics) as (collection, scope):
        write_template(collection.home)
        app = StudyApp(collection, scope, start(collection, scope) if start else None, screen)
        with shown_by(app.draw_progress):
            app.run()
        if app.failure:
            raise app.failure
    if app.last_summary:
        click.echo(app.last_summary)
    sys.exit(app.return_code)
