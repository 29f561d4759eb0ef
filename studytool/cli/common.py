"""Options and habits that the commands share."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from studytool.errors import UserError
from studytool.store.catalogue import Scope
from studytool.store.collection import CacheRebuilt, Collection, open_collection

Command = TypeVar("Command", bound=Callable[..., Any])
FAULTS_LISTED = 5
PRINTS_AS_IT_READS = ("list",)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
level_option = click.option(
    "--level", type=click.IntRange(1, 3), default=1, help="How hard a problem is (default 1)."
)


def scope_options(command: Command) -> Command:
    for name in ("topic", "deck"):
        help_text = f"Only this {name}. May be repeated."
        option = click.option(
            f"--{name}", f"{name}s", multiple=True, metavar="NAME", help=help_text
        )
        command = option(command)
    return command


@contextmanager
def opened(
    decks: Sequence[str] = (), topics: Sequence[str] = ()
) -> Iterator[tuple[Collection, Scope]]:
    """The user's collection, after naming any card that could not be loaded."""
    with _again_after_a_rebuild(), open_collection() as collection:
        told = len(collection.notices)
        for notice in collection.notices:
            say(notice)
        faults = collection.faults()
        for fault in faults[:FAULTS_LISTED]:
            say(str(fault))
        if len(faults) > FAULTS_LISTED:
            say(f"...and {len(faults) - FAULTS_LISTED} more: run `studytool check`.")
        try:
            yield collection, collection.catalogue.scope(decks, topics)
        finally:
            for notice in collection.notices[told:]:
                say(notice)


@contextmanager
def _again_after_a_rebuild() -> Iterator[None]:
    """Runs the command once more, unless it may have printed half of its output already."""
    try:
        yield
    except CacheRebuilt:
        context = click.get_current_context()
        if "ran again" in context.meta or context.command.name in PRINTS_AS_IT_READS:
            raise
        context.meta["ran again"] = True
        context.invoke(context.command, **context.params)
        context.exit()


def html_path(context: click.Context, parameter: click.Parameter, typed: str | None) -> Path | None:
    """Refuses any other ending, so that a slip cannot overwrite a student's data."""
    path = None if typed is None else Path(typed)
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"The page's name must end in .html: try {path.stem or 'page'}.html.")
    return path


def say(message: str) -> None:
    click.echo(message, err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def text_width() -> int:
    from shutil import get_terminal_size

    return max(40, min(100, get_terminal_size().columns))
